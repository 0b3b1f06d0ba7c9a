package quant

import (
	"math"
	"slices"
)

// scanLimit is how many grids a search for exact values tries: a few milliseconds' worth.
const scanLimit = 1 << 17

// Keeps reports whether every one of values comes back exactly.
func (c *Codec) Keeps(values ...float32) bool {
	return !slices.ContainsFunc(values, func(x float32) bool { return c.RoundTrip(x) != x })
}

func keeps(f grid, values []float32) bool {
	for _, x := range values {
		if f.value(f.rank(x)) != float64(x) {
			return false
		}
	}
	return true
}

// FitRange returns the range codec with the most steps that fit in width bits, do not overshoot, and bring
// back every one of keep. It returns nil if it finds none.
func FitRange(low, high float32, width int, keep ...float32) *Codec {
	most := min(int64(1)<<width-1, MaxSteps)
	trial := &spread{base: low, span: high - low, mask: -1}
	// Above 2^24 only some counts are float32 values, and the rest would add nothing.
	stride := int64(1) << max(width-24, 0)
	if !finite(trial.span) {
		return nil
	}
	for steps, tries := most/stride*stride, 0; steps >= 1 && tries < scanLimit; steps, tries = steps-stride, tries+1 {
		if trial.count = float32(steps); trial.rank(high) > steps || !keeps(trial, keep) {
			continue
		}
		spec := Spec{Codec: "range", Min: low, Max: high, Steps: steps}
		if steps == 1<<width-1 {
			spec.Steps, spec.Bits = 0, int64(width)
		}
		return Valid(spec)
	}
	return nil
}

// RangeKeepingZero returns the range codec of a width that has the most steps and keeps zero, if that is in
// range. It gives up on those that waste more than a quarter of the codes.
func RangeKeepingZero(low, high float32, width int) *Codec {
	var keep []float32
	if low <= 0 && high >= 0 {
		keep = []float32{0}
	}
	fitted := FitRange(low, high, width, keep...)
	if fitted == nil || width > 2 && fitted.Count < 3<<width/4 {
		return nil
	}
	return fitted
}

// finestStep returns the least step at which 2^width neighbouring multiples of it leave no part of
// [low, high] more than half a step away.
func finestStep(low, high float32, width int) float64 {
	from, to, codes := float64(low), float64(high), math.Ldexp(1, width)
	ideal, best := (to-from)/codes, math.Inf(1)
	for offset := -2.0; offset <= 2; offset++ {
		// The codes cover the inputs from below × step to above × step.
		below := math.Floor(from/ideal) + offset - 0.5
		above := below + codes
		least, most := ideal, math.Inf(1)
		if below < 0 {
			least = max(least, from/below)
		} else {
			most = from / below
		}
		if above > 0 {
			least = max(least, to/above)
		} else {
			most = min(most, to/above)
		}
		if least < most { // a lone step would put both ends on ties
			best = min(best, least)
		}
	}
	return min(best, (to-from)/(codes-1)*2)
}

// fitStep tries steps from the finest upward, first any and then those that divide a value to keep, and
// returns the first codec that has at most width bits and keeps them all.
func fitStep(low, high float32, width int, keep []float32, codec func(step float32) *Codec) *Codec {
	finest, trial := finestStep(low, high, width), &fixed{}
	try := func(step float32) *Codec {
		if trial.resolution = step; !keeps(trial, keep) {
			return nil
		}
		if c := codec(step); c != nil && c.Width <= width && c.Keeps(keep...) {
			return c
		}
		return nil
	}
	for nudge := 0x1p-23; nudge < 0x1p-10; nudge *= 4 {
		if c := try(float32(finest * (1 + nudge))); c != nil {
			return c
		}
	}
	anchor := math.Inf(1)
	for _, x := range keep {
		if x != 0 {
			anchor = min(anchor, float64(abs(x)))
		}
	}
	if math.IsInf(anchor, 1) {
		return nil
	}
	most := math.Floor(anchor / finest * (1 + 0x1p-22))
	for tries := 0.0; tries < min(most, scanLimit/4); tries++ {
		if c := try(float32(anchor / (most - tries))); c != nil {
			return c
		}
	}
	return nil
}

// FitZeroPoint returns the finest affine codec of width bits that brings back every one of keep, or nil.
func FitZeroPoint(low, high float32, width int, keep ...float32) *Codec {
	return fitStep(low, high, width, keep,
		func(step float32) *Codec {
			qmin := int64(-1) << (width - 1)
			first := math.Floor(float64(low)/float64(step) + 0.5)
			if !(math.Abs(first) < MaxCode) || math.Ceil(float64(high)/float64(step)-0.5)-first >= math.Ldexp(1, width) {
				return nil
			}
			return Valid(Spec{Codec: "affine", Min: low, Max: high, Scale: step, ZeroPoint: qmin - int64(first), QMin: qmin, QMax: ^qmin})
		})
}

// FitFixed returns the finest fixed codec of at most width bits that brings back every one of keep, or nil.
func FitFixed(low, high float32, width int, keep ...float32) *Codec {
	return fitStep(low, high, width, keep,
		func(step float32) *Codec { return Valid(Spec{Codec: "fixed", Min: low, Max: high, Resolution: step}) })
}

// Spacing returns the widest distance between neighbouring floats in [low, high].
func Spacing(low, high float32) float64 { return Gap(Next(max(abs(low), abs(high)), -1)) }

// FitPowerOfTwo returns the finest fixed codec of at most width bits whose resolution is a power of two no
// smaller than least, or nil. Its arithmetic is exact, so its error is half a step and no more.
func FitPowerOfTwo(low, high float32, width int, least float64) *Codec {
	_, exponent := math.Frexp(max(math.Ldexp(float64(high)-float64(low), -width), least, 0x1p-149))
	for exponent--; exponent < 128; exponent++ {
		c := Valid(Spec{Codec: "fixed", Min: low, Max: high, Resolution: float32(math.Ldexp(1, exponent))})
		if c != nil && c.Width <= width && c.Step >= least {
			return c
		}
	}
	return nil
}

// Floor returns, in microseconds, an error that some input in range really has, and the greatest share of
// limit that it saw. Both are lower bounds that spare a search most of its proofs. With abandon, it stops
// at an input that exceeds limit.
func (c *Codec) Floor(limit Tolerance, abandon bool) (worst, strain float64) {
	try := func(x float32) {
		miss := math.Abs(c.Miss(x))
		if worst = max(worst, miss); miss > 0 {
			strain = max(strain, miss/limit.At(x))
		}
	}
	middle := float32((float64(c.Min) + float64(c.Max)) / 2)
	nearZero := clamp(0, c.Min, c.Max)
	lastRuns := float32(max(float64(c.Max)-48*max(c.Step, Gap(c.Max)), float64(c.Min)))
	for _, from := range []float32{c.Min, middle, nearZero, lastRuns, max(c.Min, c.Max*0.75)} {
		runs := 0
		for run := range c.Runs(min(from, c.Max), c.Max) {
			try(run.From)
			try(run.To)
			if abandon && strain > 1 {
				return worst, strain
			}
			if runs++; runs == 48 || c.Step == 0 && runs == 4 {
				break
			}
		}
	}
	try(c.Max)
	return worst, strain
}
