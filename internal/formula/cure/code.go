package cure

import (
	"math/big"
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

func bracketed(c code) code { return code{"(" + c.text + ")", ofAtom} }

func negated(c code) code {
	if rest, ok := strings.CutPrefix(c.text, "-"); ok && c.strength >= ofTerm {
		return code{rest, c.strength}
	}
	return code{"-" + c.atLeast(ofTerm), min(max(c.strength, ofTerm), ofUnary)}
}

// writer writes new code in the manner of the user's own.
type writer struct {
	program *formula.Program
	source  string
	dialect

	definition map[string]*syntax.Expr // of the variables that are assigned once
}

func newWriter(p *formula.Program) *writer {
	source := p.File.Source
	w := &writer{program: p, source: source, dialect: newDialect(p.File), definition: map[string]*syntax.Expr{}}
	assignments := map[string]int{}
	p.File.Walk(func(s *syntax.Statement) {
		w.point = w.point || s.Type != nil && !s.Type.Untyped()
		assignments[s.Target]++
		if assignments[s.Target] == 1 && s.Letters == "" && !s.Compound && s.Value != nil {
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

// builtin returns the usual name of the built-in function that e calls, or "".
func (w *writer) builtin(e *syntax.Expr) string {
	if e.Kind != syntax.Call {
		return ""
	}
	return w.program.Builtin(e)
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
	case e.Kind == syntax.Unary || e.Form == syntax.Infix || strings.HasPrefix(text, "("):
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
