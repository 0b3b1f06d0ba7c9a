package drift

import (
	"math"

	"ulpscope/internal/elementary"
)

// Shape is how wrong a transform's orientation and proportions are.
type Shape struct {
	Angle float64 // degrees turned from the true orientation
	// Norm is the error in scale, as a share of the true scale: of a matrix's worst axis, or of a
	// quaternion's length times its stored scale.
	Norm float64
	Skew float64 // degrees by which the worst pair of axes misses a right angle
	// Strain is what happens to the object in its own frame: its point v lands on v + Strain × v.
	Strain Mat
}

// strain turns a difference from the true linear part into the object's own frame.
func (t *truth) strain(got ddMat) (e Mat) {
	var off, turn Mat
	for i := range got {
		off[i] = got[i].sub(t.linear[i]).vec()
	}
	if off == (Mat{}) {
		return e
	}
	for i := range 3 {
		for j := range 3 {
			off[i][j], turn[i][j] = off[i][j]/t.scale.hi, t.linear[i][j].hi/t.scale.hi
		}
	}
	for i := range 3 {
		for j := range 3 {
			e[i][j] = column(turn, i).Dot(column(off, j))
		}
	}
	return e
}

func (t *truth) matrixShape(m Mat) Shape {
	return shapeOf(t.strain(ddMat{ddVecOf(m[0]), ddVecOf(m[1]), ddVecOf(m[2])}))
}

// quaternionShape takes skew and strain from the usual matrix of a quaternion, which assumes
// length 1, and the angle from the rotation that it stands for.
func (t *truth) quaternionShape(q [4]float64, scale float64) Shape {
	one, s := doubleDouble{hi: 1}, doubleDouble{hi: scale}
	square := sumOfSquares(q[:]...)
	twice := func(i, j int) doubleDouble { return exactProduct(2*q[i], q[j]) }
	matrix := func(unit doubleDouble) (m ddMat) {
		for i := range 3 {
			u, v := (i+1)%3, (i+2)%3
			m[i][i] = unit.sub(twice(u, u).add(twice(v, v))).mul(s)
			m[u][v], m[v][u] = twice(u, v).sub(twice(i, 3)).mul(s), twice(u, v).add(twice(i, 3)).mul(s)
		}
		return m
	}
	shape := shapeOf(t.strain(matrix(one)))
	shape.Angle = shapeOf(t.strain(matrix(square))).Angle
	longer, larger := square.sub(one).hi/(1+math.Sqrt(square.hi)), s.sub(t.scale).hi
	if larger != 0 {
		larger /= t.scale.hi
	}
	shape.Norm = math.Abs(longer + larger + float64(longer*larger))
	return shape
}

// shapeOf reads I + e without ever adding a tiny error to 1 and taking it off again.
func shapeOf(e Mat) Shape {
	shape := Shape{Strain: e}
	var axes Mat // I + e, with columns of length 1
	for j := range 3 {
		off := column(e, j)
		axis := off
		axis[j]++
		size := axis.Length()
		longer := size - 1
		if math.Abs(longer) < 0.5 {
			longer = (float64(2*off[j]) + off.Dot(off)) / (size + 1)
		}
		shape.Norm = max(shape.Norm, math.Abs(longer))
		for i := range 3 {
			axes[i][j] = axis[i] / size
		}
	}
	for j := range 3 {
		sine := min(math.Abs(column(axes, j).Dot(column(axes, (j+1)%3))), 1)
		shape.Skew = max(shape.Skew, elementary.Atan2Degrees(sine, math.Sqrt(1-float64(sine*sine))))
	}
	shape.Angle = turnOf(axes)
	return shape
}

// turnOf returns the degrees that a rotation matrix turns by.
func turnOf(m Mat) float64 {
	twiceSine := Vec{m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1]}.Length()
	twiceCosine := m[0][0] + m[1][1] + m[2][2] - 1
	return elementary.Atan2Degrees(twiceSine, twiceCosine)
}
