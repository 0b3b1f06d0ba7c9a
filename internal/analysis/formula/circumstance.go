package formula

import (
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/search"
)

// circumstance words what is special about a point that gives NaN or infinity: equal or opposite inputs, a zero
// vector, or else just where it is.
func (r *request) circumstance(point []float64) string {
	varying := slices.DeleteFunc(slices.Clone(r.Program.Inputs), func(input formula.Input) bool {
		return !slices.Contains(r.Free(), input.First)
	})
	// An overflow comes of size alone, even where the inputs happen to be equal.
	if steps, culprit := eval.At(r.Program, r.Measure, point).Steps(); culprit < 0 || !math.IsNaN(steps[culprit].Exact) {
		varying = nil
	}
	for i, a := range varying {
		for _, b := range varying[i+1:] {
			switch {
			case a.Size != b.Size:
			case r.isNear(point, a, valuesOf(point, b), 1) && r.curedByMoving(point, a):
				return fmt.Sprintf("when %s and %s are nearly equal", a.Name, b.Name)
			case a.Size > 1 && r.isNear(point, a, valuesOf(point, b), -1) && r.curedByMoving(point, a):
				return fmt.Sprintf("when %s and %s are nearly opposite", a.Name, b.Name)
			}
		}
	}
	for _, input := range varying {
		if input.Size > 1 && r.isNear(point, input, make([]float64, input.Size), 1) && r.curedByMoving(point, input) {
			return fmt.Sprintf("when %s is nearly zero", input.Name)
		}
	}
	if place := r.place(point, 40); place != "" {
		return "at " + place
	}
	return "always"
}

func valuesOf(point []float64, input formula.Input) []float64 {
	return point[input.First : input.First+input.Size]
}

// isNear reports whether an input is within a small part of its range of sign times other.
func (r *request) isNear(point []float64, input formula.Input, other []float64, sign float64) bool {
	for i, x := range valuesOf(point, input) {
		c := input.First + i
		if math.Abs(x-float64(sign*other[i])) > r.Domain.High[c]/200-r.Domain.Low[c]/200 {
			return false
		}
	}
	return true
}

// curedByMoving reports whether the result is finite for some other value of one input. If it is for none, that
// input's place is a coincidence.
func (r *request) curedByMoving(point []float64, input formula.Input) bool {
	moved := slices.Clone(point)
	return slices.ContainsFunc(search.NewSampler(r.Task).Points(16), func(other []float64) bool {
		copy(valuesOf(moved, input), valuesOf(other, input))
		return eval.At(r.Program, r.Measure, moved).State&eval.NonFinite == 0
	})
}
