package cli

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/testkit"
)

// docExample is a command in a sh block, and the start of its output in the text block after it.
var docExample = regexp.MustCompile("(?s)```sh\n(ulpscope [^`]*)```\n+```text\n([^`]*)```")

var shellWord = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"])+`)

// shellWords splits a command as a shell would, given only quotes and continued lines.
func shellWords(command string) []string {
	words := shellWord.FindAllString(strings.ReplaceAll(command, "\\\n", " "), -1)
	quoted := regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
	for i, word := range words {
		words[i] = quoted.ReplaceAllString(word, "$1$2")
	}
	return words
}

func docPages(t *testing.T) map[string]string {
	root := testkit.Root(t)
	names, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	pages := map[string]string{}
	for _, name := range append(names, filepath.Join(root, "README.md")) {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = string(text)
	}
	return pages
}

// startsLike reports whether output starts as the manual shows, where … stands for any text. Spacing does not count.
func startsLike(output, shown string) bool {
	plain := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	pieces := strings.Split(shown, "…")
	for i, piece := range pieces {
		pieces[i] = regexp.QuoteMeta(plain(piece))
	}
	return regexp.MustCompile("^" + strings.Join(pieces, ".*")).MatchString(plain(output))
}

// stopper ends a server as soon as it says where it listens.
type stopper struct {
	strings.Builder
	stop context.CancelFunc
}

func (s *stopper) Write(text []byte) (int, error) {
	if bytes.HasPrefix(text, []byte("listening")) {
		s.stop()
	}
	return s.Builder.Write(text)
}

func runExample(t *testing.T, command string) (stdout, stderr string) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	out := &stopper{stop: stop}
	var errors strings.Builder
	Run(ctx, shellWords(command)[1:], out, &errors)
	return out.String(), errors.String()
}

// The first three describe no task. The Go in the last is compiled and run under the tag long.
var pagesWithoutACommand = []string{"architecture.md", "benchmarks.md", "reference.md", "extending.md"}

func TestTheManualsExamplesPrintWhatItSays(t *testing.T) {
	t.Setenv("ULPSCOPE_ADDR", "127.0.0.1:0")
	t.Setenv("ULPSCOPE_DATA", t.TempDir())
	for path, page := range docPages(t) {
		name := filepath.Base(path)
		examples := docExample.FindAllStringSubmatch(page, -1)
		if examples == nil && !slices.Contains(pagesWithoutACommand, name) {
			t.Errorf("%s has no example", name)
		}
		for _, example := range examples {
			command, shown := example[1], example[2]
			if stdout, stderr := runExample(t, command); !startsLike(stdout, shown) && !startsLike(stderr, shown) {
				t.Errorf("%s: %sprints\n%.500s%s", name, command, stdout, stderr)
			}
		}
	}
}

func hasHeading(page, anchor string) bool {
	for line := range strings.Lines(page) {
		heading := strings.ToLower(strings.TrimSpace(strings.TrimLeft(line, "#")))
		slug := strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(heading, ""), " ", "-")
		if strings.HasPrefix(line, "#") && "#"+slug == anchor {
			return true
		}
	}
	return false
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]+)?\)`)
	pages := docPages(t)
	for name, page := range pages {
		for _, found := range link.FindAllStringSubmatch(page, -1) {
			path, anchor := filepath.Join(filepath.Dir(name), found[1]), found[2]
			if _, err := os.Stat(path); err != nil || anchor != "" && !hasHeading(pages[path], anchor) {
				t.Errorf("%s links to %s, which is not there", filepath.Base(name), found[1]+found[2])
			}
		}
	}
}
