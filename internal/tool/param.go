package tool

import (
	"math"

	"ulpscope/internal/draw"
	"ulpscope/internal/show"
)

// Param declares one parameter.
type Param struct {
	Name  string
	Label string
	Help  string // a sentence or two, for the form, --help and the reference
	Kind  Kind

	// Default is the text that stands in for an absent parameter. Without one it stays absent.
	// DefaultFor replaces it where other parameters decide; Default then only documents the usual case.
	Default    string
	DefaultFor func(Args) string
	// When says whether the parameter applies. One that does not is ignored, and left out of the form and the link.
	When func(Args) bool
	// Parameters with the same OneOf exclude each other, and share one field with a chooser.
	// If none is given, the first that applies and has a default takes it.
	OneOf string
	// Suggest is a good value: the empty field's placeholder, and what a chooser switches to if the report has no equivalent.
	Suggest string

	Place   Place
	Slider  func(Args) []float64 // its stops, in rising order; see Linear and Logarithmic
	Accent  bool                 // coloured as report.Input, like its marks in the figures
	ResetBy []string             // editing one of these in the form clears this one, as a new range clears a zoom
	// Pinned says that the value is the user's own, which ResetBy then leaves alone. It is optional.
	Pinned func(Args) bool
}

// Place says where the form puts a parameter. Add the flags together.
type Place uint8

// The places. The zero value is a row of its own.
const (
	Half   Place = 1 << iota // beside a Half neighbour
	More                     // folded under "More options"
	Hidden                   // set only by links and figures: a page number, a zoom, a view
)

// Is returns a When that holds while a choice is one of the given options.
func Is(param string, options ...string) func(Args) bool {
	return func(a Args) bool {
		for _, option := range options {
			if a.Text(param) == option {
				return true
			}
		}
		return false
	}
}

// Stops returns a Slider with fixed stops.
func Stops(stops []float64) func(Args) []float64 {
	return func(Args) []float64 { return stops }
}

// Linear returns round, evenly spaced stops from one value to another.
func Linear(from, to float64) []float64 {
	stops := draw.Multiples(from, to, 240)
	if len(stops) == 0 || stops[0] > from {
		stops = append([]float64{from}, stops...)
	}
	if stops[len(stops)-1] < to {
		stops = append(stops, to)
	}
	return stops
}

// Whole returns a stop for each whole number from one to another.
func Whole(from, to int) []float64 {
	var stops []float64
	for n := from; n <= to; n++ {
		stops = append(stops, float64(n))
	}
	return stops
}

// Logarithmic returns round stops from one positive value to another, in about equal ratios.
func Logarithmic(from, to float64) []float64 {
	if !(from > 0 && to > from) || math.IsInf(to, 0) {
		return nil
	}
	factors := []float64{1, 1.2, 1.5, 1.8, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8}
	low, high := int(math.Floor(math.Log10(from))), int(math.Ceil(math.Log10(to)))
	if high-low > 18 {
		factors = []float64{1, 3}
	}
	var stops []float64
	for decade := low; decade <= high; decade++ {
		for _, factor := range factors {
			if stop := show.Round(factor*math.Pow10(decade), 2); stop >= from && stop <= to {
				stops = append(stops, stop)
			}
		}
	}
	return stops
}
