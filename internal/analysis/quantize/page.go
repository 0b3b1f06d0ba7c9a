package quantize

import (
	"context"
	"fmt"
	"strconv"

	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// bands is how many parts the error chart divides its view into when there are too many runs to draw each.
const bands = 160

// page is what quantize has worked out so far. Its report can be built at any stage.
type page struct {
	*quant.Codec
	args  tool.Args
	query tool.Query // args, spelt out once for the many links that vary them
	units units
	site  string  // what links start with outside the page
	value float32 // the user's, if hasValue
	// hasValue is false when the page follows the worst input instead.
	hasValue bool
	trial    bool // it only tests a cure, and will have no proof

	proof    quant.Proof
	relative relativeError // of a floating codec
	from, to float32       // the error chart's view
	view     quant.Proof   // of that view
	others   others
	ticks    *tickRecord
	data     *dataSummary
}

type proofKey struct {
	spec     quant.Spec
	from, to float32
}

var proofs tool.Memoized[proofKey, quant.Proof]

func runQuantize(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
	c, err := codecOf(a)
	if err != nil {
		return nil, err
	}
	p := &page{
		Codec: c, args: a, query: a.Query(), units: unitsOf(a), value: float32Of(a, "value"), hasValue: a.Has("value"),
		site: env.Address(""), proof: quant.Proof{Witness: c.Max},
	}
	if err := p.checkInputs(); err != nil {
		return nil, err
	}
	p.from, p.to = p.zoom()
	if p.others, err = p.findOthers(ctx, env); err != nil {
		return nil, err
	}
	if p.relative, err = relativeErrorOf(ctx, env, c); err != nil {
		return nil, err
	}
	recording, err := loadSamples(ctx, a, env, func() *report.Report { return p.report() })
	if err != nil {
		return nil, err
	}
	if p.data, err = summarise(ctx, env, c, recording); err != nil {
		return nil, err
	}
	if err := p.compute(ctx, env); err != nil {
		return nil, err
	}
	return p.report(), nil
}

func (p *page) checkInputs() error {
	code := p.Encode(p.value)
	if p.Kind().Unclamped && max(code, -code) == quant.MaxCode && !p.Covers(p.value) {
		return tool.Invalid("value", "That value's code is beyond the limit of ±2^53. Use a value nearer to the range, %s.", p.span())
	}
	if ticksOf(p.args) > mostTicks {
		return tool.Invalid("duration", "That is more than the limit of 100 million ticks. Use a duration of %s or less.",
			show.DurationDown(mostTicks/p.args.Float("tick")))
	}
	return nil
}

// The stages of a page's work, in order.
const (
	wholeRange = iota
	zoomedView
	everyTick
	stages
)

// compute proves the range and the zoomed view, then follows the ticks, with progress shared out by their work.
func (p *page) compute(ctx context.Context, env tool.Env) (err error) {
	provesView := p.zoomed() && !p.drawsEachRun()
	progress := func(stage int, done float64, update func()) {
		env.Progress(p.shareDone(stage, done, provesView), func() *report.Report {
			update()
			return p.report()
		})
	}
	prove := func(stage int, from, to float32, into *quant.Proof) (err error) {
		options := quant.Options{From: from, To: to, Bands: bands}
		options.Progress = func(done float64, partial func() quant.Proof) {
			progress(stage, done, func() { *into = partial() })
		}
		*into, err = proofs.Get(ctx, env, proofKey{p.Spec, from, to}, func() (quant.Proof, error) { return p.Prove(ctx, options) })
		return err
	}
	if err := prove(wholeRange, p.Min, p.Max, &p.proof); err != nil {
		return err
	}
	if provesView {
		if err := prove(zoomedView, p.from, p.to, &p.view); err != nil {
			return err
		}
	}
	if p.addsUp() {
		p.ticks, err = p.followTicks(ctx, env, func(done float64) { progress(everyTick, done, func() {}) })
	}
	return err
}

// shareDone turns a stage's progress into the page's.
func (p *page) shareDone(stage int, done float64, provesView bool) float64 {
	const runsPerTick = 4
	var work [stages]float64
	work[wholeRange] = float64(p.Work())
	if provesView {
		work[zoomedView] = min(work[wholeRange], float64(p.runsIn(p.from, p.to)))
	}
	if p.addsUp() {
		work[everyTick] = runsPerTick * float64(ticksOf(p.args))
	}
	passed := done * work[stage]
	for _, earlier := range work[:stage] {
		passed += earlier
	}
	return passed / (work[wholeRange] + work[zoomedView] + work[everyTick])
}

// input returns the value to follow: the user's, or else the worst there is.
func (p *page) input() float32 {
	if p.hasValue {
		return p.value
	}
	return p.proof.Witness
}

func (p *page) span() string { return p.units.span(p.Min, p.Max) }

func (p *page) report() *report.Report {
	found := p.faults()
	r := &report.Report{Equivalents: p.equivalents()}
	r.Verdict, r.Detail = p.verdict(found)
	p.addValues(r)
	p.addWarnings(r, found)
	if step := p.nextStep(found); step.URL != "" {
		r.Add(report.Section{ID: "next", Body: []report.Block{report.Choices{step}}})
	}
	r.Add(p.roundTrip())
	if p.data != nil {
		p.data.addTo(r, p.args, p.linkTo)
	}
	if p.ticks != nil {
		r.Add(p.tickSections(p.ticks)...)
	}
	r.Add(p.errorChart(), p.byBits())
	r.Add(p.lesson()...)
	if p.proof.Complete {
		addSource(r, p.args, p.site, p.Codec, p.proof)
	}
	r.Add(p.codeTable())
	return r
}

func (p *page) equivalents() map[string]string {
	if !p.Kind().Takes("steps") {
		return nil
	}
	return map[string]string{
		"bits":       strconv.Itoa(min(p.Width, 31)),
		"steps":      strconv.FormatInt(p.Count, 10),
		"resolution": quant.Text(p.AsResolution()),
	}
}

func (p *page) addValues(r *report.Report) {
	proof := p.proof
	r.Set("bits", p.Width, report.Exact)
	r.Set("floats_covered", proof.Floats, report.Exact)
	if p.hasValue {
		r.Set("code", p.Encode(p.value), report.Exact)
		r.Set("decoded", p.RoundTrip(p.value), report.Exact)
	}
	if !proof.Complete {
		r.Show(report.Value{Known: report.Found, Label: "Worst error so far", Text: p.units.size(proof.MaxError), Tone: report.Bad})
		r.Show(report.Value{Known: report.Exact, Label: "Floats covered", Text: show.RoughlyDown(float64(proof.Floats))})
		return
	}
	if p.relative.known() {
		value := p.relative.value()
		value.Label = labelIf(p.units.quantity != aUV, value.Label) // a texel is the same size everywhere
		r.Show(value)
	}
	r.Show(worstError(p.units, proof, p.args.With("value", quant.Text(proof.Witness))))
	if p.Step > 0 {
		r.Show(report.Value{Key: "step", Data: p.Step, Known: report.Exact, Label: "Step", Text: p.units.size(p.Step)})
	}
	r.Show(meanError(p.units, proof))
	r.Show(report.Value{Key: "codes_used", Data: proof.CodesUsed, Known: report.Exact, Label: "Codes used", Text: p.codesUsed()})
	r.Set("witness", proof.Witness, report.Proved)
	r.Set("rms_error", proof.RMSError, report.Exact)
	r.Set("bias", proof.Bias, report.Exact)
	p.addTickValues(r)
}

func worstError(u units, proof quant.Proof, witnessLink string) report.Value {
	value := report.Value{
		Key: "max_error", Data: proof.MaxError, Known: report.Proved,
		Label: "Worst error", Text: u.bound(proof.MaxError),
	}
	if proof.MaxError == 0 {
		value.Tone = report.Good
		return value
	}
	value.Note = "at " + u.value(proof.Witness)
	value.Link = witnessLink
	return value
}

func meanError(u units, proof quant.Proof) report.Value {
	return report.Value{Key: "mean_error", Data: proof.MeanError, Known: report.Exact, Label: "Mean error", Text: u.size(proof.MeanError)}
}

func (p *page) codesUsed() string {
	width := p.Width
	if p.Overflows() {
		width = int(p.Storage)
	}
	if width > 16 {
		return fmt.Sprintf("%s of 2^%d", show.Count(p.proof.CodesUsed), width)
	}
	return show.Count(p.proof.CodesUsed) + " of " + show.Count(1<<width)
}
