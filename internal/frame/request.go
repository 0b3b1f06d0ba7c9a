// Package frame answers a live page's requests with frames of HTML. It knows nothing of how they travel:
// the server carries them on a websocket, and the static site between a page and its worker.
package frame

import (
	"encoding/json"
	"io"
	"regexp"
	"strings"

	"ulpscope/internal/analysis"
	"ulpscope/internal/tool"
)

// Request is one message from a page.
type Request struct {
	ID    json.RawMessage `json:"id"`
	Tool  string          `json:"tool"`
	Query string          `json:"query"`
	Slot  string          `json:"slot"`
	// Edited says that the query comes from the form, which may still hold fields that no longer apply.
	Edited bool `json:"edited"`
	// Blank says that the page has no result worth keeping, so a refusal should be drawn in its place.
	Blank bool `json:"blank"`
	// Paced asks for each partial frame only after a Next, so that a slow client never has a queue of them.
	Paced bool `json:"paced"`

	// These two are about the earlier request with the same ID.
	Cancel bool `json:"cancel"`
	Next   bool `json:"next"`

	// These say what the page shows, and so what to draw.
	Width    float64  `json:"width"`
	Form     bool     `json:"form"`
	Sections []string `json:"sections"`
	Fields   []string `json:"fields"`
	Unfolded []string `json:"unfolded"` // the folded sections that the reader has opened
}

const mostSections = 32

var leadingID = regexp.MustCompile(`"id"\s*:\s*(-?(?:0|[1-9]\d{0,17}))\s*[,}]`)

// Read decodes one message. With an error it still returns the id, if there was one to find.
func Read(message io.Reader) (Request, error) {
	var req Request
	body, err := io.ReadAll(io.LimitReader(message, tool.MaxQuery+1))
	switch {
	case len(body) > tool.MaxQuery:
		err = tool.TooLarge("", "A message may be at most 64 KiB. Shorten the longest parameter.")
	case err != nil || json.Unmarshal(body, &req) != nil:
		err = tool.Invalid("", `The message is not a request. Send JSON like {"id":1,"tool":"drift","query":"steps=1000"}.`)
	case len(req.Sections) > mostSections:
		err = tool.TooLarge("sections", "A request may name at most %d sections. Leave out sections to get them all.", mostSections)
	}
	if err != nil && req.ID == nil {
		if found := leadingID.FindSubmatch(body); found != nil {
			req.ID = found[1]
		}
	}
	return req, err
}

func (req Request) args() (tool.Args, error) {
	args, err := analysis.Parse(req.Tool, strings.TrimPrefix(req.Query, "?"))
	if err == nil && req.Edited {
		args = args.Tidied()
	}
	return args, err
}
