// Package level holds the tools about levels that sit far from the origin.
package level

import (
	"slices"
	"strings"

	"ulpscope/internal/scene"
	"ulpscope/internal/scene/levelfile"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// Tools are this subject's tools, in the order of the navigation.
var Tools = []*tool.Tool{Level}

var newFile = []string{"file"}

// Level measures a level's distance from the origin, and mends it.
var Level = &tool.Tool{
	Name:     "level",
	Label:    "Level",
	Group:    tool.DistanceAndTime,
	Question: "My level sits far from the origin. Can I get it back centred?",
	Summary:  "What an OBJ or glTF level loses far from the origin, and a centred copy with a pivot in each object and no seams.",
	Format:   tool.ChosenFormat,
	Params:   slices.Concat(mendParams, viewParams),
	Examples: []tool.Example{
		{Label: "A spaceport 58 km out", Query: "file=sample", Words: []string{"recentre", "pivot", "obj", "gltf", "glb"}},
		{Label: "Its doors moved with it", Query: "file=sample&strays=move"},
		{Label: "The same in half floats", Query: "file=sample&format=f16"},
	},
	Symptoms: []tool.Example{{Label: "Rooms swing round a far-off pivot", Query: "file=sample"}},
	Glossary: glossary,
	Run:      run,
	Shrink: func(tool.Args, float64) (param, advice string) {
		return "file", "Split the level, or use the command, which has no time limit."
	},
	Downloads: []string{string(levelfile.GLB), string(levelfile.OBJ)},
	Download:  download,
}

// mendParams decide the answer and the download.
var mendParams = []tool.Param{
	{Name: "file", Label: "Level", Help: "An OBJ, GLB or glTF file, with its side files or as a zip.",
		Kind:    tool.Upload(".obj,.mtl,.glb,.gltf,.bin,.zip,.png,.jpg,.jpeg,.webp,.ktx2", "use the sample"),
		Default: tool.SampleFile},
	{Name: "unit", Label: "World unit", Help: "The length of one unit in the file.",
		Kind: tool.WorldUnit(), Default: "m", Place: tool.Half},
	{Name: "format", Label: "Format", Help: "How your engine stores positions.",
		Kind: tool.Format(), Default: "f32", Place: tool.Half},
	{Name: "tolerance", Label: "Tolerance", Help: "The coarsest step that you can accept.",
		Kind: tool.Number(tool.Length, tool.Positive), Default: "1mm"},
	{Name: "strays", Label: "Objects left at the origin",
		Help: "What to do with objects that sit at the origin, apart from the level. Other strays always move.",
		Kind: tool.Choice(
			tool.Option{Value: "keep", Label: "Keep them there", Help: "For doors and props that the game places at run time."},
			tool.Option{Value: "move", Label: "Move them with the level", Help: "Everything keeps its place among the rest."},
		),
		Default: "keep"},
	{Name: "cluster", Label: "Centre on object number", Suggest: "1",
		Help: "Centres the cluster that holds this object, instead of the largest. Clicking a stray on the map sets it.",
		Kind: tool.Int(1, scene.MaxObjects), Place: tool.More, ResetBy: newFile},
	{Name: "root_scale", Label: "Scale the GLB by", Suggest: "0.01",
		Help: "Puts a GLB under a root node with this scale, such as 0.01 for centimetres, since glTF is in metres. " +
			"“true” is the scale of the world unit.",
		Kind: rootScaleKind(), Place: tool.More},
	{Name: "pivots", Label: "Pivots of turned neighbours",
		Help: "For glTF objects that share vertices, and each carry a rotation or scale.",
		Kind: tool.Choice(
			tool.Option{Value: "own", Label: "Each its own", Help: "They turn in place, but shared vertices may part by about one step."},
			tool.Option{Value: "shared", Label: "One between them", Help: "Objects that are turned alike keep their seams closed."},
		),
		Default: "own", Place: tool.More},
}

// viewParams are set by the page's own links.
var viewParams = []tool.Param{
	{Name: "object", Label: "Object", Help: "The object to show, by its number. Without it, the one whose pivot is furthest off.",
		Kind: tool.Int(1, scene.MaxObjects), Place: tool.Hidden, ResetBy: newFile},
	{Name: "step", Label: "Step", Help: "Which of the mend's six steps to show.", Kind: tool.Int(1, 6), Place: tool.Hidden},
	{Name: "zoom", Label: "Zoom", Help: "What the first map frames.",
		Kind: tool.Choice(tool.Option{Value: "origin"}, tool.Option{Value: "level"}), Place: tool.Hidden},
	{Name: "sort", Label: "Sort", Help: "The column that orders the objects. Without it, they are in the file's order.",
		Kind: tool.Choice(sortOptions()...), Place: tool.Hidden},
	{Name: "order", Label: "Order", Help: "Which way to sort.",
		Kind: tool.Choice(tool.Option{Value: ascending}, tool.Option{Value: descending}), Place: tool.Hidden},
	{Name: "page", Label: "Page", Help: "The page of the table of objects.",
		Kind: tool.Int(1, scene.MaxObjects), Place: tool.Hidden, ResetBy: []string{"file", "sort", "order"}},
	{Name: "stray_page", Label: "Page of strays", Help: "The page of the table of strays.",
		Kind: tool.Int(1, scene.MaxObjects), Place: tool.Hidden, ResetBy: []string{"file", "cluster"}},
}

// rootScaleKind is a number that also takes true, for the world unit in metres, and false, for 1.
func rootScaleKind() tool.Kind {
	kind := tool.Number(tool.Plain, tool.Between(1e-9, 1e9))
	parseNumber := kind.Parse
	kind.Parse = func(text string, in *tool.Input) (any, error) {
		switch strings.ToLower(text) {
		case "true":
			text = show.Typed(in.Args.Metres())
		case "false":
			text = "1"
		}
		return parseNumber(text, in)
	}
	return kind
}

func rootScale(a tool.Args) float64 {
	if !a.Has("root_scale") {
		return 1
	}
	return a.Float("root_scale")
}
