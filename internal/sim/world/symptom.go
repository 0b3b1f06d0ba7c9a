package world

import (
	"math"
	"sort"
)

// Symptom is something that players notice, with the model that measures it.
type Symptom struct {
	Name string
	// Measure says how bad it is in a scene, and Limit the most that goes unnoticed.
	Measure func(Scene) float64
	Limit   func(Scene) float64
}

// What goes unnoticed on the screen, and in a mover's velocity.
const (
	PixelLimit    = 1.0
	VelocityLimit = 0.1
)

// The symptoms.
var (
	JumpingAim = Symptom{"aim", func(s Scene) float64 { return Aim(s).Jump }, fixedLimit(PixelLimit)}
	MeshWobble = Symptom{"mesh", wobble, fixedLimit(PixelLimit)}
	OpenSeams  = Symptom{"seams", func(s Scene) float64 { return Seams(s).Widest },
		func(s Scene) float64 { return s.Tolerance }}
	FaultyCollision = Symptom{"collision", wrongContacts, fixedLimit(0)}
	BentMovement    = Symptom{"movement", Scene.worstWalk, fixedLimit(VelocityLimit)}
)

// Symptoms lists every symptom.
var Symptoms = []Symptom{JumpingAim, MeshWobble, OpenSeams, FaultyCollision, BentMovement}

func fixedLimit(limit float64) func(Scene) float64 {
	return func(Scene) float64 { return limit }
}

func wrongContacts(s Scene) float64 {
	c := Collision(s)
	return max(c.Missed, c.False, c.Sunk)
}

// Shows reports whether the model reproduces the symptom in a scene.
func (y Symptom) Shows(s Scene) bool { return y.Measure(s) > y.Limit(s) }

// Onset returns the power of two from which the symptom shows as the site moves straight out from the origin:
// 0 if it shows there already, and infinity if the format ends first.
func (y Symptom) Onset(s Scene) float64 {
	if y.Shows(s.at(Vec{})) {
		return 0
	}
	local := s.Space.local
	showsIn := func(binade int) bool { return y.Shows(s.Out(local.minExp + binade)) }
	exponent := local.minExp + sort.Search(local.maxExp-local.minExp+1, showsIn)
	if exponent > local.maxExp {
		return math.Inf(1)
	}
	return math.Ldexp(1, exponent)
}

// Outward returns the scene with only the site's direction left: each coordinate is in the middle of a binade,
// the largest between 1 and 2. The origin counts as the diagonal. Onset and Out depend on no more than this.
func (s Scene) Outward() Scene {
	site := Vec{1.5, 1.5, 1.5}
	if s.Site[0] > 0 {
		for i, c := range s.Site {
			site[i] = math.Ldexp(1.5, math.Ilogb(c)-math.Ilogb(s.Site[0]))
		}
	}
	return s.at(site)
}

// Out returns the scene moved along the line from the origin until its largest coordinate is 1.5 × 2^exponent.
func (s Scene) Out(exponent int) Scene {
	return s.at(s.Space.round(s.Outward().Site.Scale(math.Ldexp(1, exponent))))
}
