package quant

import "math"

// This file undoes spread's encoder exactly, so that the proof of the commonest codec need not search for the
// ends of its runs. TestInvertingFindsTheRunsThatSearchingDoes holds it to the real encoder.

// A float32 held as a double has this many zeros at the end of its pattern.
const (
	spareBits = 52 - 23
	spareMask = 1<<spareBits - 1
	halfPlace = 1 << (spareBits - 1)
)

// invertible reports whether every step of invert is exact.
func (s *spread) invertible() bool {
	halvesAreFloats := s.count < 1<<21
	offsetsAreNormal := s.span >= 0x1p-100
	offsetsFitADouble := s.base == 0 || abs(s.base) >= s.span*0x1p-26
	return halvesAreFloats && offsetsAreNormal && offsetsFitADouble && s.mask < 0
}

// ceil32 returns, as a double's pattern, the least float32 that is at least the positive v.
func ceil32(v float64) uint64 { return (math.Float64bits(v) + spareMask) &^ spareMask }

// halfwayBelow returns the point from which reals round up to a positive float32, given as a double's pattern.
func halfwayBelow(pattern uint64) float64 { return math.Float64frombits(pattern - halfPlace) }

// invert works back from each next rank to the least result of each operation that reaches it.
func (s *spread) invert(b *batch, start, rank int64, count int) {
	steps, span := float64(s.count), float64(s.span)
	startOffset := float64(fromOrdinal(start)) - float64(s.base)
	perGap := 1 / Gap(fromOrdinal(start))
	scaled := float64(rank) + 0.5
	for i := range b.ends[:count] {
		// scaled is an even float, so a product that ties rounds up to it. A quotient cannot tie.
		fraction := ceil32(halfwayBelow(math.Float64bits(scaled)) / steps)
		offset := ceil32(halfwayBelow(fraction) * span)
		// A difference that ties stays below an odd offset, and otherwise the last double before it does.
		odd := offset >> spareBits & 1
		lastOffset := halfwayBelow(offset - 1 + odd)
		b.ends[i] = start + int64((lastOffset-startOffset)*perGap)
		scaled++
	}
	decoder := *s // a copy stays in registers
	for i := range b.values[:count] {
		b.values[i] = float64(decoder.decode(rank + int64(i)))
	}
}
