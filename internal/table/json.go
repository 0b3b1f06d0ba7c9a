package table

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"
)

var jsonStart = regexp.MustCompile("^(\\s*(//|```).*\n)*\\s*" +
	`(\{\s*["'}]|\{\s*\w+\s*:|\[\s*(["{\[]|(-?[\d.eE+-]+|null|NaN|true|false)\s*,[^\n]*"))`)

func isJSON(head []byte) bool { return jsonStart.Match(head) }

const (
	maxDepth     = 64
	maxPathBytes = 1024
)

// walker streams JSON's plain values. encoding/json is too slow by the token, and refuses the NaN,
// comments and trailing commas that loggers write, where we want to name the row or carry on.
type walker struct {
	text  *bufio.Reader
	b     *builder
	path  []byte
	token []byte
	line  int
	row   int
	base  int // the first row of the document being read
	// sink, if set, takes each value in place of the builder. Its paths have placeMark before each place in an array.
	sink func(path, cell []byte) error
}

// readJSON reads one record a line; an array of values, objects or arrays; or an object of such arrays.
// A column is named by the keys, and the places in inner arrays, that lead to its values.
func readJSON(ctx context.Context, src *source, b *builder) error {
	isLines := hasSeveralRecords(ctx, src.head)
	b.Form, b.isLoose = "JSON", !isLines
	if isLines {
		b.Form, b.lineWord = "JSON with one record a line", "Line"
	}
	w := &walker{text: src.text, b: b, line: 1}
	if len(b.options.Clocks) > 0 {
		nested, again := findOutline(ctx, src.text, b.options, isLines)
		if w.text = bufio.NewReader(again); nested != nil {
			return nested.read(ctx, w)
		}
	}
	return w.documents(ctx, isLines, nil)
}

// documents reads every outermost value, each as one row if isLines. It calls any ended after each.
func (w *walker) documents(ctx context.Context, isLines bool, ended func()) error {
	for {
		c, err := w.skip()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case c == ',':
			continue
		case c != '[' && c != '{':
			return w.broken("text follows the end of the data")
		}
		w.base, w.row = w.b.Rows, w.b.Rows
		if isLines && w.sink == nil {
			w.b.addRow(w.line)
		}
		if err = w.value(ctx, c, 0, isLines); errors.Is(err, io.EOF) {
			return w.broken("the file ends before its brackets are closed")
		} else if err != nil {
			return err
		}
		if ended != nil {
			ended()
		}
	}
}

// hasSeveralRecords reports whether another value follows the first.
func hasSeveralRecords(ctx context.Context, head []byte) bool {
	discard := newBuilder(Options{Keep: func(*Column) bool { return false }}, nil)
	w := walker{text: bufio.NewReader(bytes.NewReader(head)), b: discard}
	first, err := w.skip()
	if err != nil || w.value(ctx, first, 0, false) != nil {
		return false
	}
	next, err := w.skip()
	if next == ',' {
		next, err = w.skip()
	}
	return err == nil && (next == '{' || next == '[')
}

func (w *walker) broken(problem string) error {
	return refuse("The JSON is broken at line %d: %s. Mend it, or export the recording again.", w.line, problem)
}

// skip returns the next byte that is not space or comment.
func (w *walker) skip() (byte, error) {
	for comment := false; ; {
		c, err := w.text.ReadByte()
		switch {
		case err != nil:
			return 0, err
		case c == '\n':
			w.line, comment = w.line+1, false
		case c == '/' || c == '`':
			comment = true
		case c > ' ' && c < 0x80 && !comment: // beyond ASCII there are only other spaces and byte order marks
			return c, nil
		}
	}
}

// value reads the value that starts with c. Unless inRow, an array in it holds rows.
func (w *walker) value(ctx context.Context, c byte, depth int, inRow bool) error {
	if err := w.b.pause(ctx); err != nil {
		return err
	}
	if depth > maxDepth || len(w.path) > maxPathBytes {
		return w.broken("it nests more than 64 deep, or its keys are too long")
	}
	if c == '[' || c == '{' {
		return w.members(ctx, c, depth, inRow)
	}
	if err := w.plain(c); err != nil {
		return err
	}
	if w.sink != nil {
		return w.sink(w.path, bytes.TrimSpace(w.token))
	}
	if !inRow {
		w.row = w.base
	}
	for w.b.Rows <= w.row {
		w.b.addRow(w.b.nextLine)
	}
	w.b.put(w.b.field(w.path, 0), w.row, bytes.TrimSpace(w.token))
	return nil
}

