// Package report is what every tool returns: a verdict, named values, warnings and sections, as plain data.
package report

import (
	"slices"

	"ulpscope/internal/draw"
)

// Report is one answer. Once a tool has returned it, it is shared between requests and must not change.
type Report struct {
	// These four are filled in for the tool.
	Tool   string
	Params map[string]string
	Link   string
	Inputs func() []Parameter // as people read them; only exports ask

	Verdict  string // one sentence that answers the question
	Detail   string // optional: a sentence or two below it
	Values   []Value
	Warnings []Warning
	Sections []Section

	// Equivalents gives, for parameters that exclude each other, what the unused ones would be. The form's chooser switches to them.
	Equivalents map[string]string
	// Kept gives, for a parameter, a query of the changes that go with editing it in the form, as a new format keeps
	// a stored value rather than its old pattern.
	Kept map[string]string
}

// Known says how a claim is known.
type Known string

// The ways to know.
const (
	Exact    Known = "exact"
	Proved   Known = "proved"   // over all inputs
	Bounded  Known = "bounded"  // by analysis
	Found    Known = "found"    // by search or sampling
	Modelled Known = "modelled" // under stated assumptions
)

// Tone colours text by its meaning, as figures do.
type Tone string

// The tones. The zero value is ordinary ink.
const (
	Input  Tone = "input"
	Good   Tone = "good"
	Bad    Tone = "bad"
	Muted  Tone = "muted"
	Violet Tone = "violet"
	Amber  Tone = "amber"
	Teal   Tone = "teal"
)

// Value is one result. With a Key it is in the JSON's values; with a Label it stands under the verdict.
type Value struct {
	Key   string
	Data  any // a number, bool, string, *big.Int, a slice of those, or Lazy
	Known Known

	Label string
	Text  string // Data as people read it
	Note  string // small print below it
	Tone  Tone
	Link  string
}

// Warning is something that will bite, with a link that cures it if there is one.
type Warning struct {
	Code    string
	Title   string // a short sentence, shown in bold
	Message string
	Fix     Link // cures it, and breaks nothing that held
	Show    Link // only shows it; without a label it reads "Show me"
}

// Link is a labelled address. One to the same tool updates the page in place.
type Link struct {
	Label   string
	URL     string
	Current bool // the chosen one of a set
}

// Section is a titled part of the page.
type Section struct {
	ID      string // unique in the report; names the section's chart in the JSON, and picks the section for a lesson
	Title   string
	Hint    string // a few words beside the title: "north is up"
	Gesture string // how to work it, which only a live page shows: "drag it"
	Actions []Link // at the right of the title
	Half    bool   // shares a row with a Half neighbour where there is room
	Folded  bool   // closed until asked for
	Hidden  bool   // has nothing to say here, so only the JSON and CSV have its tables
	Body    []Block
	// Load gives the rest of the body when it is first needed, so that a folded section costs nothing until it is opened.
	// Wrap it in sync.OnceValue: it may be called again, from any goroutine, after the tool has returned.
	Load func() []Block
}

// Blocks returns the whole body.
func (s Section) Blocks() []Block {
	if s.Load == nil {
		return s.Body
	}
	return slices.Concat(s.Body, s.Load())
}

// Lazy is text that is computed only if a door asks for it, such as a Value's Data. Wrap it in sync.OnceValue.
type Lazy func() string

// String computes the text. A nil Lazy has none.
func (l Lazy) String() string {
	if l == nil {
		return ""
	}
	return l()
}

// Block is a Figure, a *Table or one of the types in blocks.go.
type Block interface {
	Kind() string
}

// Figure is a picture that lays itself out at any width from 280 px up.
type Figure interface {
	Block
	Alt() string  // what the picture shows, for those who cannot see it
	Data() *Table // the numbers behind it, or nil
	Draw(width float64) *draw.Canvas
}

// Set adds a value that only the JSON and budgets see.
func (r *Report) Set(key string, data any, known Known) {
	r.Values = append(r.Values, Value{Key: key, Data: data, Known: known})
}

// Show adds values.
func (r *Report) Show(values ...Value) { r.Values = append(r.Values, values...) }

// Warn adds a warning.
func (r *Report) Warn(warning Warning) { r.Warnings = append(r.Warnings, warning) }

// Add appends sections.
func (r *Report) Add(sections ...Section) { r.Sections = append(r.Sections, sections...) }

// Value finds a value by its key.
func (r *Report) Value(key string) (Value, bool) {
	for _, value := range r.Values {
		if value.Key == key && key != "" {
			return value, true
		}
	}
	return Value{}, false
}

// Warning finds the first warning with the code.
func (r *Report) Warning(code string) (Warning, bool) {
	for _, warning := range r.Warnings {
		if warning.Code == code {
			return warning, true
		}
	}
	return Warning{}, false
}

// Headline returns the values that stand under the verdict.
func (r *Report) Headline() []Value {
	var shown []Value
	for _, value := range r.Values {
		if value.Label != "" {
			shown = append(shown, value)
		}
	}
	return shown
}
