package codegen

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"ulpscope/internal/program"
)

// A unit is one generated file.
type unit struct {
	name, about string
	program     *program.Program
}

// A job is a function in the driver, which reads arguments, calls a unit and shows the results.
type job struct {
	about string
	glue  func(*toolchain) string
}

// A suite is many units, compiled as one program a language, with questions and the right answers.
type suite struct {
	units              []unit
	jobs               []job
	asked              []int // the job of each question
	questions, answers []string
	binary             []byte                        // the questions again, for a language that cannot read such large numbers
	source             func(unit, *toolchain) string // replaces the printer, if set
}

func (s *suite) nextName() string { return fmt.Sprint("unit", len(s.units)) }

// job starts a job, to which later questions go. In its glue, $ and @ stand for the last unit's names.
func (s *suite) job(glue func(*toolchain) string) {
	u := s.units[len(s.units)-1]
	names := strings.NewReplacer("$", u.name, "@", u.program.TypeName())
	s.jobs = append(s.jobs, job{u.about, func(tc *toolchain) string { return names.Replace(glue(tc)) }})
}

func (s *suite) ask(question, answer []uint64) {
	words := func(numbers []uint64) string { return strings.Trim(fmt.Sprint(numbers), "[]") }
	for _, n := range append([]uint64{uint64(len(s.jobs) - 1)}, question...) {
		s.binary = binary.LittleEndian.AppendUint64(s.binary, n)
	}
	s.asked = append(s.asked, len(s.jobs)-1)
	s.questions = append(s.questions, strings.TrimSpace(fmt.Sprint(len(s.jobs)-1, " ", words(question))))
	s.answers = append(s.answers, words(answer))
}

// A workspace is a folder that holds a suite in one language.
type workspace struct {
	*testing.T
	*suite
	dir   string
	files []string // the units
}

func (s *suite) writeOut(t *testing.T, tc *toolchain) workspace {
	w := workspace{T: t, suite: s, dir: t.TempDir()}
	var imports, glue, jobs strings.Builder
	for _, u := range s.units {
		w.files = append(w.files, u.name+tc.extension)
		if s.source != nil {
			w.write(u.name+tc.extension, s.source(u, tc))
		} else {
			w.write(u.name+tc.extension, tc.language().Source(u.program))
		}
		imports.WriteString(strings.ReplaceAll(tc.include, "$", u.name) + "\n")
	}
	for i, j := range s.jobs {
		fmt.Fprintf(&glue, tc.job+"\n", i, j.glue(tc))
		fmt.Fprintf(&jobs, "job%d, ", i)
	}
	driver := testdata(t, "drivers", cmp.Or(tc.driver, "main"+tc.extension))
	w.write("main"+tc.extension, strings.NewReplacer("UNITS", imports.String(), "GLUE", glue.String(), "JOBS", jobs.String()).Replace(driver))
	w.write("questions.txt", strings.Join(s.questions, "\n")+"\n")
	w.write("questions.bin", string(s.binary))
	return w
}

func testdata(tb testing.TB, path ...string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", filepath.Join(path...)))
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// sub runs a subtest in the same folder.
func (w workspace) sub(name string, test func(workspace)) {
	w.Run(name, func(t *testing.T) {
		inner := w
		inner.T = t
		test(inner)
	})
}

func (w workspace) write(name, text string) {
	path := filepath.Join(w.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		w.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		w.Fatal(err)
	}
}

// run runs a program in the folder, with the questions as its input.
func (w workspace) run(env []string, program string, args ...string) string {
	w.Helper()
	var complaints strings.Builder
	cmd := exec.CommandContext(w.Context(), program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = w.dir, append(os.Environ(), env...), &complaints
	cmd.Stdin = strings.NewReader(strings.Join(w.questions, "\n") + "\n")
	output, err := cmd.Output()
	if err != nil {
		w.Fatalf("%s: %v\n%.3000s\n%.3000s", filepath.Base(program), err, complaints.String(), output)
	}
	return string(output)
}

// check runs a built program, and reports the first wrong answer of each job.
func (w workspace) check(program string, args ...string) {
	w.Helper()
	w.compare(w.run(nil, program, args...))
}

func (w workspace) compare(output string) {
	w.Helper()
	for _, m := range w.mistakes(output) {
		w.Errorf("%s\nasked %.300s\n  got %.300s\n want %.300s", w.jobs[m.job].about, w.questions[m.question], m.got, w.answers[m.question])
	}
}

// A mistake is a job's first wrong answer.
type mistake struct {
	job, question int
	got           string
}

func (w workspace) mistakes(output string) (found []mistake) {
	w.Helper()
	lines := strings.Split(strings.TrimSuffix(output, "\n"), "\n")
	if len(lines) != len(w.answers) {
		w.Fatalf("%d answers to %d questions", len(lines), len(w.answers))
	}
	for i, line := range lines {
		got := unsigned(line)
		if got != w.answers[i] && (found == nil || found[len(found)-1].job != w.asked[i]) {
			found = append(found, mistake{w.asked[i], i, got})
		}
	}
	return found
}

// unsigned rewrites a line's negative numbers as their 64-bit patterns.
func unsigned(line string) string {
	words := strings.Fields(line)
	for i, word := range words {
		if n, err := strconv.ParseInt(word, 10, 64); err == nil && n < 0 {
			words[i] = strconv.FormatUint(uint64(n), 10)
		}
	}
	return strings.Join(words, " ")
}
