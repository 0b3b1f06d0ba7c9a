package expr

import (
	"math"
	"math/big"
	"slices"

	"ulpscope/internal/ieee"
)

// Bounds holds a real number. The two ends are the same number unless it is irrational or too long to carry.
// The zero value holds none: an infinity, a division by zero, or something that cannot be decided.
type Bounds struct{ low, high *big.Rat }

const (
	boundBits = 512    // the precision of ends that are not exact
	rangeBits = 70_000 // numbers beyond 2^±rangeBits are given up on
)

func exactly(x *big.Rat) Bounds { return Bounds{x, x} }

func boundsOf(x ieee.Real) Bounds {
	if x.Class != ieee.Finite {
		return Bounds{}
	}
	return exactly(x.Rat())
}

// stored returns the steps' values.
func stored(steps []Step) []Bounds {
	values := make([]Bounds, len(steps))
	for i, step := range steps {
		values[i] = boundsOf(step.Real())
	}
	return values
}

// Known reports whether b holds a number.
func (b Bounds) Known() bool { return b.low != nil }

// Exact reports whether Rat is the number itself.
func (b Bounds) Exact() bool { return b.Known() && b.low == b.high }

// Rat returns the number itself if it is exact, and otherwise the bits that both ends agree on (128 at least),
// or zero for a number that cannot be told from zero.
func (b Bounds) Rat() *big.Rat {
	if b.Exact() {
		return b.low
	}
	if b.spansZero() {
		return new(big.Rat)
	}
	agreed := ieee.Log2(b.low) - ieee.Log2(new(big.Rat).Sub(b.high, b.low))
	return toBits(b.low, uint(max(agreed-16, 1)), big.ToNearestEven)
}

func (b Bounds) spansZero() bool { return b.low.Sign() <= 0 && b.high.Sign() >= 0 }

// sharp returns b if its ends are close enough for Rat to keep its promise, and otherwise nothing.
func (b Bounds) sharp() Bounds {
	if !b.Known() || b.Exact() {
		return b
	}
	scale := -128
	if !b.spansZero() {
		scale = ieee.Log2(b.low)
	}
	if ieee.Log2(new(big.Rat).Sub(b.high, b.low)) > scale-146 {
		return Bounds{}
	}
	return b
}

func toBits(x *big.Rat, bits uint, mode big.RoundingMode) *big.Rat {
	rounded, _ := new(big.Float).SetPrec(bits).SetMode(mode).SetRat(x).Rat(nil)
	return rounded
}

// within loosens b if that is what it takes to keep its ends under size bits.
func (b Bounds) within(size int) Bounds {
	if !b.Known() {
		return b
	}
	for _, x := range []*big.Rat{b.low, b.high} {
		if exp := x.Num().BitLen() - x.Denom().BitLen(); max(exp, -exp) > rangeBits {
			return Bounds{}
		}
	}
	if b.Exact() && b.low.Num().BitLen()+b.low.Denom().BitLen() <= size {
		return b
	}
	return span(toBits(b.low, boundBits, big.ToNegativeInf), toBits(b.high, boundBits, big.ToPositiveInf))
}

// span returns the least bounds that hold all of xs.
func span(xs ...*big.Rat) Bounds {
	low, high := slices.MinFunc(xs, (*big.Rat).Cmp), slices.MaxFunc(xs, (*big.Rat).Cmp)
	if low.Cmp(high) == 0 {
		return exactly(low)
	}
	return Bounds{low, high}
}

// combine applies an operation whose extremes lie at the ends of its operands.
func combine(op func(z, x, y *big.Rat) *big.Rat, a, b Bounds) Bounds {
	if a.Exact() && b.Exact() {
		return exactly(op(new(big.Rat), a.low, b.low))
	}
	return span(
		op(new(big.Rat), a.low, b.low), op(new(big.Rat), a.low, b.high),
		op(new(big.Rat), a.high, b.low), op(new(big.Rat), a.high, b.high),
	)
}

