package world

import (
	"fmt"
	"math"

	"ulpscope/internal/ieee"
)

// Space is how a world stores positions and computes with offsets.
type Space struct {
	local arithmetic
	step  float64 // of fixed-point positions; 0 when positions are floats too
}

// StandIn returns the format that the models run in when asked for f. It is f itself unless f is wider than the
// float64 that carries the values, or has no sign for the offsets.
func StandIn(f ieee.Format) ieee.Format {
	if f.ExpBits <= 11 && f.FracBits <= 52 && !f.Unsigned {
		return f
	}
	standIn, _ := ieee.ParseFormat(fmt.Sprintf("e%dm%d", min(f.ExpBits, 11), min(f.FracBits, 52)))
	return standIn
}

// SpaceOf returns the space whose positions and offsets are in StandIn(f).
func SpaceOf(f ieee.Format) Space { return Space{local: arithmeticOf(StandIn(f))} }

var floatSpace = SpaceOf(ieee.F32)

func (s *Space) gap(position float64) float64 {
	if s.step > 0 {
		return s.step
	}
	return s.local.gap(position)
}

// move returns the stored position + offset.
func (s *Space) move(position, offset Vec) Vec {
	if s.step == 0 {
		return s.sum(position, offset)
	}
	for i := range position {
		position[i] += mul(math.RoundToEven(offset[i]/s.step), s.step)
	}
	return position
}

// between returns the offset from one stored position to another.
func (s *Space) between(from, to Vec) Vec { return s.sum(to, from.Neg()) }

func (s *Space) round(v Vec) Vec { return s.sum(v, Vec{}) }

func (s *Space) sum(v, w Vec) Vec {
	a := &s.local
	return Vec{a.add(v[0], w[0]), a.add(v[1], w[1]), a.add(v[2], w[2])}
}

// scale returns fl(fl(v) × fl(k)).
func (s *Space) scale(v Vec, k float64) Vec {
	a := &s.local
	v, k = s.round(v), a.add(k, 0)
	return Vec{a.mul(v[0], k), a.mul(v[1], k), a.mul(v[2], k)}
}

func (s *Space) dot(v, w Vec) float64 {
	a := &s.local
	return a.add(a.add(a.mul(v[0], w[0]), a.mul(v[1], w[1])), a.mul(v[2], w[2]))
}
