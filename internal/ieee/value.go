package ieee

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/big"
)

// Class is the kind of value that a pattern holds.
type Class string

const (
	ClassZero      Class = "zero"
	ClassSubnormal Class = "subnormal"
	ClassNormal    Class = "normal"
	ClassInfinite  Class = "infinite"
	ClassNaN       Class = "nan"
)

// Value is a bit pattern in a format. Values compare with ==, which compares their patterns.
type Value struct {
	format Format
	bits   [2]uint64 // the low word first
}

// FromBits returns the value whose pattern is the low Width bits of bits.
func (f Format) FromBits(bits *big.Int) Value {
	var bytes [16]byte
	lowBits(bits, f.Width()).FillBytes(bytes[:])
	return Value{f, [2]uint64{binary.BigEndian.Uint64(bytes[8:]), binary.BigEndian.Uint64(bytes[:8])}}
}

// FromFields returns the value with this sign, exponent field and significand field, each cut to its width.
func (f Format) FromFields(neg bool, exponent int, significand *big.Int) Value {
	bits := big.NewInt(int64(exponent & f.topField()))
	if neg {
		bits.SetBit(bits, f.ExpBits, 1)
	}
	bits.Lsh(bits, uint(f.SignificandBits()))
	return f.FromBits(bits.Or(bits, lowBits(significand, f.SignificandBits())))
}

// Format returns the format that v is in.
func (v Value) Format() Format { return v.format }

// Bits returns the pattern.
func (v Value) Bits() *big.Int { return wordsToInt(v.bits) }

// low returns the pattern's lowest n bits.
func (v Value) low(n int) [2]uint64 {
	return [2]uint64{v.bits[0] & (1<<n - 1), v.bits[1] & (1<<max(n-64, 0) - 1)}
}

func wordsToInt(words [2]uint64) *big.Int {
	var bytes [16]byte
	binary.BigEndian.PutUint64(bytes[:8], words[1])
	binary.BigEndian.PutUint64(bytes[8:], words[0])
	return new(big.Int).SetBytes(bytes[:])
}

// Uint64 returns the low 64 bits of the pattern.
func (v Value) Uint64() uint64 { return v.bits[0] }

// Pattern returns the pattern as 0x and lower-case digits, padded to the format's width.
func (v Value) Pattern() string {
	var bytes [16]byte
	binary.BigEndian.PutUint64(bytes[:8], v.bits[1])
	binary.BigEndian.PutUint64(bytes[8:], v.bits[0])
	digits := hex.EncodeToString(bytes[:])
	return "0x" + digits[len(digits)-(v.format.Width()+3)/4:]
}

// bit reports whether bit i is set, counting from the lowest.
func (v Value) bit(i int) bool { return v.bits[i/64]>>(i%64)&1 == 1 }

// Negative reports whether the sign bit is set.
func (v Value) Negative() bool { return !v.format.Unsigned && v.bit(v.format.Width()-1) }

// ExponentField returns the biased exponent, as stored.
func (v Value) ExponentField() int {
	at := v.format.SignificandBits()
	if at >= 64 {
		return int(v.bits[1]>>(at-64)) & v.format.topField()
	}
	return int(v.bits[0]>>at|v.bits[1]<<(64-at)) & v.format.topField()
}

// SignificandField returns the bits below the exponent, as stored.
func (v Value) SignificandField() *big.Int { return wordsToInt(v.low(v.format.SignificandBits())) }

// Fraction returns the bits after the binary point.
func (v Value) Fraction() *big.Int { return wordsToInt(v.low(v.format.FracBits)) }

// Exponent returns the power of two that scales a finite value's significand.
func (v Value) Exponent() int { return max(v.ExponentField(), 1) - v.format.Bias() }

// Significand returns a finite value's significand, with the bit before the point, as a whole number.
func (v Value) Significand() *big.Int {
	if v.format.inWord() {
		return new(big.Int).SetUint64(v.wordSignificand())
	}
	m := v.SignificandField()
	if !v.format.IntegerBit && v.ExponentField() != 0 {
		m.SetBit(m, v.format.FracBits, 1)
	}
	return m
}

// lastPlace is the power of two that the significand's lowest bit is worth.
func (v Value) lastPlace() int { return v.Exponent() - v.format.FracBits }

