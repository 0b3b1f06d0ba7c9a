// Package guess finds the page for whatever is pasted or dropped on the home page. Where the input can be read in
// several ways it gives them all, the likeliest first, so that none is taken in silence.
package guess

import (
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/analysis"
	"ulpscope/internal/tool"
)

// Reading is one way to understand an input.
type Reading struct {
	Label string // completes "read as": "a number", "a sum in C"
	Link  string
	// IsExample says that the page shows our numbers, not any that were typed.
	IsExample bool
}

// mostReadings keeps the offer of other readings to one line.
const mostReadings = 4

// Text returns the readings of pasted text, or nil if it has none.
func Text(text string) []Reading {
	text = strings.TrimSpace(text)
	if text == "" {
		return nil
	}
	if address.MatchString(text) {
		return asLink(text)
	}
	if readings := accepted(values(text)); readings != nil {
		if !strings.ContainsAny(text, "0123456789") { // NaN is a number, and a complaint too
			return accepted(append(readings, asSymptom(text)...))
		}
		return readings
	}
	if readings := accepted(words(text)); readings != nil {
		return readings
	}
	return nearMiss(text)
}

// values reads text as numbers of one kind or another. Each kind comes early where the text has its marks, and late
// where it merely fits.
func values(text string) []Reading {
	likelyBytes, possibleBytes := asBytes(text)
	likelyPattern, possiblePattern := asPattern(text)
	likelySum, possibleSum := asSum(text)
	likelyVector, possibleVector := asVector(text)
	return slices.Concat(
		asFormat(text), asPrinted(text), likelyPattern, likelyBytes, asPlace(text), likelySum, likelyVector,
		asQuantity(text), asNumber(text), asRange(text),
		possiblePattern, possibleSum, possibleBytes, possibleVector, asList(text),
	)
}

// accepted keeps the readings whose tool takes them without complaint, each once.
func accepted(candidates []Reading) []Reading {
	var readings []Reading
	for _, candidate := range candidates {
		repeated := slices.ContainsFunc(readings, func(r Reading) bool { return r.Link == candidate.Link })
		if repeated || len(readings) == mostReadings {
			continue
		}
		if _, err := analysis.ParseLink(candidate.Link); err == nil {
			readings = append(readings, candidate)
		}
	}
	return readings
}

// reading returns one reading that opens a tool with its parameters as name, text, name, text.
func reading(label, toolName string, pairs ...string) []Reading {
	return []Reading{{Label: label, Link: tool.Link(toolName, pairs...)}}
}

// likelyIf returns readings as the likely ones or as the possible ones.
func likelyIf(marked bool, readings []Reading) (likely, possible []Reading) {
	if marked {
		return readings, nil
	}
	return nil, readings
}

var (
	// address starts with a scheme, a path, a host, or a tool and its query. p.xy/size is a quotient, and has no query.
	address  = regexp.MustCompile(`^<?(?:[a-z]+://|/[^*/]|[\w.-]+:\d+/|[\w.-]+/(?:r|learn)/|[\w./-]+\?\w+=[^=])`)
	pagePath = regexp.MustCompile(`/(?:r|learn)/[\w-]+`)
)

// asLink reads a link to any Ulpscope as one to this.
func asLink(text string) []Reading {
	link := pagePath.FindString(text)
	name, query := tool.SplitLink(text)
	if t, err := analysis.Find(name); err == nil {
		link = tool.ParseQuery(query).Without(analysis.DoorParams...).Link("/" + t.Name)
	}
	if link == "" {
		return nil
	}
	return []Reading{{Label: "a link", Link: link}}
}
