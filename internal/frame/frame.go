package frame

import (
	"context"
	"encoding/json"

	"github.com/a-h/templ"

	"ulpscope/internal/job"
	"ulpscope/internal/tool"
	"ulpscope/web/templates"
)

// Frame is a reply to a Request.
type Frame struct {
	ID       json.RawMessage `json:"id"`
	Slot     string          `json:"slot,omitempty"`
	Progress float64         `json:"progress"`
	Done     bool            `json:"done"`
	Stopped  bool            `json:"stopped,omitempty"`
	Link     string          `json:"link,omitempty"`
	Error    *tool.Error     `json:"error,omitempty"`
	HTML     string          `json:"html,omitempty"`
	Form     string          `json:"form,omitempty"`
	Problem  string          `json:"problem,omitempty"` // the error as HTML, if no field of Form shows it
}

// Last answers a request with its last frame alone, for a page whose socket is down.
func Last(ctx context.Context, pool *job.Pool, req Request) Frame {
	args, err := req.args()
	state := job.State{Progress: 1, Done: true, Err: err}
	if err == nil {
		state.Report, state.Err = pool.Compute(ctx, args)
	}
	return req.draw(ctx, args, state, false, nil)
}

// Live returns a job's state as the templates take it.
func Live(args tool.Args, query string, state job.State) templates.Live {
	live := templates.Live{Args: args, Query: query, Report: state.Report, Progress: state.Progress, Done: state.Done}
	if state.Err != nil {
		live.Err = tool.AsError(state.Err)
	}
	return live
}

func (req Request) refusal(err error) Frame {
	return Frame{ID: req.ID, Slot: req.Slot, Done: true, Error: tool.AsError(err)}
}

// draw draws a state, which is the last one if the job was stopped.
func (req Request) draw(ctx context.Context, args tool.Args, state job.State, stopped bool, kept templates.Kept) Frame {
	if args.Tool == nil {
		return req.refusal(state.Err)
	}
	live := Live(args, req.Query, state)
	live.Width = templates.ClampWidth(req.Width)
	live.Stopped = stopped
	live.Slot = req.Slot
	live.Sections = req.Sections
	live.Fields = req.Fields
	live.Unfolded = req.Unfolded
	live.Kept = kept
	live.Deferring = !stopped // asking for a section of a stopped job would run it again

	reply := Frame{ID: req.ID, Slot: req.Slot, Progress: state.Progress, Done: state.Done || stopped, Stopped: stopped, Error: live.Err}
	var err error
	render := func(component templ.Component) (html string) {
		if err == nil {
			html, err = templates.HTML(ctx, component)
		}
		return html
	}
	if live.Err == nil || req.Blank {
		reply.HTML = render(templates.Result(live))
		reply.Link = args.Link()
	} else if req.Form && !live.ErrorHasField() {
		reply.Problem = render(templates.Problem(live.Err))
	}
	if req.Form {
		reply.Form = render(templates.Form(live))
	}
	if err != nil {
		return req.refusal(err)
	}
	return reply
}
