package cure

import (
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/syntax"
)

// summand is one term of a sum, with its sign.
type summand struct {
	*syntax.Expr
	negative bool
}

func (w *writer) summands(e *syntax.Expr, negative, inline bool, budget *int) []summand {
	inner := e
	if inline {
		inner = w.resolved(e)
	}
	if *budget--; *budget < 0 || inner.Kind != syntax.Binary || inner.Text != "+" && inner.Text != "-" {
		return []summand{{e, negative}}
	}
	left := w.summands(inner.Args[0], negative, inline, budget)
	return append(left, w.summands(inner.Args[1], negative != (inner.Text == "-"), inline, budget)...)
}

func (w *writer) signed(terms ...summand) []code {
	codes := make([]code, len(terms))
	for i, term := range terms {
		if codes[i] = w.of(term.Expr); term.negative {
			codes[i] = negated(codes[i])
		}
	}
	return codes
}

func (w *writer) forSum(e *syntax.Expr, offer offer) {
	for _, inline := range []bool{false, true} {
		budget := 16
		if terms := w.summands(e, false, inline, &budget); len(terms) > 2 && len(terms) <= 6 {
			w.regroup(terms, offer)
		}
	}
	w.subtractFirst(e, offer)
	w.mergeDots(e, offer)
	if w.hasFMA() {
		w.fuse(e, offer)
	}
}

// regroup takes each pair of terms first, as it stands or factored.
func (w *writer) regroup(terms []summand, offer offer) {
	for j := range terms {
		for i := range j {
			rest := w.signed(slices.Concat(terms[:i], terms[i+1:j], terms[j+1:])...)
			then := func(first code) code {
				for _, term := range rest {
					first = w.binary(first, "+", term)
				}
				return first
			}
			pair := w.added(w.signed(terms[i], terms[j])...)
			offer("subtract the large terms first", then(bracketed(pair)))
			a := &algebra{writer: w, budget: 100}
			var both polynomial
			for _, term := range []summand{terms[i], terms[j]} {
				if p := a.polynomialOf(term.Expr); term.negative {
					both = both.minus(p)
				} else {
					both = sum(both, p)
				}
			}
			offer("collect and factor the terms", then(a.factored(both)))
		}
	}
}

// subtractFirst turns float(a) − float(b) into float(a − b).
func (w *writer) subtractFirst(e *syntax.Expr, offer offer) {
	var cast string
	unwrapped := make([]code, 2)
	for i, side := range e.Args {
		unwrapped[i] = w.of(side)
		if _, isType := syntax.LookupType(w.resolved(side).Text); isType && len(w.resolved(side).Args) == 1 {
			cast, unwrapped[i] = w.resolved(side).Text, w.of(w.resolved(side).Args[0])
		} else if value := w.definition[side.Text]; side.Kind == syntax.Name && value != nil && w.resolved(side) == side {
			// The variable is narrower than the value that it was given.
			cast, unwrapped[i] = w.typeFor(e), w.of(value)
		}
	}
	if cast != "" {
		offer("subtract before rounding", applied(cast, []code{w.binary(unwrapped[0], e.Text, unwrapped[1])}))
	}
}

// typeFor names a constructor that gives e's size and precision.
func (w *writer) typeFor(e *syntax.Expr) string {
	shape := w.program.Shapes[e]
	name := "float"
	if shape.Precision == rounded.Half && w.program.Options.Format != rounded.Half {
		name = "half"
	}
	if shape.Size > 1 {
		if w.glsl && name == "float" {
			name = "vec"
		}
		name += string(rune('0' + shape.Size))
	}
	return name
}

// fuse keeps a product's rounding out of a sum. For a difference of two products it also recovers the other's.
func (w *writer) fuse(e *syntax.Expr, offer offer) {
	const rule = "use a fused multiply-add"
	terms := []summand{{e.Args[0], false}, {e.Args[1], e.Text == "-"}}
	var factors [][]code
	for i, term := range terms {
		if product := w.resolved(term.Expr); product.Kind == syntax.Binary && product.Text == "*" {
			pair := w.signed(summand{product.Args[0], term.negative}, summand{product.Args[1], false})
			factors = append(factors, pair)
			offer(rule, w.call("fma", pair[0], pair[1], w.signed(terms[1-i])[0]))
		}
	}
	if len(factors) == 2 {
		second := w.product(factors[1]...)
		lost := w.call("fma", factors[1][0], factors[1][1], negated(second))
		offer(rule, w.binary(w.call("fma", factors[0][0], factors[0][1], second), "+", lost))
	}
}
