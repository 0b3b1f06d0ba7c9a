//go:build js && wasm

// Command engine is the static site's stand-in for the server. cmd/site compiles it, and web/static/worker runs it.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"runtime/debug"
	"syscall/js"

	"ulpscope/internal/site"
	"ulpscope/internal/tool"
)

var host = js.Global().Get("ulpscopeHost")

func main() {
	debug.SetGCPercent(200) // the collector shares the one thread
	engine := site.NewEngine(site.Browser{
		Origin:  host.Get("origin").String(),
		Root:    host.Get("root").String(),
		Send:    func(frame []byte) { host.Call("send", string(frame)) },
		Find:    find,
		Breathe: newBreather().breathe,
	})
	host.Call("ready", map[string]any{
		"receive": callback(func(args []js.Value) { engine.Receive(args[0].String()) }),
		// A callback must not block, so these two work in goroutines.
		"ask":   callback(func(args []js.Value) { go ask(engine, args[0].String(), args[1].String(), args[2], args[3]) }),
		"store": callback(func(args []js.Value) { go store(args[0], args[1]) }),
	})
	select {}
}

func callback(handle func(args []js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args)
		return nil
	})
}

func find(id string) (site.File, bool) {
	found := make(chan js.Value, 1)
	done := callback(func(args []js.Value) { found <- args[0] })
	defer done.Release()
	host.Call("find", id, done)
	file := <-found
	if file.IsNull() {
		return site.File{}, false
	}
	return fileOf(file), true
}

func fileOf(file js.Value) site.File {
	content := make([]byte, file.Get("bytes").Length())
	js.CopyBytesToGo(content, file.Get("bytes"))
	return site.File{Name: file.Get("name").String(), Content: content}
}

func bytesOf(content []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(content))
	js.CopyBytesToJS(array, content)
	return array
}

func store(dropped, done js.Value) {
	files := make([]site.File, dropped.Length())
	for i := range files {
		files[i] = fileOf(dropped.Index(i))
	}
	id, bundle, err := site.Bundle(files)
	reply := map[string]any{"id": id, "name": bundle.Name}
	if err != nil {
		reply["problem"] = tool.AsError(err).Message
	} else if len(files) > 1 {
		reply["zipped"] = bytesOf(bundle.Content)
	}
	done.Invoke(reply)
}

// partWriter hands a file to the browser in parts, so that a large one is never whole in Go's memory.
type partWriter struct{ write js.Value }

func (w partWriter) Write(part []byte) (int, error) {
	w.write.Invoke(bytesOf(part))
	return len(part), nil
}

func ask(engine *site.Engine, link, body string, write, done js.Value) {
	reply := map[string]any{}
	err := engine.Ask(context.Background(), link, body, func(file tool.File) error {
		reply["name"], reply["type"] = file.Name, file.ContentType
		parts := bufio.NewWriterSize(partWriter{write}, 1<<20)
		if err := file.Write(parts); err != nil {
			return err
		}
		return parts.Flush()
	})
	if err != nil {
		refusal, _ := json.Marshal(map[string]any{"error": tool.AsError(err)})
		reply["refusal"] = string(refusal)
	}
	done.Invoke(reply)
}
