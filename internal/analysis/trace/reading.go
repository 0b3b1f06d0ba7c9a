package trace

import (
	"fmt"
	"strings"

	"ulpscope/internal/analysis/recorded"
	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/table"
)

// readingSection shows how the file was understood.
func (p *page) readingSection() report.Section {
	r := p.testing
	ticks := fmt.Sprintf(
		"%s from %s, counted from %s",
		show.Plural(r.Clock.Ticks, "tick"),
		number.Quote(r.Clock.Column.Label),
		r.Clock.Spell(r.Clock.First),
	)
	if r.Clock.Rate != 0 && !r.Clock.IsDated() {
		ticks += " " + r.Clock.Unit
	}
	if r.Clock.Rate != 0 {
		ticks += fmt.Sprintf(", at %s a second", show.Num(p.args.Float("tick")))
	}
	entities := "one, since no column is called entity or id"
	if column := r.Roster.Column; column != nil {
		entities = fmt.Sprintf(
			"%s from %s, in %s",
			show.Count(r.Roster.Count),
			number.Quote(column.Label),
			show.Plural(p.entities, "slot"),
		)
	}
	if r.Roster.Names != nil {
		entities += ", in the order " + listSome(r.Roster.Names)
	}
	facts := report.Facts{
		{Label: "Ticks", Text: ticks, Words: true},
		{Label: "Entities", Text: entities, Words: true},
	}
	used := []*table.Column{r.Clock.Column, r.Roster.Column}
	for _, in := range p.feed.Inputs {
		used = append(used, in.Columns...)
		facts = append(facts, report.Fact{Label: in.Name, Text: strings.Join(in.From, ", "), Note: readAs(in)})
	}
	section := recorded.Preview(r.Table, used, nil)
	section.Folded = true
	section.Body = append([]report.Block{facts}, section.Body...)
	return section
}
