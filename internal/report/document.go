package report

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Document is a report as it reads on paper: text, tables and pictures, with nothing left to compute or click.
// Saved reports hold it, so its JSON is part of their format.
type Document struct {
	Link     string            `json:"link"`
	Verdict  string            `json:"verdict"`
	Detail   string            `json:"detail,omitempty"`
	Inputs   []Parameter       `json:"inputs,omitempty"`
	Values   []DocumentValue   `json:"stats,omitempty"`
	Warnings []DocumentWarning `json:"warnings,omitempty"`
	Sections []DocumentSection `json:"sections,omitempty"`
}

// Parameter is one input, as the form shows it.
type Parameter struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// DocumentValue is a headline Value in a Document.
type DocumentValue struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	Note  string `json:"note,omitempty"`
	Known Known  `json:"known,omitempty"`
	Tone  Tone   `json:"tone,omitempty"`
}

// Printed returns the value as a Document holds it.
func (v Value) Printed() DocumentValue {
	return DocumentValue{Label: v.Label, Text: v.String(), Note: v.Note, Known: v.Known, Tone: v.Tone}
}

// DocumentWarning is a Warning in a Document.
type DocumentWarning struct {
	Title   string `json:"title,omitempty"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
	FixLink string `json:"fix_link,omitempty"`
}

// DocumentSection is a Section in a Document.
type DocumentSection struct {
	Title  string `json:"title"`
	Hint   string `json:"hint,omitempty"`
	Half   bool   `json:"half,omitempty"`
	Folded bool   `json:"folded,omitempty"`
	Parts  []Part `json:"parts"`
}

// Part is a Block, reduced to one of a few kinds.
type Part struct {
	Kind     string `json:"kind"`         // prose, note, listing, code, table or picture
	ID       string `json:"id,omitempty"` // of a picture, or of a table that is in the result
	Text     string `json:"text,omitempty"`
	Label    string `json:"label,omitempty"`
	Language string `json:"language,omitempty"`
	// IsGenerated marks a result's code that an output of its language gives. A saved report has no such output.
	IsGenerated bool       `json:"-"`
	Header      []string   `json:"header,omitempty"`
	Words       []bool     `json:"words,omitempty"`
	Rows        [][]string `json:"rows,omitempty"`
	SVG         string     `json:"svg,omitempty"`
	NarrowSVG   string     `json:"narrow_svg,omitempty"`
}

// Painter turns a figure into stand-alone SVG for a wide page and for a phone.
type Painter func(figure Figure, half bool) (wide, narrow string)

// Document flattens the report. With a nil paint, pictures are only described.
func (r *Report) Document(paint Painter) Document {
	doc := Document{Link: r.Link, Verdict: r.Verdict, Detail: r.Detail}
	if r.Inputs != nil {
		doc.Inputs = r.Inputs()
	}
	for _, value := range r.Headline() {
		doc.Values = append(doc.Values, value.Printed())
	}
	for _, warning := range r.Warnings {
		doc.Warnings = append(doc.Warnings, DocumentWarning{warning.Title, warning.Message, warning.Fix.Label, warning.Fix.URL})
	}
	for _, section := range PairHalves(r.Sections) {
		if printed := section.printed(paint); printed.Parts != nil {
			doc.Sections = append(doc.Sections, printed)
		}
	}
	return doc
}

func (s Section) printed(paint Painter) DocumentSection {
	printed := DocumentSection{Title: s.Title, Hint: s.Hint, Half: s.Half, Folded: s.Folded}
	for i, block := range s.Blocks() {
		figure, isFigure := block.(Figure)
		if !isFigure {
			printed.Parts = append(printed.Parts, flatten(block)...)
			continue
		}
		part := Part{Kind: "picture", ID: s.ChartID(i), Text: figure.Alt()}
		if paint != nil {
			part.SVG, part.NarrowSVG = paint(figure, s.Half)
		}
		printed.Parts = append(printed.Parts, part)
	}
	return printed
}

// PairHalves returns the sections that people see, with any Half that has no partner made whole.
func PairHalves(sections []Section) []Section {
	paired := slices.DeleteFunc(slices.Clone(sections), func(s Section) bool { return s.Hidden })
	for i := 0; i < len(paired); i++ {
		if paired[i].Half && i+1 < len(paired) && paired[i+1].Half {
			i++
		} else {
			paired[i].Half = false
		}
	}
	return paired
}

func flatten(block Block) []Part {
	switch block := block.(type) {
	case Prose:
		return []Part{{Kind: "prose", Text: string(block)}}
	case Note:
		return []Part{{Kind: "note", Text: string(block)}}
	case *Table:
		return []Part{block.part()}
	case Facts:
		part := Part{Kind: "table", Words: []bool{true, true, true}}
		for _, fact := range block {
			part.Rows = append(part.Rows, []string{fact.Label, fact.Text, fact.Note})
		}
		return []Part{part}
	case Steps:
		part := Part{Kind: "table", Words: []bool{true, true, false}}
		for _, step := range block {
			part.Rows = append(part.Rows, []string{step.Label, step.Working, step.Result})
		}
		return []Part{part}
	case Listing:
		return []Part{{Kind: "listing", Text: block.text()}}
	case Bits:
		return []Part{{Kind: "listing", Text: block.text()}}
	case Code:
		return block.parts()
	}
	return nil
}

// parts puts the open tab first, since that is the one that shows on paper.
func (c Code) parts() []Part {
	var parts []Part
	for i, snippet := range c {
		part := Part{Kind: "code", Text: snippet.Source(), Label: snippet.Label, Language: snippet.Language}
		part.IsGenerated = snippet.IsGenerated()
		switch {
		case snippet.Refusal.String() != "":
		case i == c.Shown():
			parts = slices.Insert(parts, 0, part)
		default:
			parts = append(parts, part)
		}
	}
	return parts
}

func (t *Table) part() Part {
	part := Part{Kind: "table", ID: t.ID}
	shown := t.Shown()
	for _, i := range shown {
		part.Header = append(part.Header, t.Columns[i].Label)
		part.Words = append(part.Words, t.Columns[i].Words)
	}
	for _, row := range t.Rows {
		cells := make([]string, len(shown))
		for j, i := range shown {
			cells[j] = row.Cells[i].String()
		}
		part.Rows = append(part.Rows, cells)
	}
	if t.Pager != nil {
		part.Label = t.Pager.Label
	}
	return part
}

// Shown returns the indices of the columns that people see.
func (t *Table) Shown() []int {
	var shown []int
	for i, column := range t.Columns {
		if column.Label != "" {
			shown = append(shown, i)
		}
	}
	return shown
}

func (l Listing) text() string {
	lines := make([]string, len(l))
	for i, line := range l {
		for _, span := range line {
			lines[i] += span.Text
		}
	}
	return strings.Join(lines, "\n")
}

func (b Bits) text() string {
	widest := 0
	for _, group := range b.Groups {
		widest = max(widest, utf8.RuneCountInString(group.Label))
	}
	lines := make([]string, len(b.Groups))
	for i, group := range b.Groups {
		lines[i] = strings.TrimSpace(pad(cmp.Or(group.Label, "bits"), widest, true) + "  " + cmp.Or(group.Bits, "-") + "  " + group.Note)
	}
	return strings.Join(lines, "\n")
}

func pad(text string, width int, left bool) string {
	fill := strings.Repeat(" ", max(width-utf8.RuneCountInString(text), 0))
	if left {
		return text + fill
	}
	return fill + text
}
