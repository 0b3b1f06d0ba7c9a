package formula

import (
	"strings"
	"testing"

	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

func compute(t *testing.T, link string) (*report.Report, error) {
	t.Helper()
	_, query := tool.SplitLink(link)
	return Formula.Compute(t.Context(), query, tool.Env{})
}

func ask(t *testing.T, pairs ...string) *report.Report {
	t.Helper()
	r, err := compute(t, tool.Link("formula", pairs...))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func valueOf(r *report.Report, key string) any {
	value, _ := r.Value(key)
	return value.Data
}

var inHalf = []string{"format", "f16", "input_format", "f16"}

func TestTheVerdictAnswersFirst(t *testing.T) {
	for want, pairs := range map[string][]string{
		"Gives infinity from x = 161.6: ": {"code", "x*(2.51*x + 0.03)/(x*(2.43*x + 0.59) + 0.14)", "inputs", "x = 0..162"},
		"Breaks below x = 0.2158: ":       {"code", "1 - cos(x)", "inputs", "x = 0.03..3", "measure", "relative", "tolerance", "1%"},
		"Fine: the result is exact":       {"code", "x*2", "inputs", "x = 0..100"},
		"Fine: never off by more than":    {"code", "x*x", "inputs", "x = 0..1", "tolerance", "1mm"},
		"Fine: it gives 11, which is off": {"code", "sqrt(x)", "at", "x = 120.9375"},
		"The inputs are too coarse":       {"code", "sin(t)", "inputs", "t = 0..1000", "tolerance", "0.01"},
		"Trouble: no point tried":         {"code", "max(0.0, sqrt(x))", "inputs", "x = -2..-1"},
		"Fine: it gives 0.5, exactly":     {"code", "1/2"},
	} {
		if r := ask(t, append(pairs, inHalf...)...); !strings.HasPrefix(r.Verdict, want) {
			t.Errorf("%v: %s", pairs, r.Verdict)
		}
	}
}

func TestAFixCuresItsWarningAndGivesTheFigureThatItPromised(t *testing.T) {
	for _, c := range []struct {
		warning, figure string
		pairs           []string
	}{
		{"over-tolerance", "rewrite_error", append([]string{"code", "1 - cos(x)", "inputs", "x = 0.03..3", "measure", "relative", "tolerance", "1%"}, inHalf...)},
		{"nonfinite", "guard_error", append([]string{"code", "asin(x*1.1)", "inputs", "x = 0..1", "tolerance", "0.05"}, inHalf...)},
		{"over-tolerance", "highp_error", []string{"code", "mediump float t; t*0.3", "inputs", "t = 3000..3001", "tolerance", "0.01"}},
	} {
		before := ask(t, c.pairs...)
		warning, _ := before.Warning(c.warning)
		after, err := compute(t, warning.Fix.URL)
		if warning.Fix.URL == "" || err != nil {
			t.Fatalf("%v: the fix is %q: %v", c.pairs, warning.Fix.URL, err)
		}
		if _, remains := after.Warning(c.warning); remains || valueOf(after, "max_error") != valueOf(before, c.figure) {
			t.Errorf("%v: promised %v, and then: %s", c.pairs, valueOf(before, c.figure), after.Verdict)
		}
	}
}

func TestTheWitnessLinkReachesTheWorstError(t *testing.T) {
	r := ask(t, append([]string{"code", "normalize(v).x*k", "inputs", "v = (1, 2)..(1.1, 2.1); k = 3"}, inHalf...)...)
	worst, _ := r.Value("max_error")
	if there, err := compute(t, worst.Link); err != nil || valueOf(there, "error") != worst.Data {
		t.Errorf("%s: %v, want an error of %v", worst.Link, err, worst.Data)
	}
}

func TestPastingOverOtherRangesGetsAnAnswerOnlyWhenGuessingIsOn(t *testing.T) {
	pairs := append([]string{"code", "x*depth", "inputs", "x = 2; time = 0..1h"}, inHalf...)
	_, err := compute(t, tool.Link("formula", pairs...))
	if refusal := tool.AsError(err); refusal.Param != "inputs" || len(refusal.Fixes) != 1 {
		t.Errorf("%+v", refusal)
	}
	r := ask(t, append(pairs, "guess", "true")...)
	if warning, _ := r.Warning("inputs-guessed"); warning.Message != "depth = 0..1." || len(valueOf(r, "witness").([]float64)) != 2 {
		t.Errorf("%+v, %v", warning, valueOf(r, "witness"))
	}
}

func TestRefusalsBlameTheirParameter(t *testing.T) {
	for _, c := range []struct{ param, code, inputs, at string }{
		{"code", "sin(x", "x = 1", ""},
		{"code", "x.y", "x = 1", ""},
		{"inputs", "x*x", "x = 2..1", ""},
		{"inputs", "x*x", "x = 0..1e39", ""},
		{"inputs", "x*x", "x = 0...5", ""},
		{"inputs", "vec3 x; x", "x = (1, 2)", ""},
		{"at", "x*x", "x = 0..1", "x = 0..1"},
		{"at", "x*x", "", "x = 1e39"},
	} {
		_, err := compute(t, tool.Link("formula", "code", c.code, "inputs", c.inputs, "at", c.at))
		if err == nil || tool.AsError(err).Param != c.param {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

// A clamp leaves an error of 5e-4 beside the arc cosine's edge, and atan2 only the last bits.
func TestWithoutAToleranceTheCureThatLosesLeastComesFirst(t *testing.T) {
	r := ask(t, "code", "acos(dot(a, b))", "inputs", "a = (0.6, 0.8); b = unit2")
	if valueOf(r, "guard") == nil || !strings.HasPrefix(r.Detail, "Take `atan2`") {
		t.Errorf("%s %s", r.Verdict, r.Detail)
	}
}
