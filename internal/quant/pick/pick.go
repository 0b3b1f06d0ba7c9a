// Package pick searches the scalar codecs and their parameters for the one that best meets a demand.
package pick

import (
	"cmp"
	"context"
	"math"
	"slices"

	"ulpscope/internal/pace"
	"ulpscope/internal/quant"
)

// Demand is what the codec must do.
type Demand struct {
	Min, Max   float32
	Bits       int             // the budget; if 0, Tolerance is the demand
	Tolerance  quant.Tolerance // the error allowed
	Keep       []float32       // values in range that must come back exactly
	WholeBytes bool            // count bits in eights
	Clamping   bool            // only codecs that clamp will do
	Library    string          // if not empty, the Name of one of Libraries
}

// Sent returns the bits that a codec of this width costs under the demand.
func (d Demand) Sent(width int) int {
	if d.WholeBytes {
		return (width + 7) &^ 7
	}
	return width
}

// Contender is a family's best codec.
type Contender struct {
	Family string
	Codec  *quant.Codec
	Meets  bool        // it meets the demand, as far as is known
	Proof  quant.Proof // not Complete for a loser whose proof would take seconds
}

// Result is the contenders so far. If any meets the demand, the first is the winner.
type Result []Contender

// Won reports whether the first contender meets the demand.
func (r Result) Won() bool { return len(r) > 0 && r[0].Meets }

// Alike is the ratio within which two errors count as the same, so that the plainer codec wins.
const Alike = 1.05

// loserWork is the most runs walked for a codec that has already lost: about a quarter of a second.
const loserWork = 1 << 25

// Fewest returns the codec that keeps the demand's values in the fewest bits, whatever its error, or nil.
func Fewest(ctx context.Context, d Demand) (*quant.Codec, error) {
	d.Bits, d.Tolerance = 0, quant.Tolerance{Absolute: 4 * math.MaxFloat32}
	s := &search{Demand: d, ctx: ctx, tried: map[key][]*entry{}}
	for width := 1; width <= 32; width++ {
		for family := range families {
			if found := s.entries(family, width, true); len(found) > 0 && found[0].strain <= 1 {
				return found[0].Codec, s.err
			}
		}
	}
	return nil, s.err
}

