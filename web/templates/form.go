package templates

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/draw"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// field is one control of a form, with all that drawing it takes.
type field struct {
	*tool.Param
	id, boxID   string
	text        string
	placeholder string
	err         *tool.Error
	chooser     []report.Link // the parameters that can stand in this one's place
	slider      *slider
	reading     string
	keeps       string      // the changes that go with an edit, as a query
	otherFile   report.Link // a file drop's way to the sample, or to no file
}

type slider struct {
	stops    string // parted by spaces
	last, at int
}

// form is a tool's parameters sorted by where they go.
type form struct {
	main, more []field
	hidden     []tool.Pair
}

func (l Live) form() form {
	var f form
	for i := range l.Args.Tool.Params {
		param := &l.Args.Tool.Params[i]
		if !l.Args.Applies(param.Name) || l.shownOf(param) != param {
			continue
		}
		switch {
		case l.embedded() && slices.Contains(l.Fields, param.Name):
			f.main = append(f.main, l.field(param))
		case l.embedded() || param.Place&tool.Hidden != 0:
			if text := l.Args.Text(param.Name); text != "" {
				f.hidden = append(f.hidden, tool.Pair{Name: param.Name, Text: text})
			}
		case param.Place&tool.More != 0:
			f.more = append(f.more, l.field(param))
		default:
			f.main = append(f.main, l.field(param))
		}
	}
	return f
}

// shownOf picks which of the parameters that exclude each other has the field. One that was just emptied keeps it.
func (l Live) shownOf(param *tool.Param) *tool.Param {
	alternatives := l.Args.Alternatives(param)
	if len(alternatives) == 1 {
		return param
	}
	given := tool.ParseQuery(l.Query)
	for _, chosen := range []func(*tool.Param) bool{
		func(p *tool.Param) bool { return l.Err != nil && l.Err.Param == p.Name },
		func(p *tool.Param) bool { return given.Get(p.Name) != "" },
		func(p *tool.Param) bool { return strings.Contains("&"+l.Query, "&"+p.Name+"=") },
		func(p *tool.Param) bool { return l.Args.Has(p.Name) },
	} {
		if i := slices.IndexFunc(alternatives, chosen); i >= 0 {
			return alternatives[i]
		}
	}
	return alternatives[0]
}

func (l Live) field(param *tool.Param) field {
	f := field{Param: param, id: l.id("field-" + param.Name), text: l.Args.Text(param.Name)}
	f.boxID = l.boxID(f)
	switch param.Kind.Control {
	case tool.TextField:
		f.placeholder = l.placeholder(f)
	case tool.FileDrop:
		f.otherFile = l.otherFile(f)
	}
	if l.Err != nil && l.Err.Param == param.Name {
		f.err = l.Err
	}
	if alternatives := l.Args.Alternatives(param); len(alternatives) > 1 && !l.embedded() {
		for _, other := range alternatives {
			if other.Place&tool.Hidden != 0 {
				continue
			}
			f.chooser = append(f.chooser, report.Link{Label: other.Label, URL: l.switchTo(other), Current: other == param})
		}
	}
	if param.Kind.Reading != nil && f.err == nil {
		// A reading that only repeats the text is noise.
		if reading := param.Kind.Reading(tool.Get[any](l.Args, param.Name), l.Args); squeezed(reading) != squeezed(f.text) {
			f.reading = reading
		}
	}
	if l.Report != nil {
		f.keeps = l.Report.Kept[param.Name]
	}
	if param.Slider != nil {
		f.slider = newSlider(param.Slider(l.Args), tool.Get[any](l.Args, param.Name))
	}
	return f
}

// switchTo returns the link that gives the same input through another of the parameters that share a field.
func (l Live) switchTo(other *tool.Param) string {
	var equivalent, kept string
	if l.Report != nil {
		equivalent, kept = l.Report.Equivalents[other.Name], l.Report.Kept[other.Name]
	}
	changes := []string{other.Name, cmp.Or(l.Args.Text(other.Name), equivalent, other.Suggest, other.Default)}
	for _, pair := range tool.ParseQuery(kept) {
		changes = append(changes, pair.Name, pair.Text)
	}
	return l.Args.With(changes...)
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), "") }

