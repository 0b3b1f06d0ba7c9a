package trace

import "ulpscope/internal/tool"

var glossary = tool.Glossary{
	Values: []tool.Term{
		{Name: "packets mean_bytes peak_bytes", Meaning: "Over the ticks from `lag` on, each sent against the tick `lag` earlier; without headers."},
		{Name: "first_bytes", Meaning: "The packet of tick 0, which is sent against nothing."},
		{Name: "bytes_per_second", Meaning: "The mean packet with `overhead`, at `tick` a second, for all clients."},
		{Name: "schema", Meaning: "The fields and their tuning, to give back as `fields`."},
		{Name: "baseline_bytes", Meaning: "The size of the generated C's baseline. Each side keeps one for each packet in flight."},
		{Name: "entities max_bytes", Meaning: "The slots in a snapshot, and a length that no packet passes."},
		{Name: "budget_fits", Meaning: "Whether any tolerances were found that fit `budget`."},
		{Name: "budget_tolerances budget_mean_bytes", Meaning: "The finest that were, and the mean packet with them."},
	},
	Tables: []tool.Term{
		{Name: "ladder", Meaning: "The packets with each technique: raw, quantized, changed, deltas, prediction and entropy."},
		{Name: "fields", Meaning: "Each field's bytes a packet, tolerance, worst error in this recording, range and headroom."},
		{Name: "budget", Meaning: "Each field's tolerance, and the one proposed."},
		{Name: "file_columns", Meaning: "The file's columns, with their units and first cells."},
	},
	Warnings: []tool.Term{
		{Name: "over-mtu", Meaning: "The largest or the first packet, with its header, passes `mtu`."},
		{Name: "over-budget", Meaning: "The mean packet misses `budget`, and looser tolerances meet it."},
		{Name: "clamped", Meaning: "A value lies outside its field's range, or a rotation has not unit length."},
		{Name: "tolerance-assumed", Meaning: "A field of fractions was given no tolerance, so it has 0.001, or 0.5°."},
		{Name: "column-ignored", Meaning: "A column holds text, or is in no field."},
		{Name: "tuned-here", Meaning: "The figures come from the recording that was tuned on."},
		{Name: "ticks-empty", Meaning: "More than a tenth of the ticks have no rows."},
		{Name: "ids-renumbered", Meaning: "An id passes the number of slots, so the ids were given slots in order."},
		{Name: "ids-alike", Meaning: "Two ids such as 1e3 and 1000, or bob and Bob, were read as two entities."},
		{Name: "maybe-several", Meaning: "There is one entity, but its columns are numbered as if there were several."},
		{Name: "rows-skipped", Meaning: "A row was taken for a summary, or a tick's JSON has a second list."},
		{Name: "unit-differs", Meaning: "A tolerance is a length or a speed, and its column names another unit than `unit`."},
		{Name: "maybe-radians", Meaning: "An angle with no tolerance never passes 2π, but was read as degrees."},
		{Name: "float32-coarse", Meaning: "A field's values are so large that float32 alone misses its tolerance."},
	},
	Limits: []tool.Term{
		{Name: "a recording", Meaning: "20 million rows, 100 million cells and 10 million ticks; gzip unpacks to at most 1 GiB."},
		{Name: "entities", Meaning: "65,536; and a billion when multiplied by the ticks."},
		{Name: "a schema", Meaning: "16 KiB, and 256 numbers an entity. One of more than 24 bits counts as several."},
		{Name: "whole numbers", Meaning: "Below 2^53 in a recording. The generated code takes all 64 bits."},
	},
}
