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

type onsetKey struct {
	symptom string
	outward sim.Scene
}

// onsets do not change as a place moves straight out, which is what its slider does.
var onsets tool.Memoized[onsetKey, float64]

func (p place) find(ctx context.Context, view *symptomView) (finding, error) {
	outward := p.scene.Outward()
	onset, err := onsets.Get(ctx, p.env, onsetKey{view.Name, outward}, func() (float64, error) {
		return view.Onset(outward), pace.Yield(ctx)
	})
	if err != nil {
		return finding{}, err
	}
	f := finding{symptomView: view, measure: view.Measure(p.scene)}
	f.shows = f.measure > view.Limit(p.scene)
	// The search tries the middle of each binade. A site at the edge of one can fare differently, and has the last word.
	if site := p.scene.Site[0]; site > 0 && f.shows != (site >= onset) {
		onset = math.Ldexp(1, math.Ilogb(site))
		if !f.shows {
			onset *= 2
		}
	}
	f.onset = onset * p.stretch
	return f, nil
}

func (p place) findAll(ctx context.Context) ([]finding, error) {
	findings := make([]finding, len(symptomViews))
	for i := range symptomViews {
		var err error
		if findings[i], err = p.find(ctx, &symptomViews[i]); err != nil {
			return nil, err
		}
	}
	return findings, nil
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
