package figure

import (
	"cmp"
	"math"
	"slices"

	"ulpscope/internal/draw"
)

// mostReadouts keeps a frame small; it is still finer than a pointer is aimed.
const mostReadouts = 120

// plotter is a Plot being drawn.
type plotter struct {
	Plot
	c    *draw.Canvas
	x, y draw.Scale
}

// Draw implements report.Figure.
func (p Plot) Draw(width float64) *draw.Canvas {
	c, _, _ := p.Layout(width)
	return c
}

// Layout is Draw that also returns the scales, for a figure that adds its own marks or frames to a plot.
func (p Plot) Layout(width float64) (c *draw.Canvas, x, y draw.Scale) {
	c = draw.New(width, 0)
	top := c.Legend(0, p.keys())
	if p.Y.Label != "" {
		c.Text(0, top+12, p.Y.Label, draw.Muted)
		top += draw.LineHeight
	}
	x, y = p.axes(c, top+10)
	d := plotter{p, c, x, y}
	c.Avoid([]draw.Point{{X: x.Start, Y: y.End}, {X: x.Start, Y: y.Start}, {X: x.End, Y: y.Start}})
	c.Clip(draw.Box{X: x.Start - 4, Y: y.End - 5, W: x.End - x.Start + 8, H: y.Start - y.End + 10}, func() {
		for _, region := range p.Regions {
			left, right := d.within(region.From), d.within(region.To)
			c.Rect(draw.Box{X: left, Y: y.End, W: right - left, H: y.Start - y.End}, 0, cmp.Or(region.Style, draw.Muted)+draw.Soft)
		}
		for i := range p.Series {
			d.series(i)
		}
	})
	d.annotate()
	d.readouts()
	if p.Drag != "" {
		c.Drag = &draw.Drag{Track: x.Track(), Param: p.Drag, At: d.within(p.DragAt)}
	} else if p.ZoomFrom != "" {
		c.Zoom = &draw.Zoom{Track: x.Track(), FromParam: p.ZoomFrom, ToParam: p.ZoomTo}
	}
	return c, x, y
}

func (p Plot) keys() []draw.Key {
	var keys []draw.Key
	for i, series := range p.Series {
		if series.Name == "" {
			continue
		}
		key := draw.Key{Name: series.Name, Style: p.style(i), Area: series.Form >= Dots}
		if series.Form == Band {
			key.Style += draw.Soft
		}
		if p.Y.Log && len(series.Y) > 0 && !slices.ContainsFunc(series.Y, func(y float64) bool { return y != 0 }) {
			key.Name += " (always 0)"
		}
		keys = append(keys, key)
	}
	return keys
}

// within places an X, or the nearer end of the axis if it is off it.
func (d plotter) within(value float64) float64 {
	pixel := d.x.Pixel(value)
	if math.IsNaN(pixel) {
		return d.x.Start
	}
	return max(d.x.Start, min(pixel, d.x.End))
}

func (d plotter) point(x, y float64) draw.Point {
	if math.IsInf(x, 0) || math.IsInf(y, 0) {
		return draw.Break
	}
	return draw.Point{X: d.x.Pixel(x), Y: d.y.Pixel(y)}
}

func (d plotter) visible(x, y float64) bool { return d.x.Holds(x) && d.y.Holds(y) }

func (d plotter) series(index int) {
	series, style := d.Series[index], d.style(index)
	switch series.Form {
	case Line, Steps:
		points := make([]draw.Point, 0, 2*len(series.X))
		for i, x := range series.X {
			if series.Form == Steps && i > 0 {
				points = append(points, d.point(x, series.Y[i-1]))
			}
			points = append(points, d.point(x, series.Y[i]))
		}
		if len(points) == 1 && d.visible(series.X[0], series.Y[0]) {
			d.c.Circle(points[0].X, points[0].Y, 3, style)
		}
		d.c.Polyline(points, style)
		d.c.Avoid(points)
	case Band:
		d.band(series, style)
	case Dots, Bars:
		for i := range series.X {
			if shape := d.item(series, i, style); shape != nil && series.Links != nil {
				shape.Link, shape.Title = series.Links[i], d.readout(series, i)
			}
		}
	}
}

func (d plotter) band(series Series, style draw.Style) {
	var upper, lower []draw.Point
	for i, x := range series.X {
		high, low := d.point(x, series.Y[i]), d.point(x, series.Low[i])
		if math.IsNaN(high.X + high.Y) {
			continue
		}
		if math.IsNaN(low.Y) {
			low = draw.Point{X: high.X, Y: d.y.Start}
		}
		upper = append(upper, high)
		lower = append(lower, low)
	}
	d.c.Polyline(slices.Concat(upper, []draw.Point{draw.Break}, lower), style+draw.Thin)
	slices.Reverse(lower)
	d.c.Polygon(append(upper, lower...), style+draw.Soft)
}

