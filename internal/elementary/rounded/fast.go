package rounded

import "math"

// fastError bounds the relative error of the float64 functions, whose few roundings come to under a quarter of it.
const fastError = 0x1p-48

// Results and arguments outside these magnitudes are left to Big, so that nothing here overflows or underflows.
const (
	least    = 0x1p-900
	greatest = 0x1p900
	maxExp   = 620 // e^maxExp is below greatest
)

var noAnswer = math.Inf(1)

// Fast returns f in float64 with a bound on its absolute error. The bound is infinite or NaN where it has no answer,
// as outside the domain.
func (f Func) Fast(x, y float64) (value, slack float64) {
	if !ordinary(x) || !ordinary(y) {
		return 0, noAnswer
	}
	t := tables()
	switch f {
	case Exp:
		return t.fastExp(x, 0)
	case Exp2:
		power := Product(x, t.ln2.Hi)
		return t.fastExp(power.Hi, power.Lo+float64(x*t.ln2.Lo))
	case Log:
		value = t.fastLog(x)
	case Log2:
		value = t.fastLog(x) / math.Ln2
	case Sin, Cos, Tan:
		value = t.fastTrig(f, x)
	case Asin:
		value = t.fastAtan2(x, math.Sqrt((1-x)*(1+x)))
	case Acos:
		value = t.fastAtan2(math.Sqrt((1-x)*(1+x)), x)
	case Atan:
		value = t.fastAtan2(x, 1)
	case Atan2:
		value = t.fastAtan2(x, y)
	case Pow:
		power := float64(y * t.fastLog(math.Abs(x)))
		value, slack = t.fastExp(power, 0)
		return float64(value * powSign(x, y)), float64(slack * (1 + math.Abs(power)))
	case Rsqrt:
		value = 1 / math.Sqrt(x)
	}
	return value, float64(math.Abs(value) * fastError)
}

func ordinary(x float64) bool {
	size := math.Abs(x)
	return size < greatest && (size > least || size == 0)
}

// powSign is the sign of x^y, or NaN where a negative x has no such power.
func powSign(x, y float64) float64 {
	switch {
	case x >= 0:
		return 1
	case y != math.Floor(y):
		return math.NaN()
	case y/2 != math.Floor(y/2):
		return -1
	}
	return 1
}

// step is one step of Horner's rule, kept from being fused.
func step(constant, x, rest float64) float64 { return constant + float64(x*rest) }

// fastExp returns e^(x + tail), for a tail below x's last bit.
func (t *lookup) fastExp(x, tail float64) (value, slack float64) {
	if x < -maxExp {
		return 0, 0x1p-890
	}
	if !(x <= maxExp) {
		return 0, noAnswer
	}
	// ln2High has so few bits that its product with count is exact.
	const ln2High = 0x1.62e42feep-1
	count := nearestWhole(float64(x * (steps / math.Ln2)))
	r := x - float64(count*(ln2High/steps)) - float64(count*((math.Ln2-ln2High)/steps)) + tail
	series := step(1, r, step(1.0/2, r, step(1.0/6, r, step(1.0/24, r, step(1.0/120, r, 1.0/720)))))
	n := int(count)
	start := t.exp2[n&(steps-1)]
	value = float64((start.Hi + step(start.Lo, start.Hi, float64(r*series))) * pow2(n>>6))
	return value, float64(value * fastError)
}

func (t *lookup) fastLog(x float64) float64 {
	if x <= 0 {
		return math.NaN()
	}
	m, exponent := splitLog(x)
	index := nearestWhole(float64(m * steps))
	centre := float64(index / steps)
	z := (m - centre) / (m + centre)
	square := float64(z * z)
	series := step(2, square, step(2.0/3, square, step(2.0/5, square, 2.0/7)))
	return step(step(t.log[int(index)].Hi, z, series), float64(exponent), math.Ln2)
}

func (t *lookup) fastTrig(f Func, x float64) float64 {
	turns, r := t.fastQuarterTurns(x)
	index := nearestWhole(float64(math.Abs(r) * steps))
	d := math.Abs(r) - float64(index/steps)
	square := float64(d * d)
	sinD := float64(d * step(1, square, step(-1.0/6, square, 1.0/120)))
	cosDLess1 := float64(square * step(-1.0/2, square, step(1.0/24, square, -1.0/720)))
	s, c := t.sin[int(index)].Hi, t.cos[int(index)].Hi
	sin := math.Copysign(s+step(float64(c*sinD), s, cosDLess1), r)
	cos := c + step(-float64(s*sinD), c, cosDLess1)
	if turns&1 == 1 {
		sin, cos = cos, -sin
	}
	if turns&2 != 0 {
		sin, cos = -sin, -cos
	}
	switch f {
	case Sin:
		return sin
	case Cos:
		return cos
	}
	return sin / cos
}

func (t *lookup) fastQuarterTurns(x float64) (turns int, rest float64) {
	if math.Abs(x) < 0x1p20 {
		// The first two parts of π/2 have so few bits that their products with count are exact.
		const first, second = 0x1.921fb544p0, 0x1.0b4611a6p-34
		count := nearestWhole(float64(x * (2 / math.Pi)))
		rest = x - float64(count*first) - float64(count*second) - float64(count*(math.Pi/2-first-second))
		if count == 0 || math.Abs(rest) > 0x1p-40 {
			return int(count) & 3, rest
		}
	}
	turns, wide, _ := t.quarterTurns(Pair{Hi: x})
	return turns, wide.Hi
}

func (t *lookup) fastAtan2(y, x float64) float64 {
	rise, run := math.Abs(y), math.Abs(x)
	slope := min(rise, run) / max(rise, run)
	if !(slope > least || rise == 0 && run > 0 || rise > run) {
		return math.NaN()
	}
	index := nearestWhole(float64(slope * steps))
	centre := float64(index / steps)
	z := (slope - centre) / step(1, slope, centre)
	square := float64(z * z)
	angle := step(t.atan[int(index)].Hi, z, step(1, square, step(-1.0/3, square, step(1.0/5, square, -1.0/7))))
	if rise > run {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}
