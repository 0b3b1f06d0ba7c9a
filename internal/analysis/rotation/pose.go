package rotation

import (
	"fmt"
	"math"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// magnification is the user's, or else the round number that draws an error as 12° to 30°.
func (p *page) magnification(lost float64) float64 {
	switch {
	case p.args.Has("magnify"):
		return p.args.Float("magnify")
	case lost <= rotation.Negligible:
		return 1
	}
	const widest = 30
	power := 1.0
	for 10*power*lost <= widest {
		power *= 10
	}
	for _, digit := range []float64{5, 2} {
		if digit*power*lost <= widest {
			return digit * power
		}
	}
	return power
}

// poseSection draws an object as it was sent and as it arrives.
func (p *page) poseSection(t trip) report.Section {
	shape, before := paperPlane, t.sent.Exact().Unit()
	axis, _ := t.back.Exact().Times(before.Inverse()).AxisAngle()
	facing := rotation.Exact{0.45, 0.55, 0.7}
	if p.Family == rotation.Direction {
		axis, _ = swing(before, t.back.Exact().Unit()).AxisAngle()
		shape, before = arrow, swing(rotation.Axis(2), before)
		facing = axis.Scaled(math.Copysign(1, axis[1])) // the error is widest when seen along its axis
	}
	times := p.magnification(t.lost)
	if t.lost*times > 180 {
		times = 180 / t.lost
	}
	name := "received"
	if times != 1 {
		name += ", error drawn " + show.Sig(times, 3) + "× larger"
	}
	after := rotation.FromAxisAngle(axis, t.lost*times).Times(before)
	section := report.Section{ID: "pose", Title: p.poseTitle(t), Half: true, Body: []report.Block{figure.Orbit{
		Description: fmt.Sprintf("An object as sent, and as received with its error of %s drawn as %s.",
			degrees(t.lost), degrees(t.lost*times)),
		Bodies: []figure.Body{posed("sent", draw.Input, shape, before), posed(name, draw.Bad, shape, after)},
		Facing: [3]float64(facing[:3]),
		Sway:   p.Family == rotation.Direction,
	}}}
	if p.input.given && p.worst != nil && p.worst.Witness != t.sent {
		section.Actions = []report.Link{{Label: "Show the worst", URL: p.load(p.worst.Witness)}}
	}
	return section
}

func (p *page) poseTitle(t trip) string {
	whose := "Yours"
	switch {
	case !p.input.given && p.worst == nil:
		return "Before and after"
	case !p.input.given:
		whose = "The worst seen"
	}
	if t.lost == 0 {
		return whose + " comes back unchanged"
	}
	return whose + " comes back " + degrees(t.lost) + " off"
}

// swing is the shortest rotation from one unit vector to another.
func swing(from, to rotation.Exact) rotation.Exact {
	q := to.Times(from.Inverse())
	if q[3]++; q.Length() < 1e-9 { // opposite, so any axis square to them will do
		if q = (rotation.Exact{-from[1], from[0]}); q.Length() < 1e-9 {
			return rotation.Axis(0)
		}
	}
	return q.Unit()
}

// Both shapes point along z.
var (
	paperPlane = [][]rotation.Exact{
		{{0, 0, 1}, {0.62, 0, -0.7}, {0, 0, -0.42}, {-0.62, 0, -0.7}},
		{{0, 0, 0.1}, {0, 0.42, -0.72}, {0, 0, -0.42}},
	}
	arrow = [][]rotation.Exact{
		{{0, 0, 0}, {0, 0, 0.78}},
		{{0, 0, 1}, {0.07, 0, 0.78}, {-0.07, 0, 0.78}},
		{{0, 0, 1}, {0, 0.07, 0.78}, {0, -0.07, 0.78}},
	}
)

func posed(name string, style draw.Style, shape [][]rotation.Exact, pose rotation.Exact) figure.Body {
	body := figure.Body{Name: name, Style: style}
	for _, face := range shape {
		var corners [][3]float64
		for _, corner := range face {
			turned := pose.Turn(corner)
			corners = append(corners, [3]float64(turned[:3]))
		}
		body.Faces = append(body.Faces, corners)
	}
	return body
}
