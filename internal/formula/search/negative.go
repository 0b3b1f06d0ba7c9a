package search

import (
	"context"
	"math"
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
)

// NegativeBase looks for a point where the float program raises a negative number to a power, and returns nil if it
// finds none. It runs the program as a GPU may, with NaN for such a power, and searches for that NaN.
func NegativeBase(ctx context.Context, task Task) ([]float64, error) {
	strict, hasPower := withStrictPowers(task.Program)
	if !hasPower {
		return nil, nil
	}
	strictTask := Task{Program: strict, Domain: task.Domain, Tolerance: math.MaxFloat64}
	findings, err := Search(ctx, strictTask, 3*QuickEffort, nil)
	if err != nil || findings.NonFinite == nil {
		return nil, err
	}
	steps, _ := eval.At(task.Program, task.Measure, findings.NonFinite).Steps()
	if !slices.ContainsFunc(steps, func(s eval.Step) bool { return s.NegativeBase }) {
		return nil, nil
	}
	return findings.NonFinite, nil
}

// withStrictPowers puts a square root of the base in the place of each power.
func withStrictPowers(p *formula.Program) (strict *formula.Program, hasPower bool) {
	changed := *p
	changed.Nodes = slices.Clone(p.Nodes)
	for i, n := range changed.Nodes {
		if n.Op == formula.Call && n.Func == rounded.Pow {
			changed.Nodes[i] = formula.Node{Op: formula.Sqrt, Precision: n.Precision, Args: n.Args[:1], At: n.At}
			hasPower = true
		}
	}
	return &changed, hasPower
}
