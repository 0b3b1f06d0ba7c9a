package snapshot

import (
	"math"
	"regexp"
	"slices"

	"ulpscope/internal/quant/packet"
)

// A Field is one of packet's, with the columns that it is read from.
type Field struct {
	*packet.Field
	Line string   // as written, with from=
	From []string // a column for each number
	// Circular says that it holds degrees, whose error is measured around the circle.
	Circular bool
	// Turn is how many steps make a circle, if the field is an angle that rounds and wraps. Otherwise it is 0.
	Turn int64
	// Lanes are those of the first value. Each repeat's follow.
	Lanes     []Lane
	FirstLane int
}

var angleName = regexp.MustCompile(`((?i:(^|[_. -])(yaw|pitch|roll|heading))|[a-z](Yaw|Pitch|Roll|Heading))` +
	`(?i: *[(\[](°|deg|degrees)[)\]])?$`)

// IsAngle reports whether a column of this name holds degrees.
func IsAngle(column string) bool { return angleName.MatchString(column) }

func (f *Field) holdsAngles() bool {
	if f.Scalar == nil {
		return false
	}
	return f.Kind == "angle" || !slices.ContainsFunc(f.From, func(column string) bool { return !IsAngle(column) })
}

// stepsInTurn recognises a fixed field of angles that spans 360 degrees in whole steps.
func (f *Field) stepsInTurn() int64 {
	if f.Kind != "fixed" || !f.Circular || f.Scalar.Max-f.Scalar.Min != 360 {
		return 0
	}
	steps := f.Scalar.Highest - f.Scalar.Lowest
	if steps > 1<<LaneBits || float32(360/float64(steps)) != f.Scalar.Resolution {
		return 0
	}
	return steps
}

// Width is how many columns make one value.
func (f *Field) Width() int { return max(f.Components(), 1) }

// Last is the greatest number that stands for a value. The least is 0.
func (f *Field) Last() uint64 {
	if f.Turn != 0 {
		return uint64(f.Turn - 1)
	}
	return f.Wire.High - f.Wire.Low
}

// Number quantizes a value. Only a whole number that is out of range gives more than Last.
func (f *Field) Number(v packet.Value) uint64 {
	if f.Turn != 0 {
		return uint64(modulo(f.Scalar.Encode(v.Floats[0])-f.Scalar.Lowest, f.Turn))
	}
	return f.Encode(v) - f.Wire.Low
}

// Value is what a number stands for. Only a damaged packet holds one beyond Last.
func (f *Field) Value(number uint64) packet.Value {
	return f.Decode(min(number, f.Last()) + f.Wire.Low)
}

// Join puts the number of one value together from its lanes.
func (f *Field) Join(lanes []int32) (number uint64) {
	for i := range f.Lanes {
		number |= uint64(lanes[i]) << f.Lanes[i].Shift
	}
	return number
}

// Range gives the least and greatest value of a field that is not a rotation or a direction.
func (f *Field) Range() (low, high float64) {
	switch {
	case f.Scalar != nil:
		return float64(f.Scalar.Min), float64(f.Scalar.Max)
	case f.Wire.Signed:
		return float64(int64(f.Wire.Low)), float64(int64(f.Wire.High))
	}
	return float64(f.Wire.Low), float64(f.Wire.High)
}

// Wraps reports whether the field takes any angle, whatever its range.
func (f *Field) Wraps() bool { return f.Turn != 0 || f.Kind == "angle" }

// IsExact reports whether every value in range comes back as it was.
func (f *Field) IsExact() bool {
	return f.Components() == 0 || f.Kind == "float" && f.Scalar.Format == "f32"
}

// Bound is an error that no value in range exceeds: in degrees for a rotation, and +Inf if none is known.
func (f *Field) Bound() float64 {
	switch {
	case f.IsExact():
		return 0
	case f.Rotation != nil:
		return f.Rotation.Bound()
	case f.Turn != 0:
		// The last code comes back as the first, which is a turn away only if the step is exact.
		return f.Scalar.Bound() + math.Abs(float64(float64(f.Turn)*f.Scalar.Step)-360)
	}
	return max(f.Scalar.Bound(), f.HeldError())
}
