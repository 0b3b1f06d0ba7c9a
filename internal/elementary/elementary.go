// Package elementary holds elementary functions that give the same bits on every processor, which package math's
// do not. Each is built from additions, multiplications, divisions and square roots, with every product wrapped in
// a conversion so that the compiler cannot fuse it into a sum.
//
// Released codes and simulations depend on these bits: add a function rather than improve one.
package elementary

import (
	"math"

	"ulpscope/internal/vec"
)

// Float is a type that the processor computes in.
type Float interface{ float32 | float64 }

// Hypot returns √(x² + y²) without overflow or underflow on the way. It is NaN if either argument is.
func Hypot(x, y float64) float64 { return vec.Vec{x, y}.Length() }

// Log returns the natural logarithm of x, to within a few ULPs.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case math.IsNaN(x) || math.IsInf(x, 1):
		return x
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction *= 2
		exponent--
	}
	return float64(float64(exponent)*math.Ln2) + twiceAtanh((fraction-1)/(fraction+1))
}

// Log2 returns the binary logarithm of x, to within a few ULPs.
func Log2(x float64) float64 { return Log(x) / math.Ln2 }

// Atanh returns the inverse hyperbolic tangent of x, to within a few ULPs.
func Atanh(x float64) float64 {
	if math.Abs(x) <= atanhReach {
		return twiceAtanh(x) / 2
	}
	return Log((1+x)/(1-x)) / 2
}

// atanhReach is the largest magnitude for which twiceAtanh sums enough terms.
const atanhReach = 0.25

// twiceAtanh is log((1 + x) / (1 − x)), by its Taylor series.
func twiceAtanh(x float64) float64 {
	square := float64(x * x)
	sum := 0.0
	for n := 29.0; n > 0; n -= 2 {
		sum = 1/n + float64(square*sum)
	}
	return float64(2 * x * sum)
}
