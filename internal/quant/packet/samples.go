package packet

import (
	"fmt"
	"math"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/show"
)

// setSamples reads value=: one value for every repeat, or one for each.
func (l *line) setSamples(f *Field, text string) error {
	if f.Count > MaxValues {
		return nil // the schema refuses it
	}
	f.Samples = make([]Value, f.Count)
	if text == "" {
		for i := range f.Samples {
			f.Samples[i] = f.usualSample(i)
		}
		return nil
	}
	given, err := l.samples(f, text)
	if err != nil {
		return err
	}
	for i := range f.Samples {
		f.Samples[i] = given[i%len(given)]
	}
	return nil
}

// usualSample is somewhere unremarkable in the field's range, and differs from one repeat to the next.
func (f *Field) usualSample(index int) Value {
	share := []float64{0.71, 0.43, 0.58, 0.16}[index%4]
	switch {
	case f.Scalar != nil:
		low, high := float64(f.Scalar.Min), float64(f.Scalar.Max)
		if f.Scalar.Kind().Floating && low < 100 && high > -100 {
			low, high = max(low, -100), min(high, 100)
		}
		x := float32(show.Round(low+float64((high-low)*share), 4))
		return Value{Floats: rotation.Vec{min(max(x, f.Scalar.Min), f.Scalar.Max)}}
	case f.Components() == 4:
		return Value{Floats: rotation.Vec{0.1, -0.7, 0.5, 0.5}}
	case f.Components() == 3:
		return Value{Floats: rotation.Vec{0.36, 0.48, 0.8}}
	}
	return Value{Whole: f.Wire.Low + uint64(math.Round(float64(f.Wire.High-f.Wire.Low)*share))}
}

func (l *line) samples(f *Field, text string) ([]Value, error) {
	// A list of one number for each piece is read as any array is.
	if _, err := new(number.Reader).Vector(text, f.Count); f.pieces > 1 && err != nil {
		return l.wideSamples(f, text)
	}
	if f.Rotation == nil && f.Count > 1 {
		if numbers, err := l.reader.Vector(text, f.Count); err == nil {
			return l.convertEach(f, numbers)
		}
	}
	parts := []string{text}
	if f.Count > 1 {
		parts = strings.FieldsFunc(text, func(r rune) bool { return r == ';' || r == ',' && f.IsBool })
	}
	if len(parts) != 1 && len(parts) != f.Count {
		return nil, refuseCount(len(parts), f.Count)
	}
	values := make([]Value, len(parts))
	for i, part := range parts {
		var err error
		if values[i], err = l.sample(f, strings.TrimSpace(part)); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// wideSamples reads numbers of more than 64 bits, and cuts each into the field's pieces, lowest first.
func (l *line) wideSamples(f *Field, text string) (values []Value, err error) {
	parts := strings.Split(text, ";")
	if repeats := f.Count / f.pieces; len(parts) != 1 && len(parts) != repeats {
		return nil, refuseCount(len(parts), repeats)
	}
	width := f.pieces * f.Wire.Bits
	for _, part := range parts {
		n, err := l.reader.Number(strings.TrimSpace(part))
		if err != nil {
			return nil, refuse("value", "value: %v", err)
		}
		if n.Class != ieee.Finite || !n.Abs.IsInt() || n.Rat().Sign() < 0 || n.Abs.Num().BitLen() > width {
			return nil, refuse("value", "value does not fit the field. Use a whole number from 0 to 2^%d − 1.", width)
		}
		for piece := range f.pieces {
			var v Value
			for bit := range f.Wire.Bits {
				v.Whole |= uint64(n.Abs.Num().Bit(piece*f.Wire.Bits+bit)) << bit
			}
			values = append(values, v)
		}
	}
	return values, nil
}

func refuseCount(given, count int) error {
	return refuse("value", "value lists %d values, and count is %d. Give one for all of them, or one for each.", given, count)
}

func (l *line) sample(f *Field, text string) (Value, error) {
	if f.Rotation != nil {
		return l.unitSample(f, text)
	}
	if truth, ok := truths[strings.ToLower(text)]; ok && f.IsBool {
		text = map[bool]string{false: "0", true: "1"}[truth]
	}
	n, err := l.reader.Number(text)
	if err != nil {
		return Value{}, refuse("value", "value: %v", err)
	}
	return f.convert(n)
}

func (l *line) convertEach(f *Field, numbers []number.Number) (values []Value, err error) {
	values = make([]Value, len(numbers))
	for i, n := range numbers {
		if values[i], err = f.convert(n); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// convert turns a number into a value of a field that is not a rotation or a direction.
func (f *Field) convert(n number.Number) (Value, error) {
	x := n.Float32()
	if !(math.Abs(float64(x)) <= math.MaxFloat32) {
		return Value{}, refuse("value", "value is not finite as a float32. Use a number within ±3.4e38.")
	}
	if f.Scalar != nil {
		return Value{Floats: rotation.Vec{x}}, nil
	}
	low, high := f.Wire.Whole(f.Wire.Low), f.Wire.Whole(f.Wire.High)
	if whole := n.Rat().Num(); n.Abs.IsInt() && whole.Cmp(low) >= 0 && whole.Cmp(high) <= 0 {
		return Value{Whole: pattern(whole)}, nil
	}
	return Value{}, refuse("value", "value does not fit the field. Use a whole number from %v to %v.", low, high)
}

// unitSample reads a quaternion or a direction, and normalises it unless it is within 0.001 of unit length.
func (l *line) unitSample(f *Field, text string) (Value, error) {
	numbers, err := l.reader.Vector(text, f.Components())
	if err != nil {
		return Value{}, refuse("value", "value: %v", err)
	}
	var v rotation.Vec
	for i, n := range numbers {
		v[i] = n.Float32()
	}
	switch length := v.Exact().Length(); {
	case !(length > 0 && length < math.Inf(1)):
		return Value{}, refuse("value", "value must have a length that is finite and not zero, such as %s1.",
			strings.Repeat("0,", f.Components()-1))
	case math.Abs(length-1) > 0.001:
		v = v.Exact().Unit().Round()
		l.reader.Notes = append(l.reader.Notes, number.Note{Code: "not-unit", Message: fmt.Sprintf(
			"The sample of %s has length %s, not 1. It was normalised here, which most codecs do not do for you.",
			f.Name, show.Sig(length, 5))})
	}
	return Value{Floats: v}, nil
}
