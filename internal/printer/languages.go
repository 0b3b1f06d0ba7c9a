// Package printer turns programs into source code. It knows no codec.
package printer

import (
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
}

// Languages lists them in the order to show.
var Languages = []Language{
	{"c", "C", []string{".c", ".h", ".cpp", ".cc", ".hpp"}, &cSyntax},
	{"csharp", "C#", []string{".cs"}, &csharpSyntax},
	{"go", "Go", []string{".go"}, &goSyntax},
	{"rust", "Rust", []string{".rs"}, &rustSyntax},
	{"typescript", "TypeScript", []string{".ts"}, &typescriptSyntax},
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

// Source prints the program as one file.
func (in Language) Source(prog *program.Program) string {
	p := &printer{syntax: in.syntax, program: prog}
	if p.nested {
		p.depth = 1
	}
	m := prog.Message
	if m != nil {
		p.line("")
		p.comment(p.doc, m.Doc)
		p.structure(p, m)
		p.verbatim(p.stream)
	}
	p.typesEnd = p.out.Len()
	for _, f := range prog.Functions {
		p.function(f)
	}
	if m != nil {
		write, read := p.frames()
		p.framed(m.Write, write)
		p.framed(m.Read, read)
	}
	var header strings.Builder
	for _, line := range prog.Header {
		header.WriteString(strings.TrimSpace("// "+commentText(line)) + "\n")
	}
	if len(prog.Header) > 0 {
		header.WriteByte('\n')
	}
	return header.String() + p.file(p, p.out.String())
}

// asciiSigns keeps comments readable in editors and compilers that do not assume UTF-8.
var asciiSigns = strings.NewReplacer("−", "-", "±", "+/-", "×", "x", "°", " degrees", "≤", "<=", "≥", ">=", "’", "'", "…", "...")

// commentText makes text safe on a // line: nothing in it can end the line, join the next line to it,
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
