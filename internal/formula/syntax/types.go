package syntax

import (
	"cmp"
	"strings"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/number"
)

// Type is a declared type, with any precision qualifier.
type Type struct {
	Span
	Name      string
	Size      int               // zero where the first value decides, as after let or auto
	Precision rounded.Precision // zero for a plain type
	Qualifier Span              // empty if there is none
	NameAt    Span
	Output    bool // declared out, so never an input

	foreign string // the name of a type that is not made of floats
}

// Untyped reports whether the variable takes its size and precision from its first value.
func (t *Type) Untyped() bool { return t.Size == 0 }

var qualifiers = map[string]rounded.Precision{"lowp": rounded.Half, "mediump": rounded.Half, "highp": rounded.Single}

var scalarTypes = map[string]rounded.Precision{
	"float": 0, "number": 0, "real_t": 0,
	"half": rounded.Half, "fixed": rounded.Half, "min16float": rounded.Half, "float16_t": rounded.Half, "f16": rounded.Half,
	"f32": rounded.Single, "double": rounded.Double, "f64": rounded.Double,
}

// vectorTypes are followed by a size.
var vectorTypes = map[string]rounded.Precision{
	"float": 0, "vec": 0, "Vector": 0, "Vec": 0,
	"half": rounded.Half, "fixed": rounded.Half, "min16float": rounded.Half, "f16vec": rounded.Half,
	"double": rounded.Double, "dvec": rounded.Double,
}

// LookupType finds a type of scalars or vectors by name.
func LookupType(name string) (Type, bool) {
	if precision, ok := scalarTypes[name]; ok {
		return Type{Name: name, Size: 1, Precision: precision}, true
	}
	at := strings.LastIndexAny(name, "234")
	if at < 0 {
		return Type{}, false
	}
	precision, ok := vectorTypes[name[:at]]
	switch suffix := name[at+1:]; {
	case suffix == "f" && name[:at] == "vec":
		precision = rounded.Single
	case suffix == "h" && name[:at] == "vec":
		precision = rounded.Half
	case suffix != "":
		return Type{}, false
	}
	return Type{Name: name, Size: int(name[at] - '0'), Precision: precision}, ok
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	modifiers = wordSet(`const uniform in out inout varying attribute static inline public private internal
		readonly constexpr precise flat export pub final protected override virtual sealed partial onready mut
		FORCEINLINE fn function func def`)
	preambles = wordSet("precision shader_type render_mode using import extends class_name")
	// inExpressions are the words that can stand beside a name without declaring it.
	inExpressions = wordSet("new if else not")
	untypedWords  = wordSet("let var auto bool void")
	namespaces    = wordSet("Math Mathf MathF math std glm FMath np numpy Vector2 Vector3 Vector4")
)

// unsupportedType says what to write in place of a type that is not made of floats.
func unsupportedType(name string) string {
	stem := strings.TrimRight(name, "234x")
	switch {
	case isInteger(stem):
		return integerAdvice
	case stem == "mat" || stem == "Matrix" || len(name) == len(stem)+3 && (stem == "float" || stem == "half"):
		return "Matrices are not supported. Write each row's product with dot, as in dot(row0, v)."
	case strings.HasPrefix(name, "sampler") || strings.HasPrefix(name, "Texture"):
		return textureAdvice
	}
	return ""
}

func isInteger(name string) bool { return integerTypes[name] }

var integerTypes = wordSet("int uint ivec uvec long unsigned")

// typeAdvice is unsupportedType for any name.
func typeAdvice(name string) string {
	const unknown = " is not a type known here. Use float, half, double, or a vector such as vec3 or half3."
	return cmp.Or(unsupportedType(name), number.Quote(name)+unknown)
}

const integerAdvice = "There are no integers here. Use float, with floor or trunc where the fraction must go."

const textureAdvice = "A texture cannot be read here. Put a name such as texel in place of the read, " +
	"and give it a range under Inputs; or return the coordinate, to see its error."
