package drift

import "math"

// Every kernel is written once, over a storage type T and a width W. Half precision is stored in
// float32, which has enough spare bits that rounding each result a second time is still correct.
// The two widths differ in size, so the compiler builds a kernel for each and drops fl's test.
type (
	float  interface{ float32 | float64 }
	width  interface{ native | half }
	native [0]byte
	half   [1]byte
)

// fl rounds the result of one operation. Its conversion also stops Go from fusing a multiply-add.
func fl[W width, T float](x T) T {
	var w W
	if len(w) > 0 {
		return T(roundHalf(float32(x)))
	}
	return T(x)
}

// roundHalf rounds x to the nearest binary16, ties to even. It must stay small enough for fl to be inlined.
func roundHalf(x float32) float32 {
	const (
		spare       = 13                 // the fraction bits that float32 has and binary16 lacks
		spareMask   = 1<<spare - 1       // those bits
		almostHalf  = spareMask >> 1     // just under half of the last bit kept
		leastNormal = 0x1p-14            // of binary16
		toSubnormal = 0x1p-149 / 0x1p-24 // lines binary16's subnormals up with float32's
		toOverflow  = 0x1p128 / 0x1p16   // lines its overflow up with float32's
	)
	if x*x < leastNormal*leastNormal {
		return float32(x*toSubnormal) * (1 / toSubnormal)
	}
	bits := math.Float32bits(x)
	bits += almostHalf + bits>>spare&1 // a tie carries only into an odd last bit
	return float32(math.Float32frombits(bits&^spareMask)*toOverflow) * (1 / toOverflow)
}

// dot3 sums three products from left to right.
func dot3[W width, T float](a *[3]T, x, y, z T) T {
	return fl[W](fl[W](fl[W](a[0]*x)+fl[W](a[1]*y)) + fl[W](a[2]*z))
}

// length is the length of v as a program would compute it.
func length[W width, T float](v ...T) T {
	var sum T
	for _, x := range v {
		sum = fl[W](sum + fl[W](x*x))
	}
	return fl[W](T(math.Sqrt(float64(sum))))
}

// narrow and widen move numbers between a stepper's state and a kernel's own type; both are exact.
func narrow[T float](to []T, from []float64) {
	for i := range to {
		to[i] = T(from[i])
	}
}

func widen[T float](to []float64, from []T) {
	for i, x := range from {
		to[i] = float64(x)
	}
}

func narrow3[T float](v Vec) [3]T { return [3]T{T(v[0]), T(v[1]), T(v[2])} }

func narrow33[T float](m Mat) [3][3]T {
	return [3][3]T{narrow3[T](m[0]), narrow3[T](m[1]), narrow3[T](m[2])}
}

func finite(xs ...float64) bool {
	for _, x := range xs {
		if x-x != 0 {
			return false
		}
	}
	return true
}
