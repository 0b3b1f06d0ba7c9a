package analysis

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/report"
	"ulpscope/internal/testkit"
	"ulpscope/internal/version"
)

// promise is what one link meant in a release. Files of them are added, and never edited but to correct a wrong result.
type promise struct {
	Typed   string              `json:"typed"` // with parameters left to their defaults
	Link    string              `json:"link"`
	Values  map[string]any      `json:"values"` // null where only the key is promised
	Columns map[string][]string `json:"columns"`
}

func promiseOf(t *testing.T, link string) promise {
	result := compute(t, link)
	if warning, found := result.Warning("unknown-param"); found {
		t.Errorf("%s: %s", link, warning)
	}
	encoded, _ := json.Marshal(result)
	parsed, err := report.Parse(encoded)
	if err != nil {
		t.Fatal(err)
	}
	p := promise{Typed: link, Link: result.Link, Values: parsed.Values, Columns: map[string][]string{}}
	for key, known := range parsed.Known {
		isSearched := result.Tool == "pick" || result.Tool == "trace" // a better winner or tuning changes every figure
		if known != report.Exact && known != report.Proved || isSearched || strings.HasPrefix(key, "source_") {
			p.Values[key] = nil
		}
	}
	for _, table := range result.Tables() {
		for _, column := range table.Columns {
			p.Columns[table.ID] = append(p.Columns[table.ID], column.Key)
		}
	}
	return p
}

// recordRelease writes this version's promises, unless it has made them already.
func recordRelease(t *testing.T) {
	release, _, _ := strings.Cut(version.String(), "+")
	path := filepath.Join("testdata", "links-"+release+".jsonl")
	if _, err := os.Stat(path); err == nil {
		return
	}
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, each := range Tools {
		for _, example := range slices.Concat(each.Examples, each.Symptoms) {
			_ = encoder.Encode(promiseOf(t, each.Link(example.Query)))
		}
	}
	if err := os.WriteFile(path, lines.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestReleasedLinksKeepTheirMeaning(t *testing.T) {
	if os.Getenv("ULPSCOPE_UPDATE") != "" {
		recordRelease(t)
	}
	files, _ := filepath.Glob("testdata/links-*.jsonl")
	if files == nil {
		t.Fatal("no release is recorded")
	}
	for _, file := range files {
		lines, _ := os.ReadFile(file)
		for i, line := range slices.Collect(bytes.Lines(lines)) {
			var then promise
			if err := json.Unmarshal(line, &then); err != nil {
				t.Fatal(err)
			}
			checkDefaults(t, then)
			if testkit.Long || i%10 == 0 {
				checkPromise(t, then, promiseOf(t, then.Link))
			}
		}
	}
}

func checkDefaults(t *testing.T, then promise) {
	typed, err := ParseLink(then.Typed)
	spelled, _ := ParseLink(then.Link)
	if err != nil || typed.Link() != spelled.Link() {
		t.Errorf("%s now means %s: %v", then.Typed, typed.Link(), err)
	}
}

func checkPromise(t *testing.T, then, now promise) {
	for key, want := range then.Values {
		if got, present := now.Values[key]; !present || want != nil && !isSame(got, want) {
			t.Errorf("%s: %s was %v, and is now %v", then.Link, key, want, got)
		}
	}
	for id, columns := range then.Columns {
		if slices.ContainsFunc(columns, func(key string) bool { return !slices.Contains(now.Columns[id], key) }) {
			t.Errorf("%s: table %s had %v, and now has %v", then.Link, id, columns, now.Columns[id])
		}
	}
}

// isSame allows for the last bits of a tangent or an angle, which differ between processors.
func isSame(got, want any) bool {
	x, isNumber := got.(float64)
	y, wasNumber := want.(float64)
	if isNumber && wasNumber {
		return math.Abs(x-y) <= 1e-12*math.Abs(y)
	}
	xs, isList := got.([]any)
	ys, wasList := want.([]any)
	return isList && wasList && slices.EqualFunc(xs, ys, isSame) || reflect.DeepEqual(got, want)
}
