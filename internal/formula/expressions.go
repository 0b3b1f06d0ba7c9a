package formula

import (
	"math/big"
	"slices"
	"strings"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/syntax"
)

// maxEffort limits the expressions lowered, which calls within calls could multiply without end.
const maxEffort = 20_000

var operators = map[string]Op{
	"+": Add, "-": Sub, "*": Mul, "/": Div, "%": Fmod, "<": Less, "<=": AtMost, "==": Equal, "!=": Unequal,
}

func (l *lowering) expression(e *syntax.Expr) value {
	if l.effort++; l.effort > maxEffort {
		panic(tooLarge(e.From))
	}
	args := make([]value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = l.expression(arg)
	}
	l.at = e.Span
	v := l.apply(e, args)
	l.shapes[e] = v.shape()
	return v
}

func loose(id int) value { return value{parts: []int{id}} }

func (l *lowering) apply(e *syntax.Expr, args []value) value {
	switch e.Kind {
	case syntax.Number:
		id := l.add(Node{Op: Const, Exact: e.Value})
		if e.Suffix != 0 {
			l.suffixed[id] = e
		}
		return loose(id)
	case syntax.Name:
		return l.name(e)
	case syntax.Unary:
		if e.Text == "!" {
			return l.componentwise(Equal, args[0], loose(l.whole(0)))
		}
		return l.negate(e, args[0])
	case syntax.Binary:
		return l.binary(e, args[0], args[1])
	case syntax.Choice:
		return l.choose(args[0], args[1], args[2])
	case syntax.Swizzle:
		picked := value{precision: args[0].precision}
		for _, place := range l.places(e.Text, len(args[0].parts), e.Args[0].To) {
			picked.parts = append(picked.parts, args[0].parts[place])
		}
		return picked
	}
	return l.call(e, args)
}

// name returns a variable, an input, or a constant that the code leaves to its language.
func (l *lowering) name(e *syntax.Expr) value {
	if constant := constants[e.Text]; constant != nil && !l.isVariable(e.Text) {
		return loose(constant(scalars{graph: &l.graph}))
	}
	if owner, field, isField := strings.Cut(e.Text, "."); isField && l.isVariable(owner) {
		panic(syntax.Errorf(e.From+len(owner), ".%s names no components. Use x, y, z and w.", field))
	}
	return l.read(e.Text, l.variables[e.Text])
}

func (l *lowering) isVariable(name string) bool {
	_, declared := l.variables[name]
	return declared || l.inputIndex(name) >= 0
}

// negate makes a minus part of the literal after it, unless that would lose the sign of a zero.
func (l *lowering) negate(e *syntax.Expr, v value) value {
	literal := e.Args[0]
	if literal.Kind != syntax.Number || literal.Value.Cmp(big.NewRat(1, 1<<20)) < 0 {
		return l.componentwise(Neg, v)
	}
	id := l.add(Node{Op: Const, Exact: new(big.Rat).Neg(literal.Value)})
	if literal.Suffix != 0 {
		l.suffixed[id] = literal
	}
	return loose(id)
}

func (l *lowering) binary(e *syntax.Expr, a, b value) value {
	switch e.Text {
	case ">":
		return l.componentwise(Less, b, a)
	case ">=":
		return l.componentwise(AtMost, b, a)
	case "&&":
		return l.choose(a, l.truth(b, a.precision), loose(l.whole(0)))
	case "||":
		return l.choose(a, loose(l.whole(1)), l.truth(b, a.precision))
	case "/":
		if e.Integer && !dividesEvenly(e.Args[0].Value, e.Args[1].Value) {
			l.note(IntegerDivision, e.Span)
		}
	}
	return l.componentwise(operators[e.Text], a, b)
}

func dividesEvenly(a, b *big.Rat) bool {
	return a != nil && b != nil && b.Sign() != 0 && new(big.Rat).Quo(a, b).IsInt()
}

// truth returns 1 where v is not zero, and 0 where it is, in at least the given precision.
func (l *lowering) truth(v value, p rounded.Precision) value {
	if slices.ContainsFunc(v.parts, func(id int) bool { return !l.nodes[id].Op.Compares() }) {
		v = l.componentwise(Unequal, v, loose(l.whole(0)))
	}
	v = l.settledValue(v)
	v.precision = max(v.precision, p)
	return v
}

// common returns the shape of an operation on the values: the widest precision, and the size that scalars broadcast to.
func (l *lowering) common(values ...value) Shape {
	shape := Shape{Size: 1}
	for _, v := range values {
		if size := len(v.parts); size != 1 && shape.Size != 1 && size != shape.Size {
			panic(syntax.Errorf(l.at.From, "This mixes a vector of %d components with one of %d. Make them the same size.",
				shape.Size, size))
		}
		shape = Shape{max(shape.Size, len(v.parts)), max(shape.Precision, v.precision)}
	}
	return shape
}

// each applies a scalar formula to every component.
func (l *lowering) each(formula func(s scalars, x []int) int, values ...value) value {
	shape := l.common(values...)
	result := value{precision: shape.Precision}
	for i := range shape.Size {
		operands := make([]int, len(values))
		for j, v := range values {
			operands[j] = v.part(i)
		}
		result.parts = append(result.parts, formula(scalars{&l.graph, shape.Precision}, operands))
	}
	return result
}

func (l *lowering) componentwise(op Op, values ...value) value { return l.each(plain(op), values...) }

// choose is the ?: operator. The condition has no say in its precision.
func (l *lowering) choose(condition, then, otherwise value) value {
	if slices.Equal(then.parts, otherwise.parts) && then.precision == otherwise.precision && len(condition.parts) == 1 {
		return then
	}
	condition = l.settledValue(condition)
	condition.precision = 0
	return l.componentwise(Select, condition, then, otherwise)
}

func (l *lowering) places(letters string, size, at int) []int {
	places, ok := syntax.Places(letters)
	switch {
	case !ok:
		panic(syntax.Errorf(at, ".%s names no components. Use x, y, z and w.", letters))
	case slices.Max(places) >= size && size == 1:
		panic(syntax.Errorf(at, "This is one number, so it has no .%s. "+
			"Declare it as a vector, or give it a vector under Inputs.", letters))
	case slices.Max(places) >= size:
		panic(syntax.Errorf(at, "This vector has %d components, so it has no .%s. Use letters from %s.",
			size, letters, "xyzw"[:size]))
	}
	return places
}
