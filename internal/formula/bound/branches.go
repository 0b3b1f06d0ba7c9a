package bound

import (
	"slices"

	"ulpscope/internal/elementary/rounded"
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
	if args[1] == left && args[2] == right || args[1] == right && args[2] == left {
		return apart
	}
	for i := range id {
		n := &a.nodes[i]
		reals[i] = a.states[i].real
		switch {
		case i == left:
			reals[i] = reals[i].clamp(a.states[right].real.add(apart))
		case i == right:
			reals[i] = reals[i].clamp(a.states[left].real.add(apart))
		case n.Op != formula.Select && slices.ContainsFunc(n.Args, func(arg int) bool { return reals[arg] != a.states[arg].real }):
			reals[i] = span(n, reals[n.Arg(0)], reals[n.Arg(1)], reals[n.Arg(2)]).clamp(reals[i])
		}
	}
	a.steps += id / 4
	return reals[args[1]].sub(reals[args[2]])
}

// order says that one node is at most another.
type order struct{ lesser, greater int }

// withGuards returns an equal program in which an operand that a branch has tested is also clamped to what the test
// showed: d > 0 ? sqrt(d) : 0 becomes d > 0 ? sqrt(max(d, 0)) : 0. Intervals then see that the root is safe.
func withGuards(p *formula.Program) *formula.Program {
	known := knownOrders(p)
	guarded := *p
	guarded.Nodes = nil
	places := make([]int, len(p.Nodes))
	add := func(n formula.Node) int {
		guarded.Nodes = append(guarded.Nodes, n)
		return len(guarded.Nodes) - 1
	}
	// Constants go first, so that a limit is there before any operation that it guards.
	for id, n := range p.Nodes {
		if n.Op == formula.Const {
			places[id] = add(n)
		}
	}
	for id, n := range p.Nodes {
		if n.Op == formula.Const {
			continue
		}
		args := slices.Clone(n.Args)
		for i, arg := range n.Args {
			args[i] = places[arg]
			for _, o := range known[id] {
				clamp := formula.Node{Op: formula.Max, Precision: p.Nodes[arg].Precision, At: n.At}
				limit := o.lesser
				if arg == o.lesser {
					clamp.Op, limit = formula.Min, o.greater
				}
				if hasEdge(&n) && (arg == o.lesser || arg == o.greater) && p.Nodes[limit].Op == formula.Const {
					clamp.Args, clamp.Precision = []int{args[i], places[limit]}, rounded.Double
					args[i] = add(clamp)
				}
			}
		}
		n.Args = args
		places[id] = add(n)
	}
	guarded.Results = slices.Clone(p.Results)
	for i, id := range p.Results {
		guarded.Results[i] = places[id]
	}
	return &guarded
}

func hasEdge(n *formula.Node) bool {
	return n.Op == formula.Sqrt || n.Op == formula.Div || n.Op == formula.Call
}

// knownOrders returns, for each node, the comparisons that hold wherever its value is used.
func knownOrders(p *formula.Program) [][]order {
	known, reached := make([][]order, len(p.Nodes)), make([]bool, len(p.Nodes))
	use := func(id int, given []order) {
		if reached[id] {
			given = slices.DeleteFunc(slices.Clone(known[id]), func(o order) bool { return !slices.Contains(given, o) })
		}
		known[id], reached[id] = given, true
	}
	for _, id := range p.Results {
		use(id, nil)
	}
	for id, n := range slices.Backward(p.Nodes) {
		for i, arg := range n.Args {
			given := known[id]
			if test := p.Nodes[n.Args[0]]; n.Op == formula.Select && i > 0 && (test.Op == formula.Less || test.Op == formula.AtMost) {
				given = append(slices.Clip(given), order{test.Args[i-1], test.Args[2-i]})
			}
			use(arg, given)
		}
	}
	return known
}
