package syntax

import "slices"

// macro reads a #define. One with arguments becomes a function.
func (p *parser) macro() []*Statement {
	from := p.take().From
	name := p.name("a name")
	if p.peek().text != "(" || p.peek().From != p.passed() {
		s := &Statement{Macro: true, Target: name, Value: p.expression()}
		s.Span = Span{from, p.passed()}
		p.endStatement()
		return []*Statement{s}
	}
	defer p.openScope()()
	f := &Function{Name: name, Result: &Type{}, Params: p.parameters(), Body: p.soleResult()}
	f.Span = Span{from, f.Body[0].To}
	if bare := bareOperand(f); bare != nil {
		panic(Errorf(bare.From, "Without brackets around this, the macro depends on what stands beside it. "+
			"Add them, or write it as a function."))
	}
	// It goes first, since the last function is the one to be checked.
	p.file.Functions = slices.Insert(p.file.Functions, 0, f)
	return nil
}

// bareOperand returns a part of a macro that would bind differently as text than it does in a function, or nil.
func bareOperand(macro *Function) *Expr {
	body := macro.Body[0].Value
	if !body.Bracketed && (body.Kind == Binary || body.Kind == Choice) {
		return body
	}
	var bare *Expr
	body.Walk(func(e *Expr) {
		for _, operand := range e.Args {
			isParam := slices.ContainsFunc(macro.Params, func(s *Statement) bool { return s.Target == operand.Text })
			if e.Kind != Call && operand.Kind == Name && isParam && !operand.Bracketed {
				bare = operand
			}
		}
	})
	return bare
}
