package codegen

import (
	"ulpscope/internal/program"
	"ulpscope/internal/quant"
)

func encodeHeist(k packer, b *program.Block, q *program.Expr) {
	unorm := k.Unary("unorm", "The code of x in [0, 1], with ties to even.", program.Variable("x", program.F32), program.Int, func(b *program.Block, x *program.Expr) {
		b.Return(b.Clamp(x, 0, 1).Mul(1<<k.Params.Bits - 1).Even())
	})
	sign := flip(b, q, 3)
	axis := func(i int) *program.Expr { return unorm.Call(q.At(i).Mul(sign).Div(2).Add(k.Params.Offset)) }
	k.pack(b, axis(2), axis(1), axis(0), unorm.Call(q.At(3).Abs()))
}

func decodeHeist(k packer, b *program.Block, code *program.Expr) {
	unorm := func(field int) *program.Expr { return k.field(code, field).Div(1<<k.Params.Bits - 1) }
	axis := func(name string, field int) *program.Expr {
		return b.Let(name, unorm(field).Sub(k.Params.Offset).Mul(2))
	}
	b.Return(program.Vector(axis("x", 2), axis("y", 1), axis("z", 0), b.Let("w", unorm(3))))
}

func encodeQuatDropOne(k packer, b *program.Block, q *program.Expr) {
	top, sign := signedMax(k.Params.Bits), flip(b, q, 3)
	k.pack(b, k.snorm(q.At(3).Abs(), 2*top+1), k.snorm(q.At(0).Mul(sign), top), k.snorm(q.At(1).Mul(sign), top), signOf(b, q.At(2).Mul(sign)))
}

func decodeQuatDropOne(k packer, b *program.Block, code *program.Expr) {
	top := signedMax(k.Params.Bits)
	w, x, y := b.Let("w", k.field(code, 0).Div(2*top+1)), b.Let("x", k.field(code, 1).Div(top)), b.Let("y", k.field(code, 2).Div(top))
	b.Return(program.Vector(x, y, k.rebuiltZ(b, code, w, x, y), w))
}

// rebuiltZ completes a unit vector from the other components and the sign in the code's lowest bit.
func (k packer) rebuiltZ(b *program.Block, code *program.Expr, sent ...*program.Expr) *program.Expr {
	z := b.Let("z", k.root(program.Float(1).Sub(program.SumSquares(sent...))))
	b.When(code.Low(1).Ne(0)).Set(z, z.Neg())
	return z
}

// component returns the scalar functions for one of quat-float's four floats.
func (k packer) component() (encode, decode *program.Function) {
	c, err := quant.New(quant.Spec{Codec: "float", Format: k.Params.Format, Min: -1, Max: 1})
	if err != nil {
		panic(err) // the rotation codec was built from this same format
	}
	encode = k.Unary("narrow", "", program.Variable("x", program.F32), program.Int, c.Formula().Encode)
	decode = k.Unary("widen", "", program.Variable("code", program.Int), program.F32, c.Formula().Decode)
	return encode, decode
}

func encodeQuatFloat(k packer, b *program.Block, q *program.Expr) {
	narrow, _ := k.component()
	k.pack(b, narrow.Call(q.At(0)), narrow.Call(q.At(1)), narrow.Call(q.At(2)), narrow.Call(q.At(3)))
}

func decodeQuatFloat(k packer, b *program.Block, code *program.Expr) {
	_, widen := k.component()
	part := func(name string, i int) *program.Expr {
		return b.Let(name, widen.Call(k.bitsAt(code, i).To(program.Int)))
	}
	b.Return(program.Vector(part("x", 0), part("y", 1), part("z", 2), part("w", 3)))
}

func encodeDirSnorm(k packer, b *program.Block, v *program.Expr) {
	top := signedMax(k.Params.Bits)
	k.pack(b, k.snorm(v.At(0), top), k.snorm(v.At(1), top), k.snorm(v.At(2), top))
}

func decodeDirSnorm(k packer, b *program.Block, code *program.Expr) {
	part := func(name string, i int) *program.Expr {
		return b.Let(name, k.field(code, i).Div(signedMax(k.Params.Bits)))
	}
	b.Return(program.Vector(part("x", 0), part("y", 1), part("z", 2)))
}

func encodeDirDropOne(k packer, b *program.Block, v *program.Expr) {
	top := signedMax(k.Params.Bits)
	k.pack(b, k.snorm(v.At(0), top), k.snorm(v.At(1), top), signOf(b, v.At(2)))
}

func decodeDirDropOne(k packer, b *program.Block, code *program.Expr) {
	top := signedMax(k.Params.Bits)
	x, y := b.Let("x", k.field(code, 0).Div(top)), b.Let("y", k.field(code, 1).Div(top))
	b.Return(program.Vector(x, y, k.rebuiltZ(b, code, x, y)))
}
