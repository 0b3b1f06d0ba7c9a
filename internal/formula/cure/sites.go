package cure

import (
	"strings"

	"ulpscope/internal/formula/syntax"
)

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
			case s.Form == syntax.Method && i > 0:
			case s.Kind != syntax.Call || s.Form != syntax.Prefix || strings.HasPrefix(w.of(s.Expr).text, "("):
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
