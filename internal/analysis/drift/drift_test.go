package drift

import (
	"encoding/json"
	"math"
	"net/url"
	"os"
	"reflect"
	"strings"
	"testing"

	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

func compute(t *testing.T, query string) *report.Report {
	t.Helper()
	r, err := Drift.Compute(t.Context(), query, tool.Env{})
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	return r
}

// data returns a value as a reader of the JSON sees it.
func data(t *testing.T, r *report.Report, key string) any {
	t.Helper()
	value, ok := r.Value(key)
	if !ok {
		t.Fatalf("%s has no %s", r.Link, key)
	}
	return report.Portable(value.Data)
}

func float(t *testing.T, r *report.Report, key string) float64 {
	t.Helper()
	x, ok := data(t, r, key).(float64)
	if !ok {
		t.Fatalf("%s: %s is %v, not a finite number", r.Link, key, data(t, r, key))
	}
	return x
}

func follow(t *testing.T, link string) *report.Report {
	t.Helper()
	_, query, _ := strings.Cut(link, "?")
	return compute(t, query)
}

func near(got, want, relative, absolute float64) bool {
	return math.Abs(got-want) <= absolute+relative*math.Abs(want)
}

// The answers come from a step-by-step loop beside 70-digit decimals.
func TestKnownMotions(t *testing.T) {
	rows, err := os.ReadFile("testdata/motions.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for row := range strings.Lines(string(rows)) {
		var want struct {
			Query     string
			Final     []any
			Reference [3]float64
			Error     float64
		}
		if err := json.Unmarshal([]byte(row), &want); err != nil {
			t.Fatal(err)
		}
		r := compute(t, want.Query)
		if got := data(t, r, "final"); !reflect.DeepEqual(got, want.Final) {
			t.Errorf("%s: final %v, want %v", want.Query, got, want.Final)
		}
		for i, got := range data(t, r, "reference").([]any) {
			if !near(got.(float64), want.Reference[i], 1e-15, 1e-60) {
				t.Errorf("%s: reference[%d] %v, want %v", want.Query, i, got, want.Reference[i])
			}
		}
		if got := float(t, r, "final_error"); !near(got, want.Error, 1e-9, 0) {
			t.Errorf("%s: error %v, want %v", want.Query, got, want.Error)
		}
	}
}

func TestOverflowHasItsStepAndAFixThatWorks(t *testing.T) {
	for query, step := range map[string]int64{
		"at=1,-1,0&ops=scale 2&steps=300":            128,
		"at=1,-1,0&ops=scale 2&steps=300&format=f16": 16,
		"at=1,-1,0&ops=scale 2&steps=1e9&format=f64": 1024,
	} {
		r := compute(t, query)
		if got := data(t, r, "final"); !reflect.DeepEqual(got, []any{"inf", "-inf", 0.0}) || data(t, r, "final_error") != "inf" {
			t.Errorf("%s: final %v, error %v", query, got, data(t, r, "final_error"))
		}
		if got := data(t, r, "overflow_step"); got != step {
			t.Errorf("%s: overflow at %v, want %d", query, got, step)
		}
		warning, _ := r.Warning("overflow")
		if _, still := follow(t, warning.Fix.URL).Warning("overflow"); still {
			t.Errorf("%s: %s still overflows", query, warning.Fix.URL)
		}
	}
}

// The digits come from logarithms in 60-digit decimals.
func TestResultsBeyondFloat64AreDecimals(t *testing.T) {
	for query, want := range map[string]string{
		"at=1,0,0&ops=scale 2&steps=1e9":     "4.6129760011690694e301029995",
		"at=1,0,0&ops=scale 0.5&steps=1e9":   "2.167797967616934e-301029996",
		"at=-3,0,0&ops=scale 1e30&steps=1e9": "-3e30000000000",
	} {
		if got := data(t, compute(t, query), "reference").([]any)[0]; got != want {
			t.Errorf("%s: %v, want %s", query, got, want)
		}
	}
	if got := data(t, compute(t, "at=1,0,0&ops=scale 0.1&steps=1000"), "final_error"); got != "1e-1000" {
		t.Errorf("an error below float64's range is %v", got)
	}
}

func TestTheLargerCauseIsNamed(t *testing.T) {
	about := compute(t, "at=30000&ops=rotate z 1&steps=36000")
	if float(t, about, "constants_error") < 10*float(t, about, "rounding_error") || !strings.Contains(about.Detail, "mostly from constants") {
		t.Errorf("a long rotation about the origin: %s", about.Detail)
	}
	far := compute(t, "at=30001,30000,30000&pivot=30000&ops=rotate z 1&steps=3600")
	if float(t, far, "rounding_error") < 10*float(t, far, "constants_error") || !strings.Contains(far.Detail, "rounding the position") {
		t.Errorf("a short arm far out: %s", far.Detail)
	}
	if float(t, far, "local_error") > float(t, far, "final_error")/100 {
		t.Error("a local origin does not help a short arm far out")
	}
}

func TestCrossingOfAStalledMover(t *testing.T) {
	r := compute(t, "at=300000,0,0&ops=move 0.9 0 0&steps=3600&tolerance=10")
	if got := data(t, r, "crossing_step"); got != int64(667) || !strings.Contains(r.Verdict, "never moves") || data(t, r, "growth") != "linear" {
		t.Errorf("crosses at %v, want 667: %s", got, r.Detail)
	}
	warning, _ := r.Warning("over-tolerance")
	if fixed := follow(t, warning.Fix.URL); len(fixed.Warnings) > 0 {
		t.Errorf("the fix leaves %v", fixed.Warnings)
	}
}

func TestWithoutAProvenCureTheWarningLeadsToTheCures(t *testing.T) {
	if warning, _ := compute(t, "model=matrix").Warning("over-tolerance"); !strings.Contains(warning.Show.URL, "view=cures") || warning.Fix.URL != "" {
		t.Errorf("%+v", warning)
	}
}

func TestPartialReportsLeadToTheSameResult(t *testing.T) {
	for _, v := range views {
		query := "steps=20000&depth=3&ops=rotate z 1; move 0 0 1&view=" + v.name
		var seen int64
		env := tool.Env{Progress: func(done float64, build func() *report.Report) {
			partial := build()
			step := data(t, partial, "steps_done").(int64)
			if step <= seen || !near(done, float64(step)/20000, 1e-12, 0) || len(partial.Charts()) == 0 {
				t.Errorf("%s: step %d after %d, at %v done", v.name, step, seen, done)
			}
			seen = step
		}}
		streamed, err := Drift.Compute(t.Context(), query, env)
		if err != nil || seen == 0 && v.name != "chain" {
			t.Fatalf("%s: %v, with progress to step %d", v.name, err, seen)
		}
		got, _ := json.Marshal(streamed)
		if want, _ := json.Marshal(compute(t, query)); string(got) != string(want) {
			t.Errorf("%s: watching the run changed its result", v.name)
		}
	}
}

func TestEveryViewSurvivesExtremes(t *testing.T) {
	motions := []string{
		"steps=0", "steps=1", "at=0&ops=scale 0", "ops=scale -1; rotate x 180", "ops=rotate z 0", "ops=scale 1e-999999999; rotate z 1",
		"at=3e38&pivot=-3e38", "at=65504&format=f16&ops=rotate 1 1 1 120; scale 2", "at=1e308&format=f64&ops=scale 1e308; rotate y 1e308rad",
		"at=5e-324&format=f64&ops=rotate z 1e-300; scale 0.5", "format=f16&ops=move 60000 0 0&tick=0.01", "tolerance=0&unit=1e18m",
		"ops=" + url.QueryEscape(strings.Repeat("rotate 1 2 3 4; move 1 2 3;", 32)),
	}
	for i, motion := range motions {
		for j, v := range views {
			for k, model := range modelOptions {
				if testing.Short() && (i+j+k)%5 > 0 {
					continue
				}
				r := compute(t, "steps=40&depth=5&starts=3&view="+v.name+"&model="+model.Value+"&"+motion)
				if _, err := json.Marshal(r); err != nil || r.Verdict == "" || strings.Contains(r.Verdict+r.Detail, "%!") {
					t.Errorf("%s: %q, %v", r.Link, r.Verdict, err)
				}
				for _, chart := range r.Charts() {
					if c := chart.Draw(320); !(c.Height > 0 && c.Height < 1000) {
						t.Errorf("%s: %s is %v high", r.Link, chart.ID, c.Height)
					}
				}
			}
		}
	}
}

// The search for a cycle steps the position alone, whatever else the model stores.
func TestAQuaternionsErrorCanLevelOff(t *testing.T) {
	r := compute(t, "at=30100,30000,30000&pivot=30000&ops=rotate z 1&steps=1e7&model=quaternion")
	if growth := data(t, r, "growth"); growth != "levelled-off" {
		t.Errorf("the growth is %v", growth)
	}
}
