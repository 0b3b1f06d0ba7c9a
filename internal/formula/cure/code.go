package cure

import (
	"math/big"
	"regexp"
	"strings"

	"ulpscope/internal/formula"
	"ulpscope/internal/formula/syntax"
)

// code is an expression's text, with how tightly its outermost operator binds.
type code struct {
	text     string
	strength int
}

// Strengths, on the scale of syntax.Strength.
const (
	ofChoice = 0
	ofSum    = 5
	ofTerm   = 6
	ofUnary  = 7
	ofAtom   = 8
)

// atLeast returns the text, in brackets if it binds less tightly than is needed.
func (c code) atLeast(strength int) string {
	if c.strength < strength {
		return "(" + c.text + ")"
	}
	return c.text
}

func negated(c code) code {
	if rest, ok := strings.CutPrefix(c.text, "-"); ok && c.strength >= ofTerm {
		return code{rest, c.strength}
	}
	return code{"-" + c.atLeast(ofTerm), min(max(c.strength, ofTerm), ofUnary)}
}

func choice(condition, then, otherwise code) code {
	return code{condition.atLeast(1) + " ? " + then.atLeast(1) + " : " + otherwise.atLeast(1), ofChoice}
}

// writer writes new code in the manner of the user's own.
type writer struct {
	program *formula.Program
	source  string

	point      bool   // whole numbers are written 2.0
	suffix     string // of literals
	spaced     bool   // there are spaces around * and /
	glsl       bool
	namespace  string // before a scalar function's name
	vectors    string // before a vector function's name
	capital    bool
	finalF     bool
	definition map[string]*syntax.Expr // of the variables that are assigned once
}

var glslWords = regexp.MustCompile(`\b(vec[234]|mediump|highp|lowp|mix|fract)\b`)

func newWriter(p *formula.Program) *writer {
	source := p.File.Source
	w := &writer{program: p, source: source, glsl: glslWords.MatchString(source), definition: map[string]*syntax.Expr{}}
	w.spaced = strings.Contains(source, " * ") || strings.Contains(source, " / ")
	assignments := map[string]int{}
	p.File.Walk(func(s *syntax.Statement) {
		w.point = w.point || s.Type != nil && !s.Type.Untyped()
		if assignments[s.Target]++; assignments[s.Target] == 1 && s.Letters == "" && !s.Compound && s.Value != nil {
			w.definition[s.Target] = s.Value
		} else {
			delete(w.definition, s.Target)
		}
		s.Value.Walk(w.learn)
	})
	w.dropCircular()
	return w
}

// dropCircular forgets the definitions that use their own variable, or one that is assigned only later.
func (w *writer) dropCircular() {
	var circular []string
	for name, value := range w.definition {
		value.Walk(func(e *syntax.Expr) {
			if other := w.definition[e.Text]; e.Kind == syntax.Name && other != nil && other.From >= value.From {
				circular = append(circular, name)
			}
		})
	}
	for _, name := range circular {
		delete(w.definition, name)
	}
}

func (w *writer) learn(e *syntax.Expr) {
	text := w.of(e).text
	switch name := w.builtin(e); {
	case e.Kind == syntax.Number:
		w.point = w.point || strings.HasSuffix(e.Text, ".0") || strings.HasSuffix(e.Text, ".")
		if strings.HasSuffix(text, "f") && e.Suffix != 0 {
			w.suffix = "f"
		}
	case vectorFunctions[name]:
		w.vectors, _, _ = strings.Cut(text, e.Text)
	case name != "":
		w.namespace, _, _ = strings.Cut(text, e.Text)
		w.capital = e.Text[0] <= 'Z'
		w.finalF = strings.EqualFold(e.Text, name+"f")
	}
}

var vectorFunctions = map[string]bool{"dot": true, "cross": true, "length": true, "distance": true, "normalize": true, "reflect": true}

// builtin returns the usual name of the built-in function that e calls, or "".
func (w *writer) builtin(e *syntax.Expr) string {
	if e.Kind != syntax.Call {
		return ""
	}
	return w.program.Builtin(e.Text)
}

// of returns an expression's own code, without the brackets around it.
func (w *writer) of(e *syntax.Expr) code {
	text, strength := e.Of(w.source), ofAtom
	if e.Bracketed {
		text = strings.TrimSpace(text[1 : len(text)-1])
	}
	switch {
	case e.Kind == syntax.Binary:
		strength = syntax.Strength[e.Text]
	case e.Kind == syntax.Choice:
		strength = ofChoice
	case e.Kind == syntax.Unary || strings.HasPrefix(text, "("):
		strength = ofUnary
	}
	return code{text, strength}
}

