package floats

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	_ "ulpscope/internal/testkit/seeded"
	"ulpscope/internal/tool"
)

// afterEdit is the report that follows a change of one parameter in the form.
func afterEdit(t *testing.T, r *report.Report, name, text string) *report.Report {
	t.Helper()
	_, raw := tool.SplitLink(r.Link)
	args, err := Float.Parse(raw)
	if err != nil {
		t.Fatal(err)
	}
	changes := []string{name, text}
	for _, pair := range tool.ParseQuery(r.Kept[name]) {
		changes = append(changes, pair.Name, pair.Text)
	}
	return follow(t, Float, args.With(changes...))
}

func TestANewFormatKeepsWhatWasMeant(t *testing.T) {
	for _, c := range []struct{ query, format, exact string }{
		{"bits=0x3dcccccd", "f64", "0.100000001490116119384765625"},
		{"bits=3dcccccd", "f64", "0.100000001490116119384765625"},
		{"bits=0x3c00", "f16", "1"},
		{"bits=0x3c00&format=f16", "f32", "1"},
		{"value=1&exponent=128", "f64", "2"},
		{"bytes=00+3c+00+3c", "f16", "1"},
	} {
		if got := value(afterEdit(t, compute(t, Float, c.query), "format", c.format), "exact"); got != c.exact {
			t.Errorf("%s, then %s, gives %s", c.query, c.format, got)
		}
	}
}

func TestATabNeverChangesTheValue(t *testing.T) {
	for _, start := range []string{
		"bits=0x7fa00001", "bits=0xffc12345", "bytes=7f+a0+00+01&byte_order=big", "bits=0xff&format=e4m3fn",
		"bits=0x00008000000000000001&format=x87", "bits=0x3fff0000000000000001&format=x87", "bits=0x80000000",
	} {
		r := compute(t, Float, start)
		want := value(r, "bits")
		for _, tab := range []string{"value", "bytes", "value", "bits"} {
			if r = afterEdit(t, r, tab, r.Equivalents[tab]); value(r, "bits") != want {
				t.Errorf("%s became %s", start, r.Link)
			}
		}
	}
}

func TestAnotherReadingOfAPatternIsOffered(t *testing.T) {
	for query, want := range map[string]struct{ code, shortest string }{
		"value=0x3FB999999999999A":   {"looks-like-bits", "0.1"},
		"value=0x3c00":               {"looks-like-bits", "1"},
		"bits=0x3c00":                {"short-pattern", "1"},
		"bits=0x3dcccccd&format=f64": {"short-pattern", "0.1"},
		"bytes=[10,10,10,40]":        {"ambiguous-number", "2.2509804"},
	} {
		warning, _ := compute(t, Float, query).Warning(want.code)
		if cured := follow(t, Float, warning.Fix.URL); value(cured, "shortest") != want.shortest || len(cured.Warnings) > 0 {
			t.Errorf("%s leads to %s, which is %s", query, cured.Link, value(cured, "shortest"))
		}
	}
}

func TestEditingPastedBytesKeepsTheirOrderAndTheRest(t *testing.T) {
	r := compute(t, Float, "bytes=3f+80+00+00+40+00+00+00&byte_order=big")
	edited := afterEdit(t, r, find[report.Bits](t, r, "bits").Edit, "0xbf800000")
	if edited.Params["bytes"] != "BF 80 00 00 40 00 00 00" || value(edited, "exact") != "-1" || len(edited.Sections) != len(r.Sections) {
		t.Errorf("got %s", edited.Link)
	}
	if again := afterEdit(t, edited, "exponent", "128"); again.Params["bytes"] != "C0 00 00 00 40 00 00 00" {
		t.Errorf("got %s", again.Link)
	}
}

func TestADumpListsEachValueOnce(t *testing.T) {
	r := compute(t, Float, query("bytes", "00000000: cdcc cc3d 0000 803f  ...=...?\n00000008: 0000 20c0 61         .. .a"))
	var got []any
	for _, row := range find[*report.Table](t, r, "bytes").Rows {
		got = append(got, row.Cells[2].Data)
	}
	if _, warned := r.Warning("bytes-missing"); fmt.Sprint(got) != "[0.1 1 -2.5]" || !warned {
		t.Errorf("got %v, %v", got, r.Warnings)
	}
}

