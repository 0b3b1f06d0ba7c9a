package cure

import (
	"math"
	"math/big"
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/search"
	"ulpscope/internal/formula/syntax"
)

// guard keeps operands inside their domains, one NaN after another, until none is found.
func (c *finder) guard() *Cure {
	const mostGuards = 5
	cure := Cure{Kind: Guard}
	task, findings := c.Task, c.Findings
	for ; findings.NonFinite != nil; findings = c.searchBriefly(task) {
		steps, culprit := eval.At(task.Program, c.Measure, findings.NonFinite).Steps()
		if culprit < 0 || len(cure.Steps) == mostGuards {
			return nil
		}
		source, step := newWriter(task.Program).guarded(task, steps[culprit].Node, findings.NonFinite)
		var ok bool
		if task, ok = c.with(source); step == "" || !ok {
			return nil
		}
		cure.Code = source
		cure.Steps = append(cure.Steps, step)
	}
	if cure.Steps = slices.Compact(cure.Steps); cure.Code == "" {
		return nil
	}
	return c.measured(cure)
}

// leastAllowed is the least positive value that a guard lets by: safely normal, even where subnormals are flushed.
var leastAllowed = map[rounded.Precision]string{rounded.Half: "1e-4", rounded.Single: "1e-20", rounded.Double: "1e-100"}

// guarded returns the source with a guard on the node that gave NaN or infinity at a point, and says what it does.
func (w *writer) guarded(task search.Task, node int, point []float64) (source, step string) {
	n := &w.program.Nodes[node]
	sites := w.sites()
	at := slices.IndexFunc(sites, func(s site) bool { return s.Span == n.At })
	if at < 0 || len(sites[at].Args) == 0 {
		return "", ""
	}
	e := sites[at].Expr
	operand := func(i int, with code) string {
		if e.Form == syntax.Infix || e.Form == syntax.Method && i == 0 {
			with = code{with.atLeast(ofAtom), ofAtom}
		}
		return w.replaced(site{Expr: e.Args[i]}, with)
	}
	first := w.of(e.Args[0])
	tiny := code{leastAllowed[n.Precision] + w.suffix, ofAtom}
	divides := e.Kind == syntax.Binary && e.Text == "/"
	switch name := w.builtin(e); {
	case name == "acos" || name == "asin":
		return operand(0, w.call("clamp", first, w.whole(-1), w.whole(1))), "clamp before `" + name + "`"
	case name == "sqrt" || name == "pow":
		return operand(0, w.call("max", first, w.whole(0))), "keep `" + name + "` from going below zero"
	case name == "log" || name == "log2" || name == "inversesqrt" || name == "rcp" && w.neverNegative(e.Args[0]):
		return operand(0, w.call("max", first, tiny)), "keep `" + e.Text + "` away from zero"
	case name == "normalize":
		safe := w.binary(first, "/", w.call("max", w.call("length", first), tiny))
		return w.replaced(sites[at], safe), "guard `normalize` against a zero vector"
	case name == "smoothstep":
		apart := w.binary(w.of(e.Args[1]), "!=", first)
		safe := w.choice(apart, w.of(e), w.call("step", first, w.of(e.Args[2])))
		return w.replaced(sites[at], safe), "use `step` where the two edges are equal"
	case divides && w.neverNegative(e.Args[1]):
		return operand(1, w.call("max", w.of(e.Args[1]), tiny)), "keep the divisor away from zero"
	case divides && w.program.Shapes[e.Args[1]].Size == 1:
		standIn := w.standIn(task, e, point)
		safe := w.choice(w.binary(w.call("abs", w.of(e.Args[1])), "<", tiny), standIn, w.of(e))
		return w.replaced(sites[at], safe), "give `" + standIn.text + "` where the divisor is zero"
	}
	return "", ""
}

// standIn chooses what a quotient is to give where its divisor vanishes: the simple number or the input that is nearest
// to its value close by. So sin(x)/x gets 1, and a slerp gets its first quaternion.
func (w *writer) standIn(task search.Task, quotient *syntax.Expr, point []float64) code {
	size := w.program.Shapes[quotient].Size
	nearby := slices.Clone(task.Domain.Low)
	search.NewSampler(task).Even(nearby)
	for i, x := range point {
		const step = 1.0 / 32
		nearby[i] = task.Domain.Nearest(i, float64(x*(1-step))+float64(nearby[i]*step))
	}
	var wanted []float64
	for id, value := range eval.FloatsAt(w.program, nearby) {
		if n := &w.program.Nodes[id]; n.At == quotient.Span && n.Op == formula.Div {
			wanted = append(wanted, value)
		}
	}
	best, least := w.whole(0), math.Inf(1)
	if size > 1 {
		best = w.product(best, w.of(quotient.Args[0])) // a zero of the right type
	}
	consider := func(candidate code, values []float64) {
		var miss float64
		for i, value := range wanted[:min(len(wanted), size)] {
			miss += math.Abs(value - values[i])
		}
		if miss < least {
			best, least = candidate, miss
		}
	}
	for _, halves := range []int64{0, 2, 1, -2} {
		if size == 1 {
			consider(w.number(big.NewRat(halves, 2)), []float64{float64(halves) / 2})
		}
	}
	// Only an input that the quotient names is sure to be in scope.
	quotient.Walk(func(e *syntax.Expr) {
		for _, input := range w.program.Inputs {
			if size > 1 && input.Size == size && e.Kind == syntax.Name && e.Text == input.Name {
				consider(code{input.Name, ofAtom}, nearby[input.First:])
			}
		}
	})
	return best
}

// neverNegative reports whether e is plainly a size: a root, a length, a square, or sums and products of those.
func (w *writer) neverNegative(e *syntax.Expr) bool {
	e = w.resolved(e)
	isSquare := len(e.Args) == 2 && w.of(e.Args[0]) == w.of(e.Args[1])
	switch name := w.builtin(e); {
	case e.Kind == syntax.Number || slices.Contains(sizeFunctions, name):
		return true
	case isSquare && (name == "dot" || e.Text == "*"):
		return true
	case e.Kind == syntax.Binary && (e.Text == "*" || e.Text == "+"):
		return w.neverNegative(e.Args[0]) && w.neverNegative(e.Args[1])
	}
	return false
}

var sizeFunctions = []string{"sqrt", "length", "length_squared", "distance", "abs", "saturate"}
