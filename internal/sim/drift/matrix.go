package drift

// matrix multiplies a transform by each op from the left: m is its 3×3 part, and x, y, z its last
// column. It is plain with move spelled out, since a call would push that column out of the registers.
func (p program[W, T]) matrix(state []float64, steps int64) {
	x, y, z := T(state[0]), T(state[1]), T(state[2])
	m, scale := narrow33[T](matOf(state[orientationAt:])), T(state[scaleAt])
	for range steps {
		for i := range p {
			o := &p[i]
			c, cos, sin := &o.pivot, o.cos, o.sin
			var u, v *[3]T // the rows that a plane turn mixes
			switch o.form {
			case shift:
				x, y, z = fl[W](x+o.shift[0]), fl[W](y+o.shift[1]), fl[W](z+o.shift[2])
				continue
			case stretch:
				s := o.factor
				x = fl[W](fl[W](fl[W](x-c[0])*s) + c[0])
				y = fl[W](fl[W](fl[W](y-c[1])*s) + c[1])
				z = fl[W](fl[W](fl[W](z-c[2])*s) + c[2])
				for j := range m {
					m[j][0], m[j][1], m[j][2] = fl[W](m[j][0]*s), fl[W](m[j][1]*s), fl[W](m[j][2]*s)
				}
				scale = fl[W](scale * s)
				continue
			case turnMatrix:
				r := &o.matrix
				a, b, d := fl[W](x-c[0]), fl[W](y-c[1]), fl[W](z-c[2])
				x = fl[W](fl[W](fl[W](fl[W](r[0][0]*a)+fl[W](r[0][1]*b))+fl[W](r[0][2]*d)) + c[0])
				y = fl[W](fl[W](fl[W](fl[W](r[1][0]*a)+fl[W](r[1][1]*b))+fl[W](r[1][2]*d)) + c[1])
				z = fl[W](fl[W](fl[W](fl[W](r[2][0]*a)+fl[W](r[2][1]*b))+fl[W](r[2][2]*d)) + c[2])
				for j := range 3 {
					a, b, d = m[0][j], m[1][j], m[2][j]
					m[0][j] = fl[W](fl[W](fl[W](r[0][0]*a)+fl[W](r[0][1]*b)) + fl[W](r[0][2]*d))
					m[1][j] = fl[W](fl[W](fl[W](r[1][0]*a)+fl[W](r[1][1]*b)) + fl[W](r[1][2]*d))
					m[2][j] = fl[W](fl[W](fl[W](r[2][0]*a)+fl[W](r[2][1]*b)) + fl[W](r[2][2]*d))
				}
				continue
			case turnX:
				a, b := fl[W](y-c[1]), fl[W](z-c[2])
				y, z = fl[W](fl[W](fl[W](cos*a)-fl[W](sin*b))+c[1]), fl[W](fl[W](fl[W](sin*a)+fl[W](cos*b))+c[2])
				u, v = &m[1], &m[2]
			case turnY:
				a, b := fl[W](z-c[2]), fl[W](x-c[0])
				z, x = fl[W](fl[W](fl[W](cos*a)-fl[W](sin*b))+c[2]), fl[W](fl[W](fl[W](sin*a)+fl[W](cos*b))+c[0])
				u, v = &m[2], &m[0]
			default:
				a, b := fl[W](x-c[0]), fl[W](y-c[1])
				x, y = fl[W](fl[W](fl[W](cos*a)-fl[W](sin*b))+c[0]), fl[W](fl[W](fl[W](sin*a)+fl[W](cos*b))+c[1])
				u, v = &m[0], &m[1]
			}
			u[0], v[0] = fl[W](fl[W](cos*u[0])-fl[W](sin*v[0])), fl[W](fl[W](sin*u[0])+fl[W](cos*v[0]))
			u[1], v[1] = fl[W](fl[W](cos*u[1])-fl[W](sin*v[1])), fl[W](fl[W](sin*u[1])+fl[W](cos*v[1]))
			u[2], v[2] = fl[W](fl[W](cos*u[2])-fl[W](sin*v[2])), fl[W](fl[W](sin*u[2])+fl[W](cos*v[2]))
		}
	}
	widen(state, []T{x, y, z, scale})
	for i := range m {
		widen(state[orientationAt+3*i:], m[i][:])
	}
}
