package source

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"text/template"

	"ulpscope/internal/printer"
	"ulpscope/internal/program"
	"ulpscope/internal/quant/codegen"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/testkit"
)

func TestEveryLanguageWritesAndReadsTheSameBytes(t *testing.T) {
	rounds := 1 // how often every kind of field is dealt into random schemas
	if testkit.Long {
		rounds = 4
	}
	var matches []*match
	for round := range rounds {
		deck := kinds()
		rand.New(rand.NewPCG(uint64(round), 0)).Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		for hand := range slices.Chunk(deck, 11-round%8) {
			matches = append(matches, newMatch(t, len(matches), hand))
		}
	}
	if len(Languages()) != len(toolchains) {
		t.Fatalf("%d languages, and %d toolchains", len(Languages()), len(toolchains))
	}
	for _, language := range Languages() {
		if testing.Short() && language.Key != "c" {
			continue
		}
		t.Run(language.Key, func(t *testing.T) { toolchains[language.Key](writeOut(t, language, matches)) })
	}
}

var toolchains = map[string]func(w workspace){
	"c": func(w workspace) {
		strict := []string{"-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-pedantic", "-Werror", "main.c", "-lm", "-o", "main"}
		builds := [][]string{{"gcc", "-std=c99", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"}}
		if testkit.Long {
			builds = append(builds,
				[]string{"g++", "-x", "c++", "-std=c++11"},
				[]string{"clang", "-O1", "-march=native"},
				[]string{"gcc", "-O1", "-ffast-math"})
		}
		for _, build := range builds {
			w.run(testkit.Program(w, build[0]), append(build[1:], strict...)...)
			w.check("./main")
		}
	},
	"csharp": func(w workspace) {
		w.run(testkit.Program(w, "mcs"), append([]string{"-checked", "-warnaserror", "-out:main.exe", "main.cs"}, w.files...)...)
		w.check(testkit.Program(w, "mono"), "main.exe")
	},
	"go": func(w workspace) {
		w.write("go.mod", "module codecs\n\ngo 1.21\n")
		w.write("run/main.go", "package main\n\nimport \"codecs\"\n\nfunc main() { codecs.Main() }\n")
		w.run(testkit.Program(w, "go"), "build", "-buildvcs=false", "-o", "run/main", "./run")
		w.check("./run/main")
	},
	"rust": func(w workspace) { // a debug build panics on overflow
		// Bare rustc takes the 2015 edition, whose prelude is the smallest.
		w.run(testkit.Program(w, "rustc"), "--emit=metadata", "main.rs")
		w.run(testkit.Program(w, "rustc"), "--edition=2021", "-D", "warnings", "-C", "debuginfo=0", "main.rs")
		w.check("./main")
	},
	"typescript": func(w workspace) {
		node, tsc := testkit.Program(w, "node"), filepath.Join(testkit.NodeModule(w, "typescript"), "bin", "tsc")
		w.write("package.json", "{}")
		flags := strings.Fields("--strict --noUnusedLocals --skipLibCheck --target es2020 --lib es2020 --module commonjs")
		w.run(node, slices.Concat([]string{tsc, "main.ts"}, flags)...)
		w.check(node, "main.js")
	},
}

// A workspace is a folder with each match's code in one language, and a driver that makes the matches' calls.
type workspace struct {
	*testing.T
	dir     string
	files   []string
	matches []*match
}

// A unit is what a driver is told of a match.
type unit struct {
	Name, Type, Upper string
	Calls             int
	Numbers           []cell
}

// A cell is one of the numbers in a message.
type cell struct {
	Path string
	Type string // bool, float, int, long or u64
}

func writeOut(t *testing.T, language printer.Language, matches []*match) workspace {
	w := workspace{T: t, dir: t.TempDir(), matches: matches}
	extension := language.Extensions[0]
	var units []unit
	for _, m := range matches {
		w.files = append(w.files, m.Name+extension)
		w.write(m.Name+extension, Print(m.schema, m.Name, language))
		units = append(units, describe(m, language))
	}
	var driver strings.Builder
	if err := template.Must(template.ParseFiles("testdata/"+language.Key+".tmpl")).Execute(&driver, units); err != nil {
		t.Fatal(err)
	}
	w.write("main"+extension, driver.String())
	return w
}

func describe(m *match, language printer.Language) unit {
	p, _ := program.New(program.Options{Name: m.Name})
	p.Message = &program.Message{}
	u := unit{Name: m.Name, Type: p.TypeName(), Upper: strings.ToUpper(m.Name), Calls: m.Calls}
	types := map[program.Type]string{program.Bool: "bool", program.Int: "int", program.Long: "long", program.U64: "u64"}
	var add func(path, kind string, dimensions []int)
	add = func(path, kind string, dimensions []int) {
		if len(dimensions) == 0 {
			u.Numbers = append(u.Numbers, cell{path, kind})
			return
		}
		for i := range dimensions[0] {
			add(fmt.Sprintf("%s[%d]", path, i), kind, dimensions[1:])
		}
	}
	for _, member := range codegen.Members(m.schema.Packet) {
		kind, whole := types[member.Type]
		if !whole {
			kind = "float"
		}
		add(language.MemberName(p, member.Name), kind, member.Dimensions())
	}
	return u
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

// run runs a program in the folder, with the calls as its input.
func (w workspace) run(name string, args ...string) string {
	w.Helper()
	var asks, complaints strings.Builder
	for _, m := range w.matches {
		asks.WriteString(m.asks.String())
	}
	cmd := exec.CommandContext(w.Context(), name, args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = w.dir, strings.NewReader(asks.String()), &complaints
	cmd.Env = append(os.Environ(), "GOARCH=", "GOFLAGS=", "GOWORK=off", "ASAN_OPTIONS=detect_leaks=0")
	output, err := cmd.Output()
	if err != nil {
		w.Fatalf("%s: %v\n%.3000s\n%.1500s", filepath.Base(name), err, complaints.String(), output)
	}
	return string(output)
}

func (w workspace) check(name string, args ...string) {
	w.Helper()
	lines := strings.Split(w.run(name, args...), "\n")
	for _, m := range w.matches {
		for i, want := range m.answers {
			if got := strings.TrimSpace(lines[min(i, len(lines)-1)]); got != want {
				asked := strings.Split(m.asks.String(), "\n")[i]
				w.Fatalf("%s\nasked %.300s\n  got %.600s\n want %.600s", m.schema.With(nil).Text(), asked, got, want)
			}
		}
		lines = lines[len(m.answers):]
	}
}

func TestTypeScriptNeedsNoBigintForCodesThatADoubleHolds(t *testing.T) {
	typescript := Languages()[slices.IndexFunc(Languages(), func(l printer.Language) bool { return l.Key == "typescript" })]
	for bits, want := range map[int]bool{10: false, 11: false, 17: false, 18: true} {
		text := fmt.Sprintf("q quat-smallest-three bits=%d from=x,y,z,w\n", bits) +
			"@model 1 entities=1 lag=1 lanes=4\n@status 0\n" +
			"@lane 0 - 0 0 0\n@lane 1 - 0 0 0\n@lane 2 - 0 0 0\n@lane 3 - 0 0 0"
		code := Print(must(snapshot.Parse(text, nil)), "state", typescript)
		if got := strings.Contains(strings.ToLower(code), "bigint"); got != want {
			t.Errorf("%d bits: bigint is %v", bits, got)
		}
	}
}
