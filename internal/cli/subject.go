package cli

import (
	"cmp"
	"slices"
	"strings"

	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// subject finds the number that a budget is about: a value by its key, or a cell as TABLE.ROW.COLUMN.
func subject(result *report.Report, key string) (any, error) {
	if tableID, rest, isCell := strings.Cut(key, "."); isCell {
		lastDot := strings.LastIndex(rest, ".") // a row's name may hold dots
		return cell(result, tableID, rest[:lastDot], rest[lastDot+1:])
	}
	var keys []string
	for _, value := range result.Values {
		if _, _, numeric := figure(value.Data); !numeric || value.Key == "" {
			continue
		}
		if value.Key == key {
			return value.Data, nil
		}
		keys = append(keys, value.Key)
	}
	return nil, notAmong("This result has no number", key, keys)
}

func cell(result *report.Report, tableID, rowName, columnKey string) (any, error) {
	tables := result.Tables()
	ids := make([]string, len(tables))
	for i, table := range tables {
		ids[i] = table.ID
	}
	if !slices.Contains(ids, tableID) {
		return nil, notAmong("This result has no table", tableID, ids)
	}
	table := tables[slices.Index(ids, tableID)]
	keys := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		keys[i] = column.Key
	}
	if !slices.Contains(keys, columnKey) {
		return nil, notAmong("The table "+tableID+" has no column", columnKey, keys)
	}
	row, err := namedRow(table, rowName)
	if err != nil {
		return nil, err
	}
	found := row.Cells[slices.Index(keys, columnKey)]
	if _, _, numeric := figure(found.Data); !numeric {
		return nil, tool.Invalid("require", "That cell holds %s, which is no number. Choose another column.", number.Quote(found.String()))
	}
	return found.Data, nil
}

// namedRow finds the one row whose first cell is name, as the JSON or the page has it.
func namedRow(table *report.Table, name string) (report.Row, error) {
	const mostSearched, mostListed = 1 << 20, 20
	rows := slices.Values(table.Rows)
	if table.Every != nil && table.Total <= mostSearched {
		rows = table.Every
	}
	var matches []report.Row
	var names []string
	for row := range rows {
		first := row.Cells[0]
		data := cmp.Or(report.DataText(report.Portable(first.Data)), first.Text)
		if data == name || first.String() == name {
			matches = append(matches, row)
		} else if len(names) < mostListed {
			names = append(names, data)
		}
	}
	switch len(matches) {
	case 0:
		return report.Row{}, notAmong("The table "+table.ID+" has no row", name, names)
	case 1:
		return matches[0], nil
	}
	const message = "%d rows of the table %s start with %s, so a budget cannot tell which is meant. Put it on a value key instead."
	return report.Row{}, tool.Invalid("require", message, len(matches), table.ID, number.Quote(name))
}

func notAmong(lacks, name string, names []string) error {
	return tool.Invalid("require", "%s called %s. It has %s.", lacks, number.Quote(name), cmp.Or(show.List(names, "and"), "none"))
}
