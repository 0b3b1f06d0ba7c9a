package rounded

import "math"

// wideError bounds the relative error of the Pair functions, a few dozen operations each.
const wideError = 0x1p-97

var one = Pair{Hi: 1}

// Wide is Fast with twice the digits.
func (f Func) Wide(x, y Pair) (value Pair, slack float64) {
	if !ordinary(x.Hi) || !ordinary(y.Hi) {
		return Pair{}, noAnswer
	}
	t := tables()
	switch f {
	case Exp:
		return t.wideExp(x)
	case Exp2:
		return t.wideExp(x.Mul(t.ln2))
	case Log:
		value = t.wideLog(x)
	case Log2:
		value = t.wideLog(x).Div(t.ln2)
	case Sin, Cos, Tan:
		value, slack = t.wideTrig(f, x)
	case Asin:
		value = t.wideAtan2(x, otherLeg(x))
	case Acos:
		value = t.wideAtan2(otherLeg(x), x)
	case Atan:
		value = t.wideAtan2(x, one)
	case Atan2:
		value = t.wideAtan2(x, y)
	case Pow:
		if x.Hi < 0 && y.Lo != 0 {
			return Pair{}, noAnswer
		}
		value, slack = t.wideExp(y.Mul(t.wideLog(x.Abs())))
		return value.scaled(powSign(x.Hi, y.Hi)), slack
	case Rsqrt:
		value = one.Div(x.Sqrt())
	}
	return value, step(slack, math.Abs(value.Hi), wideError)
}

func otherLeg(x Pair) Pair { return one.Sub(x).Mul(one.Add(x)).Sqrt() }

// series sums terms[0] + terms[stride]·x + terms[2·stride]·x² …. The terms from the rough one on are too small to need
// more than float64.
func series(x Pair, terms []Pair, stride, rough int) Pair {
	i := (len(terms) - 1) / stride
	var tail float64
	for ; i >= rough; i-- {
		tail = step(terms[i*stride].Hi, x.Hi, tail)
	}
	sum := Pair{Hi: tail}
	for ; i >= 0; i-- {
		// Each term outweighs all that follow, so nothing cancels and the short addition is enough.
		term, rest := terms[i*stride], sum.Mul(x)
		sum = orderedSum(term.Hi, rest.Hi)
		sum = orderedSum(sum.Hi, sum.Lo+(term.Lo+rest.Lo))
	}
	return sum
}

func (t *lookup) wideExp(x Pair) (value Pair, slack float64) {
	if x.Hi < -maxExp {
		return Pair{}, 0x1p-890
	}
	if !(x.Hi <= maxExp) {
		return Pair{}, noAnswer
	}
	count := nearestWhole(float64(x.Hi * (steps / math.Ln2)))
	r := x.Sub(t.ln2.Mul(Pair{Hi: count / steps}))
	n := int(count)
	value = t.exp2[n&(steps-1)].Mul(series(r, t.overFactorial[:12], 1, 6)).scaled(pow2(n >> 6))
	// The result's relative error is its argument's absolute error.
	return value, float64(float64(value.Hi*wideError) * (1 + math.Abs(x.Hi)))
}

func (t *lookup) wideLog(x Pair) Pair {
	if x.Hi <= 0 {
		return Pair{Hi: math.NaN()}
	}
	mantissa, exponent := splitLog(x.Hi)
	m := x.scaled(pow2(-exponent))
	index := nearestWhole(float64(mantissa * steps))
	centre := Pair{Hi: float64(index / steps)}
	z := m.Sub(centre).Div(m.Add(centre))
	rest := z.Mul(series(z.Mul(z), t.overOdd[:], 1, 4)).scaled(2)
	return t.log[int(index)].Add(rest).Add(t.ln2.Mul(Pair{Hi: float64(exponent)}))
}

func (t *lookup) wideTrig(f Func, x Pair) (value Pair, slack float64) {
	turns, r, slack := t.quarterTurns(x)
	index := nearestWhole(float64(math.Abs(r.Hi) * steps))
	d := r.Abs().Sub(Pair{Hi: float64(index / steps)})
	square := d.Mul(d).Neg()
	sinD, cosD := d.Mul(series(square, t.overFactorial[1:13], 2, 3)), series(square, t.overFactorial[:13], 2, 4)
	s, c := t.sin[int(index)], t.cos[int(index)]
	sin := s.Mul(cosD).Add(c.Mul(sinD)).scaled(math.Copysign(1, r.Hi))
	cos := c.Mul(cosD).Sub(s.Mul(sinD))
	if turns&1 == 1 {
		sin, cos = cos, sin.Neg()
	}
	if turns&2 != 0 {
		sin, cos = sin.Neg(), cos.Neg()
	}
	switch f {
	case Sin:
		return sin, slack
	case Cos:
		return cos, slack
	}
	value = sin.Div(cos)
	return value, float64(slack * step(2, value.Hi, float64(2*value.Hi)))
}

func (t *lookup) wideAtan2(y, x Pair) Pair {
	rise, run := y.Abs(), x.Abs()
	steep := rise.Hi > run.Hi
	if steep {
		rise, run = run, rise
	}
	slope := rise.Div(run)
	if math.IsNaN(slope.Hi) || slope.Hi < least && y.Hi != 0 && !steep {
		return Pair{Hi: math.NaN()}
	}
	index := nearestWhole(float64(slope.Hi * steps))
	centre := Pair{Hi: float64(index / steps)}
	z := slope.Sub(centre).Div(one.Add(slope.Mul(centre)))
	angle := t.atan[int(index)].Add(z.Mul(series(z.Mul(z).Neg(), t.overOdd[:], 1, 4)))
	if steep {
		angle = t.halfPi.Sub(angle)
	}
	if x.Hi < 0 {
		angle = t.halfPi.scaled(2).Sub(angle)
	}
	if y.Hi < 0 {
		return angle.Neg()
	}
	return angle
}
