package packet

import "math/bits"

// largestJoined is the widest field that counts as small.
const largestJoined = 16

// A Joint is several small values that could be sent as one number, each a digit in its own base.
type Joint struct {
	Members         []Reading // only Field and Index are set
	Apart, Together int       // bits
}

// States is how many different numbers a small field can send.
func (f *Field) States() uint64 {
	if len(f.Wire.Parts) == 1 && f.Wire.Parts[0].Bits == f.Wire.Bits {
		return uint64(f.Wire.Parts[0].Max-f.Wire.Parts[0].Min) + 1
	}
	return f.Wire.High - f.Wire.Low + 1
}

// Joints groups, in order, the small values that leave codes unused, into numbers of at most 64 bits.
// It returns the groups that save something.
func (s *Schema) Joints() (joints []Joint) {
	var group Joint
	product := uint64(1)
	finish := func() {
		if group.Together = bits.Len64(product - 1); group.Together < group.Apart {
			joints = append(joints, group)
		}
		group, product = Joint{}, 1
	}
	for _, f := range s.Fields {
		if f.Wire.Form == Varint || f.Wire.Bits > largestJoined || f.States() == 1<<f.Wire.Bits {
			continue
		}
		for index := range f.Count {
			if overflow, _ := bits.Mul64(product, f.States()); overflow != 0 {
				finish()
			}
			product *= f.States()
			group.Members = append(group.Members, Reading{Field: f, Index: index})
			group.Apart += f.Wire.Bits
		}
	}
	finish()
	return joints
}
