package rounded

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"ulpscope/internal/ieee"
	"ulpscope/internal/testkit"
)

func samples(usual int) int {
	switch {
	case testkit.Long:
		return 10 * usual
	case testing.Short():
		return usual / 10
	}
	return usual
}

func same(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) || a != a && b != b }

var library = map[Func]func(x, y float64) float64{
	Exp: unary(math.Exp), Exp2: unary(math.Exp2), Log: unary(math.Log), Log2: unary(math.Log2),
	Sin: unary(math.Sin), Cos: unary(math.Cos), Tan: unary(math.Tan), Asin: unary(math.Asin), Acos: unary(math.Acos),
	Atan: unary(math.Atan), Atan2: math.Atan2, Pow: math.Pow, Rsqrt: func(x, _ float64) float64 { return 1 / math.Sqrt(x) },
}

func unary(f func(float64) float64) func(x, y float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

// arguments draws from f's domain, often near 1, a multiple of π/2 or a table's step.
func arguments(f Func, random *rand.Rand) (x, y float64) {
	draw := func() float64 {
		x := math.Ldexp(2*random.Float64()-1, []int{0, 0, 2, 6, -8, -40, 22, 45}[random.IntN(8)])
		if near := random.IntN(8); near < 3 {
			x = []float64{1, math.Pi / 2 * float64(random.IntN(1e6)), float64(random.IntN(200)) / 128}[near] + math.Ldexp(x, -random.IntN(50))
		}
		return x
	}
	x, y = draw(), draw()
	switch f {
	case Log, Log2, Rsqrt:
		return math.Abs(x), 0
	case Asin, Acos:
		return math.Mod(x, 1), 0
	case Exp, Exp2:
		return math.Mod(x, 600), 0
	case Pow:
		return math.Abs(x), math.Mod(y, 12)
	case Atan2:
		return x, y
	}
	return x, 0
}

func TestQuickFunctionsKeepWithinTheirBounds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for f := range Rsqrt + 1 {
		for range samples(1500) {
			x, y := arguments(f, random)
			if x == 0 {
				continue
			}
			wideX := Sum(x, math.Ldexp(x*(random.Float64()-0.5), -54))
			exactly := func(p Pair) *big.Float { return working(2200).add(big.NewFloat(p.Hi), big.NewFloat(p.Lo)) }
			miss := func(got, x Pair) float64 {
				miss, _ := working(64).sub(exactly(got), f.Big(exactly(x).SetPrec(200), big.NewFloat(y), 140)).Float64()
				return math.Abs(miss)
			}
			// The bounds must hold with room to spare, since sampling does not find the very worst.
			if value, slack := f.Fast(x, y); slack < noAnswer && miss(Pair{Hi: value}, Pair{Hi: x}) > slack/3 {
				t.Fatalf("Fast %d(%v, %v) is off by %v of its bound", f, x, y, miss(Pair{Hi: value}, Pair{Hi: x})/slack)
			}
			if value, slack := f.Wide(wideX, Pair{Hi: y}); slack < noAnswer && miss(value, wideX) > slack/3 {
				t.Fatalf("Wide %d(%v, %v) is off by %v of its bound", f, wideX, y, miss(value, wideX)/slack)
			}
		}
	}
}

func TestBigFunctionsAgreeWithTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for f, reference := range library {
		for range 50 {
			x, y := 0.01+0.9*random.Float64(), 20*random.Float64()-10
			got, _ := f.Big(big.NewFloat(x), big.NewFloat(y), 64).Float64()
			if want := reference(x, y); math.Abs(got-want) > 1e-13*math.Abs(want) {
				t.Errorf("%d(%v, %v) = %v, want %v", f, x, y, got, want)
			}
		}
	}
	const pi = "3.1415926535897932384626433832795028841971693993751058209749445923078164062862"
	if got := Pi(300).Text('f', 76); got != pi {
		t.Errorf("π = %s", got)
	}
}

