package eval

import (
	"math"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
)

// ball holds a real number: it lies within radius of the centre. A ball whose radius is not finite says nothing,
// not even that there is such a number. A NaN centre with a radius of zero says that there is none.
type ball struct {
	rounded.Pair
	radius float64
}

var (
	unknown   = ball{radius: inf}
	undefined = ball{Pair: rounded.Pair{Hi: math.NaN()}}
)

// leastRadius keeps radii clear of underflow, and results clear of where a Pair loses its low half.
const leastRadius = 0x1p-940

func exactly(x float64) ball { return ball{Pair: rounded.Pair{Hi: x}} }

func (a ball) isUndefined() bool { return a.Hi != a.Hi && a.radius == 0 }
func (a ball) known() bool       { return isFinite(a.Hi + a.radius) }
func (a ball) plain() bool       { return a.Lo == 0 && a.radius == 0 }
func (a ball) isZero() bool      { return a.Hi == 0 && a.radius == 0 }
func (a ball) size() float64     { return math.Abs(a.Hi) }
func (a ball) neg() ball         { return ball{a.Neg(), a.radius} }

// isWhole reports whether a is exactly a whole number, of at most that magnitude.
func (a ball) isWhole(most float64) bool {
	return a.plain() && a.Hi == math.Floor(a.Hi) && a.size() <= most
}

// clearance is how far the ball surely keeps from zero. It is not above zero if the ball may hold zero.
func (a ball) clearance() float64 { return mul(a.size(), 1-0x1p-50) - a.radius }

// sign returns the number's sign, if that is certain.
func (a ball) sign() (sign int, certain bool) {
	if a.isZero() {
		return 0, true
	}
	return int(math.Copysign(1, a.Hi)), a.clearance() > 0
}

// inexact is the result of an operation on Pairs, with the error that its operands brought.
func inexact(centre rounded.Pair, brought float64) ball {
	return ball{centre, mul(brought, 1+0x1p-48) + mul(math.Abs(centre.Hi), rounded.PairError) + leastRadius}
}

func (a ball) add(b ball) ball {
	switch {
	case a.Lo == 0 && b.Lo == 0:
		return ball{rounded.Sum(a.Hi, b.Hi), a.radius + b.radius}
	case a.Hi == -b.Hi:
		return ball{rounded.Sum(a.Lo, b.Lo), a.radius + b.radius}
	}
	return inexact(a.Add(b.Pair), a.radius+b.radius)
}

func (a ball) mul(b ball) ball {
	product := a.Mul(b.Pair)
	timesZero := product.Hi == 0 && (a.isZero() && b.known() || b.isZero() && a.known())
	if timesZero || a.plain() && b.plain() && math.Abs(product.Hi) > 0x1p-900 {
		return ball{Pair: product}
	}
	return inexact(product, mul(a.size()+a.radius, b.radius)+mul(b.size(), a.radius))
}

func (a ball) div(b ball) ball {
	clearance := b.clearance()
	switch {
	case b.isZero():
		return undefined
	case !(clearance > 0x1p-900):
		return unknown
	case a.isZero():
		return a
	case a.size() < 0x1p-900:
		return ball{radius: (0x1p-899+a.radius)/clearance + leastRadius}
	}
	quotient := a.Div(b.Pair)
	if a.plain() && b.plain() && quotient.Lo == 0 && math.Abs(quotient.Hi) > 0x1p-900 {
		return ball{Pair: quotient}
	}
	return inexact(quotient, (a.radius+mul(math.Abs(quotient.Hi), b.radius))/clearance)
}

func (a ball) sqrt() ball {
	sign, certain := a.sign()
	switch {
	case sign == 0:
		return a
	case !certain || a.size() < 0x1p-900:
		return unknown
	case sign < 0:
		return undefined
	}
	root := a.Sqrt()
	if a.plain() && root.Lo == 0 {
		return ball{Pair: root}
	}
	return inexact(root, a.radius/root.Hi)
}

