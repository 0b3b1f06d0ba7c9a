// Package templates presents reports as HTML and SVG. It does no analysis.
package templates

import (
	"cmp"
	"net/url"
	"strings"

	"ulpscope/internal/analysis"
	"ulpscope/internal/tool"
)

// Page is what the frame around every page needs to know.
type Page struct {
	Title       string
	Description string // for search results and chat previews
	Current     string // the navigation entry to mark
	Tool        string // and the tool in its menu
	Path        string // the page's permanent address; with one, the page offers Copy link
	Exports     string // the JSON address that the page's downloads come from, if it has any
	Collectable bool   // it can be added to a report
	Host
}

// Host is what every page needs to know of the door that shows it.
type Host struct {
	Origin string // what a copied link to this page starts with, if not the reader's own address
	Site   string // the same for links that need no stored report
	// Engine is the address of the WebAssembly program that stands in for a server, on a static site.
	Engine string
}

// ContentSecurityPolicy allows nothing inline and nothing from elsewhere.
const ContentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'"

func groups() []tool.Group {
	var all []tool.Group
	for _, t := range analysis.Tools {
		if len(all) == 0 || all[len(all)-1] != t.Group {
			all = append(all, t.Group)
		}
	}
	return all
}

func toolsOf(group tool.Group) []*tool.Tool {
	var tools []*tool.Tool
	for _, t := range analysis.Tools {
		if t.Group == group {
			tools = append(tools, t)
		}
	}
	return tools
}

func (p Page) fullTitle() string {
	if p.Title == "" {
		return "Ulpscope: true answers about floats"
	}
	return p.Title + " · Ulpscope"
}

func (p Page) previewTitle() string { return cmp.Or(p.Title, p.fullTitle()) }

type exportForm struct{ output, label, note string }

var exportForms = []exportForm{
	{"html", "Web page", "one file with its charts"},
	{"markdown", "Markdown", "for a pull request"},
	{"json", "JSON", "every digit"},
	{"csv", "CSV", "for a spreadsheet"},
}

// exportURL adds output, and as if it is not empty, to a JSON address.
func exportURL(address, output, as string) string {
	separator := "?"
	if strings.Contains(address, "?") {
		separator = "&"
	}
	address += separator + "output=" + output
	if as != "" {
		address += "&as=" + url.QueryEscape(as)
	}
	return address
}

func ariaCurrent(current bool, kind string) string {
	if current {
		return kind
	}
	return "false"
}
