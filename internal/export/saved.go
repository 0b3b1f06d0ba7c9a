package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/store"
	"ulpscope/internal/tool"
	"ulpscope/web/templates"
)

// Section freezes a result for a saved report.
func Section(result *report.Report) (store.Section, error) {
	encoded, err := json.Marshal(result)
	return store.Section{Result: encoded, Document: printed(result, paint), Tables: result.PagedTables(mostSavedRows)}, err
}

// numbers reads a saved result back, with all the rows that were kept of it.
func numbers(section store.Section) (report.Parsed, error) {
	parsed, err := report.Parse(section.Result)
	if parsed.Tables != nil {
		maps.Copy(parsed.Tables, section.Tables)
	}
	return parsed, err
}

// Paper returns a saved report ready to show.
func Paper(saved *store.Report, base string) templates.Paper {
	paper := templates.Paper{Title: TitleOr(saved.Title), Notes: saved.Notes, Created: saved.Created, Version: saved.Version, Base: base}
	for _, section := range saved.Sections {
		paper.Documents = append(paper.Documents, Sanitise(section.Document))
	}
	return paper
}

// TitleOr returns a report's title, or one for a report that has none.
func TitleOr(title string) string {
	if strings.TrimSpace(title) == "" {
		return "Precision report"
	}
	return title
}

// Saved returns a saved report as a file.
func Saved(saved *store.Report, r Request) (tool.File, error) {
	if err := r.Check(); err != nil {
		return tool.File{}, err
	}
	if IsSource(r.Output) {
		return tool.File{}, tool.Invalid("output", "A report is no source file. Open the result in its tool, and take the code from there.")
	}
	name := "report-" + saved.ID
	if r.Output == "svg" || r.Output == "csv" && r.As != "" {
		return savedPart(saved, r)
	}
	switch r.Output {
	case "html":
		return r.file(name, htmlWriter(Paper(saved, r.Base))), nil
	case "markdown", "text":
		return r.text(name, savedProse(saved, r)), nil
	case "csv":
		return r.file(name, func(w io.Writer) error { return savedCSV(w, saved) }), nil
	}
	results := make([]json.RawMessage, len(saved.Sections))
	for i, section := range saved.Sections {
		results[i] = section.Result
	}
	encoded, err := json.Marshal(map[string]any{
		"id": saved.ID, "link": "/r/" + saved.ID, "title": saved.Title, "notes": saved.Notes, "links": saved.Links,
		"created": saved.Created, "version": saved.Version, "results": results,
	})
	return r.text(name, string(encoded)+"\n"), err
}

func savedProse(saved *store.Report, r Request) string {
	origin := fmt.Sprintf("Computed by Ulpscope %s on %s.", saved.Version, saved.Created.Format(time.DateOnly))
	paragraphs := []string{report.Printable(TitleOr(saved.Title)), report.Printable(origin), report.Printable(saved.Notes)}
	if r.Output == "markdown" {
		paragraphs = []string{
			"# " + report.EscapeMarkdown(TitleOr(saved.Title)),
			report.EscapeMarkdown(origin),
			report.NotesMarkdown(saved.Notes),
		}
	}
	for _, section := range saved.Sections {
		text := section.Document.Text(r.Site)
		if r.Output == "markdown" {
			text = section.Document.Markdown(2, r.Base)
		}
		paragraphs = append(paragraphs, strings.TrimSuffix(text, "\n"))
	}
	return strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n") + "\n"
}

func savedCSV(w io.Writer, saved *store.Report) error {
	head := report.Table{Columns: []report.Column{{Key: "title"}, {Key: "notes"}, {Key: "version"}}}
	head.Add(saved.Title, saved.Notes, saved.Version)
	if err := head.WriteCSV(w); err != nil {
		return err
	}
	for _, section := range saved.Sections {
		parsed, err := numbers(section)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(w, "\n"); err != nil {
			return err
		}
		if err := parsed.WriteCSV(w); err != nil {
			return err
		}
	}
	return nil
}

// savedPart returns one chart or table, which As names as templates.PartName does.
func savedPart(saved *store.Report, r Request) (tool.File, error) {
	var names []string
	for i, section := range saved.Sections {
		for _, printed := range section.Document.Sections {
			for _, part := range printed.Parts {
				if templates.PartOutput(part) != r.Output {
					continue
				}
				if name := templates.PartName(i, part); name != r.As {
					names = append(names, name)
					continue
				}
				name := "report-" + saved.ID + "-" + r.As
				if r.Output == "svg" {
					return r.text(name, styled(inlineSVG(part.SVG))), nil
				}
				parsed, err := numbers(section)
				return r.file(name, func(w io.Writer) error { return parsed.WriteTableCSV(w, part.ID) }), err
			}
		}
	}
	return tool.File{}, tool.Invalid("as", "This report has no %s to write as %s. Use %s.", number.Quote(r.As), r.Output, cmp.Or(show.List(names, "or"), "output=html"))
}
