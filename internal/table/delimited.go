package table

import (
	"bytes"
	"context"
	"io"
	"regexp"
	"slices"
	"strings"
)

// delimited reads the rows of a table whose layout is known.
type delimited struct {
	layout
	b      *builder
	names  []string // of the latest header
	fields []*field // one for each cell of a row
	// held are rows that are footers if the table ends with them, and data if it goes on.
	held []heldRow
}

func readDelimited(ctx context.Context, text io.Reader, l layout, b *builder) error {
	b.Form = l.form()
	b.semicolons = l.separator == ';'
	d := delimited{layout: l, b: b}
	d.bindFirst()
	r := newRows(text, l.separator)
	for r.next() {
		if err := d.take(r); err != nil {
			return err
		}
		if err := b.pause(ctx); err != nil {
			return err
		}
	}
	if err := r.err(); err != nil {
		return err
	}
	return d.settleHeld()
}

func (d *delimited) bindFirst() {
	if d.header == nil {
		d.bind(make([]string, max(usualWidth(d.data()), 1)))
		return
	}
	d.bind(d.header)
	for i, unit := range d.units[:min(len(d.units), len(d.fields))] {
		if unit = strings.Trim(unit, "()[]"); unit != "-" && unit != "" {
			d.fields[i].unit = unit
		}
	}
}

// bind gives each cell of the coming rows its field.
func (d *delimited) bind(names []string) {
	d.names, d.fields = names, nil
	repeats := map[string]int{}
	for _, name := range names {
		d.fields = append(d.fields, d.b.field([]byte(name), repeats[name]))
		repeats[name]++
	}
}

func (d *delimited) take(r *rows) error {
	cells := r.cells
	switch {
	case r.number == d.headerLine, r.number == d.unitsLine:
	case len(cells) == 0:
		if isComment(r.text()) {
			d.b.skip("comment", r.number, r.text())
		}
	case r.number < d.firstLine:
		if !isRule(r.text()) && !bytes.HasPrefix(r.text(), []byte("sep=")) {
			d.b.skip("title row", r.number, r.text())
		}
	case d.summaryLabel(cells) >= 0:
		return d.takeLabelled(r)
	case slices.ContainsFunc(cells[1:], isTotal) && len(cells[0]) > 0 && !d.repeatsHeader(cells):
		return d.hold(r, SummaryRow)
	case startsLikeNumber(cells[0]) && !d.repeatsHeader(cells):
		return d.add(r.number, cells)
	default:
		return d.takeUnusual(r)
	}
	return nil
}

// takeUnusual sorts a row that does not start with a number.
func (d *delimited) takeUnusual(r *rows) error {
	cells := r.cells
	at := slices.IndexFunc(cells, func(cell []byte) bool { return len(cell) > 0 })
	summary := summaryWord(cells[at])
	hasNumber := slices.ContainsFunc(cells, startsLikeNumber) || slices.ContainsFunc(cells, isNumeric)
	switch {
	case d.repeatsHeader(cells), !hasNumber && slices.EqualFunc(cells, d.units, sameText):
		d.b.skip("repeated header", r.number, r.text())
	case !hasNumber && isRule(r.text()):
	case !hasNumber && d.isNewHeader(cells):
		d.b.skip("further header", r.number, r.text())
		d.bind(d.namesIn(r.headRow()))
	case summary == total, summary == statistic && !d.holdsWords(at):
		d.b.skip(SummaryRow, r.number, r.text())
	case summary == statistic && !d.hasWord(at, cells[at]):
		return d.hold(r, SummaryRow)
	case at > 0 && d.fields[0].whole != nil && d.fields[0].whole.Blanks == 0:
		return d.hold(r, SummaryRow)
	case isPrintedFooter(r.text()):
		d.b.skip("note", r.number, r.text())
	case hasNumber || !isProse(cells[at]):
		return d.add(r.number, cells)
	case len(d.fields) > 1 && len(cells) == 1 && !d.holdsWords(0):
		d.b.skip("note", r.number, r.text())
	case len(cells) == 1:
		return d.hold(r, "note")
	default:
		return d.add(r.number, cells)
	}
	return nil
}

