package level

import (
	"fmt"
	"math"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/scene"
	"ulpscope/internal/show"
)

func (p *page) seams() report.Section {
	section := report.Section{ID: "seams", Title: "Seams between objects", Folded: p.Split.Count == 0}
	switch {
	case p.Shared > 0:
		section.Body = []report.Block{p.seamTable(), report.Prose(p.seamProse())}
	case p.sealed > 0:
		section.Body = []report.Block{report.Prose("No shared vertex was found.")}
	default:
		section.Body = []report.Block{report.Prose("No two objects share a vertex, so no seam can open.")}
		section.Hidden = !p.SharedInPart
	}
	if p.sealed > 0 {
		section.Body = append(section.Body,
			report.Note("Compressed meshes were not searched. They move whole, so their vertices do not change."))
	}
	if p.SharedInPart {
		section.Body = append(section.Body, report.Note("Some copies of meshes were too many to search."))
	}
	return section
}

func (p *page) seamTable() *report.Table {
	table := &report.Table{ID: "seams", Columns: []report.Column{
		{Key: "method", Label: "method", Words: true},
		{Key: "split_vertices", Label: "shared vertices that part"},
		{Key: "widest", Label: "widest crack", Unit: worldUnits},
	}}
	add := func(key, label string, seams scene.Seams) {
		share := show.Count(seams.Count) + " of " + show.Count(p.Shared)
		table.Add(
			report.Cell{Data: key, Text: label},
			report.Cell{Data: seams.Count, Text: share, Tone: badIf(seams.Count > 0)},
			report.Cell{Data: seams.Widest, Text: p.bound(seams.Widest)},
		)
	}
	add("literal", "Centring each object by itself, in float32", p.SplitLiteral)
	add("grid", "This download", p.Split)
	return table
}

func (p *page) seamProse() string {
	text := "Centred by itself, as an editor's script would do it, each object rounds a shared vertex in its own way."
	if p.Grid > 0 {
		text += fmt.Sprintf(" The download puts pivots and vertices on one grid of %s, on which float32 adds exactly.", p.length(p.Grid))
	}
	return text
}

func (p *page) lost() report.Section {
	text := p.lossProse()
	if p.sealed > 0 {
		text += " Compression may have rounded them further."
	}
	return report.Section{ID: "lost", Title: "What cannot be won back", Folded: true, Body: []report.Block{report.Prose(text)}}
}

func (p *page) lossProse() string {
	grain, fine := p.length(p.Grain), p.singleAfter()
	switch {
	case p.Storage == scene.Integers:
		return fmt.Sprintf("The file quantizes vertices to steps of up to %s. Anything finer was rounded away when it was saved.", grain)
	case p.Storage == scene.SignificantDigits:
		return fmt.Sprintf("The file prints only so many digits of each number, which here leaves steps of up to %s. "+
			"Anything finer was rounded away when it was saved.", grain)
	case p.Storage == scene.Decimals && p.Grain < precisionOf(ieee.F32).gap(p.Main.Largest()):
		return fmt.Sprintf("Nothing yet. The file spells positions out to %s, and they are read here as doubles. "+
			"A program that reads it as float32 before centring it loses any such detail for good.", grain)
	case p.Storage == scene.Decimals:
		return fmt.Sprintf("The file spells positions out to %s, so it holds nothing finer.", grain)
	case p.Grain <= 2*fine:
		return fmt.Sprintf("Little. The file holds vertices as float32, in steps of up to %s, "+
			"which is about as fine as the centred level can use.", grain)
	case p.Lost <= 2*fine:
		return fmt.Sprintf("Probably nothing. The file holds vertices as float32, in steps of up to %s, "+
			"but the far ones are round numbers, which need no finer steps.", grain)
	}
	bits := int(math.Round(math.Log2(p.Grain / fine)))
	return fmt.Sprintf("The file's vertices are float32 values, far from their pivots, so they were rounded to steps of up to %s. "+
		"That is %s fewer than the centred level could hold. To get them, export again from the source, centred.",
		grain, show.Plural(bits, "bit"))
}

func (p *page) method() report.Section {
	bounds := show.Vector(p.All.Min[:], 8) + " to " + show.Vector(p.All.Max[:], 8)
	return report.Section{ID: "method", Title: "How this is measured", Folded: true, Body: []report.Block{report.Facts{
		{Label: "Bounds", Text: bounds, Note: "of every vertex in use, without skinning, morphing or animation"},
		{Label: "Step", Words: true,
			Text: "The gap (one ULP) between neighbouring values of " + p.precision.Name + " at the main cluster's largest coordinate."},
		{Label: "Strays", Words: true,
			Text: "Objects with more empty space between them and the main cluster than that cluster is wide " +
				"(three times as much, for a cluster of fewer than eight)."},
		{Label: "Seams", Words: true,
			Text: "Positions that two objects share, and that differ afterwards with translation and vertex summed in float32."},
	}}}
}
