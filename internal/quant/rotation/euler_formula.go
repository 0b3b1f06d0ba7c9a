package rotation

import (
	"math"

	"ulpscope/internal/program"
)

// Libraries' trigonometry differs in its last bits, so the euler codec carries its own series.

func (k packer) atan2(y, x *program.Expr) *program.Expr {
	params := []*program.Expr{program.Variable("y", program.F32), program.Variable("x", program.F32)}
	doc := "The angle of (x, y) in degrees. A library's atan2 would differ from machine to machine."
	return k.Define("atan2", doc, program.F32, params, func(b *program.Block) { atan2Series(b, params[0], params[1]) }).Call(y, x)
}

func atan2Series(b *program.Block, y, x *program.Expr) {
	b.When(x.Eq(0).And(y.Eq(0))).Return(program.Float(0))
	steep := b.Let("steep", y.Abs().Gt(x.Abs()))
	t := b.Let("t", program.Choose(steep, x.Div(y).Abs(), y.Div(x).Abs()))
	angle := b.Let("angle", program.Float(0))
	far := b.When(t.Gt(0.41421356))
	far.Set(t, t.Sub(1).Div(t.Add(1)))
	far.Set(angle, 45)
	series := b.Let("series", program.Float(float32(1)/15))
	for divisor := float32(13); divisor > 0; divisor -= 2 {
		b.Set(series, program.Float(1/divisor).Sub(t.Mul(t).Mul(series)))
	}
	b.Set(angle, angle.Add(t.Mul(series).Mul(57.29578)))
	b.When(steep).Set(angle, program.Float(90).Sub(angle))
	b.When(x.Lt(0)).Set(angle, program.Float(180).Sub(angle))
	b.Return(program.Choose(y.Lt(0), angle.Neg(), angle))
}

func (k packer) sinPi(t *program.Expr) *program.Expr {
	doc := "The sine of pi times t, for t in [-0.5, 0.5]. A library's would differ from machine to machine."
	return k.Unary("sin_pi", doc, program.Variable("t", program.F32), program.F32, func(b *program.Block, t *program.Expr) {
		b.When(t.Abs().Eq(0.5)).Return(t.Add(t))
		x := b.Let("x", t.Mul(math.Pi))
		series := b.Let("series", program.Float(1).Sub(x.Mul(x).Div(156)))
		for _, divisor := range []int{110, 72, 42, 20, 6} {
			b.Set(series, program.Float(1).Sub(x.Mul(x).Div(divisor).Mul(series)))
		}
		b.Return(x.Mul(series))
	}).Call(t)
}

func (euler) encodeFormula(k packer, b *program.Block, q *program.Expr) {
	doc := "Wraps degrees to [-180, 180], and truncates them to steps."
	steps := k.quantizer("steps", doc, func(b *program.Block, angle *program.Expr) {
		b.When(angle.Gt(180)).Set(angle, angle.Sub(360))
		b.When(angle.Lt(-180)).Set(angle, angle.Add(360))
		b.Return(angle.Mul(1 << k.Params.Bits).Div(360).Trunc())
	})
	sign := flip(b, q, 3)
	part := func(name string, i int) *program.Expr { return b.Let(name, q.At(i).Mul(sign)) }
	x := part("x", 0)
	y := part("y", 1)
	z := part("z", 2)
	w := part("w", 3)
	b.Note("Half the sum and half the difference of yaw and roll stay accurate near the poles.")
	sum := b.Let("sum", k.atan2(y.Add(z), w.Sub(x)))
	difference := b.Let("difference", k.atan2(y.Sub(z), w.Add(x)))
	halves := b.Let("halves", program.Vector(w.Add(x).Div(2), y.Sub(z).Div(2), w.Sub(x).Div(2), y.Add(z).Div(2)))
	up := b.Let("up", program.SumSquares(halves.At(0), halves.At(1)).Sqrt())
	down := b.Let("down", program.SumSquares(halves.At(2), halves.At(3)).Sqrt())
	pitch := b.Let("pitch", k.atan2(up.Sub(down), up.Add(down)).Mul(2))
	k.pack(b, steps.Call(sum.Add(difference)), steps.Call(pitch), steps.Call(sum.Sub(difference)))
}

func (euler) decodeFormula(k packer, b *program.Block, code *program.Expr) {
	b.Note("q = yaw (about y) * pitch (about x) * roll (about z), each in turns.")
	half := func(name string, field int) (sin, cos *program.Expr) {
		turns := b.Let(name, k.field(code, field).Div(1<<k.Params.Bits))
		return b.Let("s"+name[:1], k.sinPi(turns)), b.Let("c"+name[:1], k.sinPi(program.Float(0.5).Sub(turns.Abs())))
	}
	sy, cy := half("yaw", 0)
	sp, cp := half("pitch", 1)
	sr, cr := half("roll", 2)
	b.Return(program.Vector(
		b.Let("x", cy.Mul(sp).Mul(cr).Add(sy.Mul(cp).Mul(sr))),
		b.Let("y", sy.Mul(cp).Mul(cr).Sub(cy.Mul(sp).Mul(sr))),
		b.Let("z", cy.Mul(cp).Mul(sr).Sub(sy.Mul(sp).Mul(cr))),
		b.Let("w", cy.Mul(cp).Mul(cr).Add(sy.Mul(sp).Mul(sr))),
	))
}
