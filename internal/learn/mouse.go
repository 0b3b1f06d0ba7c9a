package learn

import (
	"fmt"

	"ulpscope/internal/show"
)

var mouseTurn = &Lesson{
	Slug: "mouse-turn", Title: "A mouse turn in one byte",
	Summary: "From multiplying by 100, through a split byte, to a range and a resolution.",
	write: func(r *results) Body {
		turn := func(query string, sections ...string) Figure {
			return Figure{Tool: "quantize", Query: "quantity=change&name=turn&max=30&" + query, Sections: sections}
		}
		hundredths := turn("codec=decimal&min=-30&digits=2&value=13.1", "round_trip")
		split := turn("codec=nibbles&min=0&value=13.1", "round_trip")
		ranged := turn("min=-30&resolution=0.24&value=13.1", "round_trip")
		fullByte := turn("min=-30&steps=255&value=0", "round_trip")
		keepsZero := turn("min=-30&steps=254&value=0", "round_trip")
		worst := func(f Figure) string { return show.Up(r.float(f, "max_error"), 3) + "°" }
		return Body{
			Parts: []Part{{
				Heading: "First try: multiply by 100",
				Text: "Every tick, a game sends how far the mouse turned the camera: up to 30° either way. A float takes 32 bits. " +
					"The usual first idea is to multiply by 100, drop the fraction, and send the whole number.",
				Question: &Question{
					Text: "How many bits does that take?", Options: []string{"8", "13", "16"}, Right: r.count(hundredths, "bits"),
					Why: fmt.Sprintf("There are %s hundredths from −30 to 30, which is far more than a byte's 256. "+
						"Dropping the fraction also loses up to %s, twice what rounding would.",
						r.count(hundredths, "codes_used"), worst(hundredths)),
				},
				Figure: hundredths.editing("value"),
				Try:    "Try 8.04. As a float it is a hair under, so it comes back as 8.03.",
			}, {
				Heading: "Second try: split the byte",
				Text: "To fit one byte, send the direction apart, and cut the byte into two halves, called nibbles. " +
					"The high four bits count whole twos, so that they reach 30. The low four count the quarters after the point.",
				Question: &Question{
					Text: "What does 13.1 come back as?", Options: []string{"12", "13", "13.1"}, Right: r.rough(split, "decoded"),
					Why: fmt.Sprintf("The odd degree fits in neither half, so it is lost. Only %s of the 256 codes are ever used, "+
						"and a turn can be %s out. A byte has no natural place for a decimal point.",
						r.count(split, "codes_used"), worst(split)),
				},
				Figure: split.editing("value"),
				Try:    "Try 12.75, and then 13.75.",
			}, {
				Heading: "Ask for a range and a resolution",
				Text: fmt.Sprintf("Forget the digits. Say how far the value goes, −30 to 30, and how fine it must be, say 0.24°. "+
					"Cut the range into steps of that size, and send the number of the nearest. "+
					"That takes %s bits, direction included, and is never more than %s out.", r.count(ranged, "bits"), worst(ranged)),
				Figure: ranged.editing("resolution", "value"),
				Try:    "Halve the resolution. Each halving costs one bit.",
			}, {
				Heading: "Check the value that you send most",
				Text:    "It is tempting to use all 256 codes, which makes 255 steps. But for most ticks the mouse is still.",
				Question: &Question{
					Text: "Does a turn of 0 come back as 0?", Options: yesOrNo, Right: yesIf(r.float(fullByte, "decoded") == 0),
					Why: fmt.Sprintf("With an odd number of steps, the middle falls between two codes. Zero comes back as %s°, "+
						"so at 60 ticks a second a still mouse turns the camera %s° every second. "+
						"With 254 steps, zero comes back as %s, and any turn within %s.",
						r.rough(fullByte, "decoded"), show.Sig(60*r.float(fullByte, "decoded"), 2),
						r.rough(keepsZero, "decoded"), worst(keepsZero)),
				},
				Figure: fullByte.editing("steps"),
				Try:    "Change the steps to 254.",
			}},
			Takeaway: "Choose the range and the resolution that you need, and let the bits follow. " +
				"Round to the nearest step, and use an even number of steps when zero is in the middle.",
			Tool: keepsZero.link("Take the code for this, or set your own range"),
		}
	},
}
