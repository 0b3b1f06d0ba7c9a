package packet

import (
	"context"
	"math"
	"slices"
	"strings"
	"sync"

	"ulpscope/internal/number"
	"ulpscope/internal/quant"
	"ulpscope/internal/quant/pick"
	"ulpscope/internal/show"
)

const (
	widestScalar = 32 // the width of a whole float32, which loses nothing
	widestProved = 18 // proofs this narrow take milliseconds, which is all that parsing can spend
)

// choose answers within=: it gives f the narrowest codec whose bound meets that tolerance, and that has no Flaw.
// Bounds take no time, where a proof of a wide codec could take seconds.
func (l *line) choose(f *Field, text string) error {
	reader := l.reader
	switch {
	case f.Components() == 0:
		return refuse("within", "%s holds whole numbers and loses nothing, so it needs no tolerance. Remove within.", f.Kind)
	case f.Rotation != nil || f.Scalar.Kind().Circular:
		reader = &number.Reader{Units: number.Degrees}
	}
	n, err := reader.Number(text)
	if err != nil {
		return refuse("within", "within: %v", err)
	}
	tolerance := n.Float64()
	if !(tolerance > 0 && tolerance < math.Inf(1)) {
		return refuse("within", "within is %s. Give the most error that you can accept, above 0.", number.Quote(text))
	}
	f.Chosen = true
	if f.Rotation != nil {
		return f.chooseRotation(tolerance)
	}
	if f.Scalar.Kind().Floating && (l.given["min"] == "" || l.given["max"] == "") {
		return refuse("within", "Choosing a codec needs the range of the value. Give min and max.")
	}
	f.chooseScalar(tolerance)
	return nil
}

func (f *Field) chooseRotation(degrees float64) error {
	for _, c := range f.Rotation.Kind.Family.Contenders(degrees) {
		if c.Bound() <= degrees && c.Steady() {
			f.holdRotation(c)
			return nil
		}
	}
	return refuse("within", "No codec is sure to stay within %s°. Allow more, or send float format=f32 count=%d.",
		show.Num(degrees), f.Components())
}

func (f *Field) chooseScalar(tolerance float64) {
	old := f.Scalar
	sound := func(c *quant.Codec) bool { return f.with(c).Flaws()&^Clamped == 0 }
	proved := sync.OnceValue(func() *quant.Codec {
		if keepsItsKind(old) {
			return nil
		}
		c, _ := pick.Within(context.Background(), old.Min, old.Max, tolerance) // without one, bounds decide
		return c
	})
	for width := leastWidth(old, tolerance); width < widestScalar; width++ {
		for _, c := range candidates(old, old.Min, old.Max, width) {
			meets := c.Bound() <= tolerance
			// In a close call only the bound's allowance for rounding misses, and a proof may do better.
			if !meets && c.Textbook() <= tolerance && width <= widestProved {
				c = proved()
				meets = c != nil && c.Width <= width
			}
			if meets && sound(c) {
				f.holdScalar(c, false)
				return
			}
		}
	}
	f.holdScalar(quant.Valid(quant.Spec{Codec: "float", Format: "f32", Min: old.Min, Max: old.Max}), false)
}

// leastWidth is a width below which no codec can meet the tolerance, even with the sign sent apart.
func leastWidth(c *quant.Codec, tolerance float64) int {
	span := float64(c.Max) - float64(c.Min)
	if c.Kind().Circular {
		span = 360
	}
	_, exponent := math.Frexp(min(span/tolerance/8, 0x1p40))
	return max(exponent, 1)
}

// keepsItsKind reports whether no other kind of codec means the same by a value.
func keepsItsKind(c *quant.Codec) bool { return c.Kind().Circular || c.Kind().SignApart }

// candidates lists codecs of a width that could take old's place over a range, the plainest first.
func candidates(old *quant.Codec, low, high float32, width int) []*quant.Codec {
	var all []*quant.Codec
	if keepsItsKind(old) {
		spec := quant.Spec{Codec: old.Codec, Min: low, Max: high, Bits: int64(width)}
		all = append(all, quant.Valid(spec))
		if old.Kind().Takes("steps") { // one step fewer does not overshoot
			spec.Bits, spec.Steps = 0, 1<<width-2
			all = append(all, quant.Valid(spec))
		}
	} else {
		all = gridsKeepingZero(low, high, width)
	}
	return slices.DeleteFunc(all, func(c *quant.Codec) bool { return c == nil || c.Width > width })
}

// gridsKeepingZero may hold nil for a codec that cannot be made.
func gridsKeepingZero(low, high float32, width int) []*quant.Codec {
	fixed := func(step float64) *quant.Codec {
		return quant.Valid(quant.Spec{Codec: "fixed", Min: low, Max: high, Resolution: float32(step)})
	}
	// Fixed point keeps zero in any range, if a code is spared for rounding at the ends.
	step := show.RoundUp((float64(high)-float64(low))/float64(max(int64(1)<<width-2, 1)), 3)
	_, exponent := math.Frexp(step)
	// A step that is a power of two is coarser, but float32 adds no error to it.
	grids := []*quant.Codec{fixed(step), fixed(math.Ldexp(1, exponent))}
	spread := quant.RangeKeepingZero(low, high, width)
	if spread != nil && 0.95*spread.Step <= step {
		return append([]*quant.Codec{spread}, grids...)
	}
	return append(grids, spread)
}

// with returns a copy of f that sends c, at a fixed width.
func (f *Field) with(c *quant.Codec) *Field {
	other := *f
	other.holdScalar(c, false)
	return &other
}

// Respell returns the schema's text with the lines of some fields rewritten, as the fields that replace them.
// Their counts, samples and comments stay.
func (s *Schema) Respell(replacements []*Field) string {
	lines := slices.Clone(s.lines)
	for _, f := range replacements {
		_, comment := cutComment(lines[f.line-1])
		lines[f.line-1] = strings.TrimSpace(f.Name + " " + f.ShortSpelling() + f.common + " " + comment)
	}
	return strings.Join(lines, "\n")
}

// ShortSpelling is Spelling without the defaults that say nothing.
func (f *Field) ShortSpelling() string { return unsaid.Replace(f.Spelling()) }

var unsaid = strings.NewReplacer(" fused=false", "", " min=-3.4028235e38 max=3.4028235e38", "")
