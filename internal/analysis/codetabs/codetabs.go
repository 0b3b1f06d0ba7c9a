// Package codetabs is what the tools that offer generated code have in common.
package codetabs

import (
	"ulpscope/internal/quant"
	"ulpscope/internal/quant/codegen"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// Identifier is the kind of a parameter that names generated code.
var Identifier = tool.Kind{Name: "identifier", Parse: func(text string, _ *tool.Input) (any, error) { return text, codegen.CheckName(text) }}

// Code prints a program in every language.
func Code(program *codegen.Program) report.Code {
	code := make(report.Code, len(codegen.Languages))
	for i, language := range codegen.Languages {
		code[i] = report.Snippet{Label: language.Label, Language: language.Key, Text: program.Source(language)}
	}
	return code
}

// SetSources gives the report a source_ value for each language.
func SetSources(r *report.Report, code report.Code) {
	for _, snippet := range code {
		r.Set("source_"+snippet.Language, snippet.Text, report.Exact)
	}
}

// Actions stand beside one codec's code, on a page that has the parameters name and vectors.
func Actions(a tool.Args, codec string, settings []quant.Setting) []report.Link {
	vectors := report.Link{Label: "Add test vectors", URL: a.With("vectors", "true")}
	if a.Bool("vectors") {
		vectors = report.Link{Label: "Drop test vectors", URL: a.With("vectors", "false")}
	}
	field := a.Text("name") + " " + codec
	for _, setting := range settings {
		if setting.Text != "false" {
			field += " " + setting.Name + "=" + setting.Text
		}
	}
	return []report.Link{vectors, {Label: "Put it in a packet", URL: tool.Link("packet", "fields", field)}}
}
