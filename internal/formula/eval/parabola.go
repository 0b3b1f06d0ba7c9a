package eval

import (
	"math"

	"ulpscope/internal/elementary/rounded"
)

// parabola stands in for a function within reach of a centre, where it is off by at most slack.
type parabola struct {
	centre, reach      float64
	value, slope, bend float64
	slack              float64 // not finite if the function is not smooth enough there
}

func (p *parabola) at(x float64) float64 {
	offset := x - p.centre
	return p.value + mul(offset, p.slope+mul(offset, p.bend))
}

// fitParabola passes one through three values of f(x, y), so as to cover at least the given reach around x.
func fitParabola(f rounded.Func, x, reach, y float64) parabola {
	// A short centre and a power of two make the three arguments exact.
	p := parabola{centre: float64(float32(x))}
	_, exponent := math.Frexp(reach + math.Abs(x-p.centre) + mul(math.Abs(x), 0x1p-30) + 0x1p-200)
	p.reach = math.Ldexp(1, exponent)
	left, leftSlack := f.Fast(p.centre-p.reach, y)
	middle, middleSlack := f.Fast(p.centre, y)
	right, rightSlack := f.Fast(p.centre+p.reach, y)
	p.value = middle
	p.slope = (right - left) / mul(2, p.reach)
	p.bend = (right - middle + (left - middle)) / mul(2, mul(p.reach, p.reach))

	size := math.Abs(left) + math.Abs(middle) + math.Abs(right)
	// Between three evenly spaced points, a parabola misses by under a fifteenth of f‴ times the spacing cubed.
	missed := mul(thirdDerivative(f, p.centre, p.reach, y, size), mul(p.reach, mul(p.reach, p.reach))) / 15
	p.slack = missed + leftSlack + middleSlack + rightSlack + mul(size, 8*roughError) + roughFloor
	if p.reach > mul(math.Abs(p.centre), 0x1p20) {
		p.slack = inf // the three arguments may not have been exact
	}
	return p
}

// thirdDerivative bounds |f‴| within reach of x, where size bounds |f(x)|. It is infinite near an edge or a pole.
func thirdDerivative(f rounded.Func, x, reach, y, size float64) float64 {
	slope, _ := slopes(f, x, reach, y, 0, size)
	switch edge := 1 - math.Abs(x); f {
	case rounded.Log, rounded.Log2, rounded.Rsqrt:
		return mul(slope, 3) / mul(x, x)
	case rounded.Pow:
		return mul(slope, mul(math.Abs(y)+3, math.Abs(y)+3)) / mul(x, x)
	case rounded.Asin, rounded.Acos:
		return mul(slope, 4) / mul(edge, edge)
	case rounded.Tan:
		return mul(7, mul(slope, slope))
	}
	return mul(slope, 2)
}
