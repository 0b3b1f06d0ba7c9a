package codegen

import (
	"fmt"
	"slices"
	"strings"

	"ulpscope/internal/printer"
	"ulpscope/internal/program"
	"ulpscope/internal/testkit"
)

type byType [program.TypeCount]string

// A toolchain says how to call generated code in one language, and how to build and run it.
type toolchain struct {
	name                            string // the language's key, and after a hyphen the forms that are called
	extension, driver, include, job string
	read, show                      byType // how the driver gets a value of each type, and prints one
	// Glue, in which %s stands for statements that read or show the members of v or m.
	scalar, vector, selfTest, writeMessage, readMessage string
	build                                               func(workspace)

	// makeVector makes a message's vector from a list of floats, where its components cannot be set one by one.
	makeVector func(size int) string
	present    string // follows an element that is read, to say that it exists
	// components stands in for vector, and gets the codec's type of code and number of floats.
	components func(code program.Type, size int) string
}

func (tc *toolchain) language() printer.Language {
	key, _, _ := strings.Cut(tc.name, "-")
	language, _ := printer.Lookup(key)
	return language
}

func toolchainNamed(name string) *toolchain {
	return toolchains[slices.IndexFunc(toolchains, func(tc *toolchain) bool { return tc.name == name })]
}

var (
	csharpReads = byType{program.Bool: "next() != 0", program.Int: "next_long()", program.Long: "next_long()", program.U32: "(uint)next()", program.U64: "next()", program.F32: "next_float()"}
	csharpShows = byType{program.Void: "show(%s);", program.Bool: "show(%s ? 1u : 0u);", program.Int: "show_long(%s);", program.Long: "show_long(%s);", program.F32: "show_float(%s);"}
)

