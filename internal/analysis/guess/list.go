package guess

import (
	"context"
	"slices"

	"ulpscope/internal/analysis/recorded"
	"ulpscope/internal/table"
)

// fewestListed is more numbers than any vector has.
const fewestListed = 5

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
	isSeries := func(c *table.Column) bool { return c.Numbers >= fewestListed && t.Check(c) == nil }
	if !slices.ContainsFunc(t.Numeric(), isSeries) {
		return nil
	}
	return reading("recorded values", "pick", "pasted", text)
}
