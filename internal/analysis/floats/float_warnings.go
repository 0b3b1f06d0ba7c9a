package floats

import (
	"fmt"
	"regexp"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// warnOfNamesake points from an IEEE-style layout to the machine-learning format that goes by the same name.
func warnOfNamesake(r *report.Report, a tool.Args) {
	f := tool.ChosenFormat(a)
	for _, namesake := range ieee.Formats {
		if namesake.Name != f.Name+"fn" {
			continue
		}
		r.Warn(report.Warning{
			Code: "ml-namesake", Title: fmt.Sprintf("Machine learning's %s is %s.", f, namesake),
			Message: fmt.Sprintf("This is the IEEE-style layout, which has infinities and ends at %s. %s has none, and reaches %s.",
				stored(f.Max()), namesake, stored(namesake.Max())),
			Fix: report.Link{Label: "Use " + namesake.Name, URL: a.With("format", namesake.Name)},
		})
	}
}

func (s subject) addWarnings(r *report.Report) {
	f := s.value.Format()
	if asBits, ok := s.numberAsPattern(); ok {
		r.Warn(report.Warning{
			Code: "looks-like-bits", Title: "Did you mean a bit pattern?",
			Message: fmt.Sprintf("%s was read as a whole number. As the bits of %s it is %s.",
				s.args.Text("value"), asBits.Format(), shortest(asBits)),
			Fix: report.Link{Label: "Read it as bits", URL: patternLink(s.args, asBits)},
		})
	}
	if other, ok := s.patternsOwnFormat(); ok {
		asOther := other.FromBits(s.value.Bits())
		r.Warn(report.Warning{
			Code: "short-pattern", Title: fmt.Sprintf("Did you mean %s?", other),
			Message: fmt.Sprintf("%s has %d bits, so it was padded with zeros to the %d of %s. In %s it is %s.",
				s.args.Text("bits"), other.Width(), f.Width(), f, other, shortest(asOther)),
			Fix: report.Link{Label: "Read it as " + other.Name, URL: patternLink(s.args, asOther)},
		})
	}
	switch {
	case s.flags&ieee.Overflow != 0:
		r.Warn(report.Warning{
			Code: "overflow", Title: "It overflows.", Fix: s.roomierFormat(),
			Message: fmt.Sprintf("The largest finite value of %s is %s.", f, brief(f.Max().Real().Abs)),
		})
	case s.flags&ieee.Underflow != 0:
		r.Warn(report.Warning{
			Code: "underflow", Title: "It underflows.", Fix: s.roomierFormat(),
			Message: fmt.Sprintf("Below %s, %s loses a bit with each halving, and its smallest value is %s.",
				brief(f.MinNormal().Real().Abs), f, brief(f.MinSubnormal().Real().Abs)),
		})
	}
}

var hexWord = regexp.MustCompile(`^0[xX][0-9a-fA-F]+$`)

// numberAsPattern reads a hexadecimal whole number as bits, if it is as long as a pattern of this format or a usual one.
func (s subject) numberAsPattern() (ieee.Value, bool) {
	text := s.args.Text("value")
	if !s.typed || !hexWord.MatchString(text) {
		return ieee.Value{}, false
	}
	f, bits := s.value.Format(), s.source.Abs.Num()
	if len(text) == len(s.value.Pattern()) && bits.BitLen() <= f.Width() {
		return f.FromBits(bits), true
	}
	if usual, ok := UsualFormat(4 * len(text[2:])); ok {
		return usual.FromBits(bits), true
	}
	return ieee.Value{}, false
}

// patternsOwnFormat returns the narrower format whose width the pattern was written in, as 0x3c00 is in f16's.
func (s subject) patternsOwnFormat() (ieee.Format, bool) {
	if !s.args.Has("bits") || s.value.Class() == ieee.ClassZero {
		return ieee.Format{}, false
	}
	text := s.args.Text("bits")
	_, written, _ := readPattern(text, s.value.Format().Width())
	other, ok := UsualFormat(written)
	return other, ok && other.Width() < s.value.Format().Width()
}

// roomierFormat links to the first common format whose range holds the source, if there is one.
func (s subject) roomierFormat() report.Link {
	for _, f := range []ieee.Format{ieee.F16, ieee.F32, ieee.F64, ieee.F128} {
		if _, flags := f.Round(s.source.Real, s.mode); flags&^ieee.Inexact == 0 && f.Width() > s.value.Format().Width() {
			return report.Link{Label: "Use " + f.Name, URL: s.args.With("format", f.Name)}
		}
	}
	return report.Link{}
}
