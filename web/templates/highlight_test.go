package templates

import (
	"context"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"pgregory.net/rapid"

	_ "ulpscope/internal/testkit/seeded"
)

func highlightedPage(t rapid.TB, source, language string) *goquery.Document {
	html, err := HTML(context.Background(), highlighted(source, language))
	if err != nil {
		t.Fatal(err)
	}
	page, _ := goquery.NewDocumentFromReader(strings.NewReader(html))
	return page
}

func TestHighlightingColoursAndKeepsTheText(t *testing.T) {
	page := highlightedPage(t, "return x1 // 2.5f # if\n", "python")
	if page.Find(".keyword").Text() != "return" || page.Find(".literal").Text() != "2.5f" || page.Find(".comment").Text() != "# if\n" {
		t.Errorf("got %v", page.Find("span").Map(func(_ int, s *goquery.Selection) string { return s.Text() }))
	}
	pieces := rapid.SampledFrom([]string{"//", "/*", "*/", `"""`, "#", "\n", "if", "1.5", "<b>", "&amp;", " ", "µ", "x"})
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOf(pieces).Draw(t, "source"), "")
		if got := highlightedPage(t, source, "c").Find("code").Text(); got != source {
			t.Fatalf("%q became %q", source, got)
		}
	})
}
