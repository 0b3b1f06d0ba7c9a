package learn

import (
	"fmt"

	"ulpscope/internal/show"
)

var fixedSteps = &Lesson{
	Slug: "fixed-steps", Title: "Fixed steps against floating ones",
	Summary: "Two ways to spend 16 bits, and when each wins.",
	write: func(r *results) Body {
		floating := Figure{Tool: "quantize", Query: "codec=float&format=f16&min=0&max=1000", Sections: []string{"errors"}}
		fixed := Figure{Tool: "quantize", Query: "codec=range&bits=16&min=0&max=1000", Sections: []string{"errors"}}
		winner := func(fixedError, floatingError float64) string {
			if fixedError*fixedError < floatingError*floatingError {
				return "Even steps"
			}
			return "The half float"
		}
		options := []string{"The half float", "Even steps"}
		worstFixed, worstFloating := r.float(fixed, "max_error"), r.float(floating, "max_error")
		smallFixed := r.float(fixed.with("value=0.005"), "decoded")
		smallFloating := r.float(floating.with("value=0.005"), "decoded")
		return Body{
			Parts: []Part{{
				Heading: "Floating steps grow with the value",
				Text: fmt.Sprintf("Say that a position runs from 0 to 1,000 m, and has to be sent in 16 bits. "+
					"A half float is the easy choice. Its error doubles at each power of two, and reaches %s.",
					show.Length(worstFloating)),
				Figure: floating.editing("max"),
			}, {
				Heading: "Fixed steps are the same everywhere",
				Text:    "The other way is to cut the range into even steps, and send the number of the nearest one.",
				Question: &Question{
					Text:    "With the same 16 bits, which has the smaller worst error?",
					Options: options,
					Right:   winner(worstFixed, worstFloating),
					Why: fmt.Sprintf("Even steps are never more than %s out, which is %s times better. "+
						"The half spends most of its patterns on negative numbers and on the first metre.",
						show.LengthUp(worstFixed), show.Sig(worstFloating/worstFixed, 2)),
				},
				Figure: fixed.editing("bits"),
				Try:    "Take bits away until even steps are as bad as the half.",
			}, {
				Heading: "Small values turn the tables",
				Text: "Now say that the number is a brightness from 0 to 1,000, where dim values matter as much " +
					"as bright ones.",
				Question: &Question{
					Text:    "Which keeps 0.005 better?",
					Options: options,
					Right:   winner(smallFixed-0.005, smallFloating-0.005),
					Why: fmt.Sprintf("The half gives back %s. Even steps give back %s, because one step is %s.",
						show.Sig(smallFloating, 6), show.Num(smallFixed), r.rough(fixed, "step")),
				},
				Figure: fixed.with("value=0.005").showing("round_trip").editing("value"),
			}},
			Takeaway: "Use even steps where an error matters equally everywhere: positions, angles, time. " +
				"Use floats where it matters in proportion: light, mass, gain.",
			Tool: Figure{Tool: "pick", Query: "min=0&max=1000&bits=16"}.link("Find the best encoding for your own range"),
		}
	},
}

