package table

import (
	"bytes"
	"context"
	"errors"
	"math"
	"slices"
	"strconv"

	"ulpscope/internal/pace"
)

// cellsPerTurn is about a millisecond's work, in plain cells. Any other kind counts as slowCell of them.
const (
	cellsPerTurn = 32 << 10
	slowCell     = 16
)

// field is a place where a file has a value: a table's column, a JSON path or a name in a log.
// It becomes one column, or one for each component if it holds vectors.
type field struct {
	name, key, unit string
	whole           *Column
	parts           []*Column
	isLabel         bool
	times           *timeReader // nil unless it may be a clock
}

// builder collects what the reader of each form finds.
type builder struct {
	Table
	options    Options
	share      func() float64
	semicolons bool

	fields  []*field
	byKey   map[string]*field
	columns int
	kept    int
	err     error // a limit that was passed; pause reports it

	work, done int // cells since the last pause, and before it
	nextLine   int
	parts      []component // scratch
}

var (
	errEnough      = errors.New("read as far as was asked")
	errManyColumns = refuse("The file has more than 1,024 columns, which is the limit. Keep the ones that you need.")
	errManyRows    = refuse("The file has more than 20 million rows, which is the limit. Keep a part of the recording.")
	errManyLines   = refuse("The file has more than 60 million lines, which is the limit. Keep a part of the recording.")
	errManyCells   = refuse("The file has more than 100 million cells, which is the limit. Keep a part of the recording.")
)

func newBuilder(options Options, share func() float64) *builder {
	return &builder{
		options:  options,
		share:    share,
		byKey:    map[string]*field{},
		nextLine: 1,
	}
}

// field finds or adds the field of that name. repeat counts earlier ones of the name in the same row.
func (b *builder) field(name []byte, repeat int) *field {
	key := name
	if repeat > 0 {
		key = strconv.AppendInt(append(slices.Clip(name), 0), int64(repeat), 10)
	}
	f := b.byKey[string(key)]
	if f == nil {
		f = &field{name: string(bytes.TrimSpace(name)), key: string(key)}
		_, f.unit = cutUnit(f.name)
		if len(b.fields) > maxColumns {
			b.err = errManyColumns
			return f
		}
		f.isLabel = b.isAmong(f, b.options.Labels)
		if b.isAmong(f, b.options.Clocks) {
			f.times = &timeReader{}
		}
		b.byKey[f.key] = f
		b.fields = append(b.fields, f)
	}
	return f
}

// isAmong reports whether a field that is about to be added is wanted, by its name or its number.
func (b *builder) isAmong(f *field, wanted []string) bool {
	place := strconv.Itoa(len(b.fields) + 1)
	return mayBeAny(f.name, wanted) || slices.Contains(wanted, place) || slices.Contains(wanted, "#"+place)
}

func (b *builder) newColumn(f *field, part string, place int) *Column {
	c := &Column{Name: f.name, Key: f.key + "\n" + strconv.Itoa(place)}
	if part != "" && f.name != "" {
		c.Name, _ = cutUnit(f.name)
		c.Name += "."
	}
	c.Name += part
	if b.columns++; b.columns > maxColumns {
		b.err = errManyColumns
	} else if c.isKept = b.options.Keep == nil || b.options.Keep(c); c.isKept {
		b.kept++
	}
	return c
}

// addRow starts a row that stands on the given line, and returns its index.
func (b *builder) addRow(line int) int {
	if line != b.nextLine {
		b.jumps = append(b.jumps, lineJump{int32(b.Rows), int32(line)})
	}
	b.nextLine = line + 1
	b.Rows++
	return b.Rows - 1
}

// put records a cell.
func (b *builder) put(f *field, row int, cell []byte) {
	b.work++
	switch {
	case f.times != nil && b.putTime(f, row, cell):
	case f.isLabel:
		b.putValue(f, row, cell)
		if c := f.whole; c != nil && row < len(c.Values) && !isPlainWhole(cell) {
			c.noteText(row, cell)
		}
	default:
		b.putValue(f, row, cell)
	}
}

