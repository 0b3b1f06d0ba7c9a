package drift

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/drift"
)

// quantity is one way for a pose to be wrong.
type quantity struct {
	key, label, unit string
	of               func(sim.Sample) float64
	text             func(float64) string
}

// shapeQuantities are those that only a matrix or a quaternion has.
var shapeQuantities = []quantity{
	{"angle_error_deg", "Angle", "degrees", func(s sim.Sample) float64 { return s.Angle }, degrees},
	{"norm_error", "Scale", "", func(s sim.Sample) float64 { return s.Norm }, percent},
	{"skew_deg", "Skew", "degrees", func(s sim.Sample) float64 { return s.Skew }, degrees},
}

// line is a curve to draw.
type line struct {
	name  string
	style draw.Style
	curve sim.Curve
}

// plot draws a quantity against steps, both on log scales. The X axis is fixed, so that a running job fills it.
func (q request) plot(description string, measure quantity, lines ...line) figure.Plot {
	p := figure.Plot{
		Description: description,
		X:           figure.Axis{Label: "steps", Log: true, From: 1, To: max(float64(q.motion.Steps), 10)},
		Y:           figure.Axis{Log: true, Format: measure.text},
		Empty:       "Zero at every step sampled.",
	}
	if q.motion.Steps == 0 {
		p.Empty = "No step is taken."
	}
	for i, ln := range lines {
		samples := ln.curve[1:] // a log axis has no step 0
		series := figure.Series{
			Name: ln.name, Style: ln.style, X: make([]float64, len(samples)), Y: make([]float64, len(samples)),
		}
		if i > 0 && coincide(measure.of(lines[0].curve.Last()), measure.of(ln.curve.Last())) {
			series.Style += draw.Dashed // so that the first line shows through
		}
		for j, s := range samples {
			series.X[j] = float64(s.Step)
			series.Y[j] = measure.of(s)
			if !finite(series.Y[j]) {
				p.Empty = "No error until it overflows."
			}
		}
		p.Series = append(p.Series, series)
	}
	if blank(p) {
		p.Y.Ticks = []float64{}
	}
	return p
}

func coincide(a, b float64) bool { return a == b || finite(a) && math.Abs(a-b) < a/20 }

// drawable reports whether a log axis has a place for x.
func drawable(x float64) bool { return x > 0 && finite(x) }

func blank(p figure.Plot) bool {
	return !slices.ContainsFunc(p.Series, func(s figure.Series) bool { return slices.ContainsFunc(s.Y, drawable) })
}

// errorPlot draws errors in position, in metres, against the tolerance.
func (q request) errorPlot(description string, lines ...line) figure.Plot {
	unit := q.Metres()
	p := q.plot(description, quantity{of: func(s sim.Sample) float64 { return s.Error * unit }, text: metres}, lines...)
	if !blank(p) {
		p.Rules = []figure.Rule{{At: q.tolerance * unit, Label: "tolerance " + q.length(q.tolerance)}}
	}
	return p
}

// tall makes a plot the page's main picture, with play time marked on it.
func (q request) tall(p figure.Plot) figure.Plot {
	if blank(p) {
		p.Height = 60
		return p
	}
	p.Height = 190
	for _, seconds := range []float64{1, 60, 3600, 86_400} {
		if at := seconds * q.Float("tick"); at > p.X.From && at <= p.X.To {
			p.Rules = append(p.Rules, figure.Rule{At: at, Upright: true, Label: show.Duration(seconds)})
		}
	}
	return p
}

func section(id, title string, body ...report.Block) report.Section {
	return report.Section{ID: id, Title: title, Body: body}
}

func half(s report.Section) report.Section {
	s.Half = true
	return s
}

// folded is a closed section whose body is worked out only if someone opens it.
func folded(id, title string, body func() []report.Block) report.Section {
	return report.Section{ID: id, Title: title, Folded: true, Load: sync.OnceValue(body)}
}

// magnification returns a round factor, at least 1, that brings size up to at most room.
func magnification(size, room float64) float64 {
	factor := 1.0
	for i := 0; size > 0 && factor < 1e30; i++ {
		next := show.Round(factor*[]float64{2, 2.5, 2}[i%3], 1)
		if !(next*size <= room) {
			break
		}
		factor = next
	}
	return factor
}

func magnified(factor float64) string {
	if factor == 1 {
		return "error to scale"
	}
	return fmt.Sprintf("error magnified %s times", show.Roughly(factor))
}

// largest is the greatest finite magnitude among some numbers.
func largest(xs ...float64) (most float64) {
	for _, x := range xs {
		if finite(x) {
			most = max(most, math.Abs(x))
		}
	}
	return most
}
