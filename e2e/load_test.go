package e2e

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

const (
	dragEvery = 500 * time.Millisecond
	loadTime  = 20 * time.Second
)

var longJobs = [][2]string{
	{"drift", "ops=rotate+z+1&steps=5e8&at="}, {"drift", "ops=move+1+0+0;rotate+y+2&steps=3e8&at="},
	{"quantize", "min=-30&bits=26&max="}, {"quantize", "codec=range-floor&min=0&bits=27&max="},
}

// person is one real websocket, used as a page uses it.
type person struct {
	*websocket.Conn
	id     int
	buffer bytes.Buffer
}

// ask sends a request and reads until its last frame. It looks at a frame only as far as it must, since it shares the server's cores.
func (p *person) ask(name, query string, eachFrame func()) error {
	p.id++
	if err := p.WriteJSON(map[string]any{"id": p.id, "tool": name, "query": query, "form": true, "width": 1020}); err != nil {
		return err
	}
	for {
		_, message, err := p.NextReader()
		p.buffer.Reset()
		if err == nil {
			_, err = io.Copy(&p.buffer, message)
		}
		if err != nil {
			return err
		}
		eachFrame()
		head := p.buffer.Bytes()[:min(p.buffer.Len(), 200)]
		if bytes.Contains(head, []byte(`"error"`)) {
			return fmt.Errorf("%s?%s: %s", name, query, head)
		}
		if bytes.Contains(head, []byte(`"done":true`)) {
			return nil
		}
	}
}

func join(b *testing.B, server *program, until time.Time) *person {
	conn, _, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(server.url, "http")+"/ws", nil)
	if err != nil {
		b.Fatal(err)
	}
	_ = conn.SetReadDeadline(until)
	b.Cleanup(func() { conn.Close() })
	return &person{Conn: conn}
}

// BenchmarkLoad has a crowd drag sliders twice a second while four others run long jobs. No two ask the same thing, and
// a wait counts from when the move was due, so a slow server cannot thin out its own load.
func BenchmarkLoad(b *testing.B) {
	for _, crowd := range []int{200, 300, 400} {
		b.Run(fmt.Sprint(crowd), func(b *testing.B) {
			eachVersion(b, func(b *testing.B, server *program) { load(b, server, crowd) })
		})
	}
}

func load(b *testing.B, server *program, crowd int) {
	fetch(b, server.url)
	var mu sync.Mutex
	var waits, gaps []time.Duration
	record := func(list *[]time.Duration, d time.Duration) {
		mu.Lock()
		defer mu.Unlock()
		*list = append(*list, d)
	}
	var people sync.WaitGroup
	begin := time.Now().Add(time.Second)
	end := begin.Add(loadTime)
	for i, job := range longJobs {
		p := join(b, server, end)
		people.Go(func() {
			for n := 0; ; n++ {
				last := time.Now()
				err := p.ask(job[0], fmt.Sprint(job[1], 31+n*len(longJobs)+i), func() { record(&gaps, time.Since(last)); last = time.Now() })
				if err != nil {
					if time.Now().Before(end) {
						b.Log("a long job was refused:", err)
					}
					return
				}
			}
		})
	}
	for i := range crowd {
		p := join(b, server, end.Add(patience))
		random := rand.New(rand.NewPCG(1, uint64(i)))
		slider := sliders[i%len(sliders)]
		people.Go(func() {
			for due := begin.Add(time.Duration(random.Int64N(int64(dragEvery)))); due.Before(end); due = due.Add(dragEvery) {
				time.Sleep(time.Until(due))
				if p.ask(slider.tool, slider.move(random), func() {}) == nil {
					record(&waits, time.Since(due))
				}
			}
		})
	}
	people.Wait()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(100*float64(len(waits))/float64(crowd*int(loadTime/dragEvery)), "answered-%")
	b.ReportMetric(percentile(waits, 50), "p50-ms")
	b.ReportMetric(percentile(waits, 95), "p95-ms")
	b.ReportMetric(percentile(waits, 99), "p99-ms")
	b.ReportMetric(percentile(gaps, 95), "long-frame-p95-ms")
	b.ReportMetric(server.peakMiB(), "peak-MiB")
}

// BenchmarkStreaming times the first chart of a long job on an idle server, and counts the frames that follow.
func BenchmarkStreaming(b *testing.B) {
	server := start(b, b.TempDir())
	for _, job := range [][2]string{longJobs[0], longJobs[2], {"drift", "model=matrix&ops=rotate+z+1&steps=1e8&at="}, {"pick", "min=-30&bits=24&max="}} {
		b.Run(job[0], func(b *testing.B) {
			p := join(b, server, time.Now().Add(10*patience))
			var firsts []time.Duration
			frames := 0
			for b.Loop() {
				asked, charted := time.Now(), false
				err := p.ask(job[0], fmt.Sprint(job[1], 30+rand.Float32()), func() {
					if frames++; !charted && bytes.Contains(p.buffer.Bytes(), []byte("<svg")) {
						firsts, charted = append(firsts, time.Since(asked)), true
					}
				})
				if err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(percentile(firsts, 100), "first-chart-ms")
			b.ReportMetric(float64(frames)/b.Elapsed().Seconds(), "frames/s")
		})
	}
}

func percentile(times []time.Duration, percent int) float64 {
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	return float64(times[(len(times)-1)*percent/100]) / float64(time.Millisecond)
}
