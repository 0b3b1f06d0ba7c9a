// Package learn holds the lessons: short prose around the tools' own live figures. Every result that the prose
// quotes is computed by those tools, so the two cannot disagree.
package learn

import (
	"context"
	"slices"

	"ulpscope/internal/report"
)

// Lesson is one short page.
type Lesson struct {
	Slug    string // its address is /learn/SLUG
	Title   string
	Summary string
	write   func(*results) Body
}

// Lessons are in the order in which they build on each other.
var Lessons = []*Lesson{
	toyFloat, pointOne, gaps, rounding, specials, lostDigits, fixedSteps, compounding, largeWorlds, mouseTurn, formulas,
}

// Body is a lesson's text.
type Body struct {
	Parts    []Part
	Takeaway string
	Tool     report.Link // where to go on with one's own numbers
}

// Part is one idea and its figure. `Backticks` set code in its text.
type Part struct {
	Heading string
	Text    string
	// A Question keeps the figure hidden, with its answer, until the reader has had a chance to predict it.
	Question *Question
	Figure   Figure
	Try      string // what to do with the figure
}

// Question asks for a prediction.
type Question struct {
	Text    string
	Options []string
	Right   string // one of Options
	Why     string
}

// Figure is some of a tool's page, live.
type Figure struct {
	Tool, Query string
	Sections    []string
	Fields      []string // the parameters that the reader may change
}

// Find returns the lesson with the slug and its place in Lessons, or nil.
func Find(slug string) (*Lesson, int) {
	i := slices.IndexFunc(Lessons, func(l *Lesson) bool { return l.Slug == slug })
	if i < 0 {
		return nil, i
	}
	return Lessons[i], i
}

// Link returns the lesson's address.
func (l *Lesson) Link() string { return "/learn/" + l.Slug }

// Compute gives the report of a tool on a query.
type Compute func(ctx context.Context, tool, query string) (*report.Report, error)

// Write fills in the lesson's text with results from compute.
func (l *Lesson) Write(ctx context.Context, compute Compute) (Body, error) {
	r := &results{compute: func(tool, query string) (*report.Report, error) { return compute(ctx, tool, query) }}
	body := l.write(r)
	return body, r.err
}
