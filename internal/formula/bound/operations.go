package bound

import (
	"math"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
)

// span encloses an operation's unrounded results.
func span(n *formula.Node, x, y, z interval) interval {
	switch n.Op {
	case formula.Neg:
		return x.neg()
	case formula.Abs:
		return x.abs()
	case formula.Sqrt:
		return x.sqrt()
	case formula.Floor, formula.Ceil, formula.Trunc, formula.Round:
		return interval{eval.Whole(n.Op, x.low), eval.Whole(n.Op, x.high)}
	case formula.Add:
		return x.add(y)
	case formula.Sub:
		if n.Args[0] == n.Args[1] {
			return zero
		}
		return x.sub(y)
	case formula.Mul, formula.FMA:
		product := x.mul(y)
		if n.Args[0] == n.Args[1] {
			product = x.square()
		}
		if n.Op == formula.FMA {
			return product.add(z)
		}
		return product
	case formula.Div:
		return x.div(y)
	case formula.Fmod:
		limit := lesser(x.most(), y.most())
		return x.sub(wholeQuotient(x, y).mul(y)).clamp(within(limit).clamp(x.hull(zero)))
	case formula.Min:
		return interval{lesser(x.low, y.low), lesser(x.high, y.high)}
	case formula.Max:
		return interval{greater(x.low, y.low), greater(x.high, y.high)}
	case formula.Less, formula.AtMost, formula.Equal, formula.Unequal:
		return compare(n.Op, x, y)
	case formula.Call:
		return function{n.Func, n.Precision == rounded.Double}.over(x, y)
	}
	return x
}

func wholeQuotient(x, y interval) interval {
	quotient := x.div(y)
	return interval{math.Trunc(quotient.low), math.Trunc(quotient.high)}
}

// compare encloses a comparison's 1 or 0.
func compare(op formula.Op, x, y interval) interval {
	result := interval{1, 0}
	for sign, possible := range [...]bool{x.low < y.high, x.low <= y.high && y.low <= x.high, x.high > y.low} {
		switch {
		case possible && op.Holds(sign-1):
			result.high = 1
		case possible:
			result.low = 0
		}
	}
	return result
}

// mayBeNaN reports whether an operation on floats from these intervals can give NaN.
func mayBeNaN(n *formula.Node, x, y, z interval) bool {
	switch n.Op {
	case formula.Add, formula.Sub:
		return !x.bounded() && !y.bounded()
	case formula.Mul, formula.FMA:
		zeroTimesInfinity := !x.bounded() && y.holds(0) || !y.bounded() && x.holds(0)
		return zeroTimesInfinity && n.Args[0] != n.Args[1] || n.Op == formula.FMA && !z.bounded()
	case formula.Div:
		return x.holds(0) && y.holds(0) || !x.bounded() && !y.bounded()
	case formula.Fmod:
		return y.holds(0) || !x.bounded()
	case formula.Sqrt:
		return x.low < 0
	case formula.Call:
		switch n.Func {
		case rounded.Sin, rounded.Cos, rounded.Tan:
			return !x.bounded()
		case rounded.Pow:
			// A zero of either sign may have a negative power.
			return x.low < 0 && !isWhole(y) || x.holds(0) && y.low < 0
		case rounded.Rsqrt:
			return x.low <= 0
		}
		return x.clamp(function{Func: n.Func}.domain()) != x
	}
	return false
}

func grainOf(n *formula.Node, x, y *state) float64 {
	switch {
	case n.Op == formula.Mul:
		return lesser(x.grain*y.grain, math.MaxFloat64)
	case n.Op.Integral() || n.Op.Compares():
		return 1
	case n.Op == formula.Div || n.Op == formula.Sqrt || n.Op == formula.Call || n.Op == formula.FMA:
		return 0
	}
	return lesser(x.grain, y.grain)
}

func isPowerOfTwo(x interval) bool { return x.isPoint() && math.Float64bits(x.low)<<12 == 0 }

// isExact reports whether an operation only scales by a power of two, without underflow.
func isExact(n *formula.Node, x, y, result interval) bool {
	normal := result.least() >= n.Precision.MinNormal()
	switch n.Op {
	case formula.Mul:
		return isPowerOfTwo(x) && (normal || x.least() >= 1) || isPowerOfTwo(y) && (normal || y.least() >= 1)
	case formula.Div:
		return isPowerOfTwo(y) && (normal || y.most() <= 1)
	case formula.Add:
		return n.Args[0] == n.Args[1]
	}
	return false
}
