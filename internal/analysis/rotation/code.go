package rotation

import (
	"fmt"

	"ulpscope/internal/analysis/codetabs"
	"ulpscope/internal/program"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

func (p *page) program(env tool.Env) *program.Program {
	return p.codec.Formula().Program(program.Options{
		Name: p.args.Text("name"), SelfTest: p.args.Bool("vectors"),
		Header: []string{
			fmt.Sprintf("A %s in %d bits. Any of unit length comes back within %s degrees.", p.noun, p.codec.Width,
				show.Up(p.bound, 4)),
			"Ulpscope: " + env.Address(p.codecLink(p.codec)),
		},
	})
}

func (p *page) addCode(r *report.Report) {
	r.Add(report.Section{
		ID: "code", Title: "Take it with you", Body: []report.Block{codetabs.Offer(r, p.args, p.source)},
		Actions: codetabs.Actions(p.args, p.codec.Kind.Name, p.codec.Settings()),
	})
}
