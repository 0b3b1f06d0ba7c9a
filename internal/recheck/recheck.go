// Package recheck says whether this version would give a saved report other values.
package recheck

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"ulpscope/internal/analysis"
	"ulpscope/internal/report"
	"ulpscope/internal/store"
	"ulpscope/internal/tool"
	"ulpscope/internal/version"
)

// Outcome is the result of a recheck.
type Outcome struct {
	Version     string       `json:"version"`
	Same        bool         `json:"same"`
	Differences []Difference `json:"differences"`
}

// Difference is one saved value that has changed, or one section that can no longer be computed.
type Difference struct {
	Section int    `json:"section"`
	Key     string `json:"key,omitempty"`
	Saved   any    `json:"saved,omitempty"`
	Now     any    `json:"now,omitempty"`
	Error   string `json:"error,omitempty"`
}

// Compute gives the final report for some arguments.
type Compute func(context.Context, tool.Args) (*report.Report, error)

// Run computes each section anew. Values that a later version adds are no difference.
func Run(ctx context.Context, saved *store.Report, compute Compute) (*Outcome, error) {
	outcome := &Outcome{Version: version.String(), Differences: []Difference{}}
	for i, section := range saved.Sections {
		then, now, err := both(ctx, section, compute)
		if err != nil && (ctx.Err() != nil || tool.AsError(err).Code == tool.CodeBusy) {
			return nil, err
		}
		if err != nil {
			outcome.Differences = append(outcome.Differences, Difference{Section: i, Error: tool.AsError(err).Message})
			continue
		}
		for _, key := range slices.Sorted(maps.Keys(then.Values)) {
			if !reflect.DeepEqual(then.Values[key], now.Values[key]) {
				difference := Difference{Section: i, Key: key, Saved: then.Values[key], Now: now.Values[key]}
				outcome.Differences = append(outcome.Differences, difference)
			}
		}
	}
	outcome.Same = len(outcome.Differences) == 0
	return outcome, nil
}

func both(ctx context.Context, section store.Section, compute Compute) (then, now report.Parsed, err error) {
	if then, err = report.Parse(section.Result); err != nil {
		return then, now, err
	}
	args, err := analysis.ParseLink(then.Link)
	if err != nil {
		return then, now, err
	}
	result, err := compute(ctx, args)
	if err != nil {
		return then, now, err
	}
	encoded, err := json.Marshal(result)
	if err == nil {
		now, err = report.Parse(encoded)
	}
	return then, now, err
}

// SavedText returns the saved value, shortened for a page.
func (d Difference) SavedText() string { return short(d.Saved) }

// NowText returns the new value, shortened for a page.
func (d Difference) NowText() string { return short(d.Now) }

func short(data any) string {
	const most = 60
	text := []rune(cmp.Or(report.DataText(data), "absent"))
	if len(text) > most {
		return string(text[:most]) + "…"
	}
	return string(text)
}
