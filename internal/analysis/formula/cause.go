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
	step := r.telling(steps, culprit)
	n := &r.Program.Nodes[step.Node]
	text, precision := quote+r.excerpt(n.At, 36)+quote, r.precisionName(n.Precision)
	operands := eval.FloatsAt(r.Program, point)
	cancelling := r.cancellation(steps, step, operands)
	switch gap := n.Precision.Gap(step.Stored); {
	case outcome.State&eval.NonFinite != 0:
		return text + " " + r.mishap(n, step, operands[n.Arg(0)], operands[n.Arg(1)])
	case step.Flipped && n.Op.Compares():
		return "the test " + text + " gives the wrong answer"
	case n.Op == formula.Select:
		return "the test " + quote + r.excerpt(r.Program.Nodes[n.Args[0]].At, 36) + quote + " gives the wrong answer"
	case step.Flipped:
		return text + " lands on the wrong side of a jump"
	case n.Op > formula.Convert && cancelling >= 0:
		return "the two sides of " + quote + r.excerpt(r.Program.Nodes[cancelling].At, 36) + quote + " nearly cancel"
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

// mishap words how an operation came to give NaN or infinity.
func (r *request) mishap(n *formula.Node, step eval.Step, a, b float64) string {
	switch {
	case !math.IsNaN(step.Exact) || math.IsInf(step.Stored, 0) && a != 0 && b != 0:
		return fmt.Sprintf("overflows %s, which ends at %s", r.precisionName(n.Precision), show.Num(n.Precision.Max()))
	case n.Op == formula.Div || n.Op == formula.Fmod:
		return "divides by zero"
	}
	return "gets the operand " + strings.ReplaceAll(typed(a, n.Precision), "-", "−")
}

// telling returns the step that best explains an error. A narrow variable, which the user can widen, wins over an
// operation that loses only a little more.
func (r *request) telling(steps []eval.Step, culprit int) eval.Step {
	best := steps[culprit]
	least := math.Abs(best.Share) / 3
	for _, step := range steps {
		if op := r.Program.Nodes[step.Node].Op; (op == formula.Read || op == formula.Convert) && math.Abs(step.Share) > least {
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
		if left := math.Abs(step.Stored / values[n.Arg(0)]); (n.Op == formula.Add || n.Op == formula.Sub) && left < least && r.isOperator(n) {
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

// circumstance words what is special about a point: equal or opposite vectors, a zero one, or else just where it is.
func (r *request) circumstance(point []float64) string {
	var vectors []formula.Input
	for _, input := range r.Program.Inputs {
		if input.Used && input.Size > 1 && slices.Contains(r.Free(), input.First) {
			vectors = append(vectors, input)
		}
	}
	dot := func(a, b formula.Input) (sum float64) {
		for i := range a.Size {
			sum += float64(point[a.First+i] * point[b.First+i])
		}
		return sum
	}
	for i, a := range vectors {
		if dot(a, a) == 0 {
			return fmt.Sprintf("when %s is zero", a.Name)
		}
		for _, b := range vectors[i+1:] {
			_, aIsUnit := r.Domain.UnitAt(a.First)
			if _, bIsUnit := r.Domain.UnitAt(b.First); aIsUnit && bIsUnit && a.Size == b.Size && math.Abs(dot(a, b)) > 0.9999 {
				return fmt.Sprintf("when %s and %s are nearly %s", a.Name, b.Name, either(dot(a, b) > 0, "equal", "opposite"))
			}
		}
	}
	if place := r.place(point, 40); place != "" {
		return "at " + place
	}
	return "always"
}
