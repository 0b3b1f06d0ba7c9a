package bound

import (
	"slices"

	"ulpscope/internal/formula"
)

// sides says which sides of a selection a condition can take.
func sides(condition interval) (then, otherwise bool) { return condition != zero, condition.holds(0) }

// choose does a selection. Where the two programs may take different sides, the error is that of the float program's
// side, plus the real difference between the sides.
func (a *analysis) choose(id int, s, condition, then, otherwise *state) {
	s.broken = condition.broken
	floatThen, floatElse := sides(condition.float)
	realThen, realElse := sides(condition.real)
	empty := interval{inf, -inf}
	s.float, s.real, s.err, s.grain = empty, empty, empty, inf
	for i, side := range []*state{then, otherwise} {
		if [...]bool{floatThen, floatElse}[i] {
			s.float, s.err = s.float.hull(side.float), s.err.hull(side.err)
			s.grain, s.broken = lesser(s.grain, side.grain), max(s.broken, side.broken)
			if s.weights[i+1] = one; floatThen && floatElse {
				s.weights[i+1] = upToOne
			}
		}
		if [...]bool{realThen, realElse}[i] {
			s.real = s.real.hull(side.real)
		}
	}
	if condition.err != zero && (floatThen && realElse || floatElse && realThen) {
		s.own = within(a.jump(id).most())
		s.err = s.err.add(s.own)
	}
	s.prefer(s.float.sub(s.real))
}

// jump encloses the real difference between a selection's sides, at the points where its condition may flip. There the
// two things compared are within their errors of each other, which is what makes a continuous formula's jump small.
func (a *analysis) jump(id int) interval {
	args := a.nodes[id].Args
	condition, reals := &a.nodes[args[0]], a.scratch
	if !condition.Op.Compares() {
		return a.states[args[1]].real.sub(a.states[args[2]].real)
	}
	left, right := condition.Args[0], condition.Args[1]
	apart := within(addUp(a.states[left].err.most(), a.states[right].err.most()))
	isPair := func(i, j int) bool { return i == left && j == right || i == right && j == left }
	isNarrowed := func(i int) bool { return reals[i] != a.states[i].real }
	for i := range id {
		n := &a.nodes[i]
		reals[i] = a.states[i].real
		switch {
		case i == left:
			reals[i] = reals[i].clamp(a.states[right].real.add(apart))
		case i == right:
			reals[i] = reals[i].clamp(a.states[left].real.add(apart))
		case n.Op == formula.Sub && isPair(n.Args[0], n.Args[1]):
			reals[i] = reals[i].clamp(apart)
		case n.Op != formula.Select && slices.ContainsFunc(n.Args, isNarrowed):
			reals[i] = span(n, reals[n.Arg(0)], reals[n.Arg(1)], reals[n.Arg(2)]).clamp(reals[i])
		}
	}
	a.steps += id / 4
	const deepest = 3
	return comparison{a.nodes, reals, isPair, apart}.difference(args[1], args[2], deepest)
}

// comparison holds the real values of nodes, at the points where two of them are nearly equal.
type comparison struct {
	nodes  []formula.Node
	reals  []interval
	isPair func(i, j int) bool
	apart  interval // what those two differ by
}

// difference encloses node i less node j. It leaves out what the two have in common, which intervals would count twice.
func (c comparison) difference(i, j, depth int) interval {
	plain := c.reals[i].sub(c.reals[j])
	p, q := &c.nodes[i], &c.nodes[j]
	between := func(k, l int) interval { return c.difference(k, l, depth-1) }
	switch alike := p.Op == q.Op; {
	case i == j:
		return zero
	case c.isPair(i, j):
		return plain.clamp(c.apart)
	case depth == 0:
	case i < j:
		return c.difference(j, i, depth).neg()
	case p.Op == formula.Add && slices.Contains(p.Args, j):
		return c.reals[p.Args[0]+p.Args[1]-j]
	case p.Op == formula.Sub && p.Args[0] == j:
		return c.reals[p.Args[1]].neg()
	case p.Op == formula.Mul && slices.Contains(p.Args, j):
		return c.reals[j].mul(c.reals[p.Args[0]+p.Args[1]-j].sub(one))
	case alike && p.Op == formula.Add:
		return plain.clamp(between(p.Args[0], q.Args[0]).add(between(p.Args[1], q.Args[1])))
	case alike && p.Op == formula.Sub:
		return plain.clamp(between(p.Args[0], q.Args[0]).sub(between(p.Args[1], q.Args[1])))
	case alike && p.Op == formula.Mul:
		ofFirst := between(p.Args[0], q.Args[0]).mul(c.reals[p.Args[1]])
		return plain.clamp(ofFirst.add(c.reals[q.Args[0]].mul(between(p.Args[1], q.Args[1]))))
	}
	return plain
}
