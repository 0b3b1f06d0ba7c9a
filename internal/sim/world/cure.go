package world

import (
	"math"

	"ulpscope/internal/ieee"
)

// Recentred moves the middle of a level to the origin, and returns the scene at the level's far corner.
// A site that is nearer than that stays where it is.
func (s Scene) Recentred(radius float64) Scene {
	if s.Site[0] <= radius {
		return s
	}
	return s.at(s.Space.round(Vec{radius, radius, radius}))
}

// RebaseRadius returns how far the player may go before a floating origin should shift the world. It is half the
// distance at which the first symptom shows or the gap passes the tolerance, which leaves the other half for what
// surrounds the player. Symptoms that show even at the origin do not count, and nor does the site.
func (s Scene) RebaseRadius() float64 {
	local := s.Space.local
	first := math.Ldexp(1, min(max(math.Ilogb(s.Tolerance)+local.precision, local.minExp+1), local.maxExp))
	for _, symptom := range Symptoms {
		if onset := symptom.Onset(s.at(Vec{})); onset > 0 {
			first = min(first, onset)
		}
	}
	return first / 2
}

// Rebased returns the scene under a floating origin, at its worst: beyond the radius on every axis.
func (s Scene) Rebased(radius float64) Scene { return s.at(Vec{}).Out(math.Ilogb(radius)) }

// Relative returns the scene drawn relative to the camera. Positions are stored as before.
func (s Scene) Relative() Scene {
	s.CameraRelative = true
	return s
}

// Doubled returns the scene in float64. A GPU still draws it in float32, so it is drawn relative to the camera.
func (s Scene) Doubled() Scene {
	s.Space = SpaceOf(ieee.F64)
	s.FloatGPU = true
	return s.Relative()
}

// Fixed returns the scene with positions in signed fixed point, at the finest power-of-two step that reaches
// radius beyond the site. Offsets stay in the scene's format. Fixed point is the same everywhere, so the
// scene is set at the origin, where float64 holds its positions exactly.
func (s Scene) Fixed(bits int, radius float64) Scene {
	s.Space.step = math.Ldexp(1, math.Ilogb(s.Site[0]+radius)+1-(bits-1))
	s.CameraRelative = s.CameraRelative || s.FloatGPU // nothing else gets an integer position through a float GPU
	return s.at(Vec{})
}
