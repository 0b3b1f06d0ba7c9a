package drift

import "ulpscope/internal/ieee"

type (
	wideVec [3]Wide
	wideMat [3]wideVec
)

func (p precision) reals(v [3]ieee.Real) wideVec {
	return wideVec{p.real(v[0]), p.real(v[1]), p.real(v[2])}
}

func (p precision) floats(v Vec) wideVec { return wideVec{p.float(v[0]), p.float(v[1]), p.float(v[2])} }

func (v wideVec) add(w wideVec) wideVec {
	return wideVec{v[0].add(w[0]), v[1].add(w[1]), v[2].add(w[2])}
}

func (v wideVec) sub(w wideVec) wideVec {
	return wideVec{v[0].sub(w[0]), v[1].sub(w[1]), v[2].sub(w[2])}
}

func (v wideVec) scaled(s Wide) wideVec { return wideVec{v[0].mul(s), v[1].mul(s), v[2].mul(s)} }

func (v wideVec) dot(w wideVec) Wide { return v.dotPlus(w, Wide{}) }

// dotPlus returns v · w + c.
func (v wideVec) dotPlus(w wideVec, c Wide) Wide {
	s := scratches.Get().(*scratch)
	defer s.release()
	return s.keep(s.add(s.add(s.add(s.mul(v[0], w[0]), s.mul(v[1], w[1])), s.mul(v[2], w[2])), c))
}

func (v wideVec) length() Wide { return v.dot(v).sqrt() }

func (v wideVec) dd() ddVec { return ddVec{v[0].dd(), v[1].dd(), v[2].dd()} }

func (v wideVec) vec() Vec { return Vec{v[0].Float64(), v[1].Float64(), v[2].Float64()} }

func (v wideVec) rounded(f ieee.Format) Vec {
	return Vec{v[0].rounded(f), v[1].rounded(f), v[2].rounded(f)}
}

func diagonal(s Wide) wideMat { return wideMat{{0: s}, {1: s}, {2: s}} }

func (m wideMat) times(v wideVec) wideVec { return wideVec{m[0].dot(v), m[1].dot(v), m[2].dot(v)} }

func (m wideMat) mul(n wideMat) (product wideMat) {
	for i, row := range m {
		for j := range row {
			product[i][j] = row.dot(wideVec{n[0][j], n[1][j], n[2][j]})
		}
	}
	return product
}

func (m wideMat) dd() ddMat { return ddMat{m[0].dd(), m[1].dd(), m[2].dd()} }

func (m wideMat) mat() Mat { return Mat{m[0].vec(), m[1].vec(), m[2].vec()} }

func (m wideMat) rounded(f ieee.Format) Mat {
	return Mat{m[0].rounded(f), m[1].rounded(f), m[2].rounded(f)}
}

// planeTurn is the matrix of a turn about one of the axes.
func (p precision) planeTurn(axis int, cos, sin Wide) wideMat {
	m := diagonal(p.float(1))
	u, v := (axis+1)%3, (axis+2)%3
	m[u][u], m[u][v] = cos, sin.neg()
	m[v][u], m[v][v] = sin, cos
	return m
}

// quaternionTurn is the matrix of d + 2w(u × d) + 2u × (u × d), which is a rotation if q has length 1.
func (p precision) quaternionTurn(q [4]Wide) (m wideMat) {
	twice := func(i, j int) Wide { return q[i].mul(q[j]).ldexp(1) }
	for i := range 3 {
		u, v := (i+1)%3, (i+2)%3
		m[i][i] = p.float(1).sub(twice(u, u).add(twice(v, v)))
		m[u][v], m[v][u] = twice(u, v).sub(twice(i, 3)), twice(u, v).add(twice(i, 3))
	}
	return m
}

// affine takes p to linear × p + shift. Scale is the product of the scale factors in it.
type affine struct {
	linear wideMat
	shift  wideVec
	scale  Wide
}

func (a affine) apply(p wideVec) wideVec {
	return wideVec{a.linear[0].dotPlus(p, a.shift[0]), a.linear[1].dotPlus(p, a.shift[1]),
		a.linear[2].dotPlus(p, a.shift[2])}
}

// then returns a followed by b.
func (a affine) then(b affine) affine {
	return affine{b.linear.mul(a.linear), b.apply(a.shift), a.scale.mul(b.scale)}
}

// about moves a's centre from the origin to pivot.
func (a affine) about(pivot wideVec) affine {
	a.shift = a.shift.add(pivot.sub(a.linear.times(pivot)))
	return a
}

// compose returns the maps applied in turn.
func (p precision) compose(maps []affine) affine {
	all := affine{linear: diagonal(p.float(1)), scale: p.float(1)}
	for _, next := range maps {
		all = all.then(next)
	}
	return all
}
