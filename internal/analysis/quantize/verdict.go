package quantize

import (
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// verdict answers the page's question. The first fault that has a headline gives it; otherwise the error does.
func (p *page) verdict(found []*fault) (verdict, detail string) {
	if !p.proof.Complete {
		return fmt.Sprintf("%s. Proving the error of every value from %s…", p.cost(), p.span()), ""
	}
	for _, f := range found {
		switch headline := f.headline(p); {
		case f.code == overToleranceCode || f.code == texelsOffCode: // whose headlines give the accuracy
			return headline, p.widthReason()
		case headline != "":
			return headline, p.accuracy()
		}
	}
	if headline := p.driftHeadline(); headline != "" {
		return headline, show.Sentences(p.accuracy(), "Carry each tick's remainder into the next, or send the total.")
	}
	switch worst := p.proof.MaxError; {
	case p.hasTolerance():
		return p.toleranceVerdict()
	case worst == 0:
		return fmt.Sprintf("Fine: in %s, every float32 from %s comes back exactly.", p.cost(), p.span()), p.widthReason()
	case p.units.quantity == aUV:
		return p.texelVerdict()
	case p.relative.known():
		return p.relativeVerdict()
	}
	if rival := p.clearlyBetterRival(); rival != nil {
		verdict = fmt.Sprintf("Wasteful: in %s the error reaches %s, where %s would stay within %s.",
			p.cost(), p.units.bound(p.proof.MaxError), rival.Describe(), p.units.bound(rival.worst))
		return verdict, fmt.Sprintf("Both figures are for %s, and the better codec takes no more bits.", p.span())
	}
	if p.Resolution > 0 {
		return fmt.Sprintf("Fine at this resolution: in %s, %s.", p.cost(), p.promise()), p.widthReason()
	}
	return fmt.Sprintf("Nothing breaks: in %s, %s.", p.cost(), p.promise()), askForTolerance
}

const askForTolerance = "Give a tolerance to learn whether that is close enough."

// promise is what the proof says of the whole range, as a clause.
func (p *page) promise() string {
	if p.proof.MaxError == 0 {
		return fmt.Sprintf("every float32 from %s comes back exactly", p.span())
	}
	return fmt.Sprintf("%s comes back within %s%s", p.span(), p.units.bound(p.proof.MaxError),
		labelIf(p.Covers(0) && !p.LosesZero(), ", and zero stays zero"))
}

// nextStep links to the cure of a verdict that no warning stands behind. It has no URL if there is none.
func (p *page) nextStep(found []*fault) report.Link {
	if !p.proof.Complete || slices.ContainsFunc(found, func(f *fault) bool { return f.headline(p) != "" }) {
		return report.Link{}
	}
	if p.driftHeadline() != "" {
		return p.keepValue()
	}
	var better *quant.Codec
	if p.hasTolerance() {
		better = p.narrower()
	} else if rival := p.clearlyBetterRival(); rival != nil {
		better = rival.Codec
	}
	if better == nil {
		return report.Link{}
	}
	return report.Link{Label: p.describeChange(better), URL: p.linkTo(better)}
}

// keepValue asks pick for a codec that is as accurate as this one, and keeps the user's value exactly.
func (p *page) keepValue() report.Link {
	if !p.Covers(p.value) {
		return report.Link{}
	}
	keep := []float32{p.value}
	if p.Covers(0) {
		keep = withZero(keep)
	}
	pairs := []string{
		"min", quant.Text(p.Min), "max", quant.Text(p.Max), "keep", listText(keep),
		"tolerance", show.Typed(show.RoundUp(p.proof.MaxError, 3)),
	}
	return report.Link{
		Label: "Or pick a codec that keeps " + p.units.size(float64(p.value)) + " exact",
		URL:   tool.Link("pick", append(pairs, changedPairs(p.args, quantityParams, sourceParams)...)...),
	}
}

// clearlyBetterRival returns the best of the lesson's rivals that has two thirds of the error or less, in no more bits.
func (p *page) clearlyBetterRival() (best *other) {
	if p.proof.MaxError == 0 || p.units.quantity == aUV || p.relative.known() { // which are judged in other ways
		return nil
	}
	for i, rival := range p.others.rivals {
		if rival.Width <= p.Width && 1.5*rival.worst <= p.proof.MaxError && (best == nil || rival.worst < best.worst) {
			best = &p.others.rivals[i]
		}
	}
	return best
}

func (p *page) texelVerdict() (verdict, detail string) {
	return fmt.Sprintf("Enough: in %s, UVs are at most %s.", p.cost(), p.offOnTexture()),
		fmt.Sprintf("That is under half a texel, for every UV from %s.", p.span())
}

func (p *page) offOnTexture() string {
	return fmt.Sprintf("%s off on a %s-pixel texture", p.units.bound(p.proof.MaxError), show.Num(p.units.scale))
}

func (p *page) relativeVerdict() (verdict, detail string) {
	verdict = fmt.Sprintf("Nothing breaks: in %s the error is at most %s of the value, so it grows to %s.",
		p.cost(), show.PercentUp(p.relative.share), p.units.bound(p.proof.MaxError))
	detail = fmt.Sprintf("That is over the range from %s.", p.span())
	if !p.relative.whole {
		detail += fmt.Sprintf(" Values nearer zero than %s can lose a greater share.", show.Up(float64(p.relative.least), 3))
	}
	return verdict, show.Sentences(detail, askForTolerance)
}

// cost is what must be sent.
func (p *page) cost() string {
	bits := show.Plural(p.Width, "bit")
	if p.Kind().SignApart && p.Min < 0 {
		return bits + " and a sign"
	}
	return bits
}

// accuracy states the proof's result below a headline that is about something else.
func (p *page) accuracy() string {
	switch worst := p.proof.MaxError; {
	case math.IsInf(worst, 1) || p.Overflows():
		return p.widthReason()
	case worst == 0:
		return fmt.Sprintf("In %s, every float32 from %s comes back exactly.", p.cost(), p.span())
	default:
		return fmt.Sprintf("In %s, every value from %s comes back within %s%s.", p.cost(), p.span(), p.units.bound(worst),
			labelIf(p.withinTolerance(), ", inside your tolerance"))
	}
}

// widthReason explains a width that the user did not choose.
func (p *page) widthReason() string {
	if p.Resolution == 0 {
		return ""
	}
	return fmt.Sprintf("Your resolution makes %s, so it needs %s.", show.Plural(p.Codes(), "code"), show.Plural(p.Width, "bit"))
}
