package formula

import (
	"cmp"
	"slices"
	"strings"

	"ulpscope/internal/formula/syntax"
	"ulpscope/internal/number"
)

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
		panic(syntax.Errorf(e.From, "%s is not a function known here. %s", number.Quote(e.Text), unknownAdvice(name)))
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
		if function.Name != e.Text || e.Form != syntax.Prefix {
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
		panic(syntax.Errorf(e.From, "%s has an out parameter, which a call cannot fill here. "+
			"Make it return that value.", e.Text))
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
