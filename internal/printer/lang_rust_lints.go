package printer

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"ulpscope/internal/program"
)

// allow excuses a function from the lints whose advice would change its bits, or would only suit one language.
func (rustDialect) allow(p *printer, f *program.Function) {
	var lints []string
	if f.Name != strings.ToLower(f.Name) || strings.Contains(f.Name, "__") {
		lints = append(lints, "non_snake_case")
	}
	if len(f.Params) > 7 {
		lints = append(lints, "clippy::too_many_arguments")
	}
	f.Walk(func(e *program.Expr) {
		switch {
		case e.Op == program.OpLiteral && e.Type.IsFloat():
			lints = append(lints, rustLiteralLints(e)...)
		case e.Op == program.OpNot && infixLevels[e.Args[0].Op] == levelCompare:
			lints = append(lints, "clippy::neg_cmp_op_on_partial_ord")
		case (e.Op == "&&" || e.Op == "||") && bothCompareWithConstants(e):
			lints = append(lints, "clippy::manual_range_contains")
		case e.Op == program.OpIndex && e.Args[1].Op == program.OpVar:
			lints = append(lints, "clippy::needless_range_loop")
		}
	})
	if slices.Sort(lints); len(lints) > 0 {
		p.line("#[allow(%s)]", strings.Join(slices.Compact(lints), ", "))
	}
}

// rustLiteralLints lists those that a float might set off. Clippy suspects anything that starts as pi or its kin do,
// and any last digit but its own where two are equally near.
func rustLiteralLints(e *program.Expr) (lints []string) {
	size := math.Abs(e.Float)
	for _, famous := range []float64{
		math.E, math.Pi, 2 * math.Pi, math.Pi / 2, math.Pi / 3, math.Pi / 4, math.Pi / 6, math.Pi / 8, 1 / math.Pi, 2 / math.Pi,
		2 / math.SqrtPi, math.Sqrt2, 1 / math.Sqrt2, math.Ln2, math.Ln10, math.Log2E, math.Log10E, math.Ln2 / math.Ln10,
		math.Ln10 / math.Ln2, math.Phi, 0.5772156649,
	} {
		if math.Abs(size-famous) < famous/200 {
			lints = append(lints, "clippy::approx_constant")
		}
	}
	if exact := strconv.FormatFloat(size, 'f', -1, 64); size != math.Trunc(size) && len(exact) == len(shortest(size, e.Type))+1 {
		lints = append(lints, "clippy::excessive_precision")
	}
	return lints
}

func bothCompareWithConstants(e *program.Expr) bool {
	left, right := e.Args[0], e.Args[1]
	return infixLevels[left.Op] == levelCompare && infixLevels[right.Op] == levelCompare &&
		left.Args[0] == right.Args[0] && left.Args[1].Op == program.OpLiteral
}
