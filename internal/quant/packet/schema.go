// Package packet describes a message as a list of fields, and really writes and reads it, bit by bit.
package packet

import (
	"math"
	"strings"

	"ulpscope/internal/quant"
	"ulpscope/internal/quant/rotation"
)

// A Schema is the fields of one entity, in the order that they are sent.
type Schema struct {
	Fields []*Field
	lines  []string // as typed
}

// Bits is the most that one entity can take.
func (s *Schema) Bits() (total int64) {
	for _, f := range s.Fields {
		total += f.Bits()
	}
	return total
}

// UnpackedBits is what one entity would take as plain floats and whole bytes.
func (s *Schema) UnpackedBits() (total int64) {
	for _, f := range s.Fields {
		total += f.UnpackedBits()
	}
	return total
}

// Sample is the entity made of every field's sample values.
func (s *Schema) Sample() Entity {
	entity := make(Entity, len(s.Fields))
	for i, f := range s.Fields {
		entity[i] = f.Samples
	}
	return entity
}

// A Field is one line of a schema. At most one of Scalar and Rotation is set; with neither, it holds whole numbers.
type Field struct {
	Name     string
	Kind     string
	Settings []quant.Setting // the kind's parameters, with defaults filled in
	Count    int             // how many values are sent
	Unpacked int             // the bits that one value takes without packing
	Samples  []Value
	IsBool   bool
	// Chosen says that within= chose the codec, so that the line as typed does not name it.
	Chosen bool

	Scalar   *quant.Codec
	Rotation *rotation.Codec
	Wire     Wire

	pieces int    // how many of Count make one value: above 1 only for raw bits past 64
	line   int    // from 1
	common string // its count, value and was, as typed
}

// Bits is the most that all of the field's values can take.
func (f *Field) Bits() int64 { return int64(f.Count) * int64(f.Wire.Bits) }

// UnpackedBits is what all of the field's values take without packing.
func (f *Field) UnpackedBits() int64 { return int64(f.Count/f.pieces) * int64(f.Unpacked) }

// Spelling is the kind and its parameters, which is all that decides how one value is sent.
func (f *Field) Spelling() string {
	text := Spell(f.Kind, f.Settings)
	if f.Scalar != nil && f.Wire.Form == Varint {
		text += " varint=true"
	}
	return text
}

// Spell writes a kind and its settings as in a line of fields.
func Spell(kind string, settings []quant.Setting) string {
	words := []string{kind}
	for _, setting := range settings {
		words = append(words, setting.Name+"="+setting.Text)
	}
	return strings.Join(words, " ")
}

// Components is how many floats make one value: 0 for a whole number.
func (f *Field) Components() int {
	switch {
	case f.Scalar != nil:
		return 1
	case f.Rotation != nil:
		return f.Rotation.Kind.Family.Size()
	}
	return 0
}

// A Value is a whole number, in two's complement, or the floats of a scalar, direction or rotation.
type Value struct {
	Whole  uint64
	Floats rotation.Vec
}

// An Entity holds the values of each field of a schema.
type Entity [][]Value

// Encode returns the number that stands for v on the wire. A scalar's code is held within the field's codes,
// since a codec that overshoots, or does not clamp, would spill into the next field.
func (f *Field) Encode(v Value) uint64 {
	switch c := f.Scalar; {
	case c != nil:
		return uint64(min(max(c.Encode(v.Floats[0]), c.Lowest), c.Highest))
	case f.Rotation != nil:
		return f.Rotation.Encode(v.Floats)
	}
	return v.Whole
}

// Decode returns the value that a number from the wire stands for.
func (f *Field) Decode(n uint64) Value {
	switch {
	case f.Scalar != nil:
		return Value{Floats: rotation.Vec{f.Scalar.Decode(int64(n))}}
	case f.Rotation != nil:
		return Value{Floats: f.Rotation.Decode(n)}
	}
	return Value{Whole: n}
}

// HeldError is the greatest error among the inputs in range whose code Encode has to hold back, or 0 if
// there are none. The codec's own proof does not cover what happens to them.
func (f *Field) HeldError() (worst float64) {
	c := f.Scalar
	held := func(x float32) bool { return c.Encode(x) < c.Lowest || c.Encode(x) > c.Highest }
	for _, end := range []float32{c.Min, c.Max} {
		if !held(end) {
			continue
		}
		code := f.Encode(Value{Floats: rotation.Vec{end}})
		y := float64(c.Decode(int64(code)))
		size := func(x float32) float64 { return float64(x) }
		if c.Kind().SignApart {
			size = func(x float32) float64 { return math.Abs(float64(x)) }
		}
		// Held inputs share one output, so their error is greatest at an end of their run.
		inner, outer := c.Decode(c.Lowest/2+c.Highest/2), float32(size(end))
		for middle := inner/2 + outer/2; middle != inner && middle != outer; middle = inner/2 + outer/2 {
			if held(middle) {
				outer = middle
			} else {
				inner = middle
			}
		}
		worst = max(worst, math.Abs(y-size(end)), math.Abs(y-float64(inner)))
	}
	return worst
}
