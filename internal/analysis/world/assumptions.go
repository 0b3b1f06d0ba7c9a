package world

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/analysis/geo"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/world"
	"ulpscope/internal/tool"
)

// oddDefaults returns the odd defaults that any of the models read.
func (p place) oddDefaults() oddDefaults { return oddAmong(p.args, armDefault, speedDefault) }

// oddDefaultsOf returns those that one model reads.
func (p place) oddDefaultsOf(view *symptomView) oddDefaults {
	o := p.oddDefaults()
	o.odd = slices.DeleteFunc(o.odd, func(d unitDefault) bool { return !slices.Contains(view.params, d.param) })
	return o
}

// assuming gives what a model's answer rests on, and names the odd defaults. What is both is said once.
func (p place) assuming(view *symptomView, defaults oddDefaults) string {
	if len(p.oddDefaultsOf(view).odd) > 0 {
		return defaults.note()
	}
	return show.Sentences("This assumes "+view.assumption(p)+".", defaults.note())
}

// drawingClause says how vertices are drawn, where that is not as they are stored.
func (p place) drawingClause() string {
	switch {
	case p.scene.CameraRelative:
		return ", drawn relative to the camera"
	case p.scene.FloatGPU:
		return ", drawn by a shader that works in world space, in floats"
	}
	return ""
}

// gpuNote warns that precise positions are not enough, where the page has not modelled a GPU that would spoil them.
func (p place) gpuNote() string {
	if !finerThanFloat(p.format) || p.args.Text("drawing") == drawnInFloats {
		return ""
	}
	spoilt := p.scene
	spoilt.Site = spoilt.Site.Scale(p.stretch)
	spoilt.FloatGPU, spoilt.CameraRelative = true, false
	if !sim.MeshWobble.Shows(spoilt) {
		return ""
	}
	return "A GPU still works in floats, so whatever is not drawn relative to the camera will wobble here."
}

// positionKind is a point that, when it cannot be read, offers geo for what looks like a place on the Earth.
func positionKind() tool.Kind {
	kind := tool.Point(tool.Length, tool.Stored)
	parse := kind.Parse
	kind.Parse = func(text string, in *tool.Input) (any, error) {
		position, err := parse(text, in)
		if err == nil {
			return position, nil
		}
		link, isPlace := placeLink(text)
		if !isPlace {
			return nil, err
		}
		refusal := tool.Invalid("at", "That looks like degrees of latitude or longitude, "+
			"and this tool takes lengths. Open it in geo.")
		refusal.Fixes = []report.Link{{Label: asPlaceLabel, URL: link}}
		return nil, refusal
	}
	return kind
}

const asPlaceLabel = "Read it as degrees"

func placeLink(text string) (string, bool) {
	if link, isPlace := geo.Recognise(text); isPlace {
		return link, true
	}
	return geo.RecogniseLongitude(text)
}

// warnOfDegrees gives the other answer for a position that looks like a latitude and longitude.
func (p place) warnOfDegrees(ctx context.Context, r *report.Report) {
	text := p.args.Text("at")
	if !strings.ContainsAny(text, ".,") { // degrees have decimals
		return
	}
	link, isPlace := placeLink(text)
	if !isPlace {
		return
	}
	_, query, _ := strings.Cut(link, "?")
	asPlace, err := geo.Geo.Compute(ctx, query, p.env)
	if err != nil {
		return
	}
	worst, _ := asPlace.Value("f32_error")
	r.Warn(report.Warning{
		Code: "looks-like-degrees", Title: "Is this a latitude or longitude?",
		Message: fmt.Sprintf("It was read as a length. As degrees in floats, it can be %s off on the ground.", worst),
		Show:    report.Link{Label: asPlaceLabel, URL: link},
	})
}

// unrealPrint is how Unreal prints and copies a vector.
var unrealPrint = regexp.MustCompile(`^\(?X=[-+\d.]+[, ]+Y=[-+\d.]+[, ]+Z=[-+\d.]+\)?$`)

// warnOfUnreal gives the other reading of a position in Unreal's form that was read in metres.
func (p place) warnOfUnreal(r *report.Report) {
	if p.args.Text("engine") != "none" || p.metres != 1 || !unrealPrint.MatchString(p.args.Text("at")) {
		return
	}
	changes := []string{"unit", "cm"}
	for _, d := range []unitDefault{armDefault, speedDefault} {
		if p.args.Text(d.param) == p.args.Tool.Param(d.param).Default {
			changes = append(changes, d.param, d.usual)
		}
	}
	r.Warn(report.Warning{
		Code: "looks-like-unreal", Title: "Is this from Unreal?",
		Message: fmt.Sprintf("It was read in metres. Unreal counts centimetres, which puts it at %s.", p.length(p.distance/100)),
		Show:    report.Link{Label: "Read it in centimetres", URL: p.args.With(changes...)},
	})
}

// axisNote explains the headline's distance where the straight line from the origin is clearly longer.
func (p place) axisNote() string {
	if site := p.scene.Site; site.Length() <= 1.1*site[0] {
		return ""
	}
	return "The distance is along the farthest axis, which sets the gap."
}
