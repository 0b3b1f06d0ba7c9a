package world

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/sim/clock"
)

// clockCure is one way to keep time, with its errors in seconds at the chosen uptime.
type clockCure struct {
	name, label     string
	gap, frame, off float64
	caveat          string
}

func (u uptime) measure(name, label string, c clock.Clock, caveat string) clockCure {
	cure := clockCure{name, label, math.Inf(1), u.worstFrame(clock.FrameTimes(c, u.frame, shownFrames)), math.Inf(1),
		caveat}
	if ahead := u.aheadOn(c, u.frame); ahead != nil {
		cure.gap, cure.off = approx(c.At(u.frame).Gap()), math.Abs(approx(ahead))
	}
	return cure
}

// wrapped measures a wrapping clock at its worst, just before it wraps. There is none if no lap is both fine enough and long enough.
func (u uptime) wrapped() []clockCure {
	first, coarsens := u.format.FirstGapAbove(u.tolerance)
	if !coarsens {
		return nil
	}
	period := first.Real().Rat()
	period.Quo(period, big.NewRat(2, 1))
	last := clock.Frames(period, u.tick)
	if last.Sub(last, big.NewInt(shownFrames+1)).Sign() < 0 {
		return nil
	}
	c := clock.Cast{Format: u.format, Tick: u.tick, Wrap: period}
	gap := approx(c.At(new(big.Int).Add(last, big.NewInt(shownFrames))).Gap())
	return []clockCure{{
		name: "wrap", label: "Wrapped every " + durationDown(period),
		gap: gap, frame: u.worstFrame(clock.FrameTimes(c, last, shownFrames)), off: gap / 2,
		caveat: "For shaders. Wrap before it becomes a float, at a whole number of the animation's cycles, or it jumps.",
	}}
}

func (u uptime) cures() []report.Block {
	cast := u.measure("cast", "Rounded from an exact clock", u.cast, "It never drifts or stops, but it coarsens.")
	cast.off = cast.gap / 2 // at worst; this frame may be lucky
	cures := append([]clockCure{
		u.measure("summed", "Added up in "+u.format.Name, u.summed, ""),
		cast,
		u.measure("doubles", "Added up in doubles", u.double.summed, "Subtract first, then narrow the difference."),
		{
			name: "ticks", label: "Integer ticks",
			caveat: "Use 64 bits: an unsigned 32-bit count of milliseconds wraps after 49.7 days.",
		},
	}, u.wrapped()...)
	table := &report.Table{ID: "cures", Columns: []report.Column{
		{Key: "cure", Label: "clock", Words: true}, {Key: "leaves", Label: "leaves", Words: true},
		{Key: "ulp", Label: "gap", Unit: "s"},
		{Key: "frame_error", Label: "frames off by", Unit: "s"}, {Key: "clock_error", Label: "clock off by", Unit: "s"},
	}}
	tolerance := approx(u.tolerance)
	cell := func(seconds float64) report.Cell {
		return report.Cell{Data: seconds, Text: show.Duration(seconds), Tone: tone(seconds > tolerance)}
	}
	var caveats report.Facts
	for i, c := range cures {
		var left []string
		if c.gap > tolerance || c.frame > tolerance {
			left = append(left, "stutter")
		}
		if c.off > tolerance && c.off > c.gap {
			left = append(left, "drift")
		}
		leaves := report.Cell{Data: strings.Join(left, " and "), Tone: report.Bad}
		if left == nil {
			leaves.Text, leaves.Tone = "neither", report.Good
		}
		table.Add(report.Cell{Data: c.name, Text: c.label}, leaves, cell(c.gap), cell(c.frame), cell(c.off)).Current = i == 0
		if c.caveat != "" {
			caveats = append(caveats, report.Fact{Label: c.label, Text: c.caveat, Words: true})
		}
	}
	note := fmt.Sprintf("Every frame is taken to last exactly 1/tick. Frame errors are the largest over %d frames "+
		"from now; "+
		"for a wrapped clock, just before it wraps.", shownFrames)
	return []report.Block{table, caveats, report.Note(note)}
}
