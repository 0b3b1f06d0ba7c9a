package formula

import (
	"fmt"

	"ulpscope/internal/formula/eval"
	"ulpscope/internal/show"
)

func sentence(lead, cause string) string {
	if cause == "" {
		return lead + "."
	}
	return lead + ": " + cause + "."
}

func (p *page) verdict() string {
	switch {
	case p.NonFinite != nil:
		return p.nonFiniteVerdict()
	case p.witness == nil && p.searched:
		return "Trouble: no point tried has a real result, since each divides by zero or leaves a function's domain."
	case p.fails():
		return p.failingVerdict()
	case !p.bounded:
		return fmt.Sprintf("Still looking: off by %s at most so far.", p.about(p.worst))
	case p.coarse():
		return fmt.Sprintf("The inputs are too coarse: the next %s value of %s moves the result by %s.",
			p.Domain.Precision, p.Program.ComponentName(p.leap.Component), p.about(p.leap.Size))
	case p.onePoint():
		return p.pointVerdict()
	case p.troubled():
		return sentence("Trouble, off by up to "+p.worstText(), p.mainCause(p.witness))
	}
	return p.passingVerdict()
}

func (p *page) passingVerdict() string {
	// The model computes a negative base as C does, so its bound says nothing of a GPU.
	fine := either(p.negativeBase == nil, "Fine", "Fine on a CPU")
	limit, lastBits := p.bound.Bound, p.lastBits(p.scale)
	switch {
	case limit == 0:
		return fine + ": the result is exact for every input."
	case p.hasTolerance() && limit <= p.Tolerance:
		return fmt.Sprintf("%s: never off by more than %s, and %s is allowed.", fine, p.atMost(limit), p.about(p.Tolerance))
	case p.hasTolerance():
		return fmt.Sprintf("Probably fine: the worst error found is %s, but %s could not be proved.",
			p.about(p.worst), p.about(p.Tolerance))
	case p.worst > p.goal:
		return sentence("Probably fine, but now and then off by "+p.worstText(), p.cause(p.witness, ""))
	case p.worst > lastBits:
		return fmt.Sprintf("Probably fine: off by up to %s, in results that reach about %s.",
			p.worstText(), show.Sig(p.scale, 2))
	case limit <= 10*lastBits:
		return fmt.Sprintf("%s: never off by more than %s, which is only %s's last digits.",
			fine, p.atMost(limit), p.Program.Precision)
	}
	return fmt.Sprintf("Probably fine: the worst error found is %s, but no close bound could be proved.", p.about(p.worst))
}

func (p *page) worstText() string { return p.worstOf(p.worst, p.Proved) }

// mainCause is the cause at a point, unless that is a jump and the formula is also broken away from its jumps.
func (p *page) mainCause(point []float64) string {
	if p.ordinary != nil && p.flipsAt(point) {
		point = p.ordinary
	}
	return p.cause(point, "")
}

func (p *page) pointVerdict() string {
	outcome := eval.At(p.Program, p.Measure, p.witness)
	digits := p.Program.Precision.Bits()/3 + 1
	result := numbers(outcome.Result, digits)
	switch {
	case p.worst == 0:
		return fmt.Sprintf("Fine: it gives %s, exactly.", result)
	case p.troubled():
		return fmt.Sprintf("Trouble: it gives %s, where the real result is %s.", result, numbers(reals(outcome), digits))
	}
	return fmt.Sprintf("Fine: it gives %s, which is off by %s.", result, p.about(p.worst))
}

func (p *page) nonFiniteVerdict() string {
	point, when := p.NonFinite, p.circumstance(p.NonFinite)
	if p.failingStretch() != anywhere && len(p.Free()) == 1 && p.isNonFinite(p.FailsFrom) && p.isNonFinite(p.FailsTo) {
		when, point = p.onset()
	}
	return sentence(fmt.Sprintf("Gives %s %s", p.nonFiniteAt(point), when), p.cause(point, ""))
}

func (p *page) isNonFinite(point []float64) bool {
	return eval.At(p.Program, p.Measure, point).State&eval.NonFinite != 0
}

func (p *page) nonFiniteAt(point []float64) string {
	return nonFiniteName(eval.At(p.Program, p.Measure, point).Result)
}

func (p *page) failingVerdict() string {
	if p.failingStretch() != anywhere {
		onset, edge := p.onset()
		return sentence("Breaks "+onset, p.mainCause(edge))
	}
	return sentence("Not enough, off by up to "+p.worstText(), p.mainCause(p.witness))
}
