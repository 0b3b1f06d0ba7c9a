package table

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

const headRows = 256

// headRow is one of the rows from which a table's layout is worked out.
type headRow struct {
	number    int
	text      string
	cells     []string
	numeric   []bool
	separated bool
}

func (h headRow) cell(i int) string {
	if i < len(h.cells) {
		return h.cells[i]
	}
	return ""
}

func (h headRow) isNumber(i int) bool { return i < len(h.numeric) && h.numeric[i] }

func (h headRow) hasNumber() bool { return slices.Contains(h.numeric, true) }

// layout is how a table is laid out.
type layout struct {
	separator byte
	head      []headRow // without empty rows and comments
	comments  []headRow
	expect    string // as in Options

	header     []string // nil if there is none
	headerLine int
	units      []string
	unitsLine  int
	firstLine  int // rows before this one are titles and headings
}

// splitHead splits the start of a file. Its last row is left off if it may have been cut.
func splitHead(text []byte, isWhole bool, separator byte) layout {
	l := layout{separator: separator}
	for r := newRows(bytes.NewReader(text), separator); len(l.head) < headRows && r.next(); {
		if len(r.cells) > 0 && !isRule(r.text()) {
			l.head = append(l.head, r.headRow())
		} else if isComment(r.text()) {
			l.comments = append(l.comments, r.headRow())
		}
	}
	if !isWhole && len(l.head) > 1 {
		l.head = l.head[:len(l.head)-1]
	}
	return l
}

func (r *rows) headRow() headRow {
	row := headRow{number: r.number, text: string(r.text()), separated: r.separated}
	for _, cell := range r.cells {
		row.cells = append(row.cells, string(cell))
		row.numeric = append(row.numeric, isNumeric(cell))
	}
	return row
}

// isNumeric reports whether a cell holds a number or a vector.
func isNumeric(cell []byte) bool {
	if len(cell) > maxVectorBytes {
		return false
	}
	r, _ := readCell(cell)
	return r.kind == numberCell || r.kind == wordCell && splitVector(nil, cell) != nil
}

// isRule knows the line of dashes below a printed table's header.
func isRule(line []byte) bool {
	return len(bytes.Trim(line, "-=+|:,; \t")) == 0 && (bytes.Contains(line, []byte("---")) || bytes.Contains(line, []byte("===")))
}

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([\t,;| ])"?[,;]*[\r\n]`)

// findLayout picks the separator that puts numbers in the most rows, then finds the header.
func findLayout(text []byte, isWhole bool, expect string) layout {
	try := func(separator byte) layout {
		l := splitHead(text, isWhole, separator)
		l.expect = expect
		return l
	}
	if declared := separatorLine.FindSubmatch(text); declared != nil {
		l := try(declared[1][0])
		l.head = l.head[min(1, len(l.head)):]
		l.firstLine = 2
		return l.withHeader()
	}
	best := try('\t')
	for _, separator := range []byte{';', '|', ','} {
		if l := try(separator); l.rowsWithNumbers() > best.rowsWithNumbers() {
			best = l
		}
	}
	// Spaces and commas also occur within numbers, and spaces in titles, so these two must win clearly.
	if l := try(noSeparator); l.rowsWithNumbers() > 2*best.rowsWithNumbers() {
		best = l
	}
	if l := try(spaces); l.beatsWithSpaces(best) {
		best = l
	}
	if best = best.withHeader(); best.separator == ',' && best.splitsDecimals() {
		return try(noSeparator).withHeader()
	}
	return best
}

// rowsWithNumbers counts the rows that hold a number, and that the separator has a part in.
func (l layout) rowsWithNumbers() (count int) {
	for _, row := range l.head {
		if (row.separated || l.separator == noSeparator) && row.hasNumber() {
			count++
		}
	}
	return count
}

