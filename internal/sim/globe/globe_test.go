package globe

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/ieee"
	_ "ulpscope/internal/testkit/seeded"
	"ulpscope/internal/vec"
)

func at(latitude, longitude float64) Place {
	return At(new(big.Rat).SetFloat64(latitude), new(big.Rat).SetFloat64(longitude))
}

// onEllipsoid goes by the ellipse's own parameter, the reduced latitude, so it shares no formula with the package.
func onEllipsoid(latitude, longitude float64) vec.Vec {
	const a, b, radian = 6378137, 6356752.314245179, math.Pi / 180
	reduced := math.Atan(b / a * math.Tan(latitude*radian))
	sin, cos := math.Sincos(longitude * radian)
	return vec.Vec{a * math.Cos(reduced) * cos, a * math.Cos(reduced) * sin, b * math.Sin(reduced)}
}

func TestStepsAreDistancesBetweenNeighbours(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sign := rapid.SampledFrom([]float64{-1, 1})
		latitude := sign.Draw(t, "side") * rapid.Float64Range(1, 85).Draw(t, "latitude")
		longitude := sign.Draw(t, "side") * rapid.Float64Range(1, 179).Draw(t, "longitude")
		p, here := at(latitude, longitude), onEllipsoid(latitude, longitude)
		if p.EarthCentred().Sub(here).Length() > 1e-7 {
			t.Errorf("lies at %v, want %v", p.EarthCentred(), here)
		}
		check := func(name string, got, north, east float64) {
			want := onEllipsoid(latitude+north, longitude+east).Sub(here).Length()
			if math.Abs(got-want) > 1e-5*want+1e-8 {
				t.Errorf("%s is %v, want %v", name, got, want)
			}
		}
		gap := func(x float64) float64 {
			stored := float32(math.Abs(x))
			return float64(math.Nextafter32(stored, math.MaxFloat32) - stored)
		}
		floats := p.InFloats(ieee.F32)
		check("a float's step north", floats.Step.North, gap(latitude), 0)
		check("a float's step east", floats.Step.East, 0, gap(longitude))
		check("a float's worst error", floats.WorstError(), gap(latitude)/2, gap(longitude)/2)
		check("a float's move", floats.Moved.Length(), float64(float32(latitude))-latitude, float64(float32(longitude))-longitude)
		check("five decimals' step", p.InDecimals(5).Step.Length(), 1e-5, 1e-5)

		const radius = 6378137
		x, y := p.Mercator()
		mercator := p.InMercatorFloats()
		unproject := func(y float64) float64 { return math.Atan(math.Sinh(y/radius)) * 180 / math.Pi }
		check("Mercator's round trip", 0, unproject(y)-latitude, x/radius*180/math.Pi-longitude)
		check("Mercator's step north", mercator.Step.North, unproject(y+gap(y))-latitude, 0)
		check("Mercator's step east", mercator.Step.East, 0, gap(x)/radius*180/math.Pi)
		for _, grid := range []Grid{floats, mercator, p.InDecimals(3), p.InFloats(ieee.F64)} {
			if grid.Moved.Length() > grid.WorstError()*(1+1e-12) {
				t.Errorf("%+v moves the place past its worst error", grid)
			}
		}
	})
}
