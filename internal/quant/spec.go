// Package quant holds the codecs that turn one float32 into an integer code, and proves their worst error.
package quant

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Spec names a codec and holds its parameters. A codec ignores those that its Kind does not list.
type Spec struct {
	Codec    string
	Min, Max float32

	// Where a codec lists more than one of these three, exactly one is not zero.
	Resolution float32
	Bits       int64
	Steps      int64

	Fused      bool
	Storage    int64 // 8, 16 or 32; 0 keeps the whole code
	Scale      float32
	ZeroPoint  int64
	QMin, QMax int64
	TiesEven   bool
	Digits     int64
	Format     string
	KeepBits   int64
}

// Error is a refusal that names the parameter to change.
type Error struct {
	Param, Message string
}

func (e *Error) Error() string { return e.Message }

func refuse(param, format string, args ...any) error {
	return &Error{Param: param, Message: fmt.Sprintf(format, args...)}
}

// Setting is one parameter as text that Parse reads back to the same value.
type Setting struct {
	Name, Text string
}

// sizes are the three ways to say how fine a grid is. They exclude each other.
var sizes = []string{"resolution", "bits", "steps"}

// Parse fills a Spec from parameters as typed, and gives the absent ones their defaults. A name that the
// codec does not take is an error. Every error is an *Error; New makes the remaining checks.
func Parse(codec string, given map[string]string) (Spec, error) {
	kind, err := Lookup(codec)
	if err != nil {
		return Spec{}, err
	}
	if err := kind.checkNames(given); err != nil {
		return Spec{}, err
	}
	spec := kind.Defaults
	spec.Codec = kind.Name
	for _, name := range kind.Names() {
		text, ok := given[name]
		if !ok {
			continue
		}
		if slices.Contains(sizes, name) {
			spec.resize(Spec{})
		}
		if err := spec.set(name, strings.TrimSpace(text)); err != nil {
			return Spec{}, err
		}
		if slices.Contains(sizes, name) && spec.text(name) == "0" {
			return Spec{}, refuse(name, "%s is 0, and must be more than that. Try %s.", name, sizeHints[name])
		}
	}
	has := func(name string) bool {
		_, ok := given[name]
		return ok
	}
	spec.orderEnds(has)
	if kind.derive != nil {
		err = kind.derive(&spec, has)
	}
	return spec, err
}

var sizeHints = map[string]string{"resolution": "0.01", "bits": "8", "steps": "254"}

func (k *Kind) checkNames(given map[string]string) error {
	var unknown, size []string
	for name := range given {
		if !k.Takes(name) {
			unknown = append(unknown, name)
		} else if slices.Contains(sizes, name) {
			size = append(size, name)
		}
	}
	if len(unknown) > 0 {
		name := slices.Min(unknown)
		return refuse(name, "%s has no parameter %q. It takes %s.", k.Name, name, strings.Join(k.Names(), ", "))
	}
	if slices.Sort(size); len(size) > 1 {
		return refuse(size[0], "%s and %s both set the size of a step. Give one of them.", size[0], size[1])
	}
	return nil
}

// orderEnds moves an end that was not given, so that one end alone is never refused for lying beyond the
// other's default.
func (s *Spec) orderEnds(given func(name string) bool) {
	switch {
	case s.Min < s.Max:
	case !given("max"):
		s.Max = min(s.Min+max(abs(s.Min), 1), math.MaxFloat32)
	case !given("min"):
		s.Min = max(s.Max-max(abs(s.Max), 1), -math.MaxFloat32)
	}
}

// field points at the parameter called name.
func (s *Spec) field(name string) any {
	switch name {
	case "min":
		return &s.Min
	case "max":
		return &s.Max
	case "resolution":
		return &s.Resolution
	case "bits":
		return &s.Bits
	case "steps":
		return &s.Steps
	case "fused":
		return switchField{&s.Fused, "false", "true"}
	case "storage":
		return &s.Storage
	case "scale":
		return &s.Scale
	case "zero_point":
		return &s.ZeroPoint
	case "qmin":
		return &s.QMin
	case "qmax":
		return &s.QMax
	case "ties":
		return switchField{&s.TiesEven, "away", "even"}
	case "digits":
		return &s.Digits
	case "keep_bits":
		return &s.KeepBits
	default:
		return &s.Format
	}
}

type switchField struct {
	value   *bool
	off, on string
}

func (s *Spec) set(name, text string) (err error) {
	switch field := s.field(name).(type) {
	case *float32:
		*field, err = parseFloat(text)
	case *int64:
		*field, err = parseInteger(text)
	case *string:
		*field = text
	case switchField:
		*field.value = strings.EqualFold(text, field.on)
		if !*field.value && !strings.EqualFold(text, field.off) {
			return refuse(name, "%s is %q. Use %s or %s.", name, text, field.off, field.on)
		}
	}
	if err != nil {
		return refuse(name, "%s: %v", name, err)
	}
	return nil
}

func (s Spec) text(name string) string {
	switch field := s.field(name).(type) {
	case *float32:
		return Text(*field)
	case *int64:
		return strconv.FormatInt(*field, 10)
	case switchField:
		if *field.value {
			return field.on
		}
		return field.off
	default:
		return s.Format
	}
}

// Settings lists the parameters that apply, in the Kind's order and without the codec's name.
func (s Spec) Settings() []Setting {
	var settings []Setting
	for _, name := range s.Kind().Names() {
		text := s.text(name)
		if text == "0" && (name == "storage" || slices.Contains(sizes, name)) {
			continue
		}
		settings = append(settings, Setting{name, text})
	}
	return settings
}

// Kind returns the codec's row of Kinds, or nil if there is none.
func (s Spec) Kind() *Kind {
	kind, _ := Lookup(s.Codec)
	return kind
}

// Text writes x in the fewest digits that read back as the same float32.
func Text(x float32) string {
	if a := abs(x); a != 0 && (a < 1e-6 || a >= 1e15) {
		return strings.Replace(strconv.FormatFloat(float64(x), 'e', -1, 32), "e+", "e", 1)
	}
	return strconv.FormatFloat(float64(x), 'f', -1, 32)
}
