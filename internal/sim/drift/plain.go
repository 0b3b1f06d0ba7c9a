package drift

// plain steps one pose in the most direct way. It defines what the tuned kernels must compute.
func (arithmetic[W, T]) plain(model Model, ops []constants[float64]) kernel {
	p := stepsOf[W, T](ops)
	return func(state []float64, steps int64) {
		for range steps {
			for i := range p {
				p[i].apply(model, state)
			}
		}
	}
}

// apply takes a pose through the op.
func (o *step[W, T]) apply(model Model, state []float64) {
	x, y, z := o.move(T(state[0]), T(state[1]), T(state[2]))
	widen(state, []T{x, y, z, fl[W](T(state[scaleAt]) * o.factor)})

	orientation := state[orientationAt:]
	switch {
	case model == Matrix && o.form != shift:
		// Each axis is a direction, so it turns and scales as a position does about the origin.
		aboutOrigin := *o
		aboutOrigin.pivot = [3]T{}
		for j := range 3 {
			x, y, z = aboutOrigin.move(T(orientation[j]), T(orientation[3+j]), T(orientation[6+j]))
			orientation[j], orientation[3+j], orientation[6+j] = float64(x), float64(y), float64(z)
		}
	case model == Quaternion && o.form == turnQuaternion:
		var q [4]T
		narrow(q[:], orientation)
		x, y, z, w := hamilton[W](&o.quaternion, &q)
		widen(orientation, []T{x, y, z, w})
	}
}
