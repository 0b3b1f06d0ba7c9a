package rounded

import (
	"math"
	"math/big"
	"math/bits"
	"sync"
)

// MaxExponent limits Big's exponentials to 2^±MaxExponent, far outside every format: they stop there.
const MaxExponent = 20_000

// Big returns f within a relative 2^−prec. The arguments are finite and inside f's domain; Pow's base is positive.
func (f Func) Big(x, y *big.Float, prec uint) *big.Float {
	w := working(prec + 64)
	switch f {
	case Exp:
		return w.exp(x)
	case Exp2:
		return w.exp(w.mul(x, w.ln2()))
	case Log:
		return w.log(x)
	case Log2:
		return w.quo(w.log(x), w.ln2())
	case Sin:
		return w.sin(x, 0)
	case Cos:
		return w.sin(x, 1)
	case Tan:
		return w.quo(w.sin(x, 0), w.sin(x, 1))
	case Asin:
		return w.atan2(x, w.otherLeg(x))
	case Acos:
		return w.atan2(w.otherLeg(x), x)
	case Atan:
		return w.atan2(x, bigOne)
	case Atan2:
		return w.atan2(x, y)
	case Pow:
		return w.exp(w.mul(y, w.log(x)))
	}
	return w.quo(bigOne, w.float().Sqrt(x))
}

// Pi returns π within a relative 2^−prec.
func Pi(prec uint) *big.Float { return working(prec + 2).pi() }

var bigOne = big.NewFloat(1)

// working is the number of bits that intermediate results keep.
type working uint

func (w working) float() *big.Float              { return new(big.Float).SetPrec(uint(w)) }
func (w working) whole(n int) *big.Float         { return w.float().SetInt64(int64(n)) }
func (w working) add(a, b *big.Float) *big.Float { return w.float().Add(a, b) }
func (w working) sub(a, b *big.Float) *big.Float { return w.float().Sub(a, b) }
func (w working) mul(a, b *big.Float) *big.Float { return w.float().Mul(a, b) }
func (w working) quo(a, b *big.Float) *big.Float { return w.float().Quo(a, b) }

func shifted(x *big.Float, by int) *big.Float { return new(big.Float).SetMantExp(x, by) }

// negligible reports whether adding term would not change sum.
func (w working) negligible(term, sum *big.Float) bool {
	return term.Sign() == 0 || term.MantExp(nil) < sum.MantExp(nil)-int(w)
}

// constant keeps a number at sizes that are powers of two, so that its digits do not depend on who asked before.
type constant struct{ bySize sync.Map }

func (c *constant) at(w working, compute func(working) *big.Float) *big.Float {
	size := working(1) << bits.Len(uint(w))
	value, ok := c.bySize.Load(size)
	if !ok {
		value, _ = c.bySize.LoadOrStore(size, compute(size+32))
	}
	return w.float().Set(value.(*big.Float))
}

var knownPi, knownLn2 constant

// pi follows Gauss and Legendre: each round doubles the digits.
func (w working) pi() *big.Float {
	return knownPi.at(w, func(w working) *big.Float {
		a, b := w.whole(1), w.float().Sqrt(big.NewFloat(0.5))
		t := big.NewFloat(0.25)
		for round := range bits.Len(uint(w)) {
			mean := shifted(w.add(a, b), -1)
			b = w.float().Sqrt(w.mul(a, b))
			step := w.sub(a, mean)
			t = w.sub(t, shifted(w.mul(step, step), round))
			a = mean
		}
		return w.quo(w.mul(a, b), t)
	})
}

func (w working) ln2() *big.Float {
	return knownLn2.at(w, func(w working) *big.Float { return shifted(w.oddSeries(w.quo(bigOne, w.whole(3)), false), 1) })
}

// oddSeries sums z + z³/3 + z⁵/5 …, which is atanh, or with alternating signs atan.
func (w working) oddSeries(z *big.Float, alternating bool) *big.Float {
	square := w.mul(z, z)
	if alternating {
		square.Neg(square)
	}
	sum, power := w.float().Set(z), w.mul(z, square)
	for n := 3; !w.negligible(power, sum); n += 2 {
		sum.Add(sum, w.quo(power, big.NewFloat(float64(n))))
		power = w.mul(power, square)
	}
	return sum
}

