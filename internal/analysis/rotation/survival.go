package rotation

import (
	"context"
	"fmt"

	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

const surveySize = 200_000

var surveys tool.Memoized[codecKey, *rotation.Survey]

func (p *page) runSurvey(ctx context.Context, env tool.Env) (err error) {
	p.survey, err = surveys.Get(ctx, env, p.key(), func() (*rotation.Survey, error) {
		survey, err := p.codec.Survey(ctx, surveySize)
		return &survey, err
	})
	return err
}

// commonShare is how many inputs must move on a second trip for it to be worth a warning about the codec itself.
const commonShare = 0.01

// checkSurvival warns of what bites in shipped games, and lists every check in a section.
func (p *page) checkSurvival(r *report.Report) report.Section {
	var facts report.Facts
	if p.Family == rotation.Rotation {
		facts = append(facts, p.checkIdentity(r))
	}
	facts = append(facts, p.checkAxes(r))
	if p.survey != nil {
		facts = append(facts, p.checkSecondTrip(r))
		if p.Family == rotation.Rotation {
			facts = append(facts, p.checkSign(r))
		}
	}
	return report.Section{ID: "survival", Title: "What comes back unchanged", Folded: true, Body: []report.Block{facts}}
}

func passed(label, text string) report.Fact {
	return report.Fact{Label: label, Text: "Yes: " + text, Words: true, Tone: report.Good}
}

func (p *page) failed(label, text string, example rotation.Vec) report.Fact {
	return report.Fact{Label: label, Text: "No: " + text, Words: true, Tone: report.Bad, Link: p.load(example)}
}

// steadyOffer offers a codec that keeps rest and the axes, is no coarser than the present one, and is fit for use.
func (p *page) steadyOffer() report.Link {
	limit := p.limit(min(p.bound, p.tolerable))
	for _, c := range p.Contenders(limit) {
		if c.Bound() <= limit && c.Steady() {
			return p.offer(c)
		}
	}
	return report.Link{}
}

func (p *page) checkIdentity(r *report.Report) report.Fact {
	const label = "No rotation (the identity)"
	lost := p.codec.Error(p.Rest())
	if lost <= rotation.Negligible {
		return passed(label, "it comes back exactly")
	}
	r.Warn(report.Warning{
		Code: "identity-lost", Title: "Upright objects arrive tilted.", Fix: p.steadyOffer(),
		Message: fmt.Sprintf("One that was never turned is %s askew, %s.",
			degrees(lost), p.effect(lost, "so walls and floors do not line up")),
	})
	return p.failed(label, "it comes back "+degrees(lost)+" off", p.Rest())
}

// effect says what a tilt does: what is given, if it can be seen.
func (p *page) effect(tilt float64, visible string) string {
	if p.pixels(tilt) > 1 {
		return visible
	}
	return "which is under a pixel but fails a test with =="
}

func (p *page) checkAxes(r *report.Report) report.Fact {
	worst := p.codec.Stray()
	axis, tilt := components[worst.Axis], degrees(worst.Degrees)
	warning := report.Warning{Code: "axis-lost"}
	var label, kept, lost string
	if p.Family == rotation.Rotation {
		warning.Title = "Turning objects wobble."
		warning.Message = fmt.Sprintf("One that only turns about %s can arrive tilted by %s.", axis, tilt)
		label, kept = "A turn about x, y or z", "it stays on its axis"
		lost = "it can tilt by " + tilt
	} else {
		sign := "+"
		if worst.Input[worst.Axis] < 0 {
			sign = "−"
		}
		label, kept = "The six axes", "they come back exactly"
		lost = sign + axis + " comes back " + tilt + " off"
		warning.Title = "Straight along an axis does not stay straight."
		warning.Message = lost + ", " + p.effect(worst.Degrees, "so flat surfaces and level aim arrive tilted") + "."
	}
	if worst.Degrees <= rotation.Negligible {
		return passed(label, kept)
	}
	if _, said := r.Warning("identity-lost"); !said { // which has the same cause and the same cure
		warning.Fix = p.steadyOffer()
		r.Warn(warning)
	}
	return p.failed(label, lost, worst.Input)
}

func (p *page) checkSecondTrip(r *report.Report) report.Fact {
	const label = "A value that is sent again"
	const advice = " A server that relays or stores it should keep the code."
	moved := func(v rotation.Vec) float64 { return p.codec.Error(p.codec.RoundTrip(v)) }
	restless := p.survey.Restless
	share := float64(restless.Count) / surveySize
	warning := report.Warning{Code: "second-trip", Title: "Sending it again moves it again."}
	switch {
	case p.input.given && moved(p.input.Vec) > rotation.Negligible:
		warning.Message = fmt.Sprintf("Yours moves a further %s.", degrees(moved(p.input.Vec))) + advice
		r.Warn(warning)
		if restless.Count == 0 {
			return p.failed(label, "yours moves again", p.input.Vec)
		}
	case share >= commonShare:
		warning.Message = fmt.Sprintf("%s of %ss move, one by %s.",
			show.Percent(share), p.noun, degrees(moved(restless.Example))) + advice
		warning.Show = report.Link{URL: p.load(restless.Example)}
		r.Warn(warning)
	}
	if restless.Count == 0 {
		return passed(label, "none of "+show.Count(surveySize)+" moved")
	}
	return p.failed(label, show.Percent(share)+" move again, one by "+degrees(moved(restless.Example)), restless.Example)
}

func (p *page) checkSign(r *report.Report) report.Fact {
	const label = "The sign of the quaternion"
	const advice = "It is the same rotation, but a plain lerp spins the long way round: " +
		"negate it first if its dot product with the last one is negative."
	flipped := p.survey.Flipped
	if flipped.Count == 0 {
		return passed(label, "it is kept")
	}
	switch {
	case !p.input.given:
		r.Warn(report.Warning{Code: "sign-flip", Title: "A quaternion can come back negated.", Message: advice,
			Show: report.Link{URL: p.load(flipped.Example)}})
	case p.input.Exact().Dot(p.codec.RoundTrip(p.input.Vec).Exact()) < 0:
		r.Warn(report.Warning{Code: "sign-flip", Title: "This quaternion comes back negated.", Message: advice})
	}
	share := show.Sig(100*float64(flipped.Count)/surveySize, 2) + "%"
	fact := p.failed(label, share+" come back negated", flipped.Example)
	fact.Note = "check the dot product before a lerp"
	return fact
}
