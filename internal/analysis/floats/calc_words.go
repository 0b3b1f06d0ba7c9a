package floats

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"ulpscope/internal/expr"
	"ulpscope/internal/ieee"
	"ulpscope/internal/show"
)

// grade is how an answer stands to the real one.
type grade int

const (
	ungraded    grade = iota // there is no real answer to hold it against
	exactly                  // the same, or a comparison that comes out the same
	nearest                  // no value of the format is closer
	slightlyOff              // at least half of its bits are right, and none cancelled
	farOff
)

func (c calculation) grade() grade {
	switch {
	case c.compares() && !c.audit.Decided, !c.compares() && !c.real().Known():
		return ungraded
	case c.compares() && c.audit.Holds == c.Holds:
		return exactly
	}
	m, measured := c.answerMiss()
	switch {
	case !measured:
		return farOff
	case m.by.Sign() == 0 && c.real().Exact():
		return exactly
	case m.by.Sign() == 0: // the real answer is known to 128 bits or more, and the two agree that far
		return nearest
	case c.Answer.Whole != nil || c.real().Rat().Sign() == 0:
		return farOff
	}
	f := c.Answer.Value.Format()
	best, flags := f.Round(ieee.FromRat(c.real().Rat()), ieee.NearestEven)
	switch {
	case flags&(ieee.Overflow|ieee.Underflow) != 0:
		return farOff
	case best == c.Answer.Value && !slices.ContainsFunc(c.audit.Findings, absorbs):
		return nearest
	case ieee.Log2(m.ulps) < f.Precision()/2 && !slices.ContainsFunc(c.audit.Findings, cancels):
		return slightlyOff
	}
	return farOff
}

func cancels(found expr.Finding) bool { return found.Cancelled > 0 }
func absorbs(found expr.Finding) bool { return found.Absorbed }

// place is the language, or else the format.
func (c calculation) place() string {
	if c.program.Language == expr.Plain {
		return c.Machine.Format.Name
	}
	return c.program.Language.Label
}

// conditions names the place, and whatever is unusual about the machine.
func (c calculation) conditions() string {
	unusual := c.shortcuts.phrases()
	if c.Machine.Rounding != ieee.NearestEven {
		unusual = append(unusual, "rounding "+strings.ReplaceAll(c.Machine.Rounding.String(), "-", " "))
	}
	if unusual == nil {
		return c.place()
	}
	return c.place() + " with " + show.List(unusual, "and")
}

// headline leads with another machine's different answer, unless this one's is itself the news.
func (c calculation) headline(other disagreement) (verdict, detail string) {
	if g := c.grade(); other.shortcut != (shortcut{}) && (g == exactly || g == nearest) {
		verdict = fmt.Sprintf("Depends on the machine: %s is %s in %s, but %s with %s.",
			clip(c.args.Text("expr"), 44), outcomeText(c.Run), c.conditions(), other.answer, other.shortcut.phrase)
		return verdict, other.shortcut.where + " Where machines must agree, turn that off on all of them."
	}
	var elsewhere string
	switch {
	case other.shortcut != shortcut{}:
		elsewhere = fmt.Sprintf("A machine with %s gives %s instead.", other.shortcut.phrase, other.answer)
	case other.answer != "":
		elsewhere = fmt.Sprintf("With each step rounded, it is %s.", other.answer)
	}
	if c.compares() { // its two sides are the reason, and more digits would bury the cure
		return prose(c.verdict()), sentences(c.advice(), elsewhere, c.sides())
	}
	return prose(c.verdict()), sentences(c.blame(), elsewhere, c.advice())
}

func (c calculation) verdict() string {
	text := clip(c.args.Text("expr"), 44)
	said := fmt.Sprintf("%s is %s in %s", text, outcomeText(c.Run), c.conditions())
	g := c.grade()
	switch {
	case g == ungraded && c.Flags&(ieee.Invalid|ieee.DivideByZero|ieee.Overflow|ieee.Underflow) != 0:
		return "Trouble: " + said + "."
	case g == ungraded:
		return said + "."
	case c.compares() && g == exactly:
		return "Fine: " + said + ", as it is in real numbers."
	case c.compares():
		return fmt.Sprintf("Trouble: %s, but %t in real numbers.", said, c.audit.Holds)
	case g == exactly:
		return fmt.Sprintf("Fine: %s is exactly %s in %s.", text, storedText(c.Answer), c.conditions())
	}
	real := decimal(c.real().Rat(), telling(c.Machine.Format))
	switch g {
	case nearest:
		return fmt.Sprintf("Fine: %s, the nearest it can get to %s.", said, real)
	case slightlyOff:
		return fmt.Sprintf("Slightly off: %s, not %s.", said, real)
	}
	return fmt.Sprintf("Trouble: %s, not %s.", said, real)
}

