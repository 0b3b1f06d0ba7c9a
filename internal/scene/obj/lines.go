package obj

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"

	"ulpscope/internal/scene"
	"ulpscope/internal/textfile"
)

const (
	maxLine       = 16 << 20
	byteOrderMark = "\ufeff"
)

// eachLine calls visit with every line of a file as UTF-8, trimmed, with continued lines joined.
// The line is valid only during the call. Faults gain the file's name and the line's number.
func eachLine(work *scene.Work, upload *scene.Upload, name string, visit func(line []byte, number int) error) error {
	file, err := upload.Files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	scanner := bufio.NewScanner(textfile.NewReader(file))
	scanner.Buffer(make([]byte, 64<<10), maxLine)
	scanner.Split(splitLines)
	var joined []byte
	number, first := 0, 0
	for scanner.Scan() {
		line := scanner.Bytes()
		if err := work.Did(len(line) + 1); err != nil {
			return err
		}
		if number++; len(joined) == 0 {
			first = number
		}
		line = trim(line)
		if len(line) > 0 && line[0] == byteOrderMark[0] {
			line = trim(bytes.TrimPrefix(line, []byte(byteOrderMark))) // where two files were joined
		}
		if n := len(line); n > 0 && line[n-1] == '\\' && continues(line) {
			if joined = append(append(joined, line[:n-1]...), ' '); len(joined) > maxLine {
				return tooLong(name, first)
			}
			continue
		}
		if len(joined) > 0 {
			line, joined = trim(append(joined, line...)), joined[:0]
		}
		if err := visit(line, first); err != nil {
			return err
		}
	}
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return tooLong(name, number+1)
	case err != nil:
		return scene.Faultf("%s cannot be read past line %d: %v. Upload it again.", name, number, err)
	case len(joined) > 0:
		return faultAt(name, first, "it ends in \\, but no line follows. The file looks cut short")
	}
	return nil
}

// continues reports whether the backslash that ends a line joins it to the next. It does not in a comment,
// or as the last letter of a name that is a Windows path.
func continues(line []byte) bool {
	switch keyword, _ := cutWord(line); string(keyword) {
	case "o", "g", "usemtl", "newmtl":
		return blank(line[len(line)-2])
	}
	return line[0] != '#'
}

func tooLong(name string, number int) error {
	return faultAt(name, number, "it is longer than the limit of %d MiB, so this is probably not an OBJ file", maxLine>>20)
}

func faultAt(name string, number int, format string, args ...any) error {
	return scene.Faultf("%s, line %d: %s.", name, number, fmt.Sprintf(format, args...))
}

// splitLines ends a line at LF, CRLF or a lone CR. It looks through a growing window, so that a
// file without any LF is not searched to its end for every line.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for window := 256; ; window *= 4 {
		head := data[:min(window, len(data))]
		end := bytes.IndexByte(head, '\n')
		if end >= 0 {
			head = head[:end]
		}
		switch cr := bytes.IndexByte(head, '\r'); {
		case cr >= 0 && cr+1 < len(data) && data[cr+1] != '\n':
			return cr + 1, data[:cr], nil
		case end >= 0:
			return end + 1, head, nil
		case window < len(data):
		case atEOF && len(data) > 0:
			return len(data), data, nil
		default:
			return 0, nil, nil
		}
	}
}

func blank(c byte) bool { return c <= ' ' }

func trim(text []byte) []byte {
	text = skipBlanks(text)
	for len(text) > 0 && blank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

func skipBlanks(text []byte) []byte {
	for len(text) > 0 && blank(text[0]) {
		text = text[1:]
	}
	return text
}

// cutWord splits the first word from text, which starts with no blank, and nor does the rest.
func cutWord(text []byte) (word, rest []byte) {
	end := 0
	for end < len(text) && !blank(text[end]) {
		end++
	}
	return text[:end], skipBlanks(text[end:])
}

// ended reports whether nothing but a comment is left.
func ended(text []byte) bool { return len(text) == 0 || text[0] == '#' }
