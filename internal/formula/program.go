// Package formula turns pasted code into a Program of scalar operations, each with its precision, and typed ranges
// into the Domain that it runs over. The packages below it evaluate, search, bound and cure such programs.
package formula

import (
	"math/big"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/syntax"
)

// The limits of a program.
const (
	MaxOperations = 1000
	MaxComponents = 32
)

// Op is a scalar operation.
type Op uint8

// The operations. Comparisons give 1 or 0, and Select takes a condition and then its two sides.
const (
	Read  Op = iota // an input's component, rounded to its variable
	Const           // a literal, or π
	Convert
	Neg
	Abs
	Sqrt
	Floor
	Ceil
	Trunc
	Round
	Add
	Sub
	Mul
	Div
	Fmod
	Min
	Max
	Less
	AtMost
	Equal
	Unequal
	Call
	FMA
	Select
)

// Integral reports whether op rounds to a whole number.
func (op Op) Integral() bool { return op >= Floor && op <= Round }

// Compares reports whether op is a comparison.
func (op Op) Compares() bool { return op >= Less && op <= Unequal }

// Holds reports whether a comparison holds when its left side less its right has this sign.
func (op Op) Holds(sign int) bool {
	switch op {
	case Less:
		return sign < 0
	case AtMost:
		return sign <= 0
	case Equal:
		return sign == 0
	}
	return sign != 0
}

// Node is one operation. Its operands are earlier nodes, none of them wider than it unless it converts.
type Node struct {
	Op        Op
	Precision rounded.Precision
	Args      []int
	Func      rounded.Func // of a Call
	Component int          // of a Read: its place in a point
	Exact     *big.Rat     // of a Const; nil for π
	Stored    float64      // of a Const
	At        syntax.Span  // the code that it first came from
}

// Arg returns an operand, or the first where there are fewer, so that loops need no special cases.
func (n *Node) Arg(i int) int {
	switch {
	case i < len(n.Args):
		return n.Args[i]
	case len(n.Args) > 0:
		return n.Args[0]
	}
	return 0
}

// Rounds reports whether the operation's result can need rounding.
func (n *Node) Rounds() bool {
	switch n.Op {
	case Read, Const, Convert, Sqrt, Add, Sub, Mul, Div, Call, FMA:
		return true
	}
	return false
}

// Input is a name whose value comes from outside.
type Input struct {
	Name      string
	Size      int
	Precision rounded.Precision // of its variable
	First     int               // where its components start in a point
	Declared  bool
	Used      bool // the result depends on it
}

// Program is code as scalar operations. Equal operations are one node, and the result needs every node.
type Program struct {
	File      *syntax.File
	Options   Options
	Nodes     []Node
	Results   []int
	Precision rounded.Precision // of the result
	Inputs    []Input
	Notes     []Note
	// Shapes gives each expression's size and precision, where it is reached.
	Shapes map[*syntax.Expr]Shape
}

// Shape is the size and precision of a value. Literals alone have no precision.
type Shape struct {
	Size      int
	Precision rounded.Precision
}

// Note remarks on code that was read, but may not mean here what it does in its own language.
type Note struct {
	Code string
	At   syntax.Span
}

// The codes of notes.
const (
	IntegerDivision = "integer-division"
	SuffixIgnored   = "suffix-ignored"
	ScriptDoubles   = "script-doubles"
)

// Components counts the numbers in a point.
func (p *Program) Components() int {
	total := 0
	for _, input := range p.Inputs {
		total += input.Size
	}
	return total
}

// Operations counts the nodes that compute something.
func (p *Program) Operations() int {
	count := 0
	for i := range p.Nodes {
		if p.Nodes[i].Op > Const {
			count++
		}
	}
	return count
}

// Live returns the components that the result depends on, in order.
func (p *Program) Live() []int {
	read := make([]bool, p.Components())
	for i := range p.Nodes {
		if p.Nodes[i].Op == Read {
			read[p.Nodes[i].Component] = true
		}
	}
	var live []int
	for component, isRead := range read {
		if isRead {
			live = append(live, component)
		}
	}
	return live
}

// InputAt returns the input that a component belongs to.
func (p *Program) InputAt(component int) Input {
	for _, input := range p.Inputs {
		if component < input.First+input.Size {
			return input
		}
	}
	return Input{}
}

// ComponentName names one number of a point: time, or uv.y.
func (p *Program) ComponentName(component int) string {
	input := p.InputAt(component)
	if input.Size == 1 {
		return input.Name
	}
	return input.Name + "." + string("xyzw"[component-input.First])
}
