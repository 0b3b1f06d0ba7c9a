package formula

import (
	"math"

	"ulpscope/internal/formula/cure"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/report"
)

func known(proved bool) report.Known {
	if proved {
		return report.Proved
	}
	return report.Found
}

func reals(o *eval.Outcome) []float64 {
	values := make([]float64, len(o.Real))
	for i, x := range o.Real {
		values[i], _ = x.Float64()
	}
	return values
}

// oneOrList gives a scalar as itself and a vector as a list.
func oneOrList[T any](values []T) any {
	if len(values) == 1 {
		return values[0]
	}
	return values
}

func (p *page) addValues(r *report.Report) {
	if p.witness != nil {
		p.addWorst(r)
	}
	r.Set("proved", p.Proved, report.Exact)
	if p.Finite != nil {
		r.Set("max_finite_error", p.FiniteError, known(p.Proved))
	}
	if p.NonFinite != nil {
		r.Set("nonfinite_witness", p.NonFinite, report.Found)
	}
	if p.hasTolerance() && len(p.FailsFrom) > 0 {
		p.addFailures(r)
	}
	p.addChosen(r)
	for _, c := range p.cures {
		worst, _ := c.Findings.Worst()
		r.Set(string(c.Kind), c.Code, report.Found)
		r.Set(string(c.Kind)+"_error", worst, known(c.Findings.Proved))
		if c.Kind == cure.Widen {
			r.Set("highp_variables", c.Names, report.Found)
		}
	}
}

func (p *page) addWorst(r *report.Report) {
	worst := report.Value{
		Key: "max_error", Data: p.worst, Known: known(p.Proved), Label: "Worst error", Text: p.worstText(),
		Link: p.pointLink(p.witness), Tone: report.Good,
	}
	if p.troubled() {
		worst.Tone = report.Bad
	}
	if place := p.place(p.witness, 30); place != "" {
		worst.Note = "at " + place
	}
	if p.onePoint() {
		worst.Label = ""
	}
	r.Show(worst)
	r.Set("witness", p.witness, report.Found)
	if p.NonFinite != nil && p.Finite != nil {
		r.Show(report.Value{
			Label: "Worst finite error", Text: p.worstOf(p.FiniteError, p.Proved),
			Known: known(p.Proved), Link: p.pointLink(p.Finite),
		})
	}
	if !p.bounded {
		return
	}
	limit := report.Value{
		Key: "bound", Data: p.bound.Bound, Known: report.Bounded, Label: "Never worse than", Text: p.atMost(p.bound.Bound),
	}
	switch {
	case p.Proved:
		limit.Known, limit.Label = report.Proved, ""
	case p.NonFinite != nil:
		limit.Label = ""
	case math.IsInf(p.bound.Bound, 1):
		limit.Label, limit.Text = "Bound", "none known"
		limit.Note, limit.Tone = p.obstacle(), report.Muted
	}
	r.Show(limit)
}

func (p *page) addFailures(r *report.Report) {
	_, _, from, to := p.magnitudes()
	r.Set("fails_from", from, known(p.Proved))
	r.Set("fails_to", to, known(p.Proved))
	if p.failingStretch() != anywhere {
		r.Show(report.Value{
			Label: "Over " + p.about(p.Tolerance), Text: p.quantity(0, from) + " to " + p.quantity(0, to),
			Known: known(p.Proved), Note: "of " + p.firstName(), Link: p.pointLink(p.FailsFrom),
		})
	}
}

// addChosen gives the results at the chosen point. They stand under the verdict only where a point was asked for.
func (p *page) addChosen(r *report.Report) {
	o := p.chosen
	add := func(label string, value report.Value) {
		if value.Known = report.Exact; p.at != nil || p.onePoint() {
			value.Label = label
		}
		r.Show(value)
	}
	digits := min(p.Program.Precision.Bits()/3+1, 13)
	text := numbers(o.Result, digits)
	add("Result", report.Value{Key: "result", Data: oneOrList(o.Result), Text: text, Tone: report.Input})
	if o.Real != nil {
		data := make([]any, len(o.Real))
		for i, x := range o.Real {
			exact, _ := x.Rat(nil)
			data[i] = report.Result(exact)
		}
		text = numbers(reals(o), min(digits+2, 13))
		add("In real numbers", report.Value{Key: "real", Data: oneOrList(data), Text: text, Tone: report.Good})
	}
	if !o.State.Skipped() {
		add("Error there", report.Value{Key: "error", Data: o.Error, Text: p.about(o.Error)})
	}
}
