package quant

import (
	"iter"
	"math"
)

// Run is a stretch of neighbouring floats that come back alike.
type Run struct {
	From, To float32 // both included
	Code     int64
	Lands    float64 // what they come back as, with magnitude's sign and angle's whole turns put back
}

// Runs yields the runs that make up [from, to], in order.
func (c *Codec) Runs(from, to float32) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		f, limit := c.scheme, ordinal(to)
		rank, length := f.rank(from), int64(1)
		for start := ordinal(from); start <= limit; start += length {
			var end, nextRank int64
			if c.periodic {
				end, nextRank = halfwayRunEnd(f, rank, start, limit)
			} else {
				end, nextRank = runEnd(f, rank, start, length, limit)
			}
			if !yield(Run{fromOrdinal(start), fromOrdinal(end), f.code(rank), f.value(rank)}) {
				return
			}
			rank, length = nextRank, end-start+1
		}
	}
}

// Slot numbers the places on the codec's grid in the order of their inputs, and returns the place of x.
func (c *Codec) Slot(x float32) int64 { return c.scheme.rank(x) }

// RunAt returns the floats of [from, to] in a slot. If there are none, ok is false and only Code and Lands are set.
func (c *Codec) RunAt(slot int64, from, to float32) (run Run, ok bool) {
	f := c.scheme
	first := firstWithRank(f, slot, ordinal(from), ordinal(to))
	last := firstWithRank(f, slot+1, first, ordinal(to)) - 1
	run = Run{Code: f.code(slot), Lands: f.value(slot)}
	if first <= last {
		run.From, run.To = fromOrdinal(first), fromOrdinal(last)
	}
	return run, first <= last
}

// Floats counts the float32 values in [from, to].
func Floats(from, to float32) int64 { return ordinal(to) - ordinal(from) + 1 }

// Next returns the float32 that lies n places above x, within the finite ones.
func Next(x float32, n int64) float32 {
	return fromOrdinal(clamp(ordinal(x)+n, ordinal(-math.MaxFloat32), ordinal(math.MaxFloat32)))
}
