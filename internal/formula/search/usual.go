package search

import (
	"cmp"
	"context"
	"slices"

	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/pace"
)

// Usual returns the worst of some evenly spread points once the worst hundredth are left out, and then milder ones.
// Where a formula jumps, any rounding makes the worst error as large as the jump, so only this shows if it is sound.
func Usual(ctx context.Context, task Task) ([]Cell, error) {
	const batches = 8
	batch, sampler := eval.NewBatch(task.Program, task.Measure), NewSampler(task)
	batch.Thrifty = true
	point := slices.Clone(task.Domain.Low)
	var samples []Cell
	for range batches {
		for i := range eval.Size {
			sampler.Even(point)
			batch.Set(i, point)
		}
		batch.Run(eval.Size)
		for i := range eval.Size {
			batch.Refine(i, 0.01)
			samples = append(samples, Cell{Error: batch.Errors[i], Point: batch.Point(i)})
		}
		if err := pace.Yield(ctx); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(samples, func(a, b Cell) int { return cmp.Compare(a.Error, b.Error) })
	var usual []Cell
	for _, percent := range []int{99, 90, 75, 50, 25} {
		usual = append(usual, samples[len(samples)*percent/100])
	}
	return usual, nil
}

// Jumps reports whether the program has an operation whose result can jump.
func (t Task) Jumps() bool {
	return slices.ContainsFunc(t.Program.Nodes, func(n formula.Node) bool {
		return n.Op.Integral() || n.Op.Compares() || n.Op == formula.Fmod
	})
}
