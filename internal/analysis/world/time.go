package world

import (
	"context"
	"math"
	"math/big"
	"slices"

	"ulpscope/internal/ieee"
	"ulpscope/internal/pace"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/sim/clock"
	"ulpscope/internal/tool"
)

// Time says what becomes of a float clock as uptime grows.
var Time = &tool.Tool{
	Name: "time", Label: "Time", Group: tool.DistanceAndTime,
	Question: "My game keeps time in a float. What happens after a day?",
	Summary:  "How a float clock coarsens, drifts and stops, what that does to frames and shaders, and the cures.",
	Format:   tool.ChosenFormat, Run: runTime, Glossary: timeGlossary,
	Params: []tool.Param{
		{
			Name: "elapsed", Label: "Uptime", Help: "How long the clock has run: 90s, 8h, 3d.",
			Kind:    tool.Number(tool.Duration, tool.NotNegative, tool.Stored),
			Suggest: "1d", Accent: true,
			Slider: func(a tool.Args) []float64 {
				return tool.Logarithmic(1, min(1e9, tool.ChosenFormat(a).Max().Float64()))
			},
		},
		{
			Name: "format", Label: "Format", Help: "What the clock is kept in.", Kind: tool.Format(), Default: "f32",
			Place: tool.Half,
		},
		tickParam,
		{
			Name: "tolerance", Label: "Tolerance", Help: "The largest error in time that you accept.",
			Kind: tool.Number(tool.Duration, tool.AboveZero), Default: "1ms",
		},
	},
	Examples: []tool.Example{
		{Label: "A day of uptime", Query: "elapsed=1d"},
		{Label: "A server after a week", Query: "elapsed=7d"},
		{Label: "An hour at 144 Hz", Query: "elapsed=1h&tick=144"},
		{Label: "A half-float shader, a minute in", Query: "elapsed=60s&format=f16"},
		{Label: "A year in doubles", Query: "elapsed=365d&format=f64"},
	},
	Symptoms: []tool.Example{
		{
			Label: "It stutters after a day", Query: "elapsed=30h",
			Words: []string{"stutter", "uptime", "delta time", "judder"},
		},
		{
			Label: "Timers stop on a long-running server", Query: "elapsed=7d",
			Words: []string{"timer", "clock", "time stops"},
		},
		{
			Label: "Shader animation turns to steps", Query: "elapsed=5min&format=f16",
			Words: []string{"shader time", "choppy", "mediump"},
		},
	},
}

// uptime is a time request. Without an elapsed time it is the first frame.
type uptime struct {
	args            tool.Args
	tick, tolerance *big.Rat // shortened if typed at great length
	seconds         float64
	frame           *big.Int

	clocks        // in the chosen format
	double clocks // in f64
	curves errorCurves
}

// clocks are the two ways to keep time in one format, and how they stand at an uptime.
type clocks struct {
	format ieee.Format
	summed summedClock
	cast   clock.Cast

	now   ieee.Value // fl(elapsed)
	ahead *big.Rat   // the summed clock less the true time; nil once it has overflowed

	coarse  bool // the gap exceeds the tolerance
	drifted bool // the summed clock is off by more than the tolerance
	stalled bool
}

// summedClock is a clock's whole course, and the frame on which it first passes the tolerance.
type summedClock struct {
	clock.Summed
	firstOff *big.Int
}

// Neither a summed clock nor its error curve depends on the uptime, which is what people drag.
var (
	summedClocks tool.Memoized[summedKey, summedClock]
	clockErrors  tool.Memoized[errorsKey, errorCurves]
)

type summedKey struct {
	format          ieee.Format
	tick, tolerance string
}

type errorsKey struct {
	format   ieee.Format
	tick     string
	from, to float64
}

