package tool

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// Args are a tool's parameters, read and checked. They do not change once Parse has returned.
type Args struct {
	Tool    *Tool
	given   Query
	entries map[string]*entry
	// spelled is Query, kept once Parse has read everything, since a page makes dozens of links from it.
	spelled Query
}

type entry struct {
	applies bool
	text    string // as typed, or the default; empty if absent
	value   any
	err     error
	notes   []number.Note
}

// Parse reads a query. With no parameter of the tool's in it, the first example stands in.
// The Args are good for drawing the form even when there is an error.
func (t *Tool) Parse(raw string) (Args, error) {
	if err := CheckLength(raw); err != nil {
		args, _ := t.Parse("")
		return args, err
	}
	given := ParseQuery(raw)
	if !slices.ContainsFunc(given, func(pair Pair) bool { return t.Param(pair.Name) != nil }) && len(t.Examples) > 0 {
		given = append(ParseQuery(t.Examples[0].Query), given...)
	}
	args := Args{Tool: t, given: given, entries: make(map[string]*entry, len(t.Params))}
	var first error
	for _, param := range t.Params {
		first = cmp.Or(first, args.entry(param.Name).err)
	}
	args.spelled = slices.Clip(args.Query())
	if refusal, ok := errors.AsType[*Error](first); ok && refusal.Fixes == nil && t.Format != nil && t.Param(refusal.Param) != nil {
		refusal.Fixes = args.withinFormat(t.Param(refusal.Param))
	}
	return args, first
}

// withinFormat offers a number that the format can hold, if the parameter's own would do in a wider one.
func (a Args) withinFormat(param *Param) []report.Link {
	wider := *a.Tool
	wider.Format = func(Args) ieee.Format { return ieee.F64 }
	smaller := show.Typed(show.Round(min(a.format().Max().Float64(), 1e300)/2, 1))
	_, inWider := param.Kind.Parse(a.Text(param.Name), &Input{Args: Args{Tool: &wider, given: a.given, entries: a.entries}})
	if _, err := param.Kind.Parse(smaller, &Input{Args: a}); err != nil || inWider != nil || param.OneOf != "" {
		return nil
	}
	return []report.Link{{Label: "Use " + smaller, URL: a.With(param.Name, smaller)}}
}

// entry reads a parameter on first use, so that declarations can depend on each other in any order.
func (a Args) entry(name string) *entry {
	if e, ok := a.entries[name]; ok {
		return e
	}
	param := a.Tool.Param(name)
	if param == nil {
		panic(fmt.Sprintf("tool %s has no parameter %s", a.Tool.Name, name))
	}
	e := &entry{}
	a.entries[name] = e
	if e.applies = a.applies(param); !e.applies {
		return e
	}
	typed, rival := strings.TrimSpace(a.given.Get(name)), a.rival(param)
	if typed == "" && rival != "" {
		return e
	}
	if e.text = typed; typed == "" {
		e.text = a.Default(param)
	}
	if e.text != "" {
		a.read(param, e)
	}
	if rival != "" && typed != "" && a.given.Get(rival) != "" {
		e.err = Invalid(name, "%s and %s exclude each other. Give only one of them.", rival, name)
	}
	return e
}

func (a Args) read(param *Param, e *entry) {
	in := Input{Args: a}
	text := e.text
	if param.Kind.Control == TextArea { // blank lines at the top count in line numbers
		text = cmp.Or(strings.TrimRight(a.given.Get(param.Name), " \t\n"), text)
	}
	value, err := param.Kind.Parse(text, &in)
	if err != nil {
		if _, blamed := errors.AsType[*Error](err); !blamed {
			err = Invalid(param.Name, "%s", err)
		}
		e.text, e.err = text, err
		if param.Default != "" { // so that the parameters that depend on this one can still be read
			e.value, _ = param.Kind.Parse(param.Default, &Input{Args: a})
		}
		return
	}
	e.value, e.text = value, cmp.Or(in.Spelling, text)
	for _, reader := range in.readers {
		e.notes = append(e.notes, reader.Notes...)
	}
}

func (a Args) applies(param *Param) bool { return param.When == nil || param.When(a) }

// Default returns the text that stands in for the parameter when it is absent.
func (a Args) Default(param *Param) string {
	if param.DefaultFor != nil {
		return param.DefaultFor(a)
	}
	return param.Default
}

// rival returns the parameter that keeps this one out, if any: one that was given, or else an earlier one with a default.
func (a Args) rival(param *Param) string {
	if param.OneOf == "" {
		return ""
	}
	alternatives := a.Alternatives(param)
	chosen := slices.IndexFunc(alternatives, func(p *Param) bool { return a.given.Get(p.Name) != "" })
	if chosen < 0 {
		chosen = slices.IndexFunc(alternatives, func(p *Param) bool { return a.Default(p) != "" })
	}
	if chosen < 0 || alternatives[chosen] == param {
		return ""
	}
	return alternatives[chosen].Name
}

