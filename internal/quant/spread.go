package quant

import (
	"math"
	"math/bits"

	"ulpscope/internal/program"
)

// MaxSteps is the greatest float32 below 2^32.
const MaxSteps = 4_294_967_040

// spread is the grid shared by the codecs that stretch their codes over a range.
type spread struct {
	usual
	base, span, count float32
	mask              int64 // the bits of a code that storage keeps
}

func (s *spread) fraction(x float32) float32 { return clamp((x-s.base)/s.span, 0, 1) }
func (s *spread) rank(x float32) int64       { return int64(float32(s.fraction(x)*s.count) + 0.5) }
func (s *spread) code(rank int64) int64      { return rank & s.mask }
func (s *spread) decode(code int64) float32  { return float32(float32(code)/s.count*s.span) + s.base }
func (s *spread) value(rank int64) float64   { return float64(s.decode(rank & s.mask)) }

// fractionFormula places x in the range, from 0 to 1.
func (s *spread) fractionFormula(b *program.Block, x *program.Expr) *program.Expr {
	return clampShown(b, b.Let("t", x.Sub(s.base).Div(s.span).Step("Normalise")), 0, 1)
}

// nearestFormula rounds a fraction of the range to a code.
func (s *spread) nearestFormula(b *program.Block, t *program.Expr) *program.Expr {
	return b.Let("scaled", t.Mul(s.count).Step("Scale")).Add(0.5).Floor().Step("Round")
}

func (s *spread) decodeFormula(b *program.Block, code *program.Expr) {
	scaled := code.To(program.F32).Div(s.count).Mul(s.span)
	if s.base == 0 {
		b.Return(scaled.Step("Decode"))
		return
	}
	b.Return(b.Let("scaled", scaled.Step("Scale back")).Add(s.base).Step("Decode"))
}

// rounding adds half a gap for each operation of the formulas, in the input's units.
func (s *spread) rounding(c *Codec) float64 {
	span, count := float64(s.span), float64(c.Count)
	halfGap := func(v float64) float64 { return Gap(float32(min(v*(1+0x1p-21), math.MaxFloat32))) / 2 }
	encode := 2*halfGap(span) + float64(span*0x1p-25) + float64(c.Step*(halfGap(count)+halfGap(count+0.5)))
	quotient := 0x1p-25
	if c.Count >= 1<<23 {
		quotient *= 2 // the code can overshoot, so code / count can pass 1
	}
	return encode + float64(span*quotient) + halfGap(span) + halfGap(float64(c.Limit)+float64(span*0x1p-21))
}

// spreadOver lays the codec's steps from low to high.
func (c *Codec) spreadOver(low, high float32, mostBits int64) (spread, error) {
	span := high - low
	if !finite(span) {
		return spread{}, refuse("max", "max − min overflows float32. Keep the range narrower than 3.4e38, or use the float codec.")
	}
	if err := c.countSteps(span, mostBits); err != nil {
		return spread{}, err
	}
	c.Highest, c.codes = c.Count, c.Count+1
	c.Width = bits.Len64(uint64(c.Count))
	c.Step = float64(span) / float64(c.Count)
	return spread{base: low, span: span, count: float32(c.Count), mask: -1}, nil
}

func (c *Codec) countSteps(span float32, mostBits int64) error {
	switch {
	case c.Resolution != 0 && (c.Bits != 0 || c.Steps != 0), c.Bits != 0 && c.Steps != 0:
		return refuse("bits", "Give only one of resolution, bits and steps.")
	case c.Resolution != 0:
		if err := positive("resolution", c.Resolution); err != nil {
			return err
		}
		count := math.Ceil(float64(span / c.Resolution))
		if count > MaxSteps {
			return refuse("resolution", "That resolution needs more than the limit of 4,294,967,040 steps. "+
				"Use %.2g or coarser, or narrow the range.", float64(span)/MaxSteps*1.06)
		}
		c.Count = max(int64(count), 1)
	case c.Steps != 0:
		if c.Steps < 1 || c.Steps > MaxSteps {
			return refuse("steps", "steps is %d. Use 1 to 4,294,967,040.", c.Steps)
		}
		c.Count = c.Steps
	default:
		if err := c.useBits(1, mostBits); err != nil {
			return err
		}
		c.Count = 1<<c.Bits - 1
	}
	return nil
}

// AsResolution returns a short resolution that gives a codec that takes steps those that it has, or the
// nearest that float32 allows.
func (c *Codec) AsResolution() float32 {
	span := float32(c.Step * float64(c.Count))
	for digits := range 9 {
		unit := math.Pow10(int(math.Floor(math.Log10(c.Step))) - digits)
		resolution := float32(math.Ceil(c.Step/unit*(1-0x1p-30)) * unit)
		if math.Ceil(float64(span/resolution)) == float64(c.Count) {
			return resolution
		}
	}
	return Next(float32(c.Step), 1)
}
