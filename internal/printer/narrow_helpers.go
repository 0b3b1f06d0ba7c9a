package printer

import (
	"math"

	"ulpscope/internal/program"
)

// These are the functions that a narrowed program may need. Each is defined when it is first called.

// The largest floats that an Int and a U32 hold.
const (
	topSigned   = 1<<31 - 128
	topUnsigned = 1<<32 - 256
)

func (n *narrower) unary(name, doc string, from, to program.Type, build func(*program.Block, *program.Expr)) *program.Function {
	return n.helpers.Unary(name, doc, program.Variable("x", from), to, build)
}

// asFloat converts a number whose values lie in seen.
func (n *narrower) asFloat(e *program.Expr, seen extent) *program.Expr {
	if e.Type == program.Int && seen.high > 1<<31 {
		e = e.To(program.U32)
	}
	return e.To(program.F32)
}

// asCode converts a whole float to the codec's code.
func (n *narrower) asCode(x *program.Expr) *program.Expr {
	doc := "Stops at the ends of 32 bits, beyond which a conversion is undefined."
	return n.unary("to_code", doc, program.F32, program.Int, func(b *program.Block, x *program.Expr) {
		if n.codes.high > 1<<31 {
			b.Return(b.Clamp(x, 0, topUnsigned).To(program.U32).To(program.Int))
		} else {
			b.Return(b.Clamp(x, math.MinInt32, topSigned).To(program.Int))
		}
	}).Call(x)
}

func (n *narrower) wrap(x *program.Expr) *program.Expr {
	return n.unary("wrap", "The low 32 bits of a whole number.", program.F32, program.Int, func(b *program.Block, x *program.Expr) {
		turns := program.Node(program.OpTrunc, program.F32, x.Mul(0x1p-32))
		size := b.Let("size", x.Sub(turns.Mul(0x1p32)).Abs().To(program.U32).To(program.Int))
		b.Return(program.Choose(x.Lt(0), size.Neg(), size))
	}).Call(x)
}

func (n *narrower) roundAway(x *program.Expr) *program.Expr {
	return n.unary("round_away", "Ties go away from zero.", program.F32, program.F32, func(b *program.Block, x *program.Expr) {
		whole := b.Let("whole", program.Node(program.OpTrunc, program.F32, x))
		b.Return(whole.Add(program.Node(program.OpTrunc, program.F32, x.Sub(whole).Mul(2))))
	}).Call(x)
}

func (n *narrower) isNaN(x *program.Expr) *program.Expr {
	doc := "Looks at the bits, since a compiler may assume that there are no NaNs."
	return n.unary("is_nan", doc, program.F32, program.Bool, func(b *program.Block, x *program.Expr) {
		b.Return(x.Bits().Low(31).Gt(program.Hex(0x7F800000)))
	}).Call(x)
}

// special is an infinity or a NaN.
func (n *narrower) special(pattern uint32) *program.Expr {
	doc := "Makes an infinity or a NaN, which cannot be written as a constant."
	return n.unary("from_bits", doc, program.Int, program.F32, func(b *program.Block, x *program.Expr) {
		b.Return(x.FromBits())
	}).Call(program.Hex(int32(pattern)))
}

func (n *narrower) scale(x, k *program.Expr) *program.Expr {
	params := []*program.Expr{program.Variable("x", program.F32), program.Variable("k", program.Int)}
	doc := "x times 2 to the power k, for an x that is not negative. Subnormals count as zero."
	return n.helpers.Define("scale", doc, program.F32, params, func(b *program.Block) {
		x, k := params[0], params[1]
		exponent := b.Let("exponent", x.Bits().Shr(23))
		b.When(exponent.Eq(0).Or(exponent.Add(k).Le(0))).Return(program.Float(0))
		b.When(exponent.Add(k).Ge(255)).Return(n.special(0x7F800000))
		b.Return(exponent.Add(k).Shl(23).Join(x.Bits().Low(23)).FromBits())
	}).Call(x, k)
}
