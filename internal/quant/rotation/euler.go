package rotation

import "ulpscope/internal/elementary"

// euler sends yaw (about y), pitch (about x) and roll (about z), with q = yaw × pitch × roll, each
// truncated as Quake III's angles are. Libraries' trigonometry differs in its last bits, so the
// codec has its own, made of basic float32 operations.
type euler struct {
	bits int
	turn float32 // codes in a full turn
}

func newEuler(p Params) scheme { return euler{bits: p.Bits, turn: float32(int(1) << p.Bits)} }

func (e euler) fields() []Field {
	half := int64(1) << (e.bits - 1)
	circle := func(name string) Field { return Field{Name: name, Bits: e.bits, Min: -half, Max: half - 1} }
	return []Field{circle("yaw"), signedField("pitch", e.bits, half/2), circle("roll")}
}

// encode goes by half the sum and half the difference of yaw and roll, which stays accurate when
// the pitch is near ±90°.
func (e euler) encode(q Vec) (code uint64) {
	q = withPositive(q, 3)
	x, y, z, w := q[0], q[1], q[2], q[3]
	sum, difference := elementary.Atan2Degrees32(y+z, w-x), elementary.Atan2Degrees32(y-z, w+x)
	// Halving first keeps the squares finite for any input that Encode lets through.
	a := root(square((w+x)*0.5) + square((y-z)*0.5))
	b := root(square((w-x)*0.5) + square((y+z)*0.5))
	pitch := float32(2 * elementary.Atan2Degrees32(a-b, a+b))
	for _, angle := range [3]float32{wrapDegrees(sum + difference), pitch, wrapDegrees(sum - difference)} {
		code = push(code, int64(float32(angle*e.turn)/360), e.bits)
	}
	return code
}

func (e euler) decode(code uint64) Vec {
	sy, cy := elementary.SinCosPi(float32(signedAt(code, 2*e.bits, e.bits)) / e.turn)
	sp, cp := elementary.SinCosPi(float32(signedAt(code, e.bits, e.bits)) / e.turn)
	sr, cr := elementary.SinCosPi(float32(signedAt(code, 0, e.bits)) / e.turn)
	return compose(sy, cy, sp, cp, sr, cr)
}

// compose is yaw × pitch × roll, from the sine and cosine of half of each.
func compose[T float32 | float64](sy, cy, sp, cp, sr, cr T) [4]T {
	product := func(a, b, c T) T { return T(T(a*b) * c) }
	return [4]T{
		product(cy, sp, cr) + product(sy, cp, sr),
		product(sy, cp, cr) - product(cy, sp, sr),
		product(cy, cp, sr) - product(sy, sp, cr),
		product(cy, cp, cr) + product(sy, sp, sr),
	}
}

func wrapDegrees(angle float32) float32 {
	switch {
	case angle > 180:
		return angle - 360
	case angle < -180:
		return angle + 360
	}
	return angle
}
