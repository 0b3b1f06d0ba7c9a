package quant

import (
	"math"

	"ulpscope/internal/program"
	"ulpscope/internal/show"
)

var decimalKind = &Kind{
	Name: "decimal", Label: "Multiply by 100 and truncate",
	Purpose: "The first idea that most people have: here to show what rounding would save.",
	Lesson: Lesson{"Why multiplying and truncating loses",
		"Truncating doubles the error of rounding, and always pulls toward zero, so errors add up and never cancel. " +
			"A power of ten also leaves codes unused, since it rarely fills a whole number of bits."},
	Params:    []string{"digits"},
	Defaults:  Spec{Min: -1, Max: 1, Digits: 2},
	Truncates: true,
	Unclamped: true,
	FewWidths: true,
	Curiosity: true,
	build:     buildDecimal,
}

func buildDecimal(c *Codec) (scheme, error) {
	if c.Digits < 0 || c.Digits > 22 {
		return nil, refuse("digits", "digits is %d. Use 0 to 22: a double holds no greater power of ten exactly.", c.Digits)
	}
	d := &decimal{power: math.Pow10(int(c.Digits))}
	if float64(c.Limit)*d.power > MaxCode {
		return nil, refuse("digits", "%d digits give codes beyond the limit of ±2^53. Use fewer digits, or narrow the range.", c.Digits)
	}
	c.Step = 1 / d.power
	c.setCodes(d.rank(c.Min), d.rank(c.Max))
	return d, nil
}

type decimal struct {
	usual
	power float64
}

func (d *decimal) rank(x float32) int64      { return int64(clamp(float64(x)*d.power, -MaxCode, MaxCode)) }
func (d *decimal) decode(code int64) float32 { return float32(float64(code) / d.power) }
func (d *decimal) value(rank int64) float64  { return float64(d.decode(rank)) }

func (d *decimal) encodeFormula(b *program.Block, x *program.Expr) {
	b.ZeroNaN(x)
	b.Return(unclampedSteps(b, x.To(program.F64).Mul(d.power)).Trunc().Step("Round"))
}

func (d *decimal) decodeFormula(b *program.Block, code *program.Expr) {
	b.Return(code.To(program.F64).Div(d.power).Step("Decode").To(program.F32))
}

func (d *decimal) describe(c *Codec) string {
	return "truncating to " + show.Plural(c.Digits, "decimal place")
}

// resized tries a few places either way, since each place adds three or four bits.
func (d *decimal) resized(c *Codec, _ int) (found []*Codec) {
	for digits := max(c.Digits-2, 0); digits <= c.Digits+3; digits++ {
		found = append(found, c.Changed(func(s *Spec) { s.Digits = digits }))
	}
	return found
}

func (d *decimal) rivals(c *Codec) []Rival { return []Rival{roundedRival(c), sameBits(c)} }
