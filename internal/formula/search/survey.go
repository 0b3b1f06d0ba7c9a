package search

import (
	"context"
	"math"
	"slices"

	"ulpscope/internal/elementary"
	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
)

// Axis is a stretch of one component, cut into equal cells.
type Axis struct {
	Component int
	Between   [2]formula.Input // of an AngleAxis, which has no Component
	From, To  float64
	Log       bool
	Cells     int
}

// At returns the value at a place along the axis, counted in cells.
func (a Axis) At(place float64) float64 {
	share := place / float64(a.Cells)
	if !a.Log {
		return between(a.From, a.To, share)
	}
	exponent := between(elementary.Log2(a.From), elementary.Log2(a.To), share)
	value, slack := rounded.Exp2.Fast(exponent, 0)
	if !(slack < value) {
		return rounded.Exp2.Round(rounded.Double, exponent, 0)
	}
	return value
}

// Cell is the worst of the points sampled in one part of the domain.
type Cell struct {
	Error     float64   // among finite results; NaN if there were none
	Point     []float64 // the worst, or one that is not finite
	NonFinite bool
}

// Survey samples each cell of one or two axes, with the other components drawn at random. Cells run along the first
// axis first.
func Survey(ctx context.Context, task Task, effort float64, axes ...Axis) ([]Cell, error) {
	count := 1
	for _, axis := range axes {
		count *= axis.Cells
	}
	cells := make([]Cell, count)
	for i := range cells {
		cells[i].Error = math.NaN()
	}
	t, s := newTally(ctx, task, nil), NewSampler(task)
	b, point := t.batch, slices.Clone(task.Domain.Low)
	for next := 0; (next < count || float64(b.Cost) < effort) && t.yield() == nil; next += eval.Size {
		for i := range eval.Size {
			s.Draw(point)
			s.place(point, (next+i)%count, axes)
			b.Set(i, point)
		}
		b.Run(eval.Size)
		b.Cost += 2 * drawCost * eval.Size
		for i := range eval.Size {
			cells[(next+i)%count].take(b, i)
		}
	}
	return cells, t.err
}

// place moves a point to somewhere in a cell, and keeps any unit vector on its sphere.
func (s *Sampler) place(point []float64, cell int, axes []Axis) {
	for _, axis := range axes {
		if axis.IsAngle() {
			s.turn(point, axis, cell)
			return
		}
		c := axis.Component
		point[c] = s.domain.Nearest(c, axis.At(float64(cell%axis.Cells)+s.share()))
		cell /= axis.Cells
		if unit, ok := s.domain.UnitAt(c); ok {
			held, rest := point[c], math.Sqrt(1-float64(point[c]*point[c]))
			v := point[unit.First : unit.First+unit.Size]
			point[c] = 0
			s.domain.Normalize(v)
			for i := range v {
				v[i] *= rest
			}
			point[c] = held
			s.domain.Normalize(v)
		}
	}
}

func (c *Cell) take(b *eval.Batch, i int) {
	if !(b.Errors[i]+b.Slack[i] <= c.Error) {
		b.Refine(i, 0.01)
	}
	switch {
	case b.States[i]&eval.NonFinite != 0 && !c.NonFinite:
		c.NonFinite, c.Point = true, b.Point(i)
	case b.States[i] == 0 && b.Slack[i] <= b.Errors[i] && !(b.Errors[i] <= c.Error):
		if c.Error = b.Errors[i]; !c.NonFinite {
			c.Point = b.Point(i)
		}
	}
}

// Image holds the float and real results at the centre of each cell, as [cell][component].
type Image struct{ Floats, Reals [][]float64 }

// Render evaluates a grid of one or two axes, with the other components as in base.
func Render(ctx context.Context, task Task, base []float64, axes ...Axis) (Image, error) {
	t := newTally(ctx, task, nil)
	b, count := t.batch, 1
	for _, axis := range axes {
		count *= axis.Cells
	}
	var image Image
	for from := 0; from < count && t.yield() == nil; from += eval.Size {
		size := min(eval.Size, count-from)
		for i := range size {
			b.Set(i, base)
			cell := from + i
			for _, axis := range axes {
				b.Inputs[axis.Component][i] = task.Domain.Nearest(axis.Component, axis.At(float64(cell%axis.Cells)+0.5))
				cell /= axis.Cells
			}
		}
		b.Run(size)
		for i := range size {
			var floats, reals []float64
			for k, exact := range b.RoughReals(i) {
				floats, reals = append(floats, b.Floats[task.Program.Results[k]][i]), append(reals, exact)
			}
			image.Floats, image.Reals = append(image.Floats, floats), append(image.Reals, reals)
		}
	}
	return image, t.err
}
