package server

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"ulpscope/internal/analysis"
	"ulpscope/internal/frame"
	"ulpscope/internal/job"
	"ulpscope/internal/report"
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
	page := templates.Page{
		Title: args.Tool.Question, Description: args.Tool.Summary, Current: string(args.Tool.Group),
		Path: args.Link(), Origin: s.publicOrigin(), Exports: "/api/v1" + args.Link(), Collectable: true,
	}
	if live.Report != nil {
		page.Description = live.Report.Verdict
	}
	return render(w, r, s.statusOf(w, live.Err), templates.ToolPage(page, live))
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
	return s.renderHome(w, r, "", nil)
}

func (s *Server) renderHome(w http.ResponseWriter, r *http.Request, pasted string, refusal *tool.Error) error {
	page := templates.Page{Description: "Quantization error, precision far from the origin and IEEE 754, right to the last bit."}
	return render(w, r, s.statusOf(w, refusal), templates.Home(page, s.homeCards(r.Context()), pasted, refusal))
}

// homeCards answers each tool's first example, once. A card whose answer cannot be had now stands without it.
func (s *Server) homeCards(ctx context.Context) []templates.Card {
	if cards := s.cards.Load(); cards != nil {
		return *cards
	}
	cards, whole := make([]templates.Card, len(analysis.Tools)), true
	watches := make([]*job.Watch, len(cards))
	for i, t := range analysis.Tools {
		args, _ := t.Parse("")
		watches[i] = s.pool.Watch(args, false)
		defer watches[i].Close()
	}
	for i, t := range analysis.Tools {
		cards[i] = templates.Card{Tool: t, Verdict: t.Summary}
		result := watches[i].Await(ctx).Report
		if result == nil || ctx.Err() != nil {
			whole = false
			continue
		}
		cards[i].Verdict = result.Verdict
		charts := result.Charts()
		if cover := slices.IndexFunc(charts, func(c report.Chart) bool { return c.ID == t.Cover }); cover >= 0 {
			cards[i].Figure = charts[cover].Figure
		}
	}
	if whole {
		s.cards.Store(&cards)
	}
	return cards
}
