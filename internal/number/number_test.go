package number

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/ieee"
	_ "ulpscope/internal/testkit/seeded"
)

var centimetres = Lengths(big.NewRat(1, 100))

func TestFormsThatPeopleType(t *testing.T) {
	for want, forms := range map[string][]string{
		"131/10":  {"13.1f", "13.1F", "13,1", "1.31e1d", "13.1_f32", " 13.1 "},
		"1000":    {"1E+3", "1_000", "1'000", "1’000", "1 000", "1\u00a0000", "1\u2009000", "1\u202f000", "10^3", "10**3", "0x3e8", "1000.", "01000"},
		"1234567": {"1,234,567", "1.234.567", "1 234 567"},
		"2469/2":  {"1,234.5", "1.234,5", "1 234,5", "1234,5", "1'234.5"},
		"1/8":     {".125", "0,125", "2^-3", "2^(-3)", "1 / 8", "0x.2", "0x1p-3f", "1/2^3", "1.0f/8.0f", "-1/-8"},
		"-30":     {"−30", "-30", "- 30", "-0b11110", "-60/2"},
		"-4":      {"-2^2"},
		"10":      {"010", "1e999999999/1e999999998", "+10"},
		"31":      {"0x1f", "0X1F"},
		"1":       {"1^999999999999", "7^0"},
	} {
		for _, form := range forms {
			got, err := Parse(form)
			if err != nil || got.Rat().RatString() != want {
				t.Errorf("%q = %s, %v; want %s", form, got.Rat().RatString(), err, want)
			}
		}
	}
}

func TestNothingIsHalfRead(t *testing.T) {
	for _, form := range []string{
		"", "12abc", "1..2", "1/0", "--5", "+-5", "1e", "0x", "0x.", "five", ".", ",", "5,", "1 2", "1,23,4", "1_", "_1", "1__0", "1._5", "1/2/3",
		"2^0.5", "0^-1", "1.0001^9999999", "1mm", "1 e3", "1.2.3", "1,234.567,8", "0.5 100", "1." + strings.Repeat("1", MaxLength),
	} {
		if got, err := Parse(form); err == nil {
			t.Errorf("%.30q was read as %v", form, got.Float64())
		}
	}
}

func TestZeroKeepsItsSign(t *testing.T) {
	for _, form := range []string{"-0", "−0.0f", "-0e999999999", "0/-1"} {
		if got, err := Parse(form); err != nil || got.Float64() != 0 || !math.Signbit(got.Float64()) {
			t.Errorf("%q = %v, %v", form, got.Float64(), err)
		}
	}
}

func TestHugeExponentsAreClamped(t *testing.T) {
	for form, want := range map[string]float64{
		"1e999999999": math.Inf(1), "-1e" + strings.Repeat("9", 5000): math.Inf(-1), "1e-999999999": 0, "2^999999999": math.Inf(1), "0x1p-99999999999": 0,
	} {
		if got, err := Parse(form); err != nil || !got.Clamped || got.Float64() != want || got.Abs.Sign() == 0 {
			t.Errorf("%.20q = %v, clamped %v, %v", form, got.Float64(), got.Clamped, err)
		}
	}
}

func TestUnits(t *testing.T) {
	for _, c := range []struct {
		units      Units
		form, want string
	}{
		{centimetres, "2.5 km", "250000"}, {centimetres, "3ft", "2286/25"}, {centimetres, "1 MM", "1/10"}, {centimetres, "10µm", "1/1000"},
		{centimetres, "10μm", "1/1000"}, {centimetres, "7", "7"}, {centimetres, "2.5d", "5/2"}, {centimetres, "1/2 in", "127/100"},
		{Durations, "3d", "259200"}, {Durations, "5min", "300"}, {Durations, "1/60s", "1/60"}, {Durations, "16MS", "2/125"}, {Durations, "0x1d", "29"},
		{Speeds(one), "36 km/h", "10"}, {Speeds(one), "5 cm/s", "1/20"}, {Rates, "60 Hz", "60"}, {Shares, "1%", "1/100"},
	} {
		got, err := (&Reader{Units: c.units}).Number(c.form)
		if err != nil || got.Rat().RatString() != c.want {
			t.Errorf("%q = %s, %v; want %s", c.form, got.Rat().RatString(), err, c.want)
		}
	}
	if _, err := (&Reader{Units: centimetres}).Point("3 parsecs"); err == nil || !strings.Contains(err.Error(), "km") {
		t.Errorf("an unknown unit should list the known ones, got %v", err)
	}
}

