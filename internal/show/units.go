package show

import "math"

// rung is one unit of a ladder, which is listed from small to large.
type rung struct {
	size float64
	name string
}

const year = 365 * 86_400

var (
	lengths   = []rung{{1e-9, "nm"}, {1e-6, "µm"}, {1e-3, "mm"}, {1e-2, "cm"}, {1, "m"}, {1e3, "km"}}
	durations = []rung{
		{1e-12, "ps"}, {1e-9, "ns"}, {1e-6, "µs"}, {1e-3, "ms"}, {1, "s"}, {60, "min"}, {3600, "h"}, {86_400, "days"},
		{year, "years"},
	}
	sizes  = []rung{{1, "B"}, {1e3, "kB"}, {1e6, "MB"}, {1e9, "GB"}, {1e12, "TB"}}
	crowds = []rung{{1e6, "million"}, {1e9, "billion"}, {1e12, "trillion"}}
)

// Length gives metres in the unit that people would use: 19.5 µm, 16.4 km.
func Length(metres float64) string { return climb(metres, lengths, "m", 3, Round) }

// LengthUp is Length for an upper bound, such as a worst error: it never shows a smaller magnitude.
func LengthUp(metres float64) string { return climb(metres, lengths, "m", 3, scaledUp) }

// LengthDown is Length for a lower bound, such as a safe distance: it never shows a greater magnitude.
func LengthDown(metres float64) string { return climb(metres, lengths, "m", 3, scaledDown) }

// Duration gives seconds in the unit that people would use: 16.7 ms, 2.28 h.
func Duration(seconds float64) string { return duration(seconds, Round) }

// DurationUp is Duration for an upper bound.
func DurationUp(seconds float64) string { return duration(seconds, scaledUp) }

// DurationDown is Duration for a lower bound.
func DurationDown(seconds float64) string { return duration(seconds, scaledDown) }

func duration(seconds float64, round rounder) string {
	text := climb(seconds, durations, "s", 3, round)
	if text == "1\u00a0days" || text == "1\u00a0years" {
		return text[:len(text)-1]
	}
	return text
}

// Bytes gives a size in decimal units: 30 B, 1.8 kB.
func Bytes(n float64) string { return climb(n, sizes, "B", 3, Round) }

// Roughly gives a large count in words: 2.2 billion.
func Roughly(n float64) string { return roughly(n, 2, Round) }

// RoughlyDown is Roughly for a lower bound, as in "at most 1 part in 16.7 million".
func RoughlyDown(n float64) string { return roughly(n, 3, scaledDown) }

func roughly(n float64, digits int, round rounder) string {
	if size := math.Abs(n); size < 1e6 || size >= 1e15 || math.IsNaN(n) {
		return threeDigits(n, round)
	}
	return climb(n, crowds, "", digits, round)
}

// Percent gives a share of one: 12.5%.
func Percent(share float64) string { return Sig(100*share, 3) + "%" }

// PercentUp is Percent for an upper bound.
func PercentUp(share float64) string { return F64(scaledUp(100*share, 3)) + "%" }

// Times gives a ratio: 4.9×.
func Times(ratio float64) string { return Sig(ratio, 2) + "×" }

// A rounder keeps so many significant digits.
type rounder func(x float64, digits int) float64

// A change of unit leaves noise in the last bit, which must not turn 7 cm into 7.01 cm. These clear it first.
func scaledUp(x float64, digits int) float64   { return RoundUp(Round(x, 15), digits) }
func scaledDown(x float64, digits int) float64 { return RoundDown(Round(x, 15), digits) }

func threeDigits(x float64, round rounder) string { return F64(round(x, shownDigits(x, 3))) }

// climb picks the largest unit that x fills, or else a fraction of the smallest. Far below that it uses the base unit.
func climb(x float64, ladder []rung, base string, digits int, round rounder) string {
	for i := len(ladder) - 1; i >= 0; i-- {
		scaled := x / ladder[i].size
		if math.Abs(scaled) < 0.9 {
			continue
		}
		rounded := round(scaled, digits)
		switch size := math.Abs(rounded); {
		case math.IsInf(size, 0):
			continue
		case size >= 1e6:
			return exponential(rounded, digits) + "\u00a0" + ladder[i].name
		case size >= 1:
			return F64(round(scaled, shownDigits(scaled, digits))) + "\u00a0" + ladder[i].name
		}
	}
	if scaled := x / ladder[0].size; math.Abs(scaled) >= 1e-4 && math.Abs(scaled) < 1 {
		return threeDigits(scaled, round) + "\u00a0" + ladder[0].name
	}
	return threeDigits(x, round) + "\u00a0" + base
}

// shownDigits raises a count of significant digits to keep every whole digit below a billion, as Sig does.
func shownDigits(x float64, digits int) int {
	size := math.Abs(x)
	for size < 1e9 && size >= math.Pow10(digits) {
		digits++
	}
	return digits
}

// exponential is Sig that never spells out a long row of zeros.
func exponential(x float64, digits int) string {
	x = Round(x, digits)
	if math.Abs(x) >= 1e12 {
		return F64(x)
	}
	decade := math.Floor(math.Log10(math.Abs(x)) + 1e-9)
	return Sig(x/math.Pow10(int(decade)), digits) + "e" + Typed(decade)
}
