package formula

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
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
			return text + map[bool]string{true: ", …"}[count < len(parts)]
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

// cause words what goes wrong at a point, with the code between the given quotes.
func (r *request) cause(point []float64, quote string) string {
	outcome := eval.At(r.Program, r.Measure, point)
	steps, culprit := outcome.Steps()
	if culprit < 0 {
		return ""
	}
	step := steps[culprit]
	n := &r.Program.Nodes[step.Node]
	text, precision := quote+r.excerpt(n.At, 36)+quote, r.precisionName(n.Precision)
	operands := eval.FloatsAt(r.Program, point)
	switch gap := n.Precision.Gap(step.Stored); {
	case outcome.State&eval.NonFinite != 0:
		return text + " " + r.mishap(n, step, operands[n.Arg(0)], operands[n.Arg(1)])
	case step.Flipped && n.Op.Compares():
		return text + " comes out the wrong way"
	case step.Flipped || n.Op == formula.Select:
		return text + " lands on the wrong side of a jump"
	case n.Op == formula.Const:
		return fmt.Sprintf("in %s, %s is stored as %s", precision, text, show.Sig(step.Stored, n.Precision.Bits()/3+2))
	case n.Op == formula.Read:
		name := quote + r.Program.ComponentName(n.Component) + quote
		if r.isTime(n.Component) {
			return fmt.Sprintf("in %s, %s moves in steps of %s", precision, name, show.Duration(show.Round(gap, 2)))
		}
		return fmt.Sprintf("in %s, %s moves in steps of %s", precision, name, show.Sig(gap, 2))
	default:
		return fmt.Sprintf("in %s, %s moves in steps of %s", precision, r.variableOr(n.At, text, quote), show.Sig(gap, 2))
	}
}

// variableOr names the variable that a whole statement assigns to, or else gives the text.
func (r *request) variableOr(at syntax.Span, text, quote string) string {
	r.Program.File.Walk(func(s *syntax.Statement) {
		if s.Span == at && s.Target != "" {
			text = quote + s.Target + quote
		}
	})
	return text
}

// mishap words how an operation came to give NaN or infinity.
func (r *request) mishap(n *formula.Node, step eval.Step, a, b float64) string {
	switch {
	case !math.IsNaN(step.Exact) || math.IsInf(step.Stored, 0) && a != 0 && b != 0:
		return fmt.Sprintf("overflows: %s ends at %s", r.precisionName(n.Precision), show.Num(n.Precision.Max()))
	case n.Op == formula.Div || n.Op == formula.Fmod:
		return "divides by zero"
	}
	return "is given " + strings.ReplaceAll(typed(a, n.Precision), "-", "−")
}

// circumstance words what is special about a point: equal or opposite vectors, a zero one, or else just where it is.
func (r *request) circumstance(point []float64) string {
	var vectors []formula.Input
	for _, input := range r.Program.Inputs {
		if input.Used && input.Size > 1 && slices.Contains(r.Free(), input.First) {
			vectors = append(vectors, input)
		}
	}
	dot := func(a, b formula.Input) (sum float64) {
		for i := range a.Size {
			sum += float64(point[a.First+i] * point[b.First+i])
		}
		return sum
	}
	for i, a := range vectors {
		if dot(a, a) == 0 {
			return fmt.Sprintf("when %s is zero", a.Name)
		}
		for _, b := range vectors[i+1:] {
			_, aIsUnit := r.Domain.UnitAt(a.First)
			if _, bIsUnit := r.Domain.UnitAt(b.First); aIsUnit && bIsUnit && a.Size == b.Size && math.Abs(dot(a, b)) > 0.9999 {
				return fmt.Sprintf("when %s and %s are nearly %s", a.Name, b.Name, map[bool]string{true: "equal", false: "opposite"}[dot(a, b) > 0])
			}
		}
	}
	if place := r.place(point, 40); place != "" {
		return "at " + place
	}
	return "always"
}
