package drift

import (
	"context"

	"ulpscope/internal/ieee"
)

// Chain is a root at the motion's start, and Depth children, each under the last. A child's local
// matrix does one step of the ops about its own origin, and then moves by Link.
type Chain struct {
	Motion
	Link  [3]ieee.Real
	Depth int64
}

// Descent is the error of each node's world transform. Its curves count depth, not steps.
type Descent struct {
	RootFirst Curve // world = parent's world × local, as scene graphs do it
	LeafFirst Curve // the locals first, and the root's position added last
	Double    Curve // root first, in f64
}

// link returns a child's local matrix.
func (c Chain) link(ctx context.Context) (plan, affine, error) {
	m := c.Motion
	m.Model, m.Pivot = Matrix, [3]ieee.Real{}
	m.Ops = append(m.Ops[:len(m.Ops):len(m.Ops)], Op{Verb: Translate, Vector: c.Link})
	p, err := newPlan(ctx, m)
	return p, p.compose(p.trueMaps()), err
}

// rootFirst multiplies down the chain.
func (p plan) rootFirst(link affine, marks []int64) *stepper {
	return newStepper(p.kernels().chain(link.linear.rounded(p.Format), link.shift.rounded(p.Format)), p.start(), marks)
}

// Descend works out every node's world transform.
func (c Chain) Descend(ctx context.Context) (*Descent, error) {
	p, link, err := c.link(ctx)
	if err != nil {
		return nil, err
	}
	marks := marksTo(c.Depth)
	kernels, f := p.kernels(), p.Format
	truth := p.follow(link, wideVec{}, marks, true)
	down, doubles := p.rootFirst(link, marks), p.in(ieee.F64).rootFirst(link, marks)
	child := []constants[float64]{multiplyBy(link.linear.rounded(f)), shiftBy(link.shift.rounded(f))}
	up := newStepper(kernels.swarm(child), make([]float64, 3), marks)
	return runTogether(ctx, c.Depth, []runner{truth, down, doubles, up}, nil, func() *Descent {
		// The reference starts at the root, so the world's origin lies at minus the root's position.
		root, world := shiftBy(p.at.rounded(f)), ddVec{}.sub(p.at.dd())
		return &Descent{
			RootFirst: down.curve(measure(Matrix, truth, world)),
			Double:    doubles.curve(measure(Matrix, truth, world)),
			LeafFirst: up.curve(func(f frame) Sample {
				placed := applyOnce(kernels, f.vec(0), root)
				return measure(Point, truth, world)(frame{f.step, placed[:]})
			}),
		}
	})
}

// chain multiplies a matrix by link and offset from the right, once a step.
func (arithmetic[W, T]) chain(link Mat, offset Vec) kernel {
	l, t := narrow33[T](link), narrow3[T](offset)
	return func(state []float64, steps int64) {
		for range steps {
			for i, row := range narrow33[T](matOf(state[orientationAt:])) {
				state[i] = float64(fl[W](dot3[W](&row, t[0], t[1], t[2]) + T(state[i])))
				for j := range 3 {
					state[orientationAt+3*i+j] = float64(dot3[W](&row, l[0][j], l[1][j], l[2][j]))
				}
			}
		}
	}
}
