package drift

import (
	"math"
	"slices"
)

// Law is how error grows with the number of steps, n.
type Law string

// The laws.
const (
	Unknown     Law = ""             // the run is too short, or has no finite error above zero
	Bounded     Law = "bounded"      // it never grew much
	LevelledOff Law = "levelled-off" // it grew, and then stopped
	Root        Law = "sqrt"         // like √n, as when roundings fall either way
	Linear      Law = "linear"       // like n, as when every step adds the same bias
	Faster      Law = "faster"
	Irregular   Law = "irregular" // it follows no one law throughout
)

// Growth describes the greatest error so far, over the last eight doublings of the steps.
type Growth struct {
	Law      Law
	Exponent float64 // of the power of n that fits best, which need not fit well
	Since    int64   // for LevelledOff, about the step at which it stopped growing
}

// logPoint is a step and the greatest error up to it, as binary logarithms.
type logPoint struct{ x, y float64 }

// Growth names a law only if the earlier and the later half of the fit both follow it. A straight rise that ends
// in a plateau has the same overall slope as √n, and a very different cause.
func (c Curve) Growth() Growth {
	const doublings, leastPoints, firstSteps = 8, 32, 4
	var points []logPoint
	var peak float64
	for _, s := range c {
		peak = max(peak, s.Error)
		if s.Step > 0 && s.Step >= c.Last().Step>>doublings && peak > 0 {
			points = append(points, logPoint{math.Log2(float64(s.Step)), math.Log2(peak)})
		}
	}
	if len(points) < leastPoints || !finite(peak) {
		return Growth{}
	}
	g := Growth{Exponent: slope(points)}
	earlier, later := lawOf(slope(points[:len(points)/2])), lawOf(slope(points[len(points)/2:]))
	since, stopped := c.stoppedGrowing(peak)
	switch {
	case peak <= 4*c[:firstSteps].Peak().Error:
		g.Law = Bounded
	case stopped:
		g.Law, g.Since = LevelledOff, since
	case later == Faster || later == earlier && later != Bounded:
		g.Law = later
	default:
		g.Law = Irregular
	}
	return g
}

func lawOf(exponent float64) Law {
	switch {
	case exponent < 0.2:
		return Bounded
	case exponent < 0.75:
		return Root
	case exponent <= 1.25:
		return Linear
	}
	return Faster
}

// stoppedGrowing takes either of two signs. The error may have stood still for the last eighth of the run. Or, if it
// swings, its peak may have held for the last seven eighths: a random walk often goes half the run without a new one.
func (c Curve) stoppedGrowing(peak float64) (since int64, stopped bool) {
	const nearly = 0.98
	last := c.Last()
	steadyFrom := len(c)
	for steadyFrom > 0 && math.Abs(c[steadyFrom-1].Error-last.Error) <= (1-nearly)*last.Error {
		steadyFrom--
	}
	peaked := c[slices.IndexFunc(c, func(s Sample) bool { return s.Error >= nearly*peak })].Step
	if steady := c[steadyFrom].Step; 8*steady <= 7*last.Step {
		return min(steady, peaked), true
	}
	return peaked, 8*peaked <= last.Step
}

// slope fits a line by least squares. Two decimals are all that it is worth, and they hide the last bits of
// math.Log2, which differ between processors.
func slope(points []logPoint) float64 {
	var sumX, sumY, sumXX, sumXY float64
	for _, p := range points {
		sumX += p.x
		sumY += p.y
		sumXX += p.x * p.x
		sumXY += p.x * p.y
	}
	n := float64(len(points))
	return math.Abs(math.Round(100*(n*sumXY-sumX*sumY)/(n*sumXX-sumX*sumX))) / 100
}
