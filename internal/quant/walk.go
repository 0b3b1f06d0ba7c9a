package quant

// piece is a stretch of ordinals within one binade, so that its floats are evenly spaced.
type piece struct {
	from, to int64 // both included
	runs     int64 // roughly how many it has
	band     int
}

func (p piece) floats() int64 { return p.to - p.from + 1 }

// walker finds the runs of one piece after another. Each core has its own.
type walker struct {
	grid     grid
	inverter inverter // nil if the grid is not one
	periodic bool
	centred  bool // every run holds the float that it comes back as
	offGrid  bool // a run's value may lie between two of its floats
	wrapped  *wrappedCodes
	limit    Tolerance

	batch
	counted        bool  // the next run began in the piece before, which has counted its code
	rank, lastRank int64 // of the next run, and of the last
	length         int64 // of the run before, which is a good guess at the next
}

// runEnd finds the last ordinal up to limit that shares rank with start, and the rank after it.
// It tries start + length − 1 first, then gallops and bisects, always asking the real encoder.
func runEnd(f grid, rank, start, length, limit int64) (end, nextRank int64) {
	inside, outside := start, min(start+length, limit+1)
	stride := 1 + length>>6
	if outside <= limit {
		nextRank = f.rank(fromOrdinal(outside))
	}
	if outside <= limit && nextRank == rank {
		for inside = outside; ; stride *= 2 {
			if outside = inside + stride; outside > limit {
				outside = limit + 1
				break
			}
			if nextRank = f.rank(fromOrdinal(outside)); nextRank != rank {
				break
			}
			inside = outside
		}
	} else {
		for probe := outside - 1; probe > inside; probe, stride = probe-stride, stride*2 {
			r := f.rank(fromOrdinal(probe))
			if r == rank {
				inside = probe
				break
			}
			outside, nextRank = probe, r
		}
	}
	for outside-inside > 1 {
		middle := (inside + outside) >> 1
		if r := f.rank(fromOrdinal(middle)); r == rank {
			inside = middle
		} else {
			outside, nextRank = middle, r
		}
	}
	return inside, nextRank
}

// halfwayRunEnd is runEnd for a periodic codec, whose runs end at, or just before, the float halfway to the next value.
// That is only where it looks first.
func halfwayRunEnd(f grid, rank, start, limit int64) (end, nextRank int64) {
	halfway := clamp(ordinal(float32((f.value(rank)+f.value(rank+1))/2)), start, limit)
	if nextRank = f.rank(fromOrdinal(halfway)); nextRank == rank {
		return runEnd(f, rank, halfway, 1, limit)
	}
	return runEnd(f, rank, start, halfway-start, limit)
}

// batch holds neighbouring runs within a binade. Finding many and then adding them up keeps both loops tight.
type batch struct {
	ends   [batchSize]int64 // the last ordinal of each
	ranks  [batchSize]int64
	values [batchSize]float64
}

const batchSize = 512

// inverter is a grid that can work out where its runs end, which is quicker than searching for them.
type inverter interface {
	// invert fills in the ends and values of count runs, of rank and those after it. The first holds start, all
	// end within its binade and span several floats, and rank is above 0.
	invert(b *batch, start, rank int64, count int)
}

// With fewer runs than this inverting does not pay, and with fewer floats in each, some rank might have none.
const (
	leastRunsToInvert = 8
	leastFloatsInRun  = 6
)

// Up to this many floats in a run, the cubes of a batch add up exactly in a double.
const mostFloatsInCentredRun = 1 << 13

