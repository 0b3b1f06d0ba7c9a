package quantize

import (
	"fmt"
	"sort"

	"ulpscope/internal/analysis/recorded"
	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/table"
	"ulpscope/internal/tool"
)

const mostBars = 128

// addTo adds the recording's values and sections. link gives the page's address for another range.
func (d *dataSummary) addTo(r *report.Report, a tool.Args, link func(*quant.Codec) string) {
	r.Set("sample_count", len(d.Values), report.Exact)
	r.Set("sample_clamped", d.clamped, report.Exact)
	r.Set("sample_max_error", d.worst, report.Exact)
	r.Set("sample_mean_error", d.mean, report.Exact)
	r.Set("sample_rms_error", d.rms, report.Exact)
	r.Set("sample_bias", d.bias, report.Exact)
	r.Set("sample_wire_error", d.wireWorst, report.Exact)
	r.Set("sample_float32_error", d.Lost, report.Exact)
	r.Show(recorded.ColumnValue("sample_column", d.Column))
	d.addWarnings(r, a, link)
	if a.Text("samples") != tool.SampleFile {
		r.Add(d.preview(a))
	}
	r.Add(
		report.Section{ID: "samples", Title: "Your data over the codes", Hint: show.Plural(len(d.Values), "value"),
			Half: true, Body: []report.Block{d.histogram()}},
		report.Section{ID: "sample_errors", Title: "Its real errors", Half: true, Body: []report.Block{d.facts(unitsOf(a))}},
	)
	if len(d.trials) > 0 {
		r.Add(report.Section{
			ID: "percentiles", Title: "What clamping would buy", Hint: "in the same bits", Gesture: "click a row to use it",
			Body: []report.Block{d.percentileTable(unitsOf(a), link)},
		})
	}
}

func (d *dataSummary) preview(a tool.Args) report.Section {
	section := recorded.Preview(d.Table, []*table.Column{d.Column}, columnLink(a))
	if d.key.origin != 0 {
		section.Body = append(section.Body, report.Note(fmt.Sprintf(
			"%s was subtracted from every value. Your game must do the same, in doubles, and add it back after decoding.",
			show.F64(d.key.origin))))
	}
	return section
}

func (d *dataSummary) facts(u units) report.Facts {
	share := float64(d.clamped) / float64(len(d.Values))
	outside := report.Fact{Label: "Outside the range", Text: show.Count(d.clamped), Note: show.Percent(share)}
	worst := report.Fact{Label: "Worst error", Text: u.bound(d.wireWorst)}
	if d.clamped > 0 {
		outside.Tone, worst.Tone = report.Bad, report.Bad
		worst.Note = u.bound(d.worstInside) + " within the range"
	}
	facts := report.Facts{{Label: "Values", Text: d.extent(u)}, outside, worst}
	if d.wrapped > 0 {
		return facts // the averages assume that every code arrives whole
	}
	total := show.Round(d.bias*float64(len(d.Values)), 3)
	return append(facts,
		report.Fact{Label: "Mean error", Text: u.size(d.mean), Note: "RMS " + u.size(d.rms)},
		report.Fact{Label: "Bias", Text: u.signed(show.Round(d.bias, 3)), Note: "adds up to " + u.signed(total)},
	)
}

// histogram counts the values in range by code, and marks those beyond each end.
func (d *dataSummary) histogram() figure.Plot {
	c := d.codec
	first, last := c.Slot(c.Min), c.Slot(c.Max)
	below := sort.Search(len(d.Values), func(i int) bool { return d.Values[i] >= c.Min })
	inside := d.Values[below:sort.Search(len(d.Values), func(i int) bool { return d.Values[i] > c.Max })]
	above := len(d.Values) - below - len(inside)
	per := (last-first)/mostBars + 1
	bars := figure.Series{Form: figure.Bars, Style: draw.Input}
	tallest := 1
	for slot := first; slot <= last; slot += per {
		end := min(slot+per-1, last)
		count := sort.Search(len(inside), func(i int) bool { return c.Slot(inside[i]) > end })
		note := show.Plural(count, "value")
		if count > 0 {
			note += fmt.Sprintf(" from %s to %s", show.Num(float64(inside[0])), show.Num(float64(inside[count-1])))
		}
		inside = inside[count:]
		tallest = max(tallest, count)
		bars.X = append(bars.X, float64(slot)+float64(per-1)/2)
		bars.Y = append(bars.Y, float64(count))
		bars.Notes = append(bars.Notes, note)
	}
	const description = "How many of the %s fall on each code; %s lie outside the range."
	plot := figure.Plot{
		Description: fmt.Sprintf(description, show.Plural(len(d.Values), "value"), show.Count(d.clamped)),
		X:           figure.Axis{Label: "code"}, Y: figure.Axis{Label: "values"}, Series: []figure.Series{bars}, Height: 160,
	}
	if c.Encode(c.Min) != first {
		plot.X.Label = "code, read as signed"
	}
	if tallest = max(tallest, below, above); tallest > max(len(d.Values)/10, 100) { // one spike would flatten the rest
		plot.Y = figure.Axis{Label: "values, on a log scale", Log: true, From: 0.5, To: 1.5 * float64(tallest)}
	}
	for _, end := range []struct{ slot, count int64 }{{first, int64(below)}, {last, int64(above)}} {
		if end.count > 0 {
			label := show.Count(end.count) + " beyond"
			plot.Marks = append(plot.Marks, figure.Mark{X: float64(end.slot), Y: float64(end.count), Label: label, Style: draw.Bad})
		}
	}
	return plot
}

func (d *dataSummary) percentileTable(u units, link func(*quant.Codec) string) *report.Table {
	rows := &report.Table{ID: "percentiles", Columns: []report.Column{
		{Key: "percentile", Label: "covering", Unit: "%"},
		{Key: "min", Label: "min"}, {Key: "max", Label: "max"}, {Key: "clamped", Label: "clamped"},
		{Key: "max_error_inside", Label: "worst in range"}, {Key: "max_error", Label: "worst of all"},
		{Key: "mean_error", Label: "mean error"},
	}}
	add := func(label report.Cell, m misses) *report.Row {
		worst, mean := u.errorCell(m.worst, report.Exact), report.Cell{Data: m.mean, Text: u.size(m.mean)}
		if m.wrapped > 0 { // the data is of whole codes; what people read is what arrives
			worst.Text = u.bound(m.wireWorst)
			mean.Text = "wraps"
		}
		return rows.Add(label, m.codec.Min, m.codec.Max, m.clamped, u.errorCell(m.worstInside, report.Exact), worst, mean)
	}
	covered := 100 * float64(len(d.Values)-d.clamped) / float64(len(d.Values))
	add(report.Cell{Data: covered, Text: "as it is"}, d.misses).Current = true
	for _, t := range d.trials {
		add(report.Cell{Data: t.percentile, Text: show.Num(t.percentile) + "%"}, t.misses).Link = link(t.codec)
	}
	return rows
}
