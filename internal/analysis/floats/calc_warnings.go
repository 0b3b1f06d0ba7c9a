package floats

import (
	"context"
	"fmt"
	"sync"

	"ulpscope/internal/expr"
	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
)

// trouble is what went wrong at a step. Each is a warning's code.
type trouble string

const (
	invalid         trouble = "invalid"
	divideByZero    trouble = "divide-by-zero"
	overflow        trouble = "overflow"
	underflow       trouble = "underflow"
	absorption      trouble = "absorption"
	cancellation    trouble = "cancellation"
	integerDivision trouble = "integer-division"
	wraparound      trouble = "wraparound"
	libraryPower    trouble = "library-power"
)

// troubleAt returns the worst trouble at a step, or "".
func troubleAt(step expr.Step, found expr.Finding) trouble {
	if step.Whole != nil {
		return integerTrouble(step, found)
	}
	flags := step.Flags
	if step.Op == expr.Literal { // rounding one raises no flag, but it can be out of range all the same
		_, flags = step.Value.Format().Round(step.Number.Real, ieee.NearestEven)
	}
	switch {
	case flags&ieee.Invalid != 0:
		return invalid
	case flags&ieee.DivideByZero != 0:
		return divideByZero
	case flags&ieee.Overflow != 0:
		return overflow
	case flags&ieee.Underflow != 0:
		return underflow
	case found.Absorbed:
		return absorption
	case found.Cancelled > 0:
		return cancellation
	case found.LibraryMayDiffer:
		return libraryPower
	}
	return ""
}

func integerTrouble(step expr.Step, found expr.Finding) trouble {
	switch {
	case !found.Exact.Known() || found.Exact.Rat().Cmp(step.Real().Rat()) == 0:
		return ""
	case step.Op == expr.Div:
		return integerDivision
	}
	return wraparound
}

// addWarnings names the first step at which each kind of trouble starts.
func (c calculation) addWarnings(ctx context.Context, r *report.Report) error {
	widen := sync.OnceValues(func() (report.Link, error) { return c.widerFormat(ctx) })
	for i, step := range c.Steps {
		kind := troubleAt(step, c.audit.Findings[i])
		if _, told := r.Warning(string(kind)); kind == "" || told {
			continue
		}
		title, message := kind.words(step, c.audit.Findings[i])
		warning := report.Warning{Code: string(kind), Title: fmt.Sprintf("%s at step %d.", title, i+1), Message: prose(message)}
		if i != c.chosen() {
			warning.Show = report.Link{Label: "Show me", URL: c.stepLink(i)}
		}
		if kind == overflow || kind == underflow || kind == absorption || kind == cancellation {
			var err error
			if warning.Fix, err = widen(); err != nil {
				return err
			}
		}
		r.Warn(warning)
	}
	return nil
}

// widerFormat offers a wider format in which no step has any trouble, if there is one.
func (c calculation) widerFormat(ctx context.Context) (report.Link, error) {
	if c.program.Language != expr.Plain || len(c.Steps) > mostQuickSteps {
		return report.Link{}, nil
	}
	for _, wider := range []ieee.Format{ieee.F32, ieee.F64} {
		if wider.Width() <= c.Machine.Format.Width() {
			continue
		}
		run, err := c.program.Run(ctx, c.shortcuts.machine(wider, c.Machine.Rounding))
		if err != nil {
			return report.Link{}, err
		}
		audit, err := run.Audit(ctx)
		if err != nil {
			return report.Link{}, err
		}
		if untroubled(run, audit) {
			return report.Link{Label: "Use " + wider.Name, URL: c.args.With("format", wider.Name)}, nil
		}
	}
	return report.Link{}, nil
}

func untroubled(run *expr.Run, audit *expr.Audit) bool {
	for i, step := range run.Steps {
		if troubleAt(step, audit.Findings[i]) != "" {
			return false
		}
	}
	return true
}

// words says what happened at the step, and what to do.
func (t trouble) words(step expr.Step, found expr.Finding) (title, message string) {
	f, text, result := step.Value.Format(), clip(step.Text, 36), storedText(step)
	switch t {
	case invalid:
		if f.Specials == ieee.NoSpecials {
			return "No answer", fmt.Sprintf("%s is not a number. %s has no NaN to say so, and 0 stands in for it.", text, f)
		}
		return "No answer", text + " gives NaN, and so does everything worked out from it. Test its operands first."
	case divideByZero:
		return "Division by zero", fmt.Sprintf("%s gives %s. Test the divisor first.", text, result)
	case overflow:
		return "Too large", fmt.Sprintf("%s is beyond %s, the largest value of %s. Scale the numbers down first, "+
			"or use a wider format.", text, brief(f.Max().Real().Abs), f)
	case underflow:
		return "Too small", fmt.Sprintf("%s is below %s, where %s runs out of bits. Scale the numbers up first, "+
			"or use a wider format.", text, brief(f.MinNormal().Real().Abs), f)
	case absorption:
		return "A small number vanishes", fmt.Sprintf("In %s it changes nothing, because values there are %s apart. "+
			"Combine small terms first, or use a wider format.", text, brief(step.Value.Gap()))
	case cancellation:
		return "Close numbers cancel", fmt.Sprintf("%s wipes out %d of %d bits, which magnifies the earlier rounding. "+
			"Subtract close numbers before they are rounded.", text, found.Cancelled, f.Precision())
	case integerDivision:
		return "The fraction is dropped", fmt.Sprintf("%s divides two integers, so it gives %s. "+
			"Make one of them a double, as in 1.0 / 2.", text, result)
	case wraparound:
		return "An integer wraps round", fmt.Sprintf("%s does not fit %s, so it becomes %s. "+
			"Use a wider signed type.", text, step.Type.Name, result)
	}
	return "The last digit may differ", fmt.Sprintf("%s is shown correctly rounded, but the language's power function "+
		"need not round correctly, and may give a neighbouring value.", text)
}
