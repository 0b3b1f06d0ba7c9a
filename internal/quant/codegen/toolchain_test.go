package codegen

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"ulpscope/internal/program"
	"ulpscope/internal/testkit"
)

// A toolchain says how to call generated code in one language, and how to build and run it.
type toolchain struct {
	language                        Language
	extension, driver, include, job string
	read, show                      [program.TypeCount]string // how the driver gets a value of each type, and prints one
	// Glue, in which %s stands for statements that read or show the members of v or m.
	scalar, vector, selfTest, writeMessage, readMessage string
	build                                               func(workspace)
}

var toolchains = []*toolchain{
	{
		language: Languages[0], extension: ".c", include: `#include "$.c"`, job: "static void job%d(void) {\n%s\n}",
		read:     [program.TypeCount]string{program.Bool: "next() != 0", program.Int: "(int64_t)next()", program.Long: "(int64_t)next()", program.U32: "(uint32_t)next()", program.U64: "next()", program.F32: "next_float()"},
		show:     [program.TypeCount]string{program.Void: "show((uint64_t)%s);", program.F32: "show_float(%s);"},
		scalar:   "show((uint64_t)$_encode(next_float())); show_float($_decode((int64_t)next()));",
		vector:   "float v[4]; %s show($_encode(v)); $_decode(%s, v); %s",
		selfTest: "show($_self_test());",
		writeMessage: `uint8_t data[4096]; memset(data, 0xFF, sizeof data); @Writer w = {data, (size_t)next(), 0, false}; @Message m; %s
			if ($_write(&w, &m)) { show(w.bit); for (size_t i = 0; i < (w.bit + 7) / 8; i++) show(data[i]); }`,
		readMessage: `uint8_t data[4096]; @Reader r = {data, (size_t)next(), 0, false}; for (size_t i = 0; i < r.size; i++) data[i] = (uint8_t)next();
			@Message m; if ($_read(&r, &m)) { show(r.bit); %s }`,
		build: buildC,
	},
	{
		language: Languages[1], extension: ".cs", job: "static void job%d() {\n%s\n}",
		read:     [program.TypeCount]string{program.Bool: "next() != 0", program.Int: "next_long()", program.Long: "next_long()", program.U32: "(uint)next()", program.U64: "next()", program.F32: "next_float()"},
		show:     [program.TypeCount]string{program.Void: "show(%s);", program.Bool: "show(%s ? 1u : 0u);", program.Int: "show_long(%s);", program.Long: "show_long(%s);", program.F32: "show_float(%s);"},
		scalar:   "show_long($_encode(next_float())); show_float($_decode(next_long()));",
		vector:   "var v = new float[4]; %s show($_encode(v)); v = $_decode(%s); %s",
		selfTest: "show($_self_test() ? 1u : 0u);",
		writeMessage: `var w = new @Writer(new byte[next()]); Array.Fill(w.Data, (byte)255); var m = new @Message(); %s
			if ($_write(w, m)) { show_long(w.Bit); for (int i = 0; i < (w.Bit + 7) / 8; i++) show(w.Data[i]); }`,
		readMessage: `int size = (int)next(); var r = new @Reader(new byte[4096], size); for (int i = 0; i < size; i++) r.Data[i] = (byte)next();
			if ($_read(r, out var m)) { show_long(r.Bit); %s }`,
		build: buildCSharp,
	},
	{
		language: Languages[2], extension: ".go", driver: "main.go.txt", job: "func job%d() {\n%s\n}",
		read:     [program.TypeCount]string{program.Bool: "next() != 0", program.Int: "int64(next())", program.Long: "int64(next())", program.U32: "uint32(next())", program.U64: "next()", program.F32: "next_float()"},
		show:     [program.TypeCount]string{program.Void: "show(uint64(%s));", program.Bool: "show_bool(%s);", program.F32: "show_float(%s);"},
		scalar:   "show(uint64($_encode(next_float()))); show_float($_decode(int64(next())))",
		vector:   "v := $_decode(0); %s show(uint64($_encode(v))); v = $_decode(%s); %s",
		selfTest: "show_bool($_self_test())",
		writeMessage: `w := @Writer{Data: []byte(strings.Repeat("\xff", int(next())))}; var m @Message; %s
			if $_write(&w, &m) { show(uint64(w.Bit)); for _, b := range w.Data[:(w.Bit+7)/8] { show(uint64(b)) } }`,
		readMessage: `r := @Reader{Data: make([]byte, next())}; for i := range r.Data { r.Data[i] = byte(next()) }
			if m, ok := $_read(&r); ok { show(uint64(r.Bit)); %s }`,
		build: buildGo,
	},
	{
		language: Languages[3], extension: ".rs", include: "mod $;", job: "fn job%d(io: &mut Io) {\n%s\n}",
		read:     [program.TypeCount]string{program.Bool: "io.next() != 0", program.Int: "io.next() as i64", program.Long: "io.next() as i64", program.U32: "io.next() as u32", program.U64: "io.next()", program.F32: "io.next_float()"},
		show:     [program.TypeCount]string{program.Void: "io.show(%s as u64);", program.F32: "io.show_float(%s);"},
		scalar:   "let (x, code) = (io.next_float(), io.next()); io.show($::$_encode(x) as u64); io.show_float($::$_decode(code as i64));",
		vector:   "let mut v = $::$_decode(0); %s io.show($::$_encode(v) as u64); v = $::$_decode(%s); %s",
		selfTest: "io.show($::$_self_test() as u64);",
		writeMessage: `let mut data = vec![255; io.next() as usize]; let mut w = $::@Writer { data: &mut data, bit: 0, failed: false };
			let mut m = $::@Message::default(); %s
			if $::$_write(&mut w, &m) { io.show(w.bit as u64); for i in 0..(w.bit + 7) / 8 { io.show(w.data[i] as u64); } }`,
		readMessage: `let data: Vec<u8> = (0..io.next()).map(|_| io.next() as u8).collect(); let mut r = $::@Reader { data: &data, bit: 0, failed: false };
			if let Some(m) = $::$_read(&mut r) { io.show(r.bit as u64); %s }`,
		build: buildRust,
	},
	{
		language: Languages[4], extension: ".ts", include: `import * as $ from "./$";`, job: "function job%d() {\n%s\n}",
		read:     [program.TypeCount]string{program.Bool: "next() !== 0n", program.Int: "next_number()", program.Long: "BigInt.asIntN(64, next())", program.U32: "next_number()", program.U64: "next()", program.F32: "next_float()"},
		show:     [program.TypeCount]string{program.Void: "show(%s);", program.F32: "show_float(%s);"},
		scalar:   "show($.$_encode(next_float())); show_float($.$_decode(next_number()));",
		vector:   "let v: number[] = []; %s show($.$_encode(v)); v = $.$_decode(%s); %s",
		selfTest: "show($.$_self_test());",
		writeMessage: `const w = { data: new Uint8Array(next_number()).fill(255), bit: 0, failed: false }; const m = new $.@Message(); %s
			if ($.$_write(w, m)) { show(w.bit); w.data.subarray(0, Math.ceil(w.bit / 8)).forEach((b) => show(b)); }`,
		readMessage: `const r = { data: new Uint8Array(next_number()).map(next_number), bit: 0, failed: false };
			const m = $.$_read(r); if (m) { show(r.bit); %s }`,
		build: buildTypeScript,
	},
}

