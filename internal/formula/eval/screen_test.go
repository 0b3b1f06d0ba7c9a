package eval_test

import (
	"math"
	"testing"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/formulatest"
	"ulpscope/internal/formula/search"
)

// screened tries a batch of neighbours along the first input. The screen must never clear a limit just below their
// worst error. It reports whether the screen clears one a little above it.
func screened(t *testing.T, c formulatest.Case, start []float64) bool {
	batch, p := eval.NewBatch(c.Program, c.Measure), c.Domain.Precision
	screen := eval.NewScreen(batch)
	if screen == nil {
		return false
	}
	for i := range eval.Size {
		batch.Set(i, start)
		batch.Inputs[0][i] = p.Value(p.Ordinal(min(start[0], p.Max()/2)) + int64(i))
	}
	low, high := batch.Point(0), batch.Point(eval.Size-1)
	batch.Run(eval.Size)
	var worst float64
	for i := range eval.Size {
		if batch.Refine(i, 1e-9); batch.States[i] != 0 || math.IsInf(batch.Errors[i], 1) {
			if screen.Clears(low, high, 1e30) {
				t.Errorf("%v: cleared %v, which lacks a finite error", c, batch.Point(i))
			}
			return false
		}
		worst = max(worst, batch.Errors[i])
	}
	if worst > 0 && screen.Clears(low, high, worst*(1-1e-8)) {
		t.Errorf("%v: cleared the batch from %v, whose error reaches %v", c, low, worst)
	}
	return screen.Clears(low, high, worst*1.01)
}

func TestTheScreenNeverClearsAnErrorOverItsLimit(t *testing.T) {
	for number := range formulatest.Count(150) {
		if c := formulatest.Random(t, number); len(c.Domain.Units) == 0 {
			screened(t, c, search.NewSampler(c.Task).Points(1 + number%7)[number%7])
		}
	}
}

func TestTheScreenClearsEveryKindOfOperationClosely(t *testing.T) {
	for _, code := range []string{
		"x < 0.4 ? x*x : sqrt(-x)", "clamp(x*1.1, 0.1, 0.9)/3", "fract(x*77.0) + round(x*9.0)", "fmod(x*9.0, 0.7)",
		"x/64 + x/0.5", "fma(x, x, 0.1)", "half y = abs(x); y*y + y", "vec2(x/3, -x*x)", "pow(x + 0.1, 2.4)", "inversesqrt(x)",
		"sin(x*3.0)", "cos(x)", "tan(x)", "exp(x)", "exp2(x)", "log(x)", "log2(x)", "asin(x)", "acos(x)", "atan(x)",
	} {
		c := formulatest.New(t, code, "x = 0.3", rounded.Single, eval.Absolute)
		if !screened(t, c, c.Domain.Low) {
			t.Errorf("%s was not cleared", code)
		}
	}
}

func TestAScreenClearsNoBatchWithAWorsePoint(t *testing.T) {
	cleared := 0
	codes := []string{"sqrt(x + 1) - sqrt(x)", "x*x*x - 2*x*x + 3", "-x/(x*x - 2.25)", "sqrt(x*0.1 - 0.15)", "(x - 1.5)*1e38*x*x"}
	for _, code := range codes {
		for measure := range eval.ULPs + 1 {
			c := formulatest.New(t, code, "x = 1", rounded.Single, measure)
			b := eval.NewBatch(c.Program, measure)
			screen := eval.NewScreen(b)
			for _, start := range []float64{0, 1e-30, 0.7, 1.49999, 1.5001, 3, 4000} {
				var worst float64
				for i := range eval.Size {
					b.Inputs[0][i] = rounded.Single.Value(rounded.Single.Ordinal(rounded.Single.Round(start)) + int64(i))
				}
				b.Run(eval.Size)
				for i := range eval.Size {
					if b.Refine(i, 1e-12); b.States[i] != 0 {
						worst = math.MaxFloat64
					}
					worst = max(worst, b.Errors[i])
				}
				low, high := b.Point(0), b.Point(eval.Size-1)
				if worst > 0 && screen.Clears(low, high, min(worst*(1-1e-11), 1e300)) {
					t.Errorf("%v: from %v, an error of %v was passed over", c, start, worst)
				}
				if screen.Clears(low, high, min(2*worst, 1e300)) {
					cleared++
				}
			}
		}
	}
	if cleared < 50 {
		t.Errorf("only %d batches were cleared", cleared)
	}
}
