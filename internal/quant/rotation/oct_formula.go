package rotation

import "ulpscope/internal/program"

// signedLike is x if like is not negative, or else −x.
func (k packer) signedLike(x, like *program.Expr) *program.Expr {
	params := []*program.Expr{program.Variable("x", program.F32), program.Variable("like", program.F32)}
	return k.Define("times_sign", "Both zeros count as positive.", program.F32, params, func(b *program.Block) {
		b.Return(program.Choose(params[1].Ge(0), params[0], params[0].Neg()))
	}).Call(x, like)
}

func taxicabOf(v *program.Expr) *program.Expr {
	return v.At(0).Abs().Add(v.At(1).Abs()).Add(v.At(2).Abs())
}

// fold declares the point of the square that stands for (x, y) on the octahedron's upper or lower half.
func (k packer) fold(b *program.Block, x, y, upper *program.Expr) (s, t *program.Expr) {
	x = b.Let("x", x)
	y = b.Let("y", y)
	b.Note("The lower half is folded out into the corners.")
	s = b.Let("s", program.Choose(upper, x, k.signedLike(program.Float(1).Sub(y.Abs()), x)))
	t = b.Let("t", program.Choose(upper, y, k.signedLike(program.Float(1).Sub(x.Abs()), y)))
	return s, t
}

// unfold declares the point of the octahedron |x| + |y| + |z| = one that (s, t) stands for.
func (k packer) unfold(b *program.Block, s, t *program.Expr, one int64) *program.Expr {
	s = b.Let("s", s)
	t = b.Let("t", t)
	z := b.Let("z", program.Float(one).Sub(s.Abs()).Sub(t.Abs()))
	below := b.Let("below", program.Choose(z.Lt(0), z.Neg(), 0))
	return b.Let("p", program.Vector(s.Sub(k.signedLike(below, s)), t.Sub(k.signedLike(below, t)), z))
}

func (oct) encodeFormula(k packer, b *program.Block, v *program.Expr) {
	top := signedMax(k.Params.Bits)
	gain := b.Let("gain", program.Float(1).Div(taxicabOf(v)))
	s, t := k.fold(b, v.At(0).Mul(gain), v.At(1).Mul(gain), v.At(2).Ge(0))
	k.pack(b, k.snorm(t, top), k.snorm(s, top))
}

func (oct) decodeFormula(k packer, b *program.Block, code *program.Expr) {
	outputTop := signedMax(k.Fields[0].Bits)
	parts := k.unfold(b, k.field(code, 1), k.field(code, 0), signedMax(k.Params.Bits)).Components()
	gain := b.Let("gain", program.Float(outputTop).Div(program.SumSquares(parts...).Sqrt()))
	for i, name := range []string{"nx", "ny", "nz"} {
		parts[i] = b.Let(name, k.bump(parts[i].Mul(gain)).To(program.F32).Div(outputTop))
	}
	b.Return(program.Vector(parts...))
}

func (godot) encodeFormula(k packer, b *program.Block, v *program.Expr) {
	doc := "The code of x in [-1, 1], rounded down."
	unorm := k.quantizer("unorm", doc, func(b *program.Block, x *program.Expr) {
		b.Return(b.Clamp(b.Let("scaled", x.Mul(0.5).Add(0.5).Mul(godotTop)), 0, godotTop).Floor())
	})
	sum := b.Let("sum", taxicabOf(v))
	s, t := k.fold(b, v.At(0).Div(sum), v.At(1).Div(sum), b.Let("z", v.At(2).Div(sum)).Ge(0))
	k.pack(b, unorm.Call(t), unorm.Call(s))
}

func (godot) decodeFormula(k packer, b *program.Block, code *program.Expr) {
	coordinate := func(field int) *program.Expr { return k.field(code, field).Div(godotTop).Mul(2).Sub(1) }
	returnNormalized(b, k.unfold(b, coordinate(1), coordinate(0), 1))
}

func (o octSnorm) encodeFormula(k packer, b *program.Block, v *program.Expr) {
	doc := "The code of x in [-1, 1], with ties to even."
	snorm := k.quantizer("snorm", doc, func(b *program.Block, x *program.Expr) {
		b.Return(b.Clamp(x, -1, 1).Mul(o.top).Even())
	})
	gain := b.Let("gain", program.Float(1).Div(taxicabOf(v)))
	s, t := k.fold(b, v.At(0).Mul(gain), v.At(1).Mul(gain), v.At(2).Gt(0))
	k.pack(b, snorm.Call(t), snorm.Call(s))
}

func (o octSnorm) decodeFormula(k packer, b *program.Block, code *program.Expr) {
	u := b.Let("u", k.field(code, 1).Div(o.top))
	v := b.Let("v", k.field(code, 0).Div(o.top))
	z := b.Let("z", program.Float(1).Sub(u.Abs()).Sub(v.Abs()))
	x, y := k.fold(b, u, v, z.Ge(0))
	returnNormalized(b, b.Let("p", program.Vector(x, y, z)))
}