func TestHeadlinesAnswerFirst(t *testing.T) {
	for _, c := range []struct{ expr, more, verdict, detail string }{
		{"1 + 2", "", "Fine: 1 + 2 is exactly 3 in f32.", ""},
		{"1/3", "", "Fine: 1/3 is 0.33333334 in f32, the nearest", ""},
		{"0.1+0.2", "format=f64", "Slightly off: 0.1+0.2 is 0.30000000000000004 in f64, not 0.3.", "harmless"},
		{"0.1+0.2==0.3", "language=python", "Trouble: 0.1+0.2==0.3 is false in Python, but true", "tolerance"},
		{"1e8+1", "", "Slightly off: 1e8+1 is 100000000 in f32, not 100000001.", ""},
		{"1.0000001-1", "", "Trouble: 1.0000001-1 is 1.1920929e-7 in f32, not 1e-7.", "step 1"},
		{"1.1^-300", "", "Slightly off: ", "step 1"},
		{"1.1^-300", "format=bf16", "Trouble: ", ""},
		{"1e-30*1e-30", "", "Trouble: 1e-30*1e-30 is 0 in f32", ""},
		{"1/0", "", "Trouble: 1/0 is ∞ in f32.", "goes wrong at step 3"},
		{"floor(0.29*100)", "format=f64", "Trouble: floor(0.29*100) is 28 in f64, not 29.", "use round"},
		{"1/2", "language=c", "Trouble: 1/2 is 0 in C, not 0.5.", ""},
		{"0.1*10-1", "", "Depends on the machine: 0.1*10-1 is 0 in f32, but 1.4901161e-8 with fused multiply-add.", "arm64"},
		{"0.1*10-1", "evaluation=fused", "Trouble: 0.1*10-1 is 1.4901161e-8 in f32 with fused multiply-add", "each step rounded, it is 0."},
	} {
		r := compute(t, Calc, query("expr", c.expr)+"&"+c.more)
		if !strings.HasPrefix(r.Verdict, c.verdict) || !strings.Contains(r.Detail, c.detail) {
			t.Errorf("%s\n%s\n%s", r.Link, r.Verdict, r.Detail)
		}
	}
}

func TestEachVariantChangesOneThing(t *testing.T) {
	for _, row := range find[*report.Table](t, compute(t, Calc, "expr=0.1*10-1&evaluation=fused"), "variants").Rows {
		if row.Cells[0].Data == "flush-to-zero" && (row.Cells[2].Data != false || !strings.Contains(row.Link, "fused,flush-to-zero")) {
			t.Errorf("flushing changes nothing here, but got %v", row)
		}
	}
}

