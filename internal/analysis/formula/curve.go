package formula

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/search"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// curve is the worst error sampled along one component. It has no cells if nothing varies.
type curve struct {
	axis   search.Axis
	cells  []search.Cell
	zoomed bool
}

const (
	curveCells  = 60
	curveEffort = 12e6
)

type surveyKey struct {
	key
	across, along search.Axis
}

var surveys tool.Memoized[surveyKey, []search.Cell]

// axes lists what the curve can run along. The angle between two unit vectors stands in for their components.
func (r *request) axes() []search.Axis {
	var axes []search.Axis
	angle, hasAngle := r.AngleAxis(curveCells)
	if hasAngle {
		axes = append(axes, angle)
	}
	for _, c := range r.Free() {
		if _, isUnit := r.Domain.UnitAt(c); !isUnit || !hasAngle {
			axes = append(axes, search.Axis{Component: c, From: r.Domain.Low[c], To: r.Domain.High[c], Cells: curveCells})
		}
	}
	return axes
}

func (r *request) axisName(axis search.Axis) string {
	if axis.IsAngle() {
		return fmt.Sprintf("degrees between %s and %s", axis.Between[0].Name, axis.Between[1].Name)
	}
	return r.Program.ComponentName(axis.Component)
}

func (r *request) isTimeAxis(axis search.Axis) bool {
	return !axis.IsAngle() && r.isTime(axis.Component)
}

func (r *request) survey(ctx context.Context, env tool.Env) (curve, error) {
	axes := r.axes()
	if len(axes) == 0 {
		return curve{}, nil
	}
	chosen := slices.IndexFunc(axes, func(axis search.Axis) bool { return r.axisName(axis) == r.args.Text("axis") })
	c := curve{axis: axes[max(chosen, 0)]}
	c.axis, c.zoomed = r.zoomed(c.axis, figure.Ends{From: "zoom_from", To: "zoom_to"})
	// Error grows with each doubling of time, so its first seconds need as much room as its last hours.
	if c.axis.From == 0 && r.isTimeAxis(c.axis) && !c.zoomed && c.axis.To > 60 {
		c.axis.From = min(1, c.axis.To/1000)
	}
	c.axis.Log = c.axis.From > 0 && c.axis.To >= 100*c.axis.From
	var err error
	c.cells, err = surveys.Get(ctx, env, surveyKey{key: r.key(), across: c.axis}, func() ([]search.Cell, error) {
		return search.Survey(ctx, r.Task, curveEffort, c.axis)
	})
	return c, err
}

// cellOf returns the cell of an axis that holds a value, or −1.
func cellOf(axis search.Axis, value float64) int {
	if value < axis.From || value > axis.To {
		return -1
	}
	cell := 0
	for cell < axis.Cells-1 && value >= axis.At(float64(cell+1)) {
		cell++
	}
	return cell
}

// withFindings returns the cells with the search's own points among them, so that the chart shows what the verdict says.
func (p *page) withFindings(cells []search.Cell, axes ...search.Axis) []search.Cell {
	cells = slices.Clone(cells)
	for _, point := range [][]float64{p.Finite, p.FailsFrom, p.FailsTo, p.NonFinite} {
		index := 0
		for _, axis := range slices.Backward(axes) {
			if point == nil || index < 0 || cellOf(axis, axis.Of(point)) < 0 {
				index = -1
				break
			}
			index = index*axis.Cells + cellOf(axis, axis.Of(point))
		}
		if index < 0 {
			continue
		}
		switch cell, outcome := &cells[index], eval.At(p.Program, p.Measure, point); {
		case outcome.State&eval.NonFinite != 0:
			cell.NonFinite, cell.Point = true, point
		case !(outcome.Error <= cell.Error):
			cell.Error, cell.Point = outcome.Error, point
		}
	}
	return cells
}

func (p *page) errorLabel() string {
	return [...]string{"error", "relative error", "error in ULPs"}[p.Measure]
}

