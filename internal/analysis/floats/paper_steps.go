package floats

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"ulpscope/internal/expr"
	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
)

// sparePlaces is how many bits the working shows past those that a format keeps.
const sparePlaces = 6

// term is a number in the working: a stored operand, or an exact product.
type term struct {
	x     *big.Rat
	exp   int
	label string
}

func termOf(step expr.Step) term {
	if step.Whole != nil {
		return term{x: step.Real().Rat(), exp: max(step.Whole.BitLen()-1, 0), label: storedText(step)}
	}
	return term{x: step.Real().Rat(), exp: step.Value.Exponent(), label: typeset(handy(step.Value))}
}

// stepPaper is the working of one operation.
type stepPaper struct {
	paper
	places int
}

// workOut does one step as it would be done by hand.
func workOut(run *expr.Run, i int, exact expr.Bounds) report.Listing {
	step, mode := run.Steps[i], run.Machine.Rounding
	operands := run.Operands(step.Node)
	if rule := specialRule(step, operands, exact); rule != "" {
		return report.Listing{{plain(prose(rule))}, resultLine(step)}
	}
	f := step.Value.Format()
	p := stepPaper{places: f.FracBits + sparePlaces}
	x := ieee.FromRat(exact.Rat())
	if step.Op == expr.Literal {
		p.convert(x, step.Value, mode)
		return p.lines
	}
	p.normalise(x.Abs, p.operate(step.Op, operands, exact.Rat()), f)
	p.round(x, step.Value, mode)
	if unflushed, _ := f.Round(x, mode); unflushed != step.Value {
		p.stage("That is subnormal, so it is flushed to zero.")
	}
	return append(p.lines, report.Line{}, resultLine(step))
}

func resultLine(step expr.Step) report.Line {
	return report.Line{plain("Result: "), {Text: storedText(step), Tone: report.Good}}
}

// jumpRules say what each operation that jumps does to its first operand, as stored.
var jumpRules = map[expr.Op]string{
	expr.Floor:       "takes %s down to a whole number.",
	expr.Ceil:        "takes %s up to a whole number.",
	expr.Trunc:       "drops the fraction of %s.",
	expr.Round:       "takes %s to the nearest whole number, with halves away from zero.",
	expr.RoundEven:   "takes %s to the nearest whole number, with halves to the even one.",
	expr.RoundHalfUp: "takes %s to the nearest whole number, with halves upwards.",
	expr.RoundPlaces: "takes %s to the nearest decimal with so many places, and stores that.",
	expr.Rem:         "takes the divisor from %s a whole number of times. What is left keeps the sign.",
	expr.Mod:         "takes the divisor from %s a whole number of times. What is left has the divisor's sign.",
	expr.FloorDiv:    "divides %s, and takes the quotient down to a whole number.",
}

// specialRule gives the rule behind a step that has no digits to work on, or "".
func specialRule(step expr.Step, operands []expr.Step, exact expr.Bounds) string {
	f := step.Value.Format()
	switch {
	case step.Op.Jumps() && exact.Known():
		return "This step " + fmt.Sprintf(jumpRules[step.Op], storedText(operands[0]))
	case step.Whole != nil && step.Op == expr.Div:
		return "Dividing one integer by another drops the fraction."
	case step.Whole != nil:
		return "An integer is exact, for as long as it fits its type."
	case step.Op == expr.Literal && step.Number.Clamped:
		return "This number is far outside the range of every format."
	case step.Op == expr.Literal && (!exact.Known() || exact.Rat().Sign() == 0):
		return "Zeros, infinities and NaN have patterns of their own, in the formats that have them."
	case step.Op == expr.Neg, step.Op == expr.Abs:
		return "Only the sign bit is touched, so nothing is rounded."
	case step.Op == expr.Pow && !exact.Known():
		return "This power is out of every format's range, or a special case with a fixed answer."
	case slices.ContainsFunc(operands, func(operand expr.Step) bool { return operand.Value.IsNaN() }):
		return "An operation on a NaN gives a NaN."
	case step.Flags&ieee.DivideByZero != 0:
		return "A number divided by zero is infinite, with the sign that the two signs give."
	case step.Flags&ieee.Invalid != 0:
		return "This has no answer, as with 0/0, ∞ − ∞, 0 × ∞ or the root of a negative number."
	case !exact.Known():
		return "An infinity is exact, and arithmetic on it follows the limit: ∞ + 1 is ∞, and 1/∞ is 0."
	case exact.Rat().Sign() < 0 && f.Unsigned:
		return f.Name + " has no sign, so it cannot hold a negative result."
	case exact.Rat().Sign() == 0 && slices.Contains([]expr.Op{expr.Add, expr.Sub, expr.FMA}, step.Op):
		return "The two terms cancel exactly. Opposite terms give +0, or −0 when rounding down."
	case exact.Rat().Sign() == 0:
		return "A zero goes through exactly, and keeps track of its sign."
	}
	return ""
}

