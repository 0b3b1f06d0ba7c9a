package templates

import (
	"cmp"
	"strconv"
	"strings"

	"ulpscope/internal/report"
)

// fileLink is the download of one chart or table.
type fileLink struct {
	report.Link
	holds string // tells it from the section's other files
}

type fileLinks []fileLink

// downloads lists a section's charts and tables as files.
func (l Live) downloads(section report.Section) fileLinks {
	if l.embedded() || !l.Done || l.Stopped {
		return nil
	}
	var files fileLinks
	address := "/api/v1" + l.Report.Link
	for i, block := range section.Blocks() {
		if figure, ok := block.(report.Figure); ok {
			files.add(address, "svg", section.ChartID(i), figure.Alt())
		} else if table, ok := block.(*report.Table); ok && table.ID != "" {
			files.add(address, "csv", table.ID, cmp.Or(columnsOf(table), section.Title))
		}
	}
	return files
}

func columnsOf(table *report.Table) string {
	var labels []string
	for _, i := range table.Shown() {
		labels = append(labels, table.Columns[i].Label)
	}
	return strings.Join(labels, ", ")
}

// add numbers each link after the first of its form.
func (f *fileLinks) add(address, output, id, holds string) {
	label, count := strings.ToUpper(output), 1
	for _, link := range *f {
		if strings.HasPrefix(link.Label, label) {
			count++
		}
	}
	if count > 1 {
		label += " " + strconv.Itoa(count)
	}
	*f = append(*f, fileLink{report.Link{Label: label, URL: exportURL(address, output, id)}, holds})
}
