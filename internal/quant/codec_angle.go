package quant

import (
	"ulpscope/internal/program"
	"ulpscope/internal/show"
)

var angleKind = &Kind{
	Name: "angle", Label: "Angle in degrees",
	Purpose:   "Divides the circle evenly and wraps, so its error is measured around the circle.",
	Matches:   "At 16 bits, same bits as Quake III's angle to short.",
	Params:    []string{"bits"},
	Defaults:  Spec{Min: -180, Max: 180, Bits: 16},
	Truncates: true,
	Circular:  true,
	build:     buildAngle,
}

func buildAngle(c *Codec) (scheme, error) {
	if err := c.useBits(1, 32); err != nil {
		return nil, err
	}
	if c.Limit > 1e6 {
		end := "max"
		if abs(c.Max) < c.Limit {
			end = "min"
		}
		return nil, refuse(end, "Angles are limited to ±1,000,000 degrees. Try −180 to 180.")
	}
	c.modulus = 1 << c.Bits
	c.Highest = c.modulus - 1
	c.Step = 360 / float64(c.modulus)
	return &angle{count: float32(c.modulus), step: c.Step, width: c.Width}, nil
}

type angle struct {
	usual
	count float32
	step  float64
	width int
}

// rank holds the count within ±2^62, so infinities get code 0.
func (a *angle) rank(x float32) int64  { return whole(float64(float32(x*a.count) / 360)) }
func (a *angle) code(rank int64) int64 { return rank & (1<<a.width - 1) }
func (a *angle) decode(code int64) float32 {
	return float32(float64(signed(code, a.width)) * a.step)
}

// value adds back the whole turns that the code drops.
func (a *angle) value(rank int64) float64 {
	turns := (rank - signed(rank, a.width)) >> a.width
	return float64(a.decode(rank)) + float64(float64(turns)*360)
}

func (a *angle) encodeFormula(b *program.Block, x *program.Expr) {
	steps := b.Let("steps", x.Mul(a.count).Div(360).Step("Scale"))
	b.Note("NaN, or so large that it is a whole number of turns.")
	b.When(steps.Abs().Lt(0x1p62).Not()).Return(program.Integer(0))
	b.Return(steps.Trunc().Step("Round").Low(a.width))
}

func (a *angle) decodeFormula(b *program.Block, code *program.Expr) {
	b.Return(b.Signed(code, a.width).To(program.F64).Mul(a.step).Step("Decode").To(program.F32))
}

func (a *angle) describe(c *Codec) string { return "a circle of " + show.Plural(c.modulus, "step") }

// One division rounds at the size of the input, and the result within a half turn.
func (a *angle) rounding(c *Codec) float64 { return 2 * roundoff * max(float64(c.Limit), 180) }
