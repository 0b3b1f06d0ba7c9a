package bound

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/formulatest"
	"ulpscope/internal/formula/search"
)

func worstFound(t *testing.T, task search.Task, effort float64) (float64, []float64) {
	findings, err := search.Search(t.Context(), task, effort, nil)
	if err != nil {
		t.Fatal(err)
	}
	return findings.Worst()
}

// Small boxes are the hard test: their bounds are tight enough for one forgotten term to show.
func TestNoPointBeatsABound(t *testing.T) {
	finite, count := 0, formulatest.Count(250)
	// The first few once beat their bounds: by the sign of a zero, and by a real result beyond the format.
	cases := []formulatest.Case{
		formulatest.New(t, "atan2(clamp(-y, -1.0, 1.0), ceil(x))", "x = -1..1; y = -10..10", rounded.Single, eval.ULPs),
		formulatest.New(t, "atan2(1.0 - y*y, trunc(x))", "x = -1..1; y = 1..2", rounded.Half, eval.ULPs),
		formulatest.New(t, "vec2(pow(abs((sqrt(1e3*1e3 + 1.0) - 1e3)*(sqrt(1e3*1e3 + 1.0) - 1e3)), log(y) - sqrt(0.5)), "+
			"cos(sqrt(x*x + 1.0) - x))", "x = -10..10; y = 0..1", rounded.Half, eval.ULPs),
	}
	for number := range count {
		cases = append(cases, formulatest.Random(t, number))
	}
	for _, c := range cases {
		for _, halvings := range []int{0, 4, c.Domain.Precision.Bits() - 4} {
			worst, witness := worstFound(t, c.Task, 3e5)
			if witness == nil {
				break
			}
			if halvings > 0 && len(c.Domain.Units) == 0 {
				c.Domain = c.Domain.Clone()
				for i, x := range witness {
					reach := math.Ldexp(math.Abs(x), -halvings)
					c.Domain.Low[i], c.Domain.High[i] = c.Domain.Nearest(i, x-reach), c.Domain.Nearest(i, x+reach)
				}
			}
			p := &prover{analysis: newAnalysis(c.Program, c.Domain, c.Measure), domain: c.Domain, free: c.Free()}
			plain, _ := p.refine(t.Context(), 1500, 0, p.splitInTurn)
			p.beThorough()
			centred, _ := p.refine(t.Context(), 1500, 0, p.splitBest)
			// The error found has been rounded to a float64.
			if floor := worst * (1 - 0x1p-50); !(plain.Bound >= floor && centred.Bound >= floor) {
				t.Errorf("%v: %v at %v beats the bounds %v and %v", c, worst, witness, plain.Bound, centred.Bound)
			}
			if plain.Bound < inf {
				finite++
			}
		}
	}
	if finite < 3*count/2 {
		t.Errorf("only %d of %d bounds are finite", finite, 3*count)
	}
}

