package program

import (
	"fmt"
	"math"
)

// A Type is the type of a value in a formula.
type Type uint8

// The types.
const (
	Void  Type = iota
	Bool       // a truth value
	Index      // a small count or an array index
	Int        // an int64 within ±2^53, so that a double holds it too
	U32        // a code of up to 32 bits
	U64        // a wider code
	Long       // any int64
	F32
	F64
	Vec3
	Vec4
	Writer
	Reader
	TypeCount
)

// IsFloat reports whether t is F32 or F64.
func (t Type) IsFloat() bool { return t == F32 || t == F64 }

// IsVector reports whether t is Vec3 or Vec4.
func (t Type) IsVector() bool { return t == Vec3 || t == Vec4 }

// IsBig reports whether t needs all 64 bits of an integer.
func (t Type) IsBig() bool { return t == U64 || t == Long }

// IsStream reports whether t is Writer or Reader, which are passed by reference.
func (t Type) IsStream() bool { return t == Writer || t == Reader }

// Size is the number of components in a vector.
func (t Type) Size() int { return 3 + int(t-Vec3) }

// VectorType is the type with that many components.
func VectorType(size int) Type { return Vec3 + Type(size-3) }

// CodeType is the narrowest type that holds a pattern of that many bits.
func CodeType(width int) Type {
	if width > 32 {
		return U64
	}
	return U32
}

// An Op says what a node of a formula does. Infix operators are spelt as in C.
type Op string

// The operations that are not infix.
const (
	OpLiteral Op = "literal"
	OpVar     Op = "var"
	OpMember  Op = "member"
	OpIndex   Op = "index"
	OpTable   Op = "table"
	OpVector  Op = "vector"
	OpCall    Op = "call"
	OpConvert Op = "convert"
	OpSelect  Op = "select"
	OpAll     Op = "all" // a conjunction, one term a line
	OpNeg     Op = "neg"
	OpNot     Op = "not"

	OpAbs      Op = "abs"
	OpSqrt     Op = "sqrt"
	OpIsNaN    Op = "isnan"
	OpFloor    Op = "floor"
	OpTrunc    Op = "trunc"
	OpEven     Op = "even"
	OpAway     Op = "away"
	OpFMA      Op = "fma"
	OpScale    Op = "scale"
	OpBits     Op = "bits"
	OpFromBits Op = "frombits"
	OpWrapAdd  Op = "wrapadd"
	OpWrapSub  Op = "wrapsub"
)

// An Expr is a node of a formula. Every float operation rounds once to its type and is never fused.
// Wherever a method takes any, it takes an *Expr or a Go number, which becomes a constant of the receiver's type.
type Expr struct {
	Op      Op
	Type    Type
	Args    []*Expr
	Name    string    // of a variable, member or function
	Callee  *Function // nil for the stream's functions, which each language supplies
	Table   *Table
	Float   float64 // a float literal
	Integer int64   // an integer literal; the pattern of a U64
	Hex     bool    // the literal reads best in hexadecimal
	Mutated bool    // a variable that is assigned after its declaration
	Label   string  // names the node in worked steps
}

// Hex marks an integer that reads best in hexadecimal.
type Hex int64

// Literal makes a constant of type t. An *Expr passes through, so operands may be either.
func Literal(t Type, value any) *Expr {
	e := &Expr{Op: OpLiteral, Type: t}
	switch v := value.(type) {
	case *Expr:
		return v
	case bool:
		if v {
			e.Integer = 1
		}
	case int:
		e.Integer, e.Float = int64(v), float64(v)
	case int64:
		e.Integer, e.Float = v, float64(v)
	case uint64:
		e.Integer = int64(v)
	case Hex:
		e.Integer, e.Hex = int64(v), true
	case float32:
		e.Float = float64(v)
	case float64:
		e.Float = v
	default:
		panic(fmt.Sprintf("program: %T is not a constant", value))
	}
	if t == F32 {
		e.Float = float64(float32(e.Float))
	}
	return e
}

