package quant

import "math"

// Every product here and in the formulas is wrapped in a conversion, which stops Go from fusing it.

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func finite(x float32) bool { return abs(x) <= math.MaxFloat32 }

func negative(x float32) bool { return math.Float32bits(x)>>31 != 0 }

func isPowerOfTwo(v float64) bool { fraction, _ := math.Frexp(v); return fraction == 0.5 }

func clamp[T float32 | float64 | int64](v, low, high T) T {
	if v < low {
		return low
	}
	if v > high {
		return high
	}
	return v
}

// whole converts a whole number, held within ±2^62 because conversion beyond int64 differs between processors.
func whole(v float64) int64 { return int64(clamp(v, -1<<62, 1<<62)) }

func roundEven(v float32) int64 { return whole(math.RoundToEven(float64(v))) }

func roundAway(v float32) int64 { return whole(math.Round(float64(v))) }

// bump adds a half in float32 and truncates, which is not quite roundAway: the sum itself rounds.
func bump(v float32) int64 {
	if v >= 0 {
		return int64(v + 0.5)
	}
	return int64(v - 0.5)
}

// signed reads the low width bits of code as two's complement.
func signed(code int64, width int) int64 { return code << (64 - width) >> (64 - width) }

// mirror turns a rank of |x| into a rank of x, by taking the complement of a negative one.
func mirror(rank int64, x float32) int64 {
	if negative(x) {
		return ^rank
	}
	return rank
}

func unmirror(rank int64) int64 { return rank ^ rank>>63 }

// fma returns a×b + c rounded once. The float64 sum is rounded to odd, so rounding it again is harmless.
func fma(a, b, c float32) float32 {
	product, addend := float64(float64(a)*float64(b)), float64(c)
	sum := product + addend
	part := sum - product
	lost := (product - (sum - part)) + (addend - part)
	pattern := math.Float64bits(sum)
	if lost != 0 && pattern&1 == 0 && !math.IsInf(sum, 0) {
		if (lost > 0) == (sum > 0) {
			pattern++
		} else {
			pattern--
		}
	}
	return float32(math.Float64frombits(pattern))
}

// ordinal numbers the float32 values in order: +0 is 0 and −0 is −1.
func ordinal(x float32) int64 {
	pattern := int32(math.Float32bits(x))
	return int64(pattern ^ (pattern >> 31 & math.MaxInt32))
}

func fromOrdinal(o int64) float32 {
	pattern := int32(o)
	return math.Float32frombits(uint32(pattern ^ (pattern >> 31 & math.MaxInt32)))
}

// Gap returns the distance from |x| to the next float32 up.
func Gap(x float32) float64 {
	exponent := max(math.Float32bits(x)>>23&0xFF, 1)
	return math.Float64frombits(uint64(exponent+1023-127-23) << 52)
}
