// Package search finds a formula's worst points: by trying every one where they are few enough, and otherwise by a
// seeded search that counts its steps, so that the same task always has the same findings.
package search

import (
	"context"
	"math"

	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/pace"
)

// Task is a program, where it runs, and how it is judged.
type Task struct {
	Program   *formula.Program
	Domain    formula.Domain
	Measure   eval.Measure
	Tolerance float64 // +Inf if there is none
}

// Findings are what was seen. A point that was not found is nil.
type Findings struct {
	Proved bool // every point was tried
	Points int64
	Cost   int64 // in the steps of eval.Batch.Cost

	FiniteError float64   // the worst among finite results
	Finite      []float64 // its point
	NonFinite   []float64 // gives NaN or infinity; one that has a real result, if any does
	Undefined   []float64 // has no real result

	// Of the points over the tolerance, those whose first component has the least and the greatest magnitude.
	FailsFrom, FailsTo []float64
}

// Worst returns the worst error and its point, which is nil if every point was skipped.
func (f *Findings) Worst() (float64, []float64) {
	if f.NonFinite != nil {
		return math.Inf(1), f.NonFinite
	}
	return f.FiniteError, f.Finite
}

// Progress is told the share done and the findings so far, about every millisecond.
type Progress func(done float64, sofar Findings)

// Run tries every point if the task is Exhaustible, and searches otherwise.
func Run(ctx context.Context, task Task, progress Progress) (Findings, error) {
	if task.Exhaustible() {
		return Exhaust(ctx, task, progress)
	}
	return Search(ctx, task, task.FullEffort(), progress)
}

// closeEnough is the share within which two errors count as equal. They are reported to seven digits.
const closeEnough = 2e-8

// tally runs batches and keeps their findings.
type tally struct {
	Task
	Findings
	batch    *eval.Batch
	ctx      context.Context
	progress Progress
	done     float64
	err      error

	bar           float64 // an error above this is a new worst
	least, most   float64 // the magnitudes of FailsFrom and FailsTo
	realNonFinite bool    // NonFinite has a real result
	// suspect is the point with the greatest least error, of those that were left in doubt.
	suspect   []float64
	suspected float64
	nextYield int64
}

func newTally(ctx context.Context, task Task, progress Progress) *tally {
	t := &tally{Task: task, ctx: ctx, progress: progress, bar: -1, least: math.Inf(1), most: -1}
	t.batch = eval.NewBatch(task.Program, task.Measure)
	t.batch.Thrifty = true
	for i := range eval.Size {
		t.batch.Set(i, task.Domain.Low)
	}
	return t
}

var noInput = make([]float64, eval.Size)

// run evaluates the batch's first count points, and works out further only those that could change the findings.
func (t *tally) run(count int) {
	b := t.batch
	b.Run(count)
	t.Points += int64(count)
	first := noInput
	if len(b.Inputs) > 0 {
		first = b.Inputs[0]
	}
	errors, slack, states := b.Errors[:count], b.Slack[:count], b.States[:count]
	for i := range errors {
		most := errors[i] + slack[i]
		if most <= t.bar && most < math.MaxFloat64 && states[i] == 0 && (most <= t.Tolerance || !t.wouldWiden(first[i])) {
			continue
		}
		if t.consider(i, first[i]); t.yield() != nil {
			return
		}
	}
	t.Cost = b.Cost
	_ = t.yield()
}

// wouldWiden reports whether a failure with this first component lies outside those known.
func (t *tally) wouldWiden(first float64) bool {
	return math.Abs(first) < t.least || math.Abs(first) > t.most
}

func (t *tally) consider(i int, first float64) {
	b := t.batch
	if math.IsInf(b.Slack[i], 1) {
		b.Sharpen(i)
	}
	for b.States[i] == 0 && t.inDoubt(i, first) && b.Sharpen(i) {
	}
	switch state := b.States[i]; {
	case state&eval.NonFinite != 0:
		t.noteNonFinite(i)
	case state.Skipped():
		t.noteUndefined(i)
		return
	case !(b.Slack[i] <= b.Errors[i]/100):
		if b.Errors[i] > max(t.bar, t.suspected) {
			t.suspect, t.suspected = b.Point(i), b.Errors[i]
		}
	case b.Errors[i] > t.bar:
		t.FiniteError, t.Finite = b.Errors[i], b.Point(i)
		t.bar = t.FiniteError * (1 + closeEnough)
	}
	if b.Errors[i]-b.Slack[i] > t.Tolerance {
		if math.Abs(first) < t.least {
			t.least, t.FailsFrom = math.Abs(first), b.Point(i)
		}
		if math.Abs(first) > t.most {
			t.most, t.FailsTo = math.Abs(first), b.Point(i)
		}
	}
}

func (t *tally) inDoubt(i int, first float64) bool {
	size, slack := t.batch.Errors[i], t.batch.Slack[i]
	mayBeWorst := size+slack > t.bar && slack > size*closeEnough
	mayFail := size+slack > t.Tolerance && !(size-slack > t.Tolerance) && t.wouldWiden(first)
	return mayBeWorst || mayFail
}

func (t *tally) noteNonFinite(i int) {
	if t.realNonFinite && t.Undefined != nil {
		return
	}
	hasReal := t.batch.HasReal(i)
	if t.NonFinite == nil || hasReal && !t.realNonFinite {
		t.NonFinite, t.realNonFinite = t.batch.Point(i), hasReal
	}
	if !hasReal {
		t.noteUndefined(i)
	}
}

func (t *tally) noteUndefined(i int) {
	if t.Undefined == nil {
		t.Undefined = t.batch.Point(i)
	}
}

// yield shares the processor about every millisecond, and keeps the error that ends the work.
func (t *tally) yield() error {
	if t.batch.Cost >= t.nextYield && t.err == nil {
		t.nextYield = t.batch.Cost + 1e6
		if t.progress != nil {
			t.progress(t.done, t.Findings)
		}
		t.err = pace.Yield(t.ctx)
	}
	return t.err
}

// finish gives the worst error all its digits.
func (t *tally) finish() (Findings, error) {
	if t.suspected > max(t.bar, 0) && t.err == nil {
		if outcome := eval.At(t.Program, t.Measure, t.suspect); outcome.State == 0 && outcome.Error > t.bar {
			t.Finite = t.suspect
		}
	}
	if t.Finite != nil && t.err == nil {
		t.FiniteError = eval.At(t.Program, t.Measure, t.Finite).Error
	}
	return t.Findings, t.err
}

// Check tries the given points alone.
func Check(ctx context.Context, task Task, points [][]float64) (Findings, error) {
	t := newTally(ctx, task, nil)
	for len(points) > 0 && t.err == nil {
		count := min(len(points), eval.Size)
		for i, point := range points[:count] {
			t.batch.Set(i, point)
		}
		t.run(count)
		points = points[count:]
	}
	return t.Findings, t.err
}
