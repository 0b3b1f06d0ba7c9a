package floats

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// Float takes one floating-point number apart.
var Float = &tool.Tool{
	Name: "float", Label: "Inspector", Group: tool.IEEE754,
	Question: "What does this float really hold?",
	Summary:  "The bits, the exact value and the neighbours of a number, in any format.",
	Format:   tool.ChosenFormat,
	Params: []tool.Param{
		{
			Name: "value", Label: "Number", OneOf: "input", Kind: valueKind, Suggest: "0.1", Accent: true, Slider: valueStops,
			Help: "A decimal, a hex float, a quotient such as 1/3, inf or nan. It is read exactly and rounded once.",
		},
		{
			Name: "bits", Label: "Bit pattern", OneOf: "input", Kind: patternKind, Suggest: "0x1", Accent: true,
			Help: "A pattern that starts with 0x or 0b, or all the format's binary or hexadecimal digits.",
		},
		{
			Name: "bytes", Label: "Bytes", OneOf: "input", Kind: bytesKind, Suggest: "00 00 80 3F", Accent: true,
			Help: "Paste them from xxd, a debugger, Wireshark or a program's output. They may hold several values.",
		},
		{
			Name: "byte_order", Label: "Byte order", Kind: tool.Choice(byteOrders...), Default: "little", When: givenBytes,
			Help: "Which end of the value the first byte holds.",
		},
		formatParam,
		roundingParam(),
		{
			Name: "first", Label: "First value", Kind: firstKind, When: givenBytes, Place: tool.Hidden,
			ResetBy: []string{"bytes", "byte_order", "format"}, Help: "A bit pattern that replaces the first value in bytes.",
		},
		fieldParam("sign", "Sign", "Replaces the sign bit: 0 or 1.", signBits),
		fieldParam("exponent", "Exponent", "Replaces the exponent field, bias included.", exponentBits),
		fieldParam("significand", "Significand", "Replaces the stored bits of the significand, read as a whole number.",
			ieee.Format.SignificandBits),
	},
	Examples: []tool.Example{
		{Label: "0.1 is not quite 0.1", Query: "value=0.1"},
		{Label: "The first whole number lost", Query: "value=16777217"},
		{Label: "Bytes from a debugger", Query: "bytes=DB+0F+49+40"},
		{Label: "A 6-bit toy float", Query: "value=2.7&format=e3m2"},
		{Label: "Too big for a half", Query: "value=65520&format=f16"},
		{Label: "So small that it loses digits", Query: "value=1e-40"},
		{Label: "Inside a NaN", Query: "bits=0x7fa00001"},
	},
	Symptoms: []tool.Example{{
		Label: "I typed 13.1 and got 13.1000004", Query: "value=13.1",
		Words: []string{"extra digits", "decimals", "inspector", "ieee", "bits", "mantissa", "ulp"},
	}},
	Glossary: floatGlossary,
	Run:      inspect,
}

func givenBytes(a tool.Args) bool { return a.Text("bytes") != "" }

// givenFields reports whether any field of the value was given on its own.
func givenFields(a tool.Args) bool { return a.Has("sign") || a.Has("exponent") || a.Has("significand") }

func fieldParam(name, label, help string, width func(ieee.Format) int) tool.Param {
	return tool.Param{
		Name: name, Label: label, Help: help, Kind: fieldKind(width), Place: tool.Hidden,
		ResetBy: []string{"value", "bits", "bytes", "byte_order", "first", "format"},
	}
}

func valueStops(a tool.Args) []float64 {
	f := tool.ChosenFormat(a)
	return tool.Logarithmic(math.Max(f.MinSubnormal().Float64()/2, 1e-6), math.Min(1.25*f.Max().Float64(), 1e10))
}

// subject is the value on the page, and where it came from.
type subject struct {
	args  tool.Args
	value ieee.Value
	mode  ieee.Rounding
	// The number that was rounded to give value. For a pattern it is the value itself.
	source number.Number
	typed  bool
	flags  ieee.Flags
}

func readSubject(a tool.Args) subject {
	f := tool.ChosenFormat(a)
	s := subject{args: a, value: f.Zero(false), mode: chosenRounding(a)}
	switch {
	case a.Has("value"):
		s.typed = true
		s.source = tool.Get[number.Number](a, "value")
		s.value, s.flags = f.Round(s.source.Real, s.mode)
	case a.Has("bits"):
		s.value = tool.Get[ieee.Value](a, "bits")
	case a.Has("bytes"):
		s.value = tool.Get[pastedBytes](a, "bytes").first
	}
	edited := withFields(s.value, a)
	if s.typed && edited == s.value {
		return s
	}
	return subject{args: a, value: edited, mode: s.mode, source: number.Number{Real: edited.Real()}}
}

