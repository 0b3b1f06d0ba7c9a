package quantize

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// slowRange is the published formula of the range codec, written out apart from the product's.
func slowRange(low, high float32, steps int, x float32) (code int, y float32) {
	span := high - low
	share := max(0, min(float32(x-low)/span, 1))
	code = int(float32(share*float32(steps)) + 0.5)
	return code, float32(float32(float32(code)/float32(steps))*span) + low
}

// slowErrors tries every float of a range that lies within one binade, where they all weigh the same.
func slowErrors(low, high float32, steps int) (worst, mean, rms float64, codes int) {
	used := map[int]bool{}
	count := 0.0
	for x := low; x <= high; x = math.Nextafter32(x, math.MaxFloat32) {
		code, y := slowRange(low, high, steps, x)
		miss := math.Abs(float64(y) - float64(x))
		used[code] = true
		worst = max(worst, miss)
		mean += miss
		rms += miss * miss
		count++
	}
	return worst, mean / count, math.Sqrt(rms / count), len(used)
}

// checkFigures compares values, and the text of those that are shown, with figures found some other way.
func checkFigures(t *testing.T, r *report.Report, want map[string]float64) {
	t.Helper()
	for key, figure := range want {
		value, _ := r.Value(key)
		texts := []string{fmt.Sprint(value.Data)}
		if value.Text != "" {
			texts = append(texts, value.Text)
		}
		for _, text := range texts {
			var got float64
			if _, err := fmt.Sscan(text, &got); err != nil || math.Abs(got-figure) > math.Abs(figure)/1000 {
				t.Errorf("%s: %s is %s, want %v", r.Link, key, text, figure)
			}
		}
	}
}

func TestQuantizesFiguresAreThoseOfTryingEveryFloat(t *testing.T) {
	worst, mean, rms, codes := slowErrors(1000, 1001, 50)
	code, decoded := slowRange(1000, 1001, 50, 1000.335)
	r := open(t, "/quantize?min=1000&max=1001&steps=50&value=1000.335")
	checkFigures(t, r, map[string]float64{
		"bits": 6, "step": 0.02, "max_error": worst, "mean_error": mean, "rms_error": rms,
		"codes_used": float64(codes), "code": float64(code), "floats_covered": 1<<14 + 1,
		"moving_error_per_second": 60 * float64(decoded-1000.335),
	})
	want := fmt.Sprintf("Nothing breaks: in 6 bits, 1000 to 1001 comes back within %.5f.", math.Ceil(worst*1e5)/1e5)
	if r.Verdict != want || data(r, "decoded") != decoded {
		t.Errorf("got %q and %v, want %q and %v", r.Verdict, data(r, "decoded"), want, decoded)
	}
}

// Six bits make at most 64 codes, whose even grid is 1/128 off. So 0.005 takes seven, and 25 of 32 bits are saved.
func TestPicksFiguresAreThoseOfTryingEveryFloat(t *testing.T) {
	r := open(t, "/pick?min=1000&max=1001&tolerance=0.005&keep=1000;1001&library=serialize")
	resolution, err := strconv.ParseFloat(tool.ParseQuery(data(r, "query").(string)).Get("resolution"), 32)
	if err != nil {
		t.Fatalf("serialize takes a resolution, and the winner is %s", data(r, "query"))
	}
	steps := int(math.Ceil(1 / resolution))
	worst, mean, _, _ := slowErrors(1000, 1001, steps)
	checkFigures(t, r, map[string]float64{"bits": 7, "max_error": worst, "mean_error": mean})
	want := fmt.Sprintf("7 bits are enough: 1000 to 1001 comes back within %.6f.", math.Ceil(worst*1e6)/1e6)
	if bits, _ := r.Value("bits"); r.Verdict != want || bits.Note != "78.1% less than a float" {
		t.Errorf("got %q and %q, want %q", r.Verdict, bits.Note, want)
	}
}

