package reference

import (
	"fmt"
	"strings"
	"testing"

	"ulpscope/internal/analysis"
	"ulpscope/internal/testkit"
	"ulpscope/internal/tool"
)

const preface = `# Reference

Every tool's parameters, values, tables, warnings and limits. [api.md](api.md) has what holds for them all.
No parameter is required. On the command line, ` + "`_` is `-`" + `.

Generated from the declarations by ` + "`ULPSCOPE_UPDATE=1 go test ./internal/reference`.\n"

var cell = strings.NewReplacer("|", `\|`, "\n", " ⏎ ")

func manual() string {
	var page strings.Builder
	page.WriteString(preface)
	for _, t := range analysis.Tools {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n| parameter | kind | default | meaning |\n|---|---|---|---|\n", t.Name, t.Summary)
		for _, p := range Describe(t).Params {
			fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", p.Name, p.Kind, asCode(p.Default), cell.Replace(p.Description()))
		}
		writeTerms(&page, "| value | meaning |", t.Glossary.Values, eachAsCode)
		writeTerms(&page, "| table | holds |", t.Glossary.Tables, eachAsCode)
		writeTerms(&page, "| warning | when |", t.Glossary.Warnings, eachAsCode)
		writeTerms(&page, "| what | limit |", t.Glossary.Limits, cell.Replace)
	}
	return page.String()
}

func writeTerms(page *strings.Builder, header string, terms []tool.Term, spell func(string) string) {
	if len(terms) > 0 {
		page.WriteString("\n" + header + "\n|---|---|\n")
	}
	for _, term := range terms {
		fmt.Fprintf(page, "| %s | %s |\n", spell(term.Name), cell.Replace(term.Meaning))
	}
}

func asCode(text string) string {
	if text == "" {
		return ""
	}
	return "`" + cell.Replace(text) + "`"
}

func eachAsCode(names string) string { return "`" + strings.Join(strings.Fields(names), "`, `") + "`" }

func TestManualIsCurrent(t *testing.T) {
	testkit.Golden(t, "../../docs/reference.md", manual())
}
