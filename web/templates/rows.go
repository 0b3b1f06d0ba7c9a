package templates

import (
	"cmp"
	"slices"
	"strings"

	"ulpscope/internal/tool"
)

// row is one line of a field that has a row editor.
type row struct {
	name, kind, arguments string
	blamed                bool
}

// mostRows is where the editor gives way to the text alone, since a frame carries every row.
const mostRows = 40

func (f field) rows() (rows []row, editable bool) {
	text := f.text
	if f.Kind.Rows.Semicolons {
		text = strings.ReplaceAll(text, ";", "\n")
	}
	for i, line := range strings.Split(text, "\n") {
		parts := strings.Fields(line)
		if len(parts) == 0 {
			continue
		}
		r := row{blamed: f.err != nil && f.err.Line == i+1}
		if f.Kind.Rows.Named {
			r.name, parts = parts[0], parts[1:]
		}
		if len(parts) > 0 {
			r.kind, r.arguments = strings.ToLower(parts[0]), strings.Join(parts[1:], " ")
		}
		rows = append(rows, r)
	}
	return rows, len(rows) <= mostRows
}

func (f field) rowKindLabel(name string) string {
	if i := slices.IndexFunc(f.Kind.Rows.Kinds, func(k tool.RowKind) bool { return k.Name == name }); i >= 0 {
		label, _, _ := strings.Cut(cmp.Or(f.Kind.Rows.Kinds[i].Label, name), ":") // the rest shows in the open list
		return label
	}
	return cmp.Or(name, "choose")
}

// errorIsInRow reports whether the row editor shows the field's error, under the row that it blames.
func (f field) errorIsInRow() bool {
	if f.Kind.Rows == nil {
		return false
	}
	rows, editable := f.rows()
	return editable && slices.ContainsFunc(rows, func(r row) bool { return r.blamed })
}
