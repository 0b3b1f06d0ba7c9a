package bound

import (
	"math"

	"ulpscope/internal/formula"
)

// splitError sets share, rest and ratio from the absolute error alone.
func (s *state) splitError() {
	s.share, s.rest = 0, s.err.most()
	if least := s.real.least(); least > 0 {
		s.share, s.rest = divUp(s.rest, least), 0
	}
	if s.ratio = inf; s.rest == 0 {
		s.ratio = s.share
	}
}

// relate sets share, rest and ratio. Products and sums of one sign keep a relative error across any range of magnitudes,
// which an absolute bound could show only on very small boxes.
func (s *state) relate(n *formula.Node, x, y *state) {
	s.splitError()
	if s.zeroSigned || !s.float.bounded() || s.err == zero {
		return
	}
	var unit float64 // the share that rounding can lose
	if n.Rounds() {
		unit = math.Ldexp(1, -n.Precision.Bits())
	}
	// A subnormal result is exact if it is a multiple of the least one, as every sum is.
	underflows := n.Rounds() && n.Op != formula.Sqrt &&
		s.float.least() <= n.Precision.MinNormal() && s.grain < n.Precision.Tiniest()
	if ratio, _, ok := carriedShare(n, x.byRatio(), y.byRatio()); ok && underflows {
		s.ratio = lesser(s.ratio, compound(ratio, 1)) // zero is a float, so rounding loses no more than all
	} else if ok {
		s.ratio = lesser(s.ratio, compound(ratio, unit))
	}
	share, rest, ok := carriedShare(n, x, y)
	if !ok {
		return
	}
	share, rest = compound(share, unit), mulUp(rest, addUp(1, unit))
	if underflows {
		rest = addUp(rest, divUp(n.Precision.Tiniest(), 2))
	}
	// Compare the two at a small magnitude that the box holds.
	size := greater(s.real.least(), s.real.most()*0x1p-20)
	if float64(share*size)+rest < float64(s.share*size)+s.rest {
		s.share, s.rest = share, rest
	}
}

// byRatio returns the state with its ratio as its share, and so no rest.
func (s *state) byRatio() *state {
	return &state{float: s.float, real: s.real, err: s.err, share: s.ratio}
}

// compound returns (1 + a)(1 + b) − 1.
func compound(a, b float64) float64 { return addUp(addUp(a, b), mulUp(a, b)) }

func carriedShare(n *formula.Node, x, y *state) (share, rest float64, ok bool) {
	switch n.Op {
	case formula.Read, formula.Convert, formula.Neg, formula.Abs:
		return x.share, x.rest, true
	case formula.Mul:
		fromY := mulUp(y.rest, mulUp(x.real.most(), addUp(1, x.share)))
		return compound(x.share, y.share), addUp(mulUp(x.rest, y.float.most()), fromY), true
	case formula.Div:
		share = divUp(addUp(x.share, y.share), -addUp(-1, y.share))
		return share, divUp(x.rest, y.float.least()), y.rest == 0 && y.share < 0.5 && y.float.least() > 0
	case formula.Min, formula.Max:
		share = greater(x.share, y.share)
		return share, greater(x.rest, y.rest), share <= 1
	case formula.Sqrt:
		if x.share >= 1 && x.rest == 0 && x.real.low >= 0 {
			return greater(1, divUp(x.share, 2)), 0, true // a root cannot fall below zero
		}
		return divUp(x.share, -addUp(-2, x.share)), point(x.rest).sqrt().high, x.share < 1
	case formula.Add, formula.Sub:
		other := y.real
		if n.Op == formula.Sub {
			other = other.neg()
		}
		sameSign := x.real.low >= 0 && other.low >= 0 || x.real.high <= 0 && other.high <= 0
		share = greater(x.share, y.share)
		return share, addUp(x.rest, y.rest), sameSign || share == 0
	}
	return 0, 0, x.err == zero && y.err == zero && n.Op == formula.Call
}
