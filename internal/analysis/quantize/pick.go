package quantize

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/quant"
	"ulpscope/internal/quant/pick"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

const (
	mostKept       = 16
	anyLibrary     = "any"
	usualTolerance = "0.001"
)

var demandParams = []tool.Param{
	{Name: "min", Label: "Min", Help: "The lowest input that you expect. With recorded values, the least of them by default.",
		Kind: quantity(tool.Stored), Default: "0", DefaultFor: unlessRecorded(derived("min", "max")), Place: tool.Half},
	{Name: "max", Label: "Max", Help: "The highest input that you expect. With recorded values, the greatest of them by default.",
		Kind: quantity(tool.Stored), Default: "1", DefaultFor: unlessRecorded(derived("max", "min")), Place: tool.Half},
	{Name: "tolerance", Label: "Tolerance",
		Help: "The greatest error that you can bear. Its default is 0 if a relative one is given.",
		Kind: amount(tool.NotNegative), OneOf: "demand", Default: usualTolerance, Suggest: "0.01",
		DefaultFor: func(a tool.Args) string {
			if a.Has("relative") {
				return "0"
			}
			return usualTolerance
		},
		Slider: func(a tool.Args) []float64 {
			span := a.Float("max") - a.Float("min")
			return tool.Logarithmic(span/(1<<21), span/4)
		}},
	{Name: "bits", Label: "Bits", Help: "The most bits that you can spend.", Kind: tool.Int(1, 32), OneOf: "demand",
		Suggest: "8", Slider: tool.Stops(tool.Whole(1, 24))},
	{Name: "keep", Label: "Keep exactly",
		Help: "Values that must come back exactly, such as zero or the ends, separated by semicolons.",
		Kind: quantities(mostKept, tool.Stored), Suggest: "0; 30"},
	{Name: "relative", Label: "Plus a share of the value",
		Help: "A share of the value, such as 0.1%. The error allowed at x is tolerance + relative × |x|.",
		Kind: tool.Number(tool.Share, tool.Positive, tool.Below(1)), When: func(a tool.Args) bool { return !a.Has("bits") },
		Suggest: "0.1%"},
	{Name: "library", Label: "Library", Help: "Limits the search to the codecs of one library.", Kind: libraryChoice(),
		Default: anyLibrary, Place: tool.More},
	{Name: "whole_bytes", Label: "Whole bytes only", Help: "Counts bits in eights, for a writer that cannot pack them.",
		Kind: tool.Bool(), Default: "false", Place: tool.More},
	{Name: "clamping", Label: "Only codecs that clamp",
		Help: "Leaves out fixed point, whose code does not fit when a value leaves the range.",
		Kind: tool.Bool(), Default: "false", Place: tool.More},
}

var headroomParam = tool.Param{
	Name: "headroom", Label: "Headroom", Help: "How far the range reaches past the recording on each side, as a share of its span.",
	Kind: tool.Number(tool.Share, tool.Between(0, 1000)), Default: "0", Suggest: "25%",
	When: func(a tool.Args) bool { return hasRecording(a) && (!a.Has("min") || !a.Has("max")) },
}

func unlessRecorded(usual func(tool.Args) string) func(tool.Args) string {
	return func(a tool.Args) string {
		if hasRecording(a) {
			return ""
		}
		return usual(a)
	}
}

func libraryChoice() tool.Kind {
	options := []tool.Option{{Value: anyLibrary, Label: "Any codec"}}
	for _, library := range pick.Libraries {
		options = append(options, tool.Option{Value: library.Name, Label: library.Label})
	}
	return tool.Choice(options...)
}

func demandOf(a tool.Args, recorded *recording) (pick.Demand, error) {
	d := pick.Demand{
		Min: float32Of(a, "min"), Max: float32Of(a, "max"), Bits: int(a.Int("bits")),
		Tolerance:  quant.Tolerance{Absolute: math.Abs(a.Float("tolerance")), Relative: a.Float("relative")},
		WholeBytes: a.Bool("whole_bytes"), Clamping: a.Bool("clamping"), Library: a.Text("library"),
	}
	for _, n := range a.Numbers("keep") {
		if !slices.Contains(d.Keep, n.Float32()) {
			d.Keep = append(d.Keep, n.Float32())
		}
	}
	if recorded != nil {
		d.Min, d.Max = rangeOf(a, recorded, d.Keep, a.Float("headroom"))
	}
	if err := quant.CheckRange(d.Min, d.Max); err != nil {
		return d, blame(err)
	}
	for _, x := range d.Keep {
		if x < d.Min || x > d.Max {
			u := unitsOf(a)
			refusal := tool.Invalid("keep", "%s lies outside the range, %s, so it has no code. Widen the range, or do not keep it.",
				u.value(x), u.span(d.Min, d.Max))
			low, high := min(d.Min, slices.Min(d.Keep)), max(d.Max, slices.Max(d.Keep))
			refusal.Fixes = []report.Link{{Label: "Widen the range", URL: withRange(a, low, high)}}
			return d, refusal
		}
	}
	return d, nil
}

