package drift

import (
	"math"
	"strings"

	"ulpscope/internal/draw"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/drift"
)

func finite(x float64) bool { return !math.IsInf(x, 0) && !math.IsNaN(x) }

// worse orders errors from least to greatest, with NaN last.
func worse(a, b float64) int {
	switch {
	case a < b || math.IsNaN(b) && !math.IsNaN(a):
		return -1
	case a > b || math.IsNaN(a) && !math.IsNaN(b):
		return 1
	}
	return 0
}

func metres(x float64) string {
	if x == 0 || !finite(x) {
		return show.Num(x)
	}
	return show.Length(x)
}

func degrees(x float64) string {
	if !finite(x) {
		return show.Num(x)
	}
	return show.Sig(x, 3) + "°"
}

func percent(share float64) string {
	if !finite(share) {
		return show.Num(share)
	}
	return show.Percent(share)
}

// beforeAndAfter gives two shares for one sentence, and spares it the digits of a cure that leaves next to nothing.
func beforeAndAfter(before, after float64) (string, string) {
	const least = 1e-5
	if before >= least && after > 0 && after < least {
		return percent(before), "under " + percent(least)
	}
	return percent(before), percent(after)
}

// off finishes "it is …".
func (q request) off(units float64) string {
	switch {
	case units == 0:
		return "exactly in place"
	case !finite(units):
		return "lost to overflow"
	}
	return q.length(units) + " off"
}

// wideData is a high-precision result for the JSON.
func wideData(x sim.Wide) any {
	if x.InRange() {
		return x.Float64()
	}
	return x.Decimal(17)
}

// wideText is for a number in a list, so commas do not group its digits.
func wideText(x sim.Wide, digits int) string {
	if x.InRange() {
		return strings.Trim(show.Vector([]float64{x.Float64()}, digits), "()")
	}
	return strings.ReplaceAll(x.Decimal(digits), "-", "−")
}

func (q request) wideLength(x sim.Wide) string {
	if inMetres := x.Float64() * q.Metres(); x.InRange() && finite(inMetres) {
		return metres(inMetres)
	}
	return wideText(x, 3) + " units"
}

// shortOp names an operation in a legend or a sentence.
func shortOp(o op) string {
	const room = 200
	return draw.Shorten(strings.Join(strings.Fields(o.text), " "), draw.Ink, room)
}

// lawNames say how fast the error grows.
var lawNames = map[sim.Law]string{
	sim.Bounded:     "none",
	sim.LevelledOff: "levelled off",
	sim.Root:        "slowing",
	sim.Linear:      "steady",
	sim.Faster:      "speeding up",
	sim.Irregular:   "uneven",
}

// growthSentence says what the run has shown, and names a cause only for a law that fits throughout.
func (q request) growthSentence(g sim.Growth) string {
	switch g.Law {
	case sim.Bounded:
		return "The error has hardly grown since the first steps."
	case sim.LevelledOff:
		return "The error grew for about " + q.when(g.Since) + ", and then levelled off."
	case sim.Root:
		return "The error has grown like the square root of time, as it does when roundings fall either way."
	case sim.Linear:
		return "The error has grown in step with time, as it does when every step adds the same bias."
	case sim.Faster:
		return "The error is growing faster than time does."
	case sim.Irregular:
		return "The error has grown unevenly, so this run says little about a longer one."
	}
	return ""
}

// setGrowth adds the law and its exponent to the JSON.
func setGrowth(r *report.Report, g sim.Growth) {
	if g.Law != sim.Unknown {
		r.Set("growth", string(g.Law), report.Found)
		r.Set("growth_exponent", g.Exponent, report.Found)
	}
}

// showGrowth is setGrowth that also puts the law under the verdict.
func showGrowth(r *report.Report, g sim.Growth) {
	if g.Law == sim.Unknown {
		return
	}
	setGrowth(r, g)
	value := report.Value{Known: report.Modelled, Label: "Growth", Text: lawNames[g.Law]}
	if g.Law == sim.Root || g.Law == sim.Linear {
		value.Note = show.Times(math.Exp2(g.Exponent)) + " in twice the time"
	}
	r.Show(value)
}

// growth shows a curve's law, and returns a sentence on it, or "".
func (q request) growth(r *report.Report, c sim.Curve) string {
	g := c.Growth()
	showGrowth(r, g)
	return q.growthSentence(g)
}

func growthCell(c sim.Curve) report.Cell {
	law := c.Growth().Law
	if law == sim.Unknown {
		return report.Cell{}
	}
	return report.Cell{Data: string(law), Text: lawNames[law]}
}

// crossingCell says about when a curve passes the tolerance.
func (q request) crossingCell(c sim.Curve) report.Cell {
	step, crossed := c.Crossing(q.tolerance)
	if !crossed {
		return report.Cell{Data: math.Inf(1), Text: "not in this run"}
	}
	return report.Cell{Data: step, Text: q.when(step)}
}

// when gives an estimated step as play time.
func (q request) when(step int64) string {
	if step == 0 {
		return "at the start"
	}
	return show.Duration(show.Round(float64(step)/q.Float("tick"), 2))
}
