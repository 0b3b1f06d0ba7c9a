package rotation

import "ulpscope/internal/quant"

// heist stores all four components, as Martin Evans's "Packet Encoding (3)" does.
type heist struct {
	bits        int
	top, offset float32
}

func newHeist(p Params) scheme {
	return heist{bits: p.Bits, top: float32(int(1)<<p.Bits - 1), offset: p.Offset}
}

func (h heist) fields() []Field {
	return []Field{unsignedField("z", h.bits), unsignedField("y", h.bits), unsignedField("x", h.bits), unsignedField("w", h.bits)}
}

func (h heist) encode(q Vec) (code uint64) {
	q = withPositive(q, 3)
	for _, t := range [4]float32{float32(q[2]/2) + h.offset, float32(q[1]/2) + h.offset, float32(q[0]/2) + h.offset, q[3]} {
		code = push(code, even(float32(clamp(t, 0, 1)*h.top)), h.bits)
	}
	return code
}

func (h heist) decode(code uint64) (q Vec) {
	for i := range 3 {
		q[i] = (float32(unsignedAt(code, (i+1)*h.bits, h.bits))/h.top - h.offset) * 2
	}
	q[3] = float32(unsignedAt(code, 0, h.bits)) / h.top
	return q
}

// quatDropOne sends w, x, y and the sign of z.
type quatDropOne struct {
	bits      int
	top, wTop float32
}

func newQuatDropOne(p Params) scheme {
	return quatDropOne{bits: p.Bits, top: float32(signedMax(p.Bits)), wTop: float32(int(1)<<p.Bits - 1)}
}

func (d quatDropOne) fields() []Field {
	top := signedMax(d.bits)
	return []Field{
		unsignedField("w", d.bits), signedField("x", d.bits, top), signedField("y", d.bits, top),
		unsignedField("sign of z", 1),
	}
}

func (d quatDropOne) encode(q Vec) uint64 {
	q = withPositive(q, 3)
	code := uint64(snorm(q[3], d.wTop)) // w is not negative, so this is its unorm code
	code = push(code, snorm(q[0], d.top), d.bits)
	code = push(code, snorm(q[1], d.top), d.bits)
	return push(code, signBit(q[2] < 0), 1)
}

func (d quatDropOne) decode(code uint64) Vec {
	w := float32(unsignedAt(code, 2*d.bits+1, d.bits)) / d.wTop
	x := float32(signedAt(code, d.bits+1, d.bits)) / d.top
	y := float32(signedAt(code, 1, d.bits)) / d.top
	return Vec{x, y, rebuiltZ(square(w)+square(x)+square(y), code), w}
}

// rebuiltZ completes a unit vector from the other squares and the sign in the code's lowest bit.
func rebuiltZ(squares float32, code uint64) float32 {
	if code&1 != 0 {
		return -root(1 - squares)
	}
	return root(1 - squares)
}

// quatFloat sends each component as a narrow float.
type quatFloat struct{ *quant.Codec }

func newQuatFloat(p Params) scheme {
	scalar, _ := narrowFloat(p.Format) // New has checked the format
	return quatFloat{scalar}
}

func (f quatFloat) fields() []Field {
	return []Field{
		unsignedField("x", f.Width), unsignedField("y", f.Width), unsignedField("z", f.Width),
		unsignedField("w", f.Width),
	}
}

func (f quatFloat) encode(q Vec) (code uint64) {
	for _, x := range q {
		code = push(code, f.Encode(x), f.Width)
	}
	return code
}

func (f quatFloat) decode(code uint64) (q Vec) {
	for i := range q {
		q[i] = f.Decode(unsignedAt(code, (3-i)*f.Width, f.Width))
	}
	return q
}

// dirSnorm sends x, y and z.
type dirSnorm struct {
	bits int
	top  float32
}

func newDirSnorm(p Params) scheme { return dirSnorm{bits: p.Bits, top: float32(signedMax(p.Bits))} }

func (d dirSnorm) fields() []Field {
	top := signedMax(d.bits)
	return []Field{signedField("x", d.bits, top), signedField("y", d.bits, top), signedField("z", d.bits, top)}
}

func (d dirSnorm) encode(v Vec) (code uint64) {
	for _, x := range v[:3] {
		code = push(code, snorm(x, d.top), d.bits)
	}
	return code
}

func (d dirSnorm) decode(code uint64) (v Vec) {
	for i := range 3 {
		v[i] = float32(signedAt(code, (2-i)*d.bits, d.bits)) / d.top
	}
	return v
}

// dirDropOne sends x, y and the sign of z.
type dirDropOne struct {
	bits int
	top  float32
}

func newDirDropOne(p Params) scheme { return dirDropOne{bits: p.Bits, top: float32(signedMax(p.Bits))} }

func (d dirDropOne) fields() []Field {
	top := signedMax(d.bits)
	return []Field{signedField("x", d.bits, top), signedField("y", d.bits, top), unsignedField("sign of z", 1)}
}

func (d dirDropOne) encode(v Vec) uint64 {
	code := push(0, snorm(v[0], d.top), d.bits)
	code = push(code, snorm(v[1], d.top), d.bits)
	return push(code, signBit(v[2] < 0), 1)
}

func (d dirDropOne) decode(code uint64) Vec {
	x := float32(signedAt(code, d.bits+1, d.bits)) / d.top
	y := float32(signedAt(code, 1, d.bits)) / d.top
	return Vec{x, y, rebuiltZ(square(x)+square(y), code)}
}
