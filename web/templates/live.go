package templates

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"ulpscope/internal/analysis"
	"ulpscope/internal/analysis/guess"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// Widths of the column that results stand in, in CSS pixels. The last two match results.css.
const (
	DefaultWidth = 1020
	MinWidth     = 280
	MaxWidth     = 1400
	pairFrom     = 760
	pairGap      = 40
)

// Live is a tool's form and result, which the socket keeps current. It is a tool's whole page, or a figure in a lesson.
type Live struct {
	Args  tool.Args
	Query string // as it came, with its empty fields
	Width float64

	Report   *report.Report // partial unless Done; nil with an Err
	Err      *tool.Error
	Progress float64
	Done     bool
	Stopped  bool

	// Slot tells apart the figures of one page, and must be usable in an element's id.
	Slot string
	// Sections makes this an embedded figure that shows only these: section IDs, "verdict", "values" and "warnings".
	Sections []string
	// Fields are the parameters that an embedded figure lets people edit.
	Fields []string

	// Deferring leaves out what is in folded sections, but for the Unfolded ones. The page asks again when one is opened.
	Deferring bool
	Unfolded  []string
	// Kept is what the page's earlier frames drew. It is optional.
	Kept Kept
	// Prerendered says that this page is opened with any query, so its result may show only once the script has seen none.
	Prerendered bool
}

// ClampWidth makes a width that a browser reports into one that figures can be drawn at.
func ClampWidth(width float64) float64 {
	if width == 0 {
		return DefaultWidth
	}
	return max(MinWidth, min(width, MaxWidth))
}

func (l Live) defers(sectionID string) bool {
	return l.Deferring && !slices.Contains(l.Unfolded, sectionID)
}

// readings returns how the text from the home page's box was read, and links to its other readings.
func (l Live) readings() (taken guess.Reading, others []report.Link) {
	if !strings.Contains(l.Query, "typed=") {
		return taken, nil
	}
	query := tool.ParseQuery(l.Query)
	text := query.Get("typed")
	for _, reading := range guess.Text(text) {
		if args, _ := analysis.ParseLink(reading.Link); args.Tool != nil && args.Link() == l.Args.Link() {
			taken = reading
			continue
		}
		name, rawQuery := tool.SplitLink(reading.Link)
		link := tool.ParseQuery(rawQuery).With("typed", text).Link("/" + name)
		others = append(others, report.Link{Label: reading.Label, URL: link})
	}
	return taken, others
}

// warnings returns the report's, with a fix that cures several offered only once.
func (l Live) warnings() []report.Warning {
	warnings := slices.Clone(l.Report.Warnings)
	for i, warning := range warnings {
		if slices.ContainsFunc(warnings[:i], func(earlier report.Warning) bool { return earlier.Fix == warning.Fix }) {
			warnings[i].Fix = report.Link{}
		}
	}
	return warnings
}

// splitWarnings keeps room for the picture. The warnings after the first one with a fix are folded, if there are several.
func (l Live) splitWarnings() (leading, folded []report.Warning) {
	warnings := l.warnings()
	firstFix := slices.IndexFunc(warnings, func(warning report.Warning) bool { return warning.Fix.URL != "" })
	shown := max(firstFix+1, 1)
	if len(warnings) < shown+2 {
		return warnings, nil
	}
	return warnings[:shown], warnings[shown:]
}

func titlesOf(warnings []report.Warning) string {
	var titles []string
	for _, warning := range warnings {
		titles = append(titles, warning.Title)
	}
	return words(titles)
}

// splitRefusal makes a heading of a refusal's first sentence, which names the cause, if that is short enough.
func splitRefusal(refusal *tool.Error) (heading string, rest *tool.Error) {
	const longestHeading = 140
	cause, cure, found := strings.Cut(refusal.Message, ". ")
	endsInQuote := strings.Count(cause, "“") != strings.Count(cause, "”")
	if !found || endsInQuote || len(cause) > longestHeading || strings.Contains(cause, "`") {
		return "That input needs a change.", refusal
	}
	remainder := *refusal
	remainder.Message = cure
	return cause + ".", &remainder
}

func (l Live) embedded() bool { return len(l.Sections) > 0 }

func (l Live) shows(part string) bool { return !l.embedded() || slices.Contains(l.Sections, part) }

// id makes an element's id unique on a page with several figures.
func (l Live) id(name string) string {
	if l.Slot == "" {
		return name
	}
	return l.Slot + "-" + name
}

func (l Live) sections() []report.Section {
	if !l.embedded() {
		return report.PairHalves(l.Report.Sections)
	}
	var chosen []report.Section
	for _, id := range l.Sections {
		if i := slices.IndexFunc(l.Report.Sections, func(s report.Section) bool { return s.ID == id }); i >= 0 {
			section := l.Report.Sections[i]
			section.Folded, section.Hidden = false, false
			chosen = append(chosen, section)
		}
	}
	return report.PairHalves(chosen)
}

func hintOf(section report.Section) string {
	if section.Hint == "" || section.Gesture == "" {
		return section.Hint + section.Gesture
	}
	return section.Hint + "; " + section.Gesture
}

// SectionWidth returns the room that a figure has in a column of that width.
func SectionWidth(column float64, half bool) float64 {
	if half && column >= pairFrom {
		return (column - pairGap) / 2
	}
	return column
}

func (l Live) sectionID(index int, section report.Section) string {
	return l.id("section-" + cmp.Or(section.ID, strconv.Itoa(index)))
}

func (l Live) percentDone() string { return strconv.Itoa(int(100*l.Progress)) + "%" }

// exampleGroups returns the tool's examples under their headings, in order of first use.
func (l Live) exampleGroups() [][]tool.Example {
	var groups [][]tool.Example
	for _, example := range l.Args.Tool.Examples {
		example.Heading = cmp.Or(example.Heading, "Examples")
		if i := slices.IndexFunc(groups, func(g []tool.Example) bool { return g[0].Heading == example.Heading }); i >= 0 {
			groups[i] = append(groups[i], example)
		} else {
			groups = append(groups, []tool.Example{example})
		}
	}
	return groups
}

func toJSON(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func words(list []string) string { return strings.Join(list, " ") }
