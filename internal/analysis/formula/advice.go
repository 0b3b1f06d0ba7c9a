package formula

import (
	"fmt"
	"math"
	"strings"

	"ulpscope/internal/formula/bound"
	"ulpscope/internal/formula/cure"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/show"
)

// detail gives the one thing to do, or else what limits the verdict.
func (p *page) detail() string {
	switch {
	case !p.finished && p.troubled():
		return "Looking for a cure…"
	case !p.finished:
		return ""
	case p.troubled() && len(p.cures) > 0:
		return p.promise(p.rankedCures()[0])
	case p.onlyAtJumps() && p.worst > p.goal:
		return fmt.Sprintf("Any rounding does that beside a jump. In 99 of 100 samples the error is within %s.",
			p.about(p.usual[0].Error))
	case p.troubled() && p.witness != nil:
		return "No change to the code was found that cures it. " + p.lastResort()
	case p.negativeBase != nil:
		return "But a power can get a negative base, for which a GPU may give NaN."
	case p.bound.Obstacle != bound.None:
		return capitalized(p.obstacle()) + "."
	case !p.hasTolerance() && p.worst > p.lastBits(p.scale):
		return "Give a tolerance for a firm answer."
	}
	return ""
}

// promise words a cure, and what it leaves.
func (p *page) promise(c cure.Cure) string {
	todo, found := capitalized(instruction(c)), either(c.Findings.Proved, "", " found")
	if c.Kind == cure.Rewrite && len(c.Steps) > 1 {
		todo = "Rewrite it as shown below"
	}
	left := p.worstOf(c.Findings.FiniteError, c.Findings.Proved)
	switch {
	case p.onlyRefines(c):
		return fmt.Sprintf("%s, and it moves in steps of %s at most.", todo, p.wrappedStep(c))
	case c.Findings.NonFinite != nil:
		return todo + ": that helps, but NaN or infinity remains."
	case c.AwayFromJumps:
		return fmt.Sprintf("%s, and away from the jumps the error falls to about %s.", todo, p.about(c.Usual))
	case p.NonFinite != nil && !p.meets(c):
		return fmt.Sprintf("%s: that stops the %s, but the worst error%s is still %s.",
			todo, p.nonFiniteAt(p.NonFinite), found, left)
	}
	return fmt.Sprintf("%s, and the worst error%s %s %s.", todo, found, either(p.NonFinite == nil, "falls to", "is"), left)
}

// onlyRefines reports whether a cure is there for an input's steps, the arithmetic having been good enough.
func (p *page) onlyRefines(c cure.Cure) bool { return c.Kind == cure.Wrap && p.coarse() && !p.fails() }

func (p *page) wrappedStep(c cure.Cure) string {
	return show.DurationUp(p.Domain.Precision.Spacing(c.Period))
}

func instruction(c cure.Cure) string { return strings.Join(c.Steps, ", then ") }

// lastResort says what is left to do when the code cannot be cured.
func (p *page) lastResort() string {
	if p.NonFinite != nil {
		return "Test for that case first, or keep the inputs away from it."
	}
	var size float64
	for _, x := range reals(eval.At(p.Program, p.Measure, p.witness)) {
		size = max(size, math.Abs(x))
	}
	if p.Measure != eval.Absolute && size < p.scale*1e-4 {
		return fmt.Sprintf("The real result there is only %s. If that is as good as zero, choose the absolute error.",
			show.Sig(size, 2))
	}
	return "Keep the inputs smaller, or use a wider format."
}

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
