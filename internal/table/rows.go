package table

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// Separators that are not a single character.
const (
	noSeparator byte = '\n' // each row is one cell
	spaces      byte = ' '  // any run of spaces
)

// rows splits text into rows of cells. Unlike encoding/csv it takes all three kinds of line end, keeps a
// bracketed vector whole, allows a quotation mark inside a plain cell, and still refuses one that is never closed.
type rows struct {
	scanner   *bufio.Scanner
	separator byte
	isStop    [256]bool // the bytes at which a plain cell may end

	// Of the current row; valid until the next.
	number    int      // from 1
	cells     [][]byte // trimmed, without outer quotation marks or empty ones at the end; none in a comment
	separated bool     // it has a separator, if only at its end
}

var errOpenQuote = errors.New("open quotation mark")

func newRows(text io.Reader, separator byte) *rows {
	r := &rows{scanner: bufio.NewScanner(text), separator: separator}
	for _, c := range []byte{separator, '\n', '\r', '(', '[', '{', '<'} {
		r.isStop[c] = true
	}
	r.scanner.Buffer(make([]byte, headBytes), maxRowBytes)
	r.scanner.Split(r.split)
	return r
}

func (r *rows) next() bool { return r.scanner.Scan() }

// text is the current row as it is written.
func (r *rows) text() []byte { return r.scanner.Bytes() }

func (r *rows) err() error {
	switch err := r.scanner.Err(); {
	case errors.Is(err, errOpenQuote):
		return refuse("Row %d opens a quotation mark that is never closed. Close it, or save the file again.", r.number+1)
	case errors.Is(err, bufio.ErrTooLong):
		return refuse("Row %d is longer than 16 MiB, which is the limit. "+
			"Put one value on each line, and close every quotation mark.", r.number+1)
	default:
		return err
	}
}

func (r *rows) split(data []byte, atEOF bool) (advance int, token []byte, err error) {
	if len(data) == 0 {
		return 0, nil, nil
	}
	if r.number == maxLines {
		return 0, nil, errManyLines
	}
	end, closed := r.cut(data)
	if !atEOF && end+1 >= len(data) {
		return 0, nil, nil // the row, or its \r\n, may go on
	}
	if !closed {
		return 0, nil, errOpenQuote
	}
	r.number++
	return afterLineEnd(data, end), data[:end], nil
}

func afterLineEnd(data []byte, end int) int {
	if end+1 < len(data) && data[end] == '\r' && data[end+1] == '\n' {
		return end + 2
	}
	return min(end+1, len(data))
}

func lineEnd(data []byte) int {
	for i, c := range data {
		if c == '\n' || c == '\r' {
			return i
		}
	}
	return len(data)
}

// cut fills cells from the first row of data, and returns where that row ends.
func (r *rows) cut(data []byte) (end int, closed bool) {
	r.cells, r.separated = r.cells[:0], false
	if isComment(data) {
		return lineEnd(data), true
	}
	cells, filled := r.cells, 0
	for ; ; end++ {
		for end < len(data) && data[end] == ' ' {
			end++
		}
		start := end
		if end < len(data) && data[end] == '"' {
			if end = closingQuote(data, end); end < 0 {
				return len(data), false
			}
		}
		end = r.cellEnd(data, end)
		if len(cells) <= maxColumns {
			cell := trimCell(data[start:end])
			if cells = append(cells, cell); len(cell) > 0 {
				filled = len(cells)
			}
		}
		if end == len(data) || data[end] == '\n' || data[end] == '\r' {
			r.cells, r.separated = cells[:filled], len(cells) > 1
			return end, true
		}
	}
}

// cellEnd finds the next separator or line end that is not inside a vector.
func (r *rows) cellEnd(data []byte, at int) int {
	for ; ; at++ {
		for at < len(data) && !r.isStop[data[at]] {
			at++
		}
		if at == len(data) || closer(data[at]) == 0 {
			return at
		}
		var scratch [4]component
		if length := bracketEnd(data[at:]); length > 0 && splitVector(scratch[:0], data[at:at+length+1]) != nil {
			at += length
		}
	}
}

func trimCell(cell []byte) []byte {
	if len(cell) == 0 || isDigit(cell[len(cell)-1]) && cell[0] > ' ' && cell[0] < 0x80 {
		return cell
	}
	// Joined files have a byte order mark in the middle, and a crash leaves zeros at the end.
	cell = bytes.TrimSpace(bytes.TrimRight(bytes.TrimPrefix(cell, []byte("\ufeff")), "\x00\x1a"))
	if bytes.HasPrefix(cell, []byte(`="`)) { // how a spreadsheet is told to keep the digits
		cell = cell[1:]
	}
	if last := len(cell) - 1; last > 0 && (cell[0] == '"' || cell[0] == '\'') && cell[last] == cell[0] {
		cell = bytes.TrimSpace(cell[1:last])
	}
	return cell
}

// closingQuote finds the mark that closes the one at open, passing over doubled ones, or returns −1.
func closingQuote(data []byte, open int) int {
	for i := open + 1; i < len(data); i++ {
		if data[i] != '"' {
			continue
		}
		if i+1 == len(data) || data[i+1] != '"' {
			return i
		}
		i++
	}
	return -1
}

// isComment needs a space after #, so that a spreadsheet's #DIV/0! is still a bad cell.
func isComment(line []byte) bool {
	if len(line) < 2 {
		return false
	}
	switch string(line[:2]) {
	case "# ", "#\t", "#\n", "#\r", "% ", "//", "``":
		return true
	case "##":
		return bytes.HasPrefix(bytes.TrimLeft(line[:min(len(line), 8)], "#"), []byte(" "))
	}
	return false
}