// isPlainWhole reports whether digits are the shortest spelling of a whole number.
func isPlainWhole(cell []byte) bool { return isIndex(cell) && (cell[0] != '0' || len(cell) == 1) }

// putTime records a cell if it is a date and time, or a time of day.
func (b *builder) putTime(f *field, row int, cell []byte) bool {
	seconds, ok := f.times.read(cell)
	if !ok {
		return false
	}
	b.work += slowCell
	if f.whole == nil {
		f.whole = b.newColumn(f, "", 0)
	}
	b.putNumber(f.whole, row, cell, reading{value: seconds, single: float32(seconds)}, nil)
	f.whole.noteText(row, cell)
	f.whole.Times++
	return true
}

func (b *builder) putValue(f *field, row int, cell []byte) {
	if c := f.whole; c != nil && f.parts == nil {
		if c.isSettled() {
			return
		}
		if r, ok := plainNumber(cell); ok {
			b.putNumber(c, row, cell, r, nil)
			return
		}
		if _, isWord := c.codeOf[string(cell)]; isWord && c.Numbers == 0 {
			b.putReading(c, row, cell, reading{kind: wordCell}, nil)
			return
		}
	}
	b.work += slowCell + len(cell)/4
	r, unit := readCell(cell)
	if r.kind == wordCell {
		if parts := splitVector(b.parts[:0], cell); parts != nil {
			b.parts = parts
			b.putVector(f, row, parts)
			return
		}
	}
	if f.parts != nil && r.kind != numberCell {
		for _, c := range f.parts {
			b.putReading(c, row, cell, r, nil)
		}
		return
	}
	if f.whole == nil {
		f.whole = b.newColumn(f, "", 0)
	}
	b.putReading(f.whole, row, cell, r, unit)
}

func (b *builder) putVector(f *field, row int, parts []component) {
	for i, part := range parts {
		if i == len(f.parts) {
			f.parts = append(f.parts, b.newColumn(f, componentName(parts, i), i+1))
		}
		if b.err != nil {
			return
		}
		r, unit := readCell(part.text)
		b.putReading(f.parts[i], row, part.text, r, unit)
	}
	b.work += len(parts)
}

func (b *builder) putReading(c *Column, row int, cell []byte, r reading, unit []byte) {
	switch r.kind {
	case numberCell:
		b.putNumber(c, row, cell, r, unit)
		if r.isLong {
			c.noteText(row, cell)
		} else if first := cell[0] | 0x20; first == 't' || first == 'f' {
			c.Truths++
		}
		return
	case emptyCell:
		c.Blanks++
		return
	case wordCell:
		c.Words++
		c.blame(row, cell, "is not a number")
	case nonFiniteCell:
		c.Numbers++
		c.blame(row, cell, "is not a finite number")
	}
	c.noteFirst(cell)
	c.noteText(row, cell)
}

func (c *Column) noteFirst(cell []byte) {
	if len(c.First) < firstCells {
		c.First = append(c.First, shortened(cell))
	}
}

func (b *builder) putNumber(c *Column, row int, cell []byte, r reading, unit []byte) {
	c.Numbers++
	c.noteFirst(cell)
	if r.mark != noMark && c.marks[r.mark] == nil {
		c.marks[r.mark] = &Cell{Row: row, Text: string(cell)}
	}
	if unit != nil {
		c.noteUnit(row, cell, unit)
	} else if c.bare == nil && r.value != 0 {
		c.bare = &Cell{Row: row, Text: string(cell)}
	}
	if !c.isKept {
		return
	}
	if row < len(c.Values) {
		c.blame(row, cell, "is a second value for one row")
		return
	}
	if row >= cap(c.Values) && !b.grow(c, row) {
		return
	}
	c.Values = append(padded(c.Values, row, math.NaN()), r.value)
	if r.mark == doubtfulComma || r.mark == doubtfulPoint && (c.marks[surePoint] == nil || b.options.Decimal == DecimalComma) {
		c.doubts[r.mark] = append(c.doubts[r.mark], int32(row))
	}
	if r.single != float32(r.value) {
		if c.singles == nil {
			c.singles = map[int]float32{}
		}
		c.singles[row] = r.single
	}
}