// In whole steps from 0 to 8, these are off by −0.25, 0.25, 0 and, once clamped, −2.
func TestARecordingsFiguresAreWorkedByHand(t *testing.T) {
	r := open(t, "/quantize?min=0&max=8&steps=8&pasted=1.25%0A2.75%0A4%0A10")
	checkFigures(t, r, map[string]float64{
		"sample_count": 4, "sample_clamped": 1, "sample_max_error": 2, "sample_wire_error": 2,
		"sample_mean_error": 2.5 / 4, "sample_bias": -0.5, "sample_rms_error": math.Sqrt(4.125 / 4),
	})
	if want := "Trouble: your data leaves the range 1 time, and comes back up to 2 off."; r.Verdict != want {
		t.Errorf("got %q", r.Verdict)
	}
}

// 125 steps of 0.48 put zero half a step from a code, which is 14.4 a second at 60 ticks.
func TestTheCreepAtRestIsHalfAStepEachTick(t *testing.T) {
	r := open(t, "/quantize?"+mouseTurn)
	checkFigures(t, r, map[string]float64{"rest_error_per_second": 14.4})
	if warning, _ := r.Warning("zero-lost"); !strings.Contains(warning.Message, "14.4° a second") {
		t.Errorf("got %q", warning.Message)
	}
}

func TestAToleranceDecidesTheVerdictAndItsLinksKeepToIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		steps := rapid.IntRange(1, 100).Draw(t, "steps")
		tolerance := float64(rapid.IntRange(2, 300).Draw(t, "thousandths")) / 1000
		worst, _, _, _ := slowErrors(8000, 8001, steps)
		r := open(t, fmt.Sprintf("/quantize?min=8000&max=8001&steps=%d&tolerance=%v", steps, tolerance))
		warning, warned := r.Warning("over-tolerance")
		if enough := worst <= tolerance; strings.HasPrefix(r.Verdict, "Enough") != enough || warned == enough {
			t.Fatalf("%s: the worst error is %v, and it says %q", r.Link, worst, r.Verdict)
		}
		link := warning.Fix.URL
		for _, section := range r.Sections {
			if section.ID == "next" {
				link = section.Body[0].(report.Choices)[0].URL
			}
		}
		if link == "" && !warned {
			return
		}
		changed := open(t, link)
		savesBits := data(changed, "bits").(int) < data(r, "bits").(int)
		if !strings.HasPrefix(changed.Verdict, "Enough") || !warned && !savesBits {
			t.Fatalf("%s leads to %s, which says %q", r.Link, link, changed.Verdict)
		}
	})
}

func TestPickSaysWhenItsToleranceIsOnlyTheDefault(t *testing.T) {
	assumed, given := open(t, "/pick?pasted=0+0.25+0.5"), open(t, "/pick?pasted=0+0.25+0.5&tolerance=0.01")
	if !strings.Contains(assumed.Verdict, "enough for 0.001") || !strings.Contains(assumed.Detail, "default") {
		t.Errorf("got %q, %q", assumed.Verdict, assumed.Detail)
	}
	if strings.Contains(given.Detail, "default") {
		t.Errorf("got %q", given.Detail)
	}
}

func TestEachKindOfHeadlineGivesTheFigureWorkedByHand(t *testing.T) {
	for link, want := range map[string]string{
		// Half of a whole step.
		"/quantize?codec=fixed&min=0&max=4&resolution=1&tolerance=0.25": "Not enough for 0.25: in 3 bits, a value from 0 to 4 can be 0.5 off.",
		// Code 256 is stored as 0.
		"/quantize?min=0&max=256&steps=256&storage=8": "Trouble: it needs 9 bits but is stored in 8, so values come back up to 256 off.",
		// Floats are 2^−14 apart here, so no error lies between none and that.
		"/quantize?min=1000&max=1001&steps=10000": "Trouble: the error reaches 6.104e-5, where a step of 0.0001 should give 5e-5.",
		// Nine bits of fraction lose at most 1 part in 1025.
		"/pick?min=1&max=1000&relative=0.1%25": "bits are enough: 1 to 1000 comes back within 0.0976%.",
	} {
		if got := plainSpaces(open(t, link).Verdict); !strings.HasSuffix(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", link, got, want)
		}
	}
	// Rounding down loses half a step on average, and four bits make 15 steps.
	checkFigures(t, open(t, "/quantize?codec=range-floor&min=0&max=1&bits=4"), map[string]float64{"bias": -1.0 / 30})
}