func TestContinuousFormulasGetCloseBounds(t *testing.T) {
	cases := []struct {
		code, inputs string
		measure      eval.Measure
	}{
		{"sqrt(x + 1) - sqrt(x)", "x = 1..1e7", eval.Relative},
		{"c <= 0.04045 ? c/12.92 : pow((c + 0.055)/1.055, 2.4)", "c = 0..1", eval.Absolute},
		{"d = x*y - 1; d > 0 ? sqrt(d) : 0", "x = 0..3; y = 0..3", eval.Absolute},
		{"s = x*y; s < 1 ? s*s : 2*s - 1", "x = 0..3; y = 0..3", eval.Absolute},
		{"1/(1 + exp(-x))", "x = -100..100", eval.Absolute},
		{"x == 0 ? 1 : sin(x)/x", "x = -10..10", eval.Absolute},
		{"x*x*x", "x = -1e-13..1e-13", eval.Absolute},
		{"x*y/z", "x = 0.001..1000; y = 0.001..1000; z = 0.001..1000", eval.ULPs},
		{"(a - b)*(a + b)", "a = 1..2; b = 1..2", eval.Relative},
		{"vec3 a, b; distance(a, b)", "a = -10..10; b = -10..10", eval.Absolute},
		{"acos(clamp(dot(a, b), -1, 1))", "a = unit3; b = unit3", eval.Absolute},
		{"atan2(length(cross(a, b)), dot(a, b))", "a = unit3; b = unit3", eval.Absolute},
		{"abs(fract(x*0.3) - 0.5)*y", "x = 0..100; y = 0..2", eval.Absolute},
		{"sin(mod(x + y, 2*PI))", "x = 0..20; y = 0..1", eval.Absolute},
		{"(-b + sqrt(b*b - 4*a*c))/(2*a)", "b = 3..10000; a = 0.5..2; c = 0.5..1", eval.Relative},
		{"x*y < z ? x*y : z", "x = -100..100; y = -100..100; z = -1..1", eval.ULPs},
		{"x*y > z ? w + (x*y - z) : w", "x = 0..10; y = 0..10; z = 0..50; w = 0..1", eval.Absolute},
		{"vec4 v; length(v)", "v = -1..1", eval.ULPs},
		{"pow(max(dot(a, b), 0), 32)", "a = unit3; b = unit3", eval.Absolute},
	}
	if testing.Short() {
		cases = cases[1:4]
	}
	for _, each := range cases {
		c := formulatest.New(t, each.code, each.inputs, rounded.Single, each.measure)
		worst, _ := worstFound(t, c.Task, 10e6)
		if result, _ := Prove(t.Context(), c.Program, c.Domain, c.Measure, worst); !(result.Bound >= worst && result.Bound <= 10*worst) {
			t.Errorf("%v: found %v, bound %v", c, worst, result.Bound)
		}
	}
}

func TestTheSignOfAZeroCountsInAtan2(t *testing.T) {
	for code, wantJump := range map[string]bool{"atan2(-y, x)": true, "atan2(y, x)": false} {
		c := formulatest.New(t, code, "y = 0..1; x = -2..-1", rounded.Single, eval.Absolute)
		if result, _ := Prove(t.Context(), c.Program, c.Domain, c.Measure, 0); result.Bound > 6.28 != wantJump {
			t.Errorf("%s: the bound is %v", code, result.Bound)
		}
	}
}

func TestAnInfiniteBoundSaysWhy(t *testing.T) {
	for code, want := range map[string]struct {
		obstacle Obstacle
		place    string
	}{
		"2 + sqrt(x - 1)": {MayBeNaN, "sqrt(x - 1)"},
		"3*(1/(x - 1))":   {Unbounded, "(1/(x - 1))"},
		"x*0.1*3 - 0.3":   {RealIsZero, ""},
	} {
		c := formulatest.New(t, code, "x = 0.5..2", rounded.Half, eval.Relative)
		got, _ := Prove(t.Context(), c.Program, c.Domain, c.Measure, 0)
		if got.Bound != inf || got.Obstacle != want.obstacle || got.At.Of(c.Program.File.Source) != want.place {
			t.Errorf("%s: %+v", code, got)
		}
	}
}

func TestIntervalsEncloseExactArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	draw := func() float64 {
		return math.Ldexp(random.Float64()-0.5, []int{0, 0, 1, 30, -540, -1060, 520}[random.IntN(7)])
	}
	exact := func(x float64) *big.Float { return new(big.Float).SetPrec(4400).SetFloat64(x) }
	for range formulatest.Count(3000) {
		x, y := draw(), draw()
		if y == 0 {
			continue
		}
		a, b := point(x).hull(point(draw())), point(y).hull(point(draw()))
		for name, check := range map[string]struct {
			got  interval
			want *big.Float
		}{
			"sum":      {a.add(b), exact(x).Add(exact(x), exact(y))},
			"product":  {a.mul(b), exact(x).Mul(exact(x), exact(y))},
			"square":   {a.square(), exact(x).Mul(exact(x), exact(x))},
			"quotient": {a.div(b), exact(x).Quo(exact(x), exact(y))},
			"root":     {a.abs().sqrt(), new(big.Float).SetPrec(200).Sqrt(exact(math.Abs(x)))},
		} {
			if exact(check.got.low).Cmp(check.want) > 0 || exact(check.got.high).Cmp(check.want) < 0 {
				t.Fatalf("the %s of %v and %v is %v, which misses that of %v and %v", name, a, b, check.got, x, y)
			}
		}
	}
}
