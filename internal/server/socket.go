package server

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"ulpscope/internal/frame"
	"ulpscope/internal/job"
	"ulpscope/internal/tool"
)

const (
	mostSockets = 2000
	pingEvery   = 25 * time.Second // within nginx's default read timeout
	pongWithin  = 70 * time.Second
	// frameTimeout is how long a client may leave a frame unread before it is dropped.
	frameTimeout = 10 * time.Second
)

// writeBuffers are shared, so an idle socket holds none. Compression stays off: it costs a crowd far more than it saves.
var writeBuffers sync.Pool

var messageBuffers = sync.Pool{New: func() any { return new([]byte) }}

// connection is one page's socket.
type connection struct {
	ws   *websocket.Conn
	ctx  context.Context
	drop context.CancelFunc

	writing sync.Mutex
}

func (s *Server) socket(w http.ResponseWriter, r *http.Request) {
	if !s.isOwnOrigin(r) {
		s.refuse(w, r, errCrossOrigin)
		return
	}
	defer s.sockets.Add(-1)
	if s.sockets.Add(1) > mostSockets {
		s.refuse(w, r, job.ErrBusy)
		return
	}
	s.leaving.Add(1)
	defer s.leaving.Done()
	upgrader := websocket.Upgrader{
		HandshakeTimeout: frameTimeout, WriteBufferSize: 32 << 10, WriteBufferPool: &writeBuffers, CheckOrigin: s.isOwnOrigin,
		Error: func(w http.ResponseWriter, r *http.Request, _ int, _ error) {
			s.refuse(w, r, tool.Invalid("", "This address takes a websocket. Behind a proxy, pass the Upgrade and Connection headers on."))
		},
	}
	ws, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return
	}
	c := &connection{ws: ws}
	c.ctx, c.drop = context.WithCancel(r.Context())
	session := frame.NewSession(c.ctx, s.pool, c.send)
	var pinging sync.WaitGroup
	pinging.Go(c.keepAlive)
	c.read(session)
	c.drop()
	session.Wait()
	pinging.Wait()
}

// keepAlive pings until the connection ends, and then closes it, which also ends a blocked read or write.
func (c *connection) keepAlive() {
	defer c.ws.Close()
	ticker := time.NewTicker(pingEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			if c.ws.WriteControl(websocket.PingMessage, nil, time.Now().Add(frameTimeout)) != nil {
				return
			}
		case <-c.ctx.Done():
			farewell := websocket.FormatCloseMessage(websocket.CloseGoingAway, "")
			_ = c.ws.WriteControl(websocket.CloseMessage, farewell, time.Now().Add(200*time.Millisecond))
			return
		}
	}
}

func (c *connection) read(session *frame.Session) {
	c.ws.SetReadLimit(16 * tool.MaxQuery) // up to here an overlong message gets a refusal; past it, the socket closes
	alive := func(string) error { return c.ws.SetReadDeadline(time.Now().Add(pongWithin)) }
	c.ws.SetPongHandler(alive)
	for alive("") == nil {
		_, message, err := c.ws.NextReader()
		if err != nil {
			return
		}
		session.Receive(message)
	}
}

// send writes one frame, or drops a client that does not take it.
func (c *connection) send(reply frame.Frame) {
	message := messageBuffers.Get().(*[]byte)
	defer messageBuffers.Put(message)
	*message = reply.AppendJSON((*message)[:0])

	c.writing.Lock()
	defer c.writing.Unlock()
	_ = c.ws.SetWriteDeadline(time.Now().Add(frameTimeout))
	if c.ws.WriteMessage(websocket.TextMessage, *message) != nil {
		c.drop()
	}
}

// frameOnce answers a request with its last frame, for a page whose socket is down.
func (s *Server) frameOnce(w http.ResponseWriter, r *http.Request) error {
	req, err := frame.Read(r.Body)
	if err != nil {
		return err
	}
	last := frame.Last(r.Context(), s.pool, req)
	if err := r.Context().Err(); err != nil {
		return err
	}
	writeJSON(w, http.StatusOK, last)
	return nil
}