// operate writes the operation out, and returns the exponent at which its exact result stands.
func (p *stepPaper) operate(op expr.Op, operands []expr.Step, exact *big.Rat) int {
	var terms []term
	p.stage("Write out what is stored.")
	for _, operand := range operands {
		t := termOf(operand)
		terms = append(terms, t)
		p.row(t, t.exp, report.Input)
	}
	a, result := terms[0], term{x: exact, exp: terms[0].exp}
	switch op {
	case expr.Add:
		return p.add(a, terms[1], result)
	case expr.Sub:
		terms[1].x.Neg(terms[1].x)
		return p.add(a, terms[1], result)
	case expr.FMA:
		product := term{new(big.Rat).Mul(a.x, terms[1].x), a.exp + terms[1].exp, "the product"}
		p.stage("Multiply, and keep every bit of the product.")
		p.row(product, product.exp, "")
		return p.add(product, terms[2], result)
	case expr.Mul:
		result.exp += terms[1].exp
		p.stage("Multiply the significands, and add the exponents.")
	case expr.Div:
		result.exp -= terms[1].exp
		p.stage("Divide the significands, and subtract the exponents.")
	case expr.Sqrt:
		result.exp >>= 1
		p.stage("Make the exponent even and halve it, and take the root of the significand.")
	case expr.Pow:
		result.exp = ieee.Log2(exact)
		p.stage("Work out the power, with bits to spare.")
	default:
		return result.exp
	}
	p.row(result, result.exp, "")
	return result.exp
}

func (p *stepPaper) add(a, b, sum term) int {
	exp := max(a.exp, b.exp)
	verb := "add"
	if a.x.Sign()*b.x.Sign() < 0 {
		verb = "subtract"
	}
	if shift := exp - min(a.exp, b.exp); shift > 0 {
		p.stage("Align the points: shift the smaller right by %d, then %s.", shift, verb)
	} else {
		p.stage("The points are aligned already, so %s.", verb)
	}
	p.row(a, exp, "")
	p.row(b, exp, "")
	p.write(muted(" " + strings.Repeat("-", p.places+3)))
	p.row(sum, exp, "")
	return exp
}

func (p *stepPaper) row(t term, exp int, tone report.Tone) {
	p.write(report.Span{Text: signOf(t.x.Sign() < 0) + binary(t.x, exp, p.places), Tone: tone}, plain(" × "+power(exp)),
		muted("  "+t.label))
}

// normalise moves the point of a result that stands at the exponent from.
func (p *stepPaper) normalise(x *big.Rat, from int, f ieee.Format) {
	to := max(ieee.Log2(x), f.MinExp())
	switch {
	case to == from:
		return
	case to > ieee.Log2(x):
		p.stage("Move to the lowest exponent. No leading 1 is left: the result is subnormal.")
	case to > from:
		p.stage("Normalise: shift right by %d, so that a single 1 stands before the point.", to-from)
	default:
		p.stage("Normalise: shift left by %d, so that a single 1 stands before the point.", from-to)
	}
	p.write(plain(" "+binary(x, to, p.places)), plain(" × "+power(to)))
}
