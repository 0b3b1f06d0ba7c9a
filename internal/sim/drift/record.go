package drift

import (
	"context"
	"math"
	"math/bits"
	"slices"
)

// PathPoint is a place on the true path, from the local origin, and how far off it the motion was.
type PathPoint struct {
	Step      int64
	True, Off Vec
}

// record is what a Result keeps of its run, for the figures that are worked out only if someone asks.
// Following the truth along a curve costs as much as a hundred thousand steps do.
type record struct {
	plan
	frames []frame // at the marks reached, and where the run stands
	span   int64   // of the path
}

// runThrough runs a reference through the steps of some frames.
func runThrough(frames []frame, start func(marks []int64) *reference) *reference {
	marks := make([]int64, len(frames))
	for i, f := range frames {
		marks[i] = f.step
	}
	r := start(marks)
	_ = r.advance(context.Background(), math.MaxInt64) // it fails only when cancelled
	return r
}

func (r record) truthAlong(frames []frame) *reference {
	return runThrough(frames, func(marks []int64) *reference { return r.reference(marks, false) })
}

// Causes gives the result's two causes of error at every step of its Curve, or nil if a constant is infinite.
func (res *Result) Causes() (constants, rounding Curve) {
	r := res.record
	step, isFinite := r.storedStep(r.constants())
	if !isFinite {
		return nil, nil
	}
	last := res.Curve.Last().Step
	frames := slices.DeleteFunc(slices.Clone(r.frames), func(f frame) bool { return !onCurve(f.step) && f.step != last })
	truth := r.truthAlong(frames)
	stored := runThrough(frames, func(marks []int64) *reference {
		return r.follow(step, r.floats(res.Start), marks, false)
	})
	for _, f := range frames {
		causes := causesAt(f, truth, stored)
		constants = append(constants, Sample{Step: f.step, Error: causes.Constants})
		rounding = append(rounding, Sample{Step: f.step, Error: causes.Rounding})
	}
	return constants, rounding
}

// pathSpan is the last turn, or the whole run if it turns little: samples spread over many turns
// would join up into a path that was never taken.
func (p plan) pathSpan() int64 {
	if turn := max(p.turnSteps(), 4); turn < float64(p.Steps)/2 {
		return int64(turn + 0.5)
	}
	return p.Steps
}

// pathMarks picks steps, a power of two apart, along the last span steps of a run.
func pathMarks(steps, span int64) (marks []int64) {
	const points = 128
	stride := int64(1) << bits.Len64(uint64(span/points))
	for back := int64(0); back <= span; back += stride {
		marks = append(marks, (steps-back)/stride*stride)
	}
	return marks
}

// Path returns the last turn of a finished run, and the first, at the curve's steps, of one that is still going.
func (res *Result) Path() []PathPoint {
	r, from := res.record, int64(0)
	if res.Curve.Last().Step == r.Steps {
		from = r.Steps - r.span
	}
	frames := slices.DeleteFunc(slices.Clone(r.frames), func(f frame) bool { return f.step < from || f.step > from+r.span })
	truth, origin := r.truthAlong(frames), r.origin.dd()
	points := make([]PathPoint, len(frames))
	for i, f := range frames {
		position := truth.at(f.step).position
		points[i] = PathPoint{f.step, position.sub(origin).vec(), position.off(f.vec(0))}
	}
	return points
}
