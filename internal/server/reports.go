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

	"github.com/go-chi/chi/v5"

	"ulpscope/internal/analysis"
	"ulpscope/internal/export"
	"ulpscope/internal/pages"
	"ulpscope/internal/recheck"
	"ulpscope/internal/store"
	"ulpscope/internal/tool"
	"ulpscope/internal/version"
	"ulpscope/web/templates"
)

func readDraftBody(r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(r.Body, pages.MostReportBytes+1))
	if len(body) > pages.MostReportBytes {
		return nil, pages.ErrReportTooLarge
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
	var d pages.Draft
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
	d := pages.Draft{
		Title: form.Get("title"),
		Notes: strings.ReplaceAll(form.Get("notes"), "\r\n", "\n"),
		Links: strings.FieldsFunc(form.Get("links"), func(c rune) bool { return c == '\n' || c == '\r' }),
	}
	id, err := s.save(r.Context(), d)
	if err != nil {
		return s.renderDraft(w, r, templates.Draft{Title: d.Title, Notes: d.Notes, Links: d.Links, Err: tool.AsError(err)})
	}
	http.Redirect(w, r, "/r/"+id, http.StatusSeeOther)
	return nil
}

func (s *Server) save(ctx context.Context, d pages.Draft) (id string, err error) {
	if err := d.Check(); err != nil {
		return "", err
	}
	all := make([]tool.Args, len(d.Links))
	for i, link := range d.Links { // every link is checked before any is computed
		if all[i], err = analysis.ParseLink(link); err != nil {
			return "", blameLink(i, err)
		}
	}
	saved := &store.Report{
		Title: d.Title, Notes: d.Notes, Links: d.Links,
		Created: time.Now().UTC().Truncate(time.Second), Version: version.String(),
	}
	for i, args := range all {
		result, err := s.pool.Compute(ctx, args)
		if err != nil {
			return "", blameLink(i, err)
		}
		section, err := export.Section(result)
		if err != nil {
			return "", err
		}
		saved.Sections = append(saved.Sections, section)
		saved.Uploads = append(saved.Uploads, args.Uploads()...)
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
			d.Links = append(d.Links, section.Document.Link)
			d.Verdicts = append(d.Verdicts, section.Document.Verdict)
		}
	}
	if link := query.Get("add"); link != "" {
		d.Links = append(d.Links, link)
	}
	return s.renderDraft(w, r, d)
}

func (s *Server) renderDraft(w http.ResponseWriter, r *http.Request, d templates.Draft) error {
	return render(w, r, s.statusOf(w, d.Err), s.pages.Reports(d))
}

func (s *Server) sharedPage(w http.ResponseWriter, r *http.Request) error {
	return render(w, r, http.StatusOK, s.pages.SharedPage())
}

// shared draws the report whose link's fragment is the body. Nothing is stored.
func (s *Server) shared(w http.ResponseWriter, r *http.Request) error {
	fragment, err := readDraftBody(r)
	if err != nil {
		return err
	}
	paper, err := s.pages.Shared(r.Context(), string(fragment))
	if err != nil {
		return err
	}
	return render(w, r, http.StatusOK, paper)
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
	page := templates.Page{
		Title: export.TitleOr(saved.Title), Current: "Reports", Path: "/r/" + saved.ID, Exports: "/api/v1/reports/" + saved.ID, Host: s.pages.Host,
	}
	page.Origin = s.publicOrigin() // only this server has the report, whatever site other links point at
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
