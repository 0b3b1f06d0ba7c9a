package drift

import (
	"context"
	"math"
	"math/big"
	"slices"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/drift"
	"ulpscope/internal/tool"
)

// view is one experiment on the motion.
type view struct {
	name, label string
	run         func(request, context.Context) (*report.Report, error)
}

var views = []view{
	{"error", "Error", request.errorView},
	{"ops", "Operations", request.opsView},
	{"order", "Order", request.orderView},
	{"cures", "Cures", request.curesView},
	{"ensemble", "Other starts", request.ensembleView},
	{"boom", "Far pivot", request.boomView},
	{"chain", "Parent chain", request.chainView},
	{"trips", "Round trips", request.tripsView},
}

func viewKind() tool.Kind {
	options := make([]tool.Option, len(views))
	for i, v := range views {
		options[i] = tool.Option{Value: v.name, Label: v.label}
	}
	return tool.Choice(options...)
}

// request is a motion, and the parameters that it was read from.
type request struct {
	tool.Args
	env       tool.Env
	motion    sim.Motion
	ops       []op
	tolerance float64
}

func run(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
	q := request{Args: a, env: env, ops: tool.Get[[]op](a, "ops"), tolerance: a.Float("tolerance")}
	q.motion = sim.Motion{
		Model:  sim.Model(slices.IndexFunc(modelOptions, func(o tool.Option) bool { return o.Value == a.Text("model") })),
		Format: tool.ChosenFormat(a),
		At:     realsOf(a.Numbers("at")), Pivot: realsOf(a.Numbers("pivot")),
		Tick: a.Number("tick").Real, Steps: a.Int("steps"),
	}
	for _, o := range q.ops {
		q.motion.Ops = append(q.motion.Ops, o.Op)
	}
	frame, _ := q.motion.Format.Round(ieee.FromRat(new(big.Rat).Inv(a.Rat("tick"))), ieee.NearestEven)
	if q.motion.Has(sim.Move) && !frame.IsFinite() {
		return nil, tool.Invalid("tick", "At this rate one step lasts more seconds than %s can hold. "+
			"Use a higher rate.", q.motion.Format)
	}
	chosen := views[slices.IndexFunc(views, func(v view) bool { return v.name == a.Text("view") })]
	return chosen.run(q, ctx)
}

// The simulations are remembered by their query without the tolerance, which only changes how they are described.
var (
	errorRuns    tool.Memoized[string, *sim.Result]
	blameRuns    tool.Memoized[string, *sim.Blame]
	orderRuns    tool.Memoized[string, []sim.Ordering]
	cureRuns     tool.Memoized[string, outcomes]
	ensembleRuns tool.Memoized[string, []sim.Curve]
	boomRuns     tool.Memoized[string, *sim.Boom]
	chainRuns    tool.Memoized[string, *sim.Descent]
	tripRuns     tool.Memoized[string, *sim.Trips]
)

// stream runs a simulation, describing it as it goes and at the end.
func stream[R any](
	ctx context.Context, q request, runs *tool.Memoized[string, R],
	simulate func(sim.Progress[R]) (R, error), describe func(*report.Report, R),
) (*report.Report, error) {
	build := func(result R) *report.Report {
		r := &report.Report{}
		r.Add(q.ViewTabs())
		describe(r, result)
		return r
	}
	result, err := runs.Get(ctx, q.env, q.Query().Without("tolerance").String(), func() (R, error) {
		return simulate(func(done float64, partial func() R) {
			q.env.Progress(done, func() *report.Report { return build(partial()) })
		})
	})
	if err != nil {
		return nil, err
	}
	return build(result), nil
}

// length gives world units as people read them.
func (q request) length(units float64) string { return metres(units * q.Metres()) }

// playTime gives the time that some steps take.
func (q request) playTime(steps int64) string { return show.Duration(float64(steps) / q.Float("tick")) }

// after opens a verdict on a run that has come so far.
func (q request) after(step int64) string {
	switch {
	case step < q.motion.Steps:
		return "So far, after " + q.playTime(step) + " of " + q.playTime(q.motion.Steps) + ","
	case step == 0:
		return "Before the first step,"
	}
	return "After " + q.playTime(step) + ","
}

// judged opens a verdict with its answer, unless the run is still going.
func (q request) judged(step int64, fine bool) string {
	if step < q.motion.Steps {
		return q.after(step)
	}
	when := "after " + q.playTime(step)
	if step == 0 {
		when = "before the first step"
	}
	return answer(fine) + " " + when + ":"
}

func answer(fine bool) string {
	if fine {
		return "Probably fine"
	}
	return "Trouble"
}

// within reports whether a curve keeps the tolerance at every step sampled.
func (q request) within(c sim.Curve) bool { return c.Peak().Error <= q.tolerance }

// keepsShape reports whether a transform's errors of scale and angle would keep the tolerance a metre from its centre.
func (q request) keepsShape(c sim.Curve) bool {
	peak := c.Peak()
	return max(peak.Norm, peak.Angle*math.Pi/180, peak.Skew*math.Pi/180) <= q.tolerance*q.Metres()
}

// ifSeenAnyway gives the model's assumption, and what else could cause a symptom that it does not show.
func ifSeenAnyway(symptom, suspects string) string {
	return "This assumes exactly these operations at every step. If you see " + symptom + " anyway, suspect " + suspects + "."
}

// onlyPosition keeps a view that measures position alone from clearing a transform's shape.
func (q request) onlyPosition() string {
	if q.motion.Model == sim.Point {
		return ""
	}
	return "This view measures position only; the Error tab has angle, scale and skew."
}

// halves reports whether a remedy at least halves the greatest error seen, since the last alone can be lucky.
func halves(remedy, plain sim.Curve) bool {
	return finite(remedy.Peak().Error) && worse(2*remedy.Peak().Error, plain.Peak().Error) <= 0
}

// onlyDeforms reports whether a transform keeps its place exactly while its scale strays, as one on its pivot does.
func onlyDeforms(c sim.Curve) bool { return c.Peak().Error == 0 && c.Peak().Norm > 0 }

// tone colours an error by the tolerance.
func (q request) tone(units float64) report.Tone {
	if units <= q.tolerance {
		return report.Good
	}
	return report.Bad
}

// lengthValue is an error in position, for the JSON and under the verdict.
func (q request) lengthValue(key, label string, units float64, known report.Known) report.Value {
	return report.Value{Key: key, Data: units, Known: known, Label: label, Text: q.length(units), Tone: q.tone(units)}
}

func (q request) lengthCell(units float64) report.Cell {
	return report.Cell{Data: units, Text: q.length(units), Tone: q.tone(units)}
}

// stepsDone says in the JSON how far a partial result has come.
func stepsDone(r *report.Report, c sim.Curve) { r.Set("steps_done", c.Last().Step, report.Exact) }
