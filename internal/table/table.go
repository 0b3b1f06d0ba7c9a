// Package table reads recorded numbers as programs and people save them: tables, JSON, engine logs and
// printed arrays, plain or in gzip. It yields named columns of doubles, and says what it skipped and
// where the text has a second reading.
package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sort"
	"strconv"
	"strings"

	"ulpscope/internal/number"
)

// Limits that keep any file's cost bounded.
const (
	maxRows     = 20_000_000
	maxLines    = 3 * maxRows // with the empty and skipped ones
	maxCells    = 100_000_000 // over the columns that are kept
	maxColumns  = 1024
	maxRowBytes = 16 << 20
	maxUnpacked = 1 << 30
	headBytes   = 64 << 10 // the form and layout are worked out from this much of the file
)

// Decimal says which mark starts the fraction in a number that has two readings, such as 1,250 or 1.250.
type Decimal int

// Unless it is told, Read goes by the separator and by the column's other cells.
const (
	GuessDecimal Decimal = iota
	DecimalPoint
	DecimalComma
)

// Options adjust a Read. The zero value reads everything.
type Options struct {
	Decimal Decimal
	// Expect is the name of a column that the user asked for, if any. It tells the header from other rows of words.
	Expect string
	// Labels has the names or numbers of columns whose cells may name entities. There a number keeps its spelling, as
	// 1e3 and 1000 may be two names; and Total is a name, unless it stands once and at the end.
	Labels []string
	// Clocks has those of columns that may hold the time, the likeliest first. There dates and times become seconds.
	// JSON that has a list of entities beside a clock yields a row for each entity.
	Clocks []string
	// Keep is asked once about each column, which has only its Name and Key by then. A column that is not
	// kept has no Values, and its counts cover only its first cells. Nil keeps all.
	Keep func(*Column) bool
	// FirstCells, if above zero, ends the read after about that many cells, and marks the table Partial.
	FirstCells int
	// Progress is told now and then what share of the file has been read.
	Progress func(share float64)
}

// Table is what a file holds. Its columns are aligned: one index is one row in all of them.
type Table struct {
	Form    string // how it was read, such as "a table with commas between cells"
	Rows    int
	Columns []*Column
	Skipped []Skip
	Partial bool

	lineWord string     // for Place, if not "Row"
	jumps    []lineJump // wherever a row is not on the line after the last row's
	origins  []int32    // where each row was before Reorder
	isLoose  bool       // a log or a JSON document, where a name may turn up once in passing
}

// Skip counts the lines of one kind that hold no data.
type Skip struct {
	What      string // a noun that takes an s in the plural, such as "comment"
	Count     int
	FirstLine int
	Example   string // the start of the first one
}

// Two kinds of Skip that might have been data.
const (
	SummaryRow = "summary row"
	OtherList  = "other list's value"
)

type lineJump struct{ row, line int32 }

// Line returns where a row, counted from 0, stands in the file, counted from 1. In one long array that is
// its place in the array.
func (t *Table) Line(row int) int {
	if t.origins != nil {
		row = int(t.origins[row])
	}
	after := sort.Search(len(t.jumps), func(i int) bool { return int(t.jumps[i].row) > row })
	if after == 0 {
		return row + 1
	}
	jump := t.jumps[after-1]
	return int(jump.line) + row - int(jump.row)
}

// Place names a cell for a message: Row 5, column “turn”.
func (t *Table) Place(row int, c *Column) string {
	label := c.Label
	if c.Name != "" && label == c.Name {
		label = Quote(label)
	}
	return fmt.Sprintf("%s %d, column %s", cmp.Or(t.lineWord, "Row"), t.Line(row), label)
}

// Check refuses a column that has a cell which is neither a finite number nor empty.
func (t *Table) Check(c *Column) error {
	if c.Bad == nil {
		return nil
	}
	return refuse("%s: %s %s. Correct the cell, or delete its row.",
		t.Place(c.Bad.Row, c), number.Quote(c.Bad.Text), c.Bad.Problem)
}

// Doubt describes the column's first cell that has a second reading, or returns "".
func (t *Table) Doubt(c *Column) string {
	if c.Ambiguous == nil {
		return ""
	}
	return fmt.Sprintf("%s: %s %s.", t.Place(c.Ambiguous.Row, c), number.Quote(c.Ambiguous.Text), c.Ambiguous.Problem)
}

// DropValues frees all that grows with the file, and leaves what says how it was read.
func (t *Table) DropValues() {
	t.jumps = nil
	for _, c := range t.Columns {
		c.Values, c.Texts, c.Codes, c.singles = nil, nil, nil, nil
	}
}

