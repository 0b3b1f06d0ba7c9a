package world

import (
	"bytes"
	"context"
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

func compute(t rapid.TB, link string) (*report.Report, error) {
	t.Helper()
	name, query, _ := strings.Cut(link[1:], "?")
	return Tools[slices.IndexFunc(Tools, func(c *tool.Tool) bool { return c.Name == name })].Compute(context.Background(), query, tool.Env{})
}

func open(t rapid.TB, link string) *report.Report {
	t.Helper()
	r, err := compute(t, link)
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return r
}

// public returns a value as the JSON gives it, or nil.
func public(t *testing.T, r *report.Report, key string) (data any) {
	t.Helper()
	value, _ := r.Value(key)
	text, err := json.Marshal(report.Portable(value.Data))
	if err == nil {
		err = json.Unmarshal(text, &data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func expect(t *testing.T, link string, want map[string]any) {
	t.Helper()
	r := open(t, link)
	for key, value := range want {
		if got := public(t, r, key); !agrees(got, value) {
			t.Errorf("%s: %s is %v, want %v", link, key, got, value)
		}
	}
}

func agrees(got, want any) bool {
	switch want := want.(type) {
	case []any:
		list, _ := got.([]any)
		return slices.Equal(list, want)
	case float64:
		x, ok := got.(float64)
		return ok && math.Abs(x-want) <= 1e-12*math.Abs(want)
	}
	return got == want
}

func table(t *testing.T, r *report.Report, id string) map[string]map[string]any {
	t.Helper()
	for _, found := range r.Tables() {
		if found.ID != id {
			continue
		}
		rows := map[string]map[string]any{}
		for _, row := range found.Rows {
			cells := map[string]any{}
			for i, cell := range row.Cells {
				cells[found.Columns[i].Key] = cell.Data
			}
			name, named := row.Cells[0].Data.(string)
			if !named {
				name = row.Cells[0].String()
			}
			rows[name] = cells
		}
		return rows
	}
	t.Fatalf("%s has no table %s", r.Link, id)
	return nil
}

// The values in the file come from exact arithmetic and frame-by-frame loops in other programs.
func TestReferenceValues(t *testing.T) {
	data, err := os.ReadFile("testdata/values.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range slices.Collect(bytes.Lines(data)) {
		var c struct {
			Tool, Query string
			Values      map[string]any
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		if !testing.Short() || i%4 == 0 {
			expect(t, "/"+c.Tool+"?"+c.Query, c.Values)
		}
	}
}

func TestRefusalsBlameTheRightParameter(t *testing.T) {
	for link, param := range map[string]string{
		"/distance?at=70000&format=f16":            "at",
		"/distance?at=1&speed=7e4&format=f16":      "speed",
		"/distance?at=1&tick=1e-6&format=f16":      "tick",
		"/distance?at=1&arm=0":                     "arm",
		"/distance?at=1&fov=0":                     "fov",
		"/distance?at=1&view=sound":                "view",
		"/time?elapsed=-1":                         "elapsed",
		"/time?elapsed=1d&format=f16":              "elapsed",
		"/time?elapsed=1&tick=0.1&format=e2m1fn":   "tick",
		"/depth?near=0&far=10&at=1":                "near",
		"/depth?near=10&far=10&at=10":              "far",
		"/depth?near=1&far=10&at=10.0000000000001": "at",
		"/depth?near=1&far=10&at=0.5":              "at",
	} {
		if _, err := compute(t, link); err == nil || tool.AsError(err).Param != param {
			t.Errorf("%s: %v, want a refusal of %s", link, err, param)
		}
	}
}

func TestValuesThatNeedAnAbsentParameterAreLeftOut(t *testing.T) {
	expect(t, "/distance?unit=cm", map[string]any{"safe_distance": 1048576.0, "stored": nil, "ulp": nil, "actual_speed": nil, "jitter_pixels": nil})
	expect(t, "/time?tick=64", map[string]any{"stall_value": 262144.0, "ulp": nil, "clock": nil})
	expect(t, "/depth?near=1", map[string]any{"unorm24": nil})
}

func TestFixesCure(t *testing.T) {
	for link, codes := range map[string][]string{
		"/distance?at=50km":                             {"past-tolerance"},
		"/distance?engine=source&at=20000":              {"engine-limit"},
		"/time?elapsed=1d":                              {"clock-drift", "past-tolerance"},
		"/time?elapsed=7d":                              {"clock-stalled"},
		"/depth?near=0.1&far=2000&at=600":               {"z-fighting", "near-too-close"},
		"/depth?near=0.1&far=600&at=600&buffer=float32": {"z-fighting", "near-too-close"},
	} {
		for _, code := range codes {
			warning, ok := open(t, link).Warning(code)
			if !ok || warning.Fix.URL == "" {
				t.Fatalf("%s has no fix for %s", link, code)
			}
			if _, still := open(t, warning.Fix.URL).Warning(code); still {
				t.Errorf("%s does not cure %s", warning.Fix.URL, code)
			}
		}
	}
}

func checkWhole(t *testing.T, link string) {
	t.Helper()
	r, err := compute(t, link)
	if err != nil {
		if tool.AsError(err).Code != tool.CodeInvalid {
			t.Errorf("%s: %v", link, err)
		}
		return
	}
	if _, err := json.Marshal(r); err != nil {
		t.Errorf("%s: %v", link, err)
	}
	if text := r.Verdict + r.Detail; r.Verdict == "" || strings.Contains(text, "NaN") || strings.Contains(text, "%!") || strings.Contains(text, "safe") {
		t.Errorf("%s says %q", link, text)
	}
	for _, chart := range r.Charts() {
		if c := chart.Draw(280); !(c.Height > 0 && c.Height < 2000) {
			t.Errorf("%s: %s is %v high", link, chart.ID, c.Height)
		}
	}
}

func TestEveryFormatAndExtremeAnswers(t *testing.T) {
	queries := []string{
		"at=0", "at=1e38&arm=1e-30&speed=-1e38", "at=1e308&format=f64&tolerance=1e-300", "at=1e4900&format=x87&speed=1e4000", "at=1e-4940&format=f128&speed=0",
		"at=65504&format=f16&speed=65504&tick=1", "at=5&unit=1e-15&format=f16", "at=5&tick=1e38&width=1e38&fov=1e-9&size=1e38&piece=1e-300&thickness=1e38",
		"at=1&format=e15m3&tolerance=1e4000&radius=1e4000&arm=1e4000&width=1e4000&tick=1e4000", "at=1&format=e2m112", "engine=unreal5&at=1e12",
	}
	formats := ieee.Formats
	if testing.Short() {
		queries, formats = queries[3:4], formats[len(formats)-3:len(formats)-2]
	}
	for _, f := range formats {
		queries = append(queries, "at=3&format="+f.Name)
		for _, query := range []string{"elapsed=5", "elapsed=0&tick=1e30", "tick=0.2"} {
			checkWhole(t, "/time?"+query+"&format="+f.Name)
		}
	}
	for _, query := range queries {
		for _, view := range viewOptions() {
			checkWhole(t, "/distance?"+query+"&view="+view.Value)
		}
	}
	for _, link := range []string{
		"/time?elapsed=1e4900&format=f128&tolerance=1e4000", "/time?elapsed=1e308&format=f64&tick=1e-307", "/time?elapsed=65504&format=f16&tick=0.001",
		"/time?elapsed=1e-300&tolerance=1e-300", "/time?elapsed=1&format=x87&tick=1e4000",
		"/depth?near=1&far=10&at=1", "/depth?near=1&far=10&at=10", "/depth?near=1e-300&far=1e38&at=1e30&separation=1e-300", "/depth?near=1&far=1.00000000000000000001&at=1",
		"/depth?near=1e-300&far=2e-300&at=2e-300&separation=1e38", "/depth?at=5." + strings.Repeat("123456789", 200),
	} {
		checkWhole(t, link)
	}
}
