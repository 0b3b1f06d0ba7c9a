// Package recording arranges a table's rows by tick and entity.
package recording

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"ulpscope/internal/number"
	"ulpscope/internal/pace"
	"ulpscope/internal/table"
)

// The limits of a recording, beside those of any table.
const (
	MaxTicks = 10_000_000
	// MaxStatuses limits ticks × entities, since every packet says something of every entity.
	MaxStatuses = 1_000_000_000
)

// A Recording is game state by tick and entity. Without a row, an entity is absent that tick.
type Recording struct {
	Table   *table.Table
	Columns []*table.Column // all but those of the tick and the entity
	Clock   Clock
	Roster  Roster

	rows   []Row   // by tick, then slot
	starts []int32 // where each tick's rows start, and where the last one's end
}

// A Row is one entity at one tick.
type Row struct {
	Slot  int32
	Index int32 // in the table
}

// Options say how to read the ticks and entities.
type Options struct {
	TickColumn, EntityColumn string  // empty for the usual names
	Rate                     float64 // ticks a second, for a column of times
	Entities                 int     // how many slots there are, or 0 for as many as are needed
}

// Reading tells table.Read which columns may hold the ticks and the entities.
func (o Options) Reading() table.Options {
	reading := table.Options{Clocks: slices.Concat(tickNames, timeNames), Labels: entityNames}
	if o.TickColumn != "" {
		reading.Clocks = []string{strings.TrimSpace(o.TickColumn)}
	}
	if o.EntityColumn != "" {
		reading.Labels = []string{strings.TrimSpace(o.EntityColumn)}
	}
	return reading
}

// An Error is a fault in a recording, or in the option that it names.
type Error struct {
	Cause   Cause
	Message string
}

// A Cause is what to change.
type Cause uint8

// The causes.
const (
	BadFile Cause = iota
	TooLarge
	BadTickColumn
	BadEntityColumn
	TooFewSlots
	MissingColumn
)

func (e *Error) Error() string { return e.Message }

// Refuse returns an *Error.
func Refuse(cause Cause, format string, args ...any) error {
	return &Error{cause, fmt.Sprintf(format, args...)}
}

// Arrange sorts a table's rows, which may come in any order, in the table itself.
func Arrange(ctx context.Context, t *table.Table, o Options) (*Recording, error) {
	r := &Recording{Table: t}
	var err error
	if r.Clock, err = findClock(t, o); err != nil {
		return nil, err
	}
	if r.Roster, err = findRoster(ctx, t, o); err != nil {
		return nil, err
	}
	if both := r.Clock.Column; both == r.Roster.Column {
		cause := BadEntityColumn
		if o.EntityColumn == "" {
			cause = BadTickColumn
		}
		return nil, Refuse(cause, "%s cannot be both the tick and the entity. Name another column.", table.Quote(both.Label))
	}
	for _, column := range t.Columns {
		if column != r.Clock.Column && column != r.Roster.Column {
			r.Columns = append(r.Columns, column)
		}
	}
	if err := r.sort(ctx); err != nil {
		return nil, err
	}
	return r, r.reorderTable(ctx)
}

// reorderTable puts each tick's values side by side. In a file written entity by entity, they lie so far apart
// that fetching them would take half of the time.
func (r *Recording) reorderTable(ctx context.Context) error {
	order := make([]int32, len(r.rows))
	for i := range r.rows {
		order[i] = r.rows[i].Index
		r.rows[i].Index = int32(i)
	}
	return r.Table.Reorder(ctx, order)
}

const rowsBetweenYields = 1 << 16

func (r *Recording) sort(ctx context.Context) error {
	r.starts = make([]int32, r.Clock.Ticks+1)
	for index := range r.Table.Rows {
		r.starts[r.Clock.tick(index)+1]++
	}
	for tick := range r.Clock.Ticks {
		r.starts[tick+1] += r.starts[tick]
	}
	r.rows = make([]Row, r.Table.Rows)
	free := slices.Clone(r.starts)
	for index := range r.rows {
		if index%rowsBetweenYields == 0 && pace.Yield(ctx) != nil {
			return context.Cause(ctx)
		}
		tick := r.Clock.tick(index)
		r.rows[free[tick]] = Row{Slot: r.Roster.slot(index), Index: int32(index)}
		free[tick]++
	}
	for tick := range r.Clock.Ticks {
		if tick%64 == 0 && pace.Yield(ctx) != nil {
			return context.Cause(ctx)
		}
		rows := r.At(tick)
		slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.Slot, b.Slot) })
		for i := 1; i < len(rows); i++ {
			if rows[i].Slot == rows[i-1].Slot {
				return r.repeated(rows[i-1], rows[i])
			}
		}
	}
	return nil
}

func (r *Recording) repeated(first, second Row) error {
	what := r.Clock.Column.Label + " " + r.Clock.Column.Text(int(second.Index))
	cure := "Keep one row for each entity and tick."
	switch {
	case r.Roster.Column == nil:
		cure = "If the rows are different entities, call their column entity, or name it in entity_column."
	case r.Clock.Rate != 0:
		cure = "Keep one row for each entity and tick, or raise tick to the rate of the recording."
	}
	if r.Roster.Column != nil {
		what = fmt.Sprintf("%s %s at %s", r.Roster.Column.Label, number.Quote(r.Roster.Name(int(second.Slot))), what)
	}
	return Refuse(
		BadFile,
		"Row %d repeats %s, which row %d has already. %s",
		r.Table.Line(int(second.Index)),
		what,
		r.Table.Line(int(first.Index)),
		cure,
	)
}

// At gives a tick's rows, by slot.
func (r *Recording) At(tick int) []Row { return r.rows[r.starts[tick]:r.starts[tick+1]] }

// Find gives an entity's row at a tick.
func (r *Recording) Find(tick, slot int) (Row, bool) {
	rows := r.At(tick)
	i, found := slices.BinarySearchFunc(rows, slot, func(row Row, slot int) int { return int(row.Slot) - slot })
	if !found {
		return Row{}, false
	}
	return rows[i], true
}
