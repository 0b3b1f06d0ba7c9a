package pages

import (
	"errors"
	"io"
	"io/fs"
	"strings"

	"ulpscope/internal/analysis/guess"

	"ulpscope/internal/job"
	"ulpscope/internal/number"
	"ulpscope/internal/tool"
)

// Open returns the page for what the home page's box was given: text=TEXT, or file=ID for an upload.
func Open(rawQuery string, open job.Opener) (link string, err error) {
	query := tool.ParseQuery(rawQuery)
	if id := query.Get("file"); id != "" {
		return openFile(id, open)
	}
	text := strings.TrimSpace(query.Get("text"))
	if text == "" {
		return "/", nil
	}
	readings := guess.Text(text)
	if readings == nil {
		const message = "%s is not something that Ulpscope can place. " +
			"Paste a number, a position, a sum or formula, bytes in hex or an Ulpscope link, or name a symptom such as “jitter”."
		return "", tool.Invalid("text", message, number.Quote(text))
	}
	// Given the text, the page says how it was read. That needs room in the link.
	withText := readings[0].Link + "&" + tool.Query{{Name: "typed", Text: text}}.String()
	needsSaying := len(readings) > 1 || readings[0].IsExample
	if needsSaying && strings.Contains(readings[0].Link, "?") && len(withText) < tool.MaxQuery {
		return withText, nil
	}
	return readings[0].Link, nil
}

func openFile(id string, open job.Opener) (link string, err error) {
	const headBytes = 4 << 10
	upload, err := open(id)
	if errors.Is(err, fs.ErrNotExist) {
		return "", tool.Errorf(tool.CodeNotFound, "file", "That file is no longer here. Drop it again.")
	}
	if err != nil {
		return "", err
	}
	defer upload.Close()
	name, head := "files.zip", []byte("PK\x03\x04")
	if file, err := upload.FS.Open(upload.Main); upload.Main != "" && err == nil {
		defer file.Close()
		name = upload.Main
		head, _ = io.ReadAll(io.LimitReader(file, headBytes)) // the tool will say what cannot be read
	}
	return guess.File(name, id, head)[0].Link, nil
}