// beatsWithSpaces reports whether spaces, and not the rival's separator, part the cells.
func (l layout) beatsWithSpaces(rival layout) bool {
	found := l.rowsWithNumbers()
	if found == 0 || 2*found <= len(l.head) && !l.head[len(l.head)-1].hasNumber() {
		return false
	}
	if found > 2*rival.rowsWithNumbers() {
		return true
	}
	// In "100 11,251" and "100 400" a space may also group thousands. It does so in every row or in none.
	if rival.separator != ',' && rival.separator != noSeparator || 2*found <= len(l.head) {
		return false
	}
	return slices.ContainsFunc(rival.head[len(rival.head)/2:], headRow.hasJoinedNumbers) ||
		rival.separator == noSeparator && l.isEvenGrid()
}

// isEvenGrid reports whether every row has as many cells, and none starts with the zero of a group, as 30 000 does.
func (l layout) isEvenGrid() bool {
	width := usualWidth(l.head)
	isPadded := func(cell string) bool { return len(cell) > 1 && cell[0] == '0' && isDigit(cell[1]) }
	return width > 1 && !slices.ContainsFunc(l.head, func(row headRow) bool {
		return len(row.cells) != width || slices.ContainsFunc(row.cells, isPadded) || row.isNumber(0) && !row.isNumber(1)
	})
}

var joinedNumbers = regexp.MustCompile(`^[-+−]?[\d.,]+( +[-+−]?[\d.,]+)+$`)

// hasJoinedNumbers reports whether a cell is no number, but would be several if spaces parted it.
func (h headRow) hasJoinedNumbers() bool {
	for i, cell := range h.cells {
		if !h.numeric[i] && joinedNumbers.MatchString(cell) && joinedNumbers.MatchString(strings.TrimSpace(h.text)) {
			return true
		}
	}
	return false
}

var (
	commaDecimal     = regexp.MustCompile(`^[-+−]?\d+(,\d+([eE][-+]?\d+)?)?$`)
	onlyCommaDecimal = regexp.MustCompile(`^[-−]0,|,0\d`)
)

// splitsDecimals reports whether two columns of digits are really one, with decimal commas.
func (l layout) splitsDecimals() bool {
	evidence := len(l.header) == 1
	for _, row := range l.data() {
		text := []byte(strings.Join(row.cells, ","))
		if digits, unit := splitUnit(text); unit != nil {
			text = digits
		}
		if row.hasNumber() && !commaDecimal.Match(text) && summaryWord([]byte(row.cells[0])) == notSummary {
			return false
		}
		evidence = evidence || onlyCommaDecimal.Match(text)
	}
	return evidence && len(l.header) < 2
}

func (l layout) data() []headRow {
	first, _ := slices.BinarySearchFunc(l.head, l.firstLine, func(row headRow, n int) int { return row.number - n })
	return l.head[first:]
}

// usualWidth is the most common count of cells in rows that hold numbers; of two, the greater.
func usualWidth(rows []headRow) (width int) {
	counts := map[int]int{}
	for _, row := range rows {
		if !row.hasNumber() {
			continue
		}
		n := len(row.cells)
		if counts[n]++; counts[n] > counts[width] || counts[n] == counts[width] && n > width {
			width = n
		}
	}
	return width
}

// numericColumns lists the columns that hold more numbers than words, below any titles.
func numericColumns(rows []headRow) (columns []int) {
	var lead []int // of numbers over words
	for _, row := range rows[len(rows)/2:] {
		lead = padded(lead, len(row.cells), 0)
		for i, cell := range row.cells {
			if row.numeric[i] {
				lead[i] += 3 // outweighs the header of a very short table
			} else if isWord(cell) {
				lead[i]--
			}
		}
	}
	for i, n := range lead {
		if n > 0 {
			columns = append(columns, i)
		}
	}
	return columns
}

// isOneRow reports whether the file is a single line of numbers, as far as its head shows.
func (l layout) isOneRow(head []byte) bool {
	return len(l.head) == 1 && l.header == nil && !bytes.ContainsAny(bytes.TrimSpace(head), "\r\n(") &&
		l.head[0].isNumber(0) && l.head[0].isNumber(1)
}

func (l layout) form() string {
	names := map[byte]string{',': "commas", ';': "semicolons", '\t': "tabs", '|': "bars", spaces: "spaces"}
	if name, ok := names[l.separator]; ok {
		return "a table with " + name + " between cells"
	}
	return "a list with one value a line"
}
