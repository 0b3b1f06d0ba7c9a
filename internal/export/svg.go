package export

import (
	"context"
	"encoding/xml"
	"errors"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"ulpscope/internal/report"
	"ulpscope/web/static"
	"ulpscope/web/templates"
)

// The widths that frozen figures are laid out for. They match paper.css.
const (
	wideWidth   = 900
	narrowWidth = 350
)

// chartCSS spells out the light theme's values, since drawing and slide programs know no CSS variables.
var chartCSS = sync.OnceValue(func() string {
	theme := minify(static.CSS("theme"))
	var values []string
	for _, m := range cssVariable.FindAllStringSubmatch(theme, -1) { // the light theme's come first, and so win
		values = append(values, "var("+m[1]+")", m[2])
	}
	tones := theme[strings.Index(theme, ".ink"):]
	return strings.NewReplacer(values...).Replace(tones + minify(static.CSS("figure")) + ":root{background:var(--paper)}")
})

var (
	cssPadding  = regexp.MustCompile(`(?s)/\*.*?\*/|\n\s*`)
	cssVariable = regexp.MustCompile(`(--[\w-]+): ([^;]+);`)
)

func minify(css string) string { return cssPadding.ReplaceAllString(css, "") }

// standAlone returns a figure as an SVG file.
func standAlone(figure report.Figure, width float64) string {
	var svg strings.Builder
	_ = templates.Picture(figure.Draw(width), figure.Alt()).Render(context.Background(), &svg) // a Builder cannot fail
	return styled(strings.Map(func(c rune) rune {
		if c < ' ' && c != '\n' || c == 0xfffe || c == 0xffff { // XML has no way to write these
			return '\ufffd'
		}
		return c
	}, svg.String()))
}

// styled gives a page's SVG element what it needs to be a file.
func styled(svg string) string {
	opening, rest, _ := strings.Cut(svg, ">")
	return opening + ` xmlns="http://www.w3.org/2000/svg"><style>` + chartCSS() + "</style>" + rest
}

func paint(figure report.Figure, half bool) (wide, narrow string) {
	return standAlone(figure, templates.SectionWidth(wideWidth, half)), standAlone(figure, narrowWidth)
}

// Sanitise returns a document whose pictures are safe to put in a page. An imported report may hold anything.
func Sanitise(document report.Document) report.Document {
	document.Sections = slices.Clone(document.Sections)
	for c := range document.Sections {
		parts := slices.Clone(document.Sections[c].Parts)
		for i, part := range parts {
			parts[i].SVG, parts[i].NarrowSVG = inlineSVG(part.SVG), inlineSVG(part.NarrowSVG)
		}
		document.Sections[c].Parts = parts
	}
	return document
}

var (
	svgElements   = []string{"svg", "path", "rect", "circle", "text"}
	svgAttributes = []string{"class", "color", "d", "x", "y", "width", "height", "rx", "cx", "cy", "r", "viewBox", "role", "aria-label"}
)

// inlineSVG keeps only what our own figures are made of. The page's stylesheet takes the place of the file's.
func inlineSVG(svg string) string {
	var out strings.Builder
	decoder := xml.NewDecoder(strings.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return out.String()
		}
		if err != nil {
			return ""
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains(svgElements, token.Name.Local) {
				if decoder.Skip() != nil {
					return ""
				}
				continue
			}
			out.WriteString("<" + token.Name.Local)
			for _, attribute := range token.Attr {
				if slices.Contains(svgAttributes, attribute.Name.Local) {
					out.WriteString(" " + attribute.Name.Local + `="` + html.EscapeString(attribute.Value) + `"`)
				}
			}
			out.WriteString(">")
		case xml.EndElement:
			out.WriteString("</" + token.Name.Local + ">")
		case xml.CharData:
			out.WriteString(html.EscapeString(string(token)))
		}
	}
}