// sides gives what a comparison really compared.
func (c calculation) sides() string {
	if !c.compares() {
		return ""
	}
	left, right := c.Steps[c.Program.Results[0]], c.Steps[c.Program.Results[1]]
	return fmt.Sprintf("Its two sides are stored as %s and %s.", storedText(left), storedText(right))
}

// blame names the step that lost the most.
func (c calculation) blame() string {
	i := c.audit.Worst
	if g := c.grade(); i < 0 || len(c.Steps) == 1 || g == exactly || g == nearest {
		return ""
	}
	step, found := c.Steps[i], c.audit.Findings[i]
	text, result := clip(step.Text, 40), storedText(step)
	switch {
	case !found.Exact.Known():
		return fmt.Sprintf("It goes wrong at step %d, where %s gives %s.", i+1, text, result)
	case step.Whole != nil && !c.jumped(i):
		return "" // an integer is not rounded, and its warning says what became of it
	case step.Op == expr.Literal:
		return fmt.Sprintf("Most is lost before any arithmetic: %s is stored as %s (step %d).", text, result, i+1)
	case c.jumped(i):
		var given []string
		for _, operand := range c.Operands(step.Node) {
			given = append(given, storedText(operand))
		}
		return fmt.Sprintf("Most is lost in %s (step %d): it really works on %s, so an earlier tiny error tips it over.",
			text, i+1, show.List(given, "and"))
	}
	return fmt.Sprintf("Most is lost in %s (step %d): with its numbers as stored, that is %s, which rounds to %s.",
		text, i+1, realText(found.Exact, shownIn(step)), result)
}

// jumped reports whether an earlier error made a step such as floor land on another result.
func (c calculation) jumped(i int) bool {
	found := c.audit.Findings[i]
	return c.Steps[i].Op.Jumps() && found.Exact.Known() && found.Real.Known() && found.Exact.Rat().Cmp(found.Real.Rat()) != 0
}

// advice is the one thing to do, where no warning says it.
func (c calculation) advice() string {
	g, worst := c.grade(), c.audit.Worst
	switch {
	case g != farOff && g != slightlyOff, worst < 0, c.Steps[worst].Type.Integer && !c.jumped(worst):
		return ""
	case c.jumped(worst) && (c.Steps[worst].Op == expr.Floor || c.Steps[worst].Op == expr.Trunc):
		return "If you want the nearest whole number, use round."
	case c.jumped(worst):
		return "Work in whole numbers, such as cents, where the result must not tip."
	case c.compares():
		return "Compare within a tolerance instead."
	case g == slightlyOff && !slices.ContainsFunc(c.audit.Findings, absorbs):
		return "That is usually harmless, unless you test it with ==, or cut off its fraction."
	}
	return ""
}

// sentences joins those that are not empty.
func sentences(all ...string) string {
	return prose(show.Sentences(all...))
}

// outcome is what a run printed: its answer, or whether its comparison held.
func outcome(run *expr.Run) string {
	switch {
	case run.Program.Comparison != "":
		return fmt.Sprint(run.Holds)
	case run.Answer.Whole != nil:
		return run.Answer.Whole.String()
	}
	return handy(run.Answer.Value)
}

func outcomeText(run *expr.Run) string { return typeset(clip(outcome(run), 48)) }

// storedText prints a step's result with enough digits to show its error.
func storedText(step expr.Step) string {
	if step.Whole != nil {
		return typeset(clip(step.Whole.String(), 40))
	}
	return stored(step.Value)
}

// shownIn is the format whose precision a step's numbers are printed to.
func shownIn(step expr.Step) ieee.Format {
	if step.Whole != nil {
		return ieee.X87 // every digit of a 64-bit integer
	}
	return step.Value.Format()
}

// realText prints a real number to the precision of f and a little more.
func realText(b expr.Bounds, f ieee.Format) string {
	text := decimal(b.Rat(), telling(f))
	if !b.Exact() && !strings.Contains(text, "…") {
		return "≈ " + text
	}
	return text
}

// stepMiss is how far a step's finite result lies above a number. An integer's gap is 1.
func stepMiss(step expr.Step, exact *big.Rat) miss {
	if step.Whole == nil {
		return missOf(step.Value, exact)
	}
	by := minus(step.Real().Rat(), exact)
	return miss{by: by, ulps: by}
}
