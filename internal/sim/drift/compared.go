package drift

// The compared kernel's state is three positions: the motion, the same about a local origin, and
// the same in float64.
const (
	localAt  = 3
	doubleAt = 6
)

// comparison steps all three positions in one loop. Each waits on its own last result, so the
// processor fits the other two into the waits; a loop for each would cost twice as much.
// In its kernels x, y, z is the motion, lx, ly, lz the local one, whose pivot is zero, and dx, dy, dz the float64 one.
type comparison[W width, T float] []comparedStep[W, T]

type comparedStep[W width, T float] struct {
	step[W, T]
	double constants[float64]
}

func (arithmetic[W, T]) compared(ops, doubles []constants[float64]) kernel {
	p := make(comparison[W, T], len(ops))
	for i, o := range stepsOf[W, T](ops) {
		p[i] = comparedStep[W, T]{o, doubles[i]}
	}
	// Finding the next op costs about as much as a turn, so a lone turn has a loop of its own.
	switch lone := &p[0]; {
	case len(p) == 1 && lone.form == turnMatrix:
		return lone.turnInSpace
	case len(p) == 1 && lone.form >= turnX && lone.form <= turnZ:
		return lone.turnInPlane
	}
	return p.run
}

// turnInPlane calls the two axes that turn x and y, whichever they are.
func (o *comparedStep[W, T]) turnInPlane(state []float64, steps int64) {
	i, j := o.form.plane()
	x, y := T(state[i]), T(state[j])
	lx, ly := T(state[localAt+i]), T(state[localAt+j])
	dx, dy := state[doubleAt+i], state[doubleAt+j]
	cx, cy := o.pivot[i], o.pivot[j]
	dcx, dcy := o.double.pivot[i], o.double.pivot[j]
	for range steps {
		u, v := fl[W](x-cx), fl[W](y-cy)
		x, y = fl[W](fl[W](fl[W](o.cos*u)-fl[W](o.sin*v))+cx), fl[W](fl[W](fl[W](o.sin*u)+fl[W](o.cos*v))+cy)
		lx, ly = fl[W](fl[W](o.cos*lx)-fl[W](o.sin*ly)), fl[W](fl[W](o.sin*lx)+fl[W](o.cos*ly))
		dx, dy = turnDouble(&o.double, dx, dy, dcx, dcy)
	}
	state[i], state[j] = float64(x), float64(y)
	state[localAt+i], state[localAt+j] = float64(lx), float64(ly)
	state[doubleAt+i], state[doubleAt+j] = dx, dy
}

// turnInSpace takes the positions in a loop, so that the compiler finishes one before it starts the next.
// Left to interleave all 27 products, it runs out of registers.
func (o *comparedStep[W, T]) turnInSpace(state []float64, steps int64) {
	x, y, z := T(state[0]), T(state[1]), T(state[2])
	lx, ly, lz := T(state[localAt]), T(state[localAt+1]), T(state[localAt+2])
	dx, dy, dz := state[doubleAt], state[doubleAt+1], state[doubleAt+2]
	m, c, dm, dc := &o.matrix, &o.pivot, &o.double.matrix, &o.double.pivot
	for range steps {
		for position := range 3 {
			switch position {
			case 0:
				u, v, w := fl[W](x-c[0]), fl[W](y-c[1]), fl[W](z-c[2])
				x = fl[W](fl[W](fl[W](fl[W](m[0][0]*u)+fl[W](m[0][1]*v))+fl[W](m[0][2]*w)) + c[0])
				y = fl[W](fl[W](fl[W](fl[W](m[1][0]*u)+fl[W](m[1][1]*v))+fl[W](m[1][2]*w)) + c[1])
				z = fl[W](fl[W](fl[W](fl[W](m[2][0]*u)+fl[W](m[2][1]*v))+fl[W](m[2][2]*w)) + c[2])
			case 1:
				u, v, w := lx, ly, lz
				lx = fl[W](fl[W](fl[W](m[0][0]*u)+fl[W](m[0][1]*v)) + fl[W](m[0][2]*w))
				ly = fl[W](fl[W](fl[W](m[1][0]*u)+fl[W](m[1][1]*v)) + fl[W](m[1][2]*w))
				lz = fl[W](fl[W](fl[W](m[2][0]*u)+fl[W](m[2][1]*v)) + fl[W](m[2][2]*w))
			default:
				du, dv, dw := dx-dc[0], dy-dc[1], dz-dc[2]
				dx = dotDouble(&dm[0], du, dv, dw) + dc[0]
				dy = dotDouble(&dm[1], du, dv, dw) + dc[1]
				dz = dotDouble(&dm[2], du, dv, dw) + dc[2]
			}
		}
	}
	widen(state, []T{x, y, z, lx, ly, lz})
	state[doubleAt], state[doubleAt+1], state[doubleAt+2] = dx, dy, dz
}

