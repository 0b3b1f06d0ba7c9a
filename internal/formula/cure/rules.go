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
	for _, mode := range [][2]bool{{false, false}, {false, true}, {true, false}, {true, true}} {
		a := &algebra{writer: w, inline: mode[0], combine: mode[1], budget: 200}
		a.byAlgebra(e, offer)
	}
	if e.Text == "+" || e.Text == "-" {
		w.forSum(e, offer)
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
		offer("expand, so that equal terms cancel exactly", a.write(q, a.nested))
	}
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
		offer("use the conjugate where the two terms would cancel", choice(cancels, conjugated, a.of(e)))
	}
}

// byIdentity replaces two terms of p, which differ only in their functions, by a product that does not cancel.
func (a *algebra) byIdentity(p polynomial, i, j int) (polynomial, string) {
	pair := polynomial{p[i], p[j]}
	ratio := new(big.Rat).Quo(p[j].coefficient, p[i].coefficient)
	if i == j || !ratio.IsInt() || ratio.Num().BitLen() != 1 {
		return nil, ""
	}
	front := polynomial{{p[i].coefficient, sum(pair).shared()}}
	left, _ := without(p[i].atoms, front[0].atoms)
	right, _ := without(p[j].atoms, front[0].atoms)
	pattern := a.signature(left) + map[int]string{1: " + ", -1: " - "}[ratio.Sign()] + a.signature(right)
	identity, ok := identities[pattern]
	if !ok {
		return nil, ""
	}
	argument := func(atoms []int) polynomial {
		if len(atoms) == 0 {
			return nil
		}
		return a.polynomialOf(a.atoms[atoms[0]].argument)
	}
	product := identity.product(a, argument(left), argument(right))
	if product == nil {
		return nil, ""
	}
	return sum(p.minus(sum(pair)), front.times(product)), identity.rule
}

// signature names a product of atoms that is one function, its square, or nothing.
func (a *algebra) signature(atoms []int) string {
	switch {
	case len(atoms) == 0:
		return "1"
	case len(atoms) == 1:
		return a.atoms[atoms[0]].function
	case len(atoms) == 2 && atoms[0] == atoms[1]:
		return a.atoms[atoms[0]].function + "²"
	}
	return ""
}

func (a *algebra) apply(function string, x polynomial) polynomial {
	return a.intern(atom{code: a.call(function, a.factored(x))})
}

func (a *algebra) twice(f string, x polynomial, g string, y polynomial) polynomial {
	return integer(2).times(a.apply(f, x)).times(a.apply(g, y))
}

func (a *algebra) ofCode(c code) polynomial { return a.intern(atom{code: c}) }

const (
	halfAngle    = "use the half angle"
	sumToProduct = "turn the difference into a product"
)

// identities give f(u) ± g(v) as a product, or nil where they do not apply.
var identities = map[string]struct {
	rule    string
	product func(a *algebra, u, v polynomial) polynomial
}{
	"1 - cos": {halfAngle, func(a *algebra, _, v polynomial) polynomial { return a.twice("sin", v.half(), "sin", v.half()) }},
	"1 + cos": {halfAngle, func(a *algebra, _, v polynomial) polynomial { return a.twice("cos", v.half(), "cos", v.half()) }},
	"1 - cos²": {"use the sine's square", func(a *algebra, _, v polynomial) polynomial {
		return a.twice("sin", v, "sin", v).half()
	}},
	"1 - sin²": {"use the cosine's square", func(a *algebra, _, v polynomial) polynomial {
		return a.twice("cos", v, "cos", v).half()
	}},
	"1 - sin": {"multiply by the conjugate", func(a *algebra, _, v polynomial) polynomial {
		square := a.flat(a.twice("cos", v, "cos", v).half())
		return a.ofCode(a.binary(square, "/", a.flat(sum(integer(1), a.apply("sin", v)))))
	}},
	"sin - sin": {sumToProduct, func(a *algebra, u, v polynomial) polynomial {
		return a.twice("cos", sum(u, v).half(), "sin", u.minus(v).half())
	}},
	"cos - cos": {sumToProduct, func(a *algebra, u, v polynomial) polynomial {
		return a.twice("sin", sum(u, v).half(), "sin", v.minus(u).half())
	}},
	"tan - tan": {sumToProduct, func(a *algebra, u, v polynomial) polynomial {
		return a.ofCode(a.binary(a.flat(a.apply("sin", u.minus(v))), "/", a.flat(a.twice("cos", u, "cos", v).half())))
	}},
	"tan - sin": {halfAngle, func(a *algebra, u, v polynomial) polynomial {
		if !u.equals(v) {
			return nil
		}
		return a.apply("tan", u).times(a.twice("sin", u.half(), "sin", u.half()))
	}},
	"cos² - sin²": {"use the double angle", func(a *algebra, u, v polynomial) polynomial {
		if !u.equals(v) {
			return nil
		}
		return a.apply("cos", sum(u, u))
	}},
	"atan - atan": {"take one arc tangent in place of two", func(a *algebra, u, v polynomial) polynomial {
		return a.ofCode(a.call("atan2", a.factored(u.minus(v)), a.nested(sum(integer(1), u.times(v)))))
	}},
	"log - log": {"take the logarithm of the quotient", func(a *algebra, u, v polynomial) polynomial {
		step := a.binary(a.factored(u.minus(v)), "/", a.nested(v))
		return a.ofCode(a.call("log", a.binary(a.whole(1), "+", step)))
	}},
	"exp - 1": {correctForRounding, func(a *algebra, u, _ polynomial) polynomial {
		power, x := a.flat(a.apply("exp", u)), a.factored(u)
		scaled := a.binary(a.product(a.binary(power, "-", a.whole(1)), x), "/", a.call("log", power))
		return a.ofCode(choice(a.binary(power, "==", a.whole(1)), x, scaled))
	}},
}

// correctForRounding scales a result by the ratio of a small argument to what rounding made of it, as Kahan did.
const correctForRounding = "correct for the rounding near 1 (fast-math would undo this)"
