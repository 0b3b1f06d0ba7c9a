package expr

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ulpscope/internal/number"
)

// maxDepth is how deeply brackets, casts and powers may nest.
const maxDepth = 200

var (
	sums     = []string{"+", "-"}
	products = []string{"*", "/", "%", "//"}
	closers  = map[string]string{"(": ")", "[": "]", "{": "}"}
	// comparisons maps each spelling to the usual one.
	comparisons = map[string]string{
		"==": "==", "!=": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">=", "=": "==", "===": "==", "!==": "!=",
	}
)

// Parse reads an expression. Its error is an *Error.
func (l *Language) Parse(source string) (*Program, error) {
	p := &parser{
		language: l, source: source, tokens: l.scan(source),
		program: &Program{Source: source, Language: l}, literals: map[string]Node{},
	}
	if err := p.checkTokens(); err != nil {
		return nil, err
	}
	if err := p.whole(); err != nil {
		return nil, err
	}
	return p.program, nil
}

type parser struct {
	language *Language
	source   string
	tokens   []token
	at       int
	depth    int
	program  *Program
	literals map[string]Node // those read so far
}

func (p *parser) peek() token { return p.tokens[p.at] }

// take moves past the next token if it is one of these symbols.
func (p *parser) take(symbols ...string) (token, bool) {
	t := p.peek()
	if t.kind != symbol || !slices.Contains(symbols, t.text) {
		return t, false
	}
	p.at++
	return t, true
}

// placed returns n as standing for the text from start to the last token taken.
func (p *parser) placed(start int, n Node) Node {
	n.start = start
	n.end = p.tokens[p.at-1].end
	n.Text = p.source[n.start:n.end]
	return n
}

func (p *parser) emit(start int, n Node) int { return p.program.add(p.placed(start, n)) }

func (p *parser) fault(t token, format string, args ...any) *Error {
	return &Error{Source: p.source, Start: t.start, End: t.end, Message: fmt.Sprintf(format, args...)}
}

// checkTokens refuses unknown names, and then symbols that mean something else in this language. A name comes first,
// since it shows that the text is a formula, whatever else is amiss.
func (p *parser) checkTokens() error {
	for _, t := range p.tokens {
		if t.kind == name && !p.language.knows(t.text) {
			fault := p.fault(t, "%s is not known. The calculator takes numbers, not variables. %s",
				number.Quote(t.text), p.language.vocabulary)
			fault.UnknownName = true
			return fault
		}
	}
	for _, t := range p.tokens {
		if t.kind == stray {
			return p.fault(t, "%s has no meaning here. The operators are + - * / and the comparisons.", number.Quote(t.text))
		}
		if why := cmp.Or(p.language.refused[t.text], unsupported(t.text)); why != "" {
			return p.fault(t, "%s", why)
		}
	}
	return nil
}

// unsupported says why a symbol is refused that programmers know, but that the calculator has in no language.
func unsupported(symbol string) string {
	switch symbol {
	case "<<", ">>", ">>>":
		return "shifts are not supported. Multiply or divide by a power of two."
	case "&", "|", "~":
		return "operations on bits are not supported. Write the number that results."
	case "&&", "||", "!", "?":
		return "logical operators are not supported. Work out one expression or comparison at a time."
	}
	return ""
}

func (p *parser) whole() error {
	for {
		side, err := p.sum()
		if err != nil {
			return err
		}
		p.program.Results = append(p.program.Results, side)
		t := p.peek()
		switch {
		case t.kind == end:
			return nil
		case comparisons[t.text] == "":
			return p.unexpected(t)
		case p.program.Comparison != "":
			return p.fault(t, "an expression may hold one comparison. Remove this one.")
		}
		p.program.Comparison = comparisons[t.text]
		p.at++
	}
}

