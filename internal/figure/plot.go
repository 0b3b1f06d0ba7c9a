// Package figure holds pictures as plain data, one file a kind. Each lays itself out on a draw.Canvas.
package figure

import (
	"cmp"

	"ulpscope/internal/draw"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// Plot is series of points on two axes.
type Plot struct {
	Description string // the text alternative: say what the plot shows, not that it is a plot
	X, Y        Axis
	Series      []Series
	Rules       []Rule
	Marks       []Mark
	Regions     []Region

	Height float64 // of the area inside the axes; 200 if zero
	Equal  bool    // a unit is as long on both axes, as on a map
	Empty  string  // what to say when no point can be drawn

	// Drag names a parameter that dragging along X sets, and DragAt is its present value.
	Drag   string
	DragAt float64
	// ZoomFrom and ZoomTo name the parameters that a sweep along X sets.
	ZoomFrom, ZoomTo string
}

// Axis is one direction of a Plot.
type Axis struct {
	Label    string
	Log      bool
	From, To float64              // both zero: fit the data
	Zero     bool                 // when fitting, include 0
	Format   func(float64) string // for ticks and read-outs, such as show.Length; plain numbers if nil
	Ticks    []float64            // round ones if nil
}

// Form is how a Series is drawn.
type Form uint8

// The forms of a Series.
const (
	Line  Form = iota // a NaN lifts the pen
	Steps             // each Y holds until the next X
	Dots
	Bars // centred on evenly spaced X
	Band // filled between Low and Y
)

// Series is one set of points. One with a Name is in the legend.
type Series struct {
	Name  string
	Form  Form
	Style draw.Style // from draw.Palette if empty
	X, Y  []float64
	Low   []float64
	Notes []string // optional read-outs for each point, in place of its coordinates
	Links []string // optional, for each of Dots or Bars
	Quiet bool     // no read-outs
}

// Rule is a labelled line across the plot, level at a Y unless Upright.
type Rule struct {
	At      float64
	Upright bool
	Label   string
	Style   draw.Style
}

// Mark is a labelled point.
type Mark struct {
	X, Y  float64
	Label string
	Style draw.Style
	Link  string
}

// Region shades the stretch of X from From to To.
type Region struct {
	From, To float64
	Label    string
	Style    draw.Style
}

// Kind implements report.Figure.
func (Plot) Kind() string { return "plot" }

// Alt implements report.Figure.
func (p Plot) Alt() string { return p.Description }

// Data implements report.Figure.
func (p Plot) Data() *report.Table {
	table := &report.Table{Columns: []report.Column{
		{Key: "series"}, {Key: "x", Unit: p.X.Label}, {Key: "y", Unit: p.Y.Label}, {Key: "low", Unit: p.Y.Label},
	}}
	for _, series := range p.Series {
		for i, x := range series.X {
			var low any
			if series.Low != nil {
				low = series.Low[i]
			}
			table.Add(series.Name, x, series.Y[i], low)
		}
	}
	return table
}

func (a Axis) text(value float64) string {
	if a.Format != nil {
		return a.Format(value)
	}
	return show.Sig(value, 5)
}

// tickText keeps enough digits to tell ticks apart however far the view is zoomed.
func (a Axis) tickText(value float64) string {
	if a.Format != nil {
		return a.Format(value)
	}
	if value >= 1e6 && value == show.Round(value, 2) {
		return show.Roughly(value)
	}
	return show.Sig(value, 12)
}

func (p Plot) style(index int) draw.Style {
	return cmp.Or(p.Series[index].Style, draw.Palette[index%len(draw.Palette)])
}
