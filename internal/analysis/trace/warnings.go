package trace

import (
	"cmp"
	"fmt"
	"math"
	"slices"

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
	p.warnOfColumns()
	p.warnOfTolerances()
	if p.tunesHere() && p.tuning.key == p.testing.key {
		p.Warn(report.Warning{Code: "tuned-here", Title: "Expect a little more in play.",
			Message: "These figures come from the recording that was tuned on. Add a second recording for a fair test."})
	}
}

func (p *page) warnOfClamping() {
	var names []string
	var count int
	var example string
	needed := p.args.Float("headroom")
	for i, in := range p.feed.Inputs {
		result := p.measured.Fields[i]
		if result.Clamped == 0 {
			continue
		}
		names = append(names, in.Name)
		count += result.Clamped
		low, high := in.Range()
		example = cmp.Or(example, fmt.Sprintf("%s holds %s to %s, and row %d is the first beyond that.",
			in.Name, show.Num(low), show.Num(high), p.testing.Table.Line(int(result.FirstClamped))))
		if in.Components() == 0 {
			example += " The generated encoder refuses a whole number out of range."
		}
		if p.given != nil || in.Kind == "bool" {
			needed = math.Inf(1)
			continue
		}
		g := p.groups[i]
		needed = max(needed, 1.25*max(g.Low-in.Low, in.High-g.High)/g.Span())
	}
	if count == 0 {
		return
	}
	warning := report.Warning{Code: "clamped", Title: fmt.Sprintf("%s of %s did not fit.", show.Plural(count, "value"), listSome(names)), Message: example}
	if needed <= 1e6 {
		headroom := show.Typed(math.Ceil(needed))
		warning.Fix = report.Link{Label: "Use a headroom of " + headroom, URL: p.args.With("headroom", headroom)}
	} else {
		warning.Message += " Widen the field in the schema."
	}
	p.Warn(warning)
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
		p.Warn(report.Warning{Code: "over-mtu", Title: fmt.Sprintf("The MTU is too small for %s of %s.", show.Count(over), show.Plural(m.Packets, "packet")),
			Message: "Losing one fragment loses the whole packet. Loosen the tolerances, or split the entities between two snapshots.",
			Show:    report.Link{Label: "Open the largest", URL: p.linkToTick(m.PeakTick)}})
	case p.passesMTU(int(m.Sizes[0])):
		p.Warn(report.Warning{Code: "over-mtu", Title: "The first packet passes the MTU.",
			Message: "It holds every entity in full. Send it reliably in pieces, or bring the entities in a few at a time as acknowledgements arrive."})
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
		p.Warn(report.Warning{Code: "ticks-empty", Title: fmt.Sprintf("%s of %s have no rows.", show.Count(empty), show.Plural(r.Clock.Ticks, "tick")),
			Message: "Every entity counts as absent then, which skews the figures. Number the snapshots in ones, or for times set tick to the recording's rate."})
	}
	for i, in := range p.feed.Inputs {
		largest := max(-in.Low, in.High)
		if gap := quant.Gap(float32(largest)); in.Scalar != nil && p.tolerances[i].size > 0 && gap/2 > p.tolerances[i].size {
			p.Warn(report.Warning{Code: "float32-coarse", Title: fmt.Sprintf("%s is too large for its tolerance.", in.Name),
				Message: fmt.Sprintf("The code takes float32, whose steps are %s at %s, and errors are measured from that. Record it from a nearer origin.", show.Sig(gap, 2), show.Num(largest))})
		}
		if in.Circular && p.tolerances[i].assumed && largest > 1.5 && largest <= 2*math.Pi+0.001 {
			p.Warn(report.Warning{Code: "maybe-radians", Title: in.Name + " may be in radians.",
				Message: fmt.Sprintf("It never passes 2π, but was read as degrees. If it is in radians, give it a tolerance in radians, such as %s=0.005.", in.Name)})
		}
		for _, column := range in.Columns {
			if column.Ambiguous != nil {
				p.Warn(recorded.Ambiguity(p.args, column, r.Table.Doubt(column)))
				return
			}
		}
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
		p.Warn(report.Warning{Code: "tolerance-assumed", Title: "Tolerances were assumed.", Message: listSome(assumed) + ". Looser ones save bandwidth.",
			Fix: report.Link{Label: "Edit them", URL: p.withTolerances(p.tolerances)}})
	}
}
