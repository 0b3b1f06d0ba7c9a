package formula

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/figure"
	"ulpscope/internal/report"
)

// Each figure here was worked out by hand, as its comment shows.
func TestHeadlinesGiveTheirWorkedFigures(t *testing.T) {
	const halfTime = "mediump float time; "
	for _, c := range []struct {
		pairs           []string
		verdict, detail string
	}{
		// A half's steps double to 1/32 at 32, and half of one is the first that is over 0.01.
		{[]string{"code", halfTime + "time", "inputs", "time = 24..33", "tolerance", "0.01"},
			"Breaks after 32 s: in mediump, time moves in steps of 31 ms.", "Make `time` highp, and the worst error falls to 0."},
		// 2049 lies between the halves 2048 and 2050, which is one part in 2049, and half of a step.
		{[]string{"code", "half x; x", "inputs", "x = 2048..2050", "measure", "relative", "tolerance", "0"},
			"Not enough, off by up to 0.0489%: in half, x moves in steps of 2.", ""},
		{[]string{"code", "half x; x", "inputs", "x = 2048..2050", "measure", "ulps"},
			"Fine: never off by more than 0.5 ULPs", ""},
		// An input is off by up to 1 above 2048.
		{[]string{"code", "half x; x", "inputs", "x = 2040..2060", "tolerance", "1"},
			"Fine: never off by more than 1, and 1 is allowed.", ""},
		{append([]string{"code", "abs(x - 3) < 0.5 ? 1/(x - x) : 0", "inputs", "x = 1..10"}, inHalf...),
			"Gives infinity between x = 2.502 and 3.498: ", ""},
		// The first half above 1 is 1 + 2^−10.
		{append([]string{"code", "sqrt(1 - x)", "inputs", "x = 0.5..2"}, inHalf...),
			"Gives NaN from x = 1.001: sqrt(1 - x) takes the root of −0.00098.", ""},
		{append([]string{"code", "(x + 2048) - 2048", "at", "x = 0.75"}, inHalf...),
			"Trouble: it gives 0, where the real result is 0.75.", ""},
		// Singles near 2100 are 2^−12 apart, and half of that is lost in the sum.
		{[]string{"code", "half t; fract(t + 1100)", "inputs", "t = 1000..1002"},
			"Trouble, off by up to 1: in half, t", "away from the jumps the error falls to about 0.000122."},
		// A half overflows from 65,520, whose root is 255.97. The next half is 256.
		{append([]string{"code", "x*x", "inputs", "x = 0..300"}, inHalf...),
			"Gives infinity from x = 256: x*x overflows f16, which ends at 65,504.", ""},
		// Halves from 512 up are 0.5 apart, so a quarter of that moves by 0.125. Below 4 s they are 2^−9 s apart.
		{append([]string{"code", "t/4", "inputs", "t = 600..1000", "tolerance", "0.01"}, inHalf...),
			"The inputs are too coarse: the next f16 value of t moves the result by 0.125.", ""},
		{append([]string{"code", "sin(time*2)", "inputs", "time = 0..1000", "tolerance", "0.01"}, inHalf...),
			"The inputs are too coarse", "Wrap `time` at π s before it is passed in, and it moves in steps of 1.96 ms at most."},
		// A sum from 2048 up loses as much as 2^−13, once it is a single.
		{[]string{"code", "half x; x + 1100", "inputs", "x = 1000..1002", "tolerance", "0.01"},
			"Not enough", "and the worst error falls to 0.000123."},
		// The nearest half to 0.1 is 819/8192.
		{[]string{"code", "half k = 0.1; k*x", "inputs", "x = 1..1.001", "tolerance", "1e-6"},
			"Not enough, off by up to 2.45e-5: in half, 0.1 is stored as 0.099976.", ""},
		// The square of 1e-5 is under half of the least half, so all of it is lost.
		{append([]string{"code", "x*x", "inputs", "x = 1e-5..2e-5", "measure", "relative"}, inHalf...),
			"Trouble, off by up to 100%: x*x underflows f16, which loses digits below 6.1e-5.", ""},
		// Sums from 256 up are 2^−15 apart, so half of that is lost, which is 128 times a result's own gap.
		{[]string{"code", "(x + 300) - 300", "inputs", "x = 1..1.01"},
			"Probably fine: off by up to 1.53e-5, in results that reach about 1.", "Give a tolerance"},
		// The sum is off by up to 2^−11, evenly spread, and crosses a whole number just below 1.
		{append([]string{"code", "fract(x + 1)", "inputs", "x = 0.5..1"}, inHalf...),
			"Probably fine, but now and then off by 1: fract(x + 1) lands", "99 of 100 samples the error is within 0.000488."},
	} {
		r := ask(t, c.pairs...)
		plain := strings.NewReplacer("\u00a0", " ").Replace
		if !strings.HasPrefix(plain(r.Verdict), c.verdict) || !strings.Contains(plain(r.Detail), c.detail) {
			t.Errorf("%v:\n%s\n%s", c.pairs, r.Verdict, r.Detail)
		}
	}
}

