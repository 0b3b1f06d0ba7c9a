package drift

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/drift"
	"ulpscope/internal/tool"
)

// errorView answers the plain question: how far off is it, from when, and why?
func (q request) errorView(ctx context.Context) (*report.Report, error) {
	simulate := func(p sim.Progress[*sim.Result]) (*sim.Result, error) {
		return sim.Run(ctx, q.motion, p)
	}
	return stream(ctx, q, &errorRuns, simulate, q.describeError)
}

func (q request) describeError(r *report.Report, res *sim.Result) {
	r.Verdict = q.errorVerdict(res)
	r.Detail = q.errorDetail(res)
	q.errorValues(r, res)
	q.errorWarnings(r, res)
	if q.motion.Model == sim.Point {
		r.Add(q.errorSection(res))
	} else {
		r.Add(q.transformSections(res)...)
	}
	if res.Split != nil && slices.ContainsFunc(res.Curve, isDrawable) {
		r.Add(folded("causes", "The two causes", func() []report.Block { return q.causes(res) }))
	}
	if res.Curve.Last().Step > 0 && !onlyDeforms(res.Curve) {
		r.Add(folded("path", "The path taken", func() []report.Block { return q.pathFigure(res.Path()) }))
	}
	r.Add(
		folded("end", "Where it ends", func() []report.Block { return q.ends(res) }),
		folded("by_steps", "Error at each doubling", func() []report.Block { return q.doublings(res) }),
		folded("method", "How it is computed", q.method),
	)
}

func isDrawable(s sim.Sample) bool { return drawable(s.Error) }

// transformSections lead with the shape, and then with whichever of scale and position goes wrong.
func (q request) transformSections(res *sim.Result) []report.Section {
	shape := half(q.shapeSection(res.Curve))
	if !q.keepsShape(res.Curve) {
		shape.Actions = []report.Link{q.compareCures()}
	}
	position, charts := half(q.errorSection(res)), q.shapeCharts(res.Curve)
	if onlyDeforms(res.Curve) {
		position.Hidden = true
		return slices.Concat([]report.Section{shape}, charts, []report.Section{position})
	}
	return append([]report.Section{shape, position}, charts...)
}

func (q request) compareCures() report.Link {
	return report.Link{Label: "Compare cures", URL: q.With("view", "cures")}
}

func (q request) errorVerdict(res *sim.Result) string {
	last, tolerance := res.Curve.Last(), q.length(q.tolerance)
	opening := q.judged(last.Step, q.within(res.Curve) && q.keepsShape(res.Curve))
	if res.Overflow > 0 {
		if last.Step == q.motion.Steps {
			opening = answer(false) + " after " + q.playTime(res.Overflow) + ":"
		}
		return fmt.Sprintf("%s it overflows %s, at step %s.", opening, q.motion.Format, show.Count(res.Overflow))
	}
	place := q.wideLength(res.Distance) + " off"
	if res.Distance.IsZero() {
		place = q.off(0)
	}
	if q.motion.Model != sim.Point && last.Norm > 0 && finite(last.Norm+last.Angle) {
		shape := fmt.Sprintf("%s its scale is out by %s and its angle by %s.", opening, percent(last.Norm), degrees(last.Angle))
		if res.Distance.IsZero() {
			return shape
		}
		return shape + " Its position is " + place + "."
	}
	if q.stalled(res) {
		return fmt.Sprintf("%s the object never moves, and so is %s.", opening, place)
	}
	opening += " the object is " + place
	switch step, crossed := res.Curve.Crossing(q.tolerance); {
	case !crossed && last.Error == 0:
		return opening + "."
	case !crossed:
		return opening + ", inside your " + tolerance + "."
	case step == 0:
		return opening + ". Storing the start already costs more than " + tolerance + "."
	default:
		return fmt.Sprintf("%s. It passed %s after about %s.", opening, tolerance, q.when(step))
	}
}

func (q request) errorDetail(res *sim.Result) string {
	const deforms = "Renormalise it regularly to keep its scale and skew, or recompute it from the start to keep its angle too."
	switch {
	case !q.within(res.Curve):
		return show.Sentences(q.cause(res), q.growthSentence(res.Growth), cycleSentence(res.Cycle))
	case !q.keepsShape(res.Curve):
		return fmt.Sprintf("At its worst, that moves a point 1\u00a0m from its centre by more than your %s. %s",
			q.length(q.tolerance), deforms)
	}
	return ifSeenAnyway("drift", "a frame time that varies, a physics solver, a quantized network position or a longer run")
}

func cycleSentence(period int64) string {
	switch period {
	case 0:
		return ""
	case 1:
		return "The position no longer changes."
	}
	return "The position now repeats every " + show.Plural(period, "step") + "."
}

