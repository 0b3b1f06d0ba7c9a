package cure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/syntax"
)

// widening is an edit that makes some half-precision variables single: those of one declaration.
type widening struct {
	at    syntax.Span
	text  string
	names []string
}

// widenings lists the edits that the code allows, in the order of the source.
func (c *finder) widenings() []widening {
	file := c.Program.File
	plainIsHalf := cmp.Or(file.Default, c.Program.Options.Format) == rounded.Half
	var all []widening
	add := func(t *syntax.Type, name string) {
		edit, ok := widened(t, plainIsHalf)
		if i := slices.IndexFunc(all, func(w widening) bool { return w.at == edit.at }); ok && i >= 0 {
			all[i].names = append(all[i].names, name)
		} else if ok {
			edit.names = []string{name}
			all = append(all, edit)
		}
	}
	file.Walk(func(s *syntax.Statement) {
		if s.Type != nil {
			add(s.Type, s.Target)
		}
		s.Value.Walk(func(e *syntax.Expr) {
			t, ok := syntax.LookupType(e.Text)
			if ok && e.Kind == syntax.Call && t.Precision == rounded.Half && !plainIsHalf {
				from := e.From + strings.Index(e.Of(file.Source), e.Text)
				t.NameAt = syntax.Span{From: from, To: from + len(e.Text)}
				add(&t, e.Text+"(…)")
			}
		})
	})
	for _, function := range file.Functions {
		add(function.Result, function.Name+"()")
	}
	lineEnd := "\n"
	if strings.Contains(file.Source, ";") {
		lineEnd = ";\n"
	}
	for _, input := range c.Program.Inputs {
		isField := strings.Contains(input.Name, ".") // and so cannot be declared
		if !input.Declared && !isField && input.Used && input.Precision == rounded.Half {
			typeName := []string{"float", "vec2", "vec3", "vec4"}[input.Size-1]
			declaration := fmt.Sprintf("highp %s %s%s", typeName, input.Name, lineEnd)
			all = append(all, widening{text: declaration, names: []string{input.Name}})
		}
	}
	slices.SortStableFunc(all, func(a, b widening) int { return cmp.Compare(a.at.To, b.at.To) })
	return all
}

// widened returns the edit that makes a half-precision type single.
func widened(t *syntax.Type, plainIsHalf bool) (widening, bool) {
	isHalf := t.Precision == rounded.Half || t.Precision == 0 && plainIsHalf && !t.Untyped()
	edit := widening{at: t.NameAt, text: t.Name}
	switch {
	case t.Qualifier != syntax.Span{}:
		return widening{at: t.Qualifier, text: "highp"}, isHalf
	case t.Name == "f16" || strings.HasPrefix(t.Name, "vec") && t.Precision != 0:
		edit.text = "f32"
		if t.Size > 1 {
			edit.text = fmt.Sprintf("vec%df", t.Size)
		}
		return edit, isHalf
	case t.Precision == 0:
	case strings.HasPrefix(t.Name, "f16vec"):
		edit.text = t.Name[len("f16"):]
	case t.Size > 1:
		edit.text = fmt.Sprint("float", t.Size)
	default:
		edit.text = "float"
	}
	if plainIsHalf {
		edit.text = "highp " + edit.text
	}
	return edit, isHalf
}

func (c *finder) widenedSource(edits []widening) string {
	source := c.Program.File.Source
	for _, edit := range slices.Backward(edits) {
		source = source[:edit.at.From] + edit.text + source[edit.at.To:]
	}
	return source
}
