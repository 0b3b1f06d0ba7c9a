package cure

import (
	"cmp"
	"math/big"
	"slices"
)

// monomial is a coefficient times atoms: the parts of an expression that algebra does not look into.
type monomial struct {
	coefficient *big.Rat
	atoms       []int // sorted, and repeated for a power
}

// polynomial is a sum of monomials with different atoms, the highest degree first. Its parts are never modified.
type polynomial []monomial

func constant(x *big.Rat) polynomial { return sum(polynomial{{x, nil}}) }
func integer(n int64) polynomial     { return constant(big.NewRat(n, 1)) }
func ofAtoms(atoms ...int) polynomial {
	return polynomial{{big.NewRat(1, 1), atoms}}
}

func byDegree(a, b monomial) int {
	return cmp.Or(cmp.Compare(len(b.atoms), len(a.atoms)), slices.Compare(a.atoms, b.atoms))
}

func sum(parts ...polynomial) polynomial {
	all := slices.Concat(parts...)
	slices.SortStableFunc(all, byDegree)
	var total polynomial
	for _, m := range all {
		if last := len(total) - 1; last >= 0 && byDegree(total[last], m) == 0 {
			total[last].coefficient = new(big.Rat).Add(total[last].coefficient, m.coefficient)
		} else {
			total = append(total, m)
		}
	}
	return slices.DeleteFunc(total, func(m monomial) bool { return m.coefficient.Sign() == 0 })
}

func (p polynomial) times(q polynomial) polynomial {
	var products polynomial
	for _, a := range p {
		for _, b := range q {
			atoms := slices.Concat(a.atoms, b.atoms)
			slices.Sort(atoms)
			products = append(products, monomial{new(big.Rat).Mul(a.coefficient, b.coefficient), atoms})
		}
	}
	return sum(products)
}

func (p polynomial) neg() polynomial               { return p.times(integer(-1)) }
func (p polynomial) minus(q polynomial) polynomial { return sum(p, q.neg()) }
func (p polynomial) half() polynomial              { return p.times(constant(big.NewRat(1, 2))) }
func (p polynomial) isConstant() bool              { return len(p) == 0 || len(p[0].atoms) == 0 }
func (p polynomial) equals(q polynomial) bool      { return len(p) == len(q) && len(p.minus(q)) == 0 }

func (p polynomial) hasSign(sign int) bool {
	return slices.ContainsFunc(p, func(m monomial) bool { return m.coefficient.Sign() == sign })
}

// without removes one of each of the given atoms, and reports whether all were there.
func without(atoms, removed []int) ([]int, bool) {
	rest := slices.Clone(atoms)
	for _, atom := range removed {
		i := slices.Index(rest, atom)
		if i < 0 {
			return nil, false
		}
		rest = slices.Delete(rest, i, i+1)
	}
	return rest, true
}

// over returns p / q, if that leaves no remainder.
func (p polynomial) over(q polynomial) (polynomial, bool) {
	var quotient polynomial
	for len(p) > 0 {
		if len(q) == 0 || len(quotient) > maxTerms {
			return nil, false
		}
		atoms, ok := without(p[0].atoms, q[0].atoms)
		if !ok {
			return nil, false
		}
		term := polynomial{{new(big.Rat).Quo(p[0].coefficient, q[0].coefficient), atoms}}
		quotient, p = sum(quotient, term), p.minus(term.times(q))
	}
	return quotient, true
}

// shared returns the atoms that every term has.
func (p polynomial) shared() []int {
	var common []int
	for _, atom := range p[0].atoms {
		more := append(slices.Clone(common), atom)
		if _, ok := p.over(ofAtoms(more...)); ok {
			common = more
		}
	}
	return common
}

// split separates the terms that have an atom from those that do not.
func (p polynomial) split(atom int) (with, rest polynomial) {
	for _, m := range p {
		if slices.Contains(m.atoms, atom) {
			with = append(with, m)
		} else {
			rest = append(rest, m)
		}
	}
	return with, rest
}

