package world

import (
	"context"
	"fmt"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/world"
)

// cureWords gives each cure a name, and an instruction that can open a sentence.
var cureWords = map[string]struct{ label, action string }{
	noCure:         {"As it is", ""},
	recentre:       {"Level at the origin", "Move the level to the origin"},
	floatingOrigin: {"A floating origin", "Keep the origin near the player"},
	cameraRelative: {"Camera-relative drawing", "Draw relative to the camera"},
	doubles:        {"Doubles", "Use doubles, and draw relative to the camera"},
	fixed32:        {"32-bit fixed point", "Store positions in 32-bit fixed point"},
	fixed64:        {"64-bit fixed point", "Store positions in 64-bit fixed point"},
}

// tryIt is the link to the place under a cure. There is none for a cure that the parameters cannot express.
func (p place) tryIt(c *cure, label string) report.Link {
	if c == nil || c.changes == nil {
		return report.Link{}
	}
	return report.Link{Label: label, URL: p.args.With(c.changes...)}
}

// condition is what a cure's success rests on, to follow a sentence about it.
func (p place) condition(c *cure) string {
	if c.name != recentre {
		return ""
	}
	return ", if the level's radius is " + p.length(p.args.Float("radius")) + " or less"
}

// those refers to some symptoms that have just been named.
func those(symptoms []*symptomView) string {
	switch len(symptoms) {
	case 1:
		return "it"
	case 2:
		return "both"
	}
	return fmt.Sprintf("all %d symptoms", len(symptoms))
}

func (p place) cures(ctx context.Context, r *report.Report) error {
	rebase, err := p.rebaseRadius(ctx)
	if err != nil {
		return err
	}
	cures := p.cureList(rebase)
	outcomes := make([]outcome, len(cures))
	complete := 0
	for i, c := range cures {
		if outcomes[i], err = p.try(ctx, c); err != nil {
			return err
		}
		if c.name != noCure && outcomes[i].leaves == nil {
			complete++
		}
	}
	symptoms := outcomes[0].leaves
	best, err := p.bestCure(ctx, symptoms)
	if err != nil {
		return err
	}
	p.curesVerdict(r, symptoms, best)
	r.Show(
		report.Value{
			Key: "symptom_count", Data: len(symptoms), Known: report.Modelled,
			Label: "Symptoms here", Text: fmt.Sprintf("%d of %d", len(symptoms), len(sim.Symptoms)),
			Tone: tone(symptoms != nil),
		},
		report.Value{
			Key: "complete_cures", Data: complete, Known: report.Modelled,
			Label: "Cures that leave none", Text: fmt.Sprintf("%d of %d", complete, len(cures)-1),
		},
		report.Value{
			Key: "rebase_radius", Data: rebase, Known: report.Modelled,
			Label: "Shift a floating origin every", Text: p.lengthDown(rebase),
		},
	)
	r.Add(
		report.Section{
			ID: "cures", Title: "What each cure leaves", Actions: p.oddDefaults().offer(),
			Body: []report.Block{p.cureTable(outcomes), report.Note(
				"The columns are the largest jump of the crosshair, vertex wobble, the widest crack, " +
					"wrong collision tests, " +
					"and velocity error. Each is the most seen in the model's trials, not a bound.")},
		},
		report.Section{
			ID: "cure_gaps", Title: "The gap under each cure", Gesture: "drag it",
			Body: []report.Block{p.cureGaps(cures, rebase)},
		},
		folded("how", "What each takes, and what it cannot do", func() []report.Block {
			return []report.Block{p.cureNotes(cures[1:], rebase), p.inputs("radius")}
		}),
	)
	return nil
}

