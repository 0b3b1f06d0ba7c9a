package formula

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/syntax"
	"ulpscope/internal/show"
)

// cause words what goes wrong at a point, with the code between the given quotes.
func (r *request) cause(point []float64, quote string) string {
	outcome := eval.At(r.Program, r.Measure, point)
	steps, culprit := outcome.Steps()
	if culprit < 0 {
		return ""
	}
	step := r.clearestStep(steps, culprit)
	n := &r.Program.Nodes[step.Node]
	quoted := func(n *formula.Node) string { return quote + r.excerpt(n.At, 36) + quote }
	text, precision := quoted(n), r.precisionName(n.Precision)
	operands := eval.FloatsAt(r.Program, point)
	cancelling := r.cancellation(steps, step, operands)
	switch gap := n.Precision.Gap(step.Stored); {
	case outcome.State&eval.NonFinite != 0:
		return text + " " + r.nonFiniteCause(n, step, operands[n.Arg(0)], operands[n.Arg(1)])
	case step.Flipped && n.Op.Compares():
		return "the test " + text + " gives the wrong answer"
	case n.Op == formula.Select:
		return "the test " + quoted(&r.Program.Nodes[n.Args[0]]) + " gives the wrong answer"
	case step.Flipped:
		return text + " lands on the wrong side of a jump"
	case r.Measure != eval.Absolute && math.Abs(step.Exact) < n.Precision.MinNormal():
		return fmt.Sprintf("%s underflows %s, which loses digits below %s",
			text, precision, show.Sig(n.Precision.MinNormal(), 2))
	case n.Op > formula.Convert && cancelling >= 0:
		return "the two sides of " + quoted(&r.Program.Nodes[cancelling]) + " nearly cancel"
	case n.Op == formula.Const:
		return fmt.Sprintf("in %s, %s is stored as %s", precision, text, show.Sig(step.Stored, n.Precision.Bits()/3+2))
	case n.Op == formula.Read:
		name := quote + r.Program.ComponentName(n.Component) + quote
		if r.isTime(n.Component) {
			return fmt.Sprintf("in %s, %s moves in steps of %s", precision, name, show.Duration(show.Round(gap, 2)))
		}
		return fmt.Sprintf("in %s, %s moves in steps of %s", precision, name, show.Sig(gap, 2))
	default:
		return fmt.Sprintf("in %s, %s moves in steps of %s", precision, r.variableOr(n.At, text, quote), show.Sig(gap, 2))
	}
}

// variableOr names the variable that a whole statement assigns to, or else gives the text.
func (r *request) variableOr(at syntax.Span, text, quote string) string {
	r.Program.File.Walk(func(s *syntax.Statement) {
		if s.Span == at && s.Target != "" {
			text = quote + s.Target + quote
		}
	})
	return text
}

// nonFiniteCause words how an operation came to give NaN or infinity.
func (r *request) nonFiniteCause(n *formula.Node, step eval.Step, a, b float64) string {
	switch {
	case !math.IsNaN(step.Exact) || math.IsInf(step.Stored, 0) && a != 0 && b != 0:
		return fmt.Sprintf("overflows %s, which ends at %s", r.precisionName(n.Precision), show.Num(n.Precision.Max()))
	case n.Op == formula.Div || n.Op == formula.Fmod:
		return "divides by zero"
	case n.Op == formula.Sqrt:
		return "takes the root of " + show.Sig(a, 2)
	case math.Abs(math.Abs(a)-1) < 0.01:
		return "is given " + strings.ReplaceAll(typed(a, n.Precision), "-", "−")
	}
	return "is given " + show.Sig(a, 3)
}

// clearestStep returns the step that best explains an error. A narrow variable, which the user can widen, wins over an
// operation that loses only a little more.
func (r *request) clearestStep(steps []eval.Step, culprit int) eval.Step {
	best := steps[culprit]
	least := math.Abs(best.Share) / 3
	for _, step := range steps {
		op := r.Program.Nodes[step.Node].Op
		if (op == formula.Read || op == formula.Convert) && math.Abs(step.Share) > least {
			best, least = step, math.Abs(step.Share)
		}
	}
	return best
}

// cancellation returns the sum or difference after a step that cancels most, if one cancels over five bits, or else −1.
func (r *request) cancellation(steps []eval.Step, from eval.Step, values []float64) int {
	found, least := -1, 1.0/32
	fed := map[int]bool{from.Node: true}
	for _, step := range steps {
		n := &r.Program.Nodes[step.Node]
		if !slices.ContainsFunc(n.Args, func(arg int) bool { return fed[arg] }) {
			continue
		}
		fed[step.Node] = true
		left := math.Abs(step.Stored / values[n.Arg(0)])
		if (n.Op == formula.Add || n.Op == formula.Sub) && left < least && r.isOperator(n) {
			found, least = step.Node, left
		}
	}
	return found
}

// isOperator reports whether a node was written as an operator, and not inside a built-in function such as fract.
func (r *request) isOperator(n *formula.Node) bool {
	for e := range r.Program.Shapes {
		if e.Span == n.At && e.Kind == syntax.Binary {
			return true
		}
	}
	return false
}
