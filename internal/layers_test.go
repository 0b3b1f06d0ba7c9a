package internal

import (
	"go/build"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages from the top down. One may import only those on later lines, and its own family.
var layers = []string{
	"cmd",
	"internal/cli",
	"internal/server internal/site",
	"internal/pages",
	"internal/reference internal/frame",
	"internal/export",
	"web/templates",
	"web/static internal/recheck internal/learn",
	"internal/store internal/job internal/analysis internal/version",
	"internal/tool internal/figure",
	"internal/report",
	"internal/draw",
	"internal/snapshot",
	"internal/quant internal/sim internal/scene internal/samples internal/formula",
	"internal/expr internal/table internal/printer",
	"internal/program",
	"internal/number internal/show",
	"internal/elementary",
	"internal/ieee internal/vec internal/textfile internal/pace internal/testkit examples",
}

func placeOf(path string) (layer int, family string) {
	for layer, line := range layers {
		for family := range strings.FieldsSeq(line) {
			if path == family || strings.HasPrefix(path, family+"/") {
				return layer, family
			}
		}
	}
	return -1, ""
}

func TestImportsPointOneWay(t *testing.T) {
	doors, _ := placeOf("web/static")
	checked := 0
	err := fs.WalkDir(os.DirFS(".."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || path == "." {
			return err
		}
		if top, _, _ := strings.Cut(path, "/"); !slices.Contains([]string{"cmd", "internal", "web"}, top) || entry.Name() == "testdata" {
			return fs.SkipDir
		}
		pkg, _ := build.ImportDir("../"+path, 0)
		if len(pkg.GoFiles) == 0 {
			return nil
		}
		checked++
		layer, family := placeOf(path)
		if layer < 0 {
			t.Errorf("%s is in no layer", path)
		}
		for _, imported := range pkg.Imports {
			if own, ours := strings.CutPrefix(imported, "ulpscope/"); ours {
				if below, other := placeOf(own); below <= layer && other != family {
					t.Errorf("%s imports %s, which is not below it", path, own)
				}
			} else if layer > doors && (imported == "net/http" || strings.HasPrefix(imported, "html") || strings.Contains(imported, "/templ")) && imported != "text/template" {
				t.Errorf("%s imports %s, but should know nothing of HTTP or HTML", path, imported)
			}
		}
		return nil
	})
	if err != nil || checked < 20 {
		t.Errorf("checked %d packages: %v", checked, err)
	}
}
