package expr

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"ulpscope/internal/ieee"
)

var (
	double = Machine{Format: ieee.F64}
	single = Machine{Format: ieee.F32}
)

func work(t *testing.T, source string, m Machine) (*Run, *Audit) {
	t.Helper()
	p, err := Plain.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	r, err := p.Run(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	a, err := r.Audit(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return r, a
}

func TestAnswersAndFlags(t *testing.T) {
	uf11, _ := ieee.ParseFormat("uf11")
	for _, c := range []struct {
		source      string
		machine     Machine
		want, flags string
	}{
		{"0.1", double, "0.1", ""},
		{"8 - 2 - 1 + 2*3/4", double, "6.5", ""},
		{"[1+2] × {3} ÷ −4", double, "-2.25", ""},
		{"1_000 + 1'000 + 30\u202f000 + 010 + .5 + 5. + 0x1.8p1 + 2^-1 + 1E+3", double, "33019", ""},
		{"0.1**2", double, "0.010000000000000002", "inexact"},
		{"-0.1^2", double, "-0.010000000000000002", "inexact"},
		{"10^-2", double, "0.01", ""},
		{"0.1f^2", double, "0.010000000298023226", ""},
		{"(0.1 + 0.2)^(-1)", double, "3.333333333333333", "inexact"},
		{"1.0000001^10000000", double, "2.7182816941320818", "inexact"},
		{"(-3)^999999999999", double, "-inf", "inexact, overflow"},
		{"-(0.1*10) + 1", Machine{Format: ieee.F64, Fuse: true}, "-5.551115123125783e-17", ""},
		{"-1 - -(0.1*10)", Machine{Format: ieee.F64, Fuse: true}, "5.551115123125783e-17", ""},
		{"-(0.1*10) - -1", Machine{Format: ieee.F64, Fuse: true}, "-5.551115123125783e-17", ""},
		{"0xe+1 + 0x1f", double, "46", ""},
		{"1/2^2 - 2**2", double, "-3.75", ""},
		{"Math.floor(0.29*100)", double, "28", "inexact"},
		{"round(-2.5) + TRUNC(-1.5) + abs(-0.5)", double, "-3.5", ""},
		{"-0.1", Machine{Format: ieee.F32, Rounding: ieee.Up}, "-0.099999994", ""},
		{"-(0.1)", Machine{Format: ieee.F32, Rounding: ieee.Up}, "-0.1", ""},
		{"0 - 0.1", Machine{Format: ieee.F32, Rounding: ieee.Up}, "-0.1", ""},
		{"- - -0", double, "-0", ""},
		{"13.1f", double, "13.100000381469727", ""},
		{"1.00000005960464477539062500000001f", double, "1.0000001192092896", ""},
		{"f32(1.00000005960464477539062500000001)", double, "1.0000001192092896", ""},
		{"f32(1.00000005960464477539062500000001 * 1)", double, "1", "inexact"},
		{"0.1d", single, "0.1", "inexact"},
		{"1/0 - inf", double, "nan", "divide-by-zero, invalid"},
		{"fma(0, inf, nan)", double, "nan", "invalid"},
		{"1e999999999 * 0", double, "nan", "invalid"},
		{"3 + -(1)", Machine{Format: uf11}, "2", ""},
		{"0.1*10 - 1", Machine{Format: ieee.F64, Fuse: true}, "5.551115123125783e-17", ""},
		{"1 - 0.1*10", Machine{Format: ieee.F64, Fuse: true}, "-5.551115123125783e-17", ""},
		{"0.1*10 - 0.1*10", Machine{Format: ieee.F64, Fuse: true}, "5.551115123125783e-17", "inexact"},
		{"1e8 + 1 - 1e8", Machine{Format: ieee.F32, Wide: ieee.F64}, "1", ""},
		{"1.5e-38 - 1.4e-38", Machine{Format: ieee.F32, FlushToZero: true}, "0", "inexact, underflow"},
		{"1e-40 * 1e10", Machine{Format: ieee.F32, FlushToZero: true}, "0", ""},
	} {
		if r, _ := work(t, c.source, c.machine); r.Answer.Value.Shortest() != c.want || r.Flags.String() != c.flags {
			t.Errorf("%s = %s (%v), want %s (%s)", c.source, r.Answer.Value, r.Flags, c.want, c.flags)
		}
	}
}

func TestComparisons(t *testing.T) {
	for source, want := range map[string]string{
		"0.1+0.2 == 0.3":       "false true",
		"0.1+0.2 > 0.3":        "true false",
		"-0 >= 0":              "true true",
		"1 ≠ 1":                "false false",
		"nan != nan":           "true undecided",
		"nan <= 1":             "false undecided",
		"sqrt(2) < 1.5":        "true true",
		"sqrt(2)*sqrt(2) == 2": "false undecided",
		"sqrt(0.09) = 0.3":     "true true",
	} {
		r, a := work(t, source, double)
		got := fmt.Sprint(r.Holds, a.Holds)
		if !a.Decided {
			got = fmt.Sprint(r.Holds, " undecided")
		}
		if got != want || (r.Flags&ieee.Invalid != 0) != (source == "nan <= 1") {
			t.Errorf("%s: float and real say %s (%v), want %s", source, got, r.Flags, want)
		}
	}
}

func TestSyntaxErrorsPointAtTheirPlace(t *testing.T) {
	for source, want := range map[string]struct {
		column int
		says   string
	}{
		"1+":        {3, "stops short"},
		"2*(1+2":    {3, "never closed"},
		"1+2)":      {4, "closes no bracket"},
		"1−*2":      {3, "number is missing"},
		"fma(1, 2)": {9, "three arguments"},
		"sqrt(1,5)": {7, "one argument"},
		"1+frob(1)": {3, "not known"},
		"1+12abc":   {3, "12abc"},
		"0.1 0.2":   {5, "%2B"},
		"0,5+1":     {2, "comma"},
		"1<2<3":     {4, "one comparison"},
		"(1<2)":     {3, "outside"},
		"2^0.5":     {3, "whole number"},
		"2^3^2":     {4, "two ways"},
		"2(3)":      {2, "operator is missing"},
		"1 % 2":     {3, "no meaning"},
		"sqrt 2":    {1, "needs brackets"},
		strings.Repeat("(", 201) + "1" + strings.Repeat(")", 201): {201, "200 deep"},
	} {
		_, err := Plain.Parse(source)
		if fault, ok := errors.AsType[*Error](err); !ok || fault.Column() != want.column || !strings.Contains(err.Error(), want.says) {
			t.Errorf("%.20s: got %v, want %q at %d", source, err, want.says, want.column)
		}
	}
	work(t, strings.Repeat("(", 200)+"1"+strings.Repeat(")", 200), double)
}

func TestASpaceInANumberMayBeALostPlus(t *testing.T) {
	r, _ := work(t, "1 100", double)
	parsed, _ := Plain.Parse("1 100")
	if notes := parsed.Notes; r.Answer.Value.Exact() != "1100" || len(notes) != 1 || notes[0].New != "1+100" {
		t.Errorf("got %s with notes %v", r.Answer.Value, notes)
	}
}

func TestTheAuditNamesTheLoss(t *testing.T) {
	for _, c := range []struct {
		source                     string
		machine                    Machine
		worst, absorbed, cancelled string
	}{
		{"1e8 + 1 - 1e8", single, "1e8 + 1", "1e8 + 1", "1e8 + 1 - 1e8"},
		{"1.0000001 - 1", single, "1.0000001", "", "1.0000001 - 1"},
		{"1025 - 1024", single, "", "", ""},
		{"floor(0.29*100)", double, "floor(0.29*100)", "", ""},
		{"1e30 * 1e30 / 1e30", single, "1e30 * 1e30", "", ""},
		{"1e-30 * 1e-30 * 1e30", single, "1e-30 * 1e-30", "", ""},
	} {
		r, a := work(t, c.source, c.machine)
		var worst, absorbed, cancelled string
		for i, f := range a.Findings {
			if i == a.Worst {
				worst = r.Steps[i].Text
			}
			if f.Absorbed {
				absorbed += r.Steps[i].Text
			}
			if f.Cancelled > 0 {
				cancelled += r.Steps[i].Text
			}
		}
		if worst != c.worst || absorbed != c.absorbed || cancelled != c.cancelled {
			t.Errorf("%s: worst %q, absorbed %q, cancelled %q", c.source, worst, absorbed, cancelled)
		}
	}
}

// randomExpression returns an expression and the hardware's float64 answer to it.
func randomExpression(rng *rand.Rand, depth int) (string, float64) {
	if depth == 0 {
		n := rng.IntN(20000) - 10000
		return fmt.Sprintf("%de-2", n), float64(n) / 100
	}
	a, x := randomExpression(rng, depth-1)
	b, y := randomExpression(rng, rng.IntN(depth))
	switch rng.IntN(7) {
	case 0:
		return "(" + a + "+" + b + ")", x + y
	case 1:
		return "(" + a + "-" + b + ")", x - y
	case 2:
		return "(" + a + "*" + b + ")", float64(x * y)
	case 3:
		return "(" + a + "/" + b + ")", x / y
	case 4:
		return "fma(" + a + "," + b + ",0.1)", math.FMA(x, y, 0.1)
	case 5:
		return "-floor(" + a + ")", -math.Floor(x)
	}
	return "sqrt(abs(" + a + "))", math.Sqrt(math.Abs(x))
}

func TestRandomExpressionsMatchTheHardwareAndTheirSharesAddUp(t *testing.T) {
	rng, n := rand.New(rand.NewPCG(1, 2)), 400
	if testing.Short() {
		n = 40
	}
	for range n {
		source, want := randomExpression(rng, 4)
		r, a := work(t, source, double)
		if got := r.Answer.Value.Float64(); math.Float64bits(got) != math.Float64bits(want) && !math.IsNaN(got-want) {
			t.Fatalf("%s = %v, the hardware gives %v", source, got, want)
		}
		checkShares(t, source, r, a)
	}
}

func TestALongProductKeepsItsNumbersShort(t *testing.T) {
	_, a := work(t, "1"+strings.Repeat("*1.0000001", 1200), double)
	real := a.Findings[len(a.Findings)-1].Real
	if got, _ := real.Rat().Float64(); real.Exact() || math.Abs(got-1.0001200071942873) > 1e-15 {
		t.Errorf("got %v, exact %t", got, real.Exact())
	}
}

func FuzzParse(f *testing.F) {
	for _, source := range []string{"0.1+0.2 == 0.3", "fma(1f, -0x1p3, nan)/sqrt(2)", "e2m1fn(1/0)*3-floor(2^-3)", "1 000×−(∞)", "1e-99999/uf10(-(1))"} {
		f.Add(source, uint8(3))
	}
	f.Fuzz(func(t *testing.T, source string, pick uint8) {
		if _, err := Plain.Parse(source); err != nil {
			if fault, ok := errors.AsType[*Error](err); !ok || fault.Error() == "" {
				t.Fatalf("%q: %v", source, err)
			}
			return
		}
		m := Machine{Format: ieee.Formats[int(pick)%len(ieee.Formats)], Rounding: ieee.Roundings[pick%5], Fuse: pick&16 != 0, FlushToZero: pick&32 != 0}
		if r, _ := work(t, source, m); r.Answer.Value.Format() != m.Format {
			t.Fatalf("%q: the answer is in %s", source, r.Answer.Value.Format())
		}
	})
}