func runTime(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
	u, err := uptimeOf(ctx, a, env)
	if err != nil {
		return nil, err
	}
	r := &report.Report{Verdict: u.verdict(), Detail: u.advice()}
	u.values(r)
	if !a.Has("elapsed") {
		r.Add(report.Section{
			ID: "errors", Title: errorsTitle, Gesture: "drag it", Body: u.errors(),
		}, folded("staircase", staircaseTitle, u.staircase))
		return r, nil
	}
	u.warn(r)
	r.Add(
		u.frames(), u.shader(),
		folded("cures", "Every way to keep time", u.cures),
		folded("errors", errorsTitle, u.errors),
		folded("staircase", staircaseTitle, u.staircase),
	)
	return r, pace.Yield(ctx)
}

func uptimeOf(ctx context.Context, a tool.Args, env tool.Env) (u uptime, err error) {
	if _, err := frameTime(a); err != nil {
		return u, err
	}
	u = uptime{
		args:      a,
		tick:      brief(a.Rat("tick")),
		tolerance: brief(a.Rat("tolerance")),
		seconds:   a.Float("elapsed"),
		frame:     clock.Frames(a.Rat("elapsed"), a.Rat("tick")),
	}
	if u.clocks, err = u.clocksIn(ctx, env, tool.ChosenFormat(a)); err != nil {
		return u, err
	}
	if u.double, err = u.clocksIn(ctx, env, ieee.F64); err != nil {
		return u, err
	}
	axis := u.uptimeAxis()
	key := errorsKey{u.format, a.Text("tick"), axis.From, axis.To}
	u.curves, err = clockErrors.Get(ctx, env, key, func() (errorCurves, error) {
		return u.errorsAlong(axis),
			pace.Yield(ctx)
	})
	return u, err
}

func (u uptime) clocksIn(ctx context.Context, env tool.Env, f ieee.Format) (clocks, error) {
	key := summedKey{f, u.args.Text("tick"), u.args.Text("tolerance")}
	summed, err := summedClocks.Get(ctx, env, key, func() (summedClock, error) {
		summed := clock.Sum(f, u.args.Rat("tick"))
		return summedClock{summed, summed.FirstOff(u.tick, u.tolerance)}, pace.Yield(ctx)
	})
	if err != nil {
		return clocks{}, err
	}
	c := clocks{
		format: f, summed: summed, cast: clock.Cast{Format: f, Tick: u.tick},
		now:     nearest(f, u.args.Number("elapsed").Real),
		ahead:   u.aheadOn(summed, u.frame),
		stalled: u.frame.Cmp(summed.StallFrame) >= 0,
	}
	c.coarse = !c.now.IsFinite() || c.now.Gap().Cmp(u.args.Rat("tolerance")) > 0
	c.drifted = c.ahead == nil || new(big.Rat).Abs(c.ahead).Cmp(u.tolerance) > 0
	return c, nil
}

func (c clocks) sound() bool { return !c.coarse && !c.drifted && !c.stalled }

func duration(seconds *big.Rat) string { return inWords(seconds, show.Duration, "s") }

func durationDown(seconds *big.Rat) string { return inWords(seconds, show.DurationDown, "s") }

func readingText(v ieee.Value) string {
	if !v.IsFinite() {
		return show.Num(v.Float64())
	}
	return duration(v.Real().Rat())
}

// aheadOn returns how far a clock is ahead of the true time on a frame, or nil if it has overflowed.
func (u uptime) aheadOn(c clock.Clock, frame *big.Int) *big.Rat {
	reading := c.At(frame)
	if !reading.IsFinite() {
		return nil
	}
	return new(big.Rat).Sub(reading.Real().Rat(), clock.TrueTime(frame, u.tick))
}

func (u uptime) stallTime() *big.Rat { return clock.TrueTime(u.summed.StallFrame, u.tick) }

// worstFrame returns the largest error among some frame times.
func (u uptime) worstFrame(times []ieee.Value) float64 {
	worst, truth := 0.0, ieee.RatioOf(new(big.Rat).Inv(u.tick))
	for i, dt := range times {
		if !dt.IsFinite() {
			return math.Inf(1)
		}
		if !slices.Contains(times[:i], dt) {
			worst = max(worst, math.Abs(ieee.RatioOf(dt.Real().Rat()).Sub(truth).Float64()))
		}
	}
	return worst
}
