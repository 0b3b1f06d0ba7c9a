package templates

import (
	"cmp"
	"context"
	"html"
	"io"

	"github.com/a-h/templ"

	"ulpscope/internal/draw"
	"ulpscope/internal/report"
)

// markup writes the elements that a frame has by the hundred, shapes and cells, for which a component each costs too much.
// Only raw leaves its text unescaped, and it is given nothing but literals.
type markup []byte

func written(write func(*markup)) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		buffer := templ.GetBuffer()
		defer templ.ReleaseBuffer(buffer)
		buffer.Grow(16 << 10)
		m := markup(buffer.AvailableBuffer())
		write(&m)
		_, err := w.Write(m)
		return err
	})
}

func (m *markup) raw(literal string) *markup {
	*m = append(*m, literal...)
	return m
}

func (m *markup) text(text string) *markup { return m.raw(html.EscapeString(text)) }

func (m *markup) link(url string) *markup { return m.text(string(templ.URL(url))) }

func (m *markup) px(x float64) *markup {
	*m = draw.AppendCoordinate(*m, x)
	return m
}

func shapes(list []*draw.Shape, links bool) templ.Component {
	return written(func(m *markup) { m.shapes(list, links) })
}

func (m *markup) shapes(list []*draw.Shape, links bool) {
	for _, s := range list {
		if s.Link == "" || !links {
			m.shape(s, links)
			continue
		}
		m.raw(`<a href="`).link(s.Link).raw(`" aria-label="`).text(s.Title).raw(`" tabindex="-1">`)
		m.shape(s, links)
		m.raw("</a>")
	}
}

func (m *markup) shape(s *draw.Shape, links bool) {
	style := string(s.Style)
	switch s.Kind {
	case draw.Stroke:
		m.raw(`<path class="`).text(style).raw(`line" d="`).text(s.Path).raw(`"></path>`)
	case draw.Fill:
		m.raw(`<path class="`).text(style).raw(`" d="`).text(s.Path).raw(`"></path>`)
	case draw.Rect:
		if s.Color != "" {
			m.raw(`<rect class="swatch" color="`).text(s.Color)
		} else {
			m.raw(`<rect class="`).text(style)
		}
		m.raw(`" x="`).px(s.X).raw(`" y="`).px(s.Y)
		m.raw(`" width="`).px(max(s.W, 0)).raw(`" height="`).px(max(s.H, 0)).raw(`" rx="`).px(s.Radius).raw(`"></rect>`)
	case draw.Circle:
		m.raw(`<circle class="`).text(style).raw(`" cx="`).px(s.X).raw(`" cy="`).px(s.Y).raw(`" r="`).px(s.Radius).raw(`"></circle>`)
	case draw.Text:
		m.raw(`<text class="`).text(style).raw(`" x="`).px(s.X).raw(`" y="`).px(s.Y).raw(`">`).text(s.Text).raw("</text>")
	case draw.Window:
		m.raw(`<svg x="`).px(s.X).raw(`" y="`).px(s.Y).raw(`" width="`).px(s.W).raw(`" height="`).px(s.H).raw(`" viewBox="`).text(viewBox(s.Box)).raw(`">`)
		m.shapes(s.Children, links)
		m.raw("</svg>")
	}
}

func tableRows(t *report.Table) templ.Component {
	return written(func(m *markup) {
		shown := t.Shown()
		for _, row := range t.Rows {
			if m.raw("<tr"); row.Link != "" {
				m.raw(" data-row-link")
			}
			if row.Current {
				m.raw(` aria-current="true"`)
			}
			m.raw(">")
			rowLink := row.Link // in the first column, where the keyboard can reach it
			for _, i := range shown {
				m.cell(row.Cells[i], t.Columns[i].Words, rowLink)
				rowLink = ""
			}
			m.raw("</tr>")
		}
	})
}

func (m *markup) cell(c report.Cell, isWords bool, rowLink string) {
	if m.raw(`<td class="`).text(string(c.Tone)); isWords {
		m.raw(" words")
	}
	m.raw(`">`)
	switch {
	case rowLink != "":
		m.raw(`<a class="row-link" href="`).link(rowLink).raw(`">`).text(cmp.Or(c.String(), "open")).raw("</a>")
	case c.Link != "":
		m.raw(`<a href="`).link(c.Link).raw(`">`).text(c.String()).raw("</a>")
	default:
		m.text(c.String())
	}
	m.raw("</td>")
}
