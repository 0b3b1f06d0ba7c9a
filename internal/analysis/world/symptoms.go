package world

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/pace"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/world"
	"ulpscope/internal/tool"
)

// symptomView is the page for one symptom.
type symptomView struct {
	sim.Symptom
	label, noun string
	drawn       bool                        // a fault of drawing, not of game code
	text        func(place, float64) string // a measure in words
	assumption  func(place) string          // what the result leans on most, to follow "assuming"
	params      []string                    // what the model reads
	model       string
	suspects    string // what else to suspect, to follow "suspect"
	// present adds the headline values and the pictures, and returns what happens as a clause.
	present func(place, *report.Report) string
	// remedy gives the cure that is this symptom's own, as far as the model supports it at the place.
	remedy func(place) remedy
	axis   string
	// A view with several measures to plot against distance names them in curves, and gives them through measures.
	curves   []figure.Series
	measures func(sim.Scene) []float64
}

// remedy is what to do about one symptom. Without advice, the best cure for all of them is given.
type remedy struct {
	advice string
	link   report.Link
	caveat string // why the obvious cure is not advised
}

var symptomViews = []symptomView{aimView(), meshView(), seamsView(), collisionView(), movementView()}

// onsetText rounds down, since people will build up to it.
func (p place) onsetText(onset float64) string {
	switch {
	case onset == 0:
		return "the origin"
	case math.IsInf(onset, 1):
		return "beyond " + p.format.Name
	}
	return p.lengthDown(onset)
}

func (p place) symptom(ctx context.Context, r *report.Report) error {
	findings, err := p.findAll(ctx)
	if err != nil {
		return err
	}
	f := findings[slices.IndexFunc(findings, func(f finding) bool { return f.Name == p.args.Text("view") })]
	view := f.symptomView
	firstPicture := len(r.Sections)
	happens := f.present(p, r)
	r.Set("reproduced", f.shows, report.Modelled)
	r.Show(report.Value{
		Key: "onset", Data: f.onset, Known: report.Modelled, Label: "Starts at", Text: p.onsetText(f.onset),
	})

	defaults := p.oddDefaultsOf(view)
	actions := defaults.offer()
	if f.shows {
		cure, err := p.remedyFor(ctx, view)
		if err != nil {
			return err
		}
		r.Verdict = fmt.Sprintf("Trouble at %s: %s.", p.where(), happens)
		r.Detail = show.Sentences(cure.advice, cure.caveat, p.assuming(view, defaults))
		if cure.link.URL != "" {
			actions = append(actions, cure.link)
		}
	} else {
		r.Verdict = p.fineVerdict(f)
		r.Detail = show.Sentences(p.assuming(view, defaults), "If you see it anyway, suspect "+f.suspects+".")
		if view.drawn {
			r.Detail = show.Sentences(p.gpuNote(), r.Detail)
		}
	}
	r.Sections[firstPicture].Actions = actions

	against, err := p.againstDistance(ctx, f)
	r.Add(against, p.modelSection(f))
	return err
}

func (p place) fineVerdict(f finding) string {
	if math.IsInf(f.onset, 1) {
		return fmt.Sprintf("Probably fine: there should be no %s anywhere in %s.", f.noun, p.format.Name)
	}
	return fmt.Sprintf("Probably fine at %s: there should be no %s until %s.", p.where(), f.noun, p.onsetText(f.onset))
}

func (p place) remedyFor(ctx context.Context, view *symptomView) (remedy, error) {
	cure := view.remedy(p)
	if cure.advice != "" {
		return cure, nil
	}
	best, err := p.bestCure(ctx, []*symptomView{view})
	if best == nil {
		cure.advice = "No one cure is enough here: the Cures tab shows what each leaves."
		return cure, err
	}
	action := cureWords[best.name].action
	cure.advice = action + ": that should cure it" + p.condition(best) + "."
	cure.link = p.tryIt(best, action)
	return cure, nil
}

type curvesKey struct {
	symptom   string
	outward   sim.Scene
	stretch   float64
	low, high int
}

var symptomCurves tool.Memoized[curvesKey, []figure.Series]

