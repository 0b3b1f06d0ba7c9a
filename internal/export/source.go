package export

import (
	"cmp"

	"ulpscope/internal/printer"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

func sourceForms() []form {
	var sources []form
	for _, language := range printer.Languages {
		sources = append(sources, form{language.Key, language.Extensions, plainText})
	}
	return sources
}

// IsSource reports whether a form of output is generated code.
func IsSource(output string) bool {
	_, found := printer.Lookup(output)
	return found
}

// source returns the generated code in one language, and nothing else.
func source(result *report.Report, r Request) (tool.File, error) {
	var offered []string
	for _, snippet := range result.Snippets() {
		switch {
		case !snippet.IsGenerated():
		case snippet.Language == r.Output && snippet.Refusal.String() != "":
			return tool.File{}, tool.Invalid("output", "%s", snippet.Refusal)
		case snippet.Language == r.Output:
			file := r.text(result.Tool, snippet.Source())
			file.Name = cmp.Or(snippet.FileName, file.Name)
			return file, nil
		case snippet.Refusal.String() == "":
			offered = append(offered, snippet.Language)
		}
	}
	if offered == nil {
		return tool.File{}, tool.Invalid("output", "This result has no generated code. Use text, json, csv, markdown or html.")
	}
	return tool.File{}, tool.Invalid("output", "This result has no code in %s. Use %s.", r.Output, show.List(offered, "or"))
}
