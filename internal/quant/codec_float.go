package quant

import (
	"math"
	"sort"

	"ulpscope/internal/program"
)

var floatKind = &Kind{
	Name: "float", Label: "Smaller float",
	Purpose:   "Keeps the same relative precision at every size, for values with no useful bounds.",
	Matches:   "Same bits as IEEE 754 conversion, rounding to nearest even.",
	Params:    []string{"format"},
	Defaults:  Spec{Format: "f32"},
	Floating:  true,
	FewWidths: true,
	derive:    deriveFloat,
	build:     buildFloat,
}

// deriveFloat makes the format's finite values the default range.
func deriveFloat(s *Spec, given func(string) bool) error {
	l, err := layoutOf(s.Format)
	if err != nil {
		return err
	}
	s.Format = l.name
	low, high := l.span()
	if !given("min") {
		s.Min = low
	}
	if !given("max") {
		s.Max = high
	}
	s.orderEnds(given)
	return nil
}

func buildFloat(c *Codec) (scheme, error) {
	l, err := c.useLayout(c.Format)
	if err != nil {
		return nil, err
	}
	c.Format = l.name
	if c.Min < 0 && !l.signed {
		return nil, refuse("min", "%s has no sign bit, and min is negative. Use a min of 0 or more, or a signed format such as f16.", c.Format)
	}
	return &smallFloat{l}, nil
}

type smallFloat struct{ layout }

// overflowsAt returns the least positive float32 that gets the format's overflow pattern.
func (s *smallFloat) overflowsAt() float32 {
	const infinity = 0x7F800000
	at := sort.Search(infinity, func(pattern int) bool {
		return s.round(math.Float32frombits(uint32(pattern))) == s.overflow
	})
	return math.Float32frombits(uint32(at))
}

// encodeFormula counts the steps of the input's binade in a double, where that is exact, and rounds the count.
func (s *smallFloat) encodeFormula(b *program.Block, x *program.Expr) {
	b.When(x.IsNaN()).Return(program.Integer(program.Hex(s.nan)))
	if s.isFloat32() {
		b.Return(x.Bits())
		return
	}
	bits, size := b.Let("bits", x.Bits()), x
	withSign := func(pattern *program.Expr) *program.Expr { return pattern }
	if s.signed {
		sign := b.Let("sign", bits.Shr(31).Shl(s.expBits+s.fracBits))
		withSign = func(pattern *program.Expr) *program.Expr { return sign.Join(pattern) }
		size = b.Let("size", x.Abs())
	} else {
		b.Note("The format has no sign.")
		b.When(bits.Shr(31).Ne(0)).Return(program.Integer(0).Step("Clamp"))
	}
	tooLarge := program.Integer(program.Hex(s.overflow)).Step("Overflow")
	b.When(size.Ge(s.overflowsAt())).Return(withSign(tooLarge))

	lowest := 1 - s.bias
	exponent := b.Let("exponent", bits.Shr(23).Low(8).Sub(127))
	if s.expBits > 8 {
		b.When(size.Eq(0)).Return(withSign(program.Integer(0)))
		b.Note("A subnormal float32 is normal in this format.")
		b.When(exponent.Eq(-127)).Set(exponent, size.Mul(1<<24).Bits().Shr(23).Sub(127+24))
	} else {
		b.When(exponent.Lt(lowest)).Set(exponent, lowest)
	}
	b.Note("Rounding up past the significand's top carries into the exponent, as it should.")
	steps := size.To(program.F64).Scale(program.Integer(s.fracBits).Sub(exponent)).Step("Count steps")
	significand := b.Let("significand", steps.Even().Step("Round"))
	b.Return(withSign(exponent.Sub(lowest).Shl(s.fracBits).Add(significand)))
}

var formatWords = map[string]string{"f16": "a half float", "bf16": "bfloat16", "f32": "a plain float32"}

func (s *smallFloat) describe(*Codec) string {
	if words, ok := formatWords[s.name]; ok {
		return words
	}
	return "the float format " + s.name
}

func (s *smallFloat) resized(c *Codec, width int) []*Codec { return usualFormats(c.Codec, c, width) }
