package drift

import "ulpscope/internal/ieee"

// The compared kernel's state is three positions: the motion, the same about a local origin, and
// the same in float64.
const (
	localAt  = 3
	doubleAt = 6
)

// comparison steps all three positions in one loop. Each waits on its own last result, so the
// processor fits the other two into the waits; a loop for each would cost twice as much.
// In its kernels x, y, z is the motion, lx, ly, lz the local one, whose pivot is zero, and dx, dy, dz the float64 one.
type comparison[T float] []comparedOp[T]

type comparedOp[T float] struct {
	own    constants[T]
	double constants[float64]
}

// compared returns the kernel for a point and its two comparisons. The format is f32 or f64.
func (p plan) compared(ops, doubles []constants[float64]) kernel {
	if p.Format == ieee.F32 {
		return newComparison[float32](ops, doubles).kernel()
	}
	return newComparison[float64](ops, doubles).kernel()
}

func newComparison[T float](ops, doubles []constants[float64]) comparison[T] {
	p := make(comparison[T], len(ops))
	for i, o := range stepsOf[native, T](ops) {
		p[i] = comparedOp[T]{constants[T](o), doubles[i]}
	}
	return p
}

// kernel gives the commonest motions loops of their own, since finding the next op costs about as much as a turn.
func (p comparison[T]) kernel() kernel {
	switch first := p[0].own.form; {
	case len(p) == 1 && first == turnMatrix:
		return p[0].turnInSpace
	case len(p) == 1 && first.isPlaneTurn():
		return p[0].turnInPlane
	case len(p) == 3 && first.isPlaneTurn() && p[1].own.form == stretch && p[2].own.form == shift:
		return p.turnScaleShift
	}
	return p.run
}

// run takes any ops.
func (p comparison[T]) run(state []float64, steps int64) {
	x, y, z := load[T](state, xyz)
	lx, ly, lz := load[T](state[localAt:], xyz)
	dx, dy, dz := load[float64](state[doubleAt:], xyz)
	for range steps {
		for i := range p {
			o, d := &p[i].own, &p[i].double
			switch o.form {
			case shift:
				x, y, z = o.shifted(x, y, z)
				lx, ly, lz = o.shifted(lx, ly, lz)
				dx, dy, dz = d.shifted(dx, dy, dz)
			case stretch:
				x, y, z = o.scaledAboutPivot(x, y, z)
				lx, ly, lz = o.scaled(lx, ly, lz)
				dx, dy, dz = d.scaledAboutPivot(dx, dy, dz)
			case turnX:
				y, z = o.turnedAboutPivot(y, z, 1, 2)
				ly, lz = o.turned(ly, lz)
				dy, dz = d.turnedAboutPivot(dy, dz, 1, 2)
			case turnY:
				z, x = o.turnedAboutPivot(z, x, 2, 0)
				lz, lx = o.turned(lz, lx)
				dz, dx = d.turnedAboutPivot(dz, dx, 2, 0)
			case turnZ:
				x, y = o.turnedAboutPivot(x, y, 0, 1)
				lx, ly = o.turned(lx, ly)
				dx, dy = d.turnedAboutPivot(dx, dy, 0, 1)
			case turnMatrix:
				x, y, z = o.lessPivot(x, y, z)
				x, y, z = o.plusPivot(o.row(0, x, y, z), o.row(1, x, y, z), o.row(2, x, y, z))
				lx, ly, lz = o.row(0, lx, ly, lz), o.row(1, lx, ly, lz), o.row(2, lx, ly, lz)
				dx, dy, dz = d.lessPivot(dx, dy, dz)
				dx, dy, dz = d.plusPivot(d.row(0, dx, dy, dz), d.row(1, dx, dy, dz), d.row(2, dx, dy, dz))
			}
		}
	}
	store(state, xyz, x, y, z)
	store(state[localAt:], xyz, lx, ly, lz)
	store(state[doubleAt:], xyz, dx, dy, dz)
}

func (op *comparedOp[T]) turnInSpace(state []float64, steps int64) {
	o, d := &op.own, &op.double
	l := op.own // a copy, or Go would try to keep the whole matrix in registers for its second use
	x, y, z := load[T](state, xyz)
	lx, ly, lz := load[T](state[localAt:], xyz)
	dx, dy, dz := load[float64](state[doubleAt:], xyz)
	for range steps {
		x, y, z = o.lessPivot(x, y, z)
		x, y, z = o.plusPivot(o.row(0, x, y, z), o.row(1, x, y, z), o.row(2, x, y, z))
		lx, ly, lz = l.row(0, lx, ly, lz), l.row(1, lx, ly, lz), l.row(2, lx, ly, lz)
		dx, dy, dz = d.lessPivot(dx, dy, dz)
		dx, dy, dz = d.plusPivot(d.row(0, dx, dy, dz), d.row(1, dx, dy, dz), d.row(2, dx, dy, dz))
	}
	store(state, xyz, x, y, z)
	store(state[localAt:], xyz, lx, ly, lz)
	store(state[doubleAt:], xyz, dx, dy, dz)
}

// turnInPlane calls the axis of the turn z, whichever it is.
func (op *comparedOp[T]) turnInPlane(state []float64, steps int64) {
	axes := op.own.form.axes()
	o, d := op.own.along(axes), op.double.along(axes)
	x, y, z := load[T](state, axes)
	lx, ly, lz := load[T](state[localAt:], axes)
	dx, dy, dz := load[float64](state[doubleAt:], axes)
	for range steps {
		x, y = o.turnedAboutPivot(x, y, 0, 1)
		lx, ly = o.turned(lx, ly)
		dx, dy = d.turnedAboutPivot(dx, dy, 0, 1)
	}
	store(state, axes, x, y, z)
	store(state[localAt:], axes, lx, ly, lz)
	store(state[doubleAt:], axes, dx, dy, dz)
}

// turnScaleShift is for a whole transform. It too calls the axis of the turn z.
func (p comparison[T]) turnScaleShift(state []float64, steps int64) {
	all := p[0]
	all.own.factor, all.own.shift = p[1].own.factor, p[2].own.shift
	all.double.factor, all.double.shift = p[1].double.factor, p[2].double.shift
	axes := all.own.form.axes()
	o, d := all.own.along(axes), all.double.along(axes)
	x, y, z := load[T](state, axes)
	lx, ly, lz := load[T](state[localAt:], axes)
	dx, dy, dz := load[float64](state[doubleAt:], axes)
	for range steps {
		x, y = o.turnedAboutPivot(x, y, 0, 1)
		x, y, z = o.shifted(o.scaledAboutPivot(x, y, z))
		lx, ly = o.turned(lx, ly)
		lx, ly, lz = o.shifted(o.scaled(lx, ly, lz))
		dx, dy = d.turnedAboutPivot(dx, dy, 0, 1)
		dx, dy, dz = d.shifted(d.scaledAboutPivot(dx, dy, dz))
	}
	store(state, axes, x, y, z)
	store(state[localAt:], axes, lx, ly, lz)
	store(state[doubleAt:], axes, dx, dy, dz)
}
