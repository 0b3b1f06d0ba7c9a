package formula

import (
	"cmp"
	"maps"
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/syntax"
)

// value is a scalar or a vector, as a node for each component.
type value struct {
	parts     []int
	precision rounded.Precision // zero while its parts are loose
}

func (v value) shape() Shape { return Shape{len(v.parts), v.precision} }

// part returns a component. A scalar stands for all of them.
func (v value) part(i int) int { return v.parts[min(i, len(v.parts)-1)] }

type variable struct {
	Shape
	parts       []int // nil until it is assigned: reading it then makes it an input
	declaration *syntax.Statement
	global      bool
}

// exit is a return that is taken when its condition is true, or false if negated.
type exit struct {
	condition value
	negated   bool
	result    value
}

// flow is the state of one path through the statements.
type flow struct {
	variables map[string]variable
	exits     []exit
	last      value // of the last statement
	returned  bool
	result    *syntax.Type // that returns convert to
}

type lowering struct {
	graph
	file    *syntax.File
	format  rounded.Precision
	sizes   map[string]int
	inputs  []Input
	shapes  map[*syntax.Expr]Shape
	globals map[string]variable
	calls   []*syntax.Function
	effort  int
	*flow
}

// entry lowers the whole file. The result is its last statement's, or its last function's.
func (l *lowering) entry() value {
	l.flow = &flow{variables: map[string]variable{}}
	l.globals = l.variables
	l.run(l.file.Statements)
	l.globals = l.variables
	functions, statements := l.file.Functions, l.file.Statements
	if len(functions) == 0 {
		return l.outcome(statements[len(statements)-1].Span)
	}
	function := functions[len(functions)-1]
	if n := len(statements); n > 0 && statements[n-1].From > function.From && statements[n-1].Value != nil {
		return l.outcome(statements[n-1].Span)
	}
	return l.invoke(function, nil)
}

// invoke lowers a function's body. Without arguments, its parameters are inputs.
func (l *lowering) invoke(function *syntax.Function, args []value) value {
	caller := l.flow
	l.flow = &flow{variables: maps.Clone(l.globals), result: function.Result}
	l.calls = append(l.calls, function)
	for i, param := range function.Params {
		l.declare(param)
		if args != nil {
			l.assign(param.Target, args[i], l.at)
		}
	}
	l.run(function.Body)
	if !l.returned && !function.Result.Untyped() && (len(l.exits) > 0 || l.last.parts == nil) {
		panic(syntax.Errorf(function.To-1, "%s can end without a result. Add a return here.", function.Name))
	}
	if !l.returned {
		l.last = l.stored(l.last, l.shapeOf(function.Result), function.Span)
	}
	result := l.outcome(function.Span)
	l.flow, l.calls = caller, l.calls[:len(l.calls)-1]
	return result
}

// outcome is the present flow's result, with its early returns.
func (l *lowering) outcome(at syntax.Span) value {
	result := l.last
	if result.parts == nil {
		panic(syntax.Errorf(at.To, "Nothing here gives a result. End with an expression, or with return."))
	}
	for _, e := range slices.Backward(l.exits) {
		if e.negated {
			result = l.choose(e.condition, result, e.result)
		} else {
			result = l.choose(e.condition, e.result, result)
		}
	}
	return result
}

func (l *lowering) run(statements []*syntax.Statement) {
	for _, s := range statements {
		if l.returned {
			return
		}
		switch {
		case s.If:
			l.branch(s)
		case s.Macro:
			v := l.expression(s.Value)
			l.variables[s.Target] = variable{Shape: v.shape(), parts: v.parts, global: true}
		case s.Value == nil:
			l.declare(s)
		case s.Target != "":
			l.assignment(s)
		default:
			l.last, l.returned = l.expression(s.Value), s.Return
			if s.Return && l.result != nil {
				l.last = l.stored(l.last, l.shapeOf(l.result), s.Span)
			}
		}
	}
}

// shapeOf is what a type holds. Both parts are zero where the first value decides.
func (l *lowering) shapeOf(t *syntax.Type) Shape {
	if t.Untyped() {
		return Shape{Precision: t.Precision}
	}
	return Shape{t.Size, cmp.Or(t.Precision, l.format)}
}

