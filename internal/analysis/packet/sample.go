package packet

import (
	"fmt"
	"math"

	"ulpscope/internal/figure"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// Long messages are cut short on the page.
const (
	mostMappedBits = 512
	mostListed     = 48
	mostHexShown   = 256
)

// A sample is one entity that was written, and what was then read from its bytes.
type sample struct {
	packet.Writer
	readings []packet.Reading
}

func writeSample(schema *packet.Schema) (s sample, err error) {
	if err := schema.Write(&s.Writer, schema.Sample()); err != nil {
		return s, err
	}
	s.readings, err = schema.Read(&packet.Reader{Data: s.Data})
	return s, err
}

// valueText gives a value as people read it.
func valueText(f *packet.Field, v packet.Value) string {
	switch {
	case f.IsBool:
		return fmt.Sprint(v.Whole != 0)
	case f.Scalar != nil:
		return show.F32(v.Floats[0])
	case f.Rotation != nil:
		exact := v.Floats.Exact()
		return show.Vector(exact[:f.Components()], 3)
	}
	return wholeText(f, v.Whole)
}

func wholeText(f *packet.Field, n uint64) string {
	if f.Wire.Signed {
		return show.Count(int64(n))
	}
	return show.Count(n)
}

func valueCell(f *packet.Field, v packet.Value) report.Cell {
	cell := report.Cell{Text: valueText(f, v)}
	switch {
	case f.IsBool:
		cell.Data = v.Whole != 0
	case f.Scalar != nil:
		cell.Data = v.Floats[0]
	case f.Rotation != nil:
		cell.Data = v.Floats[:f.Components()]
	default:
		cell.Data = f.Wire.Whole(v.Whole)
	}
	return cell
}

func codeCell(r packet.Reading) report.Cell {
	if f := r.Field; f.Rotation != nil || f.Scalar != nil && f.Scalar.Kind().Floating {
		return report.Cell{Data: fmt.Sprintf("0x%0*x", (r.Bits+3)/4, r.Code)}
	}
	code := r.Field.Wire.Whole(r.Code)
	return report.Cell{Data: code, Text: code.String()}
}

// packetMap draws the readings that lie in data, whose first bits are in use.
func (p *page) packetMap(data []byte, bits int, readings []packet.Reading) figure.PacketMap {
	m := figure.PacketMap{Bytes: data[:min(len(data), mostMappedBits/8)], Rest: "spare", More: max(bits-mostMappedBits, 0)}
	var described []string
	for _, r := range readings {
		if r.Bit >= mostMappedBits {
			break
		}
		if r.Bits > 0 {
			m.Runs = append(
				m.Runs,
				figure.BitRun{
					Bit: r.Bit, Bits: r.Bits, Label: r.Label(), Value: valueText(r.Field, r.Value),
					Style: fieldStyles[p.colourOf(r.Field)],
				},
			)
			described = append(described, fmt.Sprintf("%s (%d)", r.Label(), r.Bits))
		}
	}
	m.Description = fmt.Sprintf("%s in %s: %s.", show.Plural(bits, "bit"), show.Plural(len(data), "byte"), listSome(described, 8))
	return m
}

func (p *page) addMap(s sample) {
	if s.Bit > 0 {
		p.Add(report.Section{
			ID: "map", Title: "One entity on the wire", Hint: "each byte’s lowest bit first", Folded: p.args.Has("hex"),
			Body: []report.Block{p.packetMap(s.Data, s.Bit, s.readings)},
		})
	}
}

// missCell is how far what was read lies from what was written.
func missCell(f *packet.Field, sent, got packet.Value) report.Cell {
	x, y := float64(sent.Floats[0]), float64(got.Floats[0])
	miss, unit := math.Abs(y-x), ""
	switch {
	case f.Rotation != nil:
		miss, unit = f.Rotation.Kind.Family.Degrees(sent.Floats, got.Floats), "°"
	case f.Scalar != nil && f.Scalar.Kind().Circular:
		miss = math.Abs(math.Remainder(y-x, 360))
	case f.Scalar != nil && f.Scalar.Kind().SignApart:
		miss = math.Abs(y - math.Abs(x))
	}
	if miss == 0 {
		return report.Cell{Data: miss, Text: "none", Tone: report.Muted}
	}
	return report.Cell{Data: miss, Text: show.Sig(miss, 3) + unit, Tone: report.Bad}
}

func (p *page) nameCell(r packet.Reading) report.Cell {
	return report.Cell{Data: r.Label(), Tone: fieldTones[p.colourOf(r.Field)]}
}

// listed fills a table with the first of many rows, and leaves the rest to its exports.
func listed[T any](table *report.Table, source []T, row func(i int) report.Row) []report.Block {
	total := len(source)
	for i := range min(total, mostListed) {
		table.Rows = append(table.Rows, row(i))
	}
	if total <= mostListed {
		return []report.Block{table}
	}
	table.Total, table.Source = int64(total), source
	table.Every = func(yield func(report.Row) bool) {
		for i := range total {
			if !yield(row(i)) {
				return
			}
		}
	}
	return []report.Block{
		table,
		report.Note(fmt.Sprintf("The page shows %d of %s rows. Exports have them all.", mostListed, show.Count(total))),
	}
}

func (p *page) addSample(s sample) {
	p.Set("sample_hex", fmt.Sprintf("%x", s.Data), report.Exact)
	p.Set("sample_bits", s.Bit, report.Exact)
	table := &report.Table{ID: "sample", Columns: []report.Column{
		{Key: "name", Label: "field", Words: true}, {Key: "bit"}, {Key: "bits"}, {Key: "written", Label: "written"},
		{Key: "code", Label: "code"}, {Key: "read", Label: "read back"}, {Key: "error", Label: "error"},
	}}
	section := report.Section{ID: "sample", Title: "A sample, written and read back", Folded: true}
	if len(s.Data) > 0 {
		hex := fmt.Sprintf("% x", s.Data[:min(len(s.Data), mostHexShown)])
		var edit string
		if len(s.Data) > mostHexShown {
			hex += " …"
		} else {
			edit = p.args.With("hex", hex)
		}
		section.Body = []report.Block{report.Facts{{Label: show.Plural(len(s.Data), "byte"), Text: hex, Link: edit}}}
	}
	section.Body = append(section.Body, listed(table, s.readings, func(i int) report.Row {
		r := s.readings[i]
		sent := r.Field.Samples[r.Index]
		return report.NewRow(p.nameCell(r), r.Bit, r.Bits, valueCell(r.Field, sent), codeCell(r),
			valueCell(r.Field, r.Value), missCell(r.Field, sent, r.Value))
	})...)
	p.Add(section)
}
