package drift

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ulpscope/internal/draw"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/drift"
)

// cure describes one of the simulation's cures.
type cure struct {
	sim.Cure
	name   string
	action string // an instruction that can open a sentence
	style  draw.Style
	how    string
	unless string // why it may not apply
}

var cures = []cure{
	{Cure: sim.Uncured, name: "as it is", style: draw.Bad + draw.Thick},
	{
		Cure: sim.LocalOrigin, name: "a nearby origin", action: "Store the position relative to a nearby origin",
		style: draw.Good,
		how: "Store the position relative to the pivot, or to the start if nothing turns or scales. " +
			"Adding the origin back to draw it costs one rounding, which does not build up.",
	},
	{
		Cure: sim.Renormalise, name: "renormalising", action: "Renormalise it regularly", style: draw.Amber,
		how: "Every so many steps, put a point back at its distance from the pivot, make a matrix's axes square " +
			"and of the right length (Gram–Schmidt), or divide a quaternion by its length.",
		unless: "Renormalising does not apply: this motion keeps no fixed distance from the pivot.",
	},
	{
		Cure: sim.Recompute, name: "recomputing from the start", action: "Recompute it from the start each frame",
		style: draw.Input,
		how: "Keep the start pose and a count of steps. Work out the matrix for the whole time so far in higher " +
			"precision, " +
			"round it, and apply it once.",
	},
	{
		Cure: sim.Compensate, name: "compensated summation", action: "Carry each step's rounding error into the next",
		style: draw.Ink,
		how: "Compute what each operation adds, using cos − 1 and scale − 1 as its constants, and add that with " +
			"Kahan's summation. It doubles the state, and fast-math flags undo it.",
	},
	{
		Cure: sim.Doubles, name: "doubles", action: "Use doubles", style: draw.Violet,
		how: "The same steps in f64.", unless: "Doubles do not apply: it is in f64 already.",
	},
}

type outcomes = map[sim.Cure]sim.Curve

// curesView ranks other ways to compute the same motion.
func (q request) curesView(ctx context.Context) (*report.Report, error) {
	simulate := func(p sim.Progress[outcomes]) (outcomes, error) {
		return sim.Cures(ctx, q.motion, q.Int("every"), p)
	}
	return stream(ctx, q, &cureRuns, simulate, q.describeCures)
}

func (q request) describeCures(r *report.Report, curves outcomes) {
	var ranked []cure
	var lines []line
	var absent []string
	var hows report.Facts
	for _, c := range cures {
		if curves[c.Cure] == nil {
			absent = append(absent, c.unless)
			continue
		}
		ranked = append(ranked, c)
		lines = append(lines, line{c.name, c.style, curves[c.Cure]})
		if c.how != "" {
			hows = append(hows, report.Fact{Label: capital(c.name), Text: c.how, Words: true})
		}
	}
	// Ties keep the table's order, so a cure that changes nothing ranks below no cure.
	slices.SortStableFunc(ranked, func(a, b cure) int {
		x, y := curves[a.Cure].Peak(), curves[b.Cure].Peak()
		if order := worse(x.Error, y.Error); order != 0 {
			return order
		}
		return worse(x.Norm, y.Norm)
	})
	best := q.winner(ranked, curves)
	q.curesValues(r, ranked, best, curves)
	q.curesVerdict(r, best, curves)
	const reading = "Each figure is the greatest seen at the steps sampled, since the last step alone can be lucky. " +
		"A cure leaves an error that it does not halve, or one still beyond your tolerance."
	note := show.Sentences(append(absent, reading)...)
	table := section("by_cure", "Best first", q.curesTable(ranked, curves), report.Note(note))
	position := q.errorPlot("Error in position against steps, under each cure. "+r.Verdict, lines...)
	var shapes []report.Section
	for _, measure := range q.quantities() {
		title := "Error in " + strings.ToLower(measure.label)
		shapes = append(shapes, half(section("cures_"+strings.ToLower(measure.label), title,
			q.plot(title+" against steps, under each cure.", measure, lines...))))
	}
	if onlyDeforms(curves[sim.Uncured]) {
		r.Add(shapes...)
		r.Add(half(section("cures", "Error in position", position)), table)
	} else {
		r.Add(section("cures", "The same motion, cured", q.tall(position)), table)
		r.Add(shapes...)
	}
	r.Add(folded("how", "What each cure does", func() []report.Block { return []report.Block{hows} }))
}

// holds reports whether a run keeps the tolerance, in position and in shape.
func (q request) holds(c sim.Curve) bool { return q.within(c) && q.keepsShape(c) }

// winner is the best cure that holds, or else the best of all. Doubles nearly always do best, so they win
// only where nothing that keeps the format holds.
func (q request) winner(ranked []cure, curves outcomes) cure {
	best := ranked[0]
	for _, c := range ranked {
		switch {
		case c.Cure == sim.Uncured || !q.holds(curves[c.Cure]):
		case c.Cure == sim.Doubles:
			best = c
		default:
			return c
		}
	}
	return best
}