func (p place) curesVerdict(r *report.Report, symptoms []*symptomView, best *cure) {
	seen := "the " + show.List(nouns(symptoms), "and")
	if len(symptoms) > 2 {
		seen = those(symptoms)
	}
	r.Detail = "Each cure is judged by five small models, whose assumptions are on their own tabs."
	switch {
	case symptoms == nil && !p.pastTolerance():
		r.Verdict = fmt.Sprintf("Probably nothing to cure at %s: no symptom shows there.", p.where())
	case best == nil:
		r.Verdict = fmt.Sprintf("No one cure is enough at %s. The table shows what each leaves.", p.where())
	default:
		if symptoms == nil {
			seen = "the coarse positions"
		}
		r.Set("best_cure", best.name, report.Modelled)
		r.Verdict = fmt.Sprintf("%s: that should cure %s at %s.", cureWords[best.name].action, seen, p.where())
		r.Detail = show.Sentences("It is the least work that does"+p.condition(best)+".", r.Detail)
	}
	r.Detail = show.Sentences(r.Detail, p.oddDefaults().note())
}

func (p place) cureTable(outcomes []outcome) *report.Table {
	table := &report.Table{ID: "cures", Columns: []report.Column{
		{Key: "cure", Label: "cure", Words: true},
		{Key: "leaves", Label: "leaves", Words: true},
		{Key: "ulp", Label: "gap", Unit: "world units"},
	}}
	for _, view := range symptomViews {
		table.Columns = append(table.Columns, report.Column{Key: view.Name, Label: view.Name})
	}
	for _, o := range outcomes {
		cells := []any{
			report.Cell{Data: o.name, Text: cureWords[o.name].label},
			leavesCell(o.leaves),
			report.Cell{Data: o.scene.Gap(), Text: p.length(o.scene.Gap())},
		}
		for i, measure := range o.measures {
			cells = append(cells, p.measureCell(&symptomViews[i], measure))
		}
		row := table.Add(cells...)
		row.Link = p.tryIt(&o.cure, "").URL
		row.Current = o.name == noCure
	}
	return table
}

func leavesCell(leaves []*symptomView) report.Cell {
	var names []string
	for _, view := range leaves {
		names = append(names, view.Name)
	}
	cell := report.Cell{Data: show.List(names, "and"), Tone: report.Bad}
	switch len(leaves) {
	case 0:
		cell.Text, cell.Tone = "none of these", report.Good
	case len(symptomViews):
		cell.Text = "all of these"
	}
	return cell
}

// measureCell keeps a wide table readable: what is under a thousandth of the limit needs no digits.
func (p place) measureCell(view *symptomView, measure float64) report.Cell {
	limit := view.Limit(p.scene)
	if floor := limit / 1000; measure > 0 && measure < floor {
		return report.Cell{Data: measure, Text: "<" + view.text(p, floor)}
	}
	return report.Cell{Data: measure, Text: view.text(p, measure), Tone: tone(measure > limit)}
}

func (p place) cureNotes(cures []cure, rebase float64) report.Facts {
	notes := report.Facts{{
		Label: "For aim alone", Words: true,
		Text: "Give the camera the direction itself, or look at a point much farther away. " +
			"That needs none of the changes below.",
	}}
	for _, c := range cures {
		notes = append(notes, report.Fact{Label: cureWords[c.name].label, Text: p.howTo(c, rebase), Words: true})
	}
	return notes
}

func (p place) howTo(c cure, rebase float64) string {
	switch c.name {
	case recentre:
		return fmt.Sprintf("Move the level's middle to the origin, once. Measured at the corner of a level that "+
			"reaches %s; "+
			"a larger one gains less.", p.length(p.args.Float("radius")))
	case floatingOrigin:
		return fmt.Sprintf("Shift the whole world whenever the player is %s from the origin. Distant things stay coarse, "+
			"and a server with scattered players cannot centre on them all.", p.lengthDown(rebase))
	case cameraRelative:
		return "Subtract the camera's position before adding vertices. It mends drawing only: stored positions, " +
			"and game code that uses them, stay as coarse."
	case doubles:
		return "Store positions in f64, at twice the memory. The GPU still works in floats, so subtract the camera " +
			"before narrowing anything for it, as is done here, or the wobble and the cracks return."
	}
	return fmt.Sprintf("Store positions as integers in steps of %s, the same everywhere, out to %s. "+
		"That edge is fitted to this level, "+
		"and each doubling of the step doubles it. Offsets stay in floats.", p.length(c.scene.Gap()),
		p.lengthDown(c.fixedReach()))
}
