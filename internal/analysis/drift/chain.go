package drift

import (
	"context"
	"fmt"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/drift"
)

const chainModel = "The root stands unrotated at the start. Each child's local matrix does the operations once, " +
	"about its own origin, and then moves by the link. " +
	"The pivot and the stored-as field play no part."

func (q request) chain() sim.Chain {
	return sim.Chain{Motion: q.motion, Link: realsOf(q.Numbers("link")), Depth: q.Int("depth")}
}

// chainView multiplies down a chain of parents.
func (q request) chainView(ctx context.Context) (*report.Report, error) {
	q.motion.Model, q.motion.Steps = sim.Matrix, q.Int("depth") // for the charts, which count depth
	simulate := func(sim.Progress[*sim.Descent]) (*sim.Descent, error) {
		return q.chain().Descend(ctx)
	}
	return stream(ctx, q, &chainRuns, simulate, q.describeChain)
}

func (q request) describeChain(r *report.Report, d *sim.Descent) {
	leaf, upwards := d.RootFirst.Last(), d.LeafFirst.Last()
	r.Verdict = fmt.Sprintf("%s at depth %s: the last child is %s.", answer(q.within(d.RootFirst)),
		show.Count(leaf.Step), q.off(leaf.Error))
	r.Detail = fmt.Sprintf("Each level rounds a world position again. Multiply the local matrices first and add the "+
		"root last, and it is %s.", q.off(upwards.Error))
	if !halves(d.LeafFirst, d.RootFirst) {
		r.Detail = "Adding the root last does not halve that. Shorten the chain, or use a wider format."
	}
	if q.within(d.RootFirst) {
		r.Detail = ifSeenAnyway("a misplacement", "stale cached matrices, non-uniform scale or the order of updates")
	}
	r.Show(q.lengthValue("chain_error", "Root first", leaf.Error, report.Modelled),
		q.lengthValue("root_last_error", "Root last", upwards.Error, report.Modelled),
		q.lengthValue("double_error", "In doubles", d.Double.Last().Error, report.Modelled))
	for _, measure := range shapeQuantities {
		r.Set(measure.key, measure.of(leaf), report.Modelled)
	}
	plot := q.errorPlot("Error in each child's world position against its depth. "+r.Verdict,
		line{"root first, as scene graphs do", draw.Bad + draw.Thick, d.RootFirst},
		line{"root last", draw.Good, d.LeafFirst})
	plot.Height = 190
	note := report.Note(chainModel + " Nor do the steps: the chain is multiplied out once.")
	charts := append([]report.Section{section("chain", "Error down the chain", plot, note)}, q.shapeCharts(d.RootFirst)...)
	for _, s := range charts {
		byDepth := s.Body[0].(figure.Plot)
		byDepth.X.Label = "depth"
		s.Body[0] = byDepth
	}
	r.Add(charts...)
}

// tripsView takes a point into the last child's space and back, once a step.
func (q request) tripsView(ctx context.Context) (*report.Report, error) {
	simulate := func(p sim.Progress[*sim.Trips]) (*sim.Trips, error) {
		return q.chain().RoundTrips(ctx, p)
	}
	return stream(ctx, q, &tripRuns, simulate, q.describeTrips)
}

func (q request) describeTrips(r *report.Report, t *sim.Trips) {
	last, subtracted := t.Inverse.Last(), t.Subtract.Last()
	opening := answer(q.within(t.Inverse))
	if last.Step < q.motion.Steps {
		opening = "So far,"
	}
	r.Verdict = fmt.Sprintf("%s after %s to local space and back: the point is %s.", opening,
		show.Plural(last.Step, "trip"), q.off(last.Error))
	r.Show(q.lengthValue("trips_error", "By the inverse matrix", last.Error, report.Modelled),
		q.lengthValue("subtract_error", "Subtracting first", subtracted.Error, report.Modelled),
		q.lengthValue("double_error", "In doubles", t.Double.Last().Error, report.Modelled))
	if len(t.Inverse) > 1 {
		r.Show(q.lengthValue("first_trip_error", "After one trip", t.Inverse[1].Error, report.Modelled))
	}
	stepsDone(r, t.Inverse)
	switch law := q.growth(r, t.Inverse); {
	case !finite(last.Error):
		r.Detail = "The last child's matrix is too large, too small or too flat to invert in this format."
	case q.within(t.Inverse):
		r.Detail = ifSeenAnyway("creep", "a parent that moves between the two conversions, or physics writing back")
	case !halves(t.Subtract, t.Inverse):
		r.Detail = show.Sentences(law, "Subtracting the node's position first does not halve it. Keep one copy, "+
			"and never convert it back.")
	default:
		r.Detail = show.Sentences(law, fmt.Sprintf("Subtract the node's position before multiplying and it is %s. "+
			"Better still, keep one copy and never convert it back.", q.off(subtracted.Error)))
	}
	plot := q.tall(q.errorPlot("Distance from where the point began, against round trips. "+r.Verdict,
		line{"by the inverse matrix", draw.Bad + draw.Thick, t.Inverse},
		line{"subtracting the position first", draw.Good, t.Subtract}))
	plot.X.Label = "round trips, one a step"
	r.Add(section("trips", "World to local and back", plot, report.Note(
		chainModel+" The point lies one link from the last child, whose world matrix is inverted once, by cofactors. "+
			"Nothing moves, so all the distance is error.")))
}
