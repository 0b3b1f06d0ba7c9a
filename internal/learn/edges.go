package learn

import (
	"fmt"

	"ulpscope/internal/ieee"
	"ulpscope/internal/show"
)

var specials = &Lesson{
	Slug: "special-values", Title: "Zeros, subnormals, infinities and NaN",
	Summary: "What the lowest and highest exponents are kept for.",
	write: func(r *results) Body {
		reciprocal, same := sum("f32", "1 / -0"), sum("f32", "0/0 == 0/0")
		tiny, huge := number(toy.Name, "0.125", "bits", "neighbours"), number("f16", "65510", "neighbours")
		length := sum("f16", "sqrt(300*300 + 400*400)", "steps")
		return Body{
			Parts: []Part{{
				Heading: "There are two zeros",
				Text:    "The sign has a bit to itself, so zero comes in both signs. They compare as equal.",
				Question: &Question{
					Text:    "What is `1 / -0`?",
					Options: []string{"inf", "−inf", "nan", "an error"},
					Right:   r.prints(reciprocal),
					Why: "A negative number too small to store becomes −0, which remembers the side that it came from. " +
						"Some languages, such as Python, raise an error first; the hardware does not.",
				},
				Figure: number(toy.Name, "-0", "bits"),
				Try:    "Flip the sign bit.",
			}, {
				Heading: "Subnormals fill the hole around zero",
				Text: fmt.Sprintf("With its leading 1, the 6-bit toy could go no lower than %s. "+
					"So when the exponent field is 0, the leading 1 is dropped, and even steps of %s run down to zero. "+
					"Thanks to them, two different floats never subtract to 0.",
					toy.MinNormal().Exact(), r.text(tiny, "ulp")),
				Figure: tiny,
				Try:    "Set the last bit of the exponent, and watch the leading 1 come back.",
			}, {
				Heading: "Too large becomes infinity",
				Text: fmt.Sprintf("The largest 16-bit half is %s. Half a gap beyond it, numbers start to round to infinity.",
					show.F64(ieee.F16.Max().Float64())),
				Figure: huge.editing("value"),
				Try:    "Drag the handle to the right.",
			}, {
				Heading: "Infinity does not come back",
				Text:    "The length of (300, 400) is 500, which a half holds with room to spare.",
				Question: &Question{
					Text:    "In halves, what is `sqrt(300*300 + 400*400)`?",
					Options: []string{"500", "255.9", "inf"},
					Right:   r.prints(length),
					Why:     "The squares overflow on the way, and no later step can undo that. Scale the numbers down first.",
				},
				Figure: length.editing("expr"),
			}, {
				Heading: "NaN means no answer",
				Text: "0/0, ∞ − ∞ and the root of a negative number give NaN, not a number. " +
					"Any arithmetic on a NaN gives another, so one can spread through a whole scene.",
				Question: &Question{
					Text:    "If `x` is NaN, is `x == x`?",
					Options: yesOrNo,
					Right:   r.holds(same),
					Why: "A NaN is not equal to, less than or greater than anything. That makes `x != x` a test for it, " +
						"and lets it slip past a check such as `if (x > limit)`.",
				},
				Figure: number(toy.Name, "nan", "bits"),
				Try:    "Clear the fraction to turn it into infinity.",
			}},
			Takeaway: "An exponent field of all zeros means zero or a subnormal. All ones means infinity or NaN.",
			Tool:     number("f32", "nan").link("See a float's special values in the inspector"),
		}
	},
}

var lostDigits = &Lesson{
	Slug: "lost-digits", Title: "Absorption and cancellation",
	Summary: "The two ways in which a sum loses its digits.",
	write: func(r *results) Body {
		absorbed := sum("f32", "1e8 + 1 - 1e8", "steps", "rounding")
		reordered := sum("f32", "1e8 - 1e8 + 1", "steps")
		near := sum("f32", "1.0000001 - 1", "steps")
		naive := sum("f32", "sqrt(1000001) - sqrt(1000000)")
		cured := sum("f32", "1 / (sqrt(1000001) + sqrt(1000000))", "steps")
		off := func(f Figure) float64 { return r.float(f, "error") / r.float(f, "real") }
		return Body{
			Parts: []Part{{
				Heading: "Absorption: the small number vanishes",
				Text:    fmt.Sprintf("At 100 million, 32-bit floats are %s apart.", r.text(number("f32", "1e8"), "ulp")),
				Question: &Question{
					Text:    "What is `1e8 + 1 - 1e8`?",
					Options: []string{"0", "1", "8"},
					Right:   r.prints(absorbed),
					Why: "Adding 1 moves less than half a gap, so the sum rounds back to where it started. " +
						"A slow object far from the origin stands still for the same reason.",
				},
				Figure: absorbed.editing("expr"),
				Try:    "Find the least number that makes a difference.",
			}, {
				Heading: "So the order matters",
				Text: fmt.Sprintf("The same three numbers in another order give %s. Float addition is not associative, "+
					"so a compiler or a thread pool that regroups a sum can change it.",
					r.prints(reordered)),
				Figure: reordered.editing("expr"),
			}, {
				Heading: "Cancellation: only the error is left",
				Text: fmt.Sprintf("A 32-bit float stores 1.0000001 to within 1 part in %s.",
					show.RoughlyDown(1/r.float(number("f32", "1.0000001"), "error"))),
				Question: &Question{
					Text:    "Now subtract 1. How far out is the answer?",
					Options: []string{"0%", "0.000002%", "19%"},
					Right:   show.Sig(100*off(near), 2) + "%",
					Why: fmt.Sprintf("It gives `%s`. The subtraction itself is exact, but it removes the digits that were "+
						"right, and leaves the earlier rounding in front.", r.prints(near)),
				},
				Figure: near.editing("expr"),
			}, {
				Heading: "The cure is algebra",
				Text: fmt.Sprintf("`sqrt(1000001) - sqrt(1000000)` gives `%s`, which is %s out. "+
					"In real numbers it equals the quotient below, which subtracts nothing, and gives `%s`, "+
					"which is out by %s of a gap.",
					r.prints(naive), show.Percent(off(naive)), r.prints(cured), r.rough(cured, "error_ulps")),
				Figure: cured.editing("expr"),
			}},
			Takeaway: "Add small numbers to each other before adding them to large ones, and do not subtract close numbers " +
				"that have already been rounded.",
			Tool: naive.link("Find the step that loses the most in your own formula"),
		}
	},
}
