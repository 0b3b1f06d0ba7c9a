// Package bound proves a limit on a formula's error over a whole domain. It encloses the float and the real program in
// intervals, sums each rounding times its weight in the result, and keeps halving the box whose sum is largest.
package bound

import (
	"container/heap"
	"context"
	"slices"

	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/syntax"
	"ulpscope/internal/pace"
)

// Obstacle is why there is no finite bound.
type Obstacle uint8

// The obstacles. Each may or may not really occur: it could not be ruled out.
const (
	None       Obstacle = iota
	MayBeNaN            // an operation may give NaN
	Unbounded           // an operation may overflow, or meet a pole
	RealIsZero          // the real result may be zero, where a relative error has no limit
)

// Result is a bound, or what stood in its way and where.
type Result struct {
	Bound    float64
	Obstacle Obstacle
	At       syntax.Span
}

// Efforts are counted in nodes enclosed.
const (
	firstEffort  = 300_000
	secondEffort = 2_500_000
)

// Prove bounds the error over the domain. found is the worst error known, or zero: the work stops early near it, and
// goes on longer while the bound is far above it.
func Prove(ctx context.Context, p *formula.Program, d formula.Domain, measure eval.Measure, found float64) (Result, error) {
	prover := &prover{analysis: newAnalysis(p, d, measure), domain: d, free: d.Varying(p.Live())}
	result, err := prover.refine(ctx, firstEffort, found*1.02, prover.splitInTurn)
	if err != nil || result.Bound <= 6*found || found == 0 && result.Obstacle == None {
		return result, err
	}
	prover.beThorough()
	second, err := prover.refine(ctx, secondEffort, found*4, prover.splitBest)
	if second.Bound < result.Bound {
		result = second
	}
	return result, err
}

type prover struct {
	*analysis
	domain   formula.Domain
	free     []int
	enough   float64 // a bound that needs no more work
	thorough bool    // plain intervals have failed
}

// beThorough turns on the ways that cost more for each box.
func (p *prover) beThorough() {
	p.thorough = true
	p.centred = newCentred(len(p.nodes), p.free)
}

// box is a part of the domain.
type box struct {
	sides []interval
	bound float64 // negative if the box holds no point
	depth int
	turn  int // whose it is to be split, as an index into the free components that never wraps
}

type boxes []*box

func (b boxes) Len() int      { return len(b) }
func (b boxes) Swap(i, j int) { b[i], b[j] = b[j], b[i] }
func (b *boxes) Push(x any)   { *b = append(*b, x.(*box)) }

func (b boxes) Less(i, j int) bool {
	return b[i].bound > b[j].bound || b[i].bound == b[j].bound && b[i].depth > b[j].depth
}

func (b *boxes) Pop() any {
	last := (*b)[len(*b)-1]
	*b = (*b)[:len(*b)-1]
	return last
}

// refine splits the worst box until its bound is good enough, it is a single point, or the effort is spent.
func (p *prover) refine(ctx context.Context, effort int, enough float64, split func(*box) []*box) (Result, error) {
	whole := &box{bound: inf}
	for c := range p.domain.Low {
		whole.sides = append(whole.sides, interval{p.domain.Low[c], p.domain.High[c]})
	}
	p.steps, p.enough = 0, enough
	p.judge(whole)
	queue := boxes{whole}
	for nextYield := 0; queue[0].bound > enough && p.steps < effort; {
		halves := split(queue[0])
		if halves == nil {
			break
		}
		queue[0] = halves[0]
		heap.Fix(&queue, 0)
		heap.Push(&queue, halves[1])
		if p.steps += 8; p.steps > nextYield {
			nextYield = p.steps + 10_000
			if err := pace.Yield(ctx); err != nil {
				return Result{Bound: inf}, err
			}
		}
	}
	if worst := queue[0]; worst.bound == inf {
		return p.obstacle(worst), nil
	}
	return Result{Bound: max(queue[0].bound, 0)}, nil
}

// splitInTurn halves each component in turn. Where magnitudes matter, every other round goes by them.
func (p *prover) splitInTurn(b *box) []*box {
	for i := range p.free {
		if turn := b.turn + i; !b.sides[p.free[turn%len(p.free)]].isPoint() {
			c := p.free[turn%len(p.free)]
			cuts := p.cuts(b, c)
			return p.halve(b, c, cuts[turn/len(p.free)%len(cuts)], turn+1)
		}
	}
	return nil
}

