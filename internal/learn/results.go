package learn

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// results looks up what the tools say. It keeps the first error, so that lessons read as plain prose.
type results struct {
	compute func(tool, query string) (*report.Report, error)
	err     error
}

// number and sum return figures of the inspector and the calculator.
func number(format, value string, sections ...string) Figure {
	return Figure{Tool: "float", Query: "value=" + url.QueryEscape(value) + "&format=" + format, Sections: sections}
}

func sum(format, expr string, sections ...string) Figure {
	return Figure{Tool: "calc", Query: "expr=" + url.QueryEscape(expr) + "&format=" + format, Sections: sections}
}

// with returns f with more in its query.
func (f Figure) with(query string) Figure {
	f.Query += "&" + query
	return f
}

// editing returns f with fields for these parameters.
func (f Figure) editing(params ...string) Figure {
	f.Fields = params
	return f
}

// showing returns f with other sections.
func (f Figure) showing(sections ...string) Figure {
	f.Sections = sections
	return f
}

func (f Figure) link(label string) report.Link {
	return report.Link{Label: label, URL: "/" + f.Tool + "?" + f.Query}
}

func (r *results) value(f Figure, key string) report.Value {
	result, err := r.compute(f.Tool, f.Query)
	if err != nil {
		r.err = cmp.Or(r.err, err)
		return report.Value{}
	}
	value, ok := result.Value(key)
	if !ok {
		r.err = cmp.Or(r.err, fmt.Errorf("%s gives no %s", result.Link, key))
	}
	return value
}

// has reports whether the figure's tool gives a value at all.
func (r *results) has(f Figure, key string) bool {
	result, err := r.compute(f.Tool, f.Query)
	if err != nil {
		r.err = cmp.Or(r.err, err)
		return false
	}
	_, ok := result.Value(key)
	return ok
}

// text is a value as its tool's page shows it.
func (r *results) text(f Figure, key string) string {
	text := r.value(f, key).String()
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		return "−" + rest
	}
	return text
}

func (r *results) exact(f Figure) string  { return r.text(f, "exact") }
func (r *results) prints(f Figure) string { return r.text(f, "shortest") }

func (r *results) float(f Figure, key string) float64 {
	switch x := r.value(f, key).Data.(type) {
	case float64:
		return x
	case float32:
		return float64(x)
	case int64:
		return float64(x)
	case int:
		return float64(x)
	}
	r.err = cmp.Or(r.err, fmt.Errorf("%s of %s?%s is not a number", key, f.Tool, f.Query))
	return 0
}

// count is a whole number, with its thousands grouped.
func (r *results) count(f Figure, key string) string { return show.Count(int64(r.float(f, key))) }

// rough is a value to three digits.
func (r *results) rough(f Figure, key string) string { return show.Sig(r.float(f, key), 3) }

// holds answers a comparison with Yes or No.
func (r *results) holds(f Figure) string { return yesIf(r.value(f, "comparison").Data == true) }

func yesIf(holds bool) string {
	if holds {
		return "Yes"
	}
	return "No"
}

var yesOrNo = []string{"Yes", "No"}
