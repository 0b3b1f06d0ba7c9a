package rotation

import (
	"math"

	"ulpscope/internal/elementary"
)

// Exact is a quaternion or direction in double precision.
type Exact [4]float64

// Exact widens v.
func (v Vec) Exact() Exact { return Exact{float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3])} }

// Round narrows e to float32.
func (e Exact) Round() Vec { return Vec{float32(e[0]), float32(e[1]), float32(e[2]), float32(e[3])} }

// Dot is the sum of the components' products.
func (e Exact) Dot(f Exact) float64 {
	return float64(e[0]*f[0]) + float64(e[1]*f[1]) + float64(e[2]*f[2]) + float64(e[3]*f[3])
}

// Length is the Euclidean length.
func (e Exact) Length() float64 { return math.Sqrt(e.Dot(e)) }

// Scaled multiplies every component by k.
func (e Exact) Scaled(k float64) Exact {
	return Exact{float64(e[0] * k), float64(e[1] * k), float64(e[2] * k), float64(e[3] * k)}
}

// Unit divides e by its length, and leaves zero as it is.
func (e Exact) Unit() Exact {
	length := e.Length()
	if length == 0 {
		return e
	}
	return Exact{e[0] / length, e[1] / length, e[2] / length, e[3] / length}
}

// wedge is |a|² |b|² sin² of the angle between a and b. Products of float32s are exact in
// float64, so it stays accurate for the smallest angles.
func wedge(a, b Exact) float64 {
	minor := func(i, j int) float64 {
		m := float64(a[i]*b[j]) - float64(a[j]*b[i])
		return float64(m * m)
	}
	return minor(0, 1) + minor(0, 2) + minor(0, 3) + minor(1, 2) + minor(1, 3) + minor(2, 3)
}

// Degrees is the rotation, or the angle, between a and b, whatever their lengths. It is 180 if either is zero.
func (f Family) Degrees(a, b Vec) float64 {
	x, y := a.Exact(), b.Exact()
	sin, cos := math.Sqrt(wedge(x, y)), x.Dot(y)
	if sin == 0 && cos == 0 {
		return 180
	}
	if f == Rotation {
		cos = math.Abs(cos)
	}
	return f.degrees(elementary.Atan2(sin, cos))
}

// degrees converts the angle between two values as vectors: a rotation turns by twice that.
func (f Family) degrees(radians float64) float64 {
	if f == Rotation {
		radians *= 2
	}
	return min(radians*(180/math.Pi), 180)
}

// Error is the degrees that v loses in a round trip.
func (c *Codec) Error(v Vec) float64 { return c.Kind.Family.Degrees(v, c.RoundTrip(v)) }
