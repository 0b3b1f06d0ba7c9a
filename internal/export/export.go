// Package export writes results and saved reports in the forms that leave the program: JSON, CSV, Markdown,
// terminal text, and self-contained HTML and SVG.
package export

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
	"ulpscope/internal/version"
	"ulpscope/web/static"
	"ulpscope/web/templates"
)

// Request says which form to write.
type Request struct {
	Output string // one of Outputs
	As     string // the one table (csv) or chart (svg, csv) to write
	Base   string // what links start with
	// Site is the team's static site, if it has one. Without it, plain text gives links as `ulpscope run` takes them.
	Site string
	// Piped says that a program reads it, not a spreadsheet, so a CSV gets no byte order mark.
	Piped bool
}

// The most rows of one table that an export holds. Past them it has one page, and says so.
const (
	mostPrintedRows = 1000
	mostSavedRows   = 20_000
	mostCSVRows     = 100_000
)

// Document returns a result ready to put on a page, pictures and all.
func Document(result *report.Report) report.Document { return Sanitise(printed(result, paint)) }

func printed(result *report.Report, paint report.Painter) report.Document {
	return result.Unpaged(mostPrintedRows).Document(paint)
}

type form struct {
	output      string
	extensions  []string // the usual one first
	contentType string
}

// forms are those of a report, and then one for each language of generated code.
var forms = append([]form{
	{"text", []string{".txt"}, plainText},
	{"json", []string{".json"}, "application/json"},
	{"csv", []string{".csv"}, "text/csv; charset=utf-8"},
	{"markdown", []string{".md"}, "text/markdown; charset=utf-8"},
	{"html", []string{".html"}, "text/html; charset=utf-8"},
	{"svg", []string{".svg"}, "image/svg+xml"},
}, sourceForms()...)

const plainText = "text/plain; charset=utf-8"

// Outputs lists the forms.
func Outputs() []string {
	names := make([]string, len(forms))
	for i, f := range forms {
		names[i] = f.output
	}
	return names
}

// OutputFor returns the form that a file's extension stands for, or "".
func OutputFor(extension string) string {
	for _, f := range forms {
		if slices.Contains(f.extensions, strings.ToLower(extension)) {
			return f.output
		}
	}
	return ""
}

// RequestOf reads the form that a query asks for. Links will start with base.
func RequestOf(rawQuery, base string) (Request, error) {
	query := tool.ParseQuery(rawQuery)
	request := Request{Output: strings.ToLower(cmp.Or(query.Get("output"), "json")), As: query.Get("as"), Base: base}
	return request, request.Check()
}

// Check refuses an unknown form, so that no work is spent on it.
func (r Request) Check() error {
	if !slices.Contains(Outputs(), r.Output) {
		return tool.Invalid("output", "%s is not a form of output. Use %s.", number.Quote(r.Output), show.List(Outputs(), "or"))
	}
	return nil
}

func (r Request) file(name string, write func(io.Writer) error) tool.File {
	f := forms[slices.Index(Outputs(), r.Output)]
	if r.Output == "csv" && !r.Piped {
		write = markedForSpreadsheets(write)
	}
	return tool.File{Name: name + f.extensions[0], ContentType: f.contentType, Write: write}
}

func (r Request) text(name, content string) tool.File {
	return r.file(name, func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	})
}

// Result returns one tool's result as a file.
func Result(result *report.Report, title string, r Request) (tool.File, error) {
	if err := r.Check(); err != nil {
		return tool.File{}, err
	}
	switch {
	case IsSource(r.Output):
		return source(result, r)
	case r.Output == "svg" || r.Output == "csv" && r.As != "":
		return part(result, r)
	case r.Output == "text":
		return r.text(result.Tool, result.Document(nil).Text(r.Site)), nil
	case r.Output == "markdown":
		return r.text(result.Tool, printed(result, nil).Markdown(2, r.Base)), nil
	case r.Output == "html":
		paper := templates.Paper{Title: title, Version: version.String(), Base: r.Base, Documents: []report.Document{Document(result)}}
		return r.file(result.Tool, htmlWriter(paper)), nil
	}
	if r.Output == "csv" {
		result = result.Unpaged(mostCSVRows)
	}
	encoded, err := json.Marshal(result)
	if err != nil || r.Output == "json" {
		return r.text(result.Tool, string(encoded)+"\n"), err
	}
	parsed, err := report.Parse(encoded)
	return r.file(result.Tool, parsed.WriteCSV), err
}

// part returns one table or chart.
func part(result *report.Report, r Request) (tool.File, error) {
	var ids []string
	name := result.Tool + "-" + r.As
	for _, table := range result.Tables() {
		if r.Output == "csv" && table.ID == r.As {
			return r.file(name, table.WriteCSV), nil
		} else if r.Output == "csv" {
			ids = append(ids, table.ID)
		}
	}
	for _, chart := range result.Charts() {
		if r.Output == "svg" && (chart.ID == r.As || r.As == "") {
			return r.text(result.Tool+"-"+chart.ID, standAlone(chart, wideWidth)), nil
		}
		if r.Output == "csv" && chart.ID == r.As && chart.Data() != nil {
			return r.file(name, chart.Data().WriteCSV), nil
		}
		ids = append(ids, chart.ID)
	}
	if ids == nil {
		return tool.File{}, tool.Invalid("output", "This result has nothing to write as %s. Use html or json.", r.Output)
	}
	return tool.File{}, tool.Invalid("as", "This result has no %s to write as %s. Use %s.", number.Quote(r.As), r.Output, show.List(ids, "or"))
}

func htmlWriter(paper templates.Paper) func(io.Writer) error {
	css := minify(static.CSS("theme", "base", "results", "tables", "figure", "paper", "print"))
	return func(w io.Writer) error { return templates.File(paper, css).Render(context.Background(), w) }
}
