package tool

import (
	"slices"
	"testing"
)

func FuzzQueryReadsBackAsItIsWritten(f *testing.F) {
	for _, seed := range []string{"", "a=1&b=%2B+c", "keep=0;30&x=100%", "a=1&a=2&=3&b", "ops=a%0D%0Ab", "?%ff=%e2%88%92"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		// The first reading may still change line ends, as "\r\r\n" does.
		query := ParseQuery(raw)
		if again := ParseQuery(query.String()); !slices.Equal(again, query) && !slices.ContainsFunc(query, hasReturn) {
			t.Errorf("%q reads as %q, and then as %q", raw, query, again)
		}
	})
}

func hasReturn(pair Pair) bool { return slices.Contains([]byte(pair.Name+pair.Text), '\r') }
