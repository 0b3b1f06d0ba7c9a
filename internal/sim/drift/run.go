package drift

import (
	"context"
	"math"
	"slices"

	"ulpscope/internal/ieee"
)

// Result is a motion beside the truth.
type Result struct {
	Start     Vec
	Final     Vec
	Reference [3]Wide
	Distance  Wide  // from Final to Reference; zero after an overflow
	Overflow  int64 // the first step after which the position is not finite, or 0

	Curve Curve
	Split *Split // of the last error; nil if a constant is infinite
	// Unbalance is the most by which a turn's rounded cos² + sin² misses 1.
	Unbalance float64
	// Local and Double are the same motion about a local origin and in f64. Only a point has them.
	Local, Double Curve
	// Growth is how the error has grown. If it has levelled off because the position repeats, Cycle is the period in steps.
	Growth Growth
	Cycle  int64

	record record
}

// Split is an error's two causes. As vectors they add up to it.
type Split struct {
	Constants float64 // the error if only the start and the ops' numbers were rounded
	Rounding  float64 // the distance from there to the position
}

// causesAt splits a frame's error, given the truth and the exact motion of the rounded constants.
func causesAt(f frame, truth, stored *reference) Split {
	between := stored.at(f.step).position
	return Split{
		Constants: between.sub(truth.at(f.step).position).vec().Length(),
		Rounding:  between.off(f.vec(0)).Length(),
	}
}

// run is the plain question: a motion, its causes of error and, for a point, two comparisons.
type run struct {
	plan
	ops                 []constants[float64]
	pose, local, double track
	truth, stored       *reference
	pathSpan            int64
}

// track is where a position is found among the states of a stepper, which may hold others too.
type track struct {
	*stepper
	at int
}

// errors measures the track against a reference whose positions are moved to lie about origin.
func (t track) errors(truth *reference, origin ddVec) Curve {
	return t.curve(func(f frame) Sample {
		return Sample{Step: f.step, Error: truth.at(f.step).position.sub(origin).off(f.vec(t.at)).Length()}
	})
}

// Run repeats a motion. Its memory does not grow with the steps.
func Run(ctx context.Context, m Motion, progress Progress[*Result]) (*Result, error) {
	p, err := newPlan(ctx, m)
	if err != nil {
		return nil, err
	}
	r := &run{plan: p, ops: p.constants(), pathSpan: p.pathSpan()}
	marks := marksTo(m.Steps)
	runners := r.startTracks(marksTo(m.Steps, pathMarks(m.Steps, r.pathSpan)...))
	r.truth = p.reference(marks, m.Model != Point)
	runners = append(runners, r.truth)
	if step, ok := p.storedStep(r.ops); ok {
		r.stored = p.follow(step, p.floats(r.pose.vec(0)), nil, false)
	}
	return runTogether(ctx, m.Steps, runners, progress, r.result)
}

// startTracks sets up the pose and, for a point, its comparisons, and returns their steppers.
func (r *run) startTracks(marks []int64) []runner {
	local, double := r.plan.local(), r.in(ieee.F64)
	// A lone shift leaps ahead, and f16 soon repeats itself. Each can skip steps only in a stepper of its own.
	skips := r.Format == ieee.F16 || len(r.ops) == 1 && r.ops[0].form == shift
	switch {
	case r.Model != Point:
		r.pose.stepper = r.poseStepper(marks)
		return []runner{r.pose}
	case skips:
		r.pose.stepper = r.poseStepper(marks)
		r.local.stepper = local.poseStepper(marks)
		r.double.stepper = double.poseStepper(marks)
		return []runner{r.pose, r.local, r.double}
	}
	start := slices.Concat(r.start()[:3], local.start()[:3], double.start()[:3])
	all := newStepper(r.compared(r.ops, double.constants()), start, marks)
	r.pose = track{all, 0}
	r.local = track{all, localAt}
	r.double = track{all, doubleAt}
	return []runner{all}
}

func unbalance(ops []constants[float64]) (most float64) {
	for _, c := range ops {
		parts := []float64{c.cos, c.sin}
		if c.form == turnQuaternion {
			parts = c.quaternion[:]
		}
		if square := sumOfSquares(parts...); square.hi != 0 {
			most = max(most, math.Abs(square.sub(doubleDouble{hi: 1}).hi))
		}
	}
	return most
}

func (r *run) result() *Result {
	res := &Result{
		Start:     r.pose.kept[0].vec(0),
		Final:     r.pose.vec(0),
		Reference: r.truth.exact(r.pose.step),
		Overflow:  r.pose.overflow,
		Curve:     r.pose.curve(measure(r.Model, r.truth, ddVec{})),
		Unbalance: unbalance(r.ops),
		record:    record{r.plan, r.pose.frames(), r.pathSpan},
	}
	if finite(res.Final[:]...) {
		res.Distance = r.floats(res.Final).sub(res.Reference).length()
	}
	if r.stored != nil {
		split := causesAt(r.pose.frame, r.truth, r.stored)
		res.Split = &split
	}
	if r.Model == Point {
		res.Local = r.local.errors(r.truth, r.origin.dd())
		res.Double = r.double.errors(r.truth, ddVec{})
	}
	if res.Growth = res.Curve.Growth(); res.Growth.Law == LevelledOff {
		res.Cycle = periodOf(r.kernels().plain(Point, r.ops), append(res.Final[:], 0), longestCycle) // a scale of 0 stays
	}
	return res
}
