package rotation

import (
	"math"

	"ulpscope/internal/elementary"
)

// Times is the quaternion product: e after f.
func (e Exact) Times(f Exact) Exact {
	return Exact{
		e.Dot(Exact{f[3], f[2], -f[1], f[0]}),
		e.Dot(Exact{-f[2], f[3], f[0], f[1]}),
		e.Dot(Exact{f[1], -f[0], f[3], f[2]}),
		e.Dot(Exact{-f[0], -f[1], -f[2], f[3]}),
	}
}

// Inverse undoes a unit quaternion.
func (e Exact) Inverse() Exact { return Exact{-e[0], -e[1], -e[2], e[3]} }

// Turn rotates the vector v by the unit quaternion e.
func (e Exact) Turn(v Exact) Exact {
	v = e.Times(v).Times(e.Inverse())
	v[3] = 0
	return v
}

// Axis is the unit vector along x, y or z, for 0, 1 or 2.
func Axis(index int) (v Exact) {
	v[index] = 1
	return v
}

// FromAxisAngle is the rotation by degrees about a unit axis.
func FromAxisAngle(axis Exact, degrees float64) Exact {
	sin, cos := elementary.SinCosDegrees(degrees / 2)
	q := axis.Scaled(sin)
	q[3] = cos
	return q
}

// AxisAngle returns a rotation's unit axis, and its angle from 0° to 180°. The identity's axis is x.
func (e Exact) AxisAngle() (axis Exact, degrees float64) {
	axis = Exact{e[0], e[1], e[2]}
	degrees = Rotation.degrees(elementary.Atan2(axis.Length(), math.Abs(e[3])))
	switch {
	case axis == Exact{}:
		return Axis(0), 0
	case e[3] < 0:
		axis = axis.Scaled(-1)
	}
	return axis.Unit(), degrees
}

// Order names three different axes, such as "yxz": a turn about the first, then about the object's
// own second, then about its own third.
type Order string

func (o Order) axes() (i, j, k int) { return int(o[0] - 'x'), int(o[1] - 'x'), int(o[2] - 'x') }

// FromEuler is the rotation by the given degrees about x, y and z.
func FromEuler(degrees Exact, order Order) Exact {
	about := func(index int) Exact { return FromAxisAngle(Axis(index), degrees[index]) }
	i, j, k := order.axes()
	return about(i).Times(about(j)).Times(about(k))
}

// Euler returns a rotation's degrees about x, y and z. In gimbal lock the last turn is 0.
func (e Exact) Euler(order Order) (degrees Exact) {
	i, j, k := order.axes()
	hand := 1.0
	if j != (i+1)%3 {
		hand = -1
	}
	// In these two planes the rotation is at half the sum, and half the difference, of its outer angles.
	a, sum := polar(e[3]+e[j], e[i]+hand*e[k])
	b, difference := polar(e[3]-e[j], e[i]-hand*e[k])
	switch {
	case b <= eps*a:
		difference = sum
	case a <= eps*b:
		sum = difference
	}
	degrees[i] = math.Remainder(sum+difference, 360)
	degrees[j] = 2 * elementary.Atan2Degrees(a-b, a+b)
	degrees[k] = math.Remainder(hand*(sum-difference), 360)
	return degrees
}

func polar(x, y float64) (radius, degrees float64) {
	return elementary.Hypot(x, y), elementary.Atan2Degrees(y, x)
}
