// Package static embeds the styles, scripts and fonts, and gives them an address that changes when they do.
package static

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"
)

//go:embed css js worker third_party icon.svg
var files embed.FS

// Stylesheet is the name under which all of css/ is served as one file.
const Stylesheet = "site.css"

// CSS joins the named sheets, such as "figure".
func CSS(names ...string) string {
	var joined strings.Builder
	for _, name := range names {
		sheet, err := files.ReadFile("css/" + name + ".css")
		if err != nil {
			panic(err)
		}
		joined.Write(sheet)
	}
	return joined.String()
}

var site = sync.OnceValue(func() string {
	first := []string{"theme", "base"} // the rest build on these
	names := first
	for _, name := range list("css/*.css") {
		if name = strings.TrimSuffix(path.Base(name), ".css"); name != first[0] && name != first[1] {
			names = append(names, name)
		}
	}
	return CSS(names...)
})

// Scripts lists the modules that every page loads.
func Scripts() []string { return list("js/*.js") }

func list(pattern string) []string {
	names, _ := fs.Glob(files, pattern)
	return names
}

var fingerprint = sync.OnceValue(func() string {
	digest := sha256.New()
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := files.ReadFile(name) // a folder adds only its name
		fmt.Fprintf(digest, "%s %d %s", name, len(content), content)
		return nil
	})
	return fmt.Sprintf("%x", digest.Sum(nil)[:5])
})

// URL returns the address of an asset.
func URL(name string) string { return "/static/" + fingerprint() + "/" + name }

// Read returns an asset by its name.
func Read(name string) ([]byte, error) {
	if name == Stylesheet {
		return []byte(site()), nil
	}
	return files.ReadFile(name)
}

// Names lists every asset that a page may ask for.
func Names() []string {
	names := []string{Stylesheet}
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() && !strings.HasPrefix(name, "css/") {
			names = append(names, name)
		}
		return nil
	})
	return names
}
