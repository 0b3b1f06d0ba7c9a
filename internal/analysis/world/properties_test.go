package world

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/job"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

func oneOf(t *rapid.T, name string, choices ...string) string {
	return "&" + name + "=" + rapid.SampledFrom(choices).Draw(t, name)
}

// sized draws a number whose decade is from low to high.
func sized(t *rapid.T, name string, low, high int) string {
	digits, decade := rapid.IntRange(100, 999).Draw(t, name), rapid.IntRange(low, high).Draw(t, name+" decade")
	return fmt.Sprintf("&%s=%de%d", name, digits, decade-2)
}

func anyDistance(t *rapid.T) string {
	link := "/distance?" + sized(t, "at", 1, 8) + oneOf(t, "unit", "m", "cm", "in") + sized(t, "tolerance", -5, -1)
	if rapid.Bool().Draw(t, "engine") {
		return link + oneOf(t, "engine", "unity", "source", "godot-double", "unreal5")
	}
	return link + oneOf(t, "format", "f32", "bf16", "e8m30") + oneOf(t, "drawing", "stored", "floats", "relative") + sized(t, "radius", 0, 5)
}

func anyTime(t *rapid.T) string {
	return "/time?" + sized(t, "elapsed", 0, 8) + oneOf(t, "format", "f32", "bf16", "f64") + oneOf(t, "tick", "60", "64", "1000") +
		sized(t, "tolerance", -6, 0)
}

func anyDepth(t *rapid.T) string {
	return "/depth?" + sized(t, "near", -3, -1) + sized(t, "at", 0, 4) + oneOf(t, "far", "1e5", "inf") + sized(t, "separation", -5, 0) +
		oneOf(t, "buffer", "unorm16", "unorm24", "float32", "float32_reversed")
}

func eachTool(t *testing.T, property func(*rapid.T, *report.Report)) {
	for name, draw := range map[string]func(*rapid.T) string{"distance": anyDistance, "time": anyTime, "depth": anyDepth} {
		if name == "depth" || !testing.Short() {
			t.Run(name, rapid.MakeCheck(func(t *rapid.T) { property(t, open(t, draw(t))) }))
		}
	}
}

func TestAFixCuresItsWarningAndAddsNone(t *testing.T) {
	eachTool(t, func(t *rapid.T, r *report.Report) {
		for _, warning := range r.Warnings {
			if warning.Fix.URL == "" {
				continue
			}
			for _, left := range open(t, warning.Fix.URL).Warnings {
				if _, had := r.Warning(left.Code); left.Code == warning.Code || !had {
					t.Errorf("%s: the fix of %s gives %s", r.Link, warning.Code, left.Code)
				}
			}
		}
	})
}

// shownSize reads a length or a duration back, in metres or seconds.
func shownSize(text string) float64 {
	sizes := map[string]float64{
		"nm": 1e-9, "µm": 1e-6, "mm": 1e-3, "cm": 1e-2, "m": 1, "km": 1e3,
		"µs": 1e-6, "ms": 1e-3, "s": 1, "min": 60, "h": 3600, "day": day, "days": day, "year": year, "years": year,
	}
	digits, unit, _ := strings.Cut(strings.ReplaceAll(text, ",", ""), "\u00a0")
	x, _ := strconv.ParseFloat(digits, 64)
	return x * sizes[unit]
}

func TestVerdictsAgreeWithWarningsAndLimitsRoundDown(t *testing.T) {
	eachTool(t, func(t *rapid.T, r *report.Report) {
		fine := strings.HasPrefix(r.Verdict, "Probably fine") || strings.Contains(r.Verdict, "should not flicker")
		trouble := false
		for _, warning := range r.Warnings {
			trouble = trouble || warning.Code != "engine-limit"
		}
		if fine == trouble {
			t.Errorf("%s: %q, with warnings %v", r.Link, r.Verdict, r.Warnings)
		}
		unit := map[string]float64{"": 1, "m": 1, "cm": 0.01, "in": 0.0254}[r.Params["unit"]]
		for _, key := range []string{"safe_distance", "safe_time", "drift_time", "stall_time"} {
			value, _ := r.Value(key)
			if limit, isNumber := value.Data.(float64); isNumber && !math.IsInf(limit, 0) {
				if share := shownSize(value.Text) / (limit * unit); share > 1+1e-12 || share < 0.99 {
					t.Errorf("%s: %s is %v, and shown as %s", r.Link, key, limit, value.Text)
				}
			}
		}
	})
}

func TestASymptomsOwnCureRemovesIt(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every model a few hundred times")
	}
	env := tool.Env{Memo: job.NewMemo(64 << 20)}
	for _, view := range symptomViews {
		for _, query := range []string{"at=1e4", "at=3e5", "at=1e7", "at=1e12", "at=1e17&format=f64", "at=6e4&format=f16", "at=1e6&engine=godot-double"} {
			r, _ := Distance.Compute(t.Context(), query+"&view="+view.Name, env)
			offers := r.Sections[1].Actions
			if shows := public(t, r, "reproduced"); shows == false && offers != nil || shows == true && offers == nil && query == "at=3e5" && view.Name != "seams" {
				t.Errorf("%s offers %v", r.Link, offers)
			}
			for _, offer := range offers {
				expect(t, offer.URL, map[string]any{"reproduced": false})
			}
		}
	}
}

// A key that leaves out something that the work depends on gives another request's answer.
func TestRememberedWorkGivesTheSameAnswers(t *testing.T) {
	env := tool.Env{Memo: job.NewMemo(64 << 20)}
	for each, queries := range map[*tool.Tool][]string{
		Distance: {"at=3e5", "at=3e5&arm=9", "at=3e5&view=cures", "at=3e5&view=cures&speed=9", "at=9&view=mesh", "at=9&view=mesh&drawing=relative"},
		Time:     {"elapsed=1h", "elapsed=1h&tolerance=1", "elapsed=1h&tick=30", "elapsed=1h&format=f64", "elapsed=1e12"},
		Depth:    {"at=9", "at=9&near=1", "at=9&far=inf", "at=1e9&far=inf", "at=9&near=1cm", "at=9&near=1cm&unit=cm"},
	} {
		for _, query := range queries {
			remembered, _ := each.Compute(t.Context(), query, env)
			got, _ := json.Marshal(remembered)
			if want, _ := json.Marshal(open(t, each.Link(query))); string(got) != string(want) {
				t.Errorf("%s?%s differs after other requests", each.Name, query)
			}
		}
	}
}
