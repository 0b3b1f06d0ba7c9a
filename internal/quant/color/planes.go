package color

import (
	"iter"
	"math"
	"slices"
	"sort"
	"sync"

	"ulpscope/internal/program"
	"ulpscope/internal/quant"
)

// A scalar packs one number. Its code never falls as a positive input rises.
type scalar interface {
	Encode(x float32) int64
	Decode(code int64) float32
	Formula() program.Codec
}

// A channel is how one of red, green and blue is stored.
type channel struct {
	scalar
	name string
	bits int
	// edges lists, in rising order, the first input of each code above black's.
	edges func() []float32
	// lossiest gives, for each edge, the input up to it that changes the most.
	lossiest func() []float32
}

func newChannel(name string, bits int, s scalar) *channel {
	c := &channel{scalar: s, name: name, bits: bits}
	c.edges = sync.OnceValue(c.findEdges)
	c.lossiest = sync.OnceValue(c.findLossiest)
	return c
}

func scalarChannel(name string, spec quant.Spec) *channel {
	codec, err := quant.New(spec)
	if err != nil {
		panic(err) // the specs are constants
	}
	return newChannel(name, codec.Width, codec)
}

func floatChannel(format string) *channel {
	return scalarChannel(format, quant.Spec{Codec: "float", Format: format, Max: 1})
}

func unormChannel(bits int64) *channel {
	return scalarChannel("unorm", quant.Spec{Codec: "unorm", Bits: bits, TiesEven: true, Max: 1})
}

func (c *channel) findEdges() (edges []float32) {
	last := math.Float32bits(math.MaxFloat32)
	codeAt := func(pattern uint32) int64 { return c.Encode(math.Float32frombits(pattern)) }
	// Halving until the ends are neighbours finds every change of code, in order.
	var split func(from, to uint32, first, final int64)
	split = func(from, to uint32, first, final int64) {
		switch {
		case first == final:
		case to == from+1:
			edges = append(edges, math.Float32frombits(to))
		default:
			middle := from + (to-from)/2
			code := codeAt(middle)
			split(from, middle, first, code)
			split(middle, to, code, final)
		}
	}
	split(0, last, codeAt(0), codeAt(last))
	return edges
}

func (c *channel) findLossiest() (inputs []float32) {
	var worst float32
	var most float64
	for _, edge := range c.edges() {
		for _, x := range [2]float32{before(edge), edge} {
			if change := math.Abs(float64(c.Decode(c.Encode(x))) - float64(x)); change > most {
				worst, most = x, change
			}
		}
		inputs = append(inputs, worst)
	}
	return inputs
}

func (c *channel) edgesUpTo(x float32) int {
	edges := c.edges()
	return sort.Search(len(edges), func(i int) bool { return edges[i] > x })
}

// edgesBetween lists the edges above low and up to high.
func (c *channel) edgesBetween(low, high float32) []float32 {
	return c.edges()[c.edgesUpTo(low):c.edgesUpTo(high)]
}

// planes stores each channel on its own, red lowest.
type planes [3]*channel

func allAlike(c *channel) planes { return planes{c, c, c} }

func (p planes) encode(v RGB) (code uint64) {
	for i, c := range slices.Backward(p[:]) {
		code = code<<c.bits | uint64(c.Encode(v[i]))
	}
	return code
}

func (p planes) decode(code uint64) (v RGB) {
	for i, c := range p {
		v[i] = c.Decode(int64(code & (1<<c.bits - 1)))
		code >>= c.bits
	}
	return v
}

// Inputs that share a code come back alike, so a channel's error is greatest on either side of an edge, or at an
// end of the range. A channel below low counts too, when another one makes the colour bright enough.
func (p planes) suspects(low, high float32) iter.Seq[RGB] {
	return func(yield func(RGB) bool) {
		for i, c := range p {
			if i > 0 && c == p[i-1] {
				continue
			}
			with := func(x float32) RGB {
				v := Grey(max(x, low))
				v[i] = x
				return v
			}
			if !yield(with(low)) {
				return
			}
			if dimmer := c.edgesUpTo(low); dimmer > 0 && !yield(with(c.lossiest()[dimmer-1])) {
				return
			}
			for _, edge := range c.edgesBetween(low, high) {
				if !yield(with(edge)) || !yield(with(before(edge))) {
					return
				}
			}
		}
	}
}

// The gap between channels holds from one edge to the next, so its share is greatest at an edge.
func (p planes) tinted(low, high float32) iter.Seq[float32] {
	var edges []float32
	if p != allAlike(p[0]) {
		for _, c := range p {
			edges = append(edges, c.edgesBetween(low, high)...)
		}
	}
	return slices.Values(edges)
}

func (p planes) width() int { return p[0].bits + p[1].bits + p[2].bits }

func (c *channel) define(b *program.Block) *program.Compiled {
	return c.Formula().Define(b.Helpers().Within(c.name))
}

func (p planes) encodeFormula(b *program.Block, channels []*program.Expr) {
	part := func(i int) *program.Expr {
		return p[i].define(b).Encoder.Call(channels[i]).To(program.CodeType(p.width()))
	}
	code := b.Let("code", part(2))
	b.Set(code, code.Shl(p[1].bits).Join(part(1)))
	b.Return(code.Shl(p[0].bits).Join(part(0)))
}

func (p planes) decodeFormula(b *program.Block, code *program.Expr) {
	var channels []*program.Expr
	shift := 0
	for i, name := range []string{"red", "green", "blue"} {
		part := code.Shr(shift).Low(p[i].bits).To(program.Int)
		channels = append(channels, b.Let(name, p[i].define(b).Decoder.Call(part)))
		shift += p[i].bits
	}
	b.Return(program.Vector(channels...))
}