func (l *lowering) declare(s *syntax.Statement) {
	declared := variable{Shape: l.shapeOf(s.Type), declaration: s, global: len(l.calls) == 0}
	l.variables[s.Target] = declared
	// A given input enters its variable whether or not the code then reads it.
	i, canBeInput := l.inputIndex(s.Target), s.Value == nil && len(l.calls) <= 1
	if i >= 0 && canBeInput && !l.inputs[i].Declared && !l.inputs[i].Used {
		l.inputs[i] = l.describeInput(s.Target, declared)
	}
}

func (l *lowering) inputIndex(name string) int {
	return slices.IndexFunc(l.inputs, func(input Input) bool { return input.Name == name })
}

func (l *lowering) describeInput(name string, v variable) Input {
	size := cmp.Or(v.Size, l.sizes[name], 1)
	return Input{Name: name, Size: size, Precision: cmp.Or(v.Precision, l.format), Declared: v.declaration != nil}
}

// read returns a variable's value. One that has none is an input.
func (l *lowering) read(name string, v variable) value {
	if v.parts != nil {
		return value{v.parts, v.Precision}
	}
	input, index := l.describeInput(name, v), l.inputIndex(name)
	if index < 0 {
		index = len(l.inputs)
		l.inputs = append(l.inputs, input)
	}
	if earlier := l.inputs[index]; earlier.Size != input.Size && slices.ContainsFunc(l.nodes, func(n Node) bool {
		return n.Op == Read && n.Component/4 == index
	}) {
		panic(syntax.Errorf(l.at.From, "%s stands for two inputs of different sizes. Rename one of them.", name))
	}
	l.inputs[index] = input
	result := value{precision: input.Precision}
	for i := range input.Size {
		result.parts = append(result.parts, l.add(Node{Op: Read, Precision: input.Precision, Component: 4*index + i}))
	}
	return result
}

func (l *lowering) assignment(s *syntax.Statement) {
	v := l.expression(s.Value)
	l.at = s.Span
	if s.Type != nil {
		l.declare(s)
	}
	target := l.variables[s.Target]
	if target.global && len(l.calls) > 1 {
		panic(syntax.Errorf(s.From, "A called function cannot change %s, which is outside it. "+
			"Return the value instead.", s.Target))
	}
	if s.Letters == "" {
		l.last = l.assign(s.Target, v, s.Span)
		return
	}
	if target.Size == 0 && target.parts == nil {
		target.Size = cmp.Or(l.sizes[s.Target], 4)
	}
	whole := l.read(s.Target, target)
	places := l.places(s.Letters, len(whole.parts), s.From)
	l.last = l.stored(v, Shape{len(places), whole.precision}, s.Span)
	target.Shape, target.parts = whole.shape(), slices.Clone(whole.parts)
	for i, place := range places {
		target.parts[place] = l.last.parts[i]
	}
	l.variables[s.Target] = target
}

func (l *lowering) assign(name string, v value, at syntax.Span) value {
	target := l.variables[name]
	if target.declaration == nil && target.parts == nil && l.inputIndex(name) >= 0 {
		target.Shape = l.read(name, target).shape()
	}
	v = l.stored(v, target.Shape, at)
	target.Shape, target.parts = v.shape(), v.parts
	l.variables[name] = target
	return v
}

// stored converts v to a variable's shape, where that has a size or a precision.
func (l *lowering) stored(v value, shape Shape, at syntax.Span) value {
	if v.parts == nil {
		return v
	}
	size := cmp.Or(shape.Size, len(v.parts))
	if len(v.parts) != size && len(v.parts) != 1 {
		panic(syntax.Errorf(at.From, "This gives %d components where %d are wanted. "+
			"Choose them with a swizzle, such as .xy.", len(v.parts), size))
	}
	result := value{precision: cmp.Or(shape.Precision, v.precision, l.format)}
	for i := range size {
		result.parts = append(result.parts, l.convert(v.part(i), result.precision))
	}
	return result
}

// convert rounds a node to p if it is wider. Widening needs no node.
func (l *lowering) convert(id int, p rounded.Precision) int {
	if id = l.settle(id, p); l.nodes[id].Precision > p {
		return l.op(Convert, p, id)
	}
	return id
}

func (l *lowering) settledValue(v value) value { return l.stored(v, Shape{}, l.at) }
