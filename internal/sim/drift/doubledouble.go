package drift

import "math"

// doubleDouble is a number kept as the sum of two float64s, dd for short. Its 106 bits are enough to measure
// a float64's error, at a hundredth of a Wide's cost.
type doubleDouble struct{ hi, lo float64 }

type (
	ddVec [3]doubleDouble
	ddMat [3]ddVec
)

func exactSum(a, b float64) doubleDouble {
	sum := a + b
	fromB := sum - a
	return doubleDouble{sum, (a - (sum - fromB)) + (b - fromB)}
}

func exactProduct(a, b float64) doubleDouble {
	product := float64(a * b)
	return doubleDouble{product, math.FMA(a, b, -product)}
}

func (a doubleDouble) add(b doubleDouble) doubleDouble {
	sum := exactSum(a.hi, b.hi)
	if !finite(sum.hi) {
		return doubleDouble{hi: sum.hi}
	}
	return exactSum(sum.hi, sum.lo+(a.lo+b.lo))
}

func (a doubleDouble) sub(b doubleDouble) doubleDouble { return a.add(doubleDouble{-b.hi, -b.lo}) }

func (a doubleDouble) mul(b doubleDouble) doubleDouble {
	product := exactProduct(a.hi, b.hi)
	if !finite(product.hi) {
		return doubleDouble{hi: product.hi}
	}
	return exactSum(product.hi, product.lo+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func sumOfSquares(xs ...float64) (sum doubleDouble) {
	for _, x := range xs {
		sum = sum.add(exactProduct(x, x))
	}
	return sum
}

func ddVecOf(v Vec) ddVec { return ddVec{{hi: v[0]}, {hi: v[1]}, {hi: v[2]}} }

func (v ddVec) vec() Vec { return Vec{v[0].hi, v[1].hi, v[2].hi} }

func (v ddVec) sub(w ddVec) ddVec {
	return ddVec{v[0].sub(w[0]), v[1].sub(w[1]), v[2].sub(w[2])}
}

// off returns how far got lies from v. An infinity is infinitely far even from a v beyond float64's range.
func (v ddVec) off(got Vec) Vec {
	if !finite(got[:]...) {
		return got
	}
	return ddVecOf(got).sub(v).vec()
}

func (m *ddMat) times(v ddVec) (product ddVec) {
	for i, row := range m {
		for j, entry := range row {
			if entry.hi != 0 {
				product[i] = product[i].add(entry.mul(v[j]))
			}
		}
	}
	return product
}

// residual returns got − (row · v + shift), without losing it to cancellation.
func residual(got float64, row *ddVec, v *Vec, shift doubleDouble) float64 {
	if !finite(got) {
		return got
	}
	sum := exactSum(got, -shift.hi)
	lost := sum.lo - shift.lo
	for j := range row {
		if a := row[j]; a.hi != 0 {
			product := exactProduct(a.hi, v[j])
			sum = exactSum(sum.hi, -product.hi)
			lost += sum.lo - product.lo - float64(a.lo*v[j])
		}
	}
	return sum.hi + lost
}
