package rotation

import "math"

// others lists, for each dropped component, the three that are sent.
var others = [4][3]int{{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}}

// largest is the lowest index with the largest magnitude.
func largest(q Vec) int {
	best := 0
	for i := 1; i < 4; i++ {
		if abs(q[i]) > abs(q[best]) {
			best = i
		}
	}
	return best
}

// assemble puts the rebuilt component d at index i, and e in the other places.
func assemble(i int, d float32, e [3]float32) (q Vec) {
	q[i] = d
	for j, at := range others[i] {
		q[at] = e[j]
	}
	return q
}

// A dropper is a scheme that leaves out the largest component, and says which in its first field.
type dropper interface {
	dropped(index int) (dropped int, carried [3]int)
}

// Dropped returns the component that a smallest-three code leaves out, and those that its fields a,
// b and c carry. It reports false for other codecs.
func (c *Codec) Dropped(code uint64) (dropped int, carried [3]int, ok bool) {
	s, ok := c.scheme.(dropper)
	if ok {
		dropped, carried = s.dropped(int(c.Fields[0].Value(code) & 3))
	}
	return dropped, carried, ok
}

func (smallestThree) dropped(index int) (int, [3]int) { return 3 - index, others[3-index] }

func (mirror) dropped(index int) (int, [3]int) { return index, others[index] }

func (netcode) dropped(index int) (int, [3]int) { return index, others[index] }

func (meshopt) dropped(index int) (int, [3]int) {
	return index, [3]int{(index + 1) & 3, (index + 2) & 3, (index + 3) & 3}
}

// smallestThree is Mirage's quaternion packer.
type smallestThree struct {
	bits        int
	scale, step float32
}

func newSmallestThree(p Params) scheme {
	root2 := float32(1.414214)
	scale := float32(signedMax(p.Bits)) / (1 / root2)
	return smallestThree{bits: p.Bits, scale: scale, step: 1 / scale}
}

func (s smallestThree) fields() []Field {
	// Nothing is clamped, so input a hair too long can wrap to the lowest code.
	part := func(name string) Field {
		return Field{Name: name, Bits: s.bits, Min: -signedMax(s.bits) - 1, Max: signedMax(s.bits)}
	}
	return []Field{unsignedField("3 − largest", 2), part("a"), part("b"), part("c")}
}

func (s smallestThree) encode(q Vec) uint64 {
	const one, slack = float32(1), float32(0.00001)
	if sum := sumSquares(q); sum < one-slack || sum > one+slack {
		r := 1 / root(sum)
		for i := range q {
			q[i] = float32(q[i] * r)
		}
	}
	i := largest(Vec{square(q[0]), square(q[1]), square(q[2]), square(q[3])})
	q = withPositive(q, i)
	code := uint64(3 - i)
	for _, at := range others[i] {
		code = push(code, even(float32(q[at]*s.scale)), s.bits)
	}
	return code
}

func (s smallestThree) decode(code uint64) Vec {
	var e [3]float32
	for j := range e {
		e[j] = float32(float32(signedAt(code, (2-j)*s.bits, s.bits)) * s.step)
	}
	d := root(1 - (square(e[0]) + square(e[1]) + square(e[2])))
	return assemble(3-int(unsignedAt(code, 3*s.bits, 2)), d, e)
}

// mirror is Mirror's 32-bit form, which truncates where the others round.
type mirror struct{}

const (
	mirrorLimit = float32(0.707107)
	mirrorSpan  = 2 * mirrorLimit
	mirrorTop   = 1023
)

func (mirror) fields() []Field {
	return []Field{unsignedField("largest", 2), unsignedField("a", 10), unsignedField("b", 10), unsignedField("c", 10)}
}

func (mirror) encode(q Vec) uint64 {
	i := largest(q)
	q = withPositive(q, i)
	code := uint64(i)
	for _, at := range others[i] {
		t := (clamp(q[at], -mirrorLimit, mirrorLimit) + mirrorLimit) / mirrorSpan
		code = push(code, int64(float32(t*mirrorTop)), 10)
	}
	return code
}

func (mirror) decode(code uint64) Vec {
	var e [3]float32
	for j := range e {
		e[j] = float32(float32(unsignedAt(code, (2-j)*10, 10))/mirrorTop*mirrorSpan) - mirrorLimit
	}
	p := assemble(int(unsignedAt(code, 30, 2)), root(1-square(e[0])-square(e[1])-square(e[2])), e)
	length := root(sumSquares(p))
	return Vec{p[0] / length, p[1] / length, p[2] / length, p[3] / length}
}

// netcode is Unity Netcode for GameObjects' 32-bit form: a sign and a magnitude for each component.
type netcode struct{ scale, step float32 }

func newNetcode(Params) scheme {
	limit, top := float32(0.70710678118654752), float32(511)
	return netcode{scale: 1 / limit * top, step: 1 / top * limit}
}

func (netcode) fields() []Field {
	fields := []Field{unsignedField("largest", 2)}
	for _, name := range []string{"a", "b", "c"} {
		fields = append(fields, unsignedField("sign of "+name, 1), unsignedField(name, 9))
	}
	return fields
}

func (n netcode) encode(q Vec) uint64 {
	i := largest(q)
	code := uint64(i)
	for _, at := range others[i] {
		// 512 spills into the sign bit, as it does in the original. Larger magnitudes count as 512.
		magnitude := even(clamp(float32(n.scale*abs(q[at])), 0, 512))
		code = push(code, signBit((q[at] < 0) != (q[i] < 0))<<9|magnitude, 10)
	}
	return code
}

func (n netcode) decode(code uint64) Vec {
	var e [3]float32
	for j := range e {
		e[j] = float32(float32(unsignedAt(code, (2-j)*10, 9)) * n.step)
		if unsignedAt(code, (2-j)*10+9, 1) != 0 {
			e[j] = -e[j]
		}
	}
	return assemble(int(unsignedAt(code, 30, 2)), root(1-(square(e[2])+square(e[1])+square(e[0]))), e)
}

// meshopt is meshoptimizer's quaternion filter, whose output is four 16-bit snorms.
type meshopt struct{ top, gain float32 }

const int16Top = 32767

func newMeshopt(p Params) scheme {
	root2, top := float32(math.Sqrt2), float32(signedMax(p.Bits))
	return meshopt{top: top, gain: int16Top / root2 / top}
}

func (m meshopt) fields() []Field {
	top := int64(m.top)
	return []Field{
		{Name: "scale and largest", Bits: 16, Min: top - 3, Max: top},
		signedField("c", 16, top), signedField("b", 16, top), signedField("a", 16, top),
	}
}

func (m meshopt) encode(q Vec) uint64 {
	i := largest(q)
	q = withPositive(q, i)
	code := uint64(int(m.top) - 3 + i)
	for j := 2; j >= 0; j-- {
		code = push(code, snorm(float32(q[(i+1+j)&3]*math.Sqrt2), m.top), 16)
	}
	return code
}

func (m meshopt) decode(code uint64) (q Vec) {
	i := int(unsignedAt(code, 48, 2))
	rest := float32(square(m.top) * 2)
	for j := range 3 {
		n := float32(signedAt(code, 16*j, 16))
		rest -= square(n)
		q[(i+1+j)&3] = float32(bump(float32(n*m.gain))) / int16Top
	}
	q[i] = float32(bump(float32(root(rest)*m.gain))) / int16Top
	return q
}
