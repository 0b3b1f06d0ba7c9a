package quant

import "math"

// tally is what a walk learns of a piece. The sums count each float once; merging weights them by their gap.
type tally struct {
	codes                  int64
	high, low              float64 // the extremes of y − x
	highAt, lowAt          float32
	lost                   bool // some y is not finite
	sum, sumAbs, sumSquare float64
	strain                 float64
	strainAt               float32
}

// addErrors adds neighbouring runs of one binade. Within a run y is fixed, so its n errors fall evenly, by one
// gap g from each float to the next. They are greatest at the ends, and about their mean m:
//
//	Σe = n·m      Σe² = n·m² + g²(n³ − n)/12      Σ|e| = n·|m|, or m²/g + g(n² − 1)/4 if they pass through 0
//
// The loop keeps 2m, and leaves the constant factors until the end.
func (t *tally) addErrors(start int64, ends []int64, values []float64, offGrid bool) {
	gap := Gap(fromOrdinal(start))
	gapSquared := float64(gap * gap)
	before, lastInput := start-1, float64(fromOrdinal(start))-gap
	var sum, squares, cubes, oneSided, twoSided float64
	for i, y := range values[:len(ends)] {
		n := float64(ends[i] - before)
		width := float64(n * gap)
		first := y - (lastInput + gap)
		lastInput += width
		last := y - lastInput
		if first > t.high {
			t.high, t.highAt = first, fromOrdinal(before+1)
		}
		before = ends[i]
		if last < t.low {
			t.low, t.lowAt = last, fromOrdinal(before)
		}
		twiceMean := first + last
		total := float64(n * twiceMean)
		sum += total
		squares += float64(total * twiceMean)
		spread := float64(n*n) - 1
		cubes += float64(n * spread)
		if first > 0 && last < 0 {
			twoSided += float64(twiceMean*twiceMean) + float64(gapSquared*spread)
		} else {
			oneSided += math.Abs(total)
		}
	}
	t.sum += sum / 2
	t.sumSquare += squares/4 + float64(gapSquared*cubes)/12
	t.sumAbs += oneSided/2 + twoSided/(4*gap)
	if offGrid {
		t.addOffGrid(start, ends, values)
	}
	if math.IsNaN(sum) || math.IsInf(sum, 0) {
		t.noteLost(start, ends, values)
	}
}

// addCentred is a quicker addErrors, for short runs that each hold their own y. A run's errors then count down
// to 0 on both sides of y. On a side that reaches a distance d from y, measured to half a gap past its last float:
//
//	Σ|e| = (d² − g²/4)/2g      Σe² = (d³ − d·g²/4)/3g
//
// The runs must be short enough for these sums to be exact, since the two sides cancel in Σe.
func (t *tally) addCentred(start int64, ends []int64, values []float64) {
	gap := Gap(fromOrdinal(start))
	halfGap := gap / 2
	firstEdge := float64(fromOrdinal(start)) - halfGap
	origin := firstEdge - float64(float64(start-1)*gap) // where the edge after ordinal 0 would lie, at this gap
	edge := firstEdge
	mostBelow, mostAbove := t.high+halfGap, halfGap-t.low
	var squaresBelow, squaresAbove, cubes float64
	for i, y := range values[:len(ends)] {
		below := y - edge
		if below > mostBelow {
			mostBelow = below
			t.high, t.highAt = below-halfGap, float32(edge+halfGap)
		}
		edge = origin + float64(float64(ends[i])*gap)
		above := edge - y
		if above > mostAbove {
			mostAbove = above
			t.low, t.lowAt = halfGap-above, float32(edge-halfGap)
		}
		squareBelow, squareAbove := float64(below*below), float64(above*above)
		squaresBelow += squareBelow
		squaresAbove += squareAbove
		cubes += float64(squareBelow*below) + float64(squareAbove*above)
	}
	sides, quarter := float64(2*len(ends)), float64(halfGap*halfGap)
	t.sum += (squaresBelow - squaresAbove) / (2 * gap)
	t.sumAbs += (squaresBelow + squaresAbove - float64(sides*quarter)) / (2 * gap)
	t.sumSquare += (cubes - float64((edge-firstEdge)*quarter)) / (3 * gap)
}

// addOffGrid mends Σ|e| for runs whose errors pass 0 between two floats, a share f of the way: it adds g·f(1 − f).
func (t *tally) addOffGrid(start int64, ends []int64, values []float64) {
	gap := Gap(fromOrdinal(start))
	for i, end := range ends {
		if first := values[i] - float64(fromOrdinal(start)); first > 0 && values[i] < float64(fromOrdinal(end)) {
			_, share := math.Modf(first / gap)
			t.sumAbs += float64(gap * share * (1 - share))
		}
		start = end + 1
	}
}

// noteLost counts a y that is not finite as an error of +Inf, met at the first such run's end nearest zero.
func (t *tally) noteLost(start int64, ends []int64, values []float64) {
	if math.IsInf(t.low, -1) {
		t.low = math.Inf(1)
	}
	for i := 0; i < len(ends) && !t.lost; i++ {
		if y := values[i]; math.IsNaN(y) || math.IsInf(y, 0) {
			if ends[i] < 0 {
				start = ends[i]
			}
			t.lost = true
			t.high, t.highAt = math.Inf(1), fromOrdinal(start)
		}
		start = ends[i] + 1
	}
}

// addStrains tries both ends of every run, since a relative tolerance differs from one run to the next.
func (t *tally) addStrains(start int64, ends []int64, values []float64, limit Tolerance) {
	for i, end := range ends {
		for _, x := range [...]float32{fromOrdinal(start), fromOrdinal(end)} {
			t.noteStrain(values[i]-float64(x), x, limit)
		}
		start = end + 1
	}
}

func (t *tally) noteStrain(miss float64, x float32, limit Tolerance) {
	if strain := math.Abs(miss) / limit.At(x); strain > t.strain {
		t.strain, t.strainAt = strain, x
	}
}
