package trace

import (
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/show"
)

// An extent is the stretch that a path covers along one axis.
type extent struct {
	axis         int
	middle, span float64
}

// widestAxes gives the two axes along which a path goes furthest, in their order; or the only one.
func widestAxes(path []waypoint) (extents []extent) {
	for axis := range path[0].original {
		low, high := math.Inf(1), math.Inf(-1)
		for _, point := range path {
			low, high = min(low, point.original[axis]), max(high, point.original[axis])
		}
		extents = append(extents, extent{axis, (low + high) / 2, high - low})
	}
	for len(extents) > 2 {
		narrowest := 0
		for i, e := range extents {
			if e.span <= extents[narrowest].span {
				narrowest = i
			}
		}
		extents = slices.Delete(extents, narrowest, narrowest+1)
	}
	return extents
}

const mostPages = 48

// pathFigure shows the whole path beside a close-up, since at the path's scale the two lie on top of each other.
func (p *page) pathFigure(field int, path []waypoint) figure.Flipbook {
	var stops []waypoint // one for each page
	for i := 0; i < len(path); i += (len(path) + mostPages - 1) / mostPages {
		stops = append(stops, path[i])
	}
	t, extents := p.tolerances[field], widestAxes(path)
	if math.IsInf(t.size, 0) {
		t.size = p.measured.Fields[field].Worst
	}
	books := []figure.Book{wholePath(path, stops, extents, p.feed.Inputs[field].From)}
	if t.size > 0 {
		books = append(books, p.closeUp(stops, extents, t))
	}
	return figure.Flipbook{
		Description: fmt.Sprintf("One entity's %s from tick %d to %d, as recorded and as decoded.",
			t.field, path[0].tick, path[len(path)-1].tick),
		Keys:  []draw.Key{{Name: "recorded", Style: draw.Input}, {Name: "decoded", Style: draw.Good}},
		Books: books,
		Rate:  8,
	}
}

func dot(at draw.Point, style draw.Style) figure.Outline {
	return figure.Outline{Points: []draw.Point{at}, Style: style}
}

func within(limit, x float64) float64 { return min(max(x, -limit), limit) }

// wholePath draws two axes against each other, or the only one against time.
func wholePath(path, stops []waypoint, extents []extent, columns []string) figure.Book {
	const farOutside = 9 // of the panel, which runs from −1 to 1
	across, up := extents[0], extents[len(extents)-1]
	reach := 0.55 * max(across.span, up.span, 1e-30)
	ticks := max(path[len(path)-1].tick-path[0].tick, 1)
	place := func(tick int, v []float64) draw.Point {
		x := (v[across.axis] - across.middle) / reach
		if len(extents) == 1 {
			x = 2*float64(tick-path[0].tick)/float64(ticks) - 1
		}
		return draw.Point{X: within(farOutside, x), Y: within(farOutside, (v[up.axis]-up.middle)/reach)}
	}
	recorded := figure.Outline{Style: draw.Input + draw.Thick}
	decoded := figure.Outline{Style: draw.Good + draw.Thin}
	for _, point := range path {
		recorded.Points = append(recorded.Points, place(point.tick, point.original))
		decoded.Points = append(decoded.Points, place(point.tick, point.received))
	}
	book := figure.Book{Title: columns[0] + " over time", Fixed: []figure.Outline{recorded, decoded}}
	if len(extents) > 1 {
		book.Title = columns[up.axis] + " against " + columns[across.axis]
	}
	for _, point := range stops {
		book.Pages = append(book.Pages, figure.Page{
			Outlines: []figure.Outline{dot(place(point.tick, point.received), draw.Good)},
			Caption:  fmt.Sprintf("tick %s: %s", show.Count(point.tick), show.Vector(point.original, 5)),
		})
	}
	return book
}

// closeUp draws each decoded point in the box of its tolerance, around the recorded one.
func (p *page) closeUp(stops []waypoint, extents []extent, t tolerance) figure.Book {
	const box = 0.7 // of the panel
	corners := []draw.Point{{X: -box, Y: -box}, {X: box, Y: -box}, {X: box, Y: box}, {X: -box, Y: box}}
	outline := figure.Outline{Points: append(corners, corners[0]), Style: draw.Muted + draw.Dashed}
	book := figure.Book{
		Title: "Close up: the box is ±" + t.text(t.size, p.args.Metres()),
		Fixed: []figure.Outline{outline, dot(draw.Point{}, draw.Input)},
	}
	for _, point := range stops {
		offset := func(e extent) float64 {
			return within(1, box*(point.received[e.axis]-point.original[e.axis])/t.size)
		}
		at := draw.Point{Y: offset(extents[len(extents)-1])}
		if len(extents) > 1 {
			at.X = offset(extents[0])
		}
		page := figure.Page{Outlines: []figure.Outline{dot(at, draw.Good)}, Caption: "exact"}
		if miss := point.miss(); miss > 0 {
			page.Caption = "off by " + t.text(miss, p.args.Metres())
		}
		book.Pages = append(book.Pages, page)
	}
	return book
}
