package color

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/analysis/codetabs"
	"ulpscope/internal/pace"
	"ulpscope/internal/program"
	"ulpscope/internal/quant/color"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// A span is the range of brightness that must look right.
type span struct{ low, high float32 }

func (s span) String() string { return show.F32(s.low) + " to " + show.F32(s.high) }

// A rating is what one format does over a span.
type rating struct {
	*color.Codec
	worst, tint color.Worst
}

// A page is one format, beside the others.
type page struct {
	report.Report
	args      tool.Args
	span      span
	tolerance float64
	chosen    rating
	ratings   []rating // narrowest first, and then best first
}

var ratingsBySpan tool.Memoized[span, []rating]

func run(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
	s, err := readSpan(a)
	if err != nil {
		return nil, err
	}
	p := &page{args: a, span: s, tolerance: a.Float("tolerance")}
	if p.ratings, err = ratingsBySpan.Get(ctx, env, s, func() ([]rating, error) { return rate(ctx, s) }); err != nil {
		return nil, err
	}
	codec := chosenCodec(a)
	p.chosen = p.ratings[slices.IndexFunc(p.ratings, func(r rating) bool { return r.Codec == codec })]
	p.addVerdict()
	p.addValues()
	p.addAdvice()
	p.Add(p.gradientSection(), p.brightnessSection())
	p.addValue()
	p.Add(p.formatsSection())
	p.addCode(env)
	return &p.Report, nil
}

func readSpan(a tool.Args) (span, error) {
	s := span{a.Number("min").Float32(), a.Number("max").Float32()}
	if s.low == 0 {
		refusal := tool.Invalid("min", "Near enough to black, every format loses everything. "+
			"Give the dimmest brightness that must look right, above 0.")
		dim := show.Typed(show.Round(float64(s.high)/1000, 1))
		refusal.Fixes = []report.Link{{Label: "Use " + dim, URL: a.With("min", dim)}}
		return s, refusal
	}
	if s.low > s.high {
		return s, tool.Invalid("max", "max (%s) is below min (%s). Swap them, or raise max.", show.F32(s.high), show.F32(s.low))
	}
	return s, nil
}

func rate(ctx context.Context, s span) (ratings []rating, err error) {
	for _, c := range color.Codecs {
		if err := pace.Yield(ctx); err != nil {
			return nil, err
		}
		ratings = append(ratings, rating{c, c.Worst(s.low, s.high), c.WorstTint(s.low, s.high)})
	}
	slices.SortStableFunc(ratings, func(a, b rating) int {
		return cmp.Or(a.Width()-b.Width(), cmp.Compare(a.worst.Share, b.worst.Share))
	})
	return ratings, nil
}

// load keeps the page as it is, with another colour.
func (p *page) load(v color.RGB) string {
	return p.args.With("value", strings.Join([]string{show.Typed32(v[0]), show.Typed32(v[1]), show.Typed32(v[2])}, " "))
}

// choose keeps the page as it is, in another format.
func (p *page) choose(c *color.Codec) string { return p.args.With("codec", c.Name) }

// atMost writes a share that is never exceeded.
func atMost(share float64) string {
	switch {
	case share == 0:
		return "none"
	case math.IsInf(share, 0):
		return "infinite"
	}
	return show.PercentUp(share)
}

func (p *page) formatsSection() report.Section {
	table := &report.Table{ID: "codecs", Columns: []report.Column{
		{Key: "codec", Label: "format", Words: true}, {Key: "total_bits", Label: "bits", Unit: "bits"},
		{Key: "max_relative_error", Label: "worst error"}, {Key: "max_tint", Label: "tint of greys"},
		{Key: "ceiling", Label: "reaches"},
	}}
	for _, r := range p.ratings {
		worst := report.Cell{Data: r.worst.Share, Text: atMost(r.worst.Share), Tone: report.Bad}
		if p.meets(r) {
			worst.Tone = report.Good
		}
		row := table.Add(report.Cell{Data: r.Name, Text: r.Title}, r.Width(), worst,
			report.Cell{Data: r.tint.Share, Text: atMost(r.tint.Share)}, r.Ceiling())
		row.Link, row.Current = p.choose(r.Codec), r.Codec == p.chosen.Codec
	}
	return report.Section{ID: "codecs", Title: "Every format from " + p.span.String(), Folded: true, Body: []report.Block{
		table,
		report.Note("An error is the most that one channel changes, as a share of the brightest channel, after one store. " +
			"Each pass that stores a changed colour adds its own. A GPU may round to either neighbour, and so lose up to twice as much."),
	}}
}

func (p *page) addCode(env tool.Env) {
	c := p.chosen.Codec
	source := c.Formula().Program(program.Options{Name: p.args.Text("name"), SelfTest: p.args.Bool("vectors"), Header: []string{
		fmt.Sprintf("A linear colour in %d bits: %s.", c.Width(), c.Title),
		"Ulpscope: " + env.Address(tool.Link("color", "codec", c.Name)),
	}})
	p.Add(report.Section{ID: "code", Title: "Take it with you", Body: []report.Block{codetabs.Offer(&p.Report, p.args, source)}})
}
