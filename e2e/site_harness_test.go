//go:build long

package e2e

import (
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/go-chi/chi/v5/middleware"

	"ulpscope/internal/testkit"
)

const subPath = "/team/floats"

var (
	writingSite sync.Once
	siteFault   []byte
)

// writtenSite writes the static site, once.
func writtenSite(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(scratch, "site")
	writingSite.Do(func() {
		write := exec.Command(testkit.Program(t, "go"), "run", "./cmd/site", "--out", dir)
		write.Dir = testkit.Root(t)
		if output, err := write.CombinedOutput(); err != nil {
			siteFault = append(output, err.Error()...)
		}
	})
	if siteFault != nil {
		t.Fatalf("%s", siteFault)
	}
	return dir
}

// staticHost is a plain file server with the site under a sub-path. A request that it cannot answer fails the test.
type staticHost struct {
	url  string
	mu   sync.Mutex
	sent int
	// intercept may answer a request in the files' place.
	intercept func(http.ResponseWriter, *http.Request) bool
}

func hostSite(t testing.TB) *staticHost {
	t.Helper()
	files := http.StripPrefix(subPath, http.FileServer(http.Dir(writtenSite(t))))
	host := &staticHost{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if host.intercept != nil && host.intercept(w, r) {
			return
		}
		recorder := middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		files.ServeHTTP(recorder, r)
		if recorder.Status() >= http.StatusBadRequest || r.Method != http.MethodGet {
			t.Errorf("%s %s: status %d", r.Method, r.URL, recorder.Status())
		}
		host.mu.Lock()
		defer host.mu.Unlock()
		host.sent += recorder.BytesWritten()
	}))
	t.Cleanup(server.Close)
	host.url = server.URL + subPath
	return host
}

// bytesSent returns how much has been sent since it was last called.
func (h *staticHost) bytesSent() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	sent := h.sent
	h.sent = 0
	return sent
}

// askEngine is the JavaScript for one of the API's answers on a static site.
func askEngine(link string) string {
	const backend = `import(document.querySelector("script[src$='backend.js']").src)`
	return backend + `.then(({ask}) => ask(` + quoted(link) + `)).then((response) => response.text())`
}
