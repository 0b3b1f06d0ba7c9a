package formula

import (
	"strings"

	"ulpscope/internal/report"
)

// changes lists the lines that a cure takes out and puts in. Cures change lines in place, or add some at the top.
func changes(before, after string) report.Listing {
	oldLines, newLines := strings.Split(before, "\n"), strings.Split(after, "\n")
	var listing report.Listing
	add := func(mark, line string, tone report.Tone) {
		listing = append(listing, report.Line{{Text: mark + strings.TrimSpace(line), Tone: tone}})
	}
	for len(oldLines)+len(newLines) > 0 {
		switch {
		case len(oldLines) > 0 && len(newLines) > 0 && oldLines[0] == newLines[0]:
			oldLines, newLines = oldLines[1:], newLines[1:]
		case len(oldLines) > len(newLines):
			add("− ", oldLines[0], report.Bad)
			oldLines = oldLines[1:]
		case len(oldLines) < len(newLines):
			add("+ ", newLines[0], report.Good)
			newLines = newLines[1:]
		default:
			removed, added := aroundChange(strings.TrimSpace(oldLines[0]), strings.TrimSpace(newLines[0]))
			add("− ", removed, report.Bad)
			add("+ ", added, report.Good)
			oldLines, newLines = oldLines[1:], newLines[1:]
		}
	}
	return listing
}

// aroundChange shortens what two long lines share at either end, so that their difference is in view.
func aroundChange(before, after string) (removed, added string) {
	const fits, context = 48, 8
	a, b := []rune(before), []rune(after)
	if max(len(a), len(b)) <= fits {
		return before, after
	}
	var head, tail int
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for head+tail < min(len(a), len(b)) && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	head, tail = max(head-context, 0), max(tail-context, 0)
	cut := func(line []rune) string {
		return either(head > 0, "…", "") + string(line[head:len(line)-tail]) + either(tail > 0, "…", "")
	}
	return cut(a), cut(b)
}
