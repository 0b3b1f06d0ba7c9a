package eval

import (
	"math/big"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
)

// apply is one operation in real numbers.
func (m *arithmetic) apply(n *formula.Node, args []precise) precise {
	needed := args
	if n.Op == formula.Select {
		needed = args[:1]
	}
	for _, arg := range needed {
		if arg.missing {
			return arg
		}
	}
	for _, arg := range needed {
		if arg.doubtful {
			return arg
		}
	}
	a, b := args[0], args[min(1, len(args)-1)]
	switch n.Op {
	case formula.Neg:
		return m.neg(a)
	case formula.Abs:
		return m.abs(a)
	case formula.Sqrt:
		return m.sqrt(a)
	case formula.Floor, formula.Ceil, formula.Trunc, formula.Round:
		return m.whole(n.Op, a)
	case formula.Add:
		return m.add(a, b)
	case formula.Sub:
		return m.add(a, m.neg(b))
	case formula.Mul:
		return m.mul(a, b)
	case formula.Div:
		return m.div(a, b)
	case formula.FMA:
		return m.add(m.mul(a, b), args[2])
	case formula.Fmod:
		return m.fmod(a, b)
	case formula.Call:
		return m.call(n.Func, a, b)
	case formula.Convert:
		return a
	}
	return m.decide(n.Op, args)
}

// decide does the operations that turn on a sign.
func (m *arithmetic) decide(op formula.Op, args []precise) precise {
	sign, certain := m.sign(args[0])
	if op != formula.Select {
		sign, certain = m.compare(args[0], args[1])
	}
	switch {
	case !certain:
		return precise{doubtful: true}
	case op.Compares():
		return whole(int64(truth(op.Holds(sign))))
	case op == formula.Select && sign == 0:
		return args[2]
	case op == formula.Select, op == formula.Min && sign > 0, op == formula.Max && sign < 0:
		return args[1]
	}
	return args[0]
}

func (x precise) usable() bool { return !x.missing && !x.doubtful }

func (m *arithmetic) fmod(a, b precise) precise {
	count := m.div(a, b)
	if count.usable() {
		count = m.whole(formula.Trunc, count)
	}
	if !count.usable() {
		return count
	}
	return m.add(a, m.neg(m.mul(count, b)))
}

func (m *arithmetic) pi() precise { return m.around(rounded.Pi(m.bits)) }

// monotone encloses a function that only rises or only falls across x.
func (m *arithmetic) monotone(f rounded.Func, x precise) precise {
	low, high := m.ends(x)
	values := []*big.Float{f.Big(low, nil, m.bits)}
	if low.Cmp(high) != 0 {
		values = append(values, f.Big(high, nil, m.bits))
	}
	if exponent := values[0].MantExp(nil); max(exponent, -exponent) >= rounded.MaxExponent {
		m.overflowed = true
	}
	return m.around(values...)
}

// wave encloses a sine or cosine, whose slope is never above 1.
func (m *arithmetic) wave(f rounded.Func, x precise) precise {
	low, high := m.ends(x)
	width := m.up().Sub(high, low)
	return m.add(m.around(f.Big(low, nil, m.bits)), precise{low: new(big.Float).Neg(width), high: width})
}

func (m *arithmetic) call(f rounded.Func, x, y precise) precise {
	sign, certain := m.sign(x)
	if !certain {
		return precise{doubtful: true}
	}
	if sign == 0 {
		x = whole(0)
	}
	switch f {
	case rounded.Exp, rounded.Cos, rounded.Exp2:
		if sign == 0 || f == rounded.Exp2 && x.exact != nil && x.exact.IsInt() {
			return m.pow(whole(2), x)
		}
	case rounded.Log, rounded.Log2:
		if sign <= 0 {
			return precise{missing: true}
		}
	case rounded.Asin, rounded.Acos:
		beyond, certain := m.compare(m.abs(x), whole(1))
		if beyond > 0 || !certain {
			return precise{missing: certain, doubtful: !certain}
		}
		if beyond == 0 {
			x = whole(int64(sign))
		}
	case rounded.Rsqrt:
		if x = m.sqrt(x); !x.usable() {
			return x
		}
		return m.div(whole(1), x)
	case rounded.Tan:
		return m.div(m.wave(rounded.Sin, x), m.wave(rounded.Cos, x))
	case rounded.Atan2:
		return m.atan2(x, y)
	case rounded.Pow:
		return m.pow(x, y)
	}
	if f == rounded.Sin || f == rounded.Cos {
		return m.wave(f, x)
	}
	return m.monotone(f, x)
}

// atan2 follows C in giving 0 at the origin.
func (m *arithmetic) atan2(y, x precise) precise {
	rise, _ := m.sign(y)
	run, certain := m.sign(x)
	switch {
	case !certain:
		return precise{doubtful: true}
	case run == 0:
		return m.mul(m.pi(), fraction(big.NewRat(int64(rise), 2)))
	}
	angle := m.monotone(rounded.Atan, m.div(y, x))
	switch {
	case run > 0:
		return angle
	case rise < 0:
		return m.add(angle, m.neg(m.pi()))
	}
	return m.add(angle, m.pi())
}

func (m *arithmetic) pow(x, y precise) precise {
	sign, _ := m.sign(x)
	powerSign, certain := m.sign(y)
	switch {
	case !certain:
		return precise{doubtful: true}
	case powerSign == 0:
		return whole(1)
	case sign == 0:
		return precise{exact: new(big.Rat), missing: powerSign < 0}
	case sign < 0:
		return m.powOfNegative(x, y)
	}
	if power := exactPower(x.exact, y.exact); power != nil {
		return fraction(power)
	}
	return m.monotone(rounded.Exp, m.mul(y, m.monotone(rounded.Log, x)))
}

func (m *arithmetic) powOfNegative(x, y precise) precise {
	count := m.floor(y)
	if count.doubtful {
		return count
	}
	if rest, certain := m.compare(y, count); rest != 0 || !certain {
		return precise{missing: certain, doubtful: !certain}
	}
	size := m.pow(m.neg(x), count)
	if count.exact.Num().Bit(0) == 1 {
		return m.neg(size)
	}
	return size
}

// exactPower returns x^y where it is a fraction of modest size that square roots and products reach, and otherwise nil.
func exactPower(x, y *big.Rat) *big.Rat {
	for x != nil && y != nil && y.Denom().Bit(0) == 0 {
		x, y = exactRoot(x), new(big.Rat).Add(y, y)
	}
	if x == nil || y == nil || !y.IsInt() || y.Num().BitLen() > 12 {
		return nil
	}
	count := new(big.Int).Abs(y.Num())
	if int(count.Int64())*(x.Num().BitLen()+x.Denom().BitLen()) > maxFractionBits {
		return nil
	}
	power := new(big.Rat).SetFrac(new(big.Int).Exp(x.Num(), count, nil), new(big.Int).Exp(x.Denom(), count, nil))
	if y.Sign() < 0 {
		power.Inv(power)
	}
	return power
}
