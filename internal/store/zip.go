package store

import (
	"archive/zip"
	"compress/bzip2"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"ulpscope/internal/number"
	"ulpscope/internal/tool"
)

// Limits on a zip.
const (
	MaxUnpacked   = 1 << 30
	MaxZipEntries = 20_000
)

const (
	methodBzip2   = 12
	flagEncrypted = 1
)

// unreadMethods names the ways of packing that archivers offer, and that are not read.
var unreadMethods = map[uint16]string{9: "Deflate64", 14: "LZMA", 93: "Zstandard", 95: "XZ", 98: "PPMd"}

var errManyEntries = tool.TooLarge("", "A zip may hold at most 20,000 files. Zip just the model and the files that it uses.")

// unzip trusts the sizes in the zip's index, since archive/zip refuses an entry that outgrows its own.
func (u *Upload) unzip() error {
	archive, err := openZip(u.Content)
	if err != nil {
		return err
	}
	if archive.File, err = withInnerZips(archive.File, u.Content); err != nil {
		return err
	}
	var unpacked uint64
	for _, file := range archive.File {
		if unpacked += min(file.UncompressedSize64, MaxUnpacked+1); unpacked > MaxUnpacked {
			return tool.TooLarge("", "A zip may unpack to at most 1 GiB. Leave out textures and other files that hold no geometry.")
		}
		if err := checkMethod(file); err != nil {
			return err
		}
	}
	u.Files, u.Size = tool.Files{FS: archive}, int64(unpacked)
	if len(archive.File) == 1 {
		u.Main = archive.File[0].Name
	}
	return nil
}

// openZip reads a zip's index, and leaves in it only the user's own files, each under one plain name.
func openZip(content *io.SectionReader) (*zip.Reader, error) {
	// The index is read into memory, so its size is capped before its entries can be counted.
	index := &meteredReader{ReaderAt: content, left: MaxZipEntries * 400}
	archive, err := zip.NewReader(index, content.Size())
	if index.left < 0 || archive != nil && len(archive.File) > MaxZipEntries {
		return nil, errManyEntries
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // plainName keeps such paths inside
		return nil, tool.Invalid("", "The zip is damaged or cut short. Make it again, or add its files without zipping them.")
	}
	index.done = true
	archive.RegisterDecompressor(methodBzip2, func(packed io.Reader) io.ReadCloser {
		return io.NopCloser(bzip2.NewReader(packed))
	})

	var files []*zip.File
	seen := map[string]bool{}
	for _, file := range slices.Backward(archive.File) { // a file that was added again comes later
		isFolder := strings.HasSuffix(file.Name, "/") || strings.HasSuffix(file.Name, `\`)
		if file.Name = plainName(file.Name); !isFolder && !seen[file.Name] && !isLitter(file.Name) {
			seen[file.Name] = true
			files = append(files, file)
		}
	}
	archive.File = files
	return archive, nil
}

// plainName gives a path in UTF-8, with slashes, that stays inside the zip. Windows writes backslashes,
// and names in the character set of DOS.
func plainName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a character
	}
	return path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:]
}

// isLitter knows what macOS and Windows add to a folder.
func isLitter(name string) bool {
	base := path.Base(name)
	return name == "" || strings.HasPrefix(name, "__MACOSX/") || strings.HasPrefix(base, "._") ||
		base == ".DS_Store" || strings.EqualFold(base, "Thumbs.db") || strings.EqualFold(base, "desktop.ini")
}

// withInnerZips turns each zip that is stored unpacked among the files into a folder of its own name.
// That is how a zip arrives when it is dropped together with other files.
func withInnerZips(files []*zip.File, content *io.SectionReader) (all []*zip.File, err error) {
	const mostOpened = 16
	opened := 0
	for _, file := range files {
		if file.Method != zip.Store || !strings.EqualFold(path.Ext(file.Name), ".zip") || opened == mostOpened {
			all = append(all, file)
			continue
		}
		opened++
		start, err := file.DataOffset()
		if err != nil {
			continue // what cannot be found cannot be needed
		}
		inner, err := openZip(io.NewSectionReader(content, start, int64(min(file.CompressedSize64, MaxUnpacked))))
		if err != nil {
			return nil, err
		}
		for _, member := range inner.File {
			member.Name = file.Name + "/" + member.Name
		}
		all = append(all, inner.File...)
	}
	if len(all) > MaxZipEntries {
		return nil, errManyEntries
	}
	return all, nil
}

func checkMethod(file *zip.File) error {
	name := number.Quote(file.Name)
	switch {
	case file.Flags&flagEncrypted != 0:
		return tool.Invalid("", "%s in the zip needs a password. Zip it again without one.", name)
	case file.Method == zip.Store, file.Method == zip.Deflate, file.Method == methodBzip2:
		return nil
	}
	method, known := unreadMethods[file.Method]
	if !known {
		method = "an unusual method"
	}
	return tool.Invalid("", "%s in the zip is packed with %s, which is not read. "+
		"Zip it again with the usual Deflate, or add the files without zipping them.", name, method)
}

// meteredReader fails once more than left bytes are read, until it is done.
type meteredReader struct {
	io.ReaderAt
	left int
	done bool
}

func (m *meteredReader) ReadAt(p []byte, offset int64) (int, error) {
	if !m.done {
		if m.left -= len(p); m.left < 0 {
			return 0, zip.ErrFormat
		}
	}
	return m.ReaderAt.ReadAt(p, offset)
}
