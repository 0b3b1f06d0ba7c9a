package quant

import (
	"math"
	"math/bits"
)

// MaxCode bounds the codes of the codecs that do not clamp, so that a float64 holds each exactly.
const MaxCode = 1 << 53

// Codec is a Spec that has been checked, with the facts that its Kind declares. It is safe for concurrent use.
type Codec struct {
	Spec

	Limit           float32 // the greater of |min| and |max|
	Width           int     // bits sent; storage does not change it
	Lowest, Highest int64   // the first and last code; Encode can overshoot, as the published formulas do
	Count           int64   // the code that full scale should get, or 0 if the codec has no full scale
	Offset          int64   // subtracted from a code before it is sent
	Step            float64 // the textbook distance between decoded values; 0 for the floating codecs
	Wire            Wire
	SignedType      bool // its codes are those of a signed integer type, as in an int8 tensor

	// ExpBits and FracBits are the fields of a floating codec's code. Any bit above them is the sign.
	ExpBits, FracBits int

	kind     *Kind
	scheme   scheme
	inverter inverter // optional: a quicker way for the proof to find its runs
	codes    int64    // how many codes the range spans, where counting ranks would not tell
	nanCode  int64    // what NaN encodes as, in a floating codec
	modulus  int64    // if not 0, ranks far apart can share a code, and codes are below this
	periodic bool     // its step within a binade is a power of two and its arithmetic exact, so that errors repeat
}

// Wire says how a code goes into Width bits.
type Wire struct {
	Twos  bool   // as two's complement; otherwise less the lowest code
	Parts []Part // runs of low bits that cannot hold every pattern, so that a reader can refuse the rest
}

// Part is the lowest Bits of a code, read as signed if Min is negative.
type Part struct {
	Name     string
	Bits     int
	Min, Max int64
}

// New checks a Spec and builds its codec. Every error is an *Error.
func New(spec Spec) (*Codec, error) {
	kind, err := Lookup(spec.Codec)
	if err != nil {
		return nil, err
	}
	if err := CheckRange(spec.Min, spec.Max); err != nil {
		return nil, err
	}
	spec.Codec = kind.Name
	spec.Min, spec.Max = spec.Min+0, spec.Max+0 // an end typed as −0 gives the same range, so the same figures
	c := &Codec{Spec: spec, kind: kind, periodic: kind.Floating, Limit: max(abs(spec.Min), abs(spec.Max))}
	if c.scheme, err = kind.build(c); err != nil {
		return nil, err
	}
	return c, nil
}

// Valid is New for a search: it returns nil for a Spec that is refused.
func Valid(spec Spec) *Codec {
	c, _ := New(spec)
	return c
}

// CheckRange refuses ends that no codec can take. Its error is an *Error.
func CheckRange(low, high float32) error {
	switch {
	case !finite(low):
		return refuse("min", "min must be a finite float32, within ±3.4e38.")
	case !finite(high):
		return refuse("max", "max must be a finite float32, within ±3.4e38.")
	case low == high:
		return refuse("max", "min and max are both %s as float32. Give a max above min.", Text(high))
	case low > high:
		return refuse("max", "max (%s) is below min (%s). Swap them, or raise max.", Text(high), Text(low))
	}
	return nil
}

// Kind returns the codec's declaration.
func (c *Codec) Kind() *Kind { return c.kind }

// Encode returns the code of x, and gives the same answer on every processor for every x.
//
//   - NaN encodes as +0 does, except in the floating codecs, which give their positive quiet NaN if they have one.
//   - Infinities and values outside [min, max] follow the formula, so most codecs clamp them.
//   - Unclamped codes stop at ±MaxCode.
func (c *Codec) Encode(x float32) int64 {
	if x != x {
		if c.kind.Floating {
			return c.nanCode
		}
		x = 0
	}
	return c.scheme.code(c.scheme.rank(x))
}

// Decode returns the value of a code: only its size, if the sign is sent apart.
func (c *Codec) Decode(code int64) float32 { return c.scheme.decode(code) }

// RoundTrip returns what x comes back as, with its sign even if that is sent apart.
func (c *Codec) RoundTrip(x float32) float32 {
	y := c.Decode(c.Encode(x))
	if c.kind.SignApart && x < 0 {
		return -y
	}
	return y
}

// Miss returns what x comes back as, less x: the short way round a circle, and +Inf if it is not finite.
func (c *Codec) Miss(x float32) float64 {
	if x != x {
		return math.Inf(1)
	}
	miss := c.scheme.value(c.scheme.rank(x)) - float64(x)
	if math.IsNaN(miss) || math.IsInf(miss, 0) {
		return math.Inf(1)
	}
	if c.kind.Circular {
		return math.Remainder(miss, 360)
	}
	return miss
}

// Covers reports whether x lies in the range.
func (c *Codec) Covers(x float32) bool { return x >= c.Min && x <= c.Max }

// LosesZero reports whether zero is in range and comes back as something else.
func (c *Codec) LosesZero() bool { return c.Covers(0) && c.RoundTrip(0) != 0 }

// Describe names the codec and its setting in a few words, for the middle of a sentence.
func (c *Codec) Describe() string { return c.scheme.describe(c) }

// StepAt returns the distance between decoded values near x.
func (c *Codec) StepAt(x float32) float64 { return c.scheme.stepAt(c, x) }

// LeastNormal returns the least float32 from which a floating codec's step is in proportion to the value.
func (c *Codec) LeastNormal() float32 {
	bias := 1<<(c.ExpBits-1) - 1
	return float32(math.Ldexp(1, max(1-bias, -149)))
}

// Codes counts the codes that the range spans, whether or not some float reaches each.
func (c *Codec) Codes() int64 {
	if c.codes != 0 {
		return c.codes
	}
	return min(c.Slot(c.Max)-c.Slot(c.Min)+1, 1<<c.Width)
}

// setCodes records codes that are sent less the lowest of them.
func (c *Codec) setCodes(lowest, highest int64) {
	c.Lowest, c.Highest = lowest, highest
	c.Offset = lowest
	c.Width = bits.Len64(uint64(highest - lowest))
}

// useBits checks the bits parameter and makes it the width.
func (c *Codec) useBits(least, most int64) error {
	if c.Bits < least || c.Bits > most {
		return refuse("bits", "bits is %d, and %s takes %d to %d.", c.Bits, c.Codec, least, most)
	}
	c.Width = int(c.Bits)
	return nil
}

func positive(name string, v float32) error {
	if v > 0 && finite(v) {
		return nil
	}
	return refuse(name, "%s is %s as a float32, and must be above 0. Try 0.01.", name, Text(v))
}
