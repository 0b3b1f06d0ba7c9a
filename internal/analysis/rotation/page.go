package rotation

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/analysis/codetabs"
	"ulpscope/internal/pace"
	"ulpscope/internal/quant/codegen"
	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// page holds what is known so far. The slow parts are nil until they have been worked out.
type page struct {
	subject
	args  tool.Args
	codec *rotation.Codec
	bound float64
	input input
	code  *report.Code

	survey  *survey
	atlas   *atlas
	profile *rotation.Profile
	rivals  []rival
	worst   *rotation.Worst
}

func (s subject) run(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
	codec, err := s.codec(a)
	if err != nil {
		return nil, err
	}
	in, err := s.readInput(a)
	if err != nil {
		return nil, err
	}
	p := &page{subject: s, args: a, codec: codec, bound: codec.Bound(), input: in}
	if err := p.printCode(ctx, env); err != nil {
		return nil, err
	}
	// The round trip and the bound need none of these, so a frame is offered at their every pause.
	stages := []func(context.Context, tool.Env) error{p.runSurvey, p.runAtlas, p.runProfile, p.runRivals}
	for i, stage := range stages {
		framing := pace.WithGate(ctx, func() {
			_ = pace.Yield(ctx) // the caller's own Yield returns this error
			env.Progress(searchStarts*float64(i)/float64(len(stages)), p.report)
		})
		if err := stage(framing, env); err != nil {
			return nil, err
		}
	}
	if err := p.runSearch(ctx, env); err != nil {
		return nil, err
	}
	return p.report(), nil
}

// searchStarts is the share of the work that is done before the search.
const searchStarts = 0.3

// remember keeps work that depends on the codec alone.
func remember[T any](ctx context.Context, env tool.Env, p *page, work string, compute func() (T, error)) (*T, error) {
	result, err := tool.Remember(ctx, env, work+" "+p.codecLink(p.codec), compute)
	return &result, err
}

func (p *page) runSearch(ctx context.Context, env tool.Env) (err error) {
	p.worst, err = remember(ctx, env, p, "search", func() (rotation.Worst, error) {
		return p.codec.Search(ctx, func(done float64, sofar rotation.Worst) {
			p.worst = &sofar
			env.Progress(searchStarts+(1-searchStarts)*done, p.report)
		})
	})
	return err
}

// codecLink opens a codec and nothing else.
func (s subject) codecLink(c *rotation.Codec) string { return tool.Link(s.noun, settings(c)...) }

func (s subject) query(c *rotation.Codec) string {
	return strings.TrimPrefix(s.codecLink(c), "/"+s.noun+"?")
}

func (p *page) isChosen(c *rotation.Codec) bool {
	return c.Kind == p.codec.Kind && slices.Equal(c.Settings(), p.codec.Settings())
}

// use keeps the page as it is, with another codec.
func (p *page) use(c *rotation.Codec) string { return p.args.With(settings(c)...) }

// load keeps the page as it is, with another value.
func (p *page) load(v rotation.Vec) string { return p.args.With("value", p.typed(v)) }

func (p *page) report() *report.Report {
	r := &report.Report{Verdict: p.verdict(), Equivalents: p.equivalents()}
	p.addValues(r)
	p.addTolerance(r)
	r.Detail = strings.TrimSpace(r.Detail + p.spareBits() + p.tighterRival())
	p.warnLength(r)
	p.warnOffset(r)
	survival := p.checkSurvival(r)
	p.addTrip(r)
	p.addHeist(r)
	p.addMaps(r)
	r.Add(survival)
	p.addComparison(r)
	p.addCode(r)
	return r
}

func (p *page) verdict() string {
	if p.bound >= 180 {
		return fmt.Sprintf("%d bits, and no guarantee: the bound on a %s's error is a full 180°.", p.codec.Width, p.noun)
	}
	return fmt.Sprintf("%d bits. Every %s comes back within %s, a miss of %s at %s.",
		p.codec.Width, p.noun, atMost(p.bound), furthest(p.miss(p.bound)), show.Length(p.args.Float("distance")))
}

