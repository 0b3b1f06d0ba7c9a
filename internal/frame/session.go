package frame

import (
	"bytes"
	"context"
	"io"
	"sync"

	"ulpscope/internal/job"
	"ulpscope/web/templates"
)

const mostSlots = 64

// Session serves one page, for as long as its context lasts.
type Session struct {
	ctx     context.Context
	pool    *job.Pool
	send    func(Frame)
	workers sync.WaitGroup
	page    templates.Kept // for the slot without a name, which is a tool's whole page

	mu    sync.Mutex
	slots map[string]*slot // those with work to do
}

// NewSession returns a session that hands its frames to send, from several goroutines at once.
func NewSession(ctx context.Context, pool *job.Pool, send func(Frame)) *Session {
	return &Session{ctx: ctx, pool: pool, send: send, page: templates.Kept{}, slots: map[string]*slot{}}
}

// Receive takes one message from the page.
func (s *Session) Receive(message io.Reader) {
	req, err := Read(message)
	switch {
	case err != nil:
	case req.Cancel || req.Next:
		s.steer(req)
	default:
		err = s.enqueue(req)
	}
	if err != nil {
		s.send(req.refusal(err))
	}
}

// Wait returns once the context has ended and all work with it.
func (s *Session) Wait() { s.workers.Wait() }

// steer applies a Cancel or a Next to the request that it names.
func (s *Session) steer(req Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, sl := range s.slots {
		switch {
		case sl.waiting != nil && bytes.Equal(sl.waiting.ID, req.ID):
			sl.waiting.Cancel = sl.waiting.Cancel || req.Cancel
		case bytes.Equal(sl.serving, req.ID):
			sl.cancelled = sl.cancelled || req.Cancel
			sl.undrawn = false
		}
		sl.nudge()
	}
}

// enqueue hands a request to its slot, in place of any that is still waiting there.
func (s *Session) enqueue(req Request) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	sl := s.slots[req.Slot]
	if sl == nil {
		if len(s.slots) >= mostSlots {
			return job.ErrBusy
		}
		sl = &slot{Session: s, name: req.Slot, nudged: make(chan struct{}, 1)}
		if req.Slot == "" {
			sl.kept = s.page
		}
		s.slots[req.Slot] = sl
		s.workers.Go(sl.work)
	}
	sl.waiting = &req
	sl.nudge()
	return nil
}
