package level

import (
	"strconv"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/scene"
	"ulpscope/internal/show"
)

// step is one of the mend's six, as it looks on the main cluster.
type step struct {
	tab, prose string
	frame      scene.Box
	whole      *scene.Box
	place      func(o *scene.Measured) figure.Thing
	working    report.Steps
}

// pivotOf returns an object's new pivot, in the old world.
func (p *page) pivotOf(o *scene.Measured) scene.Vec {
	if o.Role == scene.KeptStray {
		return o.After.Pivot
	}
	return o.After.Pivot.Add(p.Offset)
}

func (p *page) sixSteps() []step {
	o := &p.Objects[p.chosen]
	box, pivot := o.Before.Box, p.pivotOf(o)
	local := box.Less(pivot)
	pile := scene.Box{}
	for i := range p.Objects {
		if o := &p.Objects[i]; o.Role == scene.Main {
			pile = pile.Union(o.Before.Box.Less(p.pivotOf(o)))
		}
	}
	at := func(label string, v scene.Vec) report.Step {
		return report.Step{Label: label, Result: show.Vector(v[:], 7)}
	}
	inPlace := func(o *scene.Measured) figure.Thing { return figure.Thing{Box: o.Before.Box, Pivot: p.pivotOf(o)} }
	boxOnly := func(o *scene.Measured) figure.Thing { return figure.Thing{Box: o.Before.Box, NoPivot: true} }
	aboutPivot := func(o *scene.Measured) figure.Thing { return figure.Thing{Box: o.Before.Box.Less(p.pivotOf(o))} }
	mended := func(o *scene.Measured) figure.Thing { return figure.Thing{Box: o.After.Box, Pivot: o.After.Pivot} }
	return []step{{
		tab:   "Boxes",
		prose: "Find each object's bounding box, from the vertices that it uses.",
		frame: p.Main, place: boxOnly,
		working: report.Steps{at("Lowest corner of "+o.Name, box.Min), at("Highest corner", box.Max)},
	}, {
		tab: "Centres",
		prose: "Take each box's centre as the object's new pivot. Round it to a whole number, " +
			"or to a small power of two for a small object, so that sums with it are exact.",
		frame: p.Main, place: inPlace,
		working: report.Steps{at("Centre of "+o.Name, box.Centre()), at("Its pivot", pivot)},
	}, {
		tab: "Subtract",
		prose: "Subtract the pivot from the object's vertices. Every object now lies around the origin, in small numbers. " +
			"Snap objects that share vertices to one grid, so that they still meet.",
		frame: pile, place: aboutPivot,
		working: report.Steps{at("Highest corner of "+o.Name, box.Max), at("Less its pivot", local.Max)},
	}, {
		tab:   "Move back",
		prose: "Give each object its pivot as a translation. The level looks as it did, but each object now turns in place.",
		frame: p.Main, place: inPlace,
		working: report.Steps{at("Highest corner of "+o.Name, local.Max), at("Its translation", pivot), at("Their sum", box.Max)},
	}, {
		tab:   "Level's box",
		prose: "Find the box of all objects. Leave out the strays, which would drag its centre away from the level.",
		frame: p.Main, whole: &p.Main, place: boxOnly,
		working: report.Steps{at("Centre of the level", p.Main.Centre()), at("Rounded: the offset", p.Offset)},
	}, {
		tab:   "Move all",
		prose: "Subtract the offset from every translation. The level now lies around the origin.",
		frame: p.centred, whole: &p.centred, place: mended,
		working: report.Steps{at("Translation of "+o.Name, pivot), at("Afterwards", o.After.Pivot)},
	}}
}

func (p *page) steps() report.Section {
	steps, current := p.sixSteps(), int(max(1, p.args.Int("step")))-1
	var tabs report.Choices
	for i, s := range steps {
		number := strconv.Itoa(i + 1)
		tabs = append(tabs, report.Link{Label: number + ". " + s.tab, URL: p.args.With("step", number), Current: i == current})
	}
	s := steps[current]
	m := p.levelMap(s.frame, stepView, s.prose, func(o *scene.Measured) figure.Thing {
		thing := s.place(o)
		thing.Style = draw.Muted + draw.Soft
		return thing
	})
	if s.whole != nil {
		whole := *s.whole // a copy, so that the report does not keep the survey alive
		m.Whole = &whole
	}
	next := report.Link{Label: "Next step", URL: tabs[(current+1)%len(tabs)].URL}
	if current == len(tabs)-1 {
		next.Label = "Start again"
	}
	return report.Section{
		ID:      "steps",
		Title:   "How it is centred, step by step",
		Actions: []report.Link{next},
		Body:    []report.Block{tabs, report.Prose(s.prose), m, s.working},
	}
}
