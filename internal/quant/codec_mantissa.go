package quant

import (
	"math"

	"ulpscope/internal/program"
	"ulpscope/internal/show"
)

var mantissaKind = &Kind{
	Name: "mantissa", Label: "Fewer mantissa bits",
	Purpose:   "Keeps float32's whole range and drops low mantissa bits, so that data compresses better.",
	Matches:   "Same bits as meshoptimizer's float quantizer.",
	Params:    []string{"keep_bits"},
	Defaults:  Spec{Min: -1, Max: 1, KeepBits: 10},
	ShippedIn: map[string][]int{"meshoptimizer": nil},
	Floating:  true,
	build:     buildMantissa,
}

// These are patterns of float32.
const (
	leastNormal = 1 << 23
	quietNaN    = 0x7FC00000
	signOfFloat = 1 << 31
)

const signAndExponentBits = 9

func buildMantissa(c *Codec) (scheme, error) {
	if c.KeepBits < 0 || c.KeepBits > 23 {
		return nil, refuse("keep_bits", "keep_bits is %d. Use 0 to 23, as float32 has 23 mantissa bits.", c.KeepBits)
	}
	c.ExpBits, c.FracBits = 8, int(c.KeepBits)
	c.Width = signAndExponentBits + c.FracBits
	c.Highest = 1<<c.Width - 1
	m := &mantissa{dropped: 23 - c.FracBits}
	c.nanCode = quietNaN >> m.dropped
	return m, nil
}

type mantissa struct {
	usual
	dropped int
}

// half is half the weight of the lowest bit kept, or 0 if none is dropped.
func (m *mantissa) half() int64 { return 1 << m.dropped >> 1 }

func (m *mantissa) rank(x float32) int64 {
	pattern := int64(math.Float32bits(abs(x)))
	if pattern < leastNormal {
		return 0
	}
	return mirror((pattern+m.half())>>m.dropped, x)
}
func (m *mantissa) code(rank int64) int64     { return unmirror(rank) | rank>>63&(signOfFloat>>m.dropped) }
func (m *mantissa) decode(code int64) float32 { return math.Float32frombits(uint32(code << m.dropped)) }
func (m *mantissa) value(rank int64) float64  { return float64(m.decode(m.code(rank))) }

func (m *mantissa) encodeFormula(b *program.Block, x *program.Expr) {
	b.When(x.IsNaN()).Return(program.Integer(program.Hex(quietNaN >> m.dropped)))
	bits := b.Let("bits", x.Bits().Step("Take the bits"))
	b.Note("Zero and subnormals.")
	b.When(bits.Low(31).Lt(program.Hex(leastNormal))).Return(program.Integer(0))
	b.Return(bits.Add(program.Hex(m.half())).Shr(m.dropped).Step("Round off"))
}

func (m *mantissa) decodeFormula(b *program.Block, code *program.Expr) {
	b.Return(code.Low(32 - m.dropped).Shl(m.dropped).FromBits())
}

func (m *mantissa) describe(c *Codec) string {
	return "a float with " + show.Plural(c.KeepBits, "mantissa bit")
}

func (m *mantissa) stepAt(_ *Codec, x float32) float64 { return math.Ldexp(Gap(x), m.dropped) }

func (m *mantissa) resized(c *Codec, width int) []*Codec {
	return []*Codec{c.Changed(func(s *Spec) { s.KeepBits = int64(width - signAndExponentBits) })}
}
