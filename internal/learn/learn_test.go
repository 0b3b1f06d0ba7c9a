package learn

import (
	"context"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/analysis"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

func remembering() Compute {
	known := map[string]*report.Report{}
	return func(ctx context.Context, name, query string) (*report.Report, error) {
		if r, ok := known[name+query]; ok {
			return r, nil
		}
		found, err := analysis.Find(name)
		if err != nil {
			return nil, err
		}
		known[name+query], err = found.Compute(ctx, query, tool.Env{})
		return known[name+query], err
	}
}

func checkFigure(t *testing.T, compute Compute, f Figure) {
	r, err := compute(t.Context(), f.Tool, f.Query)
	if err != nil {
		t.Fatalf("%+v: %v", f, err)
	}
	for _, code := range []string{"unknown-param", "param-ignored"} {
		if warning, warned := r.Warning(code); warned {
			t.Errorf("%+v: %s", f, warning)
		}
	}
	for _, id := range f.Sections {
		if !slices.ContainsFunc(r.Sections, func(s report.Section) bool { return s.ID == id }) {
			t.Errorf("%s has no section %s", r.Link, id)
		}
	}
	for _, name := range f.Fields {
		if r.Params[name] == "" {
			t.Errorf("%s has no parameter %s to edit", r.Link, name)
		}
	}
}

// The explanations are written for these answers, so a tool that gave another would make a lesson wrong.
var answers = map[string]string{
	"toy-float":      "4; 2.5",
	"point-one":      "No; Yes",
	"gaps":           "16,777,217",
	"rounding":       "2; −2.5",
	"special-values": "−inf; inf; No",
	"lost-digits":    "0; 19%",
	"fixed-steps":    "Even steps; The half float",
	"mouse-turn":     "13; 12; No",
	"formulas":       "Over 10%; Yes",
	"compounding":    "Over a minute",
	"large-worlds":   "About a pixel",
}

func TestLessonsAgreeWithTheirTools(t *testing.T) {
	compute := remembering()
	for _, lesson := range Lessons {
		body, err := lesson.Write(t.Context(), compute)
		if err != nil {
			t.Fatalf("%s: %v", lesson.Slug, err)
		}
		var right []string
		for _, part := range body.Parts {
			checkFigure(t, compute, part.Figure)
			if q := part.Question; q != nil && slices.Contains(q.Options, q.Right) {
				right = append(right, q.Right)
			}
		}
		if got := strings.Join(right, "; "); got == "" || got != answers[lesson.Slug] {
			t.Errorf("%s: the answers are %q, want %q", lesson.Slug, got, answers[lesson.Slug])
		}
		name, query, _ := strings.Cut(strings.TrimPrefix(body.Tool.URL, "/"), "?")
		checkFigure(t, compute, Figure{Tool: name, Query: query})
	}
}
