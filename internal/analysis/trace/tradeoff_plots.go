package trace

import (
	"fmt"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

func (p *page) addTradeoffs() {
	if len(p.tradeoffs.curves) > 0 {
		p.Add(p.toleranceSection())
	}
	if len(p.tradeoffs.ages) > 1 {
		p.Add(p.ageSection())
	}
}

func signedPercent(percent float64) string { return show.Signed(show.Round(percent, 2)) + "%" }

func (p *page) toleranceSection() report.Section {
	plot := figure.Plot{
		X: figure.Axis{Label: "tolerance", Log: true, Ticks: toleranceFactors, From: 0.22, To: 4.5,
			Format: func(factor float64) string { return "×" + show.Num(factor) }},
		Y: figure.Axis{Label: "packet size", Format: signedPercent, Zero: true},
	}
	for _, c := range p.tradeoffs.curves {
		t := p.tolerances[c.field]
		dots := figure.Series{Form: figure.Dots, Style: fieldStyle(c.field), X: toleranceFactors}
		for i, factor := range toleranceFactors {
			change := 100 * (c.shares[i] - 1)
			dots.Y = append(dots.Y, change)
			within := t.text(t.size*factor, p.args.Metres())
			dots.Notes = append(dots.Notes, fmt.Sprintf("%s within %s: %s", t.field, within, signedPercent(change)))
			dots.Links = append(dots.Links, p.withTolerances(p.scaled(c.field, factor)))
		}
		line := figure.Series{Name: t.field, Style: dots.Style, X: dots.X, Y: dots.Y, Quiet: true}
		plot.Series = append(plot.Series, line, dots)
		plot.Description += "The payload with " + dots.Notes[len(dots.Notes)-1] + ". "
	}
	note := report.Note("Each dot is an estimate, from a quick tuning on an excerpt.")
	return report.Section{
		ID:      "tolerances",
		Title:   "What precision costs",
		Gesture: "click a dot to take it",
		Half:    true,
		Body:    []report.Block{plot, note},
	}
}

func (p *page) ageSection() report.Section {
	t := p.tradeoffs
	dots := figure.Series{Form: figure.Dots, Style: draw.Good, X: t.ages}
	for i, age := range t.ages {
		rate := p.bytesPerSecond(t.byAge[i])
		dots.Y = append(dots.Y, rate*8/1000)
		old := fmt.Sprintf("%s old (%s)", show.Plural(int(age), "tick"), show.Duration(age/p.args.Float("tick")))
		dots.Notes = append(dots.Notes, old+": "+lineRate(rate))
		dots.Links = append(dots.Links, p.args.With("lag", show.Typed(age)))
	}
	newest, oldest := dots.Notes[0], dots.Notes[len(dots.Notes)-1]
	plot := figure.Plot{
		Description: fmt.Sprintf("A client's bandwidth with a baseline %s, and %s.", newest, oldest),
		X:           figure.Axis{Label: "lag, ticks", Zero: true},
		Y:           figure.Axis{Label: "kbit/s a client", Zero: true},
		Series:      []figure.Series{{Style: draw.Good, X: dots.X, Y: dots.Y, Quiet: true}, dots},
		Rules: []figure.Rule{
			{At: float64(p.feed.Schema.Model.Lag), Upright: true, Label: "tuned for", Style: draw.Input + draw.Dashed},
		},
	}
	note := "The same code at every lag, as when a client's ping changes."
	if !t.allTicks {
		note += " Other ages are sent on an excerpt."
	}
	return report.Section{ID: "ages", Title: "What lag costs", Half: true, Body: []report.Block{plot, report.Note(note)}}
}
