package job

import (
	"context"
	"sync"
	"time"
)

// Memo is a tool.Memo of bounded size.
type Memo struct {
	cache   tiers
	mu      sync.Mutex
	running map[any]*computation
}

type computation struct {
	finished chan struct{}
	value    any
	usable   bool
}

// NewMemo returns a Memo that holds about that many bytes.
func NewMemo(bytes int64) *Memo {
	return &Memo{cache: newTiers(bytes, unseenInMemo), running: map[any]*computation{}}
}

// Do implements tool.Memo. Work runs on its caller's context, so if it fails or that caller leaves, a waiter starts it anew.
func (m *Memo) Do(ctx context.Context, key any, compute func() (any, error)) (any, error) {
	for {
		m.mu.Lock()
		if value, ok := m.cache.get(key); ok {
			m.mu.Unlock()
			return value, nil
		}
		shared, waiting := m.running[key]
		if !waiting {
			shared = &computation{finished: make(chan struct{})}
			m.running[key] = shared
		}
		m.mu.Unlock()
		if !waiting {
			return m.lead(key, shared, compute)
		}
		select {
		case <-shared.finished:
			if shared.usable {
				return shared.value, nil
			}
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

func (m *Memo) lead(key any, shared *computation, compute func() (any, error)) (any, error) {
	defer func() {
		m.mu.Lock()
		delete(m.running, key)
		m.mu.Unlock()
		close(shared.finished)
	}()
	started := time.Now()
	value, err := compute()
	if err == nil {
		shared.value, shared.usable = value, true
		m.cache.put(key, value, time.Since(started))
	}
	return value, err
}
