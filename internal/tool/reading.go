package tool

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// Annotate returns a copy of a tool's report with its link and inputs, and with warnings about how those were read.
// A cached report serves every query that spells out to the same link, so this is done for each request.
func (a Args) Annotate(result *report.Report) *report.Report {
	annotated := *result
	annotated.Tool = a.Tool.Name
	annotated.Link = a.Link()
	annotated.Params = map[string]string{}
	for _, pair := range a.Query() {
		annotated.Params[pair.Name] = pair.Text
	}
	annotated.Inputs = a.inputs
	annotated.Warnings = slices.Concat(a.noteWarnings(), a.unknownWarning(), a.ignoredWarning(), result.Warnings)
	return &annotated
}

// inputs lists the parameters as the form shows them, for a reader who has no form.
func (a Args) inputs() []report.Parameter {
	var inputs []report.Parameter
	for _, pair := range a.Query() {
		param := a.Tool.Param(pair.Name)
		unticked := param.Kind.Control == Checkbox && !a.Bool(pair.Name)
		if param.Label == "" || unticked {
			continue
		}
		inputs = append(inputs, report.Parameter{Label: param.Label, Text: param.Kind.spelledOut(pair.Text)})
	}
	return inputs
}

// spelledOut gives a choice by its label, and by the name that a link uses where the label does not hold that.
func (k Kind) spelledOut(text string) string {
	i := slices.IndexFunc(k.Options, func(option Option) bool { return option.Value == text })
	if i < 0 {
		return text
	}
	label := cmp.Or(k.Options[i].Label, text)
	if strings.Contains(strings.ToLower(label), text) {
		return label
	}
	return label + " (" + text + ")"
}

// noteWarnings passes on what the number reader was unsure of, with the other reading as the fix.
func (a Args) noteWarnings() []report.Warning {
	const mostEach = 3
	var warnings []report.Warning
	for _, param := range a.Tool.Params {
		e := a.entry(param.Name)
		notes := slices.Compact(slices.Clone(e.notes))
		for _, note := range notes[:min(len(notes), mostEach)] {
			warning := report.Warning{Code: note.Code, Title: fmt.Sprintf("Check %s.", param.Name), Message: note.Message}
			if note.New != "" && strings.Contains(e.text, note.Old) {
				reworded := strings.ReplaceAll(e.text, note.Old, note.New)
				warning.Fix = report.Link{Label: "Use " + note.New, URL: a.With(param.Name, reworded)}
			}
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

func (a Args) unknownWarning() []report.Warning {
	const mostNamed = 5
	var unknown []string
	for _, pair := range a.given {
		if a.Tool.Param(pair.Name) == nil && len(unknown) < mostNamed {
			unknown = append(unknown, number.Quote(pair.Name))
		}
	}
	return a.warnOfUnused("unknown-param", unknown, "Ignored %s.")
}

// ignoredWarning names what was given but plays no part with the chosen codec, model or view.
// A parameter at its default says nothing that could be lost.
func (a Args) ignoredWarning() []report.Warning {
	var ignored []string
	for _, pair := range a.given {
		param := a.Tool.Param(pair.Name)
		if param != nil && !a.Applies(pair.Name) && !strings.EqualFold(pair.Text, param.Default) {
			ignored = append(ignored, pair.Name)
		}
	}
	return a.warnOfUnused("param-ignored", ignored, "Ignored %s: not used with these settings.")
}

func (a Args) warnOfUnused(code string, names []string, title string) []report.Warning {
	if names == nil {
		return nil
	}
	var taken []string
	for _, param := range a.Tool.Params {
		if a.Applies(param.Name) && param.Place&Hidden == 0 {
			taken = append(taken, param.Name)
		}
	}
	return []report.Warning{{
		Code:    code,
		Title:   fmt.Sprintf(title, show.List(names, "and")),
		Message: fmt.Sprintf("Here, %s takes %s.", a.Tool.Name, show.List(taken, "and")),
		Fix:     report.Link{Label: "Drop it from the link", URL: a.Link()},
	}}
}

// Tidied returns the arguments as if those that do not apply had not been given. A form still holds the
// fields of the old codec when a new one is chosen, and that is nothing to warn of.
func (a Args) Tidied() Args {
	a.given = a.applying()
	return a
}

// applying returns what was given, less the parameters that do not apply.
func (a Args) applying() Query {
	return slices.DeleteFunc(slices.Clone(a.given), func(pair Pair) bool {
		param := a.Tool.Param(pair.Name)
		return param != nil && !a.applies(param)
	})
}
