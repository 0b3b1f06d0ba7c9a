package printer

import (
	"fmt"
	"strings"

	"ulpscope/internal/program"
)

// A dialect is what one language does in its own way. The printer does the rest.
type dialect interface {
	// spell prints the nodes that the language spells unlike C, and reports whether e is one.
	spell(p *printer, e *program.Expr) (phrase, bool)
	// statement does the same for statements.
	statement(p *printer, s *program.Stmt) bool
	// open prints a function's signature and anything that must precede its first statement.
	open(p *printer, f *program.Function)
	// structure prints a message's type.
	structure(p *printer, m *program.Message)
	// frames gives what surrounds the steps of a message's write and read functions.
	frames() (write, read frame)
	// file wraps the printed functions in what they turned out to need.
	file(p *printer, body string) string
}

// syntax holds the differences that are only a matter of words.
type syntax struct {
	dialect
	types      [program.TypeCount]string
	indent     string
	semicolon  string
	braced     bool   // conditions take no brackets, and every body takes braces
	ownLine    bool   // an opening brace has a line to itself
	nested     bool   // everything sits inside a class
	doc        string // what starts a function's comment
	loop       string // a format of the counter, its first value and its limit
	while      string // a format of the condition
	infinity   string
	nan        string
	intrinsics map[program.Op]intrinsic
	helpers    []helper
	stream     string // the bit writer and reader
}

// An intrinsic is a format for float32 arguments, and one for float64 if that differs.
// In both, and in helpers, $ stands for the program's name.
type intrinsic struct {
	single, double string
	receiver       bool  // the first argument comes before a dot or an operator
	binds          level // how tightly the result binds, if less than a call
}

// A helper is source text that is included if its name is used.
type helper struct{ name, text string }

// A frame is a function's signature, and its first and last lines.
type frame struct{ signature, first, last string }

type printer struct {
	*syntax
	program  *program.Program
	out      strings.Builder
	depth    int
	current  *program.Function
	typesEnd int // where in out the functions start
}

func (p *printer) line(format string, args ...any) {
	if format != "" {
		for range p.depth {
			p.out.WriteString(p.indent)
		}
		fmt.Fprintf(&p.out, format, args...)
	}
	p.out.WriteByte('\n')
}

// begin prints a line that opens a block, and end closes it.
func (p *printer) begin(format string, args ...any) {
	if p.ownLine {
		p.line(format, args...)
		p.line("{")
	} else {
		p.line(format+" {", args...)
	}
	p.depth++
}

func (p *printer) end() {
	p.depth--
	p.line("}")
}

func (p *printer) comment(marker, text string) {
	for line := range strings.Lines(text) {
		p.line("%s %s", marker, strings.TrimSuffix(line, "\n"))
	}
}

// expand fills in the program's name: $ as it is, and @ as in a type's name.
func (p *printer) expand(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "$", p.program.Name), "@", p.program.TypeName())
}

// verbatim prints source text at the current depth.
func (p *printer) verbatim(text string) {
	for line := range strings.Lines(p.expand(text)) {
		if line = strings.TrimSuffix(line, "\n"); line == "" {
			p.line("")
		} else {
			p.line("%s", line)
		}
	}
}

func (p *printer) function(f *program.Function) {
	p.current = f
	p.line("")
	p.comment(p.doc, f.Doc)
	p.open(p, f)
	p.block(&f.Block)
	p.end()
}

// framed prints a function that a language opens and closes in its own way.
func (p *printer) framed(f *program.Function, around frame) {
	p.current = f
	p.line("")
	p.comment(p.doc, f.Doc)
	p.begin("%s", p.expand(around.signature))
	p.verbatim(around.first)
	p.block(&f.Block)
	p.verbatim(around.last)
	p.end()
}

// paramList joins a function's parameters, each as spell gives it.
func paramList(f *program.Function, spell func(*program.Expr) string) string {
	list := make([]string, len(f.Params))
	for i, param := range f.Params {
		list[i] = spell(param)
	}
	return strings.Join(list, ", ")
}

func (p *printer) block(b *program.Block) {
	for _, s := range b.Stmts {
		p.comment("//", s.Note)
		if !p.statement(p, s) {
			p.plainStatement(s)
		}
	}
}

func (p *printer) plainStatement(s *program.Stmt) {
	switch s.Kind {
	case program.StmtLet:
		p.line("%s %s = %s;", p.types[s.Target.Type], s.Target.Name, p.value(s.Value))
	case program.StmtIf:
		p.branch(s)
	case program.StmtFor:
		p.begin(p.loop, s.Target.Name, s.Target.Integer, s.Value.Integer)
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

// simple spells an assignment, a return or a call.
func (p *printer) simple(s *program.Stmt) string {
	switch s.Kind {
	case program.StmtReturn:
		return "return " + p.value(s.Value) + p.semicolon
	case program.StmtDo:
		return p.value(s.Value) + p.semicolon
	}
	target, value := p.value(s.Target), p.value(s.Value)
	if o := s.Value.Op; (o == "+" || o == "-" || o == "*" || o == "/") && s.Value.Args[0] == s.Target {
		if rest, ok := strings.CutPrefix(value, target+" "+string(o)+" "); ok {
			return target + " " + string(o) + "= " + p.unbracketed(rest, s.Value.Args[1]) + p.semicolon
		}
	}
	return target + " = " + value + p.semicolon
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
	if !p.braced {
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

// isSimple reports whether s is one line in every language that lets it follow a condition.
func isSimple(s *program.Stmt) bool {
	if s.Kind == program.StmtLet || s.Body != nil || s.Note != "" {
		return false
	}
	return !s.Value.Type.IsVector()
}

// neededHelpers returns the text of the language's helpers that body calls.
func (p *printer) neededHelpers(body string) string {
	var text strings.Builder
	for _, h := range p.helpers {
		if strings.Contains(body, p.expand(h.name)+"(") {
			text.WriteString("\n" + p.expand(h.text) + "\n")
		}
	}
	return text.String()
}
