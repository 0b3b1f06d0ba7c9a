package cure

import "math/big"

// byIdentity replaces two terms of p, which differ only in their functions, by a product that does not cancel.
func (a *algebra) byIdentity(p polynomial, i, j int) (polynomial, string) {
	pair := polynomial{p[i], p[j]}
	ratio := new(big.Rat).Quo(p[j].coefficient, p[i].coefficient)
	if i == j || !ratio.IsInt() || ratio.Num().BitLen() != 1 {
		return nil, ""
	}
	front := polynomial{{p[i].coefficient, sum(pair).shared()}}
	left, _ := without(p[i].atoms, front[0].atoms)
	right, _ := without(p[j].atoms, front[0].atoms)
	pattern := a.signature(left) + map[int]string{1: " + ", -1: " - "}[ratio.Sign()] + a.signature(right)
	identity, ok := identities[pattern]
	if !ok {
		return nil, ""
	}
	argument := func(atoms []int) polynomial {
		if len(atoms) == 0 || a.atoms[atoms[0]].argument == nil {
			return nil
		}
		return a.polynomialOf(a.atoms[atoms[0]].argument)
	}
	product := identity.product(a, argument(left), argument(right))
	if product == nil {
		return nil, ""
	}
	return sum(p.minus(sum(pair)), front.times(product)), identity.rule
}

// signature names a product of atoms that is one function, its square, or nothing.
func (a *algebra) signature(atoms []int) string {
	switch {
	case len(atoms) == 0:
		return "1"
	case len(atoms) == 1:
		return a.atoms[atoms[0]].function
	case len(atoms) == 2 && atoms[0] == atoms[1]:
		return a.atoms[atoms[0]].function + "²"
	}
	return ""
}

func (a *algebra) apply(function string, x polynomial) polynomial {
	return a.intern(atom{code: a.call(function, a.factored(x))})
}

func (a *algebra) twice(f string, x polynomial, g string, y polynomial) polynomial {
	return integer(2).times(a.apply(f, x)).times(a.apply(g, y))
}

func (a *algebra) ofCode(c code) polynomial { return a.intern(atom{code: c}) }

const (
	halfAngle    = "use the half angle"
	sumToProduct = "turn the difference into a product"
)

// identities give f(u) ± g(v) as a product, or nil where they do not apply.
var identities = map[string]struct {
	rule    string
	product func(a *algebra, u, v polynomial) polynomial
}{
	"1 - cos": {halfAngle, func(a *algebra, _, v polynomial) polynomial {
		return a.twice("sin", v.half(), "sin", v.half())
	}},
	"1 + cos": {halfAngle, func(a *algebra, _, v polynomial) polynomial {
		return a.twice("cos", v.half(), "cos", v.half())
	}},
	"1 - cos²": {"use the sine's square", func(a *algebra, _, v polynomial) polynomial {
		return a.twice("sin", v, "sin", v).half()
	}},
	"1 - sin²": {"use the cosine's square", func(a *algebra, _, v polynomial) polynomial {
		return a.twice("cos", v, "cos", v).half()
	}},
	"1 - sin": {"multiply by the conjugate", func(a *algebra, _, v polynomial) polynomial {
		square := a.flat(a.twice("cos", v, "cos", v).half())
		return a.ofCode(a.binary(square, "/", a.flat(sum(integer(1), a.apply("sin", v)))))
	}},
	"sin - sin": {sumToProduct, func(a *algebra, u, v polynomial) polynomial {
		return a.twice("cos", sum(u, v).half(), "sin", u.minus(v).half())
	}},
	"cos - cos": {sumToProduct, func(a *algebra, u, v polynomial) polynomial {
		return a.twice("sin", sum(u, v).half(), "sin", v.minus(u).half())
	}},
	"tan - tan": {sumToProduct, func(a *algebra, u, v polynomial) polynomial {
		return a.ofCode(a.binary(a.flat(a.apply("sin", u.minus(v))), "/", a.flat(a.twice("cos", u, "cos", v).half())))
	}},
	"tan - sin": {halfAngle, func(a *algebra, u, v polynomial) polynomial {
		if !u.equals(v) {
			return nil
		}
		return a.apply("tan", u).times(a.twice("sin", u.half(), "sin", u.half()))
	}},
	"cos² - sin²": {"use the double angle", func(a *algebra, u, v polynomial) polynomial {
		if !u.equals(v) {
			return nil
		}
		return a.apply("cos", sum(u, u))
	}},
	"atan - atan": {"take one arc tangent in place of two", func(a *algebra, u, v polynomial) polynomial {
		return a.ofCode(a.call("atan2", a.factored(u.minus(v)), a.nested(sum(integer(1), u.times(v)))))
	}},
	"log - log": {"take the logarithm of the quotient", func(a *algebra, u, v polynomial) polynomial {
		step := a.binary(a.factored(u.minus(v)), "/", a.nested(v))
		return a.ofCode(a.call("log", a.binary(a.whole(1), "+", step)))
	}},
	"exp - 1": {correctForRounding, func(a *algebra, u, _ polynomial) polynomial {
		return a.expMinusOne(u)
	}},
	"exp - exp": {correctForRounding, func(a *algebra, u, v polynomial) polynomial {
		return a.apply("exp", v).times(a.expMinusOne(u.minus(v)))
	}},
}

func (a *algebra) expMinusOne(u polynomial) polynomial {
	power, x := a.flat(a.apply("exp", u)), a.factored(u)
	scaled := a.binary(a.product(a.binary(power, "-", a.whole(1)), x), "/", a.call("log", power))
	return a.ofCode(a.choice(a.binary(power, "==", a.whole(1)), x, scaled))
}

// correctForRounding scales a result by the ratio of a small argument to what rounding made of it, as Kahan did.
const correctForRounding = "correct for the rounding near 1 (fast-math would undo this)"
