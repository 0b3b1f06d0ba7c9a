package level

import (
	"math"

	"ulpscope/internal/ieee"
	"ulpscope/internal/scene"
)

// precision is a format's rounding and gaps in float64 arithmetic, since a level has too many
// coordinates for exact arithmetic. The tests hold it to ieee's.
type precision struct {
	ieee.Format
	largest float64
	minExp  int
}

func precisionOf(format ieee.Format) precision {
	return precision{format, format.Max().Float64(), format.MinExp()}
}

// lastPlace returns the power of two that the last bit of x is worth.
func (p precision) lastPlace(x float64) int {
	if x == 0 {
		return p.minExp - p.FracBits
	}
	_, exponent := math.Frexp(x)
	return max(exponent-1, p.minExp) - p.FracBits
}

// round gives an infinity where the format gives that or NaN.
func (p precision) round(x float64) float64 {
	if p.Unsigned && x < 0 {
		return 0
	}
	place := p.lastPlace(x)
	switch x = math.Ldexp(math.RoundToEven(math.Ldexp(x, -place)), place); {
	case math.Abs(x) <= p.largest:
		return x
	case p.Specials == ieee.NoSpecials:
		return math.Copysign(p.largest, x)
	}
	return math.Copysign(math.Inf(1), x)
}

// gap returns the gap at a magnitude, or an infinity beyond the format's range.
func (p precision) gap(x float64) float64 {
	if x = p.round(x); math.IsInf(x, 0) {
		return x
	}
	return math.Ldexp(1, p.lastPlace(x))
}

func rounder(format ieee.Format) scene.Rounding {
	if format == ieee.F32 {
		return scene.ToSingles
	}
	p := precisionOf(format)
	return func(to, from []scene.Vec) {
		for i, v := range from {
			to[i] = scene.Vec{p.round(v[0]), p.round(v[1]), p.round(v[2])}
		}
	}
}
