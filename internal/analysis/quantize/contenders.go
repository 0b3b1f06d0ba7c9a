package quantize

import (
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/quant"
	"ulpscope/internal/quant/pick"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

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
		return "Needs " + labelIf(!c.Proof.Complete, "at least ") + show.Plural(extra, "more bit")
	case p.Bits == 0 && codec.LosesZero() && winner.Codec.Keeps(0):
		return "Same bits, but zero comes back as " + p.units.zeroAs(codec.RoundTrip(0))
	case !c.Proof.Complete:
		return "No better on the inputs tried"
	}
	return p.closeReason(c, extra)
}

// closeReason says why a contender lost that was proved to meet the demand in no more bits than it allows.
func (p *picked) closeReason(c pick.Contender, extraBits int) string {
	winner := p.result[0]
	ours, theirs := winner.Proof.MaxError, c.Proof.MaxError
	if p.Tolerance.Relative > 0 { // what counts is then the share of the tolerance
		ours, theirs = winner.Proof.Strain, c.Proof.Strain
	}
	switch ratio := theirs / ours; {
	case math.IsInf(ratio, 1):
		return "Not exact"
	case ratio >= 1.5:
		return show.Times(ratio) + " the error"
	case ratio > 1.001:
		return show.Sig(100*(ratio-1), 2) + "% more error"
	case ratio > 1 && p.Bits > 0:
		return "A hair more error"
	case extraBits > 0:
		return "The same error in more bits"
	case !pick.Clamps(c.Codec) && pick.Clamps(winner.Codec):
		return "As good, but it does not clamp a value out of range"
	case theirs < ours && winner.Codec.Keeps(p.Min, p.Max) && !c.Codec.Keeps(p.Min, p.Max):
		return "Slightly finer, but the ends do not come back exactly"
	}
	return "As good; the winner is plainer"
}

func (p *picked) table() report.Section {
	table := &report.Table{ID: "contenders", Columns: []report.Column{
		{Key: "codec"}, {Key: "setting", Label: "codec", Words: true}, {Key: "bits", Label: "bits"},
		{Key: "max_error", Label: "worst error"},
		{Key: "share_of_tolerance", Label: labelIf(p.Tolerance.Relative > 0, "× allowed")},
		{Key: "zero_kept", Label: labelIf(p.Min <= 0 && p.Max >= 0, "zero")},
		{Key: "reason", Label: "why it lost", Words: true}, {Key: "query"},
	}}
	unproved := false
	for i, c := range p.result {
		if slices.ContainsFunc(p.result[:i], func(earlier pick.Contender) bool { return earlier.Codec.Spec == c.Codec.Spec }) {
			continue
		}
		worst, share, reason := report.Cell{}, report.Cell{}, report.Cell{Data: "Winner", Tone: report.Good}
		unproved = unproved || !c.Proof.Complete
		if c.Proof.Complete {
			worst = p.units.errorCell(c.Proof.MaxError, report.Proved)
		}
		if c.Proof.Complete && p.Bits == 0 {
			share = units{}.errorCell(c.Proof.Strain, report.Proved)
		}
		if i > 0 {
			reason = report.Cell{Data: p.reason(c)}
		}
		row := table.Add(c.Codec.Codec, c.Codec.Describe(), c.Codec.Width, worst, share, zeroCell(c.Codec), reason, queryOf(c.Codec))
		row.Link, row.Current = p.link(c.Codec), i == 0
	}
	section := report.Section{
		ID: "contenders", Title: "Every contender, and why it lost", Gesture: "click a row to open it",
		Folded: true, Body: []report.Block{table},
	}
	if unproved {
		section.Body = append(section.Body,
			report.Note("A row with no error had lost before its proof, which takes seconds. Open it to prove it."))
	}
	return section
}

// chartedBits is how far past the winner the chart reaches. Wider codecs would squash those that matter.
const chartedBits = 8

// chart sets each contender's bits against its error, or under a relative tolerance against its share of that.
func (p *picked) chart() report.Section {
	relative := p.Tolerance.Relative > 0
	unit := p.units.forChart(p.Tolerance.Absolute)
	if p.Bits > 0 {
		unit = p.units.forChart(p.idealError(float64(p.Bits)))
	}
	plot := figure.Plot{
		Description: "Each contender's bits against its proved worst error. Lower and further left is better.",
		X:           figure.Axis{Label: "bits", Ticks: tool.Whole(0, 33)},
		Y:           figure.Axis{Label: unit.label("worst error"), Log: true},
	}
	met := figure.Series{Name: "other codecs that would do", Form: figure.Dots, Style: draw.Input}
	missed := figure.Series{Name: "ones that would not", Form: figure.Dots, Style: draw.Muted}
	fewest, most := 32.0, 1.0
	for i, c := range p.result {
		if !c.Proof.Complete || math.IsInf(c.Proof.MaxError, 0) || c.Codec.Width > p.result[0].Codec.Width+chartedBits {
			continue
		}
		bits, height := float64(c.Codec.Width), p.plottedError(c)*unit.perOne
		if relative {
			height = max(c.Proof.Strain, 1e-6)
		}
		fewest, most = min(fewest, bits), max(most, bits)
		series := &missed
		if c.Meets {
			series = &met
		}
		series.X = append(series.X, bits)
		series.Y = append(series.Y, height)
		series.Links = append(series.Links, p.link(c.Codec))
		series.Notes = append(series.Notes, fmt.Sprintf("%s: %s, error %s",
			c.Codec.Describe(), show.Plural(c.Codec.Width, "bit"), p.units.bound(c.Proof.MaxError)))
		if i == 0 && c.Meets {
			label := "winner" + labelIf(c.Proof.MaxError == 0, ", exact")
			plot.Marks = []figure.Mark{{X: bits, Y: height, Label: label, Style: draw.Good, Link: p.link(c.Codec)}}
		}
	}
	fewest, most = max(min(fewest, most)-2, 0), max(fewest, most)+1
	plot.Series = slices.DeleteFunc([]figure.Series{met, missed}, func(s figure.Series) bool { return s.X == nil })
	rule := figure.Rule{At: p.Tolerance.Absolute * unit.perOne, Label: "tolerance", Style: draw.Bad}
	if relative { // no even grid is ideal here
		plot.X.From, plot.X.To = fewest, most
		plot.Y.Label = "worst error, as a multiple of what is allowed"
		rule.At = 1
	} else {
		plot.Series = slices.Insert(plot.Series, 0, figure.Series{
			Name: "an ideal even grid", Style: draw.Muted + draw.Thin, Quiet: true,
			X: []float64{fewest, most}, Y: []float64{p.idealError(fewest) * unit.perOne, p.idealError(most) * unit.perOne},
		})
	}
	if p.Bits > 0 {
		rule = figure.Rule{At: float64(p.Bits), Upright: true, Label: "budget", Style: draw.Bad}
	}
	plot.Rules = []figure.Rule{rule}
	return report.Section{ID: "contenders_chart", Title: "Bits against error", Half: p.result.Won(), Body: []report.Block{plot}}
}

// idealError is the worst error of an even grid that wastes nothing.
func (p *picked) idealError(bits float64) float64 {
	return math.Ldexp(float64(p.Max)-float64(p.Min), -int(bits)-1)
}

// plottedError puts an exact result below all that is inexact, since a log axis has no zero.
func (p *picked) plottedError(c pick.Contender) float64 {
	if c.Proof.MaxError > 0 {
		return c.Proof.MaxError
	}
	return min(p.idealError(float64(c.Codec.Width)), quant.Spacing(p.Min, p.Max)) / 4
}