// newSlider sets the thumb at the stop nearest to a number, or to a vector's largest component.
func newSlider(stops []float64, value any) *slider {
	if len(stops) < 2 {
		return nil
	}
	now := stops[len(stops)/2]
	if value != nil {
		now = tool.Magnitude(value)
	}
	s := &slider{last: len(stops) - 1}
	text := make([]byte, 0, 8*len(stops))
	now = min(now, stops[len(stops)-1])
	for i, stop := range stops {
		text = append(show.AppendTyped(text, stop), ' ')
		if math.Abs(stop-now) < math.Abs(stops[s.at]-now) {
			s.at = i
		}
	}
	s.stops = string(text[:len(text)-1])
	return s
}

// isQuestion tells a refusal that only needs a choice, such as which column to read, from one that reports a fault.
func isQuestion(refusal *tool.Error) bool { return len(refusal.Fixes) > 1 && refusal.Pointer == "" }

// ErrorHasField reports whether the form shows the error beside a field.
func (l Live) ErrorHasField() bool {
	f := l.form()
	return hasError(f.main) || hasError(f.more)
}

func hasError(fields []field) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return f.err != nil })
}

// displacements tells the script, as a query, which parameters a new value of each one clears.
func (l Live) displacements() string {
	var displaced tool.Query
	for i := range l.Args.Tool.Params {
		name := l.Args.Tool.Params[i].Name
		if names := l.Args.Displaced(name); len(names) > 0 {
			displaced = append(displaced, tool.Pair{Name: name, Text: words(names)})
		}
	}
	return displaced.String()
}

// optionGroups returns a Select's options under their headings, with the present value added if it is not listed.
func (f field) optionGroups() [][]tool.Option {
	options := slices.DeleteFunc(slices.Clone(f.Kind.Options), func(o tool.Option) bool { return o.Unlisted && o.Value != f.text })
	if f.chosen() == nil {
		options = append([]tool.Option{{Value: f.text, Label: cmp.Or(f.text, f.Suggest, "none")}}, options...)
	} else if f.Default == "" && f.DefaultFor == nil && options[0].Value != "" {
		options = append([]tool.Option{{Label: cmp.Or(f.Suggest, "none")}}, options...)
	}
	var groups [][]tool.Option
	for i, option := range options {
		if i == 0 || option.Heading != options[i-1].Heading {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], option)
	}
	return groups
}

func (f field) chosen() *tool.Option {
	if i := slices.IndexFunc(f.Kind.Options, func(o tool.Option) bool { return o.Value == f.text }); i >= 0 {
		return &f.Kind.Options[i]
	}
	return nil
}

func (f field) describedBy() string {
	if f.err != nil {
		return f.id + "-error " + f.id + "-help"
	}
	return f.id + "-help"
}

func (f field) textRows() int { return max(3, min(strings.Count(f.text, "\n")+2, 12)) }

// placeholder shows what an emptied field stands for, or else what it could hold.
func (l Live) placeholder(f field) string {
	if byDefault := l.Args.Default(f.Param); byDefault != "" || f.Suggest == "" {
		return byDefault
	}
	return "e.g. " + f.Suggest
}

func (l Live) otherFile(f field) report.Link {
	switch {
	case f.text != "" && f.Default == "":
		return report.Link{Label: "Remove it", URL: l.Args.With(f.Name, "")}
	case f.text != tool.SampleFile && f.Kind.Sample != "":
		return report.Link{Label: f.Kind.Sample, URL: l.Args.With(f.Name, tool.SampleFile)}
	}
	return report.Link{}
}

// boxID is the same for parameters that share a field, so that the chooser keeps the focus as it switches them.
func (l Live) boxID(f field) string {
	if f.OneOf != "" {
		return l.id("group-" + f.OneOf)
	}
	return f.id + "-box"
}

// changed names the folded fields that are not at their defaults, so that none acts unseen.
func (l Live) changed(fields []field) string {
	var settings []string
	for _, f := range fields {
		switch {
		case f.text == "" || f.text == l.Args.Default(f.Param):
		case f.Kind.Control == tool.Checkbox:
			settings = append(settings, strings.ToLower(f.Label))
		default:
			settings = append(settings, strings.ToLower(f.Label)+": "+draw.Shorten(f.text, draw.Mono, 100))
		}
	}
	return strings.Join(settings, ", ")
}
