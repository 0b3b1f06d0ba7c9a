package geo

import (
	"cmp"
	"math"
	"slices"

	"ulpscope/internal/ieee"
	"ulpscope/internal/show"
	"ulpscope/internal/sim/globe"
)

const (
	mostDecimals    = 15
	integerDecimals = 7 // the most for which ±180° fits 32 bits
)

// form is one way to store a place, measured at one place.
type form struct {
	key   string
	name  string // to follow "use"
	bytes int    // for one place
	// grid is unset for Earth-centred floats, whose cells do not lie along the ground.
	grid       *globe.Grid
	worstError float64
	moved      float64 // how far this very place moves
}

func gridForm(key, name string, bytes int, grid globe.Grid) form {
	return form{key: key, name: name, bytes: bytes, grid: &grid, worstError: grid.WorstError(), moved: grid.Moved.Length()}
}

func floatForm(p globe.Place) form { return gridForm("f32", "floats", 8, p.InFloats(ieee.F32)) }

func decimalForm(p globe.Place, places int) form {
	bytes := len("-90,-180")
	if places > 0 {
		bytes += 2 * (len(".") + places)
	}
	return gridForm("decimal", show.Plural(places, "decimal place"), bytes, p.InDecimals(places))
}

func earthCentredForm(p globe.Place) form {
	position := p.EarthCentred()
	return form{
		key: "ecef", name: "Earth-centred floats (ECEF)", bytes: 12,
		worstError: p.EarthCentredGaps().Length() / 2,
		moved:      position.Single().Sub(position).Length(),
	}
}

// formsAt lists the forms from the smallest, and among those of one size from the simplest.
func formsAt(p globe.Place, decimalPlaces int) []form {
	forms := []form{
		floatForm(p),
		gridForm("e7", "32-bit integers of 10⁻⁷ degree", 8, p.InDecimals(integerDecimals)),
	}
	if p.OnMercator() {
		forms = append(forms, gridForm("mercator", "Web Mercator floats", 8, p.InMercatorFloats()))
	}
	forms = append(forms, earthCentredForm(p), gridForm("f64", "doubles", 16, p.InFloats(ieee.F64)),
		decimalForm(p, decimalPlaces))
	slices.SortStableFunc(forms, func(a, b form) int { return cmp.Compare(a.bytes, b.bytes) })
	return forms
}

// smallestWithin returns the first form that keeps a tolerance. Text does not compete, since it is read into
// one of the others.
func smallestWithin(forms []form, tolerance float64) (form, bool) {
	for _, f := range forms {
		if f.key != "decimal" && f.worstError <= tolerance {
			return f, true
		}
	}
	return form{}, false
}

// decimalsWithin returns the fewest decimal places that keep a tolerance.
func decimalsWithin(p globe.Place, tolerance float64) (int, bool) {
	for places := range mostDecimals + 1 {
		if p.InDecimals(places).WorstError() <= tolerance {
			return places, true
		}
	}
	return 0, false
}

// localReach returns how far float32 offsets, in metres north and east of an origin, keep a tolerance.
func localReach(tolerance float64) float64 {
	// Both axes can be half a gap off at once, and a gap of 2^k lasts until 2^(k+24).
	return math.Ldexp(1, math.Ilogb(tolerance*math.Sqrt2)+ieee.F32.Precision())
}
