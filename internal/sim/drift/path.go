package drift

import (
	"context"
	"math/bits"
	"slices"
)

// PathPoint is a place on the true path, from the local origin, and how far off it the motion was.
type PathPoint struct {
	Step      int64
	True, Off Vec
}

// path is the frames along a stretch of a run. Their true places are worked out only if someone asks.
type path struct {
	plan
	frames []frame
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

// pathSoFar is the last turn of a finished run, and the first, at the curve's steps, of one that is still going.
func (r *run) pathSoFar() path {
	from := int64(0)
	if r.pose.step == r.Steps {
		from = r.Steps - r.pathSpan
	}
	isOutside := func(f frame) bool { return f.step < from || f.step > from+r.pathSpan }
	return path{r.plan, slices.DeleteFunc(slices.Clone(r.pose.kept), isOutside)}
}

// Path returns a stretch of the motion beside the truth, which takes a millisecond or so.
func (res *Result) Path() []PathPoint {
	p := res.path
	marks := make([]int64, len(p.frames))
	for i, f := range p.frames {
		marks[i] = f.step
	}
	truth, origin := p.reference(marks, false), p.origin.dd()
	_ = truth.advance(context.Background(), p.Steps) // it fails only when cancelled
	points := make([]PathPoint, len(p.frames))
	for i, f := range p.frames {
		position := truth.at(f.step).position
		points[i] = PathPoint{f.step, position.sub(origin).vec(), position.off(f.vec(0))}
	}
	return points
}