// unexpected explains a token that follows a complete operand but cannot.
func (p *parser) unexpected(t token) error {
	startsOperand := t.kind != symbol || closers[t.text] != ""
	switch {
	case startsOperand && p.source[t.start-1] == ' ':
		return p.fault(t, "an operator is missing. In a link a + turns into a space: write it as %%2B.")
	case startsOperand:
		return p.fault(t, "an operator is missing. Add one, such as *.")
	case t.text == ",":
		return p.fault(t, "a comma only separates a function's arguments. "+
			"Write decimals with a point, and thousands without a mark.")
	case t.text == ";":
		return p.fault(t, "the calculator takes one expression. Remove what follows.")
	case t.text == "^" || t.text == "**":
		return p.fault(t, "a power of a power can be read two ways. Put brackets round the first.")
	case comparisons[t.text] != "":
		return p.fault(t, "a comparison goes outside every bracket.")
	}
	return p.fault(t, "this %s closes no bracket. Remove it, or open one before it.", t.text)
}

func (p *parser) sum() (int, error)     { return p.chain(p.product, sums) }
func (p *parser) product() (int, error) { return p.chain(p.signed, products) }

// chain reads operands joined by operators of one rank, from left to right.
func (p *parser) chain(operand func() (int, error), operators []string) (int, error) {
	start := p.peek().start
	left, err := operand()
	for err == nil {
		t, ok := p.take(operators...)
		if !ok {
			break
		}
		var right int
		right, err = operand()
		op := cmp.Or(p.language.operators[t.text], Op(t.text))
		left = p.emit(start, Node{Op: op, Args: []int{left, right}})
	}
	return left, err
}

// signed reads an operand with any signs before it. A minus next to a literal is part of the literal.
func (p *parser) signed() (int, error) {
	first := p.peek()
	var minuses []token
	for t, ok := p.take(sums...); ok; t, ok = p.take(sums...) {
		if t.text == "-" {
			minuses = append(minuses, t)
		}
	}
	operand := p.peek()
	node, raised, err := p.power()
	if err != nil {
		return 0, err
	}
	if raised && operand != first && p.language.bracketsSignedPowers {
		return 0, p.fault(first, "%s does not allow a sign before a power. Write (-2)**2 or -(2**2).", p.language.Label)
	}
	if last := len(minuses) - 1; last >= 0 && p.isLiteral(operand) && p.program.Nodes[node].takesSign() {
		literal := p.placed(minuses[last].start, p.program.Nodes[node])
		literal.Number.Neg = !literal.Number.Neg
		p.program.Nodes[node] = literal
		minuses = minuses[:last]
	}
	for _, minus := range slices.Backward(minuses) {
		node = p.emit(minus.start, Node{Op: Neg, Args: []int{node}})
	}
	return node, nil
}

// takesSign reports whether n is a literal that a minus can be part of. Negating an unsigned one wraps it round.
func (n Node) takesSign() bool { return n.Op == Literal && !n.Type.Unsigned }

// power reads an operand and any exponent after it, and reports whether there was one.
func (p *parser) power() (node int, raised bool, err error) {
	first := p.peek()
	base, err := p.primary()
	if err != nil {
		return 0, false, err
	}
	operator, raised := p.take("^", "**")
	switch {
	case !raised:
		return base, false, nil
	case p.language == Plain:
		node, err = p.wholePower(first, base)
		return node, true, err
	}
	exponent, err := p.nested(operator, p.signed)
	return p.emit(first.start, Node{Op: Pow, Args: []int{base, exponent}}), true, err
}

// nested reads what a bracket, a cast or a power opens.
func (p *parser) nested(opener token, read func() (int, error)) (int, error) {
	if p.depth == maxDepth {
		return 0, p.fault(opener, "brackets may nest %d deep at most. Work out an inner part first.", maxDepth)
	}
	p.depth++
	defer func() { p.depth-- }()
	return read()
}

func (p *parser) isLiteral(t token) bool {
	_, constant := p.language.constants[p.language.plainName(t.text)]
	return t.kind == numeral || constant
}

