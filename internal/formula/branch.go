package formula

import (
	"maps"
	"slices"

	"ulpscope/internal/formula/syntax"
)

// branch lowers both sides of an if, and joins what they did with selections.
func (l *lowering) branch(s *syntax.Statement) {
	condition, outer := l.settledValue(l.expression(s.Value)), l.flow
	if len(condition.parts) != 1 {
		panic(syntax.Errorf(s.Value.From, "An if needs one condition, not a vector of them. Compare one component."))
	}
	side := func(body []*syntax.Statement) *flow {
		l.flow = &flow{variables: maps.Clone(outer.variables), last: outer.last, result: outer.result}
		l.run(body)
		for name, inner := range l.variables {
			if before, existed := outer.variables[name]; inner.declaration != before.declaration {
				if l.variables[name] = before; !existed {
					delete(l.variables, name)
				}
			}
		}
		if l.at = s.Span; l.returned {
			l.last, l.exits = l.outcome(s.Span), nil
		}
		return l.flow
	}
	then, otherwise := side(s.Then), side(s.Else)
	l.flow = outer
	switch {
	case then.returned && otherwise.returned:
		l.last, l.returned = l.choose(condition, then.last, otherwise.last), true
	case then.returned:
		l.goOnWith(otherwise, exit{condition, false, then.last})
	case otherwise.returned:
		l.goOnWith(then, exit{condition, true, otherwise.last})
	default:
		l.join(condition, then, otherwise)
	}
}

func (l *lowering) goOnWith(survivor *flow, taken exit) {
	l.exits = slices.Concat(l.exits, []exit{taken}, survivor.exits)
	l.variables, l.last = survivor.variables, survivor.last
}

func (l *lowering) join(condition value, then, otherwise *flow) {
	never := value{parts: []int{l.whole(0)}}
	taken := func(e exit) value {
		if e.negated {
			return l.componentwise(Equal, e.condition, never)
		}
		return e.condition
	}
	for _, e := range then.exits {
		l.exits = append(l.exits, exit{condition: l.choose(condition, taken(e), never), result: e.result})
	}
	for _, e := range otherwise.exits {
		l.exits = append(l.exits, exit{condition: l.choose(condition, never, taken(e)), result: e.result})
	}
	names := slices.Concat(slices.Collect(maps.Keys(then.variables)), slices.Collect(maps.Keys(otherwise.variables)))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		a, b := then.variables[name], otherwise.variables[name]
		if !slices.Equal(a.parts, b.parts) {
			joined := l.choose(condition, l.read(name, a), l.read(name, b))
			a.Shape, a.parts = joined.shape(), joined.parts
		}
		l.variables[name] = a
	}
	l.last = value{}
	if len(then.last.parts) > 0 && len(then.last.parts) == len(otherwise.last.parts) {
		l.last = l.choose(condition, then.last, otherwise.last)
	}
}
