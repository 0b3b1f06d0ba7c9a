package packet

import (
	"math"
	"slices"
	"strings"

	"ulpscope/internal/number"
	"ulpscope/internal/quant"
	"ulpscope/internal/show"
)

// widestScalar is the width of a whole float32, which loses nothing.
const widestScalar = 32

// choose answers within=: it gives f the narrowest codec whose bound meets that tolerance, and that has no Flaw.
// Bounds take no time, where a proof could take seconds.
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
	// No fewer bits can do, even with the sign sent apart or a range of many turns.
	span := float64(old.Max) - float64(old.Min)
	if old.Kind().Circular {
		span = 360
	}
	_, least := math.Frexp(min(span/tolerance/8, 0x1p40))
	for width := max(least, 1); width < widestScalar; width++ {
		for _, c := range candidates(old, old.Min, old.Max, width) {
			if c.Bound() <= tolerance && f.with(c).Flaws()&^Clamped == 0 {
				f.holdScalar(c, false)
				return
			}
		}
	}
	f.holdScalar(quant.Valid(quant.Spec{Codec: "float", Format: "f32", Min: old.Min, Max: old.Max}), false)
}

// candidates lists codecs of a width that could take old's place over a range, the finest first.
func candidates(old *quant.Codec, low, high float32, width int) []*quant.Codec {
	var all []*quant.Codec
	if kind := old.Kind(); kind.Circular || kind.SignApart {
		// No other codec means the same by a value.
		spec := quant.Spec{Codec: old.Codec, Min: low, Max: high, Bits: int64(width)}
		all = append(all, quant.Valid(spec))
		if kind.Takes("steps") {
			spec.Bits, spec.Steps = 0, 1<<width-2
			all = append(all, quant.Valid(spec))
		}
	} else {
		// Fixed point keeps zero in any range, if a code is spared for rounding at the ends.
		step := show.RoundUp((float64(high)-float64(low))/float64(max(int64(1)<<width-2, 1)), 3)
		all = append(all,
			quant.RangeKeepingZero(low, high, width),
			quant.Valid(quant.Spec{Codec: "fixed", Min: low, Max: high, Resolution: float32(step)}),
		)
	}
	all = slices.DeleteFunc(all, func(c *quant.Codec) bool { return c == nil || c.Width > width })
	// A range is the plainer codec, so fixed point goes first only where it is clearly finer.
	if len(all) == 2 && all[1].Bound() < 0.95*all[0].Bound() {
		slices.Reverse(all)
	}
	return all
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