// rangeOf returns the ends that were given, and otherwise the recording's, moved out by headroom times its span
// and far enough to hold the values to keep.
func rangeOf(a tool.Args, recorded *recording, keep []float32, headroom float64) (low, high float32) {
	least, most := float64(recorded.least()), float64(recorded.most())
	margin := float64(headroom * (most - least))
	ends := append([]float32{
		roundOutward(float32(max(least-margin, -math.MaxFloat32)), -1, most-least),
		roundOutward(float32(min(most+margin, math.MaxFloat32)), 1, most-least),
	}, keep...)
	low, high = float32Of(a, "min"), float32Of(a, "max")
	if !a.Has("min") {
		low = slices.Min(ends)
	}
	if !a.Has("max") {
		high = max(slices.Max(ends), quant.Next(low, 2))
	}
	return low, high
}

// withRange links to the demand with both ends given, which leaves headroom nothing to do.
func withRange(a tool.Args, low, high float32) string { return a.With(rangePairs(low, high)...) }

func rangePairs(low, high float32) []string {
	return []string{"min", quant.Text(low), "max", quant.Text(high), "headroom", ""}
}

// searches are keyed by the demand as text, since it holds a slice.
var searches tool.Memoized[string, pick.Result]

func runPick(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
	recorded, err := loadSamples(ctx, a, env, nil)
	if err != nil {
		return nil, err
	}
	d, err := demandOf(a, recorded)
	if err != nil {
		return nil, err
	}
	p := &picked{Demand: d, args: a, units: unitsOf(a), site: env.Address("")}
	p.result, err = searches.Get(ctx, env, fmt.Sprint(d), func() (pick.Result, error) {
		return pick.Search(ctx, d, func(done float64, sofar pick.Result) {
			env.Progress(done, func() *report.Report {
				p.result = sofar
				return p.report()
			})
		})
	})
	if err != nil {
		return nil, err
	}
	if !p.result.Won() {
		return nil, p.refusal(ctx)
	}
	if p.data, err = summarise(ctx, env, p.result[0].Codec, recorded); err != nil {
		return nil, err
	}
	if p.cautions, err = p.warnings(ctx); err != nil {
		return nil, err
	}
	return p.report(), nil
}

// refusal says why nothing meets the demand, and what comes nearest.
func (p *picked) refusal(ctx context.Context) error {
	a, among := p.args, "No codec"
	var fixes []report.Link
	if i := slices.IndexFunc(pick.Libraries, func(l pick.Library) bool { return l.Name == p.Library }); i >= 0 {
		among = "No " + pick.Libraries[i].Label + " codec"
		fixes = append(fixes, report.Link{Label: "Try every codec", URL: a.With("library", anyLibrary)})
	}
	refuse := func(param, format string, args ...any) error {
		refusal := tool.Invalid(param, format, args...)
		refusal.Fixes = fixes
		return refusal
	}
	fewest, err := pick.Fewest(ctx, p.Demand)
	if err != nil {
		return err
	}
	if len(p.result) == 0 {
		return refuse("library", "%s covers %s. Choose another library, or any.", among, p.span())
	}
	nearest, err := p.nearest(ctx)
	if err != nil {
		return err
	}
	closest := fmt.Sprintf("%s in %s", nearest.Codec.Describe(), show.Plural(p.Sent(nearest.Codec.Width), "bit"))
	if nearest.Proof.Complete {
		closest += ", with an error of " + p.units.bound(nearest.Proof.MaxError)
	}
	fixes = append(fixes, report.Link{Label: "See the nearest", URL: p.link(nearest.Codec)})
	switch {
	case fewest == nil:
		return refuse("keep", "%s brings back %s exactly. Keep fewer values. The nearest is %s.", among, p.kept(), closest)
	case p.Bits == 0:
		return refuse("tolerance", "%s stays within that tolerance%s. Loosen it. The nearest is %s.", among,
			labelIf(len(p.Keep) > 0, " and keeps "+p.kept()), closest)
	}
	needed := max(p.Sent(fewest.Width), min(p.Sent(p.Bits+1), 32))
	fixes = append(fixes, report.Link{Label: "Spend " + show.Plural(needed, "bit"), URL: a.With("bits", fmt.Sprint(needed))})
	if len(p.Keep) == 0 {
		return refuse("bits", "%s covers %s in %s. Spend %s: the nearest is %s.", among, p.span(), p.budget(),
			show.Plural(needed, "bit"), closest)
	}
	return refuse("keep", "%s brings back %s exactly in %s: that takes %s (%s). Spend those, or keep fewer values. Otherwise the nearest is %s.",
		among, p.kept(), p.budget(), show.Plural(needed, "bit"), fewest.Describe(), closest)
}

// nearest is the best of those that miss the demand. In whole bytes, that is whichever makes the most of the first byte.
func (p *picked) nearest(ctx context.Context) (pick.Contender, error) {
	if !p.WholeBytes || p.Bits == 0 || p.Bits >= 8 {
		return p.result[0], nil
	}
	oneByte := p.Demand
	oneByte.Bits = 8
	result, err := pick.Search(ctx, oneByte, nil)
	if err != nil || !result.Won() {
		return p.result[0], err
	}
	return result[0], nil
}

func (p *picked) budget() string {
	return show.Plural(p.Bits, "bit") + labelIf(p.WholeBytes, " when they come in whole bytes")
}

func (p *picked) kept() string {
	names := make([]string, len(p.Keep))
	for i, x := range p.Keep {
		names[i] = p.units.value(x)
	}
	return show.List(names, "and")
}
