package quantize

import (
	"slices"

	"ulpscope/internal/tool"
)

// terms makes a list from name, meaning, name, meaning.
func terms(pairs ...string) (list []tool.Term) {
	for pair := range slices.Chunk(pairs, 2) {
		list = append(list, tool.Term{Name: pair[0], Meaning: pair[1]})
	}
	return list
}

// Both tools say these things of a recording.
var (
	sampleValues = terms(
		"sample_column", "The column that was read.",
		"sample_count sample_clamped", "How many values were recorded, and how many lie outside the range.",
		"sample_max_error sample_mean_error sample_rms_error sample_bias", "Their real errors, if every code arrives whole.",
		"sample_wire_error", "Their worst error once each code is cut to the bits sent.",
		"sample_float32_error", "The most that rounding the file's numbers to float32 moves one, before any codec.",
	)
	sampleTables = terms(
		"percentiles", "What the same bits would do over ranges that hold part of the recording.",
	)
	sampleWarnings = terms(
		"samples-clamped", "Recorded values lie outside the range.",
		"samples-blank", "Empty cells were skipped.",
	)
)

const float32Inputs = "Float32. A value that your program holds as a double is rounded once more before the proof applies."

var quantizeGlossary = tool.Glossary{
	Values: append(terms(
		"bits step", "The width, and the textbook distance between decoded values.",
		"max_error witness", "The greatest error over every float32 in range (around the circle for `angle`), "+
			"and an input that reaches it.",
		"max_relative_error", "For a float codec, the greatest error as a share of the input, leaving out the format's subnormals.",
		"mean_error rms_error bias", "The error's mean size, root mean square and signed mean for uniform input: each float "+
			"is weighted by its gap. All are `inf` if some input does not come back finite.",
		"codes_used floats_covered", "The distinct codes after any wrap, and the floats in range.",
		"code decoded", "The code of `value`, and what it comes back as.",
		"rest_error_per_second moving_error_per_second", "How fast the summed error grows when 0, or `value`, "+
			"is sent as a change every tick.",
		"timer_seconds", "How long a total that should take `duration` really takes, in changes of `value`.",
	), sampleValues...),
	Tables: append(terms(
		"by_bits", "The codec at other widths, with each error proved or bounded.",
		"codes", "Every code, with the inputs that get it.",
		"rivals", "What a codec that truncates, or sends its sign apart, should be compared with.",
	), sampleTables...),
	Warnings: append(terms(
		"overflow", "The codes do not fit `storage`, or recorded values wrap in a codec that does not clamp.",
		"out-of-reach", "The codec clamps or overflows inside the range.",
		"clamped", "`value` lies outside the range.",
		"float-limited", "Float32 rounding lifts the error more than 10% above the textbook figure, the grid is finer "+
			"than float32, or a recording does not fit in float32.",
		"code-past-end", "An end of the range encodes beyond the last code, as the published formulas do from about 24 bits.",
		"over-tolerance", "The worst error exceeds `tolerance`.",
		"texels-off", "A UV can be half a texel off, or more. A `tolerance` replaces that rule.",
		"zero-lost", "Zero is in range and does not come back.",
	), sampleWarnings...),
	Limits: terms(
		"inputs", float32Inputs,
		"bits", "1 to 32: from 2 for `symmetric` and `snorm`, and to 31 for `range` and `magnitude`.",
		"steps", "4,294,967,040.",
		"codes", "Within ±2^53. The CSV of `codes` holds every row up to 1,048,576, and the current page beyond that.",
		"angles", "Within ±1,000,000°.",
		"ticks", "100 million.",
		"other widths", "Your own width, and those up to 12 bits, are proved. The others are bounded.",
		"a recording", "20 million rows in 60 million lines, 1,024 columns, 100 million cells in the columns that are used, "+
			"16 MiB in a row, and 1 GiB once unpacked. In a log, names beyond the first 500 or so are passed over.",
		"its layout", "It is worked out from the first 256 rows, within the first 64 KiB.",
	),
}

var pickGlossary = tool.Glossary{
	Values: append(terms(
		"codec query", "The winner, and the query that gives it in `quantize`.",
		"bits", "Its width.",
		"max_error mean_error", "Its greatest error over every float32 in range, and its mean error for uniform input.",
	), sampleValues...),
	Tables: append(terms(
		"contenders", "The best of each family of codecs, and why it lost.",
	), sampleTables...),
	Warnings: append(terms(
		"zero-lost", "Zero is in range and does not come back.",
		"no-clamp", "The winner does not clamp, and a codec that does takes the same bits for at most 1% more error.",
		"no-headroom", "The range ends where the recording does.",
		"relative-near-zero", "The tolerance is only relative, over a range that includes zero.",
		"overflow", "Recorded values wrap, because the winner does not clamp.",
		"float-limited", "The recording does not fit in float32.",
	), sampleWarnings...),
	Limits: terms(
		"inputs", float32Inputs,
		"keep", "16 values.",
		"a recording", "As in `quantize`.",
		"losers", "One whose proof has more than about 33 million runs shows no error. Its link proves it.",
	),
}
