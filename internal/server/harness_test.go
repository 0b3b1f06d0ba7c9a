package server

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/gorilla/websocket"

	"ulpscope/internal/frame"
	"ulpscope/internal/job"
	"ulpscope/internal/pages"
	"ulpscope/internal/store"
	"ulpscope/internal/tool"
)

// longJob takes several seconds, so it is still running whenever a test looks.
const longJob = "at=30000&ops=rotate+z+1&steps=1e9"

type draft pages.Draft

type site struct {
	*Server
	t testing.TB
}

func newSite(t testing.TB, changes ...func(*Config)) site {
	config := Config{Store: store.New(t.TempDir()), Limits: job.DefaultLimits, Loopback: true, Log: slog.New(slog.DiscardHandler)}
	config.Limits.MaxTime = time.Hour // the race detector and emulators are slow
	for _, change := range changes {
		change(&config)
	}
	return site{New(config), t}
}

type reply struct {
	*httptest.ResponseRecorder
	t testing.TB
}

// do sends a request, with headers given as name, value, name, value.
func (s site) do(method, target string, body io.Reader, headers ...string) reply {
	request := httptest.NewRequest(method, "http://localhost"+target, body)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	recorder := httptest.NewRecorder()
	s.ServeHTTP(recorder, request)
	return reply{recorder, s.t}
}

func (s site) get(target string, headers ...string) reply {
	return s.do(http.MethodGet, target, nil, headers...)
}

func (s site) post(target string, value any, headers ...string) reply {
	body, _ := json.Marshal(value)
	return s.do(http.MethodPost, target, bytes.NewReader(body), headers...)
}

func (s site) upload(name, content string) string {
	return s.do(http.MethodPost, "/api/v1/files?name="+name, strings.NewReader(content)).json()["id"].(string)
}

func (r reply) ok() string {
	r.t.Helper()
	if r.Code != http.StatusOK {
		r.t.Fatalf("status %d: %.400s", r.Code, r.Body)
	}
	return r.Body.String()
}

func (r reply) json() (value map[string]any) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.ok()), &value); err != nil {
		r.t.Fatal(err)
	}
	return value
}

func (r reply) html() *goquery.Document {
	r.t.Helper()
	document, err := goquery.NewDocumentFromReader(strings.NewReader(r.Body.String()))
	if err != nil {
		r.t.Fatal(err)
	}
	return document
}

// refused checks a JSON refusal's status, the parameter that it blames, and words of its message.
func (r reply) refused(status int, param, words string) {
	r.t.Helper()
	var body struct{ Error tool.Error }
	_ = json.Unmarshal(r.Body.Bytes(), &body)
	if r.Code != status || body.Error.Param != param || body.Error.Code == "" || !strings.Contains(body.Error.Message, words) {
		r.t.Errorf("got %d %.300s; want %d blaming %q with %q", r.Code, r.Body, status, param, words)
	}
}

type client struct {
	*websocket.Conn
	t testing.TB
}

// listen serves the site on loopback, and returns its socket's address.
func (s site) listen() string {
	server := httptest.NewServer(s.Server)
	s.t.Cleanup(server.Close)
	return "ws" + strings.TrimPrefix(server.URL, "http") + "/ws"
}

func (s site) dial(address string) client {
	s.t.Helper()
	conn, _, err := websocket.DefaultDialer.Dial(address, nil)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { conn.Close() })
	return client{conn, s.t}
}

func (c client) send(message map[string]any) {
	c.t.Helper()
	if err := c.WriteJSON(message); err != nil {
		c.t.Fatal(err)
	}
}

// until returns the first frame that wanted accepts.
func (c client) until(wanted func(frame.Frame) bool) frame.Frame {
	c.t.Helper()
	_ = c.SetReadDeadline(time.Now().Add(2 * time.Minute))
	for {
		var f frame.Frame
		if err := c.ReadJSON(&f); err != nil {
			c.t.Fatal(err)
		}
		if wanted(f) {
			return f
		}
	}
}

func (c client) last(id string) frame.Frame {
	c.t.Helper()
	return c.until(func(f frame.Frame) bool { return string(f.ID) == id && f.Done })
}

// eventually waits for something that must happen, however slow the machine.
func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never: " + what)
		}
	}
}
