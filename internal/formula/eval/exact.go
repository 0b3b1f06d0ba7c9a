package eval

import (
	"math"
	"math/big"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
)

// Outcome is one point worked out in full.
type Outcome struct {
	Point  []float64
	Result []float64
	Real   []*big.Float // nil if there is none, or if it is too far outside every format to follow
	Error  float64
	State  State

	program    *formula.Program
	arithmetic *arithmetic
	floats     []float64
	reals      []precise
	worst      int   // the node of the result's component that is furthest off
	effort     int64 // in multiples of the first try's
}

// tries are the sizes of intervals. The last tells apart any two numbers that float64s can sum to.
var tries = []struct {
	bits   uint
	effort int64
}{{192, 1}, {640, 5}, {2400, 40}}

// At works out one point.
func At(p *formula.Program, measure Measure, point []float64) *Outcome {
	o := &Outcome{Point: point, program: p, floats: FloatsAt(p, point), worst: p.Results[0]}
	for _, id := range p.Results {
		o.Result = append(o.Result, o.floats[id])
		if !isFinite(o.floats[id]) && o.State == 0 {
			o.State, o.Error, o.worst = NonFinite, inf, id
		}
	}
	for i, try := range tries {
		o.arithmetic, o.effort = &arithmetic{bits: try.bits, last: i == len(tries)-1}, try.effort
		o.runReals()
		if o.measure(measure) {
			break
		}
	}
	return o
}

// FloatsAt returns the value of every node of the float program.
func FloatsAt(p *formula.Program, point []float64) []float64 {
	values := make([]float64, len(p.Nodes))
	for id := range p.Nodes {
		switch n := &p.Nodes[id]; n.Op {
		case formula.Const:
			values[id] = n.Stored
		case formula.Read:
			values[id] = n.Precision.Round(point[n.Component])
		default:
			values[id] = Apply(n, values[n.Arg(0)], values[n.Arg(1)], values[n.Arg(2)])
		}
	}
	return values
}

func ofFloat(x float64) precise {
	if !isFinite(x) {
		return precise{missing: true}
	}
	return fraction(new(big.Rat).SetFloat64(x))
}

func (o *Outcome) runReals() {
	o.reals = make([]precise, len(o.program.Nodes))
	for id := range o.reals {
		o.reals[id] = o.unrounded(id, func(arg int) precise { return o.reals[arg] })
	}
}

// unrounded is a node's exact result on the given operands.
func (o *Outcome) unrounded(id int, operand func(int) precise) precise {
	n := &o.program.Nodes[id]
	switch {
	case n.Op == formula.Read:
		return ofFloat(o.Point[n.Component])
	case n.Op == formula.Const && n.Exact == nil:
		return o.arithmetic.pi()
	case n.Op == formula.Const:
		return fraction(n.Exact)
	}
	args := make([]precise, len(n.Args))
	for i, arg := range n.Args {
		args[i] = operand(arg)
	}
	return o.arithmetic.apply(n, args)
}

// measure fills in the real result and the error, and reports whether there were enough bits to.
func (o *Outcome) measure(measure Measure) bool {
	m := o.arithmetic
	var reals []*big.Float
	absolute, size := new(big.Float), new(big.Float)
	for _, id := range o.program.Results {
		if o.reals[id].missing {
			o.State |= Undefined
			return true
		}
	}
	for _, id := range o.program.Results {
		exact := o.reals[id]
		if exact.doubtful || !m.sharp(exact) {
			return false
		}
		reals = append(reals, m.middle(exact))
		if magnitude := new(big.Float).Abs(m.middle(exact)); magnitude.Cmp(size) > 0 {
			size = magnitude
		}
		if o.State == NonFinite {
			continue
		}
		miss := m.add(ofFloat(o.floats[id]), m.neg(exact))
		if !m.sharp(miss) {
			return false
		}
		if magnitude := new(big.Float).Abs(m.middle(miss)); magnitude.Cmp(absolute) > 0 {
			absolute, o.worst = magnitude, id
		}
	}
	if o.State == NonFinite {
		if !m.overflowed {
			o.Real = reals
		}
		return true
	}
	o.Real = reals
	switch p := o.program.Precision; {
	case measure == Relative && absolute.Sign() != 0:
		absolute.Quo(absolute, size)
	case measure == ULPs:
		absolute.Quo(absolute, big.NewFloat(p.Spacing(p.RoundBig(size))))
	}
	o.Error, _ = absolute.Float64()
	return true
}

func (o *Outcome) pairs() []rounded.Pair {
	pairs := make([]rounded.Pair, len(o.Result))
	for k := range pairs {
		pairs[k].Hi = math.NaN()
		if o.Real != nil {
			pairs[k] = rounded.PairOf(o.Real[k])
		}
	}
	return pairs
}
