package packet

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/draw"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// Fields take these colours in turn, in the map and in the tables. Red is left for errors, and blue for links.
var (
	fieldStyles = []draw.Style{draw.Violet, draw.Teal, draw.Amber, draw.Good}
	fieldTones  = []report.Tone{report.Violet, report.Teal, report.Amber, report.Good}
)

func (p *page) colourOf(f *packet.Field) int {
	return slices.Index(p.schema.Fields, f) % len(fieldStyles)
}

// toolLink opens a field's codec in its own tool. A field of whole numbers has none.
func toolLink(f *packet.Field) string {
	pairs := []string{"codec", f.Kind}
	for _, setting := range f.Settings {
		pairs = append(pairs, setting.Name, setting.Text)
	}
	name := map[int]string{1: "quantize", 3: "direction", 4: "rotation"}[f.Components()]
	if name == "" {
		return ""
	}
	var value []string
	for _, x := range f.Samples[0].Floats[:f.Components()] {
		value = append(value, show.Typed32(x))
	}
	return tool.Link(name, append(pairs, "value", strings.Join(value, " "))...)
}

const fieldsPerPage = 64

func (p *page) addFields() {
	fields := p.schema.Fields
	table := &report.Table{ID: "fields", Columns: []report.Column{
		{Key: "name", Label: "field", Words: true}, {Key: "kind", Label: "sent as", Words: true}, {Key: "count"},
		{Key: "bits", Label: "bits", Unit: "bit"}, {Key: "max_error", Label: "worst error"}, {Key: "known"},
		{Key: "share", Label: "share"}, {Key: "unpacked_bits", Label: "unpacked", Unit: "bit"}, {Key: "link"},
	}}
	first, last := 0, len(fields)
	if last > fieldsPerPage {
		page := min(max(p.args.Int("page"), 1), int64(last+fieldsPerPage-1)/fieldsPerPage)
		first = int(page-1) * fieldsPerPage
		last = min(first+fieldsPerPage, last)
		table.Pager = report.NewPager("fields", page, fieldsPerPage, int64(len(fields)),
			func(page int64) string { return p.args.With("page", fmt.Sprint(page)) })
	}
	rows := make([]report.Row, len(fields))
	for i, f := range fields {
		rows[i] = p.fieldRow(f, fieldTones[i%len(fieldTones)])
	}
	if table.Rows = rows[first:last]; table.Pager != nil {
		table.Total, table.Every, table.Source = int64(len(rows)), slices.Values(rows), rows
	}
	p.Add(report.Section{ID: "fields", Title: "Field by field", Body: append([]report.Block{table}, p.fieldNotes()...)})
}

func (p *page) fieldRow(f *packet.Field, tone report.Tone) report.Row {
	worst, link := p.errors[f], toolLink(f)
	share := float64(f.Bits()) / float64(max(p.bits, 1))
	bits := report.Cell{Data: f.Bits(), Text: show.Count(f.Bits())}
	if f.Count > 1 {
		bits.Text = fmt.Sprintf("%s × %d", show.Count(f.Count), f.Wire.Bits)
	}
	if f.Wire.Form == packet.Varint && f.Wire.Bits > 8 {
		bits.Text = "≤ " + bits.Text
	}
	size := report.Cell{Data: worst.size, Text: worst.text(f)}
	if worst.size == 0 {
		size.Tone = report.Muted
	}
	return report.NewRow(
		report.Cell{Data: f.Name, Tone: tone}, report.Cell{Data: f.Spelling(), Text: describe(f), Link: link}, f.Count,
		bits, size, report.Cell{Data: string(worst.known), Tone: report.Muted},
		report.Cell{Data: share, Text: show.Percent(share)}, f.UnpackedBits(), link,
	)
}

// describe says in a few words how a field is sent.
func describe(f *packet.Field) string {
	switch {
	case f.Scalar != nil:
		text := f.Scalar.Describe()
		if f.Scalar.Max < math.MaxFloat32 {
			text = fmt.Sprintf("%s to %s, as %s", show.F32(f.Scalar.Min), show.F32(f.Scalar.Max), text)
		}
		if f.Wire.Form == packet.Varint {
			text += ", in a varint"
		}
		return text
	case f.Rotation != nil:
		return f.Rotation.Describe()
	case f.IsBool:
		return "yes or no"
	}
	text := fmt.Sprintf("%s to %s", wholeText(f, f.Wire.Low), wholeText(f, f.Wire.High))
	if f.Wire.Form == packet.Varint {
		return text + ", as a varint"
	}
	if f.Wire.Low == 0 && f.Wire.Bits >= 16 && f.Wire.High == 1<<f.Wire.Bits-1 {
		return "raw bits"
	}
	return text
}

// fieldNotes explains only what these fields need explained.
func (p *page) fieldNotes() []report.Block {
	var notes []string
	note := func(applies func(*packet.Field) bool, text string) {
		if slices.ContainsFunc(p.schema.Fields, applies) {
			notes = append(notes, text)
		}
	}
	note(func(f *packet.Field) bool { return f.Scalar != nil },
		"No value between a field’s min and max is further off than its worst error.")
	note(func(f *packet.Field) bool { return f.Scalar != nil && p.errors[f].known == report.Bounded },
		"For a wide field that is a safe limit: follow its link for the exact figure.")
	note(func(f *packet.Field) bool { return f.Scalar != nil && f.Scalar.Kind().SignApart },
		"A magnitude sends no sign: carry it in an opcode or a yes or no.")
	note(func(f *packet.Field) bool { return f.Rotation != nil && f.Rotation.TightWidth() < f.Rotation.Width },
		"meshoptimizer’s codecs fill whole 8- or 16-bit words, so fewer bits lose accuracy and may save nothing.")
	if notes == nil {
		return nil
	}
	return []report.Block{report.Note(strings.Join(notes, " "))}
}

// listSome names the first few of many.
func listSome(names []string, most int) string {
	if len(names) > most+1 {
		names = append(names[:most:most], show.Count(len(names)-most)+" more")
	}
	return show.List(names, "and")
}
