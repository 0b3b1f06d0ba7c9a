package trace

import (
	"cmp"
	"fmt"
	"strings"

	"ulpscope/internal/analysis/recorded"
	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/snapshot/replay"
	"ulpscope/internal/table"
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
		strips.Rows[0].Stretches = append(
			strips.Rows[0].Stretches,
			figure.Stretch{From: done, To: done + share, Style: style, Readout: text},
		)
		if done += share; share >= leastNamed {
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
		section.Actions = []report.Link{{Label: "Correct the fields", URL: p.args.With("fields", p.feed.Schema.With(nil).Text())}}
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

// rangeCells gives what was recorded, what the field can hold, and how many recorded spans lie between their nearest ends.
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

// readingSection shows how the file was understood.
func (p *page) readingSection() report.Section {
	r := p.testing
	ticks := fmt.Sprintf(
		"%s from %s, counted from %s",
		show.Plural(r.Clock.Ticks, "tick"),
		number.Quote(r.Clock.Column.Label),
		r.Clock.Spell(r.Clock.First),
	)
	if r.Clock.Rate != 0 && !r.Clock.IsDated() {
		ticks += " " + r.Clock.Unit
	}
	if r.Clock.Rate != 0 {
		ticks += fmt.Sprintf(", at %s a second", show.Num(p.args.Float("tick")))
	}
	entities := "one, since no column is called entity or id"
	if column := r.Roster.Column; column != nil {
		entities = fmt.Sprintf(
			"%s from %s, in %s",
			show.Count(r.Roster.Count),
			number.Quote(column.Label),
			show.Plural(p.entities, "slot"),
		)
	}
	if r.Roster.Names != nil {
		entities += ", in the order " + listSome(r.Roster.Names)
	}
	facts := report.Facts{
		{Label: "Ticks", Text: ticks, Words: true},
		{Label: "Entities", Text: entities, Words: true},
	}
	used := []*table.Column{r.Clock.Column, r.Roster.Column}
	for _, in := range p.feed.Inputs {
		used = append(used, in.Columns...)
		facts = append(facts, report.Fact{Label: in.Name, Text: strings.Join(in.From, ", "), Note: readAs(in)})
	}
	section := recorded.Preview(r.Table, used, nil)
	section.Folded = true
	section.Body = append([]report.Block{facts}, section.Body...)
	return section
}
