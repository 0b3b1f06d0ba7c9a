package figure

import (
	"ulpscope/internal/draw"
	"ulpscope/internal/report"
)

// Mapping ties points on an upper line to the points that they become on a lower one.
type Mapping struct {
	Description  string
	Upper, Lower string // the lines' names
	Ties         []Tie  // earlier ones have first claim on room for their labels
}

// Tie joins a point on the upper line to one on the lower.
type Tie struct {
	Upper, Lower           float64
	UpperLabel, LowerLabel string
	Style                  draw.Style
}

// Kind implements report.Figure.
func (Mapping) Kind() string { return "mapping" }

// Alt implements report.Figure.
func (m Mapping) Alt() string { return m.Description }

// Data implements report.Figure.
func (m Mapping) Data() *report.Table {
	table := &report.Table{Columns: []report.Column{{Key: "upper", Unit: m.Upper}, {Key: "lower", Unit: m.Lower}}}
	for _, tie := range m.Ties {
		table.Add(tie.Upper, tie.Lower)
	}
	return table
}

// Draw implements report.Figure.
func (m Mapping) Draw(width float64) *draw.Canvas {
	const upperY, lowerY = 44, 124
	c := draw.New(width, 168)
	var uppers, lowers extent
	for _, tie := range m.Ties {
		uppers.include(tie.Upper)
		lowers.include(tie.Lower)
	}
	upper, lower := Axis{}.scale(uppers, 0), Axis{}.scale(lowers, 0)
	upper.Start, upper.End = width*0.06, width*0.94
	lower.Start, lower.End = width*0.18, width*0.82
	between := []draw.Point{
		{X: upper.Start, Y: upperY}, {X: upper.End, Y: upperY},
		{X: lower.End, Y: lowerY}, {X: lower.Start, Y: lowerY},
	}
	c.Polygon(between, draw.Muted+draw.Soft)
	c.Line(upper.Start, upperY, upper.End, upperY, draw.Muted)
	c.Line(lower.Start, lowerY, lower.End, lowerY, draw.Muted)
	c.Text(width/2, 12, m.Upper, draw.Muted+draw.Middle)
	c.Text(width/2, 164, m.Lower, draw.Muted+draw.Middle)
	for _, tie := range m.Ties {
		from, to := upper.Pixel(tie.Upper), lower.Pixel(tie.Lower)
		c.Line(from, upperY, to, lowerY, tie.Style)
		c.Circle(from, upperY, 4, tie.Style)
		c.Circle(to, lowerY, 4, tie.Style)
		c.TextIfFree(from, upperY-11, tie.UpperLabel, tie.Style+draw.Mono+draw.Middle)
		c.TextIfFree(to, lowerY+20, tie.LowerLabel, tie.Style+draw.Mono+draw.Middle)
		c.Readout((from+to)/2, (upperY+lowerY)/2, tie.UpperLabel+" → "+tie.LowerLabel)
	}
	return c
}
