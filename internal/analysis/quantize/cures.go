package quantize

import (
	"math"

	"ulpscope/internal/quant"
	"ulpscope/internal/show"
)

// inWidth lists codecs that cover [low, high] in width bits and keep zero, most like c first. Some may be nil.
func inWidth(c *quant.Codec, low, high float32, width int) []*quant.Codec {
	width = max(1, min(width, 32))
	return []*quant.Codec{
		c.Refitted(low, high, width), quant.RangeKeepingZero(low, high, width),
		quant.FitZeroPoint(low, high, width), quant.FitFixed(low, high, width),
	}
}

func (p *page) reachCures() []*quant.Codec { return widened(p.Codec, p.Min, p.Max) }

func (p *page) valueCures() []*quant.Codec {
	return widened(p.Codec, p.value, p.value)
}

func (p *page) samplesCures() []*quant.Codec {
	return widened(p.Codec, p.data.least(), p.data.most())
}

// texelCures spreads the same bits evenly, or as many more as that needs.
func (p *page) texelCures() []*quant.Codec {
	return within(p.Codec, visibleTexels/p.units.scale, p.Width)
}

func (p *page) zeroCures() []*quant.Codec {
	if p.Overflows() {
		return p.overflowCures()
	}
	return inWidth(p.Codec, p.Min, p.Max, p.Width)
}

func (p *page) overflowCures() []*quant.Codec {
	stored := int(p.Storage)
	return append([]*quant.Codec{p.Refitted(p.Min, p.Max, stored), p.WithBits(stored)}, inWidth(p.Codec, p.Min, p.Max, stored)...)
}

// overshootCures tries counts that float32 holds, and then the widths below those where the formulas round badly.
func (p *page) overshootCures() []*quant.Codec {
	rounded := float32(p.Count)
	cures := []*quant.Codec{p.WithSteps(p.Count - 1), p.WithSteps(int64(rounded)), p.WithSteps(int64(quant.Next(rounded, -1)))}
	for bits := p.Width - 1; bits >= 22; bits-- {
		cures = append(cures, p.WithBits(bits))
	}
	return append(cures, inWidth(p.Codec, p.Min, p.Max, p.Width)...)
}

func (p *page) floatLimitCures() []*quant.Codec {
	var cures []*quant.Codec
	if p.Kind().Floating {
		return nil
	}
	for bits := p.Width - 1; p.Kind().Circular && bits > 0; bits-- {
		cures = append(cures, p.WithBits(bits))
	}
	exact := quant.FitPowerOfTwo(p.Min, p.Max, max(p.Width, 2), quant.Spacing(p.Min, p.Max))
	if exact != nil && !p.Kind().Unclamped {
		clamping := quant.Spec{Codec: "affine", Min: p.Min, Max: p.Max, Scale: exact.Resolution, QMin: exact.Lowest, QMax: exact.Highest}
		cures = append(cures, quant.Valid(clamping))
	}
	return append(cures, exact)
}

// widened lists codecs that reach both c's range and [low, high], most like c first.
// A symmetric range stays symmetric.
func widened(c *quant.Codec, low, high float32) []*quant.Codec {
	low, high = widenTo(c.Min, c.Max, low, high)
	if c.Min == -c.Max {
		low, high = min(low, -high), max(high, -low)
	}
	cures := []*quant.Codec{c.Changed(func(s *quant.Spec) { s.Min, s.Max = low, high })}
	if !c.Kind().Floating {
		cures = append(cures, inWidth(c, low, high, c.Width)...)
	}
	for _, format := range []string{"f16", "bf16", "f32"} {
		cures = append(cures, quant.Valid(quant.Spec{Codec: "float", Format: format, Min: low, Max: high}))
	}
	return cures
}

// roundOutward rounds a new end of a range to three digits, or to more where those would add a tenth to its span.
// It moves it only in the direction given.
func roundOutward(x float32, direction, span float64) float32 {
	const float32Digits = 9
	exact := float64(x)
	outward := show.RoundUp // which goes by magnitude
	if exact*direction < 0 {
		outward = show.RoundDown
	}
	for digits := 3; digits < float32Digits; digits++ {
		if float32(show.Round(exact, digits)) == x {
			return x
		}
		rounded := outward(exact, digits)
		if math.Abs(rounded) <= math.MaxFloat32 && (span == 0 || math.Abs(rounded-exact) <= span/10) {
			return float32(rounded)
		}
	}
	return x
}

// widenTo moves the ends of a range out as far as round numbers that hold [least, most].
func widenTo(low, high, least, most float32) (float32, float32) {
	span := float64(max(high, most)) - float64(min(low, least))
	if least < low {
		low = roundOutward(least, -1, span)
	}
	if most > high {
		high = roundOutward(most, 1, span)
	}
	return low, high
}
