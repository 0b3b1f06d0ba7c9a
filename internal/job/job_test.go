package job

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"ulpscope/internal/pace"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// worker is a tool that works for ms milliseconds. Inside synctest the clock is simulated, so times are exact.
type worker struct {
	tool.Tool
	runs atomic.Int32
}

func newWorker() *worker {
	w := &worker{}
	w.Tool = tool.Tool{
		Name:   "work",
		Params: []tool.Param{{Name: "ms", Kind: tool.Int(-1, 1e9)}, {Name: "tag", Kind: tool.Text()}},
		Shrink: func(a tool.Args, share float64) (string, string) {
			return "ms", fmt.Sprintf("Use %.0f.", share*a.Float("ms"))
		},
		Run: func(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
			w.runs.Add(1)
			if a.Int("ms") < 0 {
				panic("negative")
			}
			for ms := range a.Int("ms") {
				env.Progress(float64(ms)/a.Float("ms"), func() *report.Report { return &report.Report{Verdict: "partial"} })
				if err := pace.Yield(ctx); err != nil {
					return nil, err
				}
				time.Sleep(time.Millisecond)
			}
			return &report.Report{Verdict: "done"}, nil
		},
	}
	return w
}

func (w *worker) args(query string) tool.Args {
	args, _ := w.Parse(query)
	return args
}

func newPool(limits Limits) *Pool {
	p := NewPool(nil, limits)
	p.lanes = newLanes(2, limits.MaxLong)
	return p
}

func TestIdenticalRequestsAreComputedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, p := newWorker(), newPool(DefaultLimits)
		var clients sync.WaitGroup
		for i := range 20 {
			clients.Go(func() {
				time.Sleep(time.Duration(i) * 20 * time.Millisecond) // some join the job, and the rest find it cached
				result, err := p.Compute(t.Context(), w.args(fmt.Sprintf("ms=200&unknown%d=1", i)))
				if err != nil || len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0].Title, fmt.Sprintf("unknown%d”", i)) {
					t.Errorf("client %d got %+v, %v", i, result, err)
				}
			})
		}
		clients.Wait()
		if w.runs.Load() != 1 {
			t.Errorf("%d runs", w.runs.Load())
		}
	})
}

func TestFramesComeSoonAndOften(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		watch := newPool(DefaultLimits).Watch(newWorker().args("ms=2000"), true)
		defer watch.Close()
		for last, done := time.Now(), false; !done; last = time.Now() {
			<-watch.Changed
			if done = watch.State().Done; time.Since(last) > 100*time.Millisecond || watch.State().Report == nil {
				t.Fatalf("a frame took %v", time.Since(last))
			}
		}
	})
}

func TestLongJobsShareTheLanesAndShortOnesDoNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, p := newWorker(), newPool(DefaultLimits)
		took := func(query string) time.Duration {
			started := time.Now()
			if _, err := p.Compute(t.Context(), w.args(query)); err != nil {
				t.Error(err)
			}
			return time.Since(started)
		}
		var clients sync.WaitGroup
		for i := range 8 {
			clients.Go(func() {
				// Eight jobs of a second each take about four on two lanes, and finish together.
				if d := took(fmt.Sprint("ms=1000&tag=", i)); d < 3500*time.Millisecond || d > 4200*time.Millisecond {
					t.Errorf("a long job took %v", d)
				}
			})
		}
		time.Sleep(time.Second)
		if d := took("ms=20"); d != 20*time.Millisecond {
			t.Errorf("a short job took %v", d)
		}
		clients.Wait()
	})
}

func TestTooManyLongJobsAreBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := DefaultLimits
		limits.MaxLong = 1
		w, p := newWorker(), newPool(limits)
		first := p.Watch(w.args("ms=5000"), false)
		time.Sleep(time.Second)
		if _, err := p.Compute(t.Context(), w.args("ms=500")); !errors.Is(err, ErrBusy) {
			t.Errorf("a second long job: %v", err)
		}
		if _, err := p.Compute(t.Context(), w.args("ms=5")); err != nil {
			t.Errorf("a short job: %v", err)
		}
		first.Close()
		time.Sleep(2 * time.Millisecond)
		if _, err := p.Compute(t.Context(), w.args("ms=500")); err != nil {
			t.Errorf("once the first client has left: %v", err)
		}
	})
}

func TestHopelessWorkIsRefusedAfterASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		started := time.Now()
		_, err := newPool(DefaultLimits).Compute(t.Context(), newWorker().args("ms=600000"))
		refusal := tool.AsError(err)
		if refusal.Code != tool.CodeTooSlow || refusal.Param != "ms" || !strings.Contains(refusal.Message, "Use 48000.") || time.Since(started) != time.Second {
			t.Errorf("after %v: %+v", time.Since(started), refusal)
		}
	})
}

func TestPanicIsAnError(t *testing.T) {
	if _, err := newPool(DefaultLimits).Compute(t.Context(), newWorker().args("ms=-1")); err == nil || tool.AsError(err).Code != tool.CodeInternal {
		t.Errorf("got %v", err)
	}
}

func TestMemoOutlivesALeaderThatLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		memo, runs := NewMemo(1<<20), atomic.Int32{}
		do := func(ctx context.Context) (any, error) {
			return memo.Do(ctx, "key", func() (any, error) {
				runs.Add(1)
				time.Sleep(time.Second)
				return 42, ctx.Err()
			})
		}
		leaving, leave := context.WithCancel(t.Context())
		var clients sync.WaitGroup
		clients.Go(func() { _, _ = do(leaving) })
		synctest.Wait()
		for range 5 {
			clients.Go(func() {
				if value, err := do(t.Context()); value != 42 || err != nil {
					t.Errorf("got %v, %v", value, err)
				}
			})
		}
		leave()
		clients.Wait()
		if runs.Load() != 2 {
			t.Errorf("%d runs", runs.Load())
		}
	})
}

func TestCacheIsBoundedInBytes(t *testing.T) {
	type nested struct {
		names  map[int]string
		values *[]float64
	}
	c := newTiers(100_000, unseenInMemo)
	for i := range 30 {
		c.put(fmt.Sprint(i), nested{map[int]string{1: strings.Repeat("x", 2000)}, new(make([]float64, 1000))}, time.Second)
		c.put(fmt.Sprint("cheap", i), make([]byte, cheapBytes/10), time.Millisecond)
		c.get("0")
	}
	c.put("huge", make([]byte, 100_000), time.Second)
	_, used := c.get("0")
	_, idle := c.get("1")
	_, huge := c.get("huge")
	if len(c.costly.index) != 9 || len(c.cheap.index) != 9 || !used || idle || huge {
		t.Errorf("%d entries of 10 kB; kept the used one %v, the idle one %v, the huge one %v", len(c.costly.index), used, idle, huge)
	}
}

func TestABacklogDoesNotMakeShortJobsCostMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, p := newWorker(), newPool(DefaultLimits)
		var clients sync.WaitGroup
		for i := range 200 {
			clients.Go(func() {
				watch := p.Watch(w.args(fmt.Sprint("ms=2&tag=", i)), true)
				defer watch.Close()
				if <-watch.Changed; !watch.State().Done {
					t.Errorf("job %d drew a partial frame", i)
				}
			})
		}
		clients.Wait()
		if cached := len(p.results.cheap.index) + len(p.results.costly.index); cached > 0 {
			t.Errorf("%d reports were cached", cached)
		}
	})
}
