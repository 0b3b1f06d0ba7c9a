// Package job runs tools for the server: identical requests share one computation, long ones take turns and
// yield to short ones, work stops when its last client leaves, and recent results are cached.
package job

import (
	"context"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// Limits bound what a Pool takes on.
type Limits struct {
	MaxTime  time.Duration // of one computation
	MaxJobs  int           // at once
	MaxLong  int           // of those that outlast a tenth of a second
	Results  int64         // bytes of cached reports
	MemoSize int64         // bytes of the tools' own memo
	Reading  int64         // bytes of uploads that jobs work on at once, since their memory grows with those
}

// DefaultLimits suit a classroom on two cores and 256 MiB.
var DefaultLimits = Limits{
	MaxTime: time.Minute, MaxJobs: 1024, MaxLong: 48,
	Results: 10 << 20, MemoSize: 64 << 20, Reading: 512 << 20,
}

// worthKeeping is the least work whose report is cached. Most of a slider's reports take less, and are never asked for again.
const worthKeeping = 3 * time.Millisecond

// ErrBusy is the answer past capacity.
var ErrBusy = tool.Errorf(tool.CodeBusy, "", "The server is busy with other people's work. Try again in a few seconds.")

// Pool runs tools.
type Pool struct {
	// Site is the tools' tool.Env.Site.
	Site string
	// Breathe, if set, replaces taking turns. With one thread, work must instead stop now and then for messages.
	Breathe func()

	limits  Limits
	open    Opener
	results tiers
	memo    *Memo
	lanes   *lanes
	reading *semaphore.Weighted

	mu      sync.Mutex
	jobs    map[string]*job // by link
	running int
}

// NewPool returns a pool whose tools read uploads through open.
func NewPool(open Opener, limits Limits) *Pool {
	return &Pool{
		limits: limits, open: open, jobs: map[string]*job{},
		results: newTiers(limits.Results, unseenInReport), memo: NewMemo(limits.MemoSize),
		lanes:   newLanes(runtime.GOMAXPROCS(0), limits.MaxLong),
		reading: semaphore.NewWeighted(limits.Reading),
	}
}

// State is how far a job has come.
type State struct {
	Report   *report.Report // partial until Done; nil before the first frame and with an Err
	Progress float64
	Done     bool
	Err      error
}

// job is one computation and those who wait for it. The pool's lock guards it.
type job struct {
	link    string
	cancel  context.CancelFunc
	state   State
	watches map[*Watch]struct{}
}

// Watch is one client's interest in a job. It must be closed.
type Watch struct {
	// Changed is signalled when State has something new.
	Changed chan struct{}
	pool    *Pool
	job     *job
	args    tool.Args
	frames  bool
}

// Watch starts the job for args, or joins it. Partial reports are built only while some watch wants frames.
func (p *Pool) Watch(args tool.Args, frames bool) *Watch {
	w := &Watch{Changed: make(chan struct{}, 1), pool: p, args: args, frames: frames}
	link := args.Link()
	p.mu.Lock()
	defer p.mu.Unlock()
	if result, ok := p.results.get(link); ok {
		w.job = &job{state: State{Report: result.(*report.Report), Progress: 1, Done: true}}
	} else if w.job = p.jobs[link]; w.job != nil {
		w.job.watches[w] = struct{}{}
	} else if p.running >= p.limits.MaxJobs {
		w.job = &job{state: State{Done: true, Err: ErrBusy}}
	} else {
		ctx, cancel := context.WithCancel(context.Background())
		w.job = &job{link: link, cancel: cancel, watches: map[*Watch]struct{}{w: {}}}
		p.jobs[link] = w.job
		p.running++
		go p.run(ctx, w.job, args)
	}
	if w.job.state.Done || w.job.state.Report != nil {
		w.Changed <- struct{}{}
	}
	return w
}

// State returns the job's newest state, with the report annotated for this client's arguments.
func (w *Watch) State() State {
	w.pool.mu.Lock()
	state := w.job.state
	w.pool.mu.Unlock()
	if state.Report != nil {
		state.Report = w.args.Annotate(state.Report)
	}
	return state
}

// Await returns the state when the job is done, or as it stands when ctx ends.
func (w *Watch) Await(ctx context.Context) State {
	for {
		select {
		case <-w.Changed:
			if state := w.State(); state.Done {
				return state
			}
		case <-ctx.Done():
			return w.State()
		}
	}
}

// Close ends the interest, and the job if nobody else watches it. It does nothing on a nil Watch.
func (w *Watch) Close() {
	if w == nil {
		return
	}
	w.pool.mu.Lock()
	defer w.pool.mu.Unlock()
	delete(w.job.watches, w)
	if len(w.job.watches) == 0 && w.pool.jobs[w.job.link] == w.job {
		delete(w.pool.jobs, w.job.link)
		w.job.cancel()
	}
}

// Compute returns the final report for args.
func (p *Pool) Compute(ctx context.Context, args tool.Args) (*report.Report, error) {
	watch := p.Watch(args, false)
	defer watch.Close()
	state := watch.Await(ctx)
	if !state.Done {
		return nil, context.Cause(ctx)
	}
	return state.Report, state.Err
}

// Download makes a tool's file under the same limits as a job, and hands it to send while its uploads are open.
func (p *Pool) Download(ctx context.Context, args tool.Args, as string, send func(tool.File) error) error {
	p.mu.Lock()
	full := p.running >= p.limits.MaxJobs
	p.running++
	p.mu.Unlock()
	defer p.finished()
	if full {
		return ErrBusy
	}
	return p.execute(ctx, args, func(e *execution) error {
		file, err := args.Tool.Download(e.ctx, args, e.env(func(float64, func() *report.Report) {}), as)
		if err != nil {
			return err
		}
		e.deadline.Stop() // sending takes as long as the client's link needs
		return send(file)
	})
}

// RunFirst runs brief work that someone is waiting for, such as drawing an answer. Long jobs stand aside for it.
// It queues with the jobs that are starting, so that it cannot make those seem long, and is skipped if ctx ends first.
func (p *Pool) RunFirst(ctx context.Context, work func()) {
	if runner, err := p.lanes.enter(ctx); err == nil {
		defer runner.leave()
		work()
	}
}

// Running returns how many computations are under way.
func (p *Pool) Running() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.running
}

