package rotation

import (
	"context"
	"slices"
	"strings"
	"sync"

	"ulpscope/internal/pace"
	"ulpscope/internal/program"
	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// page holds what is known so far. The slow parts are nil until they have been worked out.
type page struct {
	subject
	args   tool.Args
	codec  *rotation.Codec
	bound  float64
	input  input
	source *program.Program

	survey  *rotation.Survey
	atlas   *atlas
	profile *rotation.Profile
	rivals  []rival
	worst   *rotation.Worst
}

func (s subject) newPage(a tool.Args, codec *rotation.Codec, env tool.Env) (*page, error) {
	in, err := s.readInput(a)
	if err != nil {
		return nil, err
	}
	p := &page{subject: s, args: a, codec: codec, bound: codec.Bound(), input: in}
	p.source = p.program(env)
	return p, nil
}

func (s subject) run(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
	codec, err := s.codec(a)
	if err != nil {
		return nil, err
	}
	p, err := s.newPage(a, codec, env)
	if err != nil {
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

// codecKey names a codec in the memo.
type codecKey struct {
	kind   string
	params rotation.Params
}

func (p *page) key() codecKey { return codecKey{p.codec.Kind.Name, p.codec.Params} }

var searches tool.Memoized[codecKey, rotation.Worst]

func (p *page) runSearch(ctx context.Context, env tool.Env) error {
	worst, err := searches.Get(ctx, env, p.key(), func() (rotation.Worst, error) {
		return p.codec.Search(ctx, func(done float64, sofar rotation.Worst) {
			p.worst = &sofar
			env.Progress(searchStarts+(1-searchStarts)*done, p.report)
		})
	})
	p.worst = &worst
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

// choose keeps the page as it is, with another codec.
func (p *page) choose(c *rotation.Codec) string { return p.args.With(settings(c)...) }

// load keeps the page as it is, with another value.
func (p *page) load(v rotation.Vec) string { return p.args.With("value", p.typed(v)) }

// report has a copy of the page to itself, since folded sections are built later, when the work may have moved on.
func (p *page) report() *report.Report {
	p = new(*p)
	r := &report.Report{}
	trip := p.trip()
	p.addVerdict(r)
	p.addValues(r)
	p.setTripValues(r, trip)
	p.addEquivalents(r)
	p.addTolerance(r)
	p.warnLength(r)
	p.warnOffset(r)
	survival := p.checkSurvival(r)
	p.addNextStep(r)
	r.Add(p.poseSection(trip), p.whereSection(),
		folded("trip", "The bits sent, and the numbers that come back", func() []report.Block { return p.tripBlocks(trip) }))
	p.addComparison(r)
	r.Add(survival, folded("by_angle", "How often the error is large", p.spreadBlocks))
	p.addHeist(r)
	p.addCode(r)
	return r
}

// folded is a section that is built only when it is opened.
func folded(id, title string, body func() []report.Block) report.Section {
	return report.Section{ID: id, Title: title, Folded: true, Load: sync.OnceValue(body)}
}
