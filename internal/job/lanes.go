package job

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	headStart = 15 * time.Millisecond  // most jobs end within it, so they run in order of arrival, without yielding
	longAfter = 100 * time.Millisecond // a job that has run this long must take turns
	turn      = 10 * time.Millisecond
	// longestWait is how long a long job stands aside for short ones, so that it still advances and sends frames.
	longestWait = 80 * time.Millisecond
)

// lanes rations the processor among long jobs. Each books a turn in the lane that is free soonest and sleeps until it
// comes. A turn ends by the clock, so a job that blocks in its turn holds nobody up.
type lanes struct {
	mu       sync.Mutex
	freeAt   []time.Time
	long     int
	mostLong int
	short    atomic.Int32
	// starting holds a token for each job in its head start. Were all to start at once, a crowd would make each of them long.
	starting chan struct{}
}

func newLanes(count, mostLong int) *lanes {
	return &lanes{freeAt: make([]time.Time, count), mostLong: mostLong, starting: make(chan struct{}, count)}
}

// runner is one job's place in the lanes.
type runner struct {
	lanes   *lanes
	started time.Time
	// These end its head start and its time as a short job. Timers call them, so a job that blocks holds nobody up.
	endHeadStart, endShort func()

	mu                 sync.Mutex
	isLong, left       bool
	turnStart, turnEnd time.Time
	waitEnd            time.Time
	queued             time.Duration
}

// enter waits for a job's turn to start.
func (l *lanes) enter(ctx context.Context) (*runner, error) {
	l.short.Add(1)
	select {
	case l.starting <- struct{}{}:
	case <-ctx.Done():
		l.short.Add(-1)
		return nil, context.Cause(ctx)
	}
	return &runner{
		lanes:        l,
		started:      time.Now(),
		endHeadStart: onceWithin(headStart, func() { <-l.starting }),
		endShort:     onceWithin(longAfter, func() { l.short.Add(-1) }),
	}, nil
}

// onceWithin runs action once: when the returned function is called, or after the delay if that is sooner.
func onceWithin(delay time.Duration, action func()) func() {
	timer := time.AfterFunc(delay, action)
	return func() {
		if timer.Stop() {
			action()
		}
	}
}

func (r *runner) leave() {
	r.endHeadStart()
	r.endShort()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.left = true
	if r.isLong {
		r.lanes.mu.Lock()
		r.lanes.long--
		r.lanes.mu.Unlock()
	}
}

// yield waits for the job's turn. It reports false if there is no room for another long job.
func (r *runner) yield(ctx context.Context) bool {
	now := time.Now()
	if age := now.Sub(r.started); age < longAfter {
		if age >= headStart {
			runtime.Gosched()
		}
		return true
	}
	start, admitted := r.book(now)
	if !admitted {
		return false
	}
	runtime.Gosched()
	for ctx.Err() == nil {
		untilTurn := time.Until(start)
		standsAside := r.lanes.short.Load() > 0 && time.Since(now) < longestWait
		if untilTurn <= 0 && !standsAside {
			break
		}
		time.Sleep(min(max(untilTurn, time.Millisecond), turn))
	}
	r.noteWait(now)
	return true
}

// noteWait adds the time since from to the job's waits. Its goroutines may wait at once, and that counts once.
func (r *runner) noteWait(from time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	r.queued += min(now.Sub(from), now.Sub(r.waitEnd))
	r.waitEnd = now
}

func (r *runner) book(now time.Time) (start time.Time, admitted bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if now.Before(r.turnEnd) || r.left {
		return r.turnStart, true
	}
	l := r.lanes
	l.mu.Lock()
	defer l.mu.Unlock()
	if !r.isLong {
		if l.long >= l.mostLong {
			return now, false
		}
		l.long++
		r.endShort()
		r.isLong = true
	}
	lane := slices.Index(l.freeAt, slices.MinFunc(l.freeAt, time.Time.Compare))
	r.turnStart = now
	if l.freeAt[lane].After(now) {
		r.turnStart = l.freeAt[lane]
	}
	r.turnEnd = r.turnStart.Add(turn)
	l.freeAt[lane] = r.turnEnd
	return r.turnStart, true
}

// worked returns how long the job has run, less its waits for a turn.
func (r *runner) worked() time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	return time.Since(r.started) - r.queued
}
