package server

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/go-chi/chi/v5/middleware"
	"golang.org/x/time/rate"

	"ulpscope/internal/number"
	"ulpscope/internal/tool"
	"ulpscope/web/templates"
)

// logged writes a line for each request, and turns a panic into an answer. Queries stay out of the log: they are users' data.
func (s *Server) logged(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		started, recorder := time.Now(), middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		defer func() {
			if panicked := recover(); panicked == http.ErrAbortHandler { //nolint:errorlint // net/http's own signal
				panic(panicked)
			} else if panicked != nil {
				s.Log.Error("handler panicked", "path", r.URL.Path, "panic", panicked, "stack", string(debug.Stack()))
				s.refuse(recorder, r, fmt.Errorf("%v", panicked))
			}
			level := slog.LevelInfo
			if strings.HasPrefix(r.URL.Path, "/static/") || r.URL.Path == "/healthz" || r.URL.Path == "/frame" {
				level = slog.LevelDebug
			}
			s.Log.Log(r.Context(), level, "request", "method", r.Method, "path", r.URL.Path, "status", recorder.Status(),
				"bytes", recorder.BytesWritten(), "ms", time.Since(started).Milliseconds())
		}()
		next.ServeHTTP(recorder, r)
	})
}

func securityHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", templates.ContentSecurityPolicy+"; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Frame-Options", "DENY")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Permissions-Policy", "camera=(), microphone=(), geolocation=()")
		header.Set("Cache-Control", "no-cache")
		next.ServeHTTP(w, r)
	})
}

// knownHost keeps a page on another site from reaching a loopback server by pointing its own name at it.
func (s *Server) knownHost(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := strings.ToLower(strings.TrimSuffix((&url.URL{Host: r.Host}).Hostname(), "."))
		if s.Loopback && !isLoopbackName(host) && (s.PublicURL == nil || !strings.EqualFold(host, s.PublicURL.Hostname())) {
			const message = "This server answers only to localhost, not to %s. To serve that name, start it with --public-url."
			s.refuse(w, r, tool.Errorf(tool.CodeRefused, "", message, number.Quote(host)))
			return
		}
		next.ServeHTTP(w, r)
	})
}

func isLoopbackName(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || err == nil && address.IsLoopback()
}

var errCrossOrigin = tool.Errorf(tool.CodeRefused, "", "Pages on other sites may not use this server. If this is its own page behind a proxy, start it with --public-url.")

// sameOrigin refuses posts from other sites. It passes every GET, so the socket checks for itself.
func (s *Server) sameOrigin() func(http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	if s.PublicURL != nil {
		_ = protection.AddTrustedOrigin(s.publicOrigin()) // a parsed URL's origin is well formed
	}
	protection.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.refuse(w, r, errCrossOrigin) }))
	return protection.Handler
}

func (s *Server) isOwnOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" || strings.EqualFold(origin, s.publicOrigin()) { // only browsers send one
		return true
	}
	parsed, err := url.Parse(origin)
	return err == nil && parsed.Host != "" && strings.EqualFold(parsed.Host, r.Host)
}

func (s *Server) shortQuery(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := tool.CheckLength(r.URL.RawQuery); err != nil {
			s.refuse(w, r, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// stallTimeout is how long any one read or write may take. A whole upload or computation may take longer.
const stallTimeout = 30 * time.Second

func deadlines(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		control := http.NewResponseController(w)
		if r.Body != http.NoBody {
			r.Body = &patientBody{r.Body, control}
		} else {
			_ = control.SetReadDeadline(time.Time{}) // net/http would take its passing for the client leaving
		}
		next.ServeHTTP(&patientWriter{w, control}, r)
		_ = control.SetWriteDeadline(time.Now().Add(stallTimeout)) // for what is still buffered
	})
}

type patientBody struct {
	io.ReadCloser
	control *http.ResponseController
}

func (b *patientBody) Read(p []byte) (int, error) {
	_ = b.control.SetReadDeadline(time.Now().Add(stallTimeout))
	n, err := b.ReadCloser.Read(p)
	if err == io.EOF {
		_ = b.control.SetReadDeadline(time.Time{})
	}
	return n, err
}

type patientWriter struct {
	http.ResponseWriter
	control *http.ResponseController
}

func (w *patientWriter) Write(p []byte) (int, error) {
	const chunk = 64 << 10 // so that a slow link needs only this much in each timeout
	written := 0
	for written < len(p) {
		_ = w.control.SetWriteDeadline(time.Now().Add(stallTimeout))
		n, err := w.ResponseWriter.Write(p[written:min(written+chunk, len(p))])
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

// Saves and uploads from one address. A class of 200 behind one router can each do five at once, and one every 20 s after that.
const (
	writeBurst      = 1000
	writesPerSecond = 10
	mostAddresses   = 10_000
)

type writeLimiter struct {
	mu        sync.Mutex
	byAddress map[string]*rate.Limiter
}

func newWriteLimiter() *writeLimiter { return &writeLimiter{byAddress: map[string]*rate.Limiter{}} }

func (l *writeLimiter) allow(address string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byAddress[address] == nil {
		if len(l.byAddress) >= mostAddresses {
			clear(l.byAddress)
		}
		l.byAddress[address] = rate.NewLimiter(writesPerSecond, writeBurst)
	}
	return l.byAddress[address].Allow()
}

func (s *Server) rationed(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		address, _, _ := net.SplitHostPort(r.RemoteAddr)
		if !s.writes.allow(cmp.Or(address, r.RemoteAddr)) {
			const message = "Too many saves and uploads have come from your address: the limit is %d a second. Try again in a few seconds."
			s.refuse(w, r, tool.Errorf(tool.CodeBusy, "", message, writesPerSecond))
			return
		}
		next.ServeHTTP(w, r)
	})
}
