// Package color packs linear red, green and blue into the formats that GPUs use, and proves what they lose.
package color

import (
	"iter"
	"math"
	"strings"

	"ulpscope/internal/program"
)

// RGB is a linear colour.
type RGB [3]float32

// Grey is the colour whose three channels are x.
func Grey(x float32) RGB { return RGB{x, x, x} }

// Brightness is the size of the greatest channel, against which error is measured.
func (c RGB) Brightness() float32 {
	return max(c[0], -c[0], c[1], -c[1], c[2], -c[2])
}

// A Field is one run of bits in a code.
type Field struct {
	Name string
	Bits int
}

// A Codec is one format. It is safe for concurrent use.
type Codec struct {
	Name    string
	Title   string
	Purpose string  // a sentence or two
	Caveat  string  // a sentence on what can rule it out, if anything
	Fields  []Field // from the least significant bits up

	// Clamps says that each channel is first held between 0 and its Highest.
	// Without that, a channel that rounds past its Highest becomes infinite.
	Clamps  bool
	Highest RGB

	scheme scheme
}

// scheme is a format's arithmetic. It sees colours after they are clamped.
type scheme interface {
	encode(RGB) uint64
	decode(uint64) RGB
	// suspects yields colours of a brightness from low to high, among which is one that loses the most.
	suspects(low, high float32) iter.Seq[RGB]
	// tinted yields the greys above low and up to high at which the channels can come to differ.
	tinted(low, high float32) iter.Seq[float32]

	encodeFormula(b *program.Block, channels []*program.Expr)
	decodeFormula(b *program.Block, code *program.Expr)
}

// Codecs lists the formats. The first is the default.
var Codecs = []*Codec{
	{
		Name: "r11g11b10f", Title: "R11G11B10 float",
		Purpose: "Three small floats without signs: the usual HDR render target. Blue has one bit less.",
		Fields:  rgbFields(11, 11, 10), Clamps: true, Highest: RGB{65024, 65024, 64512},
		scheme: planes{floatChannel("uf11"), floatChannel("uf11"), floatChannel("uf10")},
	},
	{
		Name: "rgb9e5", Title: "RGB9E5",
		Purpose: "Three 9-bit numbers that share one exponent. Good for HDR textures.",
		Caveat:  "Many GPUs can sample it, but not render to it.",
		Fields:  append(rgbFields(9, 9, 9), Field{"exponent", 5}), Clamps: true, Highest: Grey(65408),
		scheme: sharedExponent{},
	},
	{
		Name: "rgb-half", Title: "Half float",
		Purpose: "A 16-bit float for each channel. It keeps negative values.",
		Caveat:  "A GPU usually stores it with alpha, in 64 bits.",
		Fields:  rgbFields(16, 16, 16), Highest: Grey(65504),
		scheme: allAlike(floatChannel("f16")),
	},
	{
		Name: "rgb10", Title: "RGB10",
		Purpose: "Even steps from 0 to 1, in 10 bits a channel. It is coarse in the dark.",
		Fields:  rgbFields(10, 10, 10), Clamps: true, Highest: Grey(1),
		scheme: allAlike(unormChannel(10)),
	},
	{
		Name: "srgb8", Title: "8-bit sRGB",
		Purpose: "From 0 to 1 in a byte a channel, with finer steps in the dark: the usual format of images.",
		Fields:  rgbFields(8, 8, 8), Clamps: true, Highest: Grey(1),
		scheme: allAlike(newChannel("srgb", 8, srgb{})),
	},
}

func rgbFields(red, green, blue int) []Field {
	return []Field{{"red", red}, {"green", green}, {"blue", blue}}
}

// Lookup finds a format by name, in any letter case.
func Lookup(name string) (*Codec, bool) {
	for _, c := range Codecs {
		if strings.EqualFold(c.Name, name) {
			return c, true
		}
	}
	return nil, false
}

// Width is the number of bits in a code.
func (c *Codec) Width() (width int) {
	for _, field := range c.Fields {
		width += field.Bits
	}
	return width
}

// Ceiling is the brightest value that every channel can hold.
func (c *Codec) Ceiling() float32 { return min(c.Highest[0], c.Highest[1], c.Highest[2]) }

// Clamp returns the colour that is encoded in v's place. In a format that clamps, NaN and −0 become 0.
func (c *Codec) Clamp(v RGB) RGB {
	if !c.Clamps {
		return v
	}
	for i, x := range v {
		v[i] = 0
		if x > 0 {
			v[i] = min(x, c.Highest[i])
		}
	}
	return v
}

// Encode packs any colour, with red in the lowest bits.
func (c *Codec) Encode(v RGB) uint64 { return c.scheme.encode(c.Clamp(v)) }

// Decode unpacks any code, ignoring bits above Width.
func (c *Codec) Decode(code uint64) RGB { return c.scheme.decode(code) }

// RoundTrip is what v comes back as.
func (c *Codec) RoundTrip(v RGB) RGB { return c.Decode(c.Encode(v)) }

// Error is the most that a channel of v changes, as a share of v's brightness. It is 0 for black.
func (c *Codec) Error(v RGB) float64 {
	if v.Brightness() == 0 {
		return 0
	}
	var change float64
	for i, y := range c.RoundTrip(v) {
		change = max(change, math.Abs(float64(y)-float64(v[i])))
	}
	return change / float64(v.Brightness())
}

// Formula describes the format as a tree, from which its code is generated.
func (c *Codec) Formula() program.Codec {
	return program.Codec{
		Size: 3, Width: c.Width(), Noun: "colour", Input: "rgb",
		EncodeDoc: "Takes linear red, green and blue. Red goes in the lowest bits.",
		Encode:    c.encodeFormula, Decode: c.scheme.decodeFormula,
		Probes: [][4]float32{
			{0, 0, 0}, {1, 1, 1}, {0.7, 0.7, 0.7}, {0.18, 0.5, 0.003}, {0.001, 0.00002, 0.9},
			{12.5, 3, 700}, {-1, 2, 0.25}, {65000, 1e-7, 1e9},
		},
	}
}

func (c *Codec) encodeFormula(b *program.Block, v *program.Expr) {
	channels := v.Components()
	if c.Clamps {
		x, highest := program.Variable("x", program.F32), program.Variable("highest", program.F32)
		doc := "Holds x between 0 and highest. NaN becomes 0."
		hold := b.Helpers().Define("hold", doc, program.F32, []*program.Expr{x, highest}, func(b *program.Block) {
			b.When(x.Gt(highest)).Return(highest)
			b.Return(program.Choose(x.Gt(0), x, 0))
		})
		for i := range channels {
			channels[i] = b.Let(c.Fields[i].Name, hold.Call(channels[i], c.Highest[i]))
		}
	}
	c.scheme.encodeFormula(b, channels)
}
