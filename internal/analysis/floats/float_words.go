package floats

import (
	"fmt"

	"ulpscope/internal/ieee"
	"ulpscope/internal/tool"
)

func (s subject) verdict() string {
	v, f := s.value, s.value.Format()
	typed := typeset(clip(s.args.Text("value"), 28))
	_, measured := s.missBy(v)
	switch {
	case !s.typed && v.IsNaN():
		return fmt.Sprintf("%s is a %s in %s.", v.Pattern(), className(v), f)
	case !s.typed:
		return fmt.Sprintf("%s is %s in %s.", v.Pattern(), stored(v), f)
	case s.flags == 0 && !v.IsFinite():
		return fmt.Sprintf("%s is stored as %s in %s.", shortest(v), v.Pattern(), f)
	case s.flags == 0:
		return fmt.Sprintf("Exact: %s fits %s with nothing lost.", typed, f)
	case s.source.Neg && f.Unsigned:
		return fmt.Sprintf("Lost: %s has no sign, so %s becomes 0.", f, typed)
	case s.flags&ieee.Overflow != 0 || s.source.Class == ieee.Infinite:
		return fmt.Sprintf("Too large: %s becomes %s in %s.", typed, stored(v), f)
	case v.Class() == ieee.ClassZero || !measured:
		return fmt.Sprintf("Too small: %s becomes %s in %s.", typed, stored(v), f)
	}
	return fmt.Sprintf("Not exact: %s stores %s as %s.", f, typed, stored(v))
}

// detail is always one short line, so that nothing below it moves during a drag.
func (s subject) detail() string {
	f := s.value.Format()
	m, measured := s.missBy(s.value)
	switch {
	case s.args.Has("bytes"):
		pasted := tool.Get[pastedBytes](s.args, "bytes")
		read := fmt.Sprintf("Read as %s, %s-endian.", pasted.source, s.args.Text("byte_order"))
		if len(pasted.chunks) > 1 {
			return fmt.Sprintf("That is the first of %d values, all listed below. %s", len(pasted.chunks), read)
		}
		return read + " If the value looks wrong, try the other order below."
	case !s.typed || !s.value.IsFinite() && s.flags == 0:
		return "Click a bit to flip it, and see what it is worth."
	case s.flags == 0:
		return fmt.Sprintf("It is a sum of powers of two that fits the %d significant bits of %s.", f.Precision(), f)
	case s.flags&ieee.Overflow != 0:
		return "The largest number that " + f.Name + " holds is " + tool.Largest(f) + ". Scale it down, or use a wider format."
	case s.flags != ieee.Inexact || !measured || s.source.Neg && f.Unsigned:
		return "It lies outside the range in which " + f.Name + " keeps its precision. Scale it, or use another format."
	}
	return fmt.Sprintf("That is %s, which is normal: %s has only %d significant bits. If it matters, use a wider format.",
		m, f, f.Precision())
}

// className names a value's kind as finely as its pattern allows.
func className(v ieee.Value) string {
	sign := signName(v.Negative()) + " "
	switch class := v.Class(); {
	case !v.Canonical() && v.IsFinite():
		return "pseudo-denormal"
	case !v.Canonical():
		return "malformed NaN"
	case class == ieee.ClassZero:
		return sign + "zero"
	case class == ieee.ClassInfinite:
		return sign + "infinity"
	case v.Signalling():
		return "signalling NaN"
	case v.IsNaN():
		return "quiet NaN"
	}
	return string(v.Class())
}

// describe says what is unusual about a value, if anything is.
func describe(v ieee.Value) string {
	f := v.Format()
	switch class := v.Class(); {
	case !v.Canonical() && v.IsFinite():
		return "The integer bit is set under an exponent field of 0. An x87 reads such a pattern, but never writes one."
	case !v.Canonical():
		return "The integer bit is clear under an exponent field that is not 0. An x87 rejects such a pattern as invalid."
	case class == ieee.ClassZero && v.Negative():
		return "Negative zero compares equal to 0, but keeps its sign through products and quotients: 1 / −0 is −∞."
	case class == ieee.ClassSubnormal:
		return fmt.Sprintf("It is subnormal: the exponent can go no lower, so the leading 1 is given up, "+
			"which leaves %d of its %d significant bits.", v.Significand().BitLen(), f.Precision())
	case class == ieee.ClassInfinite:
		return "An exponent field of all ones with a fraction of 0 means infinity, which overflow and division by zero give."
	case v.Signalling():
		return "NaN means “not a number”. The top fraction bit is clear, so arithmetic on this one raises the invalid flag. " +
			"The bits below are its payload, free for a program to use."
	case class == ieee.ClassNaN && f.Specials == ieee.NaNOnly:
		return f.Name + " has no infinity, and keeps only this pattern, in either sign, for NaN."
	case class == ieee.ClassNaN:
		return "NaN means “not a number”. The top fraction bit is set, so this one passes quietly through arithmetic. " +
			"It equals nothing, not even itself."
	}
	return ""
}
