package world

import (
	"cmp"
	"context"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

const risingStorm = "view=aim&at=300000&unit=cm&arm=4&speed=1m/s"

// Distance says what floats can hold far from the origin, and what players see there.
var Distance = &tool.Tool{
	Name: "distance", Label: "Distance", Group: tool.DistanceAndTime,
	Question: "My level sits at (30000, 30000, 30000) cm. Is that a problem?",
	Summary:  "The gap between floats at a place, the symptoms that it causes, where each starts, and the cures.",
	Format:   tool.ChosenFormat, Run: runDistance,
	Params: distanceParams, Glossary: distanceGlossary,
	Examples: []tool.Example{
		{Label: "A level at 30,000 cm", Query: "at=30000,30000,30000&unit=cm&arm=2m&speed=1m/s"},
		{Label: "Rising Storm's jumping aim", Query: risingStorm},
		{Label: "Camera jitter from a short look-at", Query: "at=100000&unit=cm&arm=3cm&speed=1m/s"},
		{Label: "The edge of Unreal 4's world", Query: "engine=unreal4&at=1000000&arm=1m&speed=1m/s"},
		{Label: "Unity at 50 km", Query: "engine=unity&at=50km"},
		{Label: "Godot with doubles, at 1,000 km", Query: "engine=godot-double&at=1000km"},
		{Label: "Standing on the Earth", Query: "engine=ecef&at=1214848.7,-4736533.7,4081508.2"},
		{Label: "Cracks between walls", Query: "view=seams&at=50km", Words: []string{"cracks", "seams", "sparkles"}},
		{
			Label: "Slow things that stick or veer", Query: "view=movement&at=200km",
			Words: []string{"stuck", "sticks", "veers"},
		},
		{Label: "Cures at 300 km", Query: "view=cures&at=300km"},
	},
	Symptoms: []tool.Example{
		{Label: "My aim jumps", Query: risingStorm, Words: []string{"aim", "crosshair", "camera shake", "camera jitter"}},
		{
			Label: "Models wobble far from the origin", Query: "view=mesh&at=300km",
			Words: []string{"jitter", "wobble", "shaking", "vibrating", "large world", "floating origin"},
		},
		{
			Label: "Shots pass through", Query: "view=collision&at=100km",
			Words: []string{"collision", "raycast", "tunnelling", "tunneling", "falls through"},
		},
	},
}

var (
	positiveLength = tool.Number(tool.Length, tool.Positive)
	tickParam      = tool.Param{
		Name: "tick", Label: "Ticks a second", Help: "Frames a second.",
		Kind: tool.Number(tool.Rate, tool.Positive), Default: "60", Place: tool.Half,
	}
)

// modelLength declares a length that only one model reads.
func modelLength(name, label, help, byDefault string) tool.Param {
	return tool.Param{
		Name: name, Label: label, Help: help, Kind: positiveLength, Default: byDefault, Place: tool.Half | tool.More,
	}
}

var distanceParams = []tool.Param{
	{
		Name: "view", Label: "View", Help: "The overview, one symptom, or the cures.",
		Kind: tool.Choice(viewOptions()...), Default: "overview", Place: tool.Hidden,
	},
	{
		Name: "at", Label: "Position", Help: "Three coordinates, or one for all three.",
		Kind: positionKind(), Suggest: "30000", Accent: true, Slider: distanceStops,
	},
	{
		Name: "engine", Label: "Engine",
		Help: "Sets the unit, the format and the way of drawing, and marks the engine's limits.",
		Kind: tool.Choice(engineOptions()...), Default: "none",
	},
	{
		Name: "unit", Label: "World unit", Help: "The length of one world unit.", Kind: tool.WorldUnit(), Place: tool.Half,
		Default: "m", DefaultFor: func(a tool.Args) string { return engineOf(a).unit }, ResetBy: []string{"engine"},
	},
	{
		Name: "format", Label: "Format", Help: "What positions are stored in.", Kind: tool.Format(), Place: tool.Half,
		Default: "f32", DefaultFor: func(a tool.Args) string { return engineOf(a).format }, ResetBy: []string{"engine"},
	},
	{
		Name: "tolerance", Label: "Tolerance",
		Help: "The largest gap between positions, or crack between walls, that you accept.",
		Kind: tool.Number(tool.Length, tool.AboveZero), Default: "1mm", Place: tool.Half,
	},
	{
		Name: "arm", Label: "Look-at point", Help: "How far from the eye the point is that the camera is told to look at.",
		Kind: positiveLength, Default: "2", Place: tool.Half,
	},
	{
		Name: "speed", Label: "Slow speed", Help: "Of the slowest thing that must move properly, in units a second.",
		Kind: tool.Number(tool.Speed, tool.Stored), Default: "1", Place: tool.Half,
	},
	tickParam,
	{
		Name: "drawing", Label: "Vertices are drawn",
		Help: "How a model's vertices reach the screen. A GPU works in floats, even where positions are doubles.",
		Kind: tool.Choice(drawingOptions...), Place: tool.More, ResetBy: []string{"engine"},
		Default: drawnAsStored, DefaultFor: func(a tool.Args) string { return cmp.Or(engineOf(a).drawing, drawnAsStored) },
		// A more precise format is simulated nearer the origin than it is, where a GPU's floats would do too well.
		When: func(a tool.Args) bool { return tool.ChosenFormat(a).Precision() <= ieee.F64.Precision() },
	},
	{
		Name: "fov", Label: "Field of view", Help: "Horizontal, in degrees.", Default: "90", Place: tool.Half | tool.More,
		Kind: tool.Number(tool.Degrees, tool.Positive, tool.Below(180), tool.Between(1e-9, 180)),
	},
	{
		Name: "width", Label: "Screen width", Help: "In pixels.",
		Kind: tool.Number(tool.Pixels, tool.Positive), Default: "1920", Place: tool.Half | tool.More,
	},
	modelLength("size", "Model size", "The length of the model in the mesh view.", "20cm"),
	modelLength("piece", "Wall piece", "The length of each piece in the seams view.", "4m"),
	modelLength("thickness", "Wall thickness", "Of the thin wall in the collision view.", "1cm"),
	modelLength("epsilon", "Contact margin", "How far from a wall a body comes to rest.", "1mm"),
	{
		Name: "heading", Label: "Heading", Help: "Of the mover, in degrees from the axis with the largest coordinate.",
		Kind: tool.Number(tool.Degrees, tool.Between(-360, 360)), Default: "30", Place: tool.Half | tool.More,
	},
	modelLength("radius", "Level radius", "How far the level reaches from its own middle, for the cures.", "250m"),
}

// The ways to draw.
const (
	drawnAsStored = "stored"
	drawnInFloats = "floats"
	drawnRelative = "relative"
)

var drawingOptions = []tool.Option{
	{Value: drawnAsStored, Label: "In world space, as stored"},
	{Value: drawnInFloats, Label: "In world space, in floats"},
	{Value: drawnRelative, Label: "Relative to the camera"},
}

func distanceStops(a tool.Args) []float64 {
	f := tool.ChosenFormat(a)
	top := 1e8
	if f.Precision() > 32 {
		top = 1e17
	}
	return tool.Logarithmic(1, min(top, f.Max().Float64()))
}

func viewOptions() []tool.Option {
	options := []tool.Option{{Value: "overview", Label: "Overview"}}
	for _, view := range symptomViews {
		options = append(options, tool.Option{Value: view.Name, Label: view.label})
	}
	return append(options, tool.Option{Value: "cures", Label: "Cures"})
}

func runDistance(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
	p, err := placeOf(a, env)
	if err != nil {
		return nil, err
	}
	r := &report.Report{}
	r.Add(a.ViewTabs())
	p.warnOfDegrees(ctx, r)
	p.warnOfUnreal(r)
	switch a.Text("view") {
	case "overview":
		err = p.overview(ctx, r)
	case "cures":
		err = p.cures(ctx, r)
	default:
		err = p.symptom(ctx, r)
	}
	if err != nil {
		return nil, err
	}
	p.exactValues(r)
	p.engineLimits(r)
	p.warnOfStandIn(r)
	return r, nil
}
