// Package source prints a tuned schema as code that writes the same bytes as package snapshot.
//
// The struct and each field's quantizer are packet's, from the printer. The coder is a template for each language,
// which mirrors snapshot's own and is driven by tables.
package source

import (
	"embed"
	"fmt"
	"go/format"
	"io/fs"
	"strings"
	"sync"
	"text/template"

	"ulpscope/internal/printer"
	"ulpscope/internal/program"
	"ulpscope/internal/show"
	"ulpscope/internal/snapshot"
)

//go:embed templates
var files embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"rows": rows}).ParseFS(files, "templates/*"))
})

// Languages lists those that a snapshot codec can be printed in.
func Languages() (languages []printer.Language) {
	for _, language := range printer.Languages {
		if _, err := fs.Stat(files, "templates/"+language.Key+".tmpl"); err == nil {
			languages = append(languages, language)
		}
	}
	return languages
}

// A codec is what a template is given.
type codec struct {
	Name, Type, Upper string // what starts the names of functions, types and constants
	Entities, Lanes   int
	Clues, MaxBytes   int
	Fields            []field
	tables
}

// Print gives a tuned schema's code as one file, in one of Languages. name must pass program.CheckName.
func Print(schema *snapshot.Schema, name string, language printer.Language) string {
	p, scope := program.New(program.Options{Name: name, Header: header(schema, name)})
	p.InPlace = true
	c := codec{
		Name: name, Type: p.TypeName(), Upper: strings.ToUpper(name),
		Entities: schema.Model.Entities,
		Lanes:    len(schema.Lanes),
		Clues:    snapshot.LaneClue(len(schema.Lanes), 0),
		MaxBytes: schema.MaxBytes(),
		Fields:   defineFields(p, scope, schema, language),
		tables:   flatten(schema),
	}
	var text strings.Builder
	text.WriteString(language.Source(p))
	if err := templates().ExecuteTemplate(&text, language.Key+".tmpl", c); err != nil {
		panic(err) // the templates are ours, and the tests run every one
	}
	if language.Key == "go" {
		if formatted, err := format.Source([]byte(text.String())); err == nil {
			return string(formatted)
		}
	}
	return text.String()
}

func header(schema *snapshot.Schema, name string) []string {
	return []string{
		fmt.Sprintf(
			"A snapshot codec for %s, from Ulpscope's trace. Change the schema, not this file.",
			show.Plural(schema.Model.Entities, "slot"),
		),
		"",
		fmt.Sprintf("Both sides keep the baseline that %[1]s_encode or %[1]s_decode leaves in next, by the packet's number.", name),
		"The sender encodes against the newest packet that was acknowledged, 1 to 255 ticks ago, or else against none.",
		"Send the packet's number and that age beside the bytes, and give decode their exact length.",
	}
}
