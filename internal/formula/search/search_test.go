package search_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"testing"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/formulatest"
	"ulpscope/internal/formula/search"
)

func TestEachWitnessReachesItsFigure(t *testing.T) {
	for number := range formulatest.Count(150) {
		c := formulatest.Random(t, number)
		c.Tolerance = 1e-4
		f, _ := search.Search(t.Context(), c.Task, 5e5, nil)
		for name, check := range map[string]struct {
			point []float64
			holds func(*eval.Outcome) bool
		}{
			"worst":      {f.Finite, func(o *eval.Outcome) bool { return o.State == 0 && o.Error == f.FiniteError }},
			"non-finite": {f.NonFinite, func(o *eval.Outcome) bool { return o.State&eval.NonFinite != 0 }},
			"undefined":  {f.Undefined, func(o *eval.Outcome) bool { return o.State&eval.Undefined != 0 }},
			"first over": {f.FailsFrom, func(o *eval.Outcome) bool { return o.Error > c.Tolerance }},
			"last over":  {f.FailsTo, func(o *eval.Outcome) bool { return o.Error > c.Tolerance }},
		} {
			if check.point != nil && (!inDomain(c.Task, check.point) || !check.holds(eval.At(c.Program, c.Measure, check.point))) {
				t.Errorf("case %d, %v: %v is not the %s point that it is said to be", number, c, check.point, name)
			}
		}
	}
}

func inDomain(task search.Task, point []float64) bool {
	d := task.Domain
	for _, unit := range d.Units {
		var square float64
		for _, x := range point[unit.First:][:unit.Size] {
			square += x * x
		}
		if math.Abs(square-1) > math.Ldexp(2.5, -min(d.Precision.Bits(), 51)) {
			return false
		}
	}
	for c, x := range point {
		if x < d.Low[c] || x > d.High[c] || d.Precision.Round(x) != x || x == 0 && math.Signbit(x) {
			return false
		}
	}
	return true
}

func TestExhaustionEqualsTryingEachPointExactly(t *testing.T) {
	for number := range formulatest.Count(60) {
		c := formulatest.Random(t, number)
		if len(c.Domain.Units) > 0 {
			continue
		}
		p, centre := c.Domain.Precision, search.NewSampler(c.Task).Points(1 + number%7)[number%7]
		for i, reach := range []int64{12, 3} {
			c.Domain.Low[i] = p.Value(p.Ordinal(centre[i]) - reach)
			c.Domain.High[i] = p.Value(p.Ordinal(centre[i]) + reach)
		}
		var worst float64
		nonFinite, undefined := false, false
		for x := p.Ordinal(c.Domain.Low[0]); x <= p.Ordinal(c.Domain.High[0]); x++ {
			for y := p.Ordinal(c.Domain.Low[1]); y <= p.Ordinal(c.Domain.High[1]); y++ {
				o := eval.At(c.Program, c.Measure, []float64{p.Value(x), p.Value(y)})
				nonFinite, undefined = nonFinite || o.State&eval.NonFinite != 0, undefined || o.State&eval.Undefined != 0
				if o.State == 0 {
					worst = max(worst, o.Error)
				}
			}
		}
		f, _ := search.Run(t.Context(), c.Task, nil)
		if !f.Proved || f.FiniteError > worst || f.FiniteError < worst*(1-1e-7) || nonFinite != (f.NonFinite != nil) || undefined != (f.Undefined != nil) {
			t.Errorf("case %d, %v near %v: %+v, want %v, non-finite %v, undefined %v", number, c, centre, f, worst, nonFinite, undefined)
		}
	}
}

// The figures are MPFR's, over every point.
func TestExhaustionFindsWhereTheToleranceFails(t *testing.T) {
	c := formulatest.New(t, "1 - cos(x)", "x = 0.03..3", rounded.Half, eval.Relative)
	c.Tolerance = 0.01
	f, _ := search.Run(t.Context(), c.Task, nil)
	got := []float64{float64(f.Points), math.Round(f.FiniteError * 1e7), f.Finite[0], f.FailsFrom[0], f.FailsTo[0]}
	if want := []float64{6739, 3331044, 0.03826904296875, 0.029998779296875, 0.2158203125}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Uniform samples almost never meet these.
func TestSearchFindsNarrowFaults(t *testing.T) {
	for code, inputs := range map[string]string{
		"acos(dot(a, b))":             "a = unit3; b = unit3",
		"sqrt(1 - n.x*n.x - n.y*n.y)": "n = unit3",
		"1/(x*y - 7.25)":              "x = 1..10; y = 1..10",
		"log(abs(x*x - z*3))":         "x = 100..900; z = 1..1e5",
	} {
		c := formulatest.New(t, code, inputs, rounded.Single, eval.Absolute)
		if f, _ := search.Search(t.Context(), c.Task, 40e6, nil); f.NonFinite == nil {
			t.Errorf("%v: no NaN or infinity was found", c)
		}
	}
	c := formulatest.New(t, "x*y*1.15 < 50 ? 0 : 1", "x = 1..10; y = 1..10", rounded.Single, eval.Absolute)
	if f, _ := search.Search(t.Context(), c.Task, 40e6, nil); f.FiniteError != 1 {
		t.Errorf("%v: no flipped branch was found", c)
	}
}

func TestSearchesRepeatAndStop(t *testing.T) {
	c := formulatest.New(t, "x*y + sin(x)", "x = 0..10; y = -5..5", rounded.Single, eval.Absolute)
	first, _ := search.Search(t.Context(), c.Task, 3e6, nil)
	if again, _ := search.Search(t.Context(), c.Task, 3e6, nil); !reflect.DeepEqual(first, again) {
		t.Errorf("%+v, then %+v", first, again)
	}
	ctx, cancel := context.WithCancel(t.Context())
	f, err := search.Run(ctx, c.Task, func(float64, search.Findings) { cancel() })
	if !errors.Is(err, context.Canceled) || f.Points > 1e4 {
		t.Errorf("a cancelled search tried %d points and gave %v", f.Points, err)
	}
}

func TestAnErrorThatOnlyBigNumbersCanSizeIsStillFound(t *testing.T) {
	c := formulatest.New(t, "sin(x)*sin(x) + cos(x)*cos(x) - 1", "x = 0..1", rounded.Double, eval.Relative)
	if f, _ := search.Search(t.Context(), c.Task, 1e6, nil); !math.IsInf(f.FiniteError, 1) {
		t.Errorf("a real result of zero gave a relative error of %v", f.FiniteError)
	}
}

func TestASurveyByAngleFindsNaNOnlyAtTheEnds(t *testing.T) {
	c := formulatest.New(t, "acos(dot(a, b))", "a = unit3; b = unit3", rounded.Single, eval.Absolute)
	axis, _ := c.AngleAxis(18)
	cells, _ := search.Survey(t.Context(), c.Task, 4e6, axis)
	for i, cell := range cells {
		degrees := axis.Of(cell.Point)
		if math.Abs(degrees-float64(10*i+5)) > 5.1 || !inDomain(c.Task, cell.Point) || cell.NonFinite != (i == 0 || i == 17) {
			t.Errorf("cell %d is %+v, at %v°", i, cell, degrees)
		}
	}
}
