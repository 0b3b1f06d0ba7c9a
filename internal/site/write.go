package site

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"ulpscope/internal/analysis"
	"ulpscope/internal/job"
	"ulpscope/internal/learn"
	"ulpscope/internal/pages"
	"ulpscope/web/static"
	"ulpscope/web/templates"
)

// Program is the engine, compiled for the browser.
type Program struct {
	Wasm    []byte
	Support []byte // Go's wasm_exec.js, which must be of the release that compiled it
	Licence []byte // of that file and of Go's runtime
}

// Write puts the whole site in dir, and removes the assets of any version that was there.
func Write(ctx context.Context, dir string, program Program) error {
	files, engine, err := assets(program)
	if err != nil {
		return err
	}
	maker := pages.Maker{Pool: job.NewPool(nil, job.DefaultLimits), Host: templates.Host{Engine: engine}}
	components, err := everyPage(ctx, maker)
	if err != nil {
		return err
	}
	// Assets go first and old ones last, so that a visitor in between gets one version or the other, whole.
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := writeFile(dir, name, files[name]); err != nil {
			return err
		}
	}
	for link, component := range components {
		markup, err := templates.HTML(ctx, component)
		if err != nil {
			return err
		}
		root := "./" + strings.Repeat("../", len(strings.FieldsFunc(link, func(c rune) bool { return c == '/' })))
		if err := writeFile(dir, link+"/index.html", []byte(Place(markup, root))); err != nil {
			return err
		}
	}
	return removeOldAssets(dir, files)
}

// assets returns every file that is no page, by its address, and the engine's address.
func assets(program Program) (files map[string][]byte, engine string, err error) {
	files = map[string][]byte{"/.nojekyll": nil} // GitHub Pages then serves the files as they are
	for _, name := range static.Names() {
		if files[static.URL(name)], err = static.Read(name); err != nil {
			return nil, "", err
		}
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid, and a Buffer cannot fail
	_, _ = packer.Write(program.Wasm)
	_ = packer.Close()
	digest := sha256.Sum256(program.Wasm)
	folder := fmt.Sprintf("/static/%x/", digest[:5])
	engine = folder + "engine.wasm.gz"
	files[engine] = packed.Bytes()
	files[folder+"wasm_exec.js"] = program.Support
	files[folder+"LICENSE"] = program.Licence
	return files, engine, nil
}

func everyPage(ctx context.Context, maker pages.Maker) (map[string]templ.Component, error) {
	all := map[string]templ.Component{
		"/":        maker.Home("", nil),
		"/open":    maker.Home("", nil),
		"/learn":   maker.Lessons(),
		"/reports": maker.Reports(templates.Draft{}),
		"/shared":  maker.SharedPage(),
	}
	for _, lesson := range learn.Lessons {
		page, err := maker.Lesson(ctx, lesson.Slug, templates.DefaultWidth)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", lesson.Link(), err)
		}
		all[lesson.Link()] = page
	}
	for _, t := range analysis.Tools {
		args, _ := t.Parse("") // its example, which the tests hold to be sound
		result, err := maker.Pool.Compute(ctx, args)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.Name, err)
		}
		live := templates.Live{Args: args, Report: result, Progress: 1, Done: true, Width: templates.DefaultWidth, Prerendered: true}
		all["/"+t.Name] = maker.Tool(live)
	}
	return all, nil
}

func writeFile(dir, address string, content []byte) error {
	name := filepath.Join(dir, filepath.FromSlash(address))
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, content, 0o644)
}

// buildFolder is a name that only Write gives, so nothing of the user's is removed.
var buildFolder = regexp.MustCompile(`^[0-9a-f]{10}$`)

func removeOldAssets(dir string, current map[string][]byte) error {
	folders, err := os.ReadDir(filepath.Join(dir, "static"))
	for _, folder := range folders {
		prefix := "/static/" + folder.Name() + "/"
		_, hasStyles := current[prefix+static.Stylesheet]
		_, hasEngine := current[prefix+"engine.wasm.gz"]
		if buildFolder.MatchString(folder.Name()) && !hasStyles && !hasEngine {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, "static", folder.Name())))
		}
	}
	return err
}
