package guess

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"ulpscope/internal/analysis"
	"ulpscope/internal/tool"
)

var (
	// code has a call, an assignment, or an operator beside a name. A hyphen inside a word is none.
	code = regexp.MustCompile(`\w\(.*\)|=|[A-Za-z_)]\s*[*/+^%]\s*[\w(.-]|[\w)]\s*[*/+^%]\s*[A-Za-z_(]|[\w)] - [\w(]`)
	// prose has words side by side, where code has an operator between them or a type before them.
	prose    = regexp.MustCompile(`^[^;{=]*\b[A-Za-z]+ [A-Za-z]+ [A-Za-z]+\b[^;{=]*$`)
	someWord = regexp.MustCompile(`\p{L}{2}`)
	comment  = regexp.MustCompile(`(?m)//.*$|(?s:/\*.*?\*/)`)
	// arithmetic is digits and operators alone.
	arithmetic = regexp.MustCompile(`^[-0-9.e\s()]*[0-9][-0-9.e\s()]*[+*/^=<>%][-0-9.ef\s()+*/^=<>%]*$`)
)

func asFormula(text string) []Reading {
	bare := comment.ReplaceAllString(text, " ")
	if !code.MatchString(bare) || arithmetic.MatchString(bare) || prose.MatchString(bare) {
		return nil
	}
	return reading("a formula", "formula", "code", text, "guess", "true")
}

// words reads text as a symptom, unless it is code: time * speed is no complaint about time.
func words(text string) []Reading {
	if formula := asFormula(text); formula != nil {
		return formula
	}
	if !someWord.MatchString(text) { // numbers alone are data, though a symptom's label may have some of them
		return nil
	}
	return asSymptom(text)
}

// nearMiss sends a sum or a formula with a mistake in it to the tool that can point at the mistake.
func nearMiss(text string) []Reading {
	if arithmetic.MatchString(text) {
		return reading("a sum", "calc", "expr", text, "format", "f64")
	}
	return asFormula(text)
}

// The worth of a match. One word of a label alone is enough only where nothing else matches.
const (
	labelWord  = 1
	toolName   = 2
	searchWord = 3
)

// asSymptom finds the symptoms and tools that text's words name, the best match first.
func asSymptom(text string) []Reading {
	type match struct {
		Reading
		score int
	}
	typed := stems(text)
	var matches []match
	for _, t := range analysis.Tools {
		named := toolName * max(phraseLength(typed, t.Name), phraseLength(typed, t.Label))
		if named > 0 && len(typed) == 1 {
			named = searchWord + labelWord + 1 // a tool's name alone means the tool
		}
		matches = append(matches, match{Reading{Label: "the question “" + t.Question + "”", Link: "/" + t.Name}, named})
		for i, example := range slices.Concat(t.Symptoms, t.Examples) {
			if i < len(t.Symptoms) || example.Words != nil {
				reading := Reading{Label: "“" + example.Label + "”", Link: t.Link(example.Query), IsExample: true}
				matches = append(matches, match{reading, score(typed, example)})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	var readings []Reading
	for _, m := range matches {
		if 2*m.score > matches[0].score {
			readings = append(readings, m.Reading)
		}
	}
	return readings
}

func score(typed []string, symptom tool.Example) int {
	total := 0
	for _, phrase := range symptom.Words {
		total += searchWord * phraseLength(typed, phrase)
	}
	for _, word := range stems(symptom.Label) {
		if slices.Contains(typed, word) {
			total += labelWord
		}
	}
	return total
}

// phraseLength is the number of words in phrase if all were typed, and otherwise 0.
func phraseLength(typed []string, phrase string) int {
	wanted := stems(phrase)
	if slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(typed, word) }) {
		return 0
	}
	return len(wanted)
}

var commonWords = strings.Fields("a about after an and are as at be but by can do does for from get got has have how i in " +
	"into is it its me my no not of off on only or out so that the there they this to too up what when while why with")

// stems returns text's telling words without their endings, so that shaking finds shake.
func stems(text string) []string {
	var all []string
	separates := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '.' }
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), separates) {
		word = strings.Trim(word, ".")
		if word == "" || slices.Contains(commonWords, word) {
			continue
		}
		for _, ending := range []string{"s", "ing", "ed", "y", "e"} {
			if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) >= 3 {
				word = stem
			}
		}
		all = append(all, word)
	}
	return all
}
