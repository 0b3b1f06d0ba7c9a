package search

import (
	"context"
	"math"
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/eval"
)

// Leap is how far the real result moves when one component takes its next value.
type Leap struct {
	Point     []float64
	Component int
	Size      float64 // in the task's measure
}

// LargestLeap samples the domain for the input whose own steps move the real result most.
func LargestLeap(ctx context.Context, task Task, seeds ...[]float64) (Leap, error) {
	const effort = 10e6
	t, s := newTally(ctx, task, nil), NewSampler(task)
	live, d := task.Program.Live(), task.Domain
	var largest Leap
	point := slices.Clone(d.Low)
	for tried := 0; t.batch.Cost < effort && tried < min(4000, int(min(task.Size(), 1e6))*16) && t.yield() == nil; tried++ {
		switch {
		case tried < len(seeds) && seeds[tried] != nil:
			copy(point, seeds[tried])
		case tried%2 == 1 && largest.Point != nil && len(s.free) > 0:
			copy(point, largest.Point)
			s.vary(point)
		default:
			s.Draw(point)
		}
		t.batch.Set(0, point)
		here := t.batch.Reals(0)
		for _, c := range live {
			step := int64(1)
			if point[c] == d.High[c] && (d.Low[c] < d.High[c] || point[c] == d.Precision.Max()) {
				step = -1
			}
			t.batch.Inputs[c][0] = d.Precision.Value(d.Precision.Ordinal(point[c]) + step)
			if size := task.distance(here, t.batch.Reals(0)); size > largest.Size {
				largest = Leap{slices.Clone(point), c, size}
			}
			t.batch.Inputs[c][0] = point[c]
		}
		t.batch.Cost += drawCost
	}
	return largest, t.err
}

// distance measures how far one real result is from another. It is NaN if either is missing.
func (t Task) distance(from, to []rounded.Pair) float64 {
	var absolute, size float64
	for k := range from {
		absolute = max(absolute, math.Abs(to[k].Sub(from[k]).Hi))
		size = max(size, math.Abs(from[k].Hi))
	}
	return t.Measure.Of(absolute, size, t.Program.Precision)
}

// SameReals reports whether another program has this one's real result, to within a share of its size or a floor, at
// each of the points where this one has any. shift, if given, moves a point before the other program sees it.
func SameReals(task, other Task, points [][]float64, share, floor float64, shift func([]float64)) bool {
	ours, theirs := eval.NewBatch(task.Program, eval.Absolute), eval.NewBatch(other.Program, eval.Absolute)
	task.Measure = eval.Absolute
	for _, point := range points {
		ours.Set(0, point)
		want := ours.Reals(0)
		if slices.ContainsFunc(want, func(x rounded.Pair) bool { return math.IsNaN(x.Hi - x.Hi) }) {
			continue
		}
		if shift != nil {
			point = slices.Clone(point)
			shift(point)
		}
		theirs.Set(0, point)
		size := task.distance(want, make([]rounded.Pair, len(want)))
		if !(task.distance(want, theirs.Reals(0)) <= float64(size*share)+floor) {
			return false
		}
	}
	return true
}
