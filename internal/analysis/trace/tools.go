// Package trace holds the tool that turns a recording of game state into a tuned snapshot codec.
package trace

import (
	"errors"
	"math/big"

	"ulpscope/internal/analysis/codetabs"
	"ulpscope/internal/analysis/recorded"
	"ulpscope/internal/number"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/recording"
	"ulpscope/internal/snapshot/source"
	"ulpscope/internal/tool"
)

// Tools are this subject's tools, in the order of the navigation.
var Tools = []*tool.Tool{Trace}

const (
	twoMatches   = "file=sample&test_file=sample"
	mostHeadroom = 1e6
)

var newFile = []string{"file"}

// Trace tunes a snapshot codec to a recording, measures it, and gives its code.
var Trace = &tool.Tool{
	Name: "trace", Label: "Snapshots", Group: tool.FewerBits,
	Question: "How small can my game's snapshots get?",
	Summary:  "A delta codec tuned to a recording of your game, its real bandwidth, and its code in five languages.",
	Params: []tool.Param{
		{Name: "file", Label: "Recording", Kind: tool.Upload(recorded.Extensions, "use the sample"),
			Help:    "CSV or JSON lines, gzip too: a row for each entity at each tick, with columns called tick and entity.",
			Default: tool.SampleFile, DefaultFor: sampleUnlessSchema},
		{Name: "tolerances", Label: "Tolerances", Kind: tolerancesKind, OneOf: "precision",
			Suggest: "pos=1mm rot=0.5", Accent: true,
			Help: "The error that you accept, by field: in its own unit, or in degrees for rotations and angles. " +
				"Whole numbers stay exact."},
		{Name: "fields", Label: "Schema", Kind: schemaKind, OneOf: "precision",
			Help: "The lines of packet, each with from= and its columns. It is tuned unless it has lines that start with @."},
		{Name: "lag", Label: "Lag, in ticks", Kind: tool.Int(1, snapshot.MaxAge), Default: "6", Place: tool.Half,
			Help: "Packets are sent against the last one acknowledged, their baseline. This is its age: about a round trip."},
		{Name: "tick", Label: "Packets a second", Kind: tool.Number(tool.Rate, tool.Positive, tool.Below(1e9)), Default: "60",
			Place: tool.Half,
			Help:  "One for each tick of the recording."},
		{Name: "budget", Label: "Budget, kbit/s", Kind: tool.Number(tool.Plain, tool.Positive, tool.Below(1e12)), Suggest: "64",
			Place: tool.Half,
			Help:  "For one client, headers included. Proposes the finest tolerances that fit."},
		{Name: "clients", Label: "Clients", Kind: tool.Int(1, 1e9), Default: "1", Place: tool.Half,
			Help: "Each gets its own packets."},
		{Name: "test_file", Label: "Second recording", Kind: tool.Upload(recorded.Extensions, ""), ResetBy: newFile,
			Help: "The figures then come from this one, which the tuning has not seen."},
		{Name: "overhead", Label: "Header bytes", Kind: tool.Int(0, 65535), Default: "28", Place: tool.More + tool.Half,
			Help: "28 for IPv4 and UDP, 48 for IPv6 and UDP. Add your own, with the numbers of the packet and its baseline."},
		{Name: "mtu", Label: "MTU", Kind: tool.Int(1, 1<<20), Default: "1500", Place: tool.More + tool.Half,
			Help: "The largest packet, header included: 1500 on Ethernet; 1280 is safe on any IPv6 path."},
		{Name: "headroom", Label: "Headroom", Kind: tool.Number(tool.Plain, tool.Between(0, mostHeadroom)), Default: "1",
			Place: tool.More + tool.Half,
			Help:  "How many spans to add on each side of the range that was recorded. It costs next to nothing."},
		{Name: "entities", Label: "Entity slots", Kind: tool.Int(1, snapshot.MaxEntities), Place: tool.More + tool.Half,
			Help: "The most that a snapshot can hold. By default, the highest id plus 1."},
		{Name: "tick_column", Label: "Tick column", Kind: tool.Text(), Suggest: "tick", Place: tool.More + tool.Half,
			Help: "If it is not called tick or frame. Times, in seconds, are turned into ticks."},
		{Name: "entity_column", Label: "Entity column", Kind: tool.Text(), Suggest: "entity",
			Place: tool.More + tool.Half,
			Help:  "If it is not called entity or id. Names and sparse ids get slots."},
		recorded.DecimalParam("file"),
		{Name: "unit", Label: "World unit", Kind: tool.WorldUnit(), Default: "m", Place: tool.More + tool.Half,
			Help: "The length of one unit in the recording, for tolerances such as 1mm."},
		{Name: "name", Label: "Name in code", Kind: codetabs.Identifier, Default: "state", Place: tool.More + tool.Half,
			Help: "Starts the names of the functions: NAME_encode and NAME_decode."},
		{Name: "at", Label: "Tick", Kind: tool.Int(0, recording.MaxTicks), Place: tool.Hidden, ResetBy: newFile,
			Help: "The tick whose packet is opened."},
		{Name: "follow", Label: "Slot", Kind: tool.Int(0, snapshot.MaxEntities-1), Place: tool.Hidden, ResetBy: newFile,
			Help: "The entity whose path is shown. By default, the one that changes most often."},
		codetabs.LanguageAmong(source.Languages()),
	},
	Examples: []tool.Example{
		{Label: "An arena of 48 bodies", Query: twoMatches},
		{Label: "Coarser, for a far view", Query: twoMatches + "&tolerances=pos=1cm+vel=10cm/s+rot=2+pitch=2"},
		{Label: "Within 40 kbit/s", Query: twoMatches + "&budget=40"},
	},
	Symptoms:  []tool.Example{{Label: "My snapshots take too much bandwidth", Query: twoMatches}},
	Run:       run,
	Glossary:  glossary,
	Downloads: []string{"schema"},
	Download:  downloadSchema,
	Shrink: func(tool.Args, float64) (param, advice string) {
		return "file", "Use a shorter recording, or the command, which has no time limit."
	},
}

// sampleUnlessSchema leaves a schema without a recording, since the sample would lack its columns.
func sampleUnlessSchema(a tool.Args) string {
	if a.Text("fields") != "" {
		return ""
	}
	return tool.SampleFile
}

var schemaKind = tool.Kind{Name: "schema", Control: tool.TextArea, Parse: func(text string, in *tool.Input) (any, error) {
	schema, err := snapshot.Parse(text, in.Reader(number.Lengths(big.NewRat(1, 1))))
	if mistake, ok := errors.AsType[*packet.Mistake](err); ok {
		refusal := tool.Invalid("fields", "%v", mistake)
		refusal.Line = mistake.Line
		return nil, refusal
	}
	return schema, err
}}
