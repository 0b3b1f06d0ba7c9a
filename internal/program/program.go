// Package program describes computations as trees of formulas, which package printer turns into source code
// and this package can run. A codec is described once, so its generated code and its worked steps cannot disagree.
package program

import "slices"

// A Program is a set of functions, and perhaps a message, that can be printed in any language.
type Program struct {
	Name      string   // starts the name of everything defined; it must pass CheckName
	Header    []string // the lines of the opening comment; any text is safe
	Functions []*Function
	Tables    []*Table
	Codec     *Compiled   // set if the program is one codec
	Codecs    []*Compiled // every codec in it
	Message   *Message    // set if the program writes and reads a message

	// InPlace asks for vector functions that allocate nothing, even where that changes their signatures:
	// in TypeScript, they then fill an array that the caller passes last.
	InPlace bool

	byName map[string]*Function
}

// Options are the caller's choices for a program.
type Options struct {
	Name     string
	Header   []string
	SelfTest bool // also define NAME_self_test, which checks known answers
}

// New returns an empty program, and the scope of its public functions.
func New(o Options) (*Program, Scope) {
	p := &Program{Name: o.Name, Header: o.Header, byName: map[string]*Function{}}
	return p, Scope{program: p, prefix: o.Name, public: true}
}

// TypeName starts the names of the program's types.
func (p *Program) TypeName() string { return Pascal(Snake(p.Name)) }

// A Function is a named formula.
type Function struct {
	Block
	Name   string
	Doc    string
	Public bool
	Entry  bool // its floats come from the caller, and may be wider than float32
	Opaque bool // a compiler must not work out its calls in advance, by other rules than the running code has
	Params []*Expr
	Result Type
}

// Call is a call of f. Each argument is an *Expr or a Go number.
func (f *Function) Call(args ...any) *Expr {
	e := &Expr{Op: OpCall, Type: f.Result, Name: f.Name, Callee: f}
	for i, arg := range args {
		e.Args = append(e.Args, Literal(f.Params[i].Type, arg))
	}
	return e
}

// A Scope adds functions to a program, under names that share a prefix.
type Scope struct {
	program *Program
	prefix  string
	public  bool // whether callers may use what Define makes
}

// Define adds the function that build fills in, unless the scope already has one of that name.
// Helpers that build asks for come before it, as C needs.
func (s Scope) Define(suffix, doc string, result Type, params []*Expr, build func(*Block)) *Function {
	f := &Function{Name: s.prefix + "_" + suffix, Doc: doc, Public: s.public, Params: params, Result: result}
	if known, ok := s.program.byName[f.Name]; ok {
		return known
	}
	f.scope = s
	build(&f.Block)
	s.program.byName[f.Name] = f
	s.program.Functions = append(s.program.Functions, f)
	return f
}

// Unary defines a function of one argument.
func (s Scope) Unary(suffix, doc string, param *Expr, result Type, build func(*Block, *Expr)) *Function {
	return s.Define(suffix, doc, result, []*Expr{param}, func(b *Block) { build(b, param) })
}

// A Table is a list of constants.
type Table struct {
	Name, Doc string
	Values    []float32
}

// Table adds a private table, unless the scope already has one of that name. Read it with At.
func (s Scope) Table(suffix, doc string, values []float32) *Expr {
	table := &Table{Name: s.prefix + "_" + suffix, Doc: doc, Values: values}
	if !slices.ContainsFunc(s.program.Tables, func(known *Table) bool { return known.Name == table.Name }) {
		s.program.Tables = append(s.program.Tables, table)
	}
	return &Expr{Op: OpTable, Name: table.Name, Table: table}
}

// Private is the scope for helpers.
func (s Scope) Private() Scope {
	s.public = false
	return s
}

// Within is a private scope whose names have one more word, so that two codecs can share a program.
func (s Scope) Within(word string) Scope {
	return Scope{program: s.program, prefix: s.prefix + "_" + word}
}
