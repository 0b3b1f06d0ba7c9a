package cure

import (
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/formulatest"
	"ulpscope/internal/formula/search"
)

// Every proposal is checked here, and not only those that the search would go on to offer.
func TestEachRuleKeepsTheRealResult(t *testing.T) {
	checked := 0
	for number := range formulatest.Count(200) {
		c := formulatest.Random(t, number)
		sampler, point := search.NewSampler(c.Task), slices.Clone(c.Domain.Low)
		sampler.Even(point)
		want := eval.At(c.Program, eval.Absolute, point).Real
		w := newWriter(c.Program)
		seen := map[string]bool{}
		for _, s := range w.sites() {
			for _, p := range w.proposals(s.Expr) {
				source := w.replaced(s, p.code)
				if seen[source] || len(seen) > 12 || want == nil {
					continue
				}
				seen[source] = true
				other, err := c.Program.Recompile(source)
				if err != nil {
					continue
				}
				// A rule may bring a new divisor, and so lose a point, but never change a value.
				for k, got := range eval.At(other, eval.Absolute, point).Real {
					if checked++; got.Text('g', 15) != want[k].Text('g', 15) {
						t.Errorf("case %d, %v: to %s gives %s, which at %v is %v and not %v", number, c, p.rule, source, point, got, want[k])
					}
				}
			}
		}
	}
	if checked < formulatest.Count(200) {
		t.Errorf("only %d proposals were checked", checked)
	}
}

func TestKnownFaultsGetTheirKnownCures(t *testing.T) {
	for _, each := range []struct {
		code, inputs string
		tolerance    float64
		kind         Kind
		want         string
	}{
		{"sqrt(x + 1) - sqrt(x)", "x = 1000..1001", 0, Rewrite, "1/(sqrt(x + 1) + sqrt(x))"},
		{"y = 1/(sqrt(x + 1) - sqrt(x))", "x = 1000..1001", 0, Rewrite, "y = sqrt(x + 1) + sqrt(x)"},
		{"a*a - b*b", "a = 1000.1..1001; b = 1000.05", 0, Rewrite, "(a - b)*(a + b)"},
		{"1/(x + 1) - 1/x", "x = 1000..1001", 0, Rewrite, "-1/((x + 1)*x)"},
		{"3*exp(1e6*(1 - cos(x)))", "x = 0.001..0.001001", 0, Rewrite, "sin(0.5*x)*sin(0.5*x)"},
		{"float y = 2f; y *= 1f - Mathf.Cos(x);", "x = 0.001..0.001001", 0, Rewrite, "Mathf.Sin(0.5f*x)"},
		{"(x + 1)*(x + 1) - 1", "x = 0.0001..0.0001001", 0, Rewrite, "x*(x + 2)"},
		{"(-b + sqrt(b*b - 4*a*c))/(2*a)", "b = 1000..1001; a = 1; c = 1", 0, Rewrite, "-2*c/(b + sqrt(b*b - 4*a*c))"},
		{"(-b + sqrt(b*b - 4*a*c))/(2*a)", "b = -1000..1000; a = 1; c = -1", 0, Rewrite, "b > 0 ? -2*c/(b + sqrt("},
		{"half2 v; length(v)", "v = (300, 300)..(300.1, 300)", 0, Rewrite, "length(v/16.0)*16.0"},
		{"sqrt(1.0 - x*x)", "x = 0.999..1.001", 0, Guard, "sqrt(max(1.0 - x*x, 0.0))"},
		{"vec2 a, b; acos(dot(a, b))", "a = (0.6, 0.8); b = (0.6001, 0.799925)..(0.600101, 0.799925)", 0, Replacement, "atan(abs(a.x*b.y - a.y*b.x), dot(a, b))"},
		{"inversesqrt(x) - inversesqrt(x + 1)", "x = 1000..1001", 0, Rewrite, "sqrt(x) + sqrt(x + 1)"},
		{"pow(x + 1, 0.5) - pow(x, 0.5)", "x = 1000..1001", 0, Rewrite, "1/(pow(x + 1, 0.5) + pow(x, 0.5))"},
		{"length(p + vec2(0, 6e6)) - 6e6", "p = (0, 1)..(0, 1.001)", 0, Rewrite, "/(length(p + vec2(0, 6e6)) + 6000000)"},
		{"dot(n, p) - dot(n, q)", "n = (0.6, 0.8); p = (999, 7)..(999.1, 7); q = (998, 7)", 0, Rewrite, "dot(n, p - q)"},
		{"exp(x) - exp(-x)", "x = 0.0001..0.0001001", 0, Rewrite, "log(exp(2*x))"},
		{"sqrt(1 - x*x)", "x = 0.9999..0.99999", 0, Rewrite, "sqrt((1 - x)*(x + 1))"},
		{"half e = exp(x); (e - 1)/(e + 1)", "x = 11.09..11.1", 0, Rewrite, "1.0 - 2.0/(e + 1)"},
		{"half a, b, c; a*b/c", "a = 700..701; b = 300; c = 900", 0, Rewrite, "/c*"},
		{"sin(x)/x", "x = 0..1e-42", 0, Guard, "abs(x) < 1e-20 ? 1 : sin(x)/x"},
		{"vec2 v; v*sin(x)/x", "v = (1, 2); x = 0..1e-42", 0, Guard, "? v : v*sin(x)/x"},
		{"sqrtf(1.0f - x)", "x = 0.999..1.001", 0, Guard, "sqrtf(fmaxf(1.0f - x, 0.0f))"},
		{"func f(x):\n\treturn sin(x)/x", "x = 0..1e-42", 0, Guard, "return 1.0 if abs(x) < 1e-20 else sin(x)/x"},
		{"func f(a, b):\n\treturn acos(a.dot(b))", "a = (0.6, 0.8, 0); b = (0.6001, 0.799925, 0)..(0.600101, 0.799925, 0)", 0, Replacement, "atan2(a.cross(b).length(), a.dot(b))"},
		{"half t; fract(t*0.3)", "t = 990..1010", 0.01, Widen, "float t;"},
		{"half x; sqrt(1.0 - x*x)", "x = 0.999..1.001", 0.01, Widen, "float x; sqrt(max(1.0 - x*x, 0.0))"},
		{"half a; half b; half c = a - 1000.0; c*b", "a = 1000.5..1001; b = 3", 0.002, Widen, "float a; half b; half c"},
	} {
		c := formulatest.New(t, each.code, each.inputs, rounded.Single, eval.Relative)
		if each.tolerance > 0 {
			c.Tolerance = each.tolerance
		}
		before, _ := search.Run(t.Context(), c.Task, nil)
		cures, err := Find(t.Context(), Problem{Task: c.Task, Ranges: c.Ranges, Findings: before, Goal: c.Tolerance}, func(float64) {})
		i := slices.IndexFunc(cures, func(found Cure) bool { return found.Kind == each.kind })
		if err != nil || i < 0 || !strings.Contains(cures[i].Code, each.want) {
			t.Errorf("%s: want a %s with %s, got %+v, %v", each.code, each.kind, each.want, cures, err)
		}
	}
}

func TestTimeWrapsWhereEveryWaveRepeats(t *testing.T) {
	for code, want := range map[string]float64{"fract(time*0.25) + fract(time/6.0)": 12, "sin(time*PI)": 2, "sin(time) + time": 0} {
		c := formulatest.New(t, code, "time = 0..1h", rounded.Single, eval.Absolute)
		if got := (&finder{Problem: Problem{Task: c.Task}}).period(0); got != want {
			t.Errorf("%s repeats after %v, want %v", code, got, want)
		}
	}
}
