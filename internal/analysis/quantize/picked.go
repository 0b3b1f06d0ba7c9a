package quantize

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/quant"
	"ulpscope/internal/quant/pick"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// picked is what pick has found so far.
type picked struct {
	pick.Demand
	args   tool.Args
	result pick.Result
	data   *dataSummary
}

// link opens a codec in quantize, with the user's name and file.
func (p *picked) link(c *quant.Codec, more ...string) string {
	return tool.Link("quantize", slices.Concat(pairsOf(c), more,
		[]string{"samples", p.args.Text("samples"), "column", p.args.Text("column"), "name", p.args.Text("name")})...)
}

func (p *picked) report() *report.Report {
	if !p.result.Won() {
		r := &report.Report{Verdict: fmt.Sprintf("Proving the best codec for %s…", interval(p.Min, p.Max))}
		r.Add(p.chart())
		return r
	}
	c, proof := p.result[0].Codec, p.result[0].Proof
	r := &report.Report{Verdict: p.verdict(), Equivalents: map[string]string{
		"bits": strconv.Itoa(p.Sent(c.Width)), "tolerance": show.Typed(show.Round(proof.MaxError*1.001, 4)),
	}}
	saving := "as many as a float"
	if sent := p.Sent(c.Width); sent < 32 {
		saving = show.Percent(1-float64(sent)/32) + " less than a float"
	}
	r.Show(
		report.Value{Key: "codec", Data: c.Codec, Known: report.Found, Label: "Codec", Link: p.link(c)},
		report.Value{Key: "bits", Data: c.Width, Known: report.Exact, Label: "Bits", Note: saving},
		worstError(proof, p.link(c, "value", quant.Text(proof.Witness))),
		report.Value{Key: "mean_error", Data: proof.MeanError, Known: report.Exact, Label: "Mean error", Text: show.Sig(proof.MeanError, 3)},
	)
	r.Set("query", queryOf(c), report.Exact)
	p.addWarnings(r)
	r.Add(p.winner(), p.chart(), p.table())
	if p.data != nil {
		p.data.addTo(r, p.args, func(c *quant.Codec) string { return p.args.With("min", quant.Text(c.Min), "max", quant.Text(c.Max)) })
	}
	addSource(r, p.args, c, proof)
	return r
}

func (p *picked) verdict() string {
	c, worst := p.result[0].Codec, p.result[0].Proof.MaxError
	within := "within " + show.Up(worst, 4)
	switch {
	case worst == 0:
		within = "exactly"
	case p.Tolerance.Relative > 0 && p.Tolerance.Absolute == 0:
		within = "within " + show.Up(100*p.Tolerance.Relative*p.result[0].Proof.Strain, 3) + "%"
	case p.Tolerance.Relative > 0:
		within = fmt.Sprintf("within %s + %s%%", show.Num(p.Tolerance.Absolute), show.Num(100*p.Tolerance.Relative))
	}
	return fmt.Sprintf("%s: %s brings %s back %s.", show.Plural(c.Width, "bit"), c.Describe(), interval(p.Min, p.Max), within)
}

