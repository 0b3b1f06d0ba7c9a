package rotation

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// spareBits explains a width that does not follow bits.
func (p *page) spareBits() string {
	c := p.codec
	if c.TightWidth() == c.Width {
		return ""
	}
	text := fmt.Sprintf("This codec fills whole words, and uses %d of its %d bits.", c.TightWidth(), c.Width)
	if finest := c.Kind.Fitting(c.Width); !p.isChosen(finest) {
		text += fmt.Sprintf(" At %d bits each it costs no more, and stays within %s.", finest.Params.Bits, atMost(finest.Bound()))
	}
	return text
}

func isPadded(c *rotation.Codec) bool { return c.TightWidth() < c.Width }

func (p *page) addComparison(r *report.Report) {
	title := fmt.Sprintf("Other codecs in %d bits", p.codec.Width)
	if p.args.Has("tolerance") {
		title = "What each codec needs for " + p.tolerance()
	}
	r.Add(folded("codecs", title, p.comparisonBlocks))
	if sizes := p.codec.Kind.Sizes(); len(sizes) > 1 {
		r.Add(folded("by_bits", "What each bit buys", func() []report.Block {
			return []report.Block{p.codecTable("by_bits", sizes, math.MaxInt)}
		}))
	}
}

func (p *page) comparisonBlocks() []report.Block {
	codecs := p.sameWidth()
	if p.args.Has("tolerance") {
		codecs = p.Contenders(p.args.Float("tolerance"))
	}
	blocks := []report.Block{p.comparisonPlot(), p.codecTable("codecs", codecs, p.codec.Width)}
	if slices.ContainsFunc(codecs, isPadded) {
		blocks = append(blocks, report.Note("meshoptimizer's codecs fill whole 8- or 16-bit words, and leave "+
			"the spare bits to a compressor. “Without padding” is what remains if you send only the bits in use."))
	}
	return blocks
}

// sameWidth is each kind at its best in the present width, with those that cannot fit last.
func (p *page) sameWidth() (codecs []*rotation.Codec) {
	for _, kind := range p.Kinds() {
		// One that does not fit is shown at its best in the least width that it takes.
		width := max(p.codec.Width, kind.Sizes()[0].Width)
		codecs = append(codecs, kind.Fitting(width))
	}
	slices.SortStableFunc(codecs, func(a, b *rotation.Codec) int {
		return cmp.Or(max(a.Width, p.codec.Width)-max(b.Width, p.codec.Width), cmp.Compare(a.Bound(), b.Bound()))
	})
	return codecs
}

func boundCell(c *rotation.Codec) report.Cell {
	return report.Cell{Data: c.Bound(), Text: atMost(c.Bound())}
}

// codecTable marks the codecs that miss the tolerance or, without one, are wider than room.
func (p *page) codecTable(id string, codecs []*rotation.Codec, room int) *report.Table {
	tight := report.Column{Key: "tight_bits", Unit: "bits"}
	if slices.ContainsFunc(codecs, isPadded) {
		tight.Label = "without padding"
	}
	table := &report.Table{ID: id, Columns: []report.Column{
		{Key: "codec", Label: "codec", Words: true}, {Key: "query"},
		{Key: "total_bits", Label: "bits", Unit: "bits"}, tight,
		{Key: "bound_deg", Label: "never more than", Unit: "degrees"},
		{Key: "bound_miss", Label: "miss at " + p.distance(), Unit: "m"},
	}}
	for _, c := range codecs {
		width, bound := report.Cell{Data: c.Width}, boundCell(c)
		switch {
		case p.args.Has("tolerance") && c.Bound() > p.args.Float("tolerance"):
			bound.Tone = report.Bad
		case !p.args.Has("tolerance") && c.Width > room:
			width.Tone, width.Text = report.Bad, fmt.Sprintf("needs %d", c.Width)
		}
		miss := p.miss(c.Bound())
		row := table.Add(report.Cell{Data: c.Kind.Name, Text: c.Describe()}, p.query(c), width,
			report.Cell{Data: c.TightWidth(), Tone: report.Muted}, bound, report.Cell{Data: miss, Text: show.LengthUp(miss)})
		row.Link, row.Current = p.choose(c), p.isChosen(c)
	}
	return table
}

// kindStyles leaves Input for the chosen codec's mark.
var kindStyles = []draw.Style{
	draw.Good, draw.Bad, draw.Ink, draw.Muted, draw.Violet, draw.Amber, draw.Teal + draw.Dashed,
	draw.Muted + draw.Dashed,
}

func (p *page) comparisonPlot() figure.Plot {
	plot := figure.Plot{
		Description: "The most that each codec can be off, against the bits that it sends.",
		X:           figure.Axis{Label: "bits sent", From: 0, To: 66, Ticks: []float64{0, 8, 16, 24, 32, 40, 48, 56, 64}},
		Y:           figure.Axis{Log: true, Format: degrees}, Height: 260,
		Marks: []figure.Mark{{X: float64(p.codec.Width), Y: p.bound, Label: "this one"}},
	}
	if p.Family == rotation.Direction {
		plot.X.To = 50
	}
	for i, kind := range p.Kinds() {
		series := sizesSeries(kind)
		series.Name, series.Style = kind.Title, kindStyles[i%len(kindStyles)]
		if sizes := kind.Sizes(); len(sizes) == 1 || isPadded(sizes[0]) {
			series.Form = figure.Dots
			for _, c := range sizes {
				series.Links = append(series.Links, p.choose(c))
			}
		}
		plot.Series = append(plot.Series, series)
	}
	if p.args.Has("tolerance") {
		plot.Rules = []figure.Rule{{At: p.args.Float("tolerance"), Label: "tolerance", Style: draw.Input}}
	}
	return plot
}

func sizesSeries(kind *rotation.Kind) (series figure.Series) {
	for _, c := range kind.Sizes() {
		series.X = append(series.X, float64(c.Width))
		series.Y = append(series.Y, c.Bound())
		series.Notes = append(series.Notes, fmt.Sprintf("%s: %d bits, within %s", c.Describe(), c.Width, atMost(c.Bound())))
	}
	return series
}
