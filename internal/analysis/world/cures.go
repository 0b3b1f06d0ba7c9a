package world

import (
	"context"
	"math"
	"slices"

	"ulpscope/internal/pace"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/world"
	"ulpscope/internal/tool"
)

// The cures' names, as the table gives them.
const (
	noCure         = "none"
	recentre       = "recentre"
	floatingOrigin = "floating-origin"
	cameraRelative = "camera-relative"
	doubles        = "doubles"
	fixed32        = "fixed32"
	fixed64        = "fixed64"
)

// leastWorkFirst is the order in which cures are recommended.
var leastWorkFirst = []string{cameraRelative, recentre, floatingOrigin, doubles, fixed32, fixed64}

// cure is the same scene with one remedy applied.
type cure struct {
	name    string
	scene   sim.Scene
	changes []string // to the parameters, as name and text, if they can express it
	bits    int      // of fixed point
}

func (c cure) fixedReach() float64 { return math.Ldexp(c.scene.Gap(), c.bits-1) }

var rebaseRadii tool.Memoized[sim.Scene, float64]

// rebaseRadius is how far a floating origin may lag behind the player.
func (p place) rebaseRadius(ctx context.Context) (float64, error) {
	anywhere := p.scene
	anywhere.Site = sim.Vec{}
	radius, err := rebaseRadii.Get(ctx, p.env, anywhere, func() (float64, error) {
		return anywhere.RebaseRadius(), pace.Yield(ctx)
	})
	return radius * p.stretch, err
}

func (p place) cureList(rebase float64) []cure {
	radius := p.args.Float("radius")
	movedTo := func(name string, scene sim.Scene) cure {
		c := cure{name: name, scene: scene}
		if distance := scene.Site[0] * p.stretch; distance < p.distance {
			c.changes = []string{"at", show.Typed(show.RoundDown(distance, 3))}
		}
		return c
	}
	relative := cure{name: cameraRelative, scene: p.drawnRelative()}
	if p.args.Applies("drawing") {
		relative.changes = []string{"drawing", drawnRelative}
	}
	// These cures replace the format, so they belong at the real distance.
	actual := p.scene
	for i := range actual.Site {
		actual.Site[i] = min(actual.Site[i]*p.stretch, math.MaxFloat64/4)
	}
	return []cure{
		{name: noCure, scene: p.scene},
		movedTo(recentre, p.scene.Recentred(radius/p.stretch)),
		movedTo(floatingOrigin, p.scene.Rebased(rebase/p.stretch)),
		relative,
		{name: doubles, scene: actual.Doubled(), changes: []string{"format", "f64", "drawing", drawnRelative}},
		{name: fixed32, scene: actual.Fixed(32, radius), bits: 32},
		{name: fixed64, scene: actual.Fixed(64, radius), bits: 64},
	}
}

// outcome is how every model fares under a cure.
type outcome struct {
	cure
	measures []float64 // in the order of symptomViews
	leaves   []*symptomView
}

func (p place) try(ctx context.Context, c cure) (outcome, error) {
	measures, err := p.measureAll(ctx, c.scene)
	if err != nil {
		return outcome{}, err
	}
	o := outcome{cure: c, measures: measures}
	for i, measure := range measures {
		if view := &symptomViews[i]; measure > view.Limit(c.scene) {
			o.leaves = append(o.leaves, view)
		}
	}
	return o, nil
}

// bestCure returns the least work that leaves no symptom and a gap within the tolerance, or nil if nothing does.
// The symptoms are some that show now.
func (p place) bestCure(ctx context.Context, symptoms []*symptomView) (*cure, error) {
	rebase, err := p.rebaseRadius(ctx)
	if err != nil {
		return nil, err
	}
	cures := p.cureList(rebase)
	for _, name := range leastWorkFirst {
		c := cures[slices.IndexFunc(cures, func(c cure) bool { return c.name == name })]
		if c.scene.Gap() > p.scene.Tolerance || name == cameraRelative && !onlyDrawn(symptoms) {
			continue
		}
		o, err := p.try(ctx, c)
		if err != nil {
			return nil, err
		}
		if o.leaves == nil {
			return &c, nil
		}
	}
	return nil, nil
}
