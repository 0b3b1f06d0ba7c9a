package world

import (
	"fmt"
	"math"
	"strings"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/world"
)

func collisionView() symptomView {
	return symptomView{
		Symptom: sim.FaultyCollision, remedy: thickerWall,
		label: "Collision", noun: "faulty collision", axis: "wrong answers", present: presentCollision,
		text: func(_ place, share float64) string { return show.Percent(share) },
		assumption: func(p place) string {
			return fmt.Sprintf("a %s wall and a %s contact margin", p.length(p.scene.Thickness), p.length(p.scene.Epsilon))
		},
		params: []string{"thickness", "epsilon"},
		model: fmt.Sprintf("%d thin walls stand at scattered places and angles. A stored point's depth in one is "+
			"`dot(normal, point - face)`. One ray ends in the middle of the wall and should hit; "+
			"one stops half a thickness short and should miss; a body rests one contact margin away and should be "+
			"clear. A wall whose faces round onto each other stops nothing.", sim.Trials),
		suspects: "fast shots that step over the wall between frames, one-sided faces, gaps between triangles, " +
			"and a physics engine that narrows positions to float",
		curves: []figure.Series{
			{Name: "missed", Style: draw.Bad}, {Name: "false hits", Style: draw.Violet}, {Name: "sunk", Style: draw.Amber},
		},
		measures: func(s sim.Scene) []float64 {
			c := sim.Collision(s)
			return []float64{c.Missed, c.False, c.Sunk}
		},
	}
}

func presentCollision(p place, r *report.Report) string {
	c := sim.Collision(p.scene)
	bound := func(key, label string, units float64) report.Value {
		value := report.Value{Key: key, Data: units, Known: report.Bounded, Label: label, Text: p.lengthUp(units)}
		if math.IsInf(units, 1) {
			value.Text = "none holds"
		}
		return value
	}
	r.Show(
		modelled("collision_miss_share", c.Missed, "Missed", show.Percent(c.Missed), c.Missed > 0),
		modelled("collision_false_share", c.False, "False hits", show.Percent(c.False), c.False > 0),
		modelled("collision_sunk_share", c.Sunk, "Sunk", show.Percent(c.Sunk), c.Sunk > 0),
		bound("least_thickness", "Wall needed", 2*c.Error),
		bound("least_epsilon", "Margin needed", c.Error),
	)
	r.Add(report.Section{
		ID: "rays", Title: "Where the game thinks that rays end", Hint: "they really end on the dashed lines",
		Body: []report.Block{p.rays(c)},
	})
	return p.faults(c)
}

// thickerWall finds a wall and a margin at which the model gives no wrong answer.
func thickerWall(p place) remedy {
	const spare = 1.2 // a thicker wall reaches coarser floats than the bound was worked out for
	bound := sim.Collision(p.scene).Error
	cured := p.scene
	cured.Thickness = max(cured.Thickness, show.RoundUp(spare*2*bound, 2))
	cured.Epsilon = max(cured.Epsilon, show.RoundUp(spare*bound, 2))
	if math.IsInf(bound, 1) || sim.FaultyCollision.Shows(cured) {
		return remedy{}
	}
	return remedy{
		advice: fmt.Sprintf("Make walls %s thick with a %s contact margin, or test in the wall's own space.",
			p.lengthUp(cured.Thickness), p.lengthUp(cured.Epsilon)),
		link: report.Link{
			Label: "Use a wall and margin that hold",
			URL:   p.args.With("thickness", show.Typed(cured.Thickness), "epsilon", show.Typed(cured.Epsilon)),
		},
	}
}

// faults names at most two of the ways in which collision goes wrong, and none that was not seen.
func (p place) faults(c sim.Contacts) string {
	wall := "a " + p.length(p.scene.Thickness) + " wall"
	var seen []string
	for _, fault := range []struct {
		share         float64
		first, second string // only the first that is named mentions the wall
	}{
		{c.Missed, "shots into " + wall + " miss it", ""},
		{c.Sunk, "resting bodies sink into " + wall, "resting bodies sink in"},
		{c.False, "shots that stop short of " + wall + " hit it", "near misses hit it"},
	} {
		switch {
		case fault.share > 0 && len(seen) == 0:
			seen = append(seen, show.Percent(fault.share)+" of "+fault.first)
		case fault.share > 0 && len(seen) == 1:
			seen = append(seen, show.Percent(fault.share)+" of "+fault.second)
		}
	}
	return strings.Join(seen, ", and ")
}

func (p place) rays(c sim.Contacts) figure.Plot {
	const shown = 150
	series := []figure.Series{
		{Name: "hits, rightly", Style: draw.Good}, {Name: "stops short, rightly", Style: draw.Muted},
		{Name: "missed", Style: draw.Bad}, {Name: "false hit", Style: draw.Violet},
	}
	add := func(right int, wrong bool, depth, along float64) {
		s := &series[right]
		if wrong {
			s = &series[right+2]
		}
		addPoint(s, depth, along)
		s.Notes = append(s.Notes, s.Name+": depth "+p.length(depth))
	}
	for _, pair := range c.Rays[:shown] {
		add(0, pair.Missed, pair.Middle, pair.Along)
		add(1, pair.False, pair.Short, pair.Along)
	}
	for i := range series {
		series[i].Form = figure.Dots
	}
	thickness := p.scene.Thickness
	reach := max(1.5*thickness, thickness/2+min(c.Error, 2*p.scene.Gap()))
	return figure.Plot{
		Description: fmt.Sprintf("Rays should end in the middle of the wall or well short of it; "+
			"%s miss and %s hit falsely.", show.Percent(c.Missed), show.Percent(c.False)),
		X:      figure.Axis{Label: "depth past the wall's face", Format: p.length, From: -reach, To: reach},
		Y:      figure.Axis{Label: "along the wall", Format: p.length},
		Series: series, Regions: []figure.Region{{From: 0, To: thickness, Label: "wall", Style: draw.Input}},
		Rules: []figure.Rule{{At: thickness / 2, Upright: true}, {At: -thickness / 2, Upright: true}},
	}
}
