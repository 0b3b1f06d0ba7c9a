//go:build js && wasm

package main

import (
	"runtime"
	"syscall/js"
	"time"
)

// breather lets the worker's messages in. Go returns to the browser's event loop only when every goroutine
// is blocked, so runtime.Gosched alone would never let a Stop arrive. There is one thread, and so no lock.
type breather struct {
	lastTurn time.Time
	nextTurn chan struct{} // closed when the event loop has come round; nil if nobody waits for that
}

func newBreather() *breather {
	b := &breather{}
	host.Call("onTurn", callback(func([]js.Value) {
		close(b.nextTurn)
		b.nextTurn = nil
		b.lastTurn = time.Now()
	}))
	return b
}

func (b *breather) breathe() {
	const every = 8 * time.Millisecond
	runtime.Gosched()
	if time.Since(b.lastTurn) < every {
		return
	}
	if b.nextTurn == nil {
		b.nextTurn = make(chan struct{})
		host.Call("nextTurn")
	}
	<-b.nextTurn
}