func (a ball) floor() ball {
	whole := ball{Pair: a.Floor()}
	if a.radius == 0 {
		return whole
	}
	fraction := a.add(whole.neg())
	if fraction.clearance() > 0 && exactly(1).add(fraction.neg()).clearance() > 0 {
		return whole
	}
	return unknown
}

func (a ball) whole(op formula.Op) ball {
	switch {
	case op == formula.Floor:
		return a.floor()
	case op == formula.Ceil:
		return a.neg().floor().neg()
	case a.Hi < 0:
		return a.neg().whole(op).neg()
	case op == formula.Round:
		return a.add(exactly(0.5)).floor()
	case a.Hi+a.radius < 0.5:
		return ball{}
	}
	return a.floor()
}

// extreme is min or max. Where the two may be equal, either will do within the larger radius.
func extreme(op formula.Op, a, b ball) ball {
	difference := a.add(b.neg())
	if (difference.Hi > 0) == (op == formula.Min) {
		a, b = b, a
	}
	if _, certain := difference.sign(); !certain {
		a.radius = max(a.radius, b.radius)
	}
	return a
}

func call(f rounded.Func, a, b ball) ball {
	if result, ok := specialCase(f, a, b); ok {
		return result
	}
	value, slack := f.Wide(a.Pair, b.Pair)
	if !(slack < inf) {
		return unknown
	}
	if a.radius == 0 && b.radius == 0 {
		return ball{value, slack}
	}
	x, y := a.radius+math.Abs(a.Lo), b.radius+math.Abs(b.Lo)
	slopeX, slopeY := slopes(f, a.Hi, x, b.Hi, y, math.Abs(value.Hi)+slack)
	return ball{value, slack + mul(slopeX, a.radius) + mul(slopeY, b.radius) + leastRadius}
}

// specialCase settles the arguments that are surely outside f's domain, and those whose results may be exact.
func specialCase(f rounded.Func, a, b ball) (ball, bool) {
	sign, certain := a.sign()
	switch f {
	case rounded.Rsqrt:
		if root := a.sqrt(); root.plain() && root.Hi > 0 {
			return exactly(1).div(root), true
		}
		return undefined, certain && sign <= 0
	case rounded.Log, rounded.Log2:
		if fraction, exponent := math.Frexp(a.Hi); f == rounded.Log2 && a.plain() && fraction == 0.5 {
			return exactly(float64(exponent - 1)), true
		}
		return undefined, certain && sign <= 0
	case rounded.Asin, rounded.Acos:
		sign, certain = ball{a.Abs(), a.radius}.add(exactly(-1)).sign()
		return undefined, certain && sign > 0
	case rounded.Exp2:
		return exactly(math.Ldexp(1, int(min(max(a.Hi, -800), 800)))), a.isWhole(800)
	case rounded.Exp, rounded.Cos:
		return exactly(1), sign == 0
	case rounded.Atan2:
		return ball{}, sign == 0 && b.isZero()
	case rounded.Pow:
		powerSign, powerCertain := b.sign()
		switch {
		case powerSign == 0:
			return exactly(1), true
		case sign == 0 && powerCertain && powerSign > 0:
			return ball{}, true
		case sign == 0:
			return undefined, powerCertain
		case a == exactly(2) && b.isWhole(800):
			return exactly(math.Ldexp(1, int(b.Hi))), true
		case b.isWhole(8) && b.Hi > 0:
			power := a
			for range int(b.Hi) - 1 {
				power = power.mul(a)
			}
			return power, true
		case sign < 0 && certain:
			whole := b.floor()
			return undefined, whole.known() && (b.radius > 0 || whole.Pair != b.Pair)
		}
	}
	return ball{}, false
}

