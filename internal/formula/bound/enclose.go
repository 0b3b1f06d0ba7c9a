package bound

import (
	"math"
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
)

// state is what is known of one node over a box. At every point of the box its error, float less real, is
// own plus each operand's error times some number in that operand's weight. Weights are secants, so nothing is dropped
// as being of a higher order.
type state struct {
	float, real, err interval
	own              interval
	weights          [3]interval
	grain            float64 // a power of two that divides every float value
	// The error is also at most share times the real value's magnitude, plus rest.
	share, rest float64
	// And it is at most ratio times that magnitude, which may be large, but holds across an underflow too.
	ratio      float64
	zeroSigned bool // the sign of a zero may decide it
	broken     int  // 1 + the node from which a NaN may come, or 0
}

// analysis bounds one program's error over one box after another.
type analysis struct {
	geometry
	nodes    []formula.Node
	results  []int
	result   rounded.Precision
	inputs   rounded.Precision
	measure  eval.Measure
	states   []state
	constant []bool
	adjoints []interval
	scratch  []interval
	centred  *centred // nil until plain intervals have failed
	steps    int

	conjugates  []conjugate
	assumptions []assumption
}

func newAnalysis(p *formula.Program, d formula.Domain, measure eval.Measure) *analysis {
	guarded := withGuards(p)
	count := len(guarded.Nodes)
	a := &analysis{
		nodes: guarded.Nodes, results: guarded.Results, result: p.Precision, inputs: d.Precision, measure: measure,
		geometry: newGeometry(guarded.Nodes, d), conjugates: conjugates(guarded.Nodes),
		states: make([]state, count), constant: make([]bool, count),
		adjoints: make([]interval, count), scratch: make([]interval, count),
	}
	batch := eval.NewBatch(guarded, measure)
	for id := range a.nodes {
		stored, exact, radius, ok := batch.Constant(id)
		if a.constant[id] = ok && !math.IsNaN(stored); a.constant[id] {
			tail := point(exact.Lo).add(within(radius))
			s := state{float: point(stored), real: point(exact.Hi).add(tail), grain: lowestBit(stored)}
			s.err = s.float.sub(point(exact.Hi)).sub(tail)
			s.own = s.err
			s.splitError()
			a.states[id] = s
		}
	}
	return a
}

func lowestBit(x float64) float64 {
	if x == 0 || math.IsInf(x, 0) {
		return math.MaxFloat64
	}
	fraction, exponent := math.Frexp(math.Abs(x))
	whole := uint64(fraction * 0x1p53)
	return math.Ldexp(float64(whole&-whole), exponent-53)
}

// enclose works out every node's state over a box.
func (a *analysis) enclose(box []interval) {
	for id := range a.nodes {
		if a.constant[id] {
			continue
		}
		n, s := &a.nodes[id], &a.states[id]
		x, y, z := &a.states[n.Arg(0)], &a.states[n.Arg(1)], &a.states[n.Arg(2)]
		switch *s = (state{}); n.Op {
		case formula.Read:
			side := box[n.Component]
			input := state{float: side, real: side, grain: a.inputs.Spacing(side.least())}
			s.real, s.grain = input.real, input.grain
			s.round(n, input.float, n.Precision >= a.inputs)
			s.err = s.own
			x = &input
		case formula.Const:
			s.float, s.real, s.err, s.own = point(n.Stored), everything, everything, everything
		case formula.Select:
			a.choose(id, s, x, y, z)
		default:
			a.operate(id, s, x, y, z)
		}
		if a.centred != nil {
			s.real = a.narrow(id, box)
		}
		if a.centred != nil || a.limits[id] != everything {
			s.real = s.real.clamp(a.limits[id])
			s.float = s.float.clamp(s.real.add(s.err))
		}
		a.assume(id)
		if s.err == zero {
			s.real = s.float
		}
		if a.measure != eval.Absolute {
			s.relate(n, x, y)
		}
		s.grain = greater(s.grain, n.Precision.Spacing(s.float.least()))
		if a.steps++; n.Op == formula.Call {
			a.steps += 4
		}
	}
}

