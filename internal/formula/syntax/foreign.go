package syntax

import (
	"maps"
	"strings"
)

// A foreign type is one that is not a float or a vector of them. Pasted code declares many such variables that the
// formula never needs, so they are refused only where they are used. A struct's fields become variables named v.field.

// maxFields limits a struct, which structs within structs could multiply.
const maxFields = 100

// openScope starts a function. Its result ends it, and forgets the foreign variables that it declared.
func (p *parser) openScope() (leave func()) {
	foreign, integers, wasInFunction := maps.Clone(p.foreign), maps.Clone(p.integers), p.inFunction
	p.inFunction = true
	return func() {
		p.foreign, p.integers = foreign, integers
		p.inFunction = wasInFunction
	}
}

func (p *parser) structure() {
	p.take()
	name := p.name("the struct's name")
	if p.peek().text != "{" {
		p.fail("Expected { to open %s.", name)
	}
	defer p.openScope()()
	fields := p.block()
	for _, field := range fields {
		if field.Type == nil || field.Value != nil || len(fields) > maxFields {
			panic(Errorf(field.From, "A struct may only declare its fields here, and at most %d.", maxFields))
		}
	}
	p.structs[name] = fields
}

// variablesOf returns the float variables that a declaration brings: itself, a struct's fields, or none.
func (p *parser) variablesOf(s *Statement) []*Statement {
	delete(p.foreign, s.Target)
	delete(p.integers, s.Target)
	switch typeName := s.Type.foreign; {
	case typeName == "":
		return []*Statement{s}
	case s.Value == nil:
		p.foreign[s.Target] = s.Type
	case isInteger(typeName) && s.Value.Integer && strings.Contains(s.Of(p.source), "const"):
		p.integers[s.Target] = true
		return []*Statement{{Span: s.Span, Macro: true, Target: s.Target, Value: s.Value}}
	default:
		panic(Errorf(s.Type.NameAt.From, "%s", typeAdvice(typeName)))
	}
	var fields []*Statement
	for _, field := range p.structs[s.Type.foreign] {
		fields = append(fields, &Statement{Span: s.Span, Type: field.Type, Target: s.Target + "." + field.Target})
	}
	return fields
}

// structArgument reads an argument that is a whole struct, as its fields. It returns nil for any other.
func (p *parser) structArgument() []*Expr {
	name, next := p.peek(), p.ahead(1).text
	declared := p.foreign[name.text]
	if declared == nil || next != "," && next != ")" {
		return nil
	}
	var fields []*Expr
	for _, field := range p.structs[declared.foreign] {
		fields = append(fields, &Expr{Span: name.Span, Kind: Name, Text: name.text + "." + field.Target})
	}
	if fields != nil {
		p.take()
	}
	return fields
}

// refuseForeign stops at a foreign variable that is used as a value.
func (p *parser) refuseForeign(e *Expr) {
	switch declared := p.foreign[e.Text]; {
	case declared == nil || e.Kind != Name:
	case p.structs[declared.foreign] != nil:
		panic(Errorf(e.From, "%s is a whole struct. Use one of its fields.", e.Text))
	default:
		panic(Errorf(declared.NameAt.From, "%s", typeAdvice(declared.foreign)))
	}
}
