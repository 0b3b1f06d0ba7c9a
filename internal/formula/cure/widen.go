package cure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/search"
	"ulpscope/internal/formula/syntax"
	"ulpscope/internal/show"
)

// widening is an edit that makes some half-precision variables single: those of one declaration.
type widening struct {
	at    syntax.Span
	text  string
	names []string
}

// widenings lists the edits that the code allows, in the order of the source.
func (c *clinic) widenings() []widening {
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
			if t, ok := syntax.LookupType(e.Text); ok && e.Kind == syntax.Call && t.Precision == rounded.Half && !plainIsHalf {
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
		if !input.Declared && input.Used && input.Precision == rounded.Half {
			typeName := []string{"float", "vec2", "vec3", "vec4"}[input.Size-1]
			all = append(all, widening{text: fmt.Sprintf("highp %s %s%s", typeName, input.Name, lineEnd), names: []string{input.Name}})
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

func (c *clinic) widenedSource(edits []widening) string {
	source := c.Program.File.Source
	for _, edit := range slices.Backward(edits) {
		source = source[:edit.at.From] + edit.text + source[edit.at.To:]
	}
	return source
}

// passes reports whether the code with these edits stays finite and within the tolerance, as far as look can see.
// A point where it does not is tried first on all later edits.
func (c *clinic) passes(edits []widening, look func(search.Task) search.Findings) (search.Findings, bool) {
	task, ok := c.with(c.widenedSource(edits))
	if !ok {
		return search.Findings{}, false
	}
	findings := look(task)
	worst, witness := findings.Worst()
	if findings.NonFinite == nil && worst <= c.Tolerance {
		return findings, true
	}
	if !slices.ContainsFunc(c.points, func(point []float64) bool { return slices.Equal(point, witness) }) {
		c.points = append(c.points, witness)
	}
	return findings, false
}

func (c *clinic) seemsToPass(edits []widening) bool {
	_, ok := c.passes(edits, c.check)
	if ok {
		_, ok = c.passes(edits, c.glance)
	}
	return ok
}

// widen finds the fewest declarations that must be single for the result to stay finite and within the tolerance.
func (c *clinic) widen() *Cure {
	all := c.widenings()
	if worst, _ := c.Findings.Worst(); len(all) == 0 || c.Findings.NonFinite == nil && worst <= c.Tolerance || !c.seemsToPass(all) {
		return nil
	}
	tries, measurements := 60_000/(len(c.Program.Nodes)+50), 3
	for size := 1; size <= len(all) && tries > 0; size++ {
		for edits := range subsets(all, size) {
			if tries--; tries < 0 || c.err != nil {
				break
			}
			if !c.seemsToPass(edits) {
				continue
			}
			if findings, ok := c.passes(edits, c.measure); ok {
				return c.widenedCure(edits, findings, true)
			}
			if measurements--; measurements == 0 {
				tries = 0
			}
		}
	}
	return c.narrowOneByOne(all)
}

// narrowOneByOne starts with everything wide, and gives back each declaration that turns out not to matter.
func (c *clinic) narrowOneByOne(all []widening) *Cure {
	needed := slices.Clone(all)
	for i := len(needed) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(needed), i, i+1); c.seemsToPass(fewer) {
			needed = fewer
		}
	}
	for _, edits := range [][]widening{needed, all} {
		if findings, ok := c.passes(edits, c.measure); ok {
			return c.widenedCure(edits, findings, false)
		}
	}
	return nil
}

func (c *clinic) widenedCure(edits []widening, findings search.Findings, fewest bool) *Cure {
	cure := &Cure{Kind: Widen, Code: c.widenedSource(edits), Findings: findings, Fewest: fewest}
	var quoted []string
	for _, edit := range edits {
		for _, name := range edit.names {
			cure.Names, quoted = append(cure.Names, name), append(quoted, "`"+name+"`")
		}
	}
	wide := "full floats"
	if len(quoted) == 1 {
		wide = "a full float"
	}
	if strings.Contains(edits[0].text, "highp") {
		wide = "highp"
	}
	cure.Steps = []string{"make " + show.List(quoted, "and") + " " + wide}
	return cure
}

// subsets yields every choice of so many items, in order.
func subsets[T any](items []T, size int) func(yield func([]T) bool) {
	return func(yield func([]T) bool) {
		if size == 0 {
			yield(nil)
			return
		}
		for i := range len(items) - size + 1 {
			for rest := range subsets(items[i+1:], size-1) {
				if !yield(append([]T{items[i]}, rest...)) {
					return
				}
			}
		}
	}
}
