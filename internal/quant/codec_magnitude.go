package quant

import (
	"math"

	"ulpscope/internal/program"
	"ulpscope/internal/show"
)

var magnitudeKind = &Kind{
	Name: "magnitude", Label: "Magnitude, sign sent apart",
	Purpose: "Sends only the size of a value, for when a left or right opcode carries its sign.",
	Lesson: Lesson{"What the sign in the opcode gains",
		"The field is a bit shorter at the same error, or has half the error in the same bits. " +
			"The bit has only moved, though: every such message needs a left and a right opcode. " +
			"That is free while the opcode field has spare values, and costs the bit back once it must grow."},
	Params:    []string{"resolution", "bits", "steps"},
	Defaults:  Spec{Min: -1, Max: 1, Bits: 8},
	SignApart: true,
	build:     buildMagnitude,
}

func buildMagnitude(c *Codec) (scheme, error) {
	steps, err := c.spreadOver(0, c.Limit, 31)
	return &magnitude{steps}, err
}

// magnitude ranks a negative input as the complement of its code.
type magnitude struct{ spread }

func (m *magnitude) rank(x float32) int64  { return mirror(m.spread.rank(abs(x)), x) }
func (m *magnitude) code(rank int64) int64 { return unmirror(rank) }
func (m *magnitude) value(rank int64) float64 {
	return math.Copysign(float64(m.decode(unmirror(rank))), float64(rank))
}

func (m *magnitude) encodeFormula(b *program.Block, x *program.Expr) {
	b.ZeroNaN(x)
	b.Return(m.nearestFormula(b, m.fractionFormula(b, x.Abs())))
}

func (m *magnitude) describe(c *Codec) string {
	if c.Resolution != 0 {
		return "a magnitude at resolution " + show.F32(c.Resolution)
	}
	return "a magnitude of " + show.Plural(c.Count, "step")
}

func (m *magnitude) rivals(c *Codec) []Rival {
	withSign := Spec{Codec: "range", Min: -c.Limit, Max: c.Limit, Steps: 2 * c.Count}
	return []Rival{{"Signed range, at the same step", Valid(withSign)}, sameBits(c)}
}
