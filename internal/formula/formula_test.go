package formula_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/formulatest"
	"ulpscope/internal/formula/syntax"
)

var single = formula.Options{Format: rounded.Single}

const scriptLadder = `extends Node
@export var k := 2.0
func f(x: float, unused: int = 3) -> float:
	if x < 0.0: return 7.0 # at once
	elif x < 10.0 and not x > 2.0:
		if x > 1.5:
			x = 0.0
	else:
		x = x*k if x < 10.0 or x > 99.0 else x + 1.0
		return x
	return -x`

var readings = []struct {
	code, at string
	want     []float64
}{
	// Precisions, with MPFR's results.
	{"mediump float a; highp float b; a*a + b", "a = 1.1; b = 0.3", []float64{1.5089843273162842}},
	{"half h; h*(0.1 + 0.2)", "h = 7", []float64{2.09765625}},
	{"half y = x*0.1f; y += x; return y;", "x = 3.3", []float64{3.630859375}},
	{"half h; y = h*h; y = y + x; y", "h = 1.7; x = 0.001", []float64{2.892578125}},
	{"double y = 1.0/3.0; y*x", "x = 7", []float64{2.333333333333333}},
	{"Vector3 v = new Vector3(x, 2f, 0.1f); Mathf.Sqrt(v.x + v.z)*Mathf.Cos(v.y)", "x = 0.7", []float64{-0.3722130358219147}},
	{"sqrtf(x) + std::exp(-x)*PI", "x = 0.7", []float64{2.396728992462158}},
	{"precision mediump float;\nfloat f(float x) { return x + 1.0; }", "x = 2048", []float64{2048}},
	{"float f(float x) { precision mediump float; float y = x; return y; }", "x = 2049", []float64{2048}},
	{"half h; h > 0.0 ? 0.1 : x", "h = 1; x = 0", []float64{float64(float32(0.1))}},
	// Statements and functions.
	{"a = x*x\nb = (a\n - 1) +\n 2\nb", "x = 3", []float64{10}},
	{"float f(float x) { if (x < 0.0) return 1.0; if (x < 2.0) { x *= 3.0; } else return 5.0; return x; }", "x = 1", []float64{3}},
	{"float f(float x) { if (x < 0.0) return 1.0; if (x < 2.0) { x *= 3.0; } else return 5.0; return x; }", "x = 4", []float64{5}},
	{"float f(float x) { if (x > 0.0) { if (x > 9.0) return 7.0; x = 2.0; } return x; }", "x = 10", []float64{7}},
	{"float f(float x) { if (x > 0.0) { if (x > 9.0) return 7.0; x = 2.0; } return x; }", "x = -10", []float64{-10}},
	{"float y = 1.0; if (x > 0.0) { float y = 2.0; x = y; } x + y", "x = 5", []float64{3}},
	{"float y; if (x > 0.0) y = 1.0; else y = 2.0; y", "x = -5", []float64{2}},
	{"float sq(float x) { return x*x; } vec2 sq(vec2 x) { return -x; } vec3 f(float x) { return vec3(sq(x), sq(vec2(x))); }", "x = 3", []float64{9, -3, -3}},
	{"#version 300 es\n#define K 2.0 + 1.0\nin vec2 uv; out vec4 c;\nvoid main() { c = vec4(uv.yx, 0, 1); c.xz += 1.0; c = c.wzyx; }", "uv = (1, 2)", []float64{1, 1, 1, 3}},
	{"float4 frag(float2 uv : TEXCOORD0) : SV_Target { return (float4)frac(uv[1]); }", "uv = (0, 1.5)", []float64{0.5, 0.5, 0.5, 0.5}},
	{"function f(x) {\n  const y = Math.abs(x)\n  return y === 2 ? y % 1.5 : 0\n}", "x = -2", []float64{0.5}},
	{"fn f(v: vec2<f32>) -> f32 { let s = dot(v, v); return s; }", "v = (3, 4)", []float64{25}},
	// Scripts, classes, structs and macros.
	{scriptLadder, "x = -1", []float64{7}},
	{scriptLadder, "x = 1", []float64{-1}},
	{scriptLadder, "x = 3", []float64{6}},
	{scriptLadder, "x = 20", []float64{21}},
	{"func f(a: Vector2, b: Vector2) -> float:\n\treturn a.dot(b) + (a - b).length()", "a = (4, 5); b = (1, 1)", []float64{14}},
	{"func f(v):\n\treturn v.normalized()", "v = (0, 0)", []float64{0, 0}},
	{"def f(x):\n    \"\"\"A power.\"\"\"\n    return -x**2 + math.sqrt(x)", "x = 4", []float64{-14}},
	{"using UnityEngine;\npublic class A : B {\n[Range(0, 1)] float k = 2f;\nfloat F() => k*(goal - transform.position).sqrMagnitude;\n}",
		"goal = (4, 5); transform.position = (1, 1)", []float64{50}},
	{"struct Ball { half r; }; float g(Ball b) { return b.r + 1.0; } float f(Ball c) { return g(c); }", "c.r = 2048", []float64{2048}},
	{"uniform sampler2D tex; uniform mat4 m; float f(v2f i) { return i.t + i.uv.y; }", "i.t = 1; i.uv = (2, 3)", []float64{4}},
	{"#define K 2.0 * x\nfloat y = 3.0; y *= K; -K * y + K;", "x = 1", []float64{-10}},
	{"#define SQR(x) ((x)*(x))\nconst int N = 3;\nSQR(x + 1.0)*N;", "x = 1", []float64{12}},
	{"const f = (a, b) => a - b;", "a = 3; b = 1", []float64{2}},
	{"FMath::Clamp<float>(rcp(x), 0.f, 1.f) + fmaxf(x, 0.0f) + mad(x, x, x)", "x = 4", []float64{24.25}},
	{"TAU*x", "x = 1", []float64{float64(float32(2 * math.Pi))}},
	{"refract(i, n, 0.5)", "i = (1, 0); n = (0, 1)", []float64{0.5, -float64(float32(math.Sqrt(0.75)))}},
	{"refract(i, n, 2.0)", "i = (1, 0); n = (0, 1)", []float64{0, 0}},
	{"t + d", "t = 1h30m; d = 2km", []float64{7400}},
	{"vec2 v; v", "v = 1,5", []float64{1, 5}},
}

