package world

import (
	"fmt"
	"math"
	"math/big"
	"strconv"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/sim/clock"
)

const (
	shownFrames  = 40
	pairedHeight = 160
	day          = 86_400
	year         = 365 * day
)

var clockTicks = []float64{1e-15, 1e-12, 1e-9, 1e-6, 1e-3, 1, 60, 3600, day, year, 100 * year, 1e4 * year, 1e6 * year}

func (u uptime) uptimeAxis() figure.Axis {
	from, to := widen(1, min(1e9, 16*u.format.Max().Float64()), u.seconds)
	axis := figure.Axis{Label: "uptime", Log: true, From: from, To: to, Format: show.Duration}
	if from > 1e-15 && to < 1e15 {
		axis.Ticks = clockTicks
	}
	return axis
}

func (u uptime) toleranceRule() figure.Rule {
	return figure.Rule{At: approx(u.tolerance), Label: "tolerance " + duration(u.tolerance)}
}

const (
	staircaseTitle = "The gap against uptime, in each format"
	errorsTitle    = "How far off the clock is, against uptime"
)

func (u uptime) staircase() []report.Block {
	plot := figure.Plot{
		Description: fmt.Sprintf("A clock's gap doubles each time its reading does. In %s it is now %s.", u.format.Name,
			duration(u.now.Gap())),
		X:     u.uptimeAxis(),
		Y:     figure.Axis{Label: "gap", Log: true, Format: show.Duration, Ticks: append(clockTicks[:6:6], 3600)},
		Rules: []figure.Rule{u.toleranceRule()}, Drag: "elapsed", DragAt: u.seconds,
	}
	plot.Series = staircases(u.format, plot.X.From, plot.X.To)
	if u.seconds > 0 {
		plot.Marks = []figure.Mark{{X: u.seconds, Y: approx(u.now.Gap()), Label: "you: " + duration(u.now.Gap())}}
	}
	return []report.Block{plot}
}

// errorCurves are how far off a summed clock is, and the most that a cast one can be, against uptime.
type errorCurves struct{ seconds, summed, cast []float64 }

func (u uptime) errorsAlong(axis figure.Axis) (c errorCurves) {
	const samples = 120
	for i := range samples + 1 {
		seconds := logBetween(axis.From, axis.To, float64(i)/samples)
		off := math.NaN()
		if ahead := u.aheadOn(u.summed, clock.Frames(decimal(seconds), u.tick)); ahead != nil {
			off = math.Abs(approx(ahead))
		}
		c.seconds = append(c.seconds, seconds)
		c.summed = append(c.summed, off)
		c.cast = append(c.cast, gapAt(u.format, seconds)/2)
	}
	return c
}

func (u uptime) errors() []report.Block {
	axis := u.uptimeAxis()
	summed := figure.Series{Name: "t += dt", Style: draw.Bad, X: u.curves.seconds, Y: u.curves.summed}
	cast := figure.Series{
		Name: "rounded from an exact clock, at most", Style: draw.Good, X: u.curves.seconds, Y: u.curves.cast,
	}
	plot := figure.Plot{
		Description: fmt.Sprintf("A clock that adds up its frames, beside one rounded from an exact clock. "+
			"The first stops after %s.", durationDown(u.stallTime())),
		X:      axis,
		Y:      figure.Axis{Label: "off by", Log: true, Format: show.Duration, Ticks: append(clockTicks[:6:6], 3600, year)},
		Series: []figure.Series{summed, cast}, Rules: []figure.Rule{u.toleranceRule()}, Drag: "elapsed", DragAt: u.seconds,
		Regions: []figure.Region{{From: approx(u.stallTime()), To: axis.To, Label: "stopped", Style: draw.Bad}},
	}
	if u.ahead != nil && u.ahead.Sign() != 0 {
		plot.Marks = []figure.Mark{{X: u.seconds, Y: math.Abs(approx(u.ahead)), Label: u.driftText()}}
	}
	return []report.Block{plot}
}

func (u uptime) frames() report.Section {
	cast := clock.FrameTimes(u.cast, u.frame, shownFrames)
	summed := clock.FrameTimes(u.summed, u.frame, shownFrames)
	truth := new(big.Rat).Inv(u.tick)
	plot := figure.Plot{
		Description: fmt.Sprintf("Frames that really last %s are measured up to %s off, "+
			"even by a clock rounded from an exact one.",
			duration(truth), show.DurationUp(u.worstFrame(cast))),
		X: figure.Axis{Label: "the next frames"},
		Y: figure.Axis{Label: "frame time", Zero: true, Format: show.Duration},
		Series: []figure.Series{
			frameSeries(figure.Series{Name: "rounded from an exact clock", Style: draw.Input, Form: figure.Bars}, cast),
			frameSeries(figure.Series{Name: "t += dt", Style: draw.Bad + draw.Thick}, summed),
		},
		Rules:  []figure.Rule{{At: approx(truth), Style: draw.Ink}},
		Height: pairedHeight,
	}
	return report.Section{
		ID: "frames", Title: "Frame times", Hint: "as now − last; really " + duration(truth), Half: true, Body: []report.Block{plot},
	}
}

func frameSeries(series figure.Series, times []ieee.Value) figure.Series {
	texts := map[ieee.Value]string{} // the frames take only a few different times
	for i, dt := range times {
		if texts[dt] == "" {
			texts[dt] = readingText(dt)
		}
		addPoint(&series, float64(i+1), dt.Float64())
		series.Notes = append(series.Notes, series.Name+", frame "+strconv.Itoa(i+1)+": "+texts[dt])
	}
	return series
}

// shader draws sin(t) with t rounded, over a window that is short enough to show the steps.
func (u uptime) shader() report.Section {
	const samples, mostSteps, leastWindow = 48, 12, 0.1
	gap := approx(u.now.Gap())
	window := min(max(mostSteps*gap, leastWindow), 4*math.Pi)
	phase := math.Mod(min(u.seconds, 1e15), 2*math.Pi)
	// Package math's last bits differ between processors, and a picture has no use for them.
	wave := func(later float64) float64 { return show.Round(math.Sin(phase+later), 9) }

	truth := figure.Series{Name: "true", Style: draw.Input, Quiet: true}
	for i := range samples + 1 {
		later := window * float64(i) / samples
		addPoint(&truth, later, wave(later))
	}
	got := figure.Series{Name: "with t in " + u.format.Name, Style: draw.Bad, X: truth.X, Y: truth.Y}
	if window < 4*samples*gap { // finer steps would be under a pixel or two wide
		got.Form = figure.Steps
		got.X, got.Y = nil, nil
		for _, step := range clock.Readings(u.format, brief(u.args.Rat("elapsed")), window) {
			addPoint(&got, step.From, wave(step.Reads))
		}
		addPoint(&got, window, got.Y[len(got.Y)-1])
	}
	plot := figure.Plot{
		Description: fmt.Sprintf("The wave holds each value for %s.", duration(u.now.Gap())),
		X:           figure.Axis{Label: "from now", Format: show.Duration},
		Y:           figure.Axis{Label: "sin(t)"},
		Series:      []figure.Series{truth, got},
		Height:      pairedHeight,
	}
	return report.Section{ID: "shader", Title: "A shader's sin(t)", Half: true, Body: []report.Block{plot}}
}
