// Package drift holds the tool about errors that compound.
package drift

import (
	"fmt"

	"ulpscope/internal/ieee"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// Tools are this subject's tools, in the order of the navigation.
var Tools = []*tool.Tool{Drift}

// Drift repeats a motion in real float arithmetic, beside the truth.
var Drift = &tool.Tool{
	Name: "drift", Label: "Drift", Group: tool.DistanceAndTime,
	Question: "I rotate, scale and move it every frame. How bad is it after an hour?",
	Summary:  "Repeats a motion in real float arithmetic, and shows how far it strays, why, and what cures it.",
	Format:   tool.ChosenFormat,
	Params:   params,
	Glossary: glossary,
	Examples: []tool.Example{
		{
			Label: "Turn, grow and rise for an hour",
			Query: "at=30100,30000,30000&pivot=30000&unit=cm&ops=rotate z 1; scale 1.000001; move 0 0 0.5&steps=216000",
		},
		{Label: "Orbit the origin from 300 m out", Query: "at=30000&unit=cm&ops=rotate z 1&steps=3600"},
		{Label: "Too slow to move at all", Query: "at=300000,0,0&unit=cm&ops=move 0.9 0 0&steps=3600"},
		{
			Label: "A spiral in half precision",
			Query: "at=10,0,0&ops=rotate z 3; move 0 0 0.5&steps=600&format=f16&tolerance=1cm",
		},
		{Label: "Growing until it overflows", Query: "at=1,-1,0&ops=scale 1.01&steps=10000"},
		{Label: "A matrix multiplied up", Query: "model=matrix&at=2,0,0&ops=rotate 1 2 3 0.371&steps=216000"},
		{Label: "A quaternion never normalised", Query: "model=quaternion&at=2,0,0&ops=rotate 1 2 3 0.371&steps=216000"},
		{Label: "A lucky start", Query: "at=30000&ops=scale 1.25; scale 0.8&steps=3600&view=ensemble"},
		{Label: "Nineteen days of turning", Query: "at=100,0,0&unit=cm&ops=rotate z 1&steps=1e8"},
		{Label: "Swinging about a far pivot", Query: "at=30000&unit=cm&ops=rotate z 1&steps=3600&view=boom"},
		{
			Label: "To local space and back",
			Query: "at=300000&unit=cm&ops=rotate 1 2 3 3&link=10,0,0&depth=3&steps=3600&view=trips",
		},
	},
	Symptoms: []tool.Example{
		{
			Label: "My orbiting object spirals outwards", Query: "at=100,0,0&ops=rotate z 1&steps=216000&view=cures",
			Words: []string{"drift", "spiral", "orbit", "accumulates", "builds up"},
		},
		{
			Label: "My spinning model changes size and shears",
			Query: "model=matrix&at=0&ops=rotate 1 2 3 0.371&steps=216000",
			Words: []string{"shear", "skew", "shrinks", "renormalise", "renormalize", "orthonormal"},
		},
		{
			Label: "The end of my bone chain is out of place",
			Query: "at=800000&unit=cm&ops=rotate 1 2 3 7&link=10.3,0,0&depth=60&view=chain",
			Words: []string{"bones", "skeleton", "hierarchy", "parent"},
		},
	},
	Run: run,
	Shrink: func(a tool.Args, share float64) (param, advice string) {
		fits := show.Round(0.8*share*float64(a.Int("steps")), 1)
		return "steps", fmt.Sprintf("About %s steps would fit.", show.Count(int64(fits)))
	},
}

var params = []tool.Param{
	{Name: "view", Label: "View", Help: "Which experiment to run.", Kind: viewKind(), Default: "error", Place: tool.Hidden},
	{Name: "at", Label: "Start", Help: "Where it starts: three numbers, or one for all three.",
		Kind: tool.Point(tool.Length, tool.Stored), Default: "30000", Accent: true},
	{
		Name: "pivot", Label: "Pivot", Help: "What it rotates and scales about.",
		Kind: tool.Point(tool.Length, tool.Stored), Default: "0",
	},
	{Name: "ops", Label: "Every step", Kind: opsKind(), Default: "rotate z 1",
		Help: "What happens every step, in order: translate X Y Z by that much, " +
			"move VX VY VZ at that many units a second, " +
			"scale S, rotate z DEGREES or rotate X Y Z DEGREES. For radians, write 0.01rad."},
	{Name: "steps", Label: "Steps", Help: "How many times the operations repeat. An hour at 60 Hz is 216,000.",
		Kind: tool.Int(0, 1e9), Default: "3600", Slider: tool.Stops(wholeStops(1e8))},
	{Name: "every", Label: "Renormalise every", Help: "Steps between renormalisations.",
		Kind: tool.Int(1, 1e9), Default: "60", When: tool.Is("view", "cures"), Slider: tool.Stops(wholeStops(1e4))},
	{Name: "starts", Label: "Starts", Help: "How many starts to run, yours among them.",
		Kind: tool.Int(2, 256), Default: "16", When: tool.Is("view", "ensemble"), Place: tool.Half},
	{Name: "spread", Label: "Spread", Help: "How far the other starts may lie from yours, on each axis. Left empty, " +
		"it suits the motion.",
		Kind: tool.Number(tool.Length, tool.Positive, tool.Stored), Suggest: "1m", When: tool.Is("view", "ensemble"),
		Place: tool.Half},
	{Name: "size", Label: "Object size", Help: "The side of the square that turns.",
		Kind:    tool.Number(tool.Length, tool.Positive, tool.Stored),
		Default: "1m", When: tool.Is("view", "boom"), Slider: tool.Stops(tool.Logarithmic(0.01, 1e4))},
	{Name: "depth", Label: "Depth", Help: "How many children hang below the root, each under the last.",
		Kind: tool.Int(1, 10_000), Default: "16", When: tool.Is("view", "chain", "trips"),
		Slider: tool.Stops(wholeStops(1000))},
	{Name: "link", Label: "Link", Help: "Each child's position in its parent's space.",
		Kind: tool.Point(tool.Length, tool.Stored), Default: "1,0,0", When: tool.Is("view", "chain", "trips")},
	{
		Name: "model", Label: "Stored as", Help: "What is updated every step.", Kind: tool.Choice(modelOptions...),
		Default: "point", Place: tool.Half,
	},
	{
		Name: "format", Label: "Format", Help: "The arithmetic that it runs in.",
		Kind: tool.Format(ieee.F16, ieee.F32, ieee.F64), Default: "f32", Place: tool.Half,
	},
	{
		Name: "unit", Label: "World unit", Help: "The length of one unit.", Kind: tool.WorldUnit(), Default: "m",
		Place: tool.Half,
	},
	{Name: "tolerance", Label: "Tolerance", Help: "The error in position that you can live with.",
		Kind: tool.Number(tool.Length, tool.NotNegative), Default: "1mm", Place: tool.Half},
	{
		Name: "tick", Label: "Steps a second", Help: "The tick rate, in Hz.",
		Kind: tool.Number(tool.Rate, tool.Positive), Default: "60", Place: tool.More,
	},
	{
		Name: "seed", Label: "Seed", Help: "Picks the other starts.", Kind: tool.Int(0, 1<<32-1), Default: "1",
		When: tool.Is("view", "ensemble"), Place: tool.More,
	},
}

// modelOptions are in the order of the simulation's models.
var modelOptions = []tool.Option{
	{Value: "point", Label: "Point"},
	{Value: "matrix", Label: "Matrix"},
	{Value: "quaternion", Label: "Quaternion", Aliases: []string{"quat"}},
}

func wholeStops(to float64) []float64 {
	return append(tool.Whole(1, 9), tool.Logarithmic(10, to)...)
}
