package e2e

import (
	"fmt"
	"net"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// delayingProxy forwards connections to a program, and holds every byte back for half a round trip in each direction.
func delayingProxy(t *testing.T, target string, roundTrip time.Duration) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("tcp", strings.TrimPrefix(target, "http://"))
			if err != nil {
				_ = client.Close()
				continue
			}
			go copyLate(server, client, roundTrip/2)
			go copyLate(client, server, roundTrip/2)
		}
	}()
	return "http://" + listener.Addr().String()
}

func copyLate(to, from net.Conn, delay time.Duration) {
	type chunk struct {
		data []byte
		due  time.Time
	}
	queue := make(chan chunk, 4096)
	go func() {
		defer close(queue)
		for {
			data := make([]byte, 32<<10)
			n, err := from.Read(data)
			if err != nil {
				return
			}
			queue <- chunk{data[:n], time.Now().Add(delay)}
		}
	}()
	for c := range queue {
		time.Sleep(time.Until(c.due))
		_, _ = to.Write(c.data) // a closed side ends the other copy
	}
	_ = to.Close()
}

// inRow selects something in one row of the editor, counted from 1.
func inRow(row int, selector string) string {
	return fmt.Sprintf("[data-rows] [data-row]:nth-of-type(%d) %s", row, selector)
}

func packetLink(fields string) string { return "/packet?fields=" + url.QueryEscape(fields) }

// hasFields waits until the server has answered for exactly this text.
func (b *tab) hasFields(text string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`new URLSearchParams(location.search).get("fields") === %q`, text))
	b.settle()
}

func TestNoEditOfRowsIsLostOnASlowLink(t *testing.T) {
	b := newTab(t, "")
	b.base = delayingProxy(t, start(t, t.TempDir()).url, 300*time.Millisecond)
	b.open(packetLink("a bool\nb enum values=3\nc int max=9 # kept\n\nd raw bits=5\ne bool"))

	b.click(inRow(1, "[data-remove]"))
	b.click(inRow(1, "[data-remove]"))
	for range 3 {
		b.click("[data-add]")
	}
	b.click(inRow(6, "[data-move='-1']"))
	b.press(kb.Enter + kb.Enter) // the focus goes with the row
	b.fill(inRow(3, "[data-part=name]"), "moved")
	b.fill(inRow(1, "[data-key=max]"), "1000")
	b.hasFields("c int max=1000 # kept\n\nd raw bits=5\nmoved bool\ne bool\nfield4 bool\nfield5 bool")
	b.until(`[...document.querySelectorAll("[data-part=name]")].map((e) => e.value).join() === "c,d,moved,e,field4,field5"`)
}

func TestARowKeepsItsRangeAndSampleAcrossKinds(t *testing.T) {
	b := visit(t, packetLink("turn range min=-30 max=30 steps=254 count=2 value=1, 2"))
	// The keyboard passes through kinds that take neither.
	for _, kind := range []string{"bool", "quat-mirror", "symmetric"} {
		b.focus(inRow(1, "[data-part=kind]"))
		b.choose(inRow(1, "[data-part=kind]"), kind)
	}
	b.hasFields("turn symmetric min=-30 max=30 bits=8 count=2 value=1, 2")

	b.fill(inRow(1, "[data-key=within]"), "0.01"+kb.Enter)
	b.hasFields("turn range min=-30 max=30 steps=4094 count=2 value=1, 2")
	b.until(query(inRow(1, "[data-key=steps]")) + `?.value === "4094"`)

	b.choose(inRow(1, "[data-part=key]"), "bits")
	b.click(inRow(1, "[data-more]"))
	b.fill(inRow(1, "[data-key=was]"), "64")
	b.hasFields("turn range min=-30 max=30 count=2 value=1, 2 bits=8 was=64")
	b.settle()
	b.clickText("Keep zero")
	b.until(query(inRow(1, "[data-key=steps]")) + `?.value === "254"`)
}

func TestAThousandFieldsStillHaveRows(t *testing.T) {
	var fields strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&fields, "f%d int max=7\n", i)
	}
	b := visit(t, packetLink(fields.String()))
	b.click("[data-add]")
	b.sees("[data-result]", "3001 bits")
	b.until(`document.querySelectorAll("[data-row]").length === 1001`)
}
