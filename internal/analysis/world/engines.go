package world

import (
	"fmt"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// engine is a preset: the units and format of positions, and the distances that matter to it.
type engine struct {
	name, label, unit, format string
	drawing                   string // empty where vertices are drawn as they are stored
	note                      string
	limits                    []limit
}

// limit is a distance from the origin along one axis, in the engine's own units.
type limit struct {
	at      float64
	label   string
	meaning string
	source  source // empty for hearsay
	binding bool   // going past it deserves a warning
}

type source struct{ title, url string }

var (
	unrealDocs   = source{"Epic: Large World Coordinates", "https://docs.unrealengine.com/5.3/en-US/large-world-coordinates-in-unreal-engine-5/"}
	unrealForum  = source{"EngineDefines.h of 4.12, quoted on Epic's forum", "https://forums.unrealengine.com/t/what-is-the-maximum-world-size/365839"}
	unitySource  = source{"Unity: TransformInspector.cs", "https://github.com/Unity-Technologies/UnityCsReference/blob/1b5779feaf22140809929692a12eb3a0dfdd7cdc/Editor/Mono/Inspector/TransformInspector.cs"}
	godotDocs    = source{"Godot: Large world coordinates", "https://docs.godotengine.org/en/4.3/tutorials/physics/large_world_coordinates.html"}
	sourceSDK    = source{"Source SDK 2013: worldsize.h", "https://github.com/ValveSoftware/source-sdk-2013/blob/d51356264ed4c2b9681f0e2b4f44488f75f24b2d/src/public/worldsize.h"}
	threeIssue   = source{"three.js issue 16324", "https://github.com/mrdoob/three.js/issues/16324"}
	projEllipses = source{"PROJ: ellps.cpp (GRS 80)", "https://raw.githubusercontent.com/OSGeo/PROJ/master/src/ellps.cpp"}
)

var engines = []engine{
	{name: "none", label: "None", unit: "m", format: "f32"},
	{
		name: "unreal4", label: "Unreal Engine 4", unit: "cm", format: "f32",
		note: "Positions are floats, in centimetres.",
		limits: []limit{
			{500_000, "physics", "Often quoted as the limit for physics", source{}, false},
			{1 << 20, "world's edge", "Half of WORLD_MAX", unrealForum, true},
		},
	},
	{
		name: "unreal5", label: "Unreal Engine 5", unit: "cm", format: "f64", drawing: drawnRelative,
		note: "Positions are doubles, in centimetres, and the GPU draws in floats relative to the camera. " +
			"A shader that narrows a world position to a float loses that.",
		limits: []limit{
			{1 << 20, "5.0's edge", "Half of the 21 km world of Unreal 4, which UE_USE_UE4_WORLD_MAX restores",
				unrealDocs, false},
			{1 << 42, "world's edge", "Half of WORLD_MAX, which is 88 million km", unrealDocs, true},
		},
	},
	{
		name: "unity", label: "Unity", unit: "m", format: "f32",
		note:   "Positions are floats, by convention in metres.",
		limits: []limit{{100_000, "editor warns", "The Transform inspector warns about precision", unitySource, true}},
	},
	{
		name: "godot", label: "Godot", unit: "m", format: "f32",
		note: "Vectors are floats, in metres.",
		limits: []limit{
			{4096, "first person", "The advised maximum for a first-person game", godotDocs, false},
			{8192, "third person", "The advised maximum for a third-person game", godotDocs, false},
			{32_768, "top down", "The advised maximum for a top-down game", godotDocs, false},
			{65_536, "any 3D game", "The advised maximum for any 3D game", godotDocs, true},
		},
	},
	{
		name: "godot-double", label: "Godot, precision=double", unit: "m", format: "f64", drawing: drawnInFloats,
		note: "Vectors are doubles, in metres, but shaders use floats. Standard materials make up for that; " +
			"triplanar ones, world_vertex_coords and skip_vertex_transform do not, and are what is modelled.",
		limits: []limit{
			{1 << 53, "whole metres", "The end of the range in which every whole number can be stored", godotDocs, true},
		},
	},
	{
		name: "source", label: "Source", unit: "in", format: "f32",
		note:   "Positions are floats. A unit is taken here as an inch.",
		limits: []limit{{16_384, "world's edge", "MAX_COORD_INTEGER", sourceSDK, true}},
	},
	{
		name: "threejs", label: "three.js", unit: "m", format: "f32",
		note: "Vertex buffers are floats, while object positions are doubles, " +
			"so this is about coordinates baked into geometry.",
		limits: []limit{
			{1_000_000, "shaking reported", "No limit is set; a user reports geometry shaking here", threeIssue, false},
		},
	},
	{
		name: "ecef", label: "Earth-centred (ECEF)", unit: "m", format: "f32",
		note:   "Metres from the centre of the Earth, as a GPU would hold them.",
		limits: []limit{{6_378_137, "Earth's surface", "The radius at the equator", projEllipses, false}},
	},
}

func engineOptions() []tool.Option {
	options := make([]tool.Option, len(engines))
	for i, e := range engines {
		options[i] = tool.Option{Value: e.name, Label: e.label, Help: e.note}
	}
	return options
}

func engineOf(a tool.Args) engine {
	return engines[max(0, slices.IndexFunc(engines, func(e engine) bool { return e.name == a.Text("engine") }))]
}

// engineLimits lists the chosen engine's limits with their sources, and warns past one that binds.
func (p place) engineLimits(r *report.Report) {
	e := engineOf(p.args)
	if e.limits == nil {
		return
	}
	for _, l := range e.limits {
		if l.binding && p.distance > l.at {
			r.Warn(report.Warning{
				Code: "engine-limit", Title: fmt.Sprintf("Past a limit of %s.", e.label),
				Message: fmt.Sprintf("%s: %s units, or %s.", l.meaning, show.Num(l.at), p.lengthDown(l.at)),
				Fix:     report.Link{Label: "Move inside it", URL: p.args.With("at", show.Typed(l.at/2))},
			})
		}
	}
	r.Add(folded("engine", "Limits of "+e.label, func() []report.Block {
		return []report.Block{p.limitTable(e), report.Note(e.note + " This is from the sources linked: " +
			"the engine itself was not run.")}
	}))
}

func (p place) limitTable(e engine) *report.Table {
	table := &report.Table{ID: "engine_limits", Columns: []report.Column{
		{Key: "distance", Label: "units", Unit: "world units"},
		{Key: "meaning", Label: "what it is", Words: true},
		{Key: "ulp", Label: "gap there", Unit: "world units"},
		{Key: "source", Label: "source", Words: true},
	}}
	for _, l := range e.limits {
		cited := report.Cell{Data: l.source.url, Text: l.source.title, Link: l.source.url}
		if l.source.url == "" {
			cited = report.Cell{Data: "hearsay", Text: "Hearsay: we found no source", Tone: report.Amber}
		}
		distance := report.Cell{Data: l.at, Text: show.Num(l.at), Link: p.args.With("at", show.Typed(l.at))}
		table.Add(distance, l.meaning, p.gapCell(p.format, l.at), cited)
	}
	return table
}

func (p place) limitRules() []figure.Rule {
	var rules []figure.Rule
	for _, l := range engineOf(p.args).limits {
		rule := figure.Rule{At: l.at, Upright: true, Label: l.label, Style: draw.Input}
		if l.source.url == "" {
			rule.Label += " (hearsay)"
		}
		rules = append(rules, rule)
	}
	return rules
}
