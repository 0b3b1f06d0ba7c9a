package rotation

// fold lays the octahedron's lower half out in the corners of the square.
func fold(u, v, z float32) (float32, float32) {
	if z >= 0 {
		return u, v
	}
	return mirrorAcrossEdge(u, v)
}

// mirrorAcrossEdge reflects a point of the square in the nearest side of the diamond |u| + |v| = 1.
func mirrorAcrossEdge(u, v float32) (float32, float32) {
	return float32((1 - abs(v)) * sigma(u)), float32((1 - abs(u)) * sigma(v))
}

// unfold returns the point of the octahedron |x| + |y| + |z| = one that (u, v) stands for, and its length.
func unfold(u, v, one float32) (Vec, float32) {
	z := one - abs(u) - abs(v)
	t := max(-z, 0)
	p := Vec{u - float32(sigma(u)*t), v - float32(sigma(v)*t), z}
	return p, root(sumSquares(p))
}

func taxicab(v Vec) float32 { return abs(v[0]) + abs(v[1]) + abs(v[2]) }

// oct is meshoptimizer's octahedral filter, whose output is three snorms of 8 or 16 bits.
type oct struct {
	storage     int
	top, outTop float32
}

func newOct(p Params) scheme {
	storage := 8
	if p.Bits > 8 {
		storage = 16
	}
	return oct{storage: storage, top: float32(signedMax(p.Bits)), outTop: float32(signedMax(storage))}
}

func (o oct) fields() []Field {
	return []Field{signedField("v", o.storage, int64(o.top)), signedField("u", o.storage, int64(o.top))}
}

func (o oct) encode(d Vec) uint64 {
	r := 1 / taxicab(d)
	u, v := fold(float32(d[0]*r), float32(d[1]*r), d[2])
	return push(push(0, snorm(v, o.top), o.storage), snorm(u, o.top), o.storage)
}

func (o oct) decode(code uint64) (d Vec) {
	p, length := unfold(float32(signedAt(code, 0, o.storage)), float32(signedAt(code, o.storage, o.storage)), o.top)
	gain := o.outTop / length
	for i := range 3 {
		d[i] = float32(bump(float32(p[i]*gain))) / o.outTop
	}
	return d
}

// godot is Godot's 32-bit octahedral form, which truncates.
type godot struct{}

const godotTop = 65535

func (godot) fields() []Field { return []Field{unsignedField("v", 16), unsignedField("u", 16)} }

func (godot) encode(d Vec) (code uint64) {
	sum := taxicab(d)
	u, v := fold(d[0]/sum, d[1]/sum, d[2]/sum)
	for _, t := range [2]float32{v, u} {
		code = push(code, int64(clamp(float32((float32(t*0.5)+0.5)*godotTop), 0, godotTop)), 16)
	}
	return code
}

func (godot) decode(code uint64) Vec {
	coordinate := func(shift int) float32 { return float32(float32(unsignedAt(code, shift, 16))/godotTop*2) - 1 }
	p, length := unfold(coordinate(0), coordinate(16), 1)
	return Vec{p[0] / length, p[1] / length, p[2] / length}
}
