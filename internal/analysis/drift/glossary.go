package drift

import "ulpscope/internal/tool"

var glossary = tool.Glossary{
	Values: []tool.Term{
		{
			Name:    "final reference final_error",
			Meaning: "The float position, the true one, and the distance between them.",
		},
		{Name: "steps_done", Meaning: "Less than `steps` in the partial result of a running or stopped job."},
		{
			Name:    "constants_error rounding_error",
			Meaning: "The two causes of error. They add up as vectors, so either can exceed the whole.",
		},
		{Name: "local_error double_error", Meaning: "The error of the same motion about a nearby origin, and in f64."},
		{Name: "angle_error_deg", Meaning: "For a transform, the turn between its orientation and the true one."},
		{
			Name: "norm_error",
			Meaning: "Its error in scale, as a share: of a matrix's worst axis, or of a quaternion's length times its " +
				"scale.",
		},
		{
			Name: "skew_deg",
			Meaning: "How far its worst two axes miss a right angle. A quaternion's are those of the usual matrix, " +
				"which assumes length 1.",
		},
		{
			Name:    "crossing_step crossing_time",
			Meaning: "About when the error first exceeds `tolerance`, if it is seen to.",
		},
		{Name: "growth", Meaning: "`bounded`, `levelled-off`, `sqrt`, `linear`, `faster` or `irregular`."},
		{
			Name:    "growth_exponent",
			Meaning: "The k of the nᵏ that best fits the greatest error so far, over the last eight doublings.",
		},
		{Name: "overflow_step", Meaning: "The first step after which the position is not finite."},
		{
			Name:    "worst_op worst_op_share",
			Meaning: "The operation that adds the most error (from 1; 0 is storing the start), and its share.",
		},
		{Name: "best_order_error", Meaning: "The least error among the orders tried that have the same true end."},
		{Name: "peak_error", Meaning: "The greatest error among the steps sampled."},
		{
			Name: "local_peak_error renormalise_peak_error recompute_peak_error compensated_peak_error " +
				"doubles_peak_error",
			Meaning: "The same under each cure that applies.",
		},
		{
			Name: "best_cure",
			Meaning: "The cure with the least of those. The verdict prefers one that keeps the format, if that is " +
				"enough.",
		},
		{
			Name:    "least_error median_error greatest_error spread",
			Meaning: "The errors of `starts` starts, and how far from `at` they may lie.",
		},
		{
			Name: "origin_error centre_error arm",
			Meaning: "The error of a square's worst corner about the origin and about its own centre, and its distance" +
				" from the axis.",
		},
		{
			Name:    "chain_error root_last_error",
			Meaning: "The last child's error, multiplied from the root down and from the leaf up.",
		},
		{
			Name: "trips_error first_trip_error subtract_error",
			Meaning: "How far a point creeps in all the round trips, in the first, and when the node's position is " +
				"subtracted first.",
		},
	},
	Tables: []tool.Term{
		{Name: "by_steps", Meaning: "The errors at each doubling of the steps."},
		{Name: "by_op", Meaning: "What each operation adds."},
		{Name: "by_order", Meaning: "Each order tried."},
		{Name: "by_cure", Meaning: "Each cure, best first, and the errors that it leaves."},
	},
	Warnings: []tool.Term{
		{Name: "over-tolerance", Meaning: "The error in position exceeds `tolerance` at some step sampled."},
		{Name: "overflow", Meaning: "The position is no longer finite."},
	},
	Limits: []tool.Term{
		{Name: "steps", Meaning: "10⁹. Memory does not grow with them."},
		{Name: "ops", Meaning: "64. Every step lasts 1/`tick`, and scaling is the same on every axis."},
		{
			Name: "sampling",
			Meaning: "Curves are sampled at every step up to 32, then 16 times for each doubling. A peak or a first " +
				"crossing between samples can be missed.",
		},
	},
}