func (q request) curesValues(r *report.Report, ranked []cure, best cure, curves outcomes) {
	const mostShown = 3 // the table has the rest
	plain := curves[sim.Uncured]
	r.Show(q.peakValue("peak_error", "As it is", plain, plain))
	r.Set("final_error", plain.Last().Error, report.Exact)
	r.Set("best_cure", string(ranked[0].Cure), report.Found)
	stepsDone(r, plain)
	for i, c := range ranked {
		value := q.peakValue(string(c.Cure)+"_peak_error", capital(c.name), curves[c.Cure], plain)
		if i >= mostShown {
			value.Label = ""
		}
		if c.Cure != sim.Uncured {
			r.Show(value)
		}
	}
	if onlyDeforms(plain) {
		before, after := beforeAndAfter(plain.Peak().Norm, curves[best.Cure].Peak().Norm)
		r.Show(
			report.Value{Known: report.Found, Label: "Scale error", Text: before},
			report.Value{Known: report.Found, Label: "Once cured", Text: after},
		)
	}
}

func (q request) curesVerdict(r *report.Report, best cure, curves outcomes) {
	plain, cured := curves[sim.Uncured].Peak(), curves[best.Cure].Peak()
	what := "the error"
	before, after := q.length(plain.Error), q.length(cured.Error)
	if q.within(curves[sim.Uncured]) && plain.Norm > 0 {
		what = "the error in scale"
		before, after = beforeAndAfter(plain.Norm, cured.Norm)
	}
	span := q.playTime(plain.Step)
	switch {
	case q.holds(curves[sim.Uncured]):
		r.Verdict = fmt.Sprintf("Probably nothing to cure: in %s it strays by %s, inside your %s.", span,
			q.length(plain.Error), q.length(q.tolerance))
		r.Detail = ifSeenAnyway("drift", "a frame time that varies, a physics solver or a longer run")
	case best.Cure == sim.Uncured || !finite(cured.Error):
		r.Verdict = fmt.Sprintf("No cure helps: in %s %s reaches %s, and none does better.", span, what, before)
	case !finite(plain.Error):
		r.Verdict = fmt.Sprintf("%s: that would not overflow, and would stray by %s in %s.", best.action, after, span)
	default:
		r.Verdict = fmt.Sprintf("%s: that cuts %s over %s from %s to %s.", best.action, what, span, before, after)
	}
	if r.Detail == "" && best.Cure != sim.Uncured && finite(cured.Error) {
		r.Detail = q.standing(best, curves)
	}
	if plain.Step < q.motion.Steps {
		r.Verdict = "So far: " + r.Verdict
	}
}

// standing says why a cure was chosen, and whether it is enough.
func (q request) standing(best cure, curves outcomes) string {
	tolerance := q.length(q.tolerance)
	switch {
	case !q.holds(curves[best.Cure]):
		return "That is the best here, but it still leaves more than your " + tolerance + "."
	case best.Cure == sim.Doubles:
		return fmt.Sprintf("No cure that keeps %s stays inside your %s.", q.motion.Format, tolerance)
	}
	return fmt.Sprintf("That is the best cure that keeps %s, and it stays inside your %s.", q.motion.Format, tolerance)
}

// peakValue is a cure's greatest error in position. Where there is none to cure, it does not stand in green under the verdict.
func (q request) peakValue(key, label string, cured, plain sim.Curve) report.Value {
	if onlyDeforms(plain) {
		label = ""
	}
	return q.lengthValue(key, label, cured.Peak().Error, report.Found)
}

func (q request) curesTable(ranked []cure, curves outcomes) *report.Table {
	table := &report.Table{ID: "by_cure", Columns: slices.Concat(
		[]report.Column{{Key: "cure", Label: "cure", Words: true}, {Key: "error", Label: "position", Unit: "units"}},
		q.shapeColumns(),
		[]report.Column{
			{Key: "crossing_step", Label: "passes " + q.length(q.tolerance)}, {Key: "leaves", Label: "leaves", Words: true},
		},
	)}
	for _, c := range ranked {
		peak, name := curves[c.Cure].Peak(), c.name
		if c.Cure == sim.Renormalise {
			name += " every " + show.Plural(q.Int("every"), "step")
		}
		table.Add(slices.Concat(
			[]any{report.Cell{Data: string(c.Cure), Text: name}, q.lengthCell(peak.Error)},
			q.shapeCells(peak),
			[]any{q.crossingCell(curves[c.Cure]), q.leaves(peak, curves[sim.Uncured].Peak())},
		)...).Current = c.Cure == sim.Uncured
	}
	return table
}

// leaves names the errors that a cure does not at least halve, and a position still beyond the tolerance.
func (q request) leaves(cured, plain sim.Sample) string {
	stays := func(after, before float64) bool { return !finite(after) || after > before/2 }
	var left []string
	if stays(cured.Error, plain.Error) || cured.Error > q.tolerance {
		left = append(left, "position")
	}
	for _, measure := range q.quantities() {
		if stays(measure.of(cured), measure.of(plain)) {
			left = append(left, strings.ToLower(measure.label))
		}
	}
	switch len(left) {
	case 0:
		return "nothing"
	case 1 + len(shapeQuantities):
		return "all four"
	}
	return show.List(left, "and")
}

func capital(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
