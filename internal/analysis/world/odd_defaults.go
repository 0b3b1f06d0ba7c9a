package world

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// unitDefault is a parameter whose default counts in world units, and so suits only a unit of about a metre.
type unitDefault struct {
	param  string
	usual  string // the same default with a unit of its own, as it is typed
	phrase string // a format that describes it, given its length
}

var (
	armDefault   = unitDefault{"arm", "2m", "a look-at point %s from the eye"}
	speedDefault = unitDefault{"speed", "1m/s", "a mover at %s/s"}
	nearDefault  = unitDefault{"near", "10cm", "a near plane %s from the eye"}
)

// oddDefaults are the defaults in use that are odd in the chosen unit.
type oddDefaults struct {
	args tool.Args
	odd  []unitDefault
}

func oddAmong(a tool.Args, defaults ...unitDefault) oddDefaults {
	if unit := a.Metres(); unit >= 0.25 && unit <= 4 {
		return oddDefaults{}
	}
	isChosen := func(d unitDefault) bool { return a.Text(d.param) != a.Tool.Param(d.param).Default }
	return oddDefaults{a, slices.DeleteFunc(slices.Clone(defaults), isChosen)}
}

// note names them, or is empty.
func (o oddDefaults) note() string {
	if len(o.odd) == 0 {
		return ""
	}
	var described []string
	for _, d := range o.odd {
		described = append(described, fmt.Sprintf(d.phrase, show.Length(o.args.Float(d.param)*o.args.Metres())))
	}
	return "In this unit the defaults give " + show.List(described, "and") + ", which is unusual."
}

// offer links to usual values in their place, if the tool can take those.
func (o oddDefaults) offer() []report.Link {
	if len(o.odd) == 0 {
		return nil
	}
	var changes, values []string
	for _, d := range o.odd {
		changes = append(changes, d.param, d.usual)
		unit := strings.IndexFunc(d.usual, unicode.IsLetter)
		values = append(values, d.usual[:unit]+"\u00a0"+d.usual[unit:])
	}
	link := o.args.With(changes...)
	_, query, _ := strings.Cut(link, "?")
	if _, err := o.args.Tool.Parse(query); err != nil {
		return nil
	}
	return []report.Link{{Label: "Use a usual " + show.List(values, "and"), URL: link}}
}
