package bound

import (
	"math"

	"ulpscope/internal/formula"
)

// weigh sets how much of each operand's error reaches an operation's unrounded result, and the error of any jump.
func (s *state) weigh(n *formula.Node, x, y *state, unrounded interval) {
	w := &s.weights
	switch n.Op {
	case formula.Convert:
		w[0] = one
	case formula.Neg:
		w[0] = one.neg()
	case formula.Abs:
		both := x.float.hull(x.real)
		w[0] = plusMinus1
		if both.low >= 0 || both.high <= 0 {
			w[0] = point(math.Copysign(1, both.low+both.high))
		}
	case formula.Sqrt:
		w[0] = one.div(unrounded.add(s.real))
		if x.real.low < 0 {
			w[0] = w[0].hull(zero)
		}
	case formula.Add:
		w[0], w[1] = one, one
	case formula.Sub:
		w[0], w[1] = one, one.neg()
	case formula.Mul, formula.FMA:
		// With X and Y as stored, XY − xy = (X − x)Y + x(Y − y).
		w[0], w[1], w[2] = y.float, x.real, one
	case formula.Div:
		w[0], w[1] = one.div(y.float), s.real.neg().div(y.float)
	case formula.Min, formula.Max:
		w[0], w[1] = extremeWeights(n.Op, x, y)
	case formula.Call:
		if x.err != zero || y.err != zero {
			w[0], w[1] = function{Func: n.Func}.slopes(x.float.hull(x.real), y.float.hull(y.real))
		}
		// Outside its domain the real function is taken to stay at its edge, as span does.
		if x.real.clamp(function{Func: n.Func}.domain()) != x.real {
			w[0] = w[0].hull(zero)
		}
	default:
		if x.err != zero || y.err != zero {
			s.weighJump(n, x, y, unrounded)
		}
	}
}

func extremeWeights(op formula.Op, x, y *state) (ofX, ofY interval) {
	if op == formula.Max {
		x, y = y, x // the first operand wins where the second is below it
	}
	switch {
	case x.float.high <= y.float.low && x.real.high <= y.real.low:
		return one, zero
	case y.float.high <= x.float.low && y.real.high <= x.real.low:
		return zero, one
	}
	return upToOne, upToOne
}

// weighJump is for comparisons, integer roundings and remainders whose operands are in error.
func (s *state) weighJump(n *formula.Node, x, y *state, unrounded interval) {
	s.own = unrounded.sub(s.real)
	if n.Op.Integral() {
		steps := interval{math.Floor(x.err.low), math.Ceil(x.err.high)}
		if n.Op == formula.Round {
			steps = within(math.Floor(x.err.most()) + 1)
		}
		s.own = s.own.clamp(steps)
	}
	if n.Op == formula.Fmod {
		if count := wholeQuotient(x.float.hull(x.real), y.float.hull(y.real)); count.isPoint() {
			s.own, s.weights[0], s.weights[1] = zero, one, count.neg()
		}
	}
}

// backwards bounds a result's error by summing each node's own error times its weight in the result. Unlike the forward
// bound, this lets an error that arrives by two ways cancel.
func (a *analysis) backwards(result int) interval {
	clear(a.adjoints)
	a.adjoints[result] = one
	var total interval
	for id := result; id >= 0; id-- {
		adjoint, s := a.adjoints[id], &a.states[id]
		if adjoint == zero || s.err == zero {
			continue
		}
		total = total.add(adjoint.mul(s.own))
		for i, arg := range a.nodes[id].Args {
			if a.states[arg].err != zero {
				a.adjoints[arg] = a.adjoints[arg].add(adjoint.mul(s.weights[i]))
			}
		}
	}
	a.steps += result / 2
	return total
}
