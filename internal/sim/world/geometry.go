package world

import (
	"math"

	"ulpscope/internal/elementary"
	"ulpscope/internal/vec"
)

// Vec is a position or an offset. Its own methods work in float64 and give the reference.
type Vec = vec.Vec

// Point is a place on a screen or on the ground.
type Point struct{ X, Y float64 }

// mul is a product that the compiler cannot fuse into a following sum.
func mul(a, b float64) float64 { return float64(a * b) }

func unit(v Vec) Vec { return v.Scale(1 / v.Length()) }

// project returns where an eye looking along the third axis sees v, in pixels from the centre of the screen.
// It gives NaN for what is not in front of the eye.
func project(v Vec, focal float64) Point {
	if !(v[2] > 0) {
		return Point{math.NaN(), math.NaN()}
	}
	return Point{mul(v[0]/v[2], focal), mul(v[1]/v[2], focal)}
}

func (p Point) sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

func (p Point) distance(q Point) float64 { return p.sub(q).length() }

func (p Point) length() float64 { return elementary.Hypot(p.X, p.Y) }

// bearing returns the unit vector at an angle in degrees from the first axis towards the second.
func bearing(degrees float64) Vec {
	degrees = math.Mod(math.Mod(degrees, 360)+360, 360)
	rest := math.Mod(degrees, 90)
	t := elementary.TanDegrees(rest / 2)
	v := Vec{(1 - mul(t, t)) / (1 + mul(t, t)), (t + t) / (1 + mul(t, t))}
	for range int((degrees - rest) / 90) {
		v = Vec{0 - v[1], v[0]}
	}
	return v
}
