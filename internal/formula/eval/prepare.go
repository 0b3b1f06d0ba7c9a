package eval

import (
	"math"
	"math/big"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
)

func hasNarrowStep(p *formula.Program) bool {
	for i := range p.Nodes {
		if n := &p.Nodes[i]; n.Precision < rounded.Double && n.Op > formula.Const && n.Rounds() {
			return true
		}
	}
	return false
}

// prepare gives a node its rough column and its costs, and works it out now if it is constant.
func (b *Batch) prepare(id int) {
	n := &b.Program.Nodes[id]
	b.constant[id] = n.Op != formula.Read
	for _, arg := range n.Args {
		b.constant[id] = b.constant[id] && b.constant[arg]
	}
	own := column{make([]float64, Size), make([]float64, Size)}
	switch n.Op {
	case formula.Read:
		own.centres = b.Inputs[n.Component]
	case formula.Convert:
		own = b.rough[n.Args[0]]
	}
	b.rough = append(b.rough, own)
	for tier, cost := range costsOf(n) {
		if !b.constant[id] || tier == int(exactTier) {
			b.costs[tier] += cost
		}
	}
	if b.constant[id] {
		value := constantBall(n)
		if n.Op != formula.Const {
			value = applyToBalls(n, b.balls[n.Arg(0)], b.balls[n.Arg(1)], b.balls[n.Arg(2)])
		}
		if _, certain := value.sign(); !certain && !value.isUndefined() {
			value = b.exactConstant(id)
		}
		b.balls[id] = value
		fill(own.centres, value.Hi)
		fill(own.radii, pick(value.known(), mul(value.radius+math.Abs(value.Lo), 2), inf))
	}
}

// exactConstant settles a constant such as sin(PI) once, which would otherwise leave every point in doubt.
func (b *Batch) exactConstant(id int) ball {
	part := formula.Program{Precision: b.Program.Nodes[id].Precision}
	part.Nodes, part.Results = formula.Prune(b.Program.Nodes[:id+1], []int{id})
	outcome := At(&part, Absolute, nil)
	b.Cost += costsOf(&part.Nodes[len(part.Nodes)-1])[exactTier] * outcome.effort
	switch exact := outcome.reals[part.Results[0]]; {
	case exact.missing:
		return undefined
	case outcome.Real == nil:
		return unknown
	case outcome.Real[0].Sign() == 0:
		return ball{}
	case exact.exact != nil:
		return constantBall(&formula.Node{Op: formula.Const, Exact: exact.exact})
	}
	centre := outcome.pairs()[0]
	return inexact(centre, mul(math.Abs(centre.Hi), 0x1p-62))
}

// costsOf says roughly what one operation costs in each tier. The first includes the float operation.
func costsOf(n *formula.Node) [3]int64 {
	switch {
	case n.Op == formula.Call && n.Precision == rounded.Double:
		return [3]int64{200, 200, 40_000}
	case n.Op == formula.Call:
		return [3]int64{70, 200, 40_000}
	case n.Op >= formula.Add && n.Op <= formula.Mul || n.Op <= formula.Convert:
		return [3]int64{3, 18, 1500}
	}
	return [3]int64{9, 30, 3000}
}

func constantBall(n *formula.Node) ball {
	if n.Op != formula.Const {
		return unknown
	}
	value := rounded.Pi(128)
	if n.Exact != nil {
		value = new(big.Float).SetPrec(128).SetRat(n.Exact)
	}
	centre := rounded.PairOf(value)
	if n.Exact != nil {
		if x, isExact := n.Exact.Float64(); isExact {
			return exactly(x)
		}
	}
	return inexact(centre, 0)
}

// Constant returns the values of a node that no input reaches: as stored, and in real numbers within a radius.
func (b *Batch) Constant(id int) (stored float64, exact rounded.Pair, radius float64, ok bool) {
	value := b.balls[id]
	return b.Floats[id][0], value.Pair, value.radius, b.constant[id] && value.known()
}
