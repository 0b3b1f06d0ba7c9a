package scene

import "math"

// Storage is how a file holds positions.
type Storage int

// The ways.
const (
	Decimals Storage = iota
	Singles          // float32, even if spelt out in decimals
	Integers
	SignificantDigits // text with fewer decimals in larger numbers
)

// findGrain works out how finely the file held the main cluster, which no mend can improve on.
func (s *surveyor) findGrain(survey *Survey) {
	digit, isCut := s.Level.digitAt(s.main.Largest())
	var gap, rounded, step float64
	areSingles := true
	for i, object := range s.Level.Objects {
		if s.Roles[i] != Main {
			continue
		}
		mesh, stretch := object.Mesh, s.World[object.Node].Linear.stretch()
		own := gap32(s.local[i].Largest()) * stretch
		gap = max(gap, own)
		step = max(step, mesh.Step*stretch)
		if edit := s.Edits[i]; edit != nil && edit.frame != nil {
			survey.Grid = max(survey.Grid, edit.frame.grid.Largest()*stretch)
		}
		areSingles = areSingles && (digit == 0 || spellSingles(mesh.Points, digit))
		switch {
		case mesh.Sealed || object.Instances != nil:
			rounded = max(rounded, own)
		case areSingles && own > rounded:
			rounded = max(rounded, roundedGap(mesh.Points)*stretch)
		}
	}
	switch {
	case step > gap:
		survey.Grain, survey.Storage = step, Integers
	case digit == 0 || areSingles && rounded > digit:
		survey.Grain, survey.Storage, survey.Lost = gap, Singles, rounded
	case isCut:
		survey.Grain, survey.Storage, survey.Lost = digit, SignificantDigits, digit
	default:
		survey.Grain = digit
	}
}

// digitAt returns the last place that the file spells out in a number of that size, and whether a limit on
// significant digits sets it.
func (l *Level) digitAt(size float64) (digit float64, isCut bool) {
	if l.Significant == 0 {
		return l.Digit, false
	}
	whole := 1
	for math.Pow10(whole) <= size {
		whole++
	}
	return max(l.Digit, math.Pow10(whole-l.Significant)), true
}

// spellSingles reports whether every coordinate is a float32, printed to that digit.
func spellSingles(points []Vec, digit float64) bool {
	for i := range points {
		for _, x := range &points[i] {
			if math.Abs(x-float64(float32(x))) > float64(0.501*digit)+float64(math.Abs(x)*0x1p-52) {
				return false
			}
		}
	}
	return true
}

// roundedGap returns the float32 gap at the largest coordinate that needs float32's last bits. Round
// numbers, such as whole metres, do not: they never had finer detail to lose.
func roundedGap(points []Vec) float64 {
	const lastBits = 1<<4 - 1
	largest := 0.0
	for i := range points {
		for _, x := range &points[i] {
			if size := math.Abs(x); size > largest && math.Float32bits(float32(x))&lastBits != 0 {
				largest = size
			}
		}
	}
	if largest == 0 {
		return 0
	}
	return gap32(largest)
}
