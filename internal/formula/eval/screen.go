package eval

import (
	"math"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
)

// Screen clears whole batches of neighbouring points at a third of Run's cost, for plain arithmetic in single precision.
// It computes in the processor's own float32 and float64, and bounds the error of the latter once for all the points.
type Screen struct {
	batch  *Batch
	floats [][Size]float32
	reals  [][Size]float64
	spans  []ball    // by node: holds its real value at every point
	slack  []float64 // by node: how far reals can be off
}

// NewScreen returns nil for a program that it cannot screen.
func NewScreen(b *Batch) *Screen {
	nodes := b.Program.Nodes
	s := &Screen{
		batch: b, floats: make([][Size]float32, len(nodes)), reals: make([][Size]float64, len(nodes)),
		spans: make([]ball, len(nodes)), slack: make([]float64, len(nodes)),
	}
	for id, n := range nodes {
		plain := n.Op == formula.Read || n.Op == formula.Neg || n.Op == formula.Sqrt || n.Op >= formula.Add && n.Op <= formula.Div
		if n.Precision != rounded.Single || !plain && !b.constant[id] || len(b.Program.Results) > 1 {
			return nil
		}
		if b.constant[id] {
			s.spans[id], s.slack[id] = b.balls[id], b.rough[id].radii[0]
			for i := range Size {
				s.floats[id][i], s.reals[id][i] = float32(b.Floats[id][0]), b.balls[id].Hi
			}
		}
	}
	return s
}

// Clears reports whether every point of a full batch surely has both results, and an error of at most limit.
// Each component of the points lies between its low and its high.
func (s *Screen) Clears(low, high []float64, limit float64) bool {
	b := s.batch
	b.Cost += Size * b.costs[roughTier] / 3
	for id := range b.Program.Nodes {
		if !b.constant[id] {
			s.enclose(id, low, high)
			s.compute(id)
		}
	}
	result := b.Program.Results[0]
	// The error may be at most allowed plus that share of the real result.
	slack := s.slack[result]
	allowed, share := limit-slack, 0.0
	switch b.Measure {
	case Relative:
		allowed, share = -mul(slack, 1+limit), limit
	case ULPs:
		allowed = mul(limit, rounded.Single.Gap(max(s.spans[result].clearance(), 0))) - slack
	}
	floats, reals := &s.floats[result], &s.reals[result]
	for i := range Size {
		if !(math.Abs(float64(floats[i])-reals[i]) <= allowed+mul(share, math.Abs(reals[i]))) {
			return false
		}
	}
	return isFinite(allowed)
}

func (s *Screen) enclose(id int, low, high []float64) {
	n := &s.batch.Program.Nodes[id]
	if n.Op == formula.Read {
		s.spans[id] = inexact(rounded.Pair{Hi: low[n.Component]}, high[n.Component]-low[n.Component])
		return
	}
	x, y, xSlack, ySlack := s.spans[n.Arg(0)], s.spans[n.Arg(1)], s.slack[n.Arg(0)], s.slack[n.Arg(1)]
	span := applyToBalls(n, x, y, x)
	most := func(a ball) float64 { return a.size() + a.radius }
	brought := xSlack + ySlack
	switch n.Op {
	case formula.Mul:
		brought = mul(most(x)+xSlack, ySlack) + mul(most(y), xSlack)
	case formula.Div:
		brought = (xSlack + mul(most(span), ySlack)) / max(y.clearance()-ySlack, 0)
	case formula.Sqrt:
		brought = xSlack / math.Sqrt(x.clearance())
	}
	s.spans[id], s.slack[id] = span, brought+mul(most(span)+brought, roughError)+roughFloor
}

func (s *Screen) compute(id int) {
	n := &s.batch.Program.Nodes[id]
	floats, x, y := &s.floats[id], &s.floats[n.Arg(0)], &s.floats[n.Arg(1)]
	reals, a, b := &s.reals[id], &s.reals[n.Arg(0)], &s.reals[n.Arg(1)]
	switch n.Op {
	case formula.Read:
		for i, value := range (*[Size]float64)(s.batch.Inputs[n.Component]) {
			floats[i], reals[i] = float32(value), value
		}
	case formula.Neg:
		for i := range Size {
			floats[i], reals[i] = -x[i], -a[i]
		}
	case formula.Sqrt:
		for i := range Size {
			floats[i], reals[i] = float32(math.Sqrt(float64(x[i]))), math.Sqrt(a[i])
		}
	case formula.Add:
		for i := range Size {
			floats[i], reals[i] = x[i]+y[i], a[i]+b[i]
		}
	case formula.Sub:
		for i := range Size {
			floats[i], reals[i] = x[i]-y[i], a[i]-b[i]
		}
	case formula.Mul:
		for i := range Size {
			floats[i], reals[i] = x[i]*y[i], a[i]*b[i]
		}
	case formula.Div:
		for i := range Size {
			floats[i], reals[i] = x[i]/y[i], a[i]/b[i]
		}
	}
}
