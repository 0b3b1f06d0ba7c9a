package server

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"ulpscope/internal/frame"
)

func TestLongJobStreamsAndStops(t *testing.T) {
	s := newSite(t)
	c := s.dial(s.listen())
	c.send(map[string]any{"id": 7, "tool": "drift", "query": longJob})
	first := c.until(func(f frame.Frame) bool { return strings.Contains(f.HTML, "<svg") })
	later := c.until(func(f frame.Frame) bool { return f.Progress > first.Progress })
	if later.Done || later.Progress >= 1 || later.HTML == first.HTML {
		t.Fatalf("no second partial frame: done %v at %v", later.Done, later.Progress)
	}
	c.send(map[string]any{"id": 7, "cancel": true})
	if last := c.last("7"); !last.Stopped || last.Error != nil || !strings.Contains(last.HTML, "Stopped at") {
		t.Errorf("stopped %v, error %v", last.Stopped, last.Error)
	}
	eventually(t, "the job ends", func() bool { return s.pool.Running() == 0 })
}

func TestEachSlotEndsInItsNewestRequest(t *testing.T) {
	s := newSite(t)
	c := s.dial(s.listen())
	c.send(map[string]any{"id": 0, "tool": "drift", "query": longJob, "slot": "a"})
	for id := 1; id <= 40; id++ {
		c.send(map[string]any{"id": id, "tool": "float", "query": fmt.Sprint("value=", id), "slot": []string{"a", "b"}[id%2]})
	}
	links := map[string]string{}
	c.until(func(f frame.Frame) bool {
		if id := string(f.ID); f.Done && (id == "39" || id == "40") {
			links[f.Slot] = f.Link
		}
		return len(links) == 2
	})
	if !strings.Contains(links["a"], "value=40") || !strings.Contains(links["b"], "value=39") {
		t.Errorf("the slots ended in %v", links)
	}
	eventually(t, "the superseded job ends", func() bool { return s.pool.Running() == 0 })
}

func TestBadMessagesGetARefusalAndTheSocketLives(t *testing.T) {
	s := newSite(t)
	c := s.dial(s.listen())
	for message, want := range map[string]string{
		`not json`:                  " invalid ",
		`{"id":2,"tool":5}`:         "2 invalid ",
		`{"id":3,"tool":"nothing"}`: "3 not-found tool",
		`{"id":4,"tool":"float","query":"value=twelve"}`:                              "4 invalid value",
		`{"id":5,"tool":"float","query":"value=` + strings.Repeat("1", 70_000) + `"}`: "5 too-large ",
	} {
		if err := c.WriteMessage(websocket.TextMessage, []byte(message)); err != nil {
			t.Fatal(err)
		}
		f := c.until(func(frame.Frame) bool { return true })
		if f.Error == nil || !f.Done || f.HTML != "" || strings.TrimPrefix(fmt.Sprintf("%s %s %s", f.ID, f.Error.Code, f.Error.Param), "null") != want {
			t.Errorf("%.40s: id %s, error %+v; want %q", message, f.ID, f.Error, want)
		}
	}
}

func TestPastCapacityIsBusyAndIdenticalRequestsShare(t *testing.T) {
	s := newSite(t, func(c *Config) { c.Limits.MaxJobs = 1 })
	address := s.listen()
	first, second := s.dial(address), s.dial(address)
	for _, c := range []client{first, second} {
		c.send(map[string]any{"id": 1, "tool": "drift", "query": longJob})
		if f := c.until(func(frame.Frame) bool { return true }); f.Error != nil {
			t.Fatal(f.Error)
		}
	}
	busy := s.get("/api/v1/float")
	busy.refused(429, "", "Try again")
	if busy.Header().Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
	first.Close()
	start := second.until(func(frame.Frame) bool { return true }).Progress
	second.until(func(f frame.Frame) bool { return f.Progress > start })
	second.Close()
	eventually(t, "the job ends with its last client", func() bool { return s.pool.Running() == 0 })
	s.get("/api/v1/float").ok()
}

func TestClientThatStopsReadingIsDropped(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	c := s.dial(s.listen())
	_ = c.NetConn().(*net.TCPConn).SetReadBuffer(4096)
	c.send(map[string]any{"id": 0, "tool": "drift", "query": longJob, "slot": "long"})
	eventually(t, "the socket opens", func() bool { return s.sockets.Load() == 1 })
	id := 0
	eventually(t, "the socket is dropped and its work ends", func() bool {
		id++
		_ = c.WriteJSON(map[string]any{"id": id, "tool": "quantize", "form": true, "slot": fmt.Sprint(id % 8)})
		return s.sockets.Load() == 0 && s.pool.Running() == 0
	})
}

func TestShutdownLeavesNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	s := newSite(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- s.Serve(ctx, listener) }()
	for i := range 5 {
		c := s.dial("ws://" + listener.Addr().String() + "/ws")
		c.send(map[string]any{"id": 1, "tool": "drift", "query": fmt.Sprint(longJob, "&tick=", 60+i)})
		c.until(func(frame.Frame) bool { return true })
	}
	answered := make(chan int)
	go func() {
		response, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).Get("http://" + listener.Addr().String() + "/api/v1/drift?tick=1&" + longJob)
		if err != nil {
			answered <- 0
			return
		}
		response.Body.Close()
		answered <- response.StatusCode
	}()
	eventually(t, "all six jobs run", func() bool { return s.pool.Running() == 6 })
	stop()
	if err := <-served; err != nil {
		t.Error(err)
	}
	if status := <-answered; status != http.StatusTooManyRequests {
		t.Errorf("a request cut off by the shutdown got %d", status)
	}
	eventually(t, "every goroutine ends", func() bool { return runtime.NumGoroutine() <= before })
}

func TestAPacedClientGetsOnePartialFrameForEachThatItDraws(t *testing.T) {
	s := newSite(t)
	c := s.dial(s.listen())
	whatever := func(frame.Frame) bool { return true }
	c.send(map[string]any{"id": 1, "tool": "drift", "query": longJob, "paced": true})
	first := c.until(whatever)

	// A second client sees several frames of the same job go by, which the first has not asked for.
	other := s.dial(s.listen())
	other.send(map[string]any{"id": 1, "tool": "drift", "query": longJob})
	var seen frame.Frame
	for range 4 {
		seen = other.until(whatever)
	}
	c.send(map[string]any{"id": 1, "next": true})
	if second := c.until(whatever); second.Progress < seen.Progress || second.Progress <= first.Progress {
		t.Errorf("the next frame was at %v, when the job had reached %v", second.Progress, seen.Progress)
	}
	c.send(map[string]any{"id": 1, "cancel": true})
	if !c.until(whatever).Stopped {
		t.Error("Stop waited behind another frame")
	}
}
