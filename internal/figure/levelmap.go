package figure

import (
	"math"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/report"
	"ulpscope/internal/scene"
)

// LevelMap shows the boxes and pivots of a level's objects from the top, and from the sides if asked.
type LevelMap struct {
	Description string
	Frame       scene.Box // what must be in view
	Up          int       // the axis that points up: 1 or 2
	Sides       bool
	Things      []Thing
	Whole       *scene.Box // outlined, with its centre
	Legend      []draw.Key
	Note        string
	Length      func(units float64) string // labels the scale bar
}

// Thing is an object on a LevelMap, or several that lie close together.
type Thing struct {
	Name, Link string
	Box        scene.Box
	Pivot      scene.Vec
	NoPivot    bool
	Style      draw.Style
	Chosen     bool
	Marked     bool // it may be too small to see or click, so it gets a disc that has its link
}

// Kind implements report.Figure.
func (LevelMap) Kind() string { return "level-map" }

// Alt implements report.Figure.
func (m LevelMap) Alt() string { return m.Description }

// Data implements report.Figure.
func (m LevelMap) Data() *report.Table {
	table := &report.Table{Columns: []report.Column{{Key: "name"}, {Key: "min"}, {Key: "max"}, {Key: "pivot"}}}
	for _, thing := range m.Things {
		table.Add(thing.Name, thing.Box.Min[:], thing.Box.Max[:], thing.Pivot[:])
	}
	return table
}

// Draw implements report.Figure.
func (m LevelMap) Draw(width float64) *draw.Canvas {
	c := draw.New(width, 1000)
	bottom := min(0.62*width, 300)
	if m.Sides {
		bottom = min(bottom, 210) // so that it fits on the first screen
	}
	top := topView(draw.Box{X: 0.5, Y: 0.5, W: width - 1, H: bottom}, m.Frame, m.Up)
	m.panel(c, top, "Top", true)
	m.annotate(c, top)
	m.discs(c, top)
	if m.Sides {
		area := draw.Box{X: 0.5, Y: bottom + 8.5, W: (width - 9) / 2, H: 96}
		m.panel(c, newMapView(area, m.Frame, 0, m.Up, -1), "Front", false)
		area.X += area.W + 8
		m.panel(c, newMapView(area, m.Frame, 3-m.Up, m.Up, -1), "Side", false)
		bottom = area.Y + area.H
	}
	c.Height = c.Legend(bottom+8, m.Legend)
	if m.Note != "" {
		c.Text(0, c.Height+12, m.Note, draw.Muted)
		c.Height += draw.LineHeight + 2
	}
	return c
}

// panel draws one view. Only the main one has links, and dots for pivots.
func (m LevelMap) panel(c *draw.Canvas, view mapView, title string, main bool) {
	view.border(c, title+" ("+"xyz"[view.across:view.across+1]+", "+"xyz"[view.along:view.along+1]+")")
	c.Clip(view.area, func() {
		m.boxes(c, view, main)
		view.origin(c)
		m.pivots(c, view, main)
		if m.Whole != nil {
			centre := view.point(m.Whole.Centre())
			c.Rect(view.box(*m.Whole), 0, draw.Ink+draw.Hollow+draw.Dashed)
			c.Circle(centre.X, centre.Y, 5, draw.Ink+draw.Ring+draw.Thick)
		}
		for _, thing := range m.Things {
			if thing.Chosen {
				c.Rect(view.box(thing.Box), 0, draw.Input+draw.Hollow+draw.Thick)
			}
		}
	})
}

