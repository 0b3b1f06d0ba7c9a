package syntax

import (
	"strings"

	"ulpscope/internal/number"
)

// methods give the built-in function behind a method of GDScript's vectors, or of Rust's floats.
var methods = map[string]string{
	"dot": "dot", "cross": "cross", "length": "length", "length_squared": "length_squared", "normalized": "normalized",
	"distance_to": "distance", "lerp": "lerp", "linear_interpolate": "lerp", "bounce": "reflect",
	"abs": "abs", "floor": "floor", "ceil": "ceil", "trunc": "trunc", "round": "round", "clamp": "clamp",
	"min": "min", "max": "max", "sqrt": "sqrt", "exp": "exp", "ln": "log", "log2": "log2", "powf": "pow",
	"sin": "sin", "cos": "cos", "tan": "tan", "asin": "asin", "acos": "acos", "atan": "atan", "atan2": "atan2",
	"mul_add": "fma",
}

// properties do the same for Unity's vectors.
var properties = map[string]string{
	"magnitude": "length", "sqrMagnitude": "length_squared", "normalized": "normalized_or_zero",
}

// Places returns the components that a swizzle's letters name, and whether they are a swizzle.
func Places(letters string) ([]int, bool) {
	for _, set := range []string{"xyzw", "rgba", "stpq", "XYZW"} {
		var places []int
		for _, letter := range letters {
			if place := strings.IndexRune(set, letter); place >= 0 {
				places = append(places, place)
			}
		}
		if len(places) == len(letters) && len(places) <= 4 {
			return places, true
		}
	}
	return nil, false
}

// postfix reads the swizzles, indices, fields, properties and methods that follow e.
func (p *parser) postfix(e *Expr) *Expr {
	for !p.atLineBreak() {
		switch {
		case p.accept("."):
			e = p.member(e, p.name("components such as .xy"))
		case p.accept("["):
			letter := p.index0to3()
			e = &Expr{Span: Span{e.From, p.passed()}, Kind: Swizzle, Text: letter, Args: []*Expr{e}}
		default:
			return e
		}
	}
	return e
}

func (p *parser) member(owner *Expr, name string) *Expr {
	e := &Expr{Span: Span{owner.From, p.passed()}, Kind: Call, Form: Method, Args: []*Expr{owner}}
	_, isSwizzle := Places(name)
	_, isStruct := p.foreign[owner.Text]
	switch {
	case p.peek().text == "(" && !p.atLineBreak():
		if e.Text = methods[name]; e.Text == "" {
			panic(methodRefusal(owner, name))
		}
		p.arguments(e)
	case properties[name] != "":
		e.Text, e.Form = properties[name], Property
	case owner.Kind == Name && (isStruct || !isSwizzle):
		// A field, such as transform.position, is a variable of its own.
		return &Expr{Span: e.Span, Kind: Name, Text: owner.Text + "." + name}
	default:
		return &Expr{Span: e.Span, Kind: Swizzle, Text: name, Args: e.Args}
	}
	return e
}

func methodRefusal(owner *Expr, name string) *Error {
	if strings.HasPrefix(name, "Sample") {
		return Errorf(owner.From, textureAdvice)
	}
	return Errorf(owner.To, "The method %s is not known here. Write it out, or paste it as a function and call that.",
		number.Quote(name))
}

// index0to3 reads the rest of [0], and returns it as a swizzle's letter.
func (p *parser) index0to3() string {
	index := p.peek().text
	if len(index) != 1 || index[0] < '0' || index[0] > '3' {
		p.fail("Arrays are not supported, and a vector's index must be 0, 1, 2 or 3. " +
			"Give each element a name of its own.")
	}
	p.take()
	p.expect("]", "after the index")
	return string("xyzw"[index[0]-'0'])
}
