package quantize

import (
	"errors"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// withFile computes a link whose samples are the text.
func withFile(t *testing.T, link, text string) (*report.Report, error) {
	t.Helper()
	upload := tool.Files{FS: fstest.MapFS{"f": {Data: []byte(text)}}, Main: "f"}
	name, query, _ := strings.Cut(link, "?")
	chosen := map[string]*tool.Tool{"/pick": pickTool, "/quantize": quantizeTool}[name]
	return chosen.Compute(t.Context(), query, tool.Env{Open: func(string) (tool.Files, error) { return upload, nil }})
}

func readWith(t *testing.T, link, text string) *report.Report {
	t.Helper()
	r, err := withFile(t, link, text)
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return r
}

func dataOf(r *report.Report, key string) any {
	value, _ := r.Value(key)
	return value.Data
}

// cured checks that a warning is given and that its fix removes it, and returns the fixed report.
func cured(t *testing.T, r *report.Report, code, text string) *report.Report {
	t.Helper()
	warning, _ := r.Warning(code)
	if warning.Fix.URL == "" {
		t.Fatalf("%s has no %s with a fix, but %+v", r.Link, code, r.Warnings)
	}
	fixed := readWith(t, warning.Fix.URL, text)
	if _, remains := fixed.Warning(code); remains {
		t.Errorf("%s still warns of %s", fixed.Link, code)
	}
	return fixed
}

func TestThePageNamesItsColumnAndOffersTheOthers(t *testing.T) {
	const text = "frame,turn\n100,1.5°\n101,-2°\nTotal,-0.5°\n"
	_, err := withFile(t, "/quantize?min=-4&max=4&samples=f", text)
	question, ok := errors.AsType[*tool.Error](err)
	if !ok || question.Param != "column" || len(question.Fixes) != 2 || question.Fixes[1].Label != "turn: 1.5°, -2°" {
		t.Fatalf("got %+v", err)
	}
	column, _ := readWith(t, question.Fixes[1].URL, text).Value("sample_column")
	if column.Label == "" || column.Text != "turn" || column.Note != "2 values in °: 1.5°, -2°" {
		t.Errorf("the headline has %+v", column)
	}
}

func TestTheOtherReadingIsOneClickAway(t *testing.T) {
	const text = "x;n\n1.234;1\n12,5;2\n"
	r := readWith(t, "/quantize?min=0&max=100&bits=4&samples=f&column=x", text)
	if fixed := cured(t, r, "ambiguous-number", text); dataOf(r, "sample_clamped") != 0 || dataOf(fixed, "sample_max_error") != 1134.0 {
		t.Errorf("1234 is off by %v", dataOf(fixed, "sample_max_error"))
	}
}

func TestDoublesThatFloat32LosesComeFirst(t *testing.T) {
	const northings = "6120302.25\n6120369.792\n6120339.452\n" // floats are 0.5 apart here
	for _, link := range []string{"/pick?tolerance=0.01&samples=f", "/quantize?codec=float&format=f32&min=6120300&max=6120400&samples=f"} {
		r := readWith(t, link, northings)
		if r.Warnings[0].Code != "float-limited" || dataOf(r, "sample_float32_error") != 0.25 || !strings.HasPrefix(r.Verdict, "Trouble") {
			t.Errorf("%s: %s %+v", link, r.Verdict, r.Warnings)
		}
		fixed := cured(t, r, "float-limited", northings)
		if lost := dataOf(fixed, "sample_float32_error").(float64); lost > 0x1p-18 || dataOf(fixed, "sample_clamped") != 0 {
			t.Errorf("%s still loses %v", fixed.Link, lost)
		}
	}
	// These were float32s before they were printed, so nothing is lost.
	printed := readWith(t, "/quantize?codec=float&format=f32&min=1000&max=1001&samples=f", "1000.1\n1000.70001\n")
	if len(printed.Warnings) > 0 {
		t.Errorf("got %+v", printed.Warnings)
	}
}

func TestCodesThatDoNotFitWrapOnTheWire(t *testing.T) {
	// −49 / 0.5 is −98, which is 38 below the lowest code. In 7 bits that is 90 above it: code 30, or 15.
	const text = "-49\n1.1\n30.4\n"
	r := readWith(t, "/quantize?codec=fixed&min=-30&max=30&resolution=0.5&samples=f", text)
	if wire, released := dataOf(r, "sample_wire_error"), dataOf(r, "sample_max_error").(float64); wire != 64.0 || math.Abs(released-0.1) > 1e-6 {
		t.Errorf("%v on the wire, and %v before", wire, released)
	}
	if fixed := cured(t, r, "overflow", text); dataOf(fixed, "sample_wire_error") != dataOf(fixed, "sample_max_error") {
		t.Errorf("%s still wraps", fixed.Link)
	}
	clamping := readWith(t, "/quantize?min=-30&max=30&steps=120&samples=f", text)
	if _, warned := clamping.Warning("overflow"); warned || dataOf(clamping, "sample_wire_error") != 19.0 {
		t.Errorf("a codec that clamps is off by %v", dataOf(clamping, "sample_wire_error"))
	}
}