func (p *picked) keepLink(values ...float32) string {
	var texts []string
	for _, x := range slices.Concat(p.Keep, values) {
		if text := quant.Text(x); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return p.args.With("keep", strings.Join(texts, ";"))
}

func (p *picked) addWarnings(r *report.Report) {
	c := p.result[0].Codec
	if p.Min <= 0 && p.Max >= 0 && !c.Keeps(0) {
		r.Warn(report.Warning{Code: "zero-lost", Title: "Zero does not survive.", Message: fmt.Sprintf("It comes back as %s.", returned(c.RoundTrip(0))),
			Fix: report.Link{Label: "Keep zero", URL: p.keepLink(0)}})
	}
	if twin := p.clampingTwin(); twin != nil {
		r.Warn(report.Warning{Code: "no-clamp", Title: "The winner does not clamp.",
			Message: fmt.Sprintf("A value outside the range gets a code outside its %s. The %s codec clamps, in the same bits, and is within %s.",
				show.Plural(c.Width, "bit"), twin.Codec.Codec, show.Up(twin.Proof.MaxError, 4)),
			Fix: report.Link{Label: "Use the one that clamps", URL: "/quantize?" + queryOf(twin.Codec)}})
	}
	if p.Tolerance.Relative > 0 && p.Tolerance.Absolute == 0 && p.Min <= 0 && p.Max >= 0 {
		floor := show.Round(p.Tolerance.Relative*float64(c.Limit)/1000, 1)
		r.Warn(report.Warning{Code: "relative-near-zero", Title: "A relative tolerance reaches down to 1e-45.",
			Message: "The range includes zero, so bits are spent on values too small to matter.",
			Fix:     report.Link{Label: "Also allow an error of " + show.Num(floor), URL: p.args.With("tolerance", show.Typed(floor))}})
	}
	if p.data != nil && p.data.clamped > 0 {
		title, message := p.data.explainOutside()
		r.Warn(report.Warning{Code: "samples-clamped", Title: title, Message: message, Fix: report.Link{Label: "Cover all of it", URL: p.args.With(
			"min", quant.Text(min(p.Min, roundOutward(p.data.least(), -1))), "max", quant.Text(max(p.Max, roundOutward(p.data.most(), 1))))}})
	}
}

// clampingTwin returns a codec that clamps and is all but as good, if the winner is fixed, which does not.
func (p *picked) clampingTwin() *pick.Contender {
	winner := p.result[0]
	for i, c := range p.result {
		if !pick.Clamps(winner.Codec) && pick.Clamps(c.Codec) &&
			c.Meets && c.Proof.Complete && c.Codec.Width == winner.Codec.Width && c.Proof.MaxError <= 1.01*winner.Proof.MaxError {
			return &p.result[i]
		}
	}
	return nil
}

func (p *picked) winner() report.Section {
	c := p.result[0].Codec
	var facts report.Facts
	for _, setting := range c.Settings() {
		if setting.Name != "min" && setting.Name != "max" && setting.Name != "fused" {
			facts = append(facts, report.Fact{Label: strings.ReplaceAll(setting.Name, "_", " "), Text: setting.Text})
		}
	}
	if c.Step > 0 {
		facts = append(facts, report.Fact{Label: "codes", Text: show.Count(c.Codes()), Note: labelIf(c.Offset != 0, "sent less the lowest, "+show.Count(c.Offset))})
	}
	var offers report.Choices
	survival := func(label, offer string, values ...float32) {
		fact := report.Fact{Label: label, Text: "exact", Tone: report.Good}
		if !c.Keeps(values...) {
			var back []string
			for _, x := range values {
				back = append(back, quant.Near(float64(c.RoundTrip(x)), c.Step))
			}
			fact.Text, fact.Tone = strings.Join(back, " and "), report.Bad
			offers = append(offers, report.Link{Label: offer, URL: p.keepLink(values...)})
		}
		facts = append(facts, fact)
	}
	if p.Min <= 0 && p.Max >= 0 {
		survival("zero", "Keep zero", 0)
	}
	survival("the ends", "Keep the ends", p.Min, p.Max)
	return report.Section{ID: "winner", Title: "The winner", Hint: c.Kind().Label, Half: true, Body: []report.Block{
		report.Prose(strings.TrimSpace(c.Kind().Purpose + " " + c.Kind().Matches)), facts,
		append(report.Choices{{Label: "See how it works", URL: p.link(c)}}, offers...),
	}}
}

// reason says why a contender lost.
func (p *picked) reason(c pick.Contender) string {
	winner, codec := p.result[0], c.Codec
	extra := p.Sent(codec.Width) - p.Sent(winner.Codec.Width)
	lost := slices.IndexFunc(p.Keep, func(x float32) bool { return !codec.Keeps(x) })
	switch {
	case p.Bits > 0 && p.Sent(codec.Width) > p.Bits:
		return "Needs at least " + show.Plural(p.Sent(codec.Width), "bit")
	case lost >= 0:
		return fmt.Sprintf("%s comes back as %s", show.F32(p.Keep[lost]), show.F32(codec.RoundTrip(p.Keep[lost])))
	case !c.Meets:
		return "Misses the tolerance at every usable width"
	case p.Bits == 0 && extra > 0:
		return "Needs " + labelIf(!c.Proof.Complete, "at least ") + strings.Replace(show.Plural(extra, "bit"), " ", " more ", 1)
	case p.Bits == 0 && codec.Min <= 0 && codec.Max >= 0 && !codec.Keeps(0) && winner.Codec.Keeps(0):
		return "Same bits, but zero comes back as " + returned(codec.RoundTrip(0))
	case !c.Proof.Complete:
		return "No better on the inputs tried"
	case pick.Outclamps(winner, c):
		return "As good, but it does not clamp a value out of range"
	}
	switch ratio := c.Proof.MaxError / winner.Proof.MaxError; {
	case math.IsInf(ratio, 1):
		return "Not exact"
	case ratio >= 1.5:
		return show.Times(ratio) + " the error"
	case ratio > 1.001:
		return show.Sig(100*(ratio-1), 2) + "% more error"
	case ratio > 1 && p.Bits > 0:
		return "A hair more error"
	case extra > 0:
		return "The same error in more bits"
	}
	if c.Proof.MaxError < winner.Proof.MaxError && winner.Codec.Keeps(p.Min, p.Max) && !codec.Keeps(p.Min, p.Max) {
		return "Slightly finer, but the ends do not come back exactly"
	}
	return "As good; the winner is plainer"
}

func (p *picked) table() report.Section {
	table := &report.Table{ID: "contenders", Columns: []report.Column{
		{Key: "codec"}, {Key: "setting", Label: "codec", Words: true}, {Key: "bits", Label: "bits"}, {Key: "max_error", Label: "worst error"},
		{Key: "share_of_tolerance", Label: labelIf(p.Tolerance.Relative > 0, "× allowed")},
		{Key: "zero_kept", Label: labelIf(p.Min <= 0 && p.Max >= 0, "zero")}, {Key: "reason", Label: "why it lost", Words: true}, {Key: "query"},
	}}
	unproved := false
	for i, c := range p.result {
		if slices.ContainsFunc(p.result[:i], func(earlier pick.Contender) bool { return earlier.Codec.Spec == c.Codec.Spec }) {
			continue
		}
		worst, share, reason := report.Cell{}, report.Cell{}, report.Cell{Data: "Winner", Tone: report.Good}
		if unproved = unproved || !c.Proof.Complete; c.Proof.Complete {
			if worst = errorCell(c.Proof.MaxError, report.Proved); p.Bits == 0 {
				share = errorCell(c.Proof.Strain, report.Proved)
			}
		}
		if i > 0 {
			reason = report.Cell{Data: p.reason(c)}
		}
		row := table.Add(c.Codec.Codec, c.Codec.Describe(), c.Codec.Width, worst, share, zeroCell(c.Codec), reason, queryOf(c.Codec))
		row.Link, row.Current = p.link(c.Codec), i == 0
	}
	section := report.Section{ID: "contenders", Title: "Every contender", Hint: "each error is proved; click a row to open it", Body: []report.Block{table}}
	if unproved {
		section.Body = append(section.Body, report.Note("A row with no error had lost before its proof, which takes seconds. Open it to prove it."))
	}
	return section
}

func (p *picked) chart() report.Section {
	met := figure.Series{Name: "meets the demand", Form: figure.Dots, Style: draw.Input}
	missed := figure.Series{Name: "does not", Form: figure.Dots, Style: draw.Muted}
	fewest, most, relative := 32.0, 1.0, p.Tolerance.Relative > 0
	var marks []figure.Mark
	ideal := func(bits float64) float64 { return math.Ldexp(float64(p.Max)-float64(p.Min), -int(bits)-1) }
	for i, c := range p.result {
		series, bits, worst := &missed, float64(c.Codec.Width), c.Proof.MaxError
		if !c.Proof.Complete || math.IsInf(worst, 0) {
			continue
		}
		if c.Meets {
			series = &met
		}
		if relative {
			worst = max(c.Proof.Strain, 1e-6)
		}
		fewest, most = min(fewest, bits), max(most, bits)
		if worst == 0 { // a log axis has no zero, so exact results lie below all that is inexact
			worst = min(ideal(bits), quant.Spacing(p.Min, p.Max)) / 4
		}
		series.X, series.Y, series.Links = append(series.X, bits), append(series.Y, worst), append(series.Links, p.link(c.Codec))
		series.Notes = append(series.Notes, fmt.Sprintf("%s: %s, error %s", c.Codec.Describe(), show.Plural(c.Codec.Width, "bit"), show.Up(c.Proof.MaxError, 4)))
		if i == 0 && c.Meets {
			marks = []figure.Mark{{X: bits, Y: worst, Label: "winner" + labelIf(c.Proof.MaxError == 0, ", exact"), Style: draw.Good, Link: p.link(c.Codec)}}
		}
	}
	fewest, most = max(min(fewest, most)-2, 0), max(fewest, most)+1
	limit := figure.Series{Name: "an ideal even grid", Style: draw.Muted + draw.Thin, Quiet: true, X: []float64{fewest, most}, Y: []float64{ideal(fewest), ideal(most)}}
	plot := figure.Plot{
		Description: "Each contender's bits against its proved worst error. Lower and further left is better.",
		X:           figure.Axis{Label: "bits", Ticks: tool.Whole(0, 33)}, Y: figure.Axis{Label: "worst error", Log: true},
		Series: slices.DeleteFunc([]figure.Series{limit, met, missed}, func(s figure.Series) bool { return s.X == nil }), Marks: marks,
	}
	switch {
	case p.Bits > 0:
		plot.Rules = []figure.Rule{{At: float64(p.Bits), Upright: true, Label: "budget", Style: draw.Bad}}
	case relative: // no even grid is ideal here
		plot.X.From, plot.X.To, plot.Y.Label, plot.Series = fewest, most, "worst error, as a multiple of what is allowed", plot.Series[1:]
		plot.Rules = []figure.Rule{{At: 1, Label: "tolerance", Style: draw.Bad}}
	default:
		plot.Rules = []figure.Rule{{At: p.Tolerance.Absolute, Label: "tolerance", Style: draw.Bad}}
	}
	return report.Section{ID: "contenders_chart", Title: "Bits against error", Half: p.result.Won(), Body: []report.Block{plot}}
}
