package store

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func saveWithUpload(t *testing.T, s *Store, content string) (reportID, uploadID string) {
	t.Helper()
	uploadID, err := s.PutUpload("a.csv", strings.NewReader(content))
	saved := &Report{Title: content, Uploads: []string{uploadID}}
	if err != nil || s.Save(saved) != nil {
		t.Fatal("could not save", err)
	}
	return saved.ID, uploadID
}

func damage(t *testing.T, path string) {
	t.Helper()
	if err := os.WriteFile(path, []byte("damaged"), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestUploadingAgainMendsAReportsCopy(t *testing.T) {
	s := New(t.TempDir())
	reportID, uploadID := saveWithUpload(t, s, "1")
	damage(t, s.path("kept", uploadID, reportID))
	if _, err := s.PutUpload("a.csv", strings.NewReader("1")); err != nil {
		t.Fatal(err)
	}
	s.Lifetime = 0
	s.Expire()
	upload, err := s.OpenUpload(uploadID)
	if err != nil {
		t.Fatal(err)
	}
	upload.Close()
}

func TestExportLeavesOutOnlyWhatIsDamaged(t *testing.T) {
	s := New(t.TempDir())
	whole, _ := saveWithUpload(t, s, "1")
	damaged, _ := saveWithUpload(t, s, "2")
	_, damagedUpload := saveWithUpload(t, s, "3")
	damage(t, s.reportPath(damaged))
	damage(t, s.path("uploads", damagedUpload))

	var zipped bytes.Buffer
	skipped, err := s.Export(&zipped, s.ReportIDs())
	if err != nil || len(skipped) != 2 {
		t.Fatalf("skipped %v: %v", skipped, err)
	}
	bundle, _ := zip.NewReader(bytes.NewReader(zipped.Bytes()), int64(zipped.Len()))
	if imported, err := New(t.TempDir()).Import(bundle); err != nil || len(imported) != 1 || imported[0].ID != whole {
		t.Errorf("imported %v: %v", imported, err)
	}
	if _, err := s.Export(&zipped, []string{damaged}); err == nil {
		t.Error("an export of nothing passed for a success")
	}
}

func TestDefaultDir(t *testing.T) {
	home := t.TempDir()
	variables := map[string]string{"APPDATA": filepath.Join(home, "Roaming"), "LOCALAPPDATA": filepath.Join(home, "Local"), "XDG_DATA_HOME": "relative"}
	expect := func(system string, parts ...string) {
		t.Helper()
		want := filepath.Join(home, filepath.Join(parts...), "ulpscope")
		if got := defaultDir(system, home, func(name string) string { return variables[name] }); got != want {
			t.Errorf("%s: got %s, want %s", system, got, want)
		}
	}
	expect("linux", ".local", "share")
	expect("darwin", "Library", "Application Support")
	expect("windows", "Local")

	variables["XDG_DATA_HOME"] = filepath.Join(home, "data")
	if err := os.MkdirAll(filepath.Join(home, "Roaming", "ulpscope"), 0o755); err != nil {
		t.Fatal(err)
	}
	expect("linux", "data")
	expect("windows", "Roaming")
}