// slopes bounds f's slope in each argument, anywhere within the radii. size bounds |f| at the centres.
// A slope is infinite where the radii reach a pole, a jump or the domain's edge.
func slopes(f rounded.Func, x, xRadius, y, yRadius, size float64) (inX, inY float64) {
	const room = 1.01 // covers how a slope varies across a ball that is small beside its clearance
	clear := func(distance, radius float64) bool { return radius < mul(distance, 0x1p-10) }
	switch f {
	case rounded.Sin, rounded.Cos, rounded.Atan:
		return 1, 0
	case rounded.Exp, rounded.Exp2:
		if clear(1, xRadius) {
			return mul(size, room), 0
		}
		if x+xRadius < -1000 {
			return 0, 0
		}
	case rounded.Log, rounded.Log2:
		if clear(x, xRadius) {
			return 1.5 / x, 0
		}
	case rounded.Rsqrt:
		if clear(x, xRadius) {
			return size / x, 0
		}
	case rounded.Tan:
		if clear(1/(1+size), xRadius) {
			return mul(1+mul(size, size), room), 0
		}
	case rounded.Asin, rounded.Acos:
		if edge := 1 - math.Abs(x); clear(edge, xRadius) {
			return room / math.Sqrt(edge), 0
		}
	case rounded.Atan2:
		reach := max(math.Abs(x), math.Abs(y))
		if acrossCut := y < 0 && xRadius > 0 && xRadius >= math.Abs(x); !acrossCut && clear(reach, xRadius+yRadius) {
			return room / reach, room / reach
		}
	case rounded.Pow:
		_, exponent := math.Frexp(x)
		logarithm := math.Abs(float64(exponent)) + 1
		if clear(math.Abs(x)/(1+math.Abs(y)), xRadius) && clear(1/logarithm, yRadius) && (x > 0 || yRadius == 0) {
			return mul(size, room) * math.Abs(y/x), mul(size, logarithm)
		}
	}
	return inf, inf
}

// applyToBalls is one operation in real numbers.
func applyToBalls(n *formula.Node, a, b, c ball) ball {
	if n.Op == formula.Select {
		switch sign, certain := a.sign(); {
		case a.isUndefined():
			return a
		case !certain:
			return unknown
		case sign != 0:
			return b
		}
		return c
	}
	if !isFinite(a.Hi + b.Hi + c.Hi + a.radius + b.radius + c.radius) {
		if a.isUndefined() || b.isUndefined() || c.isUndefined() {
			return undefined
		}
		return unknown
	}
	result := applyToKnown(n, a, b, c)
	if !isFinite(result.Hi+result.Lo+result.radius) && !(result.isUndefined() && result.Lo == 0) {
		return unknown
	}
	return result
}

func applyToKnown(n *formula.Node, a, b, c ball) ball {
	switch n.Op {
	case formula.Neg:
		return a.neg()
	case formula.Abs:
		return ball{a.Abs(), a.radius}
	case formula.Sqrt:
		return a.sqrt()
	case formula.Floor, formula.Ceil, formula.Trunc, formula.Round:
		return a.whole(n.Op)
	case formula.Add:
		return a.add(b)
	case formula.Sub:
		return difference(n, a, b)
	case formula.Mul:
		return a.mul(b)
	case formula.Div:
		return a.div(b)
	case formula.Fmod:
		if b.isZero() {
			return undefined
		}
		if a.plain() && b.plain() {
			return exactly(fmod(a.Hi, b.Hi))
		}
		return a.add(a.div(b).whole(formula.Trunc).mul(b).neg())
	case formula.Min, formula.Max:
		return extreme(n.Op, a, b)
	case formula.Less, formula.AtMost, formula.Equal, formula.Unequal:
		if sign, certain := difference(n, a, b).sign(); certain {
			return exactly(truth(n.Op.Holds(sign)))
		}
		return unknown
	case formula.Call:
		if len(n.Args) == 1 {
			b = ball{}
		}
		return call(n.Func, a, b)
	case formula.FMA:
		return a.mul(b).add(c)
	}
	return a
}

// difference knows that a node less itself is zero, however little is known of it.
func difference(n *formula.Node, a, b ball) ball {
	if n.Args[0] == n.Args[1] {
		return ball{}
	}
	return a.add(b.neg())
}
