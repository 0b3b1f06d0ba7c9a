package quantize

import (
	"fmt"
	"math"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// rivals lists what the codec's lesson compares it with, itself first.
func (p *page) rivals() []other {
	if p.Kind().Lesson.Title == "" {
		return nil
	}
	found := []other{{Codec: p.Codec, label: p.Kind().Label}}
	for _, rival := range p.Rivals() {
		found = append(found, other{Codec: rival.Codec, label: rival.Label})
	}
	return found
}

// lesson explains what is particular to the codec, if anything is.
func (p *page) lesson() []report.Section {
	section := func(title string, body ...report.Block) []report.Section {
		return []report.Section{{ID: "lesson", Title: title, Body: body}}
	}
	switch kind := p.Kind(); {
	case kind.Lesson.Title != "":
		return section(kind.Lesson.Title, report.Prose(kind.Lesson.Text), p.rivalTable())
	case kind.Varint:
		varint := section("Its size as a varint", p.varintChart(), p.varintNote())
		varint[0].Folded = true
		return varint
	case kind.Takes("zero_point"):
		return section("Where the zero point comes from", p.zeroPointFigure(), p.zeroPointProse(),
			report.Note("Is this form faster than the range form? `ulpscope bench` times both on your machine."))
	}
	return nil
}

func (p *page) rivalTable() *report.Table {
	table := &report.Table{ID: "rivals", Columns: p.errorColumns(
		report.Column{Key: "label", Label: "codec", Words: true}, report.Column{Key: "bits", Label: "bits"},
		report.Column{Key: "step", Label: "step"},
	)}
	for _, o := range p.others.rivals {
		p.addRow(table, o, o.label, o.Width, p.units.stepCell(o.Codec))
	}
	return table
}

// varintBytes is the size of a code after zigzag, which puts the sign in the lowest bit, at 7 bits a byte.
func varintBytes(code int64) (bytes float64) {
	for rest := uint64(code<<1 ^ code>>63); bytes == 0 || rest > 0; rest >>= 7 {
		bytes++
	}
	return bytes
}

func (p *page) varintChart() figure.Plot {
	end := max(float64(p.Limit), math.Abs(float64(p.input())), 200*p.Step)
	sizes := figure.Series{Form: figure.Steps, Style: draw.Good}
	add := func(x, bytes float64, note string) {
		sizes.X = append(sizes.X, x)
		sizes.Y = append(sizes.Y, bytes)
		sizes.Notes = append(sizes.Notes, show.Plural(int(bytes), "byte")+note+show.Num(x))
	}
	add(p.Step, 1, " from ")
	for codes := 64.0; codes*p.Step < end; codes *= 128 {
		add((codes-0.5)*p.Step, float64(len(sizes.X)+1), " from ")
	}
	most := float64(len(sizes.X))
	add(end, most, " at ")
	plot := figure.Plot{
		Description: fmt.Sprintf("A varint takes 1 byte below %s, and one more each time the magnitude grows 128 times.",
			show.Num(63.5*p.Step)),
		X:      figure.Axis{Label: "magnitude", Log: true},
		Y:      figure.Axis{Label: "bytes", From: 0, To: max(most, 4) + 0.6, Ticks: []float64{0, 1, 2, 3, 4, 5, 6, 7, 8}},
		Height: 150, Series: []figure.Series{sizes},
		Rules: []figure.Rule{{At: 4, Label: "float32"},
			{At: float64(p.Width) / 8, Label: show.Plural(p.Width, "bit") + ", fixed width", Style: draw.Violet}},
	}
	if x := p.input(); p.args.Has("value") {
		plot.Marks = []figure.Mark{{X: max(math.Abs(float64(x)), p.Step), Y: varintBytes(p.Encode(x)), Label: show.F32(x)}}
	}
	return plot
}

// unrealBits is the most that each of Unreal's quantized vectors spends on a component, by its resolution.
var unrealBits = map[float32]struct {
	name string
	bits int
}{1: {"NetQuantize", 20}, 0.1: {"NetQuantize10", 24}, 0.01: {"NetQuantize100", 30}}

func (p *page) varintNote() report.Note {
	note := "With the sign folded into the lowest bit and 7 bits to a byte, small values are cheap " +
		"and large ones still fit, at the same error: a variable-length float."
	if unreal, ok := unrealBits[p.Resolution]; ok {
		note += fmt.Sprintf(" Unreal's %s has this resolution, in up to %d bits a component. "+
			"Its documents give no rounding rule, so this is not known to be bit-exact.", unreal.name, unreal.bits)
	}
	return report.Note(note)
}

func (p *page) zeroPointFigure() figure.Mapping {
	tie := func(code int64, style draw.Style) figure.Tie {
		y := float64(p.Decode(code))
		return figure.Tie{Upper: float64(code-p.ZeroPoint) * p.Step, Lower: float64(code), UpperLabel: show.Num(y),
			LowerLabel: show.Count(code), Style: style}
	}
	zero := tie(p.ZeroPoint, draw.Good)
	zero.LowerLabel = "zero point " + zero.LowerLabel
	mapping := figure.Mapping{
		Description: fmt.Sprintf("Codes %s to %s stand for %s to %s, and code %s for zero.", show.Count(p.QMin), show.Count(p.QMax),
			p.units.returned(p.Decode(p.QMin)), p.units.returned(p.Decode(p.QMax)), show.Count(p.ZeroPoint)),
		Upper: "real values", Lower: "codes", Ties: []figure.Tie{zero, tie(p.QMin, draw.Ink), tie(p.QMax, draw.Ink)},
	}
	if p.args.Has("value") {
		mapping.Ties = append(mapping.Ties, tie(p.Encode(p.input()), draw.Input))
	}
	return mapping
}

func (p *page) zeroPointProse() report.Prose {
	text := fmt.Sprintf("Each code is worth %s, and the zero point slides the codes along by whole steps, "+
		"so that zero lands exactly on one: %s. ",
		show.Sig(p.Step, 5), show.Count(p.ZeroPoint))
	fitted := p.Refit()
	text += fmt.Sprintf("Derived from the range %s, the scale is %s / %s = %s and the zero point is %s.", p.span(),
		show.Sig(float64(max(p.Max, 0))-float64(min(p.Min, 0)), 7), show.Count(p.QMax-p.QMin),
		show.Sig(float64(fitted.Scale), 5), show.Count(fitted.ZeroPoint))
	return report.Prose(text)
}
