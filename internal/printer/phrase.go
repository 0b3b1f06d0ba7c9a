package printer

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"ulpscope/internal/program"
)

// A level says how tightly a phrase binds. The languages disagree about bitwise operators,
// so those share a level and get brackets wherever they meet another operator.
type level uint8

const (
	levelAtom level = iota
	levelUnary
	levelCast // Rust's "as"
	levelProduct
	levelSum
	levelBitwise
	levelCompare
	levelAnd
	levelOr
	levelSelect
)

var infixLevels = map[program.Op]level{
	"*": levelProduct, "/": levelProduct, "+": levelSum, "-": levelSum,
	"<<": levelBitwise, ">>": levelBitwise, "&": levelBitwise, "|": levelBitwise,
	"<": levelCompare, "<=": levelCompare, ">": levelCompare, ">=": levelCompare, "==": levelCompare, "!=": levelCompare,
	"&&": levelAnd, "||": levelOr,
}

// A phrase is a printed expression.
type phrase struct {
	text  string
	binds level
}

func atom(format string, args ...any) phrase { return phrase{text: fmt.Sprintf(format, args...)} }

// within returns the text, in brackets if it binds more loosely than limit.
func (ph phrase) within(limit level) string {
	if ph.binds > limit {
		return "(" + ph.text + ")"
	}
	return ph.text
}

// fencer is a dialect whose compilers may fuse a product into a sum, unless it is printed this way.
type fencer interface {
	fence(p *printer, product *program.Expr) phrase
}

// value prints e where its result may reach a sum, here or after inlining.
func (p *printer) value(e *program.Expr) string { return p.fenced(e).text }

func (p *printer) fenced(e *program.Expr) phrase {
	if f, ok := p.dialect.(fencer); ok && e.IsProduct() {
		return f.fence(p, e)
	}
	return p.phrase(e)
}

func (p *printer) values(args []*program.Expr) string {
	list := make([]string, len(args))
	for i, arg := range args {
		list[i] = p.value(arg)
	}
	return strings.Join(list, ", ")
}

func (p *printer) phrase(e *program.Expr) phrase {
	if ph, ok := p.spell(p, e); ok {
		return ph
	}
	switch e.Op {
	case program.OpLiteral:
		return p.literal(e, "", "")
	case program.OpVar:
		return phrase{text: p.unreserved(e.Name)}
	case program.OpTable:
		return phrase{text: e.Name}
	case program.OpMember:
		return atom("%s.%s", p.value(e.Args[0]), e.Name)
	case program.OpIndex:
		return atom("%s[%s]", p.value(e.Args[0]), p.value(e.Args[1]))
	case program.OpVector:
		return atom("[%s]", p.values(e.Args))
	case program.OpCall:
		return atom("%s(%s)", e.Name, p.values(e.Args))
	case program.OpConvert:
		return phrase{"(" + p.typeName(e.Type) + ")" + p.fenced(e.Args[0]).within(levelUnary), levelUnary}
	case program.OpNeg:
		return phrase{"-" + p.fenced(e.Args[0]).within(levelAtom), levelUnary}
	case program.OpNot:
		return p.negation(e.Args[0])
	case program.OpSelect:
		return phrase{p.phrase(e.Args[0]).within(levelOr) + " ? " + p.value(e.Args[1]) + " : " + p.value(e.Args[2]), levelSelect}
	case program.OpAll:
		return p.conjunction(e.Args)
	}
	if _, ok := infixLevels[e.Op]; ok {
		return p.infix(e, p.word(string(e.Op)))
	}
	return p.intrinsic(e)
}

func (p *printer) unreserved(name string) string {
	if p.reserved[name] {
		return name + "_"
	}
	return name
}

// word gives the language's spelling of one of C's logical words.
func (p *printer) word(inC string) string { return cmp.Or(p.words[inC], inC) }

func (p *printer) negation(e *program.Expr) phrase {
	not, binds := p.word("!"), levelUnary
	if not != "!" {
		binds = levelAnd // as a word, it binds more loosely than a comparison
	}
	return phrase{not + p.phrase(e).within(levelAtom), binds}
}

func (p *printer) conjunction(terms []*program.Expr) phrase {
	list := make([]string, len(terms))
	for i, term := range terms {
		list[i] = p.phrase(term).within(levelAnd)
	}
	lineBreak := "\n" + strings.Repeat(p.indent, p.depth+1)
	text := strings.Join(list, " "+p.word("&&")+lineBreak)
	if p.layout == indentation { // only brackets let a line go on
		return atom("(%s%s\n%s)", lineBreak, text, strings.Repeat(p.indent, p.depth))
	}
	return phrase{text, levelAnd}
}

