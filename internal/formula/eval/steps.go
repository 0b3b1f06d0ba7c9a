package eval

import (
	"math"
	"math/big"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
)

// Step is one operation at one point. A number that does not exist is NaN.
type Step struct {
	Node   int
	Stored float64 // what the float program got
	Exact  float64 // the operation's unrounded result on its stored operands
	Real   float64 // what the real program got
	ULPs   float64 // Stored less Exact, in gaps
	// Share is this step's part in the error of the result's worst component. The shares add up to that signed error.
	Share        float64
	Flipped      bool // a comparison or an integer rounding differs from the real one
	NegativeBase bool // of a power
}

// Steps returns the operations on the float program's path, and the index of the one to blame: where NaN or infinity
// arose, or else the largest share. That is −1 if nothing went wrong.
func (o *Outcome) Steps() (steps []Step, culprit int) {
	nodes, m := o.program.Nodes, o.arithmetic
	weights := make([]float64, len(nodes))
	weights[o.worst] = 1
	shares := make([]float64, len(nodes))
	unrounded := make([]precise, len(nodes))
	for id := len(nodes) - 1; id >= 0; id-- {
		unrounded[id] = o.unrounded(id, func(arg int) precise { return ofFloat(o.floats[arg]) })
		if weights[id] != 0 {
			shares[id] = o.apportion(id, unrounded[id], weights)
		}
	}
	culprit = -1
	for id, reached := range o.path() {
		if n := &nodes[id]; reached {
			step := Step{Node: id, Stored: o.floats[id], Share: shares[id]}
			step.Exact, step.Real = o.rough(unrounded[id]), o.rough(o.reals[id])
			step.ULPs = o.rough(minus(m, ofFloat(step.Stored), unrounded[id])) / n.Precision.Gap(step.Exact)
			step.Flipped = o.flipped(id)
			step.NegativeBase = n.Op == formula.Call && n.Func == rounded.Pow && o.floats[n.Args[0]] < 0
			if o.State != 0 || !isFinite(step.Share) {
				step.Share = math.NaN()
			}
			steps = append(steps, step)
		}
	}
	origin, largest := o.origin(), 0.0
	for i, step := range steps {
		if step.Node == origin || origin < 0 && math.Abs(step.Share) > largest {
			culprit, largest = i, math.Abs(step.Share)
		}
	}
	return steps, culprit
}

// path marks the nodes that the float program needs, given the branches that it takes.
func (o *Outcome) path() []bool {
	reached := make([]bool, len(o.floats))
	for _, id := range o.program.Results {
		reached[id] = true
	}
	for id := len(reached) - 1; id >= 0; id-- {
		for _, arg := range o.taken(id) {
			reached[arg] = reached[arg] || reached[id]
		}
	}
	return reached
}

// taken returns a node's operands, less the side that a selection passes over.
func (o *Outcome) taken(id int) []int {
	n := &o.program.Nodes[id]
	switch {
	case n.Op != formula.Select:
		return n.Args
	case o.floats[n.Args[0]] != 0:
		return n.Args[:2]
	}
	return []int{n.Args[0], n.Args[2]}
}

// origin follows a NaN or an infinity back from the result to the node that first gave one. Without either it is −1.
func (o *Outcome) origin() int {
	origin := -1
	for next := []int{o.worst}; len(next) > 0; {
		id := next[0]
		if next = next[1:]; !isFinite(o.floats[id]) {
			origin, next = id, o.taken(id)
		}
	}
	return origin
}

func (o *Outcome) flipped(id int) bool {
	n, m := &o.program.Nodes[id], o.arithmetic
	a, b := o.floats[n.Arg(0)], o.floats[n.Arg(1)]
	if !o.reals[id].usable() {
		return false
	}
	switch {
	case n.Op.Compares() || n.Op.Integral():
		return !isZero(m, minusOrZero(m, ofFloat(o.floats[id]), o.reals[id]))
	case n.Op == formula.Min || n.Op == formula.Max:
		sign, _ := m.compare(o.reals[n.Args[0]], o.reals[n.Args[1]])
		if n.Op == formula.Min {
			return b < a != (sign > 0)
		}
		return a < b != (sign < 0)
	}
	return false
}

func minus(m *arithmetic, a, b precise) precise {
	if !a.usable() || !b.usable() {
		return precise{missing: true}
	}
	return m.add(a, m.neg(b))
}

func minusOrZero(m *arithmetic, a, b precise) precise {
	if difference := minus(m, a, b); difference.usable() {
		return difference
	}
	return whole(0)
}

func isZero(m *arithmetic, x precise) bool {
	sign, _ := m.sign(x)
	return sign == 0
}

func (o *Outcome) rough(x precise) float64 {
	if !x.usable() {
		return math.NaN()
	}
	value, _ := new(big.Float).Set(o.arithmetic.middle(x)).Float64()
	return value
}

// apportion returns a node's share, and passes its weight on to its operands. A node's error is its own rounding plus
// each operand's error times a secant, found by changing the operands from real to stored one at a time. So the
// shares add up for errors of any size. A jump is the step's own.
func (o *Outcome) apportion(id int, unrounded precise, weights []float64) float64 {
	n, m := &o.program.Nodes[id], o.arithmetic
	stored := ofFloat(o.floats[id])
	own := func(from precise) float64 { return mul(weights[id], o.rough(minus(m, stored, from))) }
	if n.Op == formula.Select {
		side := o.taken(id)[1]
		if jump := o.rough(minus(m, o.reals[side], o.reals[id])); isFinite(jump) {
			weights[side] += weights[id]
			return mul(weights[id], jump)
		}
	}
	if n.Op.Integral() || n.Op.Compares() || n.Op == formula.Select {
		return own(o.reals[id])
	}
	args := make([]precise, len(n.Args))
	for i, arg := range n.Args {
		args[i] = o.reals[arg]
	}
	secants := make([]float64, len(args))
	before := o.reals[id]
	for i, arg := range n.Args {
		args[i] = ofFloat(o.floats[arg])
		after := m.apply(n, args)
		change := minus(m, args[i], o.reals[arg])
		effect := o.rough(minus(m, after, before))
		// A change too small for a float64 can still cross a jump. Its secant is then infinite.
		if o.rough(change) != 0 || effect != 0 && !isZero(m, change) {
			secants[i] = effect / o.rough(change)
		}
		if before = after; !isFinite(secants[i]) {
			return own(o.reals[id])
		}
	}
	for i, arg := range n.Args {
		weights[arg] += mul(weights[id], secants[i])
	}
	return own(unrounded)
}
