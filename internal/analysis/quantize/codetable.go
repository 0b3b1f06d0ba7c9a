package quantize

import (
	"strconv"
	"sync"

	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

const codesPerPage = 16

// codeTable pages through the codes in the order of their inputs.
func (p *page) codeTable() report.Section {
	// The closure takes only what it needs, so that the cached report does not hold the page.
	c, args, x := p.Codec, p.args, p.input()
	return report.Section{
		ID: "codes", Title: "Every code and its inputs", Folded: !args.Has("page"),
		Load: sync.OnceValue(func() []report.Block { return []report.Block{codeTable(c, args, x)} }),
	}
}

func codeTable(c *quant.Codec, a tool.Args, x float32) *report.Table {
	first := c.Slot(c.Min)
	total := c.Slot(c.Max) - first + 1
	page := (c.Slot(max(c.Min, min(x, c.Max)))-first)/codesPerPage + 1
	if a.Has("page") {
		page = min(a.Int("page"), (total+codesPerPage-1)/codesPerPage)
	}
	u := unitsOf(a)
	link := func(page int64) string { return a.With("page", strconv.FormatInt(page, 10)) }
	table := &report.Table{
		ID: "codes", Total: total, Pager: report.NewPager("rows", page, codesPerPage, total, link),
		Columns: []report.Column{
			{Key: "code", Label: "code"}, {Key: "from", Label: "inputs from"}, {Key: "to", Label: "to"},
			{Key: "floats", Label: "floats"}, {Key: "decoded", Label: "come back as"}, {Key: "max_error", Label: "worst error"},
		},
	}
	if total <= mostCodesInCSV {
		table.Every = func(yield func(report.Row) bool) {
			for slot := first; slot < first+total; slot++ {
				if !yield(codeRow(c, u, slot)) {
					return
				}
			}
		}
	}
	for index := (page - 1) * codesPerPage; index < min(page*codesPerPage, total); index++ {
		row := codeRow(c, u, first+index)
		row.Current = first+index == c.Slot(x)
		table.Rows = append(table.Rows, row)
	}
	return table
}

// mostCodesInCSV keeps a download to tens of megabytes. A longer table gives its page only.
const mostCodesInCSV = 1 << 20

func codeRow(c *quant.Codec, u units, slot int64) report.Row {
	run, ok := c.RunAt(slot, c.Min, c.Max)
	if !ok {
		return report.NewRow(run.Code, nil, nil, report.Cell{Data: 0, Text: "none", Tone: report.Muted}, c.Decode(run.Code), nil)
	}
	worst := max(c.Miss(run.From), -c.Miss(run.To))
	return report.NewRow(run.Code, run.From, run.To, quant.Floats(run.From, run.To), c.RoundTrip(run.From), u.errorCell(worst, report.Exact))
}
