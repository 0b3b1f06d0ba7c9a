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
	Link     string    `json:"link"`
	Verdict  string    `json:"verdict"`
	Detail   string    `json:"detail,omitempty"`
	Stats    []Stat    `json:"stats,omitempty"`
	Warnings []Caution `json:"warnings,omitempty"`
	Chapters []Chapter `json:"sections,omitempty"`
}

// Stat is a headline Value.
type Stat struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	Note  string `json:"note,omitempty"`
	Known Known  `json:"known,omitempty"`
	Tone  Tone   `json:"tone,omitempty"`
}

// Caution is a Warning.
type Caution struct {
	Title   string `json:"title,omitempty"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
	FixLink string `json:"fix_link,omitempty"`
}

// Chapter is a Section.
type Chapter struct {
	Title  string `json:"title"`
	Half   bool   `json:"half,omitempty"`
	Folded bool   `json:"folded,omitempty"`
	Parts  []Part `json:"parts"`
}

// Part is a Block, reduced to one of a few kinds.
type Part struct {
	Kind      string     `json:"kind"`         // prose, note, listing, code, table or picture
	ID        string     `json:"id,omitempty"` // of a picture, or of a table that is in the result
	Text      string     `json:"text,omitempty"`
	Label     string     `json:"label,omitempty"`
	Language  string     `json:"language,omitempty"`
	Header    []string   `json:"header,omitempty"`
	Words     []bool     `json:"words,omitempty"`
	Rows      [][]string `json:"rows,omitempty"`
	SVG       string     `json:"svg,omitempty"`
	NarrowSVG string     `json:"narrow_svg,omitempty"`
}

// Painter turns a figure into stand-alone SVG for a wide page and for a phone.
type Painter func(figure Figure, half bool) (wide, narrow string)

// Document flattens the report. With a nil paint, pictures are only described.
func (r *Report) Document(paint Painter) Document {
	doc := Document{Link: r.Link, Verdict: r.Verdict, Detail: r.Detail}
	for _, value := range r.Headline() {
		doc.Stats = append(doc.Stats, Stat{value.Label, value.String(), value.Note, value.Known, value.Tone})
	}
	for _, warning := range r.Warnings {
		doc.Warnings = append(doc.Warnings, Caution{warning.Title, warning.Message, warning.Fix.Label, warning.Fix.URL})
	}
	for _, section := range PairHalves(r.Sections) {
		chapter := Chapter{Title: section.Title, Half: section.Half, Folded: section.Folded}
		for i, block := range section.Blocks() {
			if figure, ok := block.(Figure); ok {
				part := Part{Kind: "picture", ID: section.ChartID(i), Text: figure.Alt()}
				if paint != nil {
					part.SVG, part.NarrowSVG = paint(figure, section.Half)
				}
				chapter.Parts = append(chapter.Parts, part)
			} else {
				chapter.Parts = append(chapter.Parts, flatten(block)...)
			}
		}
		if chapter.Parts != nil {
			doc.Chapters = append(doc.Chapters, chapter)
		}
	}
	return doc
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
		var parts []Part
		for _, snippet := range block {
			parts = append(parts, Part{Kind: "code", Text: snippet.Source(), Label: snippet.Label, Language: snippet.Language})
		}
		return parts
	}
	return nil
}

func (t *Table) part() Part {
	part := Part{Kind: "table", ID: t.ID}
	shown := t.Shown()
	for _, i := range shown {
		part.Header, part.Words = append(part.Header, t.Columns[i].Label), append(part.Words, t.Columns[i].Words)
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
