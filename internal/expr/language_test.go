package expr

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/testkit"
)

func workIn(t *testing.T, l *Language, source string, m Machine) (*Run, *Audit, error) {
	t.Helper()
	p, err := l.Parse(source)
	if err != nil {
		return nil, nil, err
	}
	r, err := p.Run(t.Context(), m)
	if err != nil {
		return nil, nil, err
	}
	a, err := r.Audit(t.Context())
	return r, a, err
}

// describe gives a run's answer as its type and its exact value.
func describe(r *Run) string {
	if r.Program.Comparison != "" {
		return fmt.Sprint(r.Holds)
	}
	typeName := r.Answer.Type.Name
	if r.Program.Language == JavaScript {
		typeName = "number"
	}
	return typeName + ":" + exactText(r.Answer.Real())
}

func exactText(x ieee.Real) string {
	sign := ""
	if x.Neg {
		sign = "-"
	}
	switch x.Class {
	case ieee.NotANumber:
		return "nan"
	case ieee.Infinite:
		return sign + "inf"
	}
	return sign + x.Abs.RatString()
}

func TestLanguagesGiveTheirOwnAnswers(t *testing.T) {
	for l, cases := range map[*Language]map[string]string{
		C: {
			"0.1f == 0.1": "false", "0.1f + 0.2f == 0.3f": "true", "16777217 == 16777216.0f": "true", "-1 < 1u": "false",
			"1 / 2 * 3.0": "double:0", "-7 / 2": "int:-3", "-7 % 3": "int:-1", "010 + 1": "int:9", "(int)(0.29 * 100);": "int:28",
			"abs(-0.5)": "int:0", "-2147483648": "long:-2147483648", "0u - 1": "unsigned:4294967295", "-0": "int:0",
			"round(2.5f)": "double:3", "-0x80000000": "unsigned:2147483648",
		},
		Python: {
			"0.1**2 == 0.01": "false", "2**53 + 1 == 2**53": "false", "2**53 + 1 == 2.0**53": "false", "10**50 + 1 > 10**50": "true",
			"round(2.5)": "int:2", "round(2.675, 2) == 2.67": "true", "-2**2": "int:-4", "2**-1": "float:1/2", "2**3**2": "int:512",
			"-7 % 3": "int:2", "-7 // 2": "int:-4", "1 // 0.1": "float:9", "0 / -5": "float:-0", `-float("inf")`: "float:-inf",
			"4 ** 1.5": "float:8", "2 ** 0.5 == math.sqrt(2)": "true",
		},
		JavaScript: {
			"Math.round(-2.5)": "number:-2", "Math.round(-0.4)": "number:-0", "Math.round(0.49999999999999994)": "number:0",
			"2**53 + 1 === 2**53": "true", "-7 % 3": "number:-1", "1 ** Infinity": "number:nan", "Math.fround(16777217)": "number:16777216",
		},
	} {
		for source, want := range cases {
			if r, _, err := workIn(t, l, source, Machine{}); err != nil {
				t.Errorf("%s in %s: %v", source, l.Label, err)
			} else if describe(r) != want {
				t.Errorf("%s is %s in %s, want %s", source, describe(r), l.Label, want)
			}
		}
	}
}

func TestWhatALanguageLacksIsRefused(t *testing.T) {
	for l, cases := range map[*Language]map[string]string{
		C: {
			"2^3": "exclusive or", "2**3": "pow", "1f": "not a number in C", "5.5 % 2": "fmod", "1/0": "zero", "--1": "variable",
			"2147483647 + 1": "undefined", "(int)1e10": "undefined", "(unsigned)-1.0": "undefined", "(int)NAN": "no integer",
			"(-2147483647 - 1) % -1": "undefined", "99999999999999999999": "too large", "sin(1)": "not known", "float(1)": "(float)2.5",
		},
		Python: {
			"1/0": "zero", "1.0 % 0": "zero", "0.0 ** -1": "zero", "0.1f": "not a number in Python", "010": "leading zero",
			"10.0 ** 400": "OverflowError", "10**400 * 1.0": "OverflowError", "math.sqrt(-1)": "ValueError", "(-8) ** 0.5": "negative",
			"9**9**9": "digits", "round(1.5, 0.5)": "TypeError", "1 = 1": "==", "[1] * 2": "round brackets",
			strings.Repeat("1**", 300) + "1": "200 deep",
		},
		JavaScript: {"-2 ** 2": "sign before a power", "7 // 2": "comment", "1n": "not a number", "math.sqrt(2)": "not known"},
	} {
		for source, says := range cases {
			_, _, err := workIn(t, l, source, Machine{})
			if fault, ok := errors.AsType[*Error](err); !ok || !strings.Contains(fault.Message, says) || fault.Pointer() == "" {
				t.Errorf("%.30s in %s: got %v, want a refusal that says %q", source, l.Label, err, says)
			}
		}
	}
}

