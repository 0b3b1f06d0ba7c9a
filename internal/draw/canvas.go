// Package draw is a canvas of plain shapes, in pixels from the top left, that the templates turn into SVG.
package draw

import (
	"math"
	"strconv"
)

// Point is a place on the canvas.
type Point struct{ X, Y float64 }

// Box is an upright rectangle.
type Box struct{ X, Y, W, H float64 }

// ShapeKind says which of a Shape's fields count.
type ShapeKind uint8

// The kinds of Shape.
const (
	Stroke ShapeKind = iota // Path, as a line
	Fill                    // Path, as an area
	Rect                    // Box, with Radius for its corners
	Circle                  // X, Y and Radius
	Text                    // X, Y (the baseline) and Text
	Window                  // Children, cut to Box
)

// Shape is one mark. The drawing methods return it so that the caller can add a Link and its Title.
type Shape struct {
	// Color, as #rrggbb, paints a Rect whose colour is the subject, the same in both themes. All else takes its Style.
	Color string
	Kind  ShapeKind
	Style Style
	Box
	Radius      float64
	Path, Text  string
	Link, Title string
	Children    []*Shape
}

// Readout is what hovering near a point, or stepping to it by keyboard, reads off.
type Readout struct {
	Point
	Text string
}

// Track spreads a parameter's values evenly over the pixels from Start to End, for a pointer to pick from.
type Track struct {
	Start, End float64
	Stops      []string
}

// Drag makes the figure a slider for one parameter.
type Drag struct {
	Track
	Param string
	At    float64 // where the handle is now
}

// Zoom lets a sweep across the figure set two parameters.
type Zoom struct {
	Track
	FromParam, ToParam string
	Upright            *Zoom // of a map, whose sweep also sets two along Y
}

// Canvas is a finished picture at one width.
type Canvas struct {
	Width, Height float64
	Shapes        []*Shape
	Readouts      []Readout
	Drag          *Drag
	Zoom          *Zoom
	// Frames play in a loop over Shapes, FrameRate a second. Still is the one shown at rest and in exports.
	Frames    [][]*Shape
	FrameRate float64
	Still     int

	taken   []Box // by text
	avoided [][]Point
}

// New returns an empty canvas. Height may be changed until drawing ends.
func New(width, height float64) *Canvas {
	return &Canvas{Width: width, Height: height, FrameRate: 20}
}

func (c *Canvas) add(shape *Shape) *Shape {
	c.Shapes = append(c.Shapes, shape)
	return shape
}

// Line draws one straight line.
func (c *Canvas) Line(x1, y1, x2, y2 float64, style Style) *Shape {
	return c.Polyline([]Point{{x1, y1}, {x2, y2}}, style)
}

// Break lifts the pen in a Polyline, or starts another outline in a Polygon, so that one shape can hold thousands.
var Break = Point{math.NaN(), math.NaN()}

// Polyline joins the points.
func (c *Canvas) Polyline(points []Point, style Style) *Shape {
	return c.add(&Shape{Kind: Stroke, Style: style, Path: path(points, "")})
}

// Polygon fills the outline through the points.
func (c *Canvas) Polygon(points []Point, style Style) *Shape {
	return c.add(&Shape{Kind: Fill, Style: style, Path: path(points, "Z")})
}

// Rect fills a box, with corners of the given radius.
func (c *Canvas) Rect(box Box, radius float64, style Style) *Shape {
	box.W, box.H = max(box.W, 0), max(box.H, 0)
	return c.add(&Shape{Kind: Rect, Style: style, Box: box, Radius: radius})
}

// Circle fills a disc.
func (c *Canvas) Circle(x, y, radius float64, style Style) *Shape {
	return c.add(&Shape{Kind: Circle, Style: style, Box: Box{X: x, Y: y}, Radius: radius})
}

// Clip cuts whatever paint draws to box.
func (c *Canvas) Clip(box Box, paint func()) {
	c.add(&Shape{Kind: Window, Box: box, Children: c.capture(paint)})
}

// Frame adds whatever paint draws as the next frame of the animation.
func (c *Canvas) Frame(paint func()) {
	taken := len(c.taken)
	c.Frames = append(c.Frames, c.capture(paint))
	c.taken = c.taken[:taken]
}

func (c *Canvas) capture(paint func()) []*Shape {
	outer := c.Shapes
	c.Shapes = nil
	paint()
	inner := c.Shapes
	c.Shapes = outer
	return inner
}

// Readout registers text to show when the pointer is nearest to (x, y).
func (c *Canvas) Readout(x, y float64, text string) {
	c.Readouts = append(c.Readouts, Readout{Point{x, y}, text})
}

// path leaves out points that would not move the pen by a visible amount.
func path(points []Point, closer string) string {
	out := make([]byte, 0, 12*len(points))
	var pen Point
	drawn := 0
	for _, p := range points {
		if math.IsNaN(p.X) || math.IsNaN(p.Y) {
			if drawn > 0 {
				out = append(out, closer...)
				drawn = 0
			}
			continue
		}
		if drawn > 1 && math.Abs(p.X-pen.X) < 0.2 && math.Abs(p.Y-pen.Y) < 0.2 {
			continue
		}
		out = append(out, "ML"[min(drawn, 1)])
		out = AppendCoordinate(append(AppendCoordinate(out, p.X), ' '), p.Y)
		pen = p
		drawn++
	}
	if drawn > 0 {
		out = append(out, closer...)
	}
	return string(out)
}

// Coordinate prints pixels to a tenth, and keeps far-off and non-finite ones within what a browser can draw.
func Coordinate(x float64) string { return string(AppendCoordinate(nil, x)) }

// AppendCoordinate appends Coordinate(x).
func AppendCoordinate(out []byte, x float64) []byte {
	if math.IsNaN(x) {
		x = -1e5
	}
	tenths := int64(math.Round(10 * max(-1e5, min(x, 1e5))))
	if tenths < 0 {
		out = append(out, '-')
		tenths = -tenths
	}
	out = strconv.AppendInt(out, tenths/10, 10)
	if tenths%10 != 0 {
		out = append(out, '.', byte('0'+tenths%10))
	}
	return out
}
