package drift

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
)

// cloud is positions that start near each other and go through the same motion. One reference
// serves them all: a start that is off by v ends off by the true linear part times v.
type cloud struct {
	offsets  []Vec
	steppers []*stepper
	each     int // positions in a stepper
	truth    *reference
}

func (p plan) cloud(offsets []Vec, marks []int64, steppers int) *cloud {
	c := &cloud{offsets: offsets, each: (len(offsets) + steppers - 1) / steppers, truth: p.reference(marks, true)}
	k := p.kernels().swarm(p.constants())
	for group := range slices.Chunk(offsets, c.each) {
		var state []float64
		for _, offset := range group {
			start := p.at.add(p.floats(offset)).rounded(p.Format)
			state = append(state, start[:]...)
		}
		c.steppers = append(c.steppers, newStepper(k, state, marks))
	}
	return c
}

func (c *cloud) runners() []runner {
	runners := []runner{c.truth}
	for _, l := range c.steppers {
		runners = append(runners, l)
	}
	return runners
}

// off returns how far position i is from the truth in a frame of its stepper.
func (c *cloud) off(i int, f frame) (off Vec) {
	t, got := c.truth.at(f.step), f.vec(i%c.each*3)
	for j := range off {
		off[j] = residual(got[j], &t.linear[j], &c.offsets[i], t.position[j])
	}
	return off
}

// Ensemble runs the position from several starts, on all cores. The first is the motion's own;
// the others are drawn evenly from within spread of it on each axis.
func Ensemble(
	ctx context.Context, m Motion, starts int, spread float64, seed uint64, progress Progress[[]Curve],
) ([]Curve, error) {
	p, err := newPlan(ctx, m)
	if err != nil {
		return nil, err
	}
	random, offsets := rand.NewPCG(seed, 0), make([]Vec, starts)
	for i := 1; i < starts; i++ {
		for j := range 3 {
			offsets[i][j] = float64(int64(random.Uint64())>>11) / (1 << 52) * spread
		}
	}
	c := p.cloud(offsets, marksTo(m.Steps), runtime.GOMAXPROCS(0))
	return runTogether(ctx, m.Steps, c.runners(), progress, func() []Curve {
		curves := make([]Curve, starts)
		for i := range curves {
			curves[i] = c.steppers[i/c.each].curve(func(f frame) Sample {
				return Sample{Step: f.step,
					Error: c.off(i, f).Length()}
			})
		}
		return curves
	})
}
