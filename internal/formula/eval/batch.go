// Package eval runs a formula's float program beside its real one, and measures the difference. The real result comes
// from float64s where those are enough, then from pairs of them, and last from exact fractions and big intervals.
package eval

import (
	"math"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
)

// Size is how many points a Batch holds.
const Size = 256

// Batch evaluates many points at a time. Fill Inputs, call Run, and Refine the points that matter.
type Batch struct {
	Program *formula.Program
	Measure Measure

	Inputs [][]float64 // by component
	Floats [][]float64 // by node

	// A point's error is within its Slack of Errors. Until Slack is finite, Errors is only the least that
	// it can be, and the point may yet prove Undefined.
	Errors, Slack []float64
	States        []State

	// Cost counts the work done so far, in steps of about a nanosecond.
	Cost int64
	// Thrifty keeps big numbers to a third of that, and leaves the points that would need more in doubt.
	Thrifty   bool
	exactCost int64

	constant []bool // by node: it is the same at every point
	primed   bool
	rough    []column
	balls    []ball // of the point last refined
	tiers    []tier
	tried    tier // the first that Run tries
	costs    [exactTier + 1]int64
}

// tier is how far a point's real result has been worked out.
type tier uint8

const (
	roughTier tier = iota
	pairTier
	exactTier
)

// NewBatch prepares to run a program.
func NewBatch(p *formula.Program, measure Measure) *Batch {
	b := &Batch{
		Program: p, Measure: measure, Inputs: columns(p.Components()), Floats: columns(len(p.Nodes)),
		Errors: make([]float64, Size), Slack: make([]float64, Size), States: make([]State, Size),
		constant: make([]bool, len(p.Nodes)), balls: make([]ball, len(p.Nodes)), tiers: make([]tier, Size),
	}
	for id := range p.Nodes {
		b.prepare(id)
	}
	if p.Precision == rounded.Double && !hasNarrowStep(p) {
		b.tried = pairTier
	}
	b.floats(Size)
	b.primed = true
	return b
}

func columns(count int) [][]float64 {
	all := make([][]float64, count)
	for i := range all {
		all[i] = make([]float64, Size)
	}
	return all
}

// Set puts a point in the batch.
func (b *Batch) Set(i int, point []float64) {
	for component, x := range point {
		b.Inputs[component][i] = x
	}
}

// Point returns a copy of a point in the batch.
func (b *Batch) Point(i int) []float64 {
	point := make([]float64, len(b.Inputs))
	for component := range point {
		point[component] = b.Inputs[component][i]
	}
	return point
}

// Run evaluates the first count points.
func (b *Batch) Run(count int) {
	b.floats(count)
	b.Cost += int64(count) * (b.costs[roughTier] + 5)
	clear(b.States)
	clear(b.tiers)
	if b.tried == roughTier {
		b.roughReals(count)
		b.measureRough(count)
		return
	}
	for i := range count {
		b.measurePairs(i)
	}
}

func (b *Batch) measureRough(count int) {
	errors, slack := b.Errors[:count], b.Slack[:count]
	var sizes [Size]float64
	for k, id := range b.Program.Results {
		floats, reals := b.Floats[id][:count], b.rough[id].first(count)
		if k == 0 {
			for i, centre := range reals.centres {
				errors[i], slack[i], sizes[i] = math.Abs(floats[i]-centre), reals.radii[i], math.Abs(centre)
			}
			continue
		}
		for i, centre := range reals.centres {
			errors[i] = max(errors[i], math.Abs(floats[i]-centre))
			slack[i], sizes[i] = max(slack[i], reals.radii[i]), max(sizes[i], math.Abs(centre))
		}
	}
	for i := range errors {
		switch {
		case !(errors[i]+slack[i] < inf):
			b.settleOdd(i, false)
		case b.Measure == Relative && sizes[i] > mul(slack[i], 2):
			inverse := 1 / sizes[i]
			errors[i] = mul(errors[i], inverse)
			slack[i] = mul(mul(slack[i], inverse), 2+mul(errors[i], 2))
		case b.Measure != Absolute:
			b.record(i, errors[i], slack[i], sizes[i])
		}
	}
}

// record sizes an absolute error, whose slack is also that of the real result's size.
func (b *Batch) record(i int, absolute, slack, size float64) {
	p := b.Program.Precision
	b.Errors[i] = b.Measure.Of(absolute, size, p)
	switch {
	case b.Measure == Absolute || slack == 0:
		b.Slack[i] = slack
	case b.Measure == Relative && size > mul(slack, 2):
		b.Slack[i] = mul(slack/size, 2+mul(b.Errors[i], 2))
	case b.Measure == ULPs && p.Gap(max(size-slack, 0)) == p.Gap(size+slack):
		b.Slack[i] = slack / p.Gap(size)
	default:
		b.Errors[i], b.Slack[i] = b.Measure.Of(max(absolute-slack, 0), size+slack, p), inf
	}
}

