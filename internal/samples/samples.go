// Package samples chooses one column of a recording, and gives its values as the float32s that a codec takes.
package samples

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"ulpscope/internal/table"
)

// Recording is one column of a file.
type Recording struct {
	Values []float32 // at least one; finite, and each rounded once from its text
	// Table and Column say how the file was read. Their own Values are dropped.
	Table  *table.Table
	Column *table.Column

	// Doubt describes the first cell, such as 1,250, that has a second reading. It is empty if none has.
	Doubt string

	Least, Most float64 // before rounding
	// Lost is the most that a value moved in becoming a float32, and LostAt that value.
	Lost, LostAt float64
}

// Options say which column to read, and how.
type Options struct {
	// Column is what table.Find takes. It may be empty if only one column holds numbers.
	Column   string
	Decimal  table.Decimal
	Origin   float64 // subtracted from every value while it is still a double
	Progress func(share float64)
}

// Question is a refusal that choosing another column would cure.
type Question struct {
	Message string
	Choices []*table.Column
	Table   *table.Table // the file, or its start
}

func (q *Question) Error() string { return q.Message }

// firstLook is how many cells are read to choose a column, before only that one is read in full.
const firstLook = 1 << 17

// Read reads a column of the named file. Every error but the context's is a *Question or a *table.Error.
func Read(ctx context.Context, files fs.FS, name string, options Options) (*Recording, error) {
	wanted := strings.TrimSpace(options.Column)
	readKeeping := func(key string) (*table.Table, error) {
		return table.Read(ctx, files, name, table.Options{
			Decimal:  options.Decimal,
			Expect:   wanted,
			Keep:     func(c *table.Column) bool { return c.Key == key },
			Progress: options.Progress,
		})
	}
	t, err := table.Read(ctx, files, name, table.Options{Decimal: options.Decimal, Expect: wanted, FirstCells: firstLook})
	if err != nil {
		return nil, err
	}
	column, err := choose(t, wanted)
	_, asked := errors.AsType[*Question](err)
	if mustAsk := asked && wanted == ""; t.Partial && !mustAsk {
		t, column, err = readWhole(readKeeping, column, wanted)
	}
	if err != nil {
		return nil, err
	}
	return record(t, column, options.Origin)
}

// readWhole reads the column that the file's start suggested, if any. The rest of the file may hold the
// wanted column or a rival to it, so it chooses again, and reads again if the choice has changed.
func readWhole(readKeeping func(key string) (*table.Table, error), guess *table.Column, wanted string) (*table.Table, *table.Column, error) {
	var key string
	if guess != nil {
		key = guess.Key
	}
	t, err := readKeeping(key)
	if err != nil {
		return nil, nil, err
	}
	column, err := choose(t, wanted)
	if err != nil || column.Key == key {
		return t, column, err
	}
	if t, err = readKeeping(column.Key); err != nil {
		return nil, nil, err
	}
	column, err = choose(t, wanted)
	return t, column, err
}

var errNoNumbers = &table.Error{
	Message: "The file holds no numbers. Give a table, JSON, a log or a plain list with at least one value.",
}

// choose finds the wanted column.
func choose(t *table.Table, wanted string) (*table.Column, error) {
	choices := t.Numeric()
	if measured := slices.DeleteFunc(slices.Clone(choices), holdsTruths); len(measured) > 0 {
		choices = measured
	}
	if len(choices) == 0 {
		return nil, errNoNumbers
	}
	isBareList := len(t.Columns) == 1 && t.Columns[0].Name == "" // it has no name for wanted to contradict
	if len(choices) == 1 && (wanted == "" || isBareList) {
		return choices[0], nil
	}
	switch found := t.Find(wanted); {
	case wanted == "":
		return nil, ask(t, choices, fmt.Sprintf("Which column? %d hold numbers.", len(choices)))
	case len(found) == 0:
		return nil, ask(t, choices, fmt.Sprintf("The file has no column %s.", table.Quote(wanted)))
	case len(found) > 1:
		return nil, ask(t, found, fmt.Sprintf("%d columns go by %s.", len(found), table.Quote(wanted)))
	case found[0].Numbers == 0:
		return nil, ask(t, choices, fmt.Sprintf("Column %s does not hold numbers.", table.Quote(found[0].Label)))
	default:
		return found[0], nil
	}
}

func holdsTruths(c *table.Column) bool { return c.Truths == c.Numbers }

func ask(t *table.Table, choices []*table.Column, problem string) error {
	const listed = 16
	var quoted []string
	for _, c := range choices[:min(len(choices), listed)] {
		quoted = append(quoted, table.Quote(c.Label))
	}
	if len(choices) > listed {
		quoted = append(quoted, "another")
	}
	list := quoted[len(quoted)-1]
	if len(quoted) > 1 {
		list = strings.Join(quoted[:len(quoted)-1], ", ") + " or " + list
	}
	return &Question{Message: problem + " Set column to " + list + ".", Choices: choices, Table: t}
}

// record rounds a column's values.
func record(t *table.Table, c *table.Column, origin float64) (*Recording, error) {
	if err := t.Check(c); err != nil {
		return nil, err
	}
	r := &Recording{Values: make([]float32, 0, c.Numbers), Table: t, Column: c, Least: math.Inf(1), Most: math.Inf(-1)}
	for row, x := range c.Values {
		if math.IsNaN(x) {
			continue
		}
		single := c.Float32(row)
		if origin != 0 {
			x -= origin
			single = float32(x)
		}
		if math.IsInf(float64(single), 0) {
			return nil, &table.Error{Message: fmt.Sprintf(
				"%s: %g is not a finite float32. Correct the cell, or delete its row.", t.Place(row, c), x)}
		}
		r.Values = append(r.Values, single)
		r.Least, r.Most = min(r.Least, x), max(r.Most, x)
		if lost := math.Abs(float64(single) - x); lost > r.Lost {
			r.Lost, r.LostAt = lost, x
		}
	}
	r.Doubt = t.Doubt(c)
	t.DropValues()
	return r, nil
}

// LosesDigits reports whether float32 changed a digit that the file wrote. A file printed from float32s
// loses none, although few of its decimals are exactly a float32.
func (r *Recording) LosesDigits() bool {
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(r.LostAt, 'e', -1, 64), "e")
	_, fraction, _ := strings.Cut(digits, ".")
	power, _ := strconv.Atoi(exponent) // FormatFloat wrote it
	lastDigit := math.Pow10(power - len(fraction))
	return r.Lost > lastDigit/2
}
