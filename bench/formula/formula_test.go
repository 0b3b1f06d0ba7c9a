//go:build unix

package formula

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"ulpscope/internal/analysis/formula"
	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/bound"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/formulatest"
	"ulpscope/internal/formula/search"
	"ulpscope/internal/report"
	"ulpscope/internal/testkit"
	"ulpscope/internal/tool"
)

// milliseconds returns the processor time that work takes in this process.
func milliseconds(work func()) float64 {
	used := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := used()
	work()
	return (used() - before).Seconds() * 1000
}

// BenchmarkFirstChart times each example until its first frame's charts are laid out. The goal is 100 ms.
func BenchmarkFirstChart(b *testing.B) {
	var slowest float64
	for b.Loop() {
		for _, example := range formula.Formula.Examples {
			ctx, stop := context.WithCancel(b.Context())
			charts := 0
			env := tool.Env{Progress: func(_ float64, build func() *report.Report) {
				for _, chart := range build().Charts() {
					chart.Draw(500)
					charts++
				}
				stop()
			}}
			slowest = max(slowest, milliseconds(func() { _, _ = formula.Formula.Compute(ctx, example.Query, env) }))
			if stop(); charts == 0 {
				b.Fatalf("%s: the first frame has no chart", example.Label)
			}
		}
	}
	b.ReportMetric(slowest, "slowest-ms")
}

const (
	doppler = "t1 = 331.4 + 0.6*T; -t1*v/((t1 + u)*(t1 + u))"
	turbine = "v = -4.5..-0.3; w = 0.4..0.9; r = 3.8..7.8"
	cube    = "x = -15..15; y = -15..15; z = -15..15"
	kepler  = "a = 4..6.36; b = 4..6.36; c = 4..6.36; d = 4..6.36; e = 4..6.36; f = 4..6.36"
)

// suite is FPBench's formulas. A bound is FPTaylor's (commit efbbc83) in the given precision.
var suite = []struct {
	name, code, inputs string
	precision          rounded.Precision
	fpTaylor           float64
}{
	{"doppler1", doppler, "u = -100..100; v = 20..20000; T = -30..50", rounded.Single, 4.884327e-05},
	{"doppler2", doppler, "u = -125..125; v = 15..25000; T = -40..60", rounded.Double, 1.838026e-13},
	{"doppler3", doppler, "u = -30..120; v = 320..20300; T = -50..30", rounded.Double, 5.699324e-14},
	{"rigidBody1", "-(x*y) - 2*y*z - x - z", cube, rounded.Single, 0.000114441},
	{"rigidBody2", "2*x*y*z + 3*z*z - y*x*y*z + 3*z*z - y", cube, rounded.Double, 2.271606e-11},
	{"turbine1", "3 + 2/(r*r) - 0.125*(3 - 2*v)*(w*w*r*r)/(1 - v) - 4.5", turbine, rounded.Double, 1.23873e-14},
	{"turbine2", "6*v - 0.5*v*(w*w*r*r)/(1 - v) - 2.5", turbine, rounded.Double, 1.249012e-14},
	{"turbine3", "3 - 2/(r*r) - 0.125*(1 + 2*v)*(w*w*r*r)/(1 - v) - 0.5", turbine, rounded.Double, 6.929698e-15},
	{"verhulst", "4*x/(1 + x/1.11)", "x = 0.1..0.3", rounded.Double, 1.785818e-16},
	{"predatorPrey", "4*x*x/(1 + (x/1.11)*(x/1.11))", "x = 0.1..0.3", rounded.Double, 1.005063e-16},
	{"carbonGas", "(3.5e7 + 0.401*(1000/v)*(1000/v))*(v - 1000*42.7e-6) - 1.3806503e-23*1000*300", "v = 0.1..0.5", rounded.Double, 4.964439e-09},
	{"sine", "x - x*x*x/6 + x*x*x*x*x/120 - x*x*x*x*x*x*x/5040", "x = -1.57079632679..1.57079632679", rounded.Double, 4.377246e-16},
	{"sqroot", "1 + 0.5*x - 0.125*x*x + 0.0625*x*x*x - 0.0390625*x*x*x*x", "x = 0..1", rounded.Double, 4.857226e-16},
	{"sineOrder3", "0.954929658551372*x - 0.12900613773279798*(x*x*x)", "x = -2..2", rounded.Double, 4.706042e-16},
	{"jetEngine", "d = x*x + 1; s = (3*x*x + 2*y - x)/d; z = (3*x*x - 2*y - x)/d; " +
		"x + ((2*x*s*(s - 3) + x*x*(4*s - 6))*d + 3*x*x*s + x*x*x + x + 3*z)", "x = -5..5; y = -20..5", rounded.Double, 8.716832e-12},
	{"kepler0", "b*e + c*f - b*c - e*f + a*(-a + b + c - d + e + f)", kepler, rounded.Double, 5.853056e-14},
	{"kepler1", "a*d*(-a + b + c - d) + b*(a - b + c + d) + c*(a + b - c + d) - b*c*d - a*c - a*b - d", kepler, rounded.Double, 1.959013e-13},
}

