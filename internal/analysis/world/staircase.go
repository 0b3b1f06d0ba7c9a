package world

import (
	"math"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/ieee"
	"ulpscope/internal/show"
)

// compared returns the three common formats, and the chosen one if it is another.
func compared(chosen ieee.Format) []ieee.Format {
	formats := []ieee.Format{ieee.F16, ieee.F32, ieee.F64}
	if !slices.Contains(formats, chosen) {
		formats = append(formats, chosen)
	}
	return formats
}

// staircases returns each compared format's gap against magnitude.
func staircases(chosen ieee.Format, from, to float64) []figure.Series {
	var all []figure.Series
	for i, f := range compared(chosen) {
		style := draw.Ink
		if f != chosen {
			style = []draw.Style{draw.Amber, draw.Violet, draw.Teal}[i] + draw.Thin
		}
		all = append(all, staircase(f, from, to, style))
	}
	return all
}

func staircase(f ieee.Format, from, to float64, style draw.Style) figure.Series {
	const mostSteps = 80
	low, high := math.Ilogb(from), math.Ilogb(to)+1
	largest := f.Max().Float64()
	series := figure.Series{Name: f.Name, Form: figure.Steps, Style: style}
	for exponent := low; exponent <= min(high, f.MaxExp()+1); exponent += 1 + (high-low)/mostSteps {
		binade := min(max(exponent, f.MinExp()), f.MaxExp())
		addPoint(&series, min(math.Ldexp(1, exponent), largest, to), math.Ldexp(1, binade-f.FracBits))
	}
	return series
}

// widen stretches a range on a log axis by whole decades until it holds x.
func widen(from, to, x float64) (float64, float64) {
	if x > 1e-290 && x < 1e290 {
		from = min(from, math.Pow10(int(math.Floor(math.Log10(x)))))
		to = max(to, math.Pow10(int(math.Ceil(math.Log10(x)))))
	}
	return from, to
}

func addPoint(series *figure.Series, x, y float64) {
	series.X = append(series.X, x)
	series.Y = append(series.Y, y)
}

// logBetween returns a round number a share of the way along a log axis.
func logBetween(from, to, share float64) float64 {
	return show.Round(math.Exp(math.Log(from)+(math.Log(to)-math.Log(from))*share), 4)
}