// The glue of the first five was written against release 1.0.0, and must not change; see released_test.go.
var toolchains = []*toolchain{
	{
		name: "c", extension: ".c", include: `#include "$.c"`, job: "static void job%d(void) {\n%s\n}",
		read:     byType{program.Bool: "next() != 0", program.Int: "(int64_t)next()", program.Long: "(int64_t)next()", program.U32: "(uint32_t)next()", program.U64: "next()", program.F32: "next_float()"},
		show:     byType{program.Void: "show((uint64_t)%s);", program.F32: "show_float(%s);"},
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
		name: "csharp", extension: ".cs", job: "static void job%d() {\n%s\n}",
		read: csharpReads, show: csharpShows,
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
		name: "go", extension: ".go", driver: "main.go.txt", job: "func job%d() {\n%s\n}",
		read:     byType{program.Bool: "next() != 0", program.Int: "int64(next())", program.Long: "int64(next())", program.U32: "uint32(next())", program.U64: "next()", program.F32: "next_float()"},
		show:     byType{program.Void: "show(uint64(%s));", program.Bool: "show_bool(%s);", program.F32: "show_float(%s);"},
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
		name: "rust", extension: ".rs", include: "mod $;", job: "fn job%d(io: &mut Io) {\n%s\n}",
		read:     byType{program.Bool: "io.next() != 0", program.Int: "io.next() as i64", program.Long: "io.next() as i64", program.U32: "io.next() as u32", program.U64: "io.next()", program.F32: "io.next_float()"},
		show:     byType{program.Void: "io.show(%s as u64);", program.F32: "io.show_float(%s);"},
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
		name: "typescript", extension: ".ts", include: `import * as $ from "./$";`, job: "function job%d() {\n%s\n}",
		read:     byType{program.Bool: "next() !== 0n", program.Int: "next_number()", program.Long: "BigInt.asIntN(64, next())", program.U32: "next_number()", program.U64: "next()", program.F32: "next_float()"},
		show:     byType{program.Void: "show(%s);", program.F32: "show_float(%s);"},
		scalar:   "show($.$_encode(next_float())); show_float($.$_decode(next_number()));",
		vector:   "let v: number[] = []; %s show($.$_encode(v)); v = $.$_decode(%s); %s",
		selfTest: "show($.$_self_test());",
		writeMessage: `const w = { data: new Uint8Array(next_number()).fill(255), bit: 0, failed: false }; const m = new $.@Message(); %s
			if ($.$_write(w, m)) { show(w.bit); w.data.subarray(0, Math.ceil(w.bit / 8)).forEach((b) => show(b)); }`,
		readMessage: `const r = { data: new Uint8Array(next_number()).map(next_number), bit: 0, failed: false };
			const m = $.$_read(r); if (m) { show(r.bit); %s }`,
		build: buildTypeScript, present: "!",
	},
	{
		name: "csharp-structs", extension: ".cs", job: "static void job%d() {\n%s\n}",
		read: csharpReads, show: csharpShows,
		scalar: `float x = next_float(); long code = next_long(); long got = 0; float back = 0;
			for (int i = 0; i < 2; i++) { start(); got = $_encode(x); back = $_decode(code); } stop(); show_long(got); show_float(back);`,
		components: func(code program.Type, size int) string {
			each := func(format, separator string) string {
				var list []string
				for _, axis := range "xyzw"[:size] {
					list = append(list, fmt.Sprintf(format, axis))
				}
				return strings.Join(list, separator)
			}
			return fmt.Sprintf(`%s var code = %s; ulong got = 0;
				for (int i = 0; i < 2; i++) { start(); got = $_encode(%s); $_decode(code, %s); } stop(); show(got); %s`,
				each("float %[1]c = next_float(), back_%[1]c = 0;", " "), csharpReads[code], each("%c", ", "),
				each("out back_%c", ", "), each("show_float(back_%c);", " "))
		},
		selfTest:   "show($_self_test() ? 1u : 0u);",
		makeVector: func(size int) string { return fmt.Sprintf("new @Float%d(%%s)", size) },
		writeMessage: `var data = new byte[next()]; Array.Fill(data, (byte)255); var m = new @Struct(); %s
			var w = new @Cursor(); $_write(data, ref w, ref m);
			start(); w = new @Cursor(); bool ok = $_write(data, ref w, ref m); stop();
			if (ok) { show_long(w.Bit); for (int i = 0; i < (w.Bit + 7) / 8; i++) show(data[i]); }`,
		readMessage: `var data = new byte[next()]; for (int i = 0; i < data.Length; i++) data[i] = (byte)next();
			@Struct m; var r = new @Cursor(); $_read(data, ref r, out m);
			start(); r = new @Cursor(); bool ok = $_read(data, ref r, out m); stop();
			if (ok) { show_long(r.Bit); %s }`,
		build: buildCSharp,
	},
	{
		name: "python", extension: ".py", include: "from $ import *", job: "def job%d():\n %s",
		read:       byType{program.Bool: "take() != 0", program.Int: "take_signed()", program.Long: "take_signed()", program.U32: "take()", program.U64: "take()", program.F32: "take_float()"},
		show:       byType{program.Void: "show(%s);", program.F32: "show_float(%s);"},
		scalar:     "show($_encode(take_float())); show_float($_decode(take_signed()))",
		vector:     "v = list($_decode(0)); %s show($_encode(tuple(v))); v = $_decode(%s); assert type(v) is tuple; %s",
		selfTest:   "show($_self_test())",
		makeVector: func(int) string { return "(%s)" },
		writeMessage: "w = @Writer(bytearray([255] * take())); m = @Message(); %s\n" +
			" if $_write(w, m): show(w.bit); [show(b) for b in w.data[:(w.bit + 7) // 8]]",
		readMessage: "r = @Reader(bytes(take() for _ in range(take()))); m = $_read(r)\n if m: show(r.bit); %s",
		build:       func(w workspace) { w.check(testkit.Program(w, "python3"), "-B", "-W", "error", "main.py") },
	},
	{
		name: "gdscript", extension: ".gd", include: `const $ = preload("$.gd")`, job: "func job%d():\n\t%s",
		read:     byType{program.Bool: "next() != 0", program.Int: "next()", program.Long: "next()", program.U32: "next()", program.U64: "next()", program.F32: "next_float()"},
		show:     byType{program.Void: "show(%s);", program.Bool: "show(int(%s));", program.F32: "show_float(%s);"},
		scalar:   "show($.$_encode(next_float())); show_float($.$_decode(next()))",
		vector:   "var v = $.$_decode(0); %s show($.$_encode(v)); v = $.$_decode(%s); %s",
		selfTest: "show(int($.$_self_test()))",
		writeMessage: "var w = $.@Writer.new(next()); var m = $.@Message.new(); %s\n" +
			"\tif $.$_write(w, m):\n\t\tshow(w.bit)\n\t\tfor b in PoolByteArray(w.data):\n\t\t\tshow(b)",
		readMessage: "var r = $.@Reader.new(next_bytes()); var m = $.$_read(r)\n\tif m:\n\t\tshow(r.bit); %s",
		build:       runGodot,
	},
}

func (tc *toolchain) codecGlue(c program.Codec) string {
	code := program.CodeType(c.Width)
	switch {
	case c.Size == 1:
		return tc.scalar
	case tc.components != nil:
		return tc.components(code, c.Size)
	}
	read, show := tc.moves("v", program.F32, c.Size)
	return fmt.Sprintf(tc.vector, read, tc.read[code], show)
}

// moves returns the statements that read count values into path, and those that show them.
func (tc *toolchain) moves(path string, t program.Type, count int) (read, show string) {
	switch {
	case count > 1:
		for i := range count {
			r, s := tc.moves(fmt.Sprintf("%s[%d]%s", path, i, tc.present), t, 1)
			read, show = read+r, show+s
		}
		return read, show
	case t.IsVector():
		read, show = tc.moves(path, program.F32, t.Size())
		if tc.makeVector != nil {
			floats := strings.Join(slices.Repeat([]string{tc.read[program.F32]}, t.Size()), ", ")
			read = path + " = " + fmt.Sprintf(tc.makeVector(t.Size()), floats) + "; "
		}
		return read, show
	}
	if show = tc.show[t]; show == "" {
		show = tc.show[program.Void]
	}
	return path + " = " + tc.read[t] + "; ", fmt.Sprintf(show, path) + " "
}
