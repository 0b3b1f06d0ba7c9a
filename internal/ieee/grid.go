package ieee

import "math/big"

// A value's ordinal counts the values from zero up to its magnitude: it is the exponent field and the fraction side
// by side. The infinity follows the largest finite value.

func (v Value) ordinal() *big.Int {
	n := shifted(big.NewInt(int64(max(v.ExponentField(), 1)-1)), v.format.FracBits)
	return n.Add(n, v.Significand())
}

func (f Format) fromOrdinal(neg bool, n *big.Int) Value {
	field := int(shifted(n, -f.FracBits).Int64())
	significand := lowBits(n, f.FracBits)
	if f.IntegerBit && field != 0 {
		significand.SetBit(significand, f.FracBits, 1)
	}
	return f.FromFields(neg, field, significand)
}

// topOrdinal is the first ordinal whose exponent field has every bit set.
func (f Format) topOrdinal() *big.Int { return shifted(big.NewInt(int64(f.topField())), f.FracBits) }

func (f Format) maxOrdinal() *big.Int {
	n := ones(f.ExpBits + f.FracBits)
	switch f.Specials {
	case InfAndNaN:
		return n.Sub(f.topOrdinal(), one)
	case NaNOnly:
		return n.Sub(n, one)
	}
	return n
}

// Zero returns +0 or −0.
func (f Format) Zero(neg bool) Value {
	if !neg {
		return Value{format: f}
	}
	return f.fromOrdinal(neg, new(big.Int))
}

// Max returns the largest finite value.
func (f Format) Max() Value { return f.fromOrdinal(false, f.maxOrdinal()) }

// MinNormal returns the smallest positive normal value.
func (f Format) MinNormal() Value { return f.fromOrdinal(false, shifted(one, f.FracBits)) }

// MinSubnormal returns the smallest positive value.
func (f Format) MinSubnormal() Value { return f.fromOrdinal(false, one) }

// Next returns the least value above v: IEEE 754's nextUp. A NaN, and the top of a format, come back as they are.
func (v Value) Next() Value { return v.step(false) }

// Previous returns the greatest value below v: IEEE 754's nextDown.
// A NaN, and the bottom of a format, come back as they are.
func (v Value) Previous() Value { return v.step(true) }

func (v Value) step(down bool) Value {
	if next, ok := v.stepInWord(down); ok {
		return next
	}
	return v.stepBig(down)
}

func (v Value) stepBig(down bool) Value {
	f, class := v.format, v.Class()
	n := v.ordinal()
	switch {
	case class == ClassNaN, class == ClassZero && down && f.Unsigned:
		return v
	case class == ClassZero:
		return f.fromOrdinal(down, one)
	case v.Negative() != down:
		return f.fromOrdinal(v.Negative(), n.Sub(n, one))
	case class == ClassInfinite, f.Specials != InfAndNaN && n.Cmp(f.maxOrdinal()) == 0:
		return v
	}
	return f.fromOrdinal(down, n.Add(n, one))
}

// Gap returns the distance from |v| to the next value up; at the largest finite value, the gap of its binade.
// It is nil unless v is finite.
func (v Value) Gap() *big.Rat {
	if !v.IsFinite() {
		return nil
	}
	return Pow2(v.lastPlace())
}

// FirstGapAbove returns the least magnitude whose gap exceeds tolerance, and false if no finite value's does.
func (f Format) FirstGapAbove(tolerance *big.Rat) (Value, bool) {
	if tolerance.Sign() <= 0 {
		return f.Zero(false), true
	}
	exp := Log2(tolerance) + 1 + f.FracBits
	switch {
	case exp <= f.MinExp():
		return f.Zero(false), true
	case exp > f.MaxExp():
		return f.Max(), false
	}
	return f.fromOrdinal(false, shifted(big.NewInt(int64(exp+f.Bias())), f.FracBits)), true
}

// Log2 returns the exponent of the greatest power of two that does not exceed |x|, which must not be zero.
func Log2(x *big.Rat) int { return log2(x.Num(), x.Denom()) }

func log2(num, den *big.Int) int {
	exp := num.BitLen() - den.BitLen()
	if shifted(num, max(-exp, 0)).CmpAbs(shifted(den, max(exp, 0))) < 0 {
		exp--
	}
	return exp
}
