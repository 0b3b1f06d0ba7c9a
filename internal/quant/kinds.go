package quant

import (
	"slices"
	"strings"
)

// Kind declares one scalar codec. Each has a file of its own, codec_NAME.go, and a place in Kinds.
// Other code reads these properties and never the name, so a new codec needs no change elsewhere.
type Kind struct {
	Name    string
	Label   string
	Purpose string // a sentence: what it is for
	Matches string // a sentence: whose bits it gives, or empty
	Lesson  Lesson // what it costs or gains beside its Rivals, if that is worth telling

	Params   []string // what it takes besides min and max
	Defaults Spec
	// ShippedIn maps the name of each library that has it to the widths on offer there, or to nil for any.
	ShippedIn map[string][]int

	Truncates bool // its textbook error is a whole step, not half of one
	Floating  bool // its step grows with the value
	Uneven    bool // its grid has holes, so inputs far apart can share a code
	Unclamped bool // its codes count on past the range, and then do not fit its width
	SignApart bool // the code holds only the size, and the sign is sent some other way
	Circular  bool // its error is measured around a circle of 360
	Varint    bool // its codes are small near zero, so they may be sent as varints
	FewWidths bool // it can be resized to only a handful of widths
	Curiosity bool // it is here to teach, and menus leave it out

	// derive, if set, fills in the defaults that depend on other parameters.
	derive func(s *Spec, given func(name string) bool) error
	// build checks the parameters, fills in the Codec's declared facts and returns its behaviour.
	build func(*Codec) (scheme, error)
}

// Lesson is a titled paragraph.
type Lesson struct {
	Title, Text string
}

// Kinds lists every scalar codec, in the order that a chooser offers them. The first is the default.
var Kinds []*Kind

// A codec builds others, as its rivals and resized forms, so the list cannot be a plain initial value.
func init() {
	Kinds = []*Kind{
		rangeKind, rangeFloorKind, magnitudeKind, symmetricKind, affineKind, tfliteKind, unormKind, snormKind,
		fixedKind, decimalKind, nibblesKind, angleKind, floatKind, halfMeshoptKind, mantissaKind,
	}
}

// Lookup finds a codec by name, in any letter case. Its error is an *Error.
func Lookup(name string) (*Kind, error) {
	for _, kind := range Kinds {
		if strings.EqualFold(kind.Name, name) {
			return kind, nil
		}
	}
	names := make([]string, len(Kinds))
	for i, kind := range Kinds {
		names[i] = kind.Name
	}
	return nil, refuse("codec", "There is no codec called %q. Use one of %s.", name, strings.Join(names, ", "))
}

// Names lists every parameter that the codec takes, min and max first.
func (k *Kind) Names() []string { return append([]string{"min", "max"}, k.Params...) }

// Takes reports whether the codec has a parameter called name.
func (k *Kind) Takes(name string) bool {
	return name == "min" || name == "max" || slices.Contains(k.Params, name)
}
