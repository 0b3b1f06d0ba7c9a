package trace

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"ulpscope/internal/analysis/recorded"
	"ulpscope/internal/number"
	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/snapshot/recording"
	"ulpscope/internal/snapshot/replay"
	"ulpscope/internal/table"
)

// warnOfReading names what the file may mean otherwise.
func (p *page) warnOfReading() {
	p.warnOfEmptyTicks()
	p.warnOfIDs()
	p.warnOfWideEntity()
	p.warnOfSkips()
	for i, in := range p.feed.Inputs {
		p.warnOfSize(in, p.tolerances[i])
	}
	p.warnOfDecimals()
	p.warnOfUnit()
}

func (p *page) warn(code, title, message string) {
	p.Warn(report.Warning{Code: code, Title: title, Message: message})
}

func (p *page) warnOfEmptyTicks() {
	ticks, empty := p.testing.Clock.Ticks, 0
	for tick := range ticks {
		if len(p.testing.At(tick)) == 0 {
			empty++
		}
	}
	if 10*empty > ticks {
		p.warn("ticks-empty", fmt.Sprintf("%s of %s have no rows.", show.Count(empty), show.Plural(ticks, "tick")),
			"Every entity counts as absent then, which skews the figures. "+
				"Number the snapshots in ones, or for times set tick to the recording's rate.")
	}
}

func (p *page) warnOfIDs() {
	roster := p.testing.Roster
	if roster.Squeezed {
		p.warn("ids-renumbered", "The ids were renumbered to fit.", fmt.Sprintf(
			"They reach %s, and there are %s. Your game must map them to slots likewise, or you can raise entities.",
			roster.Name(roster.Count-1), show.Plural(p.entities, "slot")))
	}
	if alike := roster.Alike; alike != nil {
		title := number.Quote(alike[0]) + " and " + number.Quote(alike[1]) + " are read as two entities."
		p.warn("ids-alike", title, "They differ only in spelling. If they are one entity, spell it one way.")
	}
}

// numbered matches the names of a series that is no vector: p2_x, pos.2.1, x.5 and id.2.
var numbered = regexp.MustCompile(`(?i)^(?:(.*?)\d+([._ ].*)|(.*\.)(?:[5-9]|\d\d+)|((?:ids?|entity|entities)\.)\d+)$`)

// twinColumns finds two whose names differ only in a number, as where a row holds several entities.
func twinColumns(r *recording.Recording) (first, second string, found bool) {
	firstOf := map[string]string{}
	for _, column := range r.Columns {
		if !numbered.MatchString(column.Label) {
			continue
		}
		series := numbered.ReplaceAllString(column.Label, "$1#$2$3$4")
		if first, found = firstOf[series]; found {
			return first, column.Label, true
		}
		firstOf[series] = column.Label
	}
	return "", "", false
}

func (p *page) warnOfWideEntity() {
	if first, second, found := twinColumns(p.testing.Recording); found && p.testing.Roster.Count == 1 {
		p.warn("maybe-several", "Each row is read as one entity.", fmt.Sprintf(
			"If %s and %s belong to different ones, write a row for each entity, with a column called entity.",
			table.Quote(first), table.Quote(second)))
	}
}

func (p *page) warnOfSkips() {
	for _, skip := range p.testing.Table.Skipped {
		switch skip.What {
		case table.SummaryRow:
			p.warn("rows-skipped", "Skipped: "+show.Plural(skip.Count, skip.What)+".",
				fmt.Sprintf("Row %d is %s. ", skip.FirstLine, number.Quote(skip.Example))+
					"If that is an entity, give it another name.")
		case table.OtherList:
			p.warn("rows-skipped", "Only one list of each tick is read.",
				fmt.Sprintf("Line %d also has %s. ", skip.FirstLine, number.Quote(skip.Example))+
					"To send that list too, merge the two, or record it in a file of its own.")
		}
	}
}

// warnOfSize speaks up where a field's values are too large for its tolerance, or too small for degrees.
func (p *page) warnOfSize(in replay.Input, t tolerance) {
	largest := max(-in.Low, in.High)
	if gap := quant.Gap(float32(largest)); in.Scalar != nil && t.size > 0 && gap/2 > t.size {
		p.warn("float32-coarse", in.Name+" is too large for its tolerance.", fmt.Sprintf(
			"The code takes float32, whose steps are %s at %s, and errors are measured from that. "+
				"Record it from a nearer origin.", show.Sig(gap, 2), show.Num(largest)))
	}
	if in.Circular && t.assumed && largest > 1.5 && largest <= 2*math.Pi+0.001 {
		p.warn("maybe-radians", in.Name+" may be in radians.", "It never passes 2π, but was read as degrees. "+
			"If it is in radians, give it a tolerance in radians, such as "+in.Name+"=0.005.")
	}
}

func (p *page) warnOfDecimals() {
	for _, in := range p.feed.Inputs {
		for _, column := range in.Columns {
			if column.Ambiguous != nil {
				p.Warn(recorded.Ambiguity(p.args, column, p.testing.Table.Doubt(column)))
				return
			}
		}
	}
}

// warnOfUnit speaks up where a tolerance such as 1mm was converted to another unit than its column's.
func (p *page) warnOfUnit() {
	for i, in := range p.feed.Inputs {
		if m := p.tolerances[i].measure; m != length && m != speed {
			continue
		}
		unit, known := number.LengthUnit(strings.TrimSuffix(in.Columns[0].Unit, "/s"))
		if !known || unit.Size.Cmp(p.args.Unit()) == 0 {
			continue
		}
		name := unit.Names[0]
		p.Warn(report.Warning{
			Code:    "unit-differs",
			Title:   fmt.Sprintf("%s is recorded in %s.", in.Name, in.Columns[0].Unit),
			Message: fmt.Sprintf("The world unit is %s, so its tolerance and errors are out of scale.", p.args.Text("unit")),
			Fix:     report.Link{Label: "Use a world unit of " + name, URL: p.args.With("unit", name)},
		})
		return
	}
}
