package formula

import (
	"context"
	"math"

	"ulpscope/internal/figure"
	"ulpscope/internal/formula/search"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// errorMap is the worst error sampled over two components. It has no cells unless two vary.
type errorMap struct {
	axes   []search.Axis
	cells  []search.Cell
	zoomed bool
}

const mapCells = 20

// mapEnds are the parameters that hold the ends of the map's two axes.
var mapEnds = [2]figure.Ends{{From: "map_left", To: "map_right"}, {From: "map_bottom", To: "map_top"}}

// zoomed narrows an axis to what two parameters ask, and reports whether they leave a part of it.
func (r *request) zoomed(axis search.Axis, ends figure.Ends) (search.Axis, bool) {
	if !r.args.Has(ends.From) || !r.args.Has(ends.To) {
		return axis, false
	}
	from, to := max(r.args.Float(ends.From), axis.From), min(r.args.Float(ends.To), axis.To)
	if !(from < to) {
		return axis, false
	}
	axis.From, axis.To = from, to
	return axis, true
}

func (p *page) surveyMap(ctx context.Context, env tool.Env) (errorMap, error) {
	var m errorMap
	components := p.independent()
	if len(components) < 2 || p.witness == nil {
		return m, nil
	}
	for i, c := range components[:2] {
		whole := search.Axis{Component: c, From: p.Domain.Low[c], To: p.Domain.High[c], Cells: mapCells}
		axis, isZoomed := p.zoomed(whole, mapEnds[i])
		m.axes = append(m.axes, axis)
		m.zoomed = m.zoomed || isZoomed
	}
	var err error
	m.cells, err = surveys.Get(ctx, env, surveyKey{p.key(), m.axes[0], m.axes[1]}, func() ([]search.Cell, error) {
		return search.Survey(ctx, p.Task, curveEffort, m.axes...)
	})
	return m, err
}

func (p *page) mapSection() []report.Section {
	m := p.errorMap
	if m.cells == nil {
		return nil
	}
	cells := p.withFindings(m.cells, m.axes...)
	section := report.Section{
		ID: "map", Title: "Error over two inputs", Gesture: "click, or sweep to zoom", Half: true,
		Body: []report.Block{p.mapFigure(cells)},
	}
	if m.zoomed {
		var cleared []string
		for _, ends := range mapEnds {
			cleared = append(cleared, ends.From, "", ends.To, "")
		}
		section.Actions = append(section.Actions, report.Link{Label: "Reset", URL: p.args.With(cleared...)})
	}
	if worst := worstOfCells(cells); worst.Point != nil {
		section.Actions = append(section.Actions, report.Link{Label: "Zoom in", URL: p.closerMapLink(worst.Point)})
	}
	return []report.Section{section}
}

// closerMapLink shows a quarter of each of the map's axes, around a point.
func (p *page) closerMapLink(point []float64) string {
	var pairs []string
	for i, axis := range p.errorMap.axes {
		reach := axis.To/8 - axis.From/8
		centre := min(max(axis.Of(point), axis.From+reach), axis.To-reach)
		pairs = append(pairs, mapEnds[i].From, show.Typed(centre-reach), mapEnds[i].To, show.Typed(centre+reach))
	}
	return p.args.With(pairs...)
}

func (p *page) mapFigure(cells []search.Cell) figure.Raster {
	panel := figure.Panel{Title: "worst " + p.errorLabel() + " sampled", Links: p.blockLinks(cells)}
	for _, cell := range cells {
		if cell.NonFinite {
			cell.Error = math.Inf(1)
		}
		panel.Values = append(panel.Values, cell.Error)
	}
	_, most := finiteRange(panel.Values)
	return figure.Raster{
		Description: "The worst " + p.errorLabel() + " sampled in each cell of two inputs.", Columns: mapCells,
		X: p.figureAxis(p.errorMap.axes[0]), Y: p.figureAxis(p.errorMap.axes[1]), ZoomX: mapEnds[0], ZoomY: mapEnds[1],
		Panels: []figure.Panel{panel}, Scale: figure.Axis{To: max(most, 0)}, Missing: "NaN or ∞",
	}
}

// worstOfCells returns the first cell with NaN or infinity, or else the one with the largest error.
func worstOfCells(cells []search.Cell) search.Cell {
	worst := search.Cell{Error: -1}
	for _, cell := range cells {
		if !worst.NonFinite && (cell.NonFinite || cell.Error > worst.Error) {
			worst = cell
		}
	}
	return worst
}

// blockLinks leads from each block of cells to its worst point. A link holds all the code, so one a cell is too many.
func (p *page) blockLinks(cells []search.Cell) [][]string {
	const side = 4
	links := make([][]string, mapCells/side)
	for row := range links {
		links[row] = make([]string, mapCells/side)
		for column := range links[row] {
			var block []search.Cell
			for line := row * side; line < (row+1)*side; line++ {
				block = append(block, cells[line*mapCells+column*side:][:side]...)
			}
			if worst := worstOfCells(block); worst.Point != nil {
				links[row][column] = p.pointLink(worst.Point)
			}
		}
	}
	return links
}
