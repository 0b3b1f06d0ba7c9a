package search

import (
	"math"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
)

// AngleAxis returns an axis of the degrees between the task's unit vectors, if it uses just two of one size.
// Their components mean little alone.
func (t Task) AngleAxis(cells int) (Axis, bool) {
	units := t.Domain.Units
	if len(units) != 2 || units[0].Size != units[1].Size || !units[0].Used || !units[1].Used {
		return Axis{}, false
	}
	return Axis{Between: [2]formula.Input(units), To: 180, Cells: cells}, true
}

// IsAngle reports whether the axis is an AngleAxis.
func (a Axis) IsAngle() bool { return a.Between[0].Size > 0 }

func (a Axis) vectors(point []float64) (first, second []float64) {
	return point[a.Between[0].First:][:a.Between[0].Size], point[a.Between[1].First:][:a.Between[1].Size]
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

// Of returns where a point lies along the axis.
func (a Axis) Of(point []float64) float64 {
	if !a.IsAngle() {
		return point[a.Component]
	}
	cosine := min(max(dot(a.vectors(point)), -1), 1)
	return min(rounded.Acos.Round(rounded.Double, cosine, 0)*(180/math.Pi), 180)
}

// turn puts the second vector at an angle within a cell, in the plane that it makes with the first.
// In the cells at 0° and 180° it favours the very ends, where the faults are.
func (s *Sampler) turn(point []float64, axis Axis, cell int) {
	within := s.share()
	switch nearEnd := float64(within * halved(s.below(16))); {
	case cell == 0 && axis.From == 0:
		within = nearEnd
	case cell == axis.Cells-1 && axis.To == 180:
		within = 1 - nearEnd
	}
	radians := axis.At(float64(cell)+within) * (math.Pi / 180)
	first, second := axis.vectors(point)
	for i := range second {
		second[i] = s.signed()
	}
	along := dot(first, second)
	for i := range second {
		second[i] -= float64(along * first[i])
	}
	sine, _ := rounded.Sin.Fast(radians, 0)
	cosine, _ := rounded.Cos.Fast(radians, 0)
	across := sine / math.Sqrt(dot(second, second))
	for i := range second {
		second[i] = float64(cosine*first[i]) + float64(across*second[i])
	}
	s.domain.Normalize(second)
}
