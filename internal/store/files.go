package store

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"ulpscope/internal/tool"
)

// Upload is an open file, as a tool sees it.
type Upload struct {
	tool.Files
	io.Closer
	Name    string
	Content *io.SectionReader
	Size    int64 // unpacked
}

func newUpload(name string, content *io.SectionReader, closer io.Closer) (*Upload, error) {
	files := tool.Files{FS: oneFile{name, content}, Main: name}
	upload := &Upload{Files: files, Closer: closer, Name: name, Content: content, Size: content.Size()}
	magic := make([]byte, 4)
	_, _ = content.ReadAt(magic, 0) // a shorter file is no zip
	if string(magic) != "PK\x03\x04" && !strings.EqualFold(path.Ext(name), ".zip") {
		return upload, nil
	}
	return upload, upload.unzip()
}

// OpenPath opens a file in place, with its folder for side files, and returns the id that uploading it would give.
func OpenPath(name string) (id string, upload *Upload, err error) {
	file, err := os.Open(name)
	if err != nil {
		return "", nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return "", nil, errors.Join(err, file.Close())
	}
	content := io.NewSectionReader(file, 0, info.Size())
	if !info.Mode().IsRegular() { // a pipe can be read only once
		piped, err := io.ReadAll(io.LimitReader(file, MaxUnpacked))
		if err != nil {
			return "", nil, errors.Join(err, file.Close())
		}
		content = io.NewSectionReader(bytes.NewReader(piped), 0, int64(len(piped)))
	}
	if id, _, err = copyUpload(io.Discard, name, io.NewSectionReader(content, 0, content.Size())); err == nil {
		upload, err = newUpload(BaseName(filepath.Base(name)), content, file)
	}
	if err != nil {
		return "", nil, errors.Join(err, file.Close())
	}
	if single, ok := upload.FS.(oneFile); ok && info.Mode().IsRegular() {
		upload.FS = beside{single, filepath.Dir(name)}
	}
	return id, upload, nil
}

// beside is a file with the folder around it, which no path or link can lead out of.
type beside struct {
	main oneFile
	dir  string
}

func (b beside) Open(name string) (fs.File, error) {
	if name == b.main.name {
		return b.main.Open(name)
	}
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	file, err := os.OpenInRoot(b.dir, filepath.FromSlash(name))
	if err != nil {
		return nil, err
	}
	return file, nil
}

// oneFile is a file system with one file in it.
type oneFile struct {
	name    string
	content *io.SectionReader
}

func (o oneFile) Open(name string) (fs.File, error) {
	if name != o.name {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return openFile{io.NewSectionReader(o.content, 0, o.content.Size()), name}, nil
}

func (o oneFile) ReadDir(name string) ([]fs.DirEntry, error) {
	if name != "." {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: fs.ErrNotExist}
	}
	return []fs.DirEntry{fs.FileInfoToDirEntry(openFile{o.content, o.name})}, nil
}

// openFile is its own fs.FileInfo.
type openFile struct {
	*io.SectionReader
	name string
}

func (f openFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f openFile) Name() string               { return f.name }
func (openFile) Close() error                 { return nil }
func (openFile) Mode() fs.FileMode            { return 0o444 }
func (openFile) ModTime() time.Time           { return time.Time{} }
func (openFile) IsDir() bool                  { return false }
func (openFile) Sys() any                     { return nil }
