// Package eval runs a formula's float program beside its real one, and measures the difference. The real result comes
// from float64s where those are enough, then from pairs of them, and last from exact fractions and big intervals.
package eval

import (
	"math"
	"math/big"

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

	// A point's error is within its Slack of Errors. Until Slack is finite, the point may yet prove Undefined.
	Errors, Slack []float64
	States        []State

	// Cost counts the work done so far, in steps of about a nanosecond.
	Cost int64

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

func hasNarrowStep(p *formula.Program) bool {
	for i := range p.Nodes {
		if n := &p.Nodes[i]; n.Precision < rounded.Double && n.Op > formula.Const && n.Rounds() {
			return true
		}
	}
	return false
}

func columns(count int) [][]float64 {
	all := make([][]float64, count)
	for i := range all {
		all[i] = make([]float64, Size)
	}
	return all
}

// prepare gives a node its rough column and its costs, and works it out now if it is constant.
func (b *Batch) prepare(id int) {
	n := &b.Program.Nodes[id]
	b.constant[id] = n.Op != formula.Read
	for _, arg := range n.Args {
		b.constant[id] = b.constant[id] && b.constant[arg]
	}
	own := column{make([]float64, Size), make([]float64, Size)}
	switch {
	case n.Op == formula.Read:
		own.centres = b.Inputs[n.Component]
	case n.Op == formula.Convert:
		own = b.rough[n.Args[0]]
	}
	b.rough = append(b.rough, own)
	for tier, cost := range costsOf(n) {
		if !b.constant[id] || tier == int(exactTier) {
			b.costs[tier] += cost
		}
	}
	if b.constant[id] {
		value := constantBall(n)
		if n.Op != formula.Const {
			value = applyToBalls(n, b.balls[n.Arg(0)], b.balls[n.Arg(1)], b.balls[n.Arg(2)])
		}
		b.balls[id] = value
		fill(own.centres, value.Hi)
		fill(own.radii, pick(value.known(), mul(value.radius+math.Abs(value.Lo), 2), inf))
	}
}

// costsOf says roughly what one operation costs in each tier. The first includes the float operation.
func costsOf(n *formula.Node) [3]int64 {
	switch {
	case n.Op == formula.Call && n.Precision == rounded.Double:
		return [3]int64{200, 200, 40_000}
	case n.Op == formula.Call:
		return [3]int64{70, 200, 40_000}
	case n.Op >= formula.Add && n.Op <= formula.Mul || n.Op <= formula.Convert:
		return [3]int64{3, 18, 1500}
	}
	return [3]int64{9, 30, 3000}
}

func constantBall(n *formula.Node) ball {
	if n.Op != formula.Const {
		return unknown
	}
	value := rounded.Pi(128)
	if n.Exact != nil {
		value = new(big.Float).SetPrec(128).SetRat(n.Exact)
	}
	centre := rounded.PairOf(value)
	if n.Exact != nil {
		if x, isExact := n.Exact.Float64(); isExact {
			return exactly(x)
		}
	}
	return inexact(centre, 0)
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
		b.Errors[i], b.Slack[i] = 0, inf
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
		outcome := At(b.Program, b.Measure, b.Point(i))
		b.Errors[i], b.Slack[i], b.States[i] = outcome.Error, 0, outcome.State
		b.tiers[i] = exactTier
		b.Cost += b.costs[exactTier] * outcome.effort
	default:
		return false
	}
	return true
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
			outcome := At(b.Program, b.Measure, b.Point(i))
			b.Cost += b.costs[exactTier] * outcome.effort
			return outcome.pairs()
		}
		reals[k] = value.Pair
	}
	return reals
}

// Constant returns the values of a node that no input reaches: as stored, and in real numbers within a radius.
func (b *Batch) Constant(id int) (stored float64, exact rounded.Pair, radius float64, ok bool) {
	value := b.balls[id]
	return b.Floats[id][0], value.Pair, value.radius, b.constant[id] && value.known()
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
