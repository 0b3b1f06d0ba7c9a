package drift

import (
	"context"
	"fmt"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/drift"
)

// ensembleView runs nearby starts, so that one lucky start cannot mislead.
func (q request) ensembleView(ctx context.Context) (*report.Report, error) {
	simulate := func(p sim.Progress[[]sim.Curve]) ([]sim.Curve, error) {
		return sim.Ensemble(ctx, q.motion, int(q.Int("starts")), q.spread(), uint64(q.Int("seed")), p)
	}
	return stream(ctx, q, &ensembleRuns, simulate, q.describeEnsemble)
}

// spread is by default a hundredth of the arm, and enough gaps that the starts round differently.
func (q request) spread() float64 {
	if q.Has("spread") {
		return q.Float("spread")
	}
	const gaps = 16
	var spread float64
	for i, x := range q.motion.At {
		stored, _ := q.motion.Format.Round(x, ieee.NearestEven)
		gap, _ := stored.Gap().Float64()
		spread = max(spread, gaps*gap, largest(x.Float64()/100-q.motion.LocalOrigin()[i].Float64()/100))
	}
	if spread < 1e-6 {
		spread = 0.01
	}
	return show.Round(spread, 1)
}

func (q request) describeEnsemble(r *report.Report, curves []sim.Curve) {
	var low, middle, high sim.Curve
	errors := make([]float64, len(curves))
	for i, s := range curves[0] {
		for j, c := range curves {
			errors[j] = c[i].Error
		}
		slices.SortFunc(errors, worse)
		at := func(x float64) sim.Sample { return sim.Sample{Step: s.Step, Error: x} }
		low = append(low, at(errors[0]))
		middle = append(middle, at(medianOf(errors)))
		high = append(high, at(errors[len(errors)-1]))
	}
	own, median := curves[0].Last(), middle.Last().Error
	least, greatest := low.Last().Error, high.Last().Error
	opening := q.judged(own.Step, q.within(high))
	r.Verdict = fmt.Sprintf("%s %d nearby starts are %s to %s off. Yours is %s.", opening, len(curves), q.length(least),
		q.length(greatest), q.off(own.Error))
	if q.off(least) == q.off(greatest) {
		r.Verdict = fmt.Sprintf("%s your start is %s, and all %d nearby starts fare the same.", opening,
			q.off(own.Error), len(curves))
	}
	r.Show(q.lengthValue("final_error", "Your start", own.Error, report.Exact),
		q.lengthValue("least_error", "Least seen", least, report.Found),
		q.lengthValue("median_error", "Median", median, report.Found),
		q.lengthValue("greatest_error", "Greatest seen", greatest, report.Found))
	r.Set("spread", q.spread(), report.Exact)
	stepsDone(r, curves[0])
	r.Detail = show.Sentences(luck(own.Error, median), q.growth(r, middle), q.onlyPosition())
	plot := q.tall(q.errorPlot("Error in position against steps, as a band over nearby starts. "+r.Verdict,
		line{fmt.Sprintf("all %d starts", len(curves)), draw.Input, high}, line{"median", draw.Input, middle},
		line{"your start", draw.Bad + draw.Thick, curves[0]}))
	plot.Series[2].Style = draw.Bad + draw.Thick
	plot.Series[0].Form = figure.Band
	plot.Series[0].Low = q.errorPlot("", line{curve: low}).Series[0].Y
	r.Add(section("ensemble", "Nearby starts", plot, report.Note(fmt.Sprintf(
		"The other starts lie within %s of yours on each axis, and each is measured against its own true path. "+
			"The band is what these starts did, not a bound on all.",
		q.length(q.spread())))))
}

// medianOf halves before it adds, so that two huge errors do not overflow.
func medianOf(sorted []float64) float64 {
	below, above := sorted[(len(sorted)-1)/2], sorted[len(sorted)/2]
	return float64(below/2) + float64(above/2)
}

func luck(own, median float64) string {
	switch {
	case !finite(own + median):
		return ""
	case own < median/2:
		return "Your start is a lucky one: most do at least twice as badly."
	case own > 2*median:
		return "Your start is an unlucky one: most do at least twice as well."
	}
	return "Your start is typical."
}
