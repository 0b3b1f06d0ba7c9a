package formula

import (
	"math/big"
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/syntax"
	"ulpscope/internal/ieee"
)

// graph collects nodes, each once. A node made of literals alone is loose: it has no precision until settle gives
// it its consumer's.
type graph struct {
	nodes []Node
	known map[nodeKey]int
	// suffixed holds the literals that have a suffix, by their loose node.
	suffixed map[int]*syntax.Expr
	settled  map[[2]int]int
	notes    []Note
	at       syntax.Span // the code being lowered
}

type nodeKey struct {
	op        Op
	precision rounded.Precision
	function  rounded.Func
	args      [3]int
	component int
	literal   string
	at        syntax.Span
}

func newGraph() graph {
	return graph{known: map[nodeKey]int{}, suffixed: map[int]*syntax.Expr{}, settled: map[[2]int]int{}}
}

func (g *graph) add(n Node) int {
	if n.At == (syntax.Span{}) {
		n.At = g.at
	}
	key := nodeKey{op: n.Op, precision: n.Precision, function: n.Func, component: n.Component}
	copy(key.args[:], n.Args)
	if n.Op == Add || n.Op == Mul {
		slices.Sort(key.args[:2])
	}
	if n.Exact != nil {
		key.literal = n.Exact.String()
	}
	if n.Precision == 0 {
		key.at = n.At
	}
	id, ok := g.known[key]
	if !ok {
		id = len(g.nodes)
		g.known[key] = id
		g.nodes = append(g.nodes, n)
	}
	return id
}

// op adds an operation in a precision, which any loose operands take.
func (g *graph) op(op Op, p rounded.Precision, args ...int) int {
	return g.add(Node{Op: op, Precision: p, Args: g.settleAll(args, p)})
}

func (g *graph) whole(n int64) int { return g.add(Node{Op: Const, Exact: big.NewRat(n, 1)}) }
func (g *graph) pi() int           { return g.add(Node{Op: Const}) }

func (g *graph) settleAll(ids []int, p rounded.Precision) []int {
	settled := make([]int, len(ids))
	for i, id := range ids {
		settled[i] = g.settle(id, p)
	}
	return settled
}

func (g *graph) settle(id int, p rounded.Precision) int {
	n := g.nodes[id]
	if n.Precision != 0 || p == 0 {
		return id
	}
	key := [2]int{id, int(p)}
	if done, ok := g.settled[key]; ok {
		return done
	}
	n.Precision, n.Args = p, g.settleAll(n.Args, p)
	switch {
	case n.Op == Const && n.Exact == nil:
		n.Stored = p.RoundBig(rounded.Pi(128))
	case n.Op == Const:
		n.Stored = p.RoundReal(ieee.FromRat(n.Exact))
	}
	if literal := g.suffixed[id]; literal != nil && suffixMatters(literal, p) {
		g.note(SuffixIgnored, literal.Span)
	}
	g.settled[key] = g.add(n)
	return g.settled[key]
}

// suffixMatters reports whether C would widen the operation to the literal, or store another value for it.
func suffixMatters(literal *syntax.Expr, p rounded.Precision) bool {
	exact := ieee.FromRat(literal.Value)
	return literal.Suffix > p || literal.Suffix.RoundReal(exact) != p.RoundReal(exact)
}

func (g *graph) note(code string, at syntax.Span) {
	if !slices.ContainsFunc(g.notes, func(n Note) bool { return n.Code == code }) {
		g.notes = append(g.notes, Note{code, at})
	}
}

// Prune returns the nodes that the results need, and the results' new places among them.
func Prune(nodes []Node, results []int) ([]Node, []int) {
	needed := make([]bool, len(nodes))
	for _, id := range results {
		needed[id] = true
	}
	for id := len(nodes) - 1; id >= 0; id-- {
		for _, arg := range nodes[id].Args {
			needed[arg] = needed[arg] || needed[id]
		}
	}
	var kept []Node
	places := make([]int, len(nodes))
	moved := func(ids []int) []int {
		ids = slices.Clone(ids)
		for i, id := range ids {
			ids[i] = places[id]
		}
		return ids
	}
	for id, n := range nodes {
		if needed[id] {
			places[id], n.Args = len(kept), moved(n.Args)
			kept = append(kept, n)
		}
	}
	return kept, moved(results)
}
