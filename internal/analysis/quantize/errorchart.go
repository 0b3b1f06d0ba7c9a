package quantize

import (
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// mostTeeth is how many runs the error chart draws one by one.
const mostTeeth = 64

// zoom returns the part of the range that the error chart shows.
func (p *page) zoom() (from, to float32) {
	from, to = p.Min, p.Max
	if p.args.Has("zoom_min") {
		from = max(from, float32Of(p.args, "zoom_min"))
	}
	if p.args.Has("zoom_max") {
		to = min(to, float32Of(p.args, "zoom_max"))
	}
	if from == to { // a sweep narrower than the gap between floats
		from, to = max(p.Min, quant.Next(from, -2)), min(p.Max, quant.Next(to, 2))
	}
	if from >= to {
		return p.Min, p.Max
	}
	return from, to
}

func (p *page) zoomed() bool { return p.from != p.Min || p.to != p.Max }

func (p *page) runsIn(from, to float32) int64 {
	return min(quant.Floats(from, to), p.Slot(to)-p.Slot(from)+1)
}

func (p *page) drawsEachRun() bool { return p.runsIn(p.from, p.to) <= mostTeeth }

func (p *page) errorChart() report.Section {
	section := report.Section{ID: "errors", Title: "Error across the range", Gesture: "sweep to zoom", Half: true}
	proof := p.proof
	if p.zoomed() {
		proof, section.Hint = p.view, "zoomed to "+p.units.span(p.from, p.to)
		section.Actions = []report.Link{{Label: "Reset", URL: p.args.With("zoom_min", "", "zoom_max", "")}}
	}
	if p.drawsEachRun() {
		section.Body = []report.Block{p.errorPlot(p.from, p.to, p.teeth(p.from, p.to), 240)}
		return section
	}
	// Too many teeth to draw: show the band that they fill, and then a few of them.
	section.Body = []report.Block{p.errorPlot(p.from, p.to, p.envelope(proof.Bands, p.runsIn(p.from, p.to)), 130)}
	if from, to, ok := p.closeUp(); ok {
		plot := p.errorPlot(from, to, p.teeth(from, to), 70)
		plot.Y.Label, plot.Rules = "close up", nil
		plot.Marks = slices.DeleteFunc(plot.Marks, func(mark figure.Mark) bool { return mark.Style != draw.Input })
		section.Body = append(section.Body, plot)
	}
	return section
}

// closeUp returns a dozen steps around the value.
func (p *page) closeUp() (from, to float32, ok bool) {
	x := max(p.from, min(p.input(), p.to))
	span := 12 * max(p.StepAt(x), quant.Gap(x))
	start := max(float64(p.from), min(float64(x)-span/2, float64(p.to)-span))
	from, to = float32(start), float32(min(start+span, float64(p.to)))
	return from, to, from < to && p.runsIn(from, to) <= mostTeeth && !math.IsInf(p.Miss(x), 0)
}

func (p *page) errorPlot(from, to float32, series figure.Series, height float64) figure.Plot {
	unit := p.units.forChart(p.proof.MaxError)
	for _, errors := range [][]float64{series.Y, series.Low} {
		for i := range errors {
			errors[i] *= unit.perOne
		}
	}
	plot := figure.Plot{
		Description: fmt.Sprintf("The decoded value less the input, for every input from %s to %s.", show.F32(from), show.F32(to)),
		X:           figure.Axis{From: float64(from), To: float64(to)}, Y: figure.Axis{Zero: true, Label: unit.name},
		Series: []figure.Series{series}, ZoomFrom: "zoom_min", ZoomTo: "zoom_max", Height: height, Empty: "Nothing finite to draw.",
		Regions: lostRegions(p.proof.Bands),
	}
	if !p.proof.Complete {
		plot.Empty = "Proving…"
	}
	if half := p.Textbook() * unit.perOne; half > 0 && !p.Kind().Truncates {
		plot.Rules = []figure.Rule{{At: half}, {At: -half}}
		if tick := show.Round(half, 3); p.proof.Complete && p.proof.MaxError < 1.1*p.Textbook() {
			plot.Y.From, plot.Y.To = -1.15*half, 1.15*half
			if plot.Y.Ticks = []float64{-tick, 0, tick}; height > 200 {
				plot.Y.Ticks = []float64{-tick, -tick / 2, 0, tick / 2, tick}
			}
		}
	}
	mark := func(x float32, label string, style draw.Style) {
		if x >= from && x <= to {
			plot.Marks = append(plot.Marks, figure.Mark{X: float64(x), Y: p.Miss(x) * unit.perOne, Label: label, Style: style})
		}
	}
	if p.LosesZero() {
		mark(0, p.comesBack(0), draw.Bad)
	} else if p.proof.MaxError > 0 {
		mark(p.proof.Witness, "worst", draw.Bad)
	}
	if p.args.Has("value") {
		mark(p.input(), show.F32(p.input()), draw.Input)
	}
	return plot
}

// teeth draws each run as a line, or each float as a dot when there are few enough to tell apart.
func (p *page) teeth(from, to float32) figure.Series {
	series := figure.Series{Style: draw.Bad}
	add := func(x float32) {
		series.X = append(series.X, float64(x))
		series.Y = append(series.Y, p.Miss(x))
		series.Notes = append(series.Notes, fmt.Sprintf("%s → code %s → %s, error %s",
			show.F32(x), show.Count(p.Encode(x)), show.F32(p.RoundTrip(x)), p.units.signed(p.Miss(x))))
	}
	if floats := quant.Floats(from, to); floats <= 4*mostTeeth {
		series.Form = figure.Dots
		for n := range floats {
			add(quant.Next(from, n))
		}
		return series
	}
	if p.runsIn(from, to) > mostTeeth/2 {
		series.Style += draw.Thin
	}
	for run := range p.Runs(from, to) {
		add(run.From)
		add(run.To)
		// NaN breaks the line between runs.
		series.X = append(series.X, float64(run.To))
		series.Y = append(series.Y, math.NaN())
		series.Notes = append(series.Notes, "")
	}
	return series
}

// envelope fills between the least and greatest error of each band. Bands too narrow to hold a whole run are
// joined first, since they would catch its ends by turns and draw a ripple that is not there.
func (p *page) envelope(narrow []quant.Band, runs int64) figure.Series {
	var bands []quant.Band
	for group := range slices.Chunk(narrow, 1+int(3*int64(len(narrow))/(2*runs))) {
		joined := group[0]
		for _, band := range group[1:] {
			joined = quant.Band{From: joined.From, To: band.To, Low: min(joined.Low, band.Low), High: max(joined.High, band.High)}
		}
		bands = append(bands, joined)
	}
	series := figure.Series{Form: figure.Band, Style: draw.Bad}
	for i, band := range bands {
		if band.Low > band.High || math.IsInf(band.High, 0) {
			continue
		}
		x := (band.From + band.To) / 2
		switch i {
		case 0:
			x = band.From
		case len(bands) - 1:
			x = band.To
		}
		series.X = append(series.X, x)
		series.Y = append(series.Y, band.High)
		series.Low = append(series.Low, band.Low)
		series.Notes = append(series.Notes,
			fmt.Sprintf("%s to %s near %s", p.units.signed(band.Low), p.units.signed(band.High), quant.Near(x, band.To-band.From)))
	}
	return series
}

// lostRegions shades the inputs that do not come back finite.
func lostRegions(bands []quant.Band) (regions []figure.Region) {
	for _, band := range bands {
		if !math.IsInf(band.High, 1) {
			continue
		}
		if last := len(regions) - 1; last >= 0 && regions[last].To == band.From {
			regions[last].To = band.To
		} else {
			regions = append(regions, figure.Region{From: band.From, To: band.To, Label: "overflows", Style: draw.Amber})
		}
	}
	return regions
}
