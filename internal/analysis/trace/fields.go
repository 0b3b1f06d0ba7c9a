package trace

import (
	"cmp"
	"strings"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/snapshot/replay"
)

// fieldStyle gives a field the same colour in every figure.
func fieldStyle(field int) draw.Style {
	styles := []draw.Style{draw.Input, draw.Violet, draw.Amber, draw.Teal, draw.Good, draw.Bad, draw.Ink}
	return styles[field%len(styles)]
}

// shareStrip divides total bits among the fields. What is left says which entities changed, and pads the last byte.
func (p *page) shareStrip(bits []float64, total float64) figure.Strips {
	leastNamed := 0.0
	if len(bits) > 7 { // colours repeat, and the key would be long
		leastNamed = 0.02
	}
	strips := figure.Strips{Height: 18, Rows: make([]figure.Strip, 1), Description: "The payload's shares:"}
	var done float64
	add := func(name string, share float64, style draw.Style) {
		text := name + " " + show.Sig(100*share, 2) + "%"
		stretch := figure.Stretch{From: done, To: done + share, Style: style, Readout: text}
		strips.Rows[0].Stretches = append(strips.Rows[0].Stretches, stretch)
		done += share
		if share >= leastNamed {
			strips.Keys = append(strips.Keys, draw.Key{Name: text, Style: style, Area: true})
			strips.Description += " " + text + ";"
		}
	}
	for i, t := range p.tolerances {
		add(t.field, bits[i]/total, fieldStyle(i))
	}
	add("who changed", max(1-done, 0), draw.Muted)
	return strips
}

func (p *page) fieldSection() report.Section {
	rows := &report.Table{ID: "fields", Columns: []report.Column{
		{Key: "field", Label: "field", Words: true}, {Key: "kind", Label: "read as", Words: true},
		{Key: "mean_bytes", Label: "a packet", Unit: "B"},
		{Key: "tolerance", Label: "tolerance"}, {Key: "worst_error", Label: "worst seen"},
		{Key: "seen", Label: "recorded"}, {Key: "range", Label: "range"}, {Key: "headroom", Label: "headroom", Unit: "spans"},
		{Key: "clamped"}, {Key: "columns"},
	}}
	m := p.measured
	var bits []float64
	for i, in := range p.feed.Inputs {
		result, t := m.Fields[i], p.tolerances[i]
		bits = append(bits, result.Bits)
		bytes := result.Bits / 8 / float64(m.Packets)
		seen, allowed, headroom := rangeCells(in)
		rows.Add(
			in.Name,
			readAs(in),
			report.Cell{Data: bytes, Text: bytesText(bytes)},
			p.errorCell(t, t.size),
			p.errorCell(t, result.Worst),
			seen,
			allowed,
			headroom,
			result.Clamped,
			strings.Join(in.From, ","),
		)
	}
	section := report.Section{
		ID:    "fields",
		Title: "Where the bits go",
		Body:  []report.Block{p.shareStrip(bits, float64(8*m.Bytes)), rows},
	}
	if p.given == nil {
		untuned := p.feed.Schema.With(nil).Text()
		section.Actions = []report.Link{{Label: "Correct the fields", URL: p.args.With("fields", untuned)}}
	}
	return section
}

// readAs names what a field was taken for.
func readAs(in replay.Input) string {
	noun := "number"
	switch {
	case in.Components() == 4:
		noun = "rotation"
	case in.Components() == 3:
		noun = "direction"
	case in.Kind == "bool":
		noun = "flag"
	case in.Components() == 0:
		noun = "whole number"
	case in.Circular:
		noun = "angle"
	}
	if in.Count > 1 {
		return show.Plural(in.Count, noun)
	}
	return noun
}

// rangeCells gives what was recorded, what the field can hold, and the room between them in recorded spans.
func rangeCells(in replay.Input) (seen, allowed, headroom report.Cell) {
	if in.Rotation != nil || in.Kind == "bool" {
		return seen, allowed, headroom
	}
	seen.Data = show.Down(in.Low, 3) + " to " + show.Up(in.High, 3)
	if in.Wraps() || in.Kind == "float" && in.IsExact() {
		return seen, report.Cell{Data: "any"}, headroom
	}
	low, high := in.Range()
	allowed.Data = show.Sig(low, 5) + " to " + show.Sig(high, 5)
	spans := min(in.Low-low, high-in.High) / cmp.Or(in.High-in.Low, 1)
	headroom = report.Cell{Data: spans, Text: show.Down(100*spans, 2) + "%"}
	if spans < 0 {
		headroom.Text, headroom.Tone = "none", report.Bad
	}
	return seen, allowed, headroom
}
