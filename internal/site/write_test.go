package site

import (
	"os"
	"path/filepath"
	"testing"
)

func TestANewVersionReplacesTheOldOneAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	if err := writeFile(dir, "/static/mine/logo.svg", nil); err != nil {
		t.Fatal(err)
	}
	var engines []string
	for _, version := range []string{"old", "new"} {
		files, engine, err := assets(Program{Wasm: []byte(version)})
		if err != nil {
			t.Fatal(err)
		}
		for name, content := range files {
			_ = writeFile(dir, name, content)
		}
		if err := removeOldAssets(dir, files); err != nil {
			t.Fatal(err)
		}
		engines = append(engines, engine)
	}
	for name, want := range map[string]bool{engines[0]: false, engines[1]: true, "/static/mine/logo.svg": true} {
		if _, err := os.Stat(filepath.Join(dir, name)); (err == nil) != want {
			t.Errorf("%s: there %v, want %v", name, err == nil, want)
		}
	}
}