func TestNotes(t *testing.T) {
	for _, c := range []struct {
		format            ieee.Format
		form, code, other string
	}{
		{ieee.F64, "30,000", "ambiguous-number", "30.000"},
		{ieee.F64, "100,200,300", "ambiguous-number", "100200300"},
		{ieee.F64, "100 200 300", "ambiguous-number", "100200300"},
		{ieee.F64, "0.1f", "suffix-ignored", "0.10000000149011612"},
		{ieee.F64, "1f/3f", "suffix-ignored", "0.3333333432674408"},
		{ieee.F32, "0.1f", "", ""}, {ieee.F64, "0.5f", "", ""}, {ieee.F64, "0.1d", "", ""},
		{ieee.F64, "0,125", "", ""}, {ieee.F64, "(100,200,300)", "", ""}, {ieee.F64, "1,2,3", "", ""}, {ieee.F64, "1234,567", "", ""},
	} {
		r := Reader{Format: c.format}
		if _, err := r.Point(c.form); err != nil {
			t.Fatal(err)
		}
		var note Note
		if len(r.Notes) > 0 {
			note = r.Notes[0]
		}
		if len(r.Notes) > 1 || note.Code != c.code || note.New != c.other {
			t.Errorf("%q: notes %+v, want %q offering %q", c.form, r.Notes, c.code, c.other)
		}
	}
}

func TestVectors(t *testing.T) {
	read := func(form string) ([]float64, error) {
		numbers, err := (&Reader{Units: Lengths(one)}).Point(form)
		values := make([]float64, len(numbers))
		for i, n := range numbers {
			values[i] = n.Float64()
		}
		return values, err
	}
	for _, form := range []string{
		"1.5,-2,3000", "1.5 -2 3000", "(1.5, −2, 3 000)", "[1,5; -2; 3000]", "new Vector3(1.5f, -2f, 3000f);", "(X=1.5,Y=-2.0,Z=3000)",
		"X=1.5 Y=-2 Z=3000", `{"z": 3000, "x": 1.5, "y": -2}`, "glm::vec3{1.5, -2, 3e3}", "Vec3::new(1.5, -2., 3000.)", "np.array([1.5, -2, 3000])",
		"<1.5, -2, 3000>", "v 1.5 -2 3000", "3 / 2 -2 3 km", "1,5 -2 3000", "1.5\t-2\t3 000", "1.5 , -2 ,3000", "Vector3<float>(1.5, -2, 3000)",
		"new THREE.Vector3( 1.5, -2, 3000 )", "new(1.5f, -2f, 3000f)",
	} {
		if got, err := read(form); err != nil || !slices.Equal(got, []float64{1.5, -2, 3000}) {
			t.Errorf("%q = %v, %v", form, got, err)
		}
	}
	for _, form := range []string{"30 000", "30km", "(30000)", "30,000", "Vector3(30000f)"} {
		if got, err := read(form); err != nil || !slices.Equal(got, []float64{30000, 30000, 30000}) {
			t.Errorf("%q = %v, %v", form, got, err)
		}
	}
	for _, form := range []string{"1,2,3,4", "1; 2", "1, 2", "(1, 2, 3", "x=1 x=2 z=3", "1, two, 3", "1,,3", "()", "abc 5"} {
		if got, err := read(form); err == nil {
			t.Errorf("%q was read as %v", form, got)
		}
	}
}

func TestAgreesWithStrconv(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`-?[0-9]{1,25}(\.[0-9]{0,25})?(e-?[0-9]{1,3})?`).Draw(t, "text")
		got, err := Parse(text)
		wide, _ := strconv.ParseFloat(text, 64)
		narrow, _ := strconv.ParseFloat(text, 32)
		if err != nil || math.Float64bits(got.Float64()) != math.Float64bits(wide) || got.Float32() != float32(narrow) {
			t.Fatalf("got %v, %v; want %v", got.Float64(), err, wide)
		}
	})
}

func FuzzPoint(f *testing.F) {
	for _, seed := range []string{"1,234.5", "0x1.8p1f", "2^-10/3 km", "(X=1,Y=2,Z=3)", "new V(1f; 2; 1e99999)", "100 200 300", "1e99999f/1e-99999f"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := Reader{Units: centimetres, Format: ieee.F64}
		numbers, err := r.Point(text)
		if err != nil {
			return
		}
		for _, n := range numbers {
			if n.Class == ieee.Finite && n.Abs.Sign() < 0 {
				t.Fatalf("%q has a negative magnitude", text)
			}
		}
		if len(numbers) != 3 {
			t.Fatalf("%q gave %d components", text, len(numbers))
		}
	})
}
