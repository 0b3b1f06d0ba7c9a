package formula

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/syntax"
	"ulpscope/internal/number"
)

// maxEffort limits the expressions lowered, which calls within calls could multiply without end.
const maxEffort = 20_000

var piNames = map[string]bool{"PI": true, "M_PI": true, "pi": true, "π": true}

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
		v, known := l.variables[e.Text]
		if !known && piNames[e.Text] && l.inputIndex(e.Text) < 0 {
			return loose(l.pi())
		}
		return l.read(e.Text, v)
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
			l.note("integer-division", e.Span)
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
			panic(syntax.Errorf(l.at.From, "This mixes a vector of %d components with one of %d. Make them the same size.", shape.Size, size))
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

func swizzlePlaces(letters string) ([]int, bool) {
	for _, set := range []string{"xyzw", "rgba", "stpq", "XYZW"} {
		if len(letters) <= 4 && strings.Trim(letters, set) == "" {
			var places []int
			for _, letter := range letters {
				places = append(places, strings.IndexRune(set, letter))
			}
			return places, !slices.Contains(places, -1)
		}
	}
	return nil, false
}

func (l *lowering) places(letters string, size, at int) []int {
	places, ok := swizzlePlaces(letters)
	switch {
	case !ok && (letters == "magnitude" || letters == "normalized" || letters == "sqrMagnitude"):
		panic(syntax.Errorf(at, "Properties are not supported. Write length(v), normalize(v) or dot(v, v)."))
	case !ok:
		panic(syntax.Errorf(at, ".%s names no components, and fields are not supported. Use x, y, z and w, or a name without the dot.", letters))
	case slices.Max(places) >= size && size == 1:
		panic(syntax.Errorf(at, "This is one number, so it has no .%s. Declare it as a vector, or give it a vector under Inputs.", letters))
	case slices.Max(places) >= size:
		panic(syntax.Errorf(at, "This vector has %d components, so it has no .%s. Use letters from %s.", size, letters, "xyzw"[:size]))
	}
	return places
}

func (l *lowering) call(e *syntax.Expr, args []value) value {
	if function := l.pasted(e, args); function != nil {
		return l.invoke(function, append([]value{}, args...))
	}
	if constructed, ok := syntax.LookupType(e.Text); ok {
		return l.construct(constructed, args)
	}
	name := builtinName(e.Text)
	if name == "atan" && len(args) == 2 {
		name = "atan2"
	}
	b, ok := builtins[name]
	switch {
	case !ok && standIns[name] != "":
		panic(syntax.Errorf(e.From, "%s is not built in. Write it out as %s.", e.Text, standIns[name]))
	case !ok:
		panic(syntax.Errorf(e.From, "%s is not a function known here. Paste its definition above, or use one of: %s.",
			number.Quote(e.Text), builtinList()))
	case len(args) != b.arity:
		panic(syntax.Errorf(e.From, "%s takes %d, not %d arguments.", e.Text, b.arity, len(args)))
	case b.scalar != nil:
		return l.each(b.scalar, args...)
	}
	shape := l.common(args...)
	vectors := make([][]int, len(args))
	for i, arg := range args {
		for j := range shape.Size {
			vectors[i] = append(vectors[i], arg.part(j))
		}
	}
	if name == "cross" && shape.Size != 3 {
		panic(syntax.Errorf(e.From, "cross takes two vectors of 3 components. In two dimensions write a.x*b.y - a.y*b.x."))
	}
	return value{b.vector(scalars{&l.graph, shape.Precision}, vectors), shape.Precision}
}

// pasted finds the pasted function that a call means: of those with its name, the last whose sizes fit best.
func (l *lowering) pasted(e *syntax.Expr, args []value) *syntax.Function {
	var found, named *syntax.Function
	for _, function := range l.file.Functions {
		if function.Name != e.Text {
			continue
		}
		named = function
		// A function that wraps a built-in one of its own name means that one.
		if len(function.Params) != len(args) || slices.Contains(l.calls, function) {
			continue
		}
		fits := slices.EqualFunc(function.Params, args, func(param *syntax.Statement, arg value) bool {
			return cmp.Or(param.Type.Size, len(arg.parts)) == len(arg.parts)
		})
		if fits || found == nil {
			found = function
		}
	}
	_, isBuiltin := builtins[builtinName(e.Text)]
	switch {
	case found == nil && named != nil && !isBuiltin && slices.Contains(l.calls, named):
		panic(syntax.Errorf(e.From, "%s calls itself, which is not supported. Write out the turns that matter.", e.Text))
	case found == nil && named != nil && !isBuiltin:
		panic(syntax.Errorf(e.From, "%s takes %d, not %d arguments.", e.Text, len(named.Params), len(args)))
	case found != nil && slices.ContainsFunc(found.Params, l.isOutput):
		panic(syntax.Errorf(e.From, "%s has an out parameter, which a call cannot fill here. Make it return that value.", e.Text))
	}
	return found
}

// isOutput reports whether a function can give a result through this parameter.
func (l *lowering) isOutput(param *syntax.Statement) bool {
	words := param.Type.Of(l.file.Source)
	isReference := strings.Contains(words, "&") && !strings.Contains(words, "const")
	return param.Type.Output || isReference || strings.Contains(words, "inout")
}

func (l *lowering) construct(t syntax.Type, args []value) value {
	result := value{precision: cmp.Or(t.Precision, l.format)}
	if strings.HasPrefix(t.Name, "vec") && t.Precision == 0 {
		result.precision = 0
		for _, arg := range args {
			result.precision = max(result.precision, arg.precision)
		}
	}
	for _, arg := range args {
		for _, id := range arg.parts {
			result.parts = append(result.parts, l.convert(id, result.precision))
		}
	}
	switch count := len(result.parts); {
	case count == 1:
		result.parts = slices.Repeat(result.parts, t.Size)
	case len(args) == 1 && count > t.Size && t.Size > 1:
		result.parts = result.parts[:t.Size]
	case count != t.Size:
		panic(syntax.Errorf(l.at.From, "%s is given %d components. Give it %d.", t.Name, count, t.Size))
	}
	return result
}
