package rotation

import (
	"fmt"
	"math"

	"ulpscope/internal/elementary"
	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// A trip is one value's way through the codec.
type trip struct {
	sent, back rotation.Vec
	code       uint64
	lost       float64 // degrees
}

// trip follows the user's value, or else the worst that has been seen.
func (p *page) trip() trip {
	t := trip{sent: p.Rest()}
	switch {
	case p.input.given:
		t.sent = p.input.Vec
	case p.worst != nil:
		t.sent = p.worst.Witness
	}
	t.code = p.codec.Encode(t.sent)
	t.back = p.codec.Decode(t.code)
	t.lost = p.Degrees(t.sent, t.back)
	return t
}

func (p *page) pattern(code uint64) string { return fmt.Sprintf("0x%0*x", (p.codec.Width+3)/4, code) }

func (p *page) setTripValues(r *report.Report, t trip) {
	if !p.input.given {
		return
	}
	r.Set("encoded", t.sent[:p.Size()], report.Exact)
	r.Set("code", p.pattern(t.code), report.Exact)
	r.Set("decoded", t.back[:p.Size()], report.Exact)
	r.Set("error_deg", t.lost, report.Exact)
}

// tripBlocks show the bits that are sent, and the value before and after.
func (p *page) tripBlocks(t trip) []report.Block {
	outcome := fmt.Sprintf("It is sent as `%s`, and comes back %s off: %s at %s.",
		p.pattern(t.code), degrees(t.lost), show.Length(p.miss(t.lost)), p.distance())
	if t.lost == 0 {
		outcome = fmt.Sprintf("It is sent as `%s`, and comes back as the same %s.", p.pattern(t.code), p.noun)
	}
	if dropped, carried, ok := p.codec.Dropped(t.code); ok {
		outcome += fmt.Sprintf(" The largest component, %s, is left out; a, b and c hold %s, %s and %s.",
			components[dropped], components[carried[0]], components[carried[1]], components[carried[2]])
	}
	blocks := []report.Block{p.fields(t.code), report.Prose(outcome), p.forms(t.sent, t.back)}
	if p.Family == rotation.Rotation {
		blocks = append(blocks, report.Note("Euler angles are in the order "+p.args.Text("order")+"."))
	}
	return blocks
}

var components = []string{"x", "y", "z", "w"}

var fieldTones = []report.Tone{report.Violet, report.Teal, report.Amber, report.Good}

func (p *page) fields(code uint64) (bits report.Bits) {
	all := fmt.Sprintf("%0*b", p.codec.Width, code)
	for i, field := range p.codec.Fields {
		bits.Groups = append(bits.Groups, report.BitGroup{
			Label: field.Name, Bits: all[:field.Bits], Note: show.Count(field.Value(code)), Tone: fieldTones[i%len(fieldTones)],
		})
		all = all[field.Bits:]
	}
	return bits
}

// forms sets the value out before and after, in every form that it has.
func (p *page) forms(sent, back rotation.Vec) *report.Table {
	table := &report.Table{
		Columns: []report.Column{
			{Key: "form", Label: "as", Words: true},
			{Key: "sent", Label: "sent"},
			{Key: "received", Label: "received"},
		},
	}
	// Enough places to show an error as small as this codec's.
	places := max(2, min(int(2.5-elementary.Log(p.bound)/math.Ln10), 5))
	add := func(places int, form func(rotation.Exact) rotation.Exact, labels ...string) {
		before, after := form(sent.Exact()), form(back.Exact())
		for i, label := range labels {
			table.Add(label, report.Cell{Text: show.F64(decimals(before[i], places)), Tone: report.Input},
				show.F64(decimals(after[i], places)))
		}
	}
	for i, name := range components[:p.Size()] {
		table.Add(name, report.Cell{Text: show.F32(sent[i]), Tone: report.Input}, show.F32(back[i]))
	}
	if p.Family == rotation.Direction {
		add(places+2, func(e rotation.Exact) rotation.Exact { return rotation.Exact{e.Length()} }, "Length")
		add(places, bearings, "Heading from +z, °", "Elevation, °")
		return table
	}
	order := p.args.Text("order")
	add(places+2, func(e rotation.Exact) rotation.Exact { axis, _ := e.AxisAngle(); return axis }, "Axis x", "Axis y", "Axis z")
	add(places, func(e rotation.Exact) rotation.Exact { _, angle := e.AxisAngle(); return rotation.Exact{angle} }, "Angle, °")
	add(places, func(e rotation.Exact) rotation.Exact { return e.Euler(rotation.Order(order)) }, "Euler x, °",
		"Euler y, °", "Euler z, °")
	return table
}

// bearings are a direction's heading and elevation in degrees, with y up.
func bearings(v rotation.Exact) rotation.Exact {
	heading := elementary.Atan2Degrees(v[0], v[2])
	return rotation.Exact{heading, elementary.Atan2Degrees(v[1], elementary.Hypot(v[0], v[2]))}
}
