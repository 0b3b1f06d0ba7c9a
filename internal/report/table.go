package report

import (
	"fmt"
	"iter"

	"ulpscope/internal/show"
)

// Table is rows of cells. With an ID it is in the JSON's tables and downloads as CSV.
type Table struct {
	ID      string
	Columns []Column
	Rows    []Row

	// A paged table holds one page in Rows, counts them all in Total, and can give them all to a CSV through Every.
	Total int64
	Pager *Pager
	Every iter.Seq[Row]
	// Source is what Every reads, so that the cache can weigh it.
	Source any
}

// Column heads a column. One with no Label is in the JSON and CSV only.
type Column struct {
	Key   string
	Label string
	Unit  string // of Data, for the JSON and CSV
	Words bool   // prose, so set to the left and allowed to wrap
	Sort  string // a link that sorts by this column
	Order string // "ascending" or "descending", if the table is sorted by it
}

// Row is one line. Clicking one that has a Link opens it.
type Row struct {
	Cells   []Cell
	Link    string
	Current bool
}

// Cell keeps every digit in Data, and what people read in Text. Text defaults to a short form of Data.
type Cell struct {
	Data any
	Text string
	Tone Tone
	Link string
}

// Pager moves between a table's pages. A missing link means there is no such page.
type Pager struct {
	Label                       string // "codes 0 to 15 of 126"
	First, Previous, Next, Last string
}

// Kind implements Block.
func (*Table) Kind() string { return "table" }

// NewRow makes a row from Cells and from bare data.
func NewRow(cells ...any) Row {
	row := Row{Cells: make([]Cell, len(cells))}
	for i, data := range cells {
		cell, ok := data.(Cell)
		if !ok {
			cell = Cell{Data: data}
		}
		row.Cells[i] = cell
	}
	return row
}

// Add appends NewRow(cells...), and returns it for a Link to be set before the next Add.
func (t *Table) Add(cells ...any) *Row {
	t.Rows = append(t.Rows, NewRow(cells...))
	return &t.Rows[len(t.Rows)-1]
}

// NewPager pages through total rows, size at a time. Pages count from 1, and link gives the address of one.
func NewPager(noun string, page, size, total int64, link func(page int64) string) *Pager {
	last := (total + size - 1) / size
	if last <= 1 {
		return nil
	}
	from, to := (page-1)*size+1, min(page*size, total)
	pager := &Pager{Label: fmt.Sprintf("%s %s–%s of %s", noun, show.Count(from), show.Count(to), show.Count(total))}
	if page > 1 {
		pager.First, pager.Previous = link(1), link(page-1)
	}
	if page < last {
		pager.Next, pager.Last = link(page+1), link(last)
	}
	return pager
}

// String returns what people read in the cell.
func (c Cell) String() string {
	if c.Text != "" {
		return c.Text
	}
	switch data := c.Data.(type) {
	case nil:
		return ""
	case float64:
		return show.Num(data)
	case float32:
		return show.F32(data)
	case int:
		return show.Count(data)
	case int64:
		return show.Count(data)
	case uint64:
		return show.Count(data)
	case bool:
		if data {
			return "yes"
		}
		return "no"
	}
	return fmt.Sprint(c.Data)
}

// String returns what people read for the value.
func (v Value) String() string { return Cell{Data: v.Data, Text: v.Text}.String() }
