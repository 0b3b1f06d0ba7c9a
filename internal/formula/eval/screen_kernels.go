package eval

import (
	"math"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
)

// compute does one operation at every point. A float32 holds over twice the bits of a half, so rounding its result
// again is as good as rounding once.
func (out *lanes) compute(n *formula.Node, x, y, z *lanes) {
	switch {
	case n.Op == formula.Call:
		out.call(n, x, y)
	case out.arithmetic(n.Op, x, y):
		if n.Precision == rounded.Half {
			out.roundToHalves()
		}
	case out.choice(n.Op, x, y):
	default:
		out.other(n, x, y, z)
	}
}

// readHalves rounds the reals, which must rise, to halves. Neighbouring inputs mostly give the same one.
func (out *lanes) readHalves() {
	first := rounded.ToHalf(out.reals[0])
	if first != 0 && first == rounded.ToHalf(out.reals[Size-1]) {
		for i := range Size {
			out.floats[i] = float32(first)
		}
		return
	}
	for i := range Size {
		out.floats[i] = float32(rounded.ToHalf(out.reals[i]))
	}
}

func (out *lanes) roundToHalves() {
	const (
		dropped     = 13 // bits that a single has beyond a half's
		sign        = 1 << 31
		leastNormal = (127 - 14) << 23
		overflow    = (127+16)<<23 - 1<<(dropped-1) // 65,520
	)
	for i := range Size {
		bits := math.Float32bits(out.floats[i])
		if size := bits &^ sign; size < leastNormal || size >= overflow {
			out.floats[i] = float32(rounded.ToHalf(float64(out.floats[i])))
			continue
		}
		bits += 1<<(dropped-1) - 1 + bits>>dropped&1 // just under a half, and the rest if the last bit kept is odd
		out.floats[i] = math.Float32frombits(bits &^ (1<<dropped - 1))
	}
}

// arithmetic does the operations that round, and reports whether op is one.
func (out *lanes) arithmetic(op formula.Op, x, y *lanes) bool {
	if op == formula.Div && y.inverse != nil {
		op, y = formula.Mul, y.inverse
	}
	floats, p, q := &out.floats, &x.floats, &y.floats
	reals, a, b := &out.reals, &x.reals, &y.reals
	switch op {
	case formula.Convert:
		*floats, *reals = *p, *a
	case formula.Sqrt:
		for i := range Size {
			floats[i], reals[i] = float32(math.Sqrt(float64(p[i]))), math.Sqrt(a[i])
		}
	case formula.Add:
		for i := range Size {
			floats[i], reals[i] = p[i]+q[i], a[i]+b[i]
		}
	case formula.Sub:
		for i := range Size {
			floats[i], reals[i] = p[i]-q[i], a[i]-b[i]
		}
	case formula.Mul:
		for i := range Size {
			floats[i], reals[i] = p[i]*q[i], a[i]*b[i]
		}
	case formula.Div:
		for i := range Size {
			floats[i], reals[i] = p[i]/q[i], a[i]/b[i]
		}
	default:
		return false
	}
	return true
}

// choice does the commonest operations that round nothing, and reports whether op is one.
func (out *lanes) choice(op formula.Op, x, y *lanes) bool {
	floats, p, q := &out.floats, &x.floats, &y.floats
	reals, a, b := &out.reals, &x.reals, &y.reals
	settled := out.span.Hi // a comparison or a floor has one real value throughout
	switch op {
	case formula.Neg:
		for i := range Size {
			floats[i], reals[i] = -p[i], -a[i]
		}
	case formula.Abs:
		for i := range Size {
			floats[i], reals[i] = float32(math.Abs(float64(p[i]))), math.Abs(a[i])
		}
	case formula.Min:
		for i := range Size {
			floats[i], reals[i] = pick(q[i] < p[i], q[i], p[i]), pick(b[i] < a[i], b[i], a[i])
		}
	case formula.Max:
		for i := range Size {
			floats[i], reals[i] = pick(p[i] < q[i], q[i], p[i]), pick(a[i] < b[i], b[i], a[i])
		}
	case formula.Less:
		for i := range Size {
			floats[i], reals[i] = pick[float32](p[i] < q[i], 1, 0), settled
		}
	case formula.Floor:
		for i := range Size {
			floats[i], reals[i] = float32(math.Floor(float64(p[i]))), settled
		}
	default:
		return false
	}
	return true
}

func (out *lanes) other(n *formula.Node, x, y, z *lanes) {
	for i := range Size {
		out.floats[i] = float32(Apply(n, float64(x.floats[i]), float64(y.floats[i]), float64(z.floats[i])))
	}
	switch n.Op {
	case formula.FMA:
		for i := range Size {
			out.reals[i] = mul(x.reals[i], y.reals[i]) + z.reals[i]
		}
	case formula.Fmod:
		count := wholeQuotient(x, y)
		for i := range Size {
			out.reals[i] = x.reals[i] - mul(count, y.reals[i])
		}
	default:
		fill(out.reals[:], out.span.Hi)
	}
}

// call takes a function from parabolas, and works a float out in full only where its rounding is then in doubt.
func (out *lanes) call(n *formula.Node, x, y *lanes) {
	var floatPower, realPower float64
	if len(n.Args) == 2 {
		floatPower, realPower = float64(y.floats[0]), y.reals[0]
	}
	reach := x.span.radius + math.Abs(x.span.Lo) + x.slack
	exact := fitParabola(n.Func, x.span.Hi, reach, realPower)
	out.slack += exact.slack
	if !isFinite(out.slack) {
		return
	}
	for i := range Size {
		out.reals[i] = exact.at(x.reals[i])
	}
	stored := fitParabola(n.Func, float64(x.floats[Size/2]), 2*reach, floatPower)
	for i := range Size {
		argument := float64(x.floats[i])
		value := stored.at(argument)
		below, above := n.Precision.Round(value-stored.slack), n.Precision.Round(value+stored.slack)
		if below != above || below == 0 || !(math.Abs(argument-stored.centre) <= stored.reach) {
			below = n.Func.Round(n.Precision, argument, floatPower)
		}
		out.floats[i] = float32(below)
	}
}
