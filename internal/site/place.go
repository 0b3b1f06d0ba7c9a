// Package site is the door for a static host: it writes the pages to files, and answers them from inside the browser.
package site

import (
	"regexp"
	"strings"
)

// rootAddress finds the addresses in our markup. People's text is escaped, so it can hold no such quote.
var rootAddress = regexp.MustCompile(` (?:href|src|action)="/[^"?#]*`)

// Place points every address in html at a site whose home page is at root, such as "../" or "/floats/".
// Templates write addresses from "/", and this is the one place that knows otherwise.
func Place(html, root string) string {
	return rootAddress.ReplaceAllStringFunc(html, func(found string) string {
		attribute, path, _ := strings.Cut(found, "/")
		isPage := path != "" && !strings.HasPrefix(path, "api/") && !strings.Contains(path, ".")
		if isPage {
			path += "/" // each is a folder, and this spares a redirect
		}
		return attribute + root + path
	})
}
