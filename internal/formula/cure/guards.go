package cure

import (
	"math/big"
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/search"
	"ulpscope/internal/formula/syntax"
)

// guard keeps operands inside their domains, one NaN after another, until none is found.
func (c *clinic) guard() *Cure {
	const mostGuards = 5
	cure := Cure{Kind: Guard}
	task, findings := c.Task, c.Findings
	for ; findings.NonFinite != nil; findings = c.glance(task) {
		steps, culprit := eval.At(task.Program, c.Measure, findings.NonFinite).Steps()
		if culprit < 0 || len(cure.Steps) == mostGuards {
			return nil
		}
		source, step := newWriter(task.Program).guarded(&task.Program.Nodes[steps[culprit].Node])
		var ok bool
		if task, ok = c.with(source); step == "" || !ok {
			return nil
		}
		cure.Code, cure.Steps = source, append(cure.Steps, step)
	}
	if cure.Steps = slices.Compact(cure.Steps); cure.Code == "" {
		return nil
	}
	return c.measured(cure)
}

// guarded returns the source with a guard on the operation that gave NaN or infinity, and says what the guard does.
func (w *writer) guarded(n *formula.Node) (source, step string) {
	sites := w.sites()
	at := slices.IndexFunc(sites, func(s site) bool { return s.Span == n.At })
	if at < 0 || len(sites[at].Args) == 0 {
		return "", ""
	}
	e := sites[at].Expr
	operand := func(i int, with code) string { return w.replaced(site{Expr: e.Args[i], needs: ofAtom}, with) }
	first := w.of(e.Args[0])
	// The least positive value to allow: safely normal, even on a GPU that flushes subnormals.
	tiny := code{map[rounded.Precision]string{rounded.Half: "1e-4", rounded.Single: "1e-20", rounded.Double: "1e-100"}[n.Precision] + w.suffix, ofAtom}
	switch name := w.builtin(e); {
	case name == "acos" || name == "asin":
		return operand(0, w.call("clamp", first, w.number(big.NewRat(-1, 1)), w.whole(1))), "clamp before `" + name + "`"
	case name == "sqrt" || name == "pow":
		return operand(0, w.call("max", first, w.whole(0))), "keep `" + name + "` from going below zero"
	case name == "log" || name == "log2" || name == "inversesqrt":
		return operand(0, w.call("max", first, tiny)), "keep `" + e.Text + "` away from zero"
	case name == "normalize":
		return w.replaced(sites[at], w.binary(first, "/", w.call("max", w.call("length", first), tiny))), "guard `normalize` against a zero vector"
	case e.Kind == syntax.Binary && e.Text == "/" && w.neverNegative(e.Args[1]):
		return operand(1, w.call("max", w.of(e.Args[1]), tiny)), "keep the divisor away from zero"
	}
	return "", ""
}

// neverNegative reports whether e is plainly a size: a root, a length, a square, or sums and products of those.
func (w *writer) neverNegative(e *syntax.Expr) bool {
	e = w.resolved(e)
	isSquare := len(e.Args) == 2 && w.of(e.Args[0]) == w.of(e.Args[1])
	switch name := w.builtin(e); {
	case name == "sqrt" || name == "length" || name == "distance" || name == "abs" || name == "saturate" || e.Kind == syntax.Number:
		return true
	case isSquare && (name == "dot" || e.Text == "*"):
		return true
	case e.Kind == syntax.Binary && (e.Text == "*" || e.Text == "+"):
		return w.neverNegative(e.Args[0]) && w.neverNegative(e.Args[1])
	}
	return false
}

// replace turns the arc cosine of a dot product into atan2 of a cross and a dot, which loses nothing at small angles.
func (c *clinic) replace() *Cure {
	w := newWriter(c.Program)
	for _, s := range w.sites() {
		if w.builtin(s.Expr) != "acos" {
			continue
		}
		budget := 200
		dot := w.findDot(s.Args[0], &budget)
		if dot == nil {
			continue
		}
		source := w.replaced(s, w.angleBetween(dot))
		// The two agree only for exact unit vectors, and near parallel ones an arc cosine magnifies the difference.
		leeway := 4 * rounded.Exp2.Round(rounded.Double, -float64(c.Domain.Precision.Bits())/2, 0)
		if task, ok := c.with(source); ok && search.SameReals(c.Task, task, c.points[:min(len(c.points), 64)], leeway, leeway, nil) {
			return c.measured(Cure{Kind: Replacement, Steps: []string{"take `atan2` of the cross and the dot product"}, Code: source})
		}
	}
	return nil
}

// findDot returns a dot product of two different vectors that e is computed from.
func (w *writer) findDot(e *syntax.Expr, budget *int) *syntax.Expr {
	if *budget--; *budget < 0 {
		return nil
	}
	e = w.resolved(e)
	if w.builtin(e) == "dot" && w.of(e.Args[0]) != w.of(e.Args[1]) {
		return e
	}
	for _, arg := range e.Args {
		if dot := w.findDot(arg, budget); dot != nil {
			return dot
		}
	}
	return nil
}

func (w *writer) angleBetween(dot *syntax.Expr) code {
	vectors := make([]code, 2)
	for i, arg := range dot.Args {
		if w.builtin(arg) == "normalize" {
			arg = arg.Args[0]
		}
		vectors[i] = w.of(arg)
	}
	part := func(vector int, letter string) code {
		return code{vectors[vector].atLeast(ofAtom) + "." + letter, ofAtom}
	}
	sine := w.call("length", w.call("cross", vectors...))
	if w.program.Shapes[dot.Args[0]].Size == 2 {
		sine = w.call("abs", w.binary(w.product(part(0, "x"), part(1, "y")), "-", w.product(part(0, "y"), part(1, "x"))))
	}
	return w.call("atan2", sine, w.call("dot", vectors...))
}
