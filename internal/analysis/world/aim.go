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

const risingStormFit = "In the game Rising Storm, aim is said to have jumped 5 to 10 pixels at this distance. " +
	"This is a fit, not a diagnosis: the account names no cause, and this model matches it with a look-at point 3 to " +
	"6 cm ahead."

func aimView() symptomView {
	return symptomView{
		Symptom: sim.JumpingAim, remedy: longerArm,
		label: "Aim", noun: "jumping aim", axis: "largest jump", present: presentAim,
		text:       func(_ place, pixels float64) string { return pixelText(pixels) },
		assumption: func(p place) string { return "a look-at point " + p.length(p.scene.Arm) + " from the eye" },
		params:     []string{"arm", "fov", "width"},
		model: "The view turns smoothly across the axis with the largest coordinate. " +
			"The game computes `target = eye + direction * arm`, " +
			"and the camera recovers its direction as `target - eye`. The target can only sit on floats, " +
			"so the view turns in steps.",
		suspects: "a nearer look-at point or a zoomed view, angles quantized for the network, " +
			"mouse input rounded to whole counts, and uneven frame times",
	}
}

func presentAim(p place, r *report.Report) string {
	sweep := sim.Aim(p.scene)
	r.Show(
		modelled("aim_jump_pixels", sweep.Jump, "Largest jump", roughPixels(sweep.Jump), sweep.Jump > sim.PixelLimit),
		modelled("aim_miss_pixels", sweep.Miss, "Farthest off", roughPixels(sweep.Miss), false),
	)
	asked, landed := pathSeries("asked", draw.Input, sweep.Asked), pathSeries("landed", draw.Bad, sweep.Landed)
	asked.Quiet = true
	screen := figure.Chase{Plot: figure.Plot{
		Description: fmt.Sprintf("The crosshair is asked to follow a straight line. At its farthest it is %s.",
			offText(sweep.Miss)),
		X: figure.Axis{Label: "pixels across"}, Y: figure.Axis{Label: "pixels up"}, Equal: true,
		Series: []figure.Series{asked, landed},
	}}
	across := figure.Plot{
		Description: fmt.Sprintf("As the view turns evenly, the crosshair moves in jumps of up to %s.",
			roughPixels(sweep.Jump)),
		X: figure.Axis{Label: "pixels asked for"}, Y: figure.Axis{Label: "pixels moved"},
		Series: []figure.Series{
			{Name: "asked", Style: draw.Input, X: asked.X, Y: asked.X, Quiet: true},
			{Name: "landed", Style: draw.Bad, X: asked.X, Y: landed.X},
		},
	}
	r.Add(
		report.Section{ID: "crosshair", Title: "Where the crosshair lands", Half: true, Body: []report.Block{screen}},
		report.Section{ID: "sweep", Title: "A smooth turn, sideways", Half: true, Body: []report.Block{across}},
	)
	if p.distance == 300_000 && p.args.Text("unit") == "cm" {
		r.Add(report.Section{ID: "rising_storm", Body: []report.Block{report.Note(risingStormFit)}})
	}
	if math.IsInf(sweep.Jump, 1) {
		return "aim is lost altogether: the target rounds onto the eye, or out of reach"
	}
	return fmt.Sprintf("the crosshair jumps %s pixels at a time", show.Sig(sweep.Jump, 2))
}

// longerArm finds a look-at point at which the model's jump is too small to count, with room to spare.
func longerArm(p place) remedy {
	const margin = 10
	cured := p.scene
	cured.Arm = show.Round(margin*cured.Gap()*cured.Focal/sim.PixelLimit, 1)
	if math.IsNaN(gapAt(p.format, cured.Arm)) || sim.JumpingAim.Shows(cured) {
		return remedy{advice: "Give the camera the direction itself, not a point to look at."}
	}
	return remedy{
		advice: "Give the camera the direction itself, or a point " + p.length(cured.Arm) + " ahead.",
		link: report.Link{
			Label: "Look " + p.length(cured.Arm) + " ahead", URL: p.args.With("arm", show.Typed(cured.Arm)),
		},
	}
}
