package eval

import (
	"math"
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
)

// Screen clears whole batches of neighbouring points at a fraction of Run's cost, for programs without doubles.
// It computes in the processor's own float32 and float64, and bounds the error of the latter once for all the points.
// It gives up on a batch whose points do not all take the same branches.
type Screen struct {
	batch     *Batch
	own       []lanes  // by node
	current   []*lanes // by node: its own, or those of the side that it selects; nil until the batch needs them
	low, high []float64
}

// lanes are one node's values at the points of a batch.
type lanes struct {
	floats  [Size]float32
	reals   [Size]float64
	span    ball    // holds every real value
	slack   float64 // how far reals can be off
	inverse *lanes  // of a constant power of two, by which it is quicker to multiply
}

// NewScreen returns nil for a program that it cannot screen.
func NewScreen(b *Batch) *Screen {
	nodes := b.Program.Nodes
	s := &Screen{batch: b, own: make([]lanes, len(nodes)), current: make([]*lanes, len(nodes))}
	for id, n := range nodes {
		hasTwoArguments := n.Op == formula.Call && len(n.Args) == 2 && !b.constant[id]
		if n.Precision == rounded.Double || hasTwoArguments && (n.Func != rounded.Pow || !b.constant[n.Args[1]]) {
			return nil
		}
		if own := &s.own[id]; b.constant[id] {
			own.span, own.slack = b.balls[id], b.rough[id].radii[0]
			own.fill(b.Floats[id][0], own.span.Hi)
			fraction, exponent := math.Frexp(own.span.Hi)
			if fraction == 0.5 && max(exponent, -exponent) < 100 && own.span.Hi == b.Floats[id][0] {
				own.inverse = &lanes{}
				own.inverse.fill(1/own.span.Hi, 1/own.span.Hi)
			}
		}
	}
	return s
}

func (out *lanes) fill(stored, exact float64) {
	for i := range Size {
		out.floats[i], out.reals[i] = float32(stored), exact
	}
}

// Clears reports whether every point of a full batch surely has both results, and an error of at most limit.
// Each component of the points rises from its low to its high, or stays.
func (s *Screen) Clears(low, high []float64, limit float64) bool {
	b := s.batch
	b.Cost += Size * b.costs[roughTier] / 3
	s.low, s.high = low, high
	clear(s.current)
	for _, id := range b.Program.Results {
		if result := s.lanesOf(id); result == nil || !s.isWithin(result, limit) {
			return false
		}
	}
	return true
}

func (s *Screen) isWithin(result *lanes, limit float64) bool {
	least, measure := max(result.span.clearance(), 0), s.batch.Measure
	allowed := limit - result.slack // at every point
	switch measure {
	case Relative:
		allowed = mul(limit, least) - result.slack
	case ULPs:
		allowed = mul(limit, s.batch.Program.Precision.Gap(least)) - result.slack
	}
	for i := range Size {
		miss := float64(result.floats[i]) - result.reals[i]
		if miss <= allowed && -miss <= allowed {
			continue
		}
		size := math.Abs(result.reals[i]) - result.slack
		if measure != Relative || !(size > 0 && (math.Abs(miss)+result.slack)/size <= limit) {
			return false
		}
	}
	return isFinite(allowed)
}

// lanesOf works out a node and what it needs. It returns nil if the real values are in doubt.
func (s *Screen) lanesOf(id int) *lanes {
	if s.current[id] != nil {
		return s.current[id]
	}
	n, out := &s.batch.Program.Nodes[id], &s.own[id]
	switch {
	case s.batch.constant[id]:
	case n.Op == formula.Read:
		s.read(n, out)
	case n.Op == formula.Select:
		out = s.selected(n)
	default:
		var operands [3]*lanes
		for i := range operands {
			if operands[i] = s.lanesOf(n.Arg(i)); operands[i] == nil {
				return nil
			}
		}
		out.enclose(n, operands[0], operands[1], operands[2])
		if !out.span.known() {
			return nil
		}
		out.compute(n, operands[0], operands[1], operands[2])
	}
	if out == nil || !out.span.known() || !isFinite(out.slack) {
		return nil
	}
	s.current[id] = out
	return out
}

