package rotation

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/quant"
)

// Params holds every kind's parameters. A kind ignores those that it does not take.
type Params struct {
	Bits   int
	Offset float32
	Format string
}

const (
	centredOffset = 0.5
	maxOffset     = 1000 // keeps decoded values finite; any offset beyond 1.5 already clamps every input
	maxFloatWidth = 16
)

// Takes reports whether the kind has a parameter called name.
func (k *Kind) Takes(name string) bool { return slices.Contains(k.Params, name) }

// Defaults returns the parameters that apply when none is given.
func (k *Kind) Defaults() Params {
	return Params{Bits: k.DefaultBits, Offset: centredOffset, Format: ieee.F16.Name}
}

func refuse(param, format string, args ...any) error {
	return &quant.Error{Param: param, Message: fmt.Sprintf(format, args...)}
}

// New fixes the kind's parameters. Every error is a *quant.Error.
func (k *Kind) New(p Params) (*Codec, error) {
	if k.Takes("bits") && (p.Bits < k.MinBits || p.Bits > k.MaxBits) {
		return nil, k.refuseBits(strconv.Itoa(p.Bits))
	}
	if k.Takes("offset") && !(abs(p.Offset) <= maxOffset) {
		return nil, refuse("offset", "The offset must lie within ±%d. 0.5 centres the range.", maxOffset)
	}
	if k.Takes("format") {
		scalar, err := narrowFloat(p.Format)
		if err != nil {
			return nil, err
		}
		p.Format = scalar.Format
	}
	return newCodec(k, p, k.build(p)), nil
}

func (k *Kind) refuseBits(given string) error {
	return refuse("bits", "%s takes %d to %d bits for each component, not %s.", k.Name, k.MinBits, k.MaxBits, given)
}

// narrowFloat is the scalar codec for one of quat-float's components.
func narrowFloat(name string) (*quant.Codec, error) {
	format, err := ieee.ParseFormat(name)
	switch {
	case err != nil:
		return nil, refuse("format", "%v", err)
	case format.Width() > maxFloatWidth:
		return nil, refuse("format", "%s is %d bits wide, and quat-float takes at most %d. Try f16.", format.Name,
			format.Width(), maxFloatWidth)
	case format.Unsigned:
		return nil, refuse("format", "%s has no sign bit, and a quaternion's components can be negative. Try f16.", format.Name)
	}
	return quant.New(quant.Spec{Codec: "float", Format: format.Name, Min: -1, Max: 1})
}

// Parse builds a codec from parameters as typed, and gives the absent ones their defaults. A name
// that the kind does not take is an error. Every error is a *quant.Error.
func (k *Kind) Parse(given map[string]string) (*Codec, error) {
	p := k.Defaults()
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if err := k.set(&p, name, strings.TrimSpace(given[name])); err != nil {
			return nil, err
		}
	}
	return k.New(p)
}

func (k *Kind) set(p *Params, name, text string) error {
	switch {
	case len(k.Params) == 0:
		return refuse(name, "%s has no parameter %s. It takes none.", k.Name, number.Quote(name))
	case !k.Takes(name):
		return refuse(name, "%s has no parameter %s. It takes %s.", k.Name, number.Quote(name), strings.Join(k.Params, " and "))
	case name == "format":
		p.Format = text
		return nil
	}
	n, err := number.Parse(text)
	if err != nil {
		return refuse(name, "%s: %v", name, err)
	}
	if name == "offset" {
		p.Offset = n.Float32()
		return nil
	}
	bits, whole := n.Int64()
	if !whole || bits != int64(int8(bits)) {
		return k.refuseBits(number.Quote(text))
	}
	p.Bits = int(bits)
	return nil
}

// Settings lists the parameters that apply, as text that Parse reads back.
func (c *Codec) Settings() []quant.Setting {
	texts := map[string]string{
		"bits": strconv.Itoa(c.Params.Bits), "offset": quant.Text(c.Params.Offset), "format": c.Params.Format,
	}
	var settings []quant.Setting
	for _, name := range c.Kind.Params {
		settings = append(settings, quant.Setting{Name: name, Text: texts[name]})
	}
	return settings
}

// Describe names the codec with its size, in words.
func (c *Codec) Describe() string {
	switch {
	case c.Kind.Takes("bits"):
		return fmt.Sprintf("%s, %d bits each", c.Kind.Title, c.Params.Bits)
	case c.Kind.Takes("format"):
		return c.Kind.Title + ", " + c.Params.Format
	}
	return c.Kind.Title
}
