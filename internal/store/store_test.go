package store

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"ulpscope/internal/tool"
)

func put(t *testing.T, s *Store, content string) string {
	t.Helper()
	id, err := s.PutUpload("values.csv", strings.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func save(t *testing.T, s *Store, title string, uploads ...string) string {
	t.Helper()
	saved := &Report{Title: title, Uploads: uploads}
	if err := s.Save(saved); err != nil {
		t.Fatal(err)
	}
	return saved.ID
}

func content(s *Store, id string) (string, error) {
	upload, err := s.OpenUpload(id)
	if err != nil {
		return "", err
	}
	defer upload.Close()
	data, err := fs.ReadFile(upload.FS, upload.Main)
	return string(data), err
}

func exists(s *Store, id string) bool {
	_, err := content(s, id)
	return !errors.Is(err, fs.ErrNotExist)
}

func rewrite(t *testing.T, path string, change func([]byte) []byte) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil || os.WriteFile(path, change(data), 0o644) != nil {
		t.Fatal(err)
	}
}

func TestUploadsExpireUnlessAReportNeedsThem(t *testing.T) {
	s := New(t.TempDir())
	needed, idle, used := put(t, s, "1"), put(t, s, "2"), put(t, s, "3")
	first, second := save(t, s, "a", needed), save(t, s, "b", needed)
	for _, id := range []string{needed, idle, used} {
		if err := os.Chtimes(s.path("uploads", id), time.Time{}, time.Now().Add(-8*24*time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	exists(s, used)
	s.Expire()
	if !exists(s, needed) || exists(s, idle) || !exists(s, used) {
		t.Errorf("needed %v, idle %v, used %v", exists(s, needed), exists(s, idle), exists(s, used))
	}
	if err := s.Delete(first); err != nil || !exists(s, needed) {
		t.Errorf("the second report lost its file: %v", err)
	}
	if err := s.Delete(second); err != nil || exists(s, needed) {
		t.Errorf("the file outlived its reports: %v", err)
	}
}

func TestQuotaDropsTheLeastRecentlyUsed(t *testing.T) {
	s := New(t.TempDir())
	s.Quota = 2500
	var ids []string
	for i := range 4 {
		ids = append(ids, put(t, s, strings.Repeat(fmt.Sprint(i), 1000)))
		_ = os.Chtimes(s.path("uploads", ids[i]), time.Time{}, time.Now().Add(time.Duration(i-10)*time.Minute))
	}
	if exists(s, ids[0]) || exists(s, ids[1]) || !exists(s, ids[2]) || !exists(s, ids[3]) {
		t.Error("the quota kept the wrong uploads")
	}
}

func TestDamageIsNamedAndTouchesNothingElse(t *testing.T) {
	for name, c := range map[string]struct {
		change func([]byte) []byte
		code   string
	}{
		"cut":     {func(b []byte) []byte { return b[:len(b)-4] }, tool.CodeDamaged},
		"empty":   {func([]byte) []byte { return nil }, tool.CodeDamaged},
		"changed": {func(b []byte) []byte { return bytes.Replace(b, []byte("mine"), []byte("mime"), 1) }, tool.CodeDamaged},
		"newer":   {func(b []byte) []byte { return bytes.Replace(b, []byte(`"format":1`), []byte(`"format":2`), 1) }, tool.CodeNewer},
	} {
		s := New(t.TempDir())
		report, other, upload := save(t, s, "mine"), save(t, s, "other"), put(t, s, "mine")
		rewrite(t, s.reportPath(report), c.change)
		rewrite(t, s.path("uploads", upload), c.change)
		if _, err := s.Report(report); err == nil || tool.AsError(err).Code != c.code {
			t.Errorf("%s report: %v", name, err)
		}
		if _, err := content(s, upload); err == nil || tool.AsError(err).Code != c.code {
			t.Errorf("%s upload: %v", name, err)
		}
		if _, err := s.Report(other); err != nil || len(s.ReportIDs()) != 2 {
			t.Errorf("%s: another report suffered: %v", name, err)
		}
		if got, _ := content(s, put(t, s, "mine")); got != "mine" {
			t.Errorf("%s: uploading again did not mend it", name)
		}
	}
}

func TestFailedWritesAreNamedAndLeaveNothing(t *testing.T) {
	for fault, want := range map[error]string{syscall.ENOSPC: "full", syscall.EROFS: "read-only", fs.ErrPermission: "read-only"} {
		s := New(t.TempDir())
		_, err := s.PutUpload("a", io.MultiReader(strings.NewReader("half"), iotest.ErrReader(fault)))
		if err == nil || !strings.Contains(err.Error(), want) || len(listFiles(s.path("tmp")))+len(listFiles(s.path("uploads"))) > 0 {
			t.Errorf("%v: %v, or a file was left", fault, err)
		}
	}
}

func TestExportAndImportKeepLinksAndFiles(t *testing.T) {
	from, to := New(t.TempDir()), New(t.TempDir())
	upload := put(t, from, "1\n2\n")
	ids := []string{save(t, from, "a", upload), save(t, from, "b", upload)}
	var bundle bytes.Buffer
	if _, err := from.Export(&bundle, ids); err != nil {
		t.Fatal(err)
	}
	archive, _ := zip.NewReader(bytes.NewReader(bundle.Bytes()), int64(bundle.Len()))
	for range 2 { // a second import changes nothing
		if imported, err := to.Import(archive); err != nil || len(imported) != 2 {
			t.Fatal(imported, err)
		}
	}
	to.Lifetime = 0
	to.Expire()
	saved, err := to.Report(ids[1])
	if got, _ := content(to, upload); err != nil || saved.Title != "b" || got != "1\n2\n" || len(to.ReportIDs()) != 2 {
		t.Errorf("got %+v with %q: %v", saved, got, err)
	}
}

func TestStoresShareAFolder(t *testing.T) {
	dir := t.TempDir()
	var writers sync.WaitGroup
	for i := range 4 {
		writers.Go(func() {
			s := New(dir)
			for n := range 10 {
				id, err := s.PutUpload("same.csv", strings.NewReader("1"))
				saved := &Report{Title: fmt.Sprint(i, n), Uploads: []string{id}}
				if err = errors.Join(err, s.Save(saved)); n%2 == 0 {
					err = errors.Join(err, s.Delete(saved.ID))
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if ids := New(dir).ReportIDs(); len(ids) != 20 {
		t.Errorf("%d reports", len(ids))
	}
}

func TestUploadingAgainRenewsAFileThatIsOpen(t *testing.T) {
	s := New(t.TempDir())
	id := put(t, s, "1")
	path := s.path("uploads", id)
	open, err := os.Open(path)
	if err := errors.Join(err, os.Chtimes(path, time.Time{}, time.Now().Add(-2*s.Lifetime))); err != nil {
		t.Fatal(err)
	}
	defer open.Close()
	put(t, s, "1")
	held, heldErr := open.Stat()
	stored, err := os.Stat(path)
	if err := errors.Join(heldErr, err); err != nil {
		t.Fatal(err)
	}
	if !os.SameFile(held, stored) || time.Since(stored.ModTime()) > s.Lifetime {
		t.Errorf("kept in place: %v; last used %v", os.SameFile(held, stored), stored.ModTime())
	}
}

func TestPathHasAnUploadsIDAndStaysInItsFolder(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "model")
	err := errors.Join(os.Mkdir(dir, 0o755), os.WriteFile(filepath.Join(outer, "outside"), nil, 0o644),
		os.WriteFile(filepath.Join(dir, "values.csv"), []byte("1"), 0o644), os.WriteFile(filepath.Join(dir, "side.bin"), nil, 0o644))
	if err != nil {
		t.Fatal(err)
	}
	_ = os.Symlink("../outside", filepath.Join(dir, "link")) // where the system allows one
	id, upload, err := OpenPath(filepath.Join(dir, "values.csv"))
	if err != nil || id != put(t, New(t.TempDir()), "1") {
		t.Fatalf("id %s: %v", id, err)
	}
	defer upload.Close()
	for name, want := range map[string]bool{"values.csv": true, "side.bin": true, "../outside": false, "link": false} {
		if _, err := fs.ReadFile(upload.FS, name); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}
