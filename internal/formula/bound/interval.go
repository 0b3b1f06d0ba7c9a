package bound

import (
	"math"

	"ulpscope/internal/elementary/rounded"
)

// interval is the numbers from low to high, which may be infinite. Its arithmetic rounds outwards.
type interval struct{ low, high float64 }

var (
	inf        = math.Inf(1)
	everything = interval{-inf, inf}
	zero       = interval{}
	one        = interval{1, 1}
	upToOne    = interval{0, 1}
)

func point(x float64) interval  { return interval{x, x} }
func within(x float64) interval { return interval{-x, x} }

func lesser(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func greater(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

// most and least are the greatest and the least magnitude.
func (a interval) most() float64  { return greater(-a.low, a.high) }
func (a interval) least() float64 { return greater(0, greater(a.low, -a.high)) }

func (a interval) isPoint() bool        { return a.low == a.high }
func (a interval) bounded() bool        { return a.most() < inf }
func (a interval) holds(x float64) bool { return a.low <= x && x <= a.high }
func (a interval) neg() interval        { return interval{-a.high, -a.low} }
func (a interval) abs() interval        { return interval{a.least(), a.most()} }

func (a interval) middle() float64 { return float64(a.low/2) + float64(a.high/2) }

func (a interval) hull(b interval) interval {
	return interval{lesser(a.low, b.low), greater(a.high, b.high)}
}

// clamp moves both ends into b.
func (a interval) clamp(b interval) interval {
	return interval{lesser(greater(a.low, b.low), b.high), lesser(greater(a.high, b.low), b.high)}
}

// next returns the float64 above x. It leaves +Inf alone.
func next(x float64) float64 {
	switch {
	case x > 0 && x < inf:
		return math.Float64frombits(math.Float64bits(x) + 1)
	case x < 0:
		return math.Float64frombits(math.Float64bits(x) - 1)
	case x == 0:
		return math.SmallestNonzeroFloat64
	}
	return inf
}

// up rounds a result upwards, given what rounding it to nearest left over. A NaN there stands for an overflow.
func up(result, leftOver float64) float64 {
	if leftOver <= 0 {
		return result
	}
	return next(result)
}

// nearUnderflow is where a product's or a quotient's remainder may itself be rounded.
const nearUnderflow = 0x1p-960

func addUp(a, b float64) float64 {
	sum := rounded.Sum(a, b)
	return up(sum.Hi, sum.Lo)
}

// mulUp takes zero times infinity for zero, since an infinite end stands for large finite numbers.
func mulUp(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	product := rounded.Product(a, b)
	if math.Abs(product.Hi) < nearUnderflow {
		return tinyUp(product.Hi)
	}
	return up(product.Hi, product.Lo)
}

// tinyUp rounds up a result that is not exactly zero, without changing its sign.
func tinyUp(x float64) float64 {
	if x == 0 && math.Signbit(x) {
		return 0
	}
	return next(x)
}

// divUp takes a positive b.
func divUp(a, b float64) float64 {
	quotient := a / b
	switch {
	case a == 0:
		return 0
	case math.Abs(quotient) < nearUnderflow || math.Abs(a) < nearUnderflow:
		return tinyUp(quotient)
	}
	return up(quotient, math.FMA(-quotient, b, a))
}

func (a interval) add(b interval) interval {
	return interval{-addUp(-a.low, -b.low), addUp(a.high, b.high)}
}

func (a interval) sub(b interval) interval { return a.add(b.neg()) }

func (a interval) mul(b interval) interval {
	if a.high <= 0 {
		a, b = a.neg(), b.neg()
	}
	if a.low < 0 {
		low := greater(mulUp(-a.low, b.high), mulUp(a.high, -b.low))
		return interval{-low, greater(mulUp(a.low, b.low), mulUp(a.high, b.high))}
	}
	forLow, forHigh := a.low, a.high
	if b.low < 0 {
		forLow = a.high
	}
	if b.high < 0 {
		forHigh = a.low
	}
	return interval{-mulUp(forLow, -b.low), mulUp(forHigh, b.high)}
}

func (a interval) square() interval {
	least, most := a.least(), a.most()
	return interval{-mulUp(-least, least), mulUp(most, most)}
}

func (a interval) div(b interval) interval {
	if b.high < 0 {
		a, b = a.neg(), b.neg()
	}
	if b.low <= 0 {
		return everything
	}
	forLow, forHigh := b.high, b.low
	if a.low < 0 {
		forLow = b.low
	}
	if a.high < 0 {
		forHigh = b.high
	}
	return interval{-divUp(-a.low, forLow), divUp(a.high, forHigh)}
}

// sqrt leaves out any negative part.
func (a interval) sqrt() interval {
	a = a.clamp(interval{0, inf})
	low, high := math.Sqrt(a.low), math.Sqrt(a.high)
	if a.low > 0 && a.low < nearUnderflow || a.high > 0 && a.high < nearUnderflow {
		return interval{greater(-next(-low), 0), next(high)}
	}
	return interval{-up(-low, math.FMA(low, low, -a.low)), up(high, math.FMA(-high, high, a.high))}
}

func (a interval) rounded(p rounded.Precision) interval {
	return interval{p.Round(a.low), p.Round(a.high)}
}
