package printer

import (
	"fmt"
	"strings"

	"ulpscope/internal/program"
)

func (p *printer) block(b *program.Block) {
	for i := 0; i < len(b.Stmts); i++ {
		s := b.Stmts[i]
		p.remark(p.comment, s.Note)
		if p.clamp != "" && i+1 < len(b.Stmts) && isClamp(s, b.Stmts[i+1]) {
			v, low, high := p.value(s.Value.Args[0]), p.value(s.Value.Args[1]), p.value(b.Stmts[i+1].Value.Args[1])
			p.line("%s = %s%s", v, fmt.Sprintf(p.clamp, v, low, high), p.semicolon)
			i++
		} else if !p.statement(p, s) {
			p.plainStatement(s)
		}
	}
}

// isClamp reports whether two statements hold a variable between two constants, as those of Block.Clamp do.
func isClamp(first, second *program.Stmt) bool {
	return limits(first, "<") && limits(second, ">") && first.Value.Args[0] == second.Value.Args[0] && second.Note == ""
}

// limits reports whether s sets a variable to a constant when it compares with that constant in the given way.
func limits(s *program.Stmt, comparison program.Op) bool {
	if s.Kind != program.StmtIf || s.Value.Op != comparison || len(s.Body.Stmts) != 1 {
		return false
	}
	v, limit, set := s.Value.Args[0], s.Value.Args[1], s.Body.Stmts[0]
	return set.Kind == program.StmtSet && set.Target == v && limit.Op == program.OpLiteral &&
		set.Value.Op == program.OpLiteral && set.Value.Float == limit.Float && set.Value.Integer == limit.Integer
}

func (p *printer) plainStatement(s *program.Stmt) {
	switch s.Kind {
	case program.StmtLet:
		p.line("%s %s = %s;", p.typeName(s.Target.Type), p.value(s.Target), p.value(s.Value))
	case program.StmtIf:
		p.branch(s)
	case program.StmtFor:
		p.begin(p.loop, p.counter(s), s.Target.Integer, s.Value.Integer)
		p.block(s.Body)
		p.end()
	case program.StmtWhile:
		p.begin(p.while, p.value(s.Value))
		p.block(s.Body)
		p.end()
	default:
		p.line("%s", p.simple(s))
	}
}

func (p *printer) counter(loop *program.Stmt) string {
	prefix := p.idle
	loop.Body.Walk(func(e *program.Expr) {
		if e.Op == program.OpVar && e.Name == loop.Target.Name {
			prefix = ""
		}
	})
	return prefix + p.value(loop.Target)
}

func (p *printer) typeName(t program.Type) string { return p.expand(p.types[t]) }

// simple spells an assignment, a return or a call.
func (p *printer) simple(s *program.Stmt) string {
	switch s.Kind {
	case program.StmtReturn:
		return "return " + p.value(s.Value) + p.semicolon
	case program.StmtDo:
		return p.value(s.Value) + p.semicolon
	}
	// TypeScript's reading of an element ends in "!", and a write to one does not.
	target, value := strings.TrimSuffix(p.value(s.Target), "!"), p.value(s.Value)
	if o := s.Value.Op; isArithmetic(o) && s.Value.Args[0] == s.Target {
		if rest, ok := strings.CutPrefix(value, target+" "+string(o)+" "); ok {
			return target + " " + string(o) + "= " + p.unbracketed(rest, s.Value.Args[1]) + p.semicolon
		}
	}
	return target + " = " + value + p.semicolon
}

func isArithmetic(o program.Op) bool {
	binds, infix := infixLevels[o]
	return infix && binds <= levelBitwise
}

// unbracketed drops the brackets that e needed as an operand.
func (p *printer) unbracketed(operand string, e *program.Expr) string {
	if bare := p.value(e); operand == "("+bare+")" {
		return bare
	}
	return operand
}

func (p *printer) branch(s *program.Stmt) {
	head := "if " + p.value(s.Value)
	if p.layout == bracesIfNeeded || p.layout == bracesOwnLine {
		head = "if (" + p.value(s.Value) + ")"
		if only := s.Body.Stmts[0]; len(s.Body.Stmts) == 1 && isSimple(only) {
			p.line("%s %s", head, p.simple(only))
			return
		}
	}
	p.begin("%s", head)
	p.block(s.Body)
	p.end()
}

// isSimple reports whether s is one line that every language spells in the plain way.
func isSimple(s *program.Stmt) bool {
	if s.Kind == program.StmtLet || s.Body != nil || s.Note != "" {
		return false
	}
	returnsProduct := s.Kind == program.StmtReturn && s.Value.IsProduct()
	return !s.Value.Type.IsVector() && !setsAnyComponent(s) && !returnsProduct
}

// setsAnyComponent reports whether s assigns to a component that is chosen as the program runs.
func setsAnyComponent(s *program.Stmt) bool {
	return s.Kind == program.StmtSet && s.Target.Op == program.OpIndex && s.Target.Args[1].Op != program.OpLiteral
}
