package bound

import (
	"slices"

	"ulpscope/internal/formula"
)

// conjugate encloses a real sum that has a square root in it as (a² − b²)/(a − b), with the equal terms of the two
// squares taken out. Intervals of a and b alone cannot show that −b + sqrt(b*b − 4*a*c) stays clear of zero.
type conjugate []term

// term is a node, added or subtracted. One that is squared is not a node of the program.
type term struct {
	node     int
	negative bool
	squared  bool
}

// conjugates returns, by node, the terms of a² − b², or nil where nothing cancels.
func conjugates(nodes []formula.Node) []conjugate {
	all := make([]conjugate, len(nodes))
	for id, n := range nodes {
		if n.Op != formula.Add && n.Op != formula.Sub {
			continue
		}
		a, b := unsigned(nodes, n.Args[0]), unsigned(nodes, n.Args[1])
		if nodes[a].Op != formula.Sqrt && nodes[b].Op != formula.Sqrt {
			continue
		}
		terms := append(squareOf(nodes, a, false), squareOf(nodes, b, true)...)
		if left := cancelled(terms); len(left) < len(terms) {
			all[id] = left
		}
	}
	return all
}

func unsigned(nodes []formula.Node, id int) int {
	for nodes[id].Op == formula.Neg {
		id = nodes[id].Args[0]
	}
	return id
}

func squareOf(nodes []formula.Node, id int, negative bool) []term {
	if nodes[id].Op != formula.Sqrt {
		return []term{{id, negative, true}}
	}
	const deepest = 4
	return termsOf(nodes, nodes[id].Args[0], negative, deepest)
}

func termsOf(nodes []formula.Node, id int, negative bool, depth int) []term {
	switch n := &nodes[id]; {
	case depth > 0 && (n.Op == formula.Add || n.Op == formula.Sub):
		right := termsOf(nodes, n.Args[1], negative != (n.Op == formula.Sub), depth-1)
		return append(termsOf(nodes, n.Args[0], negative, depth-1), right...)
	case n.Op == formula.Mul && n.Args[0] == n.Args[1]:
		return []term{{unsigned(nodes, n.Args[0]), negative, true}}
	}
	return []term{{id, negative, false}}
}

func cancelled(terms []term) []term {
	var left []term
	for _, t := range terms {
		if i := slices.Index(left, term{t.node, !t.negative, t.squared}); i >= 0 {
			left = slices.Delete(left, i, i+1)
		} else {
			left = append(left, t)
		}
	}
	return left
}

// byConjugate encloses the real values of a sum that has a conjugate.
func (a *analysis) byConjugate(id int) interval {
	n := &a.nodes[id]
	for _, arg := range n.Args {
		// Where a root is taken to stay at its edge, its square is not what is under it.
		if root := &a.nodes[unsigned(a.nodes, arg)]; root.Op == formula.Sqrt && a.states[root.Args[0]].real.low < 0 {
			return everything
		}
	}
	var top interval
	for _, t := range a.conjugates[id] {
		value := a.states[t.node].real
		if t.squared {
			value = value.square()
		}
		if t.negative {
			value = value.neg()
		}
		top = top.add(value)
	}
	first, second := a.states[n.Args[0]].real, a.states[n.Args[1]].real
	if n.Op == formula.Add {
		second = second.neg()
	}
	return top.div(first.add(second))
}
