package world

import (
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/world"
)

func meshView() symptomView {
	return symptomView{
		Symptom: sim.MeshWobble, remedy: drawRelative, drawn: true,
		label: "Mesh", noun: "mesh wobble", axis: "vertex out of place", present: presentMesh,
		text: func(_ place, pixels float64) string { return pixelText(pixels) },
		assumption: func(p place) string {
			model := fmt.Sprintf("a %s model seen from %s", p.length(p.scene.Size), p.length(sim.MeshDistance*p.scene.Size))
			return model + p.drawingClause()
		},
		params: []string{"size", "fov", "width"},
		model: "A model circles in front of the camera, at 2.5 times its own length. " +
			"Through world space each vertex is `(position + vertex) - camera`, " +
			"so each snaps to the grid by itself. Relative to the camera it is `(position - camera) + vertex`: " +
			"the shape holds, though the stored position still moves in steps.",
		suspects: "vertices or bones stored in half floats or 16-bit integers, `mediump` in a shader, " +
			"temporal anti-aliasing, and a camera updated out of step with the model",
	}
}

func presentMesh(p place, r *report.Report) string {
	flight := sim.Mesh(p.scene)
	pixels := func(key, label string, x float64) report.Value {
		return modelled(key, x, label, roughPixels(x), x > sim.PixelLimit)
	}
	r.Show(
		pixels("mesh_wobble_pixels", "Wobble in world space", flight.Wobble),
		pixels("mesh_relative_pixels", "If camera-relative", flight.RelativeWobble),
		pixels("mesh_shift_pixels", "Whole model off by", flight.Shift),
	)
	r.Add(report.Section{
		ID: "mesh", Title: "One model, drawn three ways", Hint: "errors are to scale",
		Body: []report.Block{flipbook(flight)},
	})
	wobble := flight.Wobble
	if p.scene.CameraRelative {
		wobble = flight.RelativeWobble
	}
	if math.IsInf(wobble, 1) {
		return "the model collapses"
	}
	return fmt.Sprintf("the model's vertices wobble by %s pixels", show.Sig(wobble, 2))
}

// drawRelative advises subtracting the camera only as far as the model shows that it helps.
func drawRelative(p place) remedy {
	relative := sim.Mesh(p.drawnRelative())
	if relative.RelativeWobble > sim.PixelLimit {
		return remedy{
			caveat: "Drawing relative to the camera is not enough here, since the model's own position is too coarse.",
		}
	}
	if relative.Shift > sim.PixelLimit {
		return remedy{
			caveat: "Drawing relative to the camera keeps its shape, but leaves the whole model " + offText(relative.Shift) + ".",
		}
	}
	cure := remedy{advice: "Subtract the camera's position before adding the vertices."}
	if p.args.Applies("drawing") {
		cure.link = report.Link{Label: "Draw relative to the camera", URL: p.args.With("drawing", drawnRelative)}
	}
	return cure
}

// flipbook animates the three drawings at one scale, with the true model faint behind the other two.
func flipbook(flight sim.Flight) figure.Flipbook {
	reach, drawn := 0.0, 0.0
	for _, pose := range flight.Poses {
		for _, vertex := range pose.True {
			reach = max(reach, math.Abs(vertex.X), math.Abs(vertex.Y))
		}
		for _, vertex := range slices.Concat(pose.World, pose.Relative) {
			if far := max(math.Abs(vertex.X), math.Abs(vertex.Y)); far > drawn {
				drawn = far
			}
		}
	}
	// Stray vertices stay in the picture, unless that would shrink the true model to a speck.
	reach = max(reach, min(drawn, 1.5*reach))
	outline := func(vertices []sim.Point, style draw.Style) figure.Outline {
		var points []draw.Point
		for _, line := range sim.MeshLines {
			for _, i := range line {
				points = append(points, draw.Point{X: 0.97 * vertices[i].X / reach, Y: 0.97 * vertices[i].Y / reach})
			}
			points = append(points, draw.Break)
		}
		return figure.Outline{Points: points, Style: style}
	}
	books := []figure.Book{{Title: "True"}, {Title: "Through world space"}, {Title: "Camera-relative"}}
	for _, pose := range flight.Poses {
		ghost := outline(pose.True, draw.Grid+draw.Thin)
		for i, page := range []figure.Page{
			{Outlines: []figure.Outline{outline(pose.True, draw.Input)}},
			{
				Outlines: []figure.Outline{ghost, outline(pose.World, draw.Bad)},
				Caption:  "vertices " + strayText(flight.Wobble),
			},
			{
				Outlines: []figure.Outline{ghost, outline(pose.Relative, draw.Good)},
				Caption:  "vertices " + strayText(flight.RelativeWobble),
			},
		} {
			books[i].Pages = append(books[i].Pages, page)
		}
	}
	return figure.Flipbook{
		Description: fmt.Sprintf("A small spacecraft. Through world space its vertices %s; "+
			"relative to the camera they %s.", strayText(flight.Wobble), strayText(flight.RelativeWobble)),
		Books: books, Rate: 10,
	}
}

func offText(pixels float64) string {
	if math.IsInf(pixels, 1) {
		return pixelText(pixels)
	}
	return roughPixels(pixels) + " off"
}

func strayText(pixels float64) string {
	if math.IsInf(pixels, 1) {
		return "fall behind the eye"
	}
	return "stray " + roughPixels(pixels)
}
