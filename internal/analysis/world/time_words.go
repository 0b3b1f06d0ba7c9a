package world

import (
	"fmt"
	"math/big"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/sim/clock"
)

// driftText says how the summed clock stands: "43.4 min slow".
func (u uptime) driftText() string {
	switch {
	case u.ahead == nil:
		return "overflowed"
	case u.ahead.Sign() == 0:
		return "on time"
	case u.ahead.Sign() > 0:
		return duration(u.ahead) + " fast"
	}
	return duration(new(big.Rat).Neg(u.ahead)) + " slow"
}

func (u uptime) verdict() string {
	const summed = "clock that adds up its frames"
	if !u.args.Has("elapsed") {
		return fmt.Sprintf("In %s at %s\u00a0Hz, a %s stops for good after %s.",
			u.format.Name, show.Num(approx(u.tick)), summed, durationDown(u.stallTime()))
	}
	after, gap := duration(u.args.Rat("elapsed")), duration(u.now.Gap())
	switch {
	case u.ahead == nil:
		return fmt.Sprintf("Trouble after %s: a %s has overflowed %s.", after, summed, u.format.Name)
	case u.stalled:
		return fmt.Sprintf("Trouble after %s: a %s stopped for good after %s.", after, summed, durationDown(u.stallTime()))
	case u.coarse:
		return fmt.Sprintf("Trouble after %s: time moves in steps of %s, and a %s is %s.", after, gap, summed,
			u.driftText())
	case u.drifted:
		return fmt.Sprintf("Trouble after %s for a %s: it is %s.", after, summed, u.driftText())
	}
	return fmt.Sprintf("Probably fine after %s: time moves in steps of %s, and a %s is %s.", after, gap, summed,
		u.driftText())
}

// advice names the least change that keeps the tolerance.
func (u uptime) advice() string {
	switch {
	case !u.args.Has("elapsed"):
		return "Type an uptime to see its frames and shaders."
	case u.sound():
		return "This assumes even frames. If it stutters anyway, suspect time multiplied by a large speed or frequency, " +
			"a clock that starts at boot or in 1970, half floats in a shader, and frame pacing."
	case u.double.sound() && u.coarse:
		return "Keep time in a double. For a shader, wrap it at a whole number of cycles before it becomes a float."
	case u.double.sound():
		return "Keep time in a double, or work it out from a count of frames."
	}
	return "Count whole ticks in a 64-bit integer, which never drifts or stops. " +
		"A double that adds up its frames is not enough here."
}

func (u uptime) values(r *report.Report) {
	if u.args.Has("elapsed") {
		reading := u.summed.At(u.frame)
		off := report.Value{
			Key: "clock_error", Data: reading.Float64(), Known: report.Exact,
			Label: "With t += dt", Text: u.driftText(), Tone: tone(u.drifted),
		}
		if u.ahead != nil {
			off.Data = report.Result(u.ahead)
			off.Note = "it reads " + readingText(reading)
		}
		r.Set("clock", report.Stored(reading), report.Exact)
		r.Show(report.Value{
			Key: "ulp", Data: report.Result(u.now.Gap()), Known: report.Exact,
			Label: "Gap (ULP)", Text: duration(u.now.Gap()), Tone: tone(u.coarse),
		}, off)
	}
	r.Set("stall_value", report.Stored(u.summed.Stall), report.Exact)
	r.Set("stall_frame", u.summed.StallFrame, report.Exact)
	firstOff, tolerance := clock.TrueTime(u.summed.firstOff, u.tick), duration(u.tolerance)
	r.Show(
		firstGapAbove(u.format, u.args.Rat("tolerance"), "safe_time", "Gap passes "+tolerance+" at", durationDown),
		report.Value{
			Key: "drift_time", Data: report.Result(firstOff), Known: report.Exact,
			Label: "t += dt is " + tolerance + " off after", Text: durationDown(firstOff),
		},
		report.Value{
			Key: "stall_time", Data: report.Result(u.stallTime()), Known: report.Exact,
			Label: "t += dt stops after", Text: durationDown(u.stallTime()),
			Note: "reading " + readingText(u.summed.Stall), Tone: tone(u.stalled),
		},
	)
}

func (u uptime) warn(r *report.Report) {
	var useDoubles report.Link
	if u.double.sound() {
		useDoubles = report.Link{Label: "Use doubles", URL: u.args.With("format", "f64")}
	}
	switch {
	case u.ahead == nil:
		r.Warn(report.Warning{
			Code: "clock-stalled", Title: "The clock has overflowed.", Fix: useDoubles,
			Message: "It is no longer a number that a timer can be compared with.",
		})
	case u.stalled:
		r.Warn(report.Warning{
			Code: "clock-stalled", Title: "Timers never fire.", Fix: useDoubles,
			Message: fmt.Sprintf("It had drifted to a reading of %s, and adding a frame no longer changes that.", readingText(u.summed.Stall)),
		})
	case u.drifted:
		r.Warn(report.Warning{
			Code: "clock-drift", Title: "Timers run at the wrong speed.", Fix: useDoubles,
			Message: "Each frame's addition rounds the same way as the last, so the error piles up.",
		})
	}
	if u.coarse {
		r.Warn(report.Warning{
			Code: "past-tolerance", Title: "The gap exceeds your tolerance.", Fix: useDoubles,
			Message: fmt.Sprintf("Times are %s apart, and you accept %s.",
				duration(u.now.Gap()), duration(u.tolerance)),
		})
	}
}