func TestOperatorsThatNoLanguageHasHereAreNamed(t *testing.T) {
	for source, says := range map[string]string{
		"1<<2": "shifts are not", "8 >> 1": "shifts are not", "8>>>1": "shifts are not",
		"1 & 2": "on bits", "~1": "on bits", "1 < 2 && 2 < 3": "logical", "!1": "logical", "1 ? 2 : 3": "logical",
	} {
		for _, l := range Notations {
			if _, _, err := workIn(t, l, source, Machine{}); err == nil || !strings.Contains(err.Error(), says) {
				t.Errorf("%s in %s: got %v, want a refusal that says %q", source, l.Label, err, says)
			}
		}
	}
}

func TestCFusesOnlyWithinOneType(t *testing.T) {
	for source, want := range map[string]string{
		"0.1f * 10 - 1":   "float:1/67108864",
		"0.1f * 10 - 1.0": "double:0",
		"3 * 5 - 1":       "int:14",
	} {
		if r, _, err := workIn(t, C, source, Machine{Fuse: true}); err != nil || describe(r) != want {
			t.Errorf("%s: %v, want %s", source, err, want)
		}
	}
}

// grammar makes random expressions. In a form, each @ is an operand and each # a literal.
type grammar struct{ literals, forms string }

const (
	commonLiterals = "0 1 2 3 7 10 100 255 16777217 9007199254740993 0x7f 0.0 0.1 0.2 0.5 1.5 2.5 2.675 .29 3. 1e-3 1e16 1e-310 1e308 "
	commonForms    = "@ + @|@ - @|@ * @|@ / @|(@ + @)|(@ - @)|(@ * @)|(@ / @)|(- @)|@ * -#|"
)

var grammars = map[*Language]grammar{
	C: {
		commonLiterals + "0.1f 0.3f 2.5f 1e-40f 3e38f 0.1L 0x1.8p1f 010 1u 5L 0xffffffff 3000000000 7ull INFINITY NAN M_PI FLT_EPSILON",
		commonForms + "@ % @|(float)@|(double)(@)|(int)(@)|(unsigned)(@)|(long long)@|(long double)@|sqrt(@)|sqrtf(@)|sqrtl(@)|" +
			"fma(@, @, @)|fmaf(@, @, @)|fmod(@, @)|fmodf(@, @)|floor(@)|ceilf(@)|trunc(@)|round(@)|rint(@)|fabsf(@)|abs(@)|pow(@, #)|powf(#, #)",
	},
	Python: {
		commonLiterals + "1_000 0o17 123456789012345678901234567890123456789 math.inf math.nan math.pi",
		commonForms + "@ % @|@ // @|(@) ** 2|(@) ** -3|(- # ** 3)|(@) ** 0.3|math.pow(@, @)|round(@)|round(@, 2)|round(@, -1)|int(@)|float(@)|" +
			"abs(@)|math.sqrt(@)|math.floor(@)|math.ceil(@)|math.trunc(@)|math.fmod(@, @)|math.fabs(@)",
	},
	JavaScript: {
		commonLiterals + "1_000 0o17 Infinity NaN Math.PI Number.EPSILON Number.MIN_VALUE",
		commonForms + "@ % @|(@) ** 2|(@) ** -1|(@) ** 0.5|Math.pow(@, @)|Math.round(@)|Math.fround(@)|Math.abs(@)|Math.sqrt(@)|" +
			"Math.floor(@)|Math.ceil(@)|Math.trunc(@)",
	},
}

func (g grammar) operand(rng *rand.Rand, depth int) string {
	pick := func(from []string) string { return from[rng.IntN(len(from))] }
	if depth == 0 && rng.IntN(4) == 0 {
		return fmt.Sprintf("%d.%d", rng.IntN(100), rng.IntN(1000))
	}
	if depth == 0 {
		return pick(strings.Fields(g.literals))
	}
	var text strings.Builder
	for _, c := range pick(strings.Split(g.forms, "|")) {
		switch c {
		case '@':
			text.WriteString(g.operand(rng, rng.IntN(depth)))
		case '#':
			text.WriteString(g.operand(rng, 0))
		default:
			text.WriteRune(c)
		}
	}
	return text.String()
}

func (g grammar) expression(rng *rand.Rand) string {
	if rng.IntN(6) > 0 {
		return g.operand(rng, 4)
	}
	return g.operand(rng, 2) + []string{" == ", " != ", " < ", " >= "}[rng.IntN(4)] + g.operand(rng, 2)
}

