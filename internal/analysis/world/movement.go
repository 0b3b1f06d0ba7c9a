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

func movementView() symptomView {
	return symptomView{
		Symptom: sim.BentMovement, remedy: func(place) remedy { return remedy{} },
		label: "Movement", noun: "bent movement", axis: "velocity error, worst heading tried", present: presentMovement,
		text: func(_ place, share float64) string { return show.Percent(share) },
		assumption: func(p place) string {
			return fmt.Sprintf("a mover at %s and %s\u00a0Hz", p.speed(p.scene.Speed), show.Num(p.scene.Tick))
		},
		params: []string{"speed", "heading", "tick"},
		model: fmt.Sprintf("A mover does `position += velocity * dt` for %d ticks, on the plane of the two axes with "+
			"the largest coordinates. Each axis rounds its step to a whole number of gaps, "+
			"the same way every tick, so the error never averages out. A faster tick makes it worse.", sim.MovementTicks),
		suspects: "a slower mover or a faster tick, positions quantized for the network, " +
			"friction or sleep thresholds, and an uneven `dt`",
	}
}

func degreeText(degrees float64) string {
	if math.IsNaN(degrees) {
		return "none"
	}
	return show.Sig(degrees, 3) + "°"
}

func presentMovement(p place, r *report.Report) string {
	moves := sim.Movement(p.scene)
	off := moves.Error > sim.VelocityLimit
	speed := modelled("movement_speed", moves.Speed, "Speed at "+degreeText(p.scene.Heading), p.speed(moves.Speed), off)
	heading := modelled("movement_heading", moves.Heading, "Heading", degreeText(moves.Heading), off)
	speed.Note = "asked for " + p.speed(math.Abs(p.scene.Speed))
	heading.Note = "asked for " + degreeText(p.scene.Heading)
	slowest := modelled("slowest_speed", moves.Slowest, "Slowest that moves", p.lengthUp(moves.Slowest)+"/s",
		moves.Slowest >= math.Abs(p.scene.Speed))
	slowest.Note = "along one axis"
	// The overview gives the speed along an axis, which differs from that on a heading, so both stand here.
	alongAxis := p.actualSpeed()
	alongAxis.Key = ""
	r.Show(speed, heading, alongAxis, slowest)
	r.Set("movement_error", moves.WorstError, report.Modelled)

	trip := figure.Chase{Plot: figure.Plot{
		Description: fmt.Sprintf("After %d ticks the mover is off by %s of its trip.", sim.MovementTicks,
			show.Percent(moves.Error)),
		X: figure.Axis{Label: "along the main axis", Format: p.length},
		Y: figure.Axis{Label: "across it", Format: p.length}, Equal: true,
		Series: []figure.Series{pathSeries("asked", draw.Input, moves.Asked), pathSeries("got", draw.Bad, moves.Got)},
	}}
	r.Add(
		report.Section{ID: "trip", Title: "The trip, asked and got", Half: true, Body: []report.Block{trip}},
		report.Section{ID: "compass", Title: "Every heading", Half: true, Body: []report.Block{p.compass(moves)}},
	)
	switch {
	case math.IsInf(moves.WorstError, 1):
		return "a mover's position overflows"
	case moves.Speed == 0:
		return fmt.Sprintf("a mover asked for %s at %s does not move at all", p.speed(math.Abs(p.scene.Speed)),
			degreeText(p.scene.Heading))
	case off:
		return fmt.Sprintf("a mover asked for %s at %s gets %s at %s", p.speed(math.Abs(p.scene.Speed)),
			degreeText(p.scene.Heading), speed.Text, heading.Text)
	}
	return fmt.Sprintf("velocity is off by %s on this heading, and by %s on the worst one tried",
		show.Percent(moves.Error), show.Percent(moves.WorstError))
}

// compass sets the quarter circle of velocities asked for beside the few that the grid allows.
func (p place) compass(moves sim.Moves) figure.Plot {
	asked := figure.Series{Name: "asked", Style: draw.Input, Quiet: true}
	got := figure.Series{Name: "got", Style: draw.Bad, Form: figure.Dots}
	pulls := figure.Series{Style: draw.Muted + draw.Thin, Quiet: true}
	for _, walk := range moves.Compass {
		from, to := walk.AskedVelocity, walk.GotVelocity
		addPoint(&asked, from.X, from.Y)
		addPoint(&got, to.X, to.Y)
		got.Notes = append(got.Notes, fmt.Sprintf("%s at %s", p.speed(walk.Speed), degreeText(walk.Heading)))
		pulls.X = append(pulls.X, from.X, to.X, math.NaN())
		pulls.Y = append(pulls.Y, from.Y, to.Y, math.NaN())
	}
	return figure.Plot{
		Description: fmt.Sprintf("Velocities on a quarter circle snap to a grid, and the worst one tried is off by %s.",
			show.Percent(moves.WorstError)),
		X: figure.Axis{Label: "velocity along the main axis", Format: p.speed, Zero: true},
		Y: figure.Axis{Label: "across it", Format: p.speed, Zero: true}, Equal: true,
		Series: []figure.Series{pulls, asked, got},
	}
}
