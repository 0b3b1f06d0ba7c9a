package bound

import "ulpscope/internal/formula"

// centred narrows real values by the mean value theorem: a node lies within its slopes times the box's reach of its
// value at the box's centre. Plain intervals cannot see that sqrt(x + 1) and sqrt(x) move together, and this can.
type centred struct {
	free    []int
	offsets []interval   // of the box from its centre, by free component
	centres []interval   // by node
	slopes  [][]interval // by node and free component
}

func newCentred(nodes int, free []int) *centred {
	c := &centred{free: free, offsets: make([]interval, len(free)), centres: make([]interval, nodes)}
	for range nodes {
		c.slopes = append(c.slopes, make([]interval, len(free)))
	}
	return c
}

// narrow returns a tighter enclosure of a node's real values, given its operands' and its own plain one.
func (a *analysis) narrow(id int, box []interval) interval {
	c, n, plain := a.centred, &a.nodes[id], a.states[id].real
	slopes := c.slopes[id]
	clear(slopes)
	a.steps += 1 + len(slopes)/2
	if n.Op == formula.Read {
		side := box[n.Component]
		c.centres[id] = point(side.middle()).clamp(side)
		for i, component := range c.free {
			if component == n.Component {
				slopes[i], c.offsets[i] = one, side.sub(c.centres[id])
			}
		}
		return plain
	}
	weights, centre, smooth := a.realWeights(id)
	c.centres[id] = centre
	narrowed := centre
	for i := range slopes {
		for j, arg := range n.Args {
			slopes[i] = slopes[i].add(weights[j].mul(c.slopes[arg][i]))
		}
		if !smooth {
			slopes[i] = everything
		}
		narrowed = narrowed.add(slopes[i].mul(c.offsets[i]))
	}
	if !smooth {
		return plain
	}
	return plain.clamp(narrowed)
}

// realWeights encloses a node's slope in each operand and its value at the centre, and reports whether it has no jump.
func (a *analysis) realWeights(id int) (weights [3]interval, centre interval, smooth bool) {
	n := &a.nodes[id]
	var operands [3]state
	var centres [3]interval
	for i := range operands {
		arg := n.Arg(i)
		operands[i] = state{float: a.states[arg].real, real: a.states[arg].real, err: one}
		if centres[i] = a.centred.centres[arg]; a.constant[arg] {
			centres[i] = a.states[arg].real
		}
	}
	s := state{real: a.states[id].real}
	switch then, otherwise := sides(operands[0].real); {
	case n.Op == formula.Const || n.Op == formula.Select && then && otherwise:
		return weights, s.real, false
	case n.Op == formula.Select && then:
		return [3]interval{1: one}, centres[1], true
	case n.Op == formula.Select:
		return [3]interval{2: one}, centres[2], true
	}
	s.weigh(n, &operands[0], &operands[1], s.real)
	if n.Op.Integral() && !s.real.isPoint() {
		s.own = everything
	}
	return s.weights, span(n, centres[0], centres[1], centres[2]), s.own == zero
}
