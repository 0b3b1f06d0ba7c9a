package packet

import (
	"slices"

	"ulpscope/internal/quant"
)

// A Flaw is something that a scalar field gets wrong, beyond rounding. Flaws combine as bits.
type Flaw uint8

// The flaws.
const (
	Wraps      Flaw = 1 << iota // some values in range come back far away
	OutOfReach                  // the codec ends before the range does
	Overshoots                  // an end of the range encodes beyond the last code
	LosesZero
	Clamped // a sample lies outside the range
)

// Flaws returns all of the field's.
func (f *Field) Flaws() (flaws Flaw) {
	c := f.Scalar
	if c == nil {
		return 0
	}
	_, unreached := c.Unreached()
	outside := func(v Value) bool { return !c.Covers(v.Floats[0]) }
	for flaw, has := range map[Flaw]bool{
		Wraps: c.Wraps(), OutOfReach: unreached, Overshoots: f.HeldError() > 0,
		LosesZero: c.LosesZero(), Clamped: slices.ContainsFunc(f.Samples, outside),
	} {
		if has {
			flaws |= flaw
		}
	}
	return flaws
}

// coarsest is how much larger a mended field's step may be. Keeping zero costs a code or two.
const coarsest = 1.05

// Mended returns the narrowest field to take f's place that is without a flaw, has no new one, and is about as
// fine. It returns nil if it finds none.
func (f *Field) Mended(flaw Flaw) *Field {
	old, tolerated := f.Scalar, f.Flaws()&^flaw
	low, high := old.Min, old.Max
	if flaw == Clamped {
		for _, v := range f.Samples {
			low, high = min(low, v.Floats[0]), max(high, v.Floats[0])
		}
	}
	for width := max(old.Width, 1); width <= widestScalar; width++ {
		for _, c := range replacements(old, low, high, width) {
			if mended := f.with(c); mended.Flaws()&^tolerated == 0 {
				return mended
			}
		}
	}
	return nil
}

// replacements lists the codecs of a width that are about as fine as old.
func replacements(old *quant.Codec, low, high float32, width int) []*quant.Codec {
	if !old.Kind().Floating {
		return slices.DeleteFunc(candidates(old, low, high, width), func(c *quant.Codec) bool { return c.Step > coarsest*old.Step })
	}
	spec := old.Spec
	spec.Min, spec.Max = low, high
	if width != old.Width {
		spec = quant.Spec{Codec: "float", Format: "f32", Min: low, Max: high}
	}
	if c := quant.Valid(spec); c != nil && c.Width == width {
		return []*quant.Codec{c}
	}
	return nil
}
