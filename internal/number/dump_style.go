package number

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// cellStyle is how a dump's cells stand for bytes. The zero value is hexadecimal, in the order of memory.
type cellStyle struct {
	source   string
	decimal  bool
	binary   bool
	reversed bool // a cell is a little-endian word, printed as a number
}

// styleOf decides from the whole dump, since one line may fit several styles.
func styleOf(lines []dumpLine) cellStyle {
	var cells []string
	for _, line := range lines {
		cells = append(cells, line.cells...)
	}
	first := lines[0]
	prefixed := strings.HasPrefix(cells[0], "0x")
	width := len(strings.TrimPrefix(cells[0], "0x"))
	// gdb puts a tab before each cell, which a terminal copies as spaces, and marks hexadecimal with 0x.
	spread := first.tabular && first.text == "" && (len(cells) > 1 || first.symbol)
	fromGDB := first.colon && strings.HasPrefix(first.address, "0x") && (spread || first.symbol && !hasLetters(cells))
	inPairs := every(cells, func(cell string) bool { return len(cell)%2 == 0 && isHex(cell) })
	inBits := every(cells, func(cell string) bool { return len(cell) == 8 && strings.Trim(cell, "01") == "" })

	switch {
	case inBits && (fromGDB || first.text != "" && len(first.text) <= len(first.cells)):
		return cellStyle{source: "a dump in binary", binary: true}
	case !prefixed && !hasLetters(cells) && (fromGDB || !inPairs || width == 6 || spread && width == 2):
		return cellStyle{source: "a dump in decimal", decimal: true}
	case width > 2 && (prefixed || !first.colon || slices.ContainsFunc(lines, textShowsReversal)):
		return cellStyle{source: fmt.Sprintf("a dump of %d-bit words from a little-endian machine", 4*width), reversed: true}
	}
	return cellStyle{source: "a dump in hexadecimal"}
}

func hasLetters(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return strings.ContainsAny(cell, "abcdef") })
}

// textShowsReversal tells xxd -e from xxd -g4, which differ only in whether the text column matches the digits.
func textShowsReversal(line dumpLine) bool {
	shows := func(style cellStyle) bool {
		bytes, _ := style.read(line.cells)
		for i, b := range bytes {
			if b < ' ' || b > '~' {
				bytes[i] = '.'
			}
		}
		return strings.TrimSpace(string(bytes)) == line.text
	}
	return shows(cellStyle{reversed: true}) && !shows(cellStyle{})
}

func (s cellStyle) read(cells []string) ([]byte, error) {
	var bytes []byte
	for _, cell := range cells {
		more, err := s.readCell(cell)
		if err != nil {
			return nil, err
		}
		bytes = append(bytes, more...)
	}
	return bytes, nil
}

func (s cellStyle) readCell(cell string) ([]byte, error) {
	switch {
	case s.decimal:
		return decimalItem(cell)
	case s.binary:
		b, err := strconv.ParseUint(cell, 2, 8)
		return []byte{byte(b)}, err
	}
	digits, prefixed := strings.CutPrefix(cell, "0x")
	if prefixed && len(digits) == 1 {
		digits = "0" + digits
	}
	bytes, err := hex.DecodeString(digits)
	if err != nil {
		return nil, notBytes(cell)
	}
	if s.reversed {
		slices.Reverse(bytes)
	}
	return bytes, nil
}
