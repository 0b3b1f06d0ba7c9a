package codegen

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/testkit"
)

var cWarnings = []string{"-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-pedantic", "-Werror"}

// buildCWith builds with a compiler and its flags, and returns the answers.
func buildCWith(w workspace, command string) string {
	words := strings.Fields(command)
	compiler := testkit.Program(w, words[0])
	w.run(nil, compiler, slices.Concat(words[1:], cWarnings, []string{"-o", "main", "main.c", "-lm"})...)
	return w.run(nil, "./main")
}

func buildC(w workspace) {
	w.compare(buildCWith(w, "gcc -std=c99 -fsanitize=undefined,float-cast-overflow -fsanitize-undefined-trap-on-error"))
	// In one program, a unit could lean on the includes of the one before it.
	alone := append([]string{"-std=c99", "-fsyntax-only"}, cWarnings...)
	w.run(nil, testkit.Program(w, "gcc"), append(alone, some(w.files, 9)...)...)
}

func buildCSharp(w workspace) {
	w.sub("dotnet", buildForDotnet)
	if w.source != nil {
		return // the released code is wrong under Mono
	}
	w.sub("mono", func(w workspace) {
		compileForMono(w)
		w.check(testkit.Program(w, "mono"), "-O=float32", "main.exe")
		w.check(testkit.Program(w, "mono"), "-O=-float32", "main.exe")
	})
}

func compileForMono(w workspace) {
	w.run(nil, testkit.Program(w, "mcs"), append([]string{"-warnaserror", "-optimize", "-out:main.exe", "main.cs"}, w.files...)...)
}

// buildForDotnet calls the compiler itself, which needs no project and no packages.
func buildForDotnet(w workspace) {
	dotnet := testkit.Program(w, "dotnet")
	newest := func(list, prefix string) (version, dir string) {
		for line := range strings.Lines(w.run(nil, dotnet, list)) {
			if rest, ok := strings.CutPrefix(strings.TrimSpace(line), prefix); ok {
				version, dir, _ = strings.Cut(strings.TrimSuffix(rest, "]"), " [")
			}
		}
		return version, filepath.Join(dir, version)
	}
	_, sdk := newest("--list-sdks", "")
	version, runtime := newest("--list-runtimes", "Microsoft.NETCore.App ")
	args := []string{filepath.Join(sdk, "Roslyn", "bincore", "csc.dll"), "-nologo", "-langversion:7.3", "-warnaserror", "-checked", "-optimize", "-out:main.dll", "main.cs"}
	for _, library := range []string{"System.Private.CoreLib", "System.Runtime", "System.Console", "System.Memory"} {
		args = append(args, "-r:"+filepath.Join(runtime, library+".dll"))
	}
	w.run([]string{"DOTNET_TieredPGO=0", "DOTNET_gcServer=0"}, dotnet, append(args, w.files...)...)
	w.write("main.runtimeconfig.json", fmt.Sprintf(`{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": %q},
		"configProperties": {"System.Globalization.Invariant": true, "System.Runtime.TieredCompilation": false}}}`, version))
	w.check(dotnet, "main.dll")
}

func buildGo(w workspace) {
	compileGo(w, "")
	w.check("./run/main")
}

func compileGo(w workspace, architecture string) {
	w.write("go.mod", "module codecs\n\ngo 1.21\n")
	w.write("run/main.go", "package main\n\nimport _ \"codecs\"\n\nfunc main() {}\n")
	w.run([]string{"GOARCH=" + architecture, "GOFLAGS=", "GOWORK=off"}, testkit.Program(w, "go"), "build", "-buildvcs=false", "-o", "run/main", "./run")
}

// buildRust makes a debug build, which panics on overflow.
func buildRust(w workspace) {
	w.run(nil, testkit.Program(w, "rustc"), "--edition=2021", "-C", "debuginfo=0", "-o", "main", "main.rs")
	w.check("./main")
	if w.source != nil {
		return
	}
	var library strings.Builder
	for _, u := range w.units {
		fmt.Fprintf(&library, "pub mod %s;\n", u.name)
	}
	w.write("lib.rs", library.String())
	w.sub("clippy", func(w workspace) {
		w.run(nil, testkit.Program(w, "clippy-driver"), "--edition=2021", "--crate-type=lib", "--emit=metadata", "-D", "warnings",
			"--error-format=short", "lib.rs")
	})
}

func buildTypeScript(w workspace) {
	node, tsc := testkit.Program(w, "node"), filepath.Join(testkit.NodeModule(w, "typescript"), "bin", "tsc")
	w.write("package.json", "{}")
	w.run(nil, node, tsc, "--noUncheckedIndexedAccess", fmt.Sprint(w.source == nil), "--exactOptionalPropertyTypes", "--strict", "--noUnusedLocals", "--noUnusedParameters",
		"--skipLibCheck", "--target", "es2020", "--lib", "es2020", "--module", "commonjs", "main.ts")
	w.check(node, "main.js")
}

// runGodot reads the answers from a file, since the engine writes its own words to the output.
func runGodot(w workspace) {
	home := []string{"HOME=" + w.dir, "XDG_DATA_HOME=" + w.dir, "XDG_CONFIG_HOME=" + w.dir, "XDG_CACHE_HOME=" + w.dir}
	w.write("project.godot", "")
	output := w.run(home, testkit.Program(w, "sh"), "-c", `exec timeout 300 "$0" --path . -s main.gd 2>&1`, testkit.Program(w, "godot3-server"))
	answers, err := os.ReadFile(filepath.Join(w.dir, "answers.txt"))
	if err != nil || strings.Contains(output, "SCRIPT ERROR") {
		w.Fatalf("%v\n%.3000s", err, output)
	}
	w.compare(string(answers))
}

func (s *suite) runEverywhere(t *testing.T, toolchains []*toolchain) {
	for _, tc := range toolchains {
		t.Run(tc.name, func(t *testing.T) { tc.build(s.writeOut(t, tc)) })
	}
}

// The tag long runs every case; see sweep_long_test.go.
func TestEveryLanguageGivesTheNativeAnswersOnASample(t *testing.T) {
	s, chosen := &suite{}, toolchains
	if testing.Short() {
		chosen = []*toolchain{toolchainNamed("c"), toolchainNamed("python")}
	}
	s.addCodecs(subjects(t, 7), 100)
	s.addMessages(t, some(messageCases, 5), 10)
	s.addUsage(t)
	s.runEverywhere(t, chosen)
}
