package expr

import (
	"math/big"

	"ulpscope/internal/ieee"
)

var unity = big.NewRat(1, 1)

// power returns x^y rounded once, with the special cases of IEEE 754's pow.
func power(f ieee.Format, x, y ieee.Real, mode ieee.Rounding) (ieee.Value, ieee.Flags) {
	if result, flags, special := specialPower(x, y); special {
		v, more := f.Round(result, mode)
		return v, flags | more
	}
	result := ieee.Real{Neg: x.Neg && isOdd(y)}
	magnitude := realPower(exactly(x.Abs), exactly(y.Rat()))
	switch {
	case magnitude.Known():
		result.Abs = magnitude.low
	case (x.Abs.Cmp(unity) > 0) != y.Neg: // beyond every format, at one end or the other
		result.Abs = ieee.Pow2(rangeBits)
	default:
		result.Abs = ieee.Pow2(-rangeBits)
	}
	v, flags := f.Round(result, mode)
	if !magnitude.Exact() {
		flags |= ieee.Inexact
	}
	return v, flags
}

func isOdd(x ieee.Real) bool {
	return x.Class == ieee.Finite && x.Abs.IsInt() && x.Abs.Num().Bit(0) == 1
}

// specialPower answers unless x and y are finite, neither is zero, and the result is real.
func specialPower(x, y ieee.Real) (result ieee.Real, flags ieee.Flags, special bool) {
	isZero := func(r ieee.Real) bool { return r.Class == ieee.Finite && r.Abs.Sign() == 0 }
	againstOne := 1
	if x.Class == ieee.Finite {
		againstOne = x.Abs.Cmp(unity)
	}
	switch {
	case isZero(y), againstOne == 0 && (!x.Neg || y.Class == ieee.Infinite):
		return ieee.Real{Abs: unity}, 0, true
	case x.Class == ieee.NotANumber || y.Class == ieee.NotANumber:
		return notANumber, 0, true
	case isZero(x) || x.Class == ieee.Infinite || y.Class == ieee.Infinite:
		result = ieee.Real{Neg: x.Neg && isOdd(y), Abs: new(big.Rat)}
		if (againstOne > 0) != y.Neg {
			result.Class = ieee.Infinite
		}
		if isZero(x) && y.Neg && y.Class == ieee.Finite {
			flags = ieee.DivideByZero
		}
		return result, flags, true
	case x.Neg && !y.Abs.IsInt():
		return notANumber, ieee.Invalid, true
	}
	return ieee.Real{}, 0, false
}

// realPower bounds x^y in real numbers.
func realPower(x, y Bounds) Bounds {
	switch {
	case y.Exact() && y.low.IsInt():
		return wholePower(x, y.low.Num())
	case x.Exact() && x.low.Sign() == 0 && y.low.Sign() > 0:
		return x
	case x.low.Sign() <= 0:
		return Bounds{}
	case x.Exact() && y.Exact():
		return fractionalPower(x.low, y.low)
	}
	// For a positive base the power rises or falls steadily with each operand, so its extremes are at the corners.
	var ends []*big.Rat
	for _, base := range []*big.Rat{x.low, x.high} {
		for _, exponent := range []*big.Rat{y.low, y.high} {
			corner := fractionalPower(base, exponent)
			if !corner.Known() {
				return Bounds{}
			}
			ends = append(ends, corner.low, corner.high)
		}
	}
	return span(ends...)
}

// wholePower squares and multiplies. It stays exact for any integer that the calculator follows.
func wholePower(x Bounds, exponent *big.Int) Bounds {
	const exactBits = maxIntegerBits + 64
	if exponent.Sign() < 0 {
		x = inRealNumbers(Div, []Bounds{exactly(unity), x})
	}
	bits := new(big.Int).Abs(exponent)
	result := exactly(unity)
	for i := bits.BitLen() - 1; i >= 0 && result.Known(); i-- {
		result = inRealNumbers(Mul, []Bounds{result, result})
		if bits.Bit(i) == 1 {
			result = inRealNumbers(Mul, []Bounds{result, x})
		}
		result = result.within(exactBits)
	}
	return result
}

// fractionalPower bounds x^y for a positive x. Each bit of y's fraction stands for one more square root of x.
func fractionalPower(x, y *big.Rat) Bounds {
	// Leaving out the later bits changes the result by under ln(x) × 2^-fractionBits, and ln(x) is below 2^16.
	const fractionBits, workingBits, sureBits = 220, 320, 200

	// A rational result, such as 4^1.5, comes only from roots that are exact.
	for y.Denom().Bit(0) == 0 && x.Cmp(unity) != 0 {
		half := root(x)
		if !half.Exact() {
			break
		}
		x = half.low
		y = new(big.Rat).Add(y, y)
	}
	below := whole(y, Floor)
	result := wholePower(exactly(x), below.Num())
	if y.IsInt() || x.Cmp(unity) == 0 {
		return result
	}

	fraction := new(big.Rat).Sub(y, below)
	bits := whole(fraction.Mul(fraction, ieee.Pow2(fractionBits)), Floor).Num()
	factor := new(big.Float).SetPrec(workingBits).SetRat(x)
	product := new(big.Float).SetPrec(workingBits).SetInt64(1)
	for i := fractionBits - 1; bits.Sign() != 0 && i >= int(bits.TrailingZeroBits()); i-- {
		factor.Sqrt(factor)
		if bits.Bit(i) == 1 {
			product.Mul(product, factor)
		}
	}
	middle, _ := product.Rat(nil)
	margin := new(big.Rat).Mul(middle, ieee.Pow2(-sureBits))
	rest := span(new(big.Rat).Sub(middle, margin), new(big.Rat).Add(middle, margin))
	return inRealNumbers(Mul, []Bounds{result, rest})
}
