package job

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"runtime/debug"
	"sync"
	"time"

	"ulpscope/internal/pace"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// execution is one run of a tool's code, with its clock and its open uploads.
type execution struct {
	pool     *Pool
	args     tool.Args
	ctx      context.Context
	stop     context.CancelCauseFunc
	runner   *runner
	deadline *time.Timer

	mu       sync.Mutex
	uploads  map[string]Upload
	reserved int64 // its share of the pool's memory for uploads
}

// progress is the type of tool.Env's Progress.
type progress = func(done float64, build func() *report.Report)

// execute runs work under the pool's limits, and turns a panic into an error.
func (p *Pool) execute(ctx context.Context, args tool.Args, work func(*execution) error) (err error) {
	runner, err := p.lanes.enter(ctx)
	if err != nil {
		return err
	}
	e := &execution{pool: p, args: args, runner: runner, uploads: map[string]Upload{}}
	e.ctx, e.stop = context.WithCancelCause(ctx)
	e.ctx = pace.WithGate(e.ctx, e.gate)
	e.deadline = time.AfterFunc(p.limits.MaxTime, e.timeIsUp)
	defer func() {
		if panicked := recover(); panicked != nil {
			slog.Error("tool panicked", "link", args.Link(), "panic", panicked, "stack", string(debug.Stack()))
			err = fmt.Errorf("%v", panicked)
		} else if cause := context.Cause(e.ctx); cause != nil && err != nil {
			err = cause // whatever the tool made of being stopped
		}
		e.close()
	}()
	return work(e)
}

// env returns what the tool may use. Its progress goes on to watcher.
func (e *execution) env(watcher progress) tool.Env {
	report := func(done float64, build func() *report.Report) {
		if !math.IsNaN(done) {
			watcher(done, build)
		}
	}
	return tool.Env{Open: e.open, Memo: e.pool.memo, Progress: report, Site: e.pool.Site}
}

func (e *execution) gate() {
	if e.pool.Breathe != nil {
		e.pool.Breathe()
	} else if !e.runner.yield(e.ctx) {
		e.stop(ErrBusy)
	}
}

// project refuses work early once a second of it shows that it cannot finish in time.
func (e *execution) project(done float64) {
	worked := e.runner.worked()
	if worked < time.Second || done <= 0 {
		return
	}
	if needed := worked.Seconds() / done; needed > e.pool.limits.MaxTime.Seconds() {
		e.stop(e.tooSlow(needed))
	}
}

func (e *execution) timeIsUp() {
	if limit := e.pool.limits.MaxTime; e.runner.worked() < limit/2 {
		e.stop(ErrBusy) // it spent its time waiting for others
	} else {
		e.stop(e.tooSlow(0))
	}
}

// tooSlow takes the seconds that the work would need, or 0 if that is not known.
func (e *execution) tooSlow(needed float64) error {
	const margin = 0.8
	limit := e.pool.limits.MaxTime.Seconds()
	takes, share := "more", 0.5
	if needed > 0 {
		takes = "about " + show.Duration(show.Round(needed, 2))
		share = margin * limit / needed
	}
	param, advice := "", fmt.Sprintf("About %s of this work would fit.", show.Percent(show.Round(share, 1)))
	if shrink := e.args.Tool.Shrink; shrink != nil {
		param, advice = shrink(e.args, share)
	}
	const message = "One computation may take %s s here, and this one needs %s. %s The command line has no limit."
	return tool.Errorf(tool.CodeTooSlow, param, message, show.Num(limit), takes, advice)
}

func (e *execution) close() {
	e.deadline.Stop()
	e.stop(nil)
	e.runner.leave()
	e.closeUploads()
}
