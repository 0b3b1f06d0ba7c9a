package cure

import (
	"math/big"
	"slices"
	"strings"
)

// term writes a monomial, times any sums.
func (a *algebra) term(m monomial, sums ...code) code {
	size := new(big.Rat).Abs(m.coefficient)
	divisor := big.NewRat(1, 1)
	if _, finite := size.FloatPrec(); !finite {
		divisor.SetInt(size.Denom())
		size.Mul(size, divisor)
	}
	var factors []code
	if size.Cmp(big.NewRat(1, 1)) != 0 || len(m.atoms)+len(sums) == 0 {
		factors = append(factors, a.number(size))
	}
	for _, atom := range m.atoms {
		factors = append(factors, a.atoms[atom].code)
	}
	result := a.product(append(factors, sums...)...)
	if divisor.Num().BitLen() > 1 {
		if len(m.atoms)+len(sums) == 0 {
			return a.number(m.coefficient)
		}
		result = a.binary(result, "/", a.number(divisor))
	}
	if m.coefficient.Sign() < 0 {
		return negated(result)
	}
	return result
}

// added joins terms, with a positive one first.
func (w *writer) added(terms ...code) code {
	if len(terms) == 0 {
		return w.whole(0)
	}
	first := max(slices.IndexFunc(terms, func(c code) bool { return !strings.HasPrefix(c.text, "-") }), 0)
	result := terms[first]
	for i, term := range terms {
		if i != first {
			result = w.binary(result, "+", term)
		}
	}
	return result
}

// flat writes p term by term.
func (a *algebra) flat(p polynomial) code {
	terms := make([]code, len(p))
	for i, m := range p {
		terms[i] = a.term(m)
	}
	return a.added(terms...)
}

// nested writes p by Horner's rule.
func (a *algebra) nested(p polynomial) code {
	if len(p) < 2 {
		return a.flat(p)
	}
	with, rest := p.split(p.atoms()[0])
	if len(with) < 2 {
		return a.flat(p)
	}
	front := ofAtoms(with.shared()...)
	inner, _ := with.over(front)
	if len(rest) == 0 {
		return a.term(front[0], a.nested(inner))
	}
	return a.added(a.term(front[0], a.nested(inner)), a.nested(rest))
}

// factored writes p as a product, as far as it is one.
func (a *algebra) factored(p polynomial) code {
	front, sums := p.factors()
	if len(sums) == 0 {
		return a.flat(p)
	}
	for i, s := range sums {
		if !s.hasSign(1) {
			sums[i], front = s.neg(), front.neg()
		}
	}
	codes := make([]code, len(sums))
	for i, s := range sums {
		// Write (1 − x) and not −(x − 1).
		if s.hasSign(-1) && front.hasSign(-1) {
			s, front = s.neg(), front.neg()
		}
		codes[i] = a.nested(s)
	}
	return a.term(front[0], codes...)
}
