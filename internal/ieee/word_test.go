package ieee

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// randomInt often ends in zeros or ones, which makes exact results, ties and carries.
func randomInt(r *rand.Rand) *big.Int {
	n := shifted(wordsToInt([2]uint64{r.Uint64(), r.Uint64() | 1<<63}), -127+r.IntN(1<<r.IntN(8)))
	n.Lsh(n, uint(r.IntN(70)))
	if r.IntN(4) == 0 && n.BitLen() > 1 {
		n.Sub(n, one)
	}
	return n
}

func TestWordsRoundAsBigNumbersDo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, f := range append([]Format{layout(5, 58), layout(4, 59), layout(15, 48)}, Formats...) {
		for range 2000 {
			q := quotient{randomInt(r), randomInt(r), 0}
			if r.IntN(2) == 0 {
				q.num.Mul(q.num, q.den)
			}
			q.exp = f.MinExp() - 3 + r.IntN(f.MaxExp()-f.MinExp()+6) - q.log2()
			neg, mode := !f.Unsigned && r.IntN(2) == 0, Roundings[r.IntN(len(Roundings))]
			got, gotFlags := f.round(neg, q, mode)
			if want, flags := f.roundBig(neg, q, mode); got != want || gotFlags != flags {
				t.Fatalf("%v in %s, %s: got %s (%s), want %s (%s)", q, f, mode, got.Pattern(), gotFlags, want.Pattern(), flags)
			}
			if want, _ := got.Real().Rat().Float64(); got.IsFinite() && got.Float64() != want {
				t.Fatalf("%s in %s is %v as a float64, want %v", got.Pattern(), f, got.Float64(), want)
			}
		}
	}
}

func TestRatiosAgreeWithRats(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		x, y := new(big.Rat).SetFrac(randomInt(r), randomInt(r)), new(big.Rat).SetFrac(randomInt(r), randomInt(r))
		a, b := RatioOf(x), RatioOf(y)
		for got, want := range map[Ratio]*big.Rat{
			a.Add(b): new(big.Rat).Add(x, y), a.Sub(b): new(big.Rat).Sub(x, y), a.Mul(b): new(big.Rat).Mul(x, y), a.Quo(b): new(big.Rat).Quo(x, y),
		} {
			if nearest, _ := want.Float64(); got.Rat().Cmp(want) != 0 || math.Float64bits(got.Float64()) != math.Float64bits(nearest) {
				t.Fatalf("from %v and %v: got %v, want %v", x, y, got, want)
			}
		}
	}
}

func TestWordsStepAndPrintAsBigNumbersDo(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for _, f := range Formats {
		for range 1000 {
			// Fractions that are short, or all ones, lie at the ends of binades and make decimal ties.
			fraction := shifted(randomInt(r), r.IntN(f.FracBits+1))
			v := f.FromFields(r.IntN(2) == 0, r.IntN(f.topField()+1), fraction.Sub(fraction, big.NewInt(r.Int64N(2))))
			if v.Next() != v.stepBig(false) || v.Previous() != v.stepBig(true) {
				t.Fatalf("%s in %s steps to %s and %s", v.Pattern(), f, v.Next().Pattern(), v.Previous().Pattern())
			}
			if digits, place, ok := v.shortestInWord(); ok {
				if want, wantPlace := v.shortestDigits(); digits != want || place != wantPlace {
					t.Fatalf("%s in %s prints as %se%d, want %se%d", v.Pattern(), f, digits, place, want, wantPlace)
				}
			}
		}
	}
}
