package syntax

import (
	"strings"

	"ulpscope/internal/number"
)

// maxNesting limits brackets, and blocks within blocks.
const maxNesting = 200

// Parse reads code. Its error is an *Error.
func Parse(source string) (file *File, err error) {
	defer Catch(&err)
	file = &File{Source: source, Script: scriptPattern.MatchString(source)}
	p := &parser{
		scanner: scan(source, file.Script), file: file, python: pythonPattern.MatchString(source),
		structs: map[string][]*Statement{}, foreign: map[string]*Type{}, integers: map[string]bool{},
	}
	for p.peek().kind != end {
		if !p.skipWrapping() {
			file.Statements = append(file.Statements, p.statement()...)
		}
	}
	if len(p.file.Statements)+len(p.file.Functions) == 0 {
		p.fail("There is no formula here. Write one, such as sqrt(x + 1.0) - sqrt(x).")
	}
	p.file.checkMacroUses()
	return p.file, nil
}

// Catch, deferred, turns a panic with an *Error into an error. Walks over the tree stop that way at their first fault.
func Catch(err *error) {
	switch fault := recover().(type) {
	case nil:
	case *Error:
		*err = fault
	default:
		panic(fault)
	}
}

type parser struct {
	*scanner
	file            *File
	index           int
	brackets, depth int
	inFunction      bool
	python          bool
	wrappers        int // classes and namespaces that are open

	structs  map[string][]*Statement // their fields, by the struct's name
	foreign  map[string]*Type        // the variables that hold no floats
	integers map[string]bool         // the whole constants
}

func (p *parser) ahead(n int) token { return p.tokens[min(p.index+n, len(p.tokens)-1)] }
func (p *parser) peek() token       { return p.ahead(0) }

// passed is where the last token taken ends.
func (p *parser) passed() int { return p.tokens[p.index-1].To }

func (p *parser) take() token {
	t := p.peek()
	p.index = min(p.index+1, len(p.tokens)-1)
	return t
}

func (p *parser) accept(text string) bool {
	found := p.peek().text == text
	if found {
		p.take()
	}
	return found
}

func (p *parser) skipPast(text string) {
	for p.peek().kind != end && p.take().text != text {
	}
}

// skipWrapping passes over what a source file has around its functions, and reports whether there was any.
func (p *parser) skipWrapping() bool {
	n := 0
	for modifiers[p.ahead(n).text] {
		n++
	}
	first, isKeyword := p.ahead(n).text, p.ahead(n+1).kind == word
	switch {
	case isKeyword && (first == "class" || first == "namespace") && !p.file.Script:
		p.skipPast("{")
		p.wrappers++
	case first == "}" && p.wrappers > 0:
		p.take()
		p.wrappers--
	case first == "[": // an attribute
		p.skipPast("]")
	case isKeyword && preambles[first]:
		p.setting()
	default:
		return false
	}
	return true
}

func (p *parser) fail(format string, args ...any) { panic(Errorf(p.peek().From, format, args...)) }

func (p *parser) expect(text, where string) {
	if !p.accept(text) {
		p.fail("Expected %s %s.", text, where)
	}
}

func (p *parser) name(what string) string {
	if p.peek().kind != word {
		p.fail("Expected %s here.", what)
	}
	return p.take().text
}

func (p *parser) nest() (leave func()) {
	if p.depth++; p.depth > maxNesting {
		p.fail("This is nested more than %d deep. Move the inner part to a variable.", maxNesting)
	}
	return func() { p.depth-- }
}

// atLineBreak reports whether a line's end has just ended the statement.
func (p *parser) atLineBreak() bool { return !p.semicolons && p.brackets == 0 && p.peek().opensLine }

func (p *parser) endStatement() {
	next := p.peek()
	if p.accept(";") || next.kind == end || next.text == "}" || next.text == "else" || p.atLineBreak() {
		return
	}
	if next.opensLine {
		panic(Errorf(p.passed(), "Expected ; at the end of this line."))
	}
	p.fail("Expected an operator or ; before %s.", number.Quote(next.text))
}

func (p *parser) statement() []*Statement {
	defer p.nest()()
	first := p.peek()
	s := &Statement{}
	switch first.text {
	case ";":
		p.take()
		return nil
	case "{":
		return p.block()
	case "for", "while", "do", "loop", "foreach":
		p.fail("Loops are not supported. Write out the turns that matter, " +
			"or paste the body alone with its counter as an input.")
	case "switch", "class", "discard":
		p.fail("%s is not supported. Paste only the arithmetic, with if and else for its choices.", first.text)
	case "precision":
		if p.ahead(1).kind == word {
			p.setting()
			return nil
		}
	case "struct":
		p.structure()
		return nil
	case "if":
		if p.file.Script {
			return p.indentedConditional()
		}
		return p.conditional()
	case "#define":
		return p.macro()
	case "return":
		s.Return = p.accept("return")
		if p.peek().text == ";" {
			p.fail("This return gives nothing. Return the value to be checked.")
		}
	}
	if !s.Return {
		if declared := p.declaredType(); declared != nil {
			return p.declaration(first.From, declared)
		}
	}
	s.Value = p.expression()
	if !s.Return {
		p.assignment(s)
	}
	s.Span = Span{first.From, p.passed()}
	p.endStatement()
	return []*Statement{s}
}

// setting reads a statement about the file as a whole, of which only the precision of floats matters.
func (p *parser) setting() {
	if p.peek().text == "precision" && p.ahead(2).text == "float" {
		p.file.Default, p.file.DefaultAt = qualifiers[p.ahead(1).text], p.ahead(1).Span
	}
	for p.take(); p.peek().kind != end && !p.atLineBreak() && !p.accept(";"); {
		p.take()
	}
}

// assignment turns s, which holds an expression, into an assignment to it if an = follows.
func (p *parser) assignment(s *Statement) {
	operator, isAssignment := strings.CutSuffix(p.peek().text, "=")
	if !isAssignment || p.atLineBreak() {
		return
	}
	target, variable := s.Value, s.Value
	if target.Kind == Swizzle {
		s.Letters, variable = target.Text, target.Args[0]
	}
	if variable.Kind != Name {
		p.fail("Only a variable can be assigned to. To compare, write ==.")
	}
	p.take()
	s.Target, s.Value = variable.Text, p.expression()
	if s.Compound = Strength[operator] > 0; s.Compound {
		s.Value = p.operation(target, operator, s.Value)
	}
}

func (p *parser) block() []*Statement {
	open := p.take()
	var body []*Statement
	for !p.accept("}") {
		if p.peek().kind == end {
			panic(Errorf(open.From, "This brace is never closed. Add a }."))
		}
		body = append(body, p.statement()...)
	}
	return body
}

func (p *parser) conditional() []*Statement {
	s := &Statement{If: true}
	s.From = p.take().From
	if p.peek().text == "(" {
		s.Value = p.primary()
	} else {
		s.Value = p.expression()
	}
	s.Then = p.statement()
	if p.accept("else") {
		s.Else = p.statement()
	}
	s.To = p.passed()
	return []*Statement{s}
}
