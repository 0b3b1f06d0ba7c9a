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

// part is view(data), drawn afresh only if data differs from last time. The view must depend on nothing else.
func part[T any](kept Kept, id string, data T, view func(T) templ.Component) templ.Component {
	if kept == nil {
		return view(data)
	}
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		if last, ok := kept[id]; !ok || !reflect.DeepEqual(last.data, data) {
			html, err := HTML(ctx, view(data))
			if err != nil {
				return err
			}
			kept[id] = keptPart{data, html}
		}
		_, err := io.WriteString(w, kept[id].html)
		return err
	})
}
