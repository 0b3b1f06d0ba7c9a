package rounded

import (
	"math"
	"math/big"
)

// Pair is the unevaluated sum of two float64s, good for 106 bits. Lo is at most half a gap of Hi.
// Away from overflow and underflow, each operation is within PairError of its result.
type Pair struct{ Hi, Lo float64 }

// PairError bounds the relative error of one operation on Pairs, with room to spare.
const PairError = 0x1p-101

// PairOf returns the Pair nearest to x.
func PairOf(x *big.Float) Pair {
	hi, _ := x.Float64()
	if math.IsInf(hi, 0) {
		return Pair{Hi: hi}
	}
	lo, _ := new(big.Float).SetPrec(64).Sub(x, big.NewFloat(hi)).Float64()
	return Pair{hi, lo}
}

// Sum returns a + b exactly.
func Sum(a, b float64) Pair {
	sum := a + b
	fromB := sum - a
	return Pair{sum, (a - (sum - fromB)) + (b - fromB)}
}

// orderedSum is Sum for an a no smaller than b.
func orderedSum(a, b float64) Pair {
	sum := a + b
	return Pair{sum, b - (sum - a)}
}

// Product returns a × b exactly.
func Product(a, b float64) Pair {
	product := float64(a * b)
	return Pair{product, math.FMA(a, b, -product)}
}

// Neg returns −a.
func (a Pair) Neg() Pair { return Pair{-a.Hi, -a.Lo} }

// Abs returns |a|.
func (a Pair) Abs() Pair {
	if a.Hi < 0 {
		return a.Neg()
	}
	return a
}

// Add returns a + b.
func (a Pair) Add(b Pair) Pair {
	high, low := Sum(a.Hi, b.Hi), Sum(a.Lo, b.Lo)
	high = orderedSum(high.Hi, high.Lo+low.Hi)
	return orderedSum(high.Hi, high.Lo+low.Lo)
}

// Sub returns a − b.
func (a Pair) Sub(b Pair) Pair { return a.Add(b.Neg()) }

// Mul returns a × b.
func (a Pair) Mul(b Pair) Pair {
	product := Product(a.Hi, b.Hi)
	return orderedSum(product.Hi, product.Lo+(float64(a.Hi*b.Lo)+float64(a.Lo*b.Hi)))
}

// Div returns a / b.
func (a Pair) Div(b Pair) Pair {
	first := a.Hi / b.Hi
	rest := math.FMA(-first, b.Hi, a.Hi) + a.Lo - float64(first*b.Lo)
	return orderedSum(first, rest/b.Hi)
}

// Sqrt returns the square root of a.
func (a Pair) Sqrt() Pair {
	if a.Hi == 0 {
		return Pair{}
	}
	root := math.Sqrt(a.Hi)
	return orderedSum(root, (math.FMA(-root, root, a.Hi)+a.Lo)/(root+root))
}

// Floor returns the greatest whole number that is not above a, exactly.
func (a Pair) Floor() Pair {
	if whole := math.Floor(a.Hi); whole != a.Hi {
		return Pair{Hi: whole}
	}
	return Sum(a.Hi, math.Floor(a.Lo))
}

// scaled multiplies by a power of two.
func (a Pair) scaled(by float64) Pair { return Pair{float64(a.Hi * by), float64(a.Lo * by)} }
