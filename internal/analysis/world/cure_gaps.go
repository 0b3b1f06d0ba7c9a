package world

import (
	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/ieee"
)

// cureGaps plots the gap that a player meets on the way out to the place, under each cure that changes it.
func (p place) cureGaps(cures []cure, rebase float64) figure.Plot {
	from, to := widen(1, 1e7, p.distance)
	plot := figure.Plot{
		Description: "Floats coarsen with distance. A floating origin caps the gap, doubles lower it, " +
			"and fixed point holds it level as far as it reaches.",
		X:      figure.Axis{Label: "distance from the origin", Log: true, From: from, To: to, Format: p.length},
		Y:      figure.Axis{Label: "gap", Log: true, Format: p.length},
		Rules:  []figure.Rule{{At: p.scene.Tolerance, Label: "tolerance " + p.length(p.scene.Tolerance)}},
		Marks:  []figure.Mark{{X: p.distance, Y: approx(p.gap), Label: "you"}},
		Height: 240, Drag: "at", DragAt: p.distance,
	}
	for _, c := range cures {
		level := func(style draw.Style, from, to float64) figure.Series {
			return figure.Series{Style: style, X: []float64{from, to}, Y: []float64{c.scene.Gap(), c.scene.Gap()}}
		}
		var series figure.Series
		switch c.name {
		case noCure:
			series = staircase(p.format, from, to, draw.Ink)
		case floatingOrigin:
			series = level(draw.Good, rebase, max(rebase, to))
		case doubles:
			series = staircase(ieee.F64, from, to, draw.Teal+draw.Dashed)
		case fixed32:
			series = level(draw.Violet, from, c.fixedReach())
		case fixed64:
			series = level(draw.Amber, from, c.fixedReach())
		default:
			continue
		}
		series.Name = cureWords[c.name].label
		plot.Series = append(plot.Series, series)
	}
	return plot
}