// Each of these prints a line for each expression: true, false, error, or a type, a colon and an exact value.
var realLanguages = map[*Language]func(t *testing.T, sources []string) string{
	C: func(t *testing.T, sources []string) string {
		if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
			t.Skip("the calculator follows C on x86-64 Linux")
		}
		code := `#include <float.h>
			#include <math.h>
			#include <stdio.h>
			#include <stdlib.h>
			#define SHOW(x) printf("%s:%La\n", _Generic((x), int: "int", unsigned: "unsigned", long: "long", long long: "long", \
				unsigned long: "unsigned long", unsigned long long: "unsigned long", float: "float", double: "double", \
				long double: "long double"), (long double)(x));
			#define TEST(x) puts((x) ? "true" : "false");
			int main(void) {` + "\n"
		for _, source := range sources {
			macro := "SHOW"
			if strings.ContainsAny(source, "=<") {
				macro = "TEST"
			}
			code += macro + "(" + source + ")\n"
		}
		binary := filepath.Join(t.TempDir(), "sums")
		output(t, code+"}", testkit.Program(t, "gcc"), "-w", "-fno-builtin", "-ffp-contract=off", "-xc", "-", "-lm", "-o", binary)
		return output(t, "", binary)
	},
	Python: func(t *testing.T, sources []string) string {
		return output(t, strings.Join(sources, "\n"), testkit.Program(t, "python3"), "-c", `
import math, sys
for line in sys.stdin:
    try:
        x = eval(line)
        print(str(x).lower() if type(x) is bool else "int:" + hex(x) if type(x) is int else "float:" + x.hex())
    except Exception:
        print("error")`)
	},
	JavaScript: func(t *testing.T, sources []string) string {
		return output(t, strings.Join(sources, "\n"), testkit.Program(t, "node"), "-e", `
			for (const line of require("fs").readFileSync(0, "utf8").split("\n")) {
				let x;
				try { x = eval(line); } catch { console.log("error"); continue; }
				console.log(typeof x === "boolean" ? String(x) : "number:" + (Object.is(x, -0) ? "-0" : x));
			}`)
	},
}

func output(t *testing.T, input, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stdin = strings.NewReader(input)
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v", program, err)
	}
	return string(out)
}

// inOurTerms rewrites a line from a real language as describe would give it.
func inOurTerms(t *testing.T, line string) string {
	typeName, text, typed := strings.Cut(line, ":")
	if !typed {
		return line
	}
	n, err := number.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	if typeName == "number" { // JavaScript prints the shortest decimal
		n.Real = ieee.FromFloat64(n.Float64())
	}
	return typeName + ":" + exactText(n.Real)
}

// compareWithRealLanguage also holds that a power's warning is given wherever the library does differ.
func compareWithRealLanguage(t *testing.T, l *Language, count int) {
	rng := rand.New(rand.NewPCG(13, uint64(count)))
	var sources, answers []string
	for range count {
		source := grammars[l].expression(rng)
		r, a, err := workIn(t, l, source, Machine{})
		switch {
		case err != nil && l == C: // undefined, or no C at all
		case err != nil && strings.Contains(err.Error(), "fractional power"): // Python goes on in complex numbers
		case err != nil:
			sources = append(sources, source)
			answers = append(answers, "error")
		case !mayDiffer(a):
			sources = append(sources, source)
			answers = append(answers, describe(r))
			checkShares(t, source, r, a)
		}
	}
	lines := strings.Split(strings.TrimSpace(realLanguages[l](t, sources)), "\n")
	if len(lines) != len(sources) || len(sources) < count*3/4 {
		t.Fatalf("%d answers to %d of %d expressions", len(lines), len(sources), count)
	}
	t.Logf("%d of %d expressions compared", len(sources), count)
	for i, line := range lines {
		if want := inOurTerms(t, line); answers[i] != want {
			t.Errorf("%s gives %.80s, but %s gives %.80s", sources[i], answers[i], l.Label, want)
		}
	}
}

func mayDiffer(a *Audit) bool {
	for _, f := range a.Findings {
		if f.LibraryMayDiffer {
			return true
		}
	}
	return false
}

// checkShares holds that the steps' shares add up to the answer's error.
func checkShares(t *testing.T, source string, r *Run, a *Audit) {
	t.Helper()
	last := a.Findings[r.Program.Results[0]]
	if last.Share == nil || r.Program.Comparison != "" {
		return
	}
	left := approx(new(big.Rat).Sub(r.Answer.Real().Rat(), last.Real.Rat()))
	size := new(big.Float)
	for _, f := range a.Findings {
		left.Sub(left, f.Share)
		size.Add(size, new(big.Float).Abs(f.Share))
	}
	if !last.Real.Exact() { // it is sure to 128 bits, so an error far below that cannot be checked
		size.Add(size, new(big.Float).Abs(times(approx(last.Real.Rat()), big.NewFloat(0x1p-80))))
	}
	if miss, _ := over(left, size).Float64(); math.Abs(miss) > 1e-12 {
		t.Errorf("%s: the shares miss the error by %g of their size", source, miss)
	}
}

func TestRandomExpressionsMatchTheRealLanguages(t *testing.T) {
	if testing.Short() {
		t.Skip("runs other programs")
	}
	for _, l := range Languages {
		t.Run(l.Name, func(t *testing.T) { compareWithRealLanguage(t, l, 1500) })
	}
}

func FuzzLanguages(f *testing.F) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i, l := range Languages {
		for range 8 {
			f.Add(grammars[l].expression(rng), uint8(i))
		}
	}
	f.Fuzz(func(t *testing.T, source string, pick uint8) {
		l := Languages[int(pick)%len(Languages)]
		r, _, err := workIn(t, l, source, Machine{Fuse: l.Compiled && pick&16 != 0})
		if fault, refused := errors.AsType[*Error](err); refused && fault.Pointer() != "" {
			return
		}
		if err != nil || r.Answer.Type.Name == "" {
			t.Fatalf("%q in %s: %v", source, l.Label, err)
		}
	})
}
