package templates

import (
	"math"
	"strings"

	"ulpscope/internal/draw"
)

var px = draw.Coordinate

func viewBox(box draw.Box) string {
	return px(box.X) + " " + px(box.Y) + " " + px(box.W) + " " + px(box.H)
}

// interaction is what the scripts need in order to drag, zoom and play a figure.
type interaction struct {
	Track   *track  `json:"track,omitempty"`
	Upright *track  `json:"upright,omitempty"`
	Rate    float64 `json:"rate,omitempty"`
}

type track struct {
	Start  float64  `json:"start"`
	End    float64  `json:"end"`
	Stops  string   `json:"stops"`  // parted by spaces
	Params []string `json:"params"` // one to drag, or two to zoom
	At     float64  `json:"at"`
}

func zoomTrack(z *draw.Zoom) *track {
	if z == nil {
		return nil
	}
	return &track{Start: z.Start, End: z.End, Stops: words(z.Stops), Params: []string{z.FromParam, z.ToParam}}
}

func interactionOf(c *draw.Canvas) string {
	var data interaction
	if c.Drag != nil {
		data.Track = &track{c.Drag.Start, c.Drag.End, words(c.Drag.Stops), []string{c.Drag.Param}, c.Drag.At}
	} else if c.Zoom != nil {
		data.Track, data.Upright = zoomTrack(c.Zoom), zoomTrack(c.Zoom.Upright)
	}
	if len(c.Frames) > 1 {
		data.Rate = c.FrameRate
	}
	return toJSON(data)
}

// readoutsOf gives a line of "x y text" for each read-out. In an attribute, JSON's quotes would double the size.
func readoutsOf(c *draw.Canvas) string {
	lines := make([]byte, 0, 40*len(c.Readouts))
	for _, readout := range c.Readouts {
		lines = append(draw.AppendCoordinate(lines, math.Round(readout.X)), ' ')
		lines = append(draw.AppendCoordinate(lines, math.Round(readout.Y)), ' ')
		lines = append(append(lines, strings.ReplaceAll(readout.Text, "\n", " ")...), '\n')
	}
	return string(lines)
}

func keyboardHelp(c *draw.Canvas) string {
	switch {
	case c.Drag != nil:
		return " The arrow keys move the value."
	case c.Zoom != nil && c.Readouts == nil:
		return " Plus zooms in."
	case c.Zoom != nil:
		return " The arrow keys read off values, and plus zooms in."
	case c.Readouts != nil:
		return " The arrow keys read off values."
	}
	return ""
}
