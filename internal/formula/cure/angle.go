package cure

import (
	"strings"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/search"
	"ulpscope/internal/formula/syntax"
)

// replace turns the arc cosine of a dot product into atan2 of a cross and a dot, which loses nothing at small angles.
func (c *finder) replace() *Cure {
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
		task, ok := c.with(source)
		if ok && search.SameReals(c.Task, task, c.points[:min(len(c.points), 64)], leeway, leeway, nil) {
			const step = "take `atan2` of the cross and the dot product"
			return c.measured(Cure{Kind: Replacement, Steps: []string{step}, Code: source})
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
		if strings.HasPrefix(w.builtin(arg), "normalize") {
			arg = arg.Args[0]
		}
		vectors[i] = w.of(arg)
	}
	product := func(i, j int) code { return w.product(component(vectors[0], i), component(vectors[1], j)) }
	sine := w.call("length", w.call("cross", vectors...))
	if w.program.Shapes[dot.Args[0]].Size == 2 {
		sine = w.call("abs", w.binary(product(0, 1), "-", product(1, 0)))
	}
	return w.call("atan2", sine, w.call("dot", vectors...))
}
