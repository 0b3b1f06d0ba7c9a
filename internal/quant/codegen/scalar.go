package codegen

import (
	"math"

	"ulpscope/internal/program"
	"ulpscope/internal/quant"
)

// A scalarFormula fills in the bodies of encode(x) and decode(code).
type scalarFormula struct {
	encode, decode func(b *program.Block, c *quant.Codec, argument *program.Expr)
}

var scalarFormulas = map[string]scalarFormula{
	"range":         {encodeRange, decodeRange},
	"range-floor":   {encodeRangeFloor, decodeRange},
	"magnitude":     {encodeRange, decodeRange},
	"symmetric":     {encodeSymmetric, decodeSymmetric},
	"affine":        {encodeAffine, decodeAffine},
	"affine-tflite": {encodeTFLite, decodeTFLite},
	"unorm":         {encodeNormalized, decodeNormalized},
	"snorm":         {encodeNormalized, decodeNormalized},
	"fixed":         {encodeFixed, decodeFixed},
	"decimal":       {encodeDecimal, decodeDecimal},
	"nibbles":       {encodeNibbles, decodeNibbles},
	"angle":         {encodeAngle, decodeAngle},
	"float":         {encodeFloat, decodeFloat},
	"half-meshopt":  {encodeHalfMeshopt, decodeFloat},
	"mantissa":      {encodeMantissa, decodeMantissa},
}

// ScalarFormula returns the formula of a scalar codec.
func ScalarFormula(c *quant.Codec) program.Codec {
	formula, doc := scalarFormulas[c.Codec], ""
	if c.Codec == "magnitude" {
		doc = "The sign is not in the code: send it some other way, and negate this if it was set."
	}
	return program.Codec{
		Size: 1, Width: c.Width, Min: c.Min, Max: c.Max, DecodeDoc: doc,
		Encode: func(b *program.Block, x *program.Expr) { formula.encode(b, c, x) },
		Decode: func(b *program.Block, code *program.Expr) { formula.decode(b, c, code) },
	}
}

func encodeRange(b *program.Block, c *quant.Codec, x *program.Expr) {
	b.ZeroNaN(x)
	if c.Codec == "magnitude" {
		x = x.Abs()
	}
	t := b.Clamp(b.Let("t", x.Sub(c.Base).Div(c.Span)), 0, 1)
	var code *program.Expr
	if c.Fused {
		b.Note("Fused on purpose, to match a build that contracts.")
		code = t.FMA(c.Count, 0.5).Floor()
	} else {
		code = b.Let("scaled", t.Mul(c.Count)).Add(0.5).Floor()
	}
	if c.Storage == 8 || c.Storage == 16 {
		code = code.Low(int(c.Storage))
	}
	b.Return(code)
}

func decodeRange(b *program.Block, c *quant.Codec, code *program.Expr) {
	t := code.To(program.F32).Div(c.Count)
	switch {
	case c.Fused:
		b.Return(t.FMA(c.Span, c.Base))
	case c.Base == 0:
		b.Return(t.Mul(c.Span))
	default:
		b.Return(b.Let("scaled", t.Mul(c.Span)).Add(c.Base))
	}
}

func encodeRangeFloor(b *program.Block, c *quant.Codec, x *program.Expr) {
	b.ZeroNaN(x)
	b.Return(b.Clamp(x, c.Min, c.Max).Sub(c.Base).Div(c.Span).Mul(c.Count).Trunc())
}

func encodeSymmetric(b *program.Block, c *quant.Codec, x *program.Expr) {
	b.ZeroNaN(x)
	b.Return(b.Clamp(x, -c.Limit, c.Limit).Mul(c.Factor).Even().Low(c.Width))
}

func decodeSymmetric(b *program.Block, c *quant.Codec, code *program.Expr) {
	b.Return(b.Signed(code, c.Width).To(program.F32).Mul(c.Inverse))
}

// roundWithin rounds the variable v to a whole number in [low, high], ties away from zero.
func roundWithin(b *program.Block, v *program.Expr, low, high int64) *program.Expr {
	if int64(float32(low)) == low && int64(float32(high)) == high {
		return b.Clamp(v, low, high).Away()
	}
	const beyondAnyCode = 0x1p55
	return b.Clamp(b.Let("n", b.Clamp(v, -beyondAnyCode, beyondAnyCode).Away()), low, high)
}

