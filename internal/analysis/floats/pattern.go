package floats

import (
	"fmt"
	"math/big"
	"strings"
	"unicode"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// valueKind is any number, finite or not. A length is taken in metres, and a duration in seconds.
var valueKind = tool.Kind{Name: "number", Parse: func(text string, in *tool.Input) (any, error) {
	n, err := in.Reader(number.Units{}).Number(text)
	for _, units := range []number.Units{number.Lengths(big.NewRat(1, 1)), number.Durations} {
		if err == nil {
			break
		}
		if measured, failed := in.Reader(units).Number(text); failed == nil {
			n, err = measured, nil
		}
	}
	if err != nil {
		return nil, offerBytes(tool.Invalid("value", "%s", err), text, in.Args)
	}
	if f := tool.ChosenFormat(in.Args); n.Class == ieee.NotANumber && f.Specials == ieee.NoSpecials {
		return nil, fmt.Errorf("%s has no NaN: every pattern is a number. Type a number, or choose another format.", f)
	}
	return n, nil
}}

// patternKind is a bit pattern in the chosen format. The link spells it with any edited fields written in.
var patternKind = tool.Kind{Name: "pattern", Parse: func(text string, in *tool.Input) (any, error) {
	v, err := parsePattern("bits", text, in.Args)
	if err != nil {
		return nil, err
	}
	if edited := withFields(v, in.Args); edited != v || strings.HasPrefix(text, "0b") && v.Format().Width() > 16 {
		in.Spelling = edited.Pattern()
	}
	return v, nil
}}

// firstKind is the pattern that replaces the first value of pasted bytes.
var firstKind = tool.Kind{Name: "pattern", Parse: func(text string, in *tool.Input) (any, error) {
	v, err := parsePattern("first", text, in.Args)
	if err != nil {
		return nil, err
	}
	in.Spelling = v.Pattern()
	return v, nil
}}

func parsePattern(param, text string, a tool.Args) (ieee.Value, error) {
	f := tool.ChosenFormat(a)
	bits, width, ok := readPattern(text, f.Width())
	if !ok {
		refusal := tool.Invalid(param, "%s is not a bit pattern. Start it with 0x or 0b, or give all %d binary digits of %s.",
			number.Quote(text), f.Width(), f)
		return ieee.Value{}, offerBytes(refusal, text, a)
	}
	if bits.BitLen() > f.Width() {
		refusal := tool.Invalid(param, "%s needs %d bits, and %s has %d. Use a shorter pattern, or a wider format.",
			number.Quote(text), bits.BitLen(), f, f.Width())
		refusal.Fixes = formatsOfWidth(width, "bits", text)
		return ieee.Value{}, refusal
	}
	return f.FromBits(bits), nil
}

// UsualFormat returns the format that a pattern or a run of bytes of this many bits most often is.
func UsualFormat(width int) (ieee.Format, bool) {
	for _, f := range []ieee.Format{ieee.F16, ieee.F32, ieee.F64, ieee.X87, ieee.F128} {
		if f.Width() == width {
			return f, true
		}
	}
	return ieee.Format{}, false
}

// readPattern returns a pattern and how many bits were written. Without a prefix it must be width binary digits, or
// one unbroken word of as many hexadecimal ones as that takes.
func readPattern(text string, width int) (bits *big.Int, written int, ok bool) {
	digits := strings.Map(func(c rune) rune {
		if unicode.IsSpace(c) || c == '_' || c == '\'' {
			return -1
		}
		return unicode.ToLower(c)
	}, text)
	each := 1 // bits to a digit
	switch {
	case strings.HasPrefix(digits, "0x"):
		digits = digits[2:]
		each = 4
	case strings.HasPrefix(digits, "0b"):
		digits = digits[2:]
	case len(text) == (width+3)/4 && len(digits) == len(text):
		each = 4
	case len(digits) != width:
		return nil, 0, false
	}
	bits, ok = new(big.Int).SetString(digits, 1<<each)
	return bits, len(digits) * each, ok && !strings.ContainsAny(digits, "+-")
}

// formatsOfWidth links to the same input in each named format of so many bits.
func formatsOfWidth(width int, input ...string) []report.Link {
	var links []report.Link
	for _, f := range ieee.Formats {
		if f.Width() == width {
			link := tool.Link("float", append(input, "format", f.Name)...)
			links = append(links, report.Link{Label: "Read it as " + f.Name, URL: link})
		}
	}
	return links
}

// offerBytes adds a way out for bytes that were pasted into another field.
func offerBytes(refusal *tool.Error, text string, a tool.Args) error {
	f := tool.ChosenFormat(a)
	if dump, err := number.ReadDump(text); err == nil && len(dump.Bytes)%byteCount(f) == 0 {
		refusal.Fixes = []report.Link{{Label: "Read it as bytes", URL: tool.Link("float", "bytes", text, "format", f.Name)}}
	}
	return refusal
}

// fieldKind is a whole number that fits one field of the chosen format.
func fieldKind(width func(ieee.Format) int) tool.Kind {
	return tool.Kind{Name: "integer", Parse: func(text string, in *tool.Input) (any, error) {
		f := tool.ChosenFormat(in.Args)
		n, err := in.Reader(number.Units{}).Number(text)
		whole := err == nil && n.Class == ieee.Finite && n.Abs.IsInt()
		if !whole || n.Rat().Sign() < 0 || n.Abs.Num().BitLen() > width(f) {
			most := new(big.Rat).Sub(ieee.Pow2(width(f)), big.NewRat(1, 1))
			return nil, fmt.Errorf("%s does not fit this field of %s. Use a whole number from 0 to %s.",
				number.Quote(text), f, most.RatString())
		}
		return n, nil
	}}
}

func exponentBits(f ieee.Format) int { return f.ExpBits }

func signBits(f ieee.Format) int { return f.Width() - f.ExpBits - f.SignificandBits() }

// withFields returns v with any fields that were given one by one in place of its own.
func withFields(v ieee.Value, a tool.Args) ieee.Value {
	if !givenFields(a) {
		return v
	}
	neg := v.Negative()
	exponent := v.ExponentField()
	significand := v.SignificandField()
	if a.Has("sign") {
		neg = a.Int("sign") == 1
	}
	if a.Has("exponent") {
		exponent = int(a.Int("exponent"))
	}
	if a.Has("significand") {
		significand = a.Rat("significand").Num()
	}
	return v.Format().FromFields(neg, exponent, significand)
}
