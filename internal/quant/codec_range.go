package quant

import (
	"math/bits"

	"ulpscope/internal/program"
	"ulpscope/internal/show"
)

var rangeKind = &Kind{
	Name: "range", Label: "Range and resolution",
	Purpose:   "Spreads codes evenly from min to max: the usual choice for a bounded value.",
	Matches:   "Same bits as Glenn Fiedler's compressed float and serialize 1.11.",
	Params:    []string{"resolution", "bits", "steps", "fused", "storage"},
	Defaults:  Spec{Max: 1, Bits: 8},
	ShippedIn: map[string][]int{"serialize": nil},
	build:     buildRange,
}

func buildRange(c *Codec) (scheme, error) {
	steps, err := c.spreadOver(c.Min, c.Max, 31)
	if err != nil {
		return nil, err
	}
	switch c.Storage {
	case 0, 32:
	case 8, 16:
		c.modulus = 1 << c.Storage
		steps.mask = c.modulus - 1
		c.Highest = min(c.Highest, steps.mask)
	default:
		return nil, refuse("storage", "storage is %d. Use 8, 16 or 32, or leave it out to keep the whole code.", c.Storage)
	}
	if c.Fused {
		return &fusedRange{ranged{steps}}, nil
	}
	if steps.invertible() {
		c.inverter = &steps
	}
	return &ranged{steps}, nil
}

type ranged struct{ spread }

func (r *ranged) encodeFormula(b *program.Block, x *program.Expr) {
	b.ZeroNaN(x)
	b.Return(r.stored(r.nearestFormula(b, r.fractionFormula(b, x))))
}

// stored cuts a code to the integer that it is kept in.
func (r *ranged) stored(code *program.Expr) *program.Expr {
	if r.mask < 0 {
		return code
	}
	return code.Low(bits.Len64(uint64(r.mask)))
}

func (r *ranged) describe(c *Codec) string {
	if c.Resolution != 0 {
		return "a range at resolution " + show.F32(c.Resolution)
	}
	return "a range of " + show.Plural(c.Count, "step")
}

func (r *ranged) wraps(c *Codec) bool { return c.modulus != 0 && c.Slot(c.Max) >= c.modulus }

func (r *ranged) reach(c *Codec) (low, high float64) {
	if r.wraps(c) {
		return float64(c.Min), float64(c.Decode(c.Highest))
	}
	return r.spread.reach(c)
}

// resized fills the width, and if that loses zero, also gives the most steps that keep it.
func (r *ranged) resized(c *Codec, width int) []*Codec {
	full := c.Changed(func(s *Spec) {
		s.resize(Spec{Bits: int64(width)})
		if s.Bits > s.Storage {
			s.Storage = 0 // a wider code is no use in the same storage
		}
	})
	if full == nil || !full.LosesZero() {
		return []*Codec{full}
	}
	return []*Codec{full, r.refitted(full, c.Min, c.Max, width)}
}

func (r *ranged) refitted(c *Codec, low, high float32, width int) *Codec {
	fitted := RangeKeepingZero(low, high, width)
	if fitted == nil {
		return nil
	}
	return c.Changed(func(s *Spec) {
		s.Min, s.Max = low, high
		s.resize(fitted.Spec)
	})
}

// fusedRange rounds each multiply and add once, as a compiler that contracts them does.
type fusedRange struct{ ranged }

func (r *fusedRange) rank(x float32) int64      { return int64(fma(r.fraction(x), r.count, 0.5)) }
func (r *fusedRange) decode(code int64) float32 { return fma(float32(code)/r.count, r.span, r.base) }
func (r *fusedRange) value(rank int64) float64  { return float64(r.decode(rank & r.mask)) }

func (r *fusedRange) encodeFormula(b *program.Block, x *program.Expr) {
	b.ZeroNaN(x)
	t := r.fractionFormula(b, x)
	b.Note("Fused on purpose, to match a build that contracts.")
	scaled := t.FMA(r.count, 0.5).Step("Scale and add 0.5, fused")
	b.Return(r.stored(scaled.Floor().Step("Round")))
}

func (r *fusedRange) decodeFormula(b *program.Block, code *program.Expr) {
	b.Return(code.To(program.F32).Div(r.count).FMA(r.span, r.base).Step("Decode"))
}
