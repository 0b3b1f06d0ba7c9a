package figure

import (
	"math"

	"ulpscope/internal/draw"
	"ulpscope/internal/report"
)

// GroundGrids are maps of one patch of ground, side by side. Each shows a grid of the places that can be stored, and
// what becomes of a familiar object's outline when its points snap to that grid. Lengths are in metres, with y north.
type GroundGrids struct {
	Description string
	Object      string         // its name and size
	Outline     [][]draw.Point // its strokes, about the middle of the map
	Reach       float64        // from the middle of a map to its top edge
	Maps        []GroundGrid
}

// GroundGrid is one map.
type GroundGrid struct {
	Title, Caption string
	Step           draw.Point
	Crossing       draw.Point // any one of the grid's
	Style          draw.Style // of the snapped outline
}

// Kind implements report.Figure.
func (GroundGrids) Kind() string { return "groundgrids" }

// Alt implements report.Figure.
func (g GroundGrids) Alt() string { return g.Description }

// Data implements report.Figure.
func (GroundGrids) Data() *report.Table { return nil }

// Draw implements report.Figure.
func (g GroundGrids) Draw(width float64) *draw.Canvas {
	const leastWidth, gutter, height = 220, 20, 180
	c := draw.New(width, 0)
	top := c.Legend(0, g.keys())
	across := len(g.Maps)
	if width < float64(across)*leastWidth {
		across = 1
	}
	mapWidth := (width - gutter*float64(across-1)) / float64(across)
	for i, grid := range g.Maps {
		if i > 0 && across == 1 {
			top = c.Height + 8
		}
		box := draw.Box{X: float64(i%across) * (mapWidth + gutter), Y: top + draw.LineHeight + 6, W: mapWidth, H: height}
		c.Height = box.Y + box.H + draw.LineHeight + 8
		c.Text(box.X, box.Y-7, draw.Shorten(grid.Title, draw.Bold, box.W), draw.Ink+draw.Bold)
		c.Clip(box, func() { g.drawMap(c, box, grid) })
		c.Rect(box, 0, draw.Muted+draw.Hollow+draw.Thin)
		c.Text(box.X, box.Y+box.H+draw.LineHeight+2, draw.Shorten(grid.Caption, draw.Ink, box.W), grid.Style)
	}
	return c
}

func (g GroundGrids) keys() []draw.Key {
	keys := []draw.Key{{Name: g.Object, Style: draw.Input}}
	if len(g.Maps) > 0 {
		keys = append(keys, draw.Key{Name: "the same, as stored", Style: g.Maps[0].Style})
	}
	return append(keys, draw.Key{Name: "what can be stored", Style: draw.Muted + draw.Thin})
}

func (g GroundGrids) drawMap(c *draw.Canvas, box draw.Box, grid GroundGrid) {
	const closestLines = 3 // pixels
	scale := box.H / 2 / g.Reach
	pixel := func(p draw.Point) draw.Point {
		return draw.Point{X: box.X + box.W/2 + p.X*scale, Y: box.Y + box.H/2 - p.Y*scale}
	}
	crossing := pixel(grid.Crossing)
	var lines []draw.Point
	if spacing := grid.Step.X * scale; spacing >= closestLines {
		for x := firstLine(box.X, crossing.X, spacing); x < box.X+box.W; x += spacing {
			lines = append(lines, draw.Point{X: x, Y: box.Y}, draw.Point{X: x, Y: box.Y + box.H}, draw.Break)
		}
	}
	if spacing := grid.Step.Y * scale; spacing >= closestLines {
		for y := firstLine(box.Y, crossing.Y, spacing); y < box.Y+box.H; y += spacing {
			lines = append(lines, draw.Point{X: box.X, Y: y}, draw.Point{X: box.X + box.W, Y: y}, draw.Break)
		}
	}
	if lines == nil {
		c.Rect(box, 0, draw.Muted+draw.Soft) // lines too close to draw merge into a tint
	} else {
		c.Polyline(lines, draw.Muted+draw.Thin+draw.Soft)
	}

	var truth, snapped []draw.Point
	for _, stroke := range g.Outline {
		for _, p := range stroke {
			stored := draw.Point{X: snap(p.X, grid.Crossing.X, grid.Step.X), Y: snap(p.Y, grid.Crossing.Y, grid.Step.Y)}
			truth = append(truth, pixel(p))
			snapped = append(snapped, pixel(stored))
		}
		truth = append(truth, draw.Break)
		snapped = append(snapped, draw.Break)
	}
	c.Polyline(truth, draw.Input)
	c.Polyline(snapped, grid.Style)
}

// firstLine returns the first of evenly spaced lines, one of them at known, that lies at or after edge.
func firstLine(edge, known, spacing float64) float64 {
	return known + math.Ceil((edge-known)/spacing)*spacing
}

// snap returns the nearest to x of evenly spaced lines, one of them at known. Lines no distance apart leave x alone.
func snap(x, known, spacing float64) float64 {
	steps := math.Round((x - known) / spacing)
	if math.IsNaN(steps) || math.IsInf(steps, 0) {
		return x
	}
	return known + steps*spacing
}