// atoms lists each atom once, that of the most terms first.
func (p polynomial) atoms() []int {
	var all []int
	for _, m := range p {
		all = append(all, m.atoms...)
	}
	slices.Sort(all)
	all = slices.Compact(all)
	slices.SortStableFunc(all, func(a, b int) int {
		withA, _ := p.split(a)
		withB, _ := p.split(b)
		return cmp.Compare(len(withB), len(withA))
	})
	return all
}

func exactRoot(x *big.Rat) (*big.Rat, bool) {
	size := new(big.Rat).Abs(x)
	root := new(big.Rat).SetFrac(new(big.Int).Sqrt(size.Num()), new(big.Int).Sqrt(size.Denom()))
	return root, new(big.Rat).Mul(root, root).Cmp(size) == 0
}

// root returns the monomial whose square is m, but for its sign.
func (m monomial) root() (polynomial, bool) {
	coefficient, ok := exactRoot(m.coefficient)
	var atoms []int
	for pair := range slices.Chunk(m.atoms, 2) {
		ok = ok && len(pair) == 2 && pair[0] == pair[1]
		atoms = append(atoms, pair[0])
	}
	return polynomial{{coefficient, atoms}}, ok
}

// likelyFactors lists sums of two terms that may divide p.
func (p polynomial) likelyFactors() []polynomial {
	var likely []polynomial
	both := func(a, b polynomial) { likely = append(likely, a.minus(b), sum(a, b)) }
	atoms := p.atoms()
	atoms = atoms[:min(len(atoms), 4)]
	for i, atom := range atoms {
		for _, other := range atoms[i+1:] {
			both(ofAtoms(atom), ofAtoms(other))
		}
		for n := range int64(4) {
			both(ofAtoms(atom), integer(n+1))
		}
	}
	first, firstIsSquare := p[0].root()
	for _, m := range p[1:] {
		if other, isSquare := m.root(); isSquare && firstIsSquare {
			both(first, other)
		}
	}
	return append(likely, p.quadraticFactors()...)
}

// quadraticFactors returns x − r for a rational root r of ax² + bx + c.
func (p polynomial) quadraticFactors() []polynomial {
	if len(p.atoms()) != 1 || len(p[0].atoms) != 2 {
		return nil
	}
	terms := [3]*big.Rat{new(big.Rat), new(big.Rat), new(big.Rat)}
	for _, m := range p {
		terms[len(m.atoms)] = new(big.Rat).Quo(m.coefficient, p[0].coefficient)
	}
	middle := new(big.Rat).Mul(terms[1], big.NewRat(1, 2))
	discriminant := new(big.Rat).Mul(middle, middle)
	root, ok := exactRoot(discriminant.Sub(discriminant, terms[0]))
	if !ok {
		return nil
	}
	return []polynomial{sum(ofAtoms(p[0].atoms[0]), constant(root.Add(root, middle)))}
}

// factors splits p into a monomial and sums.
func (p polynomial) factors() (front polynomial, sums []polynomial) {
	if len(p) < 2 {
		return p, nil
	}
	front = ofAtoms(p.shared()...)
	p, _ = p.over(front)
	for again := true; again && len(p[0].atoms) > 1; {
		again = false
		for _, factor := range p.likelyFactors() {
			if rest, ok := p.over(factor); ok && !factor.isConstant() && !rest.isConstant() {
				sums, p, again = append(sums, factor), rest, true
				break
			}
		}
	}
	if size := new(big.Rat).Abs(p[0].coefficient); !slices.ContainsFunc(p, func(m monomial) bool {
		return new(big.Rat).Abs(m.coefficient).Cmp(size) != 0
	}) {
		p, _ = p.over(constant(size))
		front = front.times(constant(size))
	}
	return front, append(sums, p)
}
