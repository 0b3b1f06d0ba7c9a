package frame

import (
	"encoding/json"
	"time"

	"ulpscope/internal/job"
	"ulpscope/internal/tool"
	"ulpscope/web/templates"
)

// firstFrameGrace is how long a superseded job may take to deliver its first frame. Cancelling on every
// keystroke would starve the chart, and waiting for ever would starve the newest request.
const firstFrameGrace = 200 * time.Millisecond

// slot serves one live figure's requests, newest only. The session's lock guards its fields.
type slot struct {
	*Session
	name      string
	kept      templates.Kept // nil for a lesson's figure, which has few fields
	nudged    chan struct{}
	waiting   *Request
	serving   json.RawMessage
	cancelled bool
	undrawn   bool // a paced client has a partial frame that it has not drawn yet
}

func (sl *slot) nudge() {
	select {
	case sl.nudged <- struct{}{}:
	default:
	}
}

func (sl *slot) work() {
	var watch *job.Watch
	defer func() { watch.Close() }()
	for req := sl.take(); req != nil; req = sl.take() {
		args, err := req.args()
		previous := watch
		watch = nil
		if err == nil && !req.Cancel {
			watch = sl.pool.Watch(args, true)
		}
		previous.Close() // only now, so that asking for the same job again does not restart it
		if watch == nil {
			sl.send(req.draw(sl.ctx, args, job.State{Done: true, Err: err}, err == nil, sl.kept))
		} else {
			sl.follow(req, args, watch)
		}
	}
}

// take returns the waiting request. With none, it retires the slot.
func (sl *slot) take() *Request {
	sl.mu.Lock()
	defer sl.mu.Unlock()
	req := sl.waiting
	if req == nil || sl.ctx.Err() != nil {
		delete(sl.slots, sl.name)
		return nil
	}
	sl.waiting = nil
	sl.serving = req.ID
	sl.cancelled, sl.undrawn = false, false
	return req
}

// follow delivers a job's frames until it is done, stopped or superseded.
func (sl *slot) follow(req *Request, args tool.Args, watch *job.Watch) {
	grace := time.NewTimer(firstFrameGrace)
	defer grace.Stop()
	var hasNews, mayDrop bool
	var restUntil time.Time
	for {
		select {
		case <-watch.Changed:
			hasNews = true
		case <-grace.C:
			mayDrop = true
		case <-sl.nudged:
		case <-sl.ctx.Done():
			return
		}
		sl.mu.Lock()
		cancelled, undrawn := sl.cancelled, sl.undrawn
		sl.mu.Unlock()

		if hasNews || cancelled {
			state := watch.State()
			if cancelled || state.Done {
				watch.Close()
				sl.deliver(req, args, state, !state.Done)
				return
			}
			if started := time.Now(); !undrawn && started.After(restUntil) {
				sl.deliver(req, args, state, false)
				restUntil = time.Now().Add(2 * time.Since(started)) // drawing may not crowd out the work
				hasNews, mayDrop = false, true
			}
		}
		if mayDrop && sl.isSuperseded() {
			return
		}
	}
}

func (sl *slot) isSuperseded() bool {
	sl.mu.Lock()
	defer sl.mu.Unlock()
	return sl.waiting != nil
}

func (sl *slot) deliver(req *Request, args tool.Args, state job.State, stopped bool) {
	var reply Frame
	sl.pool.RunFirst(sl.ctx, func() { reply = req.draw(sl.ctx, args, state, stopped, sl.kept) })
	sl.mu.Lock()
	sl.undrawn = req.Paced
	sl.mu.Unlock()
	if sl.ctx.Err() == nil {
		sl.send(reply)
	}
}
