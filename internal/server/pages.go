package server

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"ulpscope/internal/frame"
	"ulpscope/internal/job"
	"ulpscope/internal/pages"
	"ulpscope/internal/tool"
	"ulpscope/web/templates"
)

const (
	// patience is how long a page waits before it is sent with a partial result.
	patience = time.Second
	// handover is how long that job then runs on for the page's socket to join it.
	handover = 3 * time.Second
)

func (s *Server) toolPage(w http.ResponseWriter, r *http.Request) error {
	args, err := argsOf(r)
	if args.Tool == nil {
		return err
	}
	state := job.State{Done: true, Err: err}
	if err == nil {
		state = s.awaitForPage(r, args)
	}
	live := frame.Live(args, r.URL.RawQuery, state)
	live.Width = columnWidth(r)
	return render(w, r, s.statusOf(w, live.Err), s.pages.Tool(live))
}

func (s *Server) awaitForPage(r *http.Request, args tool.Args) job.State {
	if wait, _ := strconv.ParseBool(tool.ParseQuery(r.URL.RawQuery).Get("wait")); wait {
		result, err := s.pool.Compute(r.Context(), args)
		return job.State{Report: result, Progress: 1, Done: true, Err: err}
	}
	watch := s.pool.Watch(args, true)
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	state := watch.Await(ctx)
	if state.Done || r.Context().Err() != nil {
		watch.Close()
	} else {
		time.AfterFunc(handover, watch.Close)
	}
	return state
}

// columnWidth guesses the room that results have, from the last page that this browser measured. The socket corrects it.
func columnWidth(r *http.Request) float64 {
	if cookie, err := r.Cookie("ulpscope-width"); err == nil {
		if width, err := strconv.Atoi(cookie.Value); err == nil {
			return templates.ClampWidth(float64(width))
		}
	}
	if strings.Contains(r.UserAgent(), "Mobi") {
		return 358
	}
	return templates.DefaultWidth
}

func (s *Server) home(w http.ResponseWriter, r *http.Request) error {
	return render(w, r, http.StatusOK, s.pages.Home("", nil))
}

// open sends whatever was pasted or dropped on the home page to the page that understands it.
func (s *Server) open(w http.ResponseWriter, r *http.Request) error {
	link, err := pages.Open(r.URL.RawQuery, opener(s.Store))
	if err != nil {
		refusal := tool.AsError(err)
		pasted := strings.TrimSpace(tool.ParseQuery(r.URL.RawQuery).Get("text"))
		return render(w, r, s.statusOf(w, refusal), s.pages.Home(pasted, refusal))
	}
	http.Redirect(w, r, link, http.StatusSeeOther)
	return nil
}

func (s *Server) lessons(w http.ResponseWriter, r *http.Request) error {
	return render(w, r, http.StatusOK, s.pages.Lessons())
}

func (s *Server) lesson(w http.ResponseWriter, r *http.Request) error {
	page, err := s.pages.Lesson(r.Context(), chi.URLParam(r, "slug"), columnWidth(r))
	if err != nil {
		return err
	}
	return render(w, r, http.StatusOK, page)
}
