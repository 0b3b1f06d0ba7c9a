package codegen

import (
	"math"

	"ulpscope/internal/program"
)

// largest declares the lowest index of q whose size is greatest.
func largest(b *program.Block, q *program.Expr, size func(*program.Expr) *program.Expr) *program.Expr {
	best := b.Let("largest", program.Literal(program.Index, 0))
	i, each := b.Loop("i", 1, 4)
	each.When(size(q.At(i)).Gt(size(q.At(best)))).Set(best, i)
	return best
}

// others returns the block that runs for each index but the dropped one.
func others(b *program.Block, dropped *program.Expr) (*program.Expr, *program.Block) {
	i, each := b.Loop("i", 0, 4)
	return i, each.When(i.Ne(dropped))
}

// assemble declares the quaternion with rebuilt at index dropped, and the three sent in the other places.
func assemble(b *program.Block, dropped, sent, rebuilt *program.Expr) *program.Expr {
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

func mirageScale(bits int) float32 {
	root2 := float32(1.414214)
	return float32(signedMax(bits)) / (1 / root2)
}

func encodeSmallestThree(k packer, b *program.Block, q *program.Expr) {
	const one, slack = float32(1), float32(0.00001)
	squares := program.Variable("squares", program.F32)
	gain := b.Let("gain", program.Float(1))
	b.When(squares.Lt(one-slack).Or(squares.Gt(one+slack))).Set(gain, program.Float(1).Div(squares.Sqrt()))
	unit := b.Let("unit", program.Vector(q.At(0).Mul(gain), q.At(1).Mul(gain), q.At(2).Mul(gain), q.At(3).Mul(gain)))

	dropped := largest(b, unit, func(x *program.Expr) *program.Expr { return x.Mul(x) })
	sign := flip(b, unit, dropped)
	code := k.start(b, program.Literal(program.Index, 3).Sub(dropped))
	i, each := others(b, dropped)
	n := each.Let("n", unit.At(i).Mul(sign).Mul(mirageScale(k.Params.Bits)).Even())
	k.push(each, code, n.Low(k.Params.Bits), k.Params.Bits)
	b.Return(code)
}

func decodeSmallestThree(k packer, b *program.Block, code *program.Expr) {
	dropped := b.Let("largest", program.Literal(program.Index, 3).Sub(k.bitsAt(code, 0).To(program.Index)))
	sent := threeOf(b, func(j int) *program.Expr { return k.field(code, 1+j).Mul(1 / mirageScale(k.Params.Bits)) })
	b.Return(assemble(b, dropped, sent, k.root(program.Float(1).Sub(program.SumSquares(sent.Components()...)))))
}

const (
	mirrorLimit = float32(0.707107)
	mirrorTop   = 1023
)

func encodeMirror(k packer, b *program.Block, q *program.Expr) {
	dropped := largest(b, q, (*program.Expr).Abs)
	sign := flip(b, q, dropped)
	code := k.start(b, dropped)
	i, each := others(b, dropped)
	x := each.Clamp(each.Let("x", q.At(i).Mul(sign)), -mirrorLimit, mirrorLimit)
	k.push(each, code, each.Let("n", x.Add(mirrorLimit).Div(2*mirrorLimit).Mul(mirrorTop).Floor()), 10)
	b.Return(code)
}

func decodeMirror(k packer, b *program.Block, code *program.Expr) {
	dropped := b.Let("largest", k.bitsAt(code, 0).To(program.Index))
	sent := threeOf(b, func(j int) *program.Expr {
		return k.field(code, 1+j).Div(mirrorTop).Mul(2 * mirrorLimit).Sub(mirrorLimit)
	})
	rest := program.Float(1)
	for _, x := range sent.Components() {
		rest = rest.Sub(x.Mul(x))
	}
	returnNormalized(b, assemble(b, dropped, sent, k.root(rest)))
}

func returnNormalized(b *program.Block, v *program.Expr) {
	parts := v.Components()
	length := b.Let("length", program.SumSquares(parts...).Sqrt())
	for i := range parts {
		parts[i] = parts[i].Div(length)
	}
	b.Return(program.Vector(parts...))
}

func netcodeFactors() (scale, step float32) {
	limit, top := float32(math.Sqrt2/2), float32(511)
	return 1 / limit * top, 1 / top * limit
}

func encodeNetcode(k packer, b *program.Block, q *program.Expr) {
	scale, _ := netcodeFactors()
	dropped := largest(b, q, (*program.Expr).Abs)
	code := k.start(b, dropped)
	i, each := others(b, dropped)
	size := each.Let("size", q.At(i).Abs().Mul(scale))
	each.When(size.Gt(512)).Set(size, 512)
	n := each.Let("n", size.Even())
	each.Note("512 is the sign bit. A magnitude of 512 spills into it, as it does in the original.")
	each.When(q.At(i).Lt(0).Ne(q.At(dropped).Lt(0)).And(n.Lt(512))).Set(n, n.Add(512))
	k.push(each, code, n, 10)
	b.Return(code)
}

func decodeNetcode(k packer, b *program.Block, code *program.Expr) {
	_, step := netcodeFactors()
	part := k.Unary("part", "Reads a sign bit and nine bits of magnitude.", program.Variable("bits", code.Type), program.F32, func(b *program.Block, bits *program.Expr) {
		size := b.Let("size", bits.Low(9).To(program.F32).Mul(step))
		b.Return(program.Choose(bits.Shr(9).Low(1).Ne(0), size.Neg(), size))
	})
	dropped := b.Let("largest", k.bitsAt(code, 0).To(program.Index))
	sent := threeOf(b, func(j int) *program.Expr { return part.Call(code.Shr(20 - 10*j)) })
	b.Return(assemble(b, dropped, sent, k.root(program.Float(1).Sub(program.SumSquares(sent.At(2), sent.At(1), sent.At(0))))))
}

func encodeMeshopt(k packer, b *program.Block, q *program.Expr) {
	top := signedMax(k.Params.Bits)
	dropped := largest(b, q, (*program.Expr).Abs)
	sign := flip(b, q, dropped)
	part := func(name string, j int) *program.Expr {
		return b.Let(name, k.snorm(q.At(dropped.Add(j).Low(2)).Mul(sign).Mul(math.Sqrt2), top))
	}
	first, second, third := part("a", 1), part("b", 2), part("c", 3)
	k.pack(b, dropped.Add(top-3), third, second, first)
}

func decodeMeshopt(k packer, b *program.Block, code *program.Expr) {
	const int16Top = 32767
	root2, top := float32(math.Sqrt2), float32(signedMax(k.Params.Bits))
	output := func(n *program.Expr) *program.Expr {
		return k.bump(n.Mul(int16Top / root2 / top)).To(program.F32).Div(int16Top)
	}

	dropped := b.Let("largest", code.Shr(48).Low(2).To(program.Index))
	sent := threeOf(b, func(j int) *program.Expr { return k.signedAt(code, 3-j) })
	rest := b.Let("rest", program.Float(float32(top*top)*2))
	q := b.Let("q", program.Vector(program.Float(0), program.Float(0), program.Float(0), program.Float(0)))
	i, each := b.Loop("i", 0, 3)
	each.Set(rest, rest.Sub(sent.At(i).Mul(sent.At(i))))
	each.Set(q.At(dropped.Add(1).Add(i).Low(2)), output(sent.At(i)))
	b.Set(q.At(dropped), output(k.root(rest)))
	b.Return(q)
}
