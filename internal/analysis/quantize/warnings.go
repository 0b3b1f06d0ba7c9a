package quantize

import (
	"fmt"
	"math"

	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

func (p *page) addWarnings(r *report.Report, found []*fault) {
	var last *quant.Codec
	for _, f := range found {
		warning := report.Warning{Code: f.code}
		warning.Title, warning.Message = f.explain(p)
		if c := p.cure(f, found, last); c != nil {
			last = c
			warning.Fix = report.Link{Label: p.describeChange(c), URL: p.linkTo(c)}
		}
		r.Warn(warning)
	}
}

func (p *page) describeChange(c *quant.Codec) string {
	cost := show.Plural(c.Width, "bit")
	if c.Width == p.Width {
		cost = "still " + cost
	}
	switch widens := c.Min != p.Min || c.Max != p.Max; {
	case widens && c.Kind().Floating && c.Describe() != p.Describe():
		return fmt.Sprintf("Use %s from %s, %s", c.Describe(), p.units.span(c.Min, c.Max), cost)
	case widens:
		return fmt.Sprintf("Cover %s, %s", p.units.span(c.Min, c.Max), cost)
	case c.Kind().Takes("steps") && p.Kind().Takes("steps") && c.Kind().SignApart == p.Kind().SignApart:
		return fmt.Sprintf("Use %s, %s", show.Plural(c.Count, "step"), cost)
	}
	return fmt.Sprintf("Use %s, %s", c.Describe(), cost)
}

// comesBack words the round trip of x.
func (p *page) comesBack(x float32) string {
	if x == 0 {
		return "0 comes back as " + p.units.zeroAs(p.RoundTrip(0))
	}
	return p.units.value(x) + " comes back as " + p.units.returned(p.RoundTrip(x))
}

func (p *page) overflowHeadline() string {
	return fmt.Sprintf("Trouble: it needs %s but is stored in %d, so values come back up to %s off.",
		p.cost(), p.Storage, p.units.bound(p.proof.MaxError))
}

func (p *page) explainOverflow() (title, message string) {
	x := p.Max
	if p.hasValue && p.Slot(p.value) >= 1<<p.Storage {
		x = p.value
	}
	return fmt.Sprintf("The codes do not fit in %d bits.", p.Storage),
		fmt.Sprintf("They run to %s, and wrap past %s: %s becomes %s, is stored as %s, and comes back as %s.",
			show.Count(p.Slot(p.Max)), show.Count(1<<p.Storage-1),
			p.units.value(x), show.Count(p.Slot(x)), show.Count(p.Encode(x)), p.units.returned(p.RoundTrip(x)))
}

func (p *page) reachHeadline() string {
	return fmt.Sprintf("Trouble: this codec cannot cover %s, so %s.", p.span(), p.comesBack(p.proof.Witness))
}

func (p *page) explainReach() (title, message string) {
	x, _ := p.Unreached()
	return "The codec does not cover the range.",
		fmt.Sprintf("%s lies beyond its last code, and comes back as %s.", p.units.value(x), p.units.returned(p.RoundTrip(x)))
}

// valueFits reports whether the user's value gets a code that can be sent.
func (p *page) valueFits() bool {
	code := p.Encode(p.value)
	return code >= p.Lowest && code <= p.Highest
}

func (p *page) valueIsClamped() bool {
	return p.Slot(p.value) == p.Slot(max(p.Min, min(p.value, p.Max)))
}

func (p *page) valueHeadline() string {
	switch {
	case !p.valueFits():
		return fmt.Sprintf("Trouble outside the range: the code of %s does not fit in %s.", p.units.value(p.value), p.cost())
	case math.Abs(p.Miss(p.value)) > p.proof.MaxError:
		return fmt.Sprintf("Trouble outside the range: %s.", p.comesBack(p.value))
	}
	return ""
}

func (p *page) explainClamp() (title, message string) {
	title = fmt.Sprintf("%s lies outside the range, %s.", p.units.value(p.value), p.span())
	back := p.units.returned(p.RoundTrip(p.value))
	switch {
	case p.valueIsClamped():
		return title, fmt.Sprintf("It is clamped, and comes back as %s.", back)
	case !p.valueFits():
		return title, fmt.Sprintf("Its code, %s, is not among those that fit, %s to %s.",
			show.Count(p.Encode(p.value)), show.Count(p.Lowest), show.Count(p.Highest))
	}
	return title, fmt.Sprintf("It comes back as %s, but the proof does not cover it.", back)
}

func (p *page) floatLimitHeadline() string {
	if !p.roundingShows() || p.withinTolerance() || p.Wraps() { // which is far worse
		return ""
	}
	return fmt.Sprintf("Trouble: the error reaches %s, where a step of %s should give %s.",
		p.units.bound(p.roundingError()), p.units.size(p.Step), p.units.size(p.Textbook()))
}

func (p *page) explainFloatLimit() (title, message string) {
	if p.Kind().Floating {
		return "The format is finer than float32.", fmt.Sprintf("It has %d fraction bits, and a float32 fills only 23.", p.FracBits)
	}
	low, high := p.Reach()
	spacing := p.units.bound(quant.Spacing(float32(low), float32(high)))
	if !p.roundingShows() {
		return "The grid is finer than float32.", fmt.Sprintf(
			"Codes are %s apart but floats are up to %s apart, so some codes can never be used.", p.units.size(p.Step), spacing)
	}
	textbook := "half step"
	if p.Kind().Truncates {
		textbook = "one step"
	}
	return "float32 rounding adds to the error.", fmt.Sprintf(
		"The error is %s the %s that it should be. Floats are up to %s apart in this range, and each operation of the formula rounds.",
		show.Times(p.roundingError()/p.Textbook()), textbook, spacing)
}

func (p *page) overshootHeadline() string {
	x, _, _ := p.Overshoot()
	if p.Wraps() {
		return fmt.Sprintf("Trouble at the end of the range: %s.", p.comesBack(x))
	}
	return fmt.Sprintf("Trouble at the end of the range: %s gets a code past the last one.", p.units.value(x))
}

func (p *page) explainOvershoot() (title, message string) {
	x, code, _ := p.Overshoot()
	message = fmt.Sprintf("%s rounds to code %s, and the last is %s. ", p.units.value(x), show.Count(code), show.Count(p.Count))
	switch {
	case p.Wraps() && !p.Overflows():
		message += fmt.Sprintf("It wraps, and comes back as %s.", p.units.value(p.RoundTrip(x)))
	case p.Count == 1<<p.Width-1:
		message += fmt.Sprintf("That does not fit in %d bits.", p.Width)
	default:
		message += "A reader that checks its input will refuse it."
	}
	return "An end of the range encodes past the last code.", message
}

func (p *page) texelHeadline() string {
	return fmt.Sprintf("Not enough: in %s, UVs can be %s.", p.cost(), p.offOnTexture())
}

func (p *page) explainTexels() (title, message string) {
	message = "From half a texel, a UV can land on the wrong one, so the picture slides and seams open."
	if p.Kind().Floating {
		message += " A float spends most of its codes near zero."
	}
	return "The texture will not line up.", message
}

// creep is how fast a total at rest moves, if the value is its change each tick.
func (p *page) creep() string {
	return p.units.size(show.Round(math.Abs(p.Miss(0))*p.args.Float("tick"), 3))
}

func (p *page) zeroHeadline() string {
	switch p.units.quantity {
	case aChange:
		return fmt.Sprintf("Trouble at rest: %s every tick, so what should stand still keeps moving.", p.comesBack(0))
	case aUV:
		return "" // it is off by no more than any other UV
	}
	return fmt.Sprintf("Trouble if zero matters: %s.", p.comesBack(0))
}

func (p *page) explainZero() (title, message string) {
	message = fmt.Sprintf("It comes back as %s", p.units.zeroAs(p.RoundTrip(0)))
	switch p.units.quantity {
	case aChange:
		message = fmt.Sprintf("If this is a turn in degrees, a still mouse turns the camera %s° a second.", p.creep())
	case "":
		message += fmt.Sprintf(". If this is a change sent every tick, that adds up to %s a second.", p.creep())
	default:
		message += "."
	}
	if p.Kind().Takes("steps") && p.Min == -p.Max && p.Count%2 == 1 && !p.Overflows() {
		message += " With an odd number of steps, zero lies between two codes."
	}
	return "Zero does not survive.", message
}

func (p *page) samplesHeadline() string { return p.data.outsideHeadline(p.units, p.proof) }

func (p *page) explainSamples() (title, message string) { return p.data.explainOutside(p.units) }

// outsideHeadline is empty if every recorded value is in range.
func (d *dataSummary) outsideHeadline(u units, proof quant.Proof) string {
	switch times := show.Plural(d.clamped, "time"); {
	case d.clamped == 0:
		return ""
	case d.wrapped > 0:
		return fmt.Sprintf("Trouble: your data leaves the range %s and wraps around, up to %s off.", times, u.bound(d.wireWorst))
	case d.worst > proof.MaxError:
		return fmt.Sprintf("Trouble: your data leaves the range %s, and comes back up to %s off.", times, u.bound(d.worst))
	default:
		return fmt.Sprintf("Your data leaves the range %s, though it still comes back within %s.", times, u.bound(d.worst))
	}
}

func (d *dataSummary) explainOutside(u units) (title, message string) {
	return fmt.Sprintf("Your data leaves the range %s.", show.Plural(d.clamped, "time")),
		fmt.Sprintf("It runs from %s, and its worst error is %s.", d.extent(u), u.bound(d.wireWorst))
}

// extent words the recording's ends, in as many digits as tell them apart.
func (r *recording) extent(u units) string {
	least, most := float64(r.least()), float64(r.most())
	return u.between(quant.Near(least, (most-least)/10), quant.Near(most, (most-least)/10))
}
