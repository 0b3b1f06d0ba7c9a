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
	mostTicks  = 1e8
	tickPoints = 61 // prime, so that the samples do not fall in step with a repeating error
)

var tickParams = []tool.Param{
	{Name: "tick", Label: "Ticks a second", Help: "How often the value is sent.", Kind: tool.Number(tool.Rate, tool.Positive), Default: "60", Place: tool.More + tool.Half},
	{Name: "duration", Label: "Sent for", Help: "How long its errors are added up.", Kind: tool.Number(tool.Duration, tool.Positive), Default: "10s", Place: tool.More + tool.Half},
}

// tickRecord is how errors add up at rest, if zero is lost, and while the total moves by the value each tick.
type tickRecord struct {
	rest, moving []quant.Summed
}

func ticksOf(a tool.Args) int64 {
	return int64(max(1, min(math.Round(a.Float("duration")*a.Float("tick")), 2*mostTicks)))
}

func (p *page) followTicks(ctx context.Context, env tool.Env, progress func(float64)) (*tickRecord, error) {
	follow := func(delta float32, before float64) ([]quant.Summed, error) {
		ticks := ticksOf(p.args)
		return tool.Remember(ctx, env, fmt.Sprint("ticks ", queryOf(p.Codec), " ", delta, " ", ticks), func() ([]quant.Summed, error) {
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
	record.moving, err = follow(p.input(), 0.5)
	return &record, err
}

func (p *page) addTicks(r *report.Report) {
	if p.ticks == nil {
		return
	}
	rate, x := p.args.Float("tick"), p.input()
	if p.Covers(0) {
		r.Set("rest_error_per_second", p.Miss(0)*rate, report.Exact)
	}
	if p.LosesZero() {
		r.Add(p.tickSection("ticks_rest", "Sent every tick, at rest", p.ticks.rest,
			p.buildUp(0)+" Sending the total, or carrying each tick's remainder into the next, keeps the error within a step."))
	}
	summary := p.buildUp(x)
	if ratio := float64(x) / (float64(x) + p.Miss(x)); ratio > 0 && !math.IsInf(ratio, 0) {
		duration := p.args.Float("duration")
		if p.args.Has("value") {
			r.Set("timer_seconds", duration*ratio, report.Exact)
		}
		if planned, taken := show.Num(duration), show.Num(duration*ratio); planned != taken {
			summary += fmt.Sprintf(" A total that should take %s s to reach, as a timer's does, takes %s s.", planned, taken)
		}
	}
	if p.args.Has("value") {
		r.Set("moving_error_per_second", p.Miss(x)*rate, report.Exact)
	}
	if p.Covers(0) && !p.LosesZero() {
		summary += " At rest nothing builds up, because zero comes back exactly."
	}
	section := p.tickSection("ticks_moving", "Sent every tick, moving", p.ticks.moving, summary)
	section.Hint = "by " + show.F32(x) + " a tick"
	r.Add(section)
}

func (p *page) buildUp(x float32) string {
	miss, rate := p.Miss(x), p.args.Float("tick")
	if miss == 0 {
		return show.F32(x) + " comes back exactly, so nothing builds up."
	}
	return fmt.Sprintf("Each delta is off by %s, which at %s Hz is %s a second, and %s after %s.", show.Signed(show.Round(miss, 3)), show.Num(rate),
		show.Sig(math.Abs(miss)*rate, 3), show.Sig(math.Abs(miss)*float64(ticksOf(p.args)), 3), show.Duration(p.args.Float("duration")))
}

func (p *page) tickSection(id, title string, record []quant.Summed, summary string) report.Section {
	series := []figure.Series{
		{Name: "deltas", Style: draw.Bad}, {Name: "absolute values", Style: draw.Violet + draw.Thick}, {Name: "carried remainder", Style: draw.Good + draw.Dashed},
	}
	rate := p.args.Float("tick")
	for _, at := range record {
		for i, summed := range []float64{at.Delta, at.Absolute, at.Carried} {
			series[i].X, series[i].Y = append(series[i].X, float64(at.Ticks)/rate), append(series[i].Y, summed)
		}
	}
	plot := figure.Plot{
		Description: "The receiver's total less the sender's, over time. " + summary,
		X:           figure.Axis{Label: "seconds"}, Y: figure.Axis{Label: "summed error", Zero: true}, Series: series, Height: 150,
	}
	return report.Section{ID: id, Title: title, Half: p.LosesZero(), Body: []report.Block{plot, report.Note(summary)}}
}
