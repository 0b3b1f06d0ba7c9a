// Package syntax reads shader and script code into a tree that remembers where each part stands in the text.
package syntax

import (
	"fmt"
	"math/big"
	"strings"
	"unicode/utf8"

	"ulpscope/internal/elementary/rounded"
)

// Span is the bytes of the source from From up to To.
type Span struct{ From, To int }

// Of returns the span's text.
func (s Span) Of(source string) string { return source[s.From:s.To] }

// Holds reports whether inner lies within s.
func (s Span) Holds(inner Span) bool { return s.From <= inner.From && inner.To <= s.To }

// Kind is what an Expr is.
type Kind uint8

// The kinds of expression, with what their Text holds.
const (
	Number  Kind = iota // the digits as typed, without a suffix
	Name                // a variable, an input or PI
	Unary               // - or !
	Binary              // the operator
	Choice              // ? for "c ? a : b", or if for "a if c else b"
	Call                // a function or a type, as typed but without a namespace
	Swizzle             // the letters
)

// Form is how a Call was written.
type Form uint8

// The forms. In all but the first, Text is a built-in function's usual name.
const (
	Prefix   Form = iota // dot(a, b)
	Method               // a.dot(b)
	Property             // v.magnitude
	Infix                // x ** y
)

// Expr is an expression. Its span includes any brackets around it.
type Expr struct {
	Span
	Kind Kind
	Form Form
	Text string
	Args []*Expr

	Value     *big.Rat          // of a Number
	Suffix    rounded.Precision // that a Number's suffix asks for
	Integer   bool              // C would take it for an integer
	Bracketed bool
}

// Walk visits e and all below it, parents first.
func (e *Expr) Walk(visit func(*Expr)) {
	if e == nil {
		return
	}
	visit(e)
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
}

// Statement is an assignment, a declaration, an expression, a return or an if.
type Statement struct {
	Span
	Type     *Type  // of a declaration
	Target   string // the variable declared or assigned
	Letters  string // the components assigned, if not all
	Value    *Expr  // or an if's condition; nil in a declaration of an input
	Compound bool   // written with += or its like, which Value spells out
	Macro    bool   // a #define, whose literals stay without a precision
	Return   bool

	If         bool
	Then, Else []*Statement
}

// Function is a pasted function.
type Function struct {
	Span
	Name   string
	Result *Type
	Params []*Statement
	Body   []*Statement
}

// File is all that was pasted.
type File struct {
	Source     string
	Script     bool // it is laid out as GDScript or Python is
	Statements []*Statement
	Functions  []*Function
	// Default is what a precision statement gives plain floats, and DefaultAt is where its qualifier stands.
	Default   rounded.Precision
	DefaultAt Span
}

// Walk visits every statement, parameters included.
func (f *File) Walk(visit func(*Statement)) {
	var walk func([]*Statement)
	walk = func(statements []*Statement) {
		for _, s := range statements {
			visit(s)
			walk(s.Then)
			walk(s.Else)
		}
	}
	walk(f.Statements)
	for _, function := range f.Functions {
		walk(function.Params)
		walk(function.Body)
	}
}

// Error is a fault at a place in the code.
type Error struct {
	At      int
	Message string
}

// Errorf returns an Error.
func Errorf(at int, format string, args ...any) *Error {
	return &Error{At: at, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Message }

// Pointer returns the line at fault with a ^ under the place, and the line's number from 1.
func (e *Error) Pointer(source string) (pointer string, line int) {
	const reach = 36
	start := strings.LastIndexByte(source[:e.At], '\n') + 1
	rest, _, _ := strings.Cut(source[e.At:], "\n")
	before, after := []rune(source[start:e.At]), []rune(strings.TrimRight(rest, "\r"))
	if len(before) > reach {
		before = append([]rune{'…'}, before[len(before)-reach:]...)
	}
	if len(after) > reach {
		after = append(after[:reach], '…')
	}
	shown := strings.ReplaceAll(string(before)+string(after), "\t", " ")
	indent := strings.Repeat(" ", utf8.RuneCountInString(string(before)))
	return shown + "\n" + indent + "^", strings.Count(source[:start], "\n") + 1
}
