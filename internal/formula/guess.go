package formula

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/elementary/rounded"
)

var timeName = regexp.MustCompile(`(?i)time|elapsed|^seconds$|^clock$`)

// believable gives ranges by what inputs are called. The first that fits counts; a size of zero fits any.
var believable = []struct {
	name *regexp.Regexp
	size int
	text string
}{
	{regexp.MustCompile(`(?i)^dt$|delta`), 1, "0.004..0.05"},
	{timeName, 0, "0..1h"},
	{regexp.MustCompile(`(?i)resolution|screensize|viewport`), 2, "(1920, 1080)"},
	{regexp.MustCompile(`(?i)resolution|screensize|viewport`), 3, "(1920, 1080, 1)"},
	{regexp.MustCompile(`(?i)fragcoord|pixel`), 0, "0.5..1920"},
	{regexp.MustCompile(`(?i)uv|texcoord|^st$|colou?r|^col$|rgb|albedo|texel|alpha|metal`), 0, "0..1"},
	{regexp.MustCompile(`(?i)^[nlvh](o|dot)[nlvh]$|^cos|^f0$`), 0, "0..1"},
	{regexp.MustCompile(`(?i)rough`), 1, "0.05..1"},
	{regexp.MustCompile(`(?i)^[nlhdi]$|norm|dir|^rd$|axis|tangent|forward|^up$`), 3, "unit3"},
	{regexp.MustCompile(`(?i)^q\d?$|quat|rot`), 4, "unit4"},
	{regexp.MustCompile(`(?i)angle|theta|phi|yaw|pitch|roll`), 1, "-3.14159..3.14159"},
	{regexp.MustCompile(`(?i)^t$|weight|blend|amount`), 1, "0..1"},
	{regexp.MustCompile(`(?i)^lat(itude)?[\d_]?$`), 1, "-1.5..1.5"},
	{regexp.MustCompile(`(?i)^(lon|lng|longitude)[\d_]?$`), 1, "-3.14159..3.14159"},
	{regexp.MustCompile(`(?i)^eta$`), 1, "0.5..1.5"},
	{regexp.MustCompile(`(?i)^z?_?near`), 1, "0.1"},
	{regexp.MustCompile(`(?i)^z?_?far`), 1, "1000"},
	{regexp.MustCompile(`(?i)depth`), 1, "0..1"},
	{regexp.MustCompile(`(?i)radius|speed|scale|freq`), 1, "0.1..10"},
	{regexp.MustCompile(`(?i)pos|^p\d?$|^ro$|origin|cent(er|re)|world|target`), 0, "-1000..1000"},
}

// IsTime reports whether a range counts seconds, going by its unit or its name.
func (r Range) IsTime() bool { return r.Seconds || timeName.MatchString(r.Name) }

// Guess returns a believable range for an input, from its name and from what the program does.
func (p *Program) Guess(input Input) Range {
	text := p.guessText(input)
	ranges, _ := ParseRanges(input.Name+" = "+text, QuietReader)
	if r := ranges[0]; r.Size == 1 && input.Size > 1 && !input.Declared {
		// Only a declared vector repeats a scalar range.
		vector := func(end string) string { return "(" + end + strings.Repeat(", "+end, input.Size-1) + ")" }
		row := fmt.Sprintf("%s = %s..%s", input.Name, vector(r.ends[0]), vector(r.ends[len(r.ends)-1]))
		ranges, _ = ParseRanges(row, QuietReader)
	}
	return ranges[0]
}

func (p *Program) guessText(input Input) string {
	for _, guess := range believable {
		if (guess.size == 0 || guess.size == input.Size) && guess.name.MatchString(lastField(input.Name)) {
			return guess.text
		}
	}
	// Code that takes an arc cosine, a power or one minus something expects directions and shares.
	expectsShares := slices.ContainsFunc(p.Nodes, func(n Node) bool {
		if n.Op == Sub {
			return p.Nodes[n.Args[0]].Stored == 1
		}
		return n.Op == Call && slices.Contains([]rounded.Func{rounded.Asin, rounded.Acos, rounded.Pow, rounded.Exp}, n.Func)
	})
	switch {
	case input.Size > 1 && expectsShares:
		return fmt.Sprint("unit", input.Size)
	case input.Size > 1:
		return "-100..100"
	case expectsShares:
		return "0.001..1"
	}
	return "0.01..100"
}
