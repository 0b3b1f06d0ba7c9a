package world

import "math"

const (
	aimSamples = 240
	aimRise    = 0.43 // pixels up for each pixel across
)

// Sweep is a smooth turn of the view and where the crosshair went, in pixels.
type Sweep struct {
	Asked, Landed []Point
	Jump          float64 // the largest sideways jump; infinite when the target rounds onto the eye
	Miss          float64 // the farthest that the crosshair lands from where it was asked to
}

// Aim turns the view across the coarsest axis, with target = eye + direction × arm and the view rebuilt as target − eye.
func Aim(s Scene) Sweep {
	// The sweep is wide enough to cross several floats, but stays on the screen.
	span := min(max(mul(8*s.Gap()/s.Arm, s.Focal), 16), s.Focal)
	sweep := Sweep{Asked: make([]Point, aimSamples+1), Landed: make([]Point, aimSamples+1)}
	for i := range sweep.Asked {
		across := mul(span, float64(i)) / aimSamples
		asked := Point{across, mul(across, aimRise)}
		direction := unit(Vec{asked.X, asked.Y, s.Focal})
		target := s.Space.move(s.Site, s.Space.scale(direction, s.Arm))
		landed := project(s.Space.between(s.Site, target), s.Focal)
		sweep.Asked[i], sweep.Landed[i] = asked, landed
		sweep.Miss = worse(sweep.Miss, landed.distance(asked))
	}
	sweep.Jump = largestJump(sweep.Landed, span/aimSamples)
	return sweep
}

// largestJump measures whole moves where the crosshair sticks and then leaps. Where the floats are finer than
// the samples it never sticks, and only the departure from an even step counts.
func largestJump(landed []Point, step float64) float64 {
	var leap, uneven float64
	sticks := false
	for i := 1; i < len(landed); i++ {
		move := landed[i].X - landed[i-1].X
		leap, uneven = worse(leap, move), worse(uneven, move-step)
		sticks = sticks || move == 0
	}
	switch {
	case leap == 0:
		return math.Inf(1)
	case sticks:
		return leap
	}
	return uneven
}