// Within returns the codec of fewest bits that is proved to bring [low, high] back within tolerance, clamps what
// lies outside, and keeps zero if that is in range. Unless ctx ends, its error is a *quant.Error.
func Within(ctx context.Context, low, high float32, tolerance float64) (*quant.Codec, error) {
	if err := quant.CheckRange(low, high); err != nil {
		return nil, err
	}
	d := Demand{Min: low, Max: high, Tolerance: quant.Tolerance{Absolute: tolerance}, Clamping: true}
	if low <= 0 && high >= 0 {
		d.Keep = []float32{0}
	}
	s := &search{Demand: d, ctx: ctx, tried: map[key][]*entry{}}
	if tolerance >= 0 {
		if winner := s.best(everyFamily(), math.MaxInt64); winner != nil {
			return winner.Codec, nil
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	return nil, &quant.Error{Param: "tolerance", Message: "No codec stays within that tolerance. Use one of 0 or more."}
}

func everyFamily() []int {
	all := make([]int, len(families))
	for i := range all {
		all[i] = i
	}
	return all
}

// Search finds the winner, and then each other family's best. It calls progress, if not nil, as it goes.
func Search(ctx context.Context, d Demand, progress func(done float64, sofar Result)) (Result, error) {
	s := &search{Demand: d, ctx: ctx, progress: progress, tried: map[key][]*entry{}, ceiling: 0.7}
	winner := s.preferClamping(s.best(everyFamily(), math.MaxInt64))
	if winner != nil {
		s.result = Result{winner.contender(true)}
	}
	for i := range families {
		s.done, s.ceiling = 0.7+0.3*float64(i)/float64(len(families)), 0.7+0.3*float64(i+1)/float64(len(families))
		s.report(s.done)
		if winner != nil && winner.family == i {
			continue
		}
		if e := s.best([]int{i}, loserWork); e != nil {
			s.result = append(s.result, e.contender(true))
		} else if e := s.nearest(i); e != nil {
			s.result = append(s.result, e.contender(false))
		}
		s.sortLosers(winner != nil)
	}
	s.reconsider()
	return s.result, s.err
}

// reconsider chooses again among the contenders of fewest bits, now that their errors are proved: the first
// choice went by estimates. Of those Alike with the least error, one that clamps wins, and then the plainest.
func (s *search) reconsider() {
	if s.Bits > 0 || !s.result.Won() || s.err != nil {
		return
	}
	winner := s.result[0]
	peers := slices.DeleteFunc(slices.Clone(s.result), func(c Contender) bool {
		sameBits := s.Sent(c.Codec.Width) == s.Sent(winner.Codec.Width)
		return !c.Meets || !c.Proof.Complete || !sameBits || c.Codec.LosesZero() && !winner.Codec.LosesZero()
	})
	least := slices.MinFunc(peers, func(a, b Contender) int { return cmp.Compare(a.Proof.Strain, b.Proof.Strain) }).Proof.Strain
	peers = slices.DeleteFunc(peers, func(c Contender) bool { return c.Proof.Strain > least*Alike })
	preference := func(c Contender) int {
		place := slices.IndexFunc(families, func(f family) bool { return f.label == c.Family })
		if !Clamps(c.Codec) {
			place += len(families)
		}
		return place
	}
	best := slices.MinFunc(peers, func(a, b Contender) int { return cmp.Compare(preference(a), preference(b)) })
	i := slices.IndexFunc(s.result, func(c Contender) bool { return c.Codec == best.Codec })
	s.result[0], s.result[i] = best, winner
	s.sortLosers(true)
}

// Possible reports, without a proof, whether some codec seems to meet the demand.
func Possible(ctx context.Context, d Demand) (bool, error) {
	s := &search{Demand: d, ctx: ctx, tried: map[key][]*entry{}}
	widest := 32
	if d.Bits > 0 {
		widest = s.budget()
	}
	for width := widest; width >= 1; width-- {
		for family := range slices.Backward(families) { // the floats come last, and are the quickest to fit
			for _, e := range s.entries(family, width, true) {
				if !math.IsInf(e.floor, 1) && (d.Bits > 0 || e.strain <= 1) {
					return true, s.err
				}
			}
		}
	}
	return false, s.err
}

type key struct {
	family, width int
	keeping       bool
}

// entry is a codec under trial. floor and strain are lower bounds until its proof is complete.
type entry struct {
	*quant.Codec
	family        int
	floor, strain float64
	glanced       bool // its bounds were taken only as far as ruling it out
	proof         quant.Proof
}

func (e *entry) contender(meets bool) Contender {
	return Contender{Family: families[e.family].label, Codec: e.Codec, Meets: meets, Proof: e.proof}
}

type search struct {
	Demand
	ctx           context.Context
	err           error
	progress      func(float64, Result)
	done, ceiling float64
	tried         map[key][]*entry
	result        Result
}

func (s *search) report(done float64) {
	if s.progress != nil && s.err == nil {
		s.progress(done, s.result)
	}
}

// entries returns a family's codecs of at most width bits, made and probed once.
func (s *search) entries(family, width int, keeping bool) []*entry {
	k := key{family, width, keeping && len(s.Keep) > 0}
	if found, ok := s.tried[k]; ok || s.err != nil {
		return found
	}
	var keep []float32
	if keeping {
		keep = s.Keep
	}
	var found []*entry
	for _, c := range families[family].fit(s.Demand, width, keep) {
		// A code past the end may need one more bit than the codec says.
		if c == nil || c.Width == 0 || !s.allows(c) || c.Overshoots() || !c.Keeps(keep...) {
			continue
		}
		e := &entry{Codec: c, family: family}
		e.floor, e.strain = c.Floor(s.Tolerance, s.Bits == 0)
		e.glanced = s.Bits == 0 && e.strain > 1
		found = append(found, e)
	}
	s.tried[k], s.err = found, pace.Yield(s.ctx)
	return found
}

// prove walks e until it is proved or passes limit. A proof longer than work is not begun.
func (s *search) prove(e *entry, limit quant.Tolerance, abandon bool, work int64) {
	if e.proof.Complete || s.err != nil {
		return
	}
	needed := e.Work()
	if needed > work {
		return
	}
	share := (s.ceiling - s.done) * 0.6
	e.proof, s.err = e.Prove(s.ctx, quant.Options{Limit: limit, Abandon: abandon, Progress: func(done float64, _ func() quant.Proof) {
		s.report(s.done + share*done)
	}})
	if needed > loserWork/8 {
		s.done += share
	}
	e.floor = max(e.floor, e.proof.MaxError)
	if limit == s.Tolerance {
		e.strain = max(e.strain, e.proof.Strain)
	}
}

func (s *search) best(among []int, work int64) *entry {
	if s.Bits > 0 {
		return s.leastError(s.gather(among, 1, s.budget(), true), work)
	}
	for width := 1; width <= 32; width = s.Sent(width) + 1 {
		if e := s.firstWithin(s.gather(among, width, s.Sent(width), true), work); e != nil {
			return e
		}
	}
	return nil
}

// preferClamping replaces a winner that does not clamp by one as good that does, since a stray input
// would overflow the first one's width.
func (s *search) preferClamping(winner *entry) *entry {
	if winner == nil || Clamps(winner.Codec) {
		return winner
	}
	rival := s.best([]int{slices.IndexFunc(families, func(f family) bool { return f.label == zeroPointFamily })}, loserWork)
	if rival != nil && outclamps(rival.contender(true), winner.contender(true)) {
		return rival
	}
	return winner
}

// outclamps reports whether a and b differ in nothing that matters but that a clamps.
func outclamps(a, b Contender) bool {
	alike := a.Codec.Width == b.Codec.Width && a.Proof.Complete && b.Proof.Complete && a.Proof.MaxError == b.Proof.MaxError
	return alike && Clamps(a.Codec) && !Clamps(b.Codec) && (!a.Codec.LosesZero() || b.Codec.LosesZero())
}

func (s *search) budget() int {
	if s.WholeBytes {
		return s.Bits &^ 7
	}
	return s.Bits
}

func (s *search) gather(among []int, from, to int, keeping bool) (found []*entry) {
	for _, family := range among {
		for width := to; width >= from; width-- {
			found = append(found, s.entries(family, width, keeping)...)
		}
	}
	return found
}

// firstWithin returns the most useful of entries, which all cost the same, that is within the tolerance.
// Keeping zero comes first; errors within a few percent count as alike, and then the plainer family wins.
func (s *search) firstWithin(entries []*entry, work int64) *entry {
	entries = slices.DeleteFunc(entries, func(e *entry) bool { return e.strain > 1 })
	least := math.Inf(1)
	for _, e := range entries {
		least = min(least, e.strain)
	}
	demerit := func(e *entry) float64 {
		points := max(e.strain-least*Alike, 0)
		if e.LosesZero() {
			points += 2
		}
		return points
	}
	slices.SortStableFunc(entries, func(a, b *entry) int { return cmp.Compare(demerit(a), demerit(b)) })
	for _, e := range entries {
		if s.prove(e, s.Tolerance, true, work); e.strain <= 1 && s.err == nil {
			return e
		}
	}
	return nil
}

// leastError proves entries from the most promising on, and abandons each once it cannot win.
func (s *search) leastError(entries []*entry, work int64) (best *entry) {
	order := func(a, b *entry) int {
		return cmp.Or(cmp.Compare(a.floor, b.floor), cmp.Compare(s.Sent(a.Width), s.Sent(b.Width)), cmp.Compare(a.family, b.family))
	}
	slices.SortStableFunc(entries, order)
	for _, e := range entries {
		switch {
		case best == nil:
			s.prove(e, quant.Tolerance{}, false, work)
		case order(e, best) < 0:
			s.prove(e, quant.Tolerance{Absolute: best.floor}, true, work)
		}
		if s.err != nil {
			return nil
		}
		if !math.IsInf(e.floor, 1) && (best == nil || order(e, best) < 0) {
			best = e
		}
	}
	return best
}

// nearest returns what comes closest in a family that cannot meet the demand.
func (s *search) nearest(family int) *entry {
	among := []int{family}
	if s.Bits > 0 {
		if e := s.leastError(s.gather(among, 1, s.budget(), false), loserWork); e != nil {
			return e
		}
		for width := s.budget() + 1; width <= 32; width++ {
			if e := s.leastError(s.gather(among, width, width, false), loserWork); e != nil {
				return e
			}
		}
		return nil
	}
	for width := 1; width <= 32 && len(s.Keep) > 0; width++ {
		if e := s.firstWithin(s.gather(among, width, width, false), loserWork); e != nil {
			return e
		}
	}
	entries := s.gather(among, 1, 32, false)
	if len(entries) == 0 {
		return nil
	}
	for _, e := range entries {
		if e.glanced {
			e.floor, e.strain = e.Floor(s.Tolerance, false)
		}
	}
	e := slices.MinFunc(entries, func(a, b *entry) int {
		return cmp.Or(cmp.Compare(a.strain, b.strain), cmp.Compare(a.floor, b.floor), cmp.Compare(a.Width, b.Width))
	})
	s.prove(e, s.Tolerance, false, loserWork)
	return e
}

// sortLosers puts those that meet the demand first, and then the nearest to winning.
func (s *search) sortLosers(won bool) {
	losers := s.result
	if won {
		losers = losers[1:]
	}
	rank := func(c Contender) []float64 {
		failed, bits, worst := 1.0, float64(s.Sent(c.Codec.Width)), c.Proof.MaxError
		if c.Meets {
			failed = 0
		}
		if !c.Proof.Complete {
			worst = math.MaxFloat64
		}
		if s.Bits > 0 {
			return []float64{failed, max(bits, float64(s.Bits)), worst, bits}
		}
		if !c.Meets {
			return []float64{failed, worst, bits}
		}
		return []float64{failed, bits, worst}
	}
	slices.SortStableFunc(losers, func(a, b Contender) int { return slices.Compare(rank(a), rank(b)) })
}
