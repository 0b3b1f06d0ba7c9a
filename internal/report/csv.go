package report

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// WriteCSV writes the table with every digit, and every row of a paged one.
func (t *Table) WriteCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	record := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		record[i] = csvCell(column.Key)
	}
	if err := out.Write(record); err != nil {
		return err
	}
	rows := t.Every
	if rows == nil {
		rows = slices.Values(t.Rows)
	}
	for row := range rows {
		for i, cell := range row.Cells {
			record[i] = csvCell(cell.portable())
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// Parsed is the JSON of a report read back, which is all that a saved report keeps of its numbers.
type Parsed struct {
	Link     string            `json:"link"`
	Verdict  string            `json:"verdict"`
	Params   map[string]string `json:"params"`
	Values   map[string]any    `json:"values"`
	Known    map[string]Known  `json:"known"`
	Warnings []jsonWarning     `json:"warnings"`
	Tables   TableData         `json:"tables"`
}

// TableData is tables by ID, as a result's JSON has them.
type TableData map[string]jsonTable

// PagedTables returns, whole, the paged tables of up to most rows. The result's JSON holds one page of each.
func (r *Report) PagedTables(most int64) TableData {
	paged := TableData{}
	for _, table := range r.Tables() {
		if table.Every != nil && table.Total <= most {
			whole := Table{Columns: table.Columns, Rows: slices.Collect(table.Every)}
			paged[table.ID] = *whole.json()
		}
	}
	return paged
}

// Parse reads a report's JSON.
func Parse(data []byte) (Parsed, error) {
	var parsed Parsed
	err := json.Unmarshal(data, &parsed)
	return parsed, err
}

// WriteCSV writes the values, each table under its ID, the warnings and the inputs, with an empty line between them.
func (p Parsed) WriteCSV(w io.Writer) error {
	records := [][]string{{"key", "value", "known"}, {"verdict", csvCell(p.Verdict), ""}, {"link", csvCell(p.Link), ""}}
	for _, key := range slices.Sorted(maps.Keys(p.Values)) {
		records = append(records, []string{csvCell(key), csvCell(p.Values[key]), csvCell(string(p.Known[key]))})
	}
	for _, id := range slices.Sorted(maps.Keys(p.Tables)) {
		table := p.Tables[id]
		heading := []string{"table", csvCell(id)}
		if total := DataText(table.Total); table.Total != nil && total != strconv.Itoa(len(table.Rows)) {
			const cut = "%d of its %s rows. For all of them, download this table from the tool: output=csv&as=%s"
			heading = append(heading, csvCell(fmt.Sprintf(cut, len(table.Rows), total, id)))
		}
		records = slices.Concat(records, [][]string{nil, heading}, table.records())
	}
	if len(p.Warnings) > 0 {
		records = append(records, nil, []string{"warning", "message", "fix"})
	}
	for _, warning := range p.Warnings {
		records = append(records, []string{csvCell(warning.Code), csvCell(warning.Message), csvCell(warning.Fix)})
	}
	records = append(records, nil, []string{"input", "text"})
	for _, name := range slices.Sorted(maps.Keys(p.Params)) {
		records = append(records, []string{csvCell(name), csvCell(p.Params[name])})
	}
	return csv.NewWriter(w).WriteAll(records)
}

// WriteTableCSV writes one of the Tables.
func (p Parsed) WriteTableCSV(w io.Writer, id string) error {
	return csv.NewWriter(w).WriteAll(p.Tables[id].records())
}

func (t jsonTable) records() [][]string {
	records := make([][]string, 1+len(t.Rows))
	for _, column := range t.Columns {
		records[0] = append(records[0], csvCell(column.Key))
	}
	for i, row := range t.Rows {
		for _, data := range row {
			records[i+1] = append(records[i+1], csvCell(data))
		}
	}
	return records
}

var plainNumber = regexp.MustCompile(`^-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?$`)

// csvCell prints portable data. Text that a spreadsheet would run as a formula gets an apostrophe before it.
func csvCell(data any) string {
	text := DataText(data)
	if trimmed := strings.TrimSpace(text); trimmed != "" && strings.ContainsAny(trimmed[:1], "=+-@") && !plainNumber.MatchString(text) ||
		strings.HasPrefix(text, "\t") || strings.HasPrefix(text, "\r") {
		return "'" + text
	}
	return text
}

// DataText prints portable data with every digit.
func DataText(data any) string {
	switch data := data.(type) {
	case nil:
		return ""
	case float64:
		encoded, _ := json.Marshal(data) // a portable float is finite
		return string(encoded)
	case []any:
		items := make([]string, len(data))
		for i, item := range data {
			items[i] = DataText(item)
		}
		return "(" + strings.Join(items, ", ") + ")"
	}
	return fmt.Sprint(data)
}
