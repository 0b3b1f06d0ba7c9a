package packet

import (
	"errors"
	"fmt"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/number"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

var bytesKind = tool.Kind{
	Name: "bytes", Control: tool.TextArea,
	Parse: func(text string, in *tool.Input) (any, error) {
		dump, err := number.ReadDump(text)
		in.Reader(number.Units{}).Notes = dump.Notes
		return dump, err
	},
	Reading: func(value any, _ tool.Args) string {
		dump, _ := value.(number.Dump)
		if len(dump.Bytes) == 0 {
			return ""
		}
		return show.Plural(len(dump.Bytes), "byte") + ", read as " + dump.Source
	},
}

// A decoding is what was read from pasted bytes.
type decoding struct {
	packet.Reader
	readings []packet.Reading
	whole    int64 // entities
	fault    *packet.Fault
}

// atPadding reports whether all that is left is the zeros that fill the last byte.
func (d *decoding) atPadding() bool {
	return d.Left() == 0 || d.Left() < 8 && d.Data[len(d.Data)-1]>>(8-d.Left()) == 0
}

// decode reads up to that many entities. A small entity of zeros looks just like padding, so it counts only
// where the bytes hold as many entities as a packet is said to have.
func (p *page) decode(data []byte, entities int64) decoding {
	d := decoding{Reader: packet.Reader{Data: data}}
	for d.whole < entities && len(d.readings) < packet.MaxValues {
		promised := p.bits > 0 && (entities-d.whole)*p.bits <= int64(d.Left())
		if d.whole > 0 && (d.atPadding() && !promised || int64(d.Left()) < min(p.bits, 8)) {
			break
		}
		more, err := p.schema.Read(&d.Reader)
		d.readings = append(d.readings, more...)
		if errors.As(err, &d.fault) {
			break
		}
		d.whole++
	}
	return d
}

// decodeHint says how the bytes were read, and names the other reading of a last byte that ends in zeros.
func (p *page) decodeHint(d decoding) string {
	hint := show.Plural(d.whole, "whole entity|whole entities")
	if d.fault == nil && d.whole < p.entities && p.bits > 0 && int64(d.Left()) >= p.bits && d.atPadding() {
		hint += fmt.Sprintf("; the last %s are zeros, taken as padding", show.Plural(d.Left(), "bit"))
	}
	return hint
}

func (p *page) addDecoded() {
	data := tool.Get[number.Dump](p.args, "hex").Bytes
	if len(data) == 0 {
		return
	}
	d := p.decode(data, p.entities)
	p.Set("decoded_entities", d.whole, report.Exact)
	if payload, captured := packet.UDPPayload(data); captured {
		p.Warn(report.Warning{
			Code:    "hex-headers",
			Title:   "These bytes start with network headers.",
			Message: "They look like a captured UDP packet, and the headers were decoded as if they were your fields.",
			Fix: report.Link{
				Label: "Decode only its " + show.Plural(len(payload), "byte"),
				URL:   p.args.With("hex", fmt.Sprintf("% x", payload)),
			},
		})
	} else {
		p.warnOfDecoding(d)
	}

	picture := p.packetMap(data, 8*len(data), d.readings)
	if d.fault != nil || d.Left() >= 8 {
		picture.Rest = "unread"
	}
	if f := d.fault; f != nil {
		run := figure.BitRun{Bit: f.Bit, Bits: f.Bits, Label: f.Label(), Value: "impossible", Style: draw.Bad}
		if errors.Is(f, packet.ErrShort) {
			run.Bits, run.Value = 8*len(data)-f.Bit, "cut short"
		}
		picture.Runs = append(picture.Runs, run)
	}
	body := []report.Block{picture}
	if len(d.readings) > 0 {
		perEntity := len(slices.Concat(p.schema.Sample()...))
		table := &report.Table{ID: "decoded", Columns: []report.Column{
			{Key: "entity", Label: "entity"},
			{Key: "name", Label: "field", Words: true},
			{Key: "bit", Label: "at bit"},
			{Key: "bits", Label: "bits"},
			{Key: "code", Label: "code"},
			{Key: "value", Label: "value"},
		}}
		body = append(body, listed(table, d.readings, func(i int) report.Row {
			r := d.readings[i]
			return report.NewRow(i/perEntity+1, p.nameCell(r), r.Bit, r.Bits, codeCell(r), valueCell(r.Field, r.Value))
		})...)
	}
	p.Add(report.Section{ID: "decoded", Title: "Your bytes, decoded", Hint: p.decodeHint(d),
		Actions: []report.Link{{Label: "Clear", URL: p.args.With("hex", "")}}, Body: body})
}

func (p *page) warnOfDecoding(d decoding) {
	if d.fault != nil {
		where := fmt.Sprintf("%s of entity %s, which starts at bit %s", d.fault.Label(), show.Count(d.whole+1),
			show.Count(d.fault.Bit))
		warning := report.Warning{
			Code:  "hex-impossible",
			Title: "The bytes hold an impossible code.",
			Message: fmt.Sprintf(
				"No writer sends what is in %s. Check that the fields match the sender’s, and that the paste starts after the headers.",
				where),
		}
		if errors.Is(d.fault, packet.ErrShort) {
			warning = report.Warning{
				Code: "hex-short", Title: "The bytes end too soon.",
				Message: fmt.Sprintf("They run out in %s. Paste the whole payload.", where),
			}
		}
		p.Warn(warning)
		return
	}
	if d.Left() < 8 || d.whole < p.entities {
		return
	}
	warning := report.Warning{
		Code:  "hex-extra",
		Title: "Some bytes are left over.",
		Message: fmt.Sprintf("Reading %s leaves %s of the paste unread.", show.Plural(d.whole, "entity|entities"),
			show.Plural(d.Left()/8, "byte")),
	}
	if all := p.decode(d.Data, mostEntities); all.whole > d.whole && p.bits > 0 {
		link := report.Link{
			Label: "Read " + show.Plural(all.whole, "entity|entities"),
			URL:   p.args.With("entities", fmt.Sprint(all.whole)),
		}
		fitsMTU := p.overhead+(p.bits*all.whole+7)/8 <= p.mtu
		if all.fault == nil && all.Left() < 8 && fitsMTU {
			warning.Fix = link
		} else {
			warning.Show = link
		}
	}
	p.Warn(warning)
}
