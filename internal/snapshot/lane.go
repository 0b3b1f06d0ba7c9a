package snapshot

import (
	"math/bits"

	"ulpscope/internal/quant/packet"
)

// LaneBits is the widest that a lane can be. It keeps every product exact in a double, as TypeScript needs.
const LaneBits = 24

// A Lane is one whole number that is predicted and sent by itself: a coordinate, a part of a rotation's code,
// or a piece of a wide number. It counts modulo Size, so that any prediction and any miss make a valid number.
type Lane struct {
	Field int // in the schema
	Index int // which of the field's repeats
	Shift int // where its bits start in the value's number
	Size  int32
	Zero  int32 // what stands for 0
	// Pivots marks the index of a smallest-three rotation, which says what the next three lanes mean.
	Pivots bool
}

// Bits is the lane's width when sent in full.
func (l *Lane) Bits() int { return bits.Len32(uint32(l.Size - 1)) }

// Symbols is how many classes its misses fall in: none, then two signs for each length in bits.
func (l *Lane) Symbols() int { return 1 + 2*Class(l.Size/2) }

// Between is the shortest way from one of the lane's numbers to another.
func (l *Lane) Between(from, to int32) int32 {
	difference := to - from
	switch {
	case 2*difference > l.Size:
		return difference - l.Size
	case 2*difference <= -l.Size:
		return difference + l.Size
	}
	return difference
}

// Level is how far one of the lane's numbers is from zero.
func (l *Lane) Level(n int32) int32 { return l.Between(l.Zero, n) }

// Wrap brings any number into the lane.
func (l *Lane) Wrap(n int64) int32 { return int32(modulo(n, int64(l.Size))) }

func modulo(n, size int64) int64 {
	if uint64(n) < uint64(size) {
		return n
	}
	return (n%size + size) % size
}

// Class is the length in bits of a number's magnitude.
func Class(n int32) int { return bits.Len32(uint32(max(n, -n))) }

// split gives the lanes of one of the field's values, without their Field and Index.
func (f *Field) split() (lanes []Lane) {
	if f.Rotation != nil {
		for _, part := range f.Rotation.Fields {
			lanes = append(lanes, Lane{Shift: part.Shift, Size: 1 << part.Bits})
		}
		lanes[0].Pivots = f.Kind == "quat-smallest-three"
		return lanes
	}
	last, zero := f.Last(), f.Number(packet.Value{})
	if zero > last {
		zero = 0
	}
	for shift := 0; ; shift += LaneBits {
		lane := Lane{Shift: shift, Size: 1 << LaneBits, Zero: int32(zero >> shift % (1 << LaneBits))}
		if last>>shift < 1<<LaneBits {
			lane.Size = int32(last>>shift) + 1
			return append(lanes, lane)
		}
		lanes = append(lanes, lane)
	}
}

// Take cuts the lane out of its value's number.
func (l *Lane) Take(number uint64) int32 { return int32(number >> l.Shift & (1<<l.Bits() - 1)) }
