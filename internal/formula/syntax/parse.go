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
	p := &parser{scanner: scan(source), file: &File{Source: source}}
	for p.peek().kind != end {
		p.file.Statements = append(p.file.Statements, p.statement()...)
	}
	if len(p.file.Statements)+len(p.file.Functions) == 0 {
		p.fail("There is no formula here. Write one, such as sqrt(x + 1.0) - sqrt(x).")
	}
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
		p.fail("Loops are not supported. Write out the turns that matter, or paste the body alone with its counter as an input.")
	case "switch", "struct", "class", "discard", "def", "func":
		p.fail("%s is not supported. Paste only the arithmetic, with if and else for its choices.", first.text)
	case "precision", "shader_type", "render_mode":
		if p.ahead(1).kind == word {
			p.setting()
			return nil
		}
	case "if":
		return p.conditional()
	case "#define":
		p.take()
		s.Macro, s.Target = true, p.name("a name")
		if p.peek().text == "(" && p.peek().From == p.passed() {
			p.fail("A macro with arguments is not supported. Write it as a function.")
		}
	case "return":
		s.Return = p.accept("return")
		if p.peek().text == ";" {
			p.fail("This return gives nothing. Return the value to be checked.")
		}
	}
	if !s.Macro && !s.Return {
		if declared := p.declaredType(); declared != nil {
			return p.declaration(first.From, declared)
		}
	}
	s.Value = p.expression()
	if !s.Macro && !s.Return {
		p.assignment(s)
	}
	s.Span = Span{first.From, p.passed()}
	p.endStatement()
	return []*Statement{s}
}

// setting reads a statement about the shader as a whole, of which only the precision of floats matters.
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
		s.Value = &Expr{Span: Span{target.From, s.Value.To}, Kind: Binary, Text: operator, Args: []*Expr{target, s.Value}}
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

// declaredType reads the words before a declared name, and returns nil if there are none.
func (p *parser) declaredType() *Type {
	declared := Type{}
	start := p.index
	for p.peek().kind == word {
		this, next := p.peek(), p.ahead(1)
		if this.text == "layout" && next.text == "(" {
			for p.peek().kind != end && p.take().text != ")" {
			}
			continue
		}
		if next.text == "::" && p.ahead(3).kind == word {
			p.index += 2
			continue
		}
		if next.text == "&" && p.inFunction && p.brackets > 0 {
			next = p.ahead(2)
		}
		if next.kind != word || next.opensLine && !p.semicolons || this.text == "new" || next.text == "else" {
			break
		}
		if !p.typeWord(&declared, this, next) {
			break
		}
		p.take()
		p.accept("&")
	}
	if p.index == start {
		return nil
	}
	declared.Span = Span{p.tokens[start].From, p.passed()}
	return &declared
}

// typeWord adds one word to a type, and reports whether it belongs there.
func (p *parser) typeWord(declared *Type, this, next token) bool {
	named, isType := LookupType(this.text)
	switch {
	case isType:
		declared.Name, declared.Size, declared.NameAt = named.Name, named.Size, this.Span
		if declared.Precision == 0 {
			declared.Precision = named.Precision
		}
	case qualifiers[this.text] != 0:
		declared.Precision, declared.Qualifier = qualifiers[this.text], this.Span
	case modifiers[this.text] || untypedWords[this.text] || this.text == "fn" || this.text == "function" || this.text == "mut":
		declared.Output = declared.Output || this.text == "out"
	case unsupportedType(this.text) != "":
		p.fail("%s", unsupportedType(this.text))
	case next.opensLine || declared.Name != "":
		return false
	default:
		p.fail("%s is not a type known here. Use float, half, double, or a vector such as vec3 or half3.", number.Quote(this.text))
	}
	return true
}

// annotated reads a type written after a name, as in x: f32, or skips a hint such as HLSL's : TEXCOORD0.
func (p *parser) annotated(declared *Type, mark string) *Type {
	if !p.accept(mark) {
		return declared
	}
	name := p.peek()
	named, ok := LookupType(p.name("a type"))
	if advice := unsupportedType(name.text); advice != "" {
		panic(Errorf(name.From, "%s", advice))
	}
	if p.peek().text == "(" {
		for p.peek().kind != end && p.take().text != ")" {
		}
	}
	if !ok {
		return declared
	}
	if p.accept("<") {
		element, _ := LookupType(p.name("f16, f32 or f64"))
		named.Precision = element.Precision
		p.expect(">", "after the type")
	}
	named.Span = Span{name.From, p.passed()}
	named.NameAt = named.Span
	return &named
}

func (p *parser) declaration(from int, declared *Type) []*Statement {
	if p.ahead(1).text == "(" && (p.semicolons || !p.ahead(1).opensLine) {
		p.function(from, declared)
		return nil
	}
	var all []*Statement
	for more := true; more; more = p.accept(",") {
		s := &Statement{Target: p.name("a variable's name")}
		s.Type = p.annotated(declared, ":")
		if p.peek().text == "[" {
			p.fail("Arrays are not supported. Give each element a name of its own.")
		}
		if p.accept("=") || p.accept(":=") {
			s.Value = p.expression()
		}
		s.Span = Span{from, p.passed()}
		all = append(all, s)
	}
	p.endStatement()
	return all
}

func (p *parser) function(from int, result *Type) {
	if p.inFunction || p.depth > 1 {
		p.fail("A function cannot be defined here. Move it to the top, or write the variable as name = value.")
	}
	f := &Function{Name: p.take().text}
	open := p.take()
	p.inFunction = true
	p.brackets++
	p.accept("void")
	for more := p.peek().text != ")"; more; more = p.accept(",") {
		param := &Statement{Span: p.peek().Span, Type: p.declaredType()}
		if param.Type == nil {
			param.Type = &Type{}
		}
		param.Target = p.name("a parameter's name")
		param.Type = p.annotated(param.Type, ":")
		f.Params = append(f.Params, param)
	}
	p.closeBracket(open)
	f.Result = p.annotated(p.annotated(result, "->"), ":")
	if !p.accept(";") {
		if p.peek().text != "{" {
			p.fail("Expected { to open the body of %s.", f.Name)
		}
		f.Body = p.block()
		f.Span = Span{from, p.passed()}
		p.file.Functions = append(p.file.Functions, f)
	}
	p.inFunction = false
}
