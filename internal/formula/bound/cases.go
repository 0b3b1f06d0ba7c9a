package bound

import (
	"slices"

	"ulpscope/internal/formula"
)

// A floor whose operand is in error may differ by one between the two programs. Intervals carry that whole step to the
// result, even where the formula is continuous, as a triangle wave is. Taking each pair of values as a case of its own
// lets the step cancel: in a case where they differ, the operand is known to lie right at the whole number.

// mostValues limits the values that are taken as cases: of the first rounding, and of one more within each case.
var mostValues = [...]float64{64, 2}

// assumption says that a node's values lie within these, in the present case.
type assumption struct {
	node        int
	float, real interval
}

// operands returns what an integer rounding can have been given, if it gave this.
func operands(op formula.Op, whole float64) interval {
	switch {
	case op == formula.Round:
		return point(whole).add(within(0.5))
	case op == formula.Floor || op == formula.Trunc && whole > 0:
		return point(whole).add(upToOne)
	case op == formula.Ceil || whole < 0:
		return point(whole).sub(upToOne)
	}
	return plusMinus1
}

// assume narrows a node's state to the present case.
func (a *analysis) assume(id int) {
	for _, assumed := range a.assumptions {
		if s := &a.states[id]; assumed.node == id {
			s.float, s.real = s.float.clamp(assumed.float), s.real.clamp(assumed.real)
			s.prefer(s.float.sub(s.real))
		}
	}
}

// caseOf returns what follows if an integer rounding gives float in one program and exact in the other.
func (a *analysis) caseOf(node int, float, exact float64) []assumption {
	n := &a.nodes[node]
	operand, err := n.Args[0], a.states[n.Args[0]].err
	floats := operands(n.Op, float).clamp(operands(n.Op, exact).add(err))
	reals := operands(n.Op, exact).clamp(operands(n.Op, float).sub(err))
	assumed := []assumption{{node, point(float), point(exact)}, {operand, floats, reals}}
	// In mod(x, y) it is x/y that is rounded, but x that goes on.
	if quotient := &a.nodes[operand]; quotient.Op == formula.Div && a.states[quotient.Args[1]].real.least() > 0 {
		dividend := quotient.Args[0]
		reals = reals.mul(a.states[quotient.Args[1]].real)
		assumed = append(assumed, assumption{dividend, reals.add(a.states[dividend].err), reals})
	}
	return assumed
}

// cases lists those of the first integer rounding that is in error and has few enough values. It may return none.
func (a *analysis) cases(most float64) [][]assumption {
	for id := range a.nodes {
		s := &a.states[id]
		values := s.float.hull(s.real)
		settled := a.constant[id] || s.err == zero || s.float.isPoint() && s.real.isPoint()
		countable := s.broken == 0 && values.high-values.low < most && values.most() < 0x1p52
		if !a.nodes[id].Op.Integral() || settled || !countable || s.err.most() > 1 {
			continue
		}
		var all [][]assumption
		for float := s.float.low; float <= s.float.high; float++ {
			for exact := max(float-1, s.real.low); exact <= min(float+1, s.real.high); exact++ {
				all = append(all, a.caseOf(id, float, exact))
			}
		}
		return all
	}
	return nil
}

// byCases tries to improve on the bound of a box whose states have just been worked out.
func (p *prover) byCases(sides []interval, plain float64, level int) float64 {
	if level == len(mostValues) || plain <= p.enough {
		return plain
	}
	cases := p.cases(mostValues[level])
	if cases == nil {
		return plain
	}
	outer, centred := p.assumptions, p.centred
	p.centred = nil // the mean value theorem needs the whole box, and a case is only a part of it
	defer func() { p.assumptions, p.centred = outer, centred }()
	var worst float64
	for _, assumed := range cases {
		p.assumptions = slices.Concat(outer, assumed)
		p.enclose(sides)
		if worst = greater(worst, p.byCases(sides, p.resultsBound(), level+1)); worst > plain/2 {
			return plain // the formula really jumps
		}
	}
	return worst
}
