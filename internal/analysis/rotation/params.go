package rotation

import (
	"errors"
	"slices"
	"strconv"

	"ulpscope/internal/analysis/codetabs"
	"ulpscope/internal/ieee"
	"ulpscope/internal/quant"
	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/tool"
)

func (s subject) kind(a tool.Args) *rotation.Kind {
	if kind, ok := rotation.Lookup(tool.Get[string](a, "codec")); ok {
		return kind
	}
	return s.Kinds()[0]
}

func (s subject) takes(name string) func(tool.Args) bool {
	return func(a tool.Args) bool { return s.kind(a).Takes(name) }
}

// codecParams choose the codec. Given a tolerance, the absent ones default to the smallest that meets it.
func (s subject) codecParams() []tool.Param {
	var usual, curious []tool.Option
	for _, kind := range s.Kinds() {
		option := tool.Option{Value: kind.Name, Label: kind.Title, Help: kind.Purpose}
		if kind.Matches != "" {
			option.Help += " Same bits as " + kind.Matches + "."
		}
		if kind.Curiosity {
			option.Heading = curiosities
			curious = append(curious, option)
		} else {
			usual = append(usual, option)
		}
	}
	options := slices.Concat(usual, curious)
	first := s.Kinds()[0]
	return []tool.Param{
		{
			Name: "codec", Label: "Codec",
			Help: "How it is packed. With a tolerance, the default is one that meets it.",
			Kind: tool.Choice(options...), Default: first.Name, DefaultFor: s.defaultCodec,
		},
		{
			Name: "bits", Label: "Bits for each component", Help: "The range and the default depend on the codec.",
			Kind: s.bitsKind(), When: s.takes("bits"), Default: strconv.Itoa(first.DefaultBits),
			DefaultFor: s.defaultBits, ResetBy: []string{"codec"},
			Slider: func(a tool.Args) []float64 { return tool.Whole(s.kind(a).MinBits, s.kind(a).MaxBits) },
		},
	}
}

func (s subject) defaultCodec(a tool.Args) string {
	if a.Has("tolerance") {
		contenders := s.Contenders(a.Float("tolerance"))
		return slices.DeleteFunc(contenders, func(c *rotation.Codec) bool { return c.Kind.Recent })[0].Kind.Name
	}
	return s.Kinds()[0].Name
}

func (s subject) defaultBits(a tool.Args) string {
	if a.Has("tolerance") {
		return strconv.Itoa(s.kind(a).Within(a.Float("tolerance")).Params.Bits)
	}
	return strconv.Itoa(s.kind(a).DefaultBits)
}

func (s subject) bitsKind() tool.Kind {
	kind := tool.Int(2, 20)
	kind.Parse = func(text string, in *tool.Input) (any, error) {
		chosen := s.kind(in.Args)
		return tool.Int(int64(chosen.MinBits), int64(chosen.MaxBits)).Parse(text, in)
	}
	return kind
}

// narrowFormats offers only the formats that quat-float takes. The codec refuses the others, with the reason.
func narrowFormats() tool.Kind {
	var narrow []ieee.Format
	for _, format := range ieee.Formats {
		if format.Width() <= 16 && !format.Unsigned {
			narrow = append(narrow, format)
		}
	}
	kind := tool.Format()
	kind.Options = tool.Format(narrow...).Options
	return kind
}

