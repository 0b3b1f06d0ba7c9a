package world

import (
	"math"

	"ulpscope/internal/ieee"
)

// arithmetic adds and multiplies in a format whose values float64 holds. It uses the processor for float32 and
// float64. For the rest it takes float64's result with its exact remainder, so that it too rounds only once.
type arithmetic struct {
	hardware                  int // the format's width if the processor has it, else 0
	precision, minExp, maxExp int
	largest                   float64
	overflow                  uint64 // the bits of what lies past largest; as a NaN it would make equal scenes differ
}

func arithmeticOf(f ieee.Format) arithmetic {
	overflow, _ := f.Round(ieee.FromFloat64(math.Inf(1)), ieee.NearestEven)
	a := arithmetic{
		precision: f.Precision(), minExp: f.MinExp(), maxExp: f.MaxExp(),
		largest: f.Max().Float64(), overflow: math.Float64bits(overflow.Float64()),
	}
	if f == ieee.F32 || f == ieee.F64 {
		a.hardware = f.Width()
	}
	return a
}

func (a *arithmetic) add(x, y float64) float64 {
	sum := x + y
	switch a.hardware {
	case 32:
		return float64(float32(sum)) // float64 has over twice the bits, so rounding twice does no harm
	case 64:
		return sum
	}
	fromY := sum - x
	return a.round(sum, (x-(sum-fromY))+(y-fromY))
}

func (a *arithmetic) mul(x, y float64) float64 {
	product := mul(x, y)
	switch a.hardware {
	case 32:
		return float64(float32(product))
	case 64:
		return product
	}
	return a.round(product, math.FMA(x, y, -product))
}

// round rounds x + remainder, where the remainder is too small to change x and so only breaks a tie.
func (a *arithmetic) round(x, remainder float64) float64 {
	if x != 0 && math.Abs(x) <= math.MaxFloat64 {
		gap := a.gap(x)
		exact := x / gap
		steps := math.RoundToEven(exact)
		if remainder != 0 && math.Abs(exact-steps) == 0.5 {
			steps = exact + math.Copysign(0.5, remainder)
		}
		x = mul(steps, gap)
	}
	if math.Abs(x) > a.largest {
		return math.Copysign(math.Float64frombits(a.overflow), x)
	}
	return x
}

// gap reads and writes float64's exponent field itself, which is much faster than math.Ilogb and math.Ldexp.
func (a *arithmetic) gap(x float64) float64 {
	const fractionBits, exponentMask, bias = 52, 0x7ff, 1023
	binade := int(math.Float64bits(x)>>fractionBits&exponentMask) - bias
	exponent := min(max(binade, a.minExp), bias) - a.precision + 1
	if exponent <= -bias { // a subnormal has no such field
		return math.Ldexp(1, exponent)
	}
	return math.Float64frombits(uint64(exponent+bias) << fractionBits)
}
