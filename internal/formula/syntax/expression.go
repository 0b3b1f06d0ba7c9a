package syntax

import (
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
	"^": powerAdvice, "**": powerAdvice, "&": bitsAdvice, "|": bitsAdvice, "<<": bitsAdvice, ">>": bitsAdvice,
	"~": bitsAdvice, "++": countAdvice,
}

func (p *parser) expression() *Expr {
	defer p.nest()()
	condition := p.binary(1)
	if !p.accept("?") {
		return condition
	}
	then := p.expression()
	p.expect(":", "between the two sides of ?")
	otherwise := p.expression()
	return &Expr{Span: Span{condition.From, otherwise.To}, Kind: Choice, Text: "?", Args: []*Expr{condition, then, otherwise}}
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
		right := p.binary(strength + 1)
		left = &Expr{Span: Span{left.From, right.To}, Kind: Binary, Text: operator.text, Args: []*Expr{left, right},
			Integer: left.Integer && right.Integer}
	}
	return left
}

func (p *parser) unary() *Expr {
	first := p.peek()
	_, cast := LookupType(p.ahead(1).text)
	cast = cast && first.text == "(" && p.ahead(2).text == ")"
	if !cast && first.text != "-" && first.text != "+" && first.text != "!" {
		return p.postfix(p.primary())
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
	e.Span, e.Args, e.Integer = Span{first.From, operand.To}, []*Expr{operand}, operand.Integer && !cast
	return e
}

func (p *parser) postfix(e *Expr) *Expr {
	for !p.atLineBreak() {
		letters := p.components()
		if letters == "" {
			break
		}
		if p.peek().text == "(" && !p.atLineBreak() {
			if strings.HasPrefix(letters, "Sample") {
				panic(Errorf(e.From, textureAdvice))
			}
			panic(Errorf(e.To, "Methods are not supported. Call a function instead, as in %s(v).", strings.ToLower(letters)))
		}
		e = &Expr{Span: Span{e.From, p.passed()}, Kind: Swizzle, Text: letters, Args: []*Expr{e}}
	}
	return e
}

// components reads .xy or [0], if one follows.
func (p *parser) components() string {
	if p.accept(".") {
		return p.name("components such as .xy")
	}
	if !p.accept("[") {
		return ""
	}
	index := p.peek().text
	if len(index) != 1 || index[0] < '0' || index[0] > '3' {
		p.fail("Arrays are not supported, and a vector's index must be 0, 1, 2 or 3. Give each element a name of its own.")
	}
	p.take()
	p.expect("]", "after the index")
	return string("xyzw"[index[0]-'0'])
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
	open := p.peek()
	if p.atLineBreak() || !p.accept("(") {
		return &Expr{Span: Span{from, name.To}, Kind: Name, Text: name.text}
	}
	if lower := strings.ToLower(name.text); strings.HasPrefix(lower, "texture") || strings.HasPrefix(lower, "tex2d") ||
		strings.HasPrefix(lower, "sample_texture") || lower == "texelfetch" {
		panic(Errorf(from, textureAdvice))
	}
	if advice := unsupportedType(name.text); advice != "" {
		panic(Errorf(from, "%s", advice))
	}
	call := &Expr{Kind: Call, Text: name.text}
	p.brackets++
	for more := p.peek().text != ")"; more; more = p.accept(",") {
		call.Args = append(call.Args, p.expression())
	}
	p.closeBracket(open)
	call.Span = Span{from, p.passed()}
	return call
}

var suffixes = []struct {
	text      string
	precision rounded.Precision
}{{"lf", rounded.Double}, {"hf", rounded.Half}, {"f", rounded.Single}, {"h", rounded.Half}, {"d", rounded.Double}, {"l", rounded.Double}}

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
