// Package store keeps uploads and saved reports as immutable files named by id. Processes may share one folder.
//
//	uploads/ID            an upload, until it expires
//	kept/ID/REPORT        the same upload, for as long as that report needs it
//	reports/AB/ID.json    a saved report, in a folder named by the start of its id
//	tmp/                  files being written
package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"ulpscope/internal/tool"
)

// Format is the version of the files that this program writes, and the newest that it reads.
const Format = 1

// Defaults for uploads that no report needs.
const (
	DefaultQuota    = 2 << 30
	DefaultLifetime = 7 * 24 * time.Hour
)

// Store is a data folder. Nothing is created until something is saved, so the tools work without one.
type Store struct {
	Dir      string
	Quota    int64         // bytes of uploads; past it the least recently used go
	Lifetime time.Duration // of an upload since its last use
}

// New returns the store in dir, with the default limits.
func New(dir string) *Store {
	return &Store{Dir: dir, Quota: DefaultQuota, Lifetime: DefaultLifetime}
}

const idAlphabet = "0123456789abcdefghjkmnpqrstvwxyz"

func idOf(digest []byte, length int) string {
	return base32.NewEncoding(idAlphabet).EncodeToString(digest)[:length]
}

// isID guards every path that is built from outside text.
func isID(text string, length int) bool {
	return len(text) == length && strings.Trim(text, idAlphabet) == ""
}

func (s *Store) path(parts ...string) string {
	return filepath.Join(append([]string{s.Dir}, parts...)...)
}

// write makes a file appear whole or not at all, and last through a crash. fill returns where the file belongs.
func (s *Store) write(fill func(io.Writer) (path string, err error)) error {
	if err := makeDir(s.path("tmp")); err != nil {
		return err
	}
	temporary, err := os.CreateTemp(s.path("tmp"), "")
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	defer temporary.Close()
	path, err := fill(temporary)
	if err != nil {
		return err
	}
	if err := errors.Join(temporary.Chmod(0o644), temporary.Sync(), temporary.Close(), makeDir(filepath.Dir(path))); err != nil {
		return err
	}
	// Windows cannot replace a file that another job has open, so an equal one stays, even if it came a moment ago.
	if !renewEqual(path, temporary.Name()) {
		if err := os.Rename(temporary.Name(), path); err != nil && !renewEqual(path, temporary.Name()) {
			return err
		}
	}
	return syncDir(filepath.Dir(path))
}

// renewEqual marks the file at path as just written, if it has the same bytes as other.
func renewEqual(path, other string) bool {
	digest := fileDigest(path)
	return digest != nil && bytes.Equal(digest, fileDigest(other)) && os.Chtimes(path, time.Time{}, time.Now()) == nil
}

// openShared waits out the moment in which Windows refuses a file that another job is renaming or linking.
func openShared(path string) (*os.File, error) {
	const sharingViolation = syscall.Errno(32)
	for wait := time.Millisecond; ; wait *= 2 {
		file, err := os.Open(path)
		if runtime.GOOS != "windows" || !errors.Is(err, sharingViolation) || wait > time.Second/2 {
			return file, err
		}
		time.Sleep(wait)
	}
}

// fileDigest is nil for a file that cannot be read.
func fileDigest(path string) []byte {
	file, err := openShared(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, file); err != nil {
		return nil
	}
	return digest.Sum(nil)
}

// makeDir is MkdirAll whose new folders last through a crash.
func makeDir(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := makeDir(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o755); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncDir(filepath.Dir(dir))
}

func syncDir(dir string) error {
	if runtime.GOOS == "windows" { // which cannot sync a folder
		return nil
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Sync()
}

// unwritable words a failed write. Errors that already have words pass through.
func unwritable(err error) error {
	if _, worded := errors.AsType[*tool.Error](err); worded || err == nil {
		return err
	}
	const rest = "Nothing was saved, nothing already saved was touched, and the tools still work."
	switch {
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG):
		return tool.Errorf(tool.CodeStorage, "", "The disk that holds the data folder is full. %s Free some space and try again.", rest)
	case errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS):
		return tool.Errorf(tool.CodeStorage, "", "The data folder is read-only. %s Make it writable, or choose another with --data.", rest)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err // a visitor need not see the server's paths
	}
	return tool.Errorf(tool.CodeStorage, "", "The data folder cannot be written (%v). %s Check the folder that --data names.", err, rest)
}

func newer(what string, format int) error {
	const message = "%s was saved by a newer Ulpscope, in format %d; this one reads up to %d. Upgrade to open it. The file is untouched."
	return tool.Errorf(tool.CodeNewer, "", message, what, format, Format)
}
