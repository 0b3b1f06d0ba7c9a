package server

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/store"
	"ulpscope/internal/version"
)

// Each folder was written by a release, and is never edited. Each release adds one.
func TestReleasedDataFoldersOpenWhole(t *testing.T) {
	folders, _ := filepath.Glob("testdata/data-format-*")
	release, _, _ := strings.Cut(version.String(), "+")
	if newest := fmt.Sprintf("testdata/data-format-%d-release-%s", store.Format, release); !slices.Contains(folders, filepath.FromSlash(newest)) {
		t.Fatalf("%s is missing", newest)
	}
	for _, folder := range folders {
		s := newSite(t)
		if err := os.CopyFS(s.Store.Dir, os.DirFS(folder)); err != nil {
			t.Fatal(err)
		}
		ids := s.Store.ReportIDs()
		if len(ids) != 1 {
			t.Fatalf("%s holds the reports %v", folder, ids)
		}
		saved := s.get("/api/v1/reports/" + ids[0]).json()
		first := saved["results"].([]any)[0].(map[string]any)["values"].(map[string]any)
		if saved["title"] != "Turn rate, and where the level sits" || first["max_error"] != 0.2400035858154297 || first["sample_count"] != 4.0 {
			t.Errorf("%s: title %q, values %.300v", folder, saved["title"], first)
		}
		page := s.get("/r/" + ids[0]).html()
		if page.Find(".document").Length() != 3 || !strings.Contains(page.Find(".notes").Text(), "±30°") {
			t.Errorf("%s: the page lacks results or notes", folder)
		}
		for _, part := range []string{".stats", ".warning", ".figure.wide svg path", ".figure.narrow svg text", "table td", ".listing", ".snippet code", ".prose"} {
			if page.Find(part).Length() == 0 {
				t.Errorf("%s: the page has no %s", folder, part)
			}
		}
		for _, output := range []string{"html", "markdown", "csv", "text"} {
			if !strings.Contains(s.get("/api/v1/reports/"+ids[0]+"?output="+output).ok(), "126") {
				t.Errorf("%s: the %s lacks the figures", folder, output)
			}
		}
		if outcome := s.get("/api/v1/reports/" + ids[0] + "/recheck").ok(); strings.Contains(outcome, `"error"`) {
			t.Errorf("%s: a section can no longer be computed from its stored file: %v", folder, outcome)
		}
		uploads, _ := os.ReadDir(filepath.Join(folder, "uploads"))
		for _, upload := range uploads {
			s.get("/api/v1/quantize?samples=" + upload.Name()).ok()
		}
	}
}
