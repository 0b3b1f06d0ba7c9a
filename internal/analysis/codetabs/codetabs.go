// Package codetabs is what the tools that offer generated code have in common.
package codetabs

import (
	"slices"
	"sync"

	"ulpscope/internal/printer"
	"ulpscope/internal/program"
	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// Identifier is the kind of a parameter that names generated code.
var Identifier = tool.Kind{Name: "identifier", Parse: func(text string, _ *tool.Input) (any, error) {
	return text, program.CheckName(text)
}}

// Language is the parameter that says which tab is open. Every tool that calls Offer lists it.
var Language = LanguageAmong(printer.Languages)

// MessageLanguage is Language for a tool whose code is a whole message, which has no shaders.
var MessageLanguage = LanguageAmong(slices.DeleteFunc(slices.Clone(printer.Languages), printer.Language.IsShader))

// LanguageAmong is Language for a tool that has only some languages. A link that names another opens the first.
func LanguageAmong(offered []printer.Language) tool.Param {
	var options []tool.Option
	for _, language := range offered {
		options = append(options, tool.Option{Value: language.Key, Label: language.Label})
	}
	for _, language := range printer.Languages {
		if !slices.ContainsFunc(options, func(o tool.Option) bool { return o.Value == language.Key }) {
			options[0].Aliases = append(options[0].Aliases, language.Key)
		}
	}
	return tool.Param{
		Name: "code_language", Label: "Language of the code", Help: "The tab of generated code that is open.",
		Kind: tool.Choice(options...), Default: options[0].Value, Place: tool.Hidden,
	}
}

// Offer gives the report a source_ value for each language, and returns the block that shows them as tabs.
// A language is printed only when its tab is open or its value is read.
func Offer(r *report.Report, a tool.Args, p *program.Program) report.Code {
	var code report.Code
	for _, language := range printer.Languages {
		if p.Codec == nil && language.IsShader() {
			continue // only a single codec is of use there
		}
		tab := Tab(r, a, language, p.Name, func() string { return language.Source(p) })
		tab.Usage = sync.OnceValue(func() string { return language.Usage(p) })
		tab.Refusal = sync.OnceValue(func() string { return language.Refusal(p) })
		code = append(code, tab)
	}
	return code
}

// Tab gives the report one language's source_ value, and returns its tab. name is the file's, without an extension.
func Tab(r *report.Report, a tool.Args, language printer.Language, name string, source func() string) report.Snippet {
	source = sync.OnceValue(source)
	r.Set("source_"+language.Key, report.Lazy(source), report.Exact)
	return report.Snippet{
		Label: language.Label, Language: language.Key, Load: source,
		FileName: name + language.Extensions[0],
		Link:     a.Query().With(Language.Name, language.Key).Link("/" + a.Tool.Name),
		Open:     a.Text(Language.Name) == language.Key,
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
