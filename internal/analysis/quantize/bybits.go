package quantize

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// provedWidth is the widest alternative that is proved, and not just bounded.
const provedWidth = 12

// other is a codec to set beside the page's, with its worst error and how that is known.
type other struct {
	*quant.Codec
	label string
	worst float64
	known report.Known
}

// others are the rows of the page's comparisons. They do not depend on the value or the view.
type others struct {
	widths, rivals []other
}

var worstErrors tool.Memoized[quant.Spec, float64]

func (p *page) findOthers(ctx context.Context, env tool.Env) (others, error) {
	found := others{rivals: p.rivals()}
	for _, c := range p.alternatives() {
		found.widths = append(found.widths, other{Codec: c})
	}
	for _, rows := range [][]other{found.widths, found.rivals} {
		for i := range rows {
			if err := p.measure(ctx, env, &rows[i]); err != nil {
				return found, err
			}
		}
	}
	return found, nil
}

// measure proves a row's error where that is quick, and otherwise bounds it. Each is remembered by itself, because
// a move of the resolution leaves all the rows but the page's own as they were.
func (p *page) measure(ctx context.Context, env tool.Env, o *other) (err error) {
	const mostRuns = 1 << 15
	quick := o.Kind().Floating || o.Width <= provedWidth && o.Slot(o.Max)-o.Slot(o.Min) <= mostRuns
	if !quick || o.Spec == p.Spec { // the page's own proof is on its way
		o.worst, o.known = o.Bound(), report.Bounded
		return nil
	}
	o.known = report.Proved
	o.worst, err = worstErrors.Get(ctx, env, o.Spec, func() (float64, error) {
		proof, err := o.Prove(ctx, quant.Options{})
		return proof.MaxError, err
	})
	return err
}

// addRow ends a row with o's error, and links it to o unless that is the page's own codec.
func (p *page) addRow(table *report.Table, o other, cells ...any) {
	current := o.Spec == p.Spec
	if current && p.proof.Complete {
		o.worst, o.known = p.proof.MaxError, report.Proved
	}
	row := table.Add(append(cells, p.units.errorCell(o.worst, o.known), string(o.known), zeroCell(o.Codec))...)
	if row.Current = current; !current {
		row.Link = p.linkTo(o.Codec)
	}
}

func (p *page) errorColumns(before ...report.Column) []report.Column {
	return append(before, report.Column{Key: "max_error", Label: "worst error"}, report.Column{Key: "known"},
		report.Column{Key: "zero_kept", Label: labelIf(p.Covers(0), "zero")})
}

func (u units) errorCell(worst float64, known report.Known) report.Cell {
	return report.Cell{Data: worst, Text: labelIf(known == report.Bounded, "≤ ") + u.bound(worst)}
}

func (u units) stepCell(c *quant.Codec) report.Cell {
	if c.Step == 0 {
		return report.Cell{}
	}
	return report.Cell{Data: c.Step, Text: u.size(c.Step)}
}

func zeroCell(c *quant.Codec) report.Cell {
	switch {
	case c.Min > 0 || c.Max < 0:
		return report.Cell{}
	case c.Keeps(0):
		return report.Cell{Data: true, Text: "kept"}
	}
	return report.Cell{Data: false, Text: "lost", Tone: report.Bad}
}

// labelIf hides a column from the page, but not from the JSON, where it would say nothing.
func labelIf(shown bool, label string) string {
	if shown {
		return label
	}
	return ""
}

func (p *page) byBits() report.Section {
	floating, mixed := p.Kind().Floating, p.Kind().Uneven
	table := &report.Table{ID: "by_bits", Columns: p.errorColumns(
		report.Column{Key: "bits", Label: "bits"},
		report.Column{Key: "setting", Label: labelIf(floating || mixed, "codec"), Words: true},
		report.Column{Key: "codes", Label: labelIf(!floating, "codes")},
		report.Column{Key: "step", Label: labelIf(!floating && !mixed, "step")},
	)}
	bounded := false
	for _, o := range p.others.widths {
		bounded = bounded || o.known == report.Bounded && (o.Spec != p.Spec || !p.proof.Complete)
		setting := report.Cell{Data: o.Describe()}
		p.addRow(table, o, o.Width, setting, o.Codes(), p.units.stepCell(o.Codec))
	}
	section := report.Section{ID: "by_bits", Title: "What each bit buys", Gesture: "click a row to use it", Half: true,
		Body: []report.Block{table}}
	switch {
	case p.args.Bool("all_widths"):
		section.Actions = []report.Link{{Label: "Fewer", URL: p.args.With("all_widths", "")}}
	case !p.Kind().FewWidths:
		section.Actions = []report.Link{{Label: "All", URL: p.args.With("all_widths", "true")}}
	}
	if note := p.byteAdvice() + labelIf(bounded, "Rows marked ≤ are bounded, not proved. Using one proves it."); note != "" {
		section.Body = append(section.Body, report.Note(note))
	}
	return section
}

// byteAdvice says what the spare bits of a byte would buy.
func (p *page) byteAdvice() string {
	if !p.Kind().Takes("steps") || p.Width >= 8 || !p.proof.Complete {
		return ""
	}
	i := slices.IndexFunc(p.others.widths, func(o other) bool { return o.Width == 8 && (!p.Covers(0) || o.Keeps(0)) })
	if i < 0 || !(p.others.widths[i].worst < p.proof.MaxError) {
		return ""
	}
	c, worst := p.others.widths[i].Codec, p.others.widths[i].worst
	gain := "cut the error to " + p.units.bound(worst)
	if math.Abs(worst/p.proof.MaxError-0.5) < 0.03 {
		gain = "halve the error"
	}
	if p.LosesZero() {
		gain += " and keep zero"
	}
	return fmt.Sprintf("A byte holding %d codes would %s. ", c.Count+1, gain)
}

// alternatives lists the page's codec among its like at other widths, narrowest first.
func (p *page) alternatives() []*quant.Codec {
	nextByte := (p.Width + 7) &^ 7
	found := []*quant.Codec{p.Codec}
	for width := 1; width <= 32; width++ {
		nearby := width >= p.Width-1 && width <= p.Width+2
		nearbyBytes := width%8 == 0 && width > p.Width-8 && width <= nextByte+8
		if nearby || nearbyBytes || p.Kind().FewWidths || p.args.Bool("all_widths") {
			found = append(found, p.atWidth(width, width == nextByte)...)
		}
	}
	slices.SortStableFunc(found, func(a, b *quant.Codec) int {
		return cmp.Or(cmp.Compare(a.Width, b.Width), cmp.Compare(b.Step, a.Step))
	})
	return slices.CompactFunc(found, func(a, b *quant.Codec) bool {
		return a.Width == b.Width && a.Step == b.Step && (a.Step > 0 && a.Kind().Uneven == b.Kind().Uneven || a.Describe() == b.Describe())
	})
}

// atWidth returns the like of the page's codec at a width. Unless both are wanted, one that loses zero gives way
// to one that keeps it.
func (p *page) atWidth(width int, both bool) []*quant.Codec {
	found := p.Resized(width)
	if len(found) == 2 && found[0].LosesZero() && !both && !p.args.Bool("all_widths") {
		return found[1:]
	}
	return found
}
