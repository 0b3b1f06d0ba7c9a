package drift

// form is the arithmetic that an op comes down to.
type form uint8

const (
	shift form = iota
	stretch
	turnX
	turnY
	turnZ
	turnMatrix
	turnQuaternion
)

func (f form) isPlaneTurn() bool { return f >= turnX && f <= turnZ }

// plane returns the two axes that turnX, turnY or turnZ mixes, in order.
func (f form) plane() (u, v int) { return int(f-turnX+1) % 3, int(f-turnX+2) % 3 }

// constants are an op's numbers, each rounded once to the format.
type constants[T float] struct {
	form       form
	pivot      [3]T
	shift      [3]T
	factor     T // 1 unless the op scales
	cos, sin   T
	matrix     [3][3]T
	quaternion [4]T // x, y, z, w
}

// step applies one op in the format that W and T stand for.
type step[W width, T float] constants[T]

func stepsOf[W width, T float](ops []constants[float64]) []step[W, T] {
	steps := make([]step[W, T], len(ops))
	for i, c := range ops {
		steps[i] = step[W, T]{
			form: c.form, pivot: narrow3[T](c.pivot), shift: narrow3[T](c.shift),
			factor: T(c.factor), cos: T(c.cos), sin: T(c.sin), matrix: narrow33[T](c.matrix),
		}
		narrow(steps[i].quaternion[:], c.quaternion[:])
	}
	return steps
}

// move takes a position through the op. It passes three numbers, not an array, to keep them in registers.
func (o *step[W, T]) move(x, y, z T) (T, T, T) {
	if o.form == shift {
		return fl[W](x + o.shift[0]), fl[W](y + o.shift[1]), fl[W](z + o.shift[2])
	}
	c := &o.pivot
	u, v, w := fl[W](x-c[0]), fl[W](y-c[1]), fl[W](z-c[2])
	switch o.form {
	case stretch:
		u, v, w = fl[W](u*o.factor), fl[W](v*o.factor), fl[W](w*o.factor)
	case turnX:
		v, w = fl[W](fl[W](o.cos*v)-fl[W](o.sin*w)), fl[W](fl[W](o.sin*v)+fl[W](o.cos*w))
		return x, fl[W](v + c[1]), fl[W](w + c[2])
	case turnY:
		w, u = fl[W](fl[W](o.cos*w)-fl[W](o.sin*u)), fl[W](fl[W](o.sin*w)+fl[W](o.cos*u))
		return fl[W](u + c[0]), y, fl[W](w + c[2])
	case turnZ:
		u, v = fl[W](fl[W](o.cos*u)-fl[W](o.sin*v)), fl[W](fl[W](o.sin*u)+fl[W](o.cos*v))
		return fl[W](u + c[0]), fl[W](v + c[1]), z
	case turnMatrix:
		m := &o.matrix
		u, v, w = fl[W](fl[W](fl[W](m[0][0]*u)+fl[W](m[0][1]*v))+fl[W](m[0][2]*w)),
			fl[W](fl[W](fl[W](m[1][0]*u)+fl[W](m[1][1]*v))+fl[W](m[1][2]*w)),
			fl[W](fl[W](fl[W](m[2][0]*u)+fl[W](m[2][1]*v))+fl[W](m[2][2]*w))
	case turnQuaternion:
		r := &o.quaternion
		tx := fl[W](2 * fl[W](fl[W](r[1]*w)-fl[W](r[2]*v)))
		ty := fl[W](2 * fl[W](fl[W](r[2]*u)-fl[W](r[0]*w)))
		tz := fl[W](2 * fl[W](fl[W](r[0]*v)-fl[W](r[1]*u)))
		u = fl[W](fl[W](u+fl[W](r[3]*tx)) + fl[W](fl[W](r[1]*tz)-fl[W](r[2]*ty)))
		v = fl[W](fl[W](v+fl[W](r[3]*ty)) + fl[W](fl[W](r[2]*tx)-fl[W](r[0]*tz)))
		w = fl[W](fl[W](w+fl[W](r[3]*tz)) + fl[W](fl[W](r[0]*ty)-fl[W](r[1]*tx)))
	}
	return fl[W](u + c[0]), fl[W](v + c[1]), fl[W](w + c[2])
}

// moveAll is move for many positions. It picks the cheap forms once for all, as that costs more than they do.
func (o *step[W, T]) moveAll(points [][3]T) {
	switch c := o.pivot; o.form {
	case shift:
		for i := range points {
			p := &points[i]
			p[0], p[1], p[2] = fl[W](p[0]+o.shift[0]), fl[W](p[1]+o.shift[1]), fl[W](p[2]+o.shift[2])
		}
	case stretch:
		for i := range points {
			p, s := &points[i], o.factor
			p[0] = fl[W](fl[W](fl[W](p[0]-c[0])*s) + c[0])
			p[1] = fl[W](fl[W](fl[W](p[1]-c[1])*s) + c[1])
			p[2] = fl[W](fl[W](fl[W](p[2]-c[2])*s) + c[2])
		}
	case turnX, turnY, turnZ:
		j, k := o.form.plane()
		for i := range points {
			p := &points[i]
			u, v := fl[W](p[j]-c[j]), fl[W](p[k]-c[k])
			p[j], p[k] = fl[W](fl[W](fl[W](o.cos*u)-fl[W](o.sin*v))+c[j]), fl[W](fl[W](fl[W](o.sin*u)+fl[W](o.cos*v))+c[k])
		}
	default:
		for i := range points {
			p := &points[i]
			p[0], p[1], p[2] = o.move(p[0], p[1], p[2])
		}
	}
}

// hamilton returns the product r × q.
func hamilton[W width, T float](r, q *[4]T) (x, y, z, w T) {
	x = fl[W](fl[W](fl[W](fl[W](r[3]*q[0])+fl[W](r[0]*q[3]))+fl[W](r[1]*q[2])) - fl[W](r[2]*q[1]))
	y = fl[W](fl[W](fl[W](fl[W](r[3]*q[1])+fl[W](r[1]*q[3]))+fl[W](r[2]*q[0])) - fl[W](r[0]*q[2]))
	z = fl[W](fl[W](fl[W](fl[W](r[3]*q[2])+fl[W](r[2]*q[3]))+fl[W](r[0]*q[1])) - fl[W](r[1]*q[0]))
	w = fl[W](fl[W](fl[W](fl[W](r[3]*q[3])-fl[W](r[0]*q[0]))-fl[W](r[1]*q[1])) - fl[W](r[2]*q[2]))
	return x, y, z, w
}
