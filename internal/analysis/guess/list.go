package guess

import (
	"context"
	"regexp"
	"slices"

	"ulpscope/internal/analysis/recorded"
	"ulpscope/internal/table"
)

// fewestListed is more numbers than any vector has.
const fewestListed = 5

var someLetter = regexp.MustCompile(`\p{L}`)

// asList reads a list, a printed array, cells from a spreadsheet or lines of a log as recorded values.
func asList(text string) []Reading {
	if hexPairs.MatchString(text) && notDecimal.MatchString(text) {
		return nil
	}
	pasted := recorded.Pasted(text)
	t, err := table.Read(context.Background(), pasted.FS, pasted.Main, table.Options{})
	if err != nil {
		return nil
	}
	// Among words, numbers must fill one column: a few here and there are code or prose.
	columns := t.Numeric()
	isSeries := func(c *table.Column) bool { return c.Numbers >= fewestListed && t.Check(c) == nil }
	isGrid := !someLetter.MatchString(text) && len(t.Skipped) == 0 && t.Rows*len(columns) >= fewestListed
	if !isGrid && !slices.ContainsFunc(columns, isSeries) {
		return nil
	}
	return reading("recorded values", "pick", "pasted", text)
}
