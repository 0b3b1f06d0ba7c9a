package eval

import (
	"math"

	"ulpscope/internal/elementary/rounded"
)

// Measure is a way to size an error.
type Measure uint8

// The measures. Relative and ULPs divide by the real result's largest magnitude, and by the format's gap there.
const (
	Absolute Measure = iota
	Relative
	ULPs
)

func (m Measure) String() string { return [...]string{"absolute", "relative", "ulps"}[m] }

// Of sizes an absolute error, given the real result's largest magnitude.
func (m Measure) Of(absolute, size float64, p rounded.Precision) float64 {
	switch {
	case m == Absolute || absolute == 0:
		return absolute
	case m == Relative:
		return absolute / size
	}
	return absolute / p.Gap(size)
}

// State says which results a point has.
type State uint8

// A point with neither of these is ordinary.
const (
	NonFinite State = 1 << iota // the float result is NaN or infinite, so the error is infinite
	Undefined                   // there is no real result
)

// Skipped reports whether the point has no error at all.
func (s State) Skipped() bool { return s == Undefined }

var inf = math.Inf(1)

// mul is a product that is never fused into a sum, so that every processor gives the same bits.
func mul(a, b float64) float64 { return float64(a * b) }

func isFinite(x float64) bool { return x-x == 0 }

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
