package learn

import (
	"fmt"

	"ulpscope/internal/ieee"
	"ulpscope/internal/show"
)

// toy is small enough to show whole, and has every feature of a real format.
var toy, _ = ieee.ParseFormat("e3m2")

var toyFloat = &Lesson{
	Slug: "toy-float", Title: "A float small enough to see whole",
	Summary: "Six bits, three fields, and every value on one line.",
	write: func(r *results) Body {
		between := number(toy.Name, "2.7", "neighbours")
		count := fmt.Sprint(8 / r.float(number(toy.Name, "8"), "ulp"))
		return Body{
			Parts: []Part{{
				Heading: "Scientific notation, in binary",
				Text: fmt.Sprintf("A float is a sign, a power of two, and a number from 1 to just under 2. "+
					"This toy spends %d bits on them: 1 on the sign, %d on the exponent and %d on the fraction. "+
					"The exponent is stored with %d added, so that it needs no sign of its own. "+
					"The leading 1 is not stored: every value has it, except zero and the very smallest.",
					toy.Width(), toy.ExpBits, toy.FracBits, toy.Bias()),
				Figure: number(toy.Name, "2.5", "bits"),
				Try: "Flip the last bit of the exponent, and then the last bit of the fraction. " +
					"One doubles or halves the value; the other nudges it.",
			}, {
				Heading: "Every value, to scale",
				Text: fmt.Sprintf("Its %d bits make only %d patterns. From 1 up to 2 they give %v values.",
					toy.Width(), 1<<toy.Width(), 1/r.float(number(toy.Name, "1"), "ulp")),
				Question: &Question{
					Text:    "The stretch from 8 up to 16 is eight times as long. How many values does it hold?",
					Options: []string{"4", "8", "32"},
					Right:   count,
					Why: fmt.Sprintf("The exponent picks the stretch, and the fraction cuts each into the same number of "+
						"steps. Only the last stretch down to zero is different. "+
						"So values crowd near zero and thin out towards %s, the largest.", toy.Max().Exact()),
				},
				Figure: number(toy.Name, "10", "ruler", "patterns"),
				Try:    "Click along a row of the table, and then down a column.",
			}, {
				Heading: "Everything else is rounded",
				Text:    "Any other number has to borrow one of those patterns.",
				Question: &Question{
					Text:    "What does the toy store when it is given 2.7?",
					Options: []string{"2.5", "2.7", "2.75", "3"},
					Right:   r.exact(between),
					Why: fmt.Sprintf("The values here are %s apart, and %s is the nearest. "+
						"Nothing records that it was ever 2.7.", r.text(between, "ulp"), r.exact(between)),
				},
				Figure: between,
				Try:    "Drag the blue handle. The stored value stays put, and then jumps.",
			}, {
				Heading: "A real float is the same, with more bits",
				Text: fmt.Sprintf("C's `float` has %d exponent bits and %d fraction bits, so each stretch has %s steps. "+
					"It still cannot hold 2.7: it stores `%s`.",
					ieee.F32.ExpBits, ieee.F32.FracBits, show.Count(1<<ieee.F32.FracBits), r.exact(number("f32", "2.7"))),
				Figure: number("f32", "2.7", "bits"),
				Try:    "Step to the next value and the previous one. Neither is 2.7.",
			}},
			Takeaway: "A float is one of a fixed set of values, with the same number of them between each power of two and " +
				"the next, until close to zero.",
			Tool: between.link("Take the toy apart in the inspector"),
		}
	},
}

