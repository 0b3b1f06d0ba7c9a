package expr

import (
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
)

// Plain is the calculator's own notation: every number and operation rounds to the machine's format.
var Plain = &Language{
	Label:   "Plain floats",
	numeral: plainNumeral,
	constants: map[string]constant{
		"inf": {value: "inf"}, "infinity": {value: "inf"}, "∞": {value: "inf"}, "nan": {value: "nan"},
	},
	functions: map[string]function{
		"sqrt":  {op: Sqrt, arguments: 1},
		"fma":   {op: FMA, arguments: 3},
		"floor": {op: Floor, arguments: 1},
		"trunc": {op: Trunc, arguments: 1},
		"round": {op: Round, arguments: 1},
		"abs":   {op: Abs, arguments: 1},
		"fabs":  {op: Abs, arguments: 1},
	},
	vocabulary: "Its functions are sqrt, fma, floor, trunc, round and abs, and formats such as f32(x); " +
		"its constants are inf and nan.",
	refused: map[string]string{
		"%":  "% has no meaning here, since languages disagree on it. Choose a language.",
		"//": "// has no meaning here. Divide with /, or choose Python.",
	},
	Compiled: true,
}

var (
	suffixes = map[string]ieee.Format{"f": ieee.F32, "f32": ieee.F32, "d": ieee.F64, "f64": ieee.F64, "l": ieee.X87}
	// In a hexadecimal numeral, f and d are digits until the exponent has begun.
	suffixed = regexp.MustCompile(`^(?:0x.*p[-+−]?[0-9]+|[0-9.][^x]*?)_?(f32|f64|[fdl])$`)
)

func plainNumeral(text string) (Node, error) {
	var typ Type
	if lower := strings.ToLower(text); strings.ContainsAny(lower, "fdl") {
		if match := suffixed.FindStringSubmatch(lower); match != nil {
			typ.Format = suffixes[match[1]]
		}
	}
	return literalOf(text, typ)
}

// literalPower holds the parts of a literal such as 2^-10.
type literalPower struct{ base, exponent Node }

// wholePower reads the exponent after base, which began with the token first.
func (p *parser) wholePower(first token, base int) (int, error) {
	exponent, err := p.wholeExponent()
	if err != nil {
		return 0, err
	}
	if first.kind == numeral {
		parts := &literalPower{base: p.program.Nodes[base], exponent: exponent}
		// A power with too many digits to be a literal can still be worked out as a step.
		if value, err := number.Parse(first.text + "^" + exponent.Number.Rat().RatString()); err == nil {
			p.program.Nodes[base] = p.placed(first.start, Node{Op: Literal, Number: value, power: parts})
			return base, nil
		}
	}
	return p.emit(first.start, Node{Op: Pow, Args: []int{base, p.program.add(exponent)}}), nil
}

// wholeExponent reads a whole number, which may have a sign and brackets. It is never rounded.
func (p *parser) wholeExponent() (Node, error) {
	first := p.peek()
	_, bracketed := p.take("(")
	sign, _ := p.take(sums...)
	digits := p.peek()
	if digits.kind == numeral && strings.Trim(digits.text, "0123456789") == "" {
		p.at++
		n, err := literalOf(digits.text, Type{Name: "exponent", Integer: true})
		n.Number.Neg = sign.text == "-"
		closed := !bracketed
		if bracketed {
			_, closed = p.take(")")
		}
		if err == nil && closed {
			return p.placed(first.start, n), nil
		}
	}
	return Node{}, p.fault(first, "a power here takes a whole number, as in 2^-10. "+
		"For any other, use sqrt or choose a language.")
}

// withBasesRounded returns p with each literal power whose base m has to round as two steps: the base, then the power.
func (p *Program) withBasesRounded(m Machine) *Program {
	splits := func(n Node) bool {
		if n.power == nil {
			return false
		}
		_, flags := m.formatOf(n.power.base).Round(n.power.base.Number.Real, m.Rounding)
		return flags != 0
	}
	if !slices.ContainsFunc(p.Nodes, splits) {
		return p
	}
	return p.rewrite(func(out *Program, _ int, n Node) int {
		if !splits(n) {
			return out.add(n)
		}
		base, exponent := n.power.base, n.power.exponent
		last := out.add(Node{
			Op: Pow, Args: []int{out.add(base), out.add(exponent)},
			Text: p.Source[base.start:exponent.end], start: base.start, end: exponent.end,
		})
		if n.Number.Neg {
			last = out.add(Node{Op: Neg, Args: []int{last}, Text: "-" + out.Nodes[last].Text})
		}
		if n.Type != (Type{}) {
			last = out.add(Node{Op: Cast, Args: []int{last}, Text: n.Text, Type: n.Type})
		}
		return last
	})
}
