package pick

import (
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/quant"
)

// family is one way to choose a codec's parameters: a row of the results.
type family struct {
	label string
	// fit returns the family's best tries within width bits. It may use keep, and need not honour it.
	fit func(d Demand, width int, keep []float32) []*quant.Codec
}

const zeroPointFamily = "Scale and zero point"

// families is in order of preference, plainest first. magnitude is absent because with its sign bit counted it
// is symmetric; angle, because its error is measured around a circle.
var families = []family{
	{"Range", func(d Demand, width int, keep []float32) []*quant.Codec {
		return d.asResolution(quant.FitRange(d.Min, d.Max, width, keep...))
	}},
	{"Range, keeping zero", func(d Demand, width int, keep []float32) []*quant.Codec {
		if d.Min >= 0 || d.Max <= 0 || slices.Contains(d.Keep, 0) {
			return nil
		}
		return d.asResolution(quant.FitRange(d.Min, d.Max, width, append([]float32{0}, keep...)...))
	}},
	{"Unsigned normalized", func(d Demand, width int, _ []float32) []*quant.Codec {
		return d.normalized("unorm", 0, width)
	}},
	{"Signed normalized", func(d Demand, width int, _ []float32) []*quant.Codec {
		return d.normalized("snorm", -1, width)
	}},
	{"Symmetric", func(d Demand, width int, _ []float32) []*quant.Codec {
		return d.build(quant.Spec{Codec: "symmetric", Bits: int64(width)})
	}},
	{"Fixed, power of two", func(d Demand, width int, _ []float32) []*quant.Codec {
		return []*quant.Codec{quant.FitPowerOfTwo(d.Min, d.Max, width, 0)}
	}},
	{"Fixed point", func(d Demand, width int, keep []float32) []*quant.Codec {
		return []*quant.Codec{quant.FitFixed(d.Min, d.Max, width, keep...)}
	}},
	{zeroPointFamily, func(d Demand, width int, keep []float32) []*quant.Codec {
		fits := d.zeroPoints(width, keep)
		for i, c := range fits {
			if c != nil && d.Library == "tflite" {
				spec, qmin := c.Spec, int64(-1)<<(width-1)
				spec.Codec, spec.ZeroPoint, spec.QMin, spec.QMax = "affine-tflite", c.ZeroPoint+qmin-c.QMin, qmin, ^qmin
				fits[i], _ = quant.New(spec)
			}
		}
		return fits
	}},
	{"Range, rounded down", func(d Demand, width int, _ []float32) []*quant.Codec {
		return d.build(quant.Spec{Codec: "range-floor", Bits: int64(width)})
	}},
	{"Standard float", func(d Demand, width int, _ []float32) []*quant.Codec {
		return d.floats(standardFormats[width]...)
	}},
	{"Custom float", func(d Demand, width int, _ []float32) []*quant.Codec {
		var formats []string
		// Nine exponent bits make every float32 normal, so more cannot help.
		for exponent := 2; exponent <= min(9, width-2); exponent++ {
			formats = append(formats, fmt.Sprintf("e%dm%d", exponent, width-1-exponent))
		}
		return slices.DeleteFunc(d.floats(formats...), func(c *quant.Codec) bool { return slices.Contains(standardFormats[width], c.Format) })
	}},
	{"Half float (meshoptimizer)", func(d Demand, width int, _ []float32) []*quant.Codec {
		if width != 16 {
			return nil
		}
		return d.build(quant.Spec{Codec: "half-meshopt"})
	}},
	{"Fewer mantissa bits", func(d Demand, width int, _ []float32) []*quant.Codec {
		return d.build(quant.Spec{Codec: "mantissa", KeepBits: int64(width - 9)})
	}},
}

var standardFormats = map[int][]string{
	4: {"e2m1fn"}, 6: {"e2m3fn", "e3m2fn"}, 8: {"e4m3fn", "e5m2"}, 10: {"uf10"}, 11: {"uf11"},
	16: {"f16", "bf16"}, 19: {"tf32"}, 32: {"f32"},
}

// Library is a body of shipped code. Each codec says which have it, in quant.Kind.ShippedIn.
type Library struct {
	Name, Label string
}

// Libraries lists what a search can be limited to.
var Libraries = []Library{
	{"serialize", "serialize"}, {"lidgren", "Lidgren"}, {"mirror", "Mirror"}, {"mirage", "Mirage"},
	{"tflite", "TensorFlow Lite Micro"}, {"meshoptimizer", "meshoptimizer"}, {"monogame", "MonoGame"},
}

// allows reports whether the demand admits codecs of c's kind and width.
func (d Demand) allows(c *quant.Codec) bool {
	if d.Clamping && !Clamps(c) {
		return false
	}
	if !slices.ContainsFunc(Libraries, func(l Library) bool { return l.Name == d.Library }) {
		return true
	}
	widths, shipped := c.Kind().ShippedIn[d.Library]
	return shipped && (widths == nil || slices.Contains(widths, c.Width))
}

// Clamps reports whether every input, in range or not, gets a code that fits c's width.
func Clamps(c *quant.Codec) bool { return !c.Kind().Unclamped }

// build returns the codec over the demand's range, or nothing if it is refused.
func (d Demand) build(spec quant.Spec) []*quant.Codec {
	spec.Min, spec.Max = d.Min, d.Max
	if c, err := quant.New(spec); err == nil {
		return []*quant.Codec{c}
	}
	return nil
}

// zeroPoints returns the affine codec that covers the range, and one that clamps at its ends if that may do better:
// by much, or by being exact where the other has a margin against rounding.
func (d Demand) zeroPoints(width int, keep []float32) []*quant.Codec {
	covering := quant.FitZeroPoint(d.Min, d.Max, width, keep...)
	clamped, worst := quant.FitClamped(d.Min, d.Max, width, keep...)
	if covering == nil || worst < covering.Step/2*(1-0x1p-10) || worst < covering.Step/2 && worst == math.Abs(clamped.Miss(d.Min)) {
		return []*quant.Codec{covering, clamped}
	}
	return []*quant.Codec{covering}
}

func (d Demand) floats(formats ...string) (built []*quant.Codec) {
	for _, format := range formats {
		built = append(built, d.build(quant.Spec{Codec: "float", Format: format})...)
	}
	return built
}

func (d Demand) normalized(name string, low float32, width int) []*quant.Codec {
	if d.Min < low || d.Max > 1 || low < 0 && d.Min >= 0 {
		return nil
	}
	return d.build(quant.Spec{Codec: name, Bits: int64(width), TiesEven: d.Library == "monogame"})
}

// asResolution restates a range codec for serialize, whose callers give a resolution and not a number of steps.
func (d Demand) asResolution(c *quant.Codec) []*quant.Codec {
	if c == nil || d.Library != "serialize" {
		return []*quant.Codec{c}
	}
	return d.build(quant.Spec{Codec: "range", Resolution: c.AsResolution()})
}
