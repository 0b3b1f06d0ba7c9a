package formula

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/formula/bound"
	"ulpscope/internal/formula/cure"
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
		name := p.Program.ComponentName(p.leap.Component)
		return fmt.Sprintf("The inputs are too coarse: the next %s value of %s moves the result by %s.", p.Domain.Precision, name, p.about(p.leap.Size))
	case p.onePoint():
		return p.pointVerdict()
	case p.bound.Bound == 0:
		return "Fine: the result is exact for every input."
	case p.hasTolerance() && p.bound.Bound <= p.Tolerance:
		return fmt.Sprintf("Fine: never off by more than %s, and %s is allowed.", p.atMost(p.bound.Bound), p.about(p.Tolerance))
	case p.hasTolerance():
		return fmt.Sprintf("Probably fine: the worst error found is %s, but %s could not be proved.", p.about(p.worst), p.about(p.Tolerance))
	case p.troubled():
		return sentence("Trouble, off by up to "+p.worstOf(p.worst, p.Proved), p.cause(p.witness, ""))
	case p.worst > p.lastBits():
		return fmt.Sprintf("Probably fine: off by up to %s, which matters only if small results must keep their digits.",
			p.worstOf(p.worst, p.Proved))
	case p.bound.Bound <= 10*p.lastBits():
		return fmt.Sprintf("Fine: never off by more than %s, which is only %s's last digits.", p.atMost(p.bound.Bound), p.Program.Precision)
	}
	return fmt.Sprintf("Probably fine: the worst error found is %s, but no close bound could be proved.", p.about(p.worst))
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
	if onset := p.onset(); onset != "" && len(p.Free()) == 1 && p.isNonFinite(p.FailsFrom) && p.isNonFinite(p.FailsTo) {
		point, when = p.FailsFrom, onset
	}
	lead := fmt.Sprintf("Gives %s %s", nonFiniteName(eval.At(p.Program, p.Measure, point).Result), when)
	return sentence(lead, p.cause(point, ""))
}

func (p *page) isNonFinite(point []float64) bool {
	return eval.At(p.Program, p.Measure, point).State&eval.NonFinite != 0
}

func (p *page) failingVerdict() string {
	if onset := p.onset(); onset != "" {
		edge := p.FailsFrom
		if strings.HasPrefix(onset, "below") {
			edge = p.FailsTo
		}
		return sentence("Breaks "+onset, p.cause(edge, ""))
	}
	return sentence("Not enough, off by up to "+p.worstOf(p.worst, p.Proved), p.cause(p.witness, ""))
}

// magnitudes returns the least and greatest magnitude of the first component: in its range, and among the failures.
func (p *page) magnitudes() (least, most, from, to float64) {
	low, high := p.Domain.Low[0], p.Domain.High[0]
	return max(0, low, -high), max(-low, high), math.Abs(p.FailsFrom[0]), math.Abs(p.FailsTo[0])
}

// firstName is the first component, between bars if it can be negative.
func (p *page) firstName() string {
	if p.Domain.Low[0] < 0 {
		return "|" + p.Program.ComponentName(0) + "|"
	}
	return p.Program.ComponentName(0)
}

// onset words where along the first component the failures lie, or is empty if they are all over it.
func (p *page) onset() string {
	if len(p.FailsFrom) == 0 || !slices.Contains(p.Free(), 0) {
		return ""
	}
	if _, isUnit := p.Domain.UnitAt(0); isUnit {
		return ""
	}
	least, most, from, to := p.magnitudes()
	margin, equals := (most-least)/20, either(p.Proved, "=", "≈")
	startsLate := from > least+margin || from > 2*least && from > most*1e-6
	switch endsEarly := to < most-margin; {
	case from == to:
		return ""
	case startsLate && endsEarly && to < most/2:
		return fmt.Sprintf("between %s %s %s and %s", p.firstName(), equals, p.quantity(0, from), p.quantity(0, to))
	case startsLate && p.isTime(0):
		return "after " + show.DurationDown(from)
	case startsLate:
		return fmt.Sprintf("from %s %s %s", p.firstName(), equals, p.quantity(0, from))
	case endsEarly:
		return fmt.Sprintf("below %s %s %s", p.firstName(), equals, p.quantity(0, to))
	}
	return ""
}

// detail gives the one thing to do, or else says why there is no bound.
func (p *page) detail() string {
	switch {
	case !p.finished && p.troubled():
		return "Looking for a cure…"
	case !p.finished:
		return ""
	case p.troubled() && len(p.cures) > 0:
		best := p.rankedCures()[0]
		worst, _ := best.Findings.Worst()
		if best.Findings.NonFinite != nil {
			return capitalized(instruction(best)) + ": that helps, but NaN or infinity remains."
		}
		return fmt.Sprintf("%s, and the worst error%s %s %s.", capitalized(instruction(best)), either(best.Findings.Proved, "", " found"),
			either(p.NonFinite == nil, "falls to", "is"), p.worstOf(worst, best.Findings.Proved))
	case p.troubled() && p.witness != nil:
		return "No change to the code was found that cures it. Keep the inputs smaller, or use a wider format."
	case p.bound.Obstacle != bound.None:
		return capitalized(p.obstacle()) + "."
	}
	return ""
}

func instruction(c cure.Cure) string { return strings.Join(c.Steps, ", then ") }

// obstacle says why there is no finite bound.
func (p *page) obstacle() string {
	switch text := p.excerpt(p.bound.At, 30); p.bound.Obstacle {
	case bound.MayBeNaN:
		return fmt.Sprintf("a NaN from %s could not be ruled out", text)
	case bound.Unbounded:
		return fmt.Sprintf("an overflow or a pole in %s could not be ruled out", text)
	case bound.RealIsZero:
		return "the real result may be zero, where a relative error has no limit"
	}
	if p.NonFinite != nil {
		return "a result is not finite"
	}
	return "the real result is zero where the float one is not"
}