// moves returns the statements that read a value into path, and those that show it.
func (tc *toolchain) moves(path string, t program.Type, dimensions ...int) (read, show string) {
	if len(dimensions) > 0 {
		for i := range dimensions[0] {
			r, s := tc.moves(fmt.Sprintf("%s[%d]", path, i), t, dimensions[1:]...)
			read, show = read+r, show+s
		}
		return read, show
	}
	if t.IsVector() {
		t = program.F32
	}
	if show = tc.show[t]; show == "" {
		show = tc.show[program.Void]
	}
	return path + " = " + tc.read[t] + ";\n", fmt.Sprintf(show, path) + "\n"
}

var cWarnings = []string{"-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-pedantic", "-Werror"}

func buildC(w workspace) {
	gcc, gxx := testkit.Program(w, "gcc"), testkit.Program(w, "g++")
	for _, build := range [][]string{
		{gcc, "-std=c99", "-fsanitize=undefined,float-cast-overflow", "-fsanitize-undefined-trap-on-error"},
		{gxx, "-x", "c++", "-std=c++11"},
		{gcc, "-O3", "-march=native", "-ffp-contract=fast"},
	} {
		w.Run(strings.Join(build[1:], " "), func(t *testing.T) {
			w := w
			w.T = t
			w.run(nil, build[0], append(append(build[1:], cWarnings...), "-o", "main", "main.c", "-lm")...)
			w.check("./main")
		})
	}
	// In one program, a unit could lean on the includes of the one before it.
	alone := append([]string{"-std=c99", "-fsyntax-only"}, cWarnings...)
	for i := 0; i < len(w.files); i += 9 {
		alone = append(alone, w.files[i])
	}
	w.run(nil, gcc, alone...)
}

// buildCSharp calls the compiler itself, which needs no project and no packages.
func buildCSharp(w workspace) {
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
}

func buildTypeScript(w workspace) {
	node, tsc := testkit.Program(w, "node"), filepath.Join(testkit.NodeModule(w, "typescript"), "bin", "tsc")
	w.write("package.json", "{}")
	w.run(nil, node, tsc, "--strict", "--noUnusedLocals", "--noUnusedParameters", "--skipLibCheck", "--target", "es2020", "--lib", "es2020", "--module", "commonjs", "main.ts")
	w.check(node, "main.js")
}

func TestEveryLanguageGivesTheNativeAnswers(t *testing.T) {
	s := &suite{}
	addCodecs(t, s, 300)
	addMessages(t, s, 60)
	for _, tc := range toolchains {
		t.Run(tc.language.Key, func(t *testing.T) { tc.build(s.writeOut(t, tc)) })
	}
}
