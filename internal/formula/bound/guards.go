package bound

import (
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
)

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
		places[id] = add(asExtreme(n, guarded.Nodes))
	}
	guarded.Results = slices.Clone(p.Results)
	for i, id := range p.Results {
		guarded.Results[i] = places[id]
	}
	return &guarded
}

// asExtreme turns a < b ? a : b and its like into min or max, which have no jump to allow for.
func asExtreme(n formula.Node, nodes []formula.Node) formula.Node {
	if n.Op != formula.Select || nodes[n.Args[0]].Op != formula.Less && nodes[n.Args[0]].Op != formula.AtMost {
		return n
	}
	switch tested, sides := nodes[n.Args[0]].Args, n.Args[1:]; {
	case tested[0] == sides[0] && tested[1] == sides[1]:
		n.Op, n.Args = formula.Min, sides
	case tested[0] == sides[1] && tested[1] == sides[0]:
		n.Op, n.Args = formula.Max, sides
	}
	return n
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
			test := p.Nodes[n.Args[0]]
			if n.Op == formula.Select && i > 0 && (test.Op == formula.Less || test.Op == formula.AtMost) {
				given = append(slices.Clip(given), order{test.Args[i-1], test.Args[2-i]})
			}
			use(arg, given)
		}
	}
	return known
}
