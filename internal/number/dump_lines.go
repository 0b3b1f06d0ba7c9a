package number

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const addressPattern = "0x[0-9a-f]{1,16}|[0-9a-f]{4,16}|[0-9a-f]{8}`[0-9a-f]{8}"

var (
	// addressedLine splits a line into its address, gdb's symbol, a colon, and the rest.
	addressedLine = regexp.MustCompile(`(?i)^\s*(` + addressPattern + `)( <.*?>)?(:?)(\s.*)?$`)
	// addressedStart tells a dump's first line from bare hex digits in groups. The address is followed by a colon, or
	// has a shape that bytes never have, or stands further from the bytes than they do from each other.
	addressedStart = regexp.MustCompile(`(?i)^(?:(?:` + addressPattern + `)(?: <.*?>)?:\s` +
		"|(?:0x[0-9a-f]{8,16}|[0-9a-f]{7}|[0-9a-f]{8}`[0-9a-f]{8})[ \t]+[-0-9a-f]+(?:\\s|$)" +
		`|(?:0x)?[0-9a-f]{4,16}(?:[ \t]{2,}|\t)(?:[0-9a-f]{2}(?:\s|$)|[0-9a-f]{4,16} [0-9a-f]{4})` +
		`|(?:00[0-9a-f]{4}|[0-9a-f]{8}|[0-9a-f]{16})(?: [0-9a-f]{2}){4}(?:\s|$)|00[0-9a-f]{4}(?: [0-9a-f]{4}){2})`)
	// lostBreak finds where a one-line field has joined the lines of a dump.
	lostBreak = regexp.MustCompile(`(?i) ((?:0x[0-9a-f]{4,16}(?: <[^>]*>)?|[0-9a-f]{8}):\s)|(\|) ([0-9a-f]{8}(?:  |$))`)
	// windbgDash stands in the middle of a line of WinDbg's db.
	windbgDash = regexp.MustCompile(`^(\s+(?:[0-9a-f]{2} ){7}[0-9a-f]{2})-`)
	nextCell   = regexp.MustCompile(`^(\s+)(\S+)(?: '(?:\\.[^']*|[^'\\])')?`)
)

func isAddressed(text string) bool { return addressedStart.MatchString(text) }

// dumpLine is one line of a dump, taken apart.
type dumpLine struct {
	address string
	symbol  bool // gdb named the address
	colon   bool
	cells   []string
	tabular bool   // every cell stands after a tab or several spaces
	text    string // the column that shows the bytes as characters
	repeat  bool   // the line before this one was *, which stands for copies of the one before that
}

// readAddressed reads lines that each start with an address.
func readAddressed(text string) (Dump, error) {
	lines, err := splitDump(text)
	if err != nil {
		return Dump{}, err
	}
	style := styleOf(lines)
	rows := make([][]byte, len(lines))
	for i, line := range lines {
		if rows[i], err = style.read(line.cells); err != nil {
			return Dump{}, err
		}
	}
	dump, err := joinRows(lines, rows)
	dump.Source = style.source
	dump.Addressed = true
	if style.decimal && dump.Notes != nil {
		return Dump{}, fmt.Errorf("The addresses show that %s is wider than a byte. Print bytes, as gdb's x/16xb does.",
			Quote(lines[0].cells[0]))
	}
	return dump, err
}

func splitDump(text string) ([]dumpLine, error) {
	if !strings.Contains(text, "\n") {
		text = lostBreak.ReplaceAllString(text, "$2\n$1$3")
	}
	var lines []dumpLine
	repeat := false
	for source := range strings.SplitSeq(text, "\n") {
		if trimmed := strings.TrimSpace(source); trimmed == "" || trimmed == "*" {
			repeat = repeat || trimmed == "*"
			continue
		}
		line, ok := splitLine(source)
		if !ok || lines == nil && line.cells == nil {
			return nil, fmt.Errorf("%s is not an address followed by bytes. Paste whole lines of one dump, each on its own line.",
				Quote(source))
		}
		line.repeat, repeat = repeat, false
		lines = append(lines, line)
	}
	return lines, nil
}

