package program

import "slices"

const selfTestDoc = "Returns true if this build gives the known answers. Each row is an input, its code, and the decoded value."

var axes = []string{"x", "y", "z", "w"}

func (c *Compiled) defineSelfTest(s Scope) {
	check := c.defineCheck(s.Private())
	check.Opaque = true
	var rows []*Expr
	for _, v := range c.TestInputs() {
		code := c.Code(v)
		decoded := c.Decoded(code)
		args := make([]any, 2*c.Size+1)
		args[c.Size] = Hex(code)
		if c.Size == 1 {
			args[c.Size] = int64(code)
		}
		for i := range c.Size {
			args[i] = v[i]
			args[c.Size+1+i] = decoded[i]
		}
		rows = append(rows, check.Call(args...))
	}
	s.Define("self_test", selfTestDoc, Bool, nil, func(b *Block) { b.Return(Node(OpAll, Bool, rows...)) })
}

// defineCheck defines the function that checks one row.
func (c *Compiled) defineCheck(s Scope) *Function {
	code := Variable("code", c.Encoder.Result)
	if c.Size == 1 {
		x, want := Variable("x", F32), Variable("want", F32)
		return s.Define("check", "", Bool, []*Expr{x, code, want}, func(b *Block) {
			got := b.Let("got", c.Decoder.Call(code))
			b.Return(c.Encoder.Call(x).Eq(code).And(got.Eq(want).Or(got.IsNaN().And(want.IsNaN()))))
		})
	}
	var input, want []*Expr
	for _, axis := range axes[:c.Size] {
		input = append(input, Variable(axis, F32))
		want = append(want, Variable("want_"+axis, F32))
	}
	return s.Define("check", "", Bool, slices.Concat(input, []*Expr{code}, want), func(b *Block) {
		value := b.Let("input", Vector(input...))
		got := b.Let("got", c.Decoder.Call(code))
		same := c.Encoder.Call(value).Eq(code)
		for i := range c.Size {
			same = same.And(got.At(i).Eq(want[i]))
		}
		b.Return(same)
	})
}
