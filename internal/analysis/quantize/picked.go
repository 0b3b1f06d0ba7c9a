package quantize

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ulpscope/internal/quant"
	"ulpscope/internal/quant/pick"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// picked is what pick has found so far.
type picked struct {
	pick.Demand
	args     tool.Args
	units    units
	site     string // what links start with outside the page
	result   pick.Result
	data     *dataSummary
	cautions []report.Warning
}

func (p *picked) span() string { return p.units.span(p.Min, p.Max) }

// link opens a codec in quantize, with every parameter that the two tools share.
func (p *picked) link(c *quant.Codec, more ...string) string {
	shared := changedPairs(p.args, quantityParams, sampleParams, sourceParams)
	if p.Bits == 0 && p.Tolerance.Relative == 0 {
		shared = append(shared, "tolerance", p.args.Text("tolerance"))
	}
	return tool.Link("quantize", slices.Concat(pairsOf(c), more, shared)...)
}

// changedPairs lists the names and texts of those parameters that differ from their defaults.
func changedPairs(a tool.Args, groups ...[]tool.Param) (pairs []string) {
	for _, param := range slices.Concat(groups...) {
		if text := a.Text(param.Name); text != param.Default {
			pairs = append(pairs, param.Name, text)
		}
	}
	return pairs
}

func (p *picked) report() *report.Report {
	if !p.result.Won() {
		r := &report.Report{Verdict: fmt.Sprintf("Proving the best codec for %s…", p.span())}
		r.Add(p.chart())
		return r
	}
	c, proof := p.result[0].Codec, p.result[0].Proof
	r := &report.Report{Warnings: slices.Clone(p.cautions), Equivalents: map[string]string{
		"bits":      strconv.Itoa(p.Sent(c.Width)),
		"tolerance": show.Typed(show.RoundUp(proof.MaxError, 4)),
	}}
	r.Verdict, r.Detail = p.verdict()
	saving := "as many as a float"
	if sent := p.Sent(c.Width); sent < 32 {
		saving = show.Percent(1-float64(sent)/32) + " less than a float"
	}
	r.Set("codec", c.Codec, report.Found)
	r.Set("query", queryOf(c), report.Exact)
	r.Show(
		report.Value{Key: "bits", Data: c.Width, Known: report.Exact, Label: "Bits", Note: saving},
		worstError(p.units, proof, p.link(c, "value", quant.Text(proof.Witness))),
		meanError(p.units, proof),
	)
	r.Add(p.winner(), p.chart())
	if p.data != nil {
		// A row shows one codec, and a new search over its range might find another.
		p.data.addTo(r, p.args, func(c *quant.Codec) string { return p.link(c) })
	}
	addSource(r, p.args, p.site, c, proof)
	r.Add(p.table())
	return r
}

func (p *picked) verdict() (verdict, detail string) {
	c := p.result[0].Codec
	bits := show.Plural(c.Width, "bit")
	lead := bits + " are enough"
	switch {
	case p.Bits > 0:
		lead = "The best in " + show.Plural(p.Bits, "bit")
	case c.Width == 1:
		lead = "1 bit is enough"
	case c.Width == 32:
		lead = "It takes all 32 bits"
	}
	assumed := p.Bits == 0 && p.args.Text("tolerance") == usualTolerance
	if assumed {
		lead += " for " + p.units.size(p.Tolerance.Absolute)
	}
	verdict = fmt.Sprintf("%s: %s comes back %s", lead, p.span(), p.accuracy())
	if c.Covers(0) && !c.LosesZero() && p.result[0].Proof.MaxError > 0 {
		verdict += ", and zero stays zero"
	}
	detail = fmt.Sprintf("Use %s%s. Its code is below.", c.Describe(), labelIf(p.Bits > c.Width, ", which needs only "+bits))
	if assumed {
		detail += " That tolerance is only the default: set your own, since each doubling saves about a bit."
	}
	if p.data != nil {
		if trouble := p.data.outsideHeadline(p.units, p.result[0].Proof); trouble != "" {
			return trouble, show.Sentences(verdict+".", detail)
		}
	}
	return verdict + ".", detail
}

func (p *picked) accuracy() string {
	proof, allowed := p.result[0].Proof, p.Tolerance
	switch {
	case proof.MaxError == 0:
		return "exactly"
	case allowed.Relative > 0 && allowed.Absolute == 0:
		return "within " + show.PercentUp(allowed.Relative*proof.Strain)
	case allowed.Relative > 0:
		return fmt.Sprintf("within %s + %s", p.units.bound(allowed.Absolute), show.PercentUp(allowed.Relative))
	}
	return "within " + p.units.bound(proof.MaxError)
}

func (p *picked) winner() report.Section {
	c := p.result[0].Codec
	var facts report.Facts
	for _, setting := range c.Settings() {
		if setting.Name != "min" && setting.Name != "max" && setting.Name != "fused" {
			facts = append(facts, report.Fact{Label: quantizeTool.Param(setting.Name).Label, Text: setting.Text})
		}
	}
	if c.Step > 0 && !c.Kind().Takes("qmin") {
		sent := labelIf(c.Offset != 0, "sent less the lowest, "+show.Count(c.Offset))
		facts = append(facts, report.Fact{Label: "Codes", Text: show.Count(c.Codes()), Note: sent})
	}
	var offers report.Choices
	survival := func(label, offer string, values ...float32) {
		fact := report.Fact{Label: label, Text: "exact", Tone: report.Good}
		if !c.Keeps(values...) {
			var back []string
			for _, x := range values {
				back = append(back, show.F32(c.RoundTrip(x)))
			}
			fact = report.Fact{Label: label, Text: "back as " + strings.Join(back, " and ")}
			offers = append(offers, report.Link{Label: offer, URL: p.args.With("keep", listText(slices.Concat(p.Keep, values)))})
		}
		facts = append(facts, fact)
	}
	if p.Min <= 0 && p.Max >= 0 {
		survival("Zero", "Keep zero", 0)
	}
	survival("The ends", "Keep the ends exact", p.Min, p.Max)
	return report.Section{ID: "winner", Title: "The winner", Hint: c.Kind().Label, Half: true, Body: []report.Block{
		report.Prose(show.Sentences(c.Kind().Purpose, c.Kind().Matches)), facts,
		append(report.Choices{{Label: "See how it works", URL: p.link(c)}}, offers...),
	}}
}
