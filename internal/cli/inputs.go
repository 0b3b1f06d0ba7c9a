package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"ulpscope/internal/number"
	"ulpscope/internal/store"
	"ulpscope/internal/textfile"
	"ulpscope/internal/tool"
)

// inputs are the files that one command reads: paths from its flags, and uploads that a link names.
type inputs struct {
	store  *store.Store
	mu     sync.Mutex
	opened map[string]*store.Upload
	read   []fs.FileInfo // so that none is overwritten
}

func newInputs(s *store.Store) *inputs { return &inputs{store: s, opened: map[string]*store.Upload{}} }

// add opens a path, and returns the id that stands for it.
func (in *inputs) add(param, path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil && path == tool.SampleFile {
		return path, nil
	}
	if err == nil && info.IsDir() {
		return "", tool.Invalid(param, "%s is a folder. Give the path of the file in it.", number.Quote(path))
	}
	id, upload, err := store.OpenPath(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return "", tool.Invalid(param, "%q cannot be read: %v. Check the path.", path, pathError.Err)
	}
	if err != nil {
		return "", tool.Invalid(param, "%s", err)
	}
	upload.FS = recording{upload.FS, in}
	in.opened[id] = upload
	in.read = append(in.read, info)
	return id, nil
}

// readText returns a parameter's text from a file, in whatever encoding an editor saved it.
func (in *inputs) readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil {
		in.read = append(in.read, info)
	}
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(file), tool.MaxQuery+1))
	if err == nil && strings.TrimSpace(string(text)) == "" {
		err = errors.New("the file is empty")
	}
	return string(text), err
}

func (in *inputs) open(id string) (tool.Files, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.opened[id] == nil {
		upload, err := in.store.OpenUpload(id)
		if errors.Is(err, fs.ErrNotExist) {
			const message = "The link needs the upload %s, which is not in the data folder. Give the file's path with this flag."
			err = tool.Errorf(tool.CodeNotFound, "", message, number.Quote(id))
		}
		if err != nil {
			return tool.Files{}, err
		}
		in.opened[id] = upload
	}
	return in.opened[id].Files, nil
}

func (in *inputs) close() {
	for _, upload := range in.opened {
		upload.Close()
	}
}

// recording notes the side files that a tool opens.
type recording struct {
	fs.FS
	in *inputs
}

func (r recording) Open(name string) (fs.File, error) {
	file, err := r.FS.Open(name)
	if onDisk, ok := file.(*os.File); ok && err == nil {
		if info, err := onDisk.Stat(); err == nil {
			r.in.mu.Lock()
			r.in.read = append(r.in.read, info)
			r.in.mu.Unlock()
		}
	}
	return file, err
}

// writeBeside is writeFile that refuses to replace an input.
func (in *inputs) writeBeside(path string, write func(io.Writer) error) error {
	return writeFile(path, func(w io.Writer) error {
		if err := write(w); err != nil { // which may open more side files
			return err
		}
		if in.hasRead(path) {
			return tool.Invalid("out", "%q is an input, and inputs are never overwritten. Choose another name.", path)
		}
		return nil
	})
}

func (in *inputs) hasRead(path string) bool {
	existing, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(in.read, func(input fs.FileInfo) bool { return os.SameFile(input, existing) })
}

// writeFile replaces path only once the whole of the new file is written.
func writeFile(path string, write func(io.Writer) error) error {
	target := path
	if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() { // a pipe or a device is written in place
		target = filepath.Join(filepath.Dir(path), fmt.Sprintf(".%s.%d.part", filepath.Base(path), os.Getpid()))
		defer os.Remove(target)
	}
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE, 0o644)
	if err == nil {
		buffered := bufio.NewWriterSize(file, 1<<16)
		if err = write(buffered); err == nil {
			err = buffered.Flush()
		}
		err = errors.Join(err, file.Close())
	}
	if err == nil && target != path {
		err = os.Rename(target, path)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return tool.Invalid("out", "%q cannot be written: %v. Check its folder.", path, pathError.Err)
	}
	return err
}

// onceMemo remembers everything, since a command is soon over.
type onceMemo struct{ values sync.Map }

func (m *onceMemo) Do(_ context.Context, key any, compute func() (any, error)) (any, error) {
	if value, ok := m.values.Load(key); ok {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		m.values.Store(key, value)
	}
	return value, err
}
