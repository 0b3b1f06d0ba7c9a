package drift

import (
	"context"
	"math"
	"slices"
)

// Swing is a square, turned about some point.
type Swing struct {
	Curve Curve // of the worst corner
	Poses []Pose
}

// Pose is the square after some steps.
type Pose struct {
	Step         int64
	Centre       Vec
	Corners, Off [4]Vec // the true corners, from the centre, and how far each is from there
}

// Boom is the same turn about the origin and about the object's own centre: two different motions.
type Boom struct {
	Origin, Centre Swing
	Axis           int // the one nearest to the first turn's; the square lies across it
}

// Swings takes a square of this side, centred on the start, through the motion's turns alone.
// The motion must have one.
func Swings(ctx context.Context, m Motion, side float64, progress Progress[*Boom]) (*Boom, error) {
	m.Ops = slices.DeleteFunc(slices.Clone(m.Ops), func(op Op) bool { return op.Verb != Rotate })
	p, err := newPlan(ctx, m)
	if err != nil {
		return nil, err
	}
	axis, corners := longestAxis(p.reals(m.Ops[0].Vector).vec()), make([]Vec, 4)
	for i, corner := range [][2]float64{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		corners[i][(axis+1)%3], corners[i][(axis+2)%3] = corner[0]*side/2, corner[1]*side/2
	}
	shown := strobe(m.Steps, p.turnSteps())
	about := func(pivot wideVec) *cloud {
		p.pivot = pivot
		return p.cloud(corners, marksTo(m.Steps, shown...), 1)
	}
	origin, centre := about(wideVec{}), about(p.at)
	return runTogether(ctx, m.Steps, append(origin.runners(), centre.runners()...), progress, func() *Boom {
		return &Boom{origin.swing(shown), centre.swing(shown), axis}
	})
}

func longestAxis(v Vec) int {
	sizes := []float64{math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])}
	return slices.Index(sizes, slices.Max(sizes))
}

// strobe picks steps across a run of many turns so that, played in order, they look like one turn,
// which ends at the last step.
func strobe(steps int64, turn float64) []int64 {
	const frames = 48
	shown, turns := []int64{0}, math.Floor(float64(steps)/turn)
	for left := frames - 1.0; left >= 0; left-- {
		back := left / frames * float64(steps)
		if turns >= 2 {
			back = (math.Floor(left/frames*turns) + float64(left/frames)) * turn
		}
		shown = append(shown, max(steps-int64(math.Round(back)), 0))
	}
	return slices.Compact(shown)
}

func (c *cloud) swing(shown []int64) Swing {
	l := c.steppers[0]
	s := Swing{Curve: l.curve(func(f frame) Sample {
		worst := Sample{Step: f.step}
		for i := range c.offsets {
			worst.Error = max(worst.Error, c.off(i, f).Length())
		}
		return worst
	})}
	for _, f := range l.kept {
		if _, found := slices.BinarySearch(shown, f.step); found {
			t := c.truth.at(f.step)
			pose := Pose{Step: f.step, Centre: t.position.vec()}
			for i, offset := range c.offsets {
				pose.Corners[i], pose.Off[i] = t.linear.times(ddVecOf(offset)).vec(), c.off(i, f)
			}
			s.Poses = append(s.Poses, pose)
		}
	}
	return s
}
