package rotation

import (
	"fmt"

	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// smallest is the narrowest codec that meets the user's tolerance, or else the one that comes nearest.
func (p *page) smallest() *rotation.Codec { return p.Contenders(p.args.Float("tolerance"))[0] }

// limit is the error that a replacement must stay within: the user's tolerance if there is one, or else degrees.
func (p *page) limit(degrees float64) float64 {
	if p.args.Has("tolerance") {
		return p.args.Float("tolerance")
	}
	return degrees
}

// keepsWhatHolds reports whether c is as steady as the present codec, at rest and about the axes.
func (p *page) keepsWhatHolds(c *rotation.Codec) bool {
	keepsRest := func(c *rotation.Codec) bool { return c.Error(p.Rest()) <= rotation.Negligible }
	keepsAxes := func(c *rotation.Codec) bool { return c.Stray().Degrees <= rotation.Negligible }
	return (keepsRest(c) || !keepsRest(p.codec)) && (keepsAxes(c) || !keepsAxes(p.codec))
}

// smallestSound is the narrowest codec within degrees that loses nothing else, or nil.
func (p *page) smallestSound(degrees float64) *rotation.Codec {
	for _, c := range p.Contenders(degrees) {
		if c.Bound() <= degrees && p.keepsWhatHolds(c) {
			return c
		}
	}
	return nil
}

// offer is a link that switches to c, if there is one.
func (p *page) offer(c *rotation.Codec) report.Link {
	if c == nil {
		return report.Link{}
	}
	return report.Link{Label: fmt.Sprintf("Use %d bits: %s", c.Width, c.Kind.Title), URL: p.choose(c)}
}

// addTolerance answers for the tolerance, if there is one.
func (p *page) addTolerance(r *report.Report) {
	if !p.args.Has("tolerance") {
		return
	}
	tolerance, smallest := p.args.Float("tolerance"), p.smallest()
	if smallest.Bound() > tolerance {
		p.warnOutOfReach(r, smallest)
		return
	}
	r.Set("smallest_codec", smallest.Kind.Name, report.Bounded)
	r.Set("smallest_bits", smallest.Width, report.Bounded)
	r.Set("smallest_query", p.query(smallest), report.Bounded)

	sound := p.smallestSound(tolerance)
	switch {
	case p.bound > tolerance && sound == nil:
		r.Warn(report.Warning{
			Code: "over-tolerance", Title: "Only a codec that tilts resting objects meets your tolerance.",
			Message: promise(smallest), Show: report.Link{URL: p.choose(smallest)},
		})
	case p.bound > tolerance:
		r.Warn(report.Warning{
			Code: "over-tolerance", Title: fmt.Sprintf("You need %d bits for %s.", sound.Width, p.tolerance()),
			Message: promise(sound), Fix: p.offer(sound),
		})
	case sound != nil && sound.Width < p.codec.Width:
		r.Warn(report.Warning{
			Code: "spare-bits", Title: fmt.Sprintf("You could save %s.", show.Plural(p.codec.Width-sound.Width, "bit")),
			Message: promise(sound), Fix: p.offer(sound),
		})
	}
}

func (p *page) warnOutOfReach(r *report.Report, nearest *rotation.Codec) {
	warning := report.Warning{
		Code: "over-tolerance", Title: "No codec here is sure to stay within " + p.tolerance() + ".",
		Message: "Send whole floats. The nearest, in " + show.Plural(nearest.Width, "bit") + ": " + promise(nearest),
	}
	if !p.isChosen(nearest) {
		warning.Show = report.Link{Label: "Show me the nearest", URL: p.choose(nearest)}
	}
	r.Warn(warning)
}

func promise(c *rotation.Codec) string {
	return fmt.Sprintf("“%s” stays within %s.", c.Describe(), atMost(c.Bound()))
}
