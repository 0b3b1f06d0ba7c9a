package drift

import (
	"context"
	"fmt"
	"math"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/drift"
)

// boomView turns a square about the origin and about its own centre.
func (q request) boomView(ctx context.Context) (*report.Report, error) {
	if !q.motion.Has(sim.Rotate) {
		turn := report.Link{Label: "Add rotate z 1", URL: q.With("ops", "rotate z 1; "+q.Text("ops"))}
		r := &report.Report{
			Verdict: "Nothing turns in this motion, so its pivot plays no part.",
			Detail:  "Add a rotation to compare turning about the origin with turning on the spot.",
		}
		r.Add(q.ViewTabs(), section("boom", "", report.Choices{turn}))
		return r, nil
	}
	simulate := func(p sim.Progress[*sim.Boom]) (*sim.Boom, error) {
		return sim.Swings(ctx, q.motion, q.Float("size"), p)
	}
	return stream(ctx, q, &boomRuns, simulate, q.describeBoom)
}

func (q request) describeBoom(r *report.Report, b *sim.Boom) {
	origin, centre := b.Origin.Curve.Last(), b.Centre.Curve.Last()
	start := b.Origin.Poses[0].Centre
	start[b.Axis] = 0
	fine := q.within(b.Origin.Curve) && q.within(b.Centre.Curve)
	r.Verdict = fmt.Sprintf("%s it is %s when swung about the origin, and %s when turned on the spot.",
		q.judged(origin.Step, fine), q.off(origin.Error), q.off(centre.Error))
	why := "About the origin, any error in angle or scale is multiplied by the whole distance to it. " +
		"The Cures tab ranks what helps."
	if !halves(b.Centre.Curve, b.Origin.Curve) {
		why = "The far pivot is not the cause here, since turning on the spot does not halve the error. " +
			"The Cures tab ranks what helps."
	}
	if fine {
		why = ifSeenAnyway("wandering", "a mesh whose pivot is off its centre, or a parent far from its child")
	}
	r.Detail = show.Sentences("Turning on the spot is another motion, not a cure: the object stays where it is.", why)
	r.Show(q.lengthValue("origin_error", "About the origin", origin.Error, report.Modelled),
		q.lengthValue("centre_error", "About its own centre", centre.Error, report.Modelled),
		report.Value{
			Key: "arm", Data: start.Length(), Known: report.Exact, Label: "Distance to the axis",
			Text: q.length(start.Length()),
		})
	stepsDone(r, b.Origin.Curve)
	r.Add(section("boom", "The same turn, two pivots", q.boomFigure(b), report.Note(
		"Only the rotations are run, on the four corners of a square, and the pivot field is ignored. "+
			"Frames come from across the whole run, picked to look like one turn. "+
			"The boom is not to scale.")))
	r.Add(section("boom_error", "Error of the worst corner",
		q.tall(q.errorPlot("Error against steps for both pivots. "+r.Verdict,
			line{"about the origin", draw.Bad + draw.Thick, b.Origin.Curve},
			line{"about its own centre", draw.Input, b.Centre.Curve}))))
}

// The drawing's boom, and the side of its square.
const (
	drawnBoom = 0.6
	drawnSide = 0.38
)

func (q request) boomFigure(b *sim.Boom) figure.Flipbook {
	var off float64
	for _, swing := range []sim.Swing{b.Origin, b.Centre} {
		for _, pose := range swing.Poses {
			for _, corner := range pose.Off {
				off = max(off, largest(corner[:]...))
			}
		}
	}
	// Both panels share one scale of error, which may have to shrink to keep the square in view.
	room := q.Float("size") * 0.4
	factor := magnification(off, room)
	scale := magnified(factor)
	if off > room {
		factor, scale = room/off, "error shrunk to fit"
	}
	pivot := figure.Outline{Points: []draw.Point{{}}, Style: draw.Ink}
	orbit := figure.Outline{Style: draw.Grid}
	for degrees := 0.0; degrees <= 360; degrees += 6 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		orbit.Points = append(orbit.Points, draw.Point{X: drawnBoom * cos, Y: drawnBoom * sin})
	}
	return figure.Flipbook{
		Description: "A square on a long boom about the origin, and the same square turning about its own centre, " +
			"each beside its true pose, with the " + scale + ".",
		Keys: []draw.Key{
			{Name: "true", Style: draw.Good}, {Name: q.motion.Format.Name + ", " + scale, Style: draw.Bad},
		},
		Books: []figure.Book{
			{
				Title: "About the origin", Fixed: []figure.Outline{orbit, pivot},
				Pages: q.swingPages(b.Origin, b.Axis, drawnBoom, factor),
			},
			{
				Title: "About its own centre", Fixed: []figure.Outline{pivot},
				Pages: q.swingPages(b.Centre, b.Axis, 0, factor),
			},
		},
		Rate: 12,
	}
}

// swingPages draws each pose, seen along the axis, at the end of a boom of the given length.
func (q request) swingPages(swing sim.Swing, axis int, boom, factor float64) (pages []figure.Page) {
	u, v := (axis+1)%3, (axis+2)%3
	scale := drawnSide / q.Float("size")
	for _, pose := range swing.Poses {
		var centre draw.Point
		if arm := math.Hypot(pose.Centre[u], pose.Centre[v]); arm > 0 {
			centre = draw.Point{X: boom * (pose.Centre[u] / arm), Y: boom * (pose.Centre[v] / arm)}
		}
		var truth, got []draw.Point
		var worst float64
		for _, i := range []int{0, 1, 2, 3, 0} {
			at := draw.Point{X: centre.X + scale*pose.Corners[i][u], Y: centre.Y + scale*pose.Corners[i][v]}
			truth = append(truth, at)
			got = append(got, draw.Point{X: at.X + scale*factor*pose.Off[i][u], Y: at.Y + scale*factor*pose.Off[i][v]})
			worst = max(worst, pose.Off[i].Length())
		}
		pages = append(pages, figure.Page{Caption: q.playTime(pose.Step) + ": " + q.off(worst), Outlines: []figure.Outline{
			{Points: []draw.Point{{}, centre}, Style: draw.Muted + draw.Dashed},
			{Points: got, Style: draw.Bad, Filled: true}, {Points: got, Style: draw.Bad}, {Points: truth, Style: draw.Good},
		}})
	}
	return pages
}