func (p *printer) infix(e *program.Expr, symbol string) phrase {
	binds, operand := infixLevels[e.Op], p.phrase
	leftLimit, rightLimit := binds, binds-1
	switch binds {
	case levelSum:
		operand = p.fenced
	case levelBitwise:
		leftLimit, rightLimit = levelCast, levelCast
		if e.Op == "|" && e.Args[0].Op == "|" {
			leftLimit = levelBitwise
		}
	case levelCompare:
		leftLimit, rightLimit = levelSum, levelSum
	case levelOr:
		rightLimit = levelCompare
		if e.Args[0].Op == "&&" {
			leftLimit = levelCompare
		}
	}
	left, right := operand(e.Args[0]), operand(e.Args[1])
	if symbol[0] == '<' && left.binds == levelCast {
		leftLimit = levelUnary // Rust would read "as T <" as the start of type arguments
	}
	return phrase{left.within(leftLimit) + " " + symbol + " " + right.within(rightLimit), binds}
}

func (p *printer) intrinsic(e *program.Expr) phrase {
	in := p.intrinsics[e.Op]
	format := in.single
	if e.Args[0].Type == program.F64 && in.double != "" {
		format = in.double
	}
	args := make([]any, len(e.Args))
	for i, arg := range e.Args {
		ph := p.phrase(arg)
		if e.Op == program.OpAbs {
			ph = p.fenced(arg)
		}
		if args[i] = ph.text; i == 0 && in.receiver {
			args[i] = ph.within(levelAtom)
		}
	}
	return phrase{fmt.Sprintf(p.expand(format), args...), in.binds}
}

// literal prints a constant. A float gets point if it has no fraction or exponent, and any number gets suffix.
func (p *printer) literal(e *program.Expr, point, suffix string) phrase {
	var text string
	switch {
	case e.Type == program.Bool:
		return phrase{text: p.word(strconv.FormatBool(e.Integer != 0))}
	case math.IsNaN(e.Float):
		return phrase{text: p.nan}
	case math.IsInf(e.Float, 1):
		return phrase{text: p.infinity}
	case math.IsInf(e.Float, -1):
		return phrase{"-" + p.infinity, levelUnary}
	case e.Type.IsFloat():
		if text = shortest(e.Float, e.Type); !strings.ContainsAny(text, ".e") {
			text += point
		}
	case e.Hex && uint64(e.Integer) > 9:
		text = fmt.Sprintf("0x%X", uint64(e.Integer))
	case e.Type == program.U64:
		text = strconv.FormatUint(uint64(e.Integer), 10)
	default:
		text = strconv.FormatInt(e.Integer, 10)
	}
	if text[0] == '-' {
		return phrase{text + suffix, levelUnary}
	}
	return phrase{text: text + suffix}
}

// roundedLiteral prints a constant in a language that has only doubles, and a function f32 to round them.
func roundedLiteral(p *printer, e *program.Expr, point string) phrase {
	plain := p.literal(e, point, "")
	if e.Type != program.F32 || math.IsNaN(e.Float) || math.IsInf(e.Float, 0) {
		return plain
	}
	if roundsTwiceWrongly(e.Float) {
		return p.literal(program.Literal(program.F64, e.Float), point, "")
	}
	if double, _ := strconv.ParseFloat(plain.text, 64); double == e.Float {
		return plain
	}
	return atom("f32(%s)", plain.text)
}

// roundsTwiceWrongly reports whether a float32's fewest digits give another float32 if they are first read as a double.
func roundsTwiceWrongly(x float64) bool {
	double, _ := strconv.ParseFloat(shortest(x, program.F32), 64)
	return !math.IsNaN(x) && float64(float32(double)) != x
}

// trailingCondition spells a choice as Python does.
func (p *printer) trailingCondition(e *program.Expr) phrase {
	return phrase{p.value(e.Args[1]) + " if " + p.value(e.Args[0]) + " else " + p.value(e.Args[2]), levelSelect}
}

// shortest gives a float's fewest digits, except that whole numbers of ordinary size are written out.
func shortest(v float64, t program.Type) string {
	size := math.Abs(v)
	if v == math.Trunc(v) && size < 1e16 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	width := 64
	if t == program.F32 {
		width = 32
	}
	if size >= 1e-5 && size < 1e16 {
		return strconv.FormatFloat(v, 'f', -1, width)
	}
	return strings.Replace(strconv.FormatFloat(v, 'e', -1, width), "e+", "e", 1)
}
