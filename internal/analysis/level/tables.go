package level

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ulpscope/internal/report"
	"ulpscope/internal/scene"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

const (
	ascending  = "ascending"
	descending = "descending"
	pageSize   = 10
)

// measure is a numeric column of the table of objects.
type measure struct {
	key, label, unit string
	of               func(p *page, o *scene.Measured) float64
	cell             func(p *page, o *scene.Measured, x float64) report.Cell
}

const worldUnits = "world units"

var measures = []measure{
	{"distance", "distance", worldUnits, func(_ *page, o *scene.Measured) float64 { return o.Before.Box.Centre().Length() }, lengthCell},
	{"pivot_offset", "to its pivot", worldUnits, func(_ *page, o *scene.Measured) float64 { return armOf(o.Before) }, lengthCell},
	{"inflation", "sphere", "", func(_ *page, o *scene.Measured) float64 { return o.Before.Inflation() }, inflationCell},
	{"ulp_before", "step", worldUnits, func(p *page, o *scene.Measured) float64 { return p.gapIn(o.Before.Box) }, ulpCell},
	{"ulp_after", "step after", worldUnits, func(p *page, o *scene.Measured) float64 { return p.gapIn(o.After.Box) }, ulpCell},
	{"triangles", "triangles", "", func(_ *page, o *scene.Measured) float64 { return float64(o.Triangles) }, countCell},
	{"collapsed_before", "flat", "", func(_ *page, o *scene.Measured) float64 { return float64(o.Before.Collapsed) }, collapsedCell},
	{"collapsed_after", "", "", func(_ *page, o *scene.Measured) float64 { return float64(o.After.Collapsed) }, collapsedCell},
	{"max_moved", "", worldUnits, func(_ *page, o *scene.Measured) float64 { return o.Moved }, lengthCell},
}

func lengthCell(p *page, _ *scene.Measured, x float64) report.Cell {
	return report.Cell{Data: x, Text: p.length(x)}
}

func inflationCell(_ *page, _ *scene.Measured, x float64) report.Cell {
	return report.Cell{Data: x, Text: show.Times(x), Tone: badIf(x > farInflation)}
}

func ulpCell(p *page, _ *scene.Measured, x float64) report.Cell {
	return report.Cell{Data: x, Text: p.length(x), Tone: badIf(x > p.tolerance)}
}

func countCell(_ *page, _ *scene.Measured, x float64) report.Cell {
	return report.Cell{Data: int(x), Text: show.Count(int(x))}
}

func collapsedCell(_ *page, o *scene.Measured, x float64) report.Cell {
	if o.Sealed {
		return report.Cell{Text: "unknown", Tone: report.Muted}
	}
	return report.Cell{Data: int(x), Text: show.Count(int(x)), Tone: badIf(x > 0)}
}

func badIf(bad bool) report.Tone {
	if bad {
		return report.Bad
	}
	return ""
}

func sortOptions() []tool.Option {
	options := []tool.Option{{Value: "name"}}
	for _, m := range measures {
		options = append(options, tool.Option{Value: m.key})
	}
	return options
}

// order returns the way that a column is sorted, or would be first: names from A, and numbers from the worst.
func (p *page) order(key string) string {
	if p.args.Text("sort") == key && p.args.Has("order") {
		return p.args.Text("order")
	}
	if key == "name" {
		return ascending
	}
	return descending
}

func (p *page) sortable(column report.Column) report.Column {
	next := p.order(column.Key)
	if p.args.Text("sort") == column.Key {
		column.Order, next = next, map[string]string{ascending: descending, descending: ascending}[next]
	}
	column.Sort = p.args.With("sort", column.Key, "order", next)
	return column
}

// sorted returns the objects' indices in the order asked for. Ties keep the file's order.
func (p *page) sorted() []int {
	key, sign := p.args.Text("sort"), 1
	if p.order(key) == descending {
		sign = -1
	}
	indices := make([]int, len(p.Objects))
	for i := range indices {
		indices[i] = i
	}
	if at := slices.IndexFunc(measures, func(m measure) bool { return m.key == key }); at >= 0 {
		values := make([]float64, len(indices))
		for i := range values {
			values[i] = measures[at].of(p, &p.Objects[i])
		}
		slices.SortFunc(indices, func(a, b int) int { return cmp.Or(sign*cmp.Compare(values[a], values[b]), a-b) })
	} else if key == "name" {
		slices.SortFunc(indices, func(a, b int) int { return cmp.Or(sign*strings.Compare(p.Objects[a].Name, p.Objects[b].Name), a-b) })
	}
	return indices
}

