package figure

import (
	"fmt"

	"ulpscope/internal/draw"
	"ulpscope/internal/report"
)

// Gradients are labelled bands of real colours, one above another, to be compared by eye.
type Gradients struct {
	Description string
	Rows        []Gradient
	From, To    string // under the two ends
}

// A Gradient is one band: 8-bit sRGB colours of equal width, from left to right.
type Gradient struct {
	Label, Note string // above its left and right ends
	Colors      [][3]uint8
}

// Kind implements report.Figure.
func (Gradients) Kind() string { return "gradients" }

// Alt implements report.Figure.
func (g Gradients) Alt() string { return g.Description }

// Data implements report.Figure.
func (Gradients) Data() *report.Table { return nil }

// Draw implements report.Figure.
func (g Gradients) Draw(width float64) *draw.Canvas {
	const height = 38
	c := draw.New(width, 0)
	for _, row := range g.Rows {
		c.Height += draw.LineHeight + 6
		c.Text(0, c.Height-6, row.Label, draw.Ink+draw.Bold)
		c.TextIfFree(width, c.Height-6, row.Note, draw.Muted+draw.End)
		row.paint(c, draw.Box{Y: c.Height, W: width, H: height})
		c.Height += height + 2
	}
	if g.From != "" {
		c.Height += draw.LineHeight
		c.Text(0, c.Height-3, g.From, draw.Muted+draw.Mono)
		c.Text(width, c.Height-3, g.To, draw.Muted+draw.Mono+draw.End)
	}
	return c
}

// paint draws one rectangle for each run of a colour.
func (g Gradient) paint(c *draw.Canvas, box draw.Box) {
	each := box.W / float64(len(g.Colors))
	start := 0
	for i, color := range g.Colors {
		if i+1 < len(g.Colors) && g.Colors[i+1] == color {
			continue
		}
		run := draw.Box{X: float64(start) * each, Y: box.Y, W: float64(i+1-start) * each, H: box.H}
		c.Rect(run, 0, "").Color = fmt.Sprintf("#%02x%02x%02x", color[0], color[1], color[2])
		start = i + 1
	}
}