var rowCount = regexp.MustCompile(`^[\[(]\d+ rows?\b`)

// isPrintedFooter knows the last line that pandas and SQL shells print.
func isPrintedFooter(line []byte) bool {
	return closer(line[0]) != 0 && rowCount.Match(line) || bytes.Contains(line, []byte("dtype: "))
}

func isTotal(cell []byte) bool {
	return len(cell) > 0 && isLetter(cell[0]) && summaryWord(cell) == total
}

func sameText(cell []byte, text string) bool { return string(cell) == text }

func isProse(cell []byte) bool {
	r, _ := readCell(cell)
	return r.kind == wordCell && isWord(string(cell))
}

// repeatsHeader spots where one log was appended to another.
func (d *delimited) repeatsHeader(cells [][]byte) bool {
	return slices.EqualFunc(cells, d.names, sameText)
}

// isNewHeader spots where a log with other columns was appended: words only, with a name that is known.
func (d *delimited) isNewHeader(cells [][]byte) bool {
	return len(cells) > 1 && slices.ContainsFunc(cells, func(cell []byte) bool {
		return len(cell) > 0 && d.b.byKey[string(cell)] != nil
	})
}

// holdsWords reports whether the cell at that place has mostly been words so far.
func (d *delimited) holdsWords(at int) bool {
	if at >= len(d.fields) || d.b.Rows == 0 {
		return true
	}
	c := d.fields[at].whole
	return c != nil && c.Words > c.Numbers
}

// hasWord reports whether that word was among the first in its column, as the name of a player called Max is.
func (d *delimited) hasWord(at int, word []byte) bool {
	return slices.ContainsFunc(d.head[:max(len(d.head)-1, 0)], func(row headRow) bool {
		return row.number < d.b.nextLine && row.cell(at) == string(word)
	})
}

// add records a row of data, after any that were held.
func (d *delimited) add(line int, cells [][]byte) error {
	if held := d.held; held != nil {
		d.held = nil
		for _, row := range held {
			if err := d.add(row.line, row.cells); err != nil {
				return err
			}
		}
	}
	if len(cells) > len(d.fields) {
		if err := d.widen(line, cells); err != nil {
			return err
		}
	}
	row := d.b.addRow(line)
	for i, cell := range cells {
		d.b.put(d.fields[i], row, cell)
	}
	for _, f := range d.fields[len(cells):] {
		d.b.put(f, row, nil)
	}
	return nil
}

// widen refuses a row with too many cells, since some of them must stand under the wrong name. A table
// without names may gain a column of words, which moves no number.
func (d *delimited) widen(line int, cells [][]byte) error {
	if len(cells) > maxColumns {
		return errManyColumns
	}
	if d.header == nil && !slices.ContainsFunc(cells[len(d.fields):], isNumeric) {
		d.bind(make([]string, len(cells)))
		return nil
	}
	model, cure := "the header has", "Put any cell that holds the separator in quotation marks, or add the missing name."
	if d.header == nil {
		model, cure = "most rows have", "Put any cell that holds the separator in quotation marks, or delete the row."
	}
	if d.separator == ',' && splitsNumber(cells) {
		cure = "A decimal comma may have split a number: save the file with decimal points, or with semicolons between cells."
	}
	return refuse("Row %d has %d cells, where %s %d. %s", line, len(cells), model, len(d.fields), cure)
}

// splitsNumber reports whether two runs of digits stand side by side, in a row with no decimal point.
func splitsNumber(cells [][]byte) bool {
	row := bytes.Join(cells, []byte(","))
	for i := 1; i < len(cells) && !bytes.Contains(row, []byte(".")); i++ {
		if len(cells[i]) > 0 && commaDecimal.MatchString(string(cells[i-1])+","+string(cells[i])) {
			return true
		}
	}
	return false
}
