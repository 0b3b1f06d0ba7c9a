package color

import (
	"iter"
	"math"
	"slices"

	"ulpscope/internal/program"
)

// sharedExponent is EXT_texture_shared_exponent: three counts of one step, which is 2^(exponent − 24).
type sharedExponent struct{}

const (
	countBits   = 9
	stepBias    = 24  // the exponent at which the step is 1
	lastBinade  = 31  // the greatest exponent
	float32Bias = 127 // of a float32's exponent field
	// fieldAtZero is the float32 exponent field of the brightest values that take the exponent 0, from 2^−16.
	fieldAtZero = float32Bias - 16
)

func step(exponent int) float64 { return math.Ldexp(1, exponent-stepBias) }

// count is exact, since the step is a power of two.
func count(x float32, exponent int) uint64 { return uint64(math.Round(float64(x) / step(exponent))) }

func exponentFor(brightness float32) int {
	exponent := max(int(math.Float32bits(brightness)>>23&0xFF)-fieldAtZero, 0)
	if count(brightness, exponent) == 1<<countBits {
		exponent++
	}
	return exponent
}

func (sharedExponent) encode(v RGB) uint64 {
	exponent := exponentFor(v.Brightness())
	code := uint64(exponent)
	for _, x := range slices.Backward(v[:]) {
		code = code<<countBits | count(x, exponent)
	}
	return code
}

func (sharedExponent) decode(code uint64) (v RGB) {
	exponent := int(code >> (3 * countBits) & lastBinade)
	for i := range v {
		v[i] = float32(float64(code>>(i*countBits)&(1<<countBits-1)) * step(exponent))
	}
	return v
}

// A dim channel can always be half a step off, which counts most against the dimmest colour that takes that step.
func (sharedExponent) suspects(low, high float32) iter.Seq[RGB] {
	brightnesses := []float32{low}
	for exponent := range lastBinade {
		if next := float32((1<<countBits - 0.5) * step(exponent)); low < next && next <= high {
			brightnesses = append(brightnesses, next)
		}
	}
	var colours []RGB
	for _, x := range brightnesses {
		halfStep := float32(step(min(exponentFor(x), lastBinade)) / 2)
		colours = append(colours, RGB{x, x, min(halfStep, x)})
	}
	return slices.Values(colours)
}

func (sharedExponent) tinted(_, _ float32) iter.Seq[float32] { return slices.Values([]float32(nil)) }

// powerOfTwo builds 2^k from its bits, given k's exponent field.
func powerOfTwo(field *program.Expr) *program.Expr { return field.Shl(23).FromBits() }

func (sharedExponent) encodeFormula(b *program.Block, channels []*program.Expr) {
	brightest := b.Let("brightest", channels[0])
	for _, x := range channels[1:] {
		b.When(x.Gt(brightest)).Set(brightest, x)
	}
	exponent := b.Let("exponent", brightest.Bits().Shr(23).Sub(fieldAtZero))
	b.When(exponent.Lt(0)).Set(exponent, 0)
	b.Note("2^(24 - exponent), so that each product below is exact.")
	scale := b.Let("scale", powerOfTwo(program.Integer(float32Bias+stepBias).Sub(exponent)))
	carry := b.Note("Rounding can need a tenth bit.").When(brightest.Mul(scale).Ge(1<<countBits - 0.5))
	carry.Set(exponent, exponent.Add(1))
	carry.Set(scale, scale.Mul(0.5))
	code := b.Let("code", exponent.To(program.U32))
	for _, x := range slices.Backward(channels) {
		b.Set(code, code.Shl(countBits).Join(x.Mul(scale).Away().To(program.U32)))
	}
	b.Return(code)
}

func (sharedExponent) decodeFormula(b *program.Block, code *program.Expr) {
	exponent := b.Let("exponent", code.Shr(3*countBits).Low(5).To(program.Int))
	size := b.Note("2^(exponent - 24).").Let("size", powerOfTwo(exponent.Add(float32Bias-stepBias)))
	var channels []*program.Expr
	for i, name := range []string{"red", "green", "blue"} {
		steps := code.Shr(i * countBits).Low(countBits).To(program.Int).To(program.F32)
		channels = append(channels, b.Let(name, steps.Mul(size)))
	}
	b.Return(program.Vector(channels...))
}
