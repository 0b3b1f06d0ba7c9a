package rounded

import (
	"math"
	"math/big"
	"sync"
)

// steps is how many table entries cover a unit of argument.
const steps = 64

// lookup holds the values from which the float64 and Pair functions start. Big computes them on first use.
type lookup struct {
	exp2          [steps]Pair     // 2^(i/steps)
	log           [2 * steps]Pair // log(i/steps), from 0.75 to 1.5
	sin, cos      [steps]Pair     // of i/steps, up to an eighth of a turn
	atan          [steps + 1]Pair // of i/steps
	overFactorial [14]Pair        // 1/i!
	overOdd       [8]Pair         // 1/(2i+1)
	ln2, halfPi   Pair
	halfPiTail    float64 // what halfPi leaves out
}

var tables = sync.OnceValue(func() *lookup {
	const w working = 128
	t := &lookup{ln2: PairOf(w.ln2())}
	for i := range 3*steps/2 + 1 {
		x := big.NewFloat(float64(i) / steps)
		if i < steps {
			t.exp2[i] = PairOf(w.exp(w.mul(x, w.ln2())))
			t.sin[i], t.cos[i] = PairOf(w.sin(x, 0)), PairOf(w.sin(x, 1))
		}
		if i <= steps {
			t.atan[i] = PairOf(w.atan(x))
		}
		if i >= 3*steps/4 {
			t.log[i] = PairOf(w.log(x))
		}
	}
	term := w.whole(1)
	for i := range t.overFactorial {
		t.overFactorial[i] = PairOf(term)
		term = w.quo(term, w.whole(i+1))
	}
	for i := range t.overOdd {
		t.overOdd[i] = PairOf(w.quo(bigOne, w.whole(2*i+1)))
	}
	halfPi := shifted(Pi(256), -1)
	t.halfPi = PairOf(halfPi)
	halfPi.Sub(halfPi, big.NewFloat(t.halfPi.Hi))
	t.halfPiTail, _ = halfPi.Sub(halfPi, big.NewFloat(t.halfPi.Lo)).Float64()
	return t
})

// nearestWhole rounds an x below 2^51 to a whole number.
func nearestWhole(x float64) float64 { return float64(x+0x1.8p52) - 0x1.8p52 }

// splitLog writes a positive normal x as 2^exponent times a mantissa from 0.75 to 1.5.
func splitLog(x float64) (mantissa float64, exponent int) {
	pattern := math.Float64bits(x)
	exponent = int((pattern+1<<51)>>52) - 1023
	return math.Float64frombits(pattern - uint64(exponent)<<52), exponent
}

// quarterTurns splits x into whole quarter turns and a rest, with a bound on the rest's absolute error.
func (t *lookup) quarterTurns(x Pair) (turns int, rest Pair, slack float64) {
	if math.Abs(x.Hi) > 0x1p40 {
		exact := new(big.Float).SetPrec(2200).SetFloat64(x.Hi)
		turns, rest := working(128).quarterTurns(exact.Add(exact, big.NewFloat(x.Lo)))
		return turns, PairOf(rest), 0
	}
	count := nearestWhole(float64(x.Hi * (2 / math.Pi)))
	if count == 0 {
		return 0, x, 0
	}
	first := x.Sub(Product(count, t.halfPi.Hi))
	rest = first.Sub(Product(count, t.halfPi.Lo)).Sub(Pair{Hi: float64(count * t.halfPiTail)})
	return int(int64(count) & 3), rest, float64(math.Abs(count) * 0x1p-150)
}
