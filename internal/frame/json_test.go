package frame

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	_ "ulpscope/internal/testkit/seeded"
)

func TestAppendJSONAgreesWithEncodingJSON(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{`"`, `\`, "\n", "\t", "\x00", "\x7f", "<p>", "−", "\u2028", "a\xffb"}))
	rapid.Check(t, func(t *rapid.T) {
		f := Frame{ID: []byte("7"), HTML: strings.Join(pieces.Draw(t, "html"), ""), Form: strings.Join(pieces.Draw(t, "form"), "")}
		var got, want any
		slow, _ := json.Marshal(f)
		_ = json.Unmarshal(slow, &want)
		fast := f.AppendJSON(nil)
		if err := json.Unmarshal(fast, &got); err != nil || !utf8.Valid(fast) || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %s, want %s: %v", fast, slow, err)
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{`{"id":1,"tool":"float","query":"value=1"}`, `{"id":2,"tool":5}`, `{"id":-0,`, "", `{"id":"a","cancel":true}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, message string) {
		req, err := Read(strings.NewReader(message))
		if err != nil && !json.Valid(req.refusal(err).AppendJSON(nil)) {
			t.Errorf("the refusal of %q is no JSON", message)
		}
	})
}
