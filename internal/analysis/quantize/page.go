package quantize

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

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
	trial bool // it only tests a cure, and will have no proof

	proof    quant.Proof
	from, to float32     // the error chart's view
	view     quant.Proof // of that view
	others   others
	ticks    *tickRecord
	data     *dataSummary
}

func runQuantize(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
	c, err := codecOf(a)
	if err != nil {
		return nil, err
	}
	p := &page{Codec: c, args: a, proof: quant.Proof{Witness: c.Max}}
	if err := p.checkInputs(); err != nil {
		return nil, err
	}
	p.from, p.to = p.zoom()
	if p.others, err = tool.Remember(ctx, env, fmt.Sprint("others ", queryOf(c), " ", a.Bool("all_widths")), func() (others, error) { return p.findOthers(ctx) }); err != nil {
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
	if code := p.Encode(float32Of(p.args, "value")); p.Kind().Unclamped &&
		max(code, -code) == quant.MaxCode && !p.Covers(float32Of(p.args, "value")) {
		return tool.Invalid("value", "That value's code is beyond the limit of ±2^53. Use a value nearer to %s.", interval(p.Min, p.Max))
	}
	if ticksOf(p.args) > mostTicks {
		return tool.Invalid("duration", "That is more than the limit of 100 million ticks. Use a duration of %s or less.",
			show.Duration(mostTicks/p.args.Float("tick")*0.99))
	}
	return nil
}

// compute proves the range and the zoomed view, then follows the ticks, with progress shared out by their work.
func (p *page) compute(ctx context.Context, env tool.Env) (err error) {
	work := []float64{float64(p.Work()), 0, 4 * float64(ticksOf(p.args))}
	zoomed := p.zoomed() && !p.drawsEachRun()
	if zoomed {
		work[1] = min(work[0], float64(p.runsIn(p.from, p.to)))
	}
	progress := func(stage int, done float64, update func()) {
		passed := done * work[stage]
		for _, earlier := range work[:stage] {
			passed += earlier
		}
		env.Progress(passed/(work[0]+work[1]+work[2]), func() *report.Report { update(); return p.report() })
	}
	prove := func(stage int, from, to float32, into *quant.Proof) (err error) {
		*into, err = tool.Remember(ctx, env, fmt.Sprint("proof ", queryOf(p.Codec), " ", from, " ", to), func() (quant.Proof, error) {
			return p.Prove(ctx, quant.Options{From: from, To: to, Bands: bands, Progress: func(done float64, partial func() quant.Proof) {
				progress(stage, done, func() { *into = partial() })
			}})
		})
		return err
	}
	if err := prove(0, p.Min, p.Max, &p.proof); err != nil {
		return err
	}
	if zoomed {
		if err := prove(1, p.from, p.to, &p.view); err != nil {
			return err
		}
	}
	p.ticks, err = p.followTicks(ctx, env, func(done float64) { progress(2, done, func() {}) })
	return err
}

// input returns the value to follow: the user's, or else the worst there is.
func (p *page) input() float32 {
	if p.args.Has("value") {
		return float32Of(p.args, "value")
	}
	return p.proof.Witness
}

func (p *page) report() *report.Report {
	r := &report.Report{Verdict: p.verdict(), Detail: p.detail(), Equivalents: p.equivalents()}
	p.addValues(r)
	p.addWarnings(r)
	r.Add(p.roundTrip())
	if p.data != nil {
		p.data.addTo(r, p.args, p.linkTo)
	}
	// Whoever sets a duration or a rate has come for the summed errors.
	ticksFirst := p.args.Float("duration") != 10 || p.args.Float("tick") != 60
	if ticksFirst {
		p.addTicks(r)
	}
	r.Add(p.errorChart(), p.byBits())
	r.Add(p.lesson()...)
	if p.proof.Complete {
		addSource(r, p.args, p.Codec, p.proof)
	}
	if !ticksFirst {
		p.addTicks(r)
	}
	r.Add(p.codeTable())
	return r
}

func (p *page) verdict() string {
	bits, span := show.Plural(p.Width, "bit"), interval(p.Min, p.Max)
	if p.Kind().SignApart && p.Min < 0 {
		bits += " and a sign"
	}
	switch worst := p.proof.MaxError; {
	case !p.proof.Complete:
		return fmt.Sprintf("%s. Proving the error of every value in %s…", bits, span)
	case math.IsInf(worst, 1):
		return fmt.Sprintf("%s, but %s comes back as %s.", bits, show.F32(p.proof.Witness), returned(p.RoundTrip(p.proof.Witness)))
	case p.Overflows():
		return fmt.Sprintf("%s, stored in %d. Values in %s come back wrong by up to %s.", bits, p.Storage, span, show.Up(worst, 4))
	case worst == 0:
		return fmt.Sprintf("%s. Every float32 in %s comes back exactly.", bits, span)
	default:
		return fmt.Sprintf("%s. Every value in %s comes back within %s.", bits, span, show.Up(worst, 4))
	}
}

func (p *page) detail() string {
	if p.Resolution == 0 {
		return ""
	}
	return fmt.Sprintf("A resolution of %s makes %s, so it needs %s.", show.F32(p.Resolution), show.Plural(p.Codes(), "code"), show.Plural(p.Width, "bit"))
}

func (p *page) equivalents() map[string]string {
	if !p.Kind().Takes("steps") {
		return nil
	}
	return map[string]string{
		"bits": strconv.Itoa(min(p.Width, 31)), "steps": strconv.FormatInt(p.Count, 10), "resolution": quant.Text(p.AsResolution()),
	}
}

func (p *page) addValues(r *report.Report) {
	r.Set("bits", p.Width, report.Exact)
	proof := p.proof
	if proof.Complete {
		r.Show(worstError(proof, p.args.With("value", quant.Text(proof.Witness))))
		r.Set("witness", proof.Witness, report.Proved)
		r.Set("rms_error", proof.RMSError, report.Exact)
		r.Set("bias", proof.Bias, report.Exact)
		r.Show(report.Value{Key: "codes_used", Data: proof.CodesUsed, Known: report.Exact, Label: "Codes used", Text: p.codesUsed()})
	} else {
		r.Show(report.Value{Known: report.Found, Label: "Worst error so far", Text: show.Sig(proof.MaxError, 8), Tone: report.Bad})
	}
	if p.Step > 0 {
		r.Show(report.Value{Key: "step", Data: p.Step, Known: report.Exact, Label: "Step"})
	}
	if proof.Complete {
		r.Show(report.Value{Key: "mean_error", Data: proof.MeanError, Known: report.Exact, Label: "Mean error",
			Text: show.Sig(proof.MeanError, 3), Note: "RMS " + show.Sig(proof.RMSError, 3)})
	}
	r.Show(report.Value{Key: "floats_covered", Data: proof.Floats, Known: report.Exact, Label: "Floats covered", Text: show.Roughly(float64(proof.Floats))})
	if p.args.Has("value") {
		r.Set("code", p.Encode(p.input()), report.Exact)
		r.Set("decoded", p.RoundTrip(p.input()), report.Exact)
	}
}

func worstError(proof quant.Proof, witnessLink string) report.Value {
	value := report.Value{Key: "max_error", Data: proof.MaxError, Known: report.Proved, Label: "Worst error", Text: show.Up(proof.MaxError, 8), Tone: report.Good}
	if proof.MaxError > 0 {
		value.Tone, value.Note, value.Link = report.Bad, "at "+show.F32(proof.Witness), witnessLink
	}
	return value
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

// interval leaves its ends ungrouped, so that its one comma parts them.
func interval(low, high float32) string {
	return "[" + strings.ReplaceAll(show.F32(low), ",", "") + ", " + strings.ReplaceAll(show.F32(high), ",", "") + "]"
}

// returned words a decoded value for a sentence.
func returned(y float32) string {
	switch {
	case y != y:
		return "NaN"
	case math.IsInf(float64(y), 1):
		return "infinity"
	case math.IsInf(float64(y), -1):
		return "minus infinity"
	}
	return show.Num(float64(y))
}
