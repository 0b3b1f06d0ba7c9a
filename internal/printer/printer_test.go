package printer

import (
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"ulpscope/internal/program"
	"ulpscope/internal/testkit"
)

// Package codegen's tests run every language. These cover what needs no compiler.

// sample is a made-up direction codec that has a table, a helper, a clamp, a loop and a choice.
func sample() program.Codec {
	return program.Codec{
		Size: 3, Width: 9, Noun: "direction", EncodeDoc: "Takes x, y, z.", Probes: [][4]float32{{0, 0, 1}, {0.6, -0.8, 0}},
		Encode: func(b *program.Block, v *program.Expr) {
			level := b.Helpers().Unary("level", "", program.Variable("x", program.F32), program.Int, func(b *program.Block, x *program.Expr) {
				b.ZeroNaN(x)
				b.Return(b.Clamp(x, -1, 1).Mul(3.3).Add(3.5).Even())
			})
			code := b.Let("code", program.Literal(program.U32, 0))
			i, each := b.Note("x ends up highest.").Loop("i", 0, 3)
			each.Set(code, code.Shl(3).Join(level.Call(v.At(i)).To(program.U32)))
			b.Return(code)
		},
		Decode: func(b *program.Block, code *program.Expr) {
			levels := b.Helpers().Table("levels", "What each code stands for.", []float32{-1, -0.7, -0.4, -0.1, 0.1, 0.4, 0.7, 1})
			part := func(shift int) *program.Expr { return levels.At(code.Shr(shift).Low(3).To(program.Index)) }
			sign := b.Let("sign", program.Choose(code.Eq(0), program.Float(-1), 1))
			b.Return(program.Vector(part(6), part(3), part(0).Mul(sign)))
		},
	}
}

// The golden files are for reading: a change to a printer shows up there as a user would see it.
func TestSourceReadsAsBefore(t *testing.T) {
	p := sample().Program(program.Options{Name: "aim", Header: []string{"±1 in 9 bits."}})
	for _, language := range Languages {
		testkit.Golden(t, filepath.Join("testdata", language.Key+".txt"), language.Source(p))
	}
}

func TestEveryLanguageSaysHowItWasTestedAndHowToCallIt(t *testing.T) {
	scalar := program.Codec{
		Size: 1, Width: 8, Max: 1,
		Encode: func(b *program.Block, x *program.Expr) { b.Return(b.Clamp(x, 0, 1).Mul(255).Even()) },
		Decode: func(b *program.Block, code *program.Expr) { b.Return(code.To(program.F32).Div(255)) },
	}
	codecs := []program.Codec{scalar}
	for _, noun := range []string{"rotation", "direction", "colour"} {
		c := sample()
		c.Noun = noun
		codecs = append(codecs, c)
	}
	for _, language := range Languages {
		for _, c := range codecs {
			p := c.Program(program.Options{Name: "aim"})
			opening, _, _ := strings.Cut(language.Source(p), "\n\n")
			usage := language.Usage(p)
			if !strings.Contains(opening, "Tested ") || !strings.Contains(usage, "aim_decode(") || strings.Contains(usage, "CODE") {
				t.Errorf("%s opens with %q, and is called as %q", language.Key, opening, usage)
			}
		}
	}
}

func TestShadersRefuseNamesThatTheyReserve(t *testing.T) {
	glsl, _ := Lookup("glsl")
	for name, refused := range map[string]bool{"aim": false, "_aim": false, "glow": false, "gl": true, "gl_aim": true, "a__b": true, "aim_": true} {
		if got := glsl.Refusal(sample().Program(program.Options{Name: name})); (got != "") != refused {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func FuzzCommentText(f *testing.F) {
	for _, text := range []string{"*/ /*", "a\nb\rc\u2028d\x00\xff", "joined \\", "joined ???/", "+build x", "@ts-ignore", "\u202e", "coding: bad"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		comment := commentText(text)
		unsafe := strings.ContainsFunc(comment, func(r rune) bool { return r == '\\' || !unicode.IsPrint(r) })
		if unsafe || strings.Contains(comment, "??") || strings.Contains(comment, "coding:") || strings.HasPrefix(comment, "@") {
			t.Errorf("%q is not safe in a comment", comment)
		}
	})
}
