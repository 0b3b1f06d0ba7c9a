package cure

import (
	"math/big"
	"slices"

	"ulpscope/internal/formula/syntax"
)

// proposal is other code for an expression, with the same real result.
type proposal struct {
	code
	rule string // what it does, as an instruction
}

// proposals applies every rule to one expression.
func (w *writer) proposals(e *syntax.Expr) []proposal {
	var all []proposal
	offer := func(rule string, codes ...code) {
		for _, c := range codes {
			all = append(all, proposal{c, rule})
		}
	}
	if e.Kind == syntax.Call {
		w.forCall(e, offer)
	}
	if e.Kind != syntax.Binary || syntax.Strength[e.Text] < ofSum || e.Text == "%" {
		return all
	}
	for _, inline := range []bool{false, true} {
		for _, combine := range []bool{false, true} {
			a := &algebra{writer: w, inline: inline, combine: combine, budget: 200}
			a.byAlgebra(e, offer)
		}
	}
	if e.Text == "+" || e.Text == "-" {
		w.forSum(e, offer)
	} else {
		w.reorder(e, offer)
	}
	return all
}

type offer func(rule string, codes ...code)

func (a *algebra) byAlgebra(e *syntax.Expr, offer offer) {
	q := a.read(e)
	if a.combine && len(q.bottom) > 0 {
		offer("use a common denominator", a.write(q, a.factored))
	} else {
		offer("collect and factor the terms", a.write(q, a.factored))
		offer("multiply it out", a.write(q, a.nested))
	}
	a.divideOut(q, offer)
	if len(q.top) < 2 || len(q.top) > 6 {
		return
	}
	for _, id := range q.top.atoms() {
		if a.atoms[id].function == "sqrt" {
			a.conjugate(e, q, id, offer)
		}
	}
	for i := range q.top {
		for j := range q.top {
			if top, rule := a.byIdentity(q.top, i, j); rule != "" {
				offer(rule, a.write(quotient{top, q.bottom}, a.factored))
			}
		}
	}
}

// reorder takes a*b/c or a*b*c in another order, in which the first result may not overflow or vanish.
func (w *writer) reorder(e *syntax.Expr, offer offer) {
	product := w.resolved(e.Args[0])
	if product.Kind != syntax.Binary || product.Text != "*" {
		return
	}
	rule := map[string]string{"/": "divide before multiplying", "*": "multiply in another order"}[e.Text]
	for i, factor := range product.Args {
		offer(rule, w.product(w.binary(w.of(factor), e.Text, w.of(e.Args[1])), w.of(product.Args[1-i])))
	}
}

// divideOut turns (e − 1)/(e + 1) into 1 − 2/(e + 1), which is right even where e overflows.
func (a *algebra) divideOut(q quotient, offer offer) {
	if len(q.bottom) != 1 || len(q.top) == 0 || len(q.bottom[0].polynomial) < 2 {
		return
	}
	by := q.bottom[0]
	whole, ok := q.top[:1].over(by.polynomial[:1])
	if rest := q.top.minus(whole.times(by.polynomial)); ok && whole.isConstant() && len(rest) > 0 {
		offer("divide out the leading term", a.added(a.flat(whole), a.binary(a.nested(rest), "/", by.code)))
	}
}

// conjugate turns A + B, where A has a root, into (A² − B²)/(A − B). That helps only where A and B have opposite signs,
// so it also offers to choose by B's sign, which for a quadratic's root is the stable formula.
func (a *algebra) conjugate(e *syntax.Expr, q quotient, root int, offer offer) {
	with, rest := q.top.split(root)
	if len(rest) == 0 {
		return
	}
	top, bottom := a.squared(with).minus(a.squared(rest)), with.minus(rest)
	if len(top) > maxTerms {
		return
	}
	// Scale both, so that the root stands alone below.
	scale := constant(new(big.Rat).Inv(with[0].coefficient))
	top, bottom = top.times(scale), bottom.times(scale)
	conjugated := a.write(quotient{top, append(slices.Clip(q.bottom), divisor{bottom, a.flat(bottom)})}, a.factored)
	offer("multiply by the conjugate", conjugated)
	if len(with) == 1 && !rest.isConstant() && a.program.Shapes[e].Size == 1 {
		comparison := "<"
		if rest[0].coefficient.Sign() != with[0].coefficient.Sign() {
			comparison = ">"
		}
		rest, _ = rest.over(constant(rest[0].coefficient))
		cancels := a.binary(a.flat(rest), comparison, a.whole(0))
		offer("use the conjugate where the two terms would cancel", a.choice(cancels, conjugated, a.of(e)))
	}
}
