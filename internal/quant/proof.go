package quant

import (
	"context"
	"math"
	"math/bits"
	"runtime"
	"sync"
	"sync/atomic"

	"ulpscope/internal/pace"
)

// Tolerance allows an error of Absolute + Relative × |x|.
type Tolerance struct {
	Absolute, Relative float64
}

// At returns the error allowed at x.
func (t Tolerance) At(x float32) float64 { return t.Absolute + float64(t.Relative*float64(abs(x))) }

// Options adjust a proof. The zero value proves the codec's whole range.
type Options struct {
	From, To float32 // if From < To, the inputs to cover in place of [Min, Max]
	Bands    int     // how many equal parts of the range to keep error extremes for

	Limit   Tolerance // what Proof.Strain is measured against
	Abandon bool      // stop at an input that exceeds Limit

	// Progress is called often, on the caller's goroutine. partial describes the floats covered so far.
	Progress func(done float64, partial func() Proof)
}

// Proof describes the error over every float32 in a range.
type Proof struct {
	Complete bool // false in a partial or abandoned proof, where the figures cover only some floats

	MaxError float64 // the greatest |y − x|; +Inf if some y is not finite, and then so are the means
	Witness  float32 // an x that reaches it

	MeanError, RMSError, Bias float64 // of |y − x|, its square and y − x, each float weighted by its gap

	CodesUsed int64
	Floats    int64
	Bands     []Band

	Strain   float64 // the greatest error as a share of Options.Limit
	StrainAt float32
}

// Band holds the least and greatest y − x over part of the range. Low > High if it holds no float.
type Band struct {
	From, To  float64
	Low, High float64
}

// How the work is divided.
const (
	runsPerPiece  = 1 << 15 // at most: about a millisecond of searching
	runsPerHelper = 1 << 13 // at least, to be worth waking a core
	runsPerClaim  = 1 << 11 // at least, that a core takes on at once
)

// nearlyDone is the most progress that is reported before a proof returns.
const nearlyDone = 0.999

// Prove finds the error of every float32 in range without trying each. Rounded arithmetic is monotone, so the
// inputs fall into runs that share a code; it finds the ends of each run. The result does not depend on how
// many cores share the work.
func (c *Codec) Prove(ctx context.Context, options Options) (Proof, error) {
	if !(options.From < options.To) {
		options.From, options.To = c.Min, c.Max
	}
	p := &prover{codec: c, Options: options, wrapped: c.wrappedIn(options.From, options.To)}
	p.cut()
	p.tallies = make([]tally, len(p.pieces))
	p.ready = make([]atomic.Bool, len(p.pieces))

	var helpers sync.WaitGroup
	for range min(int64(runtime.GOMAXPROCS(0)-1), p.work/runsPerHelper) {
		helpers.Go(func() { p.run(ctx, nil) })
		runtime.Gosched() // an idle core sleeps before it takes a new goroutine, but not one that has yielded
	}
	p.run(ctx, options.Progress)
	helpers.Wait()
	return p.merge(), context.Cause(ctx)
}

// Work estimates how many runs Prove must walk; each takes from 5 to some tens of nanoseconds.
func (c *Codec) Work() int64 {
	p := &prover{codec: c, Options: Options{From: c.Min, To: c.Max}}
	var work int64
	for binade := range p.binades {
		work += p.runsIn(binade.from, binade.to)
	}
	return work
}

type prover struct {
	Options
	codec   *Codec
	wrapped *wrappedCodes

	pieces  []piece
	work    int64
	tallies []tally
	ready   []atomic.Bool

	taken, walked atomic.Int64
	abandoned     atomic.Bool
}

func (p *prover) bandEdge(band int) float64 {
	if band >= p.Bands {
		return float64(p.To)
	}
	return float64(p.From) + float64((float64(p.To)-float64(p.From))*float64(band))/float64(p.Bands)
}

// binades divides the range at the edges of bands and binades.
func (p *prover) binades(yield func(piece) bool) {
	from := ordinal(p.From)
	for band := range max(p.Bands, 1) {
		for last := ordinal(float32(p.bandEdge(band + 1))); from <= last; {
			to := min(binadeEnd(from), last)
			if !yield(piece{from: from, to: to, band: band}) {
				return
			}
			from = to + 1
		}
	}
}

// cut divides the binades into short pieces.
func (p *prover) cut() {
	// Each band and each binade starts a piece. Among the subnormals, every power of two counts as a binade.
	binades := (ordinal(p.To)-ordinal(p.From))>>23 + 2
	if p.From < 0x1p-126 && p.To > -0x1p-126 {
		binades += 2 * 23
	}
	p.pieces = make([]piece, 0, int(binades)+p.Bands)
	for left := range p.binades {
		runs := p.runsIn(left.from, left.to)
		p.work += runs
		left.runs = runs
		for parts := (runs + runsPerPiece - 1) / runsPerPiece; parts > 1; parts-- {
			part := left
			part.to = left.from + left.floats()/parts - 1
			part.runs = left.runs / parts
			p.pieces = append(p.pieces, part)
			left.from = part.to + 1
			left.runs -= part.runs
		}
		p.pieces = append(p.pieces, left)
	}
}

