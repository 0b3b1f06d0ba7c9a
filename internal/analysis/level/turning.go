package level

import (
	"fmt"
	"math"

	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/scene"
	"ulpscope/internal/show"
)

func (p *page) turning() report.Section {
	o := &p.Objects[p.chosen]
	before, after := "Before: it swings wide", "After: in place"
	if o.Before.Inflation() <= farInflation {
		before = "Before"
	}
	if o.Pin == scene.Joined {
		after = "After: a shared pivot"
	} else if o.Pin != "" || o.Role == scene.KeptStray {
		after = "After: the same pivot"
	}
	armBefore, armAfter := armOf(o.Before), armOf(o.After)
	turntable := figure.Turntable{
		Description: fmt.Sprintf("%s turns about a pivot %s from its centre now, and %s from it in the download.",
			o.Name, p.length(armBefore), p.length(armAfter)),
		Up:     p.up(),
		Length: p.length,
		Before: figure.Turning{Title: before, Box: o.Before.Box, Pivot: o.Before.Pivot},
		After:  figure.Turning{Title: after, Box: o.After.Box, Pivot: o.After.Pivot},
	}
	const degree = math.Pi / 180
	change := func(before, after string) string { return before + " → " + after }
	facts := report.Facts{
		{Label: "Pivot to centre", Text: change(p.length(armBefore), p.length(armAfter)), Note: fate(o)},
		{Label: "A turn of 1° shifts it", Text: change(p.length(armBefore*degree), p.length(armAfter*degree))},
		{Label: "Bounding sphere about the pivot", Note: "of the size that it needs",
			Text: change(show.Times(o.Before.Inflation()), show.Times(o.After.Inflation()))},
	}
	return report.Section{
		ID:      "turning",
		Title:   "Turning " + o.Name,
		Gesture: "click another on a map",
		Body:    []report.Block{turntable, facts},
	}
}

// fate says what the mend does with an object.
func fate(o *scene.Measured) string {
	switch {
	case o.Role == scene.KeptStray:
		return "stays at the origin"
	case o.Pin != "":
		return "moves whole: " + wholeBecause[o.Pin]
	case o.Role == scene.MovedStray:
		return "stray: moves with the level"
	case o.Role == scene.Backdrop:
		return "backdrop: moves with the level"
	}
	return "gets a pivot near its centre"
}