func (w working) exp(x *big.Float) *big.Float {
	rough, _ := x.Float64()
	doublings := math.Round(rough / math.Ln2)
	if math.Abs(doublings) > MaxExponent {
		return shifted(w.whole(1), int(math.Copysign(MaxExponent, doublings)))
	}
	const halvings = 12
	r := shifted(w.sub(x, w.mul(w.ln2(), big.NewFloat(doublings))), -halvings)
	sum, term := w.whole(1), r
	for n := 2; !w.negligible(term, sum); n++ {
		sum.Add(sum, term)
		term = w.quo(w.mul(term, r), big.NewFloat(float64(n)))
	}
	for range halvings {
		sum = w.mul(sum, sum)
	}
	return shifted(sum, int(doublings))
}

func (w working) log(x *big.Float) *big.Float {
	m := new(big.Float)
	exponent := x.MantExp(m)
	if m.Cmp(big.NewFloat(0.7)) < 0 {
		m = shifted(m, 1)
		exponent--
	}
	ofMantissa := shifted(w.oddSeries(w.quo(w.sub(m, bigOne), w.add(m, bigOne)), false), 1)
	return w.add(ofMantissa, w.mul(w.ln2(), w.whole(exponent)))
}

// quarterTurns splits x into whole quarter turns, modulo four, and a rest of at most an eighth of a turn.
func (w working) quarterTurns(x *big.Float) (turns int, rest *big.Float) {
	// The rest can be as small as x's own last bit, and a little smaller by luck.
	wide := w + working(max(x.MantExp(nil), 0)) + working(x.MinPrec()) + 64
	quarter := shifted(wide.pi(), -1)
	count, _ := wide.add(wide.quo(x, quarter), big.NewFloat(float64(x.Sign())/2)).Int(nil)
	rest = w.sub(x, wide.mul(quarter, wide.float().SetInt(count)))
	return int(count.And(count, big.NewInt(3)).Int64()), rest
}

// sin returns the sine of x plus so many quarter turns.
func (w working) sin(x *big.Float, ahead int) *big.Float {
	turns, r := w.quarterTurns(x)
	turns += ahead
	term, n := r, 1
	if turns&1 == 1 {
		term, n = w.whole(1), 0
	}
	square := w.mul(r, r)
	sum := w.float().Set(term)
	for ; ; n += 2 {
		term = w.quo(w.mul(term, square), big.NewFloat(float64(-(n+1)*(n+2))))
		if w.negligible(term, sum) {
			break
		}
		sum.Add(sum, term)
	}
	if turns&2 != 0 {
		sum.Neg(sum)
	}
	return sum
}

// otherLeg returns sqrt(1 − x²).
func (w working) otherLeg(x *big.Float) *big.Float {
	return w.float().Sqrt(w.mul(w.sub(bigOne, x), w.add(bigOne, x)))
}

func (w working) atan2(y, x *big.Float) *big.Float {
	rise, run := new(big.Float).Abs(y), new(big.Float).Abs(x)
	var angle *big.Float
	switch {
	case rise.Sign() == 0:
		angle = w.float()
	case rise.Cmp(run) > 0:
		angle = w.sub(shifted(w.pi(), -1), w.atan(w.quo(run, rise)))
	default:
		angle = w.atan(w.quo(rise, run))
	}
	if x.Sign() < 0 {
		angle = w.sub(w.pi(), angle)
	}
	if y.Sign() < 0 {
		angle.Neg(angle)
	}
	return angle
}

// atan takes a z from 0 to 1, and halves the angle until the series is quick.
func (w working) atan(z *big.Float) *big.Float {
	halvings := 0
	for ; z.Sign() != 0 && z.MantExp(nil) > -3; halvings++ {
		z = w.quo(z, w.add(bigOne, w.float().Sqrt(w.add(bigOne, w.mul(z, z)))))
	}
	return shifted(w.oddSeries(z, true), halvings)
}
