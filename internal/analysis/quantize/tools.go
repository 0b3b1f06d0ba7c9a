// Package quantize holds the tools about one number in fewer bits.
package quantize

import (
	"slices"

	"ulpscope/internal/tool"
)

// Tools are this subject's tools, in the order of the navigation.
var Tools = []*tool.Tool{pickTool, quantizeTool}

var quantizeTool = &tool.Tool{
	Name: "quantize", Label: "Number", Group: tool.FewerBits,
	Question: "I send a number in a few bits. What comes back?",
	Summary:  "The bits, the proved worst error and the code for one number sent as an integer.",
	Params:   quantizeParams(),
	Examples: slices.Concat(examples, presets),
	Symptoms: []tool.Example{
		{Label: "The camera turns while the mouse is still", Query: mouseTurn, Words: []string{"creep", "mouse", "deadzone", "at rest"}},
		{Label: "A big value arrives with the wrong sign", Query: overflowingByte, Words: []string{"wrong sign", "wrap", "overflow"}},
		{Label: "My timer runs slow", Query: slowTimer, Words: []string{"timer", "runs slow"}},
	},
	Run:      runQuantize,
	Glossary: quantizeGlossary,
	Shrink:   shrinkQuantize,
}

func quantizeParams() []tool.Param {
	return slices.Concat(quantityParams, codecParams(), []tool.Param{toleranceParam, valueParam},
		sampleParams, tickParams, sourceParams, viewParams)
}

var pickTool = &tool.Tool{
	Name: "pick", Label: "Pick for me", Group: tool.FewerBits,
	Question: "How few bits can this number take?",
	Summary:  "The smallest encoding within your tolerance, or the most accurate within your bits, proved and ready to paste.",
	Params:   slices.Concat(quantityParams, demandParams, sampleParams, []tool.Param{headroomParam}, sourceParams),
	Examples: []tool.Example{
		{Label: "Mouse turn within 0.12°", Query: "quantity=angle&min=-30&max=30&tolerance=0.12&name=turn"},
		{Label: "The best byte that keeps zero", Query: "min=-30&max=30&bits=8&keep=0"},
		{Label: "Position to a millimetre", Query: "quantity=length&min=-512&max=512&tolerance=1mm&name=position"},
		{Label: "UVs to a tenth of a texel", Query: "quantity=uv&texture=4096&min=0&max=1&tolerance=0.1+texels&name=uv"},
		{Label: "Mass to 0.1% at any size", Query: "min=0.01&max=10000&relative=0.1%25&name=mass"},
		{Label: "Health in whole bytes, ends exact", Query: "min=0&max=100&tolerance=0.05&keep=0;100&whole_bytes=true&name=health"},
		{Label: "Fit a recording", Query: "tolerance=0.25&keep=0&samples=sample&name=turn"},
	},
	Symptoms: []tool.Example{{
		Label: "My packets are too big", Query: "quantity=length&min=-512&max=512&tolerance=1cm&name=position",
		Words: []string{"compress", "quantize", "quantise", "fewer bits", "too big"},
	}},
	Run:      runPick,
	Glossary: pickGlossary,
	Shrink: func(a tool.Args, _ float64) (param, advice string) {
		if a.Has("bits") {
			return "bits", "A budget of 24 bits or fewer is proved in about a second."
		}
		return "tolerance", "A looser tolerance or a narrower range has fewer codes to prove."
	},
}

const (
	mouseTurn       = "quantity=change&min=-30&max=30&resolution=0.48&value=29.6&name=turn&zoom_min=-2&zoom_max=2"
	overflowingByte = "quantity=angle&min=-30&max=30&resolution=0.2&storage=8&value=29.6&name=turn"
	slowTimer       = "quantity=time&codec=decimal&min=0&max=0.1&digits=3&value=1/60&duration=300s&name=frame_time"
	halfFloatUV     = "quantity=uv&texture=4096&codec=float&format=f16&min=0&max=1&value=0.8123&name=uv"
)

var examples = []tool.Example{
	{Label: "Mouse turn in one byte", Query: mouseTurn},
	{Label: "The byte that overflows", Query: overflowingByte},
	{Label: "Position on a 16 km map", Query: "quantity=length&min=-8192&max=8192&resolution=1mm&value=3317.5327&name=position"},
	{Label: "Half-float UVs on a 4K texture", Query: halfFloatUV},
	{Label: "Health from 0 to 1", Query: "codec=unorm&bits=8&tolerance=0.002&value=0.5&name=health"},
	{Label: "0 to 10 in hundredths", Query: "min=0&max=10&resolution=0.01&value=3.14159"},
	{Label: "Is a byte enough for 0.1°?", Query: "quantity=angle&min=-30&max=30&steps=254&tolerance=0.1&value=13.1&name=turn"},
	{Label: "90° flicks clamped to 30°", Query: "quantity=angle&min=-30&max=30&steps=254&value=90&samples=sample&name=turn"},
	{Label: "A timer that runs slow", Query: slowTimer},
}

const (
	unreal      = "Like Unreal's vectors (not known to be bit-exact)"
	learning    = "Machine learning"
	curiosities = "Curiosities"

	unrealVector = "quantity=length&unit=cm&codec=fixed&min=-10000&max=10000&value=1234.567&resolution="
)

var presets = []tool.Example{
	{Heading: unreal, Label: "NetQuantize", Query: unrealVector + "1"},
	{Heading: unreal, Label: "NetQuantize10", Query: unrealVector + "0.1"},
	{Heading: unreal, Label: "NetQuantize100", Query: unrealVector + "0.01"},
	{Heading: learning, Label: "int8 from a range", Query: "codec=affine-tflite&min=-1.5&max=6&qmin=-128&qmax=127&value=2.4"},
	{Heading: learning, Label: "uint8 from a range", Query: "codec=affine-tflite&min=-1.5&max=6&qmin=0&qmax=255&value=2.4"},
	{Heading: curiosities, Label: "Multiply by 100 and truncate", Query: "codec=decimal&min=-30&max=30&digits=2&value=13.1"},
	{Heading: curiosities, Label: "Half a byte each for whole and fraction", Query: "codec=nibbles&min=0&max=30&value=13.1"},
	{Heading: curiosities, Label: "The sign sent in the opcode", Query: "codec=magnitude&min=-30&max=30&resolution=0.24&value=-29.6&name=turn"},
	// The Heist library's normalized and range-limited floats truncate, as their successors in HandySerialization do.
	{Heading: curiosities, Label: "0 to 1 in a byte, rounded down", Query: "codec=range-floor&min=0&max=1&bits=8&value=0.5"},
	{Heading: curiosities, Label: "A range in 16 bits, rounded down", Query: "codec=range-floor&min=-30&max=30&bits=16&value=13.1"},
	{Heading: curiosities, Label: "A turn as a half float", Query: "codec=float&format=f16&min=-30&max=30&value=13.1"},
}
