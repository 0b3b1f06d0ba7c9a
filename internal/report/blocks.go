package report

import "slices"

// Prose is a paragraph of plain text. `Backticks` set code in it.
type Prose string

// Note is small print: assumptions, sources, caveats. `Backticks` set code in it.
type Note string

// Facts are labelled lines.
type Facts []Fact

// Fact is one labelled line.
type Fact struct {
	Label string
	Text  string
	Note  string
	Words bool // Text is prose, not a number
	Tone  Tone
	Link  string
	// Edit makes Text a field: typing in it opens Link (or the current page) with this parameter set.
	Edit string
}

// Steps are the stages of a calculation, shown as a chain.
type Steps []Step

// Step is one stage.
type Step struct {
	Label   string // "Scale"
	Working string // "0.9933 × 125"
	Result  string // "124.17"
	Tone    Tone
}

// Listing is work done on paper: lines of monospace text, whose columns line up.
type Listing []Line

// Line is a line of a Listing.
type Line []Span

// Span is a run of text in one tone.
type Span struct {
	Text string
	Tone Tone
}

// Bits is a bit pattern in labelled groups, most significant first.
type Bits struct {
	Groups []BitGroup
	// Edit makes the bits toggle by click, drag and keyboard: this parameter is set to 0b and all the groups' bits.
	Edit string
}

// BitGroup is one field of a pattern.
type BitGroup struct {
	Label string
	Bits  string // zeros and ones
	Note  string
	Tone  Tone
}

// Code is source text to copy, in one or more tabs.
type Code []Snippet

// Snippet is one tab of Code.
type Snippet struct {
	Label    string // "C#"
	Language string // "csharp"
	Text     string
	// Load stands in for Text, and is called only for the tab that is shown. Wrap it in sync.OnceValue.
	Load func() string

	FileName string // to download it as: "turn.cs"
	Usage    Lazy   // a few lines that call it, shown below it
	Refusal  Lazy   // why this language has no code here, if it has none
	Link     string // opens this tab; without links, every tab is sent and the browser switches them
	Open     bool   // the tab that is shown, if not the first
}

// Source returns the snippet's text.
func (s Snippet) Source() string {
	if s.Load != nil {
		return s.Load()
	}
	return s.Text
}

// IsGenerated tells a result's own code, which has a tab for each language, from an example or a cure.
func (s Snippet) IsGenerated() bool { return s.Link != "" }

// Shown returns the index of the open tab.
func (c Code) Shown() int {
	return max(0, slices.IndexFunc(c, func(s Snippet) bool { return s.Open }))
}

// Choices are links in a row. They look like tabs if one is Current, and like buttons otherwise.
type Choices []Link

// Kind implements Block.
func (Prose) Kind() string   { return "prose" }
func (Note) Kind() string    { return "note" }
func (Facts) Kind() string   { return "facts" }
func (Steps) Kind() string   { return "steps" }
func (Listing) Kind() string { return "listing" }
func (Bits) Kind() string    { return "bits" }
func (Code) Kind() string    { return "code" }
func (Choices) Kind() string { return "choices" }