func (s *Screen) read(n *formula.Node, out *lanes) {
	low, high := s.low[n.Component], s.high[n.Component]
	out.span = exactly(low)
	if low != high {
		out.span = inexact(rounded.Pair{Hi: low}, high-low)
	}
	out.reals = [Size]float64(s.batch.Inputs[n.Component])
	if n.Precision == rounded.Half {
		out.readHalves()
		return
	}
	for i := range Size {
		out.floats[i] = float32(out.reals[i])
	}
}

// selected returns the side that both programs take at every point, or nil if there is none.
func (s *Screen) selected(n *formula.Node) *lanes {
	switch holds, settled := s.decide(n.Args[0]); {
	case !settled:
		return nil
	case holds:
		return s.lanesOf(n.Args[1])
	}
	return s.lanesOf(n.Args[2])
}

// decide returns whether a condition holds, and whether that is so in both programs at every point.
func (s *Screen) decide(id int) (holds, settled bool) {
	n := &s.batch.Program.Nodes[id]
	if n.Op != formula.Less && n.Op != formula.AtMost {
		condition := s.lanesOf(id)
		if condition == nil {
			return false, false
		}
		sign, certain := condition.span.sign()
		differs := func(x float32) bool { return (x != 0) != (sign != 0) }
		return sign != 0, certain && !slices.ContainsFunc(condition.floats[:], differs)
	}
	// An order is the commonest condition, and needs no lanes of its own.
	below, above := s.lanesOf(n.Args[0]), s.lanesOf(n.Args[1])
	if below == nil || above == nil {
		return false, false
	}
	sign, certain := difference(n, below.span, above.span).sign()
	if sign > 0 {
		below, above = above, below
	}
	for i := range Size {
		if !(below.floats[i] < above.floats[i]) {
			return false, false
		}
	}
	return sign < 0, certain && sign != 0
}

func (a ball) most() float64 { return a.size() + a.radius }

// enclose sets the span, and the slack of reals that compute will give.
func (out *lanes) enclose(n *formula.Node, x, y, z *lanes) {
	out.span = applyToBalls(n, x.span, y.span, z.span)
	ofProduct := mul(x.span.most()+x.slack, y.slack) + mul(y.span.most(), x.slack)
	var brought float64
	switch n.Op {
	case formula.Add, formula.Sub, formula.Min, formula.Max:
		brought = x.slack + y.slack
	case formula.Mul:
		brought = ofProduct
	case formula.FMA:
		brought = ofProduct + z.slack + mul(mul(x.span.most(), y.span.most())+ofProduct, roughError)
	case formula.Div:
		brought = (x.slack + mul(out.span.most(), y.slack)) / max(y.span.clearance()-y.slack, 0)
	case formula.Fmod:
		brought = x.slack + mul(math.Abs(wholeQuotient(x, y)), y.slack) + mul(x.span.most()+x.slack, 2*roughError)
	case formula.Sqrt:
		brought = x.slack / math.Sqrt(x.span.clearance())
	case formula.Call:
		inX, inY := slopes(n.Func, x.span.Hi, x.span.radius+2*x.slack, y.span.Hi, exponentSlack(n, y), out.span.most())
		brought = mul(inX, x.slack) + mul(inY, exponentSlack(n, y))
	case formula.Convert, formula.Neg, formula.Abs:
		brought = x.slack
	}
	out.slack = brought + mul(out.span.most()+brought, roughError) + roughFloor
	if out.span.isZero() && brought == 0 {
		out.slack = 0
	}
}

// exponentSlack is the slack of a function's second argument, if it has one.
func exponentSlack(n *formula.Node, y *lanes) float64 { return pick(len(n.Args) == 2, y.slack, 0) }

// wholeQuotient is how often y goes into x, where their spans have shown that to be the same at every point.
func wholeQuotient(x, y *lanes) float64 { return x.span.div(y.span).whole(formula.Trunc).Hi }
