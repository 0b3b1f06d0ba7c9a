package level

import (
	"fmt"
	"math"

	"ulpscope/internal/scene"
	"ulpscope/internal/show"
)

// outcome is the answer to "is there a problem, and does centring cure it?".
type outcome int

const (
	tooWide       outcome = iota // it overflows the format even when centred
	inexactMend                  // the GLB moves vertices by more than a step
	coarseAnyway                 // centring helps, but not enough
	coarseAtHome                 // it is centred already, and too coarse
	curedByCentre                // it is too coarse now, and fine once centred
	fineFarOut                   // it is within tolerance, though centring would be finer
	fineAtHome
)

func (p *page) outcome() outcome {
	centringHelps := p.ulpAfter < p.ulpBefore
	switch {
	case math.IsInf(p.ulpAfter, 0):
		return tooWide
	case p.fallsShort():
		return inexactMend
	case p.ulpAfter > p.tolerance && centringHelps:
		return coarseAnyway
	case p.ulpBefore > p.tolerance && centringHelps:
		return curedByCentre
	case p.ulpBefore > p.tolerance:
		return coarseAtHome
	case centringHelps:
		return fineFarOut
	}
	return fineAtHome
}

// hasLostDetail reports whether saving the file rounded its vertices by more than centring would, or the user allows.
func (p *page) hasLostDetail() bool {
	if p.Storage == scene.SignificantDigits {
		return p.Lost > p.tolerance
	}
	return p.Lost > max(p.tolerance, p.singleAfter())
}

func (p *page) verdict() string {
	away, before, after := p.length(p.Main.Centre().Length()), p.length(p.ulpBefore), p.length(p.ulpAfter)
	now := "positions snap to " + before
	if math.IsInf(p.ulpBefore, 0) {
		now = "positions overflow " + p.precision.Name
	}
	subject := "this level"
	if p.args.Has("cluster") {
		subject = "the chosen cluster"
	}
	outcome := p.outcome()
	if p.hasLostDetail() && (outcome == fineFarOut || outcome == fineAtHome || p.Lost > p.ulpBefore) {
		return fmt.Sprintf("Trouble in the file itself: it was saved in steps of %s, which centring cannot undo.", p.length(p.Lost))
	}
	switch outcome {
	case tooWide:
		return fmt.Sprintf("Trouble: at %s across, %s does not fit in %s, even centred.",
			p.length(p.Main.Size().Largest()), subject, p.precision.Name)
	case inexactMend:
		return fmt.Sprintf("Take care: %s can be centred, but that moves its vertices by up to %s.", subject, p.bound(p.movedInLevel))
	case coarseAnyway:
		return fmt.Sprintf("Trouble at %s out: %s. Even centred, they snap to %s.", away, now, after)
	case coarseAtHome:
		return fmt.Sprintf("Trouble: %s is already near the origin, but so wide that %s.", subject, now)
	case curedByCentre:
		if left := p.coarseStrays(); left > 0 {
			return fmt.Sprintf("Trouble at %s out: %s. Centring cures all but %s.", away, now, show.Plural(left, "far object"))
		}
		return fmt.Sprintf("Trouble at %s out: %s. Centring cures it.", away, now)
	case fineFarOut:
		return fmt.Sprintf("Fine at %s out: %s, within your tolerance.", away, now)
	default:
		return fmt.Sprintf("Fine: %s is already near the origin, and %s.", subject, now)
	}
}

// coarseStrays counts the objects apart from the level that are still past the tolerance once it is centred.
func (p *page) coarseStrays() (count int) {
	for _, i := range p.strays {
		if p.gapIn(p.Objects[i].After.Box) > p.tolerance {
			count++
		}
	}
	return count
}

func (p *page) detail() string {
	if p.farPivots == 0 {
		return fmt.Sprintf("In %s, every object's pivot lies near it.", p.name)
	}
	opening := "In"
	if outcome := p.outcome(); outcome == fineFarOut || outcome == fineAtHome {
		opening = "But in"
	}
	harm := agree(p.farPivots, "has its pivot far outside it, so it", "have their pivots far outside them, so they")
	which := show.Count(p.farPivots) + " of " + show.Plural(len(p.Objects), "object")
	if p.farPivots == len(p.Objects) {
		which = agree(p.farPivots, "the one object", "all "+show.Plural(p.farPivots, "object"))
	}
	text := fmt.Sprintf("%s %s, %s %s would orbit when rotated.", opening, p.name, which, harm)
	if p.farPivotsAfter == 0 {
		text += " The GLB fixes that."
	}
	return text
}
