package expr

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
)

// The types of C on 64-bit Linux and x86. There, long long holds what long does.
var (
	cInt          = Type{Name: "int", Integer: true, Bits: 32}
	cUnsigned     = Type{Name: "unsigned", Integer: true, Bits: 32, Unsigned: true}
	cLong         = Type{Name: "long", Integer: true, Bits: 64}
	cUnsignedLong = Type{Name: "unsigned long", Integer: true, Bits: 64, Unsigned: true}
	cFloat        = Type{Name: "float", Format: ieee.F32}
	cDouble       = Type{Name: "double", Format: ieee.F64}
	cLongDouble   = Type{Name: "long double", Format: ieee.X87}

	// cRanks is the order of the usual arithmetic conversions: two operands meet in the later of their types.
	cRanks = []Type{cInt, cUnsigned, cLong, cUnsignedLong, cFloat, cDouble, cLongDouble}
	// cFloats are by the suffix of a literal or a function.
	cFloats = map[string]Type{"f": cFloat, "": cDouble, "l": cLongDouble}
)

// C is the language as gcc compiles it for x86-64 Linux. What it leaves undefined is refused.
var C = &Language{
	Name: "c", Label: "C", Compiled: true,
	numeral: cNumeral,
	constants: map[string]constant{
		"INFINITY": {"inf", cFloat}, "NAN": {"nan", cFloat}, "M_PI": {pi, cDouble}, "INT_MAX": {"2147483647", cInt},
		"FLT_EPSILON": {"0x1p-23", cFloat}, "FLT_MIN": {"0x1p-126", cFloat}, "FLT_MAX": {"0x1.fffffep127", cFloat},
		"DBL_EPSILON": {doubleEpsilon, cDouble}, "DBL_MIN": {"0x1p-1022", cDouble}, "DBL_MAX": {maxDouble, cDouble},
	},
	functions: cFunctions(),
	casts: map[string]Type{
		"int": cInt, "int32_t": cInt, "unsigned": cUnsigned, "unsigned int": cUnsigned, "uint32_t": cUnsigned,
		"long": cLong, "long long": cLong, "int64_t": cLong,
		"unsigned long": cUnsignedLong, "unsigned long long": cUnsignedLong, "uint64_t": cUnsignedLong,
		"float": cFloat, "double": cDouble, "long double": cLongDouble,
	},
	vocabulary: "In C it knows sqrt, pow, fma, fmod, fabs, floor, ceil, trunc, round and rint, each also with f or l; abs; " +
		"casts such as (float); INFINITY, NAN, M_PI, and limits such as FLT_MAX.",
	operators: map[string]Op{"%": Rem},
	refused: refusals(map[string]string{
		"^":   "in C, ^ is exclusive or, not a power. Use pow(a, b).",
		"**":  "C has no power operator. Use pow(a, b).",
		"//":  "in C, // starts a comment. Remove it, or divide with /.",
		"++":  "in C, ++ changes a variable. Put a space between the signs.",
		"--":  "in C, -- changes a variable. Put a space between the signs.",
		"===": "C compares with ==.",
		"!==": "C compares with !=.",
	}),
	signature:  cSignature,
	comparedAs: cCommonType,
	roundsPowerWell: func(step Step, _, ulps float64) bool {
		return step.Type == cDouble && ulps < glibcSafeULPs
	},
}

// glibcSafeULPs follows from glibc's pow being within about 0.52 ULP: nearer than this, no other value is that close.
const glibcSafeULPs = 0.45

func cFunctions() map[string]function {
	functions := map[string]function{"abs": {op: Abs, arguments: 1, typ: cInt}}
	for name, f := range map[string]function{
		"sqrt": {op: Sqrt, arguments: 1}, "fabs": {op: Abs, arguments: 1},
		"pow": {op: Pow, arguments: 2}, "fmod": {op: Rem, arguments: 2}, "fma": {op: FMA, arguments: 3},
		"floor": {op: Floor, arguments: 1}, "ceil": {op: Ceil, arguments: 1}, "trunc": {op: Trunc, arguments: 1},
		"round": {op: Round, arguments: 1}, "rint": {op: RoundEven, arguments: 1},
	} {
		for suffix, typ := range cFloats {
			f.typ = typ
			functions[name+suffix] = f
		}
	}
	return functions
}

var (
	cIntegerNumeral = regexp.MustCompile(`^(0x[0-9a-f]+|0b[01]+|0[0-7]*|[1-9][0-9]*)(u?l{0,2}|l{1,2}u)$`)
	cFloatNumeral   = regexp.MustCompile(`^((?:[0-9]+\.[0-9]*|\.[0-9]+)(?:e[-+−]?[0-9]+)?|[0-9]+e[-+−]?[0-9]+` +
		`|0x(?:[0-9a-f]+\.?[0-9a-f]*|\.[0-9a-f]+)p[-+−]?[0-9]+)([fl]?)$`)
)

func cNumeral(text string) (Node, error) {
	lower := strings.ToLower(strings.ReplaceAll(text, "'", ""))
	if match := cFloatNumeral.FindStringSubmatch(lower); match != nil {
		return literalOf(match[1], cFloats[match[2]])
	}
	match := cIntegerNumeral.FindStringSubmatch(lower)
	if match == nil {
		return Node{}, fmt.Errorf("%s is not a number in C. Write one such as 12, 0.1, 1.0f or 0x1p-3.", number.Quote(text))
	}
	digits, suffix := match[1], match[2]
	n, err := integerLiteral(digits, Type{})
	if err != nil {
		return Node{}, err
	}
	// A literal has the first type that holds it. A decimal one is unsigned only if its suffix says so.
	unsigned, long := strings.Contains(suffix, "u"), strings.Contains(suffix, "l")
	for _, n.Type = range []Type{cInt, cUnsigned, cLong, cUnsignedLong} {
		signFits := n.Type.Unsigned == unsigned || n.Type.Unsigned && digits[0] == '0'
		if signFits && (!long || n.Type.Bits == 64) && n.Type.holds(n.Number.Abs.Num()) {
			return n, nil
		}
	}
	return Node{}, fmt.Errorf("%s is too large for C's integers. Add .0 to make it a double.", number.Quote(text))
}

func cCommonType(a, b Type) Type {
	return cRanks[max(slices.Index(cRanks, a), slices.Index(cRanks, b))]
}

func cSignature(n Node, operands []Step) (result, operandsAs Type, err error) {
	switch {
	case n.Op == Cast:
		return n.Type, Type{}, nil
	case n.Type != Type{}:
		return n.Type, n.Type, nil
	case n.Op == Rem && !allIntegers(operands):
		return Type{}, Type{}, errors.New("C's % takes only integers. Use fmod(a, b).")
	}
	common := cCommonType(operands[0].Type, operands[len(operands)-1].Type)
	return common, common, nil
}
