package quantize

import (
	"fmt"
	"math"

	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// fault is something that can be wrong with a codec. Its fix is the first of its cures that is free of it.
type fault struct {
	code    string
	has     func(*page) bool
	explain func(*page) (title, message string)
	cures   func(*page) []*quant.Codec
}

var faults = []fault{
	{"overflow", (*page).Overflows, (*page).explainOverflow, (*page).overflowCures},
	{"out-of-reach", (*page).outOfReach, (*page).explainReach, func(p *page) []*quant.Codec { return widened(p.Codec, p.Min, p.Max) }},
	{"clamped", (*page).valueOutside, (*page).explainClamp, func(p *page) []*quant.Codec {
		return widened(p.Codec, min(p.Min, p.input()), max(p.Max, p.input()))
	}},
	{"float-limited", (*page).floatLimited, (*page).explainFloatLimit, (*page).floatLimitCures},
	{"code-past-end", (*page).Overshoots, (*page).explainOvershoot, (*page).overshootCures},
	{"zero-lost", (*page).LosesZero, (*page).explainZero, (*page).zeroCures},
	{"samples-clamped", (*page).samplesOutside, func(p *page) (string, string) { return p.data.explainOutside() }, func(p *page) []*quant.Codec {
		return widened(p.Codec, min(p.Min, p.data.least()), max(p.Max, p.data.most()))
	}},
}

func (p *page) addWarnings(r *report.Report) {
	for _, f := range faults {
		if f.has(p) {
			title, message := f.explain(p)
			r.Warn(report.Warning{Code: f.code, Title: title, Message: message, Fix: p.fix(f)})
		}
	}
}

// fix tries each cure on a page without a proof, where every test assumes the worst. float32 itself cures all.
func (p *page) fix(f fault) report.Link {
	cures := f.cures(p)
	whole := quant.Spec{Codec: "float", Format: "f32", Min: p.Min, Max: p.Max}
	for _, c := range append(cures, quant.Valid(whole)) {
		if c == nil {
			continue
		}
		trial := &page{Codec: c, args: p.args, data: p.data, trial: true}
		if !f.has(trial) && !trial.Overflows() && !c.Wraps() && !trial.outOfReach() {
			return report.Link{Label: p.describeChange(c), URL: p.linkTo(c)}
		}
	}
	return report.Link{}
}

func (p *page) describeChange(c *quant.Codec) string {
	cost := show.Plural(c.Width, "bit")
	if c.Width == p.Width {
		cost = "still " + cost
	}
	switch {
	case c.Min != p.Min || c.Max != p.Max:
		return fmt.Sprintf("Widen to %s, %s", interval(c.Min, c.Max), cost)
	}
	return fmt.Sprintf("Use %s, %s", c.Describe(), cost)
}

func (p *page) explainOverflow() (title, message string) {
	x := p.Max
	if p.args.Has("value") && p.Slot(p.input()) >= 1<<p.Storage {
		x = p.input()
	}
	return fmt.Sprintf("The codes do not fit in %d bits.", p.Storage),
		fmt.Sprintf("They run to %s, and wrap past %s: %s becomes %s, is stored as %s, and comes back as %s.", show.Count(p.Slot(p.Max)),
			show.Count(1<<p.Storage-1), show.F32(x), show.Count(p.Slot(x)), show.Count(p.Encode(x)), returned(p.RoundTrip(x)))
}

func (p *page) outOfReach() bool { _, found := p.Unreached(); return found }

func (p *page) explainReach() (title, message string) {
	x, _ := p.Unreached()
	return "The codec does not cover the range.", fmt.Sprintf("%s lies beyond its last code, and comes back as %s.", show.F32(x), returned(p.RoundTrip(x)))
}

func (p *page) valueOutside() bool { return p.args.Has("value") && !p.Covers(p.input()) }

func (p *page) explainClamp() (title, message string) {
	x := p.input()
	title = fmt.Sprintf("%s lies outside %s.", show.F32(x), interval(p.Min, p.Max))
	if p.Slot(x) == p.Slot(max(p.Min, min(x, p.Max))) {
		return title, fmt.Sprintf("It is clamped, and comes back as %s.", returned(p.RoundTrip(x)))
	}
	message = fmt.Sprintf("It comes back as %s, but the proof does not cover it.", returned(p.RoundTrip(x)))
	if code := p.Encode(x); code < p.Lowest || code > p.Highest {
		message = fmt.Sprintf("Its code, %s, lies outside those that the %s are counted for.", show.Count(code), show.Plural(p.Width, "bit"))
	}
	return title, message
}

// finerThanFloats reports whether some codes within reach lie closer together than floats do.
func (p *page) finerThanFloats() bool {
	if p.Kind().Floating {
		return p.FracBits > 23
	}
	low, high := p.Reach()
	return low < high && p.Step < quant.Spacing(float32(low), float32(high))
}

// roundingError is the worst error where the codec neither clamps nor overflows. For a trial it is a bound.
func (p *page) roundingError() float64 {
	if p.trial {
		return p.Bound()
	}
	low, high := p.Reach()
	worst := 0.0
	for _, band := range p.proof.Bands {
		if band.From >= low && band.To <= high {
			worst = max(worst, band.High, -band.Low)
		}
	}
	return worst
}

func (p *page) floatLimited() bool {
	if p.finerThanFloats() {
		return true
	}
	return p.Step > 0 && !p.Kind().Uneven && p.roundingError() > 1.1*p.Textbook() && !math.IsInf(p.roundingError(), 0)
}

func (p *page) explainFloatLimit() (title, message string) {
	if p.Kind().Floating {
		return "The format is finer than float32.", fmt.Sprintf("It has %d fraction bits, and a float32 fills only 23.", p.FracBits)
	}
	low, high := p.Reach()
	spacing, textbook := quant.Spacing(float32(low), float32(high)), "half step"
	if p.Kind().Truncates {
		textbook = "step"
	}
	if worst := p.roundingError(); worst > 1.1*p.Textbook() {
		return "float32 rounding adds to the error.", fmt.Sprintf("The true error is %s, %s the textbook %s of %s. Floats are up to %s apart in this range, and each operation rounds.",
			show.Num(worst), show.Times(worst/p.Textbook()), textbook, show.Num(p.Textbook()), show.Num(spacing))
	}
	return "The grid is finer than float32.", fmt.Sprintf("Codes are %s apart but floats are up to %s apart, so some codes can never be used.", show.Num(p.Step), show.Num(spacing))
}

func (p *page) explainOvershoot() (title, message string) {
	x, code, _ := p.Overshoot()
	message = fmt.Sprintf("%s rounds to code %s, and the last is %s. ", show.F32(x), show.Count(code), show.Count(p.Count))
	switch {
	case p.Wraps() && !p.Overflows():
		message += fmt.Sprintf("It wraps, and comes back as %s.", show.F32(p.RoundTrip(x)))
	case p.Count == 1<<p.Width-1:
		message += fmt.Sprintf("That does not fit in %d bits.", p.Width)
	default:
		message += "A reader that checks its input will refuse it."
	}
	return "An end of the range encodes past the last code.", message
}

func (p *page) explainZero() (title, message string) {
	y := p.RoundTrip(0)
	creep := show.Sig(math.Abs(float64(y))*p.args.Float("tick"), 3)
	message = fmt.Sprintf("It comes back as %s, so a total at rest creeps by %s a second if it is sent as a change every tick.", returned(y), creep)
	if p.Min == -p.Max && p.Max >= 10 && p.Max <= 360 { // plausibly degrees
		message = fmt.Sprintf("It comes back as %s, so a still mouse turns %s° a second.", returned(y), creep)
	}
	if p.Kind().Takes("steps") && p.Min == -p.Max && p.Count%2 == 1 && !p.Overflows() {
		message += " An even number of steps keeps it."
	}
	return "Zero does not survive.", message
}

func (p *page) samplesOutside() bool {
	return p.data != nil && !(p.Covers(p.data.least()) && p.Covers(p.data.most()))
}

func (d *dataSummary) explainOutside() (title, message string) {
	return fmt.Sprintf("Your data leaves the range %s.", show.Plural(d.clamped, "time")),
		fmt.Sprintf("It runs from %s to %s, and its worst error is %s.", show.Num(float64(d.least())), show.Num(float64(d.most())), show.Up(d.worst, 4))
}
