package search

import (
	"cmp"
	"context"
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/eval"
)

// The most that is tried in full.
const (
	maxPoints     = 1 << 25
	maxOperations = 1 << 31
)

// Free returns the components that vary and that the result depends on.
func (t Task) Free() []int { return t.Domain.Varying(t.Program.Live()) }

// Size counts the points that differ in a free component.
func (t Task) Size() float64 {
	size := 1.0
	for _, component := range t.Free() {
		size *= t.Domain.Values(component)
	}
	return size
}

// Exhaustible reports whether every point can be tried.
func (t Task) Exhaustible() bool {
	size := t.Size()
	return len(t.Domain.Units) == 0 && size <= maxPoints && size*float64(t.Program.Operations()) <= maxOperations
}

// wheel is one component's place in the count through all points.
type wheel struct {
	component       int
	first, last, at int64
}

// Exhaust tries every point of an Exhaustible task, in constant memory.
func Exhaust(ctx context.Context, task Task, progress Progress) (Findings, error) {
	t := newTally(ctx, task, progress)
	t.batch.Thrifty = false
	precision := task.Domain.Precision
	var wheels []wheel
	for _, component := range task.Free() {
		first := precision.Ordinal(task.Domain.Low[component])
		wheels = append(wheels, wheel{component, first, precision.Ordinal(task.Domain.High[component]), first})
	}
	slices.SortStableFunc(wheels, func(a, b wheel) int { return cmp.Compare(b.last-b.first, a.last-a.first) })
	size := int64(task.Size())
	screening := screening{Screen: eval.NewScreen(t.batch)}
	screening.low, screening.high = slices.Clone(task.Domain.Low), slices.Clone(task.Domain.Low)
	for t.Points < size && t.err == nil {
		count := int(min(size-t.Points, eval.Size))
		runs := 0
		for filled := 0; filled < count && len(wheels) > 0; runs++ {
			filled += fillRun(t.batch, precision, wheels, filled, count)
		}
		t.done = float64(t.Points) / float64(size)
		if count == eval.Size && runs == 1 && screening.clears(t) {
			t.Points += eval.Size
			_ = t.yield()
		} else {
			t.run(count)
		}
	}
	t.Proved = true
	return t.finish()
}

// screening passes over the batches that can change no finding.
type screening struct {
	*eval.Screen
	low, high []float64
	rest      int // batches to leave alone, since one that is not cleared is paid for twice
}

// clears takes a batch in which no component falls from one point to the next.
func (s *screening) clears(t *tally) bool {
	if s.rest--; s.Screen == nil || s.rest >= 0 {
		return false
	}
	for component, column := range t.batch.Inputs {
		s.low[component], s.high[component] = column[0], column[eval.Size-1]
	}
	limit := t.bar
	if t.wouldWiden(s.low[0]) || t.wouldWiden(s.high[0]) || s.low[0] < 0 && s.high[0] > 0 {
		limit = min(limit, t.Tolerance)
	}
	cleared := s.Clears(s.low, s.high, limit)
	if !cleared {
		s.rest = 3
	}
	return cleared
}

// fillRun fills the batch from one place until the first wheel comes round or the batch is full, and returns how far.
func fillRun(b *eval.Batch, precision rounded.Precision, wheels []wheel, from, to int) int {
	fastest := &wheels[0]
	count := int(min(int64(to-from), fastest.last-fastest.at+1))
	fillRising(b.Inputs[fastest.component][from:from+count], precision, fastest.at)
	for _, slower := range wheels[1:] {
		value, column := precision.Value(slower.at), b.Inputs[slower.component][from:from+count]
		for i := range column {
			column[i] = value
		}
	}
	fastest.at += int64(count)
	for i := 0; i < len(wheels)-1 && wheels[i].at > wheels[i].last; i++ {
		wheels[i].at = wheels[i].first
		wheels[i+1].at++
	}
	return count
}

// ramp counts from zero. Reading it is quicker than converting an index.
var ramp = func() (counts [eval.Size]float64) {
	for i := range counts {
		counts[i] = float64(i)
	}
	return counts
}()

// fillRising writes consecutive values. Where they are evenly spaced, as they mostly are, it needs no decoding.
func fillRising(column []float64, precision rounded.Precision, ordinal int64) {
	steps := len(column) - 1
	first, last := precision.Value(ordinal), precision.Value(ordinal+int64(steps))
	if gap := precision.Spacing(first); gap == precision.Spacing(last) && last-first == gap*float64(steps) {
		for i, step := range ramp[:len(column)] {
			column[i] = first + float64(gap*step)
		}
		return
	}
	for i := range column {
		column[i] = precision.Value(ordinal + int64(i))
	}
}
