// Package pages puts whole pages together from the tools' reports. The server sends them, and the static site writes them to files.
package pages

import (
	"context"
	"fmt"

	"github.com/a-h/templ"

	"ulpscope/internal/analysis"
	"ulpscope/internal/job"
	"ulpscope/internal/learn"
	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
	"ulpscope/web/templates"
)

// Maker makes the pages of one door.
type Maker struct {
	Pool *job.Pool
	Host templates.Host
}

// Home returns the home page, with any text that its box could not place.
func (m Maker) Home(pasted string, refusal *tool.Error) templ.Component {
	page := templates.Page{Description: "Quantization error, precision far from the origin and IEEE 754, right to the last bit.", Host: m.Host}
	return templates.Home(page, pasted, refusal)
}

// Tool returns a tool's page.
func (m Maker) Tool(live templates.Live) templ.Component {
	t, link := live.Args.Tool, live.Args.Link()
	page := templates.Page{
		Title: t.Question, Description: t.Summary, Current: string(t.Group), Tool: t.Name,
		Path: link, Exports: "/api/v1" + link, Collectable: true, Host: m.Host,
	}
	if live.Report != nil && !live.Prerendered {
		page.Description = live.Report.Verdict
	}
	return templates.ToolPage(page, live)
}

// Lessons returns the list of lessons.
func (m Maker) Lessons() templ.Component {
	page := templates.Page{Title: "Lessons", Description: "Short lessons on IEEE 754, with live figures.", Current: "Lessons", Host: m.Host}
	return templates.Lessons(page)
}

// Lesson returns one lesson, with its figures drawn for a column of that width.
func (m Maker) Lesson(ctx context.Context, slug string, width float64) (templ.Component, error) {
	lesson, index := learn.Find(slug)
	if lesson == nil {
		return nil, tool.Errorf(tool.CodeNotFound, "", "There is no lesson called %s. They are listed at /learn.", number.Quote(slug))
	}
	body, err := lesson.Write(ctx, func(ctx context.Context, name, query string) (*report.Report, error) {
		live, err := m.figure(ctx, learn.Figure{Tool: name, Query: query})
		return live.Report, err
	})
	if err != nil {
		return nil, err
	}
	figures := make([]templates.Live, len(body.Parts))
	for i, part := range body.Parts {
		if figures[i], err = m.figure(ctx, part.Figure); err != nil {
			return nil, err
		}
		figures[i].Slot = fmt.Sprintf("figure%d", i+1)
		figures[i].Width = min(width, templates.LessonWidth)
	}
	page := templates.Page{Title: lesson.Title, Description: lesson.Summary, Current: "Lessons", Path: lesson.Link(), Host: m.Host}
	return templates.Lesson(page, index, body, figures), nil
}

func (m Maker) figure(ctx context.Context, figure learn.Figure) (templates.Live, error) {
	live := templates.Live{Query: figure.Query, Sections: figure.Sections, Fields: figure.Fields, Done: true}
	var err error
	if live.Args, err = analysis.Parse(figure.Tool, figure.Query); err != nil {
		return live, err
	}
	live.Report, err = m.Pool.Compute(ctx, live.Args)
	return live, err
}
