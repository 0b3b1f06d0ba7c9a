package expr

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
)

// Language is a way to write expressions, with its rules for working them out.
type Language struct {
	Name  string // in links
	Label string

	// numeral reads a number as the language writes it.
	numeral   func(text string) (Node, error)
	constants map[string]constant
	functions map[string]function
	casts     map[string]Type // the names that may stand in brackets before an operand
	// libraries are the prefixes that a name may carry.
	libraries  []string
	vocabulary string // a sentence that lists the names, for messages
	// operators are those besides + - * / and powers, and refused says why a symbol cannot be used.
	operators map[string]Op
	refused   map[string]string
	// bracketsSignedPowers makes -2**2 an error.
	bracketsSignedPowers bool

	// signature returns the type of an operation's result, and the type that its operands are converted to, if any.
	signature func(n Node, operands []Step) (result, operandsAs Type, err error)
	// comparedAs returns the type that a comparison's sides are converted to. Without it they compare exactly.
	comparedAs func(left, right Type) Type
	// amend may change a float step's outcome from IEEE 754's, or refuse it.
	amend func(step *Step, operands []Step) error
	// roundsPowerWell reports whether the language's library is sure to give the nearest value for a power that
	// lies this many ULPs from it.
	roundsPowerWell func(step Step, exponent, ulps float64) bool
	// printsAs is the format that every float is shown in, if there is only one.
	printsAs ieee.Format
	// Compiled says that a compiler may take liberties with the expression: see Machine.
	Compiled bool
}

// Languages are the programming languages that the calculator follows.
var Languages = []*Language{C, Python, JavaScript}

// Notations are Plain and the Languages.
var Notations = append([]*Language{Plain}, Languages...)

// FindLanguage returns the language with this name, or else Plain.
func FindLanguage(name string) *Language {
	for _, l := range Languages {
		if l.Name == name {
			return l
		}
	}
	return Plain
}

type constant struct {
	value string
	typ   Type
}

// pi has more digits than any of the languages' formats.
const pi = "3.14159265358979323846264338327950288"

// The largest double, and the gap above 1.
const maxDouble, doubleEpsilon = "0x1.fffffffffffffp1023", "0x1p-52"

type function struct {
	op        Op
	arguments int
	typ       Type // of its operands and its result, if that is fixed
	// withOneMore is what it does when given a further argument, if it takes one.
	withOneMore Op
}

// plainName drops a library's prefix. The calculator's own notation takes any library, and any letter case.
func (l *Language) plainName(name string) string {
	if l == Plain {
		return strings.ToLower(name[strings.LastIndexAny(name, ".:")+1:])
	}
	for _, library := range l.libraries {
		name = strings.TrimPrefix(name, library)
	}
	return name
}

func (l *Language) function(name string) (function, bool) {
	if f, ok := l.functions[name]; ok { // Python's math.pow is not its pow
		return f, true
	}
	f, ok := l.functions[l.plainName(name)]
	if ok || l != Plain {
		return f, ok
	}
	format, err := ieee.ParseFormat(l.plainName(name))
	return function{op: Cast, arguments: 1, typ: Type{Format: format}}, err == nil
}

func (l *Language) knows(name string) bool {
	_, isConstant := l.constants[l.plainName(name)]
	_, isFunction := l.function(name)
	_, isType := l.casts[name]
	return isConstant || isFunction || isType
}

// readLiteral reads a numeral or a constant's name.
func (l *Language) readLiteral(text string) (Node, error) {
	if isDigit(text[0]) || text[0] == '.' {
		return l.numeral(text)
	}
	c := l.constants[l.plainName(text)]
	return literalOf(c.value, c.typ)
}

func literalOf(text string, typ Type) (Node, error) {
	value, err := number.Parse(text)
	return Node{Op: Literal, Number: value, Type: typ}, err
}

// scriptInteger is a whole number as Python and JavaScript write it, in lower case.
var scriptInteger = regexp.MustCompile(`^(?:0x(?:_?[0-9a-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+|0|[1-9](?:_?[0-9])*)$`)

// scriptFloat is a number with a point or an exponent.
var scriptFloat = regexp.MustCompile(strings.ReplaceAll(`^(?:(?:D\.(?:D)?|\.D)(?:e[-+−]?D)?|De[-+−]?D)$`, "D", `[0-9](?:_?[0-9])*`))

// scriptNumeral reads a number as Python and JavaScript write it.
func scriptNumeral(text, label string, whole, fractional Type) (Node, error) {
	lower := strings.ToLower(text)
	switch {
	case scriptInteger.MatchString(lower):
		return integerLiteral(lower, whole)
	case scriptFloat.MatchString(lower):
		return literalOf(lower, fractional)
	}
	return Node{}, fmt.Errorf("%s is not a number in %s. Write one such as 12, 0.1, 1e-3 or 0xff, "+
		"with no suffix or leading zero.",
		number.Quote(text), label)
}

func allIntegers(steps []Step) bool {
	return !slices.ContainsFunc(steps, func(s Step) bool { return !s.Type.Integer })
}

// refusals joins what a language refuses to what they all do.
func refusals(own map[string]string) map[string]string {
	for _, bracket := range []string{"[", "{"} {
		own[bracket] = "only round brackets group in this language. Use ( and )."
	}
	own["="] = "one = assigns. Compare with ==."
	return own
}
