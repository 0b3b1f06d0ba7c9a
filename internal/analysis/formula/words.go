package formula

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/syntax"
	"ulpscope/internal/show"
)

// amount words an error in the chosen measure, with the given way of rounding its digits.
func (r *request) amount(size float64, digits func(float64, int) string) string {
	switch {
	case math.IsInf(size, 1):
		return "∞"
	case r.Measure == eval.ULPs && size == 1:
		return "1 ULP"
	case r.Measure == eval.ULPs:
		return digits(size, 3) + " ULPs"
	case r.Measure == eval.Relative && size >= 1e-5 && size < 1e4:
		return digits(show.Round(size*100, 15), 3) + "%"
	}
	return digits(size, 3)
}

func (r *request) about(size float64) string  { return r.amount(size, show.Sig) }
func (r *request) atMost(size float64) string { return r.amount(size, show.Up) }

// worstOf words the worst error of some findings. A proved one rounds up, since it is then a bound.
func (r *request) worstOf(size float64, proved bool) string {
	if proved {
		return r.atMost(size)
	}
	return r.about(size)
}

func (r *request) isTime(component int) bool {
	return r.ranges[named(r.ranges, r.Program.InputAt(component).Name)].IsTime()
}

// quantity words one component's value.
func (r *request) quantity(component int, value float64) string {
	if r.isTime(component) {
		return show.Duration(value)
	}
	digits := 4
	// A narrow range needs more digits to tell its values apart.
	if width := r.Domain.High[component] - r.Domain.Low[component]; width > 0 {
		for ; digits < 9 && width*math.Pow10(digits-3) < math.Abs(value); digits++ {
		}
	}
	return show.Sig(value, digits)
}

// place words a point by its varying inputs, in about so many characters.
func (r *request) place(point []float64, room int) string {
	var parts []string
	for _, input := range r.Program.Inputs {
		values := point[input.First : input.First+input.Size]
		fixed := slices.Equal(r.Domain.Low[input.First:][:input.Size], r.Domain.High[input.First:][:input.Size])
		switch {
		case !input.Used || fixed && len(r.Free()) > 0:
		case input.Size == 1:
			parts = append(parts, input.Name+" = "+r.quantity(input.First, values[0]))
		default:
			parts = append(parts, input.Name+" = "+show.Vector(values, 3))
		}
	}
	for count := len(parts); count > 1; count-- {
		if text := strings.Join(parts[:count], ", "); len(text) <= room {
			return text + either(count < len(parts), ", …", "")
		}
	}
	if len(parts) > 1 {
		return parts[0] + ", …"
	}
	return strings.Join(parts, "")
}

// excerpt returns a piece of the code on one line, shortened in the middle if it is long.
func (r *request) excerpt(at syntax.Span, room int) string {
	text := []rune(strings.Join(strings.Fields(at.Of(r.Program.File.Source)), " "))
	if len(text) > room {
		return string(text[:room*2/3]) + "…" + string(text[len(text)-room/3:])
	}
	return string(text)
}

// precisionName is what the code itself calls a precision.
func (r *request) precisionName(p rounded.Precision) string {
	for _, name := range map[rounded.Precision][]string{rounded.Half: {"mediump", "half"}, rounded.Double: {"double"}}[p] {
		if strings.Contains(r.Program.File.Source, name) {
			return name
		}
	}
	return p.String()
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

func capitalized(text string) string {
	letters := []rune(text)
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

func numbers(values []float64, digits int) string {
	if len(values) == 1 {
		return show.Sig(values[0], digits)
	}
	return show.Vector(values, min(digits, 5))
}

func nonFiniteName(result []float64) string {
	if slices.ContainsFunc(result, math.IsNaN) {
		return "NaN"
	}
	return "infinity"
}
