// Package expr is the calculator. It reads an expression, in its own notation or as C, Python or JavaScript, runs it
// one rounding at a time, and sets each step beside the same step in real arithmetic.
package expr

import (
	"fmt"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
)

// Op is what a step does.
type Op string

const (
	Literal     Op = "literal"
	Add         Op = "+"
	Sub         Op = "-"
	Mul         Op = "*"
	Div         Op = "/"
	Pow         Op = "power"
	Neg         Op = "negate"
	Abs         Op = "abs"
	Sqrt        Op = "sqrt"
	FMA         Op = "fma"
	Cast        Op = "cast"
	Floor       Op = "floor"
	Ceil        Op = "ceil"
	Trunc       Op = "trunc"
	Round       Op = "round"           // halves away from zero, as in C
	RoundEven   Op = "round to even"   // halves to even, as in Python
	RoundHalfUp Op = "round half up"   // halves toward +∞, as in JavaScript
	RoundPlaces Op = "round to places" // Python's round(x, places)
	Rem         Op = "remainder"       // has the dividend's sign, as in C and JavaScript
	Mod         Op = "modulo"          // has the divisor's sign, as in Python
	FloorDiv    Op = "floor division"
)

// directions holds the operations that round to a whole number as one of IEEE 754's modes does.
var directions = map[Op]ieee.Rounding{
	Floor: ieee.Down, Ceil: ieee.Up, Trunc: ieee.TowardZero, Round: ieee.NearestAway, RoundEven: ieee.NearestEven,
}

// Jumps reports whether op's result jumps as its operands change, so that a tiny earlier error can become a large one.
func (op Op) Jumps() bool {
	switch op {
	case Floor, Ceil, Trunc, Round, RoundEven, RoundHalfUp, RoundPlaces, Rem, Mod, FloorDiv:
		return true
	}
	return false
}

func (op Op) divides() bool { return op == Div || op == Rem || op == Mod || op == FloorDiv }

// Type is what a node's result is held in. The zero value leaves that to the machine.
type Type struct {
	Name   string      // as the language calls it
	Format ieee.Format // of a float

	Integer  bool
	Bits     int // of an integer; 0 if it grows as needed
	Unsigned bool
}

// Node is one literal or operation.
type Node struct {
	Op     Op
	Args   []int         // the nodes that give its operands; each comes earlier, and is used once
	Text   string        // the part of the expression that it stands for
	Number number.Number // a literal's value
	Type   Type

	start, end int // where Text was typed, in bytes
	// power is set on a literal such as 2^-10, which stays one only in a format that holds its base exactly.
	power *literalPower
}

// Program is an expression in the order that it is worked out.
type Program struct {
	Source   string
	Language *Language
	Nodes    []Node
	// Results is the node that gives the answer, or the two that Comparison compares.
	Results    []int
	Comparison string // one of == != < <= > >=, or empty
	Notes      []number.Note
}

func (p *Program) add(n Node) int {
	p.Nodes = append(p.Nodes, n)
	return len(p.Nodes) - 1
}

// refuse points at a node that has no answer in the language.
func (p *Program) refuse(n Node, format string, args ...any) error {
	return &Error{Source: p.Source, Start: n.start, End: n.end, Message: fmt.Sprintf(format, args...)}
}

// holds reports whether the comparison is true of two numbers in this order.
func (p *Program) holds(order int) bool {
	switch p.Comparison {
	case "==":
		return order == 0
	case "!=":
		return order != 0
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	}
	return order >= 0
}

// emptied returns a copy of p with room for its nodes, but none of them.
func (p *Program) emptied() *Program {
	return &Program{Source: p.Source, Language: p.Language, Comparison: p.Comparison, Nodes: make([]Node, 0, len(p.Nodes))}
}

// rewrite returns a copy of p in which place adds each node, with its Args renumbered, and says where its value is.
func (p *Program) rewrite(place func(out *Program, i int, renumbered Node) int) *Program {
	out := p.emptied()
	moved := make([]int, len(p.Nodes))
	for i, n := range p.Nodes {
		n.Args = renumber(n.Args, moved)
		moved[i] = place(out, i, n)
	}
	out.Results = renumber(p.Results, moved)
	return out
}

func renumber(nodes, moved []int) []int {
	renumbered := make([]int, len(nodes))
	for i, node := range nodes {
		renumbered[i] = moved[node]
	}
	return renumbered
}