// settleOdd records a point whose float result is not finite, or whose real one is unknown or undefined.
func (b *Batch) settleOdd(i int, isUndefined bool) {
	b.Errors[i], b.Slack[i], b.States[i] = 0, inf, 0
	if isUndefined {
		b.Slack[i], b.States[i] = 0, Undefined
	}
	if !b.finite(i) {
		b.Errors[i], b.Slack[i] = inf, 0
		b.States[i] |= NonFinite
	}
}

func (b *Batch) finite(i int) bool {
	for _, id := range b.Program.Results {
		if !isFinite(b.Floats[id][i]) {
			return false
		}
	}
	return true
}

func (b *Batch) runPairs(i int) {
	nodes, balls := b.Program.Nodes, b.balls
	for id := range nodes {
		switch n := &nodes[id]; {
		case b.constant[id]:
		case n.Op == formula.Read:
			balls[id] = exactly(b.Inputs[n.Component][i])
		default:
			balls[id] = applyToBalls(n, balls[n.Args[0]], balls[n.Arg(1)], balls[n.Arg(2)])
		}
	}
	b.Cost += b.costs[pairTier]
}

func (b *Batch) measurePairs(i int) {
	b.runPairs(i)
	b.tiers[i] = pairTier
	var absolute, slack, size float64
	isUndefined := false
	for _, id := range b.Program.Results {
		exact := b.balls[id]
		isUndefined = isUndefined || exact.isUndefined()
		absolute = max(absolute, math.Abs(b.Floats[id][i]-exact.Hi-exact.Lo))
		slack, size = max(slack, exact.radius), max(size, exact.size())
	}
	if !(absolute+slack < inf) {
		b.settleOdd(i, isUndefined)
		return
	}
	b.record(i, absolute, slack, size)
}

// Refine works point i out further, until its slack is at most that share of its error.
func (b *Batch) Refine(i int, share float64) {
	for !(b.Slack[i] <= mul(b.Errors[i], share)) && b.Sharpen(i) {
	}
}

// Sharpen works point i out one tier further, and reports whether there was one.
func (b *Batch) Sharpen(i int) bool {
	switch b.tiers[i] {
	case roughTier:
		b.measurePairs(i)
	case pairTier:
		if b.Thrifty && b.exactCost > b.Cost/3+500_000 {
			return false
		}
		outcome := b.exactly(i)
		b.Errors[i], b.Slack[i], b.States[i] = outcome.Error, 0, outcome.State
		b.tiers[i] = exactTier
	default:
		return false
	}
	return true
}

func (b *Batch) exactly(i int) *Outcome {
	outcome := At(b.Program, b.Measure, b.Point(i))
	b.Cost += b.costs[exactTier] * outcome.effort
	b.exactCost += b.costs[exactTier] * outcome.effort
	return outcome
}

// HasReal reports whether point i, whose float result is not finite, has a real one.
func (b *Batch) HasReal(i int) bool {
	known := true
	for _, id := range b.Program.Results {
		known = known && b.tried == roughTier && isFinite(b.rough[id].centres[i]+b.rough[id].radii[i])
	}
	if known {
		return true
	}
	b.measurePairs(i)
	for _, id := range b.Program.Results {
		if !b.balls[id].known() && b.States[i]&Undefined == 0 {
			b.Sharpen(i)
			break
		}
	}
	return b.States[i]&Undefined == 0
}

// Reals returns the real result at point i, to about a float64's digits of its size. It is NaN where there is none.
func (b *Batch) Reals(i int) []rounded.Pair {
	b.runPairs(i)
	reals := make([]rounded.Pair, len(b.Program.Results))
	for k, id := range b.Program.Results {
		value := b.balls[id]
		if !value.isUndefined() && !(value.radius <= mul(value.size(), 0x1p-56)+0x1p-800) {
			return b.exactly(i).pairs()
		}
		reals[k] = value.Pair
	}
	return reals
}

// RoughReals is Reals for a picture: it never turns to big numbers, and gives NaN where that would take them.
func (b *Batch) RoughReals(i int) []float64 {
	b.runPairs(i)
	reals := make([]float64, len(b.Program.Results))
	for k, id := range b.Program.Results {
		reals[k] = pick(b.balls[id].known(), b.balls[id].Hi, math.NaN())
	}
	return reals
}