// binadesAround returns the exponents to plot: those around the onset, and out to the place.
func (p place) binadesAround(onset float64) (low, high int) {
	const stride = 4 // the ends move in strides, so that most moves of the place leave the curves as they are
	middle := 0
	if onset > 0 && !math.IsInf(onset, 1) {
		middle = math.Ilogb(onset / p.stretch)
	}
	low, high = middle-7, middle+8
	if site := p.scene.Site[0]; site > 0 {
		low -= (max(low-math.Ilogb(site), 0) + stride - 1) / stride * stride
		high += (max(math.Ilogb(site)-high, 0) + stride - 1) / stride * stride
	}
	standIn := sim.StandIn(p.format)
	return max(low, standIn.MinExp()), min(high, standIn.MaxExp())
}

// againstDistance plots the symptom over the binades around its onset. Dragging it moves the place.
func (p place) againstDistance(ctx context.Context, f finding) (report.Section, error) {
	low, high := p.binadesAround(f.onset)
	key := curvesKey{f.Name, p.scene.Outward(), p.stretch, low, high}
	curves, err := symptomCurves.Get(ctx, p.env, key, func() ([]figure.Series, error) {
		return p.curves(ctx, *f.symptomView, low, high)
	})
	limit := f.Limit(p.scene)
	text := func(y float64) string { return f.text(p, y) }
	plot := figure.Plot{
		Description: fmt.Sprintf("The model gives %s from %s.", f.noun, p.onsetText(f.onset)),
		X: figure.Axis{
			Label: "distance from the origin", Log: true, Format: p.length,
			From: math.Ldexp(p.stretch, low), To: math.Ldexp(p.stretch, high+1),
		},
		Y:      figure.Axis{Label: f.axis, Log: limit > 0, Zero: limit == 0, Format: text},
		Series: curves,
		Marks:  []figure.Mark{{X: p.distance, Y: f.measure, Label: "you: " + text(f.measure)}},
		Drag:   "at", DragAt: p.distance,
		Empty: "The error is zero, or off the scale, throughout.",
	}
	if rules := p.limitRules(); rules != nil {
		plot.Rules = rules[len(rules)-1:] // there is room for the outermost only
	}
	if limit > 0 {
		plot.Rules = append(plot.Rules, figure.Rule{At: limit, Label: "counts above " + text(limit)})
	}
	return report.Section{
		ID: "against_distance", Title: "Against distance", Gesture: "drag it", Half: true, Body: []report.Block{plot},
	}, err
}

// curves measures the symptom in the binades from low to high.
func (p place) curves(ctx context.Context, view symptomView, low, high int) ([]figure.Series, error) {
	const mostSteps = 24
	if view.curves == nil {
		view.curves = []figure.Series{{Style: draw.Bad}}
		view.measures = func(s sim.Scene) []float64 { return []float64{view.Measure(s)} }
	}
	curves := slices.Clone(view.curves)
	stride := 1 + (high-low)/mostSteps
	for exponent := low; exponent <= high; exponent += stride {
		for i, y := range view.measures(p.scene.Out(exponent)) {
			addPoint(&curves[i], math.Ldexp(p.stretch, exponent), y)
			addPoint(&curves[i], math.Ldexp(p.stretch, exponent+stride), y)
		}
		if err := pace.Yield(ctx); err != nil {
			return nil, err
		}
	}
	return curves, nil
}

// inputs offers parameters as fields beside what they change.
func (p place) inputs(names ...string) report.Facts {
	var fields report.Facts
	for _, name := range names {
		fields = append(fields, report.Fact{Label: p.args.Tool.Param(name).Label, Text: p.args.Text(name), Edit: name})
	}
	return fields
}

func (p place) modelSection(f finding) report.Section {
	return report.Section{
		ID: "model", Title: "The model", Half: true,
		Actions: []report.Link{{Label: "Compare cures", URL: p.args.With("view", "cures")}},
		Body:    []report.Block{report.Prose(f.model), p.inputs(f.params...)},
	}
}

func modelled(key string, data float64, label, text string, bad bool) report.Value {
	return report.Value{Key: key, Data: data, Known: report.Modelled, Label: label, Text: text, Tone: tone(bad)}
}

func pathSeries(name string, style draw.Style, points []sim.Point) figure.Series {
	series := figure.Series{Name: name, Style: style}
	for _, point := range points {
		addPoint(&series, point.X, point.Y)
	}
	return series
}