func (q request) errorValues(r *report.Report, res *sim.Result) {
	last := res.Curve.Last()
	distance := q.lengthValue("final_error", "Position error", last.Error, report.Exact)
	if res.Overflow == 0 {
		distance.Data, distance.Text = wideData(res.Distance), q.wideLength(res.Distance)
	}
	distance.Note = "after " + show.Plural(last.Step, "step")
	r.Show(distance)
	r.Set("final", res.Final, report.Exact)
	r.Set("reference", []any{wideData(res.Reference[0]), wideData(res.Reference[1]), wideData(res.Reference[2])},
		report.Exact)
	stepsDone(r, res.Curve)
	if res.Overflow > 0 {
		r.Show(report.Value{
			Key: "overflow_step", Data: res.Overflow, Known: report.Exact, Label: "Overflows at step", Tone: report.Bad,
		})
	}
	if step, crossed := res.Curve.Crossing(q.tolerance); crossed {
		crossing := report.Value{
			Key: "crossing_time", Data: float64(step) / q.Float("tick"), Known: report.Found,
			Label: "Passes " + q.length(q.tolerance), Text: q.when(step),
			Note: "about step " + show.Roughly(show.Round(float64(step), 2)),
		}
		if res.Overflow > 0 && step >= res.Overflow { // the overflow is the crossing, and is shown already
			step, crossing.Label = res.Overflow, ""
			crossing.Data = float64(step) / q.Float("tick")
		}
		r.Set("crossing_step", step, report.Found)
		r.Show(crossing)
	}
	if res.Split != nil {
		r.Set("constants_error", res.Split.Constants, report.Exact)
		r.Set("rounding_error", res.Split.Rounding, report.Exact)
	}
	if q.motion.Model == sim.Point {
		r.Show(q.lengthValue("local_error", "From a nearby origin", res.Local.Last().Error, report.Exact))
		r.Show(q.lengthValue("double_error", "In doubles", res.Double.Last().Error, report.Exact))
		showGrowth(r, res.Growth)
		return
	}
	for _, measure := range shapeQuantities {
		r.Show(report.Value{
			Key: measure.key, Data: measure.of(last), Known: report.Modelled, Label: measure.label + " error",
			Text: measure.text(measure.of(last)),
		})
	}
	setGrowth(r, res.Growth)
}

// cause names the larger of the two causes.
func (q request) cause(res *sim.Result) string {
	if res.Split == nil || res.Overflow > 0 || res.Curve.Last().Error == 0 {
		return ""
	}
	constants, rounding := res.Split.Constants, res.Split.Rounding
	switch {
	case !finite(constants + rounding):
		return ""
	case q.stalled(res):
		return "Each step is under half the gap between floats out here, and so is lost."
	case min(constants, rounding) > 2*res.Curve.Last().Error:
		return "Rounding your numbers and rounding each step pull in opposite directions here, and largely cancel."
	case constants > 2*rounding:
		return "It comes mostly from constants that were rounded once, such as a sine or the start, " +
			"not from rounding each step."
	case rounding > 2*constants:
		return "It comes mostly from rounding the position at every step."
	}
	return "Constants that were rounded once and the rounding of each step add about as much as each other."
}

// stalled reports whether a plain mover that should have travelled is still at its start.
func (q request) stalled(res *sim.Result) bool {
	// With one operation, a position that is back at its start has never left it.
	isMover := len(q.ops) == 1 && !q.motion.Has(sim.Rotate, sim.Scale)
	return isMover && res.Final == res.Start && res.Split != nil && res.Split.Rounding > 0
}

func (q request) errorWarnings(r *report.Report, res *sim.Result) {
	useDoubles := report.Link{Label: "Use doubles", URL: q.With("format", "f64")}
	if res.Overflow > 0 {
		fix := report.Link{
			Label: "Stop at step " + show.Count(res.Overflow-1),
			URL:   q.With("steps", strconv.FormatInt(res.Overflow-1, 10)),
		}
		if res.Double != nil && finite(res.Double.Last().Error) {
			fix = useDoubles
		}
		r.Warn(report.Warning{
			Code: "overflow", Title: "The position is no longer a number that " + q.motion.Format.Name + " can hold.",
			Fix: fix,
			Message: fmt.Sprintf("A result passes %s and becomes infinity. It never comes back.",
				tool.Largest(q.motion.Format)),
		})
	}
	if q.within(res.Curve) {
		return
	}
	warning := report.Warning{
		Code: "over-tolerance", Title: "It strays further than " + q.length(q.tolerance) + ".",
		Message: "The Cures tab tries five other ways to compute the same motion, and names the best.",
		Show:    q.compareCures(),
	}
	if res.Double != nil && q.within(res.Double) {
		warning.Message = "In doubles it ends " + q.off(res.Double.Last().Error) + "."
		warning.Fix = useDoubles
	}
	r.Warn(warning)
}
