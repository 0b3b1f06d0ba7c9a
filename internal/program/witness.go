package program

import (
	"cmp"
	"context"
	"math"
	"slices"

	"ulpscope/internal/pace"
)

// A self-test is only worth having if it fails wherever the bits would differ. One rounding too few changes a code
// only for the floats next to a change of code, and not at every change. So this file searches the changes, running
// the formula as each kind of faulty compiler would, and keeps inputs that tell the difference.

const (
	scalarEdges       = 512 // changes of code to search: all of them, for a codec of up to 9 bits
	vectorEdges       = 160 // fewer, since these formulas are longer
	plainEdges        = 3   // kept whatever they show, for faults that nobody has thought of
	witnessesPerFault = 2   // for the encoder, and as many for the decoder
	goldenRatio       = 0.6180339887498949
)

// TestInputs returns the self-test's inputs.
func (c *Compiled) TestInputs() [][4]float32 {
	edges := c.edges()
	inputs := slices.Clone(edges[:min(len(edges), 2*plainEdges)])
	candidates := slices.Concat(edges, c.tieProne())
	for f := wideTemporaries; f < flushedToZero; f++ {
		inputs = append(inputs, c.witnesses(f, candidates)...)
	}
	if c.Size > 1 {
		return slices.Concat(c.Probes, distinct(inputs))
	}
	infinity := float32(math.Inf(1))
	inputs = append(inputs, c.witnesses(flushedToZero, c.tinyInputs())...)
	inputs = append(inputs, [4]float32{c.Min}, [4]float32{c.Max}, [4]float32{0})
	return append(distinct(inputs), [4]float32{-infinity}, [4]float32{infinity}, [4]float32{float32(math.NaN())})
}

// NeedsSubnormals reports whether a scalar codec gives other answers on a processor that flushes subnormals to zero.
func (c *Compiled) NeedsSubnormals() bool {
	return c.Size == 1 && len(c.witnesses(flushedToZero, c.tinyInputs())) > 0
}

func (c *Compiled) tinyInputs() [][4]float32 {
	return [][4]float32{{1.1e-38}, {-1.1e-38}, {1e-41}, {c.Min}, {c.Max}, {c.Min/2 + c.Max/2}}
}

func distinct(inputs [][4]float32) [][4]float32 {
	slices.SortFunc(inputs, func(a, b [4]float32) int { return slices.Compare(a[:], b[:]) })
	return slices.Compact(inputs)
}

// witnesses picks candidates that the fault encodes differently, and others whose codes it decodes differently.
func (c *Compiled) witnesses(f fault, candidates [][4]float32) [][4]float32 {
	var encoding, decoding [][4]float32
	for i, v := range candidates {
		if i%64 == 63 {
			giveWay()
		}
		if len(encoding) == witnessesPerFault && len(decoding) == witnessesPerFault {
			break
		}
		code := c.Code(v)
		if len(encoding) < witnessesPerFault && c.codeWith(v, f) != code {
			encoding = append(encoding, v)
		}
		if len(decoding) < witnessesPerFault && !sameFloats(c.decodedWith(code, f), c.Decoded(code)) {
			decoding = append(decoding, v)
		}
	}
	return append(encoding, decoding...)
}

func sameFloats(a, b [4]float32) bool {
	return slices.EqualFunc(a[:], b[:], func(x, y float32) bool { return cmp.Compare(x, y) == 0 })
}

// edges returns pairs of inputs that are one float apart and have different codes.
func (c *Compiled) edges() (pairs [][4]float32) {
	count := scalarEdges
	if c.Size > 1 {
		count = vectorEdges
	}
	if c.Size == 1 && c.Width < 9 {
		count = min(count, 4<<c.Width)
	}
	for i := range count {
		if i%8 == 0 {
			giveWay()
		}
		start, axis, end := c.searchLine(i, count)
		if below, above, ok := c.firstChange(start, axis, end); ok {
			pairs = append(pairs, below, above)
		}
	}
	return pairs
}

// tieProne returns inputs that an even spread would miss. For a scalar, they are the changes of code at powers of two,
// where a sum has a coarser step than its terms. For a vector, they are the diagonals, which land on ties.
func (c *Compiled) tieProne() (inputs [][4]float32) {
	if c.Size > 1 {
		return diagonals(c.Size)
	}
	for bit := range min(c.Width, 24) {
		for _, code := range []int64{1<<bit - 1, -1 << bit} {
			start := c.Decoded(uint64(code))
			if below, above, ok := c.firstChange(start, 0, c.Max); ok && start[0] >= c.Min {
				inputs = append(inputs, below, above)
			}
		}
	}
	return inputs
}

// diagonals returns the unit vectors whose components are zero or of one size.
func diagonals(size int) (list [][4]float32) {
	count := 27
	if size == 4 {
		count = 81
	}
	for n := 1; n < count; n++ {
		var v [4]float32
		var squares float32
		for i, rest := 0, n; i < size; i, rest = i+1, rest/3 {
			v[i] = []float32{0, 1, -1}[rest%3]
			squares += max(v[i], -v[i])
		}
		for i := range v {
			v[i] /= float32(math.Sqrt(float64(squares)))
		}
		list = append(list, v)
	}
	return list
}

// searchLine gives an input, one of its components, and a value to move that toward. The lines are spread
// evenly, in an order that spreads the first few too.
func (c *Compiled) searchLine(i, count int) (start [4]float32, axis int, end float32) {
	if c.Size == 1 {
		const stride = 317 // odd, so that it visits every one of a power of two
		share := (float64(i*stride%count) + goldenRatio) / float64(count)
		start[0] = float32(float64(c.Min) + float64((float64(c.Max)-float64(c.Min))*share))
		return start, 0, c.Max
	}
	// A blend of two probes is an ordinary input, once the codec has taken it to one of its own values.
	first, second := c.Probes[i%len(c.Probes)], c.Probes[(i/len(c.Probes)+i+1)%len(c.Probes)]
	for k := range c.Size {
		_, share := math.Modf(float64(float64(i*c.Size+k+1) * goldenRatio))
		start[k] = float32(float64(float64(first[k])*share) + float64(float64(second[k])*(1-share)) + float64(share/8))
	}
	start = c.Decoded(c.Code(start))
	axis = i % c.Size
	// Most lines are short, and so stay near unit length. Long ones reach the changes of the coarsest codecs.
	ends := []float32{start[axis] / 2, start[axis] + 0.9, start[axis] / 2, start[axis] - 0.9, -start[axis] / 3}
	return start, axis, ends[i%len(ends)]
}

// firstChange bisects between start and the input that has end at axis.
func (c *Compiled) firstChange(start [4]float32, axis int, end float32) (below, above [4]float32, ok bool) {
	below, above = start, start
	above[axis] = end
	code := c.Code(below)
	if !(math.Abs(float64(start[axis])) <= math.MaxFloat32) || c.Code(above) == code {
		return below, above, false
	}
	for {
		middle := below
		middle[axis] = float32((float64(below[axis]) + float64(above[axis])) / 2)
		switch {
		case middle[axis] == below[axis] || middle[axis] == above[axis]:
			// A change at zero lies between subnormals, and would fail builds that only flush those.
			return below, above, c.Size == 1 || math.Abs(float64(middle[axis])) > 1e-15
		case c.Code(middle) == code:
			below = middle
		default:
			above = middle
		}
	}
}

// giveWay lets other work run. The whole search is too short to be worth stopping.
func giveWay() { _ = pace.Yield(context.Background()) }
