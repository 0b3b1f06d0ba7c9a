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
	bytesPerUnit  = 8 // of scene.Work
	byteOrderMark = "\ufeff"
)

// eachLine calls visit with every line of a file as UTF-8, trimmed, with continued lines joined.
// The line is valid only during the call. Faults gain the file's name and the line's number.
func eachLine(work *scene.Work, upload *scene.Upload, name string, visit visitor) error {
	return eachLineAfter(work, upload, name, func(text []byte) ([]byte, int) { return text, 0 }, visit)
}

type (
	visitor func(line []byte, number int) error
	// A shortcut takes as many whole lines from the start of text as it likes.
	shortcut func(text []byte) (rest []byte, lines int)
)

// eachLineAfter is eachLine for the lines that a shortcut leaves.
func eachLineAfter(work *scene.Work, upload *scene.Upload, name string, first shortcut, visit visitor) error {
	file, err := upload.Files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	scanner := bufio.NewScanner(textfile.NewReader(file))
	scanner.Buffer(make([]byte, 64<<10), maxLine)
	scanner.Split(splitBlocks)
	j := joiner{name: name, visit: visit}
	for scanner.Scan() {
		if err := work.Did(len(scanner.Bytes()) / bytesPerUnit); err != nil {
			return err
		}
		if err := j.takeBlock(withLineFeeds(scanner.Bytes()), first); err != nil {
			return err
		}
	}
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return tooLong(name, j.number+1)
	case err != nil:
		return scene.Faultf("%s cannot be read past line %d: %v. Upload it again.", name, j.number, err)
	case len(j.joined) > 0:
		return faultAt(name, j.first, "it ends in \\, but no line follows. The file looks cut short")
	}
	return nil
}

// joiner joins continued lines before they are visited.
type joiner struct {
	name          string
	visit         visitor
	joined        []byte
	number, first int // of the latest line, and of the first one in joined
}

func (j *joiner) takeBlock(block []byte, first shortcut) error {
	for {
		if len(j.joined) == 0 {
			var lines int
			block, lines = first(block)
			j.number += lines
		}
		if len(block) == 0 {
			return nil
		}
		var line []byte
		line, block, _ = bytes.Cut(block, []byte("\n"))
		if err := j.take(trim(line)); err != nil {
			return err
		}
	}
}

func (j *joiner) take(line []byte) error {
	if j.number++; len(j.joined) == 0 {
		j.first = j.number
	}
	if len(line) > 0 && line[0] == byteOrderMark[0] {
		line = trim(bytes.TrimPrefix(line, []byte(byteOrderMark))) // where two files were joined
	}
	if n := len(line); n > 0 && line[n-1] == '\\' && continues(line) {
		if j.joined = append(append(j.joined, line[:n-1]...), ' '); len(j.joined) > maxLine {
			return tooLong(j.name, j.first)
		}
		return nil
	}
	if len(j.joined) > 0 {
		line = trim(append(j.joined, line...))
		j.joined = j.joined[:0]
	}
	return j.visit(line, j.first)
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

// splitBlocks yields as many whole lines as have been read. A CR at the very end may be half of a CRLF.
func splitBlocks(data []byte, atEOF bool) (advance int, block []byte, err error) {
	end := len(data)
	if !atEOF {
		end = bytes.LastIndexAny(bytes.TrimSuffix(data, []byte("\r")), "\r\n") + 1
	}
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

// withLineFeeds turns each lone CR, which ended lines on old Macs, into LF. That of a CRLF is trimmed later.
func withLineFeeds(block []byte) []byte {
	for rest := block; ; {
		cr := bytes.IndexByte(rest, '\r')
		if cr < 0 {
			return block
		}
		if cr+1 == len(rest) || rest[cr+1] != '\n' {
			rest[cr] = '\n'
		}
		rest = rest[cr+1:]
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
