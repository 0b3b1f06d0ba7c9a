package program

// A Term is a node of a formula as it was computed once: what it gave, and the terms that went in.
type Term struct {
	Op    Op
	Label string // from Expr.Step
	Name  string // of a variable or function
	Value Value
	Args  []Term // those that were computed, in order
}

// Trace runs a function that uses no stream. It also returns each node that Expr.Step labelled, in the order computed.
func (f *Function) Trace(args ...Value) (result Value, steps []Term) {
	m := machine{trace: &tracer{}}
	result = m.call(f, args...)
	return result, m.trace.steps
}

type tracer struct {
	steps    []Term
	operands []Term // of the node being computed
}

func (t *tracer) eval(m *machine, e *Expr) Value {
	siblings := t.operands
	t.operands = nil
	term := Term{Op: e.Op, Label: e.Label, Name: e.Name, Value: m.compute(e)}
	term.Args = t.operands[:min(len(e.Args), len(t.operands))] // a call also computes its body
	if e.Label != "" {
		t.steps = append(t.steps, term)
	}
	siblings = append(siblings, term)
	t.operands = siblings
	return term.Value
}

var workingSigns = map[Op]string{"+": " + ", "-": " − ", "*": " × ", "/": " / "}

// Working writes the term's arithmetic as one would on paper, "(12 + 30) / 60", with number's text for each operand.
// An operand is a constant, a variable, an earlier step, or anything but arithmetic. Conversions are left out.
func (t Term) Working(number func(Term) string) string {
	text, _ := t.working(number)
	return text
}

// How tightly a piece of working binds.
const (
	bindsAsSum = iota
	bindsAsProduct
	bindsAsNumber
)

func (t Term) working(number func(Term) string) (text string, binds int) {
	operand := func(i, least int) string {
		if t.Args[i].Label != "" {
			return number(t.Args[i])
		}
		text, binds := t.Args[i].working(number)
		if binds < least {
			return "(" + text + ")"
		}
		return text
	}
	switch t.Op {
	case "+", "-":
		return operand(0, bindsAsSum) + workingSigns[t.Op] + operand(1, bindsAsProduct), bindsAsSum
	case "*", "/":
		return operand(0, bindsAsProduct) + workingSigns[t.Op] + operand(1, bindsAsNumber), bindsAsProduct
	case OpFMA:
		return operand(0, bindsAsProduct) + " × " + operand(1, bindsAsNumber) + " + " + operand(2, bindsAsProduct), bindsAsSum
	case OpAbs:
		return "|" + operand(0, bindsAsSum) + "|", bindsAsNumber
	case OpConvert:
		if t.Args[0].Label == "" {
			return t.Args[0].working(number)
		}
		return number(t.Args[0]), bindsAsNumber
	}
	return number(t), bindsAsNumber
}
