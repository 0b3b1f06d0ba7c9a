package world

import "ulpscope/internal/tool"

var distanceGlossary = tool.Glossary{
	Values: []tool.Term{
		{Name: "stored", Meaning: "The three coordinates, each rounded once. Below, p is the largest in magnitude."},
		{Name: "ulp", Meaning: "The gap at p."},
		{Name: "digits", Meaning: "How many of p's leading decimal digits have a place worth at least the gap."},
		{
			Name:    "safe_distance",
			Meaning: "The least magnitude whose gap exceeds `tolerance`, or `inf`. Symptoms can start well before it.",
		},
		{Name: "actual_speed", Meaning: "(fl(p + fl(fl(speed) × fl(1/tick))) − p) × tick: the speed along one axis."},
		{Name: "jitter_pixels", Meaning: "ulp / arm × (width / 2) / tan(fov / 2)."},
		{
			Name:    "first_symptom first_symptom_distance",
			Meaning: "The symptom that starts nearest the origin, and its onset.",
		},
		{Name: "symptom_count", Meaning: "How many of the five symptoms show at the place."},
		{Name: "reproduced", Meaning: "Whether the view's symptom shows at the place."},
		{
			Name:    "onset",
			Meaning: "The power of two from which it shows as the place moves straight out from the origin, or `inf`.",
		},
		{
			Name:    "aim_jump_pixels aim_miss_pixels",
			Meaning: "The crosshair's largest jump, and the farthest that it lands from its aim.",
		},
		{
			Name: "mesh_wobble_pixels mesh_relative_pixels",
			Meaning: "The farthest that a vertex strays from its place in the model, drawn in world space and relative" +
				" to the camera.",
		},
		{Name: "mesh_shift_pixels", Meaning: "The farthest that the model as a whole strays."},
		{Name: "seam_widest", Meaning: "The widest crack among the joints tried."},
		{
			Name:    "seam_open_share seam_wide_share seam_overlap_share",
			Meaning: "The shares of joints that open, that open past `tolerance`, and that overlap.",
		},
		{
			Name: "collision_miss_share collision_false_share collision_sunk_share",
			Meaning: "The shares of rays that wrongly miss, of rays that wrongly hit, and of resting bodies that test " +
				"as inside.",
		},
		{
			Name:    "least_thickness least_epsilon",
			Meaning: "A wall and a contact margin above which the model gives no wrong answer.",
		},
		{Name: "movement_speed movement_heading", Meaning: "What a mover on `heading` gets."},
		{Name: "movement_error", Meaning: "The velocity's error, as a share, on the worst heading tried."},
		{Name: "slowest_speed", Meaning: "The speed along one axis below which every step is lost."},
		{Name: "complete_cures", Meaning: "How many cures leave no symptom."},
		{
			Name:    "best_cure",
			Meaning: "The least work that leaves no symptom and a gap within `tolerance`, where a cure is needed.",
		},
		{
			Name: "rebase_radius",
			Meaning: "How far a floating origin may lag: half the distance at which the first symptom shows or the gap" +
				" passes `tolerance`.",
		},
	},
	Tables: []tool.Term{
		{Name: "symptoms", Meaning: "Each symptom's onset, measure and limit."},
		{Name: "axes", Meaning: "Each coordinate as stored."},
		{Name: "by_distance", Meaning: "The gap in each common format, at round distances."},
		{Name: "cures", Meaning: "Every model's measure under every cure."},
		{Name: "engine_limits", Meaning: "The engine's limits, with their sources."},
	},
	Warnings: []tool.Term{
		{Name: "symptom", Meaning: "A model shows its symptom at the place. Only the overview gives it."},
		{Name: "past-tolerance", Meaning: "The gap exceeds `tolerance`. Only the overview gives it."},
		{Name: "engine-limit", Meaning: "The place is beyond the engine's outermost limit."},
		{Name: "looks-like-degrees", Meaning: "The position could be a latitude or longitude, which `geo` takes."},
		{Name: "looks-like-unreal", Meaning: "The position has Unreal's form, and was read in metres."},
		{Name: "stand-in", Meaning: "The models ran in another format."},
	},
	Limits: []tool.Term{
		{
			Name: "format",
			Meaning: "The models need a signed format that fits in a double. A more precise one runs in f64 where f64 " +
				"has the same gap, and takes no `drawing`; an unsigned one runs as its signed twin. The exact " +
				"values are for `format` itself.",
		},
		{
			Name: "noise",
			Meaning: "In f64 the reference is no finer than the model, so errors near 10⁻¹⁶ of the scene's size mean " +
				"nothing.",
		},
	},
}

var timeGlossary = tool.Glossary{
	Values: []tool.Term{
		{Name: "ulp", Meaning: "The gap at `elapsed`."},
		{Name: "safe_time", Meaning: "The least time whose gap exceeds `tolerance`, or `inf`."},
		{
			Name:    "clock",
			Meaning: "What `t += dt` reads after round(elapsed × tick) additions of fl(1/tick), ties upward.",
		},
		{Name: "clock_error", Meaning: "`clock` less the true time of that frame."},
		{Name: "drift_time", Meaning: "When that clock is first more than `tolerance` off."},
		{
			Name: "stall_value stall_frame stall_time",
			Meaning: "Where that clock stops, and the additions and seconds that take it there. One that overflows " +
				"first stops at `inf` or `nan`.",
		},
	},
	Tables: []tool.Term{
		{Name: "cures", Meaning: "Each way to keep time, with its gap, its errors and what it leaves."},
	},
	Warnings: []tool.Term{
		{Name: "past-tolerance", Meaning: "The gap exceeds `tolerance`."},
		{Name: "clock-drift", Meaning: "A clock that adds up its frames is more than `tolerance` off."},
		{Name: "clock-stalled", Meaning: "That clock has stopped, or overflowed."},
	},
	Limits: []tool.Term{
		{
			Name:    "frames",
			Meaning: "Every frame lasts exactly 1/tick. With a varying `dt` the drift differs, and the gap does not.",
		},
	},
}

var depthGlossary = tool.Glossary{
	Values: []tool.Term{
		{
			Name:    "unorm16 unorm24 float32 float32_reversed",
			Meaning: "The distance that one step of that buffer covers at `at`.",
		},
		{Name: "fights", Meaning: "Whether the surfaces are less than one step of `buffer` apart."},
		{
			Name: "curing_near",
			Meaning: "A round near plane that puts them two steps apart, if they are closer and one lies in front of " +
				"them.",
		},
	},
	Tables: []tool.Term{
		{Name: "buffers", Meaning: "The same for all four buffers."},
	},
	Warnings: []tool.Term{
		{Name: "z-fighting", Meaning: "The surfaces are fewer than two steps apart."},
		{Name: "near-too-close", Meaning: "Moving the near plane out would cure that."},
	},
	Limits: []tool.Term{
		{Name: "at", Meaning: "It must lie between the planes."},
	},
}
