package drift

import (
	"fmt"
	"slices"
	"strings"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/drift"
)

func (q request) errorSection(res *sim.Result) report.Section {
	lines := []line{{q.motion.Format.Name, draw.Bad + draw.Thick, res.Curve}}
	var note []report.Block
	if res.Local != nil {
		local := line{"from a nearby origin", draw.Good, res.Local}
		if slices.Equal(res.Local, res.Curve) {
			local.name += ": no different"
			note = append(note, report.Note("A nearby origin goes on the pivot, "+
				"or on the start if nothing turns or scales. Here that changes nothing."))
		}
		lines = append(lines, local)
		if q.motion.Format != ieee.F64 {
			lines = append(lines, line{"doubles", draw.Violet, res.Double})
		}
	}
	last := res.Curve.Last()
	plot := q.errorPlot(fmt.Sprintf("Distance from the true position against steps. After %s it is %s.",
		show.Plural(last.Step, "step"), q.off(last.Error)), lines...)
	if res.Local != nil {
		plot = q.tall(plot)
	}
	if res.Overflow > 0 {
		plot.Rules = append(plot.Rules, figure.Rule{
			At: float64(res.Overflow), Upright: true, Label: "overflow", Style: draw.Bad,
		})
	}
	return section("error", "Error in position", append([]report.Block{plot}, note...)...)
}

func (q request) causes(res *sim.Result) []report.Block {
	constantsCurve, roundingCurve := res.Causes()
	constants, rounding := q.length(res.Split.Constants), q.length(res.Split.Rounding)
	plot := q.errorPlot(fmt.Sprintf("The two causes against steps: rounded constants end at %s, "+
		"and the rounding of each step at %s.", constants, rounding),
		line{"constants: " + constants, draw.Amber, constantsCurve},
		line{"each step: " + rounding, draw.Teal, roundingCurve})
	note := "Constants are your numbers rounded once, with exact arithmetic after that."
	if res.Unbalance != 0 {
		note += fmt.Sprintf(" Here the rounded cos² + sin² misses 1 by %s, which stretches or shrinks the arm at "+
			"every step.", show.Sig(res.Unbalance, 2))
	}
	return []report.Block{plot, report.Note(note + " The rest comes from rounding every result.")}
}

func (q request) ends(res *sim.Result) []report.Block {
	digits := map[ieee.Format]int{ieee.F16: 6, ieee.F32: 9, ieee.F64: 17}[q.motion.Format]
	truth := make([]string, 3)
	for i, x := range res.Reference {
		truth[i] = wideText(x, digits)
	}
	return []report.Block{report.Facts{
		{Label: "In " + q.motion.Format.Name, Text: show.Vector(res.Final[:], digits)},
		{Label: "In real numbers", Text: "(" + strings.Join(truth, ", ") + ")"},
	}}
}

// doublings lists the curves at every doubling.
func (q request) doublings(res *sim.Result) []report.Block {
	table := &report.Table{
		ID: "by_steps", Columns: []report.Column{{Key: "steps", Label: "steps"}, {Key: "time", Label: "time", Unit: "s"}},
	}
	constants, rounding := res.Causes()
	var curves []sim.Curve
	for _, c := range []struct {
		key, label string
		curve      sim.Curve
	}{
		{"error", "error", res.Curve}, {"constants_error", "constants", constants},
		{"rounding_error", "each step", rounding},
		{"local_error", "nearby origin", res.Local}, {"double_error", "f64", res.Double},
	} {
		if c.curve != nil {
			table.Columns = append(table.Columns, report.Column{Key: c.key, Label: c.label, Unit: "units"})
			curves = append(curves, c.curve)
		}
	}
	table.Columns = append(table.Columns, q.shapeColumns()...)
	for i, s := range res.Curve {
		if s.Step&(s.Step-1) != 0 && i < len(res.Curve)-1 {
			continue
		}
		cells := []any{s.Step, report.Cell{Data: float64(s.Step) / q.Float("tick"), Text: q.playTime(s.Step)}}
		for _, c := range curves {
			cells = append(cells, report.Cell{Data: c[i].Error, Text: q.length(c[i].Error)})
		}
		table.Add(append(cells, q.shapeCells(s)...)...)
	}
	return []report.Block{table}
}

var methods = [...]report.Prose{
	sim.Point: "Each operation takes the pivot off the position, multiplies by constants that were rounded once, " +
		"and adds the pivot back. A turn about z is `x′ = C×x − S×y`, `y′ = S×x + C×y`.",
	sim.Matrix: "The transform starts unrotated at the start. Each operation multiplies it from the left, `M = Op × M`, " +
		"with constants that were rounded once and products summed from left to right. " +
		"Its last column moves as a point does. " +
		"Scale error is that of the worst axis; skew is how far the worst two axes miss a right angle.",
	sim.Quaternion: "The transform is a position, a scale and a quaternion. Each turn does `q = r × q` with r " +
		"rounded once, " +
		"and takes the arm d from the pivot to `d + w×t + u × t`, where `t = 2 u × d`. " +
		"Scale error is that of |q| times the scale; skew is that of the usual matrix of q, which assumes |q| = 1.",
}

func (q request) method() []report.Block {
	return []report.Block{
		methods[q.motion.Model],
		report.Prose("Every product and sum rounds once, to nearest, and none is fused. " +
			"The truth is the same motion on the numbers as typed, in 256 bits or more."),
		report.Note("Curves are sampled 16 times for each doubling of the steps, " +
			"so a peak between samples can be missed, " +
			"and the time of crossing is an estimate."),
	}
}