// miss is how far a turn moves a point at the chosen distance.
func (p *page) miss(degrees float64) float64 {
	return 2 * p.args.Float("distance") * math.Sin(degrees*math.Pi/360)
}

// pixels is how far a turn moves what was at the centre of the screen.
func (p *page) pixels(degrees float64) float64 {
	if degrees >= 90 {
		return math.Inf(1)
	}
	return math.Tan(degrees*math.Pi/180) * p.args.Float("width") / 2 / math.Tan(p.args.Float("fov")*math.Pi/360)
}

func (p *page) addValues(r *report.Report) {
	r.Set("total_bits", p.codec.Width, report.Exact)
	if p.worst != nil {
		r.Show(report.Value{Key: "max_error_deg", Data: p.worst.Degrees, Known: report.Found, Label: "Worst error",
			Text: degrees(p.worst.Degrees), Tone: report.Bad, Note: "reached by a real input", Link: p.load(p.worst.Witness)})
		r.Set("witness", p.worst.Witness[:p.Size()], report.Found)
	} else {
		r.Show(report.Value{Label: "Worst error", Text: "…", Note: "searching"})
	}
	r.Show(report.Value{Key: "bound_deg", Data: p.bound, Known: report.Bounded, Label: "Never more than", Text: atMost(p.bound)})
	if p.survey != nil {
		r.Show(report.Value{Key: "mean_error_deg", Data: p.survey.Mean, Known: report.Found, Label: "Mean error", Text: show.Sig(p.survey.Mean, 3) + "°"})
	} else {
		r.Show(report.Value{Label: "Mean error", Text: "…"})
	}
	miss, pixels := p.miss(p.bound), p.pixels(p.bound)
	onScreen := show.Up(pixels, 3) + " px"
	if pixels > p.args.Float("width")/2 {
		onScreen = "off screen"
	}
	r.Show(
		report.Value{Key: "bound_miss", Data: miss, Known: report.Bounded, Label: "Miss at " + show.Length(p.args.Float("distance")), Text: furthest(miss)},
		report.Value{Key: "bound_pixels", Data: pixels, Known: report.Modelled, Label: "On screen", Text: onScreen,
			Note: fmt.Sprintf("%s px across %s", show.Num(p.args.Float("width")), degrees(p.args.Float("fov")))},
	)
}

func (p *page) printCode(ctx context.Context, env tool.Env) (err error) {
	options := codegen.Options{Name: p.args.Text("name"), Vectors: p.args.Bool("vectors"), Header: []string{
		fmt.Sprintf("A %s in %d bits. Any of unit length comes back within %s degrees.", p.noun, p.codec.Width, show.Up(p.bound, 4)),
		"Ulpscope: " + p.codecLink(p.codec),
	}}
	p.code, err = remember(ctx, env, p, fmt.Sprint("code ", options.Name, " ", options.Vectors), func() (report.Code, error) {
		return codetabs.Code(codegen.Rotation(p.codec, options)), nil
	})
	return err
}

func (p *page) addCode(r *report.Report) {
	codetabs.SetSources(r, *p.code)
	r.Add(report.Section{ID: "code", Title: "Take it with you", Body: []report.Block{*p.code},
		Actions: codetabs.Actions(p.args, p.codec.Kind.Name, p.codec.Settings())})
}

// furthest writes a bound on a length, never rounded down.
func furthest(metres float64) string {
	shown := show.Round(metres, 3)
	if shown < metres {
		shown += math.Pow10(int(math.Floor(math.Log10(metres))) - 2)
	}
	return show.Length(shown)
}

func degrees(x float64) string { return show.Num(x) + "°" }

func atMost(bound float64) string { return show.Up(bound, 4) + "°" }

// decimals rounds x to that many places, and −0 to 0.
func decimals(x float64, places int) float64 {
	scale := math.Pow10(places)
	return math.Round(x*scale)/scale + 0
}

// title names a codec with its size.
func title(c *rotation.Codec) string {
	switch {
	case c.Kind.Takes("bits"):
		return fmt.Sprintf("%s, %d bits each", c.Kind.Title, c.Params.Bits)
	case c.Kind.Takes("format"):
		return c.Kind.Title + ", " + c.Params.Format
	}
	return c.Kind.Title
}
