package geo

import (
	"fmt"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/elementary"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// landmark is something whose size everyone knows, seen from above.
type landmark struct {
	name    string
	length  float64        // in metres
	strokes [][]draw.Point // one unit long, about the origin
}

var disc = [][]draw.Point{circle(0.5)}

// landmarks run from small to large.
var landmarks = []landmark{
	{"a virus", 100e-9, disc},
	{"a red blood cell", 8e-6, [][]draw.Point{circle(0.5), circle(0.2)}},
	{"a grain of sand", 0.5e-3, disc},
	{"a coin", 0.024, [][]draw.Point{circle(0.5), circle(0.42)}},
	{"a bank card", 0.0856, [][]draw.Point{box(-0.5, 0.5, 0.315), box(-0.39, -0.25, 0.06)}},
	{"a sheet of A4", 0.297, [][]draw.Point{box(-0.5, 0.5, 0.354)}},
	{"a skateboard", 0.8, [][]draw.Point{tapered(0.125, 0.09), box(-0.3, -0.24, 0.15), box(0.24, 0.3, 0.15)}},
	{"a car", 4.5, [][]draw.Point{tapered(0.2, 0.06), box(-0.33, 0.2, 0.15), box(-0.22, 0.06, 0.15)}},
	{"a bus", 12, [][]draw.Point{tapered(0.106, 0.02), box(-0.3, -0.15, 0.06), box(0.1, 0.3, 0.06)}},
	{"a tennis court", 23.77, [][]draw.Point{box(-0.5, 0.5, 0.231), box(-0.269, 0.269, 0.173), box(0, 0, 0.26)}},
	{"a football pitch", 105, [][]draw.Point{box(-0.5, 0, 0.324), box(0, 0.5, 0.324), circle(0.087)}},
	{"a running track", 177, [][]draw.Point{tapered(0.26, 0.17), box(-0.3, 0.3, 0.19)}},
	{"a container ship", 400, [][]draw.Point{tapered(0.075, 0.06), box(-0.38, 0.35, 0.05)}},
	{"a runway", 3500, [][]draw.Point{box(-0.5, 0.5, 0.009)}},
	{"a city", 50e3, disc},
	{"the Moon", 3475e3, disc},
}

func circle(radius float64) (points []draw.Point) {
	for degrees := 0.0; degrees <= 360; degrees += 10 {
		sin, cos := elementary.SinCosDegrees(degrees)
		points = append(points, draw.Point{X: radius * cos, Y: radius * sin})
	}
	return points
}

func box(left, right, halfWidth float64) []draw.Point {
	return []draw.Point{
		{X: left, Y: -halfWidth}, {X: right, Y: -halfWidth}, {X: right, Y: halfWidth}, {X: left, Y: halfWidth},
		{X: left, Y: -halfWidth},
	}
}

// tapered is a box one unit long with its corners cut off.
func tapered(halfWidth, cut float64) []draw.Point {
	end, side := 0.5-cut, halfWidth-cut
	return []draw.Point{
		{X: -end, Y: -halfWidth}, {X: end, Y: -halfWidth}, {X: 0.5, Y: -side}, {X: 0.5, Y: side},
		{X: end, Y: halfWidth}, {X: -end, Y: halfWidth}, {X: -0.5, Y: side}, {X: -0.5, Y: -side},
		{X: -end, Y: -halfWidth},
	}
}

// landmarkFor returns the smallest landmark that spans several steps.
func landmarkFor(step float64) landmark {
	const leastSteps = 5
	for _, l := range landmarks {
		if l.length >= leastSteps*step {
			return l
		}
	}
	return landmarks[len(landmarks)-1]
}

// outline returns the landmark at its size, turned so that it does not line up with a grid.
func (l landmark) outline() (strokes [][]draw.Point) {
	sin, cos := elementary.SinCosDegrees(17)
	for _, stroke := range l.strokes {
		turned := make([]draw.Point, len(stroke))
		for i, p := range stroke {
			turned[i] = draw.Point{X: l.length * (p.X*cos - p.Y*sin), Y: l.length * (p.X*sin + p.Y*cos)}
		}
		strokes = append(strokes, turned)
	}
	return strokes
}

// gridSection sets floats beside the chosen decimal places and the winner, all at the scale of the coarsest.
func (p page) gridSection() report.Section {
	shown := []form{p.floats, p.decimals}
	if p.hasWinner && p.winner.grid != nil && p.winner.key != p.floats.key {
		shown = append(shown, p.winner)
	}
	var coarsest float64
	var maps []figure.GroundGrid
	for _, f := range shown {
		step, moved := f.grid.Step, f.grid.Moved
		coarsest = max(coarsest, step.North, step.East)
		grid := figure.GroundGrid{
			Title:    capital(f.name),
			Caption:  "up to " + show.LengthUp(f.worstError) + " off",
			Step:     draw.Point{X: step.East, Y: step.North},
			Crossing: draw.Point{X: moved.East, Y: moved.North},
			Style:    draw.Bad,
		}
		if p.keeps(f) {
			grid.Style = draw.Good
		}
		maps = append(maps, grid)
	}
	object := landmarkFor(coarsest)
	outline := object.outline()
	var reach float64
	for _, point := range slices.Concat(outline...) {
		reach = max(reach, point.Y, -point.Y, point.X/1.2, -point.X/1.2) // a map is wider than it is high
	}
	return report.Section{ID: "grid", Title: capital(object.name) + " at this place, stored each way",
		Hint: "north is up", Body: []report.Block{figure.GroundGrids{
			Description: fmt.Sprintf("The outline of %s, snapped to the places that can be stored. "+
				"In floats those lie %s apart to the north, and %s to the east.",
				object.name, groundText(p.floats.grid.Step.North), groundText(p.floats.grid.Step.East)),
			Object:  fmt.Sprintf("%s, %s across", object.name, show.Length(object.length)),
			Outline: outline,
			Reach:   1.1*reach + coarsest/2,
			Maps:    maps,
		}}}
}
