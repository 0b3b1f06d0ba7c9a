package floats

import (
	"cmp"
	"fmt"
	"math/big"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// Each field keeps its colour wherever it appears.
const (
	signTone        = report.Violet
	exponentTone    = report.Amber
	significandTone = report.Good
)

func bitGroups(v ieee.Value) []report.BitGroup {
	f := v.Format()
	exponent := report.BitGroup{Label: "exponent", Bits: fmt.Sprintf("%0*b", f.ExpBits, v.ExponentField()), Tone: exponentTone}
	fraction := report.BitGroup{Label: "fraction", Bits: fmt.Sprintf("%0*b", f.FracBits, v.Fraction()), Tone: significandTone}
	groups := []report.BitGroup{exponent, fraction}
	if f.IntegerBit {
		integer := report.BitGroup{Label: "integer", Bits: fmt.Sprint(v.SignificandField().Bit(f.FracBits)), Tone: report.Teal}
		groups = []report.BitGroup{exponent, integer, fraction}
	}
	if f.Unsigned {
		return groups
	}
	return append([]report.BitGroup{{Label: "sign", Bits: signBit(v), Tone: signTone}}, groups...)
}

func signBit(v ieee.Value) string { return bitText(v.Negative()) }

func (s subject) bits() report.Section {
	section := report.Section{
		ID: "bits", Title: "The bits", Gesture: "click or drag to flip them",
		Body: []report.Block{report.Bits{Groups: bitGroups(s.value), Edit: s.patternParam()}, formula(s.value)},
	}
	// Under the bits, not the verdict, where its coming and going would move them under the pointer.
	if about := describe(s.value); about != "" {
		section.Body = append(section.Body, report.Prose(about))
	}
	if previous := s.value.Previous(); previous != s.value {
		section.Actions = append(section.Actions, report.Link{Label: "Previous value", URL: s.link(previous)})
	}
	if next := s.value.Next(); next != s.value {
		section.Actions = append(section.Actions, report.Link{Label: "Next value", URL: s.link(next)})
	}
	return section
}

// formula fills the value's own fields into the rule that gives its value.
func formula(v ieee.Value) report.Listing {
	f := v.Format()
	if !v.IsFinite() {
		return report.Listing{{
			{Text: fmt.Sprintf("exponent %d", v.ExponentField()), Tone: exponentTone},
			plain(" and "),
			{Text: fmt.Sprintf("fraction %#x", v.Fraction()), Tone: significandTone},
			plain(" mean " + className(v)),
		}}
	}
	product := func(lead, sign, exponent, significand string) report.Line {
		line := report.Line{{Text: lead}}
		if !f.Unsigned {
			line = append(line, report.Span{Text: sign, Tone: signTone}, plain(" × "))
		}
		line = append(line, report.Span{Text: exponent, Tone: exponentTone}, plain(" × "))
		return append(line, report.Span{Text: significand, Tone: significandTone})
	}
	filled := product("  ", "(−1)^"+signBit(v), fmt.Sprintf("2^(%d − %d)", max(v.ExponentField(), 1), f.Bias()),
		fmt.Sprintf("(%d + %d/%s)", v.Significand().Bit(f.FracBits), v.Fraction(), ieee.Pow2(f.FracBits).Num()))
	if v.ExponentField() == 0 {
		filled = append(filled, report.Span{Text: "   a field of 0 counts as 1", Tone: report.Muted})
	}
	return report.Listing{
		filled,
		product("= ", signOf(v.Negative())+"1", power(v.Exponent()), significand(v, telling(f))),
		{{Text: "= " + stored(v)}},
	}
}

func significand(v ieee.Value, digits int) string {
	return decimal(new(big.Rat).Mul(new(big.Rat).SetInt(v.Significand()), ieee.Pow2(-v.Format().FracBits)), digits)
}

// fields offers every spelling of the value for editing.
func (s subject) fields() []report.Section {
	v, f := s.value, s.value.Format()
	order := cmp.Or(s.args.Text("byte_order"), "little")
	spellings := report.Facts{
		{Label: "Decimal", Text: s.retyped(), Edit: "value"},
		{Label: "Hex float", Text: v.HexFloat(), Edit: "value"},
		{Label: "Pattern", Text: v.Pattern(), Edit: s.patternParam()},
		{Label: "Bytes", Text: bytesOf(v, order), Edit: "bytes", Note: order + "-endian"},
	}
	parts := report.Facts{
		{Label: "Sign", Text: signBit(v), Edit: "sign", Tone: signTone, Note: "1 is negative"},
		{Label: "Exponent", Text: fmt.Sprint(v.ExponentField()), Edit: "exponent", Tone: exponentTone, Note: "all ones"},
		{Label: "Significand", Text: v.SignificandField().String(), Edit: "significand", Tone: significandTone},
	}
	if v.IsFinite() {
		parts[1].Note = "stands for " + power(v.Exponent())
		parts[2].Note = "stands for " + significand(v, 12)
	}
	link := s.link(v)
	for i := range parts {
		parts[i].Link = link
	}
	return []report.Section{
		{ID: "spellings", Title: "Spelled four ways", Gesture: "edit any", Half: true, Body: []report.Block{spellings}},
		{ID: "fields", Title: "Field by field", Gesture: "edit any", Half: true, Body: []report.Block{parts[1-signBits(f):]}},
	}
}

// digits gives the whole decimal expansion, which is folded away where it would fill the screen.
func (s subject) digits() []report.Section {
	const mostUnfolded = 240
	if !s.value.IsFinite() {
		return nil
	}
	exact := typeset(s.value.Exact())
	section := report.Section{ID: "exact", Title: "Every digit that is stored", Folded: len(exact) > mostUnfolded}
	facts := report.Facts{{Label: "Stored", Text: exact, Tone: report.Good}}
	if m, ok := s.missBy(s.value); ok && s.flags != 0 {
		const errorDigits = 60
		facts = append(facts,
			report.Fact{Label: "Typed", Text: decimal(s.source.Rat(), errorDigits), Tone: report.Input},
			report.Fact{Label: "Error", Text: decimal(m.by, errorDigits), Tone: report.Bad})
	}
	section.Body = []report.Block{facts}
	if section.Folded {
		section.Hint = show.Plural(len([]rune(exact)), "character")
	}
	return []report.Section{section}
}

func (s subject) paper() []report.Section {
	hasDigits := s.source.Class == ieee.Finite && !s.source.Clamped && s.source.Abs.Sign() != 0
	if !hasDigits || s.source.Neg && s.value.Format().Unsigned || !s.value.Canonical() {
		return nil
	}
	return []report.Section{folded("paper", "From decimal to bits, on paper", func() report.Block {
		var p paper
		p.convert(s.source.Real, s.value, s.mode)
		return p.lines
	})}
}