func TestPresetsGiveEachLanguagesAnswer(t *testing.T) {
	var got []string
	for _, preset := range find[report.Choices](t, compute(t, Calc, "expr=round(-2.5)-1/2&rounding=up"), "presets") {
		r := follow(t, Calc, preset.URL)
		_, ignored := r.Warning("param-ignored")
		got = append(got, fmt.Sprint(value(r, "shortest"), " ", ignored))
	}
	if want := "-3.5 false, -3 false, -2.5 false, -2.5 false"; strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

func TestARefusedExpressionLinksToWhatReadsIt(t *testing.T) {
	for query, want := range map[string]string{
		"expr=sin(x)":                 "/formula?code=sin%28x%29&guess=true",
		"expr=a*b+%3F+1":              "",
		"expr=10%250.1":               "/calc?expr=10%250.1&language=c",
		"expr=0.1f&language=python":   "/calc?expr=0.1f&format=f64",
		"expr=1/0&language=python":    "/calc?expr=1/0&format=f64",
		"expr=Math.sin(1)&language=c": "/formula?code=Math.sin%281%29&guess=true",
	} {
		refused := refusal(t, Calc, query)
		if refused.Param != "expr" || len(refused.Fixes) == 0 || want != "" && refused.Fixes[0].URL != want {
			t.Errorf("%s: got %+v", query, refused)
		}
	}
}

// The headline figures, against the processor's own arithmetic.
func TestErrorsAndGapsMatchTheHardware(t *testing.T) {
	number := func(r *report.Report, key string) float64 {
		v, _ := r.Value(key)
		return v.Data.(float64)
	}
	gapAt := func(x float64) float64 {
		_, exp := math.Frexp(x)
		return math.Ldexp(1, exp-24)
	}
	rapid.Check(t, func(rt *rapid.T) {
		x := rapid.Float64Range(1e-6, 1e6).Draw(rt, "x")
		stored := float32(x)
		off := float64(stored) - x
		r := compute(t, Float, query("value", strconv.FormatFloat(x, 'x', -1, 64)))
		if number(r, "signed_error") != off || number(r, "error") != math.Abs(off) ||
			number(r, "error_ulps") != math.Abs(off)/gapAt(x) || number(r, "ulp") != float64(math.Nextafter32(stored, 1e9)-stored) {
			rt.Fatalf("%s: %+v", r.Link, r.Values)
		}

		y := rapid.Float32Range(1, 100).Draw(rt, "y")
		real := float64(stored) * float64(y) // 48 bits, so exact
		off = float64(float32(real)) - real
		r = compute(t, Calc, query("expr", fmt.Sprintf("%x * %x", stored, y)))
		if number(r, "real") != real || number(r, "signed_error") != off || number(r, "error_ulps") != math.Abs(off)/gapAt(real) {
			rt.Fatalf("%s: %+v", r.Link, r.Values)
		}
	})
}

// These are float.h's, and for a half the limits that shading languages publish.
func TestLimitsAreThePublishedOnes(t *testing.T) {
	for format, want := range map[string]string{
		"f16": "65504; 6.103515625e-5; 5.960464477…e-8; 2048; 0.0009765625; 11 bits, so 3 decimal digits always kept",
		"f32": "3.402823466…e38; 1.175494350…e-38; 1.401298464…e-45; 16777216; 1.192092895…e-7; 24 bits, so 6 decimal",
		"f64": "1.797693134…e308; 2.225073858…e-308; 4.940656458…e-324; 9007199254740992; 2.220446049…e-16; 53 bits, so 15",
	} {
		var texts []string
		for _, fact := range find[report.Facts](t, compute(t, Float, "format="+format), "limits") {
			texts = append(texts, fact.Text)
		}
		if got := strings.Join(texts, "; "); !strings.HasPrefix(got, want) {
			t.Errorf("%s: %s", format, got)
		}
	}
}

// Worked by hand: e3m2 holds 1.25, 1.5, 1.75, 2 and 2.5 here, and its gap doubles at 2.
func TestTheNumberLineAndTheGapsAreToScale(t *testing.T) {
	for rounding, want := range map[string]string{
		"nearest-even": "[1.875 2.25] 1.25@0 1.5@1 1.75@2 2@3 2.5@5",
		"up":           "[1.75 2] 1.25@0 1.5@1 1.75@2 2@3 2.5@5",
		"toward-zero":  "[2 2.5] 1.25@0 1.5@1 1.75@2 2@3 2.5@5",
	} {
		line := find[*neighbourLine](t, compute(t, Float, "value=2&format=e3m2&rounding="+rounding), "neighbours")
		got := fmt.Sprint(line.stretch)
		for _, cell := range line.Cells {
			got += fmt.Sprintf(" %s@%v", cell.Label, cell.At)
		}
		if got != want {
			t.Errorf("%s: got %s", rounding, got)
		}
	}
	stairs := find[figure.Plot](t, compute(t, Float, "value=1&format=e3m2"), "gaps").Series[0]
	if got := fmt.Sprint(stairs.X, stairs.Y); got != "[0 0.5 1 2 4] [0.0625 0.125 0.25 0.5 0.5]" {
		t.Errorf("the gaps are %s", got)
	}
}

func TestAFixCuresAndBreaksNothing(t *testing.T) {
	numbers := rapid.SampledFrom(strings.Fields("1 0.1 3 1.0000001 1e8 65000 1e30 1e-30 1e-7 1e200 1e-45"))
	operators := rapid.SampledFrom([]string{"+", "-", "*", "/"})
	rapid.Check(t, func(rt *rapid.T) {
		format := rapid.SampledFrom([]string{"f16", "bf16", "f32", "e4m3fn"}).Draw(rt, "format")
		text := numbers.Draw(rt, "first")
		check := func(of *tool.Tool, param string) {
			for _, warning := range compute(t, of, query(param, text, "format", format)).Warnings {
				if warning.Fix.URL != "" && len(follow(t, of, warning.Fix.URL).Warnings) > 0 {
					rt.Fatalf("%s in %s: the fix for %s leaves a warning", text, format, warning.Code)
				}
			}
		}
		check(Float, "value")
		for range 2 {
			text += operators.Draw(rt, "operator") + numbers.Draw(rt, "next")
		}
		check(Calc, "expr")
	})
}
