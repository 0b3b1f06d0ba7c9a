// Package globe works out how far apart, on the ground, the places are that a way of storing latitude and longitude
// can tell apart. The Earth is the WGS 84 ellipsoid, and every place is at height 0.
package globe

import (
	"math"
	"math/big"

	"ulpscope/internal/elementary"
	"ulpscope/internal/ieee"
	"ulpscope/internal/vec"
)

const (
	equatorRadius       = 6_378_137 // metres
	flattening          = 1 / 298.257223563
	eccentricitySquared = flattening * (2 - flattening)
	metresPerDegree     = equatorRadius * math.Pi / 180 // along the equator

	// MercatorLimit is the latitude at which Web Mercator's square map ends, rounded up.
	MercatorLimit = 85.06
)

// Place is a latitude from −90 to 90 and a longitude from −180 to 180, in degrees, with the ellipsoid's shape there.
type Place struct {
	Latitude, Longitude *big.Rat

	sin, cos float64 // of the latitude
	// The radius of the meridian's curve, and of the circle of latitude, each as a share of the equator's.
	meridian, parallel float64
	flatness           float64 // √(1 − e² sin²φ)
}

// At returns the place at a latitude and a longitude.
func At(latitude, longitude *big.Rat) Place {
	p := Place{Latitude: latitude, Longitude: longitude}
	p.sin, p.cos = sinCos(latitude)
	squared := 1 - float64(eccentricitySquared*p.sin*p.sin)
	p.flatness = math.Sqrt(squared)
	p.meridian = (1 - eccentricitySquared) / (squared * p.flatness)
	p.parallel = p.cos / p.flatness
	return p
}

// sinCos takes the angle exactly, so that a cosine near a pole keeps all its digits.
func sinCos(degrees *big.Rat) (sin, cos float64) {
	const precision = 128
	bigSin, bigCos := elementary.BigSinCos(degrees, elementary.Degrees, precision)
	sin, _ = bigSin.Float64()
	cos, _ = bigCos.Float64()
	return sin + 0, cos + 0 // adding zero clears the sign of −0
}

// Ground is a pair of distances along the ground, in metres.
type Ground struct{ North, East float64 }

// Length returns the distance in a straight line.
func (g Ground) Length() float64 { return elementary.Hypot(g.North, g.East) }

// Grid is the places that can be stored around a place.
type Grid struct {
	Step  Ground // from one to the next
	Moved Ground // from the place to where it is stored
}

// WorstError returns the farthest that rounding to the nearest moves a place on this grid: half a cell's diagonal.
func (g Grid) WorstError() float64 { return g.Step.Length() / 2 }

// onGround turns small changes of latitude and longitude, in degrees, into metres.
func (p Place) onGround(latitude, longitude float64) Ground {
	return Ground{North: metresPerDegree * p.meridian * latitude, East: metresPerDegree * p.parallel * longitude}
}

// InFloats returns the grid of degrees kept in a float format.
func (p Place) InFloats(f ieee.Format) Grid {
	northGap, northMove := roundTo(f, p.Latitude)
	eastGap, eastMove := roundTo(f, p.Longitude)
	return Grid{Step: p.onGround(northGap, eastGap), Moved: p.onGround(northMove, eastMove)}
}

// roundTo returns the format's gap at x, and what rounding adds to x.
func roundTo(f ieee.Format, x *big.Rat) (gap, move float64) {
	stored, _ := f.Round(ieee.FromRat(x), ieee.NearestEven)
	gap, _ = stored.Gap().Float64()
	move, _ = new(big.Rat).Sub(stored.Real().Rat(), x).Float64()
	return gap, move
}

// InDecimals returns the grid of degrees rounded to so many decimal places.
func (p Place) InDecimals(places int) Grid {
	move := func(x *big.Rat) float64 {
		stored, _ := new(big.Rat).SetString(x.FloatString(places))
		difference, _ := stored.Sub(stored, x).Float64()
		return difference
	}
	step := math.Pow10(-places)
	return Grid{Step: p.onGround(step, step), Moved: p.onGround(move(p.Latitude), move(p.Longitude))}
}

// EarthCentred returns the place in metres from the Earth's centre (ECEF): x towards longitude 0, z towards north.
func (p Place) EarthCentred() vec.Vec {
	sin, cos := sinCos(p.Longitude)
	height := (1 - eccentricitySquared) * p.sin / p.flatness
	return vec.Vec{p.parallel * cos, p.parallel * sin, height}.Scale(equatorRadius).Add(vec.Vec{})
}

// EarthCentredGaps returns float32's gap at each coordinate of EarthCentred.
func (p Place) EarthCentredGaps() (gaps vec.Vec) {
	for i, x := range p.EarthCentred() {
		gaps[i], _ = roundTo(ieee.F32, new(big.Rat).SetFloat64(x))
	}
	return gaps
}

// OnMercator reports whether Web Mercator's map holds the place.
func (p Place) OnMercator() bool {
	latitude, _ := p.Latitude.Float64()
	return math.Abs(latitude) <= MercatorLimit
}

// Mercator returns the place on Web Mercator's map (EPSG:3857), whose units are metres only at the equator.
func (p Place) Mercator() (x, y float64) {
	longitude, _ := p.Longitude.Float64()
	// Both are asinh(tan φ). The first keeps its digits near the equator, and the second near the poles.
	stretched := elementary.Atanh(p.sin)
	if math.Abs(p.sin) > 0.5 {
		stretched = math.Copysign(elementary.Log((1+math.Abs(p.sin))/p.cos), p.sin)
	}
	return metresPerDegree * longitude, equatorRadius * stretched
}

// InMercatorFloats returns the grid of Mercator's x and y kept in float32.
func (p Place) InMercatorFloats() Grid {
	x, y := p.Mercator()
	eastGap, eastMove := roundTo(ieee.F32, new(big.Rat).SetFloat64(x))
	northGap, northMove := roundTo(ieee.F32, new(big.Rat).SetFloat64(y))
	northScale := p.meridian * p.cos
	return Grid{
		Step:  Ground{North: northScale * northGap, East: p.parallel * eastGap},
		Moved: Ground{North: northScale * northMove, East: p.parallel * eastMove},
	}
}
