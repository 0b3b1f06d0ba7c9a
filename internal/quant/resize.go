package quant

import "slices"

// Changed returns a copy of c after change, or nil if that is refused.
func (c *Codec) Changed(change func(*Spec)) *Codec {
	spec := c.Spec
	change(&spec)
	return Valid(spec)
}

// WithBits returns c with its bits parameter set, or nil if it has none or refuses that many.
func (c *Codec) WithBits(bits int) *Codec {
	if !c.kind.Takes("bits") {
		return nil
	}
	return c.Changed(func(s *Spec) { s.resize(Spec{Bits: int64(bits)}) })
}

// WithSteps returns c with its steps parameter set, or nil if it has none or refuses that many.
func (c *Codec) WithSteps(steps int64) *Codec {
	if !c.kind.Takes("steps") {
		return nil
	}
	return c.Changed(func(s *Spec) { s.resize(Spec{Steps: steps}) })
}

// resize takes from size the three parameters that exclude each other.
func (s *Spec) resize(size Spec) {
	s.Resolution = size.Resolution
	s.Bits = size.Bits
	s.Steps = size.Steps
}

// Resized returns the codecs like c that have a width. Where they differ in keeping zero, the last keeps it.
func (c *Codec) Resized(width int) []*Codec {
	return slices.DeleteFunc(c.scheme.resized(c, width), func(other *Codec) bool {
		return other == nil || other.Width != width
	})
}

// Refitted returns a codec like c that covers [low, high] in width bits and keeps zero, or nil.
func (c *Codec) Refitted(low, high float32, width int) *Codec {
	return c.scheme.refitted(c, low, high, width)
}

// Rivals returns the codecs that c's Lesson compares it with.
func (c *Codec) Rivals() []Rival {
	return slices.DeleteFunc(c.scheme.rivals(c), func(r Rival) bool { return r.Codec == nil })
}
