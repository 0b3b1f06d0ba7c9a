package formula

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula/syntax"
)

// Options are what the code leaves open.
type Options struct {
	Format rounded.Precision // of plain floats
	// Given are the inputs that have values, in the order of a point. Their sizes count only for undeclared names.
	Given []Sized
}

// Sized is a name and its number of components.
type Sized struct {
	Name string
	Size int
}

// Compile reads code. Its error is a *syntax.Error.
func Compile(code string, options Options) (*Program, error) {
	file, err := syntax.Parse(code)
	if err != nil {
		return nil, err
	}
	return Lower(file, options)
}

// Lower turns a parsed file into a Program. Its error is a *syntax.Error.
func Lower(file *syntax.File, options Options) (program *Program, err error) {
	defer syntax.Catch(&err)
	l := &lowering{
		graph: newGraph(), file: file, format: cmp.Or(file.Default, options.Format),
		sizes: impliedSizes(file), shapes: map[*syntax.Expr]Shape{},
	}
	for _, given := range options.Given {
		l.sizes[given.Name] = given.Size
		l.inputs = append(l.inputs, Input{Name: given.Name, Size: given.Size, Precision: l.format})
	}
	result := l.settledValue(l.entry())
	if file.Script && l.format != rounded.Double {
		l.note(ScriptDoubles, syntax.Span{})
	}
	program = &Program{File: file, Options: options, Precision: result.precision, Notes: l.notes, Shapes: l.shapes}
	program.Nodes, program.Results = Prune(l.nodes, result.parts)
	program.placeInputs(l.inputs, len(options.Given))
	if count := program.Operations(); count > MaxOperations {
		return nil, tooLarge(0)
	}
	return program, nil
}

func tooLarge(at int) *syntax.Error {
	return syntax.Errorf(at, "This comes to more than 1,000 scalar operations. Check one part at a time.")
}

// placeInputs keeps the given inputs and any others that are used, and numbers their components.
// Until now a Read's Component has been four times its input's index, plus its place in the vector.
func (p *Program) placeInputs(inputs []Input, given int) {
	for i := range p.Nodes {
		if p.Nodes[i].Op == Read {
			inputs[p.Nodes[i].Component/4].Used = true
		}
	}
	for i := range inputs {
		if i < given || inputs[i].Used {
			inputs[i].First = p.Components()
			p.Inputs = append(p.Inputs, inputs[i])
		}
	}
	for i := range p.Nodes {
		if n := &p.Nodes[i]; n.Op == Read {
			n.Component = inputs[n.Component/4].First + n.Component%4
		}
	}
}

// Recompile reads other code for the same inputs, as a cure needs.
func (p *Program) Recompile(code string) (*Program, error) {
	options := Options{Format: p.Options.Format}
	for _, input := range p.Inputs {
		options.Given = append(options.Given, Sized{input.Name, input.Size})
	}
	other, err := Compile(code, options)
	if err != nil {
		return nil, err
	}
	sameSize := func(a, b Input) bool { return a.Size == b.Size }
	if !slices.EqualFunc(other.Inputs, p.Inputs, sameSize) || len(other.Results) != len(p.Results) {
		return nil, errors.New("the inputs or the result have other sizes")
	}
	return other, nil
}

var usualSizes = map[string]int{
	"uv": 2, "UV": 2, "SCREEN_UV": 2, "vUv": 2, "iResolution": 3, "gl_FragCoord": 4, "FRAGCOORD": 4,
}

// lastField returns the uv of i.uv.
func lastField(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// impliedSizes guesses the sizes of undeclared names from how they are used.
func impliedSizes(file *syntax.File) map[string]int {
	sizes := map[string]int{}
	var inGeometry []string
	var gather func(e *syntax.Expr) (names []string, size int)
	gather = func(e *syntax.Expr) (names []string, size int) {
		if e.Kind == syntax.Name {
			return []string{e.Text}, 0
		}
		if constructed, ok := syntax.LookupType(e.Text); ok && e.Kind == syntax.Call {
			return nil, constructed.Size
		}
		if e.Text == "+" || e.Text == "-" || TakesVectors(e.Text) && e.Kind == syntax.Call {
			for _, arg := range e.Args {
				more, moreSize := gather(arg)
				names, size = append(names, more...), max(size, moreSize)
			}
		}
		return names, size
	}
	file.Walk(func(s *syntax.Statement) {
		s.Value.Walk(func(e *syntax.Expr) {
			if e.Kind == syntax.Name {
				sizes[e.Text] = max(sizes[e.Text], usualSizes[lastField(e.Text)])
			}
			if e.Kind == syntax.Swizzle && e.Args[0].Kind == syntax.Name {
				places, _ := syntax.Places(e.Text)
				sizes[e.Args[0].Text] = max(sizes[e.Args[0].Text], 2, slices.Max(append(places, 0))+1)
			}
			if e.Kind == syntax.Call && TakesVectors(e.Text) {
				names, size := gather(e)
				for _, name := range names {
					sizes[name] = max(sizes[name], size)
				}
				inGeometry = append(inGeometry, names...)
			}
		})
	})
	for _, name := range inGeometry {
		sizes[name] = cmp.Or(sizes[name], 3)
	}
	return sizes
}

// TakesVectors reports whether a function is a built-in one of whole vectors.
func TakesVectors(name string) bool { return builtins[builtinName(name)].vector != nil }