// splitBest tries every cut, and keeps the halves whose bounds are least. Every third split is taken in turn, since
// some components show a gain only after several.
func (p *prover) splitBest(b *box) []*box {
	if b.depth%3 == 2 || b.bound == inf {
		return p.splitInTurn(b)
	}
	var best []*box
	weight := func(halves []*box) float64 {
		return interval{max(halves[0].bound, 0), max(halves[1].bound, 0)}.middle()
	}
	for i := range p.free {
		c := p.free[(b.depth+i)%len(p.free)]
		for _, cut := range p.cuts(b, c) {
			if halves := p.halve(b, c, cut, b.turn); best == nil || weight(halves) < weight(best) {
				best = halves
			}
		}
	}
	return best
}

// cuts returns the ordinals after which a side may be cut: its middle, and perhaps its middle by magnitude.
func (p *prover) cuts(b *box, c int) []int64 {
	precision, side := p.domain.Precision, b.sides[c]
	if side.isPoint() {
		return nil
	}
	low, high := precision.Ordinal(side.low), precision.Ordinal(side.high)
	middle := min(max(precision.Ordinal(precision.Round(side.middle())), low), high-1)
	switch {
	case b.bound < inf && p.measure == eval.Absolute && p.centred == nil || side.most() < 4*side.least():
		return []int64{middle}
	case low < 0 && high >= 0:
		return []int64{-1}
	}
	return []int64{low + (high-low)/2, middle}
}

func (p *prover) halve(b *box, c int, cut int64, turn int) []*box {
	precision, side := p.domain.Precision, b.sides[c]
	halves := make([]*box, 2)
	for i, part := range []interval{{side.low, precision.Value(cut)}, {precision.Value(cut + 1), side.high}} {
		halves[i] = &box{sides: slices.Clone(b.sides), bound: b.bound, depth: b.depth + 1, turn: turn}
		halves[i].sides[c] = part
		p.judge(halves[i])
	}
	return halves
}

// judge lowers a box's bound to what its own intervals show.
func (p *prover) judge(b *box) {
	if !p.fitSpheres(b.sides) {
		b.bound = -1
		return
	}
	p.enclose(b.sides)
	plain := p.resultsBound()
	b.bound = lesser(b.bound, plain)
	if p.thorough && plain < inf {
		b.bound = p.byCases(b.sides, b.bound, 0)
	}
}

// resultsBound is the bound that the present states give.
func (p *prover) resultsBound() float64 {
	var size float64 // the real result's largest magnitude is at least this
	for _, id := range p.results {
		size = greater(size, p.states[id].real.least())
	}
	var bound float64
	for _, id := range p.results {
		s := &p.states[id]
		if s.broken != 0 || !s.float.bounded() {
			return inf
		}
		absolute := lesser(s.err.most(), p.backwards(id).most())
		bound = greater(bound, p.measured(s, absolute, size))
	}
	return bound
}

func (p *prover) measured(s *state, absolute, size float64) float64 {
	if p.measure == eval.Absolute || absolute == 0 {
		return absolute
	}
	unit, perShare := size, 1.0
	if p.measure == eval.ULPs {
		unit, perShare = p.result.Gap(size), float64(int64(1)<<p.result.Bits())
	}
	ratio := mulUp(s.ratio, perShare)
	switch {
	case p.measure == eval.ULPs && s.real.most() > p.result.Max():
		return divUp(absolute, unit) // gaps stop growing where the format ends
	case unit == 0:
		return ratio
	}
	withRest := addUp(mulUp(s.share, perShare), divUp(s.rest, unit))
	return lesser(lesser(divUp(absolute, unit), withRest), ratio)
}

// fitSpheres narrows the sides to what unit vectors can be, and reports whether any are left.
func (p *prover) fitSpheres(sides []interval) bool {
	squaredLength := unitSquare(p.domain.Precision)
	for _, unit := range p.domain.Units {
		v := sides[unit.First : unit.First+unit.Size]
		for i, side := range v {
			square := squaredLength
			for j := range v {
				if j != i {
					square = square.sub(v[j].square())
				}
			}
			size := square.sqrt().rounded(p.domain.Precision)
			if square.high < 0 || size.low > side.most() || size.high < side.least() {
				return false
			}
			if v[i] = side.clamp(within(size.high)); v[i].low > -size.low {
				v[i].low = greater(v[i].low, size.low)
			} else if v[i].high < size.low {
				v[i].high = lesser(v[i].high, -size.low)
			}
		}
	}
	return true
}

func (p *prover) obstacle(b *box) Result {
	p.enclose(b.sides)
	for _, id := range p.results {
		if broken := p.states[id].broken; broken != 0 {
			return Result{inf, MayBeNaN, p.nodes[broken-1].At}
		}
	}
	for id := range p.nodes {
		if s := &p.states[id]; !s.float.bounded() || !s.err.bounded() {
			return Result{inf, Unbounded, p.nodes[id].At}
		}
	}
	return Result{Bound: inf, Obstacle: RealIsZero}
}
