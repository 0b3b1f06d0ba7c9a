package quant

import "math"

// piece is a stretch of ordinals within one binade, so that its floats are evenly spaced.
type piece struct {
	from, to int64 // both included
	band     int
}

// tally is what a walk learns. The sums count each float once; merging weights them by their gap.
type tally struct {
	periodic               bool
	wrapped                *wrappedCodes
	counted                bool // the next run began in the piece before, which has counted its code
	codes                  int64
	high, low              float64 // the extremes of y − x
	highAt, lowAt          float32
	sum, sumAbs, sumSquare float64
	strain                 float64
	strainAt               float32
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

// walk adds the runs of [from, to], which lies in one binade, to t. Within a run y is fixed, so the error
// is greatest at an end and its sums have closed forms.
func (t *tally) walk(f grid, from, to int64, limit Tolerance) {
	origin, gap := float64(fromOrdinal(from)), Gap(fromOrdinal(from))
	perGap, spread := 1/gap, float64(gap*gap)/12
	rank, length := f.rank(fromOrdinal(from)), int64(1)
	if f.rank(fromOrdinal(to)) == rank { // as in most binades near zero
		length += to - from
	}
	for start := from; start <= to; start += length {
		var end, nextRank int64
		if t.periodic && length <= to-from {
			end, nextRank = halfwayRunEnd(f, rank, start, to)
		} else {
			end, nextRank = runEnd(f, rank, start, length, to)
		}
		length = end - start + 1
		n, y := float64(length), f.value(rank)
		x := origin + float64(float64(start-from)*gap)
		first, last := y-x, y-(x+float64((n-1)*gap))
		if !(first <= t.high && last >= t.low) {
			t.note(first, last, start, end)
		}
		if limit.Relative > 0 {
			t.noteStrain(first, fromOrdinal(start), limit)
			t.noteStrain(last, fromOrdinal(end), limit)
		}
		middle := float64((first + last) * 0.5)
		sum := float64(n * middle)
		t.sum += sum
		t.sumSquare += float64(sum*middle) + float64(float64(n*spread)*(float64(n*n)-1))
		if first > 0 && last < 0 {
			below := float64(int64(first*perGap) + 1)
			t.sumAbs += float64(below*(first+first-float64((below-1)*gap))) - sum
		} else {
			t.sumAbs += math.Abs(sum)
		}
		if !t.counted && (t.wrapped == nil || !t.wrapped.isRepeat(f.code(rank))) {
			t.codes++
		}
		t.counted = false
		rank = nextRank
	}
}

// note keeps new extremes. A y that is not finite counts as +Inf, met at the run's end nearest zero.
func (t *tally) note(first, last float64, start, end int64) {
	if math.IsNaN(first) || math.IsInf(first, 0) {
		first, last = math.Inf(1), math.Inf(1)
		if end < 0 {
			start = end
		}
	}
	if first > t.high {
		t.high, t.highAt = first, fromOrdinal(start)
	}
	if last < t.low {
		t.low, t.lowAt = last, fromOrdinal(end)
	}
}

func (t *tally) noteStrain(miss float64, x float32, limit Tolerance) {
	if strain := math.Abs(miss) / limit.At(x); strain > t.strain {
		t.strain, t.strainAt = strain, x
	}
}

// walkPeriodic does what walk does for a periodic codec, whose errors repeat every two codes within a
// binade. Only the first and last runs can differ, by being cut short, or by clamping or overflowing.
func (t *tally) walkPeriodic(f grid, from, to int64, limit Tolerance) {
	lastRank := f.rank(fromOrdinal(to))
	if lastRank-f.rank(fromOrdinal(from)) < 4 {
		t.walk(f, from, to, limit)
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
		t.walk(f, from, to, limit)
		return
	}
	// One whole period is walked at each end, where a relative error is greatest.
	repeats := (lastRun-start)/period - 1
	t.walk(f, from, start-1, limit)
	before := *t
	t.walk(f, start, start+period-1, limit)
	copies := float64(repeats - 1)
	t.codes += 2 * (repeats - 1)
	t.sum += float64(copies * (t.sum - before.sum))
	t.sumAbs += float64(copies * (t.sumAbs - before.sumAbs))
	t.sumSquare += float64(copies * (t.sumSquare - before.sumSquare))
	t.walk(f, start+repeats*period, to, limit)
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
