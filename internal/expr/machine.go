package expr

import (
	"cmp"
	"math"
	"math/big"

	"ulpscope/internal/ieee"
)

// Machine is one way to work out an expression.
type Machine struct {
	Format   ieee.Format
	Rounding ieee.Rounding
	// Wide, if set, is where operations round, unless their type is wider. Literals and the answer stay in Format, and
	// a comparison sees wide values.
	Wide        ieee.Format
	Fuse        bool // a*b+c rounds once
	FlushToZero bool // subnormal operands and results of arithmetic become zero
}

var notANumber = ieee.Real{Class: ieee.NotANumber}

// formatOf returns the format that a float node rounds to.
func (m Machine) formatOf(n Node) ieee.Format {
	own := cmp.Or(n.Type.Format, m.Format)
	if n.Op == Literal || n.Op == Cast || m.Wide.FracBits < own.FracBits {
		return own
	}
	return m.Wide
}

func (m Machine) flushes(n Node) bool {
	return m.FlushToZero && n.Op != Literal && n.Op != Neg && n.Op != Abs
}

func flushed(v ieee.Value) ieee.Value {
	if v.Class() != ieee.ClassSubnormal {
		return v
	}
	return v.Format().Zero(v.Negative())
}

func (m Machine) apply(n Node, operands []Step) (Step, error) {
	step := Step{Node: n}
	if n.Type.Integer {
		var err error
		if step.Whole, err = integerResult(n, operands); err != nil {
			return step, err
		}
		step.Value = ieee.Whole(step.Whole).Nearest(ieee.F128)
		return step, nil
	}
	step.Value, step.Flags = m.floatResult(n, operands)
	if m.flushes(n) && step.Value.Class() == ieee.ClassSubnormal {
		step.Value = flushed(step.Value)
		step.Flags |= ieee.Underflow | ieee.Inexact
	}
	return step, nil
}

func (m Machine) floatResult(n Node, operands []Step) (ieee.Value, ieee.Flags) {
	f, mode := m.formatOf(n), m.Rounding
	if n.Op == Literal {
		v, _ := f.Round(n.Number.Real, mode)
		return v, 0
	}
	x, y := operands[0].Value, operands[len(operands)-1].Value
	switch n.Op {
	case Add:
		return f.Add(x, y, mode)
	case Sub:
		return f.Sub(x, y, mode)
	case Mul:
		return f.Mul(x, y, mode)
	case Div:
		if allIntegers(operands) && !operands[1].isZero() {
			return m.rounded(n, operands, x.Negative() != y.Negative())
		}
		return f.Div(x, y, mode)
	case Sqrt:
		return f.Sqrt(x, mode)
	case FMA:
		return f.FMA(x, operands[1].Value, y, mode)
	case Pow:
		return power(f, operands[0].Real(), operands[1].Real(), mode)
	case Cast:
		if allIntegers(operands) {
			return m.rounded(n, operands, false)
		}
		return f.Convert(x, mode)
	case Abs, Neg:
		return m.withSign(n, x), 0
	case Rem, Mod:
		return m.remainder(n, operands)
	case FloorDiv:
		return floorDivide(x.Float64(), y.Float64())
	case RoundHalfUp, RoundPlaces:
		if !x.IsFinite() {
			return f.Convert(x, mode)
		}
		return m.rounded(n, operands, x.Negative())
	}
	return f.Integral(x, directions[n.Op])
}

// rounded rounds the exact result of an operation on finite operands, and gives a zero the sign asked for.
func (m Machine) rounded(n Node, operands []Step, negativeZero bool) (ieee.Value, ieee.Flags) {
	exact := inRealNumbers(n.Op, stored(operands)).Rat()
	if exact.Sign() == 0 {
		return m.formatOf(n).Zero(negativeZero), 0
	}
	return m.formatOf(n).Round(ieee.FromRat(exact), m.Rounding)
}

// withSign negates x or takes its magnitude. Neither rounds, so x keeps its format unless a language widens it.
func (m Machine) withSign(n Node, x ieee.Value) ieee.Value {
	switch {
	case n.Type != Type{}:
		x, _ = m.formatOf(n).Convert(x, m.Rounding)
	case n.Op == Neg && x.Format().Unsigned:
		x, _ = ieee.F16.Convert(x, m.Rounding) // f16 is the unsigned formats with a sign and more bits
	}
	if n.Op == Neg {
		return x.Neg()
	}
	return x.Abs()
}

func (m Machine) remainder(n Node, operands []Step) (ieee.Value, ieee.Flags) {
	f := m.formatOf(n)
	x, y := operands[0].Value, operands[1].Value
	nan, _ := f.Round(notANumber, m.Rounding)
	signOf := x
	if n.Op == Mod {
		signOf = y
	}
	switch {
	case x.IsNaN() || y.IsNaN():
		return nan, 0
	case !x.IsFinite() || operands[1].isZero():
		return nan, ieee.Invalid
	case y.IsFinite():
		return m.rounded(n, operands, signOf.Negative())
	case operands[0].isZero():
		return f.Zero(signOf.Negative()), 0
	case x.Negative() != signOf.Negative(): // Python adds the infinite divisor, to give the result its sign
		return f.Convert(y, m.Rounding)
	}
	return f.Convert(x, m.Rounding)
}

// floorDivide is Python's // on floats. It divides what is left once the remainder is taken off, so a quotient
// too large to be exact is rounded twice.
func floorDivide(x, y float64) (ieee.Value, ieee.Flags) {
	remainder := math.Mod(x, y)
	quotient := (x - remainder) / y
	if remainder != 0 && (remainder < 0) != (y < 0) {
		quotient--
	}
	result := math.Floor(quotient)
	if quotient-result > 0.5 {
		result++
	}
	if quotient == 0 {
		result = math.Copysign(0, x/y)
	}
	return ieee.F64.FromBits(new(big.Int).SetUint64(math.Float64bits(result))), floorDivideFlags(x, y, result)
}

func floorDivideFlags(x, y, result float64) ieee.Flags {
	switch {
	case math.IsNaN(result) && !math.IsNaN(x) && !math.IsNaN(y):
		return ieee.Invalid
	case math.IsInf(result, 0):
		return ieee.Overflow | ieee.Inexact
	}
	return 0
}
