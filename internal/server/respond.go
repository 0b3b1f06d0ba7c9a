package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"mime"
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"ulpscope/internal/job"
	"ulpscope/internal/number"
	"ulpscope/internal/tool"
	"ulpscope/web/templates"
)

type refusalKind struct {
	status  int
	heading string
}

var refusalKinds = map[string]refusalKind{
	tool.CodeNotFound: {http.StatusNotFound, "That is not here."},
	tool.CodeTooLarge: {http.StatusRequestEntityTooLarge, "That is too large."},
	tool.CodeBusy:     {http.StatusTooManyRequests, "The server is busy."},
	tool.CodeRefused:  {http.StatusForbidden, "That request was refused."},
	tool.CodeDamaged:  {http.StatusUnprocessableEntity, "That file is damaged."},
	tool.CodeNewer:    {http.StatusUnprocessableEntity, "That needs a newer Ulpscope."},
	tool.CodeStorage:  {http.StatusInsufficientStorage, "The data folder has a problem."},
	tool.CodeInternal: {http.StatusInternalServerError, "Something went wrong."},
}

func kindOf(refusal *tool.Error) refusalKind {
	return cmp.Or(refusalKinds[refusal.Code], refusalKind{http.StatusBadRequest, "That input needs a change."})
}

// handle lets a handler return its refusal.
func (s *Server) handle(handler func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := handler(w, r)
		if err != nil && w.Header().Get("Content-Disposition") != "" {
			s.Log.Warn("download failed", "path", r.URL.Path, "error", err)
			panic(http.ErrAbortHandler) // breaks the connection, so that a cut file cannot pass for a whole one
		}
		if err != nil {
			s.refuse(w, r, err)
		}
	}
}

// refuse answers in JSON on the doors for programs, and with a page elsewhere.
func (s *Server) refuse(w http.ResponseWriter, r *http.Request, err error) {
	if _, worded := errors.AsType[*tool.Error](err); !worded && r.Context().Err() != nil {
		err = job.ErrBusy // the client has left, or the server is stopping
	}
	refusal := tool.AsError(err)
	status := s.statusOf(w, refusal)
	if strings.HasPrefix(r.URL.Path, "/api/") || r.URL.Path == "/frame" || r.URL.Path == "/ws" {
		writeJSON(w, status, map[string]any{"error": refusal})
		return
	}
	_ = render(w, r, status, templates.ErrorPage(s.pages.Host, kindOf(refusal).heading, refusal))
}

// statusOf returns a refusal's status, sets the headers that go with it, and logs it if the fault is the server's.
func (s *Server) statusOf(w http.ResponseWriter, refusal *tool.Error) int {
	if refusal == nil {
		return http.StatusOK
	}
	status := kindOf(refusal).status
	if status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "2")
	}
	if status >= http.StatusInternalServerError {
		s.Log.Error("request failed", "code", refusal.Code, "message", refusal.Message)
	}
	return status
}

func (s *Server) notFound(w http.ResponseWriter, r *http.Request) {
	const message = "There is nothing at %s. The home page lists the tools, and /api/v1/openapi.json the routes."
	s.refuse(w, r, tool.Errorf(tool.CodeNotFound, "", message, number.Quote(r.URL.Path)))
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // a client that has left needs no answer
}

// render draws the whole page before it sends any, so that a failure can still be answered.
func render(w http.ResponseWriter, r *http.Request, status int, page templ.Component) error {
	html, err := templates.HTML(r.Context(), page)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = w.Write([]byte(html))
	return nil
}

// sendFile sends anything but JSON as an attachment. Exports carry their own styles, and never a script.
func sendFile(w http.ResponseWriter, file tool.File) error {
	w.Header().Set("Content-Type", file.ContentType)
	if file.ContentType != "application/json" {
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.Name}))
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox")
	}
	return file.Write(w)
}
