package quantize

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ulpscope/internal/quant"
	"ulpscope/internal/quant/pick"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// usualHeadroom is what the fix for a range without any offers, in spans of the recording on each side.
const usualHeadroom = 0.25

// warnings lists what may bite the user of the winner, each with a demand that cures it.
func (p *picked) warnings(ctx context.Context) (warnings []report.Warning, err error) {
	c := p.result[0].Codec
	warn := func(w report.Warning, label string, cured pick.Demand, changes ...string) {
		if err == nil {
			w.Fix, err = p.fix(ctx, label, cured, changes)
			warnings = append(warnings, w)
		}
	}
	if p.data != nil && p.data.clamped > 0 {
		w := report.Warning{Code: "samples-clamped"}
		w.Title, w.Message = p.data.explainOutside(p.units)
		wider := p.Demand
		wider.Min, wider.Max = widenTo(p.Min, p.Max, p.data.least(), p.data.most())
		warn(w, "Cover all of it", wider, rangePairs(wider.Min, wider.Max)...)
	}
	if p.lacksHeadroom() {
		w := report.Warning{Code: "no-headroom", Title: "The range ends where your recording does.",
			Message: "A longer game is likely to go further, and what lies beyond " + p.fateOutside() + "."}
		wider := p.Demand
		wider.Min, wider.Max = rangeOf(p.args, p.data.recording, p.Keep, usualHeadroom)
		warn(w, "Add "+show.Percent(usualHeadroom)+" on each side", wider, "headroom", show.Typed(usualHeadroom))
	}
	if c.LosesZero() {
		w := report.Warning{Code: "zero-lost", Title: "Zero does not survive.",
			Message: fmt.Sprintf("It comes back as %s.", p.units.zeroAs(c.RoundTrip(0)))}
		keeping := p.Demand
		keeping.Keep = withZero(p.Keep)
		warn(w, "Keep zero", keeping, "keep", listText(keeping.Keep))
	}
	if twin := p.clampingTwin(); twin != nil {
		warnings = append(warnings, report.Warning{Code: "no-clamp", Title: "The winner does not clamp.",
			Message: fmt.Sprintf("A value outside the range gets a code outside its %s. In the same bits, %s clamps and is within %s.",
				show.Plural(c.Width, "bit"), twin.Codec.Describe(), p.units.bound(twin.Proof.MaxError)),
			Fix: report.Link{Label: "Use the one that clamps", URL: p.link(twin.Codec)}})
	}
	if reachesZeroRelatively(p.Demand) {
		w := report.Warning{Code: "relative-near-zero", Title: "A relative tolerance reaches down to 1e-45.",
			Message: "The range includes zero, so bits are spent on values too small to matter."}
		looser := p.Demand
		looser.Tolerance.Absolute = absoluteFloor(p.Demand)
		warn(w, "Also allow an error of "+p.units.size(looser.Tolerance.Absolute), looser, "tolerance", show.Typed(looser.Tolerance.Absolute))
	}
	return warnings, err
}

func reachesZeroRelatively(d pick.Demand) bool {
	return d.Tolerance.Relative > 0 && d.Tolerance.Absolute == 0 && d.Min <= 0 && d.Max >= 0
}

// absoluteFloor is an error too small to matter: what the relative tolerance allows at a thousandth of the range.
func absoluteFloor(d pick.Demand) float64 {
	return show.Round(d.Tolerance.Relative*float64(max(-d.Min, d.Max))/1000, 1)
}

// fix links to a cured demand. A new search may have a new winner, so the link also asks for what the present
// one gives unasked. It is empty if no codec can meet all that.
func (p *picked) fix(ctx context.Context, label string, cured pick.Demand, changes []string) (report.Link, error) {
	winner := p.result[0].Codec
	if cured.Min <= 0 && cured.Max >= 0 && !winner.LosesZero() && !slices.Contains(cured.Keep, 0) {
		cured.Keep = withZero(cured.Keep)
		changes = append(changes, "keep", listText(cured.Keep))
	}
	if p.Bits > 0 && pick.Clamps(winner) { // within a tolerance, the search prefers one that clamps anyway
		cured.Clamping = true
		changes = append(changes, "clamping", "true")
	}
	if reachesZeroRelatively(cured) && !reachesZeroRelatively(p.Demand) {
		cured.Tolerance.Absolute = absoluteFloor(cured)
		changes = append(changes, "tolerance", show.Typed(cured.Tolerance.Absolute))
	}
	possible, err := pick.Possible(ctx, cured)
	if !possible && err == nil && cured.Library != anyLibrary {
		cured.Library = anyLibrary
		changes = append(changes, "library", anyLibrary)
		label += ", with any library"
		possible, err = pick.Possible(ctx, cured)
	}
	if !possible || len(cured.Keep) > mostKept {
		return report.Link{}, err
	}
	return report.Link{Label: label, URL: p.args.With(changes...)}, nil
}

// lacksHeadroom reports whether an end of the range is simply the furthest that the recording went.
func (p *picked) lacksHeadroom() bool {
	return p.data != nil && p.args.Applies("headroom") && p.args.Float("headroom") == 0 && p.data.least() < p.data.most()
}

func (p *picked) fateOutside() string {
	switch c := p.result[0].Codec; {
	case !pick.Clamps(c):
		return "will not fit in " + show.Plural(c.Width, "bit")
	case c.Kind().Floating:
		return "is not covered by the proof"
	}
	return "will be clamped"
}

// clampingTwin returns a codec that clamps and is all but as good, if the winner does not clamp.
func (p *picked) clampingTwin() *pick.Contender {
	winner := p.result[0]
	if pick.Clamps(winner.Codec) {
		return nil
	}
	for i, c := range p.result {
		asGood := c.Meets && c.Proof.Complete && c.Codec.Width == winner.Codec.Width && c.Proof.MaxError <= 1.01*winner.Proof.MaxError
		if asGood && pick.Clamps(c.Codec) && (!c.Codec.LosesZero() || winner.Codec.LosesZero()) {
			return &p.result[i]
		}
	}
	return nil
}

func withZero(keep []float32) []float32 { return slices.Concat(keep, []float32{0}) }

// listText writes values as the keep parameter takes them, each once.
func listText(values []float32) string {
	var texts []string
	for _, x := range values {
		if text := quant.Text(x); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, ";")
}
