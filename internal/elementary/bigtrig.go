package elementary

import (
	"math/big"
	"sync"
)

const (
	// MaxPrecision is the most bits that BigSinCos can give.
	MaxPrecision = 4096
	// angleBits covers the whole turns in the largest float64, which reduction throws away.
	angleBits = 1100
)

// AngleUnit is what an angle is counted in.
type AngleUnit int

// The units of angle.
const (
	Degrees AngleUnit = iota
	Radians
)

// halfPi has enough bits to reduce any angle, from Machin's π/4 = 4 atan(1/5) − atan(1/239).
var halfPi = sync.OnceValue(func() *big.Rat {
	one := new(big.Int).Lsh(big.NewInt(1), MaxPrecision+angleBits)
	first := new(big.Int).Lsh(atanOfInverse(5, one), 3)
	second := new(big.Int).Lsh(atanOfInverse(239, one), 1)
	return new(big.Rat).SetFrac(first.Sub(first, second), one)
})

// atanOfInverse returns atan(1/n) in fixed point.
func atanOfInverse(n int64, one *big.Int) *big.Int {
	sum, term := new(big.Int), new(big.Int)
	power := new(big.Int).Quo(one, big.NewInt(n))
	ratio := big.NewInt(-n * n)
	for odd := int64(1); power.Sign() != 0; odd += 2 {
		sum.Add(sum, term.Quo(power, big.NewInt(odd)))
		power.Quo(power, ratio)
	}
	return sum
}

// BigSinCos returns the sine and cosine of an angle within float64's range, to all but the last few of so many bits.
// Whole quarter turns come off exactly, so 0, ±½ and ±1, the only rational results in degrees, are exact.
func BigSinCos(angle *big.Rat, unit AngleUnit, precision uint) (sin, cos *big.Float) {
	float := func() *big.Float { return new(big.Float).SetPrec(precision) }
	quarters, rest, whole := inQuarterTurns(angle, unit)
	if isThird := new(big.Int).Mul(rest, big.NewInt(3)).CmpAbs(whole) == 0; isThird {
		sin = float().SetFloat64(float64(rest.Sign()) / 2)
	} else {
		share := float().Quo(float().SetInt(rest), float().SetInt(whole))
		sin = sineSeries(share.Mul(share, float().SetRat(halfPi())))
	}
	cos = float().SetInt64(1)
	if square := float().Mul(sin, sin); counts(square, cos) {
		cos.Sqrt(cos.Sub(cos, square))
	}
	for range quarters {
		sin, cos = cos, sin.Neg(sin)
	}
	return sin, cos
}

// inQuarterTurns splits an angle into 0 to 3 quarter turns, and a further rest/whole of one, which is at most a half.
func inQuarterTurns(angle *big.Rat, unit AngleUnit) (quarters int64, rest, whole *big.Int) {
	quarter := big.NewRat(90, 1)
	if unit == Radians {
		quarter = halfPi()
	}
	whole = new(big.Int).Mul(angle.Denom(), quarter.Num())
	count := new(big.Int).Mul(angle.Num(), quarter.Denom())
	count, rest = count.DivMod(count, whole, new(big.Int))
	if new(big.Int).Lsh(rest, 1).Cmp(whole) > 0 {
		count.Add(count, big.NewInt(1))
		rest.Sub(rest, whole)
	}
	return count.Mod(count, big.NewInt(4)).Int64(), rest, whole
}

// sineSeries sums Taylor's series, for |x| up to π/4.
func sineSeries(x *big.Float) *big.Float {
	sum, term := new(big.Float).Set(x), new(big.Float).Set(x)
	ratio := new(big.Float).Mul(x, x)
	ratio.Neg(ratio)
	for n := int64(2); ; n += 2 {
		term.Mul(term, ratio)
		term.Quo(term, new(big.Float).SetInt64(n*(n+1)))
		if !counts(term, sum) {
			return sum
		}
		sum.Add(sum, term)
	}
}

// counts reports whether a term reaches a sum's last bit. Adding one far below it would cost a shift of that length.
func counts(term, sum *big.Float) bool {
	return term.Sign() != 0 && sum.MantExp(nil)-term.MantExp(nil) <= int(sum.Prec())
}
