package drift

import (
	"math"
	"math/big"
	"strconv"
	"testing"

	"ulpscope/internal/ieee"
)

// The digits come from a plain Taylor series in 700-digit decimals.
func TestCosSin(t *testing.T) {
	p := precision(256)
	for _, c := range []struct {
		angle    string
		radians  bool
		cos, sin string
	}{
		{"1", false, "9.998476951563912391570115588139148516927e-1", "1.745240643728351281941897851631619247225e-2"},
		{"-123.456", false, "-5.512964442855824342133182357040886799490e-1", "-8.343094333148065892226385285774234068926e-1"},
		{"1e30", false, "1.736481776669303488517166267693147960004e-1", "-9.848077530122080593667430245895230136706e-1"},
		{"89.99999999999999999999", false, "1.745329251994329576923690768488612713443e-22", "1"},
		{"0.001", true, "9.999995000000416666652777778025793648038e-1", "9.999998333333416666664682539710097001513e-4"},
		{"1e22", true, "5.232147853951389454975944733847094921409e-1", "-8.522008497671888017727058937530293682618e-1"},
		{"1e308", true, "-6.161783468298734656982115050379835142461e-1", "-7.876066562047353370150861650681680903605e-1"},
		{"3.14159265358979323846", true, "-1", "2.643383279502884197169399375105820974945e-21"},
	} {
		cos, sin := p.cosSin(exact(c.angle).Rat(), c.radians)
		if cos.Decimal(40) != p.real(exact(c.cos)).Decimal(40) || sin.Decimal(40) != p.real(exact(c.sin)).Decimal(40) {
			t.Errorf("%s: %s, %s", c.angle, cos.Decimal(40), sin.Decimal(40))
		}
	}
}

func TestRationalCosinesAreExact(t *testing.T) {
	for degrees := int64(-720); degrees <= 720; degrees += 30 {
		cos, _ := precision(256).cosSin(big.NewRat(degrees, 1), false)
		twice := 2 * math.Cos(float64(degrees)*math.Pi/180)
		if got, _ := cos.clamped().Rat(nil); math.Abs(twice-math.Round(twice)) < 1e-9 && got.Cmp(big.NewRat(int64(math.Round(twice)), 2)) != 0 {
			t.Errorf("cos %d° is %s", degrees, cos.Decimal(80))
		}
	}
}

// The angle is a tie between two float32s, and its sine lies a hair below it.
func TestASineNextToATieRoundsOnce(t *testing.T) {
	turn := Op{Verb: Rotate, Vector: triple("0 0 1"), Amount: ieee.FromFloat64(0x3p-150), Radians: true}
	if got := must(Run(t.Context(), motion("1 0 0", "0 0 0", 1, turn), nil)).Final[1]; got != 0x1p-149 {
		t.Errorf("the sine is %x", got)
	}
}

func TestReferenceMatchesRationals(t *testing.T) {
	m := motion("1.1 -2.2 3.3", "0.5 0.25 7", 77, scale("1.01"), rotate("1 1 1", "120"), move("1 2 3"), rotate("0 0 1", "90"))
	at, pivot := [3]*big.Rat{}, [3]*big.Rat{}
	for i := range at {
		at[i], pivot[i] = m.At[i].Rat(), m.Pivot[i].Rat()
		at[i].Sub(at[i], pivot[i])
	}
	for range m.Steps {
		at = [3]*big.Rat{at[2], at[0], at[1]}
		for i, x := range at {
			x.Add(x.Mul(x, big.NewRat(101, 100)), big.NewRat(int64(i+1), 60))
		}
		at[0], at[1] = at[1].Neg(at[1]), at[0]
	}
	for i, got := range must(Run(t.Context(), m, nil)).Reference {
		if want := precision(256).rat(at[i].Add(at[i], pivot[i])); got.Decimal(60) != want.Decimal(60) {
			t.Errorf("axis %d: %s, want %s", i, got.Decimal(60), want.Decimal(60))
		}
	}
}

func TestReferenceAfterABillionSteps(t *testing.T) {
	for name, c := range map[string]struct {
		Motion
		want Vec
	}{
		"a point that a doubling holds still": {motion("0.1 0 0", "0 0 0", 1e9, scale("2"), translate("-0.1 0 0")), Vec{0.1, 0, 0}},
		"a point on the pivot":                {motion("0.1 0.2 0.3", "0.1 0.2 0.3", 1e9, scale("3"), rotate("1 2 3", "1")), Vec{0.1, 0.2, 0.3}},
		"shifts that cancel":                  {motion("0 0 0", "0 0 0", 1e9, translate("0.1 0 0"), translate("0.2 0 0"), translate("-0.3 0 0")), Vec{}},
		"whole turns":                         {motion("100 0 0", "0 0 0", 1e9, rotate("0 0 1", "0.36")), Vec{100, 0, 0}},
		"a quarter more":                      {motion("100 0 0", "0 0 0", 1e9, rotate("0 0 1", "0.36000009")), Vec{0, 100, 0}},
	} {
		if got := must(newPlan(t.Context(), c.Motion)).reference(nil, false).exact(c.Steps); got.vec() != c.want || !got[0].InRange() {
			t.Errorf("%s: %v", name, got.vec())
		}
	}
}

func TestATinyShiftOfAHugePositionIsMeasured(t *testing.T) {
	m := motion("0x1p900 0 0", "0 0 0", 1000, translate("1e-100 0 0")).as(Point, ieee.F64)
	if got := must(Run(t.Context(), m, nil)).Distance.Float64(); got != 1e-97 {
		t.Errorf("the error is %v", got)
	}
}

func TestDecimalReadsBack(t *testing.T) {
	for _, x := range []float64{1, -0.1, 1e22, 9.999999999999999e22, 5e-324, math.MaxFloat64} {
		text := precision(256).float(x).Decimal(17)
		if got, err := strconv.ParseFloat(text, 64); err != nil || got != x {
			t.Errorf("%v is written %s", x, text)
		}
	}
}

func TestFineKeepsTwoFloatsWorth(t *testing.T) {
	p := precision(256)
	for _, text := range []string{"1/3", "-0.1", "1e300", "-7e-200", "0.99999999999999999999999", "12345678901234567890123456789"} {
		x := p.real(exact(text))
		f := x.dd()
		if rest := x.sub(p.float(f.hi)).sub(p.float(f.lo)); f.hi != x.Float64() || !rest.IsZero() && rest.exp > x.exp-104 {
			t.Errorf("%s is kept as %v", text, f)
		}
	}
	if got := p.real(exact("1/3")).mul(p.float(3)).sub(p.float(0x1p-250)).dd(); got != (doubleDouble{hi: 1}) {
		t.Errorf("noise is kept: %v", got)
	}
}
