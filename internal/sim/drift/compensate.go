package drift

// increments are an op less the identity, rounded once: what it adds to a pose, not what it leaves.
type increments[T float] struct {
	form       form
	pivot      [3]T
	shift      [3]T
	matrix     [3][3]T
	factor     T
	quaternion [4]T
}

func (p plan) increments() []increments[float64] {
	f, one := p.Format, p.float(1)
	all := make([]increments[float64], len(p.ops))
	for i, c := range p.constants() {
		e := p.ops[i]
		for j := range 3 {
			e.linear[j][j] = e.linear[j][j].sub(one)
		}
		all[i] = increments[float64]{c.form, c.pivot, c.shift, e.linear.rounded(f), e.scale.sub(one).rounded(f),
			c.quaternion}
		all[i].quaternion[3] = e.quaternion[3].sub(one).rounded(f)
	}
	return all
}

// kahan adds each op's increment with Kahan's summation. Its state is a pose, then what rounding
// has taken from each of the pose's numbers.
type kahan[W width, T float] struct {
	model Model
	ops   []increments[T]
}

func (arithmetic[W, T]) compensated(model Model, ops []increments[float64]) kernel {
	k := kahan[W, T]{model, make([]increments[T], len(ops))}
	for i, o := range ops {
		k.ops[i] = increments[T]{
			form: o.form, pivot: narrow3[T](o.pivot), shift: narrow3[T](o.shift), matrix: narrow33[T](o.matrix),
			factor: T(o.factor),
		}
		narrow(k.ops[i].quaternion[:], o.quaternion[:])
	}
	return k.run
}

// sums is the largest pose, with what each of its numbers has lost.
type sums[W width, T float] struct{ kept, lost [orientationAt + 9]T }

func (s *sums[W, T]) add(i int, x T) {
	x = fl[W](x + s.lost[i])
	sum := fl[W](s.kept[i] + x)
	s.kept[i], s.lost[i] = sum, fl[W](x-fl[W](sum-s.kept[i]))
}

// addTimes adds m × (x, y, z) to three numbers that lie stride apart.
func (s *sums[W, T]) addTimes(i, stride int, m *[3][3]T, x, y, z T) {
	for row := range m {
		a, at := &m[row], i+row*stride
		more := fl[W](fl[W](fl[W](fl[W](a[0]*x)+fl[W](a[1]*y))+fl[W](a[2]*z)) + s.lost[at])
		sum := fl[W](s.kept[at] + more)
		s.kept[at], s.lost[at] = sum, fl[W](more-fl[W](sum-s.kept[at]))
	}
}

func (k kahan[W, T]) run(state []float64, steps int64) {
	var s sums[W, T]
	size := len(state) / 2
	narrow(s.kept[:size], state)
	narrow(s.lost[:size], state[size:])
	for range steps {
		for i := range k.ops {
			k.apply(&k.ops[i], &s)
		}
	}
	widen(state, s.kept[:size])
	widen(state[size:], s.lost[:size])
}

func (k kahan[W, T]) apply(o *increments[T], s *sums[W, T]) {
	if o.form == shift {
		s.add(0, o.shift[0])
		s.add(1, o.shift[1])
		s.add(2, o.shift[2])
		return
	}
	p, lost, c := &s.kept, &s.lost, &o.pivot
	u := fl[W](fl[W](p[0]-c[0]) + lost[0])
	v := fl[W](fl[W](p[1]-c[1]) + lost[1])
	w := fl[W](fl[W](p[2]-c[2]) + lost[2])
	s.addTimes(0, 1, &o.matrix, u, v, w)
	switch {
	case k.model == Matrix:
		for j := orientationAt; j < orientationAt+3; j++ {
			s.addTimes(j, 3, &o.matrix, p[j], p[j+3], p[j+6])
		}
	case o.form == turnQuaternion:
		x, y, z, w := hamilton[W](&o.quaternion, (*[4]T)(p[orientationAt:]))
		for j, x := range [4]T{x, y, z, w} {
			s.add(orientationAt+j, x)
		}
	case k.model == Quaternion && o.form == stretch:
		s.add(scaleAt, fl[W](o.factor*p[scaleAt]))
	}
}
