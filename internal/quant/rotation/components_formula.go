package rotation

import "ulpscope/internal/program"

func (heist) encodeFormula(k packer, b *program.Block, q *program.Expr) {
	doc := "The code of x in [0, 1], with ties to even."
	unorm := k.quantizer("unorm", doc, func(b *program.Block, x *program.Expr) {
		b.Return(b.Clamp(x, 0, 1).Mul(1<<k.Params.Bits - 1).Even())
	})
	sign := flip(b, q, 3)
	axis := func(i int) *program.Expr { return unorm.Call(q.At(i).Mul(sign).Div(2).Add(k.Params.Offset)) }
	k.pack(b, axis(2), axis(1), axis(0), unorm.Call(q.At(3).Abs()))
}

func (heist) decodeFormula(k packer, b *program.Block, code *program.Expr) {
	unorm := func(field int) *program.Expr { return k.field(code, field).Div(1<<k.Params.Bits - 1) }
	axis := func(name string, field int) *program.Expr {
		return b.Let(name, unorm(field).Sub(k.Params.Offset).Mul(2))
	}
	b.Return(program.Vector(axis("x", 2), axis("y", 1), axis("z", 0), b.Let("w", unorm(3))))
}

func (quatDropOne) encodeFormula(k packer, b *program.Block, q *program.Expr) {
	top := signedMax(k.Params.Bits)
	sign := flip(b, q, 3)
	w := k.snorm(q.At(3).Abs(), 2*top+1)
	x := k.snorm(q.At(0).Mul(sign), top)
	y := k.snorm(q.At(1).Mul(sign), top)
	k.pack(b, w, x, y, signOf(b, q.At(2).Mul(sign)))
}

func (quatDropOne) decodeFormula(k packer, b *program.Block, code *program.Expr) {
	top := signedMax(k.Params.Bits)
	w := b.Let("w", k.field(code, 0).Div(2*top+1))
	x := b.Let("x", k.field(code, 1).Div(top))
	y := b.Let("y", k.field(code, 2).Div(top))
	b.Return(program.Vector(x, y, k.rebuiltZ(b, code, w, x, y), w))
}

// rebuiltZ completes a unit vector from the other components and the sign in the code's lowest bit.
func (k packer) rebuiltZ(b *program.Block, code *program.Expr, sent ...*program.Expr) *program.Expr {
	z := b.Let("z", k.root(program.Float(1).Sub(program.SumSquares(sent...))))
	b.When(code.Low(1).Ne(0)).Set(z, z.Neg())
	return z
}

// component returns the scalar functions for one of the four floats.
func (f quatFloat) component(k packer) *program.Compiled { return f.Formula().Define(k.Within("part")) }

func (f quatFloat) encodeFormula(k packer, b *program.Block, q *program.Expr) {
	narrow := f.component(k).Encoder
	k.pack(b, narrow.Call(q.At(0)), narrow.Call(q.At(1)), narrow.Call(q.At(2)), narrow.Call(q.At(3)))
}

func (f quatFloat) decodeFormula(k packer, b *program.Block, code *program.Expr) {
	widen := f.component(k).Decoder
	part := func(name string, i int) *program.Expr {
		return b.Let(name, widen.Call(k.bitsAt(code, i).To(program.Int)))
	}
	b.Return(program.Vector(part("x", 0), part("y", 1), part("z", 2), part("w", 3)))
}

func (dirSnorm) encodeFormula(k packer, b *program.Block, v *program.Expr) {
	top := signedMax(k.Params.Bits)
	k.pack(b, k.snorm(v.At(0), top), k.snorm(v.At(1), top), k.snorm(v.At(2), top))
}

func (dirSnorm) decodeFormula(k packer, b *program.Block, code *program.Expr) {
	part := func(name string, i int) *program.Expr {
		return b.Let(name, k.field(code, i).Div(signedMax(k.Params.Bits)))
	}
	b.Return(program.Vector(part("x", 0), part("y", 1), part("z", 2)))
}

func (dirDropOne) encodeFormula(k packer, b *program.Block, v *program.Expr) {
	top := signedMax(k.Params.Bits)
	k.pack(b, k.snorm(v.At(0), top), k.snorm(v.At(1), top), signOf(b, v.At(2)))
}

func (dirDropOne) decodeFormula(k packer, b *program.Block, code *program.Expr) {
	top := signedMax(k.Params.Bits)
	x := b.Let("x", k.field(code, 0).Div(top))
	y := b.Let("y", k.field(code, 1).Div(top))
	b.Return(program.Vector(x, y, k.rebuiltZ(b, code, x, y)))
}
