package frame

import (
	"strings"
	"testing"

	"ulpscope/internal/analysis"
	"ulpscope/internal/job"
	"ulpscope/web/templates"
)

func TestKeptFieldsAreThoseThatWouldBeDrawn(t *testing.T) {
	kept := templates.Kept{}
	for _, each := range analysis.Tools {
		var queries []string
		for _, example := range each.Examples {
			queries = append(queries, example.Query, example.Query)
		}
		for _, param := range each.Params {
			queries = append(queries, param.Name+"=2", param.Name+"=%3F", param.Name+"=")
		}
		for _, query := range queries {
			req := Request{Tool: each.Name, Query: query, Form: true}
			args, err := req.args()
			state := job.State{Err: err}
			if got, want := req.draw(t.Context(), args, state, false, kept), req.draw(t.Context(), args, state, false, nil); got.Form != want.Form {
				t.Fatalf("%s?%s\n got %s\nwant %s", each.Name, query, got.Form, want.Form)
			}
		}
	}
}

func TestManyWarningsFoldButAreAllNamed(t *testing.T) {
	pool := job.NewPool(nil, job.DefaultLimits)
	html := Last(t.Context(), pool, Request{Tool: "distance", Query: "at=1e7&unit=m&misspelt=1"}).HTML
	shown, folded, _ := strings.Cut(html, `<details class="more-warnings">`)
	summary, _, _ := strings.Cut(folded, "</summary>")
	if strings.Count(shown, `class="warning"`) != 1 || !strings.Contains(summary, "The gap exceeds your tolerance.") {
		t.Errorf("got %s", html)
	}
}

func TestARefusalIsHeadedByItsCause(t *testing.T) {
	pool := job.NewPool(nil, job.DefaultLimits)
	html := Last(t.Context(), pool, Request{Tool: "quantize", Query: "min=5&max=1", Blank: true}).HTML
	if !strings.Contains(html, "max (1) is below min (5).</h1>") || !strings.Contains(html, "Swap them") {
		t.Errorf("got %s", html)
	}
}
