package table

import (
	"bytes"
	"math"
	"slices"
)

// A heldRow is a footer if the table ends with it, and data if it goes on.
type heldRow struct {
	line  int
	text  []byte
	cells [][]byte
	what  string
}

const maxHeld = 64

// settleHeld skips the footers that ended the table. One without a label must prove itself by its sum.
func (d *delimited) settleHeld() error {
	held := d.held
	d.held = nil
	for _, row := range held {
		if len(row.cells[0]) > 0 || d.addsUp(row.cells) {
			d.b.skip(row.what, row.line, row.text)
		} else if err := d.add(row.line, row.cells); err != nil {
			return err
		}
	}
	return nil
}

// addsUp reports whether some cell is the sum of its column, give or take the rounding of both in print.
func (d *delimited) addsUp(cells [][]byte) bool {
	const fewestRows, slack = 3, 1e-4
	for i, cell := range cells[:min(len(cells), len(d.fields))] {
		r, _ := readCell(cell)
		c := d.fields[i].whole
		if r.value == 0 || c == nil || c.Numbers < fewestRows {
			continue
		}
		sum := 0.0
		for _, x := range c.Values {
			if !math.IsNaN(x) {
				sum += x
			}
		}
		if math.Abs(sum-r.value) <= slack*math.Abs(sum) {
			return true
		}
	}
	return false
}

// summaryLabel finds a label such as Total or Max in a row that is as full as the others, or gives −1.
func (d *delimited) summaryLabel(cells [][]byte) int {
	for at, f := range d.fields[:min(len(cells), len(d.fields))] {
		if f.isLabel && summaryWord(cells[at]) != notSummary && d.isFull(cells) && !d.repeatsHeader(cells) {
			return at
		}
	}
	return -1
}

// isFull reports whether a row has a cell in each column of numbers that has had no blank.
func (d *delimited) isFull(cells [][]byte) bool {
	for at, f := range d.fields {
		isBlank := at >= len(cells) || len(cells[at]) == 0
		if c := f.whole; isBlank && c != nil && c.IsNumeric() && c.Blanks == 0 {
			return false
		}
	}
	return true
}

// takeLabelled takes such a row for data as soon as its label is seen twice.
func (d *delimited) takeLabelled(r *rows) error {
	at := d.summaryLabel(r.cells)
	label := r.cells[at]
	isKnown := slices.ContainsFunc(d.held, func(row heldRow) bool {
		return at < len(row.cells) && bytes.Equal(row.cells[at], label)
	})
	if c := d.fields[at].whole; c != nil && !isKnown {
		_, isKnown = c.codeOf[string(label)]
	}
	if isKnown {
		return d.add(r.number, r.cells)
	}
	return d.hold(r, SummaryRow)
}

func (d *delimited) hold(r *rows, what string) error {
	if len(d.held) == maxHeld {
		return d.add(r.number, r.cells)
	}
	row := heldRow{line: r.number, text: bytes.Clone(r.text()), what: what}
	for _, cell := range r.cells {
		row.cells = append(row.cells, bytes.Clone(cell))
	}
	d.held = append(d.held, row)
	return nil
}

type summaryKind int

const (
	notSummary summaryKind = iota
	total                  // never data
	statistic              // may also be someone's name, as Max is
)

var (
	totalWords     = setOf("total totals subtotal sub-total summe gesamt gesamtsumme zwischensumme totale totaal итого 合計 合计")
	statisticWords = setOf(`sum average avg mean median min max minimum maximum count std stdev stddev sd variance
		overall summary mittelwert durchschnitt anzahl somme moyenne suma promedio`)
)

// summaryWord judges the label of a row such as "Total" or "Grand total: 12".
func summaryWord(cell []byte) summaryKind {
	if len(cell) == 0 || !isLetter(cell[0]) {
		return notSummary
	}
	if len(cell) > len("grand ") && bytes.EqualFold(cell[:len("grand ")], []byte("grand ")) {
		cell = cell[len("grand "):]
	}
	word, isAlone := cell, true
	if end := bytes.IndexAny(cell, " :=(."); end >= 0 {
		word, isAlone = cell[:end], len(bytes.Trim(cell[end:], ":.")) == 0
	}
	switch {
	case isIn(totalWords, word) && isAlone:
		return total
	case isIn(totalWords, word), isIn(statisticWords, word):
		return statistic
	}
	return notSummary
}
