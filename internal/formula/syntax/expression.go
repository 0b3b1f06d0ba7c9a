package syntax

import (
	"regexp"
	"strings"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
)

// Strength says how tightly each binary operator binds.
var Strength = map[string]int{
	"||": 1, "&&": 2, "==": 3, "!=": 3, "<": 4, "<=": 4, ">": 4, ">=": 4, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6,
}

const (
	bitsAdvice  = "There are no integers here, so no operations on bits. Use floor, mod and powers of two."
	powerAdvice = "Write a power as pow(x, y), or as x*x."
	countAdvice = "Write x += 1.0 or x -= 1.0 in a statement of its own."
)

var unsupportedOperators = map[string]string{
	"^": powerAdvice, "&": bitsAdvice, "|": bitsAdvice, "<<": bitsAdvice, ">>": bitsAdvice,
	"~": bitsAdvice, "++": countAdvice,
}

func (p *parser) expression() *Expr {
	defer p.nest()()
	condition := p.binary(1)
	if p.peek().text == "if" && !p.semicolons && !p.atLineBreak() {
		return p.trailingChoice(condition)
	}
	if !p.accept("?") {
		return condition
	}
	then := p.expression()
	p.expect(":", "between the two sides of ?")
	otherwise := p.expression()
	span := Span{condition.From, otherwise.To}
	return &Expr{Span: span, Kind: Choice, Text: "?", Args: []*Expr{condition, then, otherwise}}
}

func (p *parser) binary(weakest int) *Expr {
	left := p.unary()
	for !p.atLineBreak() && p.peek().kind == symbol {
		operator := p.peek()
		if advice := unsupportedOperators[operator.text]; advice != "" {
			p.fail("%s is not supported. %s", operator.text, advice)
		}
		strength := Strength[operator.text]
		if strength < weakest {
			break
		}
		p.take()
		left = p.operation(left, operator.text, p.binary(strength+1))
	}
	return left
}

func (p *parser) operation(left *Expr, operator string, right *Expr) *Expr {
	if p.python && operator == "%" {
		panic(Errorf(left.To, "Python's %% takes the divisor's sign. Write mod(x, y) for that, or else fmod(x, y)."))
	}
	isComparison := func(text string) bool { return Strength[text] == Strength["<"] }
	if p.python && isComparison(operator) && isComparison(left.Text) && !left.Bracketed {
		panic(Errorf(left.To, "Comparisons do not chain here. Write a < b and b < c."))
	}
	return &Expr{
		Span: Span{left.From, right.To}, Kind: Binary, Text: operator, Args: []*Expr{left, right},
		Integer: left.Integer && right.Integer && !p.python,
	}
}

// power reads an operand, and any ** after it.
func (p *parser) power() *Expr {
	base := p.postfix(p.primary())
	p.refuseForeign(base)
	if p.atLineBreak() || !p.accept("**") {
		return base
	}
	defer p.nest()()
	exponent := p.unary()
	if exponent.Form == Infix && !exponent.Bracketed {
		panic(Errorf(exponent.From, "Languages differ on which ** comes first. Add brackets."))
	}
	return &Expr{Span: Span{base.From, exponent.To}, Kind: Call, Form: Infix, Text: "pow", Args: []*Expr{base, exponent}}
}

func (p *parser) unary() *Expr {
	first := p.peek()
	if first.text == "not" {
		defer p.nest()()
		p.take()
		operand := p.binary(Strength["=="])
		return &Expr{Span: Span{first.From, operand.To}, Kind: Unary, Text: "!", Args: []*Expr{operand}}
	}
	inBrackets := first.text == "(" && p.ahead(2).text == ")"
	if inBrackets && isInteger(p.ahead(1).text) {
		p.fail(integerAdvice)
	}
	_, cast := LookupType(p.ahead(1).text)
	cast = cast && inBrackets
	if !cast && first.text != "-" && first.text != "+" && first.text != "!" {
		return p.power()
	}
	defer p.nest()()
	e := &Expr{Kind: Unary, Text: p.take().text}
	if cast {
		e.Kind, e.Text = Call, p.take().text
		p.take()
	}
	operand := p.unary()
	if first.text == "+" {
		return operand
	}
	e.Span, e.Args = Span{first.From, operand.To}, []*Expr{operand}
	e.Integer = operand.Integer && !cast
	return e
}

