package program

import (
	"cmp"
	"fmt"
	"math"
)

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

// rounded makes a float of type t. A double has room enough that rounding twice never differs from rounding once.
func (m *machine) rounded(t Type, x float64) Value {
	if t == F32 && m.fault != wideTemporaries && m.fault != wideVariables {
		x = float64(float32(x))
	}
	return Value{Type: t, Float: m.flushed(x)}
}

func (m *machine) flushed(x float64) float64 {
	if m.fault == flushedToZero && math.Abs(x) < 0x1p-126 {
		return math.Copysign(0, x)
	}
	return x
}

// fusedToOdd returns a×b + c, where a double holds the product, rounded to odd, so that rounding it again to float32 is harmless.
func fusedToOdd(a, b, c float64) float64 {
	product := float64(a * b)
	sum := product + c
	part := sum - product
	lost := (product - (sum - part)) + (c - part)
	if lost == 0 || math.IsNaN(lost) || math.Float64bits(sum)&1 == 1 {
		return sum
	}
	return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
}

func (m *machine) unary(e *Expr, a Value) Value {
	switch e.Op {
	case OpConvert:
		a.Float = m.flushed(a.Float)
		v := convert(a, e.Type)
		v.Float = m.flushed(v.Float)
		return v
	case OpNeg:
		return Value{Type: e.Type, Float: -a.Float, Integer: -a.Integer}
	case OpNot:
		return truth(a.Integer == 0)
	case OpAbs:
		return Value{Type: e.Type, Float: math.Abs(a.Float)}
	case OpSqrt:
		return m.rounded(e.Type, math.Sqrt(a.Float))
	case OpIsNaN:
		return truth(math.IsNaN(a.Float))
	case OpFloor, OpTrunc:
		return IntValue(int64(a.Float))
	case OpEven:
		return IntValue(int64(math.RoundToEven(a.Float)))
	case OpAway:
		return IntValue(int64(math.Round(a.Float)))
	case OpBits:
		return IntValue(int64(math.Float32bits(float32(a.Float))))
	case OpFromBits:
		return FloatValue(math.Float32frombits(uint32(a.Integer)))
	}
	panic(fmt.Sprintf("program: %s cannot be run", e.Op))
}

func convert(a Value, to Type) Value {
	switch {
	case to == F32 && a.Type.IsFloat():
		return FloatValue(float32(a.Float))
	case to == F32:
		return FloatValue(float32(a.Integer))
	case to == F64 && !a.Type.IsFloat():
		a.Float = float64(a.Integer)
	case to == U32:
		a.Integer = int64(uint32(a.Integer))
	}
	a.Type = to
	return a
}

func (m *machine) binary(e *Expr, a, b Value) Value {
	switch {
	case e.Op == OpIndex && e.Args[0].Op == OpTable:
		return FloatValue(e.Args[0].Table.Values[b.Integer])
	case e.Op == OpIndex:
		return FloatValue(a.Vector[b.Integer])
	case e.Op == OpScale:
		return Value{Type: F64, Float: math.Ldexp(a.Float, int(b.Integer))}
	case e.Type == Bool && a.Type.IsFloat():
		return truth(compare(e.Op, m.flushed(a.Float), m.flushed(b.Float)))
	case e.Type == Bool && a.Type == U64:
		return truth(compare(e.Op, uint64(a.Integer), uint64(b.Integer)))
	case e.Type == Bool:
		return truth(compare(e.Op, a.Integer, b.Integer))
	case e.Type.IsFloat():
		return m.floatOperation(e, a, b)
	}
	return convert(IntValue(integerOperation(e, a.Integer, b.Integer)), e.Type)
}

func compare[T cmp.Ordered](o Op, a, b T) bool {
	switch o {
	case "<":
		return a < b
	case "<=":
		return a <= b
	case ">":
		return a > b
	case ">=":
		return a >= b
	case "==":
		return a == b
	}
	return a != b
}

func (m *machine) floatOperation(e *Expr, left, right Value) Value {
	a, b := m.flushed(left.Float), m.flushed(right.Float)
	if m.fault == fusedProducts && e.Type == F32 && (e.Op == "+" || e.Op == "-") {
		return m.rounded(F32, fusedSum(e.Op, left, right))
	}
	switch {
	case e.Op == "+":
		return m.rounded(e.Type, a+b)
	case e.Op == "-":
		return m.rounded(e.Type, a-b)
	case e.Op == "*":
		exact := float64(a * b)
		product := m.rounded(e.Type, exact)
		if m.fault == fusedProducts && !math.IsInf(product.Float, 0) {
			product.lost = exact - product.Float
		}
		return product
	case m.fault == reciprocals && e.Args[1].Op == OpLiteral:
		return m.rounded(e.Type, float64(a*m.rounded(e.Type, 1/b).Float))
	}
	return m.rounded(e.Type, a/b)
}

// fusedSum adds or subtracts, with one operand as it was before it was rounded, if either is a product.
func fusedSum(o Op, left, right Value) float64 {
	sign := 1.0
	if o == "-" {
		sign = -1
	}
	if left.lost != 0 {
		return fusedToOdd(sign, right.Float, left.Float+left.lost)
	}
	return fusedToOdd(sign, right.Float+right.lost, left.Float)
}

func integerOperation(e *Expr, a, b int64) int64 {
	switch e.Op {
	case "+", OpWrapAdd:
		return a + b
	case "-", OpWrapSub:
		return a - b
	case "*":
		return a * b
	case "/":
		return int64(uint64(a) / uint64(b))
	case "<<":
		return a << b
	case ">>":
		return int64(uint64(a) >> b)
	case "&":
		return a & b
	}
	return a | b
}
