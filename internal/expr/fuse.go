package expr

import "slices"

// fusion is a product that is folded into a sum or difference.
type fusion struct {
	side    int  // which of the sum's operands it is
	product int  // its node
	negated bool // by the minus signs between it and the sum
}

// fusionInto finds the product that a compiler would fold into n. Of two it takes the left.
func (p *Program) fusionInto(n Node) (fusion, bool) {
	if n.Op != Add && n.Op != Sub || n.Type.Integer {
		return fusion{}, false
	}
	for side, arg := range n.Args {
		f := fusion{side: side, product: arg}
		for p.Nodes[f.product].Op == Neg {
			f.product = p.Nodes[f.product].Args[0]
			f.negated = !f.negated
		}
		if product := p.Nodes[f.product]; product.Op == Mul && product.Type == n.Type {
			return f, true
		}
	}
	return fusion{}, false
}

// Fusable reports whether p has a product that a compiler could fold into a sum.
func (p *Program) Fusable() bool {
	return slices.ContainsFunc(p.Nodes, func(n Node) bool {
		_, ok := p.fusionInto(n)
		return ok
	})
}

// fused returns p with each product that feeds a sum or difference folded into it, as a compiler contracts a*b+c.
func (p *Program) fused() *Program {
	folded := map[int]bool{} // the products, and the minus signs before them
	for _, n := range p.Nodes {
		if f, ok := p.fusionInto(n); ok {
			for at := n.Args[f.side]; at != f.product; at = p.Nodes[at].Args[0] {
				folded[at] = true
			}
			folded[f.product] = true
		}
	}
	factors := map[int][]int{} // of each folded product, renumbered
	return p.rewrite(func(out *Program, i int, n Node) int {
		if folded[i] {
			factors[i] = n.Args
			return -1
		}
		f, ok := p.fusionInto(p.Nodes[i])
		if !ok {
			return out.add(n)
		}
		negate := func(arg int) int {
			return out.add(Node{Op: Neg, Args: []int{arg}, Type: n.Type, Text: castText(out.Nodes[arg].Text, "-")})
		}
		a, b := factors[f.product][0], factors[f.product][1]
		addend := n.Args[1-f.side]
		if subtracted := n.Op == Sub && f.side == 1; subtracted != f.negated {
			a = negate(a) // c - a*b is fma(-a, b, c)
		}
		if n.Op == Sub && f.side == 0 {
			addend = negate(addend) // a*b - c is fma(a, b, -c)
		}
		n.Op = FMA
		n.Args = []int{a, b, addend}
		return out.add(n)
	})
}
