package server

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"ulpscope/internal/analysis"
	"ulpscope/internal/export"
	"ulpscope/internal/reference"
	"ulpscope/internal/tool"
)

func argsOf(r *http.Request) (tool.Args, error) {
	return analysis.Parse(chi.URLParam(r, "tool"), r.URL.RawQuery)
}

func (s *Server) result(w http.ResponseWriter, r *http.Request) error {
	send := func(file tool.File) error { return sendFile(w, file) }
	return export.SendResult(r.Context(), s.pool, chi.URLParam(r, "tool"), r.URL.RawQuery, s.linkBase(r), send)
}

func (s *Server) download(w http.ResponseWriter, r *http.Request) error {
	send := func(file tool.File) error { return sendFile(w, file) }
	return export.SendDownload(r.Context(), s.pool, chi.URLParam(r, "tool"), r.URL.RawQuery, send)
}

func listTools(w http.ResponseWriter, _ *http.Request) error {
	writeJSON(w, http.StatusOK, map[string]any{"tools": reference.Tools()})
	return nil
}

func describeAPI(w http.ResponseWriter, _ *http.Request) error {
	writeJSON(w, http.StatusOK, reference.OpenAPI())
	return nil
}
