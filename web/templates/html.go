package templates

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"

	"github.com/a-h/templ"
)

// HTML renders a component. It also catches a figure's panic, since a socket's goroutines have nothing above them that would.
func HTML(ctx context.Context, component templ.Component) (_ string, err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			slog.Error("drawing panicked", "panic", panicked, "stack", string(debug.Stack()))
			err = fmt.Errorf("%v", panicked)
		}
	}()
	html := templ.GetBuffer()
	defer templ.ReleaseBuffer(html)
	err = component.Render(context.WithoutCancel(ctx), html)
	return html.String(), err
}
