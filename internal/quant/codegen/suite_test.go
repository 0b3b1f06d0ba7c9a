package codegen

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A unit is one generated file.
type unit struct {
	name, about string
	program     *Program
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
		w.write(u.name+tc.extension, u.program.Source(tc.language))
		imports.WriteString(strings.ReplaceAll(tc.include, "$", u.name) + "\n")
	}
	for i, j := range s.jobs {
		fmt.Fprintf(&glue, tc.job+"\n", i, j.glue(tc))
		fmt.Fprintf(&jobs, "job%d, ", i)
	}
	driver, err := os.ReadFile(filepath.Join("testdata", "drivers", cmp.Or(tc.driver, "main"+tc.extension)))
	if err != nil {
		t.Fatal(err)
	}
	w.write("main"+tc.extension, strings.NewReplacer("UNITS", imports.String(), "GLUE", glue.String(), "JOBS", jobs.String()).Replace(string(driver)))
	w.write("questions.txt", strings.Join(s.questions, "\n")+"\n")
	return w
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
	lines := strings.Split(strings.TrimSuffix(w.run(nil, program, args...), "\n"), "\n")
	if len(lines) != len(w.answers) {
		w.Fatalf("%d answers to %d questions", len(lines), len(w.answers))
	}
	reported := -1
	for i, line := range lines {
		if got := strings.TrimSpace(line); got != w.answers[i] && w.asked[i] != reported {
			reported = w.asked[i]
			w.Errorf("%s\nasked %s\n  got %s\n want %s", w.jobs[reported].about, w.questions[i], got, w.answers[i])
		}
	}
}