func inspect(_ context.Context, a tool.Args, _ tool.Env) (*report.Report, error) {
	r := &report.Report{}
	warnOfNamesake(r, a)
	if !a.Has("value") && !a.Has("bits") && !a.Has("bytes") && !givenFields(a) {
		f := tool.ChosenFormat(a)
		r.Verdict = fmt.Sprintf("%s has %d bits, keeps %d significant ones, and reaches %s.",
			f, f.Width(), f.Precision(), brief(f.Max().Real().Abs))
		r.Detail = "Type a number to take it apart."
		r.Add(everyValue(a, nil)...)
		sections := limits(a)
		sections[0].Folded = false
		r.Add(sections...)
		return r, nil
	}
	s := readSubject(a)
	r.Verdict = prose(s.verdict())
	r.Detail = s.detail()
	r.Equivalents = map[string]string{"value": s.retyped(), "bits": s.value.Pattern(), "bytes": bytesOf(s.value, "little")}
	r.Kept = s.kept()
	s.addValues(r)
	s.addWarnings(r)
	r.Add(s.bits())
	if a.Has("bytes") {
		r.Add(s.byteOrders())
	}
	r.Add(s.neighbours()...)
	r.Add(everyValue(a, &s.value)...)
	r.Add(s.digits()...)
	r.Add(s.fields()...)
	r.Add(s.paper()...)
	r.Add(s.roundings()...)
	r.Add(s.gaps()...)
	r.Add(s.formats())
	r.Add(limits(a)...)
	return r, nil
}

// kept says what goes with an edit in the form, so that the value stays what it was.
func (s subject) kept() map[string]string {
	kept := map[string]string{}
	// A new format takes the stored value, not the pattern. Pasted bytes are read anew, as is a pattern of another width.
	if _, meantForAnother := s.patternsOwnFormat(); !s.typed && !s.args.Has("bytes") && !meantForAnother {
		kept["format"] = tool.Query{}.With("value", literal(s.value)).String()
	}
	// No number spells a NaN's payload, or one of x87's odd patterns, so their fields go along to the Number tab.
	if v := s.value; !s.args.Has("value") && (v.IsNaN() || !v.Canonical()) {
		fields := tool.Query{}.With("exponent", fmt.Sprint(v.ExponentField())).With("significand", v.SignificandField().String())
		if v.Negative() {
			fields = fields.With("sign", "1")
		}
		kept["value"] = fields.String()
	}
	return kept
}

// retyped is a number that gives the value back in the chosen rounding mode, which the shortest decimal may not.
func (s subject) retyped() string {
	if s.mode == ieee.NearestEven {
		return handy(s.value)
	}
	return literal(s.value)
}

// patternParam is the parameter that takes an edited pattern. Bytes stay bytes, in their order and among the others.
func (s subject) patternParam() string {
	if s.args.Has("bytes") {
		return "first"
	}
	return "bits"
}

// link opens the inspector on another value of the same format.
func (s subject) link(v ieee.Value) string {
	if s.args.Has("bytes") {
		return s.args.With("first", v.Pattern())
	}
	return patternLink(s.args, v)
}

func patternLink(a tool.Args, v ieee.Value) string {
	return tool.Link("float", "bits", v.Pattern(), "format", v.Format().Name, "rounding", a.Text("rounding"))
}

// missBy says how far v is from the source, if both are numbers.
func (s subject) missBy(v ieee.Value) (miss, bool) {
	if !v.IsFinite() || s.source.Class != ieee.Finite || s.source.Clamped {
		return miss{}, false
	}
	return missOf(v, s.source.Rat()), true
}

// addStored adds the values that both tools give for their answer.
func addStored(r *report.Report, v ieee.Value) {
	r.Set("bits", v.Pattern(), report.Exact)
	r.Set("exact", v.Exact(), report.Exact)
	r.Set("shortest", v.Shortest(), report.Exact)
	r.Set("class", string(v.Class()), report.Exact)
}

func (s subject) addValues(r *report.Report) {
	v := s.value
	addStored(r, v)
	r.Set("next", v.Next().Pattern(), report.Exact)
	r.Set("previous", v.Previous().Pattern(), report.Exact)
	r.Set("hex_float", v.HexFloat(), report.Exact)
	r.Show(report.Value{Label: "Prints as", Text: shortest(v), Tone: report.Good, Note: "fewest digits that give it back"})
	if m, ok := s.missBy(v); ok && s.typed {
		addError(r, m, true)
	}
	if v.IsFinite() {
		gap := v.Gap()
		r.Show(report.Value{
			Key: "ulp", Data: report.Result(gap), Known: report.Exact,
			Label: "Gap to the next value", Text: brief(gap), Note: "one ULP, " + power(ieee.Log2(gap)),
		})
	}
	r.Show(report.Value{Label: "Kind", Text: className(v)})
	if v.IsNaN() && v.Format().Specials == ieee.InfAndNaN {
		r.Set("signalling", v.Signalling(), report.Exact)
		r.Show(report.Value{Key: "payload", Data: fmt.Sprintf("%#x", v.Payload()), Known: report.Exact, Label: "Payload"})
	}
}

// addError adds an answer's error. The plain keys are magnitudes, so that one budget covers both directions.
func addError(r *report.Report, m miss, inULPs bool) {
	ulps := new(big.Rat).Abs(m.ulps)
	size := report.Value{
		Key: "error", Data: report.Result(new(big.Rat).Abs(m.by)), Known: report.Exact,
		Label: "Error", Text: signed(m.by), Tone: errorTone(m.by.Sign() != 0),
	}
	if inULPs && m.by.Sign() != 0 {
		size.Note = brief(ulps) + " × the gap"
	}
	r.Show(size)
	r.Set("error_ulps", report.Result(ulps), report.Exact)
	r.Set("signed_error", report.Result(m.by), report.Exact)
}

func errorTone(wrong bool) report.Tone {
	if wrong {
		return report.Bad
	}
	return ""
}
