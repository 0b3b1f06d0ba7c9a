package scene

import (
	"context"

	"ulpscope/internal/pace"
)

// batch is how many bytes, vertices or triangles take a millisecond at most.
const batch = 1 << 15

// Work paces a long job and reports how far it has come.
type Work struct {
	ctx            context.Context
	progress       func(done float64)
	from, to       float64
	done, total    int
	sinceLastYield int
}

// NewWork starts a job. progress may be nil.
func NewWork(ctx context.Context, progress func(done float64)) *Work {
	return &Work{ctx: ctx, progress: progress}
}

// How much of the whole job is done at the end of each stage.
const (
	afterReading = 0.7
	afterSeams   = 0.85
)

// Reading begins the first stage, which has total units of work.
func (w *Work) Reading(total int) { w.stage(afterReading, total) }

func (w *Work) stage(to float64, total int) {
	w.from, w.to, w.done, w.total = w.to, max(to, w.to), 0, total
}

// Did records n units of work, and returns an error once the job should stop.
func (w *Work) Did(n int) error {
	w.done += n
	if w.sinceLastYield += n; w.sinceLastYield < batch {
		return nil
	}
	w.sinceLastYield = 0
	if w.progress != nil {
		w.progress(w.from + (w.to-w.from)*min(1, float64(w.done)/float64(w.total+1)))
	}
	return pace.Yield(w.ctx)
}

// Each covers 0 to n with calls of do, yielding between them.
func (w *Work) Each(n int, do func(from, to int)) error {
	for from := 0; from < n; from += batch {
		to := min(n, from+batch)
		do(from, to)
		if err := w.Did(to - from); err != nil {
			return err
		}
	}
	return nil
}
