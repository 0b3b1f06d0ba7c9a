package quant

import (
	"ulpscope/internal/program"
	"ulpscope/internal/show"
)

var rangeFloorKind = &Kind{
	Name: "range-floor", Label: "Range, rounded down",
	Purpose: "Spreads codes from min to max but truncates, which doubles the error and biases it low.",
	Matches: "Same bits as Lidgren's ranged single, Mirror's float to ushort and HandySerialization, none of which clamps.",
	Lesson: Lesson{"What rounding down costs",
		"Adding 0.5 before truncating would halve the error and remove its bias, at no cost in bits. The decoder stays as it is."},
	Params:    []string{"bits"},
	Defaults:  Spec{Max: 1, Bits: 8},
	ShippedIn: map[string][]int{"lidgren": nil, "mirror": {16}},
	Truncates: true,
	build:     buildRangeFloor,
}

func buildRangeFloor(c *Codec) (scheme, error) {
	c.resize(Spec{Bits: c.Bits})
	steps, err := c.spreadOver(c.Min, c.Max, 32)
	return &flooredRange{steps, c.Max}, err
}

type flooredRange struct {
	spread
	top float32
}

func (r *flooredRange) rank(x float32) int64 {
	return int64(float32((clamp(x, r.base, r.top) - r.base) / r.span * r.count))
}

func (r *flooredRange) encodeFormula(b *program.Block, x *program.Expr) {
	b.ZeroNaN(x)
	t := clampShown(b, x, r.base, r.top).Sub(r.base).Div(r.span).Step("Normalise")
	b.Return(t.Mul(r.count).Step("Scale").Trunc().Step("Round"))
}

func (r *flooredRange) describe(c *Codec) string {
	return "a rounded-down range of " + show.Plural(c.Count, "step")
}

func (r *flooredRange) rivals(c *Codec) []Rival { return []Rival{sameBits(c)} }
