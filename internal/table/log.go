package table

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
	"slices"
)

// What engines and loggers put before a message.
var (
	colour       = regexp.MustCompile("\x1b\\[[0-9;]*m")
	logcatPrefix = regexp.MustCompile(`^(?:[\d\-/]+ [\d:.]+ +)?(?:\d+[- ] *\d+ +)?` +
		`(?:[VDIWEF]/[^:(]*(?:\( *\d+\))?: |[VDIWEF] [\w.\-/]+ *: |\S+ +\S+ +[VDIWEF]  )`)
	unrealPrefix = regexp.MustCompile(`^Log[A-Z]\w*: (?:\[\w+\] )?`)
	stamp        = regexp.MustCompile(`^(?:\[[^\[\],=]*\]|\d+[-/.:]\d+[-/.:]\d[\d.,:T+\-Z]*(?: [AP]M)?)[ :\-|]*`)
	// stackLine matches the frames that Unity, .NET and Godot print below a message.
	stackLine = regexp.MustCompile(`^\s*(?:UnityEngine\.|\(Filename: |at:? \S+ ?[(:]|` +
		`[\w.<>/+\x60]+:[\w.<>]+ ?\([\w.,&\[\] ]*\)(?: \(at |$))`)
)

var levelWords = setOf("trace debug verbose veryverbose info information display log notice warn warning error fatal")

// isLog reports whether the head is better read as a log than as the table l.
func isLog(head []byte, l layout) bool {
	var lines, marked, named int
	var p logParser
	for line := range bytes.Lines(bytes.ReplaceAll(head, []byte("\r"), []byte("\n"))) {
		if line = bytes.TrimSpace(line); len(line) == 0 || isComment(line) || len(line) > maxVectorBytes {
			continue
		}
		if lines++; lines > headRows {
			break
		}
		message, byEngine := logMessage(line)
		if byEngine || isStackLine(message) {
			marked++
		}
		if slices.ContainsFunc(p.parse(message), func(e entry) bool { return e.joint != 0 && e.isNumber }) {
			named++
		}
	}
	rows := l.rowsWithNumbers()
	hasNames := len(l.header) > 1 && len(l.header) >= usualWidth(l.data()) && 2*rows >= len(l.data()) && rows > 0
	switch {
	case hasNames && l.separator != spaces && l.header[0] != "" && 10*marked < 9*lines:
		return false
	case 4*marked >= lines && marked > 0, l.startsLinesWithNames():
		return true
	}
	return named > 0 && 10*named >= 9*rows || 4*rows < len(l.head) && len(l.head) > headRows/2 && l.separator != ','
}

// startsLinesWithNames knows lines such as "speed 1.5" and "turn 7", whose few first words recur.
// Someone who asks for a column by its number sees them as a table.
func (l layout) startsLinesWithNames() bool {
	if l.separator != spaces || l.header != nil || startsLikeNumber([]byte(l.expect)) {
		return false
	}
	names := map[string]bool{}
	for _, row := range l.data() {
		if !isWord(row.cells[0]) || row.numeric[0] || slices.Contains(row.numeric[1:], false) {
			return false
		}
		names[row.cells[0]] = true
	}
	return len(names) > 0 && 2*len(names) <= len(l.data())
}

// logMessage strips a line's time, level and category, and reports whether an engine wrote them.
func logMessage(line []byte) (message []byte, byEngine bool) {
	if bytes.IndexByte(line, 0x1b) >= 0 {
		line = colour.ReplaceAll(line, nil)
	}
	if len(line) > 1 && (isDigit(line[0]) || line[1] == '/' || line[1] == ' ') {
		if prefix := logcatPrefix.Find(line); prefix != nil {
			line, byEngine = line[len(prefix):], true
		}
	}
	for len(line) > 0 {
		length := 0
		word, _, _ := bytes.Cut(line, []byte(" "))
		switch {
		case line[0] == '[' && bracketEnd(line) > 0 && splitVector(nil, line[:bracketEnd(line)+1]) != nil:
		case line[0] == '[' || isDigit(line[0]):
			length = len(stamp.Find(line))
		case bytes.HasPrefix(line, []byte("Log")) && unrealPrefix.Match(line):
			length, byEngine = len(unrealPrefix.Find(line)), true
		case isIn(levelWords, bytes.TrimSuffix(word, []byte(":"))):
			// In "error: 0.25" the word is a name, unless an engine put it there.
			if byEngine && isUpper(line[0]) || !startsLikeNumber(bytes.TrimSpace(line[len(word):])) {
				length = len(word)
			}
		}
		if length == 0 {
			break
		}
		line = bytes.TrimSpace(line[length:])
	}
	return line, byEngine
}

func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }

func isStackLine(message []byte) bool {
	return bytes.IndexByte(message, '(') >= 0 && stackLine.Match(message)
}

func readLog(ctx context.Context, text io.Reader, b *builder) error {
	b.Form = "a log, with a column for each named value"
	b.lineWord, b.isLoose = "Line", true
	scanner := bufio.NewScanner(text)
	scanner.Buffer(make([]byte, headBytes), maxRowBytes)
	scanner.Split(splitLines)
	var p logParser
	line := 1
	for ; scanner.Scan(); line++ {
		if line > maxLines {
			return errManyLines
		}
		text := bytes.TrimSpace(scanner.Bytes())
		b.work += len(text)
		switch message, _ := logMessage(text); {
		case len(text) == 0:
		case isComment(text):
			b.skip("comment", line, text)
		case isStackLine(message):
			b.skip("stack trace line", line, text)
		case !b.putEntries(line, p.parse(message)):
			b.skip("other line", line, text)
		}
		if err := b.pause(ctx); err != nil {
			return err
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return refuse("Line %d is longer than 16 MiB, which is the limit. Log each tick on a line of its own.", line)
	}
	return scanner.Err()
}

func splitLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := lineEnd(data)
	if len(data) == 0 || !atEOF && end+1 >= len(data) {
		return 0, nil, nil
	}
	return afterLineEnd(data, end), data[:end], nil
}

// putEntries records a line's values as a row, and reports whether it had any.
func (b *builder) putEntries(line int, entries []entry) bool {
	row := -1
	hasNumber := slices.ContainsFunc(entries, func(e entry) bool { return e.isNumber })
	for i, e := range entries {
		// A word counts beside numbers, as a name does, or in place of one, as a fault does.
		known := b.byKey[string(e.name)]
		if !e.isNumber && (!hasNumber || e.joint != '=') && !known.holdsNumbers() {
			continue
		}
		if known == nil && len(b.fields)+b.columns > maxColumns {
			continue // a long log has many names in passing; the ones that recur come early
		}
		repeat := 0
		for _, earlier := range entries[:i] {
			if bytes.Equal(earlier.name, e.name) {
				repeat++
			}
		}
		if row < 0 {
			row = b.addRow(line)
		}
		if f := b.field(e.name, repeat); e.parts != nil {
			b.putVector(f, row, e.parts)
		} else {
			b.put(f, row, e.text)
		}
	}
	return row >= 0
}

func (f *field) holdsNumbers() bool {
	return f != nil && (f.parts != nil || f.whole != nil && f.whole.IsNumeric())
}
