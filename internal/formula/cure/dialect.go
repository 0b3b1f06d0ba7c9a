package cure

import (
	"cmp"
	"regexp"
	"strings"

	"ulpscope/internal/formula"
	"ulpscope/internal/formula/syntax"
)

// dialect is how the user's code spells things. A cure must compile where that code does.
type dialect struct {
	point  bool   // whole numbers are written 2.0
	suffix string // of literals
	spaced bool   // there are spaces around * and /
	glsl   bool
	script bool // a choice is written a if c else b

	namespace     string // before a scalar function's name
	capital       bool
	finalF        bool
	scalarMethods bool // x.sqrt()

	vectors       string // before a vector function's name
	vectorMethods bool   // a.dot(b)
	properties    bool   // v.magnitude
}

var glslWords = regexp.MustCompile(`\b(vec[234]|mediump|highp|lowp|mix|fract)\b`)

func newDialect(file *syntax.File) dialect {
	return dialect{
		glsl:   glslWords.MatchString(file.Source),
		spaced: strings.Contains(file.Source, " * ") || strings.Contains(file.Source, " / "),
		script: file.Script, vectorMethods: file.Script, point: file.Script,
	}
}

// learn takes up the spelling of one expression.
func (w *writer) learn(e *syntax.Expr) {
	text := w.of(e).text
	switch name := w.builtin(e); {
	case e.Kind == syntax.Number:
		w.point = w.point || strings.HasSuffix(e.Text, ".0") || strings.HasSuffix(e.Text, ".")
		if strings.HasSuffix(strings.ToLower(text), "f") && e.Suffix != 0 {
			w.suffix = "f"
		}
	case e.Kind == syntax.Choice:
		w.script = e.Text == "if"
	case name == "" || e.Form == syntax.Infix:
	case e.Form == syntax.Property:
		w.properties, w.vectors = true, cmp.Or(w.vectors, "Vector3.")
	case e.Form == syntax.Method && formula.TakesVectors(name):
		w.vectorMethods = true
	case e.Form == syntax.Method:
		w.scalarMethods = !w.script
	case formula.TakesVectors(name):
		w.vectors, _, _ = strings.Cut(text, e.Text)
	default:
		w.namespace, _, _ = strings.Cut(text, e.Text)
		w.capital = e.Text[0] <= 'Z'
		w.finalF = !w.script && strings.HasSuffix(e.Text, "f")
	}
}

// hasFMA reports whether the language is likely to have a function of that name.
func (d dialect) hasFMA() bool { return !d.script && (d.namespace == "" || d.namespace == "std::") }

// comment returns what starts a comment.
func (d dialect) comment() string {
	if d.script {
		return "#"
	}
	return "//"
}

func (d dialect) choice(condition, then, otherwise code) code {
	if d.script {
		return code{then.atLeast(1) + " if " + condition.atLeast(1) + " else " + otherwise.atLeast(1), ofChoice}
	}
	return code{condition.atLeast(1) + " ? " + then.atLeast(1) + " : " + otherwise.atLeast(1), ofChoice}
}

var (
	methodNames = map[string]string{"normalize": "normalized", "log": "ln", "pow": "powf", "fma": "mul_add"}
	cNames      = map[string]string{"min": "fmin", "max": "fmax", "abs": "fabs"}
)

func (d dialect) call(name string, args ...code) code {
	takesVectors := formula.TakesVectors(name)
	isPython := d.script && d.namespace != ""
	switch {
	case takesVectors && d.vectorMethods || !takesVectors && d.scalarMethods:
		return applied(args[0].atLeast(ofAtom)+"."+cmp.Or(methodNames[name], name), args[1:])
	case name == "length" && d.properties:
		return code{args[0].atLeast(ofAtom) + ".magnitude", ofAtom}
	case name == "atan2" && d.glsl:
		name = "atan"
	case name == "clamp" && (d.namespace == "Math." && !d.capital || d.finalF || isPython):
		return d.call("min", d.call("max", args[0], args[1]), args[2])
	case takesVectors && strings.HasPrefix(d.vectors, "Vector"):
		name = d.vectors + capitalized(strings.Replace(name, "length", "magnitude", 1))
	case takesVectors:
		name = d.vectors + name
	case d.capital:
		name = d.namespace + capitalized(name)
	case d.finalF:
		name = d.namespace + cmp.Or(cNames[name], name) + "f"
	case isPython && cNames[name] != "": // these are in no module
	default:
		name = d.namespace + name
	}
	return applied(name, args)
}

func applied(function string, args []code) code {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.text
	}
	return code{function + "(" + strings.Join(texts, ", ") + ")", ofAtom}
}

func capitalized(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

// component writes v.x and its like.
func component(v code, place int) code {
	return code{v.atLeast(ofAtom) + "." + "xyzw"[place:place+1], ofAtom}
}