var rotationParams = []tool.Param{
	{
		Name: "offset", Label: "Offset",
		Help: "Added to x / 2, y / 2 and z / 2 before they are stored. 0.5 fits them into 0 to 1.",
		Kind: tool.Number(tool.Plain, tool.Stored), When: rotations.takes("offset"), Default: "0.5",
		Slider: tool.Stops(tool.Linear(0, 1)),
	},
	{Name: "format", Label: "Format", Help: "The float that holds each component: signed, and at most 16 bits wide.",
		Kind: narrowFormats(), When: rotations.takes("format"), Default: "f16"},
	{Name: "value", Label: "Quaternion", Help: "A rotation to try, as x, y, z, w.",
		Kind: tool.Vector(4, tool.Plain, tool.Stored), OneOf: "value", Suggest: "0 0.6 0 0.8", Accent: true},
	{Name: "axis_angle", Label: "Axis-angle", Help: "A rotation to try, as an axis x, y, z of any length, then degrees.",
		Kind: tool.Vector(4, tool.Degrees), OneOf: "value", Suggest: "0 1 0 45", Accent: true},
	{Name: "euler", Label: "Euler", Help: "A rotation to try, as degrees about x, y and z.",
		Kind: tool.Vector(3, tool.Degrees), OneOf: "value", Suggest: "10 45 0", Accent: true},
	{
		Name:  "order",
		Label: "Order of Euler angles",
		Help:  "Each turn is about the object's own axis, as the turns before it left that axis.",
		Kind: tool.Choice(
			tool.Option{Value: "yxz", Label: "y, x, z (Unity, Godot)"}, tool.Option{Value: "xyz", Label: "x, y, z (three.js)"},
			tool.Option{Value: "zyx", Label: "z, y, x (Blender's XYZ)"}, tool.Option{Value: "xzy", Label: "x, z, y"},
			tool.Option{Value: "yzx", Label: "y, z, x"}, tool.Option{Value: "zxy", Label: "z, x, y"},
		),
		Default: "yxz",
	},
	{
		Name: "rounded_from", Label: "Rounded from",
		Help: "The quaternion that axis_angle or euler was rounded from. It is used while they still spell it.",
		Kind: tool.Vector(4, tool.Plain, tool.Stored), Place: tool.Hidden,
		ResetBy: []string{"value", "axis_angle", "euler", "order"},
	},
	{Name: "map_angle", Label: "Angle of the map", Help: "The map shows turns by this many degrees, about every axis.",
		Kind: tool.Number(tool.Degrees, tool.Between(0, 180)), Default: "120", Place: tool.Hidden},
}

var directionParams = []tool.Param{
	{Name: "value", Label: "Direction", Help: "A direction to try, as x, y, z.",
		Kind: tool.Vector(3, tool.Plain, tool.Stored), Suggest: "0 0.6 0.8", Accent: true},
}

func (s subject) sharedParams() []tool.Param {
	return []tool.Param{
		{
			Name: "tolerance", Label: "Tolerance in degrees",
			Help: "The most error you can accept. Finds the smallest codec that stays within it.",
			Kind: tool.Number(tool.Degrees, tool.Positive), Suggest: "0.1",
			Slider: tool.Stops(tool.Logarithmic(0.001, 10)),
		},
		{Name: "distance", Label: "Measure the miss at", Help: "In metres, or with a unit.",
			Kind: tool.Number(tool.Length, tool.Positive), Default: "100m", Place: tool.More},
		{Name: "fov", Label: "Field of view", Help: "Horizontal, in degrees.",
			Kind: tool.Number(tool.Degrees, tool.Positive, tool.Below(180)), Default: "90", Place: tool.More + tool.Half},
		{Name: "width", Label: "Screen width", Help: "In pixels.",
			Kind: tool.Number(tool.Pixels, tool.Positive), Default: "1920", Place: tool.More + tool.Half},
		{Name: "magnify", Label: "Magnify the error", Help: "In the drawing. Left empty, it is enough to see.",
			Kind: tool.Number(tool.Plain, tool.Between(1, 1e9)), Suggest: "100", Place: tool.More},
		{
			Name: "name", Label: "Name in the code", Help: "Starts the names of the functions.",
			Kind: codetabs.Identifier, Default: s.noun, Place: tool.More,
		},
		{
			Name: "vectors", Label: "Add test vectors", Help: "Adds a function that checks known answers.",
			Kind: tool.Bool(), Default: "false", Place: tool.More,
		},
		codetabs.Language,
	}
}

func (s subject) codec(a tool.Args) (*rotation.Codec, error) {
	kind := s.kind(a)
	p := rotation.Params{Bits: int(a.Int("bits"))}
	if s.Family == rotation.Rotation {
		p.Offset, p.Format = a.Number("offset").Float32(), a.Text("format")
	}
	c, err := kind.New(p)
	if refusal, ok := errors.AsType[*quant.Error](err); ok {
		return nil, tool.Invalid(refusal.Param, "%s", refusal.Message)
	}
	return c, err
}

// settings spells a codec out as name, text, name, text.
func settings(c *rotation.Codec) []string {
	pairs := []string{"codec", c.Kind.Name}
	for _, setting := range c.Settings() {
		pairs = append(pairs, setting.Name, setting.Text)
	}
	return pairs
}
