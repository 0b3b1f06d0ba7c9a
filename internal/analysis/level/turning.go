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
	const degree = math.Pi / 180
	change := func(before, after string) string { return before + " → " + after }
	return report.Section{ID: "turning", Title: "Turning " + o.Name, Hint: "click another on a map", Body: []report.Block{
		figure.Turntable{
			Description: fmt.Sprintf("%s turns about a pivot %s from its centre before the mend, and %s from it afterwards.", o.Name, p.length(armOf(o.Before)), p.length(armOf(o.After))),
			Up:          p.up(), Length: p.length,
			Before: figure.Turning{Title: before, Box: o.Before.Box, Pivot: o.Before.Pivot},
			After:  figure.Turning{Title: after, Box: o.After.Box, Pivot: o.After.Pivot},
		},
		report.Facts{
			{Label: "Pivot to centre", Text: change(p.length(armOf(o.Before)), p.length(armOf(o.After))), Note: fate(o)},
			{Label: "A turn of 1° shifts it", Text: change(p.length(armOf(o.Before)*degree), p.length(armOf(o.After)*degree))},
			{Label: "Bounding sphere about the pivot", Text: change(show.Times(o.Before.Inflation()), show.Times(o.After.Inflation())), Note: "of the size that it needs"},
		},
	}}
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
