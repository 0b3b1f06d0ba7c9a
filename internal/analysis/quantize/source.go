package quantize

import (
	"fmt"
	"strings"

	"ulpscope/internal/analysis/codetabs"
	"ulpscope/internal/program"
	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

var sourceParams = []tool.Param{
	{Name: "name", Label: "Name in code", Help: "Starts the names of the functions: NAME_encode and NAME_decode.",
		Default: "value", Place: tool.More,
		Kind: codetabs.Identifier},
	{Name: "vectors", Label: "Test vectors in code", Help: "Adds NAME_self_test, which checks known answers on your compiler.",
		Kind: tool.Bool(), Default: "false", Place: tool.More},
	codetabs.Language,
}

func addSource(r *report.Report, a tool.Args, site string, c *quant.Codec, proof quant.Proof) {
	header := []string{
		fmt.Sprintf("%s: [%s, %s] in %s.", c.Kind().Label, quant.Text(c.Min), quant.Text(c.Max), show.Plural(c.Width, "bit")),
		fmt.Sprintf("Worst error %s, proved over every float32 in that range.", show.Typed(proof.MaxError)),
	}
	if c.Min <= 0 && c.Max >= 0 && !c.Keeps(0) {
		header = append(header, fmt.Sprintf("Zero comes back as %s.", quant.Text(c.RoundTrip(0))))
	}
	if sending := howToSend(c); sending != "" {
		header = append(header, sending)
	}
	header = append(header, "Ulpscope: "+site+"/quantize?"+queryOf(c))
	options := program.Options{Name: a.Text("name"), Header: header, SelfTest: a.Bool("vectors")}
	code := codetabs.Offer(r, a, c.Formula().Program(options))
	r.Add(report.Section{ID: "source", Title: "Take it with you", Actions: codetabs.Actions(a, c.Codec, c.Settings()),
		Body: []report.Block{code}})
}

// howToSend says what must happen to a code for it to fit the width, if anything must.
func howToSend(c *quant.Codec) string {
	var text string
	switch {
	case c.Offset != 0:
		text = fmt.Sprintf("Codes run from %d to %d: subtract the lowest to send one, and add it back to decode. ", c.Lowest, c.Highest)
	case c.Lowest < 0:
		text = "Send the code's low bits, and extend its sign again to decode. "
	}
	if c.Kind().Unclamped {
		text += "Keep x in range, or its code may not fit."
	}
	return strings.TrimSpace(text)
}
