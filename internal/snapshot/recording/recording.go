// Package recording arranges a table's rows by tick and entity.
package recording

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/number"
	"ulpscope/internal/pace"
	"ulpscope/internal/show"
	"ulpscope/internal/table"
)

// The limits of a recording.
const (
	MaxRows  = 10_000_000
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

// Arrange sorts a table's rows, which may come in any order.
func Arrange(ctx context.Context, t *table.Table, o Options) (*Recording, error) {
	if t.Rows > MaxRows {
		return nil, Refuse(TooLarge, "The recording has %s rows, and the limit is 10 million. A minute of busy play is enough.", show.Count(t.Rows))
	}
	r := &Recording{Table: t}
	var err error
	if r.Clock, err = findClock(t, o); err != nil {
		return nil, err
	}
	if r.Roster, err = findRoster(ctx, t, o); err != nil {
		return nil, err
	}
	for _, column := range t.Columns {
		if column != r.Clock.Column && column != r.Roster.Column {
			r.Columns = append(r.Columns, column)
		}
	}
	return r, r.sort(ctx)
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
	return Refuse(BadFile, "Row %d repeats %s, which row %d has already. %s", r.Table.Line(int(second.Index)), what, r.Table.Line(int(first.Index)), cure)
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

// Column finds a column by its exact name, or else in any letter case.
func (r *Recording) Column(name string) *table.Column {
	for _, column := range r.Table.Columns {
		if column.Label == name {
			return column
		}
	}
	return firstNamed(r.Table, name)
}

// firstNamed gives the column that has the earliest of the names, in any letter case.
func firstNamed(t *table.Table, names ...string) *table.Column {
	for _, name := range names {
		for _, column := range t.Columns {
			if strings.EqualFold(column.Label, name) {
				return column
			}
		}
	}
	return nil
}

// ListColumns names a table's first columns, for a message.
func ListColumns(t *table.Table) string {
	const most = 12
	var names []string
	for _, column := range t.Columns[:min(len(t.Columns), most)] {
		names = append(names, number.Quote(column.Label))
	}
	if more := len(t.Columns) - most; more > 0 {
		names = append(names, fmt.Sprint(more, " more"))
	}
	return show.List(names, "and")
}

// Extent gives a column's least and greatest number. It refuses a cell that is empty or holds anything else.
func Extent(t *table.Table, column *table.Column) (low, high float64, err error) {
	if err := t.Check(column); err != nil {
		return 0, 0, Refuse(BadFile, "%v", err)
	}
	low, high = column.Values[0], column.Values[0]
	for index, value := range column.Values {
		switch {
		case value != value:
			return 0, 0, Refuse(BadFile, "%s has no number. Fill it in, or leave the row out if the entity is absent.", t.Place(index, column))
		case value < low:
			low = value
		case value > high:
			high = value
		}
	}
	return low, high, nil
}

// IsWhole reports whether a column holds only whole numbers.
func IsWhole(column *table.Column) bool { return FirstFraction(column) < 0 }

// FirstFraction is the first row that holds no whole number, or −1.
func FirstFraction(column *table.Column) int {
	return slices.IndexFunc(column.Values, func(value float64) bool { return value != math.Trunc(value) })
}
