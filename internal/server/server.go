// Package server is the HTTP and websocket doors to the tools.
package server

import (
	"cmp"
	"compress/flate"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"ulpscope/internal/job"
	"ulpscope/internal/pages"
	"ulpscope/internal/store"
	"ulpscope/internal/tool"
	"ulpscope/web/templates"
)

// Config is what the operator chooses.
type Config struct {
	Store     *store.Store
	Limits    job.Limits
	PublicURL *url.URL // where other people reach the server; may be nil
	// SiteURL is where links to results should open, if not here: a static site, with any path. It plays no part in the guards.
	SiteURL string
	// Address is this server's own, for links when neither of those is given.
	Address string
	// Loopback says that the server listens only on loopback, and so should answer only to loopback names.
	Loopback bool
	Log      *slog.Logger
}

// Server answers requests.
type Server struct {
	Config
	http.Handler
	pool    *job.Pool
	pages   pages.Maker
	writes  *writeLimiter
	sockets atomic.Int32
	leaving sync.WaitGroup // sockets, which net/http no longer tracks
}

// New wires the routes.
func New(config Config) *Server {
	s := &Server{Config: config, pool: job.NewPool(opener(config.Store), config.Limits), writes: newWriteLimiter()}
	s.pool.Site = cmp.Or(s.sharedBase(), s.Address)
	s.pages = pages.Maker{Pool: s.pool, Host: templates.Host{Origin: s.sharedBase(), Site: s.sharedBase()}}
	router := chi.NewRouter()
	router.Use(s.logged, securityHeaders, s.knownHost, s.sameOrigin(), s.shortQuery, middleware.GetHead, middleware.StripSlashes)
	router.NotFound(s.notFound)
	router.Get("/ws", s.socket)
	router.Group(func(r chi.Router) {
		r.Use(deadlines, middleware.Compress(flate.BestSpeed, "text/html", "text/css", "text/javascript", "application/json", "image/svg+xml"))
		r.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) {
			writeJSON(w, http.StatusOK, map[string]any{"status": "ok", "jobs": s.pool.Running(), "sockets": s.sockets.Load()})
		})
		r.Get("/static/*", serveAsset)
		r.Get("/", s.handle(s.home))
		r.Get("/open", s.handle(s.open))
		r.Post("/frame", s.handle(s.frameOnce))
		r.Get("/reports", s.handle(s.reportsPage))
		r.Get("/r/{id}", s.handle(s.savedPage))
		r.Get("/shared", s.handle(s.sharedPage))
		r.Get("/learn", s.handle(s.lessons))
		r.Get("/learn/{slug}", s.handle(s.lesson))
		r.Get("/{tool}", s.handle(s.toolPage))

		r.Get("/api/v1/tools", s.handle(listTools))
		r.Get("/api/v1/openapi.json", s.handle(describeAPI))
		r.Get("/api/v1/reports/{id}", s.handle(s.savedReport))
		r.Get("/api/v1/reports/{id}/recheck", s.handle(s.recheckReport))
		r.Get("/api/v1/{tool}", s.handle(s.result))
		r.Get("/api/v1/{tool}/download", s.handle(s.download))

		writing := r.With(s.rationed)
		writing.Post("/upload", s.handle(s.uploadForm))
		writing.Post("/reports", s.handle(s.saveForm))
		writing.Post("/api/v1/shared", s.handle(s.shared))
		writing.Post("/api/v1/files", s.handle(s.upload))
		writing.Post("/api/v1/reports", s.handle(s.saveJSON))
	})
	s.Handler = router
	return s
}

// opener lets jobs read the store's uploads.
func opener(files *store.Store) job.Opener {
	return func(id string) (job.Upload, error) {
		upload, err := files.OpenUpload(id)
		if err != nil {
			return job.Upload{}, err
		}
		return job.Upload{Files: upload.Files, Closer: upload, Size: upload.Size}, nil
	}
}

// Serve answers on listener until ctx ends, then stops running work and lets saves finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	const grace = 5 * time.Second
	server := &http.Server{
		Handler:           s,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       stallTimeout,
		WriteTimeout:      stallTimeout,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    16 * tool.MaxQuery, // room to read an overlong query, so that the refusal can be ours
		ErrorLog:          slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	hourly := time.NewTicker(time.Hour)
	defer hourly.Stop()
	for ctx.Err() == nil {
		s.Store.Expire()
		select {
		case err := <-failed:
			return err
		case <-hourly.C:
		case <-ctx.Done():
		}
	}
	stopping, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	err := server.Shutdown(stopping)
	if errors.Is(err, context.DeadlineExceeded) {
		err = server.Close()
	}
	s.leaving.Wait()
	return err
}

// sharedBase is what the operator wants links to results to start with, or "".
func (s *Server) sharedBase() string { return cmp.Or(s.SiteURL, s.publicOrigin()) }

// linkBase is what links in an export start with.
func (s *Server) linkBase(r *http.Request) string { return cmp.Or(s.sharedBase(), "http://"+r.Host) }

func (s *Server) publicOrigin() string {
	if s.PublicURL == nil {
		return ""
	}
	return s.PublicURL.Scheme + "://" + s.PublicURL.Host
}