func (p *prover) runsIn(from, to int64) int64 {
	f := p.codec.scheme
	runs := 1 + min(to-from, f.rank(fromOrdinal(to))-f.rank(fromOrdinal(from)))
	if p.codec.periodic {
		return min(runs, 16)
	}
	return runs
}

// binadeEnd returns the last ordinal in o's binade. Subnormals are split by their powers of two as well,
// because a format with a wider exponent has binades there.
func binadeEnd(o int64) int64 {
	size := unmirror(o)
	mask := int64(1)<<min(max(bits.Len64(uint64(size))-1, 0), 23) - 1
	return o | mask
}

// claim yields pieces that no other core has taken. It takes small ones several at a time, since
// agreeing with another core costs as much as walking one.
func (p *prover) claim(yield func(int) bool) {
	for {
		first := int(p.taken.Load())
		if first == len(p.pieces) {
			return
		}
		end := first
		for runs := int64(0); runs < runsPerClaim && end < len(p.pieces); end++ {
			runs += p.pieces[end].runs
		}
		if !p.taken.CompareAndSwap(int64(first), int64(end)) {
			continue
		}
		for i := first; i < end; i++ {
			if p.abandoned.Load() || !yield(i) {
				return
			}
		}
	}
}

func (p *prover) run(ctx context.Context, progress func(float64, func() Proof)) {
	var sinceYield int64
	c := p.codec
	w := &walker{
		grid: c.scheme, inverter: c.inverter, periodic: c.periodic, offGrid: c.kind.Circular,
		wrapped: p.wrapped, limit: p.Limit,
		centred: c.inverter != nil && c.scheme.rounding(c) < c.Step/2,
	}
	for i := range p.claim {
		part, t := p.pieces[i], &p.tallies[i]
		p.walkPiece(w, part, t)
		p.ready[i].Store(true)
		if p.Abandon && t.strain > 1 {
			p.abandoned.Store(true)
		}
		if sinceYield += part.runs; sinceYield < runsPerPiece/2 {
			continue
		}
		walked := p.walked.Add(sinceYield)
		sinceYield = 0
		if pace.Yield(ctx) != nil {
			return
		}
		if progress != nil {
			progress(min(float64(walked)/float64(p.work), nearlyDone), p.merge)
		}
	}
}

func (p *prover) walkPiece(w *walker, part piece, t *tally) {
	t.high, t.low = math.Inf(-1), math.Inf(1)
	isFirst := part.from == ordinal(p.From)
	w.counted = !isFirst && w.grid.rank(fromOrdinal(part.from-1)) == w.grid.rank(fromOrdinal(part.from))
	if w.periodic {
		w.walkPeriodic(t, part.from, part.to)
	} else {
		w.walk(t, part.from, part.to)
	}
	if p.Limit != (Tolerance{}) || p.Abandon {
		t.noteStrain(t.high, t.highAt, p.Limit)
		t.noteStrain(t.low, t.lowAt, p.Limit)
	}
}

// merge adds up the finished pieces in order.
func (p *prover) merge() Proof {
	proof := Proof{Complete: true, Witness: p.From, Bands: make([]Band, p.Bands)}
	for i := range proof.Bands {
		proof.Bands[i] = Band{p.bandEdge(i), p.bandEdge(i + 1), math.Inf(1), math.Inf(-1)}
	}
	var weight float64
	var negativeCodes, positiveCodes int64 // by the sign of their inputs
	for i, part := range p.pieces {
		if !p.ready[i].Load() {
			proof.Complete = false
			continue
		}
		t, gap := &p.tallies[i], Gap(fromOrdinal(part.from))
		proof.Floats += part.floats()
		if part.from < 0 {
			negativeCodes += t.codes
		} else {
			positiveCodes += t.codes
		}
		weight += float64(gap * float64(part.floats()))
		proof.MeanError += float64(gap * t.sumAbs)
		proof.RMSError += float64(gap * t.sumSquare)
		proof.Bias += float64(gap * t.sum)
		proof.reach(t.high, t.highAt)
		proof.reach(-t.low, t.lowAt)
		if t.strain > proof.Strain {
			proof.Strain, proof.StrainAt = t.strain, t.strainAt
		}
		if p.Bands > 0 {
			band := &proof.Bands[part.band]
			band.Low, band.High = min(band.Low, t.low), max(band.High, t.high)
		}
	}
	proof.CodesUsed = negativeCodes + positiveCodes
	if p.codec.kind.SignApart {
		proof.CodesUsed = max(negativeCodes, positiveCodes)
	}
	if inf := math.Inf(1); proof.MaxError == inf {
		proof.MeanError, proof.RMSError, proof.Bias = inf, inf, inf
	} else if weight > 0 {
		proof.MeanError /= weight
		proof.RMSError = math.Sqrt(proof.RMSError / weight)
		proof.Bias /= weight
	}
	return proof
}

// reach raises the worst error. Of inputs that tie, the one nearest zero makes the plainest witness.
func (p *Proof) reach(miss float64, x float32) {
	if miss > p.MaxError || miss == p.MaxError && miss > 0 && abs(x) <= abs(p.Witness) {
		p.MaxError, p.Witness = miss, x
	}
}
