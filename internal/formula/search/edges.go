package search

import (
	"math"
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
)

// edge gives a point's distance, in the float program, from a place where something breaks: the end of a domain, a
// pole or a jump. Random points almost never land on one.
type edge func(i int) float64

func (s *searcher) edges() []edge {
	var all []edge
	floats := s.batch.Floats
	for id := range s.Program.Nodes {
		n := &s.Program.Nodes[id]
		if _, _, _, constant := s.batch.Constant(id); constant {
			continue
		}
		if e := edgeOf(n, floats[n.Arg(0)], floats[n.Arg(1)], floats[id]); e != nil {
			if _, _, _, fixedDivisor := s.batch.Constant(n.Arg(1)); n.Op != formula.Div || !fixedDivisor {
				all = append(all, e)
			}
		}
	}
	if s.Measure != eval.Absolute {
		all = append(all, func(i int) float64 {
			var size float64
			for _, id := range s.Program.Results {
				size += math.Abs(floats[id][i])
			}
			return size
		})
	}
	return all
}

func edgeOf(n *formula.Node, a, b, result []float64) edge {
	fromZero := func(i int) float64 { return math.Abs(a[i]) }
	fromWhole := func(x float64) float64 { return math.Abs(x - math.RoundToEven(x)) }
	switch {
	case n.Op == formula.Sqrt:
		return fromZero
	case n.Op == formula.Div:
		return func(i int) float64 { return math.Abs(b[i]) }
	case n.Op.Compares():
		return func(i int) float64 { return math.Abs(a[i] - b[i]) }
	case n.Op == formula.Round:
		return func(i int) float64 { return 0.5 - fromWhole(a[i]) }
	case n.Op.Integral():
		return func(i int) float64 { return fromWhole(a[i]) }
	case n.Op == formula.Fmod:
		return func(i int) float64 { return fromWhole(a[i] / b[i]) }
	case n.Op != formula.Call:
		return nil
	}
	switch n.Func {
	case rounded.Log, rounded.Log2, rounded.Rsqrt, rounded.Pow, rounded.Atan2:
		return fromZero
	case rounded.Asin, rounded.Acos:
		return func(i int) float64 { return math.Abs(1 - math.Abs(a[i])) }
	case rounded.Tan:
		return func(i int) float64 { return 1 / math.Abs(result[i]) }
	}
	return nil
}

// approach is one climber's way towards one edge. Its stride grows with each success and shrinks with each failure.
type approach struct {
	edge     edge
	point    []float64
	distance float64
	stride   float64
	ofRange  bool
	lingered int // rounds spent at the shortest stride
}

// approachEdges sends each climber to one edge after another. Their points are judged on the way, like any others.
func (s *searcher) approachEdges(until float64) {
	edges := s.edges()
	if len(edges) == 0 {
		return
	}
	approaches := make([]approach, eval.Size)
	shortest := halved(s.Domain.Precision.Bits() + 2)
	for s.before(until) {
		next := 0
		s.round(func(c *climber) {
			a := &approaches[next]
			if next++; a.edge == nil || a.lingered > 40 {
				s.Draw(c.point)
				*a = approach{edges[s.below(len(edges))], slices.Clone(c.point), math.Inf(1), 0.25, s.below(4) > 0, 0}
				return
			}
			copy(c.point, a.point)
			s.stride(c.point, a)
		})
		for i := range approaches {
			a := &approaches[i]
			distance := a.edge(i)
			if distance < a.distance {
				a.stride = min(a.stride*2, 1)
			} else if a.stride *= 0.7; a.stride < shortest {
				a.stride = shortest
				a.lingered++
			}
			if distance <= a.distance {
				a.distance = distance
				copy(a.point, s.climbers[i].point)
			}
		}
	}
}

func (s *searcher) stride(point []float64, a *approach) {
	only := s.below(2 * len(s.free))
	for i, c := range s.free {
		if only >= len(s.free) || only == i {
			s.nudge(point, c, a.stride, a.ofRange)
		}
	}
	s.settle(point)
}