var pointOne = &Lesson{
	Slug: "point-one", Title: "Why 0.1 + 0.2 is not 0.3",
	Summary: "Three numbers that do not fit, and a sum that lands on a tie.",
	write: func(r *results) Body {
		tenth := number("f64", "0.1", "neighbours")
		added := sum("f64", "0.1 + 0.2")
		double := sum("f64", "0.1 + 0.2 == 0.3", "steps", "rounding")
		single := sum("f32", "0.1 + 0.2 == 0.3", "steps")
		return Body{
			Parts: []Part{{
				Heading: "A tenth never ends in binary",
				Text: "A third is 0.333… in decimal, because no power of ten divides by 3. No power of two divides by 5, " +
					"so in binary a tenth repeats for ever too, and has to be cut off. Here it is in a 32-bit float, " +
					"which keeps the working short.",
				Figure: number("f32", "0.1", "paper").editing("value"),
				Try:    "Try 0.375, which does end, and then 0.3.",
			}, {
				Heading: "So a neighbour is stored instead",
				Text: fmt.Sprintf("Python and JavaScript use 64-bit doubles. Given 0.1, they store `%s`. "+
					"They print it as `%s`, the shortest text that reads back as the same double, which hides the error.",
					r.exact(tenth), r.prints(tenth)),
				Figure: tenth.editing("value"),
			}, {
				Heading: "The errors do not line up",
				Text: fmt.Sprintf("0.1 is stored with an error of %s, 0.2 with %s, and 0.3 with %s.",
					r.text(tenth, "error"), r.text(number("f64", "0.2"), "error"), r.text(number("f64", "0.3"), "error")),
				Question: &Question{
					Text:    "In doubles, is `0.1 + 0.2 == 0.3`?",
					Options: yesOrNo,
					Right:   r.holds(double),
					Why: fmt.Sprintf("The stored values add up to a number halfway between two doubles, "+
						"and it is rounded up, to `%s`. The literal 0.3 was rounded down. They are neighbours, %s apart.",
						r.prints(added), r.text(number("f64", "0.3"), "ulp")),
				},
				Figure: double,
				Try:    "Click each step to see where it lands.",
			}, {
				Heading: "More bits do not mean fewer surprises",
				Text: fmt.Sprintf("A 32-bit float keeps %d significant bits, against a double's %d.",
					ieee.F32.Precision(), ieee.F64.Precision()),
				Question: &Question{
					Text:    "In 32-bit floats, is `0.1 + 0.2 == 0.3`?",
					Options: yesOrNo,
					Right:   r.holds(single),
					Why: fmt.Sprintf("By luck, both sides round to `%s`. The errors are larger, but they happen to agree.",
						r.exact(number("f32", "0.3"))),
				},
				Figure: single.editing("expr", "format"),
				Try:    "Look for a sum that fails in f32 and holds in f64. Start with 0.1 + 0.6.",
			}},
			Takeaway: "Most decimals are rounded before any arithmetic starts. Compare results within a tolerance, " +
				"and count money in whole numbers.",
			Tool: added.link("Work out your own sum in the calculator"),
		}
	},
}

