// Package geo answers how finely a latitude and longitude can be stored.
package geo

import (
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// Tools are this package's tools.
var Tools = []*tool.Tool{Geo}

const sanFrancisco = "37.7749, -122.4194"

// Geo gives the step on the ground of each way to store a place.
var Geo = &tool.Tool{
	Name: "geo", Label: "Lat/long", Group: tool.DistanceAndTime,
	Question: "Can I keep latitude and longitude in a float?",
	Summary: "The step on the ground for floats, doubles, integers, decimals, ECEF and Web Mercator, " +
		"and the smallest that will do.",
	Run: run, Glossary: glossary,
	Params: []tool.Param{
		{
			Name: "at", Label: "Place", Kind: placeKind, Suggest: sanFrancisco, Accent: true,
			Help: "Latitude, then longitude, in degrees. Minutes, seconds and compass letters work too.",
		},
		{
			Name: "tolerance", Label: "Tolerance", Kind: tool.Number(tool.Length, tool.Positive), Default: "1cm",
			Help:   "The farthest that storing a place may move it.",
			Slider: tool.Stops(tool.Logarithmic(0.001, 1000)),
		},
		{
			Name: "digits", Label: "Decimal places", Kind: tool.Int(0, mostDecimals), Default: "6",
			Help:   "How many are kept when a place is written as text.",
			Slider: tool.Stops(tool.Whole(0, mostDecimals)),
		},
	},
	Examples: []tool.Example{
		{Label: "San Francisco, to a centimetre", Query: "at=" + sanFrancisco},
		{Label: "A pin on a map of Sydney", Query: "at=33°51'24.4\"S 151°12'55.1\"E&tolerance=5m&digits=5"},
		{Label: "Greenwich, where floats look better", Query: "at=51.4779, -0.0015&tolerance=50cm"},
		{Label: "A survey in Svalbard", Query: "at=78.2232 N, 15.6267 E&tolerance=1mm&digits=8"},
	},
	Symptoms: []tool.Example{{
		Label: "My GPS track is a staircase", Query: "at=35.6586, 139.7454&tolerance=10cm",
		Words: []string{"gps", "latitude", "longitude", "lat long", "mercator", "ecef", "map marker"},
	}},
}

var placeKind = tool.Kind{
	Name: "place",
	Parse: func(text string, in *tool.Input) (any, error) {
		c, err := parseCoordinates(text)
		if err == nil {
			return c, nil
		}
		refusal := tool.Invalid("at", "%s", err)
		if c.latitude.degrees != nil {
			if other, fits := c.swapped(); fits {
				refusal.Fixes = []report.Link{{Label: "Use " + other.typed(), URL: in.Args.With("at", other.typed())}}
			}
		}
		return nil, refusal
	},
	Reading: func(value any, _ tool.Args) string {
		if c, read := value.(coordinates); read {
			return c.String()
		}
		return ""
	},
}

func linkTo(place string) string { return tool.Query{{Name: "at", Text: place}}.Link("/geo") }
