package pages

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/a-h/templ"

	"ulpscope/internal/analysis"
	"ulpscope/internal/export"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
	"ulpscope/internal/version"
	"ulpscope/web/templates"
)

// Limits on a report, saved or carried in a link.
const (
	MostReportBytes = 4 << 20
	mostResults     = 50
	mostTitle       = 300
	mostNotes       = 20_000
)

// ErrReportTooLarge is the refusal past MostReportBytes.
var ErrReportTooLarge = tool.TooLarge("", "A report's title, notes and links may take at most 4 MiB. Split it into several reports.")

// Draft is a report before it is computed.
type Draft struct {
	Title string   `json:"title"`
	Notes string   `json:"notes"`
	Links []string `json:"links"`
}

// Check refuses a draft that is empty or past a limit.
func (d Draft) Check() error {
	switch {
	case utf8.RuneCountInString(d.Title) > mostTitle:
		return tool.Invalid("title", "A title may have at most %d characters. Move the rest to the notes.", mostTitle)
	case utf8.RuneCountInString(d.Notes) > mostNotes:
		return tool.Invalid("notes", "Notes may have at most 20,000 characters. Shorten them.")
	case len(d.Links) == 0:
		return tool.Invalid("links", "A report needs at least one result. Add a tool's link, such as /quantize?bits=8.")
	case len(d.Links) > mostResults:
		return tool.Invalid("links", "A report may hold at most %d results. Split it in two.", mostResults)
	}
	return nil
}

// Reports returns the page on which a report is put together.
func (m Maker) Reports(draft templates.Draft) templ.Component {
	page := templates.Page{Title: "Reports", Description: "Collect results into a report with one link.", Current: "Reports", Host: m.Host}
	return templates.ReportsPage(page, draft)
}

// SharedPage returns the page that opens a report carried in a link.
func (m Maker) SharedPage() templ.Component {
	page := templates.Page{Title: "Shared report", Description: "A precision report, carried in its link.", Current: "Reports", Host: m.Host}
	return templates.SharedPage(page)
}

// Shared computes the report in the fragment of a /shared link: version=…&title=…&notes=…&link=…&link=….
// A result that cannot be had here says why, and the others still show.
func (m Maker) Shared(ctx context.Context, fragment string) (templ.Component, error) {
	const mostVersion = 40
	if len(fragment) > MostReportBytes {
		return nil, ErrReportTooLarge
	}
	fields, err := url.ParseQuery(strings.ToValidUTF8(fragment, ""))
	if err != nil || !fields.Has("link") || !fields.Has("version") {
		const message = "This link holds no whole report. Chat programs cut long links: ask for it again, as a file if need be."
		return nil, tool.Invalid("links", message)
	}
	draft := Draft{Title: fields.Get("title"), Notes: fields.Get("notes"), Links: fields["link"]}
	if err := draft.Check(); err != nil {
		return nil, err
	}
	paper := templates.Paper{Title: export.TitleOr(draft.Title), Notes: draft.Notes, Version: version.String()}
	for i, link := range draft.Links {
		document, err := m.document(ctx, link)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if err != nil {
			document.Verdict = fmt.Sprintf("Result %d cannot be shown here.", i+1)
			document.Detail = tool.AsError(err).Message
		}
		paper.Documents = append(paper.Documents, document)
	}
	madeWith := []rune(fields.Get("version"))
	return templates.Shared(paper, string(madeWith[:min(len(madeWith), mostVersion)])), nil
}

// document computes a link. With an error it still returns the link, if that names a tool.
func (m Maker) document(ctx context.Context, link string) (report.Document, error) {
	args, err := analysis.ParseLink(link)
	if args.Tool == nil {
		return report.Document{Link: "/"}, err
	}
	var result *report.Report
	if err == nil {
		result, err = m.Pool.Compute(ctx, args)
	}
	if err != nil {
		return report.Document{Link: args.Link()}, err
	}
	return export.Document(result), nil
}
