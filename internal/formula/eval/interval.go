package eval

import (
	"math/big"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
)

// precise is a real number as an exact fraction, or else between two big floats.
type precise struct {
	exact     *big.Rat
	low, high *big.Float
	// missing says that there is no such number, and doubtful that more bits are needed to say anything.
	missing, doubtful bool
}

// maxFractionBits is the size from which a fraction gives way to an interval.
const maxFractionBits = 12_000

// arithmetic works on precise numbers at one size.
type arithmetic struct {
	bits uint
	// last says that no more bits will be tried, so what cannot be told apart is equal: sqrt(2)·sqrt(2) and 2.
	last bool
	// overflowed says that some number was cut down to 2^MaxExponent, so that the result means little.
	overflowed bool
}

func fraction(x *big.Rat) precise { return precise{exact: x} }
func whole(n int64) precise       { return fraction(big.NewRat(n, 1)) }

func (m *arithmetic) down() *big.Float {
	return new(big.Float).SetPrec(m.bits).SetMode(big.ToNegativeInf)
}
func (m *arithmetic) up() *big.Float {
	return new(big.Float).SetPrec(m.bits).SetMode(big.ToPositiveInf)
}

func (m *arithmetic) ends(x precise) (low, high *big.Float) {
	if x.exact != nil {
		return m.down().SetRat(x.exact), m.up().SetRat(x.exact)
	}
	return x.low, x.high
}

// between makes an interval. It keeps exponents small, since adding numbers costs as much as theirs differ.
func (m *arithmetic) between(low, high *big.Float) precise {
	for _, end := range []**big.Float{&low, &high} {
		exponent := (*end).MantExp(nil)
		if limited := min(max(exponent, -rounded.MaxExponent), rounded.MaxExponent); limited != exponent {
			*end = new(big.Float).SetMantExp(*end, limited-exponent)
			m.overflowed = true
		}
	}
	return precise{low: low, high: high}
}

func (m *arithmetic) exactly(x *big.Rat) precise {
	if x.Num().BitLen()+x.Denom().BitLen() > maxFractionBits {
		return m.between(m.ends(fraction(x)))
	}
	return fraction(x)
}

// sign returns the sign of x, if that is certain.
func (m *arithmetic) sign(x precise) (sign int, certain bool) {
	switch {
	case x.exact != nil:
		return x.exact.Sign(), true
	case x.low.Sign() == x.high.Sign():
		return x.low.Sign(), true
	}
	return 0, m.last
}

func (m *arithmetic) compare(a, b precise) (sign int, certain bool) {
	return m.sign(m.add(a, m.neg(b)))
}

func (m *arithmetic) neg(x precise) precise {
	if x.exact != nil {
		return fraction(new(big.Rat).Neg(x.exact))
	}
	return precise{low: new(big.Float).Neg(x.high), high: new(big.Float).Neg(x.low)}
}

func (m *arithmetic) abs(x precise) precise {
	switch sign, certain := m.sign(x); {
	case sign < 0:
		return m.neg(x)
	case !certain:
		return precise{low: new(big.Float), high: m.up().Sub(x.high, x.low)}
	}
	return x
}

func (m *arithmetic) add(a, b precise) precise {
	if a.exact != nil && b.exact != nil {
		return m.exactly(new(big.Rat).Add(a.exact, b.exact))
	}
	aLow, aHigh := m.ends(a)
	bLow, bHigh := m.ends(b)
	return m.between(m.down().Add(aLow, bLow), m.up().Add(aHigh, bHigh))
}

func (m *arithmetic) mul(a, b precise) precise {
	switch {
	case a.exact != nil && b.exact != nil:
		return m.exactly(new(big.Rat).Mul(a.exact, b.exact))
	case a.exact != nil && a.exact.Sign() == 0, b.exact != nil && b.exact.Sign() == 0:
		return whole(0)
	}
	aLow, aHigh := m.ends(a)
	bLow, bHigh := m.ends(b)
	var products []*big.Float
	for _, x := range []*big.Float{aLow, aHigh} {
		products = append(products, m.up().Mul(x, bLow), m.up().Mul(x, bHigh))
	}
	return m.around(products...)
}

// around encloses numbers that are each right but for their last bit or two.
func (m *arithmetic) around(values ...*big.Float) precise {
	low, high := values[0], values[0]
	for _, x := range values[1:] {
		if x.Cmp(low) < 0 {
			low = x
		}
		if x.Cmp(high) > 0 {
			high = x
		}
	}
	margin := func(x *big.Float) *big.Float {
		size := new(big.Float).Abs(x)
		return size.SetMantExp(size, 2-int(m.bits))
	}
	return m.between(m.down().Sub(low, margin(low)), m.up().Add(high, margin(high)))
}

func (m *arithmetic) div(a, b precise) precise {
	sign, certain := m.sign(b)
	switch {
	case sign == 0:
		return precise{missing: certain, doubtful: !certain}
	case b.exact != nil:
		return m.mul(a, fraction(new(big.Rat).Inv(b.exact)))
	}
	one := big.NewFloat(1)
	return m.mul(a, m.between(m.down().Quo(one, b.high), m.up().Quo(one, b.low)))
}

// exactRoot returns the square root of a fraction that is a square, and otherwise nil.
func exactRoot(x *big.Rat) *big.Rat {
	if x == nil || x.Sign() < 0 {
		return nil
	}
	root := new(big.Rat).SetFrac(new(big.Int).Sqrt(x.Num()), new(big.Int).Sqrt(x.Denom()))
	if new(big.Rat).Mul(root, root).Cmp(x) != 0 {
		return nil
	}
	return root
}

func (m *arithmetic) sqrt(x precise) precise {
	switch sign, certain := m.sign(x); {
	case sign < 0 || !certain:
		return precise{missing: certain, doubtful: !certain}
	case sign == 0:
		return whole(0)
	}
	if root := exactRoot(x.exact); root != nil {
		return fraction(root)
	}
	low, high := m.ends(x)
	return m.around(new(big.Float).SetPrec(m.bits+8).Sqrt(low), new(big.Float).SetPrec(m.bits+8).Sqrt(high))
}

func floorOf(x *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom())) }

func (m *arithmetic) floor(x precise) precise {
	if x.exact != nil {
		return fraction(floorOf(x.exact))
	}
	low, _ := x.low.Rat(nil)
	high, _ := x.high.Rat(nil)
	if above := floorOf(high); m.last || above.Cmp(floorOf(low)) == 0 {
		return fraction(above)
	}
	return precise{doubtful: true}
}

func (m *arithmetic) whole(op formula.Op, x precise) precise {
	negative, _ := m.sign(x)
	if op == formula.Ceil || op != formula.Floor && negative < 0 {
		if op == formula.Ceil {
			op = formula.Floor
		}
		if x = m.whole(op, m.neg(x)); x.doubtful {
			return x
		}
		return m.neg(x)
	}
	if op == formula.Round {
		x = m.add(x, fraction(big.NewRat(1, 2)))
	}
	return m.floor(x)
}

// middle returns one number that x may be.
func (m *arithmetic) middle(x precise) *big.Float {
	if sign, _ := m.sign(x); sign == 0 {
		return new(big.Float)
	}
	low, _ := m.ends(x)
	return low
}

// sharp reports whether x is known to 64 bits.
func (m *arithmetic) sharp(x precise) bool {
	if x.exact != nil || m.last {
		return true
	}
	width := m.up().Sub(x.high, x.low)
	return width.Sign() == 0 || x.low.Sign() != 0 && width.MantExp(nil) < x.low.MantExp(nil)-64
}
