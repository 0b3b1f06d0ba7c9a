package quant

import "math"

// Textbook returns the worst error that real arithmetic would give within reach: half a step, or a whole
// one where the codec truncates. It is 0 for the floating codecs.
func (c *Codec) Textbook() float64 {
	if c.kind.Truncates {
		return c.Step
	}
	return c.Step / 2
}

// Bound returns an error that no input in range exceeds, at once: the textbook error plus the most that each
// float32 operation can add. It is +Inf for floating and uneven codecs, whose proofs are quick anyway.
func (c *Codec) Bound() float64 {
	if c.kind.Floating || c.kind.Uneven {
		return math.Inf(1)
	}
	const underflow = 0x1p-147 // four roundings among the subnormals
	bound := c.Textbook()
	if rounding := c.scheme.rounding(c); rounding > 0 {
		bound = float64(bound*(1+8*roundoff)) + float64(rounding) + underflow
	}
	if c.Wraps() {
		bound += 2 * float64(c.Limit)
	}
	// Where the codec clamps or overflows, the error grows all the way to the end of the range.
	return max(bound, math.Abs(c.Miss(c.Min)), math.Abs(c.Miss(c.Max)))
}

// Wraps reports whether a code in range is cut short by storage, or reads back with the other sign.
func (c *Codec) Wraps() bool { return c.scheme.wraps(c) }

// Overflows reports whether the codes wrap because storage is too narrow for them.
func (c *Codec) Overflows() bool { return c.Storage != 0 && c.Wraps() }

// Overshoot returns an end of the range that encodes beyond the last code, and what it rounds to.
func (c *Codec) Overshoot() (end float32, rounded int64, found bool) {
	if c.Count == 0 {
		return 0, 0, false
	}
	for _, end := range [...]float32{c.Max, c.Min} {
		rounded := c.scheme.rank(end)
		if c.kind.SignApart {
			rounded = unmirror(rounded)
		}
		if rounded > c.Count || rounded < -c.Count-1 { // two's complement has room for one more below
			return end, rounded, true
		}
	}
	return 0, 0, false
}

// Overshoots reports whether an end of the range encodes beyond the last code.
func (c *Codec) Overshoots() bool {
	_, _, found := c.Overshoot()
	return found
}

// Reach returns the inputs beyond which the codec clamps or overflows, within the range.
func (c *Codec) Reach() (low, high float64) {
	low, high = c.scheme.reach(c)
	return max(low, float64(c.Min)), min(high, float64(c.Max))
}

// Unreached returns an end of the range that the codec cannot come near, if there is one.
func (c *Codec) Unreached() (x float32, found bool) {
	low, high := c.Reach()
	for _, end := range [...]float32{c.Max, c.Min} {
		// An end just past the last value is no worse off than any input between two values.
		slack := float64(1.01*c.Textbook()) + float64(4*Gap(end))
		if c.kind.Floating {
			slack = math.Ldexp(math.Abs(float64(end)), -c.FracBits-2)
		}
		beyond := max(low-float64(end), float64(end)-high)
		if beyond > slack && !c.Overflows() || math.IsInf(c.Miss(end), 0) {
			return end, true
		}
	}
	return 0, false
}
