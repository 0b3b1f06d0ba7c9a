// Package rounded computes elementary functions correctly rounded to half, single or double precision, with the same
// bits on every processor. Each function exists in float64, in pairs of float64 and in big numbers. The first two come
// with a bound on their error, and Round moves on to the next only when that bound leaves the rounding in doubt.
package rounded

import (
	"math"
	"math/big"

	"ulpscope/internal/ieee"
)

// Func is an elementary function. Those of one argument ignore their second, which should be zero.
type Func uint8

// The functions. Atan2 takes the rise first, as in C.
const (
	Exp Func = iota
	Exp2
	Log
	Log2
	Sin
	Cos
	Tan
	Asin
	Acos
	Atan
	Atan2
	Pow
	Rsqrt
)

// Round returns f rounded once to p, to nearest and ties to even, with C's special cases.
func (f Func) Round(p Precision, x, y float64) float64 {
	if x != 0 {
		if value, ok := f.quickly(p, x, y); ok {
			return value
		}
	}
	if value, ok := f.special(x, y); ok {
		return p.Round(value)
	}
	if f == Pow {
		return powSign(x, y) * roundPow(p, math.Abs(x), y)
	}
	return f.slowly(p, x, y)
}

func (f Func) quickly(p Precision, x, y float64) (float64, bool) {
	if p == Double {
		value, slack := f.Wide(Pair{Hi: x}, Pair{Hi: y})
		above := value.Hi + (value.Lo + slack)
		return above, above == value.Hi+(value.Lo-slack)
	}
	value, slack := f.Fast(x, y)
	return p.Round(value), p.Round(value+slack) == p.Round(value-slack)
}

// special covers zeros and what is next to them, infinities, NaNs and arguments outside the domain.
func (f Func) special(x, y float64) (float64, bool) {
	edge := x == 0 || math.IsInf(x, 0) || math.IsNaN(x)
	if size := math.Abs(x); size > 0 && size <= least {
		switch f {
		case Sin, Tan, Asin, Atan:
			return x, true
		case Cos, Exp, Exp2:
			return 1, true
		}
	}
	// On these arguments the standard library only looks its answer up, so it is the same everywhere.
	switch f {
	case Exp, Exp2:
		if x > 1100 {
			return math.Inf(1), true
		}
		if x < -1100 {
			return 0, true
		}
		if f == Exp2 && x == math.Floor(x) {
			return math.Ldexp(1, int(x)), true
		}
		return math.Exp(x), edge
	case Log, Log2:
		return math.Log(x), edge || x < 0
	case Sin, Tan:
		return math.Sin(x), edge
	case Cos:
		return math.Cos(x), edge
	case Asin:
		return math.Asin(x), edge || math.Abs(x) > 1
	case Acos:
		return math.Acos(x), edge || math.Abs(x) > 1
	case Atan:
		return math.Atan(x), edge
	case Atan2:
		return math.Atan2(x, y), edge || y == 0 || math.IsInf(y, 0) || math.IsNaN(y)
	case Pow:
		return math.Pow(x, y), edge || y == 0 || math.IsInf(y, 0) || math.IsNaN(y) || math.IsNaN(powSign(x, y))
	}
	return 1 / math.Sqrt(x), edge || x < 0
}

// roundPow settles overflow, underflow and small whole powers, which are often ties, without a logarithm.
func roundPow(p Precision, x, y float64) float64 {
	if _, exponent := math.Frexp(x); exponent > 1 || exponent < 0 {
		// log2 x lies between exponent − 1 and exponent.
		doublings := y * float64(exponent-1)
		if exponent < 0 {
			doublings = y * float64(exponent)
		}
		if limit := float64(2 * p.Format().Bias()); math.Abs(doublings) > limit {
			return max(0, doublings*math.Inf(1))
		}
	}
	if y != math.Floor(y) || y < 1 || y > 64 {
		return Pow.slowly(p, x, y)
	}
	power := working(53 * y).whole(1)
	for range int(y) {
		power.Mul(power, big.NewFloat(x))
	}
	return p.RoundBig(power)
}

// slowly raises the precision until the rounding is certain. What is still in doubt at the end is an exact tie:
// the nearest miss, atan2 of a subnormal slope, is settled by 2,200 bits.
func (f Func) slowly(p Precision, x, y float64) float64 {
	var value *big.Float
	for _, prec := range []uint{128, 320, 2400} {
		value = f.Big(big.NewFloat(x), big.NewFloat(y), prec)
		slack := shifted(value, -int(prec))
		w := working(prec + 64)
		if above := p.RoundBig(w.add(value, slack)); above == p.RoundBig(w.sub(value, slack)) {
			return above
		}
	}
	return p.RoundBig(value.SetPrec(64))
}

// RoundBig rounds a finite x once.
func (p Precision) RoundBig(x *big.Float) float64 {
	if p == Double {
		value, _ := x.Float64()
		return value
	}
	// Cut to an odd last bit, which no second rounding can take for a tie.
	cut := new(big.Float).SetPrec(53).SetMode(big.ToZero).Set(x)
	value, _ := cut.Float64()
	if cut.Acc() != big.Exact && !math.IsInf(value, 0) {
		value = math.Float64frombits(math.Float64bits(value) | 1)
	}
	return p.Round(value)
}

// RoundReal rounds an exact number once.
func (p Precision) RoundReal(x ieee.Real) float64 {
	value, _ := p.Format().Round(x, ieee.NearestEven)
	return value.Float64()
}
