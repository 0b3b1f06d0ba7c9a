// Package tool says what a tool is: declared parameters, and a pure function from them to a report.
// The form, the link, the flags, the validation and the reference all come from the declaration.
package tool

import (
	"context"
	"io"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
)

// Group is a heading in the navigation.
type Group string

// The groups.
const (
	FewerBits       Group = "Fewer bits"
	DistanceAndTime Group = "Distance and time"
	IEEE754         Group = "Float maths"
)

// Tool is one page, one API route and one command.
type Tool struct {
	Name     string // in routes and commands
	Label    string // a word or two for the navigation
	Group    Group
	Question string // what users come asking, in their words
	Summary  string // one sentence on what the tool gives

	Params   []Param
	Examples []Example // the first is what the tool shows when given no parameter
	Symptoms []Example // complaints that lead here, for the home page
	Glossary Glossary

	// Format returns the format that Stored numbers must be finite in. Nil means f32; see ChosenFormat.
	Format func(Args) ieee.Format
	Run    func(context.Context, Args, Env) (*report.Report, error)
	// Shrink says what would fit when only that share of the work can be done in the time allowed. It is optional.
	Shrink func(a Args, share float64) (param, advice string)

	// Download makes a file of one of the types in Downloads, which are extensions such as "glb". It is optional.
	Downloads []string
	Download  func(ctx context.Context, a Args, env Env, as string) (File, error)
}

// Example is a labelled query. Those with the same Heading are listed together.
type Example struct {
	Label   string
	Query   string
	Heading string // "Examples" if empty
	// Words are what people call a symptom when they type it into the home page's box: "jitter", "z-fighting".
	Words []string
}

// File is a download.
type File struct {
	Name        string
	ContentType string
	Write       func(io.Writer) error
	// Report, if set, is what Run would return. It spares the command a second pass over a large input.
	Report *report.Report
}

// ChosenFormat is the Format of a tool that computes in its format parameter.
func ChosenFormat(a Args) ieee.Format { return Get[ieee.Format](a, "format") }

// Param finds a parameter by name.
func (t *Tool) Param(name string) *Param {
	for i := range t.Params {
		if t.Params[i].Name == name {
			return &t.Params[i]
		}
	}
	return nil
}

// Link returns the address of the tool with a query, such as an Example's.
func (t *Tool) Link(query string) string {
	return ParseQuery(query).Link("/" + t.Name)
}

// Compute parses a query and runs the tool on it.
func (t *Tool) Compute(ctx context.Context, query string, env Env) (*report.Report, error) {
	args, err := t.Parse(query)
	if err != nil {
		return nil, err
	}
	result, err := t.Run(ctx, args, env.Complete())
	if err != nil {
		return nil, err
	}
	return args.Annotate(result), nil
}
