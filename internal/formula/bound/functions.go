package bound

import (
	"math"

	"ulpscope/internal/elementary/rounded"
)

var (
	halfPiUp   = next(math.Pi / 2)
	piUp       = next(math.Pi)
	ln2        = interval{math.Ln2, next(math.Ln2)}
	notBelow0  = interval{0, inf}
	plusMinus1 = within(1)
)

// function encloses one elementary function. For a double it takes the slower way that is good to the last bit.
type function struct {
	rounded.Func
	precise bool
}

func (f function) other(g rounded.Func) function { return function{g, f.precise} }

// at encloses the function's value, or its limit, at one point of its domain.
func (f function) at(x, y float64) interval {
	if !f.precise && x != 0 && x != 1 {
		if value, slack := f.Fast(x, y); slack < math.Abs(value) {
			return interval{value - slack, value + slack}
		}
	}
	value := f.Round(rounded.Double, x, y)
	exactAtZero := x == 0 && f.Func != rounded.Acos && f.Func != rounded.Atan2
	exactAtOne := x == 1 && (value == 0 || value == 1) || f.Func == rounded.Pow && y == 0
	if exactAtZero || exactAtOne {
		return point(value)
	}
	return interval{-next(-value), next(value)}
}

func (f function) ends(x interval) interval {
	if x.isPoint() {
		return f.at(x.low, 0)
	}
	return f.at(x.low, 0).hull(f.at(x.high, 0))
}

// domain is where the function has a value or an infinite limit.
func (f function) domain() interval {
	switch f.Func {
	case rounded.Log, rounded.Log2, rounded.Rsqrt:
		return notBelow0
	case rounded.Asin, rounded.Acos:
		return plusMinus1
	}
	return everything
}

// over encloses the function's values on the part of x and y that is in its domain.
func (f function) over(x, y interval) interval {
	x = x.clamp(f.domain())
	x.low += 0 // drops the sign of a zero
	x.high += 0
	switch f.Func {
	case rounded.Sin:
		return f.wave(x, 1)
	case rounded.Cos:
		return f.wave(x, 0)
	case rounded.Tan:
		if f.other(rounded.Cos).wave(x, 0).holds(0) {
			return everything
		}
	case rounded.Exp, rounded.Exp2:
		return f.ends(x).clamp(powerRange(x))
	case rounded.Rsqrt, rounded.Acos:
		return f.ends(x).clamp(notBelow0)
	case rounded.Atan2:
		if acrossCut(x, y) {
			return within(piUp)
		}
		return f.corners(x, y)
	case rounded.Pow:
		return f.power(x, y)
	}
	return f.ends(x)
}

// powerRange says on which side of 1 the exponentials of x lie, which a margin for error could otherwise blur.
func powerRange(x interval) interval {
	switch {
	case x.high <= 0:
		return upToOne
	case x.low >= 0:
		return interval{1, inf}
	}
	return notBelow0
}

// acrossCut reports whether atan2 can meet its jump, on the negative x axis and at the origin.
func acrossCut(rise, run interval) bool { return rise.holds(0) && run.low <= 0 }

func (f function) corners(x, y interval) interval {
	result := f.at(x.low, y.low).hull(f.at(x.high, y.low))
	if !y.isPoint() {
		result = result.hull(f.at(x.low, y.high)).hull(f.at(x.high, y.high))
	}
	return result
}

// wave encloses a sine or a cosine, whose crest is so many quarter turns from zero.
func (f function) wave(x interval, crest float64) interval {
	if !(x.high-x.low < 2*math.Pi) || x.most() > 0x1p50 && !x.isPoint() {
		return plusMinus1
	}
	result := f.ends(x)
	quarters := x.div(interval{math.Pi / 2, halfPiUp})
	for turn := math.Ceil(quarters.low); turn <= quarters.high && !x.isPoint(); turn++ {
		switch int64(turn-crest) & 3 {
		case 0:
			result.high = 1
		case 2:
			result.low = -1
		}
	}
	return result.clamp(plusMinus1)
}

func isWhole(y interval) bool { return y.isPoint() && y.low == math.Floor(y.low) }

func (f function) power(x, y interval) interval {
	ofPositive := func(base interval) interval {
		sides := base.sub(one).mul(y) // has the sign of the logarithm of the result
		return f.corners(interval{math.Abs(base.low), math.Abs(base.high)}, y).clamp(powerRange(sides))
	}
	switch {
	case x.low >= 0:
		return ofPositive(x)
	case !isWhole(y) && math.Floor(y.high) < y.low:
		return ofPositive(x.clamp(notBelow0))
	case !isWhole(y):
		return within(ofPositive(x.abs()).high)
	case math.Mod(y.low, 2) == 0:
		return ofPositive(x.abs())
	case x.high < 0:
		return ofPositive(x.abs()).neg()
	}
	return ofPositive(interval{0, -x.low}).neg().hull(ofPositive(interval{0, x.high}))
}

// slopes encloses the function's partial derivatives over x and y. They are everything where it may jump.
func (f function) slopes(x, y interval) (inX, inY interval) {
	f.precise = false
	x = x.clamp(f.domain())
	switch f.Func {
	case rounded.Exp:
		return f.over(x, y), zero
	case rounded.Exp2:
		return f.over(x, y).mul(ln2), zero
	case rounded.Log:
		return one.div(x), zero
	case rounded.Log2:
		return one.div(x.mul(ln2)), zero
	case rounded.Sin:
		return f.other(rounded.Cos).over(x, y), zero
	case rounded.Cos:
		return f.other(rounded.Sin).over(x, y).neg(), zero
	case rounded.Tan:
		return one.add(f.over(x, y).square()), zero
	case rounded.Asin:
		return one.div(one.sub(x.square()).sqrt()), zero
	case rounded.Acos:
		return one.div(one.sub(x.square()).sqrt()).neg(), zero
	case rounded.Atan:
		return one.div(one.add(x.square())), zero
	case rounded.Rsqrt:
		return point(-0.5).div(x.mul(x.sqrt())), zero
	case rounded.Atan2:
		if acrossCut(x, y) {
			return everything, everything
		}
		squares := x.square().add(y.square())
		return y.div(squares), x.neg().div(squares)
	}
	return f.powerSlopes(x, y)
}

func (f function) powerSlopes(x, y interval) (inX, inY interval) {
	switch {
	case x.low < 0 && !isWhole(y):
		return everything, everything
	case y.isPoint():
		return y.mul(f.over(x, y.sub(one))), zero
	}
	logarithm := f.other(rounded.Log)
	inY = f.over(x, y).mul(logarithm.over(x, zero))
	if y.low > 0 && x.low < 0x1p-20 {
		// Below 1, x^y·|log x| is at most x^(y/2)·2/(e·y).
		nearZero := f.over(x.clamp(upToOne), y.mul(point(0.5))).div(y)
		inY.low = greater(inY.low, -nearZero.high)
	}
	return y.mul(f.over(x, y.sub(one))), inY
}

// modulus bounds how far the function moves when x alone moves by at most step. It serves where the slope is infinite.
func (f function) modulus(x, y interval, step float64) float64 {
	switch {
	case f.Func == rounded.Asin || f.Func == rounded.Acos:
		// The steepest stretch is the last: acos(1 − d).
		// That is under 1.42·sqrt(d) for small d, and never over 2.23·sqrt(d).
		factor := 2.23
		if step < 0.01 {
			factor = 1.42
		}
		return mulUp(factor, point(step).sqrt().high)
	case f.Func == rounded.Pow && x.low >= 0 && y.low > 0 && y.high <= 1:
		return f.over(point(step), y).high
	}
	return inf
}
