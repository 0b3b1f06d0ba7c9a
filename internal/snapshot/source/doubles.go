package source

import "ulpscope/internal/program"

// doubleBits is the widest code that a double holds.
const doubleBits = 53

// holdInDoubles rewrites functions whose codes have at most doubleBits, so that those are an Int and not a U64.
// TypeScript would make a U64 a bigint, and allocate one at every step.
func holdInDoubles(functions []*program.Function) {
	for _, f := range functions {
		if f.Result == program.U64 {
			f.Result = program.Int
		}
		for _, param := range f.Params {
			narrowExpr(param)
		}
		narrowBlock(&f.Block)
	}
}

func narrowBlock(b *program.Block) {
	if b == nil {
		return
	}
	for _, s := range b.Stmts {
		narrowExpr(s.Target)
		narrowExpr(s.Value)
		narrowBlock(s.Body)
	}
}

func narrowExpr(e *program.Expr) {
	if e == nil {
		return
	}
	for _, arg := range e.Args {
		narrowExpr(arg)
	}
	if e.Type != program.U64 {
		return
	}
	e.Type = program.Int
	if e.Op == ">>" { // which takes an Int of only 32 bits
		*e = *e.Args[0].Div(int64(1) << e.Args[1].Integer)
	}
}
