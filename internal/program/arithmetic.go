package program

import (
	"cmp"
	"fmt"
	"math"
)

// rounded makes a float of type t. A double has room enough that rounding twice never differs from rounding once.
func (m *machine) rounded(t Type, x float64) Value {
	if t == F32 && m.fault != wideTemporaries && m.fault != wideVariables {
		x = float64(float32(x))
	}
	return Value{Type: t, Float: m.flushed(x)}
}

func (m *machine) flushed(x float64) float64 {
	if m.fault == flushedToZero && math.Abs(x) < 0x1p-126 {
		return math.Copysign(0, x)
	}
	return x
}

// fusedToOdd returns a×b + c, where a double holds the product, rounded to odd, so that rounding it again to float32 is harmless.
func fusedToOdd(a, b, c float64) float64 {
	product := float64(a * b)
	sum := product + c
	part := sum - product
	lost := (product - (sum - part)) + (c - part)
	if lost == 0 || math.IsNaN(lost) || math.Float64bits(sum)&1 == 1 {
		return sum
	}
	return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
}

func (m *machine) unary(e *Expr, a Value) Value {
	switch e.Op {
	case OpConvert:
		a.Float = m.flushed(a.Float)
		v := convert(a, e.Type)
		v.Float = m.flushed(v.Float)
		return v
	case OpNeg:
		return Value{Type: e.Type, Float: -a.Float, Integer: -a.Integer}
	case OpNot:
		return truth(a.Integer == 0)
	case OpAbs:
		return Value{Type: e.Type, Float: math.Abs(a.Float)}
	case OpSqrt:
		return m.rounded(e.Type, math.Sqrt(a.Float))
	case OpIsNaN:
		return truth(math.IsNaN(a.Float))
	case OpFloor, OpTrunc:
		return IntValue(int64(a.Float))
	case OpEven:
		return IntValue(int64(math.RoundToEven(a.Float)))
	case OpAway:
		return IntValue(int64(math.Round(a.Float)))
	case OpBits:
		return IntValue(int64(math.Float32bits(float32(a.Float))))
	case OpFromBits:
		return FloatValue(math.Float32frombits(uint32(a.Integer)))
	}
	panic(fmt.Sprintf("program: %s cannot be run", e.Op))
}

func convert(a Value, to Type) Value {
	switch {
	case to == F32 && a.Type.IsFloat():
		return FloatValue(float32(a.Float))
	case to == F32:
		return FloatValue(float32(a.Integer))
	case to == F64 && !a.Type.IsFloat():
		a.Float = float64(a.Integer)
	case to == U32:
		a.Integer = int64(uint32(a.Integer))
	}
	a.Type = to
	return a
}

func (m *machine) binary(e *Expr, a, b Value) Value {
	switch {
	case e.Op == OpIndex && e.Args[0].Op == OpTable:
		return FloatValue(e.Args[0].Table.Values[b.Integer])
	case e.Op == OpIndex:
		return FloatValue(a.Vector[b.Integer])
	case e.Op == OpScale:
		return Value{Type: F64, Float: math.Ldexp(a.Float, int(b.Integer))}
	case e.Type == Bool && a.Type.IsFloat():
		return truth(compare(e.Op, m.flushed(a.Float), m.flushed(b.Float)))
	case e.Type == Bool && a.Type == U64:
		return truth(compare(e.Op, uint64(a.Integer), uint64(b.Integer)))
	case e.Type == Bool:
		return truth(compare(e.Op, a.Integer, b.Integer))
	case e.Type.IsFloat():
		return m.floatOperation(e, a, b)
	}
	return convert(IntValue(integerOperation(e, a.Integer, b.Integer)), e.Type)
}

func compare[T cmp.Ordered](o Op, a, b T) bool {
	switch o {
	case "<":
		return a < b
	case "<=":
		return a <= b
	case ">":
		return a > b
	case ">=":
		return a >= b
	case "==":
		return a == b
	}
	return a != b
}

func (m *machine) floatOperation(e *Expr, left, right Value) Value {
	a, b := m.flushed(left.Float), m.flushed(right.Float)
	if m.fault == fusedProducts && e.Type == F32 && (e.Op == "+" || e.Op == "-") {
		return m.rounded(F32, fusedSum(e.Op, left, right))
	}
	switch {
	case e.Op == "+":
		return m.rounded(e.Type, a+b)
	case e.Op == "-":
		return m.rounded(e.Type, a-b)
	case e.Op == "*":
		exact := float64(a * b)
		product := m.rounded(e.Type, exact)
		if m.fault == fusedProducts && !math.IsInf(product.Float, 0) {
			product.lost = exact - product.Float
		}
		return product
	case m.fault == reciprocals && e.Args[1].Op == OpLiteral:
		return m.rounded(e.Type, float64(a*m.rounded(e.Type, 1/b).Float))
	}
	return m.rounded(e.Type, a/b)
}

// fusedSum adds or subtracts, with one operand as it was before it was rounded, if either is a product.
func fusedSum(o Op, left, right Value) float64 {
	sign := 1.0
	if o == "-" {
		sign = -1
	}
	if left.lost != 0 {
		return fusedToOdd(sign, right.Float, left.Float+left.lost)
	}
	return fusedToOdd(sign, right.Float+right.lost, left.Float)
}

func integerOperation(e *Expr, a, b int64) int64 {
	switch e.Op {
	case "+", OpWrapAdd:
		return a + b
	case "-", OpWrapSub:
		return a - b
	case "*":
		return a * b
	case "/":
		return int64(uint64(a) / uint64(b))
	case "<<":
		return a << b
	case ">>":
		return int64(uint64(a) >> b)
	case "&":
		return a & b
	}
	return a | b
}
