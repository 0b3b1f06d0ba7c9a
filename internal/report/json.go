package report

import (
	"encoding/json"
	"math"
	"math/big"
	"reflect"
	"strconv"
)

type jsonReport struct {
	Tool     string               `json:"tool"`
	Params   map[string]string    `json:"params"`
	Link     string               `json:"link"`
	Verdict  string               `json:"verdict"`
	Detail   string               `json:"detail,omitempty"`
	Values   map[string]any       `json:"values"`
	Known    map[string]Known     `json:"known"`
	Warnings []jsonWarning        `json:"warnings"`
	Tables   map[string]jsonTable `json:"tables"`
	Charts   map[string]jsonChart `json:"charts"`
}

type jsonWarning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
}

type jsonTable struct {
	Columns []jsonColumn `json:"columns"`
	Rows    [][]any      `json:"rows"`
	Total   any          `json:"total"`
}

type jsonColumn struct {
	Key  string `json:"key"`
	Unit string `json:"unit"`
}

type jsonChart struct {
	Kind string     `json:"kind"`
	Alt  string     `json:"alt"`
	Data *jsonTable `json:"data,omitempty"`
}

// MarshalJSON gives the public form of a result.
func (r *Report) MarshalJSON() ([]byte, error) {
	out := jsonReport{
		Tool: r.Tool, Params: r.Params, Link: r.Link, Verdict: r.Verdict, Detail: r.Detail,
		Values: map[string]any{}, Known: map[string]Known{}, Warnings: []jsonWarning{},
		Tables: map[string]jsonTable{}, Charts: map[string]jsonChart{},
	}
	for _, value := range r.Values {
		if value.Key != "" {
			out.Values[value.Key], out.Known[value.Key] = Portable(value.Data), value.Known
		}
	}
	for _, warning := range r.Warnings {
		out.Warnings = append(out.Warnings, jsonWarning{warning.Code, warning.String(), warning.Fix.URL})
	}
	for _, table := range r.Tables() {
		out.Tables[table.ID] = *table.json()
	}
	for _, chart := range r.Charts() {
		out.Charts[chart.ID] = jsonChart{chart.Kind(), chart.Alt(), chart.Data().json()}
	}
	return json.Marshal(out)
}

// String returns the warning's title and message.
func (w Warning) String() string {
	if w.Title == "" || w.Message == "" {
		return w.Title + w.Message
	}
	return w.Title + " " + w.Message
}

func (t *Table) json() *jsonTable {
	if t == nil {
		return nil
	}
	out := &jsonTable{Columns: make([]jsonColumn, len(t.Columns)), Rows: make([][]any, len(t.Rows))}
	out.Total = Portable(max(t.Total, int64(len(t.Rows))))
	for i, column := range t.Columns {
		out.Columns[i] = jsonColumn{column.Key, column.Unit}
	}
	for i, row := range t.Rows {
		out.Rows[i] = make([]any, len(row.Cells))
		for j, cell := range row.Cells {
			out.Rows[i][j] = cell.portable()
		}
	}
	return out
}

func (c Cell) portable() any {
	if c.Data == nil && c.Text != "" {
		return c.Text
	}
	return Portable(c.Data)
}

// Portable returns data in the form that any JSON reader takes without loss: a float32 widened,
// and a string for what is not finite or is a whole number that float64 cannot hold.
func Portable(data any) any {
	if lazy, ok := data.(Lazy); ok {
		return lazy()
	}
	if whole, ok := data.(*big.Int); ok {
		if _, accuracy := whole.Float64(); accuracy == big.Exact {
			return json.Number(whole.String())
		}
		return whole.String()
	}
	switch value := reflect.ValueOf(data); {
	case value.CanFloat():
		return portableFloat(value.Float())
	case value.CanInt():
		if n := value.Int(); n > 1<<53 || n < -1<<53 {
			return Portable(big.NewInt(n))
		}
		return value.Int()
	case value.CanUint():
		return Portable(new(big.Int).SetUint64(value.Uint()))
	case value.Kind() == reflect.Slice || value.Kind() == reflect.Array:
		items := make([]any, value.Len())
		for i := range items {
			items[i] = Portable(value.Index(i).Interface())
		}
		return items
	}
	return data
}

func portableFloat(x float64) any {
	switch {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	}
	return x
}

// Tables returns the tables that have an ID.
func (r *Report) Tables() []*Table {
	var tables []*Table
	for _, section := range r.Sections {
		for _, block := range section.Blocks() {
			if table, ok := block.(*Table); ok && table.ID != "" {
				tables = append(tables, table)
			}
		}
	}
	return tables
}

// Snippets returns the tabs of all its code.
func (r *Report) Snippets() []Snippet {
	var snippets []Snippet
	for _, section := range r.Sections {
		for _, block := range section.Blocks() {
			if code, ok := block.(Code); ok {
				snippets = append(snippets, code...)
			}
		}
	}
	return snippets
}

// Chart is a figure with the name that it downloads by.
type Chart struct {
	ID string
	Figure
}

// Charts returns every figure.
func (r *Report) Charts() []Chart {
	var charts []Chart
	for _, section := range r.Sections {
		for i, block := range section.Blocks() {
			if figure, ok := block.(Figure); ok {
				charts = append(charts, Chart{section.ChartID(i), figure})
			}
		}
	}
	return charts
}

// ChartID names the figure at Body[index]: the section's ID, with a number after all but its first figure.
func (s Section) ChartID(index int) string {
	before := 0
	for _, block := range s.Blocks()[:index] {
		if _, ok := block.(Figure); ok {
			before++
		}
	}
	if before == 0 {
		return s.ID
	}
	return s.ID + "_" + strconv.Itoa(before+1)
}