// round sets the float values from the unrounded ones, and adds the rounding to the node's own error.
func (s *state) round(n *formula.Node, unrounded interval, exact bool) {
	p, most := n.Precision, unrounded.most()
	s.float = unrounded.rounded(p)
	fitsGrain := s.grain >= p.Tiniest() && most <= s.grain*float64(int64(1)<<p.Bits())
	switch {
	case !s.float.bounded():
		s.own = everything
	case exact || fitsGrain || most == 0:
	default:
		// A power of two is exact itself, so the binade below it sets the error.
		halfGap := divUp(p.Spacing(-next(-most)), 2)
		s.own = s.own.add(within(lesser(halfGap, most)))
	}
}

// operate does every operation but a selection.
func (a *analysis) operate(id int, s, x, y, z *state) {
	n := &a.nodes[id]
	s.broken = max(x.broken, y.broken, z.broken)
	if s.broken == 0 && mayBeNaN(n, x.float, y.float, z.float) {
		s.broken = id + 1
	}
	s.real = span(n, x.real, y.real, z.real)
	if a.conjugates[id] != nil {
		s.real = s.real.clamp(a.byConjugate(id))
	}
	unrounded := span(n, x.float, y.float, z.float)
	if a.isFraction(n) {
		s.real, unrounded = s.real.clamp(upToOne), unrounded.clamp(upToOne)
	}
	s.grain = grainOf(n, x, y)
	s.weigh(n, x, y, unrounded)
	isAtan2 := n.Op == formula.Call && n.Func == rounded.Atan2
	if isAtan2 && acrossCut(x.float, y.float) && slices.ContainsFunc(n.Args, a.mayBeMinusZero) {
		s.own, s.zeroSigned = everything, true // the sign of a zero, which no real number has, picks the side of the jump
	}
	s.err = s.own
	for i, operand := range []*state{x, y, z}[:len(n.Args)] {
		if operand.err != zero {
			s.err = s.err.add(s.weights[i].mul(operand.err))
		}
	}
	if n.Op == formula.Min || n.Op == formula.Max {
		s.err = s.err.clamp(x.err.hull(y.err))
	}
	s.prefer(s.nearSingularity(n, x, y))
	if a.sides[id] != nil {
		s.prefer(a.lengthError(id))
	}
	if a.angles[id] {
		s.prefer(a.angleError(x, y))
	}
	carried := s.own
	s.own = zero
	if s.float = unrounded; n.Rounds() {
		s.round(n, unrounded, isExact(n, x.float, y.float, unrounded))
	}
	if s.float.bounded() {
		s.own = s.own.clamp(within(fromOperand(n, x.float.most(), y.float.most())))
	}
	s.err, s.own = s.err.add(s.own), s.own.add(carried)
	s.prefer(s.float.sub(s.real))
}

// isFraction recognises x − floor(x).
func (a *analysis) isFraction(n *formula.Node) bool {
	whole := &a.nodes[n.Arg(1)]
	return n.Op == formula.Sub && whole.Op == formula.Floor && whole.Args[0] == n.Args[0]
}

func (a *analysis) mayBeMinusZero(id int) bool {
	float := a.states[id].float
	switch op := a.nodes[id].Op; {
	case op == formula.Read || a.constant[id]:
		return float.low == 0 && math.Signbit(float.low) // a range holds only +0
	case op == formula.Abs || a.sides[id] != nil:
		return false
	}
	return float.holds(0)
}

// fromOperand bounds how far an exact result is from one of its operands. Rounding, which takes the nearest float,
// loses no more than that.
func fromOperand(n *formula.Node, x, y float64) float64 {
	startsAsX := n.Func == rounded.Sin || n.Func == rounded.Tan || n.Func == rounded.Asin || n.Func == rounded.Atan
	switch {
	case n.Op == formula.Add || n.Op == formula.Sub:
		return lesser(x, y)
	case n.Op == formula.Call && startsAsX && x < 0.5:
		return mulUp(x, mulUp(x, x))
	}
	return inf
}

// prefer takes a direct bound on the error in place of the weighted one, if it is smaller.
func (s *state) prefer(direct interval) {
	if direct.most() < s.err.most() {
		s.err, s.own, s.weights = direct, direct, [3]interval{}
	}
}

// nearSingularity bounds the error brought to a function whose slope is infinite at its domain's edge.
func (s *state) nearSingularity(n *formula.Node, x, y *state) interval {
	switch n.Op {
	case formula.Sqrt:
		return within(point(x.err.most()).sqrt().high)
	case formula.Call:
		moved := within(function{Func: n.Func}.modulus(x.float.hull(x.real), y.float.hull(y.real), x.err.most()))
		return moved.add(s.weights[1].mul(y.err))
	}
	return everything
}
