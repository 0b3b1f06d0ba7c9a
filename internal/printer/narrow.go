package printer

import (
	"math"

	"ulpscope/internal/program"
)

// A narrower rewrites a codec for shaders, which have no doubles, no 64-bit integers, and no dependable NaN.
// In the program that it makes, an Int has 32 bits and wraps, and a rounding gives a float.
//
// A function that only counts, and whose counts can overflow, keeps them in floats: that costs less than a shader
// loses anyway. One that works on patterns wraps, and goes through U32 wherever the top bit is not a sign.
type narrower struct {
	helpers   program.Scope
	scope     program.Scope
	codec     *program.Compiled
	codes     extent
	seen      map[*program.Expr]extent
	functions map[*program.Function]*program.Function
}

// narrowed returns the program's encoder and decoder in 32-bit numbers. A self-test is dropped, as bits may differ.
func narrowed(prog *program.Program) *program.Program {
	made, scope := program.New(program.Options{Name: prog.Name})
	made.Tables = prog.Tables
	n := &narrower{
		scope: scope, helpers: scope.Private(), codec: prog.Codec, seen: observe(prog.Codec),
		functions: map[*program.Function]*program.Function{},
	}
	if prog.Codec.Size == 1 {
		n.codes = codeExtent(prog.Codec)
	}
	n.function(prog.Codec.Encoder, prog.Name)
	n.function(prog.Codec.Decoder, prog.Name)
	return made
}

// A body is one function being rewritten.
type body struct {
	*narrower
	prefix    string
	floating  bool // its Ints are kept in floats
	variables map[string]*program.Expr
}

func (n *narrower) function(f *program.Function, prefix string) *program.Function {
	if made, ok := n.functions[f]; ok {
		return made
	}
	b := &body{narrower: n, prefix: prefix, variables: map[string]*program.Expr{}}
	params := make([]*program.Expr, len(f.Params))
	for i, param := range f.Params {
		params[i] = program.Variable(param.Name, b.typeOf(param.Type))
		b.variables[param.Name] = params[i]
	}
	result, doc := b.typeOf(f.Result), f.Doc
	if n.codes.high > 1<<31 && f == n.codec.Encoder {
		doc = "A code of 2^31 or more comes as a negative int with the same 32 bits.\n" + doc
	}
	b.floating = f.Public && n.codec.Size == 1 && !usesBits(f) && n.overflows(f)
	n.functions[f] = n.scope.Define(f.Name[len(prefix)+1:], doc, result, params, func(to *program.Block) {
		if b.floating && f == n.codec.Decoder {
			b.variables[params[0].Name] = to.Let("count", n.asFloat(params[0], n.codes))
		}
		b.block(to, &f.Block)
	})
	return n.functions[f]
}

func (n *narrower) overflows(f *program.Function) (overflows bool) {
	f.Walk(func(e *program.Expr) { overflows = overflows || !n.seen[e].fitsSigned() })
	return overflows
}

func (b *body) typeOf(t program.Type) program.Type {
	switch {
	case t == program.F64, t == program.Int && b.floating:
		return program.F32
	case t == program.Index:
		return program.Int
	}
	return t
}

func (b *body) block(to, from *program.Block) {
	for _, s := range from.Stmts {
		value := b.expr(s.Value)
		to.Note(s.Note)
		switch s.Kind {
		case program.StmtLet:
			b.variables[s.Target.Name] = to.Let(s.Target.Name, value)
		case program.StmtSet:
			to.Set(b.expr(s.Target), value)
		case program.StmtIf:
			b.block(to.When(value), s.Body)
		case program.StmtWhile:
			b.block(to.While(value), s.Body)
		case program.StmtFor:
			counter, each := to.Loop(s.Target.Name, int(s.Target.Integer), int(s.Value.Integer))
			b.variables[s.Target.Name] = program.Variable(counter.Name, program.Int)
			b.block(each, s.Body)
		case program.StmtReturn:
			if b.floating && s.Value.Type == program.Int {
				value = b.asCode(value)
			}
			to.Return(value)
		case program.StmtDo:
			to.Do(value)
		}
	}
}

func (b *body) expr(e *program.Expr) *program.Expr {
	switch e.Op {
	case program.OpVar:
		return b.variables[e.Name]
	case program.OpLiteral:
		return b.literal(e)
	}
	made := *e
	made.Type = b.typeOf(e.Type)
	made.Args = make([]*program.Expr, len(e.Args))
	for i, arg := range e.Args {
		made.Args[i] = b.expr(arg)
	}
	if e.Op == program.OpCall {
		made.Callee = b.function(e.Callee, b.prefix)
	}
	return b.operation(&made, b.seen[e])
}

func (b *body) literal(e *program.Expr) *program.Expr {
	t := b.typeOf(e.Type)
	switch x := float32(e.Float); {
	case t == program.F32 && !e.Type.IsFloat():
		return program.Float(e.Integer)
	case t == program.F32 && !(math.Abs(float64(x)) <= math.MaxFloat32):
		return b.special(math.Float32bits(x))
	case t == program.F32:
		return program.Float(x)
	case t == program.Int && e.Integer != int64(int32(e.Integer)):
		return program.Integer(int64(int32(e.Integer)))
	}
	made := *e
	made.Type = t
	return &made
}

// operation adapts a node whose operands are already narrow. seen is the extent of its integers.
func (b *body) operation(e *program.Expr, seen extent) *program.Expr {
	if len(e.Args) == 0 {
		return e
	}
	first, unsigned := e.Args[0], e.Args[0].Type == program.Int && seen.high > math.MaxInt32
	switch e.Op {
	case program.OpIsNaN:
		return b.isNaN(first)
	case program.OpFMA:
		return first.Mul(e.Args[1]).Add(e.Args[2])
	case program.OpScale:
		return b.scale(first, e.Args[1])
	case program.OpFloor, program.OpTrunc, program.OpEven, program.OpAway:
		return b.rounding(e, seen)
	case program.OpConvert:
		if e.Type == program.F32 {
			return b.asFloat(first, seen)
		}
		return first.To(e.Type)
	case "+", "-":
		if e.Args[1].Is(0) { // a whole turn of 2^32
			return first
		}
	case "&":
		if e.Args[1].Is(-1) {
			return first
		}
	case ">>":
		if unsigned {
			return first.To(program.U32).Shr(int(e.Args[1].Integer)).To(program.Int)
		}
	case "<", "<=", ">", ">=":
		if unsigned {
			e.Args = []*program.Expr{asPattern(first), asPattern(e.Args[1])}
		}
	}
	return e
}

func asPattern(e *program.Expr) *program.Expr {
	if e.Op == program.OpLiteral {
		return program.Literal(program.U32, program.Hex(uint32(e.Integer)))
	}
	return e.To(program.U32)
}

func (b *body) rounding(e *program.Expr, seen extent) *program.Expr {
	x := e.Args[0]
	whole := program.Node(e.Op, program.F32, x)
	if e.Op == program.OpAway {
		whole = b.roundAway(x)
	}
	switch {
	case b.floating:
		return whole
	case !seen.fitsSigned():
		return b.wrap(whole)
	case e.Op == program.OpFloor || e.Op == program.OpTrunc:
		return x.To(program.Int)
	}
	return whole.To(program.Int)
}
