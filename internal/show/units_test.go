package show

import (
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestBoundsWithUnits(t *testing.T) {
	tests := [][2]string{
		{LengthUp(0.0019531), "1.96 mm"}, {LengthDown(16384), "16.3 km"}, {LengthUp(0.07), "7 cm"},
		{LengthDown(0.9999), "99.9 cm"}, {LengthUp(0.9991), "1 m"}, {LengthDown(1234999), "1234 km"},
		{DurationDown(8192), "2.27 h"}, {DurationUp(86_399), "1 day"}, {RoughlyDown(1 << 24), "16.7 million"},
		{Length(3.85e-11), "0.0385 nm"}, {LengthUp(3.1e-15), "3.1e-15 m"}, {Length(0), "0 m"},
		{PercentUp(0.07), "7%"}, {PercentUp(0.12341), "12.4%"},
	}
	for _, test := range tests {
		if got := strings.ReplaceAll(test[0], "\u00a0", " "); got != test[1] {
			t.Errorf("got %s, want %s", got, test[1])
		}
	}
}

func TestLengthBoundsEncloseTheValue(t *testing.T) {
	read := func(text string) float64 {
		digits, unit, _ := strings.Cut(strings.ReplaceAll(text, ",", ""), "\u00a0")
		x, _ := strconv.ParseFloat(digits, 64)
		for _, rung := range lengths {
			if rung.name == unit {
				return x * rung.size
			}
		}
		return 0
	}
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64Range(1e-15, 1e18).Draw(t, "metres")
		low, high := read(LengthDown(x)), read(LengthUp(x))
		if low > x*(1+1e-14) || high < x*(1-1e-14) || high > low*1.0101 {
			t.Errorf("%v is shown between %s and %s", x, LengthDown(x), LengthUp(x))
		}
	})
}
