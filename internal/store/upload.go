package store

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"ulpscope/internal/tool"
)

// MaxUpload is the most bytes in one upload.
const MaxUpload = 512 << 20

const uploadIDLength = 20

// uploadHeader is the first line of a stored upload. The id is a hash of that line and the bytes after it.
type uploadHeader struct {
	Format int    `json:"format"`
	Name   string `json:"name"`
}

// ErrUploadTooLarge is the refusal past MaxUpload.
var ErrUploadTooLarge = tool.TooLarge("", "An upload may be at most 512 MiB. Zip the file, or use the command line, which reads it in place.")

// ErrSameName is the refusal of several files that cannot be stored as one.
var ErrSameName = tool.Invalid("file", "Two of the files have the same name. Zip their folder and upload that.")

// PutUpload stores a file and returns its id.
func (s *Store) PutUpload(name string, content io.Reader) (id string, err error) {
	var size int64
	err = s.write(func(w io.Writer) (string, error) {
		var err error
		if id, size, err = copyUpload(w, name, io.LimitReader(content, MaxUpload+1)); err != nil {
			return "", err
		}
		if size > MaxUpload {
			return "", ErrUploadTooLarge
		}
		return s.path("uploads", id), nil
	})
	if err == nil {
		err = s.mendKept(id)
	}
	if err != nil {
		return "", unwritable(err)
	}
	s.sweep(id)
	return id, nil
}

// mendKept replaces the reports' copies of an upload that differ from the one just stored.
func (s *Store) mendKept(id string) error {
	keepers, _ := os.ReadDir(s.path("kept", id))
	for _, keeper := range keepers {
		kept := s.path("kept", id, keeper.Name())
		if bytes.Equal(fileDigest(kept), fileDigest(s.path("uploads", id))) {
			continue
		}
		if err := s.keep(id, keeper.Name()); err != nil {
			return err
		}
	}
	return nil
}

func copyUpload(w io.Writer, name string, content io.Reader) (id string, size int64, err error) {
	digest := sha256.New()
	w = io.MultiWriter(w, digest)
	if err := json.NewEncoder(w).Encode(uploadHeader{Format, BaseName(name)}); err != nil {
		return "", 0, err
	}
	size, err = io.Copy(w, content)
	return idOf(digest.Sum(nil), uploadIDLength), size, err
}

// BaseName reduces whatever a client calls a file to one harmless path element, keeping its end.
func BaseName(name string) string {
	const most = 120
	runes := []rune(strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return -1
		}
		return c
	}, path.Base(strings.ReplaceAll(name, `\`, "/"))))
	name = string(runes[max(len(runes)-most, 0):])
	if name == "." || !fs.ValidPath(name) {
		return "upload"
	}
	return name
}

// OpenUpload opens an upload, after checking it against its id. A missing one is fs.ErrNotExist.
func (s *Store) OpenUpload(id string) (*Upload, error) {
	file, err := s.findUpload(id)
	if err != nil {
		return nil, err
	}
	upload, err := readUpload(file, id)
	if err != nil {
		file.Close()
		return nil, err
	}
	_ = os.Chtimes(s.path("uploads", id), time.Time{}, time.Now()) // use puts off expiry, where the folder allows
	return upload, nil
}

func (s *Store) findUpload(id string) (*os.File, error) {
	if !isID(id, uploadIDLength) {
		return nil, fs.ErrNotExist
	}
	if file, err := openShared(s.path("uploads", id)); err == nil {
		return file, nil
	}
	keepers, _ := os.ReadDir(s.path("kept", id))
	for _, keeper := range keepers {
		if file, err := openShared(s.path("kept", id, keeper.Name())); err == nil {
			return file, nil
		}
	}
	return nil, fs.ErrNotExist
}

// Loose returns a file that is in no store as a tool sees it.
func Loose(name string, content []byte) (*Upload, error) {
	return newUpload(BaseName(name), io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), io.NopCloser(nil))
}

// UploadID returns the id that storing the file would give it.
func UploadID(name string, content []byte) string {
	id, _, _ := copyUpload(io.Discard, name, bytes.NewReader(content)) // neither end can fail
	return id
}

func readUpload(file *os.File, id string) (*Upload, error) {
	digest := sha256.New()
	reader := bufio.NewReaderSize(io.TeeReader(file, digest), 64<<10)
	line, _ := reader.ReadSlice('\n')
	line = bytes.Clone(line)
	var header uploadHeader
	if json.Unmarshal(line, &header) == nil && header.Format > Format {
		return nil, newer("This upload", header.Format)
	}
	size, err := reader.WriteTo(io.Discard)
	if err != nil || idOf(digest.Sum(nil), uploadIDLength) != id {
		return nil, tool.Errorf(tool.CodeDamaged, "", "The stored copy of this upload is damaged. Add the file again to replace it.")
	}
	return newUpload(header.Name, io.NewSectionReader(file, int64(len(line)), size), file)
}

// keep holds an upload for a report, beyond expiry and the quota.
func (s *Store) keep(uploadID, reportID string) error {
	source, err := s.findUpload(uploadID)
	if errors.Is(err, fs.ErrNotExist) {
		return tool.Invalid("links", "A link needs the upload %s, which has expired. Add the file to its tool again.", uploadID)
	}
	defer source.Close()
	target := s.path("kept", uploadID, reportID)
	if makeDir(filepath.Dir(target)) == nil && os.Link(source.Name(), target) == nil {
		return syncDir(filepath.Dir(target))
	}
	return s.write(func(w io.Writer) (string, error) { // for file systems without hard links
		_, err := io.Copy(w, source)
		return target, err
	})
}