// Class says what kind of value v is. An x87 pattern that lacks its integer bit is a NaN, as it is to the processor.
func (v Value) Class() Class {
	f, field := v.format, v.ExponentField()
	noFraction := v.low(f.FracBits) == [2]uint64{}
	switch {
	case field != 0 && !v.Canonical():
		return ClassNaN
	case field == f.topField() && f.Specials == InfAndNaN:
		if noFraction {
			return ClassInfinite
		}
		return ClassNaN
	case field == f.topField() && f.Specials == NaNOnly && v.Fraction().Cmp(ones(f.FracBits)) == 0:
		return ClassNaN
	case field != 0 || !v.Canonical():
		return ClassNormal
	case noFraction:
		return ClassZero
	}
	return ClassSubnormal
}

// Canonical reports whether the integer bit, where a format stores one, agrees with the exponent.
func (v Value) Canonical() bool {
	return !v.format.IntegerBit || v.bit(v.format.FracBits) == (v.ExponentField() != 0)
}

// IsFinite reports whether v is neither an infinity nor a NaN.
func (v Value) IsFinite() bool {
	class := v.Class()
	return class != ClassInfinite && class != ClassNaN
}

// IsNaN reports whether v is a NaN.
func (v Value) IsNaN() bool { return v.Class() == ClassNaN }

// Signalling reports whether v is a NaN that raises Invalid when it is used.
func (v Value) Signalling() bool {
	return v.IsNaN() && (!v.bit(v.format.FracBits-1) || !v.Canonical())
}

// Payload returns a NaN's fraction below the quiet bit.
func (v Value) Payload() *big.Int { return wordsToInt(v.low(v.format.FracBits - 1)) }

// Real returns exactly what v stands for.
func (v Value) Real() Real {
	switch v.Class() {
	case ClassNaN:
		return Real{Class: NotANumber, Neg: v.Negative()}
	case ClassInfinite:
		return Real{Class: Infinite, Neg: v.Negative()}
	}
	return Real{Neg: v.Negative(), Abs: scaled(v.Significand(), v.lastPlace())}
}

// Float64 returns the float64 nearest to v.
func (v Value) Float64() float64 {
	if !v.IsFinite() || !v.format.inWord() || v.format.FracBits > F64.FracBits {
		return v.Real().Float64()
	}
	return Real{Neg: v.Negative()}.signed(math.Ldexp(float64(v.wordSignificand()), v.lastPlace()))
}

// Neg returns v with its sign bit flipped. An unsigned value comes back as it is.
func (v Value) Neg() Value { return v.withSign(!v.Negative()) }

// Abs returns v with its sign bit clear.
func (v Value) Abs() Value { return v.withSign(false) }

func (v Value) withSign(neg bool) Value {
	if sign := v.format.Width() - 1; !v.format.Unsigned && v.Negative() != neg {
		v.bits[sign/64] ^= 1 << (sign % 64)
	}
	return v
}

// Pow2 returns 2^exp.
func Pow2(exp int) *big.Rat { return scaled(one, exp) }

var one = big.NewInt(1)

// scaled returns m × 2^exp.
func scaled(m *big.Int, exp int) *big.Rat {
	if exp >= 0 {
		return new(big.Rat).SetInt(shifted(m, exp))
	}
	if m.Sign() == 0 {
		return new(big.Rat)
	}
	// With the common twos gone the fraction is in lowest terms, so SetFrac's search for a divisor is spared.
	twos := min(int(m.TrailingZeroBits()), -exp)
	x := new(big.Rat).SetInt(m)
	x.Num().Rsh(x.Num(), uint(twos))
	x.Denom().Lsh(one, uint(-exp-twos))
	return x
}

// shifted returns x × 2^n, rounded down.
func shifted(x *big.Int, n int) *big.Int {
	if n < 0 {
		return new(big.Int).Rsh(x, uint(-n))
	}
	return new(big.Int).Lsh(x, uint(n))
}

// ones returns 2^n − 1.
func ones(n int) *big.Int {
	x := shifted(one, n)
	return x.Sub(x, one)
}

func lowBits(x *big.Int, n int) *big.Int {
	if x.Sign() >= 0 && x.BitLen() <= n {
		return new(big.Int).Set(x)
	}
	mask := ones(n)
	return mask.And(x, mask)
}
