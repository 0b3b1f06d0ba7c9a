package quantize

import (
	"math"
	"strings"
	"testing"

	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

func plainSpaces(text string) string { return strings.ReplaceAll(text, "\u00a0", " ") }

// The figures are worked by hand: half a step, or for a half float 2^−12 below 1 and 2^−11 of the value.
func TestVerdictsAnswerFirstAndInTheUsersUnits(t *testing.T) {
	for link, want := range map[string]string{
		"/quantize?" + halfFloatUV: "Not enough: in 16 bits, UVs can be 1 texel off on a 4096-pixel texture.",
		"/quantize?quantity=uv&texture=1024&codec=fixed&min=0&max=1&resolution=0.25texels": "Enough: in 13 bits, UVs are at most 0.125 texels off on a 1024-pixel texture.",
		"/quantize?quantity=length&unit=cm&codec=fixed&min=-1m&max=1m&resolution=5mm":      "Fine at this resolution: in 9 bits, −100 to 100 cm comes back within 2.5 mm, and zero stays zero.",
		"/quantize?quantity=angle&codec=fixed&min=0&max=90°&resolution=0.5":                "Fine at this resolution: in 8 bits, 0° to 90° comes back within 0.25°, and zero stays zero.",
		"/quantize?quantity=time&codec=fixed&min=0&max=1min&resolution=250ms":              "Fine at this resolution: in 8 bits, 0 to 60 s comes back within 125 ms, and zero stays zero.",
		"/quantize?codec=float&format=f16&min=1&max=1000":                                  "Nothing breaks: in 16 bits the error is at most 0.0489% of the value, so it grows to 0.25.",
		"/quantize?" + slowTimer:                                           "Trouble over time: a steady 16.7 ms a tick arrives as 16 ms, so its total runs 4% slow.",
		"/quantize?min=-30&max=30&steps=254&value=90":                      "Trouble outside the range: 90 comes back as 30.",
		"/quantize?codec=fixed&min=-30&max=30&resolution=1&value=90":       "Trouble outside the range: the code of 90 does not fit in 6 bits.",
		"/quantize?codec=nibbles&min=0&max=30":                             "Wasteful: in 8 bits the error reaches 1.25, where a range of 255 steps would stay within 0.05883.",
		"/pick?min=-30&max=30&tolerance=0.12":                              "8 bits are enough: −30 to 30 comes back within 0.1182, and zero stays zero.",
		"/pick?quantity=length&unit=cm&min=0&max=100&tolerance=1mm&keep=0": "9 bits are enough: 0 to 100 cm comes back within 979 µm, and zero stays zero.",
	} {
		if got := plainSpaces(open(t, link).Verdict); got != want {
			t.Errorf("%s:\n got %s\nwant %s", link, got, want)
		}
	}
}

// The worst share is half a step at the bottom of a binade: 1 part in 2^(p+1) + 1, for p bits of fraction.
func TestTheRelativeErrorOfAFloatIsHalfAStepAtAPowerOfTwo(t *testing.T) {
	for query, fraction := range map[string]int{
		"float&format=f16&min=-100&max=100": 10, "float&format=bf16&min=1e-3&max=1": 7, "float&format=e4m3fn": 3,
		"float&format=uf11": 6, "half-meshopt": 10, "mantissa&keep_bits=5&min=-9&max=-1": 5,
	} {
		got := data(open(t, "/quantize?codec="+query), "max_relative_error").(float64)
		if want := 1 / (math.Ldexp(1, fraction+1) + 1); math.Abs(got-want) > 1e-12*want {
			t.Errorf("%s: got %v, want %v", query, got, want)
		}
	}
}

func TestAUnitOfAnotherQuantityIsRefused(t *testing.T) {
	for _, link := range []string{"/pick?quantity=angle&tolerance=1mm", "/pick?quantity=length&keep=30°&max=40", "/quantize?max=3texels"} {
		if _, err := compute(link); err == nil {
			t.Errorf("%s was read", link)
		}
	}
}

func TestKeepReadsWhatTheEndsDo(t *testing.T) {
	typed := open(t, "/pick?min=-30°&max=30°&tolerance=0.2°&keep=0°;+30°")
	plain := open(t, "/pick?min=-30&max=30&tolerance=0.2&keep=0;30")
	if data(typed, "query") != data(plain, "query") {
		t.Errorf("got %v, want %v", data(typed, "query"), data(plain, "query"))
	}
}

func TestOnlyAChangeIsFollowedEveryTick(t *testing.T) {
	for _, quantity := range []string{"", aLength, anAngle, aTime, aUV, aChange} {
		r := open(t, "/quantize?min=-30&max=30&bits=8&value=3&quantity="+quantity)
		text := everything(r)
		if isChange := quantity == aChange; strings.Contains(text, "mouse") != isChange || strings.Contains(text, "Each change is off") != isChange {
			t.Errorf("quantity %q: %s", quantity, text)
		}
		if data(r, "rest_error_per_second") == nil || data(r, "timer_seconds") == nil {
			t.Errorf("quantity %q lacks the released values", quantity)
		}
	}
}

// checkBoundsRoundOutward reads the worst error back as a user would type it, and compares it with the proved one.
func checkBoundsRoundOutward(t fataler, a tool.Args, r *report.Report) {
	t.Helper()
	value, _ := r.Value("max_error")
	proved := value.Data.(float64)
	read, err := quantity().Parse(strings.ReplaceAll(value.Text, ",", ""), &tool.Input{Args: a})
	if err != nil || math.IsInf(proved, 0) {
		return // a unit such as years or nanometres, which is shown but not read
	}
	if shown := read.(number.Number).Float64(); shown < proved*(1-1e-15) || shown > proved*1.011 {
		t.Fatalf("%s: %v is shown as %s", r.Link, proved, value.Text)
	}
}

func nextStepOf(t *testing.T, link string) string {
	t.Helper()
	for _, section := range open(t, link).Sections {
		if section.ID == "next" {
			return section.Body[0].(report.Choices)[0].URL
		}
	}
	t.Fatalf("%s offers no next step", link)
	return ""
}

func TestAVerdictWithoutAWarningStillLinksToItsCure(t *testing.T) {
	if cured := open(t, nextStepOf(t, "/quantize?codec=nibbles&min=0&max=30")); !strings.HasPrefix(cured.Verdict, "Nothing breaks") {
		t.Errorf("the cure of a wasteful codec says %q", cured.Verdict)
	}
	link := nextStepOf(t, "/quantize?"+slowTimer)
	if !strings.Contains(link, "keep=0.016666668") {
		t.Errorf("%s does not keep 1/60", link)
	}
	// 0.1 s within 1 ms takes over 50 steps, and 54 put 1/60 on the ninth.
	if cured := open(t, link); !strings.HasPrefix(cured.Verdict, "6 bits are enough") {
		t.Errorf("the cure of a slow timer says %q", cured.Verdict)
	}
}
