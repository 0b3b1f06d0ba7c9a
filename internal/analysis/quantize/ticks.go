package quantize

import (
	"context"
	"fmt"
	"math"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

const (
	usualTick     = 60
	usualDuration = 10

	mostTicks  = 1e8
	tickPoints = 61 // prime, so that the samples do not fall in step with a repeating error
)

var tickParams = []tool.Param{
	{Name: "tick", Label: "Ticks a second", Help: "How often the value is sent.", Kind: tool.Number(tool.Rate, tool.Positive),
		Default: show.Typed(usualTick), Place: tool.More + tool.Half},
	{Name: "duration", Label: "Sent for", Help: "How long its errors are added up.", Kind: tool.Number(tool.Duration, tool.Positive),
		Default: show.Typed(usualDuration) + "s", Place: tool.More + tool.Half},
}

// tickRecord is how errors add up at rest, if zero is lost, and while the total moves by the value each tick.
type tickRecord struct {
	rest, moving []quant.Summed
}

func ticksOf(a tool.Args) int64 {
	return int64(max(1, min(math.Round(a.Float("duration")*a.Float("tick")), 2*mostTicks)))
}

// addsUp reports whether the user has come for the summed errors: the number is a change, or they set its timing.
func (p *page) addsUp() bool {
	return p.units.quantity == aChange || p.args.Float("tick") != usualTick || p.args.Float("duration") != usualDuration
}

type tickKey struct {
	spec  quant.Spec
	delta float32
	ticks int64
}

var tickRecords tool.Memoized[tickKey, []quant.Summed]

// followTicks leaves out a change that comes back exactly, since nothing builds up.
func (p *page) followTicks(ctx context.Context, env tool.Env, progress func(float64)) (*tickRecord, error) {
	ticks := ticksOf(p.args)
	follow := func(delta float32, before float64) ([]quant.Summed, error) {
		return tickRecords.Get(ctx, env, tickKey{p.Spec, delta, ticks}, func() ([]quant.Summed, error) {
			return p.SendEveryTick(ctx, delta, ticks, min(ticks, tickPoints), func(done float64) { progress(before + done/2) })
		})
	}
	var record tickRecord
	var err error
	if p.LosesZero() {
		if record.rest, err = follow(0, 0); err != nil {
			return nil, err
		}
	}
	if miss := p.Miss(p.input()); miss != 0 && p.input() != 0 {
		record.moving, err = follow(p.input(), 0.5)
	}
	return &record, err
}

// slowdown is how many times too long a total of changes of x takes to reach, as a timer's does.
func (p *page) slowdown(x float32) (ratio float64, ok bool) {
	ratio = float64(x) / (float64(x) + p.Miss(x))
	return ratio, ratio > 0 && !math.IsInf(ratio, 0)
}

func (p *page) addTickValues(r *report.Report) {
	rate := p.args.Float("tick")
	if p.Covers(0) {
		r.Set("rest_error_per_second", p.Miss(0)*rate, report.Exact)
	}
	if !p.hasValue {
		return
	}
	r.Set("moving_error_per_second", p.Miss(p.value)*rate, report.Exact)
	if ratio, ok := p.slowdown(p.value); ok {
		r.Set("timer_seconds", p.args.Float("duration")*ratio, report.Exact)
	}
}

func (p *page) tickSections(record *tickRecord) (sections []report.Section) {
	if record.rest != nil {
		summary := p.buildUp(0) + " Sending the total, or carrying each tick's remainder into the next, keeps the error within a step."
		section := p.tickSection("ticks_rest", "Sent every tick, at rest", record.rest, summary)
		section.Folded = true // the warning has given its slope
		sections = append(sections, section)
	}
	if record.moving != nil {
		x := p.input()
		section := p.tickSection("ticks_moving", "Sent every tick, moving", record.moving, show.Sentences(p.buildUp(x), p.timer(x)))
		section.Hint = "by " + p.units.value(x) + " a tick"
		section.Folded = record.rest != nil // which is the worse fault
		sections = append(sections, section)
	}
	return sections
}

func (p *page) timer(x float32) string {
	ratio, ok := p.slowdown(x)
	planned := show.Num(p.args.Float("duration"))
	taken := show.Num(p.args.Float("duration") * ratio)
	if !ok || planned == taken {
		return ""
	}
	return fmt.Sprintf("A total that should take %s s to reach, as a timer's does, takes %s s.", planned, taken)
}

func (p *page) buildUp(x float32) string {
	miss, rate := p.Miss(x), p.args.Float("tick")
	after := func(ticks float64) string { return p.units.size(show.Round(math.Abs(miss)*ticks, 3)) }
	return fmt.Sprintf("Each change is off by %s, which at %s Hz is %s a second, and %s after %s.",
		p.units.signed(show.Round(miss, 3)), show.Num(rate), after(rate), after(float64(ticksOf(p.args))),
		show.Duration(p.args.Float("duration")))
}

// driftHeadline is for a change whose own rounding, always the same way, bends the total by a hundredth or more.
func (p *page) driftHeadline() string {
	if !p.addsUp() || p.value == 0 {
		return ""
	}
	var effect string
	switch share := p.Miss(p.value) / float64(p.value); {
	case share == -1:
		effect = "never moves"
	case share < -1:
		effect = "runs backwards"
	case share <= -0.01:
		effect = "runs " + show.Percent(-share) + " slow"
	case share >= 0.01:
		effect = "runs " + show.Percent(share) + " fast"
	default:
		return ""
	}
	return fmt.Sprintf("Trouble over time: a steady %s a tick arrives as %s, so its total %s.",
		p.units.size(float64(p.value)), p.units.size(float64(p.RoundTrip(p.value))), effect)
}

func (p *page) tickSection(id, title string, record []quant.Summed, summary string) report.Section {
	series := []figure.Series{
		{Name: "sending the change", Style: draw.Bad},
		{Name: "the total", Style: draw.Violet + draw.Thick},
		{Name: "the change and its remainder", Style: draw.Good + draw.Dashed},
	}
	rate := p.args.Float("tick")
	unit := p.units.forChart(math.Abs(record[len(record)-1].Delta))
	for _, at := range record {
		for i, summed := range []float64{at.Delta, at.Absolute, at.Carried} {
			series[i].X = append(series[i].X, float64(at.Ticks)/rate)
			series[i].Y = append(series[i].Y, summed*unit.perOne)
		}
	}
	plot := figure.Plot{
		Description: "The receiver's total less the sender's, over time. " + summary,
		X:           figure.Axis{Label: "seconds"}, Y: figure.Axis{Label: unit.label("summed error"), Zero: true},
		Series: series, Height: 150,
	}
	return report.Section{ID: id, Title: title, Body: []report.Block{plot, report.Note(summary)}}
}
