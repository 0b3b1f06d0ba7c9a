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
	// file wraps the printed functions in what they turned out to need.
	file(p *printer, body string) string
}

// A messenger is a dialect that can print messages.
type messenger interface {
	// structure prints a message's type.
	structure(p *printer, m *program.Message)
	// frames gives what surrounds the steps of a message's write and read functions.
	frames() (write, read frame)
}

// A companion is a dialect that follows some functions with other forms of them.
type companion interface {
	accompany(p *printer, f *program.Function)
}

// A layout is a way to mark blocks.
type layout uint8

const (
	bracesIfNeeded layout = iota // conditions take brackets, and a single statement needs no braces
	bracesOwnLine                // the same, but an opening brace has a line to itself
	bracesAlways                 // conditions take no brackets
	indentation                  // a colon, and nothing at the end
)

// syntax holds the differences that are only a matter of words.
type syntax struct {
	dialect
	types      [program.TypeCount]string
	layout     layout
	indent     string
	semicolon  string
	nested     bool      // everything sits inside a class
	narrow     bool      // numbers have 32 bits at most; see narrow.go
	spacious   bool      // two empty lines come between definitions
	comment    string    // what starts a comment
	doc        string    // what starts a function's comment; if empty, the dialect prints it
	loop       string    // a format of the counter, its first value and its limit
	idle       string    // starts the name of a counter that its loop does not use
	while      string    // a format of the condition
	clamp      string    // a format of a number and its limits, if the language has one with the right bits
	table      [2]string // the first and last lines of a table; the first is a format of its name and length
	infinity   string
	nan        string
	words      map[string]string // replacements for &&, ||, !, true and false
	reserved   map[string]bool   // words that cannot name a variable
	intrinsics map[program.Op]intrinsic
	helpers    []helper // each may call those before it
	stream     string   // the bit writer and reader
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
	typesEnd int      // where in out the functions start
	globals  []string // declarations that the functions turned out to need
}

// body prints everything that the program defines.
func (p *printer) body() string {
	if p.nested {
		p.depth = 1
	}
	m := p.program.Message
	if m != nil {
		p.gap()
		p.remark(p.doc, m.Doc)
		p.dialect.(messenger).structure(p, m)
	}
	streamed := m != nil && m.Write != nil
	if streamed {
		p.verbatim(p.stream)
	}
	p.typesEnd = p.out.Len()
	for _, table := range p.program.Tables {
		p.constants(table)
	}
	for _, f := range p.program.Functions {
		p.function(f)
	}
	if streamed {
		write, read := p.dialect.(messenger).frames()
		p.framed(m.Write, write)
		p.framed(m.Read, read)
		p.accompany(m.Write)
		p.accompany(m.Read)
	}
	return p.out.String()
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

// gap separates two definitions.
func (p *printer) gap() {
	p.line("")
	if p.spacious {
		p.line("")
	}
}

// begin prints a line that opens a block, and end closes it.
func (p *printer) begin(format string, args ...any) {
	switch p.layout {
	case bracesOwnLine:
		p.line(format, args...)
		p.line("{")
	case indentation:
		p.line(format+":", args...)
	default:
		p.line(format+" {", args...)
	}
	p.depth++
}

func (p *printer) end() {
	p.depth--
	if p.layout != indentation {
		p.line("}")
	}
}

// remark prints a comment, unless the marker is empty.
func (p *printer) remark(marker, text string) {
	if marker == "" {
		return
	}
	for line := range strings.Lines(text) {
		p.line("%s %s", marker, commentText(line))
	}
}

// expand fills in the program's name: $ as it is, and @ as in a type's name. @@ is a plain @.
func (p *printer) expand(text string) string {
	if strings.Contains(text, "@") {
		text = strings.NewReplacer("@@", "@", "@", p.program.TypeName()).Replace(text)
	}
	return strings.ReplaceAll(text, "$", p.program.Name)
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

// wrapped prints the items of a list, each followed by a comma but for the last, several to a line.
func (p *printer) wrapped(items []string, afterLast string) {
	const width = 100
	row := ""
	for _, item := range items {
		if row != "" && len(row)+len(item) > width {
			p.line("%s", strings.TrimSpace(row))
			row = ""
		}
		row += item + ", "
	}
	p.line("%s", strings.TrimSuffix(row, ", ")+afterLast)
}

func (p *printer) constants(table *program.Table) {
	p.gap()
	p.remark(p.comment, table.Doc)
	name := p.value(&program.Expr{Op: program.OpTable, Name: table.Name})
	p.line(p.table[0], name, len(table.Values))
	items := make([]string, len(table.Values))
	for i, x := range table.Values {
		items[i] = p.value(program.Float(x))
	}
	afterLast := ","
	if p.narrow {
		afterLast = "" // GLSL allows no comma there
	}
	p.depth++
	p.wrapped(items, afterLast)
	p.depth--
	p.line("%s", p.table[1])
}

func (p *printer) function(f *program.Function) {
	p.current = f
	p.gap()
	p.remark(p.doc, f.Doc)
	p.open(p, f)
	p.block(&f.Block)
	p.end()
	p.accompany(f)
}

func (p *printer) accompany(f *program.Function) {
	if c, ok := p.dialect.(companion); ok {
		c.accompany(p, f)
	}
}

// framed prints a function that a language opens and closes in its own way.
func (p *printer) framed(f *program.Function, around frame) {
	p.current = f
	p.gap()
	p.remark(p.doc, f.Doc)
	p.begin("%s", p.expand(around.signature))
	if p.doc == "" {
		p.docstring(f.Doc)
	}
	p.verbatim(around.first)
	p.block(&f.Block)
	p.verbatim(around.last)
	p.end()
}

// docstring prints a description where Python keeps it.
func (p *printer) docstring(text string) {
	if text != "" {
		p.line(`"""%s"""`, strings.ReplaceAll(commentText(text), `"`, "'"))
	}
}

// paramList joins a function's parameters, each as spell gives it.
func paramList(f *program.Function, spell func(*program.Expr) string) string {
	list := make([]string, len(f.Params))
	for i, param := range f.Params {
		list[i] = spell(param)
	}
	return strings.Join(list, ", ")
}

// neededHelpers returns the text of the language's helpers that body calls, and of those that they call.
func (p *printer) neededHelpers(body string) string {
	gap := "\n"
	if p.spacious {
		gap = "\n\n"
	}
	text := ""
	for i := len(p.helpers) - 1; i >= 0; i-- {
		call := p.expand(p.helpers[i].name) + "("
		if strings.Contains(text, call) || p.mentions(body, call) {
			text = gap + p.expand(p.helpers[i].text) + "\n" + text
		}
	}
	return text
}

// mentions looks for a word's start outside comments, which may hold a user's words.
func (p *printer) mentions(body, start string) bool {
	for line := range strings.Lines(body) {
		code, _, _ := strings.Cut(line, p.comment)
		for {
			before, after, found := strings.Cut(code, start)
			if !found {
				break
			}
			if before == "" || !isWordByte(before[len(before)-1]) {
				return true
			}
			code = after
		}
	}
	return false
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
