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
	args, err := argsOf(r)
	if err != nil {
		return err
	}
	request, err := export.RequestOf(r.URL.RawQuery, s.linkBase(r))
	if err != nil {
		return err
	}
	result, err := s.pool.Compute(r.Context(), args)
	if err != nil {
		return err
	}
	file, err := export.Result(result, args.Tool.Question, request)
	if err != nil {
		return err
	}
	return sendFile(w, file)
}

func (s *Server) download(w http.ResponseWriter, r *http.Request) error {
	args, err := argsOf(r)
	if err != nil {
		return err
	}
	as, err := export.DownloadType(args.Tool, r.URL.RawQuery)
	if err != nil {
		return err
	}
	return s.pool.Download(r.Context(), args, as, func(file tool.File) error { return sendFile(w, file) })
}

func listTools(w http.ResponseWriter, _ *http.Request) error {
	writeJSON(w, http.StatusOK, map[string]any{"tools": reference.Tools()})
	return nil
}

func describeAPI(w http.ResponseWriter, _ *http.Request) error {
	writeJSON(w, http.StatusOK, reference.OpenAPI())
	return nil
}
