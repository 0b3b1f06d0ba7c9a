package report

import "slices"

// Unpaged returns a copy of the report in which each paged table of up to most rows holds them all.
// A page can be turned, but an export cannot.
func (r *Report) Unpaged(most int64) *Report {
	whole := *r
	whole.Sections = slices.Clone(r.Sections)
	for i, section := range whole.Sections {
		blocks := slices.Clone(section.Blocks())
		for j, block := range blocks {
			if table, isTable := block.(*Table); isTable && table.Every != nil && table.Total <= most {
				blocks[j] = &Table{ID: table.ID, Columns: table.Columns, Rows: slices.Collect(table.Every)}
			}
		}
		whole.Sections[i].Body = blocks
		whole.Sections[i].Load = nil
	}
	return &whole
}
