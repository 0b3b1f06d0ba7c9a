package table

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
)

// list reads one long array, however it is wrapped: JSON's, a language's literal, or what NumPy, PyTorch,
// R or Godot prints. Each inner array is a row.
type list struct {
	titles         []byte // the lines above it
	start          int    // where the first bracket is
	isBracketed    bool   // else the values simply follow each other
	hasIndexes     bool   // each line starts with an index in brackets, as R prints
	commaIsDecimal bool
	hasRows        bool // semicolons end rows, as in MATLAB
}

var (
	// listStart matches comments and titles, then "turns =" or "float turns[3] =", then "np.array(" or "new float[]".
	listStart = regexp.MustCompile(`^((?:\s*(?://|\x60|# ).*\n|\s*\pL[^\[{(=,;|\t\n]*\n){0,16})` +
		`\s*(?:[\pL_][\w \[\]<>:.]*[=:]\s*)?` +
		`(?:new [\w.<>]*(?:\[\])?\s*|[\w.]*(?:array|Array|tensor)\(\s*|\w*Array)?[\[{(]`)
	// listEnd matches closing punctuation, arguments such as dtype=float32, comments, and words without digits.
	listEnd     = regexp.MustCompile(`^(?:\w+=(?:\([^)]*\)|[^,)\n]*)|(?://|\x60|# ).*|[^\d\[{(])*$`)
	indexedLine = regexp.MustCompile(`^\s*\[1\] +[-\d]`)
	commaPair   = regexp.MustCompile(`^[-−]?\d+(,\d+)?,?$`)
)

// findList recognises a file that is one array of numbers.
func findList(head []byte) (list, bool) {
	if indexedLine.Match(head) && !bytes.Contains(head, []byte("\n[2] ")) {
		return list{hasIndexes: true}, true
	}
	opening := listStart.FindSubmatch(head)
	if opening == nil {
		return list{}, false
	}
	l := list{titles: opening[1], start: len(opening[0]) - 1, isBracketed: true}
	inside, depth := head[l.start:], 0
	for i, c := range inside {
		if depth += nesting(c); depth == 0 {
			// One that ends on its own line may be the first of many vectors.
			if !listEnd.Match(inside[i+1:]) && !bytes.Contains(inside[:i], []byte("\n")) {
				return list{}, false
			}
			inside = inside[:i]
			break
		}
	}
	if bytes.ContainsAny(inside, `":=`) || !bytes.ContainsAny(inside, "0123456789") {
		return list{}, false
	}
	l.commaIsDecimal = hasDecimalCommas(inside[1:])
	firstRow, _, hasSemicolon := bytes.Cut(inside[1:], []byte(";"))
	l.hasRows = hasSemicolon && len(bytes.Fields(firstRow)) > 1
	return l, true
}

func nesting(c byte) int {
	switch c {
	case '[', '{', '(':
		return 1
	case ']', '}', ')':
		return -1
	}
	return 0
}

// hasDecimalCommas knows "1,5; 2,5" and "1,5, 2,5", where something else parts the numbers.
func hasDecimalCommas(inside []byte) bool {
	tokens := bytes.Fields(bytes.ReplaceAll(inside, []byte(";"), []byte(" ")))
	for _, token := range tokens {
		if !commaPair.Match(token) {
			return false
		}
	}
	return len(tokens) > 1 && bytes.ContainsAny(bytes.TrimSpace(inside), " ;") && len(tokens) > bytes.Count(inside, []byte("\n"))+1
}

// listReader is the state of a list being read.
type listReader struct {
	list
	b      *builder
	fields []*field
	token  []byte
	depth  int // 1 in the outer array
	row    int
	place  int // of the next value in an inner array
	line   int
}

func (l list) read(ctx context.Context, text *bufio.Reader, b *builder) error {
	b.Form = "one array of values"
	b.semicolons = l.commaIsDecimal
	r := listReader{list: l, b: b, line: 1}
	for title := range bytes.Lines(l.titles) {
		if title = bytes.TrimSpace(title); len(title) > 0 {
			b.skip("title row", r.line, title)
		}
		r.line++
	}
	if !l.isBracketed {
		r.depth = 1
	}
	if _, err := text.Discard(l.start); err != nil {
		return err
	}
	for {
		c, err := text.ReadByte()
		switch {
		case errors.Is(err, io.EOF) && l.isBracketed:
			return refuse("The array is cut short at line %d: the file ends before its brackets are closed. "+
				"Close them, or export the recording again.", r.line)
		case errors.Is(err, io.EOF):
			return r.endToken()
		case err != nil:
			return err
		case c > ',' && c < ';' && c != '/' && len(r.token) < maxRowBytes: // most of a number
			r.token = append(r.token, c)
			continue
		}
		if err := r.step(c, text); err != nil {
			return err
		}
		if r.depth == 0 {
			return r.checkEnd(text)
		}
		if err := b.pause(ctx); err != nil {
			return err
		}
	}
}

// step takes a byte that may end a value.
func (r *listReader) step(c byte, text *bufio.Reader) error {
	next, _ := text.Peek(1)
	switch {
	case len(r.token) >= maxRowBytes:
		return refuse("Line %d holds a value longer than 16 MiB, which is the limit. Export the recording again.", r.line)
	case c == '[' && r.hasIndexes:
		return skipPast(text, ']')
	case c == '/' && string(next) == "/":
		r.line++
		return errors.Join(r.endToken(), skipPast(text, '\n'))
	case nesting(c) > 0:
		r.token = r.token[:0] // a type's name, such as Vector3
		if r.depth++; r.depth == 2 {
			r.row, r.place = r.b.addRow(r.b.nextLine), 0
		}
		return nil
	case c == ',' && r.commaIsDecimal && len(r.token) > 0 && len(next) == 1 && isDigit(next[0]):
	case c <= ' ', c == ',', c == ';', c == '|', nesting(c) < 0:
		err := r.endToken()
		r.depth += nesting(c)
		if c == '\n' {
			r.line++
		} else if c == ';' && r.hasRows {
			r.place = 0
		}
		return err
	}
	r.token = append(r.token, c)
	return nil
}

func skipPast(text *bufio.Reader, end byte) error {
	for {
		if c, err := text.ReadByte(); errors.Is(err, io.EOF) || c == end {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (r *listReader) endToken() error {
	token := r.token
	r.token = r.token[:0]
	switch string(token) {
	case "", "new":
		return nil
	case "...", "…":
		return refuse("Line %d has “...” where values were left out in printing. "+
			"Save them all, with numpy.savetxt or the like.", r.line)
	}
	if r.depth == 1 && (!r.hasRows || r.place == 0) {
		r.row, r.place = r.b.addRow(r.b.nextLine), 0
	}
	if r.place == len(r.fields) {
		r.fields = append(r.fields, r.b.field(nil, r.place))
	}
	r.b.put(r.fields[r.place], r.row, trimCell(token))
	r.place++
	return nil
}

// checkEnd refuses a second array, which would otherwise go unread.
func (r *listReader) checkEnd(text *bufio.Reader) error {
	rest, err := text.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if err == nil || !listEnd.Match(rest) {
		return refuse("More follows the array that ends at line %d. Keep one array in the file.", r.line)
	}
	return nil
}
