package rotation

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/elementary"
	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// A grade is the page's answer, before it is put into words.
type grade int

const (
	unbounded     grade = iota // nothing is promised
	enough                     // within the user's tolerance
	notEnough                  // past it
	tiltedAtRest               // the identity is visibly off
	fineForAim                 // within a pixel
	fineUnlessAim              // within what the usual use tolerates
	coarse
)

func (p *page) grade() grade {
	switch {
	case p.args.Has("tolerance") && p.bound <= p.args.Float("tolerance"):
		return enough
	case p.bound >= 180:
		return unbounded
	case p.args.Has("tolerance"):
		return notEnough
	case p.bound > p.tolerable:
		return coarse
	case p.Family == rotation.Rotation && p.pixels(p.codec.Error(p.Rest())) > 1:
		return tiltedAtRest
	case p.pixels(p.bound) <= 1:
		return fineForAim
	}
	return fineUnlessAim
}

func (p *page) addVerdict(r *report.Report) {
	bits, noun, bound := p.codec.Width, p.noun, atMost(p.bound)
	var detail string
	switch p.grade() {
	case unbounded:
		r.Verdict = fmt.Sprintf("Trouble: with these %d bits, nothing limits how far off a %s can be.", bits, noun)
	case enough:
		r.Verdict = fmt.Sprintf("%d bits are enough for %s: every %s comes back within %s.", bits, p.tolerance(), noun, bound)
		if best := p.smallest(); best.Width == bits {
			detail = p.codec.Describe() + ": no smaller codec here is sure to do it."
		}
	case notEnough:
		r.Verdict = fmt.Sprintf("%d bits are not enough for %s: a %s may be up to %s off.", bits, p.tolerance(), noun, bound)
	case tiltedAtRest:
		r.Verdict = fmt.Sprintf("Trouble at rest: these %d bits tilt an upright object by %s, and others by up to %s.",
			bits, degrees(p.codec.Error(p.Rest())), bound)
	case fineForAim:
		r.Verdict = fmt.Sprintf("Probably fine, even for aim: %d bits keep every %s within %s.", bits, noun, bound)
		detail = "That is under a pixel on screen. Give a tolerance to find the fewest bits for it."
	case fineUnlessAim:
		r.Verdict = fmt.Sprintf("Probably fine for %s, but not for aim: %d bits keep every %s within %s.", p.use, bits, noun, bound)
		detail = p.allowance() + " " + p.needOfAim()
	case coarse:
		r.Verdict = fmt.Sprintf("Probably trouble: with %d bits a %s may be up to %s off, which shows.", bits, noun, bound)
		detail = p.allowance() + p.bitsFor(p.tolerable)
	}
	r.Detail = strings.TrimSpace(detail + " " + p.spareBits())
}

func (p *page) allowance() string {
	return fmt.Sprintf("For %s, up to %s is hard to see: %s.", p.use, degrees(p.tolerable), p.reason)
}

func (p *page) needOfAim() string {
	return fmt.Sprintf("Aim must stay within a pixel, which is %s°.", show.Down(p.onePixel(), 3)) + p.bitsFor(p.onePixel())
}

// bitsFor is a sentence to append, or empty if no codec stays within that angle.
func (p *page) bitsFor(degrees float64) string {
	c := p.smallestSound(degrees)
	switch {
	case c == nil:
		return ""
	case c.Kind != p.codec.Kind:
		return fmt.Sprintf(" That takes %d bits, with the codec “%s”.", c.Width, c.Kind.Title)
	}
	return fmt.Sprintf(" That takes %d bits.", c.Width)
}

// addNextStep offers the bits that the verdict found wanting, unless a warning already says what to do.
func (p *page) addNextStep(r *report.Report) {
	if slices.ContainsFunc(r.Warnings, func(w report.Warning) bool { return w.Fix.URL != "" }) {
		return
	}
	var steps report.Choices
	offer := func(use string, degrees float64) {
		if c := p.smallestSound(degrees); c != nil {
			label := fmt.Sprintf("For %s, use %d bits", use, c.Width)
			steps = append(steps, report.Link{Label: label, URL: p.choose(c)})
		}
	}
	switch p.grade() {
	case coarse, unbounded:
		offer(p.use, p.tolerable)
		offer("aim", p.onePixel())
	case fineUnlessAim:
		offer("aim", p.onePixel())
	}
	if steps != nil {
		r.Add(report.Section{ID: "next", Body: []report.Block{steps}})
	}
}

func (p *page) tolerance() string { return show.F64(p.args.Float("tolerance")) + "°" }

func (p *page) distance() string { return show.Length(p.args.Float("distance")) }

// miss is how far a turn moves a point at the chosen distance.
func (p *page) miss(degrees float64) float64 {
	sin, _ := elementary.SinCosDegrees(degrees / 2)
	return 2 * p.args.Float("distance") * sin
}

// focalLength is the distance from the eye to the screen, in pixels.
func (p *page) focalLength() float64 {
	return p.args.Float("width") / 2 / elementary.TanDegrees(p.args.Float("fov")/2)
}

// pixels is how far a turn moves what was at the centre of the screen.
func (p *page) pixels(degrees float64) float64 {
	if degrees >= 90 {
		return math.Inf(1)
	}
	return elementary.TanDegrees(degrees) * p.focalLength()
}

// onePixel is the turn, in degrees, that moves it by one.
func (p *page) onePixel() float64 { return elementary.Atan2Degrees(1, p.focalLength()) }

func (p *page) addValues(r *report.Report) {
	r.Set("total_bits", p.codec.Width, report.Exact)
	r.Set("bound_deg", p.bound, report.Bounded)

	worst, mean := report.Value{Label: "Worst seen", Text: "…", Note: "searching"}, report.Value{Label: "Typical", Text: "…"}
	if p.worst != nil {
		worst = report.Value{
			Key: "max_error_deg", Data: p.worst.Degrees, Known: report.Found, Label: worst.Label,
			Text: show.Down(p.worst.Degrees, 3) + "°", Link: p.load(p.worst.Witness),
		}
		r.Set("witness", p.worst.Witness[:p.Size()], report.Found)
	}
	if p.survey != nil {
		mean = report.Value{
			Key: "mean_error_deg", Data: p.survey.Mean, Known: report.Found, Label: mean.Label,
			Text: show.Sig(p.survey.Mean, 3) + "°", Note: "the mean error",
		}
	}
	miss, pixels := p.miss(p.bound), p.pixels(p.bound)
	onScreen := show.Up(pixels, 2) + " px"
	if pixels > p.args.Float("width")/2 {
		onScreen = "off screen"
	}
	screen := fmt.Sprintf("%s px across %s", show.Num(p.args.Float("width")), degrees(p.args.Float("fov")))
	r.Show(worst, mean,
		report.Value{
			Key: "bound_miss", Data: miss, Known: report.Bounded,
			Label: "Miss at " + p.distance(), Text: show.LengthUp(miss), Note: "at most",
		},
		report.Value{Key: "bound_pixels", Data: pixels, Known: report.Modelled, Label: "On screen", Text: onScreen, Note: screen},
	)
}
