package eval

import (
	"math"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
)

// Apply is one operation as the float program does it. Reads and constants are not operations.
// A float64 holds more than twice the bits of a single, so rounding its result again is as good as rounding once.
func Apply(n *formula.Node, a, b, c float64) float64 {
	switch n.Op {
	case formula.Neg:
		return -a
	case formula.Abs:
		return math.Abs(a)
	case formula.Sqrt:
		a = math.Sqrt(a)
	case formula.Floor, formula.Ceil, formula.Trunc, formula.Round:
		return Whole(n.Op, a)
	case formula.Add:
		a += b
	case formula.Sub:
		a -= b
	case formula.Mul:
		a = mul(a, b)
	case formula.Div:
		a /= b
	case formula.Fmod:
		return fmod(a, b)
	case formula.Min:
		return pick(b < a, b, a)
	case formula.Max:
		return pick(a < b, b, a)
	case formula.Less:
		return truth(a < b)
	case formula.AtMost:
		return truth(a <= b)
	case formula.Equal:
		return truth(a == b)
	case formula.Unequal:
		return truth(a != b)
	case formula.Call:
		return n.Func.Round(n.Precision, a, pick(len(n.Args) == 2, b, 0))
	case formula.FMA:
		return n.Precision.FMA(a, b, c)
	case formula.Select:
		return pick(a != 0, b, c)
	}
	return n.Precision.Round(a)
}

func pick[T float32 | float64](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// Whole rounds x to a whole number as op does.
func Whole(op formula.Op, x float64) float64 {
	switch op {
	case formula.Floor:
		return math.Floor(x)
	case formula.Ceil:
		return math.Ceil(x)
	case formula.Trunc:
		return math.Trunc(x)
	}
	return math.Round(x)
}

// fmod is math.Mod, without its loop over every bit where the quotient is small.
func fmod(a, b float64) float64 {
	size, unit := math.Abs(a), math.Abs(b)
	count := math.Floor(size / unit)
	if !(count < 0x1p50 && unit < inf) {
		return math.Mod(a, b)
	}
	rest := math.FMA(-count, unit, size)
	if rest < 0 {
		rest = math.FMA(1-count, unit, size)
	}
	return math.Copysign(rest, a)
}

// floats runs the float program on the first count points.
func (b *Batch) floats(count int) {
	for id := range b.Program.Nodes {
		n := &b.Program.Nodes[id]
		if b.constant[id] && b.primed {
			continue
		}
		out := b.Floats[id][:count]
		x, y, z := b.Floats[n.Arg(0)][:len(out)], b.Floats[n.Arg(1)][:len(out)], b.Floats[n.Arg(2)][:len(out)]
		switch {
		case n.Op == formula.Const:
			fill(out, n.Stored)
		case n.Op == formula.Read:
			copy(out, b.Inputs[n.Component])
			roundAll(out, n.Precision)
		case n.Precision == rounded.Single && singleKernel(n.Op, out, x, y):
		case n.Op == formula.Call:
			for i := range out {
				out[i] = Apply(n, x[i], y[i], 0)
				b.Cost += surcharge(n, x[i], y[i], out[i])
			}
		case doubleKernel(n.Op, out, x, y):
			roundAll(out, n.Precision)
		default:
			for i := range out {
				out[i] = Apply(n, x[i], y[i], z[i])
			}
		}
	}
}

// surcharge is the cost of the big numbers that a function needs for huge angles and at the ends of a double's range.
func surcharge(n *formula.Node, x, y, result float64) int64 {
	extreme := func(x float64) bool { return math.Abs(x) > 0x1p890 || x != 0 && math.Abs(x) < 0x1p-890 }
	switch {
	case n.Func >= rounded.Sin && n.Func <= rounded.Tan && math.Abs(x) > 0x1p40:
		return 8000
	case n.Precision == rounded.Double && isFinite(result) && (extreme(x) || extreme(y) || extreme(result)):
		return 15_000
	}
	return 0
}

func fill(column []float64, x float64) {
	for i := range column {
		column[i] = x
	}
}

func roundAll(column []float64, p rounded.Precision) {
	switch p {
	case rounded.Half:
		for i, x := range column {
			column[i] = rounded.ToHalf(x)
		}
	case rounded.Single:
		for i, x := range column {
			column[i] = float64(float32(x))
		}
	}
}

// singleKernel is Apply over a column, for the commonest operations in single precision. It reports whether op is one.
func singleKernel(op formula.Op, out, x, y []float64) bool {
	x, y = x[:len(out)], y[:len(out)]
	switch op {
	case formula.Add:
		for i := range out {
			out[i] = float64(float32(x[i] + y[i]))
		}
	case formula.Sub:
		for i := range out {
			out[i] = float64(float32(x[i] - y[i]))
		}
	case formula.Mul:
		for i := range out {
			out[i] = float64(float32(x[i] * y[i]))
		}
	default:
		return false
	}
	return true
}

// doubleKernel is singleKernel without the rounding.
func doubleKernel(op formula.Op, out, x, y []float64) bool {
	x, y = x[:len(out)], y[:len(out)]
	switch op {
	case formula.Add:
		for i := range out {
			out[i] = x[i] + y[i]
		}
	case formula.Sub:
		for i := range out {
			out[i] = x[i] - y[i]
		}
	case formula.Mul:
		for i := range out {
			out[i] = x[i] * y[i]
		}
	case formula.Div:
		for i := range out {
			out[i] = x[i] / y[i]
		}
	case formula.Sqrt:
		for i := range out {
			out[i] = math.Sqrt(x[i])
		}
	default:
		return false
	}
	return true
}