// The results are MPFR's. Rounding the standard library's gets the near ties wrong.
func TestHardCases(t *testing.T) {
	for _, c := range []struct {
		f          Func
		p          Precision
		x, y, want float64
	}{
		{Sin, Double, 1e22, 0, -0.8522008497671888},
		{Cos, Double, 0x1.6ac5b262ca1ffp849, 0, -4.687165924254628e-19},
		{Tan, Double, 1.5707963267948966, 0, 1.633123935319537e+16},
		{Sin, Single, 0x1.33333p13, 0, -0.34761324524879456},
		{Log, Single, 0x1.2f1fd6p3, 0, 2.2484071254730225},
		{Exp2, Single, 0x1.853a6ep-9, 0, 1.0020605325698853},
		{Acos, Single, 0x1.04c444p-12, 0, 1.5705476999282837},
		{Atan, Single, 0x1.1ad646p-4, 0, 0.06894256919622421},
		{Exp, Double, 0x1.9e9cbbfd6080bp-31, 0, 1.0000000007541754},
		{Rsqrt, Double, 0x1.ffffffffffffep-1, 0, 1.0000000000000002},
		{Pow, Double, 1.0000000000000002, 1e15, 1.2486270715390861},
		{Exp, Single, -100, 0, 3.783505853677006e-44},
		// Exact ties go to the even neighbour, and a slope just under a tie goes down.
		{Pow, Half, 169, 1.5, 2196},
		{Pow, Single, 4097, 2, 16785408},
		{Exp2, Half, -25, 0, 0},
		{Exp2, Double, -1075, 0, 0},
		{Atan2, Double, 3 * 0x1p-1074, 2, 0x1p-1074},
		{Pow, Double, 2, -1074, 0x1p-1074},
		{Pow, Half, 0.5, 24, 0x1p-24},
	} {
		if got := c.f.Round(c.p, c.x, c.y); !same(got, c.want) {
			t.Errorf("%d(%v, %v) in %s = %v, want %v", c.f, c.x, c.y, c.p, got, c.want)
		}
	}
}

func TestSpecialCasesFollowC(t *testing.T) {
	values := []float64{0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 2, -2, 3, -3, 60000, -60000, math.Inf(1), math.Inf(-1), math.NaN()}
	for f, reference := range library {
		for _, x := range values {
			for _, y := range values {
				if f != Pow && f != Atan2 {
					y = 0
				}
				if got, want := f.Round(Half, x, y), ToHalf(reference(x, y)); !same(got, want) {
					t.Errorf("%d(%v, %v) = %v, want %v", f, x, y, got, want)
				}
			}
		}
	}
}

func TestPrecisionsAgreeWithExactRounding(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for p := Half; p <= Double; p++ {
		for range samples(3000) {
			ordinal := random.Int64N(p.Ordinal(p.Max())) >> (random.IntN(2) * random.IntN(60))
			value, above := p.Value(ordinal), p.Value(ordinal+1)
			if p.Ordinal(-value) != -ordinal || above-value != p.Gap(value) {
				t.Fatalf("%s: %v has the ordinal %d and the gap %v", p, value, p.Ordinal(value), p.Gap(value))
			}
			tie := value/2 + above/2
			for _, x := range []float64{tie, -tie, math.Nextafter(tie, 0), math.Nextafter(tie, above), 2 * tie} {
				if got, want := p.Round(x), p.RoundReal(ieee.FromFloat64(x)); !same(got, want) || !same(p.RoundBig(big.NewFloat(x)), want) {
					t.Fatalf("%v in %s is %v, want %v", x, p, got, want)
				}
			}
		}
	}
	if got := Single.FMA(0x1.001p0, 0x1.001p0, 0x1p-80); got != 1.0004884004592896 {
		t.Errorf("a fused sum just past a tie is %v", got)
	}
}
