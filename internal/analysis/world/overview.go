package world

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/world"
)

func (p place) overview(ctx context.Context, r *report.Report) error {
	findings, err := p.findAll(ctx)
	if err != nil {
		return err
	}
	slices.SortStableFunc(findings, func(a, b finding) int { return cmp.Compare(a.onset, b.onset) })
	first, symptoms := findings[0], showing(findings)

	r.Verdict = p.overviewVerdict(first, symptoms)
	r.Detail = show.Sentences(p.assuming(first.symptomView, p.oddDefaults()), p.axisNote(), p.gpuNote())
	r.Set("first_symptom", first.Name, report.Modelled)
	r.Set("first_symptom_distance", first.onset, report.Modelled)
	r.Add(p.staircase(first), p.symptomTable(findings))
	if p.args.Has("at") {
		r.Set("symptom_count", len(symptoms), report.Modelled)
		r.Add(folded("axes", "What is stored", p.coordinates))
		err = p.prescribe(ctx, r, symptoms)
	} else {
		r.Detail += " Type a position to see what happens there."
	}
	r.Add(folded("by_distance", "The gap in each format", p.gapTable))
	return err
}

func (p place) overviewVerdict(first finding, symptoms []*symptomView) string {
	next := fmt.Sprintf("The first trouble should be %s, from %s.", first.noun, p.onsetText(first.onset))
	if math.IsInf(first.onset, 1) {
		next = fmt.Sprintf("No symptom should show before %s runs out.", p.format.Name)
	}
	gap := p.exactLength(p.gap)
	switch {
	case !p.args.Has("at"):
		return next
	case len(symptoms) > 2:
		return fmt.Sprintf("Trouble at %s: positions snap to %s. Expect %s and %d more symptoms.",
			p.where(), gap, symptoms[0].noun, len(symptoms)-1)
	case symptoms != nil && p.scene.FloatGPU && !p.pastTolerance() && onlyDrawn(symptoms):
		return fmt.Sprintf("Trouble at %s: positions are fine, but the GPU's floats are not. Expect %s.",
			p.where(), show.List(nouns(symptoms), "and"))
	case symptoms != nil:
		return fmt.Sprintf("Trouble at %s: positions snap to %s. Expect %s.", p.where(), gap,
			show.List(nouns(symptoms), "and"))
	case p.pastTolerance():
		return fmt.Sprintf("Too coarse at %s: positions snap to %s, and you accept %s.", p.where(), gap,
			p.length(p.scene.Tolerance))
	}
	return fmt.Sprintf("Probably fine at %s: positions snap to %s. %s", p.where(), gap, next)
}

// prescribe warns of what is wrong at the place, with the one cure that should remove all of it.
func (p place) prescribe(ctx context.Context, r *report.Report, symptoms []*symptomView) error {
	if symptoms == nil && !p.pastTolerance() {
		return nil
	}
	best, err := p.bestCure(ctx, symptoms)
	if err != nil {
		return err
	}
	if symptoms != nil {
		warning := report.Warning{
			Code: "symptom", Title: "No one cure is enough here.",
			Fix: p.tryIt(best, "Try it"), Show: report.Link{Label: "Compare cures", URL: p.args.With("view", "cures")},
		}
		if best != nil {
			warning.Title = cureWords[best.name].action + "."
			warning.Message = "That should cure " + those(symptoms) + p.condition(best) + "."
		}
		if len(symptoms) == 1 && symptoms[0].Name == sim.JumpingAim.Name {
			warning.Message = show.Sentences(warning.Message, "Looking at a farther point is simpler: see the Aim tab.")
		}
		r.Warn(warning)
	}
	if p.pastTolerance() {
		warning := report.Warning{
			Code: "past-tolerance", Title: "The gap exceeds your tolerance.",
			Message: fmt.Sprintf("Positions here are %s apart, and you accept %s.", p.exactLength(p.gap),
				p.length(p.scene.Tolerance)),
		}
		if best != nil {
			warning.Fix = p.tryIt(best, cureWords[best.name].action)
		}
		r.Warn(warning)
	}
	return nil
}

func (p place) staircase(first finding) report.Section {
	from, to := widen(1, 1e8, p.distance)
	from, to = widen(from, to, first.onset)
	gap := p.exactLength(p.gap)
	plot := figure.Plot{
		Description: fmt.Sprintf("The gap between floats doubles each time the distance does. In %s it is %s at %s.",
			p.format.Name, gap, p.where()),
		Y:      figure.Axis{Label: "gap in " + p.format.Name, Log: true, Format: p.length},
		Rules:  []figure.Rule{{At: p.scene.Tolerance, Label: "tolerance " + p.length(p.scene.Tolerance)}},
		Height: 160, Drag: "at", DragAt: p.distance,
	}
	rules := p.limitRules()
	if len(rules) > 2 {
		rules = []figure.Rule{rules[0], rules[len(rules)-1]} // those between would have no room for their labels
	}
	for _, rule := range rules {
		from, to = widen(from, to, rule.At)
		plot.Rules = append(plot.Rules, rule)
	}
	plot.X = figure.Axis{Label: "distance from the origin", Log: true, From: from, To: to, Format: p.length}
	plot.Series = []figure.Series{staircase(p.format, from, to, draw.Ink)}
	plot.Series[0].Name = ""
	if first.onset < to {
		plot.Regions = []figure.Region{{From: max(first.onset, from), To: to, Label: first.noun, Style: draw.Bad}}
	}
	if p.distance > 0 {
		plot.Marks = []figure.Mark{{X: p.distance, Y: approx(p.gap), Label: "you: " + gap}}
	}
	return report.Section{
		ID: "staircase", Title: "The gap between positions grows with distance", Gesture: "drag it",
		Actions: p.oddDefaults().offer(), Body: []report.Block{plot},
	}
}

func (p place) symptomTable(findings []finding) report.Section {
	table := &report.Table{ID: "symptoms", Columns: []report.Column{
		{Key: "symptom", Label: "symptom", Words: true},
		{Key: "onset", Label: "starts at", Unit: "world units"},
		{Key: "measure", Label: "here"},
		{Key: "limit"},
		{Key: "assumption", Label: "assuming", Words: true},
		{Key: "shows"},
	}}
	for _, f := range findings {
		name := report.Cell{Data: f.Name, Text: f.noun}
		onset := report.Cell{Data: f.onset, Text: p.onsetText(f.onset)}
		row := table.Add(name, onset, p.measureCell(f.symptomView, f.measure), f.Limit(p.scene), f.assumption(p), f.shows)
		row.Link = p.args.With("view", f.Name)
	}
	note := report.Note("Each is a small model, run in real float arithmetic. It counts from one pixel, " +
		"one wrong collision, " +
		"or a velocity 10% off. A zoomed scope, a slower mover or error that builds up over frames can all bite sooner.")
	return report.Section{
		ID: "symptoms", Title: "What goes wrong, in order", Gesture: "click a row to see it",
		Body: []report.Block{table, note},
	}
}
