package figure

import (
	"math"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// Raster is grids of values over the same two axes, side by side and coloured on one scale.
type Raster struct {
	Description string
	X, Y        Axis
	Scale       Axis // the values that get the first and the last colour
	Columns     int
	Panels      []Panel
	Missing     string // names the colour of values that are not finite
	// ZoomX and ZoomY are set by a sweep over the first panel, if they are given.
	ZoomX, ZoomY Ends
}

// Ends names the two parameters that hold where an axis starts and ends.
type Ends struct{ From, To string }

func (e Ends) zoom(axis Axis, start, end float64) *draw.Zoom {
	scale := draw.Scale{From: axis.From, To: axis.To, Start: start, End: end}
	return &draw.Zoom{Track: scale.Track(), FromParam: e.From, ToParam: e.To}
}

// Panel is one square grid, row by row from the bottom.
type Panel struct {
	Title  string
	Values []float64
	Links  [][]string // an optional coarser grid, by row and column
}

// Kind implements report.Figure.
func (Raster) Kind() string { return "raster" }

// Alt implements report.Figure.
func (r Raster) Alt() string { return r.Description }

// Data implements report.Figure.
func (r Raster) Data() *report.Table {
	table := &report.Table{Columns: []report.Column{{Key: "panel"}, {Key: "x", Unit: r.X.Label}, {Key: "y", Unit: r.Y.Label}, {Key: "value"}}}
	for _, panel := range r.Panels {
		for i, value := range panel.Values {
			x, y := r.centre(i)
			table.Add(panel.Title, x, y, value)
		}
	}
	return table
}

func (r Raster) centre(cell int) (x, y float64) {
	at := func(axis Axis, index int) float64 {
		share := (float64(index) + 0.5) / float64(r.Columns)
		return float64(axis.From*(1-share)) + float64(axis.To*share)
	}
	return at(r.X, cell%r.Columns), at(r.Y, cell/r.Columns)
}

// ends writes an axis's two ends, with enough digits to differ.
func (a Axis) ends() (from, to string) {
	digits := 3
	for digits < 17 && show.Round(a.From, digits-1) == show.Round(a.To, digits-1) && a.From != a.To {
		digits++
	}
	return show.Sig(a.From, digits), show.Sig(a.To, digits)
}

// Draw implements report.Figure.
func (r Raster) Draw(width float64) *draw.Canvas {
	const gutter, top, tallest = 12, 20, 200
	count := float64(len(r.Panels))
	cell := math.Floor((width-gutter*(count-1))/count/float64(r.Columns)*2) / 2
	cellHeight := math.Floor(min(cell, tallest/float64(r.Columns))*2) / 2
	area := draw.Box{Y: top, W: cell * float64(r.Columns), H: cellHeight * float64(r.Columns)}
	c := draw.New(width, 0)
	if r.ZoomX != (Ends{}) {
		c.Zoom = r.ZoomX.zoom(r.X, area.X, area.X+area.W)
		c.Zoom.Upright = r.ZoomY.zoom(r.Y, area.Y+area.H, area.Y)
	}
	for _, panel := range r.Panels {
		c.Text(area.X, 12, panel.Title, draw.Ink)
		r.paint(c, panel, area)
		area.X += area.W + gutter
	}
	y := area.Y + area.H + draw.LineHeight
	for i, axis := range []Axis{r.X, r.Y} {
		from, to := axis.ends()
		c.Text(0, y, []string{"→ ", "↑ "}[i]+axis.Label+" from "+from+" to "+to, draw.Muted)
		y += draw.LineHeight
	}
	c.Height = r.key(c, y)
	return c
}

func (r Raster) style(value float64) draw.Style {
	if !drawable(value, false) {
		return draw.Violet
	}
	return draw.Heat((value - r.Scale.From) / (r.Scale.To - r.Scale.From))
}

// paint fills each colour as one shape, of runs along the rows.
func (r Raster) paint(c *draw.Canvas, panel Panel, area draw.Box) {
	across, down := area.W/float64(r.Columns), area.H/float64(r.Columns)
	var styles []draw.Style
	fills := map[draw.Style][]draw.Point{}
	for start, end := 0, 1; start < len(panel.Values); end++ {
		style := r.style(panel.Values[start])
		if end%r.Columns != 0 && r.style(panel.Values[end]) == style {
			continue
		}
		left, bottom := area.X+across*float64(start%r.Columns), area.Y+area.H-down*float64(start/r.Columns)
		right, upper := left+across*float64(end-start), bottom-down
		if fills[style] == nil {
			styles = append(styles, style)
		}
		fills[style] = append(fills[style], draw.Point{X: left, Y: upper}, draw.Point{X: right, Y: upper},
			draw.Point{X: right, Y: bottom}, draw.Point{X: left, Y: bottom}, draw.Break)
		start = end
	}
	for _, style := range styles {
		c.Polygon(fills[style], style)
	}
	for row, links := range panel.Links {
		for column, link := range links {
			w, h := area.W/float64(len(links)), area.H/float64(len(panel.Links))
			box := draw.Box{X: area.X + w*float64(column), Y: area.Y + area.H - h*float64(row+1), W: w, H: h}
			shape := c.Rect(box, 0, draw.Paper+draw.Soft)
			shape.Link, shape.Title = link, "The worst point here"
		}
	}
	c.Rect(area, 0, draw.Muted+draw.Hollow+draw.Thin)
}

// key draws the colour scale on the baseline y, and returns the canvas's height.
func (r Raster) key(c *draw.Canvas, y float64) float64 {
	const swatch = 10
	if r.Scale.From < r.Scale.To {
		from, to := r.Scale.ends()
		c.Text(0, y, from, draw.Muted)
		x := draw.TextWidth(from, draw.Muted) + 4
		for level := range draw.HeatLevels {
			c.Rect(draw.Box{X: x, Y: y - swatch, W: swatch, H: swatch}, 0, draw.Heat((float64(level)+0.5)/draw.HeatLevels))
			x += swatch
		}
		c.Text(x+6, y, to, draw.Muted)
	}
	hasMissing := func(p Panel) bool {
		return slices.ContainsFunc(p.Values, func(x float64) bool { return !drawable(x, false) })
	}
	if slices.ContainsFunc(r.Panels, hasMissing) {
		return c.Legend(y+4, []draw.Key{{Name: r.Missing, Style: draw.Violet, Area: true}})
	}
	return y + 4
}
