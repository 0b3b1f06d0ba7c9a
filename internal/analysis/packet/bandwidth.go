package packet

import (
	"fmt"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// addHeaderShare sets the packet beside the same message unpacked.
func (p *page) addHeaderShare() {
	packed, unpacked := p.bytesFor(p.bits), p.bytesFor(p.schema.UnpackedBits())
	longest := float64(max(packed, unpacked, 1))
	strip := func(label string, size int64) figure.Strip {
		split, payload := float64(p.overhead)/longest, show.Plural(size-p.overhead, "byte")
		return figure.Strip{Label: label, Note: show.Count(p.overhead) + " + " + payload, Stretches: []figure.Stretch{
			{To: split, Style: draw.Muted, Readout: "header: " + show.Plural(p.overhead, "byte")},
			{From: split, To: float64(size) / longest, Style: draw.Good, Readout: "your fields: " + payload},
		}}
	}
	section := report.Section{
		ID:     "header",
		Title:  "Where the bytes go",
		Folded: p.args.Has("hex"),
		Body: []report.Block{
			figure.Strips{
				Description: fmt.Sprintf("The packet takes %s packed and %s unpacked; %s of either is header.",
					show.Plural(packed, "byte"), show.Count(unpacked), show.Count(p.overhead)),
				Keys: []draw.Key{
					{Name: "header", Style: draw.Muted, Area: true},
					{Name: "your fields", Style: draw.Good, Area: true},
				},
				Rows:   []figure.Strip{strip("unpacked", unpacked), strip("packed", packed)},
				Height: 22,
			},
		},
	}
	if p.headerShare() > 0.5 && 2*p.entities <= mostEntities && p.bytesFor(2*p.bits) <= p.mtu {
		halfAsOften := p.args.With("entities", fmt.Sprint(2*p.entities), "tick", show.Typed(p.args.Float("tick")/2))
		section.Actions = []report.Link{{Label: "Send two in one packet", URL: halfAsOften}}
	}
	p.Add(section)
}

func (p *page) addTotals() {
	table := &report.Table{ID: "totals", Columns: []report.Column{
		{Key: "form", Label: "sent", Words: true}, {Key: "payload_bits", Label: "bits", Unit: "bit"},
		{Key: "packet_bytes", Label: "packet", Unit: "B"}, {Key: "bytes_per_second", Label: "all clients", Unit: "B/s"},
	}}
	add := func(name string, bits int64) {
		size := p.bytesFor(bits)
		rate, _ := p.perSecond(size, p.clients).Float64()
		table.Add(name, bits, report.Cell{Data: size, Text: show.Count(size) + " B"}, report.Cell{Data: rate, Text: rateText(rate)})
	}
	add("unpacked", p.schema.UnpackedBits())
	add("packed", p.bits)
	add("header alone", 0)
	p.Add(report.Section{ID: "totals", Title: "Bandwidth before and after packing", Folded: true, Body: []report.Block{
		table,
		report.Note("One way. Unpacked, a float takes 32 bits, and a whole number the smallest of 8, 16, 32 and 64, " +
			"unless a field’s “Bits before” says otherwise."),
	}})
}

// addTraceOffer points to the tool that sends changes, since whole states are the worst case for many entities.
func (p *page) addTraceOffer() {
	if p.entities <= 1 {
		return
	}
	var pairs []string
	for _, name := range []string{"tick", "clients", "overhead", "mtu"} {
		pairs = append(pairs, name, p.args.Text(name))
	}
	p.Add(report.Section{ID: "trace", Title: "Send only what changed", Body: []report.Block{
		report.Prose("These figures send every entity whole in every packet. Sending only the changes usually takes " +
			"several times less, and a recording of your game shows how much."),
		report.Choices{{Label: "Measure it on a recording", URL: tool.Link("trace", pairs...)}},
	}})
}
