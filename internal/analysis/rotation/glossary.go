package rotation

import "ulpscope/internal/tool"

var glossary = tool.Glossary{
	Values: []tool.Term{
		{Name: "total_bits", Meaning: "The code's width."},
		{Name: "max_error_deg witness", Meaning: "The worst error that a search found, and an input that reaches it."},
		{Name: "bound_deg", Meaning: "No input of unit length is worse."},
		{Name: "mean_error_deg", Meaning: "The mean over evenly spread inputs."},
		{Name: "bound_miss", Meaning: "How far a turn of `bound_deg` moves a point at `distance`, in metres."},
		{Name: "bound_pixels", Meaning: "How far it moves the centre of a screen of `width` and `fov`."},
		{
			Name:    "encoded code decoded",
			Meaning: "With a value: the float32s that were encoded, their code, and what comes back.",
		},
		{Name: "error_deg", Meaning: "The angle that the value loses; 180 for a zero output."},
		{
			Name:    "smallest_codec smallest_bits smallest_query",
			Meaning: "With a `tolerance` that can be met: the narrowest codec whose bound meets it.",
		},
	},
	Tables: []tool.Term{
		{Name: "codecs", Meaning: "Every codec at this width, or within `tolerance`."},
		{Name: "by_bits", Meaning: "This codec at each of its sizes."},
		{
			Name:    "heist",
			Meaning: "For `quat-heist` and `quat-drop-one`: the ways to read the article that they come from.",
		},
	},
	Warnings: []tool.Term{
		{Name: "not-unit", Meaning: "`value` was normalised."},
		{
			Name:    "past-bound",
			Meaning: "`value` was encoded as typed, and is far enough from unit length to lose more than the bound.",
		},
		{Name: "identity-lost", Meaning: "The identity comes back turned."},
		{
			Name:    "axis-lost",
			Meaning: "An axis comes back tilted, or a turn about one leaves it. Left out beside `identity-lost`.",
		},
		{Name: "second-trip", Meaning: "The decoded value, sent again, moves: yours, or at least 1% of all."},
		{Name: "sign-flip", Meaning: "Your q comes back as −q; without a value, any can."},
		{Name: "offset-clamps", Meaning: "`quat-heist`'s `offset` is not 0.5."},
		{Name: "over-tolerance", Meaning: "The bound misses `tolerance`."},
		{Name: "spare-bits", Meaning: "A narrower codec meets `tolerance`, and keeps rest and the axes as well."},
	},
}
