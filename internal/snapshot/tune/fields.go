package tune

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"ulpscope/internal/show"
	"ulpscope/internal/snapshot"
)

// The tolerances of fields that are given none.
const (
	usualTolerance = 0.001
	usualDegrees   = 0.5
)

// InDegrees reports whether the group's tolerance is an angle.
func (g Group) InDegrees() bool { return g.Nature == Rotation || g.Circular }

// UsualTolerance is 0 for whole numbers, which stay exact.
func (g Group) UsualTolerance() float64 {
	switch {
	case g.Nature == Flags || g.Nature == Wholes:
		return 0
	case g.InDegrees():
		return usualDegrees
	}
	return usualTolerance
}

// Fields writes the schema that keeps each group within its tolerance, with the fewest steps.
// headroom is how many spans to add on each side of a seen range.
func Fields(groups []Group, tolerances []float64, headroom float64) (*snapshot.Schema, error) {
	lines := make([]string, len(groups))
	for i, g := range groups {
		lines[i] = g.line(g.kind(tolerances[i], headroom))
	}
	return snapshot.Parse(strings.Join(lines, "\n"), nil)
}

func (g Group) line(kind string) string {
	if len(g.Columns) > 1 && !strings.HasPrefix(kind, "quat") {
		kind += fmt.Sprint(" count=", len(g.Columns))
	}
	return g.Name + " " + kind + " from=" + snapshot.SpellColumns(g.Columns)
}

// exactFloat serves when no grid is fine enough, or cheaper.
const exactFloat = "float format=f32"

func (g Group) kind(tolerance, headroom float64) string {
	var candidates []string
	switch {
	case g.Nature == Flags && tolerance == 0:
		return "bool"
	case g.Nature == Wholes && tolerance == 0:
		const limit = 1 << 53
		low, high := g.widened(headroom)
		return fmt.Sprintf("int min=%.0f max=%.0f", max(math.Floor(low), -limit)+0, min(math.Ceil(high), limit)+0)
	case tolerance == 0:
	case g.Nature == Rotation:
		for bits := 2; bits <= 20; bits++ {
			candidates = append(candidates, fmt.Sprint("quat-smallest-three bits=", bits))
		}
	case g.Circular:
		candidates = g.turns(tolerance)
	default:
		candidates = g.grids(min(tolerance, 1e30), headroom)
	}
	for _, kind := range candidates {
		if s, err := snapshot.Parse(g.line(kind), nil); err == nil && s.Fields[0].Bound() <= tolerance {
			return kind
		}
	}
	return exactFloat
}

// Span is the width of the seen range. A constant has its own size for a span, and at least 1.
func (g Group) Span() float64 { return cmp.Or(g.High-g.Low, max(math.Abs(g.High), 1)) }

func (g Group) widened(headroom float64) (low, high float64) {
	margin := float64(headroom * g.Span())
	return g.Low - margin, g.High + margin
}

// A power of two makes the arithmetic exact, which is worth a step this much finer than the tolerance needs.
const exactStepShare = 0.97

// float32Slack is the share of a value that rounding can add to the error of a fixed field.
const float32Slack = 5 * 0x1p-24

// grids lists fixed fields that may meet the tolerance, the best first.
func (g Group) grids(tolerance, headroom float64) (kinds []string) {
	low, high := g.widened(headroom)
	low, high = roundOutwards(min(low, g.Low-tolerance), max(high, g.High+tolerance))
	if !((high-low)/tolerance < 1<<33) {
		return nil
	}
	grid := func(resolution string) string {
		return fmt.Sprintf("fixed min=%s max=%s resolution=%s", show.Typed(low), show.Typed(high), resolution)
	}
	_, exponent := math.Frexp(2 * tolerance)
	power := math.Ldexp(1, exponent-1)
	if step := 2 * (tolerance - float64(float32Slack*(max(-low, high)+4*tolerance))); power < exactStepShare*step {
		kinds = append(kinds, grid(show.Typed(show.RoundDown(step, 3))))
	}
	if power < 1 && power > 0x1p-40 {
		return append(kinds, grid(fmt.Sprintf("1/%.0f", 1/power)))
	}
	return append(kinds, grid(show.Typed(power)))
}

// roundOutwards moves the ends of a range to round numbers, by at most a tenth of its span.
func roundOutwards(low, high float64) (float64, float64) {
	_, exponentText, _ := strings.Cut(strconv.FormatFloat(high-low, 'e', -1, 64), "e")
	exponent, _ := strconv.Atoi(exponentText)
	unit := math.Pow10(exponent - 1)
	return 0 - roundUp(-low, unit), roundUp(high, unit) + 0
}

// roundUp gives a multiple of unit that is at least x, or x itself if none is short to write.
func roundUp(x, unit float64) float64 {
	steps := math.Ceil(x / unit)
	if show.Round(steps*unit, 12) < x { // x lies just above a multiple, as 0.1 + 0.2 does
		steps++
	}
	return max(show.Round(steps*unit, 12), x)
}

// turns lists fixed fields that go once around the circle, and so wrap.
func (g Group) turns(tolerance float64) (kinds []string) {
	ends := "min=-180 max=180"
	if g.Low >= 0 && g.High > 180 {
		ends = "min=0 max=360"
	}
	left := tolerance - float64(2*float32Slack*max(-g.Low, g.High, 360))
	if left < 180.0/(1<<22) {
		return nil
	}
	steps := 2 * math.Ceil(90/left)
	_, exponent := math.Frexp(steps - 1)
	power := math.Ldexp(1, exponent)
	if steps < exactStepShare*power {
		kinds = append(kinds, fmt.Sprintf("fixed %s resolution=360/%.0f", ends, steps))
	}
	return append(kinds, fmt.Sprintf("fixed %s resolution=360/%.0f", ends, power))
}
