package server

import (
	"net/http"
	"path"
	"strings"

	"ulpscope/web/static"
)

var contentTypes = map[string]string{
	".css":   "text/css; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".svg":   "image/svg+xml",
	".woff2": "font/woff2",
	"":       "text/plain; charset=utf-8",
}

// serveAsset answers under any build's address, so that a page from before an upgrade still works. Only this build's is cached.
func serveAsset(w http.ResponseWriter, r *http.Request) {
	_, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/static/"), "/")
	content, err := static.Read(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	if r.URL.Path == static.URL(name) {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	_, _ = w.Write(content)
}
