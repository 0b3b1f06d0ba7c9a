package formula

import (
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/show"
)

// stretch is where along the first component the failures lie.
type stretch uint8

const (
	anywhere stretch = iota // they are all over it, or it says nothing
	inTheMiddle
	atTheTop
	atTheBottom
)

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

func (p *page) failingStretch() stretch {
	if _, isUnit := p.Domain.UnitAt(0); isUnit || len(p.FailsFrom) == 0 || !slices.Contains(p.Free(), 0) {
		return anywhere
	}
	least, most, from, to := p.magnitudes()
	margin := (most - least) / 20
	startsLate := from > least+margin || from > 2*least && from > most*1e-6
	switch endsEarly := to < most-margin; {
	case from == to:
		return anywhere
	case startsLate && endsEarly && to < most/2:
		return inTheMiddle
	case startsLate:
		return atTheTop
	case endsEarly:
		return atTheBottom
	}
	return anywhere
}

// onset words the failing stretch, unless that is anywhere, and returns the point at its edge.
func (p *page) onset() (text string, edge []float64) {
	_, _, from, to := p.magnitudes()
	name := p.firstName() + either(p.Proved, " = ", " ≈ ")
	switch stretch := p.failingStretch(); {
	case stretch == inTheMiddle:
		return fmt.Sprintf("between %s%s and %s", name, p.quantity(0, from), p.quantity(0, to)), p.FailsFrom
	case stretch == atTheBottom:
		return "below " + name + p.quantity(0, to), p.FailsTo
	case p.isTime(0):
		return "after " + show.DurationDown(from), p.FailsFrom
	}
	return "from " + name + p.quantity(0, from), p.FailsFrom
}
