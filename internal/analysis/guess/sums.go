package guess

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/analysis/floats"
	"ulpscope/internal/expr"
	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/tool"
)

// accents are what gives a sum's language away, in the order that they are looked for.
var accents = []struct {
	language *expr.Language
	mark     *regexp.Regexp
}{
	{expr.JavaScript, regexp.MustCompile(`Math\.|Number\.|[=!]==`)},
	{expr.Python, regexp.MustCompile(`math\.|\*\*|//`)},
	{expr.C, floatSuffix},
}

var floatSuffix = regexp.MustCompile(`[0-9.][fF]\b`)

// longestTried is the length of sum up to which each language is asked for its answer.
const longestTried = 120

// asSum reads arithmetic on numbers. It is likely unless the text is also one plain number, such as 1/3.
func asSum(text string) (likely, possible []Reading) {
	var programs []*expr.Program
	for _, l := range likeliestFirst(text) {
		if p, err := l.Parse(text); err == nil {
			programs = append(programs, p)
		}
	}
	_, notNumber := number.Parse(text)
	if programs == nil || notNumber == nil && !strings.ContainsAny(text, "/^*") {
		return nil, nil
	}

	// Another language is worth offering only if it gives another answer.
	var readings []Reading
	var answers []string
	for _, p := range programs {
		if answer, ok := answerOf(p); ok && !slices.Contains(answers, answer) {
			answers = append(answers, answer)
			readings = append(readings, sumIn(p))
		}
	}
	if readings == nil {
		readings = []Reading{sumIn(programs[0])}
	}
	if notNumber == nil && !strings.Contains(text, ".") && !strings.Contains(text, "**") {
		return nil, readings[:1]
	}
	return readings, nil
}

func likeliestFirst(text string) []*expr.Language {
	order := []*expr.Language{expr.Plain, expr.Python, expr.JavaScript, expr.C}
	for _, accent := range accents {
		if accent.mark.MatchString(text) {
			others := slices.DeleteFunc(order, func(l *expr.Language) bool { return l == accent.language })
			return append([]*expr.Language{accent.language}, others...)
		}
	}
	return order
}

// plainFormat is f64, in which scripts compute, unless the numbers are marked as floats, as C# and Java mark 1f.
func plainFormat(p *expr.Program) ieee.Format {
	if floatSuffix.MatchString(p.Source) {
		return ieee.F32
	}
	return ieee.F64
}

func sumIn(p *expr.Program) Reading {
	if p.Language != expr.Plain {
		return Reading{Label: "a sum in " + p.Language.Label, Link: floats.CalcLink(p.Source, p.Language)}
	}
	format := plainFormat(p).Name
	return Reading{Label: "a sum in " + format, Link: tool.Link("calc", "expr", p.Source, "format", format)}
}

// answerOf is a program's answer in a form to compare, and false if it has none or is too long to try.
func answerOf(p *expr.Program) (string, bool) {
	if len(p.Source) > longestTried {
		return "", false
	}
	run, err := p.Run(context.Background(), expr.Machine{Format: plainFormat(p)})
	switch {
	case err != nil:
		return "", false
	case p.Comparison != "":
		return fmt.Sprint(run.Holds), true
	}
	answer := run.Answer.Real()
	return fmt.Sprint(answer.Class, answer.Rat()), true
}