// grow makes room for a row. Once the file's length in rows can be foreseen it makes room for all of them,
// since doubling would hold up to three times the memory while it copies.
func (b *builder) grow(c *Column, row int) bool {
	const foreseeFrom, margin = 1 << 15, 1.08
	if b.checkSize(row + 1); b.err != nil {
		return false
	}
	rows := max(2*row, 16)
	if row >= foreseeFrom {
		foreseen := min(margin*float64(row)/max(b.share(), 1e-6), maxRows, float64(maxCells/b.kept))
		rows = max(int(foreseen), row+row/8)
	}
	c.Values = append(make([]float64, 0, rows), c.Values...)
	return true
}

func (b *builder) checkSize(rows int) {
	switch {
	case rows > maxRows:
		b.err = errManyRows
	case int64(rows)*int64(b.kept) > maxCells:
		b.err = errManyCells
	}
}

// skip counts a line that holds no data.
func (b *builder) skip(what string, line int, text []byte) {
	b.work += slowCell
	at := slices.IndexFunc(b.Skipped, func(s Skip) bool { return s.What == what })
	if at < 0 {
		b.Skipped = append(b.Skipped, Skip{What: what, Count: 1, FirstLine: line, Example: shortened(text)})
		return
	}
	b.Skipped[at].Count++
}

func shortened(text []byte) string {
	const most = 40
	if letters := []rune(string(text[:min(len(text), 4*most+4)])); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return string(text)
}

// pause gives other work a turn about every millisecond, and ends a read that has passed a limit.
func (b *builder) pause(ctx context.Context) error {
	if b.work++; b.work < cellsPerTurn {
		return b.err
	}
	b.done += b.work
	b.work = 0
	if b.checkSize(b.Rows); b.err != nil {
		return b.err
	}
	if b.options.FirstCells > 0 && b.done >= b.options.FirstCells {
		return errEnough
	}
	if b.options.Progress != nil {
		b.options.Progress(b.share())
	}
	return pace.Yield(ctx)
}

func (b *builder) finish() (*Table, error) {
	for _, f := range b.fields {
		b.addColumns(f)
	}
	if b.checkSize(b.Rows); b.err != nil {
		return nil, b.err
	}
	file := habits{told: b.options.Decimal, semicolons: b.semicolons}
	for _, c := range b.Columns {
		file.points = file.points || c.marks[surePoint] != nil || c.marks[doubtfulPoint] != nil
		file.comma = file.comma || c.hasSureComma() || b.semicolons && c.marks[doubtfulComma] != nil
	}
	for _, c := range b.Columns {
		c.settleUnit()
		c.settleMarks(file)
		if c.isKept {
			c.Values = padded(c.Values, b.Rows, math.NaN())
		}
		if c.Codes != nil {
			c.Codes = padded(c.Codes, b.Rows, noCode)
		}
		c.filling = filling{}
	}
	t := b.Table
	t.label()
	return &t, nil
}

// addColumns lists a field's columns. What a field of vectors held before its first vector passes to them.
func (b *builder) addColumns(f *field) {
	columns := f.parts
	switch {
	case f.whole == nil && f.parts == nil:
		columns = []*Column{b.newColumn(f, "", 0)}
	case f.parts == nil, f.whole != nil && f.whole.Numbers > 0:
		columns = append([]*Column{f.whole}, f.parts...)
	case f.whole != nil:
		for _, c := range f.parts {
			c.Blanks += f.whole.Blanks
			c.Words += f.whole.Words
			if bad := f.whole.Bad; bad != nil {
				c.blame(bad.Row, []byte(bad.Text), bad.Problem)
			}
		}
	}
	for _, c := range columns {
		c.Unit = f.unit
	}
	b.Columns = append(b.Columns, columns...)
}
