package server

import (
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"ulpscope/internal/analysis"
	"ulpscope/internal/testkit"
	"ulpscope/internal/tool"
)

var extremes = []string{
	"0", "1e999999999", "\x00<x-user>\xff", // these are tried in every run
	"-1", "1e-45", "3.4e38", "nan",
	"-0", "1", "2", "0.5", "31", "1e9", "4294967296", "9007199254740993", "-9223372036854775808", "1e-20", "1e20", "-3.4e38", "1e-320", "1e-300", "1e300", "1e4000",
	"1e-999999999", "inf", "1/3", "179.99999999999997", "0." + strings.Repeat("3", 19_000), "1,2,3", "1e38,-1e38,1e-38", "0,0,0,0", "1e-30 0 0 1e-30", ";", "true",
	"e2m1", "e15m112", "e15m1", "e2m112", "0x7fc00001", "0b1",
}

// contexts returns the queries to vary a parameter in: each example and choice in which it applies, or just the first.
func contexts(t *tool.Tool, name string, all bool) []tool.Query {
	var candidates, found []tool.Query
	for _, example := range slices.Concat(t.Examples, t.Symptoms) {
		candidates = append(candidates, tool.ParseQuery(example.Query))
	}
	for _, param := range t.Params {
		for _, option := range param.Kind.Options {
			candidates = append(candidates, tool.Query{{Name: param.Name, Text: option.Value}})
		}
		if param.Kind.Control == tool.FileDrop {
			candidates = append(candidates, tool.Query{{Name: param.Name, Text: tool.SampleFile}})
		}
	}
	for _, query := range candidates {
		if args, err := t.Parse(query.String()); err == nil && args.Applies(name) && (all || found == nil) {
			found = append(found, query.Without(t.Displaced(name)...))
		}
	}
	return found
}

// No value of any parameter may cause a 5xx, a panic or a hang. ULPSCOPE_EXHAUSTIVE=1 tries each in every example and choice.
func TestEveryParameterSurvivesExtremes(t *testing.T) {
	values := extremes
	if !testkit.Long {
		values = values[:3]
	}
	for _, each := range analysis.Tools {
		t.Run(each.Name, func(t *testing.T) {
			s := newSite(t, func(c *Config) { c.Limits.MaxTime = 150 * time.Millisecond })
			for _, param := range each.Params {
				tried := slices.Clone(values)
				for i, option := range param.Kind.Options {
					if testkit.Long || i == len(param.Kind.Options)-1 {
						tried = append(tried, option.Value)
					}
				}
				queries := contexts(each, param.Name, os.Getenv("ULPSCOPE_EXHAUSTIVE") != "")
				if queries == nil {
					t.Errorf("%s applies in no example and under no choice", param.Name)
				}
				for _, query := range queries {
					for _, value := range tried {
						s.survives(query.With(param.Name, value).Link("/" + each.Name))
					}
				}
			}
		})
	}
}

func (s site) survives(link string) {
	s.t.Helper()
	watchdog := time.AfterFunc(time.Minute, func() { panic("hangs: " + link) })
	defer watchdog.Stop()
	page := s.get(link + "&wait=true")
	if page.Code == http.StatusOK {
		if result := s.get("/api/v1" + link); result.Code >= 500 {
			page = result
		}
	}
	if page.Code >= 500 {
		s.t.Errorf("%.300s: status %d: %.300s", link, page.Code, page.html().Find(".problem, .lead").Text())
	}
	if body := page.Body.String(); strings.Contains(body, "<x-user") || strings.Contains(body, "%!") {
		s.t.Errorf("%.300s: the page holds raw markup, or a bad format verb", link)
	}
}