// members reads the rest of an array or object.
func (w *walker) members(ctx context.Context, open byte, depth int, inRow bool) error {
	parent := len(w.path)
	holdsRows := open == '[' && !inRow
	for place := 0; ; place++ {
		c, err := w.skip()
		if err != nil || c == closer(open) {
			return err
		}
		if open == '{' {
			if c, err = w.key(c); err != nil {
				return err
			}
			// Numbers for keys, as pandas writes, count rows.
			holdsRows = holdsRows || place == 0 && !inRow && c != '[' && isIndex(w.token)
		} else {
			w.spellPlace(place)
		}
		if holdsRows {
			w.row = w.base + place
		} else {
			w.extendPath(bytes.TrimSpace(w.token))
		}
		if err = w.value(ctx, c, depth+1, inRow || holdsRows); err != nil {
			return err
		}
		w.path = w.path[:parent]
		if c, err = w.skip(); err != nil || c == closer(open) {
			return err
		}
		if c != ',' {
			return w.broken("a comma or a closing bracket is missing")
		}
	}
}

// spellPlace puts the step to an array's element into token.
func (w *walker) spellPlace(place int) {
	w.token = w.token[:0]
	if w.sink != nil {
		w.token = append(w.token, placeMark...)
	}
	w.token = strconv.AppendInt(w.token, int64(place+1), 10)
}

func isIndex(key []byte) bool { return len(key) > 0 && len(bytes.TrimLeft(key, "0123456789")) == 0 }

// key reads a key into token, then its colon, and returns the first byte of the value.
func (w *walker) key(c byte) (byte, error) {
	if err := w.plain(c); err != nil {
		return 0, err
	}
	c, err := w.skip()
	if err != nil {
		return 0, err
	}
	if c != ':' {
		return 0, w.broken("a colon is missing after a key")
	}
	return w.skip()
}

func (w *walker) extendPath(step []byte) {
	if len(w.path) > 0 {
		w.path = append(w.path, '.')
	}
	start := len(w.path)
	w.path = append(w.path, step...)
	for i := start; w.sink != nil && i < len(w.path); i++ {
		if w.path[i] == '.' {
			w.path[i] = dotInKey
		}
	}
}

// plain reads a string, number or word into token.
func (w *walker) plain(first byte) (err error) {
	w.token = w.token[:0]
	if first == '"' || first == '\'' {
		return w.quoted(first)
	}
	inVector := false // Godot and Python print (1, 2, 3) where JSON has an array
	for c := first; inVector && c != '\n' || c > ' ' && c != ',' && c != ':' && c != ']' && c != '}'; {
		inVector = c == '(' || inVector && c != ')'
		if w.token = append(w.token, c); len(w.token) > maxRowBytes {
			return w.broken("a value is longer than 16 MiB")
		}
		if c, err = w.text.ReadByte(); err != nil {
			return err
		}
	}
	if len(w.token) == 0 {
		return w.broken("a value is missing")
	}
	return w.text.UnreadByte()
}

func (w *walker) quoted(mark byte) error {
	for escaped, escapes := false, false; len(w.token) <= maxRowBytes; {
		c, err := w.text.ReadByte()
		if err != nil {
			return err
		}
		if c == mark && !escaped {
			if escapes {
				w.unescape()
			}
			return nil
		}
		escaped = c == '\\' && !escaped
		w.token = append(w.token, c)
		escapes = escapes || escaped
	}
	return w.broken("a value is longer than 16 MiB")
}

// unescape leaves a token as it is if its escapes are not JSON's.
func (w *walker) unescape() {
	var text string
	if json.Unmarshal([]byte(`"`+string(w.token)+`"`), &text) == nil {
		w.token = append(w.token[:0], text...)
	}
}
