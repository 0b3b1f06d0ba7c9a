package cli

import (
	"os"
	"path/filepath"
	"regexp"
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

func TestTheManualsExamplesPrintWhatItSays(t *testing.T) {
	plain := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	examples := 0
	for name, page := range docPages(t) {
		for _, example := range docExample.FindAllStringSubmatch(page, -1) {
			examples++
			_, stdout, stderr := run(t, shellWords(example[1])[1:]...)
			if !strings.HasPrefix(plain(stdout), plain(example[2])) && !strings.HasPrefix(plain(stderr), plain(example[2])) {
				t.Errorf("%s: %sprints\n%.500s%s", filepath.Base(name), example[1], stdout, stderr)
			}
		}
	}
	if examples < 12 {
		t.Errorf("only %d examples were found", examples)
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
