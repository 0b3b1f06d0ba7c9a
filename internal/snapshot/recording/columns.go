package recording

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/number"
	"ulpscope/internal/show"
	"ulpscope/internal/table"
)

// Column finds a column by its exact name, or else in any letter case.
func (r *Recording) Column(name string) *table.Column {
	for _, column := range r.Table.Columns {
		if column.Label == name {
			return column
		}
	}
	return firstNamed(r.Table, name)
}

// firstNamed gives the column that has the earliest of the names, in any letter case, with or without its unit.
func firstNamed(t *table.Table, names ...string) *table.Column {
	for _, name := range names {
		for _, column := range t.Columns {
			if strings.EqualFold(column.Label, name) || strings.EqualFold(column.Bare(), name) {
				return column
			}
		}
	}
	return nil
}

// chosen finds the one column that a user means by a name or a number.
func chosen(t *table.Table, wanted string, cause Cause) (*table.Column, error) {
	if found := t.Find(wanted); len(found) == 1 {
		return found[0], nil
	}
	return nil, Refuse(cause, "There is no column %s. The recording has %s.", number.Quote(wanted), ListColumns(t))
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
			return 0, 0, Refuse(
				BadFile,
				"%s has no number. Fill it in, or leave the row out if the entity is absent.",
				t.Place(index, column),
			)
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

// HasUnitLength reports whether a row of some columns is a rotation or a direction, printed with two decimals or more.
func HasUnitLength(columns []*table.Column, row int) bool {
	var squares float64
	for _, column := range columns {
		squares += float64(column.Values[row] * column.Values[row])
	}
	return math.Abs(squares-1) <= 0.025
}