// walk adds the runs of [from, to], which lies in one binade, to t.
func (w *walker) walk(t *tally, from, to int64) {
	w.rank, w.lastRank = w.grid.rank(fromOrdinal(from)), w.grid.rank(fromOrdinal(to))
	w.length = 1
	runs, floats := w.lastRank-w.rank+1, to-from
	inverts := w.inverter != nil && w.rank > 0 && runs >= leastRunsToInvert && floats >= runs*leastFloatsInRun
	centred := w.centred && floats <= runs*mostFloatsInCentredRun
	for start := from; start <= to; {
		var count int
		inverted := inverts && w.rank < w.lastRank // the last run ends with the piece
		if inverted {
			count = int(min(w.lastRank-w.rank, batchSize))
			w.inverter.invert(&w.batch, start, w.rank, count)
			w.rank += int64(count)
		} else {
			count = w.search(start, to)
		}
		ends, values := w.ends[:count], w.values[:count]
		if inverted && centred {
			// The piece may have cut the first run short of its value.
			t.addErrors(start, ends[:1], values[:1], false)
			t.addCentred(ends[0]+1, ends[1:], values[1:])
		} else {
			t.addErrors(start, ends, values, w.offGrid)
		}
		w.addCodes(t, count)
		if w.limit.Relative > 0 {
			t.addStrains(start, ends, values, w.limit)
		}
		start = ends[count-1] + 1
	}
}

// search fills the batch with the runs from start on, and returns how many there are.
func (w *walker) search(start, to int64) (count int) {
	rank, length := w.rank, w.length
	for ; count < batchSize && start <= to; count++ {
		w.ranks[count], w.values[count] = rank, w.grid.value(rank)
		end := to
		switch {
		case rank == w.lastRank: // as in most binades near zero
		case w.periodic:
			end, rank = halfwayRunEnd(w.grid, rank, start, to)
		default:
			end, rank = runEnd(w.grid, rank, start, length, to)
		}
		w.ends[count] = end
		length = end - start + 1
		start = end + 1
	}
	w.rank, w.length = rank, length
	return count
}

// addCodes counts the batch's codes, but for those that an earlier run had. No grid that wraps is an inverter.
func (w *walker) addCodes(t *tally, count int) {
	ranks := w.ranks[:count]
	if w.counted {
		ranks, w.counted = ranks[1:], false
	}
	t.codes += int64(len(ranks))
	if w.wrapped == nil {
		return
	}
	for _, rank := range ranks {
		if w.wrapped.isRepeat(w.grid.code(rank)) {
			t.codes--
		}
	}
}

// walkPeriodic does what walk does for a periodic codec, whose errors repeat every two codes within a
// binade. Only the first and last runs can differ, by being cut short, or by clamping or overflowing.
func (w *walker) walkPeriodic(t *tally, from, to int64) {
	f := w.grid
	lastRank := f.rank(fromOrdinal(to))
	if lastRank-f.rank(fromOrdinal(from)) < 4 {
		w.walk(t, from, to)
		return
	}
	endOfRun := func(start int64) int64 {
		if start > to {
			return to
		}
		end, _ := halfwayRunEnd(f, f.rank(fromOrdinal(start)), start, to)
		return end
	}
	start := endOfRun(from) + 1
	period := endOfRun(endOfRun(start)+1) + 1 - start
	lastRun := firstWithRank(f, lastRank, from, to)
	if lastRun-start < 4*max(period, 1) {
		w.walk(t, from, to)
		return
	}
	// One whole period is walked at each end, where a relative error is greatest.
	repeats := (lastRun-start)/period - 1
	w.walk(t, from, start-1)
	before := *t
	w.walk(t, start, start+period-1)
	copies := float64(repeats - 1)
	t.codes += 2 * (repeats - 1)
	t.sum += float64(copies * (t.sum - before.sum))
	t.sumAbs += float64(copies * (t.sumAbs - before.sumAbs))
	t.sumSquare += float64(copies * (t.sumSquare - before.sumSquare))
	w.walk(t, start+repeats*period, to)
}

// firstWithRank returns the first ordinal in [from, to] whose rank is at least rank, or to + 1.
func firstWithRank(f grid, rank, from, to int64) int64 {
	for to++; from < to; {
		if middle := (from + to) >> 1; f.rank(fromOrdinal(middle)) < rank {
			from = middle + 1
		} else {
			to = middle
		}
	}
	return from
}
