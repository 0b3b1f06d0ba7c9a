package table

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/number"
	"ulpscope/internal/pace"
	"ulpscope/internal/textfile"
)

// source is an open file, unpacked and decoded to UTF-8.
type source struct {
	file    fs.File
	size    int64
	taken   int64 // bytes read from the file so far
	text    *bufio.Reader
	head    []byte // the start of the text
	isWhole bool   // the head is all of it
}

func open(ctx context.Context, files fs.FS, name string) (*source, error) {
	if name == "" {
		return nil, refuseSeveral(files)
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	src := &source{file: file}
	if err := src.start(ctx); err != nil {
		_ = file.Close() // it was only read
		return nil, err
	}
	return src, nil
}

func (s *source) start(ctx context.Context) error {
	if info, err := s.file.Stat(); err == nil {
		s.size = info.Size()
	}
	raw := bufio.NewReaderSize(s, headBytes)
	if magic, _ := raw.Peek(2); string(magic) == "\x1f\x8b" {
		packed, err := gzip.NewReader(raw)
		if err != nil {
			return errBrokenGzip
		}
		raw = bufio.NewReaderSize(&unpacker{packed: packed}, headBytes)
	}
	start, err := raw.Peek(512)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if err := refuseForeign(start); err != nil {
		return err
	}

	s.text = bufio.NewReaderSize(paced{ctx, textfile.NewReader(raw)}, headBytes)
	head, err := s.text.Peek(headBytes)
	s.head = slices.Clone(head)
	if s.isWhole = errors.Is(err, io.EOF); err != nil && !s.isWhole {
		return err
	}
	if isBinary(s.head) {
		return refuse("This is a binary file, not text. Write the values out as CSV or JSON.")
	}
	return nil
}

func (s *source) Read(p []byte) (int, error) {
	n, err := s.file.Read(p)
	s.taken += int64(n)
	return n, err
}

// share is how much of the file has been read, from 0 to 1.
func (s *source) share() float64 { return min(1, float64(s.taken)/float64(max(s.size, 1))) }

// paced yields between buffers, so that even a long run of spaces, which holds no cells, can be stopped.
type paced struct {
	ctx  context.Context
	text io.Reader
}

func (p paced) Read(buffer []byte) (int, error) {
	if err := pace.Yield(p.ctx); err != nil {
		return 0, err
	}
	return p.text.Read(buffer)
}

var errBrokenGzip = refuse("The gzip file is cut short or damaged. Pack the recording again.")

// unpacker reads gzip up to the limit.
type unpacker struct {
	packed *gzip.Reader
	total  int64
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.packed.Read(p)
	if u.total += int64(n); u.total > maxUnpacked {
		return 0, refuse("The file unpacks to more than 1 GiB, which is the limit. Keep a part of the recording.")
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return n, errBrokenGzip
	}
	return n, err
}

func refuseSeveral(files fs.FS) error {
	const listed = 3
	var names []string
	_ = fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error { // the names are a courtesy
		if err == nil && !entry.IsDir() {
			names = append(names, number.Quote(path))
		}
		return nil
	})
	for _, mark := range []string{"[Content_Types].xml", "mimetype"} {
		if _, err := fs.Stat(files, mark); err == nil {
			return refuse("This is a workbook, not text. Save the sheet as CSV.")
		}
	}
	if len(names) == 0 {
		return refuse("The zip is empty. Give the recording itself.")
	}
	if len(names) > listed {
		names = append(names[:listed], "more")
	}
	return refuse("Several files came at once (%s), and one is read at a time. Give just the recording, "+
		"or join the files into one: a repeated header is skipped.", strings.Join(names, ", "))
}

// foreign lists files that people take for recordings, by their first bytes, read as Latin-1.
var foreign = []struct {
	start   *regexp.Regexp
	message string
}{
	{regexp.MustCompile(`^(PK\x03\x04|\xd0\xcf\x11\xe0)`),
		"This is a workbook or an archive, not text. Save the sheet as CSV."},
	{regexp.MustCompile(`^\x93NUMPY`),
		`This is a NumPy .npy file, not text. Save it with numpy.savetxt("values.csv", array.ravel()).`},
	{regexp.MustCompile(`(?s)^.{4}\x00{4}\{\s*"`),
		`This is a .safetensors file, not text. Save one tensor with numpy.savetxt("values.csv", tensor.ravel()).`},
	{regexp.MustCompile(`^version https://(git-lfs|hawser)\.`),
		"This is a Git LFS pointer, not the file that it stands for. Run git lfs pull, then give the file again."},
	{regexp.MustCompile(`^PAR1\x15`), "This is a Parquet file, not text. Export the table as CSV."},
	{regexp.MustCompile(`^SQLite format 3\x00`), "This is an SQLite database, not text. Export the table as CSV."},
	{regexp.MustCompile(`^\x89HDF`), "This is an HDF5 file, not text. Export the data set as CSV."},
	{regexp.MustCompile(`^(\x28\xb5\x2f\xfd|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\x04\x22\x4d\x18)`),
		"This file is packed in a way that is not read. Unpack it, or pack it with gzip."},
	{regexp.MustCompile(`(?s)^.{257}ustar[\x00 ]`), "This is a tar archive. Unpack it, and give the recording alone."},
	{regexp.MustCompile(`^(\xef\xbb\xbf)?\s*<(?i:!doctype|html|\?xml)`),
		"This is a web page or XML, not a table. Download the raw file, or save the values as CSV."},
}

func refuseForeign(start []byte) error {
	letters := make([]rune, len(start))
	for i, c := range start {
		letters[i] = rune(c)
	}
	for _, kind := range foreign {
		if kind.start.MatchString(string(letters)) {
			return &Error{kind.message}
		}
	}
	return nil
}

// isBinary looks for more control characters than a text file has by accident.
func isBinary(head []byte) bool {
	const escape = 0x1b // colours a terminal's log
	head = bytes.TrimRight(head, "\x00\x1a")
	controls := 0
	for _, c := range head {
		if c < '\t' || c > '\r' && c < ' ' && c != escape {
			controls++
		}
	}
	return controls*50 > len(head)
}
