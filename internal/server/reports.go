package server

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-chi/chi/v5"

	"ulpscope/internal/analysis"
	"ulpscope/internal/export"
	"ulpscope/internal/recheck"
	"ulpscope/internal/store"
	"ulpscope/internal/tool"
	"ulpscope/internal/version"
	"ulpscope/web/templates"
)

// Limits on a report.
const (
	mostSections   = 50
	mostTitle      = 300
	mostNotes      = 20_000
	mostReportBody = 4 << 20
)

type draft struct {
	Title string   `json:"title"`
	Notes string   `json:"notes"`
	Links []string `json:"links"`
}

func readDraftBody(r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(r.Body, mostReportBody+1))
	if len(body) > mostReportBody {
		return nil, tool.TooLarge("", "A report's title, notes and links may take at most 4 MiB. Split it into several reports.")
	}
	if err != nil {
		return nil, tool.Invalid("", "The request was cut short. Send it again.")
	}
	return body, nil
}

func (s *Server) saveJSON(w http.ResponseWriter, r *http.Request) error {
	body, err := readDraftBody(r)
	if err != nil {
		return err
	}
	var d draft
	if json.Unmarshal(body, &d) != nil {
		return tool.Invalid("links", `The body is not a report. Send JSON like {"title":"…","notes":"…","links":["/quantize?bits=8"]}.`)
	}
	id, err := s.save(r.Context(), d)
	if err == nil {
		writeJSON(w, http.StatusOK, map[string]string{"id": id, "link": "/r/" + id})
	}
	return err
}

// saveForm is saveJSON for a page without JavaScript. A refusal comes back with the draft still in the form.
func (s *Server) saveForm(w http.ResponseWriter, r *http.Request) error {
	body, err := readDraftBody(r)
	if err != nil {
		return err
	}
	form, _ := url.ParseQuery(string(body))
	d := draft{form.Get("title"), strings.ReplaceAll(form.Get("notes"), "\r\n", "\n"), strings.FieldsFunc(form.Get("links"), func(c rune) bool { return c == '\n' || c == '\r' })}
	id, err := s.save(r.Context(), d)
	if err != nil {
		return s.renderDraft(w, r, templates.Draft{Title: d.Title, Notes: d.Notes, Links: d.Links, Err: tool.AsError(err)})
	}
	http.Redirect(w, r, "/r/"+id, http.StatusSeeOther)
	return nil
}

func (d draft) check() error {
	switch {
	case utf8.RuneCountInString(d.Title) > mostTitle:
		return tool.Invalid("title", "A title may have at most %d characters. Move the rest to the notes.", mostTitle)
	case utf8.RuneCountInString(d.Notes) > mostNotes:
		return tool.Invalid("notes", "Notes may have at most 20,000 characters. Shorten them.")
	case len(d.Links) == 0:
		return tool.Invalid("links", "A report needs at least one result. Add a tool's link, such as /quantize?bits=8.")
	case len(d.Links) > mostSections:
		return tool.Invalid("links", "A report may hold at most %d results. Split it in two.", mostSections)
	}
	return nil
}

func (s *Server) save(ctx context.Context, d draft) (id string, err error) {
	if err := d.check(); err != nil {
		return "", err
	}
	all := make([]tool.Args, len(d.Links))
	for i, link := range d.Links { // every link is checked before any is computed
		if all[i], err = analysis.ParseLink(link); err != nil {
			return "", blameLink(i, err)
		}
	}
	saved := &store.Report{Title: d.Title, Notes: d.Notes, Links: d.Links, Created: time.Now().UTC().Truncate(time.Second), Version: version.String()}
	for i, args := range all {
		result, err := s.pool.Compute(ctx, args)
		if err != nil {
			return "", blameLink(i, err)
		}
		section, err := export.Section(result)
		if err != nil {
			return "", err
		}
		saved.Sections, saved.Uploads = append(saved.Sections, section), append(saved.Uploads, args.Uploads()...)
	}
	slices.Sort(saved.Uploads)
	saved.Uploads = slices.Compact(saved.Uploads)
	err = s.Store.Save(saved)
	return saved.ID, err
}

func blameLink(index int, err error) error {
	refusal := tool.AsError(err)
	if refusal.Code == tool.CodeBusy || refusal.Code == tool.CodeInternal {
		return err
	}
	return tool.Invalid("links", "Result %d cannot be computed. %s", index+1, refusal.Message)
}

func (s *Server) reportsPage(w http.ResponseWriter, r *http.Request) error {
	query := tool.ParseQuery(r.URL.RawQuery)
	var d templates.Draft
	if id := query.Get("from"); id != "" {
		saved, err := s.Store.Report(id)
		if err != nil {
			return err
		}
		d = templates.Draft{Title: saved.Title, Notes: saved.Notes, From: id}
		for _, section := range saved.Sections {
			d.Links, d.Verdicts = append(d.Links, section.Document.Link), append(d.Verdicts, section.Document.Verdict)
		}
	}
	if link := query.Get("add"); link != "" {
		d.Links = append(d.Links, link)
	}
	return s.renderDraft(w, r, d)
}

func (s *Server) renderDraft(w http.ResponseWriter, r *http.Request, d templates.Draft) error {
	page := templates.Page{Title: "Reports", Description: "Collect results into a report with a permanent link.", Current: "Reports"}
	return render(w, r, s.statusOf(w, d.Err), templates.ReportsPage(page, d))
}

func (s *Server) savedPage(w http.ResponseWriter, r *http.Request) error {
	saved, err := s.Store.Report(chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	var outcome *recheck.Outcome
	if tool.ParseQuery(r.URL.RawQuery).Get("recheck") == "true" {
		if outcome, err = recheck.Run(r.Context(), saved, s.pool.Compute); err != nil {
			return err
		}
	}
	page := templates.Page{Title: export.Title(saved), Current: "Reports", Path: "/r/" + saved.ID, Origin: s.publicOrigin(), Exports: "/api/v1/reports/" + saved.ID}
	if len(saved.Sections) > 0 {
		page.Description = saved.Sections[0].Document.Verdict
	}
	paper := export.Paper(saved, "")
	paper.Exports = page.Exports
	return render(w, r, http.StatusOK, templates.SavedPage(page, saved.ID, paper, outcome))
}

func (s *Server) savedReport(w http.ResponseWriter, r *http.Request) error {
	request, err := export.RequestOf(r.URL.RawQuery, s.linkBase(r))
	if err != nil {
		return err
	}
	saved, err := s.Store.Report(chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	file, err := export.Saved(saved, request)
	if err != nil {
		return err
	}
	return sendFile(w, file)
}

func (s *Server) recheckReport(w http.ResponseWriter, r *http.Request) error {
	saved, err := s.Store.Report(chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	outcome, err := recheck.Run(r.Context(), saved, s.pool.Compute)
	if err == nil {
		writeJSON(w, http.StatusOK, outcome)
	}
	return err
}
