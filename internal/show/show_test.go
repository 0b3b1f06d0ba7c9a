package show

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "ulpscope/internal/testkit/seeded"
)

func TestReadableForms(t *testing.T) {
	for _, c := range [][2]string{
		{Num(0.24000359), "0.24"}, {Up(0.24000359, 4), "0.2401"}, {Down(0.99996, 4), "0.9999"}, {Up(0.25, 4), "0.25"},
		{Num(-29.5200004), "−29.52"}, {Num(123456.7), "123,457"}, {Num(1.1920929e-7), "1.192e-7"}, {Num(math.Inf(-1)), "−∞"}, {Num(math.NaN()), "NaN"},
		{F32(29.52), "29.52"}, {Typed(-30000), "-30000"}, {Typed(math.Inf(1)), "inf"}, {Signed(0.5), "+0.5"},
		{Count(200001), "200,001"}, {Count(-8192), "−8192"}, {Plural(1, "bit"), "1 bit"}, {Plural(2, "vertex|vertices"), "2 vertices"},
		{Length(1.953125e-5), "19.5 µm"}, {Length(0.99999), "1 m"}, {Length(0), "0 m"}, {Length(8.8e12), "8.8e9 km"}, {Length(1.7592e11), "1.76e8 km"}, {Length(1e-20), "1e-20 m"},
		{Duration(1.0 / 60), "16.7 ms"}, {Duration(86400), "1 day"}, {Bytes(1800), "1.8 kB"}, {Roughly(2.21e9), "2.2 billion"},
		{Percent(0.125), "12.5%"}, {List([]string{"a", "b", "c"}, "or"), "a, b or c"}, {Vector([]float64{1, -2.5}, 3), "(1, −2.5)"},
	} {
		if got := strings.ReplaceAll(c[0], "\u00a0", " "); got != c[1] {
			t.Errorf("got %q, want %q", got, c[1])
		}
	}
}

func TestBoundsAreNeverFlattered(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64Range(1e-300, 1e300).Draw(t, "x")
		digits := rapid.IntRange(1, 9).Draw(t, "digits")
		up, down := directed(x, digits, +1), directed(x, digits, -1)
		if up < x || down > x || up-down > 1.001*x*math.Pow10(1-digits) {
			t.Fatalf("%v to %d digits lies in [%v, %v]", x, digits, down, up)
		}
	})
}

func TestRoundAgreesWithPrinting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		x := math.Ldexp(random.NormFloat64(), random.IntN(200)-100)
		if random.IntN(2) == 0 { // on and beside ties and powers of ten
			x = math.Nextafter(roundByPrinting(x, 1+random.IntN(3)), x*float64(random.IntN(3)))
		}
		if digits := 1 + random.IntN(17); Round(x, digits) != roundByPrinting(x, digits) {
			t.Fatalf("%v to %d digits is %v", x, digits, Round(x, digits))
		}
	}
}
