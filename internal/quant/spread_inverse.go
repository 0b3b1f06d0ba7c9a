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

// justUnder shrinks a double by a few of its last places. That takes a float32 to just below itself, and
// takes none of invert's other products and quotients past a float32.
const justUnder = 1 - 0x1p-50

// halfwayBelow returns the point from which reals round up to a positive float32.
func halfwayBelow(v float64) float64 { return math.Float64frombits(math.Float64bits(v) - halfPlace) }

// halfwayAround returns the point halfway between the two float32s that a positive v lies between.
func halfwayAround(v float64) float64 {
	return math.Float64frombits(math.Float64bits(v)&^spareMask | halfPlace)
}

// lastRoundingDown returns the last double that rounds to the float32 below a positive v. That is the halfway
// point if the float32 is even, and otherwise the double before it.
func lastRoundingDown(v float64) float64 {
	pattern := math.Float64bits(v)
	odd := pattern >> spareBits & 1
	return math.Float64frombits(pattern&^spareMask + halfPlace - odd)
}

// invert works back from each next rank to the least result of each operation that reaches it. It takes two
// loops because the processor overlaps short chains of arithmetic better than long ones.
func (s *spread) invert(b *batch, start, rank int64, count int) {
	ends, values := b.ends[:count], b.values[:count]

	offsets := values // each is read before its place is needed
	perStep, span := justUnder/float64(s.count), float64(s.span)*justUnder
	scaled := float64(rank) + 0.5
	for i := range offsets {
		// scaled is an even float, so a product that ties rounds up to it. A quotient cannot tie.
		fraction := halfwayBelow(scaled) * perStep
		offsets[i] = halfwayAround(fraction) * span
		scaled++
	}

	startOffset := float64(fromOrdinal(start)) - float64(s.base)
	perGap := 1 / Gap(fromOrdinal(start))
	decoder := *s // a copy need not be read again after each store
	for i, offset := range offsets {
		ends[i] = start + int64((lastRoundingDown(offset)-startOffset)*perGap)
		values[i] = float64(decoder.decode(rank + int64(i)))
	}
}
