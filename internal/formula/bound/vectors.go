package bound

import (
	"math"
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
)

// geometry is what a program's scalar operations say when they are read as vectors again. Intervals alone cannot see
// that a dot product of unit vectors is at most 1, or that a length moves no further than its vector.
type geometry struct {
	limits []interval // by node: its real values on the whole domain
	sides  [][]int    // by node: the components of which it is the length, or nil
	angles []bool     // by node: it is atan2 of the cross and the dot product of two unit vectors
}

// products returns the pairs whose products a node sums, or nil if it is anything else.
func products(nodes []formula.Node, id int) [][2]int {
	const most = 4
	var pairs [][2]int
	for pending := []int{id}; len(pending) > 0; {
		n := &nodes[pending[0]]
		switch pending = pending[1:]; {
		case len(pairs)+len(pending) >= most:
			return nil
		case n.Op == formula.Add:
			pending = append(pending, n.Args...)
		case n.Op == formula.Mul:
			pairs = append(pairs, [2]int{n.Args[0], n.Args[1]})
		default:
			return nil
		}
	}
	return pairs
}

// squares returns the nodes whose squares a node sums, or nil.
func squares(nodes []formula.Node, id int) []int {
	var sides []int
	for _, pair := range products(nodes, id) {
		if pair[0] != pair[1] {
			return nil
		}
		sides = append(sides, pair[0])
	}
	return sides
}

// member says that a node is, up to its sign, a component of a unit vector. The zero value says that it is none.
type member struct {
	vector    int // below zero for an input; else one more than the node of its squared length
	component int
	size      int
}

func newGeometry(nodes []formula.Node, d formula.Domain) geometry {
	g := geometry{limits: slices.Repeat([]interval{everything}, len(nodes)), sides: make([][]int, len(nodes))}
	g.angles = make([]bool, len(nodes))
	aboutOne := unitSquare(d.Precision)
	members := make([]member, len(nodes))
	for id := range nodes {
		n := &nodes[id]
		switch n.Op {
		case formula.Read:
			if unit, ok := d.UnitAt(n.Component); ok {
				members[id] = member{-1 - unit.First, n.Component, unit.Size}
			}
		case formula.Neg, formula.Convert:
			members[id] = members[n.Args[0]]
		case formula.Sqrt:
			g.sides[id] = squares(nodes, n.Args[0])
		case formula.Div, formula.Mul:
			members[id] = normalized(nodes, n)
		case formula.Call:
			g.angles[id] = n.Func == rounded.Atan2 && isCrossAndDot(nodes, g.sides[n.Args[0]], n.Args[1], members)
		case formula.Add:
			if size, self := unitDot(products(nodes, id), members); size > 0 {
				if g.limits[id] = within(aboutOne.high); self {
					g.limits[id].low = aboutOne.low
				}
			}
		}
		if members[id].vector > 0 {
			g.limits[id] = plusMinus1
		}
	}
	return g
}

// unitSquare encloses the squared length of a unit vector whose components were rounded.
func unitSquare(p rounded.Precision) interval { return one.add(within(math.Ldexp(2.5, -p.Bits()))) }

// normalized recognises v.x / length(v) and v.x * inversesqrt(dot(v, v)).
func normalized(nodes []formula.Node, n *formula.Node) member {
	for _, order := range [][2]int{{0, 1}, {1, 0}} {
		side, scale := n.Args[order[0]], &nodes[n.Args[order[1]]]
		overLength := n.Op == formula.Div && order[0] == 0 && scale.Op == formula.Sqrt
		timesInverse := n.Op == formula.Mul && scale.Op == formula.Call && scale.Func == rounded.Rsqrt
		if !overLength && !timesInverse {
			continue
		}
		if sides := squares(nodes, scale.Args[0]); slices.Contains(sides, side) {
			return member{1 + scale.Args[0], side, len(sides)}
		}
	}
	return member{}
}

// unitDot counts the products if each takes a different component from each of two unit vectors, and otherwise gives
// zero. It also reports whether they are the whole of one vector's squared length.
func unitDot(pairs [][2]int, members []member) (count int, self bool) {
	var seen [2][]member
	self = true
	for _, pair := range pairs {
		a, b := members[pair[0]], members[pair[1]]
		if a.vector > b.vector {
			a, b = b, a
		}
		for i, m := range []member{a, b} {
			if m.vector == 0 || slices.Contains(seen[i], m) || len(seen[i]) > 0 && seen[i][0].vector != m.vector {
				return 0, false
			}
			seen[i] = append(seen[i], m)
		}
		self = self && pair[0] == pair[1] && a.size == len(pairs)
	}
	return len(pairs), self
}

// isCrossAndDot reports whether sides are the cross product, up to signs, of the unit vectors whose dot product is given.
func isCrossAndDot(nodes []formula.Node, sides []int, dot int, members []member) bool {
	pairs := products(nodes, dot)
	if count, _ := unitDot(pairs, members); count != 3 || len(sides) != 3 {
		return false
	}
	for i, pair := range pairs {
		if members[pair[0]].vector > members[pair[1]].vector {
			pairs[i] = [2]int{pair[1], pair[0]}
		}
	}
	isProduct := func(id, a, b int) bool {
		args := nodes[id].Args
		return nodes[id].Op == formula.Mul && (args[0] == a && args[1] == b || args[0] == b && args[1] == a)
	}
	for i, this := range pairs {
		next := pairs[(i+1)%3]
		isMinor := func(id int) bool {
			left, right := nodes[id].Arg(0), nodes[id].Arg(1)
			areDiagonals := func(a, b int) bool { return isProduct(a, this[0], next[1]) && isProduct(b, next[0], this[1]) }
			return nodes[id].Op == formula.Sub && (areDiagonals(left, right) || areDiagonals(right, left))
		}
		if members[this[0]].size != 3 || members[this[1]].size != 3 || !slices.ContainsFunc(sides, isMinor) {
			return false
		}
	}
	return true
}

// angleError bounds the error that reaches such an angle. Its two operands are a point on the unit circle's upper half,
// so it turns by no more than that point moves.
func (a *analysis) angleError(rise, run *state) interval {
	moved := rise.err.square().add(run.err.square()).sqrt().high
	return plusMinus1.mul(point(moved).div(point(unitSquare(a.inputs).low).sub(point(moved)).clamp(notBelow0)))
}

// lengthError bounds the error that reaches a length before its own rounding: the length of its vector's error, plus
// what rounding the squares and their sums can add.
func (a *analysis) lengthError(id int) interval {
	var moved, size interval
	for _, side := range a.sides[id] {
		moved, size = moved.add(a.states[side].err.square()), size.add(a.states[side].float.square())
	}
	narrowest := rounded.Double
	for pending := []int{a.nodes[id].Args[0]}; len(pending) > 0; pending = pending[1:] {
		n := &a.nodes[pending[0]]
		if narrowest = min(narrowest, n.Precision); n.Op == formula.Add {
			pending = append(pending, n.Args...)
		}
	}
	if !a.states[a.nodes[id].Args[0]].float.bounded() {
		return everything
	}
	// A square is rounded at most once for each side, and the root halves that.
	count := float64(len(a.sides[id]))
	rounding := mulUp(size.sqrt().high, math.Ldexp(float64(0.51*count), -narrowest.Bits()))
	underflow := point(mulUp(count, narrowest.Tiniest())).sqrt().high
	return within(addUp(moved.sqrt().high, addUp(rounding, underflow)))
}
