package trace

import (
	"fmt"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// peaks thins a series to a few hundred points, keeping the highest of each stretch.
func peaks(from, to int, value func(tick int) int) (ticks, values []float64) {
	const most = 300
	stretch := (to - from + most - 1) / most
	for start := from; start < to; start += stretch {
		best := start
		for tick := start; tick < min(start+stretch, to); tick++ {
			if value(tick) > value(best) {
				best = tick
			}
		}
		ticks = append(ticks, float64(best))
		values = append(values, float64(value(best)))
	}
	return ticks, values
}

// crowdSection is what can be shown before any packet is sent.
func (p *page) crowdSection() report.Section {
	ticks, counts := peaks(0, p.testing.Clock.Ticks, func(tick int) int { return len(p.testing.At(tick)) })
	return report.Section{ID: "crowd", Title: "Entities in the recording", Body: []report.Block{figure.Plot{
		Description: fmt.Sprintf("Up to %s entities are present at once.", show.Count(int(slices.Max(counts)))),
		X:           figure.Axis{Label: "tick"},
		Y:           figure.Axis{Label: "entities", Zero: true},
		Series:      []figure.Series{{Form: figure.Steps, Style: draw.Input, X: ticks, Y: counts}},
	}}}
}

func (p *page) sizeSection() report.Section {
	m := p.measured
	overhead, mtu := int(p.args.Int("overhead")), float64(p.args.Int("mtu"))
	ticks, sizes := peaks(p.lag, len(m.Sizes), func(tick int) int { return int(m.Sizes[tick]) + overhead })
	line := figure.Series{Style: draw.Good, X: ticks, Y: sizes}
	if len(ticks) == 1 {
		line.Form = figure.Dots
	}
	peak := float64(m.Peak + overhead)
	mark := figure.Mark{X: float64(m.PeakTick), Y: peak, Style: draw.Ink, Link: p.linkToTick(m.PeakTick)}
	mark.Label = "peak: " + bytesText(peak)
	if p.passesMTU(m.Peak) {
		mark.Style = draw.Bad
	}
	plot := figure.Plot{
		Description: fmt.Sprintf("With its header, the largest update takes %s bytes, at tick %s. The MTU is %s.",
			show.Count(int(peak)), show.Count(m.PeakTick), show.Count(int(mtu))),
		X:      figure.Axis{Label: "tick"},
		Y:      figure.Axis{Label: "bytes, with header", To: 1.3 * peak},
		Series: []figure.Series{line},
		Marks:  []figure.Mark{mark},
		Height: 180,
	}
	// A far MTU would flatten the line.
	if mtu <= 5*peak {
		plot.Y.To = max(plot.Y.To, 1.12*mtu)
		label := "packet limit (MTU): " + bytesText(mtu)
		plot.Rules = append(plot.Rules, figure.Rule{At: mtu, Label: label, Style: draw.Bad + draw.Dashed})
	} else {
		plot.Marks[0].Label += fmt.Sprintf(", %s%% of the limit", show.Up(100*peak/mtu, 2))
	}
	if p.opened != nil {
		plot.Rules = append(plot.Rules, figure.Rule{At: float64(p.openedTick()), Upright: true, Style: draw.Input})
	}
	return report.Section{
		ID:      "sizes",
		Title:   "Packet size over time",
		Gesture: "click the peak",
		Half:    true,
		Body:    []report.Block{plot},
	}
}

// packetSection opens one tick's packet.
func (p *page) packetSection() report.Section {
	c := p.opened
	summary := fmt.Sprintf(
		"It takes %s, against a mean of %s. Entities: %s changed, %s came and were sent in full, and %s left.",
		show.Plural(c.Bytes, "byte"), bytesText(p.measured.Mean()),
		show.Count(c.Changed), show.Count(c.Arrived), show.Count(c.Left))
	return report.Section{
		ID: "packet", Title: "The packet of tick " + show.Count(p.openedTick()),
		Actions: []report.Link{{Label: "Close", URL: p.args.With("at", "")}},
		Body:    []report.Block{report.Prose(summary), p.shareStrip(c.Bits, float64(8*c.Bytes))},
	}
}
