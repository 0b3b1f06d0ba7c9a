package report

import (
	"regexp"
	"slices"
	"strings"
)

// Markdown lays the document out for a pull request, under a heading of the given level. Links start with base.
func (d Document) Markdown(level int, base string) string {
	heading := strings.Repeat("#", level)
	paragraphs := []string{heading + " " + markdownProse(d.Verdict)}
	if d.Detail != "" {
		paragraphs = append(paragraphs, markdownProse(d.Detail))
	}
	paragraphs = append(paragraphs, d.inputsMarkdown()...)
	values := Part{Header: []string{"result", "value", "known", "note"}, Words: []bool{true, false, true, true}}
	for _, value := range d.Values {
		values.Rows = append(values.Rows, []string{value.Label, value.Text, string(value.Known), value.Note})
	}
	if values.Rows != nil {
		paragraphs = append(paragraphs, values.markdown())
	}
	for _, warning := range d.Warnings {
		text := "> **" + EscapeMarkdown(strings.TrimSpace("Warning: "+warning.Title)) + "** " + markdownProse(warning.Message)
		if warning.FixLink != "" {
			text += " " + markdownLink(warning.Fix, base+warning.FixLink)
		}
		paragraphs = append(paragraphs, text)
	}
	for _, section := range d.Sections {
		if section.Folded {
			continue
		}
		if section.Title != "" {
			paragraphs = append(paragraphs, heading+"# "+EscapeMarkdown(section.Title))
		}
		if section.Hint != "" {
			paragraphs = append(paragraphs, "*"+EscapeMarkdown(section.Hint)+"*")
		}
		for _, part := range firstTabs(section.Parts) {
			paragraphs = append(paragraphs, part.markdown())
		}
	}
	return strings.Join(append(paragraphs, markdownLink("Open in Ulpscope", base+d.Link)), "\n\n") + "\n"
}

// inputsMarkdown gives the short inputs as one line, and each of several lines as a block.
func (d Document) inputsMarkdown() []string {
	var short, blocks []string
	for _, input := range d.Inputs {
		if strings.Contains(input.Text, "\n") {
			blocks = append(blocks, EscapeMarkdown(input.Label)+":", Part{Kind: "listing", Text: input.Text}.markdown())
		} else {
			short = append(short, EscapeMarkdown(input.Label+": "+input.Text))
		}
	}
	if short == nil {
		return blocks
	}
	return append([]string{"**Inputs.** " + strings.Join(short, " · ")}, blocks...)
}

func (p Part) markdown() string {
	switch p.Kind {
	case "prose", "note":
		return markdownProse(p.Text)
	case "picture":
		return "Chart: " + EscapeMarkdown(p.Text)
	case "listing", "code":
		fence := "```"
		for strings.Contains(p.Text, fence) {
			fence += "`"
		}
		return fence + notLetters.ReplaceAllString(p.Language, "") + "\n" + Printable(strings.TrimRight(p.Text, "\n")) + "\n" + fence
	}
	width := max(len(p.Header), len(p.Words))
	line := func(cells []string) string {
		escaped := make([]string, width)
		for i, cell := range cells[:min(len(cells), width)] {
			escaped[i] = markdownProse(cell)
		}
		return "| " + strings.Join(escaped, " | ") + " |"
	}
	alignment := slices.Repeat([]string{"--:"}, width)
	for i := range alignment {
		if p.IsWords(i) {
			alignment[i] = "---"
		}
	}
	lines := []string{line(p.Header), "|" + strings.Join(alignment, "|") + "|"}
	for _, row := range p.Rows {
		lines = append(lines, line(row))
	}
	return strings.TrimSpace(strings.Join(lines, "\n") + "\n\n" + EscapeMarkdown(p.Label))
}

var (
	notLetters     = regexp.MustCompile(`[^a-z]`)
	markdownMarker = regexp.MustCompile(`^(\d*)([-+=]|[.)](?: |$))`)
	markdownText   = strings.NewReplacer(
		"&", "&amp;", "<", "&lt;", ">", "&gt;", "\n", " ", "\t", " ", `\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`,
		"(", `\(`, "|", `\|`, "#", `\#`, "~", `\~`, "$", `\$`, "@", `\@`, "://", `\://`)
	markdownAddress = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E", "\n", "%0A")
)

// EscapeMarkdown makes text one line that reads as itself wherever it stands.
func EscapeMarkdown(text string) string { return escapePrintable(Printable(text)) }

func escapePrintable(text string) string {
	escaped := markdownText.Replace(strings.TrimSpace(text))
	if !strings.Contains(text, "](") { // a bracket can only finish a link
		escaped = strings.ReplaceAll(escaped, `\(`, "(")
	}
	return markdownMarker.ReplaceAllString(escaped, `$1\$2`)
}

func markdownLink(label, address string) string {
	return "[" + EscapeMarkdown(label) + "](" + markdownAddress.Replace(address) + ")"
}

// inertCode is code that reads the same inside a table or a quotation, and to a renderer that knows no code spans.
var inertCode = regexp.MustCompile("`[^`<\\[|\\\\\n]+`")

// markdownProse is EscapeMarkdown for text whose `backticks` set code.
func markdownProse(text string) string {
	const mark = "\x00" // stands for a span while the rest is escaped; Printable leaves none in the text
	text = Printable(text)
	spans := inertCode.FindAllString(text, -1)
	escaped := escapePrintable(inertCode.ReplaceAllString(text, mark))
	for _, span := range spans {
		escaped = strings.Replace(escaped, mark, span, 1)
	}
	return escaped
}

var listItem = regexp.MustCompile(`^\s*([-*+•]|\d{1,9}[.)])\s+(.*)`)

// NotesMarkdown keeps the lines, lists and code of someone's notes, and lets nothing else act as markup.
func NotesMarkdown(notes string) string {
	var out strings.Builder
	inList := false
	for line := range strings.Lines(notes) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		item := listItem.FindStringSubmatch(line)
		if item == nil || !inList {
			out.WriteString("\n")
		}
		inList = item != nil
		if inList {
			out.WriteString(strings.Replace(item[1], "•", "-", 1) + " ")
			line = item[2]
		}
		out.WriteString(markdownProse(line) + "\n")
	}
	return strings.TrimSpace(out.String())
}
