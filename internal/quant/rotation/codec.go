// Package rotation packs unit quaternions and unit directions into a few bits, exactly as shipped
// libraries do, and measures the angle that is lost.
//
// Every operation that feeds a code or a decoded value rounds to float32 and is never fused, so
// results are the same on every processor.
package rotation

import (
	"math"
	"math/bits"
	"sync"

	"ulpscope/internal/program"
)

// Vec is a quaternion (x, y, z, w), or a direction (x, y, z) with w left at zero.
type Vec [4]float32

// Family says what a codec carries.
type Family int

// The two families.
const (
	Rotation Family = iota
	Direction
)

// Size is the number of components in one of the family's values.
func (f Family) Size() int { return 4 - int(f) }

// Rest is the value that stands in for input with no length: the identity, or +z.
func (f Family) Rest() Vec {
	var v Vec
	v[f.Size()-1] = 1
	return v
}

// Field is one run of bits in a code.
type Field struct {
	Name     string
	Bits     int
	Shift    int   // the place of its lowest bit
	Min, Max int64 // what an encoder can write; a negative Min means two's complement
}

// Value reads the field from a code.
func (f Field) Value(code uint64) int64 {
	if f.Min < 0 {
		return signedAt(code, f.Shift, f.Bits)
	}
	return unsignedAt(code, f.Shift, f.Bits)
}

func unsignedField(name string, bits int) Field {
	return Field{Name: name, Bits: bits, Max: 1<<bits - 1}
}

func signedField(name string, bits int, limit int64) Field {
	return Field{Name: name, Bits: bits, Min: -limit, Max: limit}
}

// scheme is the arithmetic of one kind, with its parameters fixed.
type scheme interface {
	fields() []Field // from the most significant bits down
	encode(Vec) uint64
	decode(uint64) Vec
	bound() float64 // radians between a unit input and its output, as vectors, that no input exceeds
	chart() chart

	// These fill in the bodies of the generated encode(v) and decode(code).
	encodeFormula(k packer, b *program.Block, v *program.Expr)
	decodeFormula(k packer, b *program.Block, code *program.Expr)
}

// Codec is a kind with its parameters fixed. It is safe for concurrent use.
type Codec struct {
	Kind   *Kind
	Params Params
	Width  int     // bits in a code, at most 64
	Fields []Field // from the most significant bits down
	scheme scheme
	stray  func() Stray
	bound  func() float64
}

func newCodec(kind *Kind, params Params, s scheme) *Codec {
	c := &Codec{Kind: kind, Params: params, Fields: s.fields(), scheme: s}
	c.stray = sync.OnceValue(c.findStray)
	c.bound = sync.OnceValue(c.findBound)
	for i := len(c.Fields) - 1; i >= 0; i-- {
		c.Fields[i].Shift = c.Width
		c.Width += c.Fields[i].Bits
	}
	return c
}

// Encode packs v, which should have unit length.
//
// If x×x + y×y + z×z + w×w, in float32, is zero, infinite or NaN, the family's Rest is encoded
// instead. Any other length goes through the codec's own formula and its clamps.
func (c *Codec) Encode(v Vec) uint64 {
	if c.Kind.Family == Direction {
		v[3] = 0
	}
	if s := sumSquares(v); !(s > 0 && s <= math.MaxFloat32) {
		v = c.Kind.Family.Rest()
	}
	return c.scheme.encode(v)
}

// Decode unpacks any code, ignoring bits above Width.
func (c *Codec) Decode(code uint64) Vec { return c.scheme.decode(code) }

// RoundTrip is what the receiver gets for v.
func (c *Codec) RoundTrip(v Vec) Vec { return c.Decode(c.Encode(v)) }

// Possible reports whether every field of code holds a number that an encoder can write.
func (c *Codec) Possible(code uint64) bool {
	for _, f := range c.Fields {
		if n := f.Value(code); n < f.Min || n > f.Max {
			return false
		}
	}
	return true
}

// TightWidth is the width that is left once the fields' spare high bits are dropped.
func (c *Codec) TightWidth() (width int) {
	for _, f := range c.Fields {
		width += bits.Len64(uint64(f.Max - f.Min))
	}
	return width
}

// push appends the low bits of n to a code.
func push(code uint64, n int64, bits int) uint64 { return code<<bits | uint64(n)&(1<<bits-1) }

func unsignedAt(code uint64, shift, bits int) int64 { return int64(code >> shift & (1<<bits - 1)) }

func signedAt(code uint64, shift, bits int) int64 {
	return int64(code<<(64-shift-bits)) >> (64 - bits)
}
