package ieee

import (
	"math"
	"math/big"
)

// RealClass tells finite numbers from the two things that a float can hold besides.
type RealClass uint8

// The classes of a Real.
const (
	Finite RealClass = iota
	Infinite
	NotANumber
)

// Real is an exact number before any rounding. Unlike a big.Rat it can be −0, infinite or NaN.
type Real struct {
	Class RealClass
	Neg   bool
	Abs   *big.Rat // set when Class is Finite, and never modified
}

// FromRat returns r as a Real; zero is +0.
func FromRat(r *big.Rat) Real {
	return Real{Neg: r.Sign() < 0, Abs: new(big.Rat).Abs(r)}
}

// FromFloat64 returns the exact value of x.
func FromFloat64(x float64) Real {
	switch {
	case math.IsNaN(x):
		return Real{Class: NotANumber}
	case math.IsInf(x, 0):
		return Real{Class: Infinite, Neg: x < 0}
	}
	return Value{F64, [2]uint64{math.Float64bits(x)}}.Real()
}

// Rat returns a finite r as a new signed rational, and anything else as zero.
func (r Real) Rat() *big.Rat {
	if r.Class != Finite || r.Abs == nil {
		return new(big.Rat)
	}
	if r.Neg {
		return new(big.Rat).Neg(r.Abs)
	}
	return new(big.Rat).Set(r.Abs)
}

// Float64 rounds r once, to the nearest float64.
func (r Real) Float64() float64 {
	if r.Class != Finite || r.Abs == nil {
		return r.signed(0)
	}
	return r.signed(math.Float64frombits(RatioOf(r.Abs).Nearest(F64).Uint64()))
}

// Float32 rounds r once, to the nearest float32.
func (r Real) Float32() float32 {
	if r.Class != Finite || r.Abs == nil {
		return float32(r.signed(0))
	}
	magnitude := math.Float32frombits(uint32(RatioOf(r.Abs).Nearest(F32).Uint64()))
	return float32(r.signed(float64(magnitude)))
}

func (r Real) signed(magnitude float64) float64 {
	switch r.Class {
	case NotANumber:
		return math.NaN()
	case Infinite:
		magnitude = math.Inf(1)
	}
	if r.Neg {
		return math.Copysign(magnitude, -1)
	}
	return magnitude
}