var compounding = &Lesson{
	Slug: "compounding", Title: "Errors that compound",
	Summary: "Half a gap is nothing, until it happens sixty times a second.",
	write: func(r *results) Body {
		day := Figure{Tool: "time", Query: "elapsed=1d", Sections: []string{"errors"}}
		spin := Figure{Tool: "drift", Query: "at=100,0,0&ops=rotate+z+1&steps=216000", Sections: []string{"error"}}
		off := r.float(day, "clock_error")
		return Body{
			Parts: []Part{{
				Heading: "A clock that adds up its frames",
				Text:    "A game does `t += 1.0f/60` every frame. Each addition is out by half a gap at most.",
				Question: &Question{
					Text:    "After a day, how far out is the clock?",
					Options: []string{"Under a second", "Under a minute", "Over a minute"},
					Right:   band(max(off, -off), []float64{1, 60}, "Under a second", "Under a minute", "Over a minute"),
					Why: fmt.Sprintf("It is %s. Between two powers of two, every addition rounds the same way, "+
						"so the errors pile up instead of cancelling. A clock cast from a wider one has only the latest "+
						"rounding in it.",
						r.text(day, "clock_error")),
				},
				Figure: day.editing("elapsed"),
			}, {
				Heading: "Then it stops",
				Text: fmt.Sprintf("After %s the clock reads %s seconds. There a frame is less than half a gap, "+
					"so it is absorbed, and time stands still for good.",
					r.text(day, "stall_time"), show.F64(r.float(day, "stall_value"))),
				Figure: Figure{Tool: "time", Query: "elapsed=7d", Sections: []string{"frames"}}.editing("elapsed"),
				Try:    "Slide the uptime back to see the frames stutter before they stop.",
			}, {
				Heading: "A turn that is not quite a turn",
				Text: fmt.Sprintf("Turn a point 100 m from its pivot by 1° a frame. The stored sine and cosine are rounded, "+
					"so each turn also scales it a little, always the same way. "+
					"After an hour it is %s from where it should be.",
					show.Length(r.float(spin, "final_error"))),
				Figure: spin.editing("steps"),
			}, {
				Heading: "Do not feed the error back in",
				Text: "Errors compound only when each result is built on the last. Keep the start and a count of frames, " +
					"work the pose out afresh from those, and there is only ever one frame's rounding.",
				Figure: spin.with("view=cures").showing("cures"),
			}},
			Takeaway: "Count in whole numbers, and derive the floats from the count. Where you must accumulate, " +
				"use doubles or renormalise.",
			Tool: spin.link("Run your own motion in the drift laboratory"),
		}
	},
}

var largeWorlds = &Lesson{
	Slug: "large-worlds", Title: "Large worlds",
	Summary: "Why things shake far from the origin, and what cures it.",
	write: func(r *results) Body {
		at := func(query string, sections ...string) Figure {
			return Figure{Tool: "distance", Query: query, Sections: sections, Fields: []string{"at"}}
		}
		near, far := at("at=300", "staircase"), at("at=200000&view=mesh", "mesh")
		aim, cures := at("at=10000&arm=1&view=aim", "sweep"), at("at=200000&view=cures", "cures")
		jump := r.float(aim, "jitter_pixels")
		return Body{
			Parts: []Part{{
				Heading: "Space is a grid that coarsens",
				Text: fmt.Sprintf("Positions are 32-bit floats, so the world is a grid whose cells grow with the distance "+
					"from the origin. They are %s wide at 300 m, and pass a millimetre at %s.",
					r.text(near, "ulp"), r.text(near, "safe_distance")),
				Figure: near,
			}, {
				Heading: "Models snap to it",
				Text: fmt.Sprintf("At 200 km the gap is %s. Each corner of a small model rounds to the grid on its own, "+
					"so the model writhes as it moves.", r.text(far, "ulp")),
				Figure: far,
				Try:    "Slide back towards the origin until the wobble goes.",
			}, {
				Heading: "A short arm magnifies it",
				Text: fmt.Sprintf("At 10 km the gap is only %s. A camera there is told to look at a point 1 m in front of "+
					"it, and that point is on the grid too.", r.text(aim, "ulp")),
				Question: &Question{
					Text:    "On a screen 1,920 pixels wide, how far does one gap move the view?",
					Options: []string{"A hundredth of a pixel", "About a pixel", "A hundred pixels"},
					Right:   band(jump, []float64{0.1, 10}, "A hundredth of a pixel", "About a pixel", "A hundred pixels"),
					Why: fmt.Sprintf("It moves %s pixels. The direction is the difference of two large, close positions: "+
						"cancellation. A smooth turn becomes a staircase.", show.Sig(jump, 2)),
				},
				Figure: aim.editing("at", "arm"),
				Try:    "Shorten the arm, and then lengthen it.",
			}, {
				Heading: "Keep the numbers small, or make them wider",
				Text: fmt.Sprintf("Changing the unit does not help, since the gap scales with it. "+
					"Moving the origin to the player does, and so do doubles, whose gap at 200 km is %s. "+
					"Drawing relative to the camera cures only what is drawn.",
					r.text(far.with("format=f64"), "ulp")),
				Figure: cures.editing("at", "format", "drawing"),
			}},
			Takeaway: "Precision depends on the distance from the origin, not on the size of the thing. " +
				"Subtract a nearby origin before you round to 32 bits.",
			Tool: near.link("Check your own level's position"),
		}
	},
}

// band names the stretch between limits that x falls in.
func band(x float64, limits []float64, names ...string) string {
	for i, limit := range limits {
		if x < limit {
			return names[i]
		}
	}
	return names[len(limits)]
}
