package trace

import (
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

func (p *page) addWarnings() {
	p.warnOfClamping()
	p.warnOfBudget()
	p.warnOfMTU()
	p.warnOfReading()
	p.warnOfColumns()
	p.warnOfTolerances()
	if p.tunesHere() && p.tuning.key == p.testing.key {
		p.Warn(report.Warning{Code: "tuned-here", Title: "Expect somewhat more in play.",
			Message: "These figures come from the recording that was tuned on. Add a second recording for a fair test."})
	}
}

// warnOfClamping gives a warning for each of the first few fields whose values did not fit.
func (p *page) warnOfClamping() {
	const most = 3
	clamped := p.clampedFields()
	// One headroom serves every field, so that a single fix cures them all.
	headroom := 0.0
	for _, i := range clamped {
		if needed, helps := p.headroomFor(i); helps {
			headroom = max(headroom, needed)
		}
	}
	for _, i := range clamped[:min(len(clamped), most)] {
		in, result := p.feed.Inputs[i], p.measured.Fields[i]
		low, high := in.Range()
		row := p.testing.Table.Line(int(result.FirstClamped))
		warning := report.Warning{
			Code:    "clamped",
			Title:   fmt.Sprintf("%s of %s did not fit.", show.Plural(result.Clamped, "value"), in.Name),
			Message: fmt.Sprintf("It holds %s to %s, and row %d is the first beyond that.", show.Num(low), show.Num(high), row),
		}
		if in.Components() == 0 && in.Kind != "bool" {
			warning.Message += " The generated encoder refuses a whole number out of range."
		}
		switch _, helps := p.headroomFor(i); {
		case in.Rotation != nil:
			warning.Message = fmt.Sprintf(
				"It must have a length of 1, and row %d is the first that does not. Normalise it before it is sent.",
				row,
			)
		case helps:
			warning.Fix = report.Link{
				Label: "Use a headroom of " + show.Typed(headroom),
				URL:   p.args.With("headroom", show.Typed(headroom)),
			}
		default:
			warning.Message += " Widen the field in the schema."
		}
		p.Warn(warning)
	}
}

// headroomFor is the headroom that would hold all of a field's values with some to spare, if any would.
func (p *page) headroomFor(field int) (headroom float64, helps bool) {
	in := p.feed.Inputs[field]
	if p.given != nil || in.Kind == "bool" || in.Rotation != nil {
		return 0, false
	}
	g := p.groups[field]
	headroom = math.Ceil(1.25 * max(g.Low-in.Low, in.High-g.High) / g.Span())
	return headroom, headroom <= mostHeadroom
}

func (p *page) warnOfMTU() {
	m := p.measured
	switch {
	case p.passesMTU(m.Peak):
		over := p.packetsOverMTU()
		p.Warn(report.Warning{
			Code:  "over-mtu",
			Title: fmt.Sprintf("The MTU is too small for %s of %s.", show.Count(over), show.Plural(m.Packets, "packet")),
			Message: "Losing one fragment loses the whole packet. " +
				"Loosen the tolerances, or split the entities between two snapshots.",
			Show: report.Link{Label: "Open the largest", URL: p.linkToTick(m.PeakTick)},
		})
	case p.passesMTU(int(m.Sizes[0])):
		p.Warn(report.Warning{
			Code:    "over-mtu",
			Title:   "The first packet is larger than the MTU.",
			Message: "Send it reliably in pieces, or bring the entities in a few at a time.",
		})
	}
}

func (p *page) warnOfColumns() {
	var names []string
	hasText := false
	for _, column := range slices.Concat(p.tuningFeed.Unused(), p.feed.Unused()) {
		if name := number.Quote(column.Label); !slices.Contains(names, name) {
			names = append(names, name)
		}
		hasText = hasText || !column.IsNumeric() || column.Times > 0
	}
	if len(names) == 0 {
		return
	}
	cure := "To send a column, add a field for it to the schema."
	if hasText {
		cure = "Only numbers can be sent, so record each choice as a whole number."
	}
	p.Warn(report.Warning{Code: "column-ignored", Title: "Not sent: " + listSome(names) + ".", Message: cure})
}

func (p *page) warnOfTolerances() {
	var assumed []string
	for _, t := range p.tolerances {
		if t.assumed {
			assumed = append(assumed, t.field+" "+t.text(t.size, p.args.Metres()))
		}
	}
	if len(assumed) > 0 {
		p.Warn(report.Warning{
			Code:    "tolerance-assumed",
			Title:   "Tolerances were assumed.",
			Message: "They are " + listSome(assumed) + ". Looser ones save bandwidth.",
			Fix:     report.Link{Label: "Edit them", URL: p.withTolerances(p.tolerances)},
		})
	}
}
