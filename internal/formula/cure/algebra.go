package cure

import (
	"math/big"
	"slices"
	"strings"

	"ulpscope/internal/formula/syntax"
)

// maxTerms limits expansion. A product that would have more stays an atom.
const maxTerms = 24

// atom is a part of an expression that is not a sum, a product or a number.
type atom struct {
	code
	key      string // its text without spaces
	function string // the built-in function that it calls, if any
	argument *syntax.Expr
	length   *syntax.Expr // the call, if it is a root because it is a length or a distance
	vector   bool
}

// algebra reads one expression as a quotient of polynomials.
type algebra struct {
	*writer
	atoms []atom
	// inline looks through variables to their definitions, and combine brings sums over a common denominator.
	inline, combine bool
	lane            int // 1 + the component that vectors stand for, within a length; else 0
	budget          int // of expressions read, which definitions within definitions could multiply
}

// divisor is one factor of a denominator. It keeps the code that it was written as.
type divisor struct {
	polynomial
	code
}

// quotient is a polynomial over a product.
type quotient struct {
	top    polynomial
	bottom []divisor
}

func (a *algebra) intern(met atom) polynomial {
	met.key = strings.ReplaceAll(met.text, " ", "")
	id := slices.IndexFunc(a.atoms, func(known atom) bool { return known.key == met.key })
	if id < 0 {
		id = len(a.atoms)
		a.atoms = append(a.atoms, met)
	}
	return ofAtoms(id)
}

func (a *algebra) opaque(e *syntax.Expr) quotient {
	whole := atom{code: a.of(e), vector: a.program.Shapes[e].Size > 1}
	e = a.resolved(e)
	switch name := a.builtin(e); {
	case whole.vector && a.lane > 0:
		whole = atom{code: component(whole.code, a.lane-1)}
	case name == "length" || name == "distance":
		whole.function, whole.length = "sqrt", e
	case name == "pow" && e.Args[1].Value != nil && e.Args[1].Value.Cmp(big.NewRat(1, 2)) == 0:
		whole.function, whole.argument = "sqrt", e.Args[0]
	case len(e.Args) == 1:
		whole.function, whole.argument = name, e.Args[0]
	}
	return quotient{top: a.intern(whole)}
}

func (a *algebra) read(e *syntax.Expr) quotient {
	typed := e
	if a.budget--; a.budget < 0 {
		return a.opaque(e)
	}
	if a.inline {
		e = a.resolved(e)
	}
	var q quotient
	switch {
	case e.Kind == syntax.Number:
		return quotient{top: constant(e.Value)}
	case e.Kind == syntax.Unary && e.Text == "-":
		q = a.read(e.Args[0])
		q.top = q.top.neg()
	case e.Kind == syntax.Binary && (e.Text == "+" || e.Text == "-"):
		left, right := a.summand(e.Args[0]), a.summand(e.Args[1])
		if e.Text == "-" {
			right.top = right.top.neg()
		}
		q = plus(left, right)
	case e.Kind == syntax.Binary && e.Text == "*":
		q = times(a.read(e.Args[0]), a.read(e.Args[1]))
	case e.Kind == syntax.Binary && e.Text == "/":
		q = a.divided(a.read(e.Args[0]), e.Args[1])
	case a.builtin(e) == "rcp":
		q = a.divided(quotient{top: integer(1)}, e.Args[0])
	case a.builtin(e) == "inversesqrt" && a.lane == 0:
		root := atom{code: a.call("sqrt", a.of(e.Args[0])), function: "sqrt", argument: e.Args[0]}
		q = quotient{integer(1), []divisor{{a.intern(root), root.code}}}
	case a.givenComponent(e) != nil:
		q = a.read(a.givenComponent(e))
	case a.builtin(e) == "pow" && isSmallPower(e.Args[1].Value):
		base := a.read(e.Args[0])
		q = base
		for n := e.Args[1].Value.Num().Int64(); n > 1 && len(q.top) <= maxTerms; n-- {
			q = times(q, base)
		}
	default:
		return a.opaque(typed)
	}
	if len(q.top) > maxTerms || len(q.bottom) > 6 || len(q.top) > 0 && len(q.top[0].atoms) > 12 {
		return a.opaque(typed)
	}
	return q
}