func TestCodeIsReadAsItsLanguageWould(t *testing.T) {
	for _, r := range readings {
		c := formulatest.New(t, r.code, r.at, rounded.Single, eval.Absolute)
		if got := eval.At(c.Program, c.Measure, c.Domain.Low).Result; !slices.Equal(got, r.want) {
			t.Errorf("%q at %s gives %v, want %v", r.code, r.at, got, r.want)
		}
	}
}

// In each, § marks the place to blame.
var refusals = map[string]string{
	"sin§(x":                          "never closed",
	"x + §wobble(x)":                  "Paste its definition",
	"vec2(x, x)§.z":                   "has 2 components",
	"§vec2(x) + vec3(x)":              "same size",
	"x§^2":                            "pow(x, y)",
	"vec3 v; v§.lenght":               "names no components",
	"float f(§flaot x) { return x; }": "not a type known here",
	"#define SQR(x) §x*x\nSQR(a + b)": "Without brackets",
	"#define K §1.0 + x\nK * 3.0":     "splits K up in K * 3.0",
	"#define TURN §2.0 * PI\n#define T TURN\nx / T": "splits T up",
	"def f(x):\n  return x §// 2":                   "floor(x / y)",
	"def f(x):\n  return x§ % 2":                    "divisor's sign",
	"§(int)x":                                       "no integers",
	"§2x":                                           "write the *",
	"§tanh(x)":                                      "Write it out",
	"x = 1; §for (;;) {}":                           "Write out the turns",
	"2.0*§texture(tex, uv).r":                       "give it a range",
	"§int n = 3; n":                                 "no integers",
	"§mat3 m; m*v":                                  "dot(row0, v)",
	"float a = x§\nfloat b = a;":                    "Expected ;",
	"float f(float x) { return §f(x); }":            "calls itself",
	"float f(float x) { if (x > 0.0) return x; §}":  "without a result",
	"void g(out float y) { y = 1.0; } float f(float x) { §g(x); x }": "out parameter",
	"§x" + strings.Repeat(" + x", 1001):                              "1,000 scalar operations",
}