func (p *parser) primary() *Expr {
	first := p.peek()
	switch {
	case first.kind == numeral:
		return literal(p.take())
	case first.text == "true" || first.text == "false":
		first.text = map[string]string{"true": "1", "false": "0"}[p.take().text]
		return literal(first)
	case first.kind == word:
		return p.nameOrCall()
	case p.accept("("):
		p.brackets++
		e := p.expression()
		p.closeBracket(first)
		e.Span, e.Bracketed = Span{first.From, p.passed()}, true
		return e
	case first.kind == end:
		p.fail("The code ends where a value should follow. Finish the expression.")
	}
	p.fail("A number, a name or a bracket should stand where %s does.", number.Quote(first.text))
	return nil
}

func (p *parser) closeBracket(open token) {
	if p.peek().kind == end {
		panic(Errorf(open.From, "This bracket is never closed. Add a )."))
	}
	p.expect(")", "or an operator here")
	p.brackets--
}

func (p *parser) nameOrCall() *Expr {
	from := p.peek().From
	if p.ahead(1).kind == word {
		p.accept("new")
	}
	for p.ahead(2).kind == word && (p.ahead(1).text == "::" || p.ahead(1).text == "." && namespaces[p.peek().text]) {
		p.take()
		p.take()
	}
	name := p.take()
	if p.peek().text == "<" && p.ahead(1).text == "float" && p.ahead(2).text == ">" {
		p.skipPast(">") // a template's argument, as in Clamp<float>
	}
	if p.atLineBreak() || p.peek().text != "(" {
		return &Expr{Span: Span{from, name.To}, Kind: Name, Text: name.text, Integer: p.integers[name.text]}
	}
	if textureRead.MatchString(name.text) {
		panic(Errorf(from, textureAdvice))
	}
	if advice := unsupportedType(name.text); advice != "" {
		panic(Errorf(from, "%s", advice))
	}
	call := &Expr{Span: Span{From: from}, Kind: Call, Text: name.text}
	p.arguments(call)
	return call
}

var textureRead = regexp.MustCompile(`(?i)^(texture|tex2d|sample_texture|texelfetch$)`)

// arguments reads a call's brackets.
func (p *parser) arguments(call *Expr) {
	open := p.take()
	p.brackets++
	for more := p.peek().text != ")"; more; more = p.accept(",") {
		if fields := p.structArgument(); fields != nil {
			call.Args = append(call.Args, fields...)
		} else {
			call.Args = append(call.Args, p.expression())
		}
	}
	p.closeBracket(open)
	call.To = p.passed()
}

var suffixes = []struct {
	text      string
	precision rounded.Precision
}{
	{"lf", rounded.Double}, {"hf", rounded.Half},
	{"f", rounded.Single}, {"h", rounded.Half}, {"d", rounded.Double}, {"l", rounded.Double},
}

func literal(t token) *Expr {
	e := &Expr{Span: t.Span, Kind: Number, Text: t.text}
	lower := strings.ToLower(t.text)
	if wholeHex := strings.HasPrefix(lower, "0x") && !strings.Contains(lower, "p"); !wholeHex {
		for _, suffix := range suffixes {
			if strings.HasSuffix(lower, suffix.text) {
				e.Text, e.Suffix = t.text[:len(t.text)-len(suffix.text)], suffix.precision
				break
			}
		}
	}
	value, err := number.Parse(e.Text)
	if err != nil || value.Class != ieee.Finite {
		panic(Errorf(t.From, "%s is not a number. To multiply, write the *, as in 2.0*x.", number.Quote(t.text)))
	}
	e.Value = value.Rat()
	if e.Value.Num().BitLen()+e.Value.Denom().BitLen() > 8000 {
		panic(Errorf(t.From, "%s is too long, or far outside every format. Write a shorter number.", number.Quote(t.text)))
	}
	e.Integer = strings.Trim(t.text, "0123456789") == ""
	return e
}
