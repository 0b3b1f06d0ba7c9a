package rounded

import (
	"math"

	"ulpscope/internal/ieee"
)

// Precision is one of the three formats whose every value a float64 holds. A wider one compares greater.
type Precision uint8

// The precisions. The zero value is none of them.
const (
	Half Precision = iota + 1
	Single
	Double
)

var layouts = [...]struct {
	format       ieee.Format
	bits, minExp int
	tiniest, max float64
}{
	Half:   {ieee.F16, 11, -14, 0x1p-24, 65504},
	Single: {ieee.F32, 24, -126, 0x1p-149, math.MaxFloat32},
	Double: {ieee.F64, 53, -1022, 0x1p-1074, math.MaxFloat64},
}

// PrecisionOf returns the precision of f16, f32 or f64, and zero for any other format.
func PrecisionOf(format ieee.Format) Precision {
	for p := Half; p <= Double; p++ {
		if p.Format() == format {
			return p
		}
	}
	return 0
}

// Format returns the format that p stands for.
func (p Precision) Format() ieee.Format { return layouts[p].format }

func (p Precision) String() string { return layouts[p].format.Name }

// Bits is the number of significant bits in a normal value.
func (p Precision) Bits() int { return layouts[p].bits }

// Max is the largest finite value.
func (p Precision) Max() float64 { return layouts[p].max }

// Tiniest is the smallest positive value.
func (p Precision) Tiniest() float64 { return layouts[p].tiniest }

// MinNormal is the smallest positive normal value.
func (p Precision) MinNormal() float64 { return pow2(layouts[p].minExp) }

// Round rounds x to the nearest value, ties to even.
func (p Precision) Round(x float64) float64 {
	switch p {
	case Half:
		return ToHalf(x)
	case Single:
		return float64(float32(x))
	}
	return x
}

const exponentMask = 0x7ff << 52

// ToHalf is Half.Round.
func ToHalf(x float64) float64 {
	size := math.Abs(x)
	if size >= 65520 {
		return x * math.Inf(1)
	}
	// Adding a number whose own gap is the half's gap makes the processor do the rounding.
	const leastNormal = (1023 - 14) << 52
	shifter := math.Float64frombits(max(math.Float64bits(size)&exponentMask, leastNormal) + 42<<52)
	return math.Copysign(size+shifter-shifter, x)
}

// Spacing is the distance between neighbouring values in the binade of x, or in the top one if x lies beyond it.
func (p Precision) Spacing(x float64) float64 {
	layout := &layouts[p]
	exponent := int(math.Float64bits(x)>>52&0x7ff) - 1023
	exponent = min(max(exponent, layout.minExp), 1-layout.minExp) - layout.bits + 1
	if exponent < -1022 {
		return math.Float64frombits(1 << (exponent + 1074))
	}
	return pow2(exponent)
}

// Gap is the distance from the rounded magnitude of x to the next value up.
func (p Precision) Gap(x float64) float64 { return p.Spacing(p.Round(x)) }

// Ordinal numbers the finite values in order, with both zeros as 0. x must be one of them.
func (p Precision) Ordinal(x float64) int64 {
	var n int64
	switch size := math.Abs(x); {
	case p == Double:
		n = int64(math.Float64bits(size))
	case p == Single:
		n = int64(math.Float32bits(float32(size)))
	case size < 0x1p-14:
		n = int64(size * 0x1p24)
	default:
		n = int64(math.Float64bits(size)>>42) - halfOffset
	}
	if x < 0 {
		return -n
	}
	return n
}

// halfOffset is the difference between the biases of float64 and half, in the place of a half's exponent.
const halfOffset = (1023 - 15) << 10

// Value is the inverse of Ordinal.
func (p Precision) Value(ordinal int64) float64 {
	var size float64
	switch n := max(ordinal, -ordinal); {
	case p == Double:
		size = math.Float64frombits(uint64(n))
	case p == Single:
		size = float64(math.Float32frombits(uint32(n)))
	case n < 1<<10:
		size = float64(n) * 0x1p-24
	default:
		size = math.Float64frombits(uint64(n+halfOffset) << 42)
	}
	if ordinal < 0 {
		return -size
	}
	return size
}

// FMA returns a × b + c rounded once, for values of p.
func (p Precision) FMA(a, b, c float64) float64 {
	if p == Double {
		return math.FMA(a, b, c)
	}
	// The product is exact. An inexact sum moves to its odd neighbour, which no second rounding can take for a tie.
	sum := Sum(float64(a*b), c)
	if math.Abs(sum.Lo) > 0 && math.Float64bits(sum.Hi)&1 == 0 {
		return p.Round(math.Nextafter(sum.Hi, sum.Lo*math.Inf(1)))
	}
	return p.Round(sum.Hi)
}

// pow2 returns 2^n for an n from −1022 to 1023.
func pow2(n int) float64 { return math.Float64frombits(uint64(n+1023) << 52) }