// Numeric lists the columns of numbers. It leaves out a lone number in a log or beside JSON's arrays,
// such as a version, unless there is nothing else.
func (t *Table) Numeric() []*Column {
	var series, lone []*Column
	for _, c := range t.Columns {
		switch {
		case !c.IsNumeric():
		case t.isLoose && c.Numbers == 1:
			lone = append(lone, c)
		default:
			series = append(series, c)
		}
	}
	if len(series) == 0 {
		return lone
	}
	return series
}

// Named lists the columns called name, in any letter case.
func (t *Table) Named(name string) []*Column {
	return t.matching(func(c *Column) bool { return c.Name != "" && strings.EqualFold(c.Name, name) })
}

// Find lists the columns that a user may mean by wanted: those of that name, else the one of that number
// from 1, else those whose name is wanted with a unit, ends in it, or is a part of the vector so called.
func (t *Table) Find(wanted string) []*Column {
	wanted = strings.TrimSpace(wanted)
	if exact := t.matching(func(c *Column) bool { return c.Label == wanted }); len(exact) == 1 {
		return exact
	}
	if named := t.Named(wanted); len(named) > 0 {
		return named
	}
	if place, err := strconv.Atoi(strings.TrimPrefix(wanted, "#")); err == nil {
		if place < 1 || place > len(t.Columns) {
			return nil
		}
		return t.Columns[place-1 : place]
	}
	return t.matching(func(c *Column) bool { return mayBe(c.Name, wanted) })
}

// mayBe reports whether a name is wanted, with or without a unit; ends in it; or is a part of the vector so called.
func mayBe(name, wanted string) bool {
	wanted = strings.ToLower(wanted)
	bare, _ := cutUnit(strings.ToLower(name))
	isLastPart := strings.HasSuffix(bare, "."+wanted) || strings.HasSuffix(bare, " "+wanted)
	isWhole := bare == wanted || strings.EqualFold(name, wanted)
	return wanted != "" && (isWhole || isLastPart || strings.HasPrefix(bare, wanted+"."))
}

func mayBeAny(name string, wanted []string) bool {
	return slices.ContainsFunc(wanted, func(one string) bool { return mayBe(name, one) })
}

func (t *Table) matching(test func(*Column) bool) (found []*Column) {
	for _, c := range t.Columns {
		if test(c) {
			found = append(found, c)
		}
	}
	return found
}

// label gives each column a text by which Find finds it alone.
func (t *Table) label() {
	uses := map[string]int{}
	for _, c := range t.Columns {
		uses[c.Name]++
	}
	for i, c := range t.Columns {
		place := strconv.Itoa(i + 1)
		switch {
		case c.Name != "" && uses[c.Name] == 1:
			c.Label = c.Name
		case uses[place] > 0:
			c.Label = "#" + place // another column has this number for its name
		default:
			c.Label = place
		}
	}
}

// Quote puts a column's name in quotation marks. A long one loses its middle, since nested names differ at the end.
func Quote(name string) string {
	const start, end = 12, 36
	if letters := []rune(name); len(letters) > start+end {
		name = string(letters[:start]) + "…" + string(letters[len(letters)-end:])
	}
	return "“" + name + "”"
}

// Error is a refusal to read a file. Its message names the cause and the cure.
type Error struct{ Message string }

func (e *Error) Error() string { return e.Message }

func refuse(format string, args ...any) error { return &Error{fmt.Sprintf(format, args...)} }

// Read reads the named file. Every error but the context's is an *Error. A bad cell is no error, since its
// column may be of no interest: see Check.
func Read(ctx context.Context, files fs.FS, name string, options Options) (*Table, error) {
	t, err := read(ctx, files, name, options)
	if _, refused := errors.AsType[*Error](err); err == nil || refused || ctx.Err() != nil {
		return t, err
	}
	if located, ok := errors.AsType[*fs.PathError](err); ok {
		err = located.Err // the path may be the server's own
	}
	return nil, refuse("%s could not be read: %v.", number.Quote(name), err)
}

func read(ctx context.Context, files fs.FS, name string, options Options) (*Table, error) {
	src, err := open(ctx, files, name)
	if err != nil {
		return nil, err
	}
	defer src.file.Close()

	b := newBuilder(options, src.share)
	if err = readForm(ctx, src, b); errors.Is(err, errEnough) {
		b.Partial = true
	} else if err != nil {
		return nil, err
	}
	return b.finish()
}

// readForm tells the file's form from its head, and reads it so.
func readForm(ctx context.Context, src *source, b *builder) error {
	if list, ok := findList(src.head); ok {
		return list.read(ctx, src.text, b)
	}
	if isJSON(src.head) {
		return readJSON(ctx, src, b)
	}
	l := findLayout(src.head, src.isWhole, b.options.Expect)
	switch {
	case isLog(src.head, l):
		return readLog(ctx, src.text, b)
	case l.isOneRow(src.head):
		return list{commaIsDecimal: l.separator != ','}.read(ctx, src.text, b)
	}
	return readDelimited(ctx, src.text, l, b)
}
