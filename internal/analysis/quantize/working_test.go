package quantize

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ulpscope/internal/figure"
	"ulpscope/internal/report"
)

// blockOf returns the first block of its type on a page.
func blockOf[T report.Block](r *report.Report) (found T) {
	for _, section := range r.Sections {
		for _, block := range section.Blocks() {
			if found, ok := block.(T); ok {
				return found
			}
		}
	}
	return found
}

// With no value, the page follows the worst input, which lies on the edge between two codes.
func TestRoundingFollowsFromTheNumberShownBeforeIt(t *testing.T) {
	number := func(text string) float64 {
		x, err := strconv.ParseFloat(strings.NewReplacer(",", "", "−", "-").Replace(text), 64)
		if err != nil {
			t.Fatal(err)
		}
		return x
	}
	for _, codec := range []string{"angle", "range-floor&min=-30&max=30", "range&min=-30&max=30", "symmetric&max=30", "unorm", "snorm", "magnitude"} {
		for bits := 3; bits <= 12; bits++ {
			link := "/quantize?codec=" + codec + "&bits=" + strconv.Itoa(bits)
			steps := blockOf[report.Steps](open(t, link))
			i := slices.IndexFunc(steps, func(s report.Step) bool { return s.Label == "Round" })
			before, after := number(steps[i-1].Result), number(steps[i].Result)
			follows := math.Abs(after-before) <= 0.5
			switch steps[i].Working {
			case "toward zero":
				follows = after == math.Trunc(before)
			case "ties to even":
				follows = after == math.RoundToEven(before)
			case "+ 0.5, which float32 rounds up":
				follows = !follows
			}
			if !follows {
				t.Errorf("%s: %v rounds %s to %v", link, before, steps[i].Working, after)
			}
		}
	}
}

func TestTheWorkingIsTheCodecsOwn(t *testing.T) {
	for query, want := range map[string]string{
		"codec=angle": "Scale 0.99999994; Round toward zero 0",
		"min=-8192&max=8192&resolution=0.001&value=3317.5327":             "Scale 11,509,533; Round + 0.5, which float32 rounds up 11,509,534",
		"codec=affine-tflite&min=-9&max=9&scale=2&zero_point=-77&value=5": "Scale 2.5; Round to nearest 3; Add the zero point −74",
		"codec=affine&min=-9&max=9&scale=1&zero_point=-77&value=2.5":      "Add the zero point −74.5; Round to nearest −75",
	} {
		var got []string
		for _, step := range blockOf[report.Steps](open(t, "/quantize?"+query)) {
			got = append(got, step.Label+labelIf(step.Label == "Round", " "+step.Working)+" "+step.Result)
		}
		if text := strings.Join(got, "; "); !strings.Contains(text, want) {
			t.Errorf("%s: got %s", query, text)
		}
	}
}

func TestAWidePatternLeavesTheTitle(t *testing.T) {
	for query, want := range map[string]string{"bits=8": "", "bits=16": "sent"} {
		if got := blockOf[report.Bits](open(t, "/quantize?"+query)).Groups[0].Label; got != want {
			t.Errorf("%s: labelled %q", query, got)
		}
	}
}

func TestTheNumberLineReachesWhatANibbleComesBackAs(t *testing.T) {
	line := open(t, "/quantize?codec=nibbles&value=1.2").Sections[1].Body[1].(figure.NumberLine)
	if line.From > 0 {
		t.Errorf("1.2 comes back as 0, and the line starts at %v", line.From)
	}
}
