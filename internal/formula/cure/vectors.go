package cure

import (
	"math/big"
	"slices"

	"ulpscope/internal/formula/syntax"
)

// dotFactors returns the two vectors of a dot product or a squared length, or nil for anything else.
func (w *writer) dotFactors(e *syntax.Expr) []*syntax.Expr {
	switch w.builtin(e) {
	case "dot":
		return e.Args
	case "length_squared":
		return []*syntax.Expr{e.Args[0], e.Args[0]}
	}
	return nil
}

// mergeDots turns a sum of dot products into one, so that the vectors are subtracted before they are multiplied:
// dot(n, p) − dot(n, q) becomes dot(n, p − q).
func (w *writer) mergeDots(e *syntax.Expr, offer offer) {
	a := &algebra{writer: w, budget: 100}
	budget := 8
	var total polynomial
	var others []summand
	sizes := map[int]bool{}
	for _, term := range w.summands(e, false, true, &budget) {
		weight, product := w.withoutCoefficient(term)
		pair := w.dotFactors(product)
		if pair == nil {
			others = append(others, term)
			continue
		}
		sizes[w.program.Shapes[pair[0]].Size], sizes[w.program.Shapes[pair[1]].Size] = true, true
		total = sum(total, constant(weight).times(a.polynomialOf(pair[0])).times(a.polynomialOf(pair[1])))
	}
	front, sums := total.factors()
	if len(sizes) != 1 || len(sums) == 0 {
		return
	}
	first, last := front, sums[len(sums)-1]
	for _, factor := range sums[:len(sums)-1] {
		first = first.times(factor)
	}
	if a.hasVector(first) && a.hasVector(last) {
		merged := w.call("dot", a.factored(first), a.nested(last))
		offer("subtract the vectors first", w.added(slices.Insert(w.signed(others...), 0, merged)...))
	}
}

// withoutCoefficient parts a term into the number in front, with the term's sign, and the rest.
func (w *writer) withoutCoefficient(term summand) (*big.Rat, *syntax.Expr) {
	weight, rest := big.NewRat(1, 1), w.resolved(term.Expr)
	if rest.Kind == syntax.Binary && rest.Text == "*" {
		if i := slices.IndexFunc(rest.Args, func(arg *syntax.Expr) bool { return arg.Value != nil }); i >= 0 {
			weight.Set(rest.Args[i].Value)
			rest = w.resolved(rest.Args[1-i])
		}
	}
	if term.negative {
		weight.Neg(weight)
	}
	return weight, rest
}

func (a *algebra) hasVector(p polynomial) bool {
	return slices.ContainsFunc(p.atoms(), func(id int) bool { return a.atoms[id].vector })
}

// sumOverComponents adds up a product over the components of vectors like the given one.
func (a *algebra) sumOverComponents(like *syntax.Expr, product func() polynomial) polynomial {
	outer := a.lane
	var total polynomial
	for place := range a.program.Shapes[like].Size {
		a.lane = place + 1
		total = sum(total, product())
	}
	a.lane = outer
	return total
}

// squaredLength multiplies out what is under the root of a length or a distance.
func (a *algebra) squaredLength(call *syntax.Expr) polynomial {
	return a.sumOverComponents(call.Args[0], func() polynomial {
		side := a.polynomialOf(call.Args[0])
		if len(call.Args) == 2 {
			side = side.minus(a.polynomialOf(call.Args[1]))
		}
		return side.times(side)
	})
}

// givenComponent returns the argument that a constructor such as vec3(x, y, z) gives the present component, or nil.
func (a *algebra) givenComponent(e *syntax.Expr) *syntax.Expr {
	constructed, isType := syntax.LookupType(e.Text)
	if a.lane == 0 || !isType || e.Kind != syntax.Call || constructed.Size == 1 || len(e.Args) != constructed.Size {
		return nil
	}
	return e.Args[a.lane-1]
}
