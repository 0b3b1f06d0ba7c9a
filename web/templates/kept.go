package templates

import (
	"context"
	"io"
	"reflect"

	"github.com/a-h/templ"
)

// Kept holds parts of a live page from one frame to the next, by id, so that a move draws only what it changes.
// It is for one goroutine at a time. A nil Kept keeps nothing.
type Kept map[string]keptPart

type keptPart struct {
	data any
	html string
}

// These bound what one page keeps.
const (
	mostKept    = 64
	longestKept = 8 << 10
)

// part is view(data), drawn afresh only if data differs from last time. The view must depend on nothing else.
func part[T any](kept Kept, id string, data T, view func(T) templ.Component) templ.Component {
	if kept == nil {
		return view(data)
	}
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) (err error) {
		last, ok := kept[id]
		if !ok || !reflect.DeepEqual(last.data, data) {
			last.data = data
			if last.html, err = HTML(ctx, view(data)); err != nil {
				return err
			}
			kept.keep(id, last)
		}
		_, err = io.WriteString(w, last.html)
		return err
	})
}

func (k Kept) keep(id string, drawn keptPart) {
	if len(k) >= mostKept {
		clear(k)
	}
	if len(drawn.html) <= longestKept {
		k[id] = drawn
	}
}
