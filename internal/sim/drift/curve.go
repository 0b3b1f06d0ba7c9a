package drift

import "slices"

// Sample is how wrong a pose is after some steps.
type Sample struct {
	Step  int64
	Error float64 // the distance from the true position
	Shape         // zero for a point
}

// Curve is samples in order of step, from step 0: every step to 32, then 16 for each doubling, then the last.
type Curve []Sample

// Last returns the newest sample.
func (c Curve) Last() Sample { return c[len(c)-1] }

// Peak returns the greatest of each error among the samples. The last sample alone can be a lucky
// one: after whole turns, or just after a renormalisation.
func (c Curve) Peak() Sample {
	peak := Sample{Step: c.Last().Step}
	for _, s := range c {
		peak.Error = max(peak.Error, s.Error)
		peak.Angle = max(peak.Angle, s.Angle)
		peak.Norm = max(peak.Norm, s.Norm)
		peak.Skew = max(peak.Skew, s.Skew)
	}
	return peak
}

// Crossing estimates, between two samples, the step at which the error first exceeds tolerance.
func (c Curve) Crossing(tolerance float64) (step int64, crossed bool) {
	i := slices.IndexFunc(c, func(s Sample) bool { return !(s.Error <= tolerance) })
	if i <= 0 {
		return 0, i == 0
	}
	below, above := c[i-1], c[i]
	if !finite(above.Error) {
		return above.Step, true
	}
	share := (tolerance - below.Error) / (above.Error - below.Error)
	return min(below.Step+1+int64(share*float64(above.Step-below.Step)), above.Step), true
}

// measure returns a function that measures a pose's frames, stored relative to origin, against r.
func measure(model Model, r *reference, origin ddVec) func(frame) Sample {
	return func(f frame) Sample {
		t := r.at(f.step)
		s := Sample{Step: f.step, Error: t.position.sub(origin).off(f.vec(0)).Length()}
		switch model {
		case Matrix:
			s.Shape = t.matrixShape(matOf(f.state[orientationAt:]))
		case Quaternion:
			s.Shape = t.quaternionShape([4]float64(f.state[orientationAt:]), f.state[scaleAt])
		}
		return s
	}
}
