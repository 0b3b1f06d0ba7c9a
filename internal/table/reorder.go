package table

import (
	"context"
	"slices"

	"ulpscope/internal/pace"
)

// Reorder moves the rows, so that row i becomes what row order[i] was. Line still tells where each stands in the file.
// It may be called once, and keeps order.
func (t *Table) Reorder(ctx context.Context, order []int32) error {
	if slices.IsSorted(order) {
		return nil
	}
	t.origins = order
	var spareValues []float64
	for _, c := range t.Columns {
		if err := pace.Yield(ctx); err != nil {
			return err
		}
		c.Values, spareValues = gathered(spareValues, c.Values, order), c.Values
		c.Codes = gathered(nil, c.Codes, order)
		c.reorderRemarks(order)
	}
	return nil
}

// gathered lists items in that order, in room if it is large enough.
func gathered[T any](room, items []T, order []int32) []T {
	if items == nil {
		return nil
	}
	room = slices.Grow(room[:0], len(order))
	for _, from := range order {
		room = append(room, items[from])
	}
	return room
}

func (c *Column) reorderRemarks(order []int32) {
	for _, cell := range []*Cell{c.Bad, c.Ambiguous} {
		if cell != nil {
			cell.Row = slices.Index(order, int32(cell.Row))
		}
	}
	if c.singles == nil {
		return
	}
	singles := map[int]float32{}
	for row, from := range order {
		if x, differs := c.singles[int(from)]; differs {
			singles[row] = x
		}
	}
	c.singles = singles
}
