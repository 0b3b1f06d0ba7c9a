package rotation

import (
	"math"

	"ulpscope/internal/elementary"
)

// Bound is an error in degrees that no unit input, rounded to float32, exceeds. It is worked out
// from the codec's steps and roundings, without a search.
func (c *Codec) Bound() float64 { return c.bound() }

func (c *Codec) findBound() float64 {
	// Rounding the input moves it by at most eps.
	degrees := c.Kind.Family.degrees(c.scheme.bound() + eps)
	// Rounding up to 24 bits covers the roundings of this calculation, which some processors fuse.
	return min(float64(math.Nextafter32(float32(degrees), 360)), 180)
}

const (
	eps   = 0x1p-24 // the greatest relative error of one float32 operation
	root3 = 1.7320508075688773
)

// within is the greatest angle between a unit vector and any point within distance of it.
func within(distance float64) float64 {
	if distance >= 1 {
		return math.Pi
	}
	return elementary.Asin(distance)
}

// rebuilt bounds the codecs that drop a component d and rebuild it from the unit length.
//
// The others, of length at most reach, move by at most miss plus `roundings` relative errors. That
// and the rounding of their squares move d² by at most slip, which moves d furthest where d is least.
func rebuilt(reach, miss, roundings float64) float64 {
	miss += roundings * eps * reach
	slip := 2*reach*miss + miss*miss + 2.5*eps
	least := max(1-reach*reach, slip)
	return within(elementary.Hypot(miss, math.Sqrt(least)-math.Sqrt(least-slip)+eps/2))
}

// smallestReach is the greatest length of the three smallest components, at (½, ½, ½, ½).
const smallestReach = root3/2 + 4*eps

// The roundings are of the input, the product, the step, and the decoded product.
func (s smallestThree) bound() float64 { return rebuilt(smallestReach, root3/2/float64(s.scale), 4) }

// The scale and the step are rounded apart, twice each.
func (n netcode) bound() float64 { return rebuilt(smallestReach, root3/2/float64(n.scale), 7) }

// Truncating loses a whole step. Its seven roundings are of numbers up to 1.42, and normalising adds one.
func (mirror) bound() float64 {
	return rebuilt(smallestReach, root3*(float64(mirrorSpan)/mirrorTop+10*eps), 0) + 2*eps
}

// The output is rounded again, to 16 bits a component.
func (m meshopt) bound() float64 {
	return rebuilt(smallestReach, root3/2/math.Sqrt2/float64(m.top), 6) + within(2*(0.5/int16Top+4*eps))
}

func (d quatDropOne) bound() float64 {
	return rebuilt(1, elementary.Hypot(math.Sqrt2/2/float64(d.top), 0.5/float64(d.wTop)), 5)
}

func (d dirDropOne) bound() float64 { return rebuilt(1, math.Sqrt2/2/float64(d.top), 5) }

func (d dirSnorm) bound() float64 { return within(root3/2/float64(d.top) + 5*eps) }

// x, y and z have twice w's step. An offset other than ½ also clamps them, at keep on one side.
func (h heist) bound() float64 {
	miss := math.Sqrt(3.25)/float64(h.top) + 10*eps
	keep := 2 * min(float64(h.offset), 1-float64(h.offset))
	if keep <= 0 {
		return math.Pi
	}
	// Clamping turns a vector most when it cuts one component, of this size.
	x := (math.Sqrt(5*keep*keep+4) - keep) / 2
	rest := math.Sqrt(max(1-x*x, 0))
	return elementary.Atan2(x, rest) - elementary.Atan2(keep, rest) + within(miss/keep)
}

// At most three components lie above ½, where the gap is widest.
func (f quatFloat) bound() float64 {
	return within(elementary.Hypot(root3*f.gap(0.5), f.gap(0.25))/2 + eps)
}

// gap is the distance from x, rounded, to the next value further from zero.
func (f quatFloat) gap(x float32) float64 {
	code := f.Encode(abs(x))
	return float64(f.Decode(code+1) - f.Decode(code))
}

// When u and v each move by miss, the point on the octahedron moves by up to √6 × miss, and no
// point of it is nearer the centre than 1/√3.
func octahedral(miss float64) float64 { return math.Sqrt(18) * (miss + 8*eps) }

func (o oct) bound() float64 {
	return octahedral(0.5/float64(o.top)) + within(root3*(0.5/float64(o.outTop)+4*eps))
}

func (godot) bound() float64 { return octahedral(2.0/godotTop) + 6*eps }

// Each angle loses up to a step. Yaw and roll add up when the pitch is ±90°, and pitch is square to both.
func (e euler) bound() float64 {
	const trigonometry = 1e-4 // degrees that the arctangent and the sums after it can lose
	step := (360/float64(e.turn) + trigonometry) * math.Pi / 180
	return math.Sqrt(5)*step/2 + 24*eps
}