func (p *page) objectTable() report.Section {
	columns := []report.Column{{Key: "object"}, p.sortable(report.Column{Key: "name", Label: "name", Words: true})}
	for _, m := range measures {
		columns = append(columns, p.sortable(report.Column{Key: m.key, Label: m.label, Unit: m.unit}))
	}
	columns = append(columns, report.Column{Key: "mend", Label: "download", Words: true})
	table := p.paged("objects", "page", columns, p.sorted(), func(o *scene.Measured) (cells []any) {
		for _, m := range measures {
			cells = append(cells, m.cell(p, o, m.of(p, o)))
		}
		return append(cells, mendCell(o))
	})
	note := report.Note("“Sphere” is how much wider a bounding sphere about the pivot must be than one about the centre. " +
		"“Flat” counts the triangles that rounding to " + p.precision.Name + " leaves no area.")
	return report.Section{
		ID: "objects", Title: "Every object", Gesture: "click a heading to sort, or a row to turn it",
		Body: []report.Block{table, note},
	}
}

func mendCell(o *scene.Measured) report.Cell {
	cell := report.Cell{Data: "centred", Text: "centred", Tone: report.Muted}
	switch {
	case o.Role == scene.KeptStray:
		cell.Data, cell.Text = "kept", "stray, kept"
	case o.Pin != "":
		cell.Data, cell.Text = string(o.Pin), "whole, "+string(o.Pin)
	case o.Role == scene.MovedStray:
		cell.Data, cell.Text = "stray", "stray, moved"
	case o.Role == scene.Backdrop:
		cell.Data, cell.Text = "backdrop", "backdrop, moved"
	}
	return cell
}

func (p *page) strayTable() report.Section {
	columns := []report.Column{
		{Key: "object"}, {Key: "name", Label: "name", Words: true},
		{Key: "from_level", Label: "from the level", Unit: worldUnits},
		{Key: "centre_after", Label: "ends up at", Unit: worldUnits},
		{Key: "ulp_after", Label: "step there", Unit: worldUnits},
		{Key: "mend", Label: "download", Words: true},
	}
	table := p.paged("strays", "stray_page", columns, p.strays, func(o *scene.Measured) []any {
		at := o.After.Box.Centre()
		return []any{
			lengthCell(p, o, o.Before.Box.Centre().Sub(p.Main.Centre()).Length()),
			report.Cell{Data: at[:], Text: show.Vector(at[:], 4)},
			ulpCell(p, o, p.gapIn(o.After.Box)), mendCell(o),
		}
	})
	for i := range table.Rows {
		row := &table.Rows[i]
		row.Link = p.centreOn(row.Cells[0].Data.(int) - 1)
	}
	return report.Section{
		ID:      "strays",
		Title:   "Objects apart from the level",
		Gesture: "click one to centre its cluster instead",
		Body:    []report.Block{table},
	}
}

// paged makes a table of some objects, a page at a time. Each row starts with the object's number and name.
func (p *page) paged(id, param string, columns []report.Column, objects []int, cells func(*scene.Measured) []any) *report.Table {
	row := func(i int) report.Row {
		return report.NewRow(append([]any{i + 1, p.Objects[i].Name}, cells(&p.Objects[i])...)...)
	}
	total := int64(len(objects))
	page := min(max(1, p.args.Int(param)), (total+pageSize-1)/pageSize)
	table := &report.Table{ID: id, Columns: columns, Total: total}
	for _, i := range objects[(page-1)*pageSize : min(total, page*pageSize)] {
		shown := row(i)
		shown.Link, shown.Current = p.choose(i), i == p.chosen
		table.Rows = append(table.Rows, shown)
	}
	if total > pageSize {
		link := func(page int64) string { return p.args.With(param, strconv.FormatInt(page, 10)) }
		table.Pager = report.NewPager(id, page, pageSize, total, link)
		table.Source = p.Survey
		table.Every = func(yield func(report.Row) bool) {
			for _, i := range objects {
				if !yield(row(i)) {
					return
				}
			}
		}
	}
	return table
}
