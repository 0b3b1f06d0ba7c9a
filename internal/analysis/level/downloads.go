package level

import (
	"fmt"

	"ulpscope/internal/report"
	"ulpscope/internal/scene/levelfile"
	"ulpscope/internal/show"
)

// keeps says what each download keeps and drops, by the family that the level came in.
var keeps = map[levelfile.Family]struct{ glb, obj string }{
	levelfile.OBJ: {
		glb: "Keeps names, normals, UVs, vertex colours, and each material's colour, opacity and glow, with their maps, " +
			"their tiling and its normal map. Cuts polygons into triangles. Drops smoothing groups and specular colours.",
		obj: "The same file, shifted to the last decimal: keep it beside its MTL and textures. OBJ has no pivots.",
	},
	levelfile.GLB: {
		glb: "Keeps materials, hierarchy, cameras, lights, animation and extensions, and takes in the side files that came with it.",
		obj: "Keeps names, normals, UVs, colours and the names of materials. " +
			"Drops pivots, hierarchy, textures, skins, morphs, animation, cameras and lights.",
	},
}

// downloads is the page's action, with all that must be known before taking it.
func (p *page) downloads() report.Section {
	links := report.Choices{{Label: "Download GLB", URL: p.args.DownloadLink(string(levelfile.GLB))}}
	if p.canOBJ {
		links = append(links, report.Link{Label: "Download OBJ", URL: p.args.DownloadLink(string(levelfile.OBJ))})
	}
	var note string
	switch scale := rootScale(p.args); {
	case scale != p.metres:
		note = fmt.Sprintf("glTF is in metres, so in the GLB a door 2 m tall would stand %s tall.", show.Length(2*scale/p.metres))
		links = append(links, report.Link{Label: "Scale the GLB to metres", URL: p.args.With("root_scale", show.Typed(p.metres))})
	case scale != 1:
		note = fmt.Sprintf("The GLB is in metres, under a root node with a scale of %s. The OBJ keeps your units.", show.Typed(scale))
		links = append(links, report.Link{Label: "Leave it unscaled", URL: p.args.With("root_scale", "")})
	}
	section := report.Section{ID: "download", Title: "Get it back centred", Body: []report.Block{links}}
	section.Folded = p.outcome() == fineAtHome && p.farPivots == 0 && note == "" && p.notes == nil
	if note != "" {
		section.Body = append(section.Body, report.Prose(note))
	}
	const mostNotes = 8
	for _, note := range p.notes[:min(len(p.notes), mostNotes)] {
		section.Body = append(section.Body, report.Note(note))
	}
	return section
}

func (p *page) offsetText() string {
	return fmt.Sprintf("%s, %s, %s", show.Typed(p.Offset[0]), show.Typed(p.Offset[1]), show.Typed(p.Offset[2]))
}

func (p *page) contents() report.Section {
	obj := "Not available, since the meshes are compressed."
	if p.canOBJ {
		obj = keeps[p.family].obj
	}
	pivots := "Every object keeps its old pivot. "
	if p.anyNewPivot {
		pivots = "Has a pivot near the centre of each object that can take one. "
	}
	return report.Section{ID: "contents", Title: "What each download keeps", Folded: true, Body: []report.Block{report.Facts{
		{Label: "Offset", Text: p.offsetText(), Note: "subtracted from every position, and recorded in the file"},
		{Label: "Vertices move", Text: p.bound(p.moved), Note: "at most, in the GLB, apart from the offset"},
		{Label: "GLB", Text: pivots + keeps[p.family].glb, Words: true},
		{Label: "OBJ", Text: obj, Words: true},
	}}}
}
