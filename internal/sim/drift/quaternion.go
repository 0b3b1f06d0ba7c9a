package drift

// quaternion steps a position, a scale and an orientation. It is plain with move and hamilton spelled out, since
// each call would push them all out of the registers.
func (p program[W, T]) quaternion(state []float64, steps int64) {
	x, y, z, scale := T(state[0]), T(state[1]), T(state[2]), T(state[scaleAt])
	var q [4]T
	narrow(q[:], state[orientationAt:])
	for range steps {
		for i := range p {
			o := &p[i]
			c := &o.pivot
			switch o.form {
			case shift:
				x, y, z = fl[W](x+o.shift[0]), fl[W](y+o.shift[1]), fl[W](z+o.shift[2])
			case stretch:
				s := o.factor
				x = fl[W](fl[W](fl[W](x-c[0])*s) + c[0])
				y = fl[W](fl[W](fl[W](y-c[1])*s) + c[1])
				z = fl[W](fl[W](fl[W](z-c[2])*s) + c[2])
				scale = fl[W](scale * s)
			default:
				r := &o.quaternion
				u, v, w := fl[W](x-c[0]), fl[W](y-c[1]), fl[W](z-c[2])
				tx := fl[W](2 * fl[W](fl[W](r[1]*w)-fl[W](r[2]*v)))
				ty := fl[W](2 * fl[W](fl[W](r[2]*u)-fl[W](r[0]*w)))
				tz := fl[W](2 * fl[W](fl[W](r[0]*v)-fl[W](r[1]*u)))
				x = fl[W](fl[W](fl[W](u+fl[W](r[3]*tx))+fl[W](fl[W](r[1]*tz)-fl[W](r[2]*ty))) + c[0])
				y = fl[W](fl[W](fl[W](v+fl[W](r[3]*ty))+fl[W](fl[W](r[2]*tx)-fl[W](r[0]*tz))) + c[1])
				z = fl[W](fl[W](fl[W](w+fl[W](r[3]*tz))+fl[W](fl[W](r[0]*ty)-fl[W](r[1]*tx))) + c[2])
				qx, qy, qz, qw := q[0], q[1], q[2], q[3]
				q[0] = fl[W](fl[W](fl[W](fl[W](r[3]*qx)+fl[W](r[0]*qw))+fl[W](r[1]*qz)) - fl[W](r[2]*qy))
				q[1] = fl[W](fl[W](fl[W](fl[W](r[3]*qy)+fl[W](r[1]*qw))+fl[W](r[2]*qx)) - fl[W](r[0]*qz))
				q[2] = fl[W](fl[W](fl[W](fl[W](r[3]*qz)+fl[W](r[2]*qw))+fl[W](r[0]*qy)) - fl[W](r[1]*qx))
				q[3] = fl[W](fl[W](fl[W](fl[W](r[3]*qw)-fl[W](r[0]*qx))-fl[W](r[1]*qy)) - fl[W](r[2]*qz))
			}
		}
	}
	widen(state, []T{x, y, z, scale, q[0], q[1], q[2], q[3]})
}
