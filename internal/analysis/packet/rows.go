package packet

import (
	"slices"
	"strings"

	"ulpscope/internal/quant"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/tool"
)

// rowEditor describes the form's rows: every kind of field, with a labelled setting for each of its keys.
func rowEditor() *tool.Rows {
	var usual, curious []tool.RowKind
	add := func(row tool.RowKind, curiosity bool) {
		row.More = strings.TrimSpace("count value was " + row.More)
		if curiosity {
			row.Heading = "Curiosities"
			curious = append(curious, row)
		} else {
			usual = append(usual, row)
		}
	}
	for _, kind := range packet.WholeKinds {
		add(wholeRow(kind), false)
	}
	for _, kind := range quant.Kinds {
		add(scalarRow(kind), kind.Curiosity)
	}
	for _, kind := range rotation.Kinds {
		add(rotationRow(kind), kind.Curiosity)
	}
	return &tool.Rows{Noun: "field", Named: true, Kinds: slices.Concat(usual, curious), Settings: rowSettings}
}

func wholeRow(kind packet.WholeKind) tool.RowKind {
	row := tool.RowKind{
		Name: kind.Name, Label: kind.Label, Heading: "Exact", Holds: "number",
		Arguments: kind.Example, Keys: strings.Join(kind.Keys, " "),
	}
	if kind.Keys == nil {
		row.Holds = "truth"
	}
	return row
}

var (
	sizeKeys = []string{"bits", "steps", "resolution"} // which exclude each other
	rareKeys = []string{"fused", "storage", "ties", "scale", "zero_point"}
)

func scalarRow(kind *quant.Kind) tool.RowKind {
	var keys, sizes, more []string
	for _, key := range kind.Names() {
		switch {
		case slices.Contains(sizeKeys, key):
			sizes = append(sizes, key)
		case slices.Contains(rareKeys, key):
			more = append(more, key)
		default:
			keys = append(keys, key)
		}
	}
	if sizes != nil {
		slices.Sort(sizes) // which puts bits, the default, first
		keys = append(keys, strings.Join(sizes, "|"))
	}
	if kind.Varint {
		more = append(more, "varint")
	}
	return tool.RowKind{
		Name: kind.Name, Label: kind.Label, Heading: "Numbers", Holds: "number", Arguments: startingSettings(kind),
		Keys: strings.Join(append(keys, "within"), " "), More: strings.Join(more, " "),
	}
}

func rotationRow(kind *rotation.Kind) tool.RowKind {
	row := tool.RowKind{
		Name: kind.Name, Label: kind.Title, Heading: "Rotations", Holds: "rotation",
		Keys: strings.Join(slices.Concat(kind.Params, []string{"within"}), " "),
	}
	if kind.Family == rotation.Direction {
		row.Heading, row.Holds = "Directions", "direction"
	}
	if codec, err := kind.Parse(nil); err == nil {
		row.Arguments = spell(codec.Settings())
	}
	return row
}

// startingSettings spells the defaults that someone would want to edit.
func startingSettings(kind *quant.Kind) string {
	switch {
	case kind.Takes("format"):
		return "min=-1000 max=1000 format=f16"
	case kind.Takes("scale"):
		return "min=-1 max=1 qmin=-128 qmax=127"
	}
	spec := kind.Defaults
	spec.Codec = kind.Name
	return spell(spec.Settings())
}

// spell writes settings as in a line of fields, without those that are rarely changed.
func spell(settings []quant.Setting) string {
	settings = slices.DeleteFunc(settings, func(s quant.Setting) bool { return slices.Contains(rareKeys, s.Name) })
	return strings.TrimSpace(packet.Spell("", settings))
}

var yesOrNo = []string{"false", "true"}

var rowSettings = map[string]tool.RowSetting{
	"min":   {Label: "Min", Follows: tool.FollowsValue},
	"max":   {Label: "Max", Follows: tool.FollowsValue},
	"count": {Label: "Repeats", Help: "3 for x, y and z.", Follows: tool.FollowsAlways},
	"value": {Label: "Sample", Help: "A value to write and read back.", Follows: tool.FollowsValue},
	"was":   {Label: "Bits before", Help: "What one value takes without packing.", Follows: tool.FollowsValue},
	"within": {
		Label:  "Fit within ±",
		Help:   "Type the most error you accept, such as 1mm or 0.5°, and press Enter: the smallest codec for it is filled in.",
		Action: true,
	},

	"values":     {Label: "Choices"},
	"bits":       {Label: "Bits", Help: "For each number or component.", Suggest: "8"},
	"steps":      {Label: "Steps", Help: "From min to max.", Suggest: "254"},
	"resolution": {Label: "Step size", Suggest: "0.01"},
	"format":     {Label: "Format", Help: "Such as f16, bf16 or f32."},
	"digits":     {Label: "Decimals"},
	"keep_bits":  {Label: "Bits kept", Help: "Of the 23 in a float's mantissa."},
	"offset":     {Label: "Offset"},
	"qmin":       {Label: "First code"},
	"qmax":       {Label: "Last code"},
	"scale":      {Label: "Scale"},
	"zero_point": {Label: "Zero point"},
	"storage":    {Label: "Cast to bits", Help: "8, 16 or 32: shows what a cast to too small an integer does."},
	"ties":       {Label: "Ties", Options: []string{"away", "even"}},
	"fused":      {Label: "Fused", Help: "Rounds as a compiler that fuses multiplies and adds.", Options: yesOrNo},
	"varint":     {Label: "As a varint", Options: yesOrNo},
}
