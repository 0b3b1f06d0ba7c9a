package quantize

import (
	"fmt"
	"math"
	"math/bits"

	"ulpscope/internal/figure"
	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// cellsInView is the size of the fixed blocks of codes that the number line shows.
const cellsInView = 4

func (p *page) roundTrip() report.Section {
	x := p.input()
	section := report.Section{ID: "round_trip", Title: "One value, there and back", Gesture: "drag it"}
	if !p.args.Has("value") {
		section.Hint = "the worst one"
	}
	section.Body = []report.Block{p.pattern(x), p.numberLine(x), p.working(x)}
	return section
}

// besideTitle is the most bits that fit beside the section's title, where a pattern with no label stands.
const besideTitle = 14

// pattern gives the bits that are sent for x, and any that do not fit.
func (p *page) pattern(x float32) report.Bits {
	code, width := p.Encode(x)-p.Offset, p.Width
	if p.Overflows() {
		code, width = p.Slot(x), int(p.Storage)
	}
	digits := func(from, count int) string {
		return fmt.Sprintf("%064b", uint64(code)>>from)[64-count:]
	}
	if p.Kind().Floating {
		exponent, fraction := p.ExpBits, p.FracBits
		var groups []report.BitGroup
		for _, group := range []report.BitGroup{
			{Label: "sign", Bits: digits(exponent+fraction, width-exponent-fraction), Tone: report.Violet},
			{Label: "exponent", Bits: digits(fraction, exponent), Tone: report.Amber},
			{Label: "fraction", Bits: digits(0, fraction), Tone: report.Good},
		} {
			if group.Bits != "" {
				groups = append(groups, group)
			}
		}
		return report.Bits{Groups: groups}
	}
	sent := report.BitGroup{Bits: digits(0, max(width, 1)), Tone: report.Good}
	if p.SignedType {
		code = p.Encode(x)
		return report.Bits{Groups: []report.BitGroup{{Label: fmt.Sprint("int", width), Bits: digits(0, width), Tone: report.Good}}}
	}
	if width > besideTitle {
		sent.Label = "sent"
	}
	if extra := bits.Len64(uint64(max(code, 0))) - width; extra > 0 && extra <= 32 && width > 0 {
		sent.Label = "sent"
		return report.Bits{Groups: []report.BitGroup{{Label: "lost", Bits: digits(width, extra), Tone: report.Bad}, sent}}
	}
	return report.Bits{Groups: []report.BitGroup{sent}}
}

// block returns the fixed block of [first, last] that holds n. The last block takes the remainder.
func block(n, first, last int64) (from, to int64) {
	from = first + min((n-first)/cellsInView, max((last-first+1)/cellsInView-1, 0))*cellsInView
	if to = from + cellsInView - 1; last-to < cellsInView {
		to = last
	}
	return from, to
}

// neighbourhood returns the inputs to show around x, and the limits of all that could be shown.
func (p *page) neighbourhood(x float32) (from, to, low, high float32) {
	// Beyond the range, the line grows in doublings, so that it mostly keeps still under a drag.
	beyond := func(end float32) float32 {
		_, exponent := math.Frexp(float64(x) - float64(end))
		return float32(max(-math.MaxFloat32, min(float64(end)+math.Copysign(math.Ldexp(1, exponent), float64(x-end)), math.MaxFloat32)))
	}
	if low, high = p.Min, p.Max; x <= low {
		if low = x; x < p.Min {
			low = min(beyond(p.Min), x)
		}
	} else if x >= high {
		if high = x; x > p.Max {
			high = max(beyond(p.Max), x)
		}
	}
	if p.StepAt(x) < 2*quant.Gap(x) { // codes are as fine as floats, so count floats
		first, last := block(quant.Floats(low, x)-1, 0, quant.Floats(low, high)-1)
		return quant.Next(low, first), quant.Next(low, last), low, high
	}
	first, last := block(p.Slot(x), p.Slot(low), p.Slot(high))
	from, to = x, x
	for slot := first; slot <= last; slot++ {
		if run, ok := p.RunAt(slot, low, high); ok {
			from, to = min(from, run.From), max(to, run.To)
		}
	}
	return from, to, low, high
}

func (p *page) numberLine(x float32) figure.NumberLine {
	from, to, low, high := p.neighbourhood(x)
	step, y := p.StepAt(x), p.RoundTrip(x)
	line := figure.NumberLine{
		Description: fmt.Sprintf("%s becomes code %s and comes back as %s.", show.F32(x), show.Count(p.Encode(x)), p.units.returned(y)),
		From:        float64(from) - quant.Gap(from)/2, To: float64(to) + quant.Gap(to)/2, Drag: "value",
		Handle: &figure.Handle{At: float64(x), Label: show.F32(x)},
	}
	if miss := p.Miss(x); miss != 0 && !math.IsInf(miss, 0) {
		line.Handle.Error = p.units.signed(show.Round(miss, 3))
	}
	// A sliver of each neighbouring block lets a drag carry on into it.
	width := line.To - line.From
	sliver := min(width/60, step/4)
	from, to = max(low, float32(float64(from)-sliver)), min(high, float32(float64(to)+sliver))
	line.From, line.To = min(line.From, float64(from)), max(line.To, float64(to))
	for run := range p.Runs(from, to) {
		cell := figure.Cell{
			From: float64(run.From) - quant.Gap(run.From)/2, To: float64(run.To) + quant.Gap(run.To)/2, At: run.Lands,
			Label: quant.Near(float64(p.RoundTrip(run.From)), step), Note: "code " + show.Count(run.Code),
			Chosen: p.Slot(run.From) == p.Slot(x),
		}
		cell.Readout = fmt.Sprintf("%s comes back as %s", cell.Note, show.F32(p.RoundTrip(run.From)))
		line.Cells = append(line.Cells, cell)
		// A value that wraps lies far off the line. One in a grid with holes lies only a few cells off, and is worth the room.
		near := p.Kind().Uneven || math.Abs(cell.At-(line.From+line.To)/2) < width
		if near && (cell.Chosen || run.From > from && run.To < to) {
			line.From, line.To = min(line.From, cell.At), max(line.To, cell.At)
		}
		if len(line.Cells) > 4*cellsInView {
			break
		}
	}
	return line
}
