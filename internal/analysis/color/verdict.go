package color

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

func (p *page) meets(r rating) bool { return r.worst.Share <= p.tolerance }

// covers reports whether a format reaches the top of the span.
func (p *page) covers(r rating) bool { return p.span.high <= r.Ceiling() }

// smallest is the narrowest format that passes a test, or nil.
func (p *page) smallest(passes func(rating) bool) *rating {
	if i := slices.IndexFunc(p.ratings, passes); i >= 0 {
		return &p.ratings[i]
	}
	return nil
}

// keepsWhatHolds reports whether r does well at everything that the chosen format does well.
func (p *page) keepsWhatHolds(r rating) bool {
	for _, holds := range []func(rating) bool{p.meets, p.covers, p.staysUnclamped, p.staysFinite, p.keepsGreys} {
		if holds(p.chosen) && !holds(r) {
			return false
		}
	}
	return true
}

func (p *page) keepsGreys(r rating) bool { return r.tint.Share <= p.tolerance }

// cure offers the narrowest format that passes a test, and loses nothing else.
func (p *page) cure(passes func(rating) bool) (*rating, report.Link) {
	r := p.smallest(func(r rating) bool { return passes(r) && p.keepsWhatHolds(r) })
	if r == nil {
		return nil, report.Link{}
	}
	return r, report.Link{Label: fmt.Sprintf("Use %s, %d bits", r.Title, r.Width()), URL: p.choose(r.Codec)}
}

func (p *page) toleranceText() string { return show.Sig(100*p.tolerance, 6) + "%" }

func (p *page) addVerdict() {
	r := p.chosen
	worst := atMost(r.worst.Share)
	switch {
	case p.meets(r):
		p.Verdict = fmt.Sprintf("Enough for %s: %s keeps every colour from %v within %s.", p.toleranceText(), r.Title,
			p.span, worst)
	case !p.covers(r):
		p.Verdict = fmt.Sprintf("Not enough: %s reaches only %s, and your range goes up to %s.",
			r.Title, show.F32(r.Ceiling()), show.F32(p.span.high))
		return
	case !p.keepsGreys(r):
		p.Verdict = fmt.Sprintf("Not enough for %s: %s can be %s off, and tints greys yellow or blue.",
			p.toleranceText(), r.Title, worst)
	default:
		p.Verdict = fmt.Sprintf("Not enough for %s: %s can be %s off, at a brightness of %s.",
			p.toleranceText(), r.Title, worst, show.Sig(float64(r.worst.Witness.Brightness()), 3))
	}
	p.Detail = "In a smooth gradient, errors of more than about 1% can show as bands."
	if r.tint.Share > r.worst.Share {
		p.Detail += " The tint is larger than the error because blue can round one way, and red and green the other."
	}
}

func (p *page) addValues() {
	r := p.chosen
	worst := report.Value{
		Key: "max_relative_error", Data: r.worst.Share, Known: report.Proved,
		Label: "Worst error", Text: atMost(r.worst.Share), Note: "of the brightest channel", Link: p.load(r.worst.Witness),
	}
	if !p.meets(r) {
		worst.Tone = report.Bad
	}
	tint := report.Value{
		Key: "max_tint", Data: r.tint.Share, Known: report.Proved,
		Label: "Tint of greys", Text: atMost(r.tint.Share), Note: "grey stays grey",
	}
	if r.tint.Share > 0 {
		tint.Note, tint.Link = "how far blue ends from the others", p.load(r.tint.Witness)
	}
	p.Show(worst, tint, report.Value{
		Key: "total_bits", Data: r.Width(), Known: report.Exact, Label: "A pixel", Text: show.Plural(r.Width(), "bit"),
		Note: "holds up to " + show.F32(r.Ceiling()),
	})
	p.Set("witness", r.worst.Witness[:], report.Proved)
	if best := p.smallest(p.meets); best != nil {
		p.Set("smallest_codec", best.Name, report.Proved)
		p.Set("smallest_bits", best.Width(), report.Proved)
	}
}

// addAdvice names the smallest format that meets the tolerance, or says what to do when none does.
func (p *page) addAdvice() {
	best, fix := p.cure(p.meets)
	switch {
	case best == nil:
		p.Warn(p.noFormatWarning())
	case !p.meets(p.chosen):
		p.Warn(report.Warning{
			Code: "over-tolerance", Title: fmt.Sprintf("The smallest format within %s is %s.", p.toleranceText(), best.Title),
			Message: promise(*best), Fix: fix,
		})
	case best.Width() < p.chosen.Width():
		p.Warn(report.Warning{
			Code:    "spare-bits",
			Title:   fmt.Sprintf("%s would save %s.", best.Title, show.Plural(p.chosen.Width()-best.Width(), "bit")),
			Message: promise(*best), Fix: fix,
		})
	}
}

func promise(r rating) string {
	text := "It stays within " + atMost(r.worst.Share)
	if r.tint.Share == 0 {
		text += ", and keeps greys grey"
	}
	return strings.TrimSpace(text + ". " + r.Caveat)
}

func (p *page) noFormatWarning() report.Warning {
	warning := report.Warning{
		Code: "over-tolerance", Title: "No format here stays within " + p.toleranceText() + " over this range.",
	}
	if meets := p.smallest(p.meets); meets != nil {
		warning.Title = fmt.Sprintf("%s stays within %s, but gives up something else.", meets.Title, p.toleranceText())
		warning.Message = "It cannot hold your colour or the top of your range, or it tints greys."
		warning.Show = report.Link{URL: p.choose(meets.Codec)}
		return warning
	}
	if stops, scaled, ok := p.rescaled(); ok {
		warning.Title = "Scaling the range cures it."
		warning.Message = fmt.Sprintf("Multiply colours by %s before you store them, and divide afterwards (pre-exposure).",
			powerOfTwo(stops))
		warning.Fix = report.Link{
			Label: "Store " + scaled.String(),
			URL:   p.args.With("min", show.Typed32(scaled.low), "max", show.Typed32(scaled.high)),
		}
		return warning
	}
	nearest := slices.MinFunc(p.ratings, func(a, b rating) int { return cmp.Compare(a.worst.Share, b.worst.Share) })
	warning.Message = "Narrow the range, or store 32-bit floats."
	if nearest.Codec != p.chosen.Codec && p.covers(nearest) {
		warning.Show = report.Link{Label: "Show me the nearest", URL: p.choose(nearest.Codec)}
	}
	return warning
}

func powerOfTwo(exponent int) string {
	if exponent >= -3 && exponent <= 10 {
		return show.F64(math.Ldexp(1, exponent))
	}
	return fmt.Sprintf("2^%d", exponent)
}

// rescaled moves the span by a power of two to just under the chosen format's ceiling, where floats are at their
// best. It reports whether that meets the tolerance.
func (p *page) rescaled() (stops int, scaled span, ok bool) {
	_, exponent := math.Frexp(float64(p.chosen.Ceiling()) / float64(p.span.high))
	stops = exponent - 1
	scale := func(x float32) float32 { return float32(math.Ldexp(float64(x), stops)) }
	scaled = span{scale(p.span.low), scale(p.span.high)}
	return stops, scaled, stops != 0 && scaled.low > 0 && p.chosen.Worst(scaled.low, scaled.high).Share <= p.tolerance
}
