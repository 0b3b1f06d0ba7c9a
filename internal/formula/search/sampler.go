package search

import (
	"math"
	"math/rand/v2"
	"slices"

	"ulpscope/internal/formula"
)

// Sampler draws and varies points of a task's domain, the same ones every time.
type Sampler struct {
	domain formula.Domain
	free   []int
	inputs []formula.Input // those with a free component
	random *rand.PCG
}

// NewSampler starts a task's sequence of points.
func NewSampler(task Task) *Sampler {
	s := &Sampler{domain: task.Domain, random: rand.NewPCG(1, 2)}
	live := task.Program.Live()
	for _, input := range task.Program.Inputs {
		_, isUnit := task.Domain.UnitAt(input.First)
		before := len(s.free)
		for c := input.First; c < input.First+input.Size; c++ {
			if task.Domain.Low[c] != task.Domain.High[c] && (slices.Contains(live, c) || isUnit && input.Used) {
				s.free = append(s.free, c)
			}
		}
		if len(s.free) > before {
			s.inputs = append(s.inputs, input)
		}
	}
	return s
}

func (s *Sampler) below(n int) int { return int((s.random.Uint64() >> 32) * uint64(n) >> 32) }

// share is uniform from 0 to 1.
func (s *Sampler) share() float64 { return float64(s.random.Uint64()>>11) * 0x1p-53 }

// signed is uniform from −1 to 1.
func (s *Sampler) signed() float64 { return float64(int64(s.random.Uint64())) * 0x1p-63 }

// halved returns 2^−n.
func halved(n int) float64 { return math.Float64frombits(uint64(1023-n) << 52) }

// between returns the number that lies a share of the way from low to high, without overflow.
func between(low, high, share float64) float64 { return float64(low*(1-share)) + float64(high*share) }

func (s *Sampler) uniform(c int) float64 {
	return s.domain.Nearest(c, between(s.domain.Low[c], s.domain.High[c], s.share()))
}

// anyValue gives each value of the range an equal chance, and so each magnitude.
func (s *Sampler) anyValue(c int) float64 {
	p := s.domain.Precision
	low, high := p.Ordinal(s.domain.Low[c]), p.Ordinal(s.domain.High[c])
	return p.Value(low + int64(s.random.Uint64()%(uint64(high-low)+1)))
}

// landmark returns a value where formulas often break: an end, zero, or one.
func (s *Sampler) landmark(c int) float64 {
	low, high := s.domain.Low[c], s.domain.High[c]
	return s.domain.Nearest(c, [...]float64{low, low, high, high, 0, 0, 1, -1}[s.below(8)])
}

// Even fills point with values spread evenly over their ranges.
func (s *Sampler) Even(point []float64) {
	copy(point, s.domain.Low)
	for _, c := range s.free {
		point[c] = s.uniform(c)
	}
	s.settle(point)
}

// Draw fills point, favouring the places where formulas break: ends, zeros, small magnitudes, equal and opposite inputs.
func (s *Sampler) Draw(point []float64) {
	copy(point, s.domain.Low)
	style := s.below(8)
	for _, c := range s.free {
		switch own := s.below(4); {
		case style == 0 || style == 1 && own < 2:
			point[c] = s.landmark(c)
		case style == 2 || style == 3 && own < 2:
			point[c] = s.anyValue(c)
		case style == 4:
			point[c] = s.domain.Nearest(c, between(s.landmark(c), s.uniform(c), halved(s.below(12))))
		default:
			point[c] = s.uniform(c)
		}
	}
	s.settle(point)
	if style == 7 || style < 3 && s.below(4) == 0 {
		s.align(point)
	}
}

// Points draws so many points.
func (s *Sampler) Points(count int) [][]float64 {
	points := make([][]float64, count)
	for i := range points {
		points[i] = make([]float64, len(s.domain.Low))
		s.Draw(points[i])
	}
	return points
}

// align makes one input equal or opposite to another, or nearly so.
func (s *Sampler) align(point []float64) {
	if len(s.inputs) < 2 {
		return
	}
	to, from := s.inputs[s.below(len(s.inputs))], s.inputs[s.below(len(s.inputs))]
	if to.Size != from.Size {
		return
	}
	sign := float64(1 - 2*s.below(2))
	blur := float64(s.below(2)) * halved(s.below(s.domain.Precision.Bits()))
	for i := range to.Size {
		point[to.First+i] = s.domain.Nearest(to.First+i, float64(sign*point[from.First+i])*(1+float64(blur*s.signed())))
	}
	s.settle(point)
}

// settle puts unit vectors back on their spheres.
func (s *Sampler) settle(point []float64) {
	for _, unit := range s.domain.Units {
		s.domain.Normalize(point[unit.First : unit.First+unit.Size])
	}
}

// nudge moves one component by up to a share of its range, or of its own size.
func (s *Sampler) nudge(point []float64, c int, share float64, ofRange bool) {
	reach := math.Abs(point[c])
	if ofRange || reach == 0 {
		reach = float64(s.domain.High[c]/2) - float64(s.domain.Low[c]/2)
	}
	step := float64(reach * share)
	step = max(step, 2*s.domain.Precision.Spacing(point[c]))
	point[c] = s.domain.Nearest(c, point[c]+float64(step*s.signed()))
}

// vary changes a point, mostly in one component, so that the roundings that depend on the others alone are kept.
func (s *Sampler) vary(point []float64) {
	changes := 1
	switch s.below(16) {
	case 0:
		changes = len(s.free)
	case 1, 2, 3:
		changes = 2
	}
	halvings := s.below(s.domain.Precision.Bits())
	if s.below(2) == 0 {
		halvings = s.below(14)
	}
	for range changes {
		c := s.free[s.below(len(s.free))]
		switch kind := s.below(32); kind {
		case 0:
			point[c] = s.landmark(c)
		case 1:
			point[c] = s.domain.Nearest(c, -point[c])
		case 2:
			point[c] = s.domain.Nearest(c, point[c]*[...]float64{0.5, 2}[s.below(2)])
		default:
			s.nudge(point, c, halved(halvings), kind&1 == 0)
		}
	}
	s.settle(point)
}
