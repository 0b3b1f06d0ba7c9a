package templates

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"ulpscope/internal/report"
)

type term struct{ word, meaning string }

// glossary is the jargon that explains itself, at its first use in a result.
var glossary = []term{
	{"ULP", "Unit in the last place: the gap from a float to the next one up."},
	{"RMS", "Root mean square: an average that gives large errors more weight."},
	{"MTU", "Maximum transmission unit: the largest packet that crosses a network in one piece."},
	{"FMA", "Fused multiply-add: a × b + c with one rounding, not two."},
	{"NaN", "Not a number: the result of an operation with no answer, such as 0 / 0."},
	{"LEB128", "A varint layout: seven bits of the number in each byte, and one bit that says whether more follow."},
	{"absorption", "A small number added to a large one rounds away, and the large one does not change."},
	{"binade", "The floats from one power of two up to the next. They are evenly spaced."},
	{"cancellation", "Subtracting nearly equal numbers leaves mostly their earlier rounding errors."},
	{"codec", "A rule that turns a value into a small whole number, its code, and back."},
	{"compensated summation", "Keeping what each addition rounded away, and adding it back in the next (Kahan's method)."},
	{"datagram", "One UDP packet, headers included."},
	{"floating origin", "Shifting the whole world now and then, so that the player stays near zero."},
	{"octahedral", "A way to store a direction in two numbers, by unfolding the sphere into a square."},
	{"opcode", "The small number at the start of a message that says what kind it is."},
	{"pivot", "The point that an object turns and scales about."},
	{"quaternion", "Four numbers of unit length that stand for a rotation."},
	{"significand", "A float's digits, which its exponent scales. Also called the mantissa."},
	{"smallest-three", "Sending a quaternion's three smallest components, and rebuilding the fourth from its unit length."},
	{"snorm", "A signed whole number that stands for a value from −1 to 1."},
	{"sticky bit", "One bit that records whether anything but zeros was shifted out."},
	{"subnormal", "A float nearer zero than the smallest normal one. It has fewer digits."},
	{"unorm", "An unsigned whole number that stands for a value from 0 to 1."},
	{"varint", "A whole number sent in as few bytes as its size needs."},
	{"witness", "An input that really reaches the worst error."},
	{"z-fighting", "Flicker where two surfaces are too close for the depth buffer to tell apart."},
	{"zero point", "The code that stands for exactly zero."},
	{"zigzag", "Numbering 0, −1, 1, −2, 2… as 0, 1, 2, 3, 4…, so that small negative numbers stay small."},
}

// knownMeanings explains the badges. Exact figures need none.
var knownMeanings = map[report.Known]string{
	report.Proved:   "Proved: true for every input in range, not just for a sample.",
	report.Bounded:  "Bounded by analysis: no input is worse, though none may be quite this bad.",
	report.Found:    "Found by search or sampling: a worse input may exist.",
	report.Modelled: "Modelled: true under the assumptions stated on this page.",
}

// knownLabels spell out the two badges that mean nothing as one word.
var knownLabels = map[report.Known]string{report.Bounded: "safe limit", report.Found: "found by search"}

type explainedKey struct{}

// withGlossary starts a stretch of page in which each term is explained once.
func withGlossary(ctx context.Context) context.Context {
	return context.WithValue(ctx, explainedKey{}, map[string]bool{})
}

// run is a stretch of text: plain, code, or a term with its meaning.
type run struct {
	text, meaning string
	code          bool
}

// codeRuns splits text at pairs of backticks.
func codeRuns(text string) []run {
	if strings.Count(text, "`")%2 != 0 {
		return []run{{text: text}}
	}
	var runs []run
	for i, part := range strings.Split(text, "`") {
		runs = append(runs, run{text: part, code: i%2 == 1})
	}
	return runs
}

func glossedRuns(ctx context.Context, text string) []run {
	explained, ok := ctx.Value(explainedKey{}).(map[string]bool)
	if !ok {
		explained = map[string]bool{}
	}
	var runs []run
	for _, r := range codeRuns(text) {
		if r.code {
			runs = append(runs, r)
		} else {
			runs = appendGlossed(runs, r.text, explained)
		}
	}
	return runs
}

func appendGlossed(runs []run, text string, explained map[string]bool) []run {
	for _, t := range glossary {
		if start, end := findWord(text, t.word); start >= 0 && !explained[t.word] {
			explained[t.word] = true
			runs = append(appendGlossed(runs, text[:start], explained), run{text: text[start:end], meaning: t.meaning})
			return appendGlossed(runs, text[end:], explained)
		}
	}
	return append(runs, run{text: text})
}

// findWord finds a word, capitalised or plural too, and returns -1 if it is only part of another.
func findWord(text, word string) (start, end int) {
	tail := strings.Index(text, word[1:])
	if tail < 1 || !strings.EqualFold(text[tail-1:tail], word[:1]) {
		return -1, -1
	}
	start, end = tail-1, tail-1+len(word)
	if strings.HasPrefix(text[end:], "s") {
		end++
	}
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	if unicode.IsLetter(before) || unicode.IsLetter(after) || before == '-' || after == '-' {
		return -1, -1
	}
	return start, end
}