// splitLine takes cells until what is left is the same bytes shown as text, which can itself look like cells.
func splitLine(source string) (dumpLine, bool) {
	match := addressedLine.FindStringSubmatch(strings.TrimRight(source, " \t"))
	if match == nil {
		return dumpLine{}, false
	}
	line := dumpLine{address: match[1], symbol: match[2] != "", colon: match[3] != "", tabular: true}
	rest := windbgDash.ReplaceAllString(match[4], "$1 ")
	var bytes []byte // the cells so far, taken as hexadecimal
	for rest != "" {
		cell := nextCell.FindStringSubmatch(rest)
		if cell == nil {
			return line, false
		}
		gap, word := cell[1], strings.ToLower(cell[2])
		apart := gap != " "
		if line.cells != nil && (!isCell(word) || apart && line.textBegins(word, rest, bytes)) {
			line.text = strings.TrimSpace(rest)
			return line, couldShow(rest, bytes) && (apart || sameLetters(rest, bytes))
		}
		if !isCell(word) {
			return line, false
		}
		line.cells = append(line.cells, word)
		line.tabular = line.tabular && apart
		bytes, _ = hex.AppendDecode(bytes, []byte(strings.TrimPrefix(word, "0x")))
		rest = rest[len(cell[0]):]
	}
	return line, true
}

// textBegins reports whether rest, which starts with a word that could be a cell, is the text column all the same.
func (line dumpLine) textBegins(word, rest string, bytes []byte) bool {
	misfit := !line.tabular && len(line.cells) > 1 && len(word) != len(line.cells[0]) && len(line.cells[0]) > 3
	return couldShow(rest, bytes) && (misfit || sameLetters(rest, bytes))
}

func isCell(word string) bool {
	return isHex(strings.TrimPrefix(word, "0x")) || isDigits(strings.TrimPrefix(word, "-"))
}

// couldShow reports whether text is short enough to be bytes as characters, with two bars and a space in the middle.
func couldShow(text string, bytes []byte) bool {
	return utf8.RuneCountInString(strings.TrimSpace(text)) <= len(bytes)+3
}

// sameLetters compares the letters and digits, in any order. Programs differ in how they show all other bytes.
func sameLetters(text string, bytes []byte) bool {
	letters := func(all []byte) []byte {
		kept := slices.DeleteFunc(slices.Clone(all), func(b byte) bool {
			return (b < '0' || b > '9') && (b|0x20 < 'a' || b|0x20 > 'z')
		})
		slices.Sort(kept)
		return kept
	}
	return slices.Equal(letters([]byte(text)), letters(bytes))
}

// joinRows puts the lines' bytes end to end, and holds them against the addresses.
func joinRows(lines []dumpLine, rows [][]byte) (Dump, error) {
	addresses := readAddresses(lines, len(rows[0]))
	dump := Dump{Bytes: rows[0]}
	for i := 1; i < len(lines); i++ {
		before := rows[i-1]
		step, size := addresses[i]-addresses[i-1], uint64(len(before))
		switch {
		case step == size:
		case lines[i].repeat && size > 0 && step > size && step%size == 0:
			var err error
			if dump.Bytes, err = appendRepeated(dump.Bytes, before, fmt.Sprint(step/size-1)); err != nil {
				return Dump{}, err
			}
		case len(rows[i]) == 0 && step < size: // hexdump pads its last word, and then says where the file ends
			dump.Bytes = dump.Bytes[:len(dump.Bytes)-int(size-step)]
		case dump.Notes == nil:
			dump.Notes = []Note{{Code: "bytes-missing", Message: fmt.Sprintf(
				"The line at %s does not follow the one at %s. Their bytes were joined all the same, so offsets after it are off.",
				lines[i].address, lines[i-1].address)}}
		}
		dump.Bytes = append(dump.Bytes, rows[i]...)
	}
	return dump, nil
}

// readAddresses reads them in hexadecimal, unless they count the first row's bytes only in od's octal or in decimal.
func readAddresses(lines []dumpLine, rowSize int) []uint64 {
	inBase := func(base int) []uint64 {
		addresses := make([]uint64, len(lines))
		for i, line := range lines {
			digits := strings.TrimPrefix(strings.ToLower(line.address), "0x")
			addresses[i], _ = strconv.ParseUint(strings.Replace(digits, "`", "", 1), base, 64)
		}
		return addresses
	}
	for _, base := range []int{16, 8, 10} {
		addresses := inBase(base)
		if len(lines) < 2 {
			break
		}
		// A word's padding may lie past the end of the file.
		if excess := uint64(rowSize) - (addresses[1] - addresses[0]); excess == 0 || excess == 1 && lines[1].cells == nil {
			return addresses
		}
	}
	return inBase(16)
}
