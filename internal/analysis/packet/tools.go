// Package packet holds the tools about whole messages.
package packet

import (
	"errors"
	"math/big"
	"slices"
	"strings"

	"ulpscope/internal/analysis/codetabs"
	"ulpscope/internal/number"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/tool"
)

// Tools are this subject's tools, in the order of the navigation.
var Tools = []*tool.Tool{Packet}

// Packet sizes a whole message, and gives its code.
var Packet = &tool.Tool{
	Name: "packet", Label: "Packet", Group: tool.FewerBits,
	Question: "What does my whole message cost?",
	Summary:  "The bits of every field, the bandwidth for all your clients, and code to write and read the message.",
	Params: []tool.Param{
		{Name: "fields", Label: "Fields", Kind: fieldsKind(),
			Help: "One a line: NAME KIND key=value. count=3 repeats a field, value= gives a sample, was= its bits unpacked, " +
				"and within=1mm chooses its codec."},
		{
			Name: "entities", Label: "Entities a packet", Help: "How many times the fields are sent in one packet.",
			Kind: tool.Int(1, mostEntities), Default: "1", Place: tool.Half,
		},
		{
			Name: "tick", Label: "Packets a second", Help: "For each client.",
			Kind: tool.Number(tool.Rate, tool.Positive, tool.Below(1e9)), Default: "60", Place: tool.Half,
		},
		{Name: "clients", Label: "Clients", Help: "Each gets, or sends, its own packets.", Kind: tool.Int(1, 1e9), Default: "1",
			Slider: tool.Stops(clientStops), Accent: true},
		{Name: "hex", Label: "Decode bytes", Suggest: "4a 0b", Kind: bytesKind,
			Help: "Paste a packet to read it with these fields: plain hex, or what xxd, Wireshark or a debugger prints."},
		{Name: "overhead", Label: "Header bytes", Help: "28 for IPv4 and UDP, 48 for IPv6 and UDP. Add your own protocol's.",
			Kind: tool.Int(0, 65535), Default: "28", Place: tool.More + tool.Half},
		{
			Name: "mtu", Label: "Largest packet (MTU)",
			Help: "In bytes, header included: 1500 on Ethernet; 1280 is safe on any IPv6 path.",
			Kind: tool.Int(1, 1<<20), Default: "1500", Place: tool.More + tool.Half,
		},
		{
			Name: "name", Label: "Name in code", Help: "Starts the names of the functions: NAME_write and NAME_read.",
			Kind: codetabs.Identifier, Default: "entity", Place: tool.More,
		},
		{
			Name: "long_code", Label: "Long code", Help: "Shows the code on the page however long it is.",
			Kind: tool.Bool(), Place: tool.Hidden, ResetBy: []string{"fields"},
		},
		{
			Name: "page", Label: "Page", Help: "The page of the table of fields.",
			Kind: tool.Int(1, packet.MaxFields), Place: tool.Hidden,
		},
		codetabs.MessageLanguage,
	},
	Examples: presets,
	Symptoms: []tool.Example{
		{
			Label: "Fewer bits barely cut my bandwidth", Query: presets[0].Query,
			Words: []string{"bandwidth", "packet", "mtu", "header"},
		},
	},
	Glossary: glossary,
	Run:      run,
}

const mostEntities = 1_000_000

var clientStops = []float64{
	1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 32, 40, 50, 64, 80, 100, 128, 150, 200, 250, 300, 400, 500, 750, 1000, 2000,
	5000, 10000,
}

func preset(label, settings string, fields ...string) tool.Example {
	return tool.Example{
		Label: label, Query: tool.Query{{Name: "fields", Text: strings.Join(fields, "\n")}}.String() + "&" + settings,
	}
}

var presets = []tool.Example{
	preset("A movement input", "clients=300&name=input",
		"opcode enum values=15 was=16",
		"turn range min=-30 max=30 steps=254 was=64"),
	preset("A physics snapshot", "entities=90&clients=32&tick=20&name=body",
		"id varint max=16383",
		"position range min=-256 max=256 steps=262142 count=3",
		"rotation quat-smallest-three bits=9",
		"at_rest bool"),
	preset("A transform in full floats", "entities=16&clients=16&tick=30&name=transform",
		"position float format=f32 min=-1000 max=1000 count=3",
		"velocity float format=f32 min=-20 max=20 count=2",
		"rotation quat-smallest-three bits=15"),
	preset("The same in half floats", "entities=16&clients=16&tick=30&name=transform",
		"position float format=f16 min=-1000 max=1000 count=3",
		"velocity float format=f16 min=-20 max=20 count=2",
		"rotation quat-smallest-three bits=10"),
	preset("Many small fields", "entities=64&clients=64&tick=30&name=player",
		"stance enum values=3",
		"weapon enum values=9",
		"slots enum values=5 count=4",
		"health int min=0 max=100",
		"score_change varint min=-10000 max=10000 value=-25",
		"aim oct-snorm bits=8"),
}

func fieldsKind() tool.Kind {
	return tool.Kind{Name: "fields", Control: tool.TextArea, Rows: rowEditor(), Parse: parseFields}
}

func parseFields(text string, in *tool.Input) (any, error) {
	schema, err := packet.Parse(text, in.Reader(number.Lengths(big.NewRat(1, 1))))
	if mistake, ok := errors.AsType[*packet.Mistake](err); ok {
		refusal := tool.Invalid("fields", "%v", mistake)
		refusal.Pointer, refusal.Line = pointer(mistake), mistake.Line
		return nil, refusal
	}
	if err != nil {
		return nil, err
	}
	// The link names what was chosen, so that it means the same for good.
	if chosen := slices.DeleteFunc(slices.Clone(schema.Fields), func(f *packet.Field) bool { return !f.Chosen }); len(chosen) > 0 {
		in.Spelling = schema.Respell(chosen)
	}
	return schema, nil
}

// pointer shows the part of the line around a mistake, with a ^ under it.
func pointer(m *packet.Mistake) string {
	const before, after = 40, 30
	line := []rune(strings.ReplaceAll(m.Text, "\t", " "))
	from := max(m.Column-before, 0)
	return string(line[from:min(m.Column+after, len(line))]) + "\n" + strings.Repeat(" ", m.Column-from) + "^"
}
