package color

import (
	"math"
	"math/big"
	"sort"
	"sync"

	"ulpscope/internal/program"
)

// srgb is one channel of 8-bit sRGB, rounded in the encoded domain as if with real numbers.
type srgb struct{}

const (
	srgbTop = 255
	// lastStraight is the last code on the straight part of the curve, which ends at 0.04045 × 255 = 10.3.
	lastStraight = 10
)

// srgbTable holds each code's value, and the first input of each code from 1.
type srgbTable struct {
	values [srgbTop + 1]float32
	starts [srgbTop]float32
}

var srgbCurve = sync.OnceValue(func() *srgbTable {
	var table srgbTable
	for code := 1; code <= srgbTop; code++ {
		table.starts[code-1] = firstReaching(curveTest(2*code - 1))
		reaches := curveTest(2 * code)
		value := firstReaching(reaches)
		if reaches((float64(before(value)) + float64(value)) / 2) {
			value = before(value)
		}
		table.values[code] = value
	}
	return &table
})

// curveTest returns a test of whether x reaches the linear value of so many half codes.
// It is exact, since x ≥ b^2.4 just when x^5 ≥ b^12.
func curveTest(halves int) func(x float64) bool {
	v := big.NewRat(int64(halves), 2*srgbTop)
	if halves <= 2*lastStraight {
		limit := v.Quo(v, big.NewRat(1292, 100))
		return func(x float64) bool { return new(big.Rat).SetFloat64(x).Cmp(limit) >= 0 }
	}
	base := v.Quo(v.Add(v, big.NewRat(55, 1000)), big.NewRat(1055, 1000))
	above, below := power(base.Num(), 12), power(base.Denom(), 12)
	return func(x float64) bool {
		exact := new(big.Rat).SetFloat64(x)
		left, right := power(exact.Num(), 5), power(exact.Denom(), 5)
		return left.Mul(left, below).Cmp(right.Mul(right, above)) >= 0
	}
}

func power(n *big.Int, exponent int64) *big.Int {
	return new(big.Int).Exp(n, big.NewInt(exponent), nil)
}

// firstReaching is the least float32 up to 1 that passes a rising test.
func firstReaching(reaches func(float64) bool) float32 {
	pattern := sort.Search(int(math.Float32bits(1)), func(pattern int) bool {
		return reaches(float64(math.Float32frombits(uint32(pattern))))
	})
	return math.Float32frombits(uint32(pattern))
}

func (srgb) Encode(x float32) int64 {
	starts := &srgbCurve().starts
	return int64(sort.Search(srgbTop, func(i int) bool { return starts[i] > x }))
}

func (srgb) Decode(code int64) float32 { return srgbCurve().values[code] }

// Formula uses the tables, since a library's pow differs in its last bits from machine to machine.
func (srgb) Formula() program.Codec {
	return program.Codec{Size: 1, Width: 8, Max: 1, Encode: encodeSRGB, Decode: decodeSRGB}
}

func encodeSRGB(b *program.Block, x *program.Expr) {
	starts := b.Helpers().Table("starts", "The first linear value of each code from 1.", srgbCurve().starts[:])
	code := b.Note("Counts the starts that x reaches, by halving.").Let("code", program.Integer(0))
	stride := b.Let("stride", program.Integer(128))
	each := b.While(stride.Gt(0))
	trial := each.Let("trial", code.Add(stride))
	each.When(x.Ge(starts.At(trial.Sub(1).To(program.Index)))).Set(code, trial)
	each.Set(stride, stride.Shr(1))
	b.Return(code)
}

func decodeSRGB(b *program.Block, code *program.Expr) {
	levels := b.Helpers().Table("levels", "The linear value of each code.", srgbCurve().values[:])
	b.Return(levels.At(code.To(program.Index)))
}
