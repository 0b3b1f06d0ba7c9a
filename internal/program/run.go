package program

// A Value is what a formula computes. Its Type says which field holds it; a Bool is the Integer 0 or 1.
type Value struct {
	Type    Type
	Float   float64
	Integer int64
	Vector  [4]float32

	lost float64 // what a product's rounding dropped, which a fused sum keeps
}

// FloatValue is an F32.
func FloatValue(x float32) Value { return Value{Type: F32, Float: float64(x)} }

// IntValue is an Int.
func IntValue(n int64) Value { return Value{Type: Int, Integer: n} }

func truth(holds bool) Value {
	if holds {
		return Value{Type: Bool, Integer: 1}
	}
	return Value{Type: Bool}
}

// Watch runs a function that uses no stream, and shows every node's value to watch, operands first.
func (f *Function) Watch(watch func(*Expr, Value), args ...Value) Value {
	m := machine{watch: watch}
	return m.call(f, args...)
}

// A fault is a liberty that some compiler or runtime takes with floats. Self-tests are chosen to expose each.
type fault uint8

const (
	wideTemporaries fault = iota + 1 // floats are rounded only when stored, as on Mono and the x87
	wideVariables                    // nor even then
	fusedProducts                    // a×b + c is rounded once
	reciprocals                      // dividing by a constant multiplies by its reciprocal
	flushedToZero                    // subnormals count as zero
)

// A machine runs functions.
type machine struct {
	fault     fault
	variables []binding // of every call in progress, innermost last
	trace     *tracer
	watch     func(*Expr, Value)
}

type binding struct {
	name  string
	value Value
}

func (m *machine) variable(name string) *Value {
	for i := len(m.variables) - 1; i >= 0; i-- {
		if m.variables[i].name == name {
			return &m.variables[i].value
		}
	}
	panic("program: no variable is called " + name)
}

// stored is a value as a variable would hold it.
func (m *machine) stored(v Value) Value {
	if v.Type == F32 && m.fault != wideVariables {
		v.Float = float64(float32(v.Float))
	}
	return v
}

func (m *machine) declare(name string, v Value) {
	m.variables = append(m.variables, binding{name, m.stored(v)})
}

func (m *machine) call(f *Function, args ...Value) Value {
	outer := len(m.variables)
	for i, param := range f.Params {
		m.declare(param.Name, args[i])
	}
	result, _ := m.block(&f.Block)
	m.variables = m.variables[:outer]
	return m.stored(result)
}

func (m *machine) block(b *Block) (result Value, returned bool) {
	outer := len(m.variables)
	for _, s := range b.Stmts {
		if result, returned = m.statement(s); returned {
			break
		}
	}
	m.variables = m.variables[:outer]
	return result, returned
}

func (m *machine) statement(s *Stmt) (result Value, returned bool) {
	switch s.Kind {
	case StmtLet:
		m.declare(s.Target.Name, m.eval(s.Value))
	case StmtSet:
		m.assign(s.Target, m.eval(s.Value))
	case StmtIf:
		if m.eval(s.Value).Integer != 0 {
			return m.block(s.Body)
		}
	case StmtFor:
		m.declare(s.Target.Name, Value{Type: Index})
		for i := s.Target.Integer; i < s.Value.Integer && !returned; i++ {
			m.variable(s.Target.Name).Integer = i
			result, returned = m.block(s.Body)
		}
	case StmtWhile:
		for !returned && m.eval(s.Value).Integer != 0 {
			result, returned = m.block(s.Body)
		}
	case StmtReturn:
		return m.eval(s.Value), true
	case StmtDo:
		m.eval(s.Value)
	}
	return result, returned
}

func (m *machine) assign(target *Expr, v Value) {
	if target.Op == OpIndex {
		i := m.eval(target.Args[1]).Integer
		m.variable(target.Args[0].Name).Vector[i] = float32(v.Float)
		return
	}
	*m.variable(target.Name) = m.stored(v)
}

func (m *machine) eval(e *Expr) Value {
	if m.trace != nil {
		return m.trace.eval(m, e)
	}
	v := m.compute(e)
	if m.watch != nil {
		m.watch(e, v)
	}
	return v
}

func (m *machine) compute(e *Expr) Value {
	switch e.Op {
	case OpLiteral:
		return Value{Type: e.Type, Float: e.Float, Integer: e.Integer}
	case OpVar:
		return *m.variable(e.Name)
	case OpTable:
		return Value{}
	case OpSelect:
		if m.eval(e.Args[0]).Integer != 0 {
			return m.eval(e.Args[1])
		}
		return m.eval(e.Args[2])
	case "||":
		return truth(m.eval(e.Args[0]).Integer != 0 || m.eval(e.Args[1]).Integer != 0)
	case "&&", OpAll:
		for _, term := range e.Args {
			if m.eval(term).Integer == 0 {
				return truth(false)
			}
		}
		return truth(true)
	case OpVector:
		v := Value{Type: e.Type}
		for i, component := range e.Args {
			v.Vector[i] = float32(m.eval(component).Float)
		}
		return v
	case OpCall:
		args := make([]Value, len(e.Args))
		for i, arg := range e.Args {
			args[i] = m.eval(arg)
		}
		return m.call(e.Callee, args...)
	case OpFMA:
		a, b, c := m.eval(e.Args[0]), m.eval(e.Args[1]), m.eval(e.Args[2])
		return m.rounded(F32, fusedToOdd(a.Float, b.Float, c.Float))
	}
	if len(e.Args) == 1 {
		return m.unary(e, m.eval(e.Args[0]))
	}
	return m.binary(e, m.eval(e.Args[0]), m.eval(e.Args[1]))
}