func (p *Pool) finished() {
	p.mu.Lock()
	p.running--
	p.mu.Unlock()
}

func (p *Pool) run(ctx context.Context, j *job, args tool.Args) {
	defer p.finished()
	defer j.cancel()
	var result *report.Report
	var took time.Duration
	// The clocks start after the queue. Else a backlog would make every job draw partial frames and fill the cache.
	err := p.execute(ctx, args, func(e *execution) (err error) {
		publishFrame := p.framer(j)
		env := e.env(func(done float64, build func() *report.Report) {
			e.project(done)
			publishFrame(done, build)
		})
		result, err = args.Tool.Run(e.ctx, args, env)
		took = e.runner.worked()
		return err
	})
	state := State{Done: true, Err: err}
	if err == nil {
		state.Report, state.Progress = result, 1
		if took >= worthKeeping {
			p.results.put(j.link, result, took)
		}
	}
	p.publish(j, state)
}

// framer returns a Progress that builds the first frame at once, as people see it, and then about 15 a second.
func (p *Pool) framer(j *job) progress {
	const first, every = 30 * time.Millisecond, 65 * time.Millisecond
	due := time.Now().Add(first)
	var latest *report.Report
	return func(done float64, build func() *report.Report) {
		now := time.Now()
		if now.Before(due) || !p.wantsFrames(j) {
			return
		}
		if build != nil {
			latest = build()
		}
		due = now.Add(max(every, 3*time.Since(now))) // frames may not crowd out the work
		p.publish(j, State{Report: latest, Progress: max(0, min(done, 1))})
	}
}

func (p *Pool) wantsFrames(j *job) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for watch := range j.watches {
		if watch.frames {
			return true
		}
	}
	return false
}

func (p *Pool) publish(j *job, state State) {
	p.mu.Lock()
	defer p.mu.Unlock()
	j.state = state
	if state.Done && p.jobs[j.link] == j {
		delete(p.jobs, j.link)
	}
	for watch := range j.watches {
		select {
		case watch.Changed <- struct{}{}:
		default:
		}
	}
}