// BenchmarkSearchAndBound reports the slowest search (the goal is 1 s) and bound (100 ms) in f32 and f64, the worst
// ratio of a bound to FPTaylor's (1.15), and the least share of a bound that the search reached.
func BenchmarkSearchAndBound(b *testing.B) {
	var searchTime, boundTime, looseness float64
	reached := 1.0
	for b.Loop() {
		for _, each := range suite {
			for _, precision := range []rounded.Precision{rounded.Single, rounded.Double} {
				c := formulatest.New(b, each.code, each.inputs, precision, eval.Absolute)
				var found search.Findings
				var proved bound.Result
				searchTime = max(searchTime, milliseconds(func() { found, _ = search.Search(b.Context(), c.Task, c.FullEffort(), nil) }))
				boundTime = max(boundTime, milliseconds(func() {
					proved, _ = bound.Prove(b.Context(), c.Program, c.Domain, c.Measure, found.FiniteError)
				}))
				if found.FiniteError > proved.Bound {
					b.Fatalf("%s: %v beats the bound %v", each.name, found.FiniteError, proved.Bound)
				}
				if reached = min(reached, found.FiniteError/proved.Bound); precision == each.precision {
					looseness = max(looseness, proved.Bound/each.fpTaylor)
				}
			}
		}
	}
	b.ReportMetric(searchTime, "search-ms")
	b.ReportMetric(boundTime, "bound-ms")
	b.ReportMetric(looseness, "x-FPTaylor")
	b.ReportMetric(reached, "found/bound")
}

// exhausted are formulas of one float, with their C where that differs. A C library's functions are not always
// correctly rounded, so those that call one agree less closely.
var exhausted = []struct {
	name, code, inC, low, high string
	agreement                  float64
}{
	{"roots", "sqrt(x + 1) - sqrt(x)", "", "1024", "8192", 1e-6},
	{"inverse", "1/sqrt(x)", "", "1", "8", 1e-6},
	{"polynomial", "x*x*x - 2*x*x + 3", "", "0.5", "4", 1e-6},
	{"branch", "x < 2 ? x*x/2 : 2*x - 2 + x*x/64", "", "0.5", "4", 1e-6},
	{"clamp", "t = clamp(x/3, 0, 1); t*t*(3 - 2*t)", "({ T t = x/3; t = t < 0 ? 0 : t > 1 ? 1 : t; t*t*(3 - 2*t); })", "0.5", "4", 1e-6},
	{"floor", "1 + fract(x*x)*3", "1 + (x*x - floor(x*x))*3", "1", "8", 1e-6},
	{"mediump", "half x; x*x*(5 - x)", "(T)((T)(x*x)*(T)(5 - x))", "0.5", "4", 1e-6},
	{"sine", "1 - cos(x)", "", "0.25", "1", 0.1},
	{"sRGB", "x <= 0.04045 ? x/12.92 : pow((x + 0.055)/1.055, 2.4)",
		"x <= (T)0.04045 ? x/(T)12.92 : pow((x + (T)0.055)/(T)1.055, (T)2.4)", "0.03125", "0.125", 0.1},
}

// BenchmarkExhaustionAgainstC tries every input beside a scalar C loop, and checks that both find the same error.
// The goal is a fifth of C's rate, in constant memory.
func BenchmarkExhaustionAgainstC(b *testing.B) {
	gcc := testkit.Program(b, "gcc")
	for _, each := range exhausted {
		b.Run(each.name, func(b *testing.B) {
			program, narrow := filepath.Join(b.TempDir(), "exhaust"), "float"
			if strings.HasPrefix(each.code, "half") {
				narrow = "_Float16"
			}
			build := exec.Command(gcc, "-O2", "-march=native", "-fno-tree-vectorize", "-ffp-contract=off",
				"-DNARROW="+narrow, "-DFORMULA(x,T)=("+cmp.Or(each.inC, each.code)+")",
				"-o", program, "testdata/exhaust.c", "-lm")
			if output, err := build.CombinedOutput(); err != nil {
				b.Fatalf("%v: %s", err, output)
			}
			c := formulatest.New(b, each.code, "x = "+each.low+".."+each.high, rounded.Single, eval.Relative)
			ours, theirs := math.Inf(1), math.Inf(1)
			var before, after runtime.MemStats
			for b.Loop() {
				loop := exec.Command(program, each.low, each.high)
				output, _ := loop.Output()
				theirs = min(theirs, (loop.ProcessState.UserTime()+loop.ProcessState.SystemTime()).Seconds()*1000)
				var found search.Findings
				runtime.ReadMemStats(&before)
				ours = min(ours, milliseconds(func() { found, _ = search.Exhaust(b.Context(), c.Task, nil) }))
				runtime.ReadMemStats(&after)
				var want float64
				_, err := fmt.Sscan(string(output), &want)
				if err != nil || math.Abs(found.FiniteError/want-1) > each.agreement {
					b.Fatalf("found %v, and C found %s", found.FiniteError, output)
				}
			}
			b.ReportMetric(c.Size()/ours/1000, "Mpoints/s")
			b.ReportMetric(theirs/ours, "of-C's-rate")
			b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/1000, "kB-allocated")
		})
	}
}
