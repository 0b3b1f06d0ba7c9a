package packet

import (
	"context"
	"fmt"

	"ulpscope/internal/analysis/codetabs"
	"ulpscope/internal/quant/codegen"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

const (
	longestLink  = 2000     // keeps the opening comment to a line that editors can show
	longestShown = 48 << 10 // bytes in one language; more would slow every keystroke, so it waits to be asked for
)

func (p *page) addCode(ctx context.Context, env tool.Env) error {
	link := tool.Link("packet", "fields", p.args.Text("fields"), "name", p.args.Text("name"))
	code, err := tool.Remember(ctx, env, "packet code "+link, func() (report.Code, error) {
		header := []string{fmt.Sprintf("A message of %s, in at most %s.", show.Plural(len(p.schema.Fields), "field"), show.Plural(p.bits, "bit"))}
		if len(link) <= longestLink {
			header = append(header, "Ulpscope: "+link)
		}
		return codetabs.Code(codegen.Message(p.schema, p.memberNote, codegen.Options{Name: p.args.Text("name"), Header: header})), nil
	})
	if err != nil {
		return err
	}
	codetabs.SetSources(&p.Report, code)
	section := report.Section{ID: "code", Title: "Take it with you", Hint: "all five write the same bytes", Body: []report.Block{code}}
	if size := len(code[0].Text); size > longestShown && !p.args.Bool("long_code") {
		section.Body = []report.Block{report.Choices{{Label: fmt.Sprintf("Show the code (%s of C)", show.Bytes(float64(size))), URL: p.args.With("long_code", "true")}}}
	}
	p.Add(section)
	return nil
}

func (p *page) memberNote(f *packet.Field) string {
	note := shortSpelling(f) + ": " + show.Plural(f.Wire.Bits, "bit")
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
