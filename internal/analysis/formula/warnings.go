package formula

import (
	"fmt"
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
	"ulpscope/internal/formula/cure"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

func (p *page) addWarnings(r *report.Report) {
	p.warnOfReading(r)
	p.warnOfResults(r)
	if p.coarse() {
		p.warnOfCoarseInput(r)
	}
	p.warnOfNegativeBase(r)
	p.warnOfChosenPoint(r)
	// The page folds what follows the first fix, so that fix leads, and leaves room for the chart.
	if i := slices.IndexFunc(r.Warnings, func(w report.Warning) bool { return w.Fix.URL != "" }); i > 0 {
		r.Warnings = slices.Concat(r.Warnings[i:i+1], r.Warnings[:i], r.Warnings[i+1:])
	}
}

func (p *page) warnOfReading(r *report.Report) {
	if len(p.guessed) > 0 {
		r.Warn(report.Warning{
			Code: "inputs-guessed", Title: "Ranges were guessed.", Message: rows(p.guessed, "; ") + ".",
			Fix: report.Link{Label: "Edit them", URL: p.args.With("inputs", rows(p.ranges, "\n"))},
		})
	}
	for _, note := range p.Program.Notes {
		r.Warn(p.noteWarning(note))
	}
}

func (p *page) noteWarning(note formula.Note) report.Warning {
	warning, text := report.Warning{Code: note.Code}, p.excerpt(note.At, 30)
	switch note.Code {
	case formula.IntegerDivision:
		warning.Title = "There are no integers here."
		warning.Message = text + " keeps its fraction, which C, C# and shaders would drop. Write the numbers with a point."
	case formula.SuffixIgnored:
		warning.Title = "A suffix was dropped."
		warning.Message = text + " takes the precision of what it is combined with. C would go by its suffix."
	case formula.ScriptDoubles:
		warning.Title = "This ran in " + p.Program.Options.Format.String() + "."
		warning.Message = "In GDScript and Python a plain float is f64. Godot's vectors are f32."
		warning.Fix = report.Link{Label: "Run it in f64", URL: p.args.With("format", "f64")}
	}
	return warning
}

// fixWhere links to the best cure whose findings pass a test, and break nothing that held.
func (p *page) fixWhere(cured func(cure.Cure) bool) report.Link {
	for _, c := range p.rankedCures() {
		worst, _ := c.Findings.Worst()
		if cured(c) && (worst <= p.Tolerance || p.fails()) && c.Findings.NonFinite == nil {
			return report.Link{Label: "Apply the cure", URL: p.cureLink(c)}
		}
	}
	return report.Link{}
}

// pointWith returns the chosen point if it has a state, and otherwise the one that was found, which may be nil.
func (p *page) pointWith(state eval.State, found []float64) []float64 {
	if p.chosen.State&state != 0 {
		return p.chosen.Point
	}
	return found
}

func (p *page) showLink(point []float64) report.Link {
	if slices.Equal(point, p.chosen.Point) {
		return report.Link{}
	}
	return report.Link{URL: p.pointLink(point)}
}

func (p *page) atPlace(point []float64) string {
	if place := p.place(point, 70); place != "" {
		return "At " + place
	}
	return "Here"
}

func (p *page) warnOfResults(r *report.Report) {
	nonFinite := p.pointWith(eval.NonFinite, p.NonFinite)
	if nonFinite != nil {
		message := p.atPlace(nonFinite) + "."
		if count := len(nonFinite); count > 0 && count <= 8 {
			message = "At " + p.pointText(nonFinite) + "."
		}
		r.Warn(report.Warning{
			Code: "nonfinite", Title: "A result is " + p.nonFiniteAt(nonFinite) + ".",
			Message: message, Show: p.showLink(nonFinite),
			Fix: p.fixWhere(func(cure.Cure) bool { return p.NonFinite != nil }),
		})
	}
	if point := p.pointWith(eval.Undefined, p.Undefined); point != nil {
		message := "Even unrounded, the code divides by zero or leaves a function's domain."
		if len(p.Domain.Units) > 0 {
			message = "A stored unit vector can be a hair too long or short, so wider arithmetic alone may not help."
		}
		r.Warn(report.Warning{
			Code: "undefined", Title: "Some inputs have no exact result.", Message: message, Show: p.showLink(point),
		})
	}
	if worst := max(p.worst, p.chosen.Error); p.hasTolerance() && worst > p.Tolerance {
		r.Warn(report.Warning{
			Code: "over-tolerance", Title: "Over the tolerance.",
			Message: fmt.Sprintf("The error reaches %s, and %s is allowed.",
				p.worstOf(worst, p.Proved), p.about(p.Tolerance)),
			Fix: p.fixWhere(func(c cure.Cure) bool { return p.fails() && p.meets(c) }),
		})
	}
}

func (p *page) warnOfCoarseInput(r *report.Report) {
	component := p.leap.Component
	warning := report.Warning{
		Code: "coarse-input", Title: "An input is too coarse.", Show: p.showLink(p.leap.Point),
		Message: fmt.Sprintf("Near %s = %s, its next %s value moves even the real result by %s.",
			p.Program.ComponentName(component), p.quantity(component, p.leap.Point[component]),
			p.Domain.Precision, p.about(p.leap.Size)),
	}
	if p.Domain.Precision != rounded.Double {
		warning.Fix = report.Link{Label: "Count that rounding as error", URL: p.args.With("input_format", "f64")}
	}
	r.Warn(warning)
}

func (p *page) warnOfChosenPoint(r *report.Report) {
	for component, value := range p.chosen.Point {
		input := p.Program.InputAt(component)
		if stored := input.Precision.Round(value); stored != value {
			digits := distinguishing(value, stored)
			r.Warn(report.Warning{
				Code: "input-rounded", Title: "An input is rounded on entry.",
				Message: fmt.Sprintf("In %s, %s = %s becomes %s.", p.precisionName(input.Precision),
					p.Program.ComponentName(component), show.Sig(value, digits), show.Sig(stored, digits)),
			})
			break
		}
	}
	if i := slices.IndexFunc(p.steps, func(s eval.Step) bool { return s.Flipped }); i >= 0 {
		r.Warn(report.Warning{
			Code: "branch-flipped", Title: "Rounding changes a decision.",
			Message: fmt.Sprintf("%s goes the other way in real numbers.", p.stepText(p.steps[i])),
		})
	}
}

func (p *page) warnOfNegativeBase(r *report.Report) {
	for _, point := range [][]float64{p.chosen.Point, p.negativeBase} {
		if point == nil {
			continue
		}
		steps, _ := eval.At(p.Program, p.Measure, point).Steps()
		if i := slices.IndexFunc(steps, func(s eval.Step) bool { return s.NegativeBase }); i >= 0 {
			r.Warn(report.Warning{
				Code: "pow-negative", Title: "A power can have a negative base.", Show: p.showLink(point),
				Message: "GPUs leave " + p.stepText(steps[i]) + " undefined there, even for a whole exponent. " +
					"Multiply, or clamp the base.",
			})
			return
		}
	}
}

// distinguishing returns how many digits tell two numbers apart, and at least four.
func distinguishing(a, b float64) int {
	digits := 4
	for digits < 17 && show.Round(a, digits-1) == show.Round(b, digits-1) {
		digits++
	}
	return digits
}