// Float makes an F32 constant.
func Float(value any) *Expr { return Literal(F32, value) }

// Integer makes an Int constant.
func Integer(value any) *Expr { return Literal(Int, value) }

// Variable makes a parameter. Block.Let makes the other variables.
func Variable(name string, t Type) *Expr { return &Expr{Op: OpVar, Type: t, Name: name} }

// Node makes any node. The methods of Expr are the usual way.
func Node(o Op, t Type, args ...*Expr) *Expr { return &Expr{Op: o, Type: t, Args: args} }

// Step returns e with a label, which makes it one of the worked steps that Trace gives. Printed code is unchanged.
func (e *Expr) Step(label string) *Expr {
	labelled := *e
	labelled.Label = label
	return &labelled
}

// Is reports whether e is the small constant n.
func (e *Expr) Is(n int) bool {
	if e.Type.IsFloat() {
		return e.Op == OpLiteral && e.Float == float64(n)
	}
	return e.Op == OpLiteral && e.Integer == int64(n)
}

// negated returns −e if e is a negative constant that has a positive twin.
func (e *Expr) negated() (*Expr, bool) {
	switch {
	case e.Op != OpLiteral || e.Type == U64:
		return nil, false
	case e.Type.IsFloat():
		return Literal(e.Type, -e.Float), e.Float < 0
	}
	return Literal(e.Type, -e.Integer), e.Integer < 0 && e.Integer != math.MinInt64
}

// sum drops a zero and turns "+ -30" into "- 30", as a person would.
func (e *Expr) sum(o, opposite Op, other any) *Expr {
	b := Literal(e.Type, other)
	if b.Is(0) {
		return e
	}
	if positive, ok := b.negated(); ok {
		return Node(opposite, e.Type, e, positive)
	}
	return Node(o, e.Type, e, b)
}

// unless applies o, except with the constant that would change nothing.
func (e *Expr) unless(identity int, o Op, b *Expr) *Expr {
	if b.Is(identity) {
		return e
	}
	return Node(o, e.Type, e, b)
}

// Add is e + b. A constant zero is dropped, so −0 stays −0.
func (e *Expr) Add(b any) *Expr { return e.sum("+", "-", b) }

// Sub is e − b.
func (e *Expr) Sub(b any) *Expr { return e.sum("-", "+", b) }

// Mul is e × b.
func (e *Expr) Mul(b any) *Expr { return e.unless(1, "*", Literal(e.Type, b)) }

// Div is e / b. Integers must not be negative.
func (e *Expr) Div(b any) *Expr { return e.unless(1, "/", Literal(e.Type, b)) }

// FMA is e × b + c in F32, rounded once.
func (e *Expr) FMA(b, c any) *Expr { return Node(OpFMA, F32, e, Float(b), Float(c)) }

// WrapAdd is the sum of two U64 values, modulo 2^64.
func (e *Expr) WrapAdd(b *Expr) *Expr { return Node(OpWrapAdd, U64, e, b) }

// WrapSub is their difference.
func (e *Expr) WrapSub(b *Expr) *Expr { return Node(OpWrapSub, U64, e, b) }

// Shl moves a value that is not negative up by n bits.
func (e *Expr) Shl(n int) *Expr { return e.unless(0, "<<", Literal(Index, n)) }

// Shr moves a value down by n bits. Unless it is a big type, it must lie in [0, 2^32).
func (e *Expr) Shr(n int) *Expr { return e.unless(0, ">>", Literal(Index, n)) }

// Low keeps the lowest n bits of the two's complement; n is at most 32 unless e is a big type.
func (e *Expr) Low(n int) *Expr { return Node("&", e.Type, e, Literal(e.Type, Hex(1<<n-1))) }

// Join merges two patterns that have no set bit in common.
func (e *Expr) Join(b any) *Expr { return e.unless(0, "|", Literal(e.Type, b)) }

func (e *Expr) compare(o Op, b any) *Expr { return Node(o, Bool, e, Literal(e.Type, b)) }

