package packet

import (
	"fmt"
	"math"
	"strings"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

func (p *page) addJoints() {
	joints := p.schema.Joints()
	var saved int64
	for _, joint := range joints {
		saved += int64(joint.Apart - joint.Together)
	}
	p.Set("joint_saving_bits", saved, report.Exact)
	if saved == 0 {
		return
	}
	table := &report.Table{ID: "joints", Columns: []report.Column{
		{Key: "fields", Label: "sent as one number", Words: true},
		{Key: "bits_apart", Label: "bits apart", Unit: "bit"},
		{Key: "bits_together", Label: "together", Unit: "bit"},
	}}
	advice := fmt.Sprintf(
		"That is %s a packet. Send each small value as a digit in its own base: `%s`. Read them back with `%%` and `/`.",
		show.Plural(p.bytesFor(p.bits)-p.bytesFor(p.bits-saved), "byte"), jointFormula(joints[0].Members))
	rows := listed(table, joints, func(i int) report.Row {
		var names []string
		for _, member := range joints[i].Members {
			names = append(names, member.Label())
		}
		return report.NewRow(listSome(names, 7), joints[i].Apart, report.Cell{Data: joints[i].Together, Tone: report.Good})
	})
	p.Add(report.Section{
		ID: "joints", Title: "Save " + show.Plural(saved, "more bit") + " by sending small fields as one number", Folded: true,
		Body: append([]report.Block{report.Prose(advice)}, rows...),
	})
}

// jointFormula spells the first few digits of a joint: a + 3 × (b + 9 × …).
func jointFormula(members []packet.Reading) string {
	const mostSpelt = 3
	label := func(i int) string { return strings.ReplaceAll(members[i].Label(), "`", "'") }
	last := min(len(members)-1, mostSpelt)
	formula := "…"
	if last == len(members)-1 {
		formula = label(last)
	}
	for i := last - 1; i >= 0; i-- {
		if i < last-1 {
			formula = "(" + formula + ")"
		}
		formula = fmt.Sprintf("%s + %d × %s", label(i), members[i].Field.States(), formula)
	}
	return formula
}

func (p *page) widestVarint() (widest *packet.Field) {
	for _, f := range p.schema.Fields {
		if f.Wire.Form == packet.Varint && (widest == nil || f.Wire.Bits > widest.Wire.Bits) {
			widest = f
		}
	}
	return widest
}

// addVarints charts the widest varint's size against its value, beside the fixed width of the same range.
func (p *page) addVarints() {
	f := p.widestVarint()
	if f == nil {
		return
	}
	w, step := f.Wire, 1.0
	if f.Scalar != nil {
		step = f.Scalar.Step
	}
	size := func(n uint64) float64 { v, _ := w.Whole(n).Float64(); return max(math.Abs(v), 1) * step }
	// Zigzag spends a bit on the sign, so each further byte starts at half the size.
	firstJump, label := 128.0, "value"
	method := "A varint sends seven bits of the value in each byte (LEB128)."
	if w.Signed {
		firstJump, label = 64, "size of the value"
		method += " First, 0, −1, 1, −2 become 0, 1, 2, 3 (zigzag)."
	}
	series := figure.Series{
		Form: figure.Steps, Style: draw.Good + draw.Thick, X: []float64{step}, Y: []float64{8},
		Notes: []string{"1 byte"},
	}
	for bytes, from := 2, firstJump*step; 8*bytes <= w.Bits; bytes, from = bytes+1, from*128 {
		series.X = append(series.X, from)
		series.Y = append(series.Y, float64(8*bytes))
		series.Notes = append(series.Notes, fmt.Sprintf("%d bytes from %s", bytes, show.Num(from)))
	}
	end := max(size(w.Low), size(w.High), 2*series.X[len(series.X)-1])
	series.X = append(series.X, end)
	series.Y = append(series.Y, float64(w.Bits))
	series.Notes = append(series.Notes, show.Plural(w.Bits/8, "byte")+" at most")

	var ticks []float64
	for bits := 0; bits <= w.Bits; bits += 8 * (1 + w.Bits/48) {
		ticks = append(ticks, float64(bits))
	}
	fixed, n := w.FixedBits(), f.Encode(f.Samples[0])
	p.Add(report.Section{ID: "varint", Title: "When a varint pays", Hint: f.Name, Folded: true, Body: []report.Block{
		figure.Plot{
			Description: fmt.Sprintf("%s takes from 8 to %d bits as its value grows; a fixed width would always take %d.",
				f.Name, w.Bits, fixed),
			Height: 140,
			X:      figure.Axis{Label: label, Log: true},
			Y:      figure.Axis{Label: "bits", To: float64(w.Bits) * 1.2, Ticks: ticks},
			Series: []figure.Series{series},
			Rules: []figure.Rule{
				{At: float64(fixed), Label: fmt.Sprintf("fixed width: %d", fixed), Style: draw.Muted + draw.Dashed},
			},
			Marks: []figure.Mark{{X: size(n), Y: float64(w.Size(n)), Label: valueText(f, f.Samples[0]), Style: draw.Input}},
		},
		report.Note(
			method + " It pays only where most values lie under the dashed line. The totals on this page count its worst case."),
	}})
}
