package quant

import (
	"math"

	"ulpscope/internal/ieee"
	"ulpscope/internal/program"
)

// layout is a float format of at most 32 bits. Its patterns are given without the sign bit.
type layout struct {
	usual
	name                    string
	expBits, fracBits, bias int
	signed, hasInf          bool
	largest                 int64 // the greatest finite value; patterns above it are infinity, if hasInf, then NaN
	overflow                int64 // what a greater value becomes: infinity, NaN, or largest where the format saturates
	nan                     int64 // the quiet NaN, or 0 if the format has none
}

func layoutOf(name string) (layout, error) {
	format, err := ieee.ParseFormat(name)
	if err != nil {
		return layout{}, refuse("format", "%v", err)
	}
	if format.Width() > 32 {
		return layout{}, refuse("format", "%s is %d bits wide, and a codec's format is at most 32. Try f16 or bf16.", format.Name, format.Width())
	}
	l := layout{name: format.Name, expBits: format.ExpBits, fracBits: format.FracBits, bias: format.Bias(), signed: !format.Unsigned}
	ones := int64(1)<<(l.expBits+l.fracBits) - 1
	switch format.Specials {
	case ieee.InfAndNaN:
		l.hasInf, l.overflow = true, ones>>l.fracBits<<l.fracBits
		l.largest, l.nan = l.overflow-1, l.overflow|1<<(l.fracBits-1)
	case ieee.NaNOnly:
		l.largest, l.overflow, l.nan = ones-1, ones, ones
	case ieee.NoSpecials:
		l.largest, l.overflow = ones, ones
	}
	return l, nil
}

func (l *layout) signBit() int64 {
	if !l.signed {
		return 0
	}
	return 1 << (l.expBits + l.fracBits)
}

// span returns the format's finite range, as far as float32 reaches.
func (l *layout) span() (low, high float32) {
	high = l.decode(l.largest)
	if !finite(high) {
		// The greatest float32 that does not round up to 2^128.
		high = math.Float32frombits(0x7F800000 - 1<<max(23-l.fracBits, 0))
	}
	if l.round(high) > l.largest {
		high = Next(high, -1) // the format is finer than float32, which rounded its largest value up
	}
	if l.signed {
		low = -high
	}
	return low, high
}

func (l *layout) rank(x float32) int64 {
	if negative(x) && !l.signed {
		return 0
	}
	return mirror(l.round(abs(x)), x)
}

// round gives the pattern nearest to x ≥ 0, ties to even.
func (l *layout) round(x float32) int64 {
	if x == 0 {
		return 0
	}
	if !finite(x) {
		return l.overflow
	}
	// As a double, every float32 is normal: 52 bits of fraction under an exponent biased by 1023.
	wide := int64(math.Float64bits(float64(x)))
	field := int(wide>>52) - 1023 + l.bias
	// Below the format's normals, each lower exponent drops one more bit.
	shift := min(52-l.fracBits+max(1-field, 0), 62)
	significand := wide&(1<<52-1) | 1<<52
	justUnderHalf := int64(1)<<(shift-1) - 1
	odd := significand >> shift & 1 // an odd result tips a tie upward
	kept := (significand + justUnderHalf + odd) >> shift
	// The leading one, and any carry, add themselves to the exponent's field.
	if pattern := int64(max(field-1, 0))<<l.fracBits + kept; pattern <= l.largest {
		return pattern
	}
	return l.overflow
}

func (l *layout) code(rank int64) int64 { return unmirror(rank) | rank>>63&l.signBit() }

func (l *layout) decode(code int64) float32 {
	pattern := code & (1<<(l.expBits+l.fracBits) - 1)
	var v float64
	switch field := max(int(pattern>>l.fracBits), 1); {
	case pattern <= l.largest:
		// A power of two beyond float64's range is far beyond float32's, so the nearest within it serves.
		power := math.Float64frombits(uint64(clamp(int64(field-l.bias-l.fracBits), -1022, 1023)+1023) << 52)
		v = float64(pattern-int64(field-1)<<l.fracBits) * power
	case l.hasInf && pattern == l.overflow:
		v = math.Inf(1)
	default:
		return float32(math.NaN())
	}
	if code&l.signBit() != 0 {
		v = -v
	}
	return float32(v)
}

func (l *layout) value(rank int64) float64 { return float64(l.decode(l.code(rank))) }

func (l *layout) isFloat32() bool { return l.expBits == 8 && l.fracBits == 23 }

func (l *layout) decodeFormula(b *program.Block, code *program.Expr) {
	if l.isFloat32() {
		b.Return(code.FromBits())
		return
	}
	sizeBits := l.expBits + l.fracBits
	pattern := b.Let("pattern", code.Low(sizeBits))
	lastNumber := l.largest
	if l.hasInf {
		lastNumber++
	}
	if lastNumber < 1<<sizeBits-1 {
		b.When(pattern.Gt(program.Hex(lastNumber))).Return(program.Float(math.NaN()))
	}
	exponent := b.Let("exponent", pattern.Shr(l.fracBits))
	b.When(exponent.Eq(0)).Set(exponent, 1)
	significand := b.Let("significand", pattern.Sub(exponent.Sub(1).Shl(l.fracBits)))
	power := exponent.Sub(l.bias + l.fracBits)
	if l.expBits > 9 {
		power = b.Clamp(b.Let("power", power), -300, 300) // already zero and infinity as a float32
	}
	size := b.Let("size", significand.To(program.F64).Scale(power).Step("Decode").To(program.F32))
	if l.hasInf {
		b.When(pattern.Eq(program.Hex(lastNumber))).Set(size, program.Float(math.Inf(1)))
	}
	if l.signed {
		size = program.Choose(code.Shr(sizeBits).Low(1).Ne(0), size.Neg(), size)
	}
	b.Return(size)
}

func (l *layout) reach(*Codec) (low, high float64) {
	largest := float64(l.decode(l.largest))
	return -largest, largest
}

func (l *layout) stepAt(_ *Codec, x float32) float64 {
	subnormalStep := math.Ldexp(1, max(1-l.bias-l.fracBits, -149))
	return max(math.Ldexp(Gap(x), 23-l.fracBits), subnormalStep)
}

var formatsByWidth = map[int][]string{8: {"e4m3fn", "e5m2"}, 11: {"uf11"}, 16: {"f16", "bf16"}, 19: {"tf32"}, 32: {"f32"}}

// usualFormats returns the well-known formats of a width, as codecs of the named kind.
func usualFormats(kind string, c *Codec, width int) (found []*Codec) {
	for _, format := range formatsByWidth[width] {
		found = append(found, Valid(Spec{Codec: kind, Format: format, Min: c.Min, Max: c.Max}))
	}
	return found
}

// useLayout declares the facts of a codec whose codes are a format's patterns.
func (c *Codec) useLayout(format string) (layout, error) {
	l, err := layoutOf(format)
	c.ExpBits, c.FracBits = l.expBits, l.fracBits
	c.Width = l.expBits + l.fracBits
	if l.signed {
		c.Width++
	}
	c.Highest, c.nanCode = 1<<c.Width-1, l.nan
	return l, err
}
