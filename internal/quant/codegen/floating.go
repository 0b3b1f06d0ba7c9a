package codegen

import (
	"math"
	"sort"

	"ulpscope/internal/program"
	"ulpscope/internal/quant"
)

func isFloat32(l quant.Layout) bool { return l.ExpBits == 8 && l.FracBits == 23 }

// overflowsAt returns the least positive float32 that gets the format's overflow pattern.
func overflowsAt(c *quant.Codec) float32 {
	at := sort.Search(int(math.Float32bits(infinity)), func(pattern int) bool {
		return c.Encode(math.Float32frombits(uint32(pattern))) == c.Layout.Overflow
	})
	return math.Float32frombits(uint32(at))
}

// encodeFloat counts the steps of the input's binade in a double, where that is exact, and rounds the count.
func encodeFloat(b *program.Block, c *quant.Codec, x *program.Expr) {
	l := c.Layout
	b.When(x.IsNaN()).Return(program.Integer(program.Hex(l.NaN)))
	if isFloat32(l) {
		b.Return(x.Bits())
		return
	}
	bits, size := b.Let("bits", x.Bits()), x
	withSign := func(pattern *program.Expr) *program.Expr { return pattern }
	if l.Signed {
		sign := b.Let("sign", bits.Shr(31).Shl(c.Width-1))
		withSign = func(pattern *program.Expr) *program.Expr { return sign.Join(pattern) }
		size = b.Let("size", x.Abs())
	} else {
		b.Note("The format has no sign.").When(bits.Shr(31).Ne(0)).Return(program.Integer(0))
	}
	b.When(size.Ge(overflowsAt(c))).Return(withSign(program.Integer(program.Hex(l.Overflow))))

	lowest := 1 - l.Bias
	exponent := b.Let("exponent", bits.Shr(23).Low(8).Sub(127))
	if l.ExpBits > 8 {
		b.When(size.Eq(0)).Return(withSign(program.Integer(0)))
		b.Note("A subnormal float32 is normal in this format.").When(exponent.Eq(-127)).Set(exponent, size.Mul(1<<24).Bits().Shr(23).Sub(127+24))
	} else {
		b.When(exponent.Lt(lowest)).Set(exponent, lowest)
	}
	b.Note("Rounding up past the significand's top carries into the exponent, as it should.")
	significand := b.Let("significand", size.To(program.F64).Scale(program.Integer(l.FracBits).Sub(exponent)).Even())
	b.Return(withSign(exponent.Sub(lowest).Shl(l.FracBits).Add(significand)))
}

func decodeFloat(b *program.Block, c *quant.Codec, code *program.Expr) {
	l := c.Layout
	if isFloat32(l) {
		b.Return(code.FromBits())
		return
	}
	sizeBits := l.ExpBits + l.FracBits
	pattern := b.Let("pattern", code.Low(sizeBits))
	lastNumber := l.Largest
	if l.HasInf {
		lastNumber++
	}
	if lastNumber < 1<<sizeBits-1 {
		b.When(pattern.Gt(program.Hex(lastNumber))).Return(program.Float(nan))
	}
	exponent := b.Let("exponent", pattern.Shr(l.FracBits))
	b.When(exponent.Eq(0)).Set(exponent, 1)
	significand := b.Let("significand", pattern.Sub(exponent.Sub(1).Shl(l.FracBits)))
	power := exponent.Sub(l.Bias + l.FracBits)
	if l.ExpBits > 9 {
		power = b.Clamp(b.Let("power", power), -300, 300) // already zero and infinity as a float32
	}
	size := b.Let("size", significand.To(program.F64).Scale(power).To(program.F32))
	if l.HasInf {
		b.When(pattern.Eq(program.Hex(lastNumber))).Set(size, infinity)
	}
	if l.Signed {
		size = program.Choose(code.Shr(sizeBits).Low(1).Ne(0), size.Neg(), size)
	}
	b.Return(size)
}

func encodeHalfMeshopt(b *program.Block, c *quant.Codec, x *program.Expr) {
	b.When(x.IsNaN()).Return(program.Integer(program.Hex(c.Layout.NaN)))
	bits := b.Let("bits", x.Bits())
	sign := b.Let("sign", bits.Shr(31).Shl(15))
	size := b.Let("size", bits.Low(31))
	b.Note("Too small for a normal half, or too large for any.").When(size.Lt(program.Hex(113 << 23))).Return(sign)
	b.When(size.Ge(program.Hex(143 << 23))).Return(sign.Join(program.Hex(0x7C00)))
	b.Note("Move the exponent's bias, and round half away from zero.")
	b.Return(sign.Join(size.Sub(program.Hex(112 << 23)).Add(program.Hex(1 << 12)).Shr(13)))
}

func encodeMantissa(b *program.Block, c *quant.Codec, x *program.Expr) {
	dropped := 23 - int(c.KeepBits)
	b.When(x.IsNaN()).Return(program.Integer(program.Hex(c.Encode(nan))))
	bits := b.Let("bits", x.Bits())
	b.Note("Zero and subnormals.").When(bits.Low(31).Lt(program.Hex(1 << 23))).Return(program.Integer(0))
	b.Return(bits.Add(program.Hex(1 << dropped >> 1)).Shr(dropped))
}

func decodeMantissa(b *program.Block, c *quant.Codec, code *program.Expr) {
	b.Return(code.Low(c.Width).Shl(23 - int(c.KeepBits)).FromBits())
}