func (p *parser) primary() (int, error) {
	t := p.peek()
	if target, ok := p.takeCast(); ok {
		operand, err := p.nested(t, p.signed)
		return p.emit(t.start, Node{Op: Cast, Args: []int{operand}, Type: target}), err
	}
	switch {
	case p.isLiteral(t):
		return p.literal()
	case t.kind == name:
		return p.call()
	case closers[t.text] != "":
		args, err := p.bracketed(function{arguments: 1}, "")
		if err != nil {
			return 0, err
		}
		return args[0], nil
	case t.kind == end:
		return 0, p.fault(t, "the expression stops short. Add a number, or remove the last operator.")
	}
	return 0, p.fault(t, "a number is missing before this %s.", t.text)
}

// takeCast moves past a type's name in brackets, as in C's (long double).
func (p *parser) takeCast() (Type, bool) {
	if p.peek().text != "(" {
		return Type{}, false
	}
	var words []string
	next := p.at + 1
	for ; p.tokens[next].kind == name; next++ {
		words = append(words, p.tokens[next].text)
	}
	target, known := p.language.casts[strings.Join(words, " ")]
	if !known || p.tokens[next].text != ")" {
		return Type{}, false
	}
	p.at = next + 1
	return target, true
}

func (p *parser) literal() (int, error) {
	t := p.peek()
	p.at++
	n, known := p.literals[t.text]
	if !known {
		var err error
		if n, err = p.language.readLiteral(t.text); err != nil {
			return 0, p.fault(t, "%s", err)
		}
		p.literals[t.text] = n
	}
	if strings.Contains(t.text, " ") {
		sum := strings.ReplaceAll(t.text, " ", "+")
		p.program.Notes = append(p.program.Notes, number.Note{
			Code: "ambiguous-number", Old: t.text, New: sum,
			Message: fmt.Sprintf("%s was read as one number. In a link a + turns into a space, so it may have been %s.",
				number.Quote(t.text), number.Quote(sum)),
		})
	}
	return p.emit(t.start, n), nil
}

func (p *parser) call() (int, error) {
	t := p.peek()
	p.at++
	f, ok := p.language.function(t.text)
	if !ok {
		return 0, p.fault(t, "%s is a type. Cast to it as in (%[1]s)2.5.", t.text)
	}
	if closers[p.peek().text] == "" {
		return 0, p.fault(t, "%s needs brackets, as in %[1]s(2).", t.text)
	}
	args, err := p.bracketed(f, t.text)
	if err != nil {
		return 0, err
	}
	// In the calculator's own notation a literal in a cast rounds once, straight to that format, as 13.1f does in C.
	if inner := &p.program.Nodes[args[0]]; f.op == Cast && inner.Op == Literal && inner.Type == (Type{}) {
		inner.Type = f.typ
		*inner = p.placed(t.start, *inner)
		return args[0], nil
	}
	n := Node{Op: f.op, Args: args, Type: f.typ}
	if len(args) > f.arguments {
		n.Op = f.withOneMore
	}
	return p.emit(t.start, n), nil
}

// bracketed reads the arguments of a function of this name, or one operand if there is no name.
func (p *parser) bracketed(f function, name string) ([]int, error) {
	open := p.peek()
	p.at++
	most := f.arguments
	if f.withOneMore != "" {
		most++
	}
	var args []int
	for more := true; more; {
		arg, err := p.nested(open, p.sum)
		if err != nil {
			return nil, err
		}
		args = append(args, arg)
		if len(args) == most {
			break
		}
		_, more = p.take(",")
	}
	t, closed := p.take(closers[open.text])
	switch {
	case closed && len(args) >= f.arguments:
		return args, nil
	case closed, t.text == "," && name != "":
		return nil, p.fault(t, "%s takes %s. Write decimals with a point.", name, argumentCounts[most])
	case t.kind == end:
		return nil, p.fault(open, "this %s is never closed. Add a %s.", open.text, closers[open.text])
	}
	return nil, p.unexpected(t)
}

var argumentCounts = []string{1: "one argument", 2: "two arguments", 3: "three arguments"}