func encodeAffine(b *program.Block, c *quant.Codec, x *program.Expr) {
	b.ZeroNaN(x)
	v := x.Mul(c.Factor)
	if c.ZeroPoint != 0 {
		v = b.Let("scaled", v).Add(c.ZeroPoint)
	}
	b.Return(roundWithin(b, b.Let("q", v), c.QMin, c.QMax))
}

func decodeAffine(b *program.Block, c *quant.Codec, code *program.Expr) {
	b.Return(code.Sub(c.ZeroPoint).To(program.F32).Mul(c.Scale))
}

func encodeTFLite(b *program.Block, c *quant.Codec, x *program.Expr) {
	b.ZeroNaN(x)
	b.Return(roundWithin(b, b.Let("q", x.Div(c.Scale)), c.QMin-c.ZeroPoint, c.QMax-c.ZeroPoint).Add(c.ZeroPoint))
}

func decodeTFLite(b *program.Block, c *quant.Codec, code *program.Expr) {
	b.Return(code.Sub(c.ZeroPoint).To(program.F64).Mul(c.Scale).To(program.F32))
}

func encodeNormalized(b *program.Block, c *quant.Codec, x *program.Expr) {
	b.ZeroNaN(x)
	scaled := b.Clamp(x, c.Lowest/c.Count, 1).Mul(c.Count)
	switch {
	case c.TiesEven:
		b.Return(scaled.Even())
	case c.Lowest == 0:
		b.Return(b.Let("scaled", scaled).Add(0.5).Floor())
	default:
		b.ReturnBumped(b.Let("scaled", scaled))
	}
}

func decodeNormalized(b *program.Block, c *quant.Codec, code *program.Expr) {
	b.Return(code.To(program.F32).Div(c.Count))
}

const unclampedNote = "Not clamped to the range: only to what a code can hold, 2^53."

func encodeFixed(b *program.Block, c *quant.Codec, x *program.Expr) {
	b.ZeroNaN(x)
	steps := b.Let("steps", x.Div(c.Resolution))
	b.Return(b.Note(unclampedNote).Clamp(steps, -quant.MaxCode, quant.MaxCode).Even())
}

func decodeFixed(b *program.Block, c *quant.Codec, code *program.Expr) {
	b.Return(code.To(program.F32).Mul(c.Resolution))
}

func encodeDecimal(b *program.Block, c *quant.Codec, x *program.Expr) {
	b.ZeroNaN(x)
	steps := b.Let("steps", x.To(program.F64).Mul(c.Power))
	b.Return(b.Note(unclampedNote).Clamp(steps, -quant.MaxCode, quant.MaxCode).Trunc())
}

func decodeDecimal(b *program.Block, c *quant.Codec, code *program.Expr) {
	b.Return(code.To(program.F64).Div(c.Power).To(program.F32))
}

func encodeNibbles(b *program.Block, _ *quant.Codec, x *program.Expr) {
	b.ZeroNaN(x)
	quarters := b.Let("quarters", b.Clamp(x, 0, 31.75).Mul(4).Trunc())
	b.Note("The high nibble counts twos and the low one quarters, so the ones are lost.")
	b.Return(quarters.Shr(3).Shl(4).Join(quarters.Low(2)))
}

func decodeNibbles(b *program.Block, _ *quant.Codec, code *program.Expr) {
	b.Return(code.Shr(4).Mul(2).To(program.F32).Add(code.Low(4).To(program.F32).Div(4)))
}

func encodeAngle(b *program.Block, c *quant.Codec, x *program.Expr) {
	steps := b.Let("steps", x.Mul(c.Count).Div(360))
	b.Note("NaN, or so large that it is a whole number of turns.").When(steps.Abs().Lt(0x1p62).Not()).Return(program.Integer(0))
	b.Return(steps.Trunc().Low(c.Width))
}

func decodeAngle(b *program.Block, c *quant.Codec, code *program.Expr) {
	b.Return(b.Signed(code, c.Width).To(program.F64).Mul(c.Step).To(program.F32))
}

var (
	infinity = float32(math.Inf(1))
	nan      = float32(math.NaN())
)
