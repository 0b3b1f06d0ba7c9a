package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text lays the document out for a terminal. It leaves out pictures, folded sections and all but the first tab of code.
// Links start with base.
func (d Document) Text(base string) string {
	paragraphs := []string{strings.TrimSpace(d.Verdict + "\n" + d.Detail)}
	values := Part{Words: []bool{true, true, true}}
	for _, value := range d.Values {
		values.Rows = append(values.Rows, []string{value.Label, value.Text, strings.Trim(string(value.Known)+", "+value.Note, ", ")})
	}
	if values.Rows != nil {
		paragraphs = append(paragraphs, values.columns())
	}
	for _, warning := range d.Warnings {
		text := "Warning: " + strings.TrimSpace(warning.Title+" "+warning.Message)
		if warning.FixLink != "" {
			text += "\n  " + warning.Fix + ": " + base + warning.FixLink
		}
		paragraphs = append(paragraphs, text)
	}
	for _, section := range d.Sections {
		if body := section.text(); body != "" && !section.Folded {
			paragraphs = append(paragraphs, strings.TrimLeft(section.Title+"\n"+body, "\n"))
		}
	}
	return Printable(strings.Join(append(paragraphs, "Link: "+base+d.Link), "\n\n") + "\n")
}

func (s DocumentSection) text() string {
	var blocks []string
	for _, part := range firstTabs(s.Parts) {
		switch part.Kind {
		case "table":
			blocks = append(blocks, strings.TrimSuffix(part.columns()+"\n  "+part.Label, "\n  "))
		case "code":
			blocks = append(blocks, part.codeText())
		case "prose", "note", "listing":
			blocks = append(blocks, "  "+strings.ReplaceAll(part.Text, "\n", "\n  "))
		}
	}
	return strings.Join(blocks, "\n")
}

// codeText leaves out a long file, which would push the answer off the terminal.
func (p Part) codeText() string {
	const mostLines = 80
	if lines := strings.Count(p.Text, "\n"); lines > mostLines && p.Language != "" && p.IsGenerated {
		return fmt.Sprintf("  %d lines of %s. --output %s prints them.", lines, p.Label, p.Language)
	}
	return strings.TrimRight(p.Text, "\n")
}

// firstTabs keeps the first of each run of code parts.
func firstTabs(parts []Part) []Part {
	var kept []Part
	for i, part := range parts {
		if part.Kind != "code" || i == 0 || parts[i-1].Kind != "code" {
			kept = append(kept, part)
		}
	}
	return kept
}

func (p Part) columns() string {
	const widestPadded = 48 // one long cell should not push its whole column out
	rows := p.Rows
	if p.Header != nil {
		rows = append([][]string{p.Header}, rows...)
	}
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], min(utf8.RuneCountInString(cell), widestPadded))
		}
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		for i, cell := range row {
			lines[r] += "  " + pad(strings.ReplaceAll(cell, "\n", " "), widths[i], p.IsWords(i))
		}
		lines[r] = strings.TrimRight(lines[r], " ")
	}
	return strings.Join(lines, "\n")
}

// IsWords reports whether a table's column holds prose.
func (p Part) IsWords(column int) bool { return column < len(p.Words) && p.Words[column] }

// Printable replaces control characters, so that a name in a file cannot command the terminal.
func Printable(text string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c == '\u00a0' || c == '\u202f':
			return ' '
		case unicode.IsControl(c) && c != '\n' && c != '\t':
			return '\ufffd'
		}
		return c
	}, text)
}
