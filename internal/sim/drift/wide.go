package drift

import (
	"encoding/binary"
	"math"
	"math/big"
	"strconv"
	"strings"

	"ulpscope/internal/elementary"
	"ulpscope/internal/ieee"
)

// Wide is a number with hundreds of bits, and an exponent that survives 10^9 steps of any scale,
// which big.Float's does not. It never changes, and its zero value is zero.
type Wide struct {
	mant *big.Float // of magnitude in [0.5, 1); nil for zero
	exp  int64
}

// noiseBits are the low bits that a run's roundings may have spoilt.
const noiseBits = 64

// precision is a number of bits, and makes Wide numbers that have them.
type precision uint

func (p precision) new() *big.Float { return new(big.Float).SetPrec(uint(p)) }

func (p precision) rat(x *big.Rat) Wide { return wideOf(p.new().SetRat(x), 0) }

func (p precision) real(x ieee.Real) Wide { return p.rat(x.Rat()) }

// float needs a finite x.
func (p precision) float(x float64) Wide { return wideOf(p.new().SetFloat64(x), 0) }

// cosSin returns the cosine and sine of an angle.
func (p precision) cosSin(angle *big.Rat, radians bool) (cos, sin Wide) {
	unit := elementary.Degrees
	if radians {
		unit = elementary.Radians
	}
	s, c := elementary.BigSinCos(angle, unit, uint(p))
	return wideOf(c, 0), wideOf(s, 0)
}

// wideOf takes over x, and returns x × 2^exp.
func wideOf(x *big.Float, exp int64) Wide {
	if x.Sign() == 0 {
		return Wide{}
	}
	return Wide{x, exp + int64(x.MantExp(x))}
}

// IsZero reports whether a is zero.
func (a Wide) IsZero() bool { return a.mant == nil }

func (a Wide) neg() Wide {
	if a.IsZero() {
		return a
	}
	return Wide{new(big.Float).Neg(a.mant), a.exp}
}

// ldexp returns a × 2^exp.
func (a Wide) ldexp(exp int64) Wide { return Wide{a.mant, a.exp + exp} }

// add returns zero where nothing but noise is left, so that motions which close exactly do so here too.
func (a Wide) add(b Wide) Wide {
	s := scratches.Get().(*scratch)
	defer s.release()
	return s.keep(s.add(a, b))
}

func (s *scratch) add(a, b Wide) Wide {
	if a.IsZero() || !b.IsZero() && b.exp > a.exp {
		a, b = b, a
	}
	if b.IsZero() || a.exp-b.exp > int64(a.mant.Prec()) {
		return a
	}
	sum := s.next().Add(s.next().SetMantExp(b.mant, int(b.exp-a.exp)), a.mant)
	if sum.MantExp(nil) < noiseBits-int(a.mant.Prec()) {
		return Wide{}
	}
	return wideOf(sum, a.exp)
}

func (a Wide) sub(b Wide) Wide { return a.add(b.neg()) }

func (a Wide) mul(b Wide) Wide {
	s := scratches.Get().(*scratch)
	defer s.release()
	return s.keep(s.mul(a, b))
}

func (s *scratch) mul(a, b Wide) Wide {
	if a.IsZero() || b.IsZero() {
		return Wide{}
	}
	return wideOf(s.next().Mul(a.mant, b.mant), a.exp+b.exp)
}

// div needs a b that is not zero.
func (a Wide) div(b Wide) Wide {
	if a.IsZero() {
		return a
	}
	return wideOf(new(big.Float).Quo(a.mant, b.mant), a.exp-b.exp)
}

// sqrt needs an a that is not negative.
func (a Wide) sqrt() Wide {
	if a.IsZero() {
		return a
	}
	x := new(big.Float).SetMantExp(a.mant, int(a.exp&1))
	return wideOf(x.Sqrt(x), a.exp>>1)
}

// clamped is a as a big.Float, with an exponent far outside float64's range brought near to it.
func (a Wide) clamped() *big.Float {
	if a.IsZero() {
		return new(big.Float)
	}
	const beyond = 1100
	return new(big.Float).SetMantExp(a.mant, int(min(max(a.exp, -beyond), beyond)))
}

// Float64 returns the nearest float64, which may be an infinity or zero.
func (a Wide) Float64() float64 {
	x, _ := a.clamped().Float64()
	return x
}

// InRange reports whether Float64 holds a to its full precision, or exactly.
func (a Wide) InRange() bool {
	x, accuracy := a.clamped().Float64()
	return accuracy == big.Exact || math.Abs(x) >= 0x1p-1022 && finite(x)
}

func (a Wide) rounded(f ieee.Format) float64 {
	x, _ := a.clamped().Rat(nil)
	return round(f, ieee.FromRat(x))
}

func round(f ieee.Format, x ieee.Real) float64 {
	v, _ := f.Round(x, ieee.NearestEven)
	return v.Float64()
}

// Decimal writes a to the given number of digits with an exponent, in about the same time whatever its size.
func (a Wide) Decimal(digits int) string {
	if a.IsZero() {
		return "0"
	}
	tens := int64(float64(a.exp) * (math.Ln2 / math.Ln10))
	p := precision(a.mant.Prec())
	power, square := p.float(1), p.float(10)
	for n := max(tens, -tens); n > 0; n >>= 1 {
		if n&1 == 1 {
			power = power.mul(square)
		}
		square = square.mul(square)
	}
	scaled := a.div(power)
	if tens < 0 {
		scaled = a.mul(power)
	}
	mant, rest, _ := strings.Cut(scaled.clamped().Text('e', digits-1), "e")
	more, _ := strconv.ParseInt(rest, 10, 64)
	if digits > 1 {
		mant = strings.TrimSuffix(strings.TrimRight(mant, "0"), ".")
	}
	return mant + "e" + strconv.FormatInt(tens+more, 10)
}

// dd keeps a to about 106 bits. Rounding to 127 first clears the noise from a number that float64 holds exactly.
func (a Wide) dd() doubleDouble { return a.ddPlus(Wide{}) }

// ddPlus is dd of a + b.
func (a Wide) ddPlus(b Wide) doubleDouble {
	s := scratches.Get().(*scratch)
	defer s.release()
	a = s.add(a, b)
	if a.IsZero() || a.exp > 1024 || a.exp < -1021 {
		return doubleDouble{hi: a.Float64()}
	}
	var bytes [16]byte
	x := s.next().SetPrec(127).Set(a.mant)
	whole, _ := x.SetMantExp(x, 127).Int(&s.whole)
	whole.FillBytes(bytes[:])
	high, low := binary.BigEndian.Uint64(bytes[:8]), binary.BigEndian.Uint64(bytes[8:])
	const pastFloat64 = 1<<(64-53) - 1 // the bits of a word that float64 has no room for
	tail := float64(high&pastFloat64) + float64(float64(low)*0x1p-64)
	sum := exactSum(float64(high&^pastFloat64), tail)
	sign := float64(a.mant.Sign())
	return doubleDouble{math.Ldexp(sign*sum.hi, int(a.exp)-63), math.Ldexp(sign*sum.lo, int(a.exp)-63)}
}