// boxes fills each colour as one shape, apart from the boxes that can be clicked.
func (m LevelMap) boxes(c *draw.Canvas, view mapView, linked bool) {
	type mark struct {
		box   draw.Box
		style draw.Style
	}
	var styles []draw.Style
	var outlines []draw.Point
	fills, drawn := map[draw.Style][]draw.Point{}, map[mark]bool{}
	for _, thing := range m.Things {
		box := view.box(thing.Box)
		clickable := linked && thing.Link != ""
		if clickable {
			shape := c.Rect(box, 0, thing.Style)
			shape.Link, shape.Title = thing.Link, thing.Name
		}
		box = draw.Box{X: math.Round(box.X), Y: math.Round(box.Y), W: math.Round(box.W), H: math.Round(box.H)}
		if drawn[mark{box, thing.Style}] {
			continue
		}
		drawn[mark{box, thing.Style}] = true
		right, bottom := box.X+box.W, box.Y+box.H
		ring := []draw.Point{{X: box.X, Y: box.Y}, {X: right, Y: box.Y}, {X: right, Y: bottom}, {X: box.X, Y: bottom}, draw.Break}
		if min(box.W, box.H) > 2*leastBox {
			outlines = append(outlines, ring...)
		}
		if !clickable {
			if fills[thing.Style] == nil {
				styles = append(styles, thing.Style)
			}
			fills[thing.Style] = append(fills[thing.Style], ring...)
		}
	}
	for _, style := range styles {
		c.Polygon(fills[style], style)
	}
	c.Polygon(outlines, draw.Muted+draw.Hollow+draw.Thin)
}

// pivots marks each pivot, with an arm to its object where it lies outside.
func (m LevelMap) pivots(c *draw.Canvas, view mapView, withDots bool) {
	var arms, dots []draw.Point
	drawn := map[[2]draw.Point]bool{}
	for _, thing := range m.Things {
		if thing.NoPivot {
			continue
		}
		pivot, centre := view.point(thing.Pivot), view.point(thing.Box.Centre())
		dot := draw.Point{X: math.Round(pivot.X), Y: math.Round(pivot.Y)}
		if !drawn[[2]draw.Point{dot}] {
			drawn[[2]draw.Point{dot}] = true
			dots = append(dots, draw.Point{X: dot.X - 0.3, Y: dot.Y}, draw.Point{X: dot.X + 0.3, Y: dot.Y}, draw.Break)
		}
		arm := [2]draw.Point{dot, {X: 1 + math.Round(centre.X/12), Y: math.Round(centre.Y / 12)}}
		if long := math.Hypot(pivot.X-centre.X, pivot.Y-centre.Y); long > 4 && (thing.Chosen || !drawn[arm]) {
			far := min(1, 2*view.area.W/long) // browsers misplace lines that run far off the canvas
			end := draw.Point{X: centre.X + (pivot.X-centre.X)*far, Y: centre.Y + (pivot.Y-centre.Y)*far}
			drawn[arm] = true
			arms = append(arms, centre, end, draw.Break)
		}
	}
	c.Polyline(arms, draw.Muted+draw.Thin+draw.Dashed)
	if withDots {
		c.Polyline(dots, draw.Ink+draw.Thick)
	}
}

// discs draws one disc for all the marked things that lie close together.
func (m LevelMap) discs(c *draw.Canvas, view mapView) {
	const radius = 12
	var centres []draw.Point
	for _, thing := range m.Things {
		at := view.point(thing.Box.Centre())
		isNear := func(other draw.Point) bool { return math.Hypot(at.X-other.X, at.Y-other.Y) < 2*radius }
		if !thing.Marked || !view.holds(at) || slices.ContainsFunc(centres, isNear) {
			continue
		}
		centres = append(centres, at)
		disc := c.Circle(at.X, at.Y, radius, draw.Amber+draw.Soft)
		disc.Link, disc.Title = thing.Link, "Centre on "+thing.Name
	}
}

func (m LevelMap) annotate(c *draw.Canvas, view mapView) {
	view.scaleBar(c, m.Length)
	if origin := view.point(scene.Vec{}); view.holds(origin) {
		c.Label(origin.X, origin.Y, "origin", draw.Ink+draw.Bold)
	}
	for _, thing := range m.Things {
		if box := view.box(thing.Box); thing.Chosen && view.holds(draw.Point{X: box.X, Y: box.Y}) {
			c.Label(box.X+box.W/2, box.Y+2, draw.Shorten(thing.Name, draw.Bold, 140), draw.Input+draw.Bold)
		}
	}
}
