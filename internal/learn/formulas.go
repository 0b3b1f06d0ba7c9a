package learn

import (
	"fmt"
	"net/url"

	"ulpscope/internal/show"
)

var formulas = &Lesson{
	Slug: "formulas", Title: "Formulas that break, and their cures",
	Summary: "Right on paper and wrong in floats, but only for some inputs.",
	write: func(r *results) Body {
		formula := func(code, inputs string) Figure {
			return Figure{Tool: "formula", Query: "code=" + url.QueryEscape(code) + "&inputs=" + url.QueryEscape(inputs)}
		}
		dip := formula("1 - cos(x)", "x = 0.03..3").with("format=f16&input_format=f16&measure=relative&tolerance=0.01")
		angle := formula("acos(dot(a, b))", "a = unit3; b = unit3")
		worst := r.float(dip, "max_error")
		sizes := []string{"Under 1%", "Under 10%", "Over 10%"}
		return Body{
			Parts: []Part{{
				Heading: "A formula can be fine nearly everywhere",
				Text: "A shader works out `1 - cos(x)` in `mediump`, which on phones is a 16-bit half. " +
					"Each of its two steps is rounded by less than 0.05%.",
				Question: &Question{
					Text:    "For angles from 0.03 to 3, how far out can the result be?",
					Options: sizes,
					Right:   band(worst, []float64{0.01, 0.1}, sizes...),
					Why: fmt.Sprintf("Trying every half in that range finds one that is %s out. Above %s all are within 1%%, "+
						"so a test at a few ordinary angles would pass.",
						show.Percent(worst), show.Up(r.float(dip, "fails_to"), 2)),
				},
				Figure: dip.showing("errors").editing("inputs"),
				Try:    "Start the range at 0.5, and the trouble is gone. Start it at 0.001, and it is total.",
			}, {
				Heading: "One step takes the blame",
				Text: "For a small angle the cosine is close to 1, where it moves in steps as large as the answer itself. " +
					"Subtracting it from 1 is exact, but leaves little except the cosine's rounding. That is cancellation.",
				Figure: dip.showing("source", "picture"),
			}, {
				Heading: "A rewrite keeps the meaning",
				Text: fmt.Sprintf("In real numbers, `1 - cos(x)` equals twice the squared sine of half the angle, "+
					"which subtracts nothing. In the same 16 bits, that is never more than %s out.",
					show.PercentUp(r.float(dip, "rewrite_error"))),
				Figure: dip.showing("cure_rewrite"),
			}, {
				Heading: "A tiny error can leave the domain",
				Text: "The angle between two unit vectors is `acos(dot(a, b))`. On paper their dot product lies from −1 to 1, " +
					"which is just what `acos` accepts.",
				Question: &Question{
					Text:    "In 32-bit floats, can it give NaN?",
					Options: yesOrNo,
					Right:   yesIf(r.has(angle, "nonfinite_witness")),
					Why: fmt.Sprintf("A rounded unit vector can be a hair too long, so the dot product can pass 1 or −1. "+
						"A clamp stops the NaN, but the worst error found is then still %s. With `atan2` it is %s.",
						r.rough(angle, "guard_error"), r.rough(angle, "replacement_error")),
				},
				Figure: angle.showing("cure_replacement"),
			}},
			Takeaway: "Judge a formula by its worst input, not by a typical one. " +
				"Look first where close numbers are subtracted, and at the ends of a function's domain.",
			Tool: angle.link("Paste your own formula"),
		}
	},
}
