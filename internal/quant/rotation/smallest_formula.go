package rotation

import (
	"math"

	"ulpscope/internal/program"
)

// declareLargest declares the lowest index of q whose size is greatest.
func declareLargest(b *program.Block, q *program.Expr, size func(*program.Expr) *program.Expr) *program.Expr {
	best := b.Let("largest", program.Literal(program.Index, 0))
	i, each := b.Loop("i", 1, 4)
	each.When(size(q.At(i)).Gt(size(q.At(best)))).Set(best, i)
	return best
}

// eachOther returns the block that runs for each index but the dropped one.
func eachOther(b *program.Block, dropped *program.Expr) (*program.Expr, *program.Block) {
	i, each := b.Loop("i", 0, 4)
	return i, each.When(i.Ne(dropped))
}

// declareAssembled declares the quaternion with rebuilt at index dropped, and the three sent in the other places.
func declareAssembled(b *program.Block, dropped, sent, rebuilt *program.Expr) *program.Expr {
	q := b.Let("q", program.Vector(sent.At(0), sent.At(1), sent.At(2), program.Float(0)))
	i, each := b.Loop("i", 0, 3)
	each.When(i.Ge(dropped)).Set(q.At(i.Add(1)), sent.At(i))
	b.Set(q.At(dropped), rebuilt)
	return q
}

// threeOf declares the three components that were sent.
func threeOf(b *program.Block, component func(j int) *program.Expr) *program.Expr {
	return b.Let("sent", program.Vector(b.Let("a", component(0)), b.Let("b", component(1)), b.Let("c", component(2))))
}

func (s smallestThree) encodeFormula(k packer, b *program.Block, q *program.Expr) {
	const one, slack = float32(1), float32(0.00001)
	squares := program.Variable("squares", program.F32)
	gain := b.Let("gain", program.Float(1))
	b.When(squares.Lt(one-slack).Or(squares.Gt(one+slack))).Set(gain, program.Float(1).Div(squares.Sqrt()))
	unit := b.Let("unit", program.Vector(q.At(0).Mul(gain), q.At(1).Mul(gain), q.At(2).Mul(gain), q.At(3).Mul(gain)))

	dropped := declareLargest(b, unit, func(x *program.Expr) *program.Expr { return x.Mul(x) })
	sign := flip(b, unit, dropped)
	code := k.start(b, program.Literal(program.Index, 3).Sub(dropped))
	i, each := eachOther(b, dropped)
	n := each.Let("n", unit.At(i).Mul(sign).Mul(s.scale).Even())
	k.push(each, code, n.Low(k.Params.Bits), k.Params.Bits)
	b.Return(code)
}

func (s smallestThree) decodeFormula(k packer, b *program.Block, code *program.Expr) {
	dropped := b.Let("largest", program.Literal(program.Index, 3).Sub(k.bitsAt(code, 0).To(program.Index)))
	sent := threeOf(b, func(j int) *program.Expr { return k.field(code, 1+j).Mul(s.step) })
	b.Return(declareAssembled(b, dropped, sent, k.root(program.Float(1).Sub(program.SumSquares(sent.Components()...)))))
}

func (mirror) encodeFormula(k packer, b *program.Block, q *program.Expr) {
	dropped := declareLargest(b, q, (*program.Expr).Abs)
	sign := flip(b, q, dropped)
	code := k.start(b, dropped)
	i, each := eachOther(b, dropped)
	x := each.Clamp(each.Let("x", q.At(i).Mul(sign)), -mirrorLimit, mirrorLimit)
	k.push(each, code, each.Let("n", x.Add(mirrorLimit).Div(2*mirrorLimit).Mul(mirrorTop).Floor()), 10)
	b.Return(code)
}

func (mirror) decodeFormula(k packer, b *program.Block, code *program.Expr) {
	dropped := b.Let("largest", k.bitsAt(code, 0).To(program.Index))
	sent := threeOf(b, func(j int) *program.Expr {
		return k.field(code, 1+j).Div(mirrorTop).Mul(2 * mirrorLimit).Sub(mirrorLimit)
	})
	rest := program.Float(1)
	for _, x := range sent.Components() {
		rest = rest.Sub(x.Mul(x))
	}
	returnNormalized(b, declareAssembled(b, dropped, sent, k.root(rest)))
}

func returnNormalized(b *program.Block, v *program.Expr) {
	parts := v.Components()
	length := b.Let("length", program.SumSquares(parts...).Sqrt())
	for i := range parts {
		parts[i] = parts[i].Div(length)
	}
	b.Return(program.Vector(parts...))
}

func (n netcode) encodeFormula(k packer, b *program.Block, q *program.Expr) {
	dropped := declareLargest(b, q, (*program.Expr).Abs)
	code := k.start(b, dropped)
	i, each := eachOther(b, dropped)
	size := each.Let("size", q.At(i).Abs().Mul(n.scale))
	each.When(size.Gt(512)).Set(size, 512)
	steps := each.Let("n", size.Even())
	each.Note("512 is the sign bit. A magnitude of 512 spills into it, as it does in the original.")
	each.When(q.At(i).Lt(0).Ne(q.At(dropped).Lt(0)).And(steps.Lt(512))).Set(steps, steps.Add(512))
	k.push(each, code, steps, 10)
	b.Return(code)
}

func (n netcode) decodeFormula(k packer, b *program.Block, code *program.Expr) {
	doc := "Reads a sign bit and nine bits of magnitude."
	part := k.Unary("part", doc, program.Variable("bits", code.Type), program.F32, func(b *program.Block, bits *program.Expr) {
		size := b.Let("size", bits.Low(9).To(program.F32).Mul(n.step))
		b.Return(program.Choose(bits.Shr(9).Low(1).Ne(0), size.Neg(), size))
	})
	dropped := b.Let("largest", k.bitsAt(code, 0).To(program.Index))
	sent := threeOf(b, func(j int) *program.Expr { return part.Call(code.Shr(20 - 10*j)) })
	b.Return(
		declareAssembled(b, dropped, sent, k.root(program.Float(1).Sub(program.SumSquares(sent.At(2), sent.At(1), sent.At(0))))))
}

func (meshopt) encodeFormula(k packer, b *program.Block, q *program.Expr) {
	top := signedMax(k.Params.Bits)
	dropped := declareLargest(b, q, (*program.Expr).Abs)
	sign := flip(b, q, dropped)
	part := func(name string, j int) *program.Expr {
		return b.Let(name, k.snorm(q.At(dropped.Add(j).Low(2)).Mul(sign).Mul(math.Sqrt2), top))
	}
	first := part("a", 1)
	second := part("b", 2)
	third := part("c", 3)
	k.pack(b, dropped.Add(top-3), third, second, first)
}

func (m meshopt) decodeFormula(k packer, b *program.Block, code *program.Expr) {
	output := func(n *program.Expr) *program.Expr { return k.bump(n.Mul(m.gain)).To(program.F32).Div(int16Top) }

	dropped := b.Let("largest", code.Shr(48).Low(2).To(program.Index))
	sent := threeOf(b, func(j int) *program.Expr { return k.signedAt(code, 3-j) })
	rest := b.Let("rest", program.Float(float32(m.top*m.top)*2))
	q := b.Let("q", program.Vector(program.Float(0), program.Float(0), program.Float(0), program.Float(0)))
	i, each := b.Loop("i", 0, 3)
	each.Set(rest, rest.Sub(sent.At(i).Mul(sent.At(i))))
	each.Set(q.At(dropped.Add(1).Add(i).Low(2)), output(sent.At(i)))
	b.Set(q.At(dropped), output(k.root(rest)))
	b.Return(q)
}
