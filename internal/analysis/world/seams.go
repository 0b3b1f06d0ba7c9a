package world

import (
	"fmt"
	"math"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/world"
)

func seamsView() symptomView {
	return symptomView{
		Symptom: sim.OpenSeams, remedy: overlapPieces, drawn: true,
		label: "Seams", noun: "cracks in walls", axis: "widest crack seen", present: presentSeams, text: crackText,
		assumption: func(p place) string { return "a tolerance of " + p.length(p.scene.Tolerance) + p.drawingClause() },
		params:     []string{"tolerance", "piece"},
		model: fmt.Sprintf("Two wall pieces share an edge. Each has its own stored position and reaches the edge as "+
			"`position + vertex`, so the two round differently. "+
			"The model builds %d such joints at scattered places and angles. "+
			"Even a hairline crack can let a pixel of background sparkle through.", sim.Trials),
		suspects: "narrower cracks, which can still sparkle, T-junctions, neighbours at different levels of detail, " +
			"vertices quantized per mesh, and texture or lightmap bleeding",
	}
}

func overlapPieces(p place) remedy {
	widest := sim.OpenSeams.Measure(p.scene)
	if math.IsInf(widest, 1) {
		return remedy{}
	}
	return remedy{
		advice: "Give neighbours one transform and the same edge vertices, or overlap them by well over " + p.lengthUp(widest) + ".",
	}
}

func crackText(p place, width float64) string {
	if math.IsInf(width, 0) {
		return "collapsed"
	}
	return p.length(width)
}

func presentSeams(p place, r *report.Report) string {
	joints := sim.Seams(p.scene)
	r.Show(
		modelled("seam_widest", joints.Widest, "Widest crack seen", crackText(p, joints.Widest),
			joints.Widest > p.scene.Tolerance),
		modelled("seam_open_share", joints.Open, "Joints that open", show.Percent(joints.Open), false),
		modelled("seam_wide_share", joints.Wide, "Past tolerance", show.Percent(joints.Wide), joints.Wide > 0),
	)
	r.Set("seam_overlap_share", joints.Overlap, report.Modelled)
	r.Add(report.Section{
		ID: "wall", Title: "A wall of pieces that should meet", Hint: "cracks are magnified",
		Body: []report.Block{p.wall(joints)},
	})
	if math.IsInf(joints.Widest, 1) {
		return "whole wall pieces collapse"
	}
	return fmt.Sprintf("%s of wall joints crack open, and the widest crack seen is %s", show.Percent(joints.Open),
		p.length(joints.Widest))
}

// wall lays the first joints out as courses of bricks, with cracks in proportion to each other and to the tolerance.
func (p place) wall(joints sim.Joints) figure.Strips {
	const courses, each, widest = 5, 12, 0.016
	const brick = draw.Muted + draw.Soft
	wall := figure.Strips{
		Description: fmt.Sprintf("%d joints in a wall. Of all %d, %s open and %s overlap.", courses*each, sim.Trials,
			show.Percent(joints.Open), show.Percent(joints.Overlap)),
		Keys: []draw.Key{
			{Name: "meets", Style: draw.Muted, Area: true},
			{Name: "crack", Style: draw.Bad, Area: true},
			{Name: "crack within tolerance", Style: draw.Amber, Area: true},
			{Name: "overlap", Style: draw.Violet, Area: true},
		},
		Height: 30,
	}
	for course := range courses {
		row := figure.Strip{Stretches: []figure.Stretch{{From: 0, To: 1, Style: brick}}}
		for i, crack := range joints.Cracks[course*each : (course+1)*each] {
			joint := figure.Stretch{Style: draw.Muted, Readout: "meets exactly"}
			switch {
			case crack > p.scene.Tolerance:
				joint.Style, joint.Readout = draw.Bad, "open: "+crackText(p, crack)
			case crack > 0:
				joint.Style, joint.Readout = draw.Amber, "open: "+crackText(p, crack)
			case crack < 0:
				joint.Style, joint.Readout = draw.Violet, "overlap: "+crackText(p, -crack)
			}
			half := 0.0006
			if share := math.Abs(crack) / max(joints.Widest, p.scene.Tolerance); share > 0 {
				half = max(2*half, widest/2*min(share, 1))
			}
			middle := (float64(i) + 0.25 + 0.5*float64(course%2)) / each
			joint.From, joint.To = middle-half, middle+half
			row.Stretches = append(row.Stretches, joint)
		}
		wall.Rows = append(wall.Rows, row)
	}
	return wall
}
