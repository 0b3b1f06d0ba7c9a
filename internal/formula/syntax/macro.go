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

// checkMacroUses refuses a #define without brackets where its text would bind otherwise than its value does:
// after "#define K a + b", a compiler reads K * 2 as a + b * 2.
func (f *File) checkMacroUses() {
	bare := map[string]*Expr{}
	f.Walk(func(s *Statement) {
		if s.Macro && !s.Value.Bracketed && (s.Value.Kind == Binary || s.Value.Kind == Choice) {
			bare[s.Target] = s.Value
		} else if s.Macro && s.Value.Kind == Name && !s.Value.Bracketed {
			bare[s.Target] = bare[s.Value.Text]
		}
	})
	f.Walk(func(s *Statement) {
		s.Value.Walk(func(e *Expr) {
			if s.Compound && e == s.Value {
				return // x *= K takes all of K
			}
			for position, operand := range e.Args {
				body := bare[operand.Text]
				if body != nil && operand.Kind == Name && !operand.Bracketed && !staysWhole(body, e, position) {
					panic(Errorf(body.From, "Without brackets around this, a compiler splits %s up in %s. "+
						"Add them, or write out there what you mean.", operand.Text, e.Of(f.Source)))
				}
			}
		})
	})
}

// staysWhole reports whether body, pasted without brackets as that operand of user, is still read as one operand.
func staysWhole(body, user *Expr, position int) bool {
	switch user.Kind {
	case Call:
		return user.Form == Prefix || user.Form == Method && position > 0
	case Choice:
		return body.Kind == Binary || position > 0
	case Binary:
		excess := Strength[body.Text] - Strength[user.Text]
		return body.Kind == Binary && (excess > 0 || excess == 0 && position == 0)
	}
	// A minus sign moves onto the first factor of a product, which changes nothing.
	return user.Text == "-" && Strength[body.Text] == Strength["*"]
}
