package rotation

import (
	"fmt"
	"math"

	"ulpscope/internal/program"
)

// Formula describes the codec as a tree, from which its code is generated. Encode and Decode are the fast path,
// and a test holds the two to the same bits.
func (c *Codec) Formula() program.Codec {
	formula := program.Codec{
		Size: c.Kind.Family.Size(), Width: c.Width, Probes: probes[c.Kind.Family],
		Noun: "rotation", Input: "q", EncodeDoc: "Takes a unit quaternion as x, y, z, w.",
	}
	rest := "the identity"
	if c.Kind.Family == Direction {
		formula.Noun, formula.Input = "direction", "v"
		formula.EncodeDoc = "Takes a unit vector as x, y, z."
		rest = "+z"
	}
	formula.Encode = func(b *program.Block, v *program.Expr) {
		squares := b.Let("squares", program.SumSquares(v.Components()...))
		hasLength := squares.Gt(0).And(squares.Le(float32(math.MaxFloat32)))
		restCode := program.Literal(program.CodeType(c.Width), program.Hex(c.Encode(c.Kind.Family.Rest())))
		b.Note("Zero, infinite and NaN input is sent as " + rest + ".").When(hasLength.Not()).Return(restCode)
		c.scheme.encodeFormula(packer{b.Helpers(), c}, b, v)
	}
	formula.Decode = func(b *program.Block, code *program.Expr) {
		c.scheme.decodeFormula(packer{b.Helpers(), c}, b, code)
	}
	return formula
}

var nan = float32(math.NaN())

// probes are the inputs that a generated self-test starts from: rest, ties, each sign, and input with no length.
var probes = map[Family][][4]float32{
	Rotation: {
		{0, 0, 0, 1}, {0.5, -0.5, 0.5, -0.5}, {0.70710677, 0, 0, 0.70710677}, {0.1, -0.7, 0.5, 0.5},
		{-0.8, 0.2, -0.4, 0.4}, {0.36, 0.48, -0.64, -0.48}, {0, 0, 0, 0}, {nan, 0, 0, 1},
	},
	Direction: {
		{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {0.6, -0.8, 0}, {0.36, 0.48, 0.8}, {-0.48, 0.64, -0.6}, {0, 0, 0}, {nan, 0, 1},
	},
}

// A packer has the pieces that the formulas of one rotation or direction codec are made from.
type packer struct {
	program.Scope
	*Codec
}

// start declares the code, holding its first field.
func (k packer) start(b *program.Block, n *program.Expr) *program.Expr {
	return b.Let("code", n.To(program.CodeType(k.Width)))
}

// push appends a field, which must not be negative or too wide.
func (k packer) push(b *program.Block, code, n *program.Expr, bits int) {
	b.Set(code, code.Shl(bits).Join(n.To(code.Type)))
}

// pack returns a code made from one value for each of the codec's fields.
func (k packer) pack(b *program.Block, values ...*program.Expr) {
	var code *program.Expr
	for i, n := range values {
		field := k.Fields[i]
		if field.Min < 0 {
			n = n.Low(field.Bits)
		}
		if i == 0 {
			code = k.start(b, n)
		} else {
			k.push(b, code, n, field.Bits)
		}
	}
	b.Return(code)
}

// bitsAt is the pattern of field i, counted from the most significant.
func (k packer) bitsAt(code *program.Expr, i int) *program.Expr {
	return code.Shr(k.Fields[i].Shift).Low(k.Fields[i].Bits)
}

// field is the number in field i, as a float.
func (k packer) field(code *program.Expr, i int) *program.Expr {
	if k.Fields[i].Min >= 0 {
		return k.bitsAt(code, i).To(program.Int).To(program.F32)
	}
	return k.signedAt(code, i)
}

func (k packer) signedAt(code *program.Expr, i int) *program.Expr {
	width := k.Fields[i].Bits
	doc := fmt.Sprintf("Reads the low %d bits as two's complement.", width)
	return k.Unary("signed", doc, program.Variable("bits", code.Type), program.F32, func(b *program.Block, bits *program.Expr) {
		n := b.Let("n", bits.Low(width).To(program.Int))
		b.When(n.Gt(signedMax(width))).Set(n, n.Sub(int64(1)<<width))
		b.Return(n.To(program.F32))
	}).Call(code.Shr(k.Fields[i].Shift))
}

// quantizer defines a helper that turns the float x into an integer.
func (k packer) quantizer(name, doc string, build func(b *program.Block, x *program.Expr)) *program.Function {
	return k.Unary(name, doc, program.Variable("x", program.F32), program.Int, build)
}

func (k packer) root(x *program.Expr) *program.Expr {
	doc := "Rounding can leave a little less than zero under the root."
	return k.Unary("root", doc, program.Variable("x", program.F32), program.F32, func(b *program.Block, x *program.Expr) {
		b.Return(program.Choose(x.Gt(0), x.Sqrt(), 0))
	}).Call(x)
}

func (k packer) bump(x *program.Expr) *program.Expr {
	doc := "Adds a half away from zero, then truncates."
	return k.quantizer("bump", doc, (*program.Block).ReturnBumped).Call(x)
}

// snorm is the code of x in [−1, 1], when top stands for 1.
func (k packer) snorm(x *program.Expr, top int64) *program.Expr {
	params := []*program.Expr{program.Variable("x", program.F32), program.Variable("top", program.F32)}
	return k.Define("snorm", "The code of x in [-1, 1], when top stands for 1.", program.Int, params, func(b *program.Block) {
		b.Return(k.bump(b.Clamp(params[0], -1, 1).Mul(params[1])))
	}).Call(x, top)
}

// flip declares the sign that makes component i of q not negative: q and −q are the same rotation.
func flip(b *program.Block, q *program.Expr, i any) *program.Expr {
	return b.Note("q and -q are the same rotation.").Let("sign", program.Choose(q.At(i).Lt(0), program.Float(-1), 1))
}

// signOf declares 1 if x is negative, or else 0.
func signOf(b *program.Block, x *program.Expr) *program.Expr {
	return b.Let("negative", program.Choose(x.Lt(0), program.Integer(1), 0))
}
