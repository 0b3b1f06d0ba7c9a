package floats

import "ulpscope/internal/tool"

var (
	shortestTerm = tool.Term{
		Name:    "shortest",
		Meaning: "The fewest digits that read back under nearest-even, whatever rounding is, and without relying on saturation.",
	}
	namesakeTerm = tool.Term{
		Name:    "ml-namesake",
		Meaning: "The format is the IEEE-style layout, and machine learning means another by its name: e4m3fn for e4m3.",
	}
)

var floatGlossary = tool.Glossary{
	Values: []tool.Term{
		{
			Name:    "bits next previous",
			Meaning: "The pattern, and IEEE 754's nextUp and nextDown. A NaN, or the end of a format, gives itself.",
		},
		{Name: "exact", Meaning: "The whole decimal expansion."},
		shortestTerm,
		{Name: "hex_float", Meaning: "The value as a C literal."},
		{Name: "class", Meaning: "zero, subnormal, normal, infinite or nan."},
		{Name: "ulp", Meaning: "The gap from the magnitude to the next value up."},
		{Name: "signed_error error error_ulps", Meaning: "Stored − typed; its magnitude; and that in gaps at the typed number."},
		{Name: "signalling payload", Meaning: "For a NaN, whether using it raises invalid, and its bits below the quiet bit."},
	},
	Tables: []tool.Term{
		{Name: "formats", Meaning: "The same number in every named format."},
		{Name: "roundings", Meaning: "An inexact number in each rounding mode."},
		{Name: "byte_orders", Meaning: "Each pasted value, read in both byte orders."},
		{Name: "specials", Meaning: "The format's zeros, least value, infinities and NaNs."},
		{Name: "limits", Meaning: "The range and precision of every named format."},
	},
	Warnings: []tool.Term{
		{Name: "overflow underflow", Meaning: "The number is too large for the format, or so small that it loses bits."},
		{Name: "looks-like-bits", Meaning: "A hexadecimal value was read as a whole number, but is as long as a pattern."},
		{Name: "short-pattern", Meaning: "The pattern has a narrower format's width, and was padded with zeros."},
		{Name: "bytes-missing", Meaning: "A dump was cut short, skips addresses, or ends part way through a value."},
		namesakeTerm,
	},
	Limits: []tool.Term{{Name: "bytes", Meaning: "256 bytes."}},
}

var calcGlossary = tool.Glossary{
	Values: []tool.Term{
		{
			Name:    "bits exact class",
			Meaning: "The answer, as float gives it; for a comparison, its left side. An integer has no bits or class.",
		},
		shortestTerm,
		{Name: "type", Meaning: "The answer's type in the language."},
		{Name: "comparison real_comparison", Meaning: "Whether the comparison holds in floats, and in real numbers."},
		{Name: "flags", Meaning: "The IEEE 754 flags raised, sorted. Tininess is detected after rounding."},
		{Name: "real", Meaning: "The expression in real arithmetic, on the numbers as typed."},
		{Name: "signed_error error error_ulps", Meaning: "Answer − real; its magnitude; and that in gaps at real."},
	},
	Tables: []tool.Term{
		{Name: "steps", Meaning: "Each literal and operation, with its rounding and its share of the final error."},
		{Name: "variants", Meaning: "The answer with one compiler shortcut or the rounding mode changed."},
	},
	Warnings: []tool.Term{
		{Name: "absorption", Meaning: "An inexact sum equals its larger operand."},
		{
			Name:    "cancellation",
			Meaning: "A difference loses a quarter or more of its leading bits, and its operands already carry error.",
		},
		{Name: "overflow underflow", Meaning: "A step is too large for its format, or so small that it loses bits."},
		{Name: "divide-by-zero invalid", Meaning: "A step gives an infinity by dividing by zero, or has no answer."},
		{Name: "integer-division", Meaning: "C divides two integers, and drops the fraction."},
		{Name: "wraparound", Meaning: "A C integer does not fit its type, and wraps round."},
		{Name: "library-power", Meaning: "The language's own power function could give a neighbouring value."},
		namesakeTerm,
	},
	Limits: []tool.Term{
		{Name: "nesting", Meaning: "Brackets, casts and powers nest 200 deep."},
		{Name: "integers", Meaning: "Python's integers are followed to 14,000 bits, about 4,200 digits."},
	},
}