var gaps = &Lesson{
	Slug: "gaps", Title: "Gaps that double",
	Summary: "The larger the number, the further it is to the next one.",
	write: func(r *results) Body {
		one, thousand := number("f32", "1"), number("f32", "1000", "gaps")
		limit, _ := ieee.F32.FirstGapAbove(ieee.Pow2(0))
		wide, _ := ieee.F64.FirstGapAbove(ieee.Pow2(0))
		lost := number("f32", fmt.Sprintf("%.0f", limit.Float64()+1), "neighbours")
		pi := number("f32", "3.14159265358979323846", "formats")
		return Body{
			Parts: []Part{{
				Heading: "A staircase",
				Text: fmt.Sprintf("The distance from one float to the next is the gap, or ULP: the unit in the last place. "+
					"In a 32-bit float it is %s at 1, and %s at 1,000. It doubles at every power of two.",
					r.text(one, "ulp"), r.text(thousand, "ulp")),
				Figure: thousand.editing("value"),
				Try:    "Move the slider. The numbers on the axes change, but the staircase keeps its shape.",
			}, {
				Heading: "Whole numbers run out",
				Text: fmt.Sprintf("A 32-bit float reaches %s. Long before that, the gap passes 1.",
					show.Sig(ieee.F32.Max().Float64(), 2)),
				Question: &Question{
					Text:    "Which is the first whole number that it cannot hold?",
					Options: []string{"65,537", "16,777,217", "2,147,483,649"},
					Right:   show.F64(limit.Float64() + 1),
					Why: fmt.Sprintf("From %s on, the gap is %s, so odd numbers are gone. A double lasts until `%s`, "+
						"which is why large ids break in JavaScript.",
						show.F64(limit.Float64()), r.text(lost, "ulp"), wide.Exact()),
				},
				Figure: lost,
			}, {
				Heading: "The error grows with the number",
				Text: fmt.Sprintf("Because the gap keeps pace with the value, rounding costs about the same share of any "+
					"number. In a 32-bit float that is at most 1 part in %s, from about 1.2e-38 up to the largest value. "+
					"A format's precision is a count of digits, not of decimal places.",
					show.Count(int64(2/r.float(one, "ulp")))),
				Figure: pi.editing("value"),
				Try: "Move the decimal point to the right. Each format keeps about as many digits as before, " +
					"until it runs out of range.",
			}},
			Takeaway: "Never ask how precise a float is without saying where. " +
				"Ask for the gap at the largest value that you use.",
			Tool: thousand.link("Find the gap at your own number"),
		}
	},
}

var rounding = &Lesson{
	Slug: "rounding", Title: "Rounding, and ties",
	Summary: "Nearest wins, ties go to even, and three spare bits decide.",
	write: func(r *results) Body {
		low, high := number(toy.Name, "2.25", "neighbours"), number(toy.Name, "2.75")
		directed := number(toy.Name, "-2.7", "neighbours", "roundings").with("rounding=toward-zero")
		added := sum(toy.Name, "4 + 0.625", "paper")
		return Body{
			Parts: []Part{{
				Heading: "The nearest value wins",
				Text: "Each value owns the stretch that is closer to it than to its neighbours, so rounding is never out by " +
					"more than half a gap. Here is the 6-bit toy float again.",
				Figure: number(toy.Name, "2.4", "neighbours").editing("value"),
				Try:    "Drag the handle to the edge of a box, where the error is greatest.",
			}, {
				Heading: "Halfway, the even one wins",
				Text:    fmt.Sprintf("2.75 is halfway between two values, and the toy stores it as %s.", r.exact(high)),
				Question: &Question{
					Text:    "2.25 is halfway between 2 and 2.5. Which does it become?",
					Options: []string{"2", "2.5"},
					Right:   r.exact(low),
					Why: "A tie goes to the value whose last bit is 0. That is down as often as up, so a long sum does not " +
						"creep the way it would if halves always went up.",
				},
				Figure: low.editing("value"),
			}, {
				Heading: "Other rules move the boundaries",
				Text: "IEEE 754 has four other modes. One sends ties away from zero. Three always go the same way, " +
					"however near the other neighbour is.",
				Question: &Question{
					Text:    "Rounding toward zero, what does −2.7 become?",
					Options: []string{"−3", "−2.5", "−2"},
					Right:   r.exact(directed),
					Why: "It drops the bits that do not fit, as a cast to an integer drops the fraction. " +
						"The error can now be almost a whole gap, and always points toward zero.",
				},
				Figure: directed,
				Try:    "Click each mode, and watch the boxes slide.",
			}, {
				Heading: "Three spare bits are enough",
				Text: fmt.Sprintf("Every operation must give the exact result, rounded once. "+
					"Hardware gets there with just three bits beyond those that it keeps. Here they turn `4 + 0.625` into %s.",
					r.exact(added)),
				Figure: added.editing("expr"),
				Try:    "Try 4 + 0.5, which is a tie, and then 5 + 0.5.",
			}},
			Takeaway: "Rounding is exact and repeatable. It is not noise: the same operation on the same values always " +
				"gives the same bits.",
			Tool: added.link("Watch your own sum being rounded"),
		}
	},
}