func TestRefusalsPointAtTheirPlaceAndSayWhatToWrite(t *testing.T) {
	for marked, want := range refusals {
		_, err := formula.Compile(strings.Replace(marked, "§", "", 1), single)
		fault, ok := errors.AsType[*syntax.Error](err)
		if !ok || fault.At != strings.Index(marked, "§") || !strings.Contains(fault.Message, want) {
			t.Errorf("%.60q: %#v", marked, err)
		}
	}
}

func TestCallsWithinCallsAreRefusedQuickly(t *testing.T) {
	code := "float f0(float x) { return x; }"
	for i := range 60 {
		code += fmt.Sprintf("float f%d(float x) { return f%d(x) + f%[2]d(x); }", i+1, i)
	}
	if _, err := formula.Compile(code, single); err == nil || !strings.Contains(err.Error(), "1,000") {
		t.Error(err)
	}
}

func TestNotesSayWhereCWouldDiffer(t *testing.T) {
	for code, want := range map[string]string{
		"x*(1/2)": "integer-division", "x*(4/2)": "", "x/2": "", "x*0.1f": "",
		"double x; x*0.1f": "suffix-ignored", "double x; x*2f": "", "half x; x*2f": "suffix-ignored",
	} {
		program, _ := formula.Compile(code, single)
		got := ""
		for _, note := range program.Notes {
			got += note.Code
		}
		if got != want {
			t.Errorf("%s: %q, want %q", code, got, want)
		}
	}
}

func TestUnknownNamesGetBelievableRanges(t *testing.T) {
	program, _ := formula.Compile("sin(uv.x + iTime)*dot(normal, worldPos - center)", single)
	var got []string
	for _, input := range program.Inputs {
		got = append(got, program.Guess(input).String())
	}
	box := "(-1000, -1000, -1000)..(1000, 1000, 1000)"
	want := []string{"uv = (0, 0)..(1, 1)", "iTime = 0..1h", "normal = unit3", "worldPos = " + box, "center = " + box}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzCompile(f *testing.F) {
	for _, r := range readings {
		f.Add(r.code, r.at)
	}
	for marked := range refusals {
		f.Add(strings.Replace(marked, "§", "", 1), "x = 0..1; n = unit3")
	}
	f.Fuzz(func(t *testing.T, code, inputs string) {
		ranges, _ := formula.ParseRanges(inputs, formula.QuietReader)
		program, err := formula.Compile(code, formula.Options{Format: rounded.Single, Given: formula.Sizes(ranges)})
		if fault, ok := errors.AsType[*syntax.Error](err); ok {
			fault.Pointer(code)
			return
		}
		for id, n := range program.Nodes {
			if n.Precision == 0 || slices.ContainsFunc(n.Args, func(arg int) bool { return arg >= id }) || n.At.To > len(code) {
				t.Fatalf("node %d is %+v", id, n)
			}
		}
		for _, input := range program.Inputs[len(ranges):] {
			ranges = append(ranges, program.Guess(input))
		}
		if domain, err := formula.NewDomain(program.Inputs, ranges, rounded.Single); err == nil {
			eval.At(program, eval.Relative, domain.High).Steps()
		}
	})
}
