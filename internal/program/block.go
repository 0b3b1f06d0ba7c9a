package program

// A Stmt is one step of a function.
type Stmt struct {
	Kind   StmtKind
	Target *Expr // what is declared, assigned or counted
	Value  *Expr // the value, condition or loop limit
	Body   *Block
	Note   string // a comment
}

// A StmtKind says which method of Block made a statement.
type StmtKind uint8

// The kinds of statement.
const (
	StmtLet StmtKind = iota
	StmtSet
	StmtIf
	StmtFor
	StmtWhile
	StmtReturn
	StmtDo
)

// A Block is a list of statements under construction.
type Block struct {
	Stmts   []*Stmt
	scope   Scope
	pending string
}

// Helpers is where a formula defines the private functions that it calls.
func (b *Block) Helpers() Scope { return b.scope.Private() }

// Note puts a comment above the next statement.
func (b *Block) Note(text string) *Block {
	b.pending = text
	return b
}

func (b *Block) push(s *Stmt) {
	s.Note = b.pending
	b.pending = ""
	b.Stmts = append(b.Stmts, s)
}

// nest pushes a statement that has a body, and returns the body.
func (b *Block) nest(s *Stmt) *Block {
	s.Body = &Block{scope: b.scope}
	b.push(s)
	return s.Body
}

// Let declares a variable. No two that are in sight of each other may share a name.
func (b *Block) Let(name string, value *Expr) *Expr {
	v := Variable(name, value.Type)
	b.push(&Stmt{Kind: StmtLet, Target: v, Value: value})
	return v
}

// Set assigns to a variable, a parameter, or a part of one.
func (b *Block) Set(target *Expr, value any) {
	root := target
	for root.Op != OpVar {
		root = root.Args[0]
	}
	root.Mutated = true
	b.push(&Stmt{Kind: StmtSet, Target: target, Value: Literal(target.Type, value)})
}

// When returns the block that runs if cond holds.
func (b *Block) When(cond *Expr) *Block { return b.nest(&Stmt{Kind: StmtIf, Value: cond}) }

// While returns the block that runs as long as cond holds.
func (b *Block) While(cond *Expr) *Block { return b.nest(&Stmt{Kind: StmtWhile, Value: cond}) }

// Loop returns a counter that runs from first up to but not including limit, and the block to repeat.
func (b *Block) Loop(name string, first, limit int) (*Expr, *Block) {
	counter := Variable(name, Index)
	counter.Integer = int64(first)
	return counter, b.nest(&Stmt{Kind: StmtFor, Target: counter, Value: Literal(Index, limit)})
}

// Return ends the function with a value.
func (b *Block) Return(value *Expr) { b.push(&Stmt{Kind: StmtReturn, Value: value}) }

// Do makes a call for its effect.
func (b *Block) Do(call *Expr) { b.push(&Stmt{Kind: StmtDo, Value: call}) }

// Walk visits every node of every statement, parents first. It does not enter the functions that they call.
func (b *Block) Walk(visit func(*Expr)) {
	for _, s := range b.Stmts {
		if s.Target != nil {
			s.Target.Walk(visit)
		}
		s.Value.Walk(visit)
		if s.Body != nil {
			s.Body.Walk(visit)
		}
	}
}

// ZeroNaN replaces a NaN in the variable x with zero.
func (b *Block) ZeroNaN(x *Expr) { b.When(x.IsNaN()).Set(x, 0) }

// Clamp holds the variable v within [low, high], and returns it.
func (b *Block) Clamp(v *Expr, low, high any) *Expr {
	b.When(v.Lt(low)).Set(v, low)
	b.When(v.Gt(high)).Set(v, high)
	return v
}

// Signed declares n, the low width bits of the Int code read as two's complement.
func (b *Block) Signed(code *Expr, width int) *Expr {
	n := b.Let("n", code.Low(width))
	b.When(n.Ge(int64(1)<<(width-1))).Set(n, n.Sub(int64(1)<<width))
	return n
}

// ReturnBumped returns v plus a half away from zero, truncated. The sum rounds, so this is not quite Away.
func (b *Block) ReturnBumped(v *Expr) {
	half := b.Let("half", Choose(v.Ge(0), Float(0.5), -0.5))
	b.Return(v.Add(half).Trunc())
}