// Alternatives returns the parameters that apply and share param's OneOf, itself included.
func (a Args) Alternatives(param *Param) []*Param {
	var alternatives []*Param
	for i := range a.Tool.Params {
		if other := &a.Tool.Params[i]; other == param || param.OneOf != "" && other.OneOf == param.OneOf && a.applies(other) {
			alternatives = append(alternatives, other)
		}
	}
	return alternatives
}

// Get returns what the parameter's Kind parsed, or T's zero value if it is absent.
func Get[T any](a Args, name string) T {
	var zero T
	if value := a.entry(name).value; value != nil {
		return value.(T)
	}
	return zero
}

// Applies reports whether the parameter's When holds.
func (a Args) Applies(name string) bool { return a.entry(name).applies }

// Has reports whether the parameter has a value, given or by default.
func (a Args) Has(name string) bool { return a.entry(name).value != nil }

// Text returns the parameter as it stands in the link: as typed, or a choice's own spelling.
func (a Args) Text(name string) string { return a.entry(name).text }

// Bool returns a Bool parameter.
func (a Args) Bool(name string) bool { return Get[bool](a, name) }

// Query spells out every parameter that applies.
func (a Args) Query() Query {
	if a.spelled != nil {
		return slices.Clone(a.spelled)
	}
	query := make(Query, 0, len(a.Tool.Params))
	for i := range a.Tool.Params {
		name := a.Tool.Params[i].Name
		if text := a.Text(name); text != "" {
			query = append(query, Pair{name, text})
		}
	}
	return query
}

// Link returns the permanent address of these arguments.
func (a Args) Link() string { return a.Query().Link("/" + a.Tool.Name) }

// With returns Link with changes, given as name, text, name, text. Empty text removes a parameter.
// Setting one removes those that it excludes, those that are ResetBy it, and those that then no longer apply.
func (a Args) With(changes ...string) string {
	query := a.Query()
	for i := 0; i+1 < len(changes); i += 2 {
		if changes[i+1] != "" && changes[i+1] != a.Text(changes[i]) {
			for _, displaced := range a.Displaced(changes[i]) {
				query.set(displaced, "")
			}
		}
	}
	for i := 0; i+1 < len(changes); i += 2 {
		query.set(changes[i], changes[i+1])
	}
	if a.changesWhatApplies(changes) {
		query = Args{Tool: a.Tool, given: query, entries: map[string]*entry{}}.applying()
	}
	return query.Link("/" + a.Tool.Name)
}

// changesWhatApplies is false where numbers only take new values, which spares a table's many links a second parse.
func (a Args) changesWhatApplies(changes []string) bool {
	for i := 0; i+1 < len(changes); i += 2 {
		if changes[i+1] == "" || a.Text(changes[i]) == "" || a.Tool.Param(changes[i]).Kind.Control != TextField {
			return true
		}
	}
	return false
}

// Displaced is the tool's Displaced, less the parameters that are pinned.
func (a Args) Displaced(name string) []string {
	return slices.DeleteFunc(a.Tool.Displaced(name), func(displaced string) bool {
		other := a.Tool.Param(displaced)
		return slices.Contains(other.ResetBy, name) && other.Pinned != nil && other.Pinned(a)
	})
}

// Displaced returns the parameters that a new value of the named one may remove.
func (t *Tool) Displaced(name string) []string {
	var displaced []string
	oneOf := t.Param(name).OneOf
	for i := range t.Params {
		if other := &t.Params[i]; other.Name != name && (oneOf != "" && other.OneOf == oneOf || slices.Contains(other.ResetBy, name)) {
			displaced = append(displaced, other.Name)
		}
	}
	return displaced
}

// ViewTabs returns a section of tabs, one for each choice of the parameter called view.
func (a Args) ViewTabs() report.Section {
	var tabs report.Choices
	for _, option := range a.Tool.Param("view").Kind.Options {
		tabs = append(tabs, report.Link{Label: option.Label, URL: a.With("view", option.Value), Current: option.Value == a.Text("view")})
	}
	return report.Section{ID: "views", Body: []report.Block{tabs}}
}

// DownloadLink returns the address of the tool's Download.
func (a Args) DownloadLink(as string) string {
	return a.Query().With("as", as).Link("/api/v1/" + a.Tool.Name + "/download")
}

// Uploads returns the ids of the uploaded files that these arguments need.
func (a Args) Uploads() []string {
	var ids []string
	for _, param := range a.Tool.Params {
		if id := a.Text(param.Name); param.Kind.Control == FileDrop && id != "" && id != SampleFile {
			ids = append(ids, id)
		}
	}
	return ids
}
