// Package printer turns programs into source code. It knows no codec.
package printer

import (
	"slices"
	"strings"
	"unicode"

	"ulpscope/internal/program"
)

// A Language is one that code can be printed in.
type Language struct {
	Key        string // as in the value key source_c
	Label      string
	Extensions []string // of its files, the usual one first
	syntax     *syntax
	promise    []string // what a file needs, and what it was tested on
}

// Languages lists them in the order to show.
var Languages = []Language{
	{"c", "C", []string{".c", ".h", ".cpp", ".cc", ".hpp"}, &cSyntax, []string{
		"C99 or C++11. Tested for the same bits with GCC and Clang on x86-64, fast math included; not with MSVC or Unreal.",
	}},
	{"csharp", "C#", []string{".cs"}, &csharpSyntax, []string{
		"C# 7 on .NET Standard 2.1 (Unity 2021.2 or later). Keep the casts: Mono may compute floats as doubles.",
		"Tested for the same bits on .NET and in both of Mono's modes; not in Unity itself, IL2CPP or Burst.",
	}},
	{"go", "Go", []string{".go"}, &goSyntax, []string{"Go 1.21. Tested for the same bits on amd64 and arm64."}},
	{"rust", "Rust", []string{".rs"}, &rustSyntax, []string{"Rust 1.77. Tested for the same bits on x86-64, and with Clippy."}},
	{"typescript", "TypeScript", []string{".ts"}, &typescriptSyntax, []string{
		"ES2020. Tested for the same bits on Node, under strict and noUncheckedIndexedAccess.",
	}},
	{"python", "Python", []string{".py"}, &pythonSyntax, []string{"Python 3.9. Tested for the same bits on CPython."}},
	{"gdscript", "GDScript", []string{".gd"}, &gdscriptSyntax, []string{
		"Written in what Godot 3.2 and 4 share. Tested for the same bits on Godot 3.2; not on Godot 4.",
	}},
	{"glsl", "GLSL", []string{".glsl", ".vert", ".frag", ".comp"}, &glslSyntax, []string{
		"Goes below your version line: GLSL ES 3.00, or 3.30 and later. Tested on Mesa's llvmpipe; not on a real GPU.",
	}},
	{"hlsl", "HLSL", []string{".hlsl", ".hlsli", ".usf", ".ush", ".cginc"}, &hlslSyntax, []string{
		"Tested through glslang on Mesa's llvmpipe; not with FXC or DXC, nor on a real GPU.",
	}},
	{"wgsl", "WGSL", []string{".wgsl"}, &wgslSyntax, []string{
		"Tested in Chromium on SwiftShader; not on a real GPU.",
	}},
}

// Lookup finds a language by its key.
func Lookup(key string) (Language, bool) {
	for _, language := range Languages {
		if language.Key == key {
			return language, true
		}
	}
	return Language{}, false
}

// Source prints the program as one file. If the language refuses it, the file is a comment that says why.
func (in Language) Source(prog *program.Program) string {
	header := prog.Header
	refusal := in.Refusal(prog)
	if refusal != "" {
		return in.opening(append(slices.Clone(header), refusal))
	}
	header = slices.Concat(header, in.promise)
	if in.IsShader() {
		header = append(header, shaderPromise(prog.Codec)...)
		prog = narrowed(prog)
	}
	p := &printer{syntax: in.syntax, program: prog}
	return in.opening(header) + "\n" + p.file(p, p.body())
}

// IsShader reports whether the language runs on a GPU, and so holds only single codecs of up to 32 bits.
func (in Language) IsShader() bool { return in.syntax.narrow }

// Refusal says why the language cannot hold the program, or is empty.
func (in Language) Refusal(prog *program.Program) string {
	if in.IsShader() {
		return whyNotNarrow(prog)
	}
	return ""
}

func (in Language) opening(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimSpace(in.syntax.comment+" "+commentText(line)) + "\n")
	}
	return text.String()
}

// asciiSigns keeps comments readable in editors and compilers that do not assume UTF-8.
var asciiSigns = strings.NewReplacer(
	"−", "-", "±", "+/-", "×", "x", "°", " degrees", "≤", "<=", "≥", ">=", "’", "'", "…", "...",
)

// pythonOrders breaks up the comments that would choose a file's encoding, or give a type.
var pythonOrders = strings.NewReplacer("coding:", "coding :", "coding=", "coding =", "type:", "type :")

// commentText makes text safe in a comment that runs to the end of the line: nothing in it can end the line, join the next line to it,
// reorder what an editor shows, or be taken for an order to a compiler.
func commentText(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\\':
			return '/'
		case !unicode.IsPrint(r) || r == unicode.ReplacementChar:
			return ' '
		}
		return r
	}, asciiSigns.Replace(text))
	text = pythonOrders.Replace(text)
	for strings.Contains(text, "??") { // in C, ??/ is a backslash
		text = strings.ReplaceAll(text, "??", "? ?")
	}
	return strings.TrimRight(strings.TrimLeft(text, " +@"), " ") // "+build" is for Go, "@ts-" for TypeScript
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for _, word := range strings.Fields(words) {
		set[word] = true
	}
	return set
}

// MemberName is what the language calls a member of the program's message.
func (in Language) MemberName(prog *program.Program, name string) string {
	p := &printer{syntax: in.syntax, program: prog, current: prog.Message.Read}
	return strings.TrimPrefix(p.value(program.Variable("m", program.Void).Member(name, program.Int)), "m.")
}
