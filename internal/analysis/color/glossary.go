package color

import "ulpscope/internal/tool"

var glossary = tool.Glossary{
	Values: []tool.Term{
		{
			Name:    "max_relative_error witness",
			Meaning: "The greatest error of any colour in the range with no negative channel, and one that reaches it.",
		},
		{
			Name:    "max_tint",
			Meaning: "How far apart the channels of a grey in the range can come back, as a share of the grey.",
		},
		{Name: "smallest_codec smallest_bits", Meaning: "The narrowest format within `tolerance`, if there is one."},
		{Name: "total_bits", Meaning: "The code's width, without alpha or padding."},
		{Name: "code decoded", Meaning: "The pattern of `value`, red lowest, and what it comes back as."},
		{
			Name:    "relative_error",
			Meaning: "The most that a channel of `value` changes, over its greatest channel; 0 for black.",
		},
	},
	Tables: []tool.Term{
		{Name: "codecs", Meaning: "Every format's worst error and tint over the range."},
	},
	Warnings: []tool.Term{
		{
			Name:    "over-tolerance",
			Meaning: "The format misses `tolerance`. The fix is another format, or a power of two to scale by.",
		},
		{Name: "spare-bits", Meaning: "A narrower format meets `tolerance`."},
		{Name: "clamped", Meaning: "A channel of `value` is clamped."},
		{Name: "overflow", Meaning: "A channel of `value` becomes infinite."},
	},
}
