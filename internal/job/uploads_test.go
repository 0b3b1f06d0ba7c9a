package job

import (
	"context"
	"io"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"ulpscope/internal/pace"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// newReader is a worker that first opens an upload, whose id is its size in MiB.
func newReader() *worker {
	w := newWorker()
	w.Params = append(w.Params, tool.Param{Name: "file", Kind: tool.Text()})
	work := w.Run
	w.Run = func(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
		if _, err := env.File(a, "file"); err != nil {
			return nil, err
		}
		return work(ctx, a, env)
	}
	return w
}

func openBySize(id string) (Upload, error) {
	size, err := strconv.ParseInt(id, 10, 64)
	return Upload{Closer: io.NopCloser(nil), Size: size << 20}, err
}

func TestLargeUploadsTakeTurnsAndSmallOnesDoNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := DefaultLimits
		limits.MaxTime = 3 * time.Second
		w, p := newReader(), newPool(limits)
		p.open = openBySize
		started := time.Now()
		var clients sync.WaitGroup
		for _, c := range []struct {
			query  string
			endsAt time.Duration
		}{
			{"file=300&ms=2000", 2 * time.Second},
			{"file=301&ms=2000", 4 * time.Second}, // past the time limit, were waiting to count
			{"file=1&ms=5", 0},
		} {
			clients.Go(func() {
				_, err := p.Compute(t.Context(), w.args(c.query))
				if late := time.Since(started) - c.endsAt; err != nil || late < 0 || late > 400*time.Millisecond {
					t.Errorf("%s ended after %v: %v", c.query, time.Since(started), err)
				}
			})
			synctest.Wait()
		}
		clients.Wait()
	})
}

func TestSendingIsNotComputing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorker()
		w.Download = func(ctx context.Context, _ tool.Args, _ tool.Env, _ string) (tool.File, error) {
			return tool.File{Write: func(io.Writer) error {
				time.Sleep(2 * DefaultLimits.MaxTime)
				return pace.Yield(ctx)
			}}, nil
		}
		send := func(file tool.File) error { return file.Write(io.Discard) }
		if err := newPool(DefaultLimits).Download(t.Context(), w.args("ms=1"), "", send); err != nil {
			t.Error(err)
		}
	})
}
