package drift

import (
	"context"

	"ulpscope/internal/ieee"
)

// Trips is how far a point wanders when it is taken from the world into a node's space and back,
// again and again. Its curves count round trips.
type Trips struct {
	Inverse  Curve // local = inverse of the whole matrix × world
	Subtract Curve // local = inverse of the 3×3 part × (world − the node's position)
	Double   Curve // as Inverse, in f64
}

// RoundTrips makes one round trip a step through the chain's last node, with a point that lies at Link in its space.
func (c Chain) RoundTrips(ctx context.Context, progress Progress[*Trips]) (*Trips, error) {
	p, link, err := c.link(ctx)
	if err != nil {
		return nil, err
	}
	marks := marksTo(c.Steps)
	inverse, subtract := c.tripSteppers(p, link, marks)
	double, _ := c.tripSteppers(p.in(ieee.F64), link, marks)
	wandered := func(s *stepper) Curve {
		home := ddVecOf(s.kept[0].vec(0))
		return s.curve(func(f frame) Sample { return Sample{Step: f.step, Error: home.off(f.vec(0)).Length()} })
	}
	return runTogether(ctx, c.Steps, []runner{inverse, subtract, double}, progress, func() *Trips {
		return &Trips{wandered(inverse), wandered(subtract), wandered(double)}
	})
}

func (c Chain) tripSteppers(p plan, link affine, marks []int64) (inverse, subtract *stepper) {
	kernels, node := p.kernels(), p.rootFirst(link, nil)
	node.kernel(node.state, c.Depth)
	basis, position := matOf(node.state[orientationAt:]), node.vec(0)
	undo, toWorld := multiplyBy(kernels.inverse(basis)), []constants[float64]{multiplyBy(basis), shiftBy(position)}
	trip := func(toLocal ...constants[float64]) *stepper {
		start := applyOnce(kernels, p.reals(c.Link).rounded(p.Format), toWorld...)
		return newStepper(kernels.swarm(append(toLocal, toWorld...)), start[:], marks)
	}
	return trip(undo, shiftBy(applyOnce(kernels, position, undo).Neg())), trip(shiftBy(position.Neg()), undo)
}

// inverse multiplies the cofactors by the reciprocal of the determinant.
func (arithmetic[W, T]) inverse(of Mat) (inverse Mat) {
	m := narrow33[T](of)
	var cofactors [3][3]T
	for i := range 3 {
		for j := range 3 {
			a, b := (i+1)%3, (i+2)%3 // the other rows
			u, v := (j+1)%3, (j+2)%3 // the other columns
			cofactors[i][j] = fl[W](fl[W](m[a][u]*m[b][v]) - fl[W](m[a][v]*m[b][u]))
		}
	}
	reciprocal := fl[W](1 / dot3[W](&cofactors[0], m[0][0], m[0][1], m[0][2]))
	for i := range 3 {
		for j := range 3 {
			inverse[j][i] = float64(fl[W](cofactors[i][j] * reciprocal))
		}
	}
	return inverse
}
