package quant

import (
	"fmt"

	"ulpscope/internal/program"
)

// unorm and snorm are one scheme, without and with a sign bit.
var (
	unormKind = &Kind{
		Name: "unorm", Label: "Unsigned normalized, 0 to 1",
		Purpose:   "Covers 0 to 1 with both ends exact, as GPUs store colours and weights.",
		Matches:   "Same bits as meshoptimizer with ties away, and as MonoGame's packed vectors with ties even.",
		Params:    []string{"bits", "ties"},
		Defaults:  Spec{Max: 1, Bits: 8},
		ShippedIn: map[string][]int{"meshoptimizer": nil, "monogame": nil},
		build:     func(c *Codec) (scheme, error) { return buildNormalized(c, 0) },
	}
	snormKind = &Kind{
		Name: "snorm", Label: "Signed normalized, −1 to 1",
		Purpose:   "Covers −1 to 1 with zero and both ends exact, as GPUs store normals.",
		Matches:   unormKind.Matches,
		Params:    unormKind.Params,
		Defaults:  Spec{Min: -1, Max: 1, Bits: 8},
		ShippedIn: unormKind.ShippedIn,
		build:     func(c *Codec) (scheme, error) { return buildNormalized(c, 1) },
	}
)

func buildNormalized(c *Codec, signBits int64) (scheme, error) {
	if err := c.useBits(1+signBits, 32); err != nil {
		return nil, err
	}
	c.Count = 1<<(c.Bits-signBits) - 1
	c.Lowest, c.Highest = -signBits*c.Count, c.Count
	c.Step = 1 / float64(c.Count)
	c.Wire.Twos = signBits > 0
	return &normalized{low: float32(-signBits), count: float32(c.Count), tiesEven: c.TiesEven}, nil
}

type normalized struct {
	usual
	low, count float32
	tiesEven   bool
}

func (n *normalized) rank(x float32) int64 {
	scaled := float32(clamp(x, n.low, 1) * n.count)
	if n.tiesEven {
		return roundEven(scaled)
	}
	return bump(scaled)
}
func (n *normalized) decode(code int64) float32 { return float32(code) / n.count }
func (n *normalized) value(rank int64) float64  { return float64(n.decode(rank)) }

func (n *normalized) encodeFormula(b *program.Block, x *program.Expr) {
	b.ZeroNaN(x)
	scaled := clampShown(b, x, n.low, 1).Mul(n.count).Step("Scale")
	if n.tiesEven {
		b.Return(scaled.Even().Step("Round"))
		return
	}
	scaled = b.Let("scaled", scaled)
	if n.low == 0 {
		b.Return(scaled.Add(0.5).Floor().Step("Round"))
		return
	}
	half := b.Let("half", program.Choose(scaled.Ge(0), program.Float(0.5), -0.5))
	b.Return(scaled.Add(half).Trunc().Step("Round"))
}

func (n *normalized) decodeFormula(b *program.Block, code *program.Expr) {
	b.Return(code.To(program.F32).Div(n.count).Step("Decode"))
}

func (n *normalized) describe(c *Codec) string {
	if n.low < 0 {
		return fmt.Sprintf("SNORM%d (−1 to 1)", c.Width)
	}
	return fmt.Sprintf("UNORM%d (0 to 1)", c.Width)
}

func (n *normalized) reach(c *Codec) (low, high float64) { return decodedEnds(c) }

// Inputs are clamped to ±1 before anything rounds.
func (n *normalized) rounding(*Codec) float64 { return 4 * roundoff }
