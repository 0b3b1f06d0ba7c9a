package rotation

// octSnorm is the octahedral form that shaders use (Cigolle et al. 2014): two snorms, with no spare bits.
type octSnorm struct {
	bits int
	top  float32
}

func newOctSnorm(p Params) scheme { return octSnorm{bits: p.Bits, top: float32(signedMax(p.Bits))} }

func (o octSnorm) fields() []Field {
	return []Field{signedField("v", o.bits, int64(o.top)), signedField("u", o.bits, int64(o.top))}
}

func (o octSnorm) encode(d Vec) (code uint64) {
	r := 1 / taxicab(d)
	u, v := float32(d[0]*r), float32(d[1]*r)
	if d[2] <= 0 { // the paper folds the equator too
		u, v = mirrorAcrossEdge(u, v)
	}
	for _, t := range [2]float32{v, u} {
		code = push(code, even(float32(clamp(t, -1, 1)*o.top)), o.bits)
	}
	return code
}

func (o octSnorm) decode(code uint64) Vec {
	u := float32(signedAt(code, 0, o.bits)) / o.top
	v := float32(signedAt(code, o.bits, o.bits)) / o.top
	z := 1 - abs(u) - abs(v)
	x, y := fold(u, v, z)
	length := root(sumSquares(Vec{x, y, z}))
	return Vec{x / length, y / length, z / length}
}

func (o octSnorm) bound() float64 { return octahedral(0.5/float64(o.top)) + 6*eps }

func (o octSnorm) chart() chart { return octChart(0.5/float64(o.top), 1/float64(o.top)) }
