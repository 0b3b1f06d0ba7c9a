package quant

import (
	"math"

	"ulpscope/internal/program"
	"ulpscope/internal/show"
)

var symmetricKind = &Kind{
	Name: "symmetric", Label: "Symmetric about zero",
	Purpose:   "Spreads signed codes evenly on both sides of zero, so that rest stays at rest.",
	Matches:   "Same bits as Mirage's float packer.",
	Params:    []string{"bits"},
	Defaults:  Spec{Min: -1, Max: 1, Bits: 8},
	ShippedIn: map[string][]int{"mirage": nil},
	build:     buildSymmetric,
}

func buildSymmetric(c *Codec) (scheme, error) {
	if err := c.useBits(2, 32); err != nil {
		return nil, err
	}
	c.Count = 1<<(c.Bits-1) - 1
	factor := float32(c.Count) / c.Limit
	if !finite(factor) {
		return nil, refuse("max", "The range is too near zero: %d steps divided by %s overflows float32. "+
			"Widen the range, or use fewer bits.", c.Count, Text(c.Limit))
	}
	c.modulus = 1 << c.Bits
	c.Highest = c.modulus - 1
	c.Step = float64(c.Limit) / float64(c.Count)
	s := &symmetric{limit: c.Limit, factor: factor, inverse: 1 / factor, width: c.Width}
	if s.code(s.rank(c.Limit)) == c.Count { // or else rounding reaches the spare code
		c.Wire.Parts = []Part{{Name: "steps", Bits: c.Width, Min: -c.Count, Max: c.Count}}
	}
	return s, nil
}

type symmetric struct {
	usual
	limit, factor, inverse float32
	width                  int
}

func (s *symmetric) rank(x float32) int64 {
	return roundEven(float32(clamp(x, -s.limit, s.limit) * s.factor))
}
func (s *symmetric) code(rank int64) int64 { return rank & (1<<s.width - 1) }
func (s *symmetric) decode(code int64) float32 {
	return float32(float32(signed(code, s.width)) * s.inverse)
}
func (s *symmetric) value(rank int64) float64 { return float64(s.decode(rank)) }

func (s *symmetric) encodeFormula(b *program.Block, x *program.Expr) {
	b.ZeroNaN(x)
	b.Return(clampShown(b, x, -s.limit, s.limit).Mul(s.factor).Step("Scale").Even().Step("Round").Low(s.width))
}

func (s *symmetric) decodeFormula(b *program.Block, code *program.Expr) {
	b.Return(b.Signed(code, s.width).To(program.F32).Mul(s.inverse).Step("Decode"))
}

func (s *symmetric) describe(c *Codec) string {
	return show.Plural(c.Count, "step") + " each side of zero"
}

func (s *symmetric) wraps(c *Codec) bool {
	return s.rank(c.Max) > c.Count || s.rank(c.Min) < -c.Count-1
}

// reach leaves out the ends if they wrap.
func (s *symmetric) reach(c *Codec) (low, high float64) {
	low, high = s.usual.reach(c)
	if s.wraps(c) {
		return math.Nextafter(low, high), math.Nextafter(high, low)
	}
	return low, high
}