// resolved follows a variable to the expression that defines it, where that changes no size or precision.
func (w *writer) resolved(e *syntax.Expr) *syntax.Expr {
	for e.Kind == syntax.Name {
		value := w.definition[e.Text]
		if value == nil || w.program.Shapes[value] != w.program.Shapes[e] {
			break
		}
		e = value
	}
	return e
}

func (w *writer) binary(a code, operator string, b code) code {
	strength := syntax.Strength[operator]
	if operator == "+" && strings.HasPrefix(b.text, "-") && b.strength >= ofTerm {
		return w.binary(a, "-", negated(b))
	}
	right := b.atLeast(strength + 1)
	if strings.HasPrefix(right, "-") {
		right = "(" + right + ")"
	}
	if strength != ofTerm || w.spaced {
		operator = " " + operator + " "
	}
	return code{a.atLeast(strength) + operator + right, strength}
}

func (w *writer) product(factors ...code) code {
	result := factors[0]
	for _, factor := range factors[1:] {
		result = w.binary(result, "*", factor)
	}
	return result
}

func (w *writer) call(name string, args ...code) code {
	switch {
	case name == "atan2" && w.glsl:
		name = "atan"
	case name == "clamp" && (w.namespace == "Math." && !w.capital || w.finalF):
		return w.call("min", w.call("max", args[0], args[1]), args[2])
	case vectorFunctions[name] && strings.HasPrefix(w.vectors, "Vector"):
		name = w.vectors + capitalized(strings.Replace(name, "length", "magnitude", 1))
	case vectorFunctions[name]:
		name = w.vectors + name
	case w.capital:
		name = w.namespace + capitalized(name)
	case w.finalF && name != "min" && name != "max" && name != "abs":
		name = w.namespace + name + "f"
	default:
		name = w.namespace + name
	}
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.text
	}
	return code{name + "(" + strings.Join(texts, ", ") + ")", ofAtom}
}

func capitalized(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

func (w *writer) whole(n int64) code { return w.number(big.NewRat(n, 1)) }

// number writes x exactly: as a decimal if it has one, and otherwise as a quotient.
func (w *writer) number(x *big.Rat) code {
	if x.Sign() < 0 {
		return negated(w.number(new(big.Rat).Neg(x)))
	}
	digits, finite := x.FloatPrec()
	if !finite {
		return code{x.Num().String() + ".0" + w.suffix + "/" + x.Denom().String() + ".0" + w.suffix, ofTerm}
	}
	if w.point || w.suffix != "" {
		digits = max(digits, 1)
	}
	return code{x.FloatString(digits) + w.suffix, ofAtom}
}

// site is an expression, with what its place asks of any that replaces it.
type site struct {
	*syntax.Expr
	needs  int    // the least strength that needs no brackets
	prefix string // spells out an assignment such as +=
}

// sites lists the expressions that the result was computed through.
func (w *writer) sites() []site {
	var all []site
	var visit func(s site)
	visit = func(s site) {
		if _, reached := w.program.Shapes[s.Expr]; !reached {
			return
		}
		all = append(all, s)
		for i, arg := range s.Args {
			inner := site{Expr: arg}
			switch {
			case s.prefix != "":
			case s.Kind == syntax.Binary:
				inner.needs = syntax.Strength[s.Text] + i
			case s.Kind == syntax.Choice:
				inner.needs = 1
			case s.Kind != syntax.Call || strings.HasPrefix(w.of(s.Expr).text, "("):
				inner.needs = ofAtom
			}
			visit(inner)
		}
	}
	w.program.File.Walk(func(s *syntax.Statement) {
		root := site{Expr: s.Value}
		switch {
		case s.Value == nil:
			return
		case s.Compound:
			root.prefix = s.Value.Args[0].Of(w.source) + " = "
		case s.Value.Bracketed:
			root.needs = ofAtom + 1
		}
		visit(root)
	})
	return all
}

// replaced returns the whole source with new code at a site.
func (w *writer) replaced(s site, with code) string {
	text := with.atLeast(s.needs)
	if strings.HasPrefix(text, "-") && strings.HasSuffix(w.source[:s.From], "-") {
		text = "(" + text + ")"
	}
	return w.source[:s.From] + s.prefix + text + w.source[s.To:]
}
