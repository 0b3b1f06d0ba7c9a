// Package examples holds programs for users to copy, which the pages show too.
package examples

import "embed"

//go:embed trace
var files embed.FS

// Trace gives one of the files in the trace folder.
func Trace(name string) string {
	text, err := files.ReadFile("trace/" + name)
	if err != nil {
		panic(err) // the names are constants
	}
	return string(text)
}
