package trace

import (
	"context"
	"fmt"
	"io"

	"ulpscope/examples"
	"ulpscope/internal/analysis/codetabs"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/source"
	"ulpscope/internal/tool"
)

// codeOnly is the page of a tuned schema without a recording.
func codeOnly(a tool.Args, schema *snapshot.Schema) *report.Report {
	r := &report.Report{
		Verdict: fmt.Sprintf(
			"The code is ready: up to %s of %s.",
			show.Plural(schema.Model.Entities, "slot"),
			show.Plural(len(schema.Fields), "field"),
		),
		Detail: "Add a recording to measure its bandwidth with this tuning.",
	}
	r.Show(memoryValue(schema, int(a.Int("lag"))))
	addCode(r, a, schema)
	return r
}

func downloadSchema(ctx context.Context, a tool.Args, env tool.Env, _ string) (tool.File, error) {
	r, err := run(ctx, a, env.Complete())
	if err != nil {
		return tool.File{}, err
	}
	schema, _ := r.Value("schema")
	write := func(w io.Writer) error {
		_, err := fmt.Fprint(w, schema.Data)
		return err
	}
	name := a.Text("name") + ".schema"
	return tool.File{Name: name, ContentType: "text/plain; charset=utf-8", Write: write, Report: r}, nil
}

// memoryValue counts a baseline for each packet in flight, and one for the last that was acknowledged.
func memoryValue(schema *snapshot.Schema, lag int) report.Value {
	one := float64(schema.BaselineBytes())
	return report.Value{
		Label: "Memory a client",
		Text:  show.Bytes(one * float64(lag+1)),
		Note:  fmt.Sprintf("at least, to keep %d snapshots", lag+1),
	}
}

func addCode(r *report.Report, a tool.Args, schema *snapshot.Schema) {
	name, text := a.Text("name"), schema.Text()
	r.Set("schema", text, report.Exact)
	r.Set("baseline_bytes", schema.BaselineBytes(), report.Exact)
	r.Set("entities", schema.Model.Entities, report.Exact)
	r.Set("max_bytes", schema.MaxBytes(), report.Bounded)

	var code report.Code
	for _, language := range source.Languages() {
		code = append(code, codetabs.Tab(r, a, language, name, func() string {
			return source.Print(schema, name, language)
		}))
	}
	r.Add(
		report.Section{ID: "code", Title: "Take it with you", Hint: "all five write the same bytes",
			Body: []report.Block{code}},
		report.Section{ID: "schema", Title: "The schema, to check in", Folded: true, Body: []report.Block{
			report.Prose(
				"It holds the fields and their tuning, and always gives the same code. " +
					"With it, a build can measure a later recording: " +
					"`ulpscope trace --fields-file " + name + ".schema --file later.csv --require 'mean_bytes<=400'`.",
			),
			report.Code{{Label: "Schema", Language: "text", Text: text, FileName: name + ".schema"}},
		}},
		report.Section{ID: "example", Title: "Sender, receiver and acknowledgements", Folded: true, Body: []report.Block{
			report.Prose("A whole program that sends the sample's fields over a link that loses and reorders packets."),
			report.Code{example("C", "c", "lossy_link.c")},
		}},
		report.Section{ID: "recorders", Title: "Record your own game", Folded: true, Body: []report.Block{
			report.Prose("Write a row for each entity at each tick. A minute of busy play is enough."),
			report.Code{
				example("Unity", "csharp", "TraceRecorder.cs"),
				example("Godot", "gdscript", "trace_recorder.gd"),
				example("Unreal", "c", "TraceRecorder.h"),
			},
			report.Note("These have not been run inside the engines."),
		}},
	)
}

func example(label, language, file string) report.Snippet {
	return report.Snippet{Label: label, Language: language, Text: examples.Trace(file), FileName: file}
}
