package packet

import (
	"fmt"

	"ulpscope/internal/analysis/codetabs"
	"ulpscope/internal/program"
	"ulpscope/internal/quant/codegen"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

const (
	longestLink = 2000 // keeps the opening comment to a line that editors can show
	mostShown   = 48   // fields whose code is on the page; more would slow every keystroke, so it waits to be asked for
)

func (p *page) addCode(env tool.Env) {
	header := []string{
		fmt.Sprintf("A message of %s, in at most %s.", show.Plural(len(p.schema.Fields), "field"), show.Plural(p.bits, "bit")),
	}
	if link := tool.Link("packet", "fields", p.args.Text("fields"), "name", p.args.Text("name")); len(link) <= longestLink {
		header = append(header, "Ulpscope: "+env.Address(link))
	}
	source := codegen.MessageProgram(p.schema, p.memberNote, program.Options{Name: p.args.Text("name"), Header: header})
	var block report.Block = codetabs.Offer(&p.Report, p.args, source)
	if len(p.schema.Fields) > mostShown && !p.args.Bool("long_code") {
		block = report.Choices{{Label: "Show the code, which is long", URL: p.args.With("long_code", "true")}}
	}
	p.Add(
		report.Section{
			ID: "code", Title: "Take it with you", Hint: "every language writes the same bytes",
			Body: []report.Block{block},
		},
	)
}

func (p *page) memberNote(f *packet.Field) string {
	note := f.ShortSpelling() + ": " + show.Plural(f.Wire.Bits, "bit")
	if f.Wire.Form == packet.Varint {
		note += " at most"
	}
	if f.Count > 1 {
		note += " each"
	}
	if worst := p.errors[f]; worst.size > 0 {
		note += fmt.Sprintf(", off by %s at most (%s)", worst.text(f), worst.known)
	}
	return note
}
