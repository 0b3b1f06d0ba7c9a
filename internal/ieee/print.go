package ieee

import (
	"fmt"
	"math"
	"math/big"
	"strings"
)

// Exact returns the whole decimal expansion, without an exponent; or inf, -inf or nan.
func (v Value) Exact() string {
	return v.print(func() string {
		m, place := v.Significand(), v.lastPlace()
		if place >= 0 {
			return shifted(m, place).String()
		}
		return positional(m.Mul(m, power(5, -place)).String(), place)
	})
}

// Shortest returns the decimal with the fewest digits that rounds to nearest as v, and of those the closest.
// It has an exponent only where zeros would swamp the digits: below 0.0001, and from 10,000,000 up.
func (v Value) Shortest() string {
	return v.print(func() string {
		digits, place, ok := v.shortestInWord()
		if !ok {
			digits, place = v.shortestDigits()
		}
		lead := place + len(digits) - 1
		if lead >= -4 && (lead <= 6 || place <= 0) {
			return positional(digits, place)
		}
		return fmt.Sprintf("%se%d", positional(digits, 1-len(digits)), lead)
	})
}

// HexFloat returns v as a C hexadecimal literal, such as 0x1.8p+1. A subnormal keeps its leading 0.
func (v Value) HexFloat() string {
	if v.Class() == ClassZero {
		return v.sign() + "0x0p+0"
	}
	return v.print(func() string {
		places := (v.format.FracBits + 3) / 4
		digits := fmt.Sprintf("%0*x", places+1, shifted(v.Significand(), 4*places-v.format.FracBits))
		return fmt.Sprintf("0x%sp%+d", withPoint(digits[:1], digits[1:]), v.Exponent())
	})
}

func (v Value) String() string { return v.Shortest() }

// print spells the special values, and signs what magnitude returns for the others.
func (v Value) print(magnitude func() string) string {
	switch v.Class() {
	case ClassNaN:
		return "nan"
	case ClassInfinite:
		return v.sign() + "inf"
	case ClassZero:
		return v.sign() + "0"
	}
	return v.sign() + magnitude()
}

func (v Value) sign() string {
	if v.Negative() {
		return "-"
	}
	return ""
}

// shortestDigits returns the digits of Shortest and the power of ten that the last is worth. It lists the decimals
// between v's rounding boundaries on a fine grid, and coarsens the grid while one remains.
func (v Value) shortestDigits() (string, int) {
	m := v.Significand()
	// inUnits returns v plus so many quarters of its gap, in units of 10^place.
	quarter := v.lastPlace() - 2
	inUnits := func(quarters int64, place int) Cut {
		x := new(big.Int).Add(shifted(m, 2), big.NewInt(quarters))
		x.Mul(x, Pow10(max(-place, 0)))
		return quotient{x, Pow10(max(place, 0)), quarter}.cutAt(0)
	}
	below := int64(-2)
	if v.Fraction().Sign() == 0 && v.ExponentField() > 1 {
		below = -1 // the gap halves below a power of two
	}
	place := int(math.Floor(float64(quarter)*math.Log10(2))) - 1
	lowCut, highCut := inUnits(below, place), inUnits(2, place)
	low, high := lowCut.Kept, highCut.Kept
	ownsTies := m.Bit(0) == 0
	if !lowCut.Exact() || !ownsTies {
		low.Add(low, one)
	}
	if highCut.Exact() && !ownsTies {
		high.Sub(high, one)
	}

	// The grid stops at v's own leading digit, so that 8 is not written as 10.
	ten := big.NewInt(10)
	centre := inUnits(0, place).Kept
	for centre.Quo(centre, ten).Sign() > 0 {
		coarseLow := new(big.Int).Add(low, big.NewInt(9))
		coarseLow.Quo(coarseLow, ten)
		coarseHigh := new(big.Int).Quo(high, ten)
		if coarseLow.Cmp(coarseHigh) > 0 {
			break
		}
		low, high = coarseLow, coarseHigh
		place++
	}
	best := inUnits(0, place).rounded(false, NearestEven)
	if best.Cmp(low) < 0 {
		best = low
	} else if best.Cmp(high) > 0 {
		best = high
	}
	all := best.String()
	digits := strings.TrimRight(all, "0")
	return digits, place + len(all) - len(digits)
}

// positional writes digits × 10^place without an exponent.
func positional(digits string, place int) string {
	if place >= 0 {
		return digits + strings.Repeat("0", place)
	}
	digits = strings.Repeat("0", max(1-place-len(digits), 0)) + digits
	return withPoint(digits[:len(digits)+place], digits[len(digits)+place:])
}

// withPoint joins a whole part and a fraction, without trailing zeros.
func withPoint(whole, fraction string) string {
	if fraction = strings.TrimRight(fraction, "0"); fraction == "" {
		return whole
	}
	return whole + "." + fraction
}

func power(base int64, exp int) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(exp)), nil)
}

// smallTens are the powers of ten that printing an everyday number needs.
var smallTens = func() (tens [64]*big.Int) {
	for exp := range tens {
		tens[exp] = power(10, exp)
	}
	return tens
}()

// Pow10 returns 10^exp, for an exp of zero or more. The result must not be modified.
func Pow10(exp int) *big.Int {
	if exp < len(smallTens) {
		return smallTens[exp]
	}
	return power(10, exp)
}
