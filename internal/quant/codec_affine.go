package quant

import (
	"math"

	"ulpscope/internal/program"
	"ulpscope/internal/show"
)

var affineKind = &Kind{
	Name: "affine", Label: "Scale and zero point (ML)",
	Purpose:  "Covers a lopsided range and still gives zero a code of its own, the zero point.",
	Matches:  "The textbook form in machine learning; a zero point of 0 is scale quantization.",
	Params:   []string{"scale", "zero_point", "qmin", "qmax"},
	Defaults: Spec{Min: -1, Max: 1, QMin: -128, QMax: 127},
	derive:   deriveAffine,
	build:    func(c *Codec) (scheme, error) { return newAffine(c) },
}

func deriveAffine(s *Spec, given func(string) bool) error {
	if err := s.checkCodes(); err != nil {
		return err
	}
	if !given("scale") {
		s.Scale = s.coveringScale()
	}
	if !given("zero_point") {
		s.ZeroPoint = s.coveringZeroPoint()
	}
	return nil
}

func newAffine(c *Codec) (*affine, error) {
	if err := c.checkCodes(); err != nil {
		return nil, err
	}
	if err := positive("scale", c.Scale); err != nil {
		return nil, err
	}
	factor := 1 / c.Scale
	if !finite(factor) {
		return nil, refuse("scale", "1 / scale overflows float32. Use a scale of 3e-39 or more.")
	}
	c.setCodes(c.QMin, c.QMax)
	half := int64(1) << (c.Width - 1)
	c.SignedType = c.Width%8 == 0 && c.QMin >= -half && c.QMax < half
	c.Step = float64(c.Scale)
	c.periodic = isPowerOfTwo(c.Step) && c.ZeroPoint == 0
	return &affine{scale: c.Scale, factor: factor, zeroPoint: c.ZeroPoint, qmin: c.QMin, qmax: c.QMax}, nil
}

type affine struct {
	usual
	scale, factor         float32
	zeroPoint, qmin, qmax int64
}

func (a *affine) rank(x float32) int64 {
	return clamp(roundAway(float32(a.factor*x)+float32(a.zeroPoint)), a.qmin, a.qmax)
}
func (a *affine) decode(code int64) float32 { return float32(a.scale * float32(code-a.zeroPoint)) }
func (a *affine) value(rank int64) float64  { return float64(a.decode(rank)) }

func (a *affine) encodeFormula(b *program.Block, x *program.Expr) {
	b.ZeroNaN(x)
	v := x.Mul(a.factor).Step("Scale")
	if a.zeroPoint != 0 {
		v = b.Let("scaled", v).Add(a.zeroPoint).Step("Add the zero point")
	}
	b.Return(roundWithin(b, b.Let("q", v), a.qmin, a.qmax))
}

func (a *affine) decodeFormula(b *program.Block, code *program.Expr) {
	b.Return(code.Sub(a.zeroPoint).To(program.F32).Mul(a.scale).Step("Decode"))
}

func (a *affine) describe(c *Codec) string {
	if a.zeroPoint == 0 {
		return "clamped " + fixedPointAt(c.Step)
	}
	return "a scale of " + show.Num(c.Step) + " with a zero point"
}

func (a *affine) reach(c *Codec) (low, high float64) { return decodedEnds(c) }

// Besides the usual roundings, the sum with the zero point rounds at the size of the zero point.
func (a *affine) rounding(c *Codec) float64 {
	if c.periodic { // scaling by a power of two is exact, and there is no sum
		return 0
	}
	ofValue := float64(9 * (float64(c.Limit) + c.Step))
	ofZeroPoint := float64(3 * math.Abs(float64(a.zeroPoint)) * c.Step)
	return roundoff * (ofValue + ofZeroPoint)
}

// resized gives it the codes of a width, signed as they were.
func (a *affine) resized(c *Codec, width int) []*Codec {
	return []*Codec{c.Changed(func(s *Spec) {
		s.QMin = 0
		if a.qmin < 0 {
			s.QMin = -1 << (width - 1)
		}
		s.QMax = s.QMin + 1<<width - 1
		*s = s.Refit()
	})}
}

// refitted keeps the codes, which the user's tensor type decides.
func (a *affine) refitted(c *Codec, low, high float32, _ int) *Codec {
	return c.Changed(func(s *Spec) {
		s.Min, s.Max = low, high
		*s = s.Refit()
	})
}

func (s *Spec) checkCodes() error {
	for _, name := range []string{"qmin", "qmax", "zero_point"} {
		if v := *s.field(name).(*int64); v < -MaxCode || v > MaxCode {
			return refuse(name, "%s is %d, and codes must lie within ±2^53.", name, v)
		}
	}
	if s.QMin >= s.QMax {
		return refuse("qmax", "qmax (%d) must be above qmin (%d). For int8, use −128 and 127.", s.QMax, s.QMin)
	}
	return nil
}

// Refit returns a Spec with its scale and zero point derived from its range, as ML converters do.
func (s Spec) Refit() Spec {
	s.Scale = s.coveringScale()
	s.ZeroPoint = s.coveringZeroPoint()
	return s
}

// coveringScale spreads the codes over the range, widened to take in zero.
func (s Spec) coveringScale() float32 {
	span := float64(max(s.Max, 0)) - float64(min(s.Min, 0))
	return float32(clamp(span/(float64(s.QMax)-float64(s.QMin)), 0x1p-126, math.MaxFloat32))
}

// coveringZeroPoint is 0 if the codes then reach both ends, and otherwise puts the low end on the lowest code.
func (s Spec) coveringZeroPoint() int64 {
	low, high := float64(min(s.Min, 0))/float64(s.Scale), float64(max(s.Max, 0))/float64(s.Scale)
	if !(s.Scale > 0) || low >= float64(s.QMin)-0.5 && high <= float64(s.QMax)+0.5 {
		return 0
	}
	return s.QMin + whole(min(math.Round(-low), float64(s.QMax)-float64(s.QMin)))
}