func (p *page) curveSection() []report.Section {
	if p.curve.cells == nil {
		return nil
	}
	plot := p.plot()
	title := "Error against " + either(p.curve.axis.IsAngle(), "angle", p.axisName(p.curve.axis))
	section := report.Section{ID: "errors", Title: title, Half: true,
		Hint: "sampled", Gesture: "click, or sweep to zoom", Body: []report.Block{plot}}
	if len(plot.Regions) > 0 {
		section.Hint = "sampled; shading is NaN or ∞"
	}
	if p.curve.zoomed {
		section.Actions = []report.Link{{Label: "Reset", URL: p.args.With("zoom_from", "", "zoom_to", "")}}
	}
	if axes := p.axes(); len(axes) > 1 {
		var tabs report.Choices
		for _, axis := range axes[:min(len(axes), 8)] {
			name := p.axisName(axis)
			current := name == p.axisName(p.curve.axis)
			tabs = append(tabs, report.Link{Label: name, URL: p.args.With("axis", name), Current: current})
		}
		section.Body = append(section.Body, tabs)
	}
	return []report.Section{section}
}

func (p *page) plot() figure.Plot {
	axis, name := p.curve.axis, p.axisName(p.curve.axis)
	plot := figure.Plot{
		Description: fmt.Sprintf("The worst %s sampled at each value of %s.", p.errorLabel(), name),
		X:           figure.Axis{Label: name, From: axis.From, To: axis.To, Log: axis.Log},
		Y:           figure.Axis{Label: p.errorLabel(), Zero: true},
		Height:      140, Empty: "No finite result was found here.", ZoomFrom: "zoom_from", ZoomTo: "zoom_to",
	}
	along := show.Num
	if p.isTimeAxis(axis) {
		plot.X.Format, along = show.Duration, show.Duration
		plot.X.Ticks = timeTicks(axis)
	}
	line := figure.Series{Form: figure.Line, Style: draw.Muted + draw.Thin, Quiet: true}
	within, over := figure.Series{Form: figure.Dots, Style: draw.Good}, figure.Series{Form: figure.Dots, Style: draw.Bad}
	least, most := math.Inf(1), 0.0
	for i, cell := range p.withFindings(p.curve.cells, axis) {
		if cell.NonFinite {
			plot.Regions = extended(plot.Regions, axis.At(float64(i)), axis.At(float64(i+1)))
		}
		x := axis.At(float64(i) + 0.5)
		line.X, line.Y = append(line.X, x), append(line.Y, cell.Error)
		if !(cell.Error < math.Inf(1)) {
			continue
		}
		dots := &within
		if cell.Error > p.goal {
			dots = &over
		}
		dots.X, dots.Y = append(dots.X, x), append(dots.Y, cell.Error)
		dots.Links = append(dots.Links, p.pointLink(cell.Point))
		dots.Notes = append(dots.Notes, fmt.Sprintf("off by %s near %s = %s", p.about(cell.Error), name, along(x)))
		least, most = min(least, cell.Error), max(most, cell.Error)
	}
	plot.Series = []figure.Series{line, within, over}
	if plot.Y.Log = least > 0 && most > 50*least; plot.Y.Log {
		plot.Y.Zero = false
	}
	if p.hasTolerance() && p.Tolerance < 100*most {
		plot.Rules = []figure.Rule{{At: p.Tolerance, Label: "tolerance", Style: draw.Ink + draw.Dashed}}
	}
	if x := axis.Of(p.chosen.Point); cellOf(axis, x) >= 0 && p.at != nil && p.chosen.State == 0 {
		plot.Marks = []figure.Mark{{X: x, Y: p.chosen.Error, Label: "your point", Style: draw.Input}}
	}
	return plot
}

// timeTicks marks a logarithmic axis at round times, where powers of ten would read 1.67 min. It may return nil.
func timeTicks(axis search.Axis) []float64 {
	const minute, hour, day = 60, 3600, 86400
	round := []float64{0.001, 0.01, 0.1, 1, 10, minute, 10 * minute, hour, 6 * hour, day, 10 * day, 100 * day}
	ticks := slices.DeleteFunc(round, func(t float64) bool { return t < axis.From || t > axis.To })
	if !axis.Log || len(ticks) < 3 {
		return nil
	}
	return ticks
}

// extended adds a stretch of NaN or infinity, joined to the one before if they touch.
func extended(regions []figure.Region, from, to float64) []figure.Region {
	if last := len(regions) - 1; last >= 0 && regions[last].To == from {
		regions[last].To = to
		return regions
	}
	return append(regions, figure.Region{From: from, To: to, Style: draw.Bad})
}
