package floats

import (
	"slices"
	"strings"

	"ulpscope/internal/expr"
	"ulpscope/internal/ieee"
	"ulpscope/internal/tool"
)

// strict is the evaluation that takes no shortcut.
const strict = "strict"

// shortcut is one liberty that a compiler or a processor takes with an expression.
type shortcut struct {
	name, label string
	phrase      string // completes "in f32 with"
	where       string
	wide        ieee.Format
}

var (
	fusing = shortcut{
		name: "fused", label: "Fused multiply-add", phrase: "fused multiply-add",
		where: "GPUs, and compilers for arm64, round a*b + c once, not twice.",
	}
	flushing = shortcut{
		name: "flush-to-zero", label: "Flush to zero", phrase: "tiny values flushed to zero",
		where: "Fast-math, audio code and many GPUs count the tiniest values as 0.",
	}
	everyShortcut = []shortcut{
		fusing,
		{
			name: "f64", label: "f64 intermediates", phrase: "f64 intermediates", wide: ieee.F64,
			where: "Only the answer is narrowed, as when floats are promoted.",
		},
		{
			name: "x87", label: "x87 intermediates", phrase: "x87 intermediates", wide: ieee.X87,
			where: "80-bit registers: 32-bit x86 builds without SSE2.",
		},
		flushing,
	}
	strictOption = tool.Option{Value: strict, Label: "None: each step rounded", Help: "As written, and as C with contraction off."}
)

func (s shortcut) hasWideFormat() bool { return s.wide != ieee.Format{} }

// widens reports whether s has intermediates that hold more than f does.
func (s shortcut) widens(f ieee.Format) bool {
	return s.wide != f && s.wide.FracBits >= f.FracBits && s.wide.ExpBits >= f.ExpBits
}

// shortcuts are those taken together, in the order of everyShortcut.
type shortcuts []shortcut

// with adds one shortcut. A wide format takes the place of any other.
func (taken shortcuts) with(added shortcut) shortcuts {
	var all shortcuts
	for _, s := range everyShortcut {
		displaced := s.hasWideFormat() && added.hasWideFormat()
		if s == added || slices.Contains(taken, s) && !displaced {
			all = append(all, s)
		}
	}
	return all
}

// String is the text of the evaluation parameter.
func (taken shortcuts) String() string {
	if len(taken) == 0 {
		return strict
	}
	var names []string
	for _, s := range taken {
		names = append(names, s.name)
	}
	return strings.Join(names, ",")
}

func (taken shortcuts) phrases() []string {
	var phrases []string
	for _, s := range taken {
		phrases = append(phrases, s.phrase)
	}
	return phrases
}

// machine takes the shortcuts in format f. That is zero in a language, where each step has a type of its own.
func (taken shortcuts) machine(f ieee.Format, mode ieee.Rounding) expr.Machine {
	m := expr.Machine{
		Format: f, Rounding: mode,
		Fuse: slices.Contains(taken, fusing), FlushToZero: slices.Contains(taken, flushing),
	}
	for _, s := range taken {
		if s.widens(f) {
			m.Wide = s.wide
		}
	}
	return m
}

// evaluationKind is one choice, or several with commas between them.
func evaluationKind() tool.Kind {
	options := []tool.Option{strictOption}
	for _, s := range everyShortcut {
		options = append(options, tool.Option{Value: s.name, Label: s.label, Help: s.where})
	}
	kind := tool.Choice(options...)
	choose := kind.Parse
	kind.Open = true
	kind.Parse = func(text string, in *tool.Input) (any, error) {
		var taken shortcuts
		for name := range strings.SplitSeq(text, ",") {
			chosen, err := choose(strings.TrimSpace(name), in)
			if err != nil {
				return nil, err
			}
			if i := slices.IndexFunc(everyShortcut, func(s shortcut) bool { return s.name == chosen }); i >= 0 {
				taken = taken.with(everyShortcut[i])
			}
		}
		in.Spelling = taken.String()
		return taken, nil
	}
	return kind
}
