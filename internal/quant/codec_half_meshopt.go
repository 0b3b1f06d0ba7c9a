package quant

import (
	"math"

	"ulpscope/internal/program"
)

var halfMeshoptKind = &Kind{
	Name: "half-meshopt", Label: "Half float (meshoptimizer)",
	Purpose:   "A quick half float for vertex data: ties round away from zero, and tiny values become zero.",
	Matches:   "Same bits as meshoptimizer's half.",
	Defaults:  Spec{Min: -65504, Max: 65504},
	ShippedIn: map[string][]int{"meshoptimizer": nil},
	Floating:  true,
	FewWidths: true,
	build: func(c *Codec) (scheme, error) {
		half, err := c.useLayout("f16")
		return &halfMeshopt{half}, err
	},
}

// These are patterns of float32, whose exponent is biased by 127 where a half's is biased by 15.
const (
	leastNormalHalf = (127 - 14) << 23
	beyondAnyHalf   = (127 + 16) << 23
	halfBiasShift   = (127 - 15) << 23
	halfDropsBits   = 23 - 10
	halfOfDropped   = 1 << (halfDropsBits - 1)
)

type halfMeshopt struct{ layout }

func (h *halfMeshopt) rank(x float32) int64 {
	switch size := int64(math.Float32bits(abs(x))); {
	case size < leastNormalHalf:
		return mirror(0, x)
	case size >= beyondAnyHalf:
		return mirror(h.overflow, x)
	default:
		return mirror((size-halfBiasShift+halfOfDropped)>>halfDropsBits, x)
	}
}

func (h *halfMeshopt) encodeFormula(b *program.Block, x *program.Expr) {
	b.When(x.IsNaN()).Return(program.Integer(program.Hex(h.nan)))
	bits := b.Let("bits", x.Bits())
	sign := b.Let("sign", bits.Shr(31).Shl(15))
	size := b.Let("size", bits.Low(31).Step("Take the bits"))
	b.Note("Too small for a normal half, or too large for any.")
	b.When(size.Lt(program.Hex(leastNormalHalf))).Return(sign)
	infinite := program.Integer(program.Hex(h.overflow)).Step("Overflow")
	b.When(size.Ge(program.Hex(beyondAnyHalf))).Return(sign.Join(infinite))
	b.Note("Move the exponent's bias, and round half away from zero.")
	rebiased := size.Sub(program.Hex(halfBiasShift))
	b.Return(sign.Join(rebiased.Add(program.Hex(halfOfDropped)).Shr(halfDropsBits).Step("Round off")))
}

func (h *halfMeshopt) describe(*Codec) string { return "meshoptimizer's half float" }

// It comes in one width, so the sizes on offer are the standard formats.
func (h *halfMeshopt) resized(c *Codec, width int) []*Codec { return usualFormats("float", c, width) }
