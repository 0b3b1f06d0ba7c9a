package world

import "math"

// Representative returns a scene in which every model gives exactly the same measures, and which stands for most
// sites in the same binades, so that their results can be shared.
//
// While nothing in a scene crosses a power of two, rounding site + offset depends only on the gap, and on whether
// the site's last bit is odd, which decides ties.
func (s Scene) Representative() Scene {
	const leastPrecision = 8 // with fewer bits, rounding an offset can carry it past reach
	hasSecondGrid := s.FloatGPU && !s.CameraRelative
	if hasSecondGrid || s.Space.step > 0 || s.Space.local.precision < leastPrecision {
		return s
	}
	reach := s.reach()
	for i, c := range s.Site {
		if c == 0 {
			continue
		}
		low, gap := math.Ldexp(1, math.Ilogb(c)), s.Space.gap(c)
		if margin := min(c-low, low-(c-low)); margin > reach && low+low <= s.Space.local.largest {
			s.Site[i] = mul(1.5, low) + math.Mod(c, 2*gap)
		}
	}
	return s
}

// reach bounds how far from the site any model stores a position.
func (s Scene) reach() float64 {
	trip := math.Abs(s.Speed) * MovementTicks / s.Tick
	model := mul(MeshDistance+1, s.Size)
	walls := mul(3, s.Metre) + max(s.Thickness, s.Epsilon)
	longest := max(s.Arm, model, mul(2, s.Piece), walls, trip)
	// Rounding can lengthen an offset a little, and each tick of a trip by half a gap.
	return mul(1.125, longest) + mul(MovementTicks, s.Gap())
}
