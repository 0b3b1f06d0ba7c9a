package elementary

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

func near(got, want, relative float64) bool {
	return got == want || math.Abs(got-want) <= relative*math.Abs(want) || math.IsNaN(got) && math.IsNaN(want)
}

func TestAgreesWithPackageMath(t *testing.T) {
	const radian = math.Pi / 180
	tests := []struct {
		name      string
		got, want func(float64) float64
		from, to  float64
		relative  float64
	}{
		{"Log", Log, math.Log, 1e-300, 1e300, 1e-15},
		{"Log near 1", Log, math.Log, 0.5, 2, 1e-15},
		{"Log2", Log2, math.Log2, 2, 1e9, 1e-15},
		{"Atanh", Atanh, math.Atanh, -1, 1, 2e-15},
		{"Asin", Asin, func(x float64) float64 { return math.Atan2(x, math.Sqrt((1-x)*(1+x))) }, -1, 1, 2e-15},
		{"TanDegrees", TanDegrees, func(x float64) float64 { return math.Tan(x * radian) }, 0, 85, 1e-14},
		{"SinPi", SinPi[float64], func(x float64) float64 { return math.Sin(x * math.Pi) }, -0.5, 0.5, 7e-10},
	}
	for _, test := range tests {
		t.Run(test.name, rapid.MakeCheck(func(t *rapid.T) {
			x := rapid.Float64Range(test.from, test.to).Draw(t, "x")
			if got, want := test.got(x), test.want(x); !near(got, want, test.relative) && math.Abs(want) > 1e-300 {
				t.Errorf("at %v got %v, want %v", x, got, want)
			}
		}))
	}
}

func TestSpecialValues(t *testing.T) {
	inf := math.Inf(1)
	got := []float64{Log(0), Log(-1), Log(inf), Log(1), Log2(1024), Atanh(1), Asin(1.5), Atan2(0, 0), Hypot(3e300, -4e300)}
	want := []float64{-inf, math.NaN(), inf, 0, 10, inf, math.NaN(), 0, 5e300}
	for i := range got {
		if !near(got[i], want[i], 3e-16) {
			t.Errorf("value %d is %v, want %v", i, got[i], want[i])
		}
	}
}

func TestAtan2AllRound(t *testing.T) {
	angles := []float64{0, 1e-200, -1e-9, math.Pi / 2, math.Pi}
	for angle := -3.1; angle < 3.1; angle += 0.07 {
		angles = append(angles, angle)
	}
	for _, angle := range angles {
		sin, cos := math.Sincos(angle)
		for _, size := range []float64{1e-310, 3, 1e308} {
			y, x := size*sin, size*cos
			if got, want := Atan2(y, x), math.Atan2(y, x); !near(got, want, 1e-14) {
				t.Errorf("(%v, %v) is at %v, want %v", x, y, got, want)
			}
		}
		if got := Atan2Degrees32(float32(sin), float32(cos)); math.Abs(float64(got)-angle*180/math.Pi) > 3e-5 {
			t.Errorf("in float32, %v is %v°", angle, got)
		}
	}
}

func TestSinesAgreeWithEachOther(t *testing.T) {
	for degrees := -725.0; degrees < 725; degrees += 2.5 {
		wantSin, wantCos := math.Sincos(degrees * math.Pi / 180)
		sin, cos := SinCosDegrees(degrees)
		if Hypot(sin-wantSin, cos-wantCos) > 4e-14 || math.Mod(degrees, 90) == 0 && sin*cos != 0 {
			t.Errorf("%v° gives %v and %v", degrees, sin, cos)
		}
		bigSin, bigCos := BigSinCos(new(big.Rat).SetFloat64(degrees), Degrees, 200)
		sin, _ = bigSin.Float64()
		cos, _ = bigCos.Float64()
		if Hypot(sin-wantSin, cos-wantCos) > 4e-15 {
			t.Errorf("at length, %v° gives %v and %v", degrees, sin, cos)
		}
	}
}

func TestBigSinCosKnownDigits(t *testing.T) {
	tests := []struct {
		angle string
		unit  AngleUnit
		sin   string
	}{
		{"1", Radians, "0.8414709848078965066525023216302989996226"},
		{"1e22", Radians, "-0.8522008497671888017727058937530293682618"},
		{"45", Degrees, "0.7071067811865475244008443621048490392848"},
		{"-390", Degrees, "-0.5"},
	}
	for _, test := range tests {
		angle, _ := new(big.Rat).SetString(test.angle)
		if sin, _ := BigSinCos(angle, test.unit, 256); sin.Text('g', 40) != test.sin {
			t.Errorf("the sine of %s is %s, want %s", test.angle, sin.Text('g', 40), test.sin)
		}
	}
}
