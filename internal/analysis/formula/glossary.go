package formula

import "ulpscope/internal/tool"

var glossary = tool.Glossary{
	Values: []tool.Term{
		{Name: "max_error witness",
			Meaning: "The worst error found, and its point: every component, in the order of `inputs`."},
		{Name: "bound", Meaning: "No point is worse. It is `inf` where none is known."},
		{Name: "proved", Meaning: "Every point was tried, so `bound` equals `max_error`."},
		{Name: "max_finite_error", Meaning: "The worst error among finite results."},
		{Name: "nonfinite_witness", Meaning: "A point that gives NaN or infinity."},
		{Name: "result real error",
			Meaning: "The float result, the real one and the error, at `at` or else at `witness`. Vectors are lists."},
		{Name: "fails_from fails_to",
			Meaning: "The first component's least and greatest magnitude among the points found over `tolerance`."},
		{Name: "rewrite rewrite_error", Meaning: "Better code with the same real result, and its `max_error`."},
		{Name: "guard guard_error", Meaning: "Code that keeps operands inside their domains, and its `max_error`."},
		{Name: "replacement replacement_error",
			Meaning: "Code that takes an angle with `atan2` in place of `acos`, and its `max_error`."},
		{Name: "wrap wrap_error",
			Meaning: "The code with a note on where its caller should wrap time, and its `max_error` over one period."},
		{Name: "highp highp_error highp_variables",
			Meaning: "The code with the fewest variables widened to f32, its `max_error`, and their names."},
	},
	Tables: []tool.Term{
		{Name: "steps",
			Meaning: "Each operation at the chosen point. The shares add up to the signed absolute error of the worst component."},
		{Name: "inputs", Meaning: "Each input component's range, as it was read."},
	},
	Warnings: []tool.Term{
		{Name: "nonfinite", Meaning: "A result is NaN or infinite."},
		{Name: "undefined", Meaning: "A point has no real result."},
		{Name: "over-tolerance", Meaning: "An error exceeds `tolerance`."},
		{Name: "coarse-input", Meaning: "An input's next value moves the real result by more than `tolerance`."},
		{Name: "input-rounded", Meaning: "At the chosen point, a narrower variable changes an input."},
		{Name: "branch-flipped",
			Meaning: "At the chosen point, a comparison or an integer rounding differs from the real one."},
		{Name: "pow-negative",
			Meaning: "A power has a negative base, which GPUs leave undefined. Shader code is searched for one."},
		{Name: "integer-division", Meaning: "Two whole literals are divided, and the fraction is kept."},
		{Name: "script-doubles",
			Meaning: "GDScript or Python, whose plain floats are f64, ran in a narrower `format`."},
		{Name: "inputs-guessed", Meaning: "Names without a range were given one."},
	},
	Limits: []tool.Term{
		{Name: "code", Meaning: "1,000 scalar operations, nested at most 200 deep."},
		{Name: "inputs",
			Meaning: "32 components. Every point is tried up to 2^25 points and 2^31 operations in all, unless there is a unit vector."},
	},
}
