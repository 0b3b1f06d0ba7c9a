// Package formulatest makes tasks for the tests of the formula packages: from text, and at random.
package formulatest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/search"
	"ulpscope/internal/testkit"
)

// Case is a task, with the text that it was made from.
type Case struct {
	search.Task
	Ranges []formula.Range
}

func (c Case) String() string {
	return fmt.Sprintf("%q on %v in %s from %s, %s",
		c.Program.File.Source, c.Ranges, c.Program.Options.Format, c.Domain.Precision, c.Measure)
}

// New compiles code for inputs that arrive in its own format. There is no tolerance.
func New(t testing.TB, code, inputs string, format rounded.Precision, measure eval.Measure) Case {
	t.Helper()
	ranges, err := formula.ParseRanges(inputs, formula.QuietReader)
	if err != nil {
		t.Fatalf("%s: %v", inputs, err)
	}
	program, err := formula.Compile(code, formula.Options{Format: format, Given: formula.Sizes(ranges)})
	if err != nil {
		t.Fatalf("%s: %v", code, err)
	}
	domain, err := formula.NewDomain(program.Inputs, ranges, format)
	if err != nil {
		t.Fatalf("%s: %v", inputs, err)
	}
	return Case{search.Task{Program: program, Domain: domain, Measure: measure, Tolerance: math.MaxFloat64}, ranges}
}

// Count scales a number of random cases to the kind of run.
func Count(usual int) int {
	switch {
	case testkit.Long:
		return 8 * usual
	case testing.Short():
		return usual / 6
	}
	return usual
}

// In a shape, each # stands for a smaller formula, and each @ for one that is the same throughout the shape.
var (
	shapes = []string{
		"(# + #)", "(# - #)", "(# * #)", "(# / #)", "(# + #)", "(# - #)", "(# * #)", "(@ * @)", "(-#)",
		"abs(#)", "sqrt(#)", "sqrt(abs(#))", "floor(#)", "ceil(#)", "trunc(#)", "round(#)", "fract(#)",
		"mod(#, #)", "fmod(#, #)", "min(#, #)", "max(#, #)", "fma(#, #, #)", "(# < # ? # : #)",
		"(@ > 0.5 ? sqrt(@ - 0.5) : #)", "(@ >= 0.0 ? sqrt(@) : #)", "(# == #)", "(# <= # || # != 1.0)",
		"step(#, #)", "clamp(#, -1.0, 1.0)", "mix(#, #, #)", "smoothstep(0.1, 2.0, #)", "sign(#)", "sin(#)",
		"cos(#)", "tan(#)", "exp(#)", "exp2(#)", "log(#)", "log2(abs(#) + 0.5)", "atan(#)", "asin(sin(#))",
		"acos(clamp(#, -1.0, 1.0))", "atan2(#, #)", "pow(abs(#), #)", "pow(#, 3.0)", "pow(abs(#), 0.4)",
		"inversesqrt(#)", "half(#)", "double(#)", "length(vec2(#, #))", "normalize(vec3(#, #, 1.0)).x",
		"dot(normalize(vec2(#, 1.0)), normalize(vec2(2.0, #)))", "(sqrt(@*@ + 1.0) - @)", "(1.0 - cos(#))",
		"(1.0/(@ + 1.0) - 1.0/@)", "(@*@ - y*y)", "abs(fract(#) - 0.5)", "(@ - trunc(@))", "(round(@) - @)",
		"(ceil(@) - @)", "(-@ + sqrt(@*@ - #))", "(sqrt(@ + #) - sqrt(@))", "(@ < y ? @ : y)",
		"(@ >= y ? @ : y)", "(@ > y ? x + (@ - y) : x)", "(@ < 1.0 ? x*@ : x)", "(@ < y ? @*x + y : y*x + #)",
	}
	leaves = strings.Fields("x x x x y y y 1.0 2.0 0.5 0.1 3.0 1.15 1000.0 0.001 PI")
	spans  = strings.Fields("0..1 -1..1 1..2 0.5..100 -10..10 1000..1001 " +
		"1e-6..1e-3 0..1e-5 -3..-0.25 0.999..1.001 3 0..60000")
)

func randomCode(random *rand.Rand, depth int) string {
	if depth == 0 || random.IntN(8) == 0 {
		return leaves[random.IntN(len(leaves))]
	}
	code := shapes[random.IntN(len(shapes))]
	for strings.Contains(code, "#") {
		code = strings.Replace(code, "#", randomCode(random, depth-1), 1)
	}
	if strings.Contains(code, "@") {
		code = strings.ReplaceAll(code, "@", randomCode(random, depth-1))
	}
	return code
}

// Random returns the case with this number: any operations, in any precisions, over two inputs.
func Random(t testing.TB, number int) Case {
	random := rand.New(rand.NewPCG(uint64(number), 17))
	code := randomCode(random, 1+random.IntN(3))
	inputs := fmt.Sprintf("x = %s; y = %s", spans[random.IntN(len(spans))], spans[random.IntN(len(spans))])
	switch random.IntN(10) {
	case 0:
		code = "vec2(" + code + ", " + randomCode(random, 2) + ")"
	case 1:
		code = "half x; " + code
	case 2:
		code, inputs = "x = dot(a, b); y = a.y; "+code, "a = unit3; b = unit3"
	}
	return New(t, code, inputs, rounded.Half+rounded.Precision(random.IntN(3)), eval.Measure(random.IntN(3)))
}