// run spells out move for each of the three positions.
func (p comparison[W, T]) run(state []float64, steps int64) {
	x, y, z := T(state[0]), T(state[1]), T(state[2])
	lx, ly, lz := T(state[localAt]), T(state[localAt+1]), T(state[localAt+2])
	dx, dy, dz := state[doubleAt], state[doubleAt+1], state[doubleAt+2]
	for range steps {
		for i := range p {
			o := &p[i]
			d := &o.double
			if o.form == shift {
				t := &o.shift
				x, y, z = fl[W](x+t[0]), fl[W](y+t[1]), fl[W](z+t[2])
				lx, ly, lz = fl[W](lx+t[0]), fl[W](ly+t[1]), fl[W](lz+t[2])
				dx, dy, dz = dx+d.shift[0], dy+d.shift[1], dz+d.shift[2]
				continue
			}
			c, dc := &o.pivot, &d.pivot
			switch o.form {
			case stretch:
				s := o.factor
				x = fl[W](fl[W](fl[W](x-c[0])*s) + c[0])
				y = fl[W](fl[W](fl[W](y-c[1])*s) + c[1])
				z = fl[W](fl[W](fl[W](z-c[2])*s) + c[2])
				lx, ly, lz = fl[W](lx*s), fl[W](ly*s), fl[W](lz*s)
				dx = float64((dx-dc[0])*d.factor) + dc[0]
				dy = float64((dy-dc[1])*d.factor) + dc[1]
				dz = float64((dz-dc[2])*d.factor) + dc[2]
			case turnX:
				u, v := fl[W](y-c[1]), fl[W](z-c[2])
				y, z = fl[W](fl[W](fl[W](o.cos*u)-fl[W](o.sin*v))+c[1]), fl[W](fl[W](fl[W](o.sin*u)+fl[W](o.cos*v))+c[2])
				ly, lz = fl[W](fl[W](o.cos*ly)-fl[W](o.sin*lz)), fl[W](fl[W](o.sin*ly)+fl[W](o.cos*lz))
				dy, dz = turnDouble(d, dy, dz, dc[1], dc[2])
			case turnY:
				u, v := fl[W](z-c[2]), fl[W](x-c[0])
				z, x = fl[W](fl[W](fl[W](o.cos*u)-fl[W](o.sin*v))+c[2]), fl[W](fl[W](fl[W](o.sin*u)+fl[W](o.cos*v))+c[0])
				lz, lx = fl[W](fl[W](o.cos*lz)-fl[W](o.sin*lx)), fl[W](fl[W](o.sin*lz)+fl[W](o.cos*lx))
				dz, dx = turnDouble(d, dz, dx, dc[2], dc[0])
			case turnZ:
				u, v := fl[W](x-c[0]), fl[W](y-c[1])
				x, y = fl[W](fl[W](fl[W](o.cos*u)-fl[W](o.sin*v))+c[0]), fl[W](fl[W](fl[W](o.sin*u)+fl[W](o.cos*v))+c[1])
				lx, ly = fl[W](fl[W](o.cos*lx)-fl[W](o.sin*ly)), fl[W](fl[W](o.sin*lx)+fl[W](o.cos*ly))
				dx, dy = turnDouble(d, dx, dy, dc[0], dc[1])
			case turnMatrix:
				m, dm := &o.matrix, &d.matrix
				for position := range 3 { // as in turnInSpace
					switch position {
					case 0:
						u, v, w := fl[W](x-c[0]), fl[W](y-c[1]), fl[W](z-c[2])
						x = fl[W](fl[W](fl[W](fl[W](m[0][0]*u)+fl[W](m[0][1]*v))+fl[W](m[0][2]*w)) + c[0])
						y = fl[W](fl[W](fl[W](fl[W](m[1][0]*u)+fl[W](m[1][1]*v))+fl[W](m[1][2]*w)) + c[1])
						z = fl[W](fl[W](fl[W](fl[W](m[2][0]*u)+fl[W](m[2][1]*v))+fl[W](m[2][2]*w)) + c[2])
					case 1:
						u, v, w := lx, ly, lz
						lx = fl[W](fl[W](fl[W](m[0][0]*u)+fl[W](m[0][1]*v)) + fl[W](m[0][2]*w))
						ly = fl[W](fl[W](fl[W](m[1][0]*u)+fl[W](m[1][1]*v)) + fl[W](m[1][2]*w))
						lz = fl[W](fl[W](fl[W](m[2][0]*u)+fl[W](m[2][1]*v)) + fl[W](m[2][2]*w))
					default:
						du, dv, dw := dx-dc[0], dy-dc[1], dz-dc[2]
						dx = dotDouble(&dm[0], du, dv, dw) + dc[0]
						dy = dotDouble(&dm[1], du, dv, dw) + dc[1]
						dz = dotDouble(&dm[2], du, dv, dw) + dc[2]
					}
				}
			}
		}
	}
	widen(state, []T{x, y, z, lx, ly, lz})
	state[doubleAt], state[doubleAt+1], state[doubleAt+2] = dx, dy, dz
}

func turnDouble(o *constants[float64], u, v, pivotU, pivotV float64) (float64, float64) {
	u, v = u-pivotU, v-pivotV
	return float64(o.cos*u) - float64(o.sin*v) + pivotU, float64(o.sin*u) + float64(o.cos*v) + pivotV
}

// dotDouble is Vec.Dot for inner loops, where Go would keep an array in memory.
func dotDouble(a *[3]float64, x, y, z float64) float64 {
	return float64(a[0]*x) + float64(a[1]*y) + float64(a[2]*z)
}
