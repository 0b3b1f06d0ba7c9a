// Package recorded shows how a recording was read, for every tool that takes one.
package recorded

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing/fstest"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/table"
	"ulpscope/internal/tool"
)

// Extensions are what a file chooser offers.
const Extensions = ".csv,.tsv,.txt,.log,.json,.jsonl,.ndjson,.dat,.gz"

// DecimalParam declares the parameter that settles numbers with two readings in a recording.
// sources are the parameters that may hold it.
func DecimalParam(sources ...string) tool.Param {
	return tool.Param{
		Name:  "decimal",
		Label: "Decimal mark",
		Help:  "Settles numbers in the file that have two readings, such as 1,250 and 1.250. The other mark groups thousands.",
		Kind: tool.Choice(
			tool.Option{Value: "auto", Label: "As the file suggests"},
			tool.Option{Value: "point", Label: "Point: 1,250.5"},
			tool.Option{Value: "comma", Label: "Comma: 1.250,5"},
		),
		When:    func(a tool.Args) bool { return slices.ContainsFunc(sources, a.Has) },
		ResetBy: sources,
		Place:   tool.More,
	}
}

var decimalNames = []string{table.GuessDecimal: "auto", table.DecimalPoint: "point", table.DecimalComma: "comma"}

// Decimal reads DecimalParam.
func Decimal(a tool.Args) table.Decimal {
	return table.Decimal(max(0, slices.Index(decimalNames, a.Text("decimal"))))
}

// Pasted makes text into a file, so that it is read as any other recording.
func Pasted(text string) tool.Files {
	const name = "pasted"
	return tool.Files{FS: fstest.MapFS{name: {Data: []byte(text)}}, Main: name}
}

// Blame turns the reader's refusal into one that blames the file's parameter. Any other error passes through.
func Blame(file string, err error) error {
	if refusal, ok := errors.AsType[*table.Error](err); ok {
		return tool.Invalid(file, "%s", refusal.Message)
	}
	return err
}

// Ambiguity warns of a column's second reading, and offers it. doubt is what Table.Doubt gave.
func Ambiguity(a tool.Args, c *table.Column, doubt string) report.Warning {
	text := c.Ambiguous.Text
	other := strings.NewReplacer(",", "", ".", "").Replace(text)
	if c.Other == table.DecimalComma && strings.Contains(text, ",") {
		other = strings.Replace(text, ",", ".", 1)
	}
	return report.Warning{
		Code:    "ambiguous-number",
		Title:   "A number in the file has two readings.",
		Message: doubt,
		Fix:     report.Link{Label: "Read it as " + other, URL: a.With("decimal", decimalNames[c.Other])},
	}
}

// Offers are links to choose a column by, each with its first values.
func Offers(columns []*table.Column, link func(*table.Column) string) (links []report.Link) {
	const most = 24
	for _, c := range columns[:min(len(columns), most)] {
		links = append(links, report.Link{Label: title(c) + ": " + firstValues(c, 3), URL: link(c)})
	}
	return links
}

// ColumnValue names the column that was read, to stand under the verdict.
func ColumnValue(key string, c *table.Column) report.Value {
	note := show.Plural(c.Numbers, "value")
	if c.Unit != "" {
		note += " in " + c.Unit
	}
	if len(c.First) > 0 {
		note += ": " + firstValues(c, 2)
	}
	return report.Value{Key: key, Data: c.Label, Known: report.Exact, Label: "Read from", Text: title(c), Note: note}
}

// title is a column's name, or says which it is if it has none.
func title(c *table.Column) string {
	name := strings.TrimSuffix(strings.TrimPrefix(table.Quote(c.Name), "“"), "”")
	switch place := strings.TrimPrefix(c.Label, "#"); {
	case c.Name == "":
		return "column " + place
	case c.Name != c.Label:
		return fmt.Sprintf("%s (column %s)", name, place)
	}
	return name
}

func firstValues(c *table.Column, most int) string {
	first, separator := c.First[:min(len(c.First), most)], ","
	if strings.Contains(strings.Join(first, ""), ",") {
		separator = ";"
	}
	text := strings.Join(first, separator+" ")
	if c.Numbers+c.Words > len(first) {
		text += separator + "\u00a0…"
	}
	return text
}

// Preview shows how a file was read: its form, what was skipped, and each column's unit and first cells.
// The used columns are marked. If link is not nil, clicking another column of numbers opens that.
func Preview(t *table.Table, used []*table.Column, link func(*table.Column) string) report.Section {
	section := report.Section{ID: "reading", Title: "How the recording was read"}
	if link != nil && len(t.Numeric()) > 1 {
		section.Gesture = "click a column to use it"
	}
	columns := columnTable(t, used, link)
	section.Body = []report.Block{report.Prose(summary(t)), columns}
	if len(t.Skipped) > 0 {
		section.Body = append(section.Body, skipTable(t))
	}
	return section
}

func summary(t *table.Table) string {
	read := fmt.Sprintf("%s, read as %s.", show.Plural(t.Rows, "row"), t.Form)
	if len(t.Skipped) == 0 {
		return read + " Nothing was skipped."
	}
	return read
}

// columnTable puts the used columns first if there are too many to see at a glance.
func columnTable(t *table.Table, used []*table.Column, link func(*table.Column) string) *report.Table {
	const glance, most = 16, 48
	numeric := t.Numeric()
	shown := slices.DeleteFunc(slices.Clone(t.Columns), func(c *table.Column) bool {
		isEmpty := c.Numbers+c.Words == 0 && c.Name == ""
		return isEmpty || len(t.Columns) > glance && !slices.Contains(numeric, c) && !slices.Contains(used, c)
	})
	if len(shown) > glance {
		shown = append(slices.Clone(used), slices.DeleteFunc(shown, func(c *table.Column) bool { return slices.Contains(used, c) })...)
	}
	rows := &report.Table{ID: "file_columns", Columns: []report.Column{
		{Key: "column", Label: "column", Words: true},
		{Key: "unit"},
		{Key: "first", Label: "first cells", Words: true},
		{Key: "used"},
	}}
	if slices.ContainsFunc(shown, func(c *table.Column) bool { return c.Unit != "" }) {
		rows.Columns[1] = report.Column{Key: "unit", Label: "unit", Words: true}
	}
	for _, c := range shown[:min(len(shown), max(most, len(used)))] {
		name, first := report.Cell{Data: c.Label, Text: title(c)}, report.Cell{Data: firstValues(c, len(c.First))}
		if !c.IsNumeric() {
			name.Tone, first.Tone = report.Muted, report.Muted
		}
		isUsed := slices.Contains(used, c)
		row := rows.Add(name, c.Unit, first, isUsed)
		row.Current = isUsed && link != nil
		if link != nil && c.IsNumeric() && !isUsed {
			row.Link = link(c)
		}
	}
	return rows
}

func skipTable(t *table.Table) *report.Table {
	rows := &report.Table{ID: "file_skipped", Columns: []report.Column{
		{Key: "what", Label: "skipped", Words: true},
		{Key: "count"},
		{Key: "line"},
		{Key: "example", Label: "the first of them", Words: true},
	}}
	for _, skip := range t.Skipped {
		what := report.Cell{Data: skip.What, Text: show.Plural(skip.Count, skip.What)}
		example := report.Cell{Data: skip.Example, Text: fmt.Sprintf("line %d: %s", skip.FirstLine, skip.Example), Tone: report.Muted}
		rows.Add(what, skip.Count, skip.FirstLine, example)
	}
	return rows
}
