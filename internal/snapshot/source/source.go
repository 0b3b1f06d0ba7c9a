// Package source prints a tuned schema as code that writes the same bytes as package snapshot.
//
// The struct and each field's quantizer are packet's, from the printer. The coder is a text for each language,
// which mirrors snapshot's own and is driven by tables.
package source

import (
	"embed"
	"go/format"
	"os"
	"regexp"
	"strconv"
	"strings"

	"ulpscope/internal/printer"
	"ulpscope/internal/program"
	"ulpscope/internal/show"
	"ulpscope/internal/snapshot"
)

// The coders have blanks such as ${name}. text/template would fill them too, but it calls methods by name, which
// makes the linker keep every method of the whole program.
//
//go:embed coders
var coders embed.FS

// spinPart matches lines that only a schema with a smallest-three rotation needs.
var spinPart = regexp.MustCompile(`(?s)\$\{if spins\}\n(.*?)\$\{end\}\n`)

// Languages lists those that a snapshot codec can be printed in.
func Languages() (languages []printer.Language) {
	for _, language := range printer.Languages {
		if _, known := dialects[language.Key]; known {
			languages = append(languages, language)
		}
	}
	return languages
}

// Print gives a tuned schema's code as one file, in one of Languages. name must pass program.CheckName.
func Print(schema *snapshot.Schema, name string, language printer.Language) string {
	p, scope := program.New(program.Options{Name: name, Header: header(schema, name)})
	p.InPlace = true
	fields := defineFields(p, scope, schema, language)
	d, t := dialects[language.Key], flatten(schema)
	blanks := map[string]string{
		"name":        name,
		"Type":        p.TypeName(),
		"UPPER":       strings.ToUpper(name),
		"entities":    strconv.Itoa(schema.Model.Entities),
		"lanes":       strconv.Itoa(len(schema.Lanes)),
		"clues":       strconv.Itoa(snapshot.LaneClue(len(schema.Lanes), 0)),
		"maxBytes":    strconv.Itoa(schema.MaxBytes()),
		"sizes":       rows(d.tableMargin, t.sizes),
		"zeros":       rows(d.tableMargin, t.zeros),
		"plans":       rows(d.tableMargin, t.plans),
		"trees":       rows(d.tableMargin, t.trees),
		"treesLength": strconv.Itoa(len(t.trees)),
	}
	fill := func(text string) string { return os.Expand(text, func(blank string) string { return blanks[blank] }) }
	blanks["pack"] = fill(d.body(fields, d.packing))
	blanks["unpack"] = fill(d.body(fields, d.unpacking))

	text := language.Source(p) + fill(coder(language, t.spins))
	if language.Key == "go" {
		if formatted, err := format.Source([]byte(text)); err == nil {
			return string(formatted)
		}
	}
	return text
}

func coder(language printer.Language, spins bool) string {
	text, err := coders.ReadFile("coders/" + language.Key + ".txt")
	if err != nil {
		panic(err) // each dialect has its coder, and the tests print every one
	}
	if spins {
		return spinPart.ReplaceAllString(string(text), "$1")
	}
	return spinPart.ReplaceAllString(string(text), "")
}

func header(schema *snapshot.Schema, name string) []string {
	slots := show.Plural(schema.Model.Entities, "slot")
	return []string{
		"A snapshot codec for " + slots + ", from Ulpscope's trace. Change the schema, not this file.",
		"",
		"Both sides keep the baseline that " + name + "_encode or " + name + "_decode leaves in next, " +
			"by the packet's number.",
		"The sender encodes against the newest packet that was acknowledged, 1 to 255 ticks ago, or else against none.",
		"Send the packet's number and that age beside the bytes, and give decode their exact length.",
	}
}
