// Package depth works out exactly how finely a depth buffer separates surfaces under a perspective projection.
package depth

import (
	"math/big"

	"ulpscope/internal/ieee"
)

// Buffer is a way to store a depth from 0 to 1.
type Buffer struct {
	Name, Title string
	Bits        int  // of a normalised integer; 0 for float32
	Reversed    bool // the near plane is stored as 1 and the far plane as 0
}

// Buffers lists the buffers in common use.
var Buffers = []Buffer{
	{Name: "unorm16", Title: "16-bit", Bits: 16},
	{Name: "unorm24", Title: "24-bit", Bits: 24},
	{Name: "float32", Title: "float"},
	{Name: "float32_reversed", Title: "reversed float", Reversed: true},
}

// Frustum is a pair of clipping planes, with 0 < Near < Far. A nil Far is infinitely far.
type Frustum struct{ Near, Far *big.Rat }

// stretch returns far / (far − near), which is 1 without a far plane.
func (f Frustum) stretch() ieee.Ratio {
	if f.Far == nil {
		return ieee.RatioOf(big.NewRat(1, 1))
	}
	far := ieee.RatioOf(f.Far)
	return far.Quo(far.Sub(ieee.RatioOf(f.Near)))
}

// depth returns stretch × (z − near) / z. Both its parts are linear in z's numerator, which stored relies on.
func (f Frustum) depth(z ieee.Ratio) ieee.Ratio {
	whole := new(big.Int).Mul(z.Num, f.Near.Denom())
	beyond := new(big.Int).Sub(whole, new(big.Int).Mul(z.Den, f.Near.Num()))
	return f.stretch().Mul(ieee.Ratio{Num: beyond, Den: whole})
}

// slope returns the derivative of depth at z.
func (f Frustum) slope(z ieee.Ratio) ieee.Ratio {
	return f.stretch().Mul(ieee.RatioOf(f.Near)).Quo(z.Mul(z))
}

// Resolution returns the distance that one step of the buffer covers at z.
func (b Buffer) Resolution(f Frustum, z *big.Rat) *big.Rat {
	at := ieee.RatioOf(z)
	return b.step(f.depth(at)).Quo(f.slope(at)).Rat()
}

// Resolutions returns the Resolution of each of Buffers at z, as the nearest float64.
func (f Frustum) Resolutions(z *big.Rat) []float64 {
	depth, slope := f.depth(ieee.RatioOf(z)), f.slope(ieee.RatioOf(z))
	all := make([]float64, len(Buffers))
	for i, b := range Buffers {
		all[i] = b.step(depth).Quo(slope).Float64()
	}
	return all
}

// step returns the gap between the buffer's values at a depth.
func (b Buffer) step(depth ieee.Ratio) ieee.Ratio {
	if b.Bits > 0 {
		return ieee.RatioOf(b.unormStep())
	}
	return ieee.RatioOf(b.oriented(depth).Nearest(ieee.F32).Gap())
}

func (b Buffer) unormStep() *big.Rat { return big.NewRat(1, 1<<b.Bits-1) }

// oriented returns what the buffer rounds for a depth: a float's value, or the number of an integer's half steps.
func (b Buffer) oriented(depth ieee.Ratio) ieee.Ratio {
	switch {
	case b.Bits > 0:
		depth.Num = new(big.Int).Mul(depth.Num, big.NewInt(2*(1<<b.Bits-1)))
	case b.Reversed:
		depth.Num = new(big.Int).Sub(depth.Den, depth.Num)
	}
	return depth
}

// stored returns the bits that the buffer holds for a surface at z, and at count − 1 more places that each lie
// one move nearer: the true depth, rounded once to the nearest.
func (b Buffer) stored(f Frustum, z, move ieee.Ratio, count int) []uint64 {
	// Over one denominator, every move takes the same from each part of the depth.
	next := z.Sub(move)
	first := b.oriented(f.depth(ieee.Ratio{Num: new(big.Int).Mul(z.Num, move.Den), Den: next.Den}))
	second := b.oriented(f.depth(next))
	num, den := first.Num, first.Den
	numFall, denFall := new(big.Int).Sub(num, second.Num), new(big.Int).Sub(den, second.Den)
	var halves, rest big.Int
	held := make([]uint64, count)
	for i := range held {
		if b.Bits > 0 {
			halves.QuoRem(num, den, &rest)
			held[i] = (halves.Uint64() + 1) / 2
		} else {
			held[i] = ieee.Ratio{Num: num, Den: den}.Nearest(ieee.F32).Uint64()
		}
		num.Sub(num, numFall)
		den.Sub(den, denFall)
	}
	return held
}

// Ties slides two surfaces, separation apart, towards the eye from z in count even moves that cover span. It
// reports for each place whether the buffer holds one value for both, so that the one drawn last, or first, wins.
// It ends early at the near plane.
func (b Buffer) Ties(f Frustum, z, separation, span *big.Rat, count int) []bool {
	front, move := sub(z, separation), quo(span, big.NewRat(int64(count), 1))
	room := sub(front, f.Near)
	if room.Sign() < 0 {
		return nil
	}
	if room.Cmp(span) < 0 {
		moves := quo(room, move)
		count = int(new(big.Int).Quo(moves.Num(), moves.Denom()).Int64()) + 1
	}
	fronts := b.stored(f, ieee.RatioOf(front), ieee.RatioOf(move), count)
	backs := b.stored(f, ieee.RatioOf(z), ieee.RatioOf(move), count)
	ties := make([]bool, count)
	for i := range ties {
		ties[i] = fronts[i] == backs[i]
	}
	return ties
}

// LeastNear returns a near plane from which the buffer's resolution at z is no coarser than want, and false if no
// plane in front of z is. It is the least such plane unless a float's depth lands below 1/2, where its gaps are finer.
func (b Buffer) LeastNear(far, z, want *big.Rat) (*big.Rat, bool) {
	gaps := []*big.Rat{ieee.Pow2(-24), ieee.Pow2(-23)} // below 1, and at 1
	if b.Bits > 0 {
		gaps = []*big.Rat{b.unormStep()}
	}
	for _, gap := range gaps {
		// resolution = gap × z² × (1/near − 1/far)
		near := quo(want, mul(gap, mul(z, z)))
		if far != nil {
			near.Add(near, new(big.Rat).Inv(far))
		}
		near.Inv(near)
		if near.Cmp(z) < 0 && b.Resolution(Frustum{near, far}, z).Cmp(want) <= 0 {
			return near, true
		}
	}
	return nil, false
}

func sub(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }
func mul(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }
func quo(a, b *big.Rat) *big.Rat { return new(big.Rat).Quo(a, b) }