func TestValuesEqualAPlainLoop(t *testing.T) {
	const low, high, tolerance = 1000, 1001, 1e-4
	worst, from, to, cured := 0.0, math.Inf(1), 0.0, 0.0
	root := func(x float32) float32 { return float32(math.Sqrt(float64(x))) }
	for x := float32(low); x <= high; x = math.Nextafter32(x, 2*high) {
		exact := 1 / (math.Sqrt(float64(x)+1) + math.Sqrt(float64(x)))
		miss := math.Abs(float64(root(x+1)-root(x))/exact - 1)
		if worst = max(worst, miss); miss > tolerance {
			from, to = min(from, float64(x)), max(to, float64(x))
		}
		cured = max(cured, math.Abs(float64(1/(root(x+1)+root(x)))/exact-1))
	}
	r := ask(t, "code", "sqrt(x + 1) - sqrt(x)", "inputs", fmt.Sprint("x = ", low, "..", high),
		"measure", "relative", "tolerance", fmt.Sprint(tolerance))
	for key, want := range map[string]float64{
		"max_error": worst, "bound": worst, "max_finite_error": worst, "error": worst,
		"fails_from": from, "fails_to": to, "rewrite_error": cured,
	} {
		if got, _ := valueOf(r, key).(float64); math.Abs(got/want-1) > 1e-7 {
			t.Errorf("%s is %v, want %v", key, got, want)
		}
	}
}

// A product below 4 is rounded by at most 2^−23, and some products come close to that.
func TestASearchedErrorStandsBesideItsBound(t *testing.T) {
	r := ask(t, "code", "x*y", "inputs", "x = 1..2; y = 1..2")
	found, bound := valueOf(r, "max_error").(float64), valueOf(r, "bound").(float64)
	if found < 0.99*0x1p-23 || found > bound || bound != 0x1p-23 || valueOf(r, "proved") != false {
		t.Errorf("found %v, bound %v", found, bound)
	}
	if shown, _ := r.Value("bound"); shown.Text != "1.2e-7" {
		t.Errorf("the bound is shown as %s", shown.Text)
	}
}

func figureOf[F report.Figure](r *report.Report, section string) F {
	at := slices.IndexFunc(r.Sections, func(s report.Section) bool { return s.ID == section })
	return r.Sections[at].Body[0].(F)
}

// Halves are 1 apart below 2048 and 2 apart above, so the error is 0.5 on the left and 1 on the right.
func TestTheMapShowsTheErrorOfThePartZoomedTo(t *testing.T) {
	pairs := []string{"code", "half x; x + y", "inputs", "x = 2040..2056; y = 0..1e-9", "tolerance", "9"}
	for _, c := range []struct {
		left, right string
		want        float64
	}{{"2040", "2047", 0.5}, {"2049", "2056", 1}} {
		m := figureOf[figure.Raster](ask(t, append(pairs, "map_left", c.left, "map_right", c.right)...), "map")
		if fmt.Sprint(m.X.From, m.X.To) != c.left+" "+c.right || math.Abs(m.Scale.To/c.want-1) > 0.01 {
			t.Errorf("from %s to %s: the map runs over %+v, with errors up to %v", c.left, c.right, m.X, m.Scale.To)
		}
	}
}

func TestTheCurveShowsTheErrorAlongItsInput(t *testing.T) {
	plot := figureOf[figure.Plot](ask(t, "code", "half x; x", "inputs", "x = 1928..2168", "tolerance", "9"), "errors")
	for i, x := range plot.Series[0].X {
		want := 0.5
		if x > 2048 {
			want = 1
		}
		if got := plot.Series[0].Y[i]; got > want || got < 0.95*want {
			t.Errorf("near %v the curve is at %v, want %v", x, got, want)
		}
	}
}

func TestOnlyAShaderIsSearchedForANegativeBase(t *testing.T) {
	for code, want := range map[string]bool{
		"pow(x - y*y, 2.0)": true, "pow(x + y*y, 2.0)": false, "x > y ? pow(x - y, 2.0) : 0.0": false,
	} {
		pairs := append([]string{"code", code, "inputs", "x = 0.99..1.1; y = 0.9..1"}, inHalf...)
		r := ask(t, pairs...)
		if _, got := r.Warning("pow-negative"); got != want || strings.Contains(r.Verdict, "CPU") != want {
			t.Errorf("%s: %s", code, r.Verdict)
		}
	}
	r := ask(t, append([]string{"code", "Math.pow(x - y*y, 2.0)", "inputs", "x = 0.99..1.1; y = 0.9..1"}, inHalf...)...)
	if _, got := r.Warning("pow-negative"); got {
		t.Error("JavaScript was warned of GPUs")
	}
}

func TestAScriptIsOfferedItsOwnPrecision(t *testing.T) {
	warning, _ := ask(t, "code", "func f(x):\n\treturn x/3.0", "at", "x = 1").Warning("script-doubles")
	after, err := compute(t, warning.Fix.URL)
	if err != nil || valueOf(after, "result") != 1.0/3 || len(after.Warnings) > 0 {
		t.Errorf("%q: %+v, %v", warning.Fix.URL, after, err)
	}
}
