package figure

import (
	"ulpscope/internal/draw"
	"ulpscope/internal/scene"
	"ulpscope/internal/show"
)

// mapView projects a level along one axis, with a unit as long across as it is down.
type mapView struct {
	area          draw.Box
	centre        scene.Vec
	across, along int
	down          float64 // 1 if along runs down the page, and −1 if up
	scale         float64 // pixels a unit
}

func newMapView(area draw.Box, frame scene.Box, across, along int, down float64) mapView {
	size, least := frame.Size(), max(frame.Size().Largest()/1000, 1e-30)
	scale := min((area.W-48)/max(size[across], least), (area.H-52)/max(size[along], least))
	return mapView{area, frame.Centre(), across, along, down, scale}
}

// topView looks down a right-handed level.
func topView(area draw.Box, frame scene.Box, up int) mapView {
	if up == 2 {
		return newMapView(area, frame, 0, 1, -1)
	}
	return newMapView(area, frame, 0, 2, 1)
}

func (v mapView) point(p scene.Vec) draw.Point {
	p = p.Sub(v.centre).Scale(v.scale)
	return draw.Point{X: v.area.X + v.area.W/2 + p[v.across], Y: v.area.Y + v.area.H/2 + v.down*p[v.along]}
}

// leastBox is the side, in pixels, of the smallest box that can be seen.
const leastBox = 4

func (v mapView) box(b scene.Box) draw.Box {
	centre, size := v.point(b.Centre()), b.Size().Scale(v.scale)
	w, h := max(size[v.across], leastBox), max(size[v.along], leastBox)
	return draw.Box{X: centre.X - w/2, Y: centre.Y - h/2, W: w, H: h}
}

func (v mapView) holds(p draw.Point) bool {
	return p.X >= v.area.X && p.X <= v.area.X+v.area.W && p.Y >= v.area.Y && p.Y <= v.area.Y+v.area.H
}

func (v mapView) border(c *draw.Canvas, title string) {
	c.Rect(v.area, 6, draw.Grid+draw.Hollow+draw.Thin)
	c.Text(v.area.X+8, v.area.Y+16, title, draw.Muted)
}

func (v mapView) origin(c *draw.Canvas) {
	if p := v.point(scene.Vec{}); v.holds(p) {
		cross := []draw.Point{{X: p.X - 9, Y: p.Y}, {X: p.X + 9, Y: p.Y}, draw.Break, {X: p.X, Y: p.Y - 9}, {X: p.X, Y: p.Y + 9}}
		c.Polyline(cross, draw.Ink+draw.Thin)
		c.Circle(p.X, p.Y, 5, draw.Ink+draw.Hollow+draw.Thin)
	}
}

func (v mapView) scaleBar(c *draw.Canvas, length func(float64) string) {
	units := show.Round(60/v.scale, 1)
	right, y := v.area.X+v.area.W-10, v.area.Y+v.area.H-10
	left := right - units*v.scale
	c.Polyline([]draw.Point{{X: left, Y: y - 4}, {X: left, Y: y}, {X: right, Y: y}, {X: right, Y: y - 4}}, draw.Muted+draw.Thin)
	c.Text(left-6, y+2, length(units), draw.Muted+draw.End)
}
