package quantize

import (
	"fmt"
	"math"
	"slices"
	"strings"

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
		if headline := f.headline(p); headline != "" {
			return headline, p.accuracy()
		}
	}
	if headline := p.driftHeadline(); headline != "" {
		return headline, sentences(p.accuracy(), "Carry each tick's remainder into the next, or send the total.")
	}
	switch worst := p.proof.MaxError; {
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
		return verdict, fmt.Sprintf("That is over the range from %s. Switch to it: it takes no more bits.", p.span())
	}
	verdict = fmt.Sprintf("Fine, if %s is close enough: that is the worst error from %s in %s.",
		p.units.bound(p.proof.MaxError), p.span(), p.cost())
	return verdict, sentences(p.widthReason(), labelIf(p.Covers(0), "Zero stays zero."))
}

// nextStep links to the cure of a verdict that no warning stands behind. It has no URL if there is none.
func (p *page) nextStep(found []*fault) report.Link {
	if !p.proof.Complete || slices.ContainsFunc(found, func(f *fault) bool { return f.headline(p) != "" }) {
		return report.Link{}
	}
	if p.driftHeadline() != "" {
		return p.keepValue()
	}
	if rival := p.clearlyBetterRival(); rival != nil {
		return report.Link{Label: p.describeChange(rival.Codec), URL: p.linkTo(rival.Codec)}
	}
	return report.Link{}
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
	verdict = fmt.Sprintf("Fine, if %s is close enough: in %s the error grows with the value, up to %s.",
		show.PercentUp(p.relative.share), p.cost(), p.units.bound(p.proof.MaxError))
	detail = fmt.Sprintf("That is over the range from %s.", p.span())
	if !p.relative.whole {
		detail += fmt.Sprintf(" Values nearer zero than %s can lose a greater share.", show.Up(float64(p.relative.least), 3))
	}
	return verdict, detail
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
		return fmt.Sprintf("In %s, every value from %s comes back within %s.", p.cost(), p.span(), p.units.bound(worst))
	}
}

// widthReason explains a width that the user did not choose.
func (p *page) widthReason() string {
	if p.Resolution == 0 {
		return ""
	}
	return fmt.Sprintf("Your resolution makes %s, so it needs %s.", show.Plural(p.Codes(), "code"), show.Plural(p.Width, "bit"))
}

// sentences joins those that are not empty.
func sentences(each ...string) string {
	return strings.Join(slices.DeleteFunc(each, func(sentence string) bool { return sentence == "" }), " ")
}
