package export

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"
)

// markedForSpreadsheets puts a byte order mark before a CSV that is not plain ASCII, without which Excel reads
// “−” as “âˆ’”. A table of numbers stays as scripts expect it. Only the first MiB decides, since a table may be endless.
func markedForSpreadsheets(write func(io.Writer) error) func(io.Writer) error {
	return func(w io.Writer) error {
		buffered := bufio.NewWriterSize(&marker{Writer: w}, 1<<20)
		if err := write(fullBuffers{buffered}); err != nil {
			return err
		}
		return buffered.Flush()
	}
}

// fullBuffers hides the buffer from encoding/csv, which would flush it early.
type fullBuffers struct{ io.Writer }

// marker looks at the first write.
type marker struct {
	io.Writer
	decided bool
}

func (m *marker) Write(text []byte) (int, error) {
	needsMark := !m.decided && bytes.ContainsFunc(text, func(c rune) bool { return c >= utf8.RuneSelf })
	m.decided = true
	if needsMark {
		if _, err := io.WriteString(m.Writer, "\ufeff"); err != nil {
			return 0, err
		}
	}
	return m.Writer.Write(text)
}
