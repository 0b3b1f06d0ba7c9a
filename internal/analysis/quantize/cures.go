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

func (p *page) zeroCures() []*quant.Codec {
	if p.Overflows() {
		return p.overflowCures()
	}
	return inWidth(p.Codec, p.Min, p.Max, p.Width)
}

func (p *page) overflowCures() []*quant.Codec {
	return append(inWidth(p.Codec, p.Min, p.Max, int(p.Storage))[:1], p.WithBits(int(p.Storage)), quant.FitFixed(p.Min, p.Max, int(p.Storage)))
}

func (p *page) overshootCures() []*quant.Codec {
	var cures []*quant.Codec
	if p.Kind().Takes("steps") {
		cures = append(cures, p.WithSteps(p.Count-1), p.WithSteps(int64(float32(p.Count))), p.WithSteps(int64(quant.Next(float32(p.Count), -1))))
	}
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
	return append(cures, quant.FitPowerOfTwo(p.Min, p.Max, max(p.Width, 2), quant.Spacing(p.Min, p.Max)))
}

// widened lists codecs that reach all of [low, high], most like c first. A symmetric range stays symmetric.
func widened(c *quant.Codec, low, high float32) []*quant.Codec {
	if low != c.Min {
		low = roundOutward(low, -1)
	}
	if high != c.Max {
		high = roundOutward(high, 1)
	}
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

// roundOutward gives a new end of a range three digits, moving it only in the direction given.
func roundOutward(x float32, direction float64) float32 {
	if x == 0 {
		return 0
	}
	rounded := show.Round(float64(x), 3)
	if (float64(float32(rounded))-float64(x))*direction < 0 {
		unit := math.Pow10(int(math.Floor(math.Log10(math.Abs(float64(x))))) - 2)
		rounded = show.Round(rounded+float64(direction*unit), 3)
	}
	if math.Abs(rounded) > math.MaxFloat32 {
		return x
	}
	return float32(rounded)
}
