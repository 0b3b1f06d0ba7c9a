package quant

import (
	"fmt"
	"math"

	"ulpscope/internal/program"
	"ulpscope/internal/show"
)

var fixedKind = &Kind{
	Name: "fixed", Label: "Fixed point",
	Purpose:   "Counts whole steps from zero and never clamps; sent as a varint, it is a variable-length float.",
	Matches:   "Same bits as Mirror's scale to long.",
	Params:    []string{"resolution"},
	Defaults:  Spec{Min: -1, Max: 1, Resolution: 0.01},
	ShippedIn: map[string][]int{"mirror": nil},
	Unclamped: true,
	Varint:    true,
	build:     buildFixed,
}

func buildFixed(c *Codec) (scheme, error) {
	if err := positive("resolution", c.Resolution); err != nil {
		return nil, err
	}
	if c.Limit/c.Resolution > MaxCode {
		return nil, refuse("resolution", "That resolution gives codes beyond the limit of ±2^53. "+
			"Use %.2g or coarser, or narrow the range.", float64(c.Limit)/MaxCode*1.06)
	}
	p := &fixed{resolution: c.Resolution}
	c.Step = float64(c.Resolution)
	c.periodic = isPowerOfTwo(c.Step)
	c.setCodes(p.rank(c.Min), p.rank(c.Max))
	return p, nil
}

type fixed struct {
	usual
	resolution float32
}

func (p *fixed) rank(x float32) int64      { return clamp(roundEven(x/p.resolution), -MaxCode, MaxCode) }
func (p *fixed) decode(code int64) float32 { return float32(float32(code) * p.resolution) }
func (p *fixed) value(rank int64) float64  { return float64(p.decode(rank)) }

func (p *fixed) encodeFormula(b *program.Block, x *program.Expr) {
	b.ZeroNaN(x)
	b.Return(unclampedSteps(b, x.Div(p.resolution)).Even().Step("Round"))
}

func (p *fixed) decodeFormula(b *program.Block, code *program.Expr) {
	b.Return(code.To(program.F32).Mul(p.resolution).Step("Decode"))
}

func (p *fixed) describe(c *Codec) string { return fixedPointAt(c.Step) }

func fixedPointAt(step float64) string {
	if fraction, exponent := math.Frexp(step); fraction == 0.5 && exponent < -2 {
		return fmt.Sprintf("fixed point at 2^−%d", 1-exponent)
	}
	return "fixed point at " + show.Num(step)
}

// Scaling by a power of two is exact.
func (p *fixed) rounding(c *Codec) float64 {
	if c.periodic {
		return 0
	}
	return p.usual.rounding(c)
}

func (p *fixed) resized(c *Codec, width int) []*Codec {
	return []*Codec{c.Changed(func(s *Spec) { s.Resolution = float32(math.Ldexp(c.Step, c.Width-width)) })}
}
