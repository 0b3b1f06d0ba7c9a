package world

import (
	"context"
	"math"
	"slices"

	"ulpscope/internal/pace"
	sim "ulpscope/internal/sim/world"
	"ulpscope/internal/tool"
)

// finding is what one symptom's model says of a place.
type finding struct {
	*symptomView
	measure float64
	shows   bool
	onset   float64 // the distance from which it shows
}

// A move of the place changes few of these: onsets depend only on its direction from the origin, and measures only
// on its binades. Both are in the order of symptomViews.
var onsets, measurements tool.Memoized[sim.Scene, []float64]

func (p place) measureAll(ctx context.Context, scene sim.Scene) ([]float64, error) {
	return p.ofEachSymptom(ctx, &measurements, scene.Representative(),
		func(y sim.Symptom, s sim.Scene) float64 { return y.Measure(s) })
}

func (p place) ofEachSymptom(
	ctx context.Context, memo *tool.Memoized[sim.Scene, []float64], scene sim.Scene,
	work func(sim.Symptom, sim.Scene) float64,
) ([]float64, error) {
	return memo.Get(ctx, p.env, scene, func() ([]float64, error) {
		results := make([]float64, len(symptomViews))
		for i, view := range symptomViews {
			results[i] = work(view.Symptom, scene)
			if err := pace.Yield(ctx); err != nil {
				return nil, err
			}
		}
		return results, nil
	})
}

// findAll runs every model at the place. Its findings are in the order of symptomViews.
func (p place) findAll(ctx context.Context) ([]finding, error) {
	starts, err := p.ofEachSymptom(ctx, &onsets, p.scene.Outward(), sim.Symptom.Onset)
	if err != nil {
		return nil, err
	}
	measures, err := p.measureAll(ctx, p.scene)
	if err != nil {
		return nil, err
	}
	findings := make([]finding, len(symptomViews))
	for i := range symptomViews {
		findings[i] = p.findingOf(&symptomViews[i], measures[i], starts[i])
	}
	return findings, nil
}

func (p place) findingOf(view *symptomView, measure, onset float64) finding {
	shows := measure > view.Limit(p.scene)
	// The search tries the middle of each binade. A site at the edge of one can fare differently, and has the last word.
	if site := p.scene.Site[0]; site > 0 && shows != (site >= onset) {
		onset = math.Ldexp(1, math.Ilogb(site))
		if !shows {
			onset *= 2
		}
	}
	return finding{symptomView: view, measure: measure, shows: shows, onset: onset * p.stretch}
}

// showing returns the views of the symptoms that show.
func showing(findings []finding) (views []*symptomView) {
	for _, f := range findings {
		if f.shows {
			views = append(views, f.symptomView)
		}
	}
	return views
}

// onlyDrawn reports whether all the symptoms are faults of drawing, and none of game code.
func onlyDrawn(views []*symptomView) bool {
	return !slices.ContainsFunc(views, func(view *symptomView) bool { return !view.drawn })
}

func nouns(views []*symptomView) (all []string) {
	for _, view := range views {
		all = append(all, view.noun)
	}
	return all
}