func (d plotter) item(series Series, i int, style draw.Style) *draw.Shape {
	at := d.point(series.X[i], series.Y[i])
	if math.IsNaN(at.X + at.Y) {
		return nil
	}
	if series.Form == Dots {
		radius := 4.0
		if len(series.X) > 60 {
			radius = 2
		}
		return d.c.Circle(at.X, at.Y, radius, style)
	}
	floor := d.y.Start
	if d.y.Holds(0) {
		floor = d.y.Pixel(0)
	}
	pitch := d.x.Pixel(series.X[i]+barPitch(series.X)) - at.X
	width := min(max(pitch-1, pitch*0.8, 1), 64)
	return d.c.Rect(draw.Box{X: at.X - width/2, Y: min(at.Y, floor), W: width, H: math.Abs(at.Y - floor)}, 1, style)
}

// annotate places marks' labels first, since they matter most.
func (d plotter) annotate() {
	for _, rule := range d.Rules {
		style := cmp.Or(rule.Style, draw.Muted) + draw.Dashed + draw.Thin
		if rule.Upright && d.x.Holds(rule.At) {
			d.c.Line(d.x.Pixel(rule.At), d.y.End, d.x.Pixel(rule.At), d.y.Start, style)
		} else if !rule.Upright && d.y.Holds(rule.At) {
			d.c.Line(d.x.Start, d.y.Pixel(rule.At), d.x.End, d.y.Pixel(rule.At), style)
		}
	}
	for _, mark := range d.Marks {
		if d.visible(mark.X, mark.Y) {
			at, style := d.point(mark.X, mark.Y), cmp.Or(mark.Style, draw.Input)
			dot := d.c.Circle(at.X, at.Y, 5, style)
			dot.Link, dot.Title = mark.Link, mark.Label
			if mark.Label != "" {
				d.c.Label(at.X, at.Y, mark.Label, style+draw.Bold)
			}
		}
	}
	for _, rule := range d.Rules {
		if rule.Upright && d.x.Holds(rule.At) {
			d.c.Avoid([]draw.Point{{X: d.x.Pixel(rule.At), Y: d.y.End}, {X: d.x.Pixel(rule.At), Y: d.y.Start}})
		}
	}
	for _, rule := range d.Rules {
		d.labelRule(rule)
	}
	for _, region := range d.Regions {
		if left, right := d.within(region.From), d.within(region.To); region.Label != "" && right > left {
			d.c.TextIfFree((left+right)/2, d.y.Start-8, region.Label, cmp.Or(region.Style, draw.Muted)+draw.Middle)
		}
	}
}

// labelRule slides the label along its rule until it finds room, clear of the curves if it can.
func (d plotter) labelRule(rule Rule) {
	scale := d.y
	if rule.Upright {
		scale = d.x
	}
	if rule.Label == "" || !scale.Holds(rule.At) {
		return
	}
	style, at := cmp.Or(rule.Style, draw.Muted), scale.Pixel(rule.At)
	for _, label := range []func(x, y float64, text string, style draw.Style) bool{d.c.LabelIfClear, d.c.Label} {
		for _, share := range []float64{0, 0.25, 0.5, 0.75} {
			x, y := d.x.Start+share*(d.x.End-d.x.Start), at
			if rule.Upright {
				x, y = at, d.y.End+20+share*(d.y.Start-d.y.End)
			}
			if label(x, y, rule.Label, style) {
				return
			}
		}
	}
}

func (d plotter) readouts() {
	shown := make([][]int, len(d.Series))
	total, drawn := 0, len(d.Marks)
	for s, series := range d.Series {
		for i, x := range series.X {
			if d.visible(x, series.Y[i]) {
				drawn++
				if !series.Quiet {
					shown[s] = append(shown[s], i)
					total++
				}
			}
		}
	}
	if drawn == 0 && (d.Empty != "" || len(d.Series) > 0) {
		d.c.Text((d.x.Start+d.x.End)/2, (d.y.Start+d.y.End)/2, cmp.Or(d.Empty, "Nothing lies in this view."), draw.Ink+draw.Middle)
	}
	stride := total/mostReadouts + 1 | 1 // odd, so that a sawtooth is read at both its ends
	for s, series := range d.Series {
		for n, i := range shown[s] {
			if n%stride == 0 || n == len(shown[s])-1 || len(shown[s]) <= 24 {
				d.c.Readout(d.x.Pixel(series.X[i]), d.y.Pixel(series.Y[i]), d.readout(series, i))
			}
		}
	}
}

func (d plotter) readout(series Series, i int) string {
	if series.Notes != nil {
		return series.Notes[i]
	}
	text := d.Y.text(series.Y[i]) + " at " + d.X.text(series.X[i])
	if series.Low != nil {
		text = d.Y.text(series.Low[i]) + " to " + text
	}
	if series.Name != "" {
		text = series.Name + ": " + text
	}
	return text
}
