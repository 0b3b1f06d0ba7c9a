package syntax

// declaredType reads the words before a declared name, and returns nil if there are none.
func (p *parser) declaredType() *Type {
	declared := Type{}
	start := p.index
	for p.peek().kind == word {
		this, next := p.peek(), p.ahead(1)
		if this.text == "layout" && next.text == "(" {
			p.skipPast(")")
			continue
		}
		if next.text == "::" && p.ahead(3).kind == word {
			p.index += 2
			continue
		}
		if next.text == "&" && p.inParameters() {
			next = p.ahead(2)
		}
		if next.kind != word || next.opensLine && !p.semicolons || inExpressions[this.text] || inExpressions[next.text] {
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
	case modifiers[this.text] || untypedWords[this.text]:
		declared.Output = declared.Output || this.text == "out"
	case next.opensLine || declared.Name != "" || declared.foreign != "":
		return false
	default:
		declared.foreign, declared.NameAt = this.text, this.Span
	}
	return true
}

// annotated reads a type written after a name, as in x: f32, or skips a hint such as HLSL's : TEXCOORD0.
func (p *parser) annotated(declared *Type, mark string) *Type {
	if !p.accept(mark) || p.peek().text == "=" {
		return declared
	}
	name := p.peek()
	named, ok := LookupType(p.name("a type"))
	if !ok && declared.Untyped() && !untypedWords[name.text] && declared.foreign == "" {
		return &Type{foreign: name.text, NameAt: name.Span}
	}
	if p.peek().text == "(" {
		p.skipPast(")")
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

func (p *parser) inParameters() bool { return p.inFunction && p.brackets > 0 }

// declaration reads what follows a type: variables, or a function.
func (p *parser) declaration(from int, declared *Type) []*Statement {
	if p.ahead(1).text == "(" && (p.semicolons || !p.ahead(1).opensLine) {
		p.function(from, p.take().text, declared)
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
			if p.atArrowFunction() {
				p.function(from, s.Target, &Type{})
				return all
			}
			s.Value = p.expression()
		}
		s.Span = Span{from, p.passed()}
		all = append(all, p.variablesOf(s)...)
	}
	p.endStatement()
	return all
}

// atArrowFunction reports whether parameters in brackets and a => follow.
func (p *parser) atArrowFunction() bool {
	n := 1
	for p.ahead(n).kind == word || p.ahead(n).text == "," || p.ahead(n).text == ":" {
		n++
	}
	return p.peek().text == "(" && p.ahead(n).text == ")" && (p.ahead(n+1).text == "=>" || p.ahead(n+1).text == ":")
}

// function reads a function from its opening bracket on.
func (p *parser) function(from int, name string, result *Type) {
	if p.inFunction || p.depth > 1 {
		p.fail("A function cannot be defined here. Move it to the top, or write the variable as name = value.")
	}
	defer p.openScope()()
	f := &Function{Name: name, Params: p.parameters(), Result: p.annotated(result, "->")}
	if !p.file.Script {
		f.Result = p.annotated(f.Result, ":")
		p.accept("const")
	}
	if p.accept(";") {
		return
	}
	if f.Result.foreign != "" {
		panic(Errorf(f.Result.NameAt.From, "%s", typeAdvice(f.Result.foreign)))
	}
	isArrow := p.accept("=>")
	switch {
	case p.file.Script:
		f.Body = p.indentedBlock(from)
	case p.peek().text == "{":
		f.Body = p.block()
	case isArrow:
		f.Body = p.soleResult()
	default:
		p.fail("Expected { to open the body of %s.", f.Name)
	}
	f.Span = Span{from, p.passed()}
	p.file.Functions = append(p.file.Functions, f)
}

func (p *parser) parameters() []*Statement {
	var params []*Statement
	open := p.take()
	p.brackets++
	p.accept("void")
	for more := p.peek().text != ")"; more; more = p.accept(",") {
		param := &Statement{Span: p.peek().Span, Type: p.declaredType()}
		if param.Type == nil {
			param.Type = &Type{}
		}
		param.Target = p.name("a parameter's name")
		param.Type = p.annotated(param.Type, ":")
		if p.accept("=") || p.accept(":=") {
			p.expression() // a default is one value among those to be checked
		}
		params = append(params, p.variablesOf(param)...)
	}
	p.closeBracket(open)
	return params
}

// soleResult reads a function's body that is one expression.
func (p *parser) soleResult() []*Statement {
	value := p.expression()
	p.endStatement()
	return []*Statement{{Span: value.Span, Value: value, Return: true}}
}
