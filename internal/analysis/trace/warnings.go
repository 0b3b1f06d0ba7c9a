package trace

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/analysis/recorded"
	"ulpscope/internal/number"
	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

func (p *page) addWarnings() {
	p.warnOfClamping()
	p.warnOfMTU()
	p.warnOfReading()
	p.warnOfUnit()
	p.warnOfColumns()
	p.warnOfTolerances()
	if p.tunesHere() && p.tuning.key == p.testing.key {
		p.Warn(report.Warning{Code: "tuned-here", Title: "Expect a little more in play.",
			Message: "These figures come from the recording that was tuned on. Add a second recording for a fair test."})
	}
}

// warnOfClamping gives a warning for each of the first few fields whose values did not fit.
func (p *page) warnOfClamping() {
	const most = 3
	var clamped []int
	for i, result := range p.measured.Fields {
		if result.Clamped > 0 {
			clamped = append(clamped, i)
		}
	}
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
		over := 0
		for _, size := range m.Sizes[p.lag:] {
			if p.passesMTU(int(size)) {
				over++
			}
		}
		p.Warn(report.Warning{
			Code:    "over-mtu",
			Title:   fmt.Sprintf("The MTU is too small for %s of %s.", show.Count(over), show.Plural(m.Packets, "packet")),
			Message: "Losing one fragment loses the whole packet. Loosen the tolerances, or split the entities between two snapshots.",
			Show:    report.Link{Label: "Open the largest", URL: p.linkToTick(m.PeakTick)},
		})
	case p.passesMTU(int(m.Sizes[0])):
		p.Warn(report.Warning{
			Code:    "over-mtu",
			Title:   "The first packet passes the MTU.",
			Message: "It holds every entity in full. Send it reliably in pieces, or bring the entities in a few at a time as acknowledgements arrive.",
		})
	}
}

// warnOfReading names what the file may mean otherwise.
func (p *page) warnOfReading() {
	r := p.testing
	empty := 0
	for tick := range r.Clock.Ticks {
		if len(r.At(tick)) == 0 {
			empty++
		}
	}
	if 10*empty > r.Clock.Ticks {
		p.Warn(report.Warning{
			Code:    "ticks-empty",
			Title:   fmt.Sprintf("%s of %s have no rows.", show.Count(empty), show.Plural(r.Clock.Ticks, "tick")),
			Message: "Every entity counts as absent then, which skews the figures. Number the snapshots in ones, or for times set tick to the recording's rate.",
		})
	}
	if r.Roster.Squeezed {
		p.Warn(report.Warning{
			Code:  "ids-renumbered",
			Title: "The ids were renumbered to fit.",
			Message: fmt.Sprintf(
				"They reach %s, and there are %s. Your game must map them to slots likewise, or you can raise entities.",
				r.Roster.Name(r.Roster.Count-1),
				show.Plural(p.entities, "slot"),
			),
		})
	}
	for i, in := range p.feed.Inputs {
		largest := max(-in.Low, in.High)
		if gap := quant.Gap(float32(largest)); in.Scalar != nil && p.tolerances[i].size > 0 && gap/2 > p.tolerances[i].size {
			p.Warn(report.Warning{
				Code:  "float32-coarse",
				Title: fmt.Sprintf("%s is too large for its tolerance.", in.Name),
				Message: fmt.Sprintf(
					"The code takes float32, whose steps are %s at %s, and errors are measured from that. Record it from a nearer origin.",
					show.Sig(gap, 2),
					show.Num(largest),
				),
			})
		}
		if in.Circular && p.tolerances[i].assumed && largest > 1.5 && largest <= 2*math.Pi+0.001 {
			p.Warn(report.Warning{
				Code:  "maybe-radians",
				Title: in.Name + " may be in radians.",
				Message: fmt.Sprintf(
					"It never passes 2π, but was read as degrees. If it is in radians, give it a tolerance in radians, such as %s=0.005.",
					in.Name,
				),
			})
		}
		for _, column := range in.Columns {
			if column.Ambiguous != nil {
				p.Warn(recorded.Ambiguity(p.args, column, r.Table.Doubt(column)))
				return
			}
		}
	}
}

// warnOfUnit speaks up where a tolerance such as 1mm was converted to another unit than its column's.
func (p *page) warnOfUnit() {
	for i, in := range p.feed.Inputs {
		if m := p.tolerances[i].measure; m != length && m != speed {
			continue
		}
		unit, known := number.LengthUnit(strings.TrimSuffix(in.Columns[0].Unit, "/s"))
		if !known || unit.Size.Cmp(p.args.Unit()) == 0 {
			continue
		}
		name := unit.Names[0]
		p.Warn(report.Warning{
			Code:    "unit-differs",
			Title:   fmt.Sprintf("%s is recorded in %s.", in.Name, in.Columns[0].Unit),
			Message: fmt.Sprintf("The world unit is %s, so its tolerance and errors are out of scale.", p.args.Text("unit")),
			Fix:     report.Link{Label: "Use a world unit of " + name, URL: p.args.With("unit", name)},
		})
		return
	}
}

func (p *page) warnOfColumns() {
	var names []string
	hasText := false
	for _, column := range slices.Concat(p.tuningFeed.Unused(), p.feed.Unused()) {
		if name := number.Quote(column.Label); !slices.Contains(names, name) {
			names = append(names, name)
		}
		hasText = hasText || !column.IsNumeric()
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
			Message: listSome(assumed) + ". Looser ones save bandwidth.",
			Fix:     report.Link{Label: "Edit them", URL: p.withTolerances(p.tolerances)},
		})
	}
}