// Lt and the five that follow compare.
func (e *Expr) Lt(b any) *Expr { return e.compare("<", b) }
func (e *Expr) Le(b any) *Expr { return e.compare("<=", b) }
func (e *Expr) Gt(b any) *Expr { return e.compare(">", b) }
func (e *Expr) Ge(b any) *Expr { return e.compare(">=", b) }
func (e *Expr) Eq(b any) *Expr { return e.compare("==", b) }
func (e *Expr) Ne(b any) *Expr { return e.compare("!=", b) }

// And, Or and Not combine truth values.
func (e *Expr) And(b *Expr) *Expr { return e.compare("&&", b) }
func (e *Expr) Or(b *Expr) *Expr  { return e.compare("||", b) }
func (e *Expr) Not() *Expr        { return Node(OpNot, Bool, e) }

// Neg, Abs, Sqrt and IsNaN are IEEE 754's. Neg also takes an integer.
func (e *Expr) Neg() *Expr   { return Node(OpNeg, e.Type, e) }
func (e *Expr) Abs() *Expr   { return Node(OpAbs, e.Type, e) }
func (e *Expr) Sqrt() *Expr  { return Node(OpSqrt, e.Type, e) }
func (e *Expr) IsNaN() *Expr { return Node(OpIsNaN, Bool, e) }

// Floor rounds a float that is not negative down to an Int. Every rounding needs a finite value whose result fits.
func (e *Expr) Floor() *Expr { return Node(OpFloor, Int, e) }

// Trunc rounds toward zero.
func (e *Expr) Trunc() *Expr { return Node(OpTrunc, Int, e) }

// Even rounds to nearest, with ties to even.
func (e *Expr) Even() *Expr { return Node(OpEven, Int, e) }

// Away rounds to nearest, with ties away from zero.
func (e *Expr) Away() *Expr { return Node(OpAway, Int, e) }

// Scale is the F64 e × 2^k, with |k| below 1000.
func (e *Expr) Scale(k *Expr) *Expr { return Node(OpScale, F64, e, k) }

// Bits is the pattern of an F32, as an Int.
func (e *Expr) Bits() *Expr { return Node(OpBits, Int, e) }

// FromBits is the F32 with that pattern.
func (e *Expr) FromBits() *Expr { return Node(OpFromBits, F32, e) }

// To converts between integers, between floats, or from an integer to a float.
func (e *Expr) To(t Type) *Expr {
	if e.Type == t {
		return e
	}
	return Node(OpConvert, t, e)
}

// At is a component of a vector, or an entry of a table.
func (e *Expr) At(i any) *Expr { return Node(OpIndex, F32, e, Literal(Index, i)) }

// Components lists a vector's components.
func (e *Expr) Components() []*Expr {
	list := make([]*Expr, e.Type.Size())
	for i := range list {
		list[i] = e.At(i)
	}
	return list
}

// Member is a field of a message or a stream.
func (e *Expr) Member(name string, t Type) *Expr {
	return &Expr{Op: OpMember, Type: t, Name: name, Args: []*Expr{e}}
}

// Choose is cond ? a : b. Go has no such operator, so it may only be the whole value of a Let or a Return.
func Choose(cond, a *Expr, b any) *Expr { return Node(OpSelect, a.Type, cond, a, Literal(a.Type, b)) }

// Vector makes a Vec3 or a Vec4. It may only be the whole value of a Let or a Return.
func Vector(components ...*Expr) *Expr {
	return Node(OpVector, VectorType(len(components)), components...)
}

// SumSquares adds the terms' squares from left to right.
func SumSquares(terms ...*Expr) *Expr {
	sum := terms[0].Mul(terms[0])
	for _, term := range terms[1:] {
		sum = sum.Add(term.Mul(term))
	}
	return sum
}

// IsProduct reports whether a compiler could fuse e into a sum that uses it.
func (e *Expr) IsProduct() bool { return e.Op == "*" && e.Type.IsFloat() }

// Walk visits e and then every node below it.
func (e *Expr) Walk(visit func(*Expr)) {
	visit(e)
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
}
