package templates

import (
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// symptomsOf lists a group's symptoms, each tool's first before any tool's second, and splits off those to fold away.
func symptomsOf(group tool.Group) (first, rest []report.Link) {
	const mostShown = 5
	var links []report.Link
	for rank, found := 0, true; found; rank++ {
		found = false
		for _, t := range toolsOf(group) {
			if rank < len(t.Symptoms) {
				links = append(links, report.Link{Label: t.Symptoms[rank].Label, URL: t.Link(t.Symptoms[rank].Query)})
				found = true
			}
		}
	}
	if len(links) <= mostShown+1 {
		return links, nil
	}
	return links[:mostShown], links[mostShown:]
}