// inRealNumbers applies op without any rounding.
func inRealNumbers(op Op, x []Bounds) Bounds {
	if slices.ContainsFunc(x, func(b Bounds) bool { return !b.Known() }) {
		return Bounds{}
	}
	a := x[0]
	switch op {
	case Add:
		return combine((*big.Rat).Add, a, x[1])
	case Sub:
		return combine((*big.Rat).Sub, a, x[1])
	case Mul:
		return combine((*big.Rat).Mul, a, x[1])
	case FMA:
		return combine((*big.Rat).Add, combine((*big.Rat).Mul, a, x[1]), x[2])
	case Div:
		if x[1].spansZero() {
			return Bounds{}
		}
		return combine((*big.Rat).Quo, a, x[1])
	case Neg:
		return span(new(big.Rat).Neg(a.low), new(big.Rat).Neg(a.high))
	case Abs:
		ends := []*big.Rat{new(big.Rat).Abs(a.low), new(big.Rat).Abs(a.high)}
		if a.spansZero() {
			ends = append(ends, new(big.Rat))
		}
		return span(ends...)
	case Sqrt:
		if a.low.Sign() < 0 {
			return Bounds{}
		}
		return span(root(a.low).low, root(a.high).high)
	case Cast:
		return a
	case Pow:
		return realPower(a, x[1])
	case FloorDiv:
		return inRealNumbers(Floor, []Bounds{inRealNumbers(Div, x)})
	case Rem:
		return leftOver(Trunc, a, x[1])
	case Mod:
		return leftOver(Floor, a, x[1])
	case RoundPlaces:
		return toPlaces(a, x[1])
	}
	return span(whole(a.low, op), whole(a.high, op))
}

// leftOver is what remains of x once y is taken from it as often as their quotient, made whole by op, says.
func leftOver(op Op, x, y Bounds) Bounds {
	times := inRealNumbers(op, []Bounds{inRealNumbers(Div, []Bounds{x, y})})
	return inRealNumbers(Sub, []Bounds{x, inRealNumbers(Mul, []Bounds{times, y})})
}

// toPlaces rounds x to so many decimal places, with halves to even.
func toPlaces(x, places Bounds) Bounds {
	const most = 4300 // further out, no number that the calculator follows has a digit
	if !places.Exact() || !places.low.IsInt() {
		return Bounds{}
	}
	count, _ := places.low.Float64()
	count = max(-most, min(count, most))
	scale := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(math.Abs(count))), nil))
	if count < 0 {
		scale.Inv(scale)
	}
	scaled := inRealNumbers(RoundEven, []Bounds{combine((*big.Rat).Mul, x, exactly(scale))})
	return combine((*big.Rat).Quo, scaled, exactly(scale))
}

// root bounds √(n/d) = √(nd)/d, exactly if it is rational.
func root(x *big.Rat) Bounds {
	square := new(big.Int).Mul(x.Num(), x.Denom())
	square.Lsh(square, 2*boundBits)
	below := new(big.Int).Sqrt(square)
	den := new(big.Int).Lsh(x.Denom(), boundBits)
	low := new(big.Rat).SetFrac(below, den)
	if new(big.Int).Mul(below, below).Cmp(square) == 0 {
		return exactly(low)
	}
	return Bounds{low, new(big.Rat).SetFrac(below.Add(below, big.NewInt(1)), den)}
}

// whole rounds x to a whole number, as op does.
func whole(x *big.Rat, op Op) *big.Rat {
	below, rest := new(big.Int).DivMod(x.Num(), x.Denom(), new(big.Int))
	fractional := rest.Sign() != 0
	againstHalf := rest.Lsh(rest, 1).Cmp(x.Denom())
	var up bool
	switch op {
	case Ceil:
		up = fractional
	case Trunc:
		up = fractional && x.Sign() < 0
	case Round:
		up = againstHalf > 0 || againstHalf == 0 && x.Sign() > 0
	case RoundEven:
		up = againstHalf > 0 || againstHalf == 0 && below.Bit(0) == 1
	case RoundHalfUp:
		up = againstHalf >= 0
	}
	if up {
		below.Add(below, big.NewInt(1))
	}
	return new(big.Rat).SetInt(below)
}