func isSmallPower(x *big.Rat) bool {
	return x != nil && x.IsInt() && x.Cmp(big.NewRat(2, 1)) >= 0 && x.Cmp(big.NewRat(5, 1)) <= 0
}

// summand reads one side of a sum. Unless sums are combined, a quotient there is an atom.
func (a *algebra) summand(e *syntax.Expr) quotient {
	if q := a.read(e); a.combine || len(q.bottom) == 0 {
		return q
	}
	return a.opaque(e)
}

// polynomialOf reads an expression in which any quotient is an atom.
func (a *algebra) polynomialOf(e *syntax.Expr) polynomial {
	if q := a.read(e); len(q.bottom) == 0 {
		return q.top
	}
	return a.opaque(e).top
}

func times(p, q quotient) quotient {
	return quotient{p.top.times(q.top), slices.Concat(p.bottom, q.bottom)}
}

func plus(p, q quotient) quotient {
	bottom, missing := slices.Clone(p.bottom), slices.Clone(p.bottom)
	for _, d := range q.bottom {
		if i := slices.IndexFunc(missing, func(other divisor) bool { return other.equals(d.polynomial) }); i >= 0 {
			missing = slices.Delete(missing, i, i+1)
		} else if bottom = append(bottom, d); len(p.top) <= maxTerms*maxTerms {
			p.top = p.top.times(d.polynomial)
		}
	}
	for _, d := range missing {
		if len(q.top) <= maxTerms*maxTerms {
			q.top = q.top.times(d.polynomial)
		}
	}
	return quotient{sum(p.top, q.top), bottom}
}

// divided divides by an expression, factor by factor.
func (a *algebra) divided(q quotient, by *syntax.Expr) quotient {
	if by.Kind == syntax.Binary && by.Text == "*" {
		return a.divided(a.divided(q, by.Args[0]), by.Args[1])
	}
	d := a.read(by)
	written := a.of(by)
	for _, under := range d.bottom {
		q.top, written = q.top.times(under.polynomial), a.nested(d.top)
	}
	if top, ok := q.top.over(d.top); ok && d.top.isConstant() {
		return quotient{top, q.bottom}
	}
	return quotient{q.top, append(slices.Clip(q.bottom), divisor{d.top, written})}
}

// squared returns p², with each squared root replaced by what is under it.
func (a *algebra) squared(p polynomial) polynomial {
	var terms []polynomial
	for _, m := range p.times(p) {
		term := constant(m.coefficient)
		for i := 0; i < len(m.atoms); i++ {
			factor := ofAtoms(m.atoms[i])
			if root := a.atoms[m.atoms[i]]; root.function == "sqrt" && i+1 < len(m.atoms) && m.atoms[i+1] == m.atoms[i] {
				factor = a.radicand(root)
				i++
			}
			term = term.times(factor)
		}
		terms = append(terms, term)
	}
	return sum(terms...)
}

func (a *algebra) radicand(root atom) polynomial {
	if root.length != nil {
		return a.squaredLength(root.length)
	}
	return a.polynomialOf(root.argument)
}

// write cancels what it can, and writes the rest with its top in the given form.
func (a *algebra) write(q quotient, form func(polynomial) code) code {
	var bottom []code
	for _, d := range q.bottom {
		if top, ok := q.top.over(d.polynomial); ok {
			q.top = top
		} else {
			bottom = append(bottom, d.code)
		}
	}
	if len(bottom) == 0 {
		return form(q.top)
	}
	return a.binary(form(q.top), "/", a.product(bottom...))
}
