package site

import (
	"context"
	"html"
	"io"
	"strings"
	"time"

	"ulpscope/internal/export"
	"ulpscope/internal/frame"
	"ulpscope/internal/job"
	"ulpscope/internal/pages"
	"ulpscope/internal/tool"
	"ulpscope/web/templates"
)

// Engine stands in for the server inside a browser.
type Engine struct {
	session *frame.Session
	pages   pages.Maker
	uploads *uploads
	base    string // the site's whole address
	root    string // its path, as it stands in an attribute
}

// Browser is what the engine needs of its surroundings.
type Browser struct {
	Origin, Root string
	Send         func(frame []byte)
	// Find returns a file that Store was given earlier, perhaps on another page.
	Find func(id string) (File, bool)
	// Breathe lets messages in while the one thread computes.
	Breathe func()
}

// NewEngine returns an engine with no limit on time: it has one user, who has a Stop button.
func NewEngine(browser Browser) *Engine {
	limits := job.DefaultLimits
	limits.MaxTime = 1000 * time.Hour
	e := &Engine{
		uploads: &uploads{find: browser.Find},
		base:    browser.Origin + strings.TrimSuffix(browser.Root, "/"),
		root:    html.EscapeString(browser.Root),
	}
	pool := job.NewPool(e.uploads.open, limits)
	pool.Site = e.base
	pool.Breathe = browser.Breathe
	e.pages = pages.Maker{Pool: pool}
	e.session = frame.NewSession(context.Background(), pool, func(reply frame.Frame) {
		for _, markup := range []*string{&reply.HTML, &reply.Form, &reply.Problem} {
			*markup = Place(*markup, e.root)
		}
		browser.Send(reply.AppendJSON(nil))
	})
	return e
}

// Receive takes a message in the socket's protocol.
func (e *Engine) Receive(message string) { e.session.Receive(strings.NewReader(message)) }

// Ask answers the routes that a page asks for by script, and hands the answer to send.
func (e *Engine) Ask(ctx context.Context, link, body string, send func(tool.File) error) error {
	path, query, _ := strings.Cut(link, "?")
	switch route := strings.TrimPrefix(path, "/api/v1/"); {
	case path == "/open":
		target, err := pages.Open(query, e.uploads.open)
		if err != nil {
			return err
		}
		if strings.HasPrefix(target, "/r/") {
			return errNoSavedReports
		}
		return send(textFile(target))
	case route == "shared":
		return e.shared(ctx, body, send)
	case strings.HasPrefix(route, "reports"):
		return errNoSavedReports
	case strings.HasSuffix(route, "/download"):
		return export.SendDownload(ctx, e.pages.Pool, strings.TrimSuffix(route, "/download"), query, send)
	default:
		return export.SendResult(ctx, e.pages.Pool, route, query, e.base, send)
	}
}

var errNoSavedReports = tool.Errorf(tool.CodeNotFound, "",
	"A saved report lives on the server that saved it. Ask its author to use “Copy as one link”, which opens here.")

func (e *Engine) shared(ctx context.Context, fragment string, send func(tool.File) error) error {
	paper, err := e.pages.Shared(ctx, fragment)
	if err != nil {
		return err
	}
	markup, err := templates.HTML(ctx, paper)
	if err != nil {
		return err
	}
	return send(textFile(Place(markup, e.root)))
}

func textFile(text string) tool.File {
	return tool.File{ContentType: "text/plain; charset=utf-8", Write: func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}}
}
