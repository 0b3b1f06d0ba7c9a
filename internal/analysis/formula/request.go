package formula

import (
	"math"
	"slices"
	"strings"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/search"
	"ulpscope/internal/formula/syntax"
	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// request is the parameters, joined into one task.
type request struct {
	search.Task
	args    tool.Args
	ranges  []formula.Range // one for each of the program's inputs
	guessed []formula.Range
	// at holds the components that the at parameter gives, and NaN for the rest. It is nil without that parameter.
	at []float64
}

var measures = map[string]eval.Measure{"absolute": eval.Absolute, "relative": eval.Relative, "ulps": eval.ULPs}

func named(ranges []formula.Range, name string) int {
	return slices.IndexFunc(ranges, func(r formula.Range) bool { return r.Name == name })
}

func newRequest(a tool.Args) (*request, error) {
	r := &request{args: a}
	r.Measure, r.Tolerance = measures[a.Text("measure")], math.MaxFloat64
	if a.Has("tolerance") {
		r.Tolerance = min(tool.Get[number.Number](a, "tolerance").Float64(), math.MaxFloat64)
	}
	inputs, at := tool.Get[[]formula.Range](a, "inputs"), tool.Get[[]formula.Range](a, "at")
	r.ranges = slices.Clone(inputs)
	for _, value := range at {
		if named(inputs, value.Name) < 0 {
			r.ranges = append(r.ranges, value)
		}
	}
	if err := r.compile(); err != nil {
		return nil, err
	}
	precision := rounded.PrecisionOf(tool.Get[ieee.Format](a, "input_format"))
	if precision == 0 {
		precision = r.Program.InputPrecision()
	}
	if err := r.readPoint(at, precision); err != nil {
		return nil, err
	}
	var err error
	if r.Domain, err = formula.NewDomain(r.Program.Inputs, r.ranges, precision); err != nil {
		return nil, tool.Invalid("inputs", "%s", err)
	}
	return r, nil
}

func (r *request) lower() error {
	file := tool.Get[*syntax.File](r.args, "code")
	options := formula.Options{Format: rounded.PrecisionOf(tool.ChosenFormat(r.args)), Given: formula.Sizes(r.ranges)}
	var err error
	if r.Program, err = formula.Lower(file, options); err != nil {
		return blameCode(file.Source, err)
	}
	return nil
}

// compile lowers the code, and finds ranges for the names that have none.
func (r *request) compile() error {
	mayGuess := r.args.Bool("guess") || len(r.ranges) == 0
	if r.args.Bool("guess") {
		r.dropLeftOvers()
	}
	if err := r.lower(); err != nil {
		return err
	}
	var names []string
	for _, input := range r.Program.Inputs[len(r.ranges):] {
		names = append(names, input.Name)
		r.guessed = append(r.guessed, r.Program.Guess(input))
	}
	r.ranges = append(r.ranges, r.guessed...)
	if len(names) == 0 || mayGuess {
		return nil
	}
	refusal := tool.Invalid("inputs", "The code needs values for %s. Add a line such as %s.",
		show.List(names, "and"), r.guessed[0])
	refusal.Fixes = []report.Link{{Label: "Add " + rows(r.guessed, "; "), URL: r.args.With("inputs", rows(r.ranges, "\n"))}}
	return refusal
}

// dropLeftOvers forgets the ranges that were written for other code: those whose name it lacks, or has in another size.
func (r *request) dropLeftOvers() {
	sizes := map[string]int{}
	tool.Get[*syntax.File](r.args, "code").Walk(func(s *syntax.Statement) {
		if s.Type != nil && s.Value == nil {
			sizes[s.Target] = s.Type.Size
		}
		s.Value.Walk(func(e *syntax.Expr) {
			if _, seen := sizes[e.Text]; e.Kind == syntax.Name && !seen {
				sizes[e.Text] = 0
			}
		})
	})
	r.ranges = slices.DeleteFunc(r.ranges, func(given formula.Range) bool {
		size, mentioned := sizes[given.Name]
		return !mentioned || size > 0 && given.Size > 1 && given.Size != size
	})
}

func rows(ranges []formula.Range, separator string) string {
	texts := make([]string, len(ranges))
	for i, r := range ranges {
		texts[i] = r.String()
	}
	return strings.Join(texts, separator)
}

func (r *request) readPoint(at []formula.Range, precision rounded.Precision) error {
	if len(at) == 0 {
		return nil
	}
	r.at = slices.Repeat([]float64{math.NaN()}, r.Program.Components())
	for _, input := range r.Program.Inputs {
		if i := named(at, input.Name); i >= 0 {
			values, _, err := at[i].Ends(input.Size, precision)
			if err != nil {
				return tool.Invalid("at", "%s", err)
			}
			copy(r.at[input.First:], values)
		}
	}
	return nil
}

func (r *request) hasTolerance() bool { return r.args.Has("tolerance") }

// key holds all that the findings depend on.
type key struct {
	code, ranges   string
	format, inputs rounded.Precision
	measure        eval.Measure
	tolerance      float64
}

func (r *request) key() key {
	return key{
		code: r.Program.File.Source, ranges: rows(r.ranges, "\n"),
		format: r.Program.Options.Format, inputs: r.Domain.Precision, measure: r.Measure, tolerance: r.Tolerance,
	}
}

// pointLink opens the page at one point. Inputs that only at supplied are moved to inputs, so that they stay.
func (r *request) pointLink(point []float64) string {
	return r.args.With("inputs", rows(r.ranges, "\n"), "at", r.pointText(point))
}

// pointText writes a point so that it reads back exactly.
func (r *request) pointText(point []float64) string {
	var values []string
	for _, input := range r.Program.Inputs {
		parts := make([]string, input.Size)
		for i := range parts {
			parts[i] = typed(point[input.First+i], r.Domain.Precision)
		}
		text := strings.Join(parts, ", ")
		if input.Size > 1 {
			text = "(" + text + ")"
		}
		values = append(values, input.Name+" = "+text)
	}
	return strings.Join(values, "; ")
}

// typed writes a value with the fewest digits that read back.
func typed(x float64, p rounded.Precision) string {
	if p == rounded.Double {
		return show.Typed(x)
	}
	return show.Typed32(float32(x))
}
