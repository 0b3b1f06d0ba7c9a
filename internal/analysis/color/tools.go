// Package color compares the formats that pack a colour.
package color

import (
	"fmt"
	"strings"

	"ulpscope/internal/analysis/codetabs"
	"ulpscope/internal/quant/color"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// Tools are this package's tools.
var Tools = []*tool.Tool{colorTool}

var colorTool = &tool.Tool{
	Name: "color", Label: "Colour", Group: tool.FewerBits,
	Question: "Which HDR format bands, or tints my greys?",
	Summary:  "The worst error and tint of each packed colour format over your range of brightness, with its code.",
	Params:   params,
	Examples: []tool.Example{
		{Label: "An HDR render target", Query: "codec=r11g11b10f&min=0.01&max=100&tolerance=1%25"},
		{Label: "A shared exponent keeps greys grey", Query: "codec=rgb9e5&min=0.01&max=100&tolerance=1%25"},
		{Label: "Dark scenes in 10 linear bits", Query: "codec=rgb10&min=0.005&max=1&tolerance=1%25"},
		{Label: "A blue sky in 8-bit sRGB", Query: "codec=srgb8&min=0.2&max=1&tolerance=1%25&value=0.12 0.25 0.6"},
		{Label: "The sun overflows a half", Query: "codec=rgb-half&min=0.01&max=120000&tolerance=1%25"},
	},
	Symptoms: []tool.Example{{
		Label: "Greys turn yellow, and skies show bands", Query: "codec=r11g11b10f&min=0.01&max=100",
		Words: []string{"banding", "tint", "hdr", "colour", "color", "gradient"},
	}},
	Glossary: glossary,
	Run:      run,
}

var brightness = tool.Number(tool.Plain, tool.Stored, tool.Between(1e-30, 1e30))

var params = []tool.Param{
	{
		Name: "codec", Label: "Format", Help: "How a pixel is stored.", Kind: tool.Choice(codecOptions()...),
		Default: color.Codecs[0].Name,
	},
	{
		Name: "min", Label: "Dimmest",
		Help: "The dimmest colour that must look right, by its greatest linear channel. White paper is about 1.",
		Kind: tool.Number(tool.Plain, tool.Stored, tool.NotNegative), Default: "0.01", Place: tool.Half,
	},
	{
		Name: "max", Label: "Brightest", Help: "The default is 100, or 1 in a format that ends there.",
		Kind: brightness, Default: "100", DefaultFor: defaultMax, Place: tool.Half,
	},
	{
		Name: "tolerance", Label: "Tolerance", Help: "The most error you can accept, as a share of the brightness: 0.01 or 1%.",
		Kind: tool.Number(tool.Share, tool.Positive), Default: "1%",
	},
	{
		Name: "value", Label: "Colour", Help: "One to try, as linear red, green and blue.",
		Kind: tool.Vector(3, tool.Plain, tool.Stored), Suggest: "0.7 0.7 0.7", Accent: true,
	},
	{
		Name: "magnify", Label: "Magnify the error", Help: "In the drawing.",
		Kind: tool.Number(tool.Plain, tool.Between(1, 1e6)), Default: "20", Slider: tool.Stops(tool.Logarithmic(1, 1000)),
	},
	{
		Name: "exposure", Label: "Exposure",
		Help: "Of the drawing, in stops. Left empty, the gradient is drawn at a middle grey.",
		Kind: tool.Number(tool.Plain, tool.Between(-100, 100)), Suggest: "0",
		Slider: tool.Stops(tool.Linear(-16, 16)), Place: tool.More,
	},
	{
		Name: "at", Label: "Brightness of the gradient",
		Help: "The default is that of the colour, or else where the format is worst.", Kind: brightness,
		Place: tool.Hidden, ResetBy: []string{"min", "max", "value"},
	},
	{
		Name: "name", Label: "Name in the code", Help: "Starts the names of the functions.",
		Kind: codetabs.Identifier, Default: "color", Place: tool.More,
	},
	{
		Name: "vectors", Label: "Add test vectors", Help: "Adds a function that checks known answers.",
		Kind: tool.Bool(), Default: "false", Place: tool.More,
	},
	codetabs.Language,
}

func codecOptions() (options []tool.Option) {
	for _, c := range color.Codecs {
		options = append(options, tool.Option{
			Value: c.Name, Label: fmt.Sprintf("%s, %d bits", c.Title, c.Width()),
			Help: strings.TrimSpace(c.Purpose + " " + c.Caveat),
		})
	}
	return options
}

func chosenCodec(a tool.Args) *color.Codec {
	if c, ok := color.Lookup(tool.Get[string](a, "codec")); ok {
		return c
	}
	return color.Codecs[0]
}

func defaultMax(a tool.Args) string {
	usual := min(chosenCodec(a).Ceiling(), 100)
	if a.Float("min") > float64(usual) {
		return a.Text("min")
	}
	return show.Typed32(usual)
}
