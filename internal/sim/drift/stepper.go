package drift

import (
	"context"
	"math"
	"math/bits"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"ulpscope/internal/pace"
)

// curveBits is how many significant bits a step on a curve has: 16 samples for each doubling, a
// power of two apart, so that the reference gets from one to the next in a single map.
const curveBits = 5

func onCurve(step int64) bool {
	return bits.Len64(uint64(step))-bits.TrailingZeros64(uint64(step)) <= curveBits
}

// marksTo lists, in order, the steps at which a run is sampled: those on a curve, the last, and any extra.
func marksTo(steps int64, extra ...int64) []int64 {
	marks := append(slices.Clone(extra), steps)
	for step := int64(0); step < steps; step += 1 << max(bits.Len64(uint64(step))-curveBits, 0) {
		marks = append(marks, step)
	}
	slices.Sort(marks)
	return slices.Compact(marks)
}

// frame is a state, and how many steps led to it.
type frame struct {
	step  int64
	state []float64
}

func (f frame) vec(at int) Vec { return Vec(f.state[at:]) }

// stepper runs a kernel in bursts of about a millisecond, and keeps its state at each mark.
// Timing decides only where the bursts are cut, never a result.
type stepper struct {
	frame
	kernel   kernel
	marks    []int64
	kept     []frame
	before   []float64 // the state at the start of the last burst
	burst    int64
	period   int64 // once the state is known to repeat, a number of steps after which it does
	overflow int64 // the first step after which the position is not finite, or 0
}

func newStepper(k kernel, start []float64, marks []int64) *stepper {
	return &stepper{frame: frame{state: start}, kernel: k, marks: marks, kept: make([]frame, 0, len(marks)), burst: 256}
}

// poseStepper runs the motion in its own model and format.
func (p plan) poseStepper(marks []int64) *stepper {
	return newStepper(p.kernels().pose(p.Model, p.constants()), p.start(), marks)
}

func (s *stepper) advance(ctx context.Context, to int64) error {
	rested := time.Now()
	for {
		if s.step == s.marks[len(s.kept)] {
			s.kept = append(s.kept, frame{s.step, slices.Clone(s.state)})
		}
		if s.step == to {
			return nil
		}
		s.lookForCycle()
		s.run(min(to, s.marks[len(s.kept)]) - s.step)
		if time.Since(rested) > time.Millisecond/2 {
			if err := pace.Yield(ctx); err != nil {
				return err
			}
			rested = time.Now()
		}
	}
}

// longestCycle is the most steps that are tried in search of a state that comes back.
const longestCycle = 4096

// lookForCycle spends a little at each doubling of a long run, since a state that repeats need not be stepped.
func (s *stepper) lookForCycle() {
	if s.period == 0 && s.step >= 64*longestCycle && s.step&(s.step-1) == 0 {
		s.period = periodOf(s.kernel, s.state, min(s.burst, longestCycle))
	}
}

// periodOf returns the fewest steps after which a state comes back, or 0 if that takes more than most.
func periodOf(k kernel, start []float64, most int64) int64 {
	state := slices.Clone(start)
	for steps := int64(1); steps <= most; steps++ {
		k(state, 1)
		if slices.EqualFunc(state, start, same) {
			return steps
		}
	}
	return 0
}

// run takes one burst of at most so many steps.
func (s *stepper) run(steps int64) {
	if s.period > 0 {
		// A state stuck among subnormals or NaNs is the slowest to step, and the easiest to foresee.
		s.kernel(s.state, steps%s.period)
		s.step += steps
		return
	}
	steps = min(steps, s.burst)
	s.before = append(s.before[:0], s.state...)
	before, began := frame{s.step, s.before}, time.Now()
	s.kernel(s.state, steps)
	s.step += steps
	if steps == s.burst {
		s.burst = resize(s.burst, time.Since(began), time.Millisecond)
	}
	if slices.EqualFunc(before.state, s.state, same) {
		s.period = steps
	}
	if s.overflow == 0 && !finite(s.state[:3]...) {
		s.overflow = s.firstOverflow(before)
	}
}

// firstOverflow bisects the last burst. A position that is not finite never becomes finite again.
func (s *stepper) firstOverflow(good frame) int64 {
	bad := s.step
	for bad-good.step > 1 {
		probe := frame{(good.step + bad) / 2, slices.Clone(good.state)}
		s.kernel(probe.state, probe.step-good.step)
		if finite(probe.state[:3]...) {
			good = probe
		} else {
			bad = probe.step
		}
	}
	return bad
}

// same compares bits, but takes all NaNs as one: processors differ in the NaNs that they make.
func same(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

// resize changes a batch so that it comes to take a little under the time wanted.
func resize(batch int64, took, want time.Duration) int64 {
	switch {
	case took < want/16:
		return min(batch*16, 1<<30)
	case took < want/2:
		return min(batch*2, 1<<30)
	case took > want*2:
		return max(batch/2, 1)
	}
	return batch
}

// frames returns the states kept so far and the present one, which later steps will not change.
func (s *stepper) frames() []frame {
	frames := slices.Clip(s.kept)
	if frames[len(frames)-1].step < s.step {
		frames = append(frames, frame{s.step, slices.Clone(s.state)})
	}
	return frames
}

// curve measures the stepper at each step on a curve, and where it is now.
func (s *stepper) curve(measure func(frame) Sample) Curve {
	c := make(Curve, 0, len(s.kept)+1)
	for _, f := range s.kept {
		if onCurve(f.step) && f.step < s.step {
			c = append(c, measure(f))
		}
	}
	return append(c, measure(s.frame))
}

// runner is a stepper or a reference.
type runner interface {
	advance(ctx context.Context, to int64) error
}

// runTogether takes runners through the steps side by side, in rounds that grow to about 10 ms.
// Between rounds they are level, and result can read them.
func runTogether[R any](ctx context.Context, steps int64, runners []runner, progress Progress[R], result func() R) (R, error) {
	started := time.Now()
	for now, round := int64(0), int64(1024); ; {
		now = min(now+round, steps)
		began := time.Now()
		advance := advanceInTurn
		if began.Sub(started) > worthSharing {
			advance = advanceAtOnce
		}
		if err := advance(ctx, runners, now); err != nil {
			var none R
			return none, err
		}
		if now == steps {
			return result(), nil
		}
		round = resize(round, time.Since(began), 10*time.Millisecond)
		if progress != nil {
			progress(float64(now)/float64(steps), result)
		}
	}
}

// worthSharing is how long a run stays on one core. Sharing a slider's short run only makes it wait for others' work.
const worthSharing = 3 * time.Millisecond

func advanceInTurn(ctx context.Context, runners []runner, to int64) error {
	for _, r := range runners {
		if err := r.advance(ctx, to); err != nil {
			return err
		}
	}
	return nil
}

func advanceAtOnce(ctx context.Context, runners []runner, to int64) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, r := range runners {
		group.Go(func() error { return r.advance(ctx, to) })
	}
	return group.Wait()
}
