package figure

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/draw"
	_ "ulpscope/internal/testkit/seeded"
)

func TestPlotPutsPointsWhereItsAxesSay(t *testing.T) {
	plot := Plot{X: Axis{Log: true}, Series: []Series{{Name: "gap", X: []float64{1, 10, 100}, Y: []float64{0, 1, 2}}}}
	c, x, y := plot.Layout(500)
	middle := c.Readouts[1]
	if math.Abs(middle.X-(x.Start+x.End)/2) > 1e-9 || middle.Y != y.Pixel(1) || c.Readouts[0].Y != y.Start || middle.Text != "gap: 1 at 10" {
		t.Errorf("read-outs %+v", c.Readouts)
	}
}

func TestPlotSaysWhyItIsEmpty(t *testing.T) {
	c := Plot{Y: Axis{Log: true}, Empty: "No error.", Series: []Series{{Name: "f64", X: []float64{1, 2}, Y: []float64{0, 0}}}}.Draw(400)
	for _, want := range []string{"No error.", "f64 (always 0)"} {
		if !slices.ContainsFunc(c.Shapes, func(s *draw.Shape) bool { return s.Text == want }) {
			t.Errorf("%q is missing", want)
		}
	}
}

func TestARulesLabelSlidesClearOfTheCurves(t *testing.T) {
	c, x, _ := Plot{
		Series: []Series{{X: []float64{0, 1, 2, 3, 4, 100}, Y: []float64{1, -1, 1, -1, 1, 1}}},
		Rules:  []Rule{{At: 0, Label: "tolerance"}},
	}.Layout(600)
	label := c.Shapes[slices.IndexFunc(c.Shapes, func(s *draw.Shape) bool { return s.Text == "tolerance" })]
	if label.X < x.Pixel(4) {
		t.Errorf("the label is at %v, on the zigzag", label.X)
	}
}

func TestPlotTakesAnyNumbers(t *testing.T) {
	value := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, 5e-324}))
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 5).Draw(t, "n")
		values := rapid.SliceOfN(value, n, n)
		c := Plot{
			X: Axis{Log: rapid.Bool().Draw(t, "x log")}, Y: Axis{Log: rapid.Bool().Draw(t, "y log")}, Equal: rapid.Bool().Draw(t, "equal"), Drag: "at",
			Series: []Series{{Form: Form(rapid.IntRange(0, 4).Draw(t, "form")), X: values.Draw(t, "x"), Y: values.Draw(t, "y"), Low: values.Draw(t, "low")}},
			Rules:  []Rule{{At: value.Draw(t, "rule"), Label: "rule"}}, Marks: []Mark{{X: value.Draw(t, "mark"), Label: "mark"}},
		}.Draw(300)
		if len(c.Shapes) > 200 || math.IsNaN(c.Drag.At) || slices.ContainsFunc(c.Shapes, func(s *draw.Shape) bool { return strings.ContainsAny(s.Path, "NI") }) {
			t.Fatalf("%d shapes, or one that cannot be drawn", len(c.Shapes))
		}
	})
}
